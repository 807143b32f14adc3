"""The machine's FMA peak and memory bandwidth. The other sections measure them again, as one of
their sides, since both drift."""

from bench.report import Report, Section, Table, rounded
from bench.sides import Rounds, Settings, Sides, median

BEYOND_THE_CACHES = 1e9


def measure(settings: Settings, _: str) -> Rounds:
    with Sides(settings) as sides:
        stream = sides.stream(BEYOND_THE_CACHES)
        return sides.alternate({"FMA peak in f32, GFLOP/s": sides.peak(), "Memory, GB/s": stream})


def report(results: dict[str, Rounds]) -> Report:
    rows = []
    for name, readings in results["machine"].items():
        rates = [reading["rate"] / 1e9 for reading in readings]
        spread = f"{rounded(min(rates))} to {rounded(max(rates))}"
        rows.append([name, rounded(median(readings, "rate") / 1e9), spread])
    return Report({"limits": Table(["Limit", "Median", "Rounds"], rows)})


SECTION = Section("limits", ["machine"], measure, report)
