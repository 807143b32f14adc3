"""Finds PyTorch's fastest mode on a workload. A mode is a precision, and then "compiled" or not."""

import json
from dataclasses import dataclass, field
from functools import partial

from bench.machine import describe, is_busy
from bench.sides import ROOT, Settings, Sides, Worker, progress

PLAIN = "f32"
MODES = [PLAIN, "bf16", "f32 compiled", "bf16 compiled"]
# A mode whose first step takes this many times f32's, and a few seconds more, is cut off.
HOPELESS, GRACE_SECONDS = 2, 3
# A mode within this factor of the fastest goes on to the rounds, which decide.
CLOSE = 1.1
PROBE_ROUNDS = 2


@dataclass(frozen=True)
class Job:
    worker: str
    workload: str
    modes: list[str] = field(default_factory=MODES.copy)  # each before its compiled form


def start(sides: Sides, job: Job, mode: str) -> Worker:
    return sides.python("torch", job.worker, job.workload, *mode.split())


def probe(settings: Settings, job: Job) -> dict[str, float]:
    """The seconds a step of the modes that were not abandoned."""
    with Sides(settings) as sides:
        workers = {PLAIN: start(sides, job, PLAIN)}
        patience = HOPELESS * workers[PLAIN].ask("time", 0)["seconds"] + GRACE_SECONDS
        turn = settings.seconds / 2
        plain = workers[PLAIN].ask("time", turn)["seconds"]
        for mode in job.modes[1:]:
            compiled = mode.endswith(" compiled")
            if compiled and mode.removesuffix(" compiled") not in workers:
                continue
            progress(f"  trying PyTorch {mode}")
            worker = start(sides, job, mode)
            try:
                worker.ask("time", 0, timeout=None if compiled else patience)
                if compiled or worker.ask("time", turn)["seconds"] < HOPELESS * plain:
                    workers[mode] = worker
            except TimeoutError:
                continue
        turns = {mode: partial(worker.ask, "time", turn) for mode, worker in workers.items()}
        rounds = sides.alternate(turns, PROBE_ROUNDS)
    return {mode: min(each["seconds"] for each in readings) for mode, readings in rounds.items()}


def remembered_probe(settings: Settings, job: Job) -> dict[str, float]:
    """Compiling takes minutes, so a probe of an idle machine holds until the machine, PyTorch or
    a model changes."""
    names = ["models", "training", job.worker]
    sources = [(ROOT / f"bench/workers/{name}.py").read_text() for name in names]
    key = describe(settings.build, settings.threads).fingerprint(*sources)
    path = settings.build / "bench" / "probes" / f"{job.workload}-{key}.json"
    if not path.exists():
        was_busy = is_busy(settings.threads)
        times = probe(settings, job)
        if was_busy or is_busy(settings.threads):
            return times
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(times))
    remembered: dict[str, float] = json.loads(path.read_text())
    return remembered


def contenders(settings: Settings, job: Job) -> list[str]:
    """Eager f32, which memory is held against, and the modes that may be the fastest of all or
    the fastest in f32."""
    if settings.peer:
        return [mode for mode in job.modes if mode == PLAIN or mode in settings.peer]
    times = remembered_probe(settings, job)
    fastest_f32 = min(seconds for mode, seconds in times.items() if mode.startswith("f32"))
    return [
        mode
        for mode, seconds in times.items()
        if mode == PLAIN
        or seconds <= CLOSE * (fastest_f32 if mode.startswith("f32") else min(times.values()))
    ]
