#!/usr/bin/env bash
# Gathers what a GPU host needs to test and time the CUDA backend. `make gpu-bundle` runs this.
set -euo pipefail
cd "$(dirname "$0")/.."

bundle=$1
most_megabytes=50
rm -rf "$bundle"
mkdir -p "$bundle"/{bin,lib,tests,python}

cp build/halfstep build/libhalfstep-cuda.so "$bundle/bin"
find build/tests -type f -executable \
    \( -name test_ops -o -name test_scaler_scenarios -o -name 'test_cuda_*' \) \
    -exec cp {} "$bundle/tests" \;
cp -r tests/samples bench "$bundle"
cp -rL build/python/halfstep "$bundle/python"
find "$bundle" -name __pycache__ -prune -exec rm -r {} +

# The host has the C and C++ runtimes and NVIDIA's libraries. It need have no others.
programs=("$bundle"/bin/halfstep "$bundle"/tests/test_* "$bundle"/python/halfstep/_C.*.so)
ldd "${programs[@]}" | awk '$2 == "=>" { print $3 }' | sort -u |
    grep -Ev '/lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s)\.so' | xargs cp -L -t "$bundle/lib"
strip "${programs[@]}" "$bundle"/bin/*.so

cat >"$bundle/run" <<'SCRIPT'
#!/bin/sh
# Tests and times the CUDA backend. PYTHON names an interpreter that has PyTorch.
cd "$(dirname "$0")" && { [ -d tests ] || "${PYTHON:-python3}" -W ignore -m tarfile --extract tests.tar.xz; } &&
    exec "${PYTHON:-python3}" -m bench.gpu "$@"
SCRIPT
chmod +x "$bundle/run"

glibc=$(objdump -T "${programs[@]}" "$bundle"/{bin,lib}/*.so* | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
# Each test holds the whole library, which xz then stores once.
tar --create --directory "$bundle" --remove-files tests | xz --lzma2=preset=1,dict=8MiB >"$bundle/tests.tar.xz"
megabytes=$(du -sm "$bundle" | cut -f1)
echo "$bundle: $megabytes MB, for glibc ${glibc#GLIBC_} or later. Copy it to a GPU host, and run ./run."
((megabytes < most_megabytes)) || { echo "It must be under $most_megabytes MB." >&2; exit 1; }
