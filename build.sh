#!/usr/bin/env bash
# Builds aivsim and runs one of its jobs. On Debian and Ubuntu it installs what is missing first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# shellcheck source=scripts/packages.sh
source scripts/packages.sh

BUILD_DIR=${BUILD_DIR:-build}
JOBS=${JOBS:-$(nproc)}
AIVSIM=$BUILD_DIR/bin/aivsim

usage() {
    cat <<'END'
Usage: ./build.sh [JOB]

  build       Build build/bin/aivsim and the library (the default)
  demo        Run an Ascend C operator with the default Div and a precise one, and advise
  test        Run the unit and system tests; more arguments go to ctest
  test-large  Run the cases of more than 2^31 elements (about 5 GiB of memory)
  sanitize    Run the tests under ASan and UBSan
  lint        Check format, clang-tidy, warnings under gcc and clang, and the scripts
  aarch64     Build for aarch64, and run the numerics tests under qemu
  fuzz [S]    Fuzz each file reader for S seconds (10)
  bench       Measure speed, memory and the cycle model; more arguments go to bench/run.py
  package     Make a .deb and a tarball in the build folder

BUILD_DIR, JOBS, CC and CXX change the folder, the parallel jobs and the compilers.
CMAKE_GENERATOR chooses another build tool than Ninja.
END
}

# configure FOLDER CMAKE_OPTION...
configure() {
    local folder=$1 log
    shift
    log=$(CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S . -B "$folder" "$@" 2>&1) ||
        { echo "$log" >&2 && return 1; }
}

# compile FOLDER [TARGET...]: quiet unless it fails.
compile() {
    local folder=$1 log
    shift
    echo "Building in $folder ..." >&2
    log=$(cmake --build "$folder" --parallel "$JOBS" ${1:+--target} "$@" 2>&1) ||
        { echo "$log" >&2 && return 1; }
}

build_program() {
    need_packages "${BUILD_PACKAGES[@]}"
    configure "$BUILD_DIR" -DBUILD_TESTING=OFF
    compile "$BUILD_DIR"
}

# run_tests FOLDER CTEST_OPTION...
run_tests() {
    compile "$1"
    (cd "$1" && ctest --parallel "$JOBS" --output-on-failure --no-tests=error "${@:2}")
}

job=${1:-build}
shift || true
case $job in
build)
    build_program
    echo "Built $AIVSIM"
    ;;
demo)
    need_packages "${BUILD_PACKAGES[@]}" "${DEMO_PACKAGES[@]}"
    build_program
    examples/demo/run.sh "$AIVSIM"
    ;;
test)
    need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    configure "$BUILD_DIR" -DBUILD_TESTING=ON
    run_tests "$BUILD_DIR" "$@"
    ;;
test-large)
    build_program
    "$AIVSIM" run configs/large "$@"
    ;;
sanitize)
    need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    configure "$BUILD_DIR-sanitize" -DAIVSIM_SANITIZE=ON -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS="-O1 -g1" -DCMAKE_CXX_FLAGS=-g1 \
        -DAIVSIM_TEST_CACHE="$(realpath -m "$BUILD_DIR/kernel-cache")"
    run_tests "$BUILD_DIR-sanitize" "$@"
    ;;
lint)
    need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${CLANG_PACKAGES[@]}" "${LINT_PACKAGES[@]}"
    for compiler in gcc clang; do
        # Unoptimised, this is a quick type check; CI makes the release build strict as well.
        CC=$compiler CXX=${compiler%cc}++ configure "$BUILD_DIR-$compiler" \
            -DAIVSIM_WERROR=ON -DCMAKE_BUILD_TYPE=None
        compile "$BUILD_DIR-$compiler"
    done
    JOBS=$JOBS scripts/lint.sh "$BUILD_DIR-clang"
    ;;
aarch64)
    need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${AARCH64_PACKAGES[@]}"
    JOBS=$JOBS scripts/aarch64.sh "$BUILD_DIR-aarch64"
    ;;
fuzz)
    need_packages "${BUILD_PACKAGES[@]}" "${CLANG_PACKAGES[@]}" "libclang-rt-dev"
    fuzz/run.sh "${1:-10}"
    ;;
bench)
    need_packages "${BUILD_PACKAGES[@]}" python3 python3-yaml python3-numpy time
    configure "$BUILD_DIR" -DBUILD_TESTING=OFF
    compile "$BUILD_DIR" all aivsim_benchmarks
    PATH=/usr/bin:$PATH python3 -B bench/run.py --build "$BUILD_DIR" "$@"
    ;;
package)
    build_program
    need_packages dpkg-dev file
    (cd "$BUILD_DIR" && cpack)
    ;;
-h | --help | help)
    usage
    ;;
*)
    echo "build.sh: there is no job '$job'" >&2
    usage >&2
    exit 2
    ;;
esac
