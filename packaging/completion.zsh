#compdef assay-cli assay
# Completes commands and flags from the program's own --help. Anything else is completed as a file name.
local -a call=($words[1]) choices
local word help=$($call --help 2>/dev/null)
for word in $words[2,CURRENT-1]; do
    if [[ $word != -* && $help == *Subcommands:*$'\n'"  $word "* ]]; then
        call+=($word)
        help=$($call --help 2>/dev/null)
    fi
done
if [[ $PREFIX == -* ]]; then
    choices=($(grep -oE '^  -[^ ]+( -[^ ]+)?' <<<$help | tr ',' ' '))
else
    choices=($(sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p' <<<$help))
fi
compadd -a choices || _files
