#!/usr/bin/env python3
"""Times a step on an embedding table against PyTorch's, and fails if a target is missed.

Run it with a Python that has PyTorch, NumPy and Halfstep. A step is the lookup of 4,096 bags of 32
ids in a million rows of 64, its backward, and Adagrad: row-wise here, PyTorch's own there. Each
side runs in its own process on the same threads, and the sides take turns. Every step has fresh
ids, made off the clock. A last process, which needs 2 GB, times ten times the rows.
"""

import argparse
import importlib
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

ROWS, WIDTH, BAGS, BAG_LENGTH = 10**6, 64, 4096, 32
GROWTH = 10
ZIPF_EXPONENT = 1.05
DISTRIBUTIONS = ["uniform", "zipf"]
ELEMENT_BYTES = {"float32": 4, "float16": 2, "bfloat16": 2}
SIDES = ["torch", "halfstep", "growth"]
PHASES = ["lookup", "backward", "update"]
FEWEST_ROUNDS = 5
WARM_UP_STEPS = 2
SPEEDUP_TARGET = 3.0
# A larger table repeats fewer ids and misses the caches more often. A step that visited every row
# would take ten times as long.
GROWTH_LIMIT = 1.5

Report = dict[str, float]
numpy: Any = importlib.import_module("numpy")


def batches(distribution: str, rows: int, seed: int) -> Iterator[Any]:
    """Zipf's ranks come from its continuous form, and are scattered over the table as by a hash."""
    generator = numpy.random.default_rng(seed)
    while True:
        if distribution == "uniform":
            yield generator.integers(rows, size=BAGS * BAG_LENGTH)
        else:
            power = 1 - ZIPF_EXPONENT
            share = generator.random(BAGS * BAG_LENGTH)
            ranks = (1 + share * ((rows + 1) ** power - 1)) ** (1 / power)
            yield ranks.astype(numpy.int64) * 2654435761 % rows


class Trainer:
    """A table and its optimizer, in either library."""

    def __init__(self, lib: Any, rows: int, dtype: str) -> None:
        self.lib, self.rows = lib, rows
        kind = getattr(lib, dtype)
        # Repeating a block is much quicker than drawing every row.
        weight = lib.randn(1000, WIDTH).to(kind).repeat(rows // 1000, 1)
        self.table = lib.nn.EmbeddingBag(rows, WIDTH, mode="sum", sparse=True, _weight=weight)
        rule = lib.optim.Adagrad if lib.__name__ == "torch" else lib.optim.RowwiseAdagrad
        self.optimizer = rule(self.table.parameters(), lr=0.05)
        self.offsets = lib.arange(BAGS) * BAG_LENGTH
        self.gradient = lib.randn(BAGS, WIDTH).to(kind)

    def step(self, batch: Any) -> list[float]:
        """The seconds of each phase."""
        ids = self.lib.from_dlpack(batch)
        row = self.table.weight.detach()[int(batch[0])]
        before = row.clone()
        start = time.perf_counter()
        bags = self.table(ids, self.offsets)
        looked_up = time.perf_counter()
        bags.backward(self.gradient)
        derived = time.perf_counter()
        self.optimizer.step()
        self.optimizer.zero_grad()
        end = time.perf_counter()
        if not row.isfinite().all() or (row == before).all():
            raise SystemExit("a step was skipped, or went wrong")
        return [looked_up - start, derived - looked_up, end - derived]

    def time_steps(self, distribution: str, seed: int, count: int) -> Report:
        stream = batches(distribution, self.rows, seed)
        steps = [self.step(next(stream)) for _ in range(WARM_UP_STEPS + count)][WARM_UP_STEPS:]
        columns = zip(PHASES, zip(*steps, strict=True), strict=True)
        report = {phase: statistics.median(seconds) for phase, seconds in columns}
        return report | {"step": statistics.median(map(sum, steps))}


def stream_bandwidth(torch: Any) -> float:
    """The bytes a second of an addition in place, over as much memory as the f32 table takes."""
    total, part = (torch.ones(ROWS * WIDTH // 2) for _ in range(2))
    times = []
    for _ in range(7):
        start = time.perf_counter()
        total.add_(part)
        times.append(time.perf_counter() - start)
    return 3 * 4 * (ROWS * WIDTH // 2) / statistics.median(times)


def run_side(side: str, threads: int, seed: int, steps: int) -> Report:
    """The peer's fastest table is f32, and its process measures the plain stream too."""
    lib = importlib.import_module("torch" if side == "torch" else "halfstep")
    lib.set_num_threads(threads)
    report = {}
    if side == "torch":
        lib.sparse.check_sparse_tensor_invariants.disable()
        report["stream"] = stream_bandwidth(lib)
    for dtype in ["float32"] if side == "torch" else ELEMENT_BYTES:
        trainer = Trainer(lib, ROWS, dtype)
        for distribution in DISTRIBUTIONS:
            for phase, seconds in trainer.time_steps(distribution, seed, steps).items():
                report[f"{distribution} {side} {dtype} {phase}"] = seconds
        del trainer
    return report


def run_growth(threads: int, rounds: int, steps: int) -> Report:
    """The two sizes take turns in one process."""
    lib = importlib.import_module("halfstep")
    lib.set_num_threads(threads)
    trainers = [Trainer(lib, rows, "float16") for rows in (ROWS, GROWTH * ROWS)]
    report = {}
    for distribution in DISTRIBUTIONS:
        times = [
            [each.time_steps(distribution, seed, steps)["step"] for each in trainers]
            for seed in range(rounds)
        ]
        report[f"{distribution} small"] = statistics.median(small for small, _ in times)
        report[f"{distribution} large"] = statistics.median(large for _, large in times)
    return report


def run_process(side: str, seed: int, given: argparse.Namespace) -> Report:
    flags = [f"--{name}={getattr(given, name)}" for name in ("threads", "rounds", "steps")]
    command = [sys.executable, __file__, f"--side={side}", f"--seed={seed}", *flags]
    report: Report = json.loads(subprocess.check_output(command))
    return report


def distinct_rows(distribution: str, rows: int) -> int:
    return len(numpy.unique(next(batches(distribution, rows, 0))))


def least_bytes(distribution: str, dtype: str) -> int:
    """The lookup reads each distinct row, and the update reads and writes it and its moment."""
    return distinct_rows(distribution, ROWS) * (3 * WIDTH * ELEMENT_BYTES[dtype] + 2 * 4)


def print_speeds(distribution: str, times: dict[str, list[float]]) -> bool:
    """Returns whether the target is met."""
    medians = {key: statistics.median(values) for key, values in times.items()}
    print(f"{distribution} ids, {distinct_rows(distribution, ROWS):,} distinct rows a step")
    speedups = []
    for side, dtype in [("torch", "float32"), *(("halfstep", each) for each in ELEMENT_BYTES)]:
        key = f"{distribution} {side} {dtype}"
        step, rounds = medians[f"{key} step"], times[f"{key} step"]
        phases = ", ".join(f"{phase} {medians[f'{key} {phase}'] * 1e3:.2f}" for phase in PHASES)
        print(
            f"  {side:8} {dtype:8} {step * 1e3:7.2f} ms "
            f"({min(rounds) * 1e3:.2f} to {max(rounds) * 1e3:.2f}): {phases}"
        )
        if side == "halfstep":
            speedups.append(medians[f"{distribution} torch float32 step"] / step)
            speed = least_bytes(distribution, dtype) / step
            print(
                f"{'':20}{speedups[-1]:7.2f}x for a target of {SPEEDUP_TARGET}x; "
                f"{speed / 1e9:.1f} GB/s of rows, which is {speed / medians['stream']:.0%} "
                f"of the plain stream's {medians['stream'] / 1e9:.1f}"
            )
    return min(speedups) >= SPEEDUP_TARGET


def print_growth(distribution: str, report: Report) -> bool:
    small, large = report[f"{distribution} small"], report[f"{distribution} large"]
    print(
        f"{distribution} ids, float16, {GROWTH} times the rows "
        f"({distinct_rows(distribution, GROWTH * ROWS):,} distinct): {large * 1e3:.2f} ms against "
        f"{small * 1e3:.2f}, which is {large / small:.2f}x for a limit of {GROWTH_LIMIT}x"
    )
    return large / small <= GROWTH_LIMIT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=FEWEST_ROUNDS)
    parser.add_argument("--steps", type=int, default=7, help="for each timing in each round")
    parser.add_argument("--side", choices=SIDES, help="print one process's seconds, and no more")
    parser.add_argument("--seed", type=int, default=0, help="of the ids of the first round")
    given = parser.parse_args()
    if given.rounds < FEWEST_ROUNDS or given.steps < 1:
        parser.error(f"--rounds must be at least {FEWEST_ROUNDS}, and --steps at least 1")
    if given.side == "growth":
        print(json.dumps(run_growth(given.threads, given.rounds, given.steps)))
        return 0
    if given.side:
        print(json.dumps(run_side(given.side, given.threads, given.seed, given.steps)))
        return 0
    times: dict[str, list[float]] = {}
    for number in range(given.rounds):
        for side in ("halfstep", "torch") if number % 2 else ("torch", "halfstep"):
            for key, value in run_process(side, given.seed + number, given).items():
                times.setdefault(key, []).append(value)
    met = [print_speeds(distribution, times) for distribution in DISTRIBUTIONS]
    growth = run_process("growth", given.seed, given)
    met += [print_growth(distribution, growth) for distribution in DISTRIBUTIONS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
