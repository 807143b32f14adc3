"""Unscale, clip and AdamW, against PyTorch's fused step and the memory's bandwidth."""

from functools import partial

from bench.report import Report, Section, Table, Target, milliseconds, rounded
from bench.sides import LIBRARIES, Rounds, Settings, Side, Sides, median

# The number of tensors, the elements of each, and the speedup that is required.
CASES = {"small": (1000, 1000, 10), "large": (50, 2**20, 1.6)}
# A weight, its gradient and two moments.
HELD_AN_ELEMENT = 4 * 4
# The check reads the gradient. The update reads it again, and reads and writes the other three.
MOVED_AN_ELEMENT = 4 + 4 + 3 * 8


def measure(settings: Settings, case: str) -> Rounds:
    tensors, elements, _ = CASES[case]
    with Sides(settings) as sides:
        turns: dict[str, Side] = {"stream": sides.stream(HELD_AN_ELEMENT * tensors * elements)}
        for name, library in LIBRARIES.items():
            worker = sides.python(library, "optimizer", tensors, elements)
            turns[name] = partial(worker.ask, settings.seconds / 3)
        return sides.alternate(turns)


def report(results: dict[str, Rounds]) -> Report:
    rows, targets = [], []
    for case, rounds in results.items():
        tensors, elements, required = CASES[case]
        theirs, ours = median(rounds["PyTorch"]), median(rounds["Halfstep"])
        rate = MOVED_AN_ELEMENT * tensors * elements / ours
        label = f"{tensors:,} tensors of {elements:,}"
        rows.append(
            [
                label,
                milliseconds(theirs),
                milliseconds(ours),
                f"{theirs / ours:.2f}x",
                rounded(rate / 1e9),
                f"{rate / median(rounds['stream'], 'rate'):.0%}",
            ]
        )
        measure = f"Optimizer, {label}: speed over PyTorch's"
        targets.append(Target(measure, {"": theirs / ours}, required, "the bandwidth"))
    headings = ["Parameters", "PyTorch, ms", "Halfstep, ms", "Speedup", "GB/s", "Of stream"]
    return Report({"optimizer": Table(headings, rows)}, targets)


SECTION = Section("optimizer", list(CASES), measure, report)
