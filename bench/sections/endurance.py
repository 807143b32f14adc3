"""Whether resident memory stays flat over many steps, in f16. One run of each shows it."""

from bench.report import Report, Section, Target
from bench.sides import Rounds, Settings, Sides, halfstep_bench

STEPS, WARM_UP_STEPS = 10_000, 200
# The smallest inputs of a large model take every path of its step, in a time that can be spared.
IN_C = {"mlp-tiny": [], "gpt-small": ["--batch-size=1", "--seq-len=4"]}
# The list of the steps' times takes a quarter of this. A leak of 100 bytes a step takes all.
MOST_MEGABYTES = 1


def measure(settings: Settings, part: str) -> Rounds:
    if part in IN_C:
        flags = [f"--warmup={WARM_UP_STEPS}", f"--steps={STEPS}", *IN_C[part]]
        return {f"`{part}`": [halfstep_bench(settings, part, "--precision=f16", *flags)]}
    with Sides(settings) as sides:
        worker = sides.python("halfstep", "training", "mlp-tiny", "f16")
        worker.ask("grow", WARM_UP_STEPS)
        return {"Python": [worker.ask("grow", STEPS)]}


def report(results: dict[str, Rounds]) -> Report:
    figures = {side: run["growth"] for each in results.values() for side, (run,) in each.items()}
    measure = f"Growth of resident memory over {STEPS:,} steps"
    return Report(targets=[Target(measure, figures, MOST_MEGABYTES, at_most=True, unit=" MB")])


SECTION = Section("endurance", [*IN_C, "python"], measure, report)
