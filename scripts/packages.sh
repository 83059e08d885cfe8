# shellcheck shell=bash disable=SC2034 # build.sh uses the lists
# The Debian and Ubuntu packages that each job needs, and their installation.

BUILD_PACKAGES=(gcc g++ binutils libc6-dev make ninja-build cmake pkg-config
    libyaml-dev libjansson-dev libcsv-dev libdw-dev libunistring-dev libxxhash-dev nlohmann-json3-dev)
DEMO_PACKAGES=(jq)
TEST_PACKAGES=(clang jq libcriterion-dev libmpfr-dev git dpkg-dev file
    python3-pytest python3-numpy python3-yaml python3-junitparser python3-cffi
    python3-pytest-xdist)
CLANG_PACKAGES=(clang libomp-dev)
AARCH64_PACKAGES=(g++-aarch64-linux-gnu qemu-user)
LINT_PACKAGES=(clang-format clang-tidy shellcheck mypy)

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. As root, run: $*" >&2
        return 1
    fi
}

need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu; going on as if you had the likes of: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        echo "Installing the missing packages: ${missing[*]}" >&2
        # One unreachable source fails the update, though the packages may still be found.
        as_root apt-get update -qq || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    fi
}
