"""Writes the results into the README and the docs, and draws their chart.

A page marks a place with the lines `<!-- bench: NAME -->` and `<!-- end -->`. A section that is
published apart has the place `<!-- bench apart: NAME -->`.
"""

import re
import textwrap
from collections.abc import Mapping
from pathlib import Path

from bench import chart
from bench.machine import Machine
from bench.report import MAIN_PAGE, Report, Section, Table, target_table
from bench.sections.workloads import PLAIN_PEER, fastest_peer, megabytes, speedup
from bench.sides import MIXED, Rounds

CHART = "speed.svg"
CAPTION = "The speed and memory of a training step, in Halfstep and in PyTorch"


def fill(page: Path, blocks: Mapping[str, object], mark: str = "bench") -> str:
    """The page's text with each block in its place. The page must have these places alone."""
    text = page.read_text(encoding="utf-8")
    place = re.compile(rf"^(<!-- {mark}: (\S+) -->\n).*?^(?=<!-- end -->$)", re.S | re.M)
    places = [match[2] for match in place.finditer(text)]
    if sorted(places) != sorted(blocks):
        raise SystemExit(f"{page} must mark {', '.join(blocks)}, but marks {', '.join(places)}")
    return place.sub(lambda match: f"{match[1]}\n{blocks[match[2]]}\n\n", text)


def headline(workloads: dict[str, Rounds]) -> Table:
    def cell(rounds: Rounds, side: str) -> str:
        mode = fastest_peer(rounds, side).removeprefix("PyTorch ")
        return f"{speedup(rounds, side):.2f}x its {mode}"

    sides = [f"Halfstep {each}" for each in MIXED]
    rows = [
        [
            f"`{workload}`",
            *(cell(rounds, side) for side in sides),
            f"{megabytes(rounds, sides[0]):,.0f} against {megabytes(rounds, PLAIN_PEER):,.0f}",
        ]
        for workload, rounds in workloads.items()
    ]
    speeds = [f"{each}: speed over PyTorch" for each in MIXED]
    return Table(["Model", *speeds, "MB, against its f32"], rows)


def provenance(machine: Machine) -> str:
    return textwrap.fill(f"Measured on {machine}.", 100)


def publish_apart(root: Path, section: Section, machine: Machine, report: Report) -> None:
    parts = [*report.tables.values(), target_table(report.targets), provenance(machine)]
    page = root / "docs" / section.page
    text = fill(page, {section.name: "\n\n".join(map(str, parts))}, "bench apart")
    page.write_text(text, encoding="utf-8")


def publish(
    root: Path, page: str, machine: Machine, reports: list[Report], workloads: dict[str, Rounds]
) -> None:
    measured = provenance(machine)
    manual: dict[str, object] = {
        name: table for report in reports for name, table in report.tables.items()
    }
    manual["summary"] = measured
    manual["targets"] = target_table(target for report in reports for target in report.targets)
    files = {}
    if page == MAIN_PAGE:
        manual["summary"] = f"{measured}\n\n![{CAPTION}]({CHART})"
        readme = f"![{CAPTION}](docs/{CHART})\n\n{headline(workloads)}\n\n{measured}"
        files[root / "README.md"] = fill(root / "README.md", {"headline": readme})
        files[root / "docs" / CHART] = chart.draw(workloads, CAPTION)
    files[root / "docs" / page] = fill(root / "docs" / page, manual)
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
