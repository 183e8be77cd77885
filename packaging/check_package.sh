#!/usr/bin/env bash
# Usage: check_package.sh PACKAGE FOLDER
# Unpacks the package into FOLDER and runs both programs from there, away from the checkout.
set -euo pipefail

package=$(realpath "$1")
dpkg-deb --extract "$package" "$2"
cd "$2"
export PATH=$PWD/usr/bin:$PATH XDG_CONFIG_HOME=$PWD/settings

fail() {
    echo "check_package.sh: $1" >&2
    exit 1
}

for file in applications/assay.desktop icons/hicolor/scalable/apps/assay.svg metainfo/org.assay.assay.metainfo.xml \
    man/man1/assay.1.gz man/man1/assay-cli.1.gz bash-completion/completions/assay-cli doc/assay/LICENSE; do
    [[ -s usr/share/$file ]] || fail "the package lacks $file"
done
desktop-file-validate usr/share/applications/assay.desktop
for dependency in qt6-qpa-plugins fonts-dejavu-core libqt6charts6; do
    [[ $(dpkg-deb --field "$package" Depends) == *$dependency* ]] || fail "the package does not depend on $dependency"
done
[[ $(ldd usr/bin/assay-cli) != *libQt6Gui* ]] || fail "assay-cli needs a GUI library"
[[ $(zcat usr/share/man/man1/assay-cli.1.gz) == *".SS kneron ioinfo"* ]] || fail "the man page lacks a command"

# shellcheck source=/dev/null
source usr/share/bash-completion/completions/assay-cli
COMP_WORDS=(assay-cli fix tree --in-pl) COMP_CWORD=3
_assay assay-cli
[[ ${COMPREPLY[*]} == --in-place ]] || fail "completion gives '${COMPREPLY[*]}'"

assay-cli example example >/dev/null
assay-cli fix example/submission --output fixed >/dev/null
assay-cli check fixed
assay-cli compare -r example/reference.npz -f example/candidate.npz >/dev/null
grep -q "Copyright (c) Microsoft" usr/share/doc/assay/copyright || fail "the package lacks ONNX Runtime's licence"
[[ -f usr/lib/assay/libonnxruntime.so.1 && ! -L usr/lib/assay/libonnxruntime.so.1 ]] || fail "the package lacks ONNX Runtime"
assay-cli dump example/int8.onnx --input example/reference.npz --output int8.npz
status=0
QT_QPA_PLATFORM=offscreen timeout 3 assay fixed -r example/reference.npz -f example/candidate.npz || status=$?
((status == 124)) || fail "the window ended by itself, with status $status"
echo "The package works."
