#!/usr/bin/env python3
"""Prints docs/ops.md. Usage: write_op_reference.py build/ops.json"""

import json
import sys
from itertools import groupby
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

INTRODUCTION = """\
# Op reference

`make docs` writes this page from the table in `ops/`. Each row gives an op's signature, its C
function and its [autocast policy](policies.md). The C prototypes are in
`halfstep/ops.h`, and `halfstep ops PATTERN` prints the same facts in a terminal. In Python an op is
`halfstep.ops.NAME`, and also [where PyTorch has it](python.md#ops).

"Forms" lists what an op has besides its plain form: `_` writes into its first argument, and `_out`
into tensors that the caller gives."""


def cell(text: str) -> str:
    return text.replace("|", "\\|")


def row(entry: Entry) -> str:
    plain, *others = entry["forms"]
    suffixes = {"in_place": "`_`", "mutating": "`_`", "out": "`_out`"}
    forms = " ".join(suffixes[form["form"]] for form in others)
    op = f"`{cell(plain['signature'])}`<br>{cell(entry['doc'])}"
    policy = entry["autocast"] + (", low result at O2" if entry["is_low_at_o2"] else "")
    policy = "its op's" if entry["element"] else policy
    return f"| {op} | `{plain['function']['name']}` | {policy} | {forms} |"


def family_of(entry: Entry) -> str:
    return "foreach" if entry["element"] else str(entry["family"])


def main() -> None:
    entries: list[Entry] = json.loads(Path(sys.argv[1]).read_text())["ops"]
    public = sorted(
        (entry for entry in entries if entry["public"]),
        key=lambda entry: (family_of(entry), entry["forms"][0]["full_name"]),
    )
    print(INTRODUCTION)
    for family, members in groupby(public, key=family_of):
        print(f"\n## {family.replace('_', ' ').capitalize()}\n")
        print("| Op | In C | Policy | Forms |\n| --- | --- | --- | --- |")
        print("\n".join(row(entry) for entry in members))


if __name__ == "__main__":
    main()
