#!/usr/bin/env python3
"""Runs clang-tidy once on each hand-written source, or on those that are named."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def one_command_per_file(build: Path) -> dict[Path, dict[str, str]]:
    """Kernels are compiled for every instruction set. Keeps AVX2's command, where there is one,
    and of a CUDA source the one that compiles it for the emulator, which any clang can read."""
    commands: dict[Path, dict[str, str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        is_preferred = re.search("-DISA_IS_AVX2|cuda_emulated_kernels", entry["command"])
        if build not in source.parents and (source not in commands or is_preferred):
            # Clang cannot read a header that GCC has precompiled, nor GCC's own tuning flags.
            gcc_only = r" -include \S*cmake_pch\.h\w*| -mmem\w+-strategy=\S+"
            entry["command"] = re.sub(gcc_only, "", entry["command"])
            entry["command"] += " -std=c++17" * (source.suffix == ".cu")
            commands[source] = entry
    return commands


def passes(database: str, source: Path) -> bool:
    run = subprocess.run(
        ["clang-tidy", "--quiet", "-p", database, source], capture_output=True, text=True
    )
    if run.returncode != 0:
        print(run.stdout or run.stderr, end="", flush=True)
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("sources", type=Path, nargs="*")
    arguments = parser.parse_args()

    commands = one_command_per_file(arguments.build.resolve())
    sources: list[Path] = arguments.sources or list(commands)
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(commands.values())))
        failures = list(pool.map(lambda source: passes(database, source), sources)).count(False)
    print(f"clang-tidy: findings in {failures} of {len(sources)} files")
    return 1 if failures or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
