# shellcheck shell=bash
# Completes commands and flags from the program's own --help. Anything else is completed as a file name.
_assay() {
    local current=${COMP_WORDS[COMP_CWORD]} command=("$1") help word choices
    help=$("$1" --help 2>/dev/null)
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $word != -* && $help == *Subcommands:*$'\n'"  $word "* ]]; then
            command+=("$word")
            help=$("${command[@]}" --help 2>/dev/null)
        fi
    done
    if [[ $current == -* ]]; then
        choices=$(grep -oE '^  -[^ ]+( -[^ ]+)?' <<<"$help" | tr ',' ' ')
    else
        choices=$(sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _assay assay assay-cli
