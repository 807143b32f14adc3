#!/usr/bin/env bash
# Builds the Python package from a git URL as a user's pip would, trains with it and with the
# self-contained wheel outside the checkout, and runs tests/python on it beside PyTorch.
# `make test-python` runs this. Set PYTHON to an interpreter that has PyTorch to use that one.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp .ci/consumer/train.py "$scratch"

python=$(tools/torch_python.sh)
pip=("$python" -m pip --quiet --disable-pip-version-check)
"${pip[@]}" install pytest safetensors

url=$(tools/snapshot.sh "$scratch/halfstep.git")
# The CUDA plug-in takes minutes to compile, and these tests are for the CPU.
CMAKE_ARGS="-DHALFSTEP_CUDA=OFF ${CMAKE_ARGS:-}" \
    "${pip[@]}" wheel --no-deps --wheel-dir "$scratch/plain" "git+$url"
"${pip[@]}" install --force-reinstall --no-deps "$scratch"/plain/*.whl
(cd "$scratch" && "$python" -I train.py)

if command -v dpkg-query >/dev/null; then
    tools/make_wheel.sh "$scratch/whole" "$scratch"/plain/*.whl
    python3 -m venv --without-pip "$scratch/bare"
    "${pip[@]}" --python "$scratch/bare/bin/python" install --no-index "$scratch"/whole/*.whl
    (cd "$scratch" && bare/bin/python -I train.py --self-contained)
else
    echo "The self-contained wheel is left out, since its notices come from Debian's packages."
fi

"$python" -m pytest tests/python -q --durations=5 "$@"
