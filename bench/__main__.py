"""Times Halfstep against PyTorch, the BLAS libraries and the machine's limits, and fails if a
target is missed. Run it with a Python that has PyTorch and NumPy, as `make bench` does."""

import argparse
import importlib.util
import math
import sys
import time
from pathlib import Path

from bench import peer
from bench.machine import describe, information, is_busy
from bench.publish import publish, publish_apart
from bench.report import Report, Section, target_table
from bench.results import Results
from bench.sections import (
    call,
    doctor,
    endurance,
    finetune,
    gemm,
    growth,
    limits,
    optimizer,
    ranks,
    sparse,
    startup,
    threads,
    workloads,
)
from bench.sides import ROOT, Rounds, Settings, progress

MODULES = [limits, workloads, gemm, optimizer, call, threads, growth, endurance, sparse, finetune]
MODULES += [doctor, ranks, startup]
SECTIONS: list[Section] = [each.SECTION for each in MODULES]
# A run with less than these, or with --peer, is a trial: it is shown, and is not kept.
ROUNDS, SECONDS = 5, 0.6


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
    add("--rounds", type=int, default=ROUNDS, help="(default: %(default)s)")
    add("--seconds", type=float, default=SECONDS, help="of a side's turn (default: %(default)s)")
    add("--peer", action="append", choices=peer.MODES, help="use this mode, and skip the probe")
    add("--kept", action="store_true", help="measure nothing, and show the results that are kept")
    add("--publish", action="store_true", help="write the kept results into their pages")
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
    count = int(information(build)["threads"]) if given.threads is None else given.threads
    if count < 1 or given.rounds < 1 or not 0 < given.seconds < math.inf:
        parser.error("--threads, --rounds and --seconds must be positive")
    return Settings(build, count, given.rounds, given.seconds, given.peer)


def is_trial(settings: Settings) -> bool:
    return settings.rounds < ROUNDS or settings.seconds < SECONDS or settings.peer is not None


def run(
    section: Section, parts: list[str], settings: Settings, results: Results
) -> dict[str, Rounds]:
    measured = {}
    for part in parts:
        start = time.monotonic()
        progress(f"{section.name} {part}")
        was_busy = is_busy(settings.threads)
        measured[part] = section.measure(settings, part)
        if was_busy or is_busy(settings.threads):
            progress("  warning: other work is using the cores, so these figures may mislead")
        progress(f"  took {time.monotonic() - start:.0f} s")
        if not is_trial(settings):
            results.keep(section, part, measured[part])
    return measured


def publish_page(page: str, results: Results) -> list[Report]:
    sections = [section for section in SECTIONS if section.page == page and not section.is_apart]
    missing = [
        f"{section.name} {part}"
        for section in sections
        for part in section.parts
        if not results.path(section, part).exists()
    ]
    if missing:
        raise SystemExit(f"{page} waits until these are measured: {', '.join(missing)}")
    reports = [section.report(results.of(section)) for section in sections]
    publish(ROOT, page, results.machine, reports, results.of(workloads.SECTION))
    return reports


def main() -> int:
    parser = make_parser()
    given = parser.parse_intermixed_args()
    chosen = choose(parser, given.names)
    settings = read_settings(parser, given)
    if given.publish and is_trial(settings):
        parser.error(f"--publish needs {ROUNDS} rounds of {SECONDS} seconds or more, and no --peer")
    results = Results(settings.build, describe(settings.build, settings.threads))
    print(f"On {results.machine}", flush=True)

    reports, apart = [], []
    for section, parts in chosen:
        if given.kept:
            measured = {part: each for part, each in results.of(section).items() if part in parts}
        else:
            measured = run(section, parts, settings, results)
        if measured:
            reports.append(section.report(measured))
            for table in reports[-1].tables.values():
                print(f"\n{table}\n", flush=True)
            if given.publish and section.is_apart:
                publish_apart(ROOT, section, results.machine, reports[-1])
                apart.append(reports[-1])
    if given.publish:
        pages = dict.fromkeys(section.page for section, _ in chosen if not section.is_apart)
        reports = [report for page in pages for report in publish_page(page, results)] + apart
    if not reports:
        raise SystemExit("No results are kept for this machine and thread count.")
    targets = [target for report in reports for target in report.targets]
    if targets:
        print(target_table(targets))
    return 0 if all(target.met for target in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
