#!/usr/bin/env bash
# Usage: check_bundle.sh ARCHIVE
# Unpacks the bundle and uses it in a root that holds glibc 2.28, the bundle and the data, and nothing else.
set -euo pipefail
archive=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/release/common.sh
source tools/release/common.sh

glibc=$PWD/build/conda/glibc
[[ -d $glibc ]] ||
    micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$glibc" sysroot_linux-64=2.28
sysroot=$glibc/x86_64-conda-linux-gnu/sysroot

export TMPDIR=/tmp # The only folder that the root shares for writing.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch"/{unpacked,bin}
tar -xf "$archive" -C "$scratch/unpacked" --strip-components=1
bundle="/opt/any folder"
enter=(bwrap --die-with-parent --ro-bind "$sysroot/lib64" /lib64 --ro-bind "$scratch/unpacked" "$bundle"
    --ro-bind "$sysroot/usr/lib/locale" /usr/lib/locale --symlink /lib64 /usr/lib64 --setenv LANG C.UTF-8
    --proc /proc --dev /dev --bind /tmp /tmp --ro-bind-try "$shared" "$shared")

[[ $("${enter[@]}" /lib64/libc.so.6) == *"version 2.28"* ]] || fail "the root does not have glibc 2.28"
while IFS= read -r file; do
    "${enter[@]}" /lib64/ld-linux-x86-64.so.2 --list "$bundle/$file" >/dev/null || fail "$file does not load"
done < <(find "$scratch/unpacked" -type f \( -name '*.so*' -o -name 'assay*' -executable \) -printf '%P\n')
for file in doc/assay/LICENSE licenses/{qt6-main,onnxruntime-cpp}; do
    [[ -e $scratch/unpacked/share/$file ]] || fail "the bundle lacks share/$file"
done

for program in assay assay-cli; do
    printf '#!/bin/bash\nexec %s"$@"\n' "$(printf '%q ' "${enter[@]}" "$bundle/bin/$program")" >"$scratch/bin/$program"
    chmod +x "$scratch/bin/$program"
done
tools/release/check_programs.sh "$scratch/bin" build/screenshots/bundle "${@:2}"
