#!/usr/bin/env bash
# Usage: check_programs.sh BIN PICTURES [GROUP...]
# Uses the installed programs in the folder BIN, away from the checkout: checks a submission, runs a model, compares
# dumps, and does so in the window on an X display. Screenshots go to PICTURES. GROUPs are those of conform.py.
set -euo pipefail
[[ -n ${ASSAY_OWN_DISPLAY:-} ]] || ASSAY_OWN_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1280x800x24' "$0" "$@"
bin=$(realpath "$1") pictures=$(realpath -m "$2")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/release/common.sh
source tools/release/common.sh

trap 'fail "this failed: $BASH_COMMAND"' ERR
scratch=$(mktemp -d)
window=
trap '[[ -z $window ]] || kill "$window"; rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p "$pictures"
mkdir -m 700 run
export XDG_CONFIG_HOME=$scratch/settings XDG_CACHE_HOME=$scratch/cache XDG_DATA_HOME=$scratch/data
export XDG_RUNTIME_DIR=$scratch/run
unset QT_QPA_PLATFORM WAYLAND_DISPLAY ASSAY_RUNTIME

# await COMMAND...: repeats it until it succeeds, for as long as the window lives.
await() {
    local deadline=$((SECONDS + 300))
    until "$@"; do
        kill -0 "$window" 2>/dev/null || fail "the window ended by itself: $(<messages)"
        ((SECONDS < deadline)) || fail "gave up waiting until $*"
        sleep 1
    done
}

# shows PICTURE WORDS: whether the screen can be read and has these words. Without a font it has none.
shows() {
    import -window root "$1"
    convert "$1" -colorspace Gray -resize 200% large.png
    OMP_THREAD_LIMIT=1 tesseract large.png words --psm 11 2>/dev/null
    grep -qiE "$2" words.txt || ! sleep 3
}

# use_window NAME WORDS ARGUMENT...: opens the window, waits for the words, and quits by keyboard.
use_window() {
    "$bin/assay" --theme light "${@:3}" 2>messages &
    window=$!
    await xdotool search --onlyvisible --name ' Assay$' >id
    await shows "$pictures/$1.png" "$2"
    xdotool windowfocus --sync "$(head -1 id)" key ctrl+q
    timeout 60 tail --pid "$window" -f /dev/null || fail "Ctrl+Q does not close the window"
    local closed=$window
    window=
    wait "$closed" || fail "the window ended with status $?: $(<messages)"
    [[ ! -s messages ]] || fail "the window complained: $(<messages)"
}

"$bin/assay-cli" example example >/dev/null
"$bin/assay-cli" fix example/submission --output fixed >/dev/null
"$bin/assay-cli" check fixed >/dev/null
tree=example/submission model=example/int8.onnx inputs=example/reference.npz
if has_reference_data "the programs on real data"; then
    conform "$bin/assay-cli" "${@:3}"
    tree=$(conform --tree v6.0) model=$shared/data/models/cls.onnx inputs=$shared/data/models/cls.inputs.npz
fi
"$bin/assay-cli" dump "$model" --input "$inputs" --output layers.npz
"$bin/assay-cli" compare -r "$model" -f layers.npz >comparison.txt 2>&1
grep 'identical in' comparison.txt

use_window submission 'The submission (passes|fails)' "$tree"
use_window feature-maps 'identical in [0-9]+ layers' -r "$model" -f layers.npz
status=0
QT_QPA_PLATFORM=offscreen timeout 3 "$bin/assay" --example || status=$?
((status == 124)) || fail "without a display, the window ended by itself, with status $status"
echo "The programs work. Screenshots are in $pictures."
