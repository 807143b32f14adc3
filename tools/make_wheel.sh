#!/usr/bin/env bash
# Usage: tools/make_wheel.sh FOLDER [WHEEL]
# Puts in FOLDER a wheel that holds the libraries it needs, with their licence notices. It starts
# from WHEEL, as pip has built it, or else compiles this checkout. `make wheel` runs this.
set -euo pipefail

root=$(dirname "$0")/..
destination=$1
plain=${2:-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

venv=$root/build/venv-wheel
requirements=$root/tools/wheel-requirements.txt
if ! cmp -s "$requirements" "$venv/requirements.txt"; then
    python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$requirements"
    cp "$requirements" "$venv/requirements.txt"
fi
PATH=$(realpath "$venv/bin"):$PATH

if [[ -z $plain ]]; then
    CMAKE_ARGS="-DHALFSTEP_CUDA=OFF -DHALFSTEP_MPI=OFF ${CMAKE_ARGS:-}" \
        pip wheel --disable-pip-version-check --no-deps -w "$scratch/plain" "$root"
    plain=$(echo "$scratch"/plain/*.whl)
fi

# A plug-in must use the machine's own MPI, or NVIDIA's libraries, so no wheel can carry one.
wheel unpack --dest "$scratch/core" "$plain" >/dev/null
rm -f "$scratch"/core/*/halfstep/libhalfstep-*.so
wheel pack --dest-dir "$scratch/core" "$scratch"/core/*/ >/dev/null
ldd "$scratch"/core/*/halfstep/_C.*.so >"$scratch/needed"

auditwheel repair --wheel-dir "$scratch/whole" "$scratch"/core/*.whl 2>"$scratch/log" ||
    { cat "$scratch/log" >&2 && exit 1; }
wheel unpack --dest "$scratch/whole" "$scratch"/whole/*.whl >/dev/null

metadata=$(echo "$scratch"/whole/*/*.dist-info)
for copy in "$scratch"/whole/*/halfstep.libs/*; do
    name=$(basename "${copy%-*}") # auditwheel adds a hash after a dash
    library=$(awk -v name="$name.so" 'index($1, name) == 1 { print $3 }' "$scratch/needed")
    if ! owner=$(dpkg-query --search "*/$(basename "$(realpath "$library")")"); then
        echo "$library is not from a Debian package, so its licence notice cannot be found." >&2
        exit 1
    fi
    cp "/usr/share/doc/${owner%%:*}/copyright" "$metadata/licenses/$name"
    sed -i "/^License-File: LICENSE$/a License-File: $name" "$metadata/METADATA"
done

mkdir -p "$destination"
wheel pack --dest-dir "$destination" "$scratch"/whole/*/
