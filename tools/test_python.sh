#!/usr/bin/env bash
# Installs the Python package as a user would, beside PyTorch, and runs tests/python on it.
# `make test-python` runs this. Set PYTHON to an interpreter that has PyTorch to use that one.
set -euo pipefail
cd "$(dirname "$0")/.."

torch_version=2.14.1
venv=$PWD/build/venv-torch

if [ -z "${PYTHON:-}" ] && command -v micromamba >/dev/null; then
    # conda-forge has a build for the CPU alone, a tenth of the size of the default wheel.
    PYTHON=$PWD/build/torch/bin/python
    [ -x "$PYTHON" ] || micromamba create --yes --quiet --prefix "$PWD/build/torch" \
        --channel conda-forge "pytorch-cpu=$torch_version" python=3.13
fi
[ -x "$venv/bin/pip" ] || "${PYTHON:-python3}" -m venv ${PYTHON:+--system-site-packages} "$venv"

install=("$venv/bin/pip" install --quiet --disable-pip-version-check)
"$venv/bin/python" -c 'import torch' 2>/dev/null || "${install[@]}" "torch==$torch_version"
"${install[@]}" numpy pytest safetensors
"${install[@]}" --force-reinstall --no-deps .
"$venv/bin/python" -m pytest tests/python -q --durations=5 "$@"
