#!/usr/bin/env bash
# As torch_python.sh, with Hugging Face's libraries beside PyTorch.
set -euo pipefail

python=$("$(dirname "$0")/torch_python.sh")
install=("$python" -m pip install --quiet --disable-pip-version-check --no-compile)
{
    "${install[@]}" pytest pillow peft==0.22.0 timm==1.0.32 tokenizers==0.23.3 \
        torchvision==0.29.1 transformers==5.27.1
    "${install[@]}" --no-deps trl==1.20.0 # for its files of chat templates alone
} >&2
echo "$python"
