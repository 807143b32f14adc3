#!/bin/sh
# Usage: tools/require_packages.sh PURPOSE...
# Installs what packages.txt lists for these purposes and is missing. With no apt, it names that.
set -eu

list=$(dirname "$0")/../packages.txt
purposes=" $* "

find_missing() {
    while read -r purpose package check; do
        case $purposes in
        *" $purpose "*) sh -c "$check" </dev/null >/dev/null 2>&1 || printf ' %s' "$package" ;;
        esac
    done <"$list"
}

stop() {
    printf '%s\n' "$@" >&2
    exit 1
}

missing=$(find_missing)
[ -n "$missing" ] || exit 0

command -v apt-get >/dev/null ||
    stop "Halfstep needs these, by their names in Debian:$missing" "Install them, and try again."

sudo=
if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || stop "Run this as root, and try again: apt-get install$missing"
    sudo=sudo
fi

install_missing() {
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends $missing
}

echo "Installing the missing packages:$missing"
# A new machine has no package lists, and an old one's may name files that are gone.
if ! { apt-get install --simulate $missing >/dev/null 2>&1 && install_missing; }; then
    $sudo apt-get update -q || echo "Some package lists could not be updated." >&2
    install_missing || stop "Could not install:$missing"
fi

missing=$(find_missing)
[ -z "$missing" ] || stop "Installed, but failing the test in packages.txt:$missing"
