"""Draws the workloads' speed and memory as SVG. It has no background, and its colours are of a
middle brightness, so that it reads on a light page and on a dark one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from bench.report import milliseconds
from bench.sections.workloads import PLAIN_PEER, fastest_peer, megabytes
from bench.sides import Rounds, median

INK = "#747d88"
FASTEST = "PyTorch's fastest"
COLOURS = {
    PLAIN_PEER: "#b4bcc4",
    FASTEST: "#7d8590",
    "Halfstep f16": "#2f81f7",
    "Halfstep bf16": "#e08a1e",
}
WIDTH, TOP, MARGIN = 820, 66, 12
BAR, BAR_GAP, GROUP_GAP = 13, 3, 16
GROUP = len(COLOURS) * (BAR + BAR_GAP) + GROUP_GAP


@dataclass(frozen=True)
class Panel:
    title: str
    left: int
    longest_bar: int
    bar: Callable[[Rounds, str], tuple[float, str]]  # a side's share of f32's, and its label


def speed_bar(rounds: Rounds, side: str) -> tuple[float, str]:
    seconds = median(rounds[side])
    mode = f", {side.removeprefix('PyTorch ')}" if side.startswith("PyTorch") else ""
    return median(rounds[PLAIN_PEER]) / seconds, f"{milliseconds(seconds)} ms{mode}"


def memory_bar(rounds: Rounds, side: str) -> tuple[float, str]:
    size = megabytes(rounds, side)
    return size / megabytes(rounds, PLAIN_PEER), f"{size:,.0f} MB"


PANELS = [
    Panel("Speed (longer is better)", 92, 320, speed_bar),
    Panel("Memory (shorter is better)", 560, 180, memory_bar),
]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:.1f}" height="{BAR}" rx="2" fill="{colour}"/>'


def draw_panel(panel: Panel, results: dict[str, Rounds]) -> Iterator[str]:
    yield text(panel.left, TOP - 14, panel.title, ' font-size="13" font-weight="600"')
    groups = [
        [panel.bar(rounds, fastest_peer(rounds) if side == FASTEST else side) for side in COLOURS]
        for rounds in results.values()
    ]
    unit = panel.longest_bar / max(share for bars in groups for share, _ in bars)
    for group, bars in enumerate(groups):
        for index, ((share, label), colour) in enumerate(zip(bars, COLOURS.values(), strict=True)):
            y = TOP + group * GROUP + index * (BAR + BAR_GAP)
            yield box(panel.left, y, share * unit, colour)
            yield text(round(panel.left + share * unit) + 6, y + BAR - 2, label)


def draw(results: dict[str, Rounds], title: str) -> str:
    height = TOP + len(results) * GROUP - GROUP_GAP + MARGIN
    left = PANELS[0].left
    shapes = [f"<title>{escape(title)}</title>"]
    for index, (side, colour) in enumerate(COLOURS.items()):
        x = left + 150 * index
        shapes += [box(x, MARGIN, BAR, colour), text(x + BAR + 6, MARGIN + BAR - 2, side)]
    for group, workload in enumerate(results):
        y = TOP + group * GROUP + 2 * (BAR + BAR_GAP) + 2
        style = ' font-size="13" font-weight="600" text-anchor="end"'
        shapes.append(text(left - MARGIN, y, workload, style))
    for panel in PANELS:
        shapes += draw_panel(panel, results)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img" fill="{INK}" font-size="12" '
        'font-family="system-ui, Helvetica, Arial, sans-serif">'
    )
    return "\n".join([opening, *shapes, "</svg>\n"])
