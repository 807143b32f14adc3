#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh SECONDS [HARNESS...]
# Runs libFuzzer on one core, for each harness in turn. `make fuzz` builds it and calls this. The
# inputs that reached new code, the log and any finding stay in build-fuzz/fuzz/HARNESS.
set -uo pipefail
cd "$(dirname "$0")/../.." || exit
root=$PWD
fuzzer=$root/build-fuzz/tests/fuzz/fuzzer
seconds=$1
shift
(($# > 0)) || set -- $("$fuzzer")

# A harness's dictionary is the short strings of its reader's source.
declare -A sources=(
    [checkpoint]="src/checkpoint/*.c src/optim/*.c src/amp/state.c src/core/dtype.c"
    [idx]="src/io/idx.c"
    [json]="src/base/json_*.c"
    [model]="src/models/*.[ch]"
    [npy]="src/io/npy.c"
    [picture]="cli/picture.c"
    [policy]="src/autocast/*.c src/nn/*.c"
    [safetensors]="src/io/safetensors*"
    [schema]="src/schema/*.c"
    [text]="src/data/chat*.c src/data/record.c src/data/te*.c"
    [tokenizer]="src/tokenizer/*.c"
)

status=0
for harness; do
    if [[ -z ${sources[$harness]-} ]]; then
        echo "There is no harness $harness. These are:" $("$fuzzer") >&2
        exit 1
    fi
    kept=$root/build-fuzz/fuzz/$harness
    rm -rf "$kept/work"
    mkdir -p "$kept/corpus" "$kept/work"
    grep -hv '^#include' ${sources[$harness]} | grep -oE '"([^"\\]|\\.)*"' |
        LC_ALL=C grep -xE '"[] !#$&-[^-~]{1,40}"' | sort -u >"$kept/words"
    # No small input may take long, or much memory.
    if (cd "$kept/work" && "$fuzzer" --harness="$harness" -dict=../words -artifact_prefix=../ \
        -max_total_time="$seconds" -max_len=8192 -timeout=10 -malloc_limit_mb=128 \
        ../corpus seeds) >"$kept/log" 2>&1; then
        echo "$harness: $(grep DONE "$kept/log")"
    else
        tail -n 50 "$kept/log"
        echo "$harness: a finding; see $kept"
        status=1
    fi
done
exit $status
