#!/usr/bin/env bash
# Usage: make.sh package|bundle
# Builds the conda package under build/conda, and for "bundle" also the archive that is made from it. Prints the path.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, a package manager in one file that needs no root. Put it on the PATH." >&2
    exit 1
fi
if [[ $(uname -sm) != "Linux x86_64" ]]; then
    echo "The conda package and the bundle are built on Linux for x86-64 only. Use ./dev package here." >&2
    exit 1
fi
work=$PWD/build/conda
export CCACHE_DIR=${CCACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/ccache} PATH=$work/tools/bin:$PATH

# create FOLDER [OPTION...] PACKAGE...
create() {
    rm -rf "${work:?}/$1"
    micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$work/$1" "${@:2}" >&2
}

[[ -x $work/tools/bin/rattler-build ]] || create tools rattler-build patchelf
rm -f "$work"/channel/*/assay-*.conda
# Without an id in the build folder's name, a second build finds the first one's results in ccache.
rattler-build build --recipe packaging/conda --output-dir "$work/channel" --no-build-id --channel conda-forge \
    --package-format conda:3 --log-style plain --color never >&2
package=$(echo "$work"/channel/linux-*/assay-*.conda)
if [[ $1 == package ]]; then
    echo "$package"
    exit
fi

# Some libraries have their folder written into them. As /usr, it leads to the system's keyboard maps and cursors.
# The freetype package is wanted for the licence of its library.
IFS=- read -r _ version _ <<<"${package##*/}"
create contents --relocate-prefix /usr --channel "$work/channel" "assay=$version" freetype
python3 -B packaging/bundle/gather.py "$work/contents" "build/assay-$version-linux-$(uname -m)"
