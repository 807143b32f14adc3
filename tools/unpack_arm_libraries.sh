#!/bin/sh
# Usage: tools/unpack_arm_libraries.sh FOLDER
# Makes FOLDER a system root for cmake/aarch64.cmake, from the arm64 builds of the libraries in
# packages.txt. Installing them instead would need root, and would upgrade this machine's C library.
set -eu

libraries=$(awk '$1 == "build" && $2 ~ /-dev$/ { print $2 }' "$(dirname "$0")/../packages.txt")
root=$(realpath -m "$1")
[ "$(cat "$root/libraries" 2>/dev/null)" != "$libraries" ] || exit 0

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state/lists/partial" "$state/archives/partial" "$root"
touch "$state/status"

arm_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State="$state" \
        -o Dir::State::status="$state/status" -o Dir::Cache="$state" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

arm_apt update || echo "Some package lists could not be updated." >&2
arm_apt install --download-only --no-install-recommends $libraries || {
    echo "apt's sources must offer arm64 packages; Ubuntu keeps those in its ports archive." >&2
    exit 1
}
for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done

# An absolute link would lead out of the root.
find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
done
echo "$libraries" >"$root/libraries"
