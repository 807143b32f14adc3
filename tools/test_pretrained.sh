#!/usr/bin/env bash
# Installs Hugging Face's libraries beside PyTorch, and runs tests/pretrained against them.
# `make test-pretrained` runs this. Set PYTHON to an interpreter that has PyTorch to use that one.
set -euo pipefail
cd "$(dirname "$0")/.."

python=$(tools/torch_python.sh)
install=("$python" -m pip install --quiet --disable-pip-version-check --no-compile)
"${install[@]}" pytest pillow peft==0.22.0 timm==1.0.32 tokenizers==0.23.3 torchvision==0.29.1 \
    transformers==5.27.1
"${install[@]}" --no-deps trl==1.20.0 # for its files of chat templates alone
"$python" -m pytest tests/pretrained -q --durations=5 "$@"
