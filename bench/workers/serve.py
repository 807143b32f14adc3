"""What the workers in Python share. One source serves both libraries: `torch` is whichever
BENCH_LIBRARY names."""

import importlib
import json
import os
import statistics
import sys
import time
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

torch: Any = importlib.import_module(os.environ["BENCH_LIBRARY"])
IS_PEER = torch.__name__ == "torch"
DEVICE = os.environ.get("BENCH_DEVICE", "cpu")
if IS_PEER:
    # The first optimizer imports this, and its 80 MB would count as memory for training.
    importlib.import_module("torch._dynamo")


def settled_clock() -> float:
    """The time once the device has done all that was queued."""
    if DEVICE != "cpu":
        (torch.cuda if IS_PEER else torch.accelerator).synchronize(DEVICE)
    return time.perf_counter()


def status_megabytes(key: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key)) * 1024 / 1e6


AFTER_IMPORT = status_megabytes("VmRSS:")


def median_seconds(timed: Callable[[], float], seconds: float) -> float:
    """Calls `timed`, which returns its own time, once and then until `seconds` have added up."""
    times = array("d", [timed()])
    total = times[0]
    while total < seconds:
        times.append(timed())
        total += times[-1]
    return statistics.median(times)


def serve(start: Callable[..., Callable[..., dict[str, float]]]) -> None:
    """`start` takes the program's arguments, and what it returns takes the words of a request."""
    torch.set_num_threads(int(os.environ["BENCH_THREADS"]))
    torch.manual_seed(0)
    answer = start(*sys.argv[1:])
    print("{}", flush=True)
    for line in sys.stdin:
        reading = answer(*line.split())
        # PyTorch's import alone takes hundreds of megabytes, which are not held against it.
        megabytes = status_megabytes("VmHWM:") - (AFTER_IMPORT if IS_PEER else 0)
        print(json.dumps(reading | {"megabytes": megabytes}), flush=True)
