"""Starting up: the whole life of a process that multiplies two matrices of one element."""

import os
import statistics
import subprocess
import sys
import time
from functools import partial

from bench.report import Report, Section, Table, Target, milliseconds, spread
from bench.sides import LIBRARIES, Reading, Rounds, Settings, Sides, median

LINKINGS = {linking: f"Halfstep, from C, {linking}" for linking in ("shared", "static")}
SCRIPT = "import {} as t; x = t.ones(1, 1); assert (x @ x).item() == 1"


def turn(settings: Settings, command: list[str]) -> Reading:
    environment = os.environ | {"PYTHONPATH": str(settings.build / "python")}
    times: list[float] = []
    while sum(times) < settings.seconds / 3:
        start = time.perf_counter()
        subprocess.run(command, check=True, env=environment)
        times.append(time.perf_counter() - start)
    return {"seconds": statistics.median(times)}


def measure(settings: Settings, _: str) -> Rounds:
    commands = {"A program that does nothing": ["true"]}
    for linking, side in LINKINGS.items():
        commands[side] = [str(settings.build / "bench" / f"first_op_{linking}")]
    for name, library in reversed(LIBRARIES.items()):
        commands[f"{name}, from Python"] = [sys.executable, "-c", SCRIPT.format(library)]
    with Sides(settings) as sides:
        return sides.alternate(
            {side: partial(turn, settings, command) for side, command in commands.items()}
        )


def report(results: dict[str, Rounds]) -> Report:
    rounds = results["first-op"]
    rows = [[side, milliseconds(median(each)), spread(each)] for side, each in rounds.items()]
    figures = {linking: median(rounds[side]) * 1e3 for linking, side in LINKINGS.items()}
    target = Target("A program of one op, from C", figures, 20, at_most=True, unit=" ms")
    return Report({"startup": Table(["Side", "Process, ms", "Rounds, ms"], rows)}, [target])


SECTION = Section("startup", ["first-op"], measure, report, is_apart=True)
