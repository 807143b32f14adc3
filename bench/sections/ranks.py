"""What a second rank gains on the same batch, beside PyTorch's DistributedDataParallel on Gloo."""

import json
import math
import os
import subprocess
import sys
from functools import partial
from tempfile import TemporaryDirectory

from bench.report import Report, Section, Table, Target, milliseconds, spread
from bench.sides import LIBRARIES, MIXED, ROOT, Reading, Rounds, Settings, Sides, median

WORKLOAD = "gpt-small"
SIDES = ["PyTorch f32", *(f"Halfstep {each}" for each in MIXED)]
# All ranks must take as many steps, so a turn is counted and not timed.
STEPS_PER_SECOND = 5


def launch(settings: Settings, side: str, ranks: int) -> Reading:
    """New processes for each turn, since ranks that wait would take from the other sides."""
    library, precision = side.split()
    environment = os.environ | {
        "BENCH_LIBRARY": LIBRARIES[library],
        "PYTHONPATH": str(settings.build / "python"),
        "HALFSTEP_PLUGIN_PATH": str(settings.build),
        "OMP_NUM_THREADS": "1",
        "GLOO_SOCKET_IFNAME": "lo",
    }
    steps = math.ceil(STEPS_PER_SECOND * settings.seconds)
    with TemporaryDirectory() as folder:
        command = ["mpiexec", "-n", str(ranks), sys.executable, "-m", "bench.workers.ranks"]
        command += [WORKLOAD, precision, str(steps), f"{folder}/meeting"]
        run = subprocess.run(command, stdout=subprocess.PIPE, text=True, cwd=ROOT, env=environment)
    if run.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed with status {run.returncode}")
    reading: Reading = json.loads(run.stdout.splitlines()[-1])
    return reading


def measure(settings: Settings, part: str) -> Rounds:
    return Sides(settings).alternate(
        {
            f"{side} {ranks}": partial(launch, settings, side, ranks)
            for side in SIDES
            for ranks in (1, 2)
        }
    )


def report(results: dict[str, Rounds]) -> Report:
    rounds = results["pair"]
    gains = {side: median(rounds[f"{side} 1"]) / median(rounds[f"{side} 2"]) for side in SIDES}
    rows = []
    for side in SIDES:
        one, two = rounds[f"{side} 1"], rounds[f"{side} 2"]
        times = [milliseconds(median(one)), spread(one), milliseconds(median(two)), spread(two)]
        rows.append([side, *times, f"{gains[side]:.2f}x"])
    headings = ["Side", "One rank, ms", "Rounds, ms", "Two ranks, ms", "Rounds, ms", "Speedup"]
    own = {each: gains[f"Halfstep {each}"] for each in MIXED}
    target = Target(f"`{WORKLOAD}`: speed of two ranks over one", own, 1.7)
    return Report({"ranks": Table(headings, rows)}, [target])


SECTION = Section("ranks", ["pair"], measure, report, page="distributed.md")
