#!/usr/bin/env python3
"""Checks that includes point only downward. Public headers may be included from anywhere."""

import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# From the bottom up. Folders on one line may include each other.
LAYERS = [
    ["base", "formulas"],
    ["core"],
    ["schema"],
    ["dispatch"],
    ["cpu"],
    ["autocast", "autograd"],
    ["ops"],
    ["nn", "optim", "amp"],
    ["models", "data", "io", "tokenizer"],
    ["checkpoint", "doctor", "plugin", "profiler"],
    ["distributed"],
    ["training"],
    ["finetune"],
    ["cli"],
]
HEIGHTS = {folder: height for height, folders in enumerate(LAYERS) for folder in folders}

GENERATED_HEADERS = {
    "generated/cpu_kernels.h": "cpu",
    "generated/op_functions.h": "dispatch",
    "generated/op_table.h": "dispatch",
    "generated/op_implementations.h": "ops",
}

# Kernels see plain descriptors, never scopes or autograd.
HIDDEN_FROM_CPU = re.compile(r"(core|halfstep)/(context|scope|autograd|halfstep)\.h")

PUBLIC_ONLY = ["include", "examples", "bindings", "plugins"]

# Headers of plain constants and inline formulas, which the CUDA kernels share with the CPU's.
SHARED_WITH_PLUGINS = re.compile(
    r"src/(formulas/\w+|base/compiler|core/philox"
    r"|dispatch/(conventions|exponents|optimizers|recipes|tallies))\.h"
)

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def layer_of(path: PurePosixPath) -> str:
    """The layer of a path from the root: its folder within src/, or else its first folder."""
    return path.parts[1] if path.parts[0] == "src" else path.parts[0]


def locate(root: Path, source: PurePosixPath, name: str) -> PurePosixPath | None:
    """Finds an included file as the compiler does; None if it is not in the tree."""
    for folder in (source.parent, "include", "src"):
        path = PurePosixPath(posixpath.normpath(posixpath.join(folder, name)))
        if (root / path).is_file():
            return path
    return None


def fault_in_include(root: Path, source: PurePosixPath, name: str) -> str | None:
    own = layer_of(source)
    header = locate(root, source, name)
    if own == "cpu" and header and HIDDEN_FROM_CPU.search(str(header)):
        return "kernels may not see contexts, scopes or autograd"
    if name.startswith("generated/") and name not in GENERATED_HEADERS:
        return "this generated header has no layer"
    other = GENERATED_HEADERS.get(name) or (layer_of(header) if header else None)
    if other is None or other in (own, "include"):
        return None
    if own == "plugins" and SHARED_WITH_PLUGINS.fullmatch(str(header)):
        return None
    if own in PUBLIC_ONLY:
        return f"{own} may use public headers only"
    if HEIGHTS.get(other, len(LAYERS)) > HEIGHTS[own]:
        return f"{other} is above {own}"
    return None


def faults(root: Path) -> Iterator[str]:
    for folder in ["src", "cli", *PUBLIC_ONLY]:
        for file in sorted((root / folder).rglob("*")):
            if file.suffix not in (".c", ".h", ".cpp", ".cu", ".cuh"):
                continue
            source = PurePosixPath(file.relative_to(root))
            if folder not in PUBLIC_ONLY and layer_of(source) not in HEIGHTS:
                yield f"{source}: its folder is in no layer"
                continue
            for number, line in enumerate(file.read_text().splitlines(), start=1):
                include = INCLUDE.match(line)
                if include and (fault := fault_in_include(root, source, include[1])):
                    yield f"{source}:{number}: includes {include[1]}, but {fault}"


def main() -> int:
    found = list(faults(Path(__file__).resolve().parent.parent))
    print("\n".join(found) or "layers: every include points downward")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
