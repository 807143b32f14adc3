"""What a section reports: tables, and targets with the figures that were measured for them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bench.sides import Reading, Rounds, Settings

MAIN_PAGE = "performance.md"


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[str]]
    labels: int = 1  # the columns that hold text; the others hold figures

    def __str__(self) -> str:
        """Markdown, padded so that it reads in a terminal too."""
        columns = zip(self.headings, *self.rows, strict=True)
        widths = [max(4, *map(len, column)) for column in columns]
        rule = [
            "-" * width if index < self.labels else "-" * (width - 1) + ":"
            for index, width in enumerate(widths)
        ]

        def line(cells: list[str]) -> str:
            padded = (
                cell.ljust(width) if index < self.labels else cell.rjust(width)
                for index, (cell, width) in enumerate(zip(cells, widths, strict=True))
            )
            return f"| {' | '.join(padded)} |"

        return "\n".join(map(line, [self.headings, rule, *self.rows]))


@dataclass(frozen=True)
class Target:
    measure: str
    figures: dict[str, float]  # by case, such as the precision; each must meet the target
    required: float
    aim: str = ""
    at_most: bool = False
    unit: str = "x"

    @property
    def met(self) -> bool:
        return all(
            figure <= self.required if self.at_most else figure >= self.required
            for figure in self.figures.values()
        )

    def row(self) -> list[str]:
        figures = ", ".join(
            f"{case} {figure:.2f}{self.unit}".strip() for case, figure in self.figures.items()
        )
        required = f"{'≤' if self.at_most else '≥'} {self.required:g}{self.unit}"
        return [self.measure, figures, required, self.aim, "met" if self.met else "MISSED"]


def target_table(targets: Iterable[Target]) -> Table:
    headings = ["Measure", "Measured", "Required", "Aim", "Result"]
    return Table(headings, [target.row() for target in targets], labels=len(headings))


@dataclass
class Report:
    tables: dict[str, Table] = field(default_factory=dict)  # by the names of the docs' markers
    targets: list[Target] = field(default_factory=list)


@dataclass(frozen=True)
class Section:
    """Its parts are measured, and kept, one by one."""

    name: str
    parts: list[str]
    measure: Callable[[Settings, str], Rounds]
    report: Callable[[dict[str, Rounds]], Report]
    page: str = MAIN_PAGE  # in docs/; the figures on one page are from one machine
    is_apart: bool = False  # published by itself, with its own targets and the name of its machine


def rounded(value: float) -> str:
    """Three digits, or the whole part if that has more."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def milliseconds(seconds: float) -> str:
    return rounded(seconds * 1e3)


def spread(readings: list[Reading]) -> str:
    times = [reading["seconds"] for reading in readings]
    return f"{milliseconds(min(times))} to {milliseconds(max(times))}"
