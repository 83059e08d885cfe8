#!/usr/bin/env bash
# Runs the linters over all the code, tests included. Usage: scripts/lint.sh CLANG_BUILD_FOLDER
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=$1

# files PATTERN: the project's own, outside build folders and hidden ones.
files() {
    find . \( -path './build*' -o -path './.*' \) -type d -prune -o -type f -name "$1" -print0 | sort -z
}

# Debian has no ruff, but conda-forge does.
find_ruff() {
    if command -v ruff; then
        return
    fi
    if [[ ! -x $build/ruff/bin/ruff ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "lint needs ruff: install it (pipx install ruff), or install micromamba" >&2
            return 1
        fi
        micromamba create -y -q -p "$PWD/$build/ruff" -c conda-forge "ruff=0.16" >&2
    fi
    echo "$build/ruff/bin/ruff"
}

echo "clang-format"
{ files '*.[ch]' && files '*.cpp'; } | xargs -0 clang-format --dry-run --Werror

echo "shellcheck"
files '*.sh' | xargs -0 shellcheck --external-sources .ci/run

echo "ruff"
ruff=$(find_ruff)
files '*.py' | xargs -0 "$ruff" check --quiet
files '*.py' | xargs -0 "$ruff" format --check --quiet

echo "mypy"
# A folder at a time, because several hold a module of the same name.
files '*.py' | grep -zv '^./st/' | xargs -0 dirname | sort -u | while read -r folder; do
    mypy --no-error-summary --cache-dir "$build/mypy" "$folder"/*.py
done

tidy() {
    clang-tidy --quiet "$@" 2> >(grep -v 'warnings\? generated' >&2)
}
export -f tidy

# A C file that the build does not compile, such as a test's kernel, borrows a neighbour's flags.
# Ascend C operator folders and programs are left out: they need what aivsim generates for them.
echo "clang-tidy"
{ files '*.c' && files '*.cpp'; } | grep -zv -e '/op_\(host\|kernel\)/' -e '^./st/programs/' |
    xargs -0 -n 4 -P "${JOBS:-1}" bash -c 'tidy "$@"' tidy -p "$build"

# The Ascend C headers that no source of ours includes.
headers=include/ascendc
tidy $headers/host/{graph/operator_reg,tiling/tiling_api,utils/log/asc_cpu_log}.h -- \
    -xc++ -std=c++17 -I$headers/host
for arch in 2201 3510; do
    tidy $headers/basic/kernel_operator.h -- -xc++ -std=c++17 -D__NPU_ARCH__=$arch \
        -I$headers/{basic,reg,simt} -Iinclude
done
