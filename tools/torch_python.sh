#!/usr/bin/env bash
# Prints the path of a Python, under build/, that has PyTorch and NumPy, and makes it if need be.
# Set PYTHON to an interpreter that has PyTorch to build on that one.
set -euo pipefail
cd "$(dirname "$0")/.."

torch_version=2.14.1
venv=$PWD/build/venv-torch

{
    if [ -z "${PYTHON:-}" ] && [ ! -x "$venv/bin/pip" ] && command -v micromamba >/dev/null; then
        # conda-forge has a build for the CPU alone, a tenth of the size of the default wheel.
        PYTHON=$PWD/build/torch/bin/python
        [ -x "$PYTHON" ] || micromamba create --yes --quiet --prefix "$PWD/build/torch" \
            --channel conda-forge "pytorch-cpu=$torch_version" python=3.13
    fi
    [ -x "$venv/bin/pip" ] ||
        "${PYTHON:-python3}" -m venv ${PYTHON:+--system-site-packages} "$venv"
    "$venv/bin/python" -c 'import numpy, torch' 2>/dev/null ||
        "$venv/bin/pip" install --quiet --disable-pip-version-check "torch==$torch_version" numpy
} >&2
echo "$venv/bin/python"
