"""A step on a large embedding table, against PyTorch's and against a table ten times as long."""

from functools import partial

from bench.report import Report, Section, Table, Target, milliseconds, spread
from bench.sides import Rounds, Settings, Side, Sides, median

ROWS = 10**6
F32_TABLE_BYTES = ROWS * 64 * 4
DISTRIBUTIONS = ["uniform", "zipf"]
DTYPES = {"f32": "float32", "f16": "float16", "bf16": "bfloat16"}
PEER, LONGER = "PyTorch f32", "Halfstep f16, ten times the rows"
# Each side's library, rows and type. The peer's fastest table is f32.
TABLES = {
    PEER: ("torch", ROWS, "float32"),
    **{f"Halfstep {name}": ("halfstep", ROWS, dtype) for name, dtype in DTYPES.items()},
    LONGER: ("halfstep", 10 * ROWS, "float16"),
}
SPEEDUP_TARGET = 3
# A longer table repeats fewer ids and misses the caches more often. A step that visited every row
# would take ten times as long.
GROWTH_LIMIT = 1.5


def measure(settings: Settings, _: str) -> Rounds:
    with Sides(settings) as sides:
        turns: dict[str, Side] = {"stream": sides.stream(F32_TABLE_BYTES)}
        for side, (library, rows, dtype) in TABLES.items():
            worker = sides.python(library, "table", rows, dtype)
            for ids in DISTRIBUTIONS:
                seconds = settings.seconds / (2 if side == PEER else 8)
                turns[f"{ids} {side}"] = partial(worker.ask, ids, seconds)
        return sides.alternate(turns)


def report(results: dict[str, Rounds]) -> Report:
    rounds = results["table"]
    rows, targets = [], []
    for ids in DISTRIBUTIONS:
        times = {side: median(rounds[f"{ids} {side}"]) for side in TABLES}
        for side, seconds in times.items():
            readings = rounds[f"{ids} {side}"]
            share = median(readings, "bytes") / seconds / median(rounds["stream"], "rate")
            speedup = "" if side == LONGER else f"{times[PEER] / seconds:.2f}x"
            label = ids if side == PEER else ""
            rows.append(
                [label, side, milliseconds(seconds), spread(readings), speedup, f"{share:.0%}"]
            )
        speedups = {name: times[PEER] / times[f"Halfstep {name}"] for name in DTYPES}
        growth = {"f16": times[LONGER] / times["Halfstep f16"]}
        label = f"Embedding table, {ids} ids"
        targets += [
            Target(f"{label}: speed over PyTorch's", speedups, SPEEDUP_TARGET),
            Target(f"{label}: time at ten times the rows", growth, GROWTH_LIMIT, at_most=True),
        ]
    headings = ["Ids", "Side", "Step, ms", "Rounds, ms", "Speedup", "Of stream"]
    return Report({"sparse": Table(headings, rows, labels=2)}, targets)


SECTION = Section("sparse", ["table"], measure, report)
