#!/usr/bin/env bash
# Installs the Python package as a user would, beside PyTorch, and runs tests/python on it.
# `make test-python` runs this. Set PYTHON to an interpreter that has PyTorch to use that one.
set -euo pipefail
cd "$(dirname "$0")/.."

python=$(tools/torch_python.sh)
install=("$python" -m pip install --quiet --disable-pip-version-check)
"${install[@]}" pytest safetensors
# The CUDA plug-in takes minutes to compile, and these tests are for the CPU.
CMAKE_ARGS="-DHALFSTEP_CUDA=OFF ${CMAKE_ARGS:-}" "${install[@]}" --force-reinstall --no-deps .
"$python" -m pytest tests/python -q --durations=5 "$@"
