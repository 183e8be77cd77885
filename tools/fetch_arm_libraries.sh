#!/usr/bin/env bash
# Usage: fetch_arm_libraries.sh FOLDER
# Unpacks Debian's arm64 build of the libraries that assay-cli needs into FOLDER, for cmake/Arm64.cmake. It uses the
# system's package sources with a state of its own, so it installs nothing and needs no root.
set -euo pipefail

list=$(dirname "${BASH_SOURCE[0]}")/../packaging/build-packages.txt
mapfile -t wanted < <(grep -v '^#' "$list" | tr ' ' '\n' | grep -e '-dev$' | grep -vE 'charts|svg|opengl|libgl-')
wanted+=(libstdc++-12-dev)
folder=$(realpath -m "$1")
[[ $(cat "$folder/packages" 2>/dev/null) != "${wanted[*]}" ]] || exit 0

echo "Fetching Debian's arm64 libraries into $folder" >&2
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state"/{lists,archives}/partial "$folder"
touch "$state/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state" -o Debug::NoLocking=1)
"${apt[@]}" update
"${apt[@]}" install --yes --download-only --no-install-recommends "${wanted[@]}"
for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$folder"
done

# A link to /lib/... would lead to this machine's own libraries.
find "$folder" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
    ln -sfnr "$folder$(readlink "$link")" "$link"
done
echo "${wanted[*]}" >"$folder/packages"
