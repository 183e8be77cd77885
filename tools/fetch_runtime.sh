#!/usr/bin/env bash
# Usage: fetch_runtime.sh [--where] [PROCESSOR]
# Puts Microsoft's build of ONNX Runtime in the user's cache, unless it is there, and prints the library's path.
# With --where, it only prints the path.
set -euo pipefail

version=1.24.3
sha256=aa1bb5fa261ea68de05dd53efbba210cd7adf2d2850f4c3a201054c74cc78040

where=false
if [[ ${1:-} == --where ]]; then
    where=true
    shift
fi
processor=${1:-$(uname -m)}
case $processor in
x86_64 | amd64) processor=x64 ;;
aarch64 | arm64) processor=arm64 ;;
*)
    echo "There is no build of ONNX Runtime for $processor. To run models, name your own with --runtime." >&2
    exit 1
    ;;
esac
cache=${XDG_CACHE_HOME:-$HOME/.cache}/assay/onnxruntime-$version
library=$cache/$processor/libonnxruntime.so.1

if ! $where && [[ ! -f $library ]]; then
    echo "Fetching ONNX Runtime $version (86 MB) into $cache" >&2
    mkdir -p "$cache/$processor"
    draft=$(mktemp -d "$cache/draft.XXXXXX")
    trap 'rm -rf "$draft"' EXIT
    # The package is only unpacked: installing it would run a script that downloads CUDA libraries.
    (cd "$draft" && npm pack --loglevel=error --ignore-scripts "onnxruntime-node@$version" >/dev/null)
    package=$draft/onnxruntime-node-$version.tgz
    if [[ $(sha256sum <"$package") != "$sha256 "* ]]; then
        echo "The package onnxruntime-node@$version does not have the expected SHA-256, so it was not used." >&2
        exit 1
    fi
    tar -xzf "$package" -C "$draft" --strip-components=5 "package/bin/napi-v6/linux/$processor/libonnxruntime.so.1"
    mv "$draft/libonnxruntime.so.1" "$library"
fi
echo "$library"
