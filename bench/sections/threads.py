"""What a second thread gains, and what a busy neighbour on one core costs."""

import os
import subprocess
import sys
from dataclasses import replace
from functools import partial

from bench.report import Report, Section, Target
from bench.sides import MIXED, Reading, Rounds, Settings, Side, Sides, halfstep_bench, median

BESIDE_A_NEIGHBOUR = ["mlp-tiny", "mlp", "gpt-small"]
# A thread that shares its core runs at half speed. Anything worse is time spent waiting for it.
WORST_SLOWDOWN = 2


def beside_a_neighbour(side: Side) -> Reading:
    """The neighbour ends by itself if this process is killed."""
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(10**6))"
    with subprocess.Popen([sys.executable, "-c", spin]) as neighbour:
        try:
            os.sched_setaffinity(neighbour.pid, [max(os.sched_getaffinity(0))])
            return side()
        finally:
            neighbour.kill()


def measure(settings: Settings, part: str) -> Rounds:
    flags = ["--warmup=1", f"--seconds={settings.seconds}"]
    turns: dict[str, Side] = {}
    if part == "second":
        for precision in MIXED:
            for threads in (1, 2):
                run = partial(halfstep_bench, replace(settings, threads=threads), "gpt-small")
                turns[f"{precision} {threads}"] = partial(run, f"--precision={precision}", *flags)
    else:
        for workload in BESIDE_A_NEIGHBOUR:
            turns[workload] = partial(halfstep_bench, settings, workload, "--precision=f16", *flags)
            turns[f"{workload} disturbed"] = partial(beside_a_neighbour, turns[workload])
    return Sides(settings).alternate(turns)


def report(results: dict[str, Rounds]) -> Report:
    targets = []
    if rounds := results.get("second"):
        gains = {each: median(rounds[f"{each} 1"]) / median(rounds[f"{each} 2"]) for each in MIXED}
        targets.append(Target("`gpt-small`: speed of two threads over one", gains, 1.8, "1.95x"))
    if rounds := results.get("neighbour"):
        # A median would hide the few steps in which a thread lost its core.
        means = {side: median(readings, "mean_seconds") for side, readings in rounds.items()}
        costs = {
            f"`{each}`": means[f"{each} disturbed"] / means[each] for each in BESIDE_A_NEIGHBOUR
        }
        measure = "Mean time beside a busy neighbour"
        targets.append(Target(measure, costs, WORST_SLOWDOWN, at_most=True))
    return Report(targets=targets)


SECTION = Section("threads", ["second", "neighbour"], measure, report)
