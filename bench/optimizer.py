#!/usr/bin/env python3
"""Times unscale, clip and AdamW against PyTorch's fused step, and fails if a target is missed.

Run it with a Python that has PyTorch and Halfstep. Each side runs in its own process on the same
threads, and the sides take turns. Gradients are written afresh before each step, off the clock.
"""

import argparse
import importlib
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

# The number of tensors, the elements of each, and the speedup that is required.
CASES = {"small": (1000, 1000, 10.0), "large": (50, 2**20, 1.6)}
SIDES = ["torch", "halfstep"]
FEWEST_ROUNDS = 5
SCALE = 65536.0
# The check reads the gradient. The update reads it again, and reads and writes the weight and both
# moments.
BYTES_AN_ELEMENT = 4 + 4 + 3 * 8


def median_seconds(step: Callable[[], Any], prepare: Callable[[], Any], seconds: float) -> float:
    times: list[float] = []
    while len(times) < 5 or sum(times[2:]) < seconds:
        prepare()
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    return statistics.median(times[2:])


def time_step(lib: Any, count: int, size: int, seconds: float) -> float:
    is_peer = lib.__name__ == "torch"
    scaled = lib.randn(size) * SCALE
    weights = [(scaled / SCALE).requires_grad_() for _ in range(count)]
    gradients = [lib.empty(size) for _ in weights]
    for weight, gradient in zip(weights, gradients, strict=True):
        weight.grad = gradient
    optimizer = lib.optim.AdamW(weights, fused=True, **({} if is_peer else {"max_grad_norm": 1.0}))
    scaler = lib.amp.GradScaler("cpu", init_scale=SCALE, growth_interval=10**9)
    scaler.scale(lib.ones(()))

    def step() -> None:
        if is_peer:
            scaler.unscale_(optimizer)
            lib.nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
        scaler.step(optimizer)
        scaler.update()

    result = median_seconds(step, lambda: [each.copy_(scaled) for each in gradients], seconds)
    if scaler.get_scale() != SCALE or lib.equal(weights[-1].detach(), scaled / SCALE):
        raise SystemExit("a step was skipped")
    return result


def time_stream(torch: Any, elements: int, seconds: float) -> float:
    """How long an addition in place takes to move as many bytes, over as much memory."""
    total, part = (torch.ones(2 * elements) for _ in range(2))
    moved = 12 * 2 * elements
    return median_seconds(lambda: total.add_(part), list, seconds) * (
        BYTES_AN_ELEMENT * elements / moved
    )


def run_side(side: str, threads: int, seconds: float) -> dict[str, float]:
    """Seconds a step for each case. The peer's process measures the plain stream too."""
    lib = importlib.import_module(side)
    lib.set_num_threads(threads)
    times = {}
    for case, (count, size, _) in CASES.items():
        times[f"{case} {side}"] = time_step(lib, count, size, seconds)
        if side == "torch":
            times[f"{case} stream"] = time_stream(lib, count * size, seconds)
    return times


def measure(threads: int, rounds: int, seconds: float) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    for number in range(rounds):
        for side in reversed(SIDES) if number % 2 else SIDES:
            flags = [f"--side={side}", f"--threads={threads}", f"--seconds={seconds}"]
            report = json.loads(subprocess.check_output([sys.executable, __file__, *flags]))
            for key, value in report.items():
                times.setdefault(key, []).append(value)
    return times


def print_case(case: str, times: dict[str, list[float]]) -> bool:
    """Returns whether the target is met."""
    count, size, target = CASES[case]
    gigabytes = BYTES_AN_ELEMENT * count * size / 1e9
    medians = {side: statistics.median(times[f"{case} {side}"]) for side in (*SIDES, "stream")}
    print(f"{count} tensors of {size} elements")
    for side, median in medians.items():
        rounds = times[f"{case} {side}"]
        spread = f"{min(rounds) * 1e3:.2f} to {max(rounds) * 1e3:.2f}"
        print(f"  {side:8} {median * 1e3:7.2f} ms ({spread})")
    ours = medians["halfstep"]
    print(
        f"  {medians['torch'] / ours:.2f}x for a target of {target}x; {gigabytes / ours:.1f} GB/s, "
        f"which is {medians['stream'] / ours:.0%} of the plain stream's"
    )
    return medians["torch"] / ours >= target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=FEWEST_ROUNDS)
    parser.add_argument("--seconds", type=float, default=1, help="for each timing in each round")
    parser.add_argument(
        "--side", choices=SIDES, help="print one side's seconds a step, and no more"
    )
    given = parser.parse_args()
    if given.rounds < FEWEST_ROUNDS:
        parser.error(f"--rounds must be at least {FEWEST_ROUNDS}")
    if given.side:
        print(json.dumps(run_side(given.side, given.threads, given.seconds)))
        return 0
    times = measure(given.threads, given.rounds, given.seconds)
    met = [print_case(case, times) for case in CASES]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
