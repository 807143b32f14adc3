"""The cost of a call: an add of one element, recorded for autograd."""

from functools import partial

from bench.report import Report, Section, Table, Target, rounded
from bench.sides import LIBRARIES, Rounds, Settings, Sides, median

PEER, OURS = "PyTorch, from Python", "Halfstep, from C"


def measure(settings: Settings, _: str) -> Rounds:
    with Sides(settings) as sides:
        workers = {
            f"{name}, from Python": sides.python(library, "add")
            for name, library in LIBRARIES.items()
        }
        workers[OURS] = sides.program("add")
        seconds = settings.seconds / 6
        return sides.alternate({name: partial(each.ask, seconds) for name, each in workers.items()})


def report(results: dict[str, Rounds]) -> Report:
    times = {side: median(readings) for side, readings in results["add"].items()}
    rows = [
        [side, rounded(each * 1e9), f"{times[PEER] / each:.2f}x"] for side, each in times.items()
    ]
    measure = "One-element add from C: speed over PyTorch's from Python"
    target = Target(measure, {"": times[PEER] / times[OURS]}, 10, "20x")
    return Report({"call": Table(["Side", "Call, ns", "Speedup"], rows)}, [target])


SECTION = Section("call", ["add"], measure, report)
