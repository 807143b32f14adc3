"""What the precision doctor costs: a census step, and the search for a policy."""

from functools import partial

from bench.report import Report, Section, Target
from bench.sides import Rounds, Settings, Sides, median

PLANTED = "planted"
PARTS = ["mlp-tiny", "mlp", "cnn", "gpt-small", PLANTED]
GROWTH_STEPS = 10_000


def measure(settings: Settings, part: str) -> Rounds:
    with Sides(settings) as sides:
        worker = sides.python("halfstep", "doctor", part)
        requests = ["plain", "repair" if part == PLANTED else "census"]
        for request in requests:
            worker.ask(request, settings.seconds / 2)
        rounds = sides.alternate(
            {request: partial(worker.ask, request, settings.seconds) for request in requests}
        )
        if part == "mlp-tiny":
            rounds["grow"] = [worker.ask("grow", GROWTH_STEPS)]
        return rounds


def report(results: dict[str, Rounds]) -> Report:
    targets = []
    for part, rounds in results.items():
        cost = median(rounds["repair" if part == PLANTED else "census"]) / median(rounds["plain"])
        if part == PLANTED:
            low = {"": 100 * median(rounds["repair"], "low")}
            targets.append(Target("A diagnosis, in steps", {"": cost}, 30, at_most=True, unit=""))
            targets.append(Target("The FLOPs that its rules keep low", low, 90, unit="%"))
        else:
            measure = f"`{part}`: a census step over a plain one"
            targets.append(Target(measure, {"": cost}, 2, at_most=True))
        if "grow" in rounds:
            growth = {"": median(rounds["grow"], "growth")}
            measure = f"`{part}`: growth over {GROWTH_STEPS:,} census steps"
            targets.append(Target(measure, growth, 1, at_most=True, unit=" MB"))
    return Report({}, targets)


SECTION = Section("doctor", PARTS, measure, report, page="doctor.md")
