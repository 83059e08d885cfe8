#!/usr/bin/env bash
# Builds the library and the engine for aarch64, which takes the portable path, and runs the
# numerics tests under qemu. Usage: scripts/aarch64.sh BUILD_FOLDER
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=$(realpath -m "$1")
root=$build/root
libraries=(libyaml-dev libjansson-dev libcsv-dev libdw-dev libunistring-dev libxxhash-dev
    libcriterion-dev libmpfr-dev)

# Some of these cannot be installed for two architectures, so they are only unpacked.
unpack_libraries() {
    local state=$build/apt package
    local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
        -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true)
    mkdir -p "$state"/{lists,archives}/partial "$root"
    touch "$state/status"
    apt-get "${options[@]}" update || true # as in packages.sh
    apt-get "${options[@]}" install -y --download-only --no-install-recommends "${libraries[@]}" >/dev/null
    for package in "$state"/archives/*.deb; do
        dpkg-deb --extract "$package" "$root"
    done
    # Links to an absolute path would leave the folder.
    find "$root" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
        ln -sfn "$root$(readlink "$link")" "$link"
    done
    touch "$root/complete"
}

[[ -e $root/complete ]] || unpack_libraries
export PKG_CONFIG_SYSROOT_DIR=$root
export PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig:$root/usr/share/pkgconfig
cmake -S . -B "$build" -G Ninja --log-level=WARNING -DAIVSIM_WERROR=ON \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$root" \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER \
    -DCMAKE_CROSSCOMPILING_EMULATOR="$(command -v qemu-aarch64)" >/dev/null
cmake --build "$build" --parallel "${JOBS:-1}" --target ut_numerics | { grep -v '^\[' || true; }
ctest --test-dir "$build" --output-on-failure --no-tests=error -R '^ut.numerics$'
