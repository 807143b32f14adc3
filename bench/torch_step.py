#!/usr/bin/env python3
"""The peer of `halfstep bench`: the same steps in PyTorch's f32, with fused AdamW.

Prints one JSON object. Its memory is the growth of the peak resident size after import.
"""

import argparse
import json
import math
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import torch

SIDE = 28
CLASSES = 10
WARMUP_STEPS = 10


def mlp(width: int) -> torch.nn.Module:
    return torch.nn.Sequential(
        torch.nn.Linear(SIDE * SIDE, width),
        torch.nn.ReLU(),
        torch.nn.Linear(width, width),
        torch.nn.ReLU(),
        torch.nn.Linear(width, CLASSES),
    )


def cnn() -> torch.nn.Module:
    """In channels-last order, which is PyTorch's fastest on a CPU."""

    def block(inputs: int, outputs: int) -> list[torch.nn.Module]:
        convolution = torch.nn.Conv2d(inputs, outputs, 3, padding=1, bias=False)
        return [convolution, torch.nn.BatchNorm2d(outputs), torch.nn.ReLU()]

    model = torch.nn.Sequential(
        *block(1, 32),
        *block(32, 32),
        torch.nn.MaxPool2d(2),
        *block(32, 64),
        *block(64, 64),
        torch.nn.MaxPool2d(2),
        torch.nn.Flatten(),
        torch.nn.Linear(64 * (SIDE // 4) ** 2, 128),
        torch.nn.ReLU(),
        torch.nn.Linear(128, CLASSES),
    )
    return model.to(memory_format=torch.channels_last)


# Each workload's model, and the sizes of its batch.
WORKLOADS: dict[str, tuple[Callable[[], torch.nn.Module], tuple[int, ...]]] = {
    "mlp": (lambda: mlp(1024), (256, SIDE * SIDE)),
    "mlp-tiny": (lambda: mlp(64), (32, SIDE * SIDE)),
    "cnn": (cnn, (128, 1, SIDE, SIDE)),
}


def status_megabytes(key: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key)) * 1024 / 1e6


def time_steps(workload: str, seconds: float) -> list[float]:
    build, sizes = WORKLOADS[workload]
    model = build()
    order = torch.channels_last if len(sizes) == 4 else torch.contiguous_format
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-3, fused=True)

    def time_step() -> float:
        # As in cli/bench.c, each batch is fresh and is drawn off the clock.
        images = torch.empty(sizes, memory_format=order).uniform_(-1, 1)
        labels = images.flatten(1)[:, :CLASSES].argmax(dim=1)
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
    parser.add_argument("workload", choices=WORKLOADS)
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
