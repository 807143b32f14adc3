"""Times Halfstep against PyTorch, the BLAS libraries and the machine's limits, and fails if a
target is missed. Run it with a Python that has PyTorch and NumPy, as `make bench` does."""

import argparse
import importlib.util
import math
import sys
import time
from pathlib import Path

from bench import peer
from bench.machine import describe, information
from bench.report import Section, target_table
from bench.sections import gemm, limits, workloads
from bench.sides import ROOT, Settings, progress

SECTIONS = [each.SECTION for each in (limits, workloads, gemm)]
FEWEST_ROUNDS = 5


def make_parser() -> argparse.ArgumentParser:
    parts = "\n".join(f"  {section.name:11} {' '.join(section.parts)}" for section in SECTIONS)
    parser = argparse.ArgumentParser(
        prog="python -m bench",
        description=__doc__,
        epilog=f"sections and their parts:\n{parts}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="sections and parts to run (default: all)")
    add("--build", type=Path, default=ROOT / "build", help="the build folder")
    add("--threads", type=int, help="for every side (default: Halfstep's)")
    add("--rounds", type=int, default=FEWEST_ROUNDS, help="(default: %(default)s)")
    add("--seconds", type=float, default=0.6, help="of a side's turn (default: %(default)s)")
    add("--peer", action="append", choices=peer.MODES, help="use this mode, and skip the probe")
    return parser


def choose(parser: argparse.ArgumentParser, names: list[str]) -> list[tuple[Section, list[str]]]:
    """The named parts of the named sections, where naming none means all."""
    sections = [section for section in SECTIONS if section.name in names] or SECTIONS
    parts = set(names) - {section.name for section in SECTIONS}
    if unknown := parts.difference(*(section.parts for section in sections)):
        parser.error(f"{min(unknown)} is no section, nor a part of those chosen; see --help")
    chosen = [(section, [part for part in section.parts if part in parts]) for section in sections]
    return [
        (section, named or section.parts)
        for section, named in chosen
        if named or section.name in names or not parts
    ]


def read_settings(parser: argparse.ArgumentParser, given: argparse.Namespace) -> Settings:
    build = given.build.resolve()
    for needed in ("halfstep", "bench/gemm", "python/halfstep/ops.json"):
        if not (build / needed).exists():
            parser.error(f"{build / needed} does not exist; `make bench` builds it")
    if importlib.util.find_spec("torch") is None:
        parser.error(f"{sys.executable} has no PyTorch; `make bench` installs it")
    threads = int(information(build)["threads"]) if given.threads is None else given.threads
    if threads < 1 or given.rounds < 1 or not 0 < given.seconds < math.inf:
        parser.error("--threads, --rounds and --seconds must be positive")
    return Settings(build, threads, given.rounds, given.seconds, given.peer)


def main() -> int:
    parser = make_parser()
    given = parser.parse_intermixed_args()
    chosen = choose(parser, given.names)
    settings = read_settings(parser, given)
    print(f"{describe(settings.build, settings.threads)}\n", flush=True)

    targets = []
    start = time.monotonic()
    for section, parts in chosen:
        results = {}
        for part in parts:
            progress(f"{section.name} {part} (at {time.monotonic() - start:.0f} s)")
            results[part] = section.measure(settings, part)
        report = section.report(results)
        for table in report.tables.values():
            print(f"\n{table}\n", flush=True)
        targets += report.targets
    if targets:
        print(target_table(targets))
    return 0 if all(target.met for target in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
