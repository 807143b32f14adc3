#!/usr/bin/env python3
"""The peer of `halfstep bench`: the same steps in PyTorch's f32, with fused AdamW.

Prints one JSON object. Its memory is the growth of the peak resident size after import.
"""

import argparse
import json
import math
import statistics
import time
from pathlib import Path

import torch

PIXELS = 28 * 28
CLASSES = 10
WARMUP_STEPS = 10
WIDTH_AND_BATCH = {"mlp": (1024, 256), "mlp-tiny": (64, 32)}


def status_megabytes(key: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key)) * 1024 / 1e6


def time_steps(workload: str, seconds: float) -> list[float]:
    width, batch_size = WIDTH_AND_BATCH[workload]
    model = torch.nn.Sequential(
        torch.nn.Linear(PIXELS, width),
        torch.nn.ReLU(),
        torch.nn.Linear(width, width),
        torch.nn.ReLU(),
        torch.nn.Linear(width, CLASSES),
    )
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-3, fused=True)

    def time_step() -> float:
        # As in cli/bench.c, each batch is fresh and is drawn off the clock.
        images = torch.empty(batch_size, PIXELS).uniform_(-1, 1)
        labels = images[:, :CLASSES].argmax(dim=1)
        start = time.perf_counter()
        loss = torch.nn.functional.cross_entropy(model(images), labels)
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        value = loss.item()
        elapsed = time.perf_counter() - start
        if not math.isfinite(value) or value <= 0:
            raise SystemExit(f"a step gave the loss {value}")
        return elapsed

    for _ in range(WARMUP_STEPS):
        time_step()
    times = [time_step()]
    total = times[0]
    while total < seconds:
        times.append(time_step())
        total += times[-1]
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=WIDTH_AND_BATCH)
    parser.add_argument("--threads", type=int, required=True)
    parser.add_argument("--seconds", type=float, default=2)
    arguments = parser.parse_args()

    torch.set_num_threads(arguments.threads)
    torch.manual_seed(0)
    after_import = status_megabytes("VmRSS:")
    times = time_steps(arguments.workload, arguments.seconds)
    report = {
        "version": torch.__version__,
        "steps": len(times),
        "step_ms": 1e3 * statistics.median(times),
        "peak_resident_mb": status_megabytes("VmHWM:") - after_import,
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
