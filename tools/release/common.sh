# shellcheck shell=bash
# What the checks of a release share. They run in the checkout's top folder.

shared=$(realpath -m "${ASSAY_SHARED:-../shared}")

fail() {
    echo "${0##*/}: $1" >&2
    exit 1
}

# The reference data is not part of the project. A check that needs it says so if it cannot run.
has_reference_data() {
    [[ -f $shared/tools/conform.py ]] && return
    echo "SKIPPED: $1, because there is no reference data in $shared." >&2
    return 1
}

# conform PROGRAM [GROUP...]
conform() {
    /usr/bin/python3 -B "$shared/tools/conform.py" "$@"
}
