#!/usr/bin/env bash
# Usage: tools/test_fresh_debian.sh WHEEL [MIRROR RELEASE]
# In a minimal Debian root, trains with WHEEL, and runs the README's two commands on a clone of
# HEAD, which shows whether packages.txt is whole. The mirror and the release are by default those
# of this machine's apt. It needs root. `make test-fresh-debian` runs this.
set -euo pipefail

fail() {
    echo "$1" >&2
    exit 1
}

[[ ($# == 1 || $# == 3) && -f $1 ]] || fail "Usage: $0 WHEEL [MIRROR RELEASE]"
((EUID == 0)) || fail "debootstrap and chroot need root."
checkout=$(dirname "$0")/..
wheel=$1 mirror=${2:-} release=${3:-}
if [[ -z $mirror ]]; then
    read -r mirror release < <(apt-get indextargets --format '$(REPO_URI) $(RELEASE)' \
        'Label: Debian' 'Identifier: Packages' | sort -k 2) ||
        fail "apt knows no Debian mirror, so name one, and a release."
fi

scratch=$(mktemp -d "${TMPDIR:-/var/tmp}/halfstep-debian.XXXXXX")
trap 'rm -rf --one-file-system "$scratch"' EXIT

# Runs a shell command in a root. Its mounts and its processes end with it.
inside() {
    unshare --mount --pid --fork --kill-child --mount-proc="$1/proc" \
        sh -c 'mount --rbind /dev "$1/dev" && exec chroot "$@"' - "$1" \
        env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive \
        ${http_proxy:+http_proxy="$http_proxy"} sh -ec "$2"
}

echo "== A minimal root of $release, with make"
debootstrap --variant=minbase --include=make "$release" "$scratch/root" "$mirror" \
    >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"
cp /etc/hosts "$scratch/root/etc"

echo "== The wheel trains with Python alone"
# In a copy, so that Python's packages cannot stand in for one that the list lacks.
cp -a "$scratch/root" "$scratch/python"
cp "$wheel" "$checkout/.ci/consumer/train.py" "$scratch/python/root"
inside "$scratch/python" '
    apt-get install -y -qq --no-install-recommends python3-venv >/dev/null
    if ldconfig -p | grep -E "sleef|jansson|utf8proc"; then exit 1; fi
    cd && python3 -m venv venv
    venv/bin/pip install --quiet --no-index ./*.whl
    venv/bin/python train.py --self-contained'

echo "== make demo, and make test"
git clone --quiet --no-hardlinks "$checkout" "$scratch/root/root/halfstep"
inside "$scratch/root" 'cd ~/halfstep; make demo; make test'
echo "== All passed"
