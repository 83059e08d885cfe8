#!/bin/sh
# Builds the libFuzzer targets and runs them side by side for SECONDS, from a fixed seed.
# A finding fails the script, and its input is left in the build folder beside the logs.
set -eu

seconds=${1:?usage: fuzz/run.sh SECONDS [BUILD_FOLDER]}
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${2:-$root/build/fuzzing}"
build=$(cd "${2:-$root/build/fuzzing}" && pwd)

# No kernel runs here, so the library is left unoptimised, which builds soonest.
CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S "$root" -B "$build" -DCMAKE_C_COMPILER="${FUZZ_CC:-clang}" -DCMAKE_BUILD_TYPE=None \
    -DAIVSIM_FUZZ=ON -DBUILD_TESTING=OFF >/dev/null
cmake --build "$build" --target fuzzers --parallel "$(nproc)" >"$build/build.log" ||
    { tail -n 60 "$build/build.log" && exit 1; }

cd "$root/fuzz/corpus/npy" # the case seeds name tensor files here
running=""
# shellcheck disable=SC2317 # called by the trap
stop() {
    for job in $running; do
        kill "${job#*:}" 2>/dev/null || true
    done
    exit 130
}
trap stop INT TERM
for reader in case size npy csv source launches; do
    rm -rf "$build/corpus/$reader"
    mkdir -p "$build/corpus/$reader"
    "$build/fuzz/fuzz_$reader" -seed=1 -max_total_time="$seconds" -timeout=20 -max_len=4096 \
        -dict="$root/fuzz/words.dict" -artifact_prefix="$build/$reader-" \
        "$build/corpus/$reader" "$root/fuzz/corpus/$reader" >"$build/$reader.log" 2>&1 &
    running="$running $reader:$!"
done

status=0
for job in $running; do
    reader=${job%:*}
    if wait "${job#*:}"; then
        echo "$reader: $(tail -n 1 "$build/$reader.log")"
    else
        tail -n 60 "$build/$reader.log"
        status=1
    fi
done
exit "$status"
