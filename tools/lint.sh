#!/usr/bin/env bash
# The checks that read the sources. `make lint` runs this. It goes on after a failure, to show all.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

venv=build/venv
if ! cmp -s tools/lint-requirements.txt $venv/requirements.txt; then
    python3 -m venv --clear $venv &&
        $venv/bin/pip install --quiet --disable-pip-version-check -r tools/lint-requirements.txt &&
        cp tools/lint-requirements.txt $venv/requirements.txt || exit
fi
cmake --build build --target halfstep_generate || exit

status=0
check() {
    echo "-- $*"
    "$@" || status=1
}

python_is_typed() {
    rm -rf build/typed && mkdir build/typed && cp -r bindings/python/halfstep build/typed &&
        cp build/ops.json build/typed/halfstep &&
        python3 bindings/python/write_stubs.py build/typed/halfstep && $venv/bin/mypy
}

c_is_formatted() {
    find . \( -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' \) -not -path './build*' -not -path './.*' -print0 |
        xargs -0 clang-format --dry-run --Werror
}

readme_shows_the_quickstart() {
    awk '/^```/ && inside { exit } inside; /^```c$/ { inside = 1 }' README.md |
        diff examples/quickstart.c -
}

op_reference_is_current() {
    python3 tools/write_op_reference.py build/ops.json | diff docs/ops.md -
}

check c_is_formatted
check op_reference_is_current
check readme_shows_the_quickstart
check python3 tools/test_check_docs.py
check python3 tools/check_docs.py
check python3 tools/test_check_layers.py
check python3 tools/check_layers.py
check python3 tools/check_locale.py
check $venv/bin/ruff check
check $venv/bin/ruff format --check
check python_is_typed
check python3 tools/tidy.py
exit $status
