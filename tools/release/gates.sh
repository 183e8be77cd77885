#!/usr/bin/env bash
# Usage: gates.sh [GATE...]
# Runs the slow checks of a release, or the named ones, and goes on after a failure. ./dev release runs it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/release/common.sh
source tools/release/common.sh

all=(bundle arm sanitizers fuzz no-unity)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
jobs=$CMAKE_BUILD_PARALLEL_LEVEL

# build PRESET [TARGET...]
build() {
    local targets=("${@:2}")
    [[ -f build/$1/build.ninja ]] || cmake --preset "$1"
    cmake --build "build/$1" --target "${targets[@]:-all}" -- -k 0
}

# run_tests PRESET [CTEST ARGUMENT...]
# Sanitizers and the emulator are ten times slower or more, so each property test draws 10 cases and not 100.
run_tests() {
    RC_PARAMS=${RC_PARAMS:-seed=20261225 max_success=10} QTEST_FUNCTION_TIMEOUT=1800000 \
        ctest --test-dir "build/$1" --output-on-failure --no-tests=error --parallel "$jobs" "${@:2}"
}

gate_bundle() {
    local archive
    archive=$(packaging/conda/make.sh bundle)
    tools/release/check_bundle.sh "$archive"
}

# emulate PROGRAM: puts a script in the place of an Arm program, so that other programs can start it.
emulate() {
    [[ $(head -c 2 "$1") != '#!' ]] || return 0
    mv "$1" "$1.arm64"
    printf '#!/bin/bash\nexec qemu-aarch64 -L %q %q "$@"\n' "$PWD/build/arm64-root" "$PWD/$1.arm64" >"$1"
    chmod +x "$1"
}

# This is also the build without the window.
gate_arm() {
    local folders=(tests/core/*/) tests
    folders=("${folders[@]%/}")
    tests=("${folders[@]/#tests\/core\//test_}")
    tools/fetch_arm_libraries.sh build/arm64-root
    tools/fetch_runtime.sh aarch64
    build arm64 assay-cli "${tests[@]}"
    [[ $(aarch64-linux-gnu-readelf -d build/arm64/bin/assay-cli* 2>/dev/null) != *Qt6Gui* ]] ||
        fail "assay-cli needs a GUI library"
    emulate build/arm64/bin/assay-cli
    emulate build/arm64/lib/assay/assay-runner

    aarch64-linux-gnu-gcc --sysroot=build/arm64-root -shared -fPIC -o build/arm64/without_pidfd.so \
        tools/release/without_pidfd.c
    export QEMU_SET_ENV=LD_PRELOAD=$PWD/build/arm64/without_pidfd.so
    export QEMU_CPU=neoverse-n1 # Its vector instructions are NEON alone.
    run_tests arm64 -R "^($(IFS='|' && echo "${tests[*]}"))\$"
    if has_reference_data "conform.py on Arm"; then
        conform build/arm64/bin/assay-cli pairs cases
    fi
}

gate_sanitizers() {
    tools/fetch_runtime.sh
    build sanitizers
    run_tests sanitizers
}

# The sanitizers' build has the fuzzers too, which saves a build.
gate_fuzz() {
    ASSAY_PRESET=sanitizers tests/fuzz/run all "${ASSAY_FUZZ_SECONDS:-10}"
}

gate_no-unity() {
    build no-unity
}

gates=("${@:-${all[@]}}")
for gate in "${gates[@]}"; do
    [[ " ${all[*]} " == *" $gate "* ]] || fail "there is no gate \"$gate\". Choose from: ${all[*]}"
done

mkdir -p build/gates
status=0 summary=()
for gate in "${gates[@]}"; do
    echo "==== $gate"
    SECONDS=0
    # Not in a condition, where bash would let the gate go on after a command that fails.
    set +e
    (
        set -e
        "gate_$gate"
    ) 2>&1 | tee "build/gates/$gate.log"
    result=${PIPESTATUS[0]}
    set -e
    verdict=passed
    if ((result)); then
        verdict=FAILED status=1
    elif grep -q '^SKIPPED' "build/gates/$gate.log"; then
        verdict="passed, but not on reference data"
    fi
    summary+=("$gate: $verdict, in $SECONDS s. See build/gates/$gate.log")
done
printf '%s\n' "${summary[@]}"
((status == 0))
