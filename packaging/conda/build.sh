#!/usr/bin/env bash
# Run by rattler-build, in a copy of the source.
set -euo pipefail

# The compiler and the headers are installed afresh for each build, so their dates tell nothing. ccache goes by the
# dates of precompiled headers' sources unless it knows that the compiler is GCC.
export CCACHE_COMPILERCHECK=content CCACHE_COMPILERTYPE=gcc
read -r -a toolchain <<<"$CMAKE_ARGS"
cmake --preset release -B build "${toolchain[@]}" -DCMAKE_BUILD_TYPE="$USER_BUILD_TYPE" \
    -DCMAKE_CXX_FLAGS="$CXXFLAGS ${USER_CXXFLAGS:-}" -DASSAY_TESTS=OFF -DASSAY_WERROR=OFF -DASSAY_SHIP_RUNTIME=OFF
cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$CPU_COUNT}" -- -k 0
cmake --install build --strip
