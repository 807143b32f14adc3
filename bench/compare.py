#!/usr/bin/env python3
"""Times `halfstep bench` against PyTorch's f32 step, and fails if f16 or bf16 is slower.

Run it with a Python that has PyTorch. Each side runs in its own process on the same threads, and
the sides take turns, so that a machine's changing load falls on all alike.
"""

import argparse
import importlib.util
import json
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
WORKLOADS = ["mlp", "mlp-tiny", "cnn"]
PRECISIONS = ["f32", "f16", "bf16"]
PEER = "PyTorch f32"
FEWEST_ROUNDS = 5

# The sides' reports, one for each round.
Rounds = dict[str, list[dict[str, float]]]


@dataclass(frozen=True)
class Settings:
    workloads: list[str]
    halfstep: Path
    threads: int
    rounds: int
    seconds: float


def parse_settings() -> Settings:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=WORKLOADS, help=" or ".join(WORKLOADS))
    parser.add_argument("--halfstep", type=Path, default=FOLDER.parent / "build" / "halfstep")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=FEWEST_ROUNDS)
    parser.add_argument("--seconds", type=float, default=2, help="for each side in each round")
    settings = Settings(**vars(parser.parse_args()))

    if unknown := set(settings.workloads) - set(WORKLOADS):
        parser.error(f"unknown workload {unknown.pop()}; choose from {', '.join(WORKLOADS)}")
    if settings.rounds < FEWEST_ROUNDS:
        parser.error(f"--rounds must be at least {FEWEST_ROUNDS}")
    if not settings.halfstep.is_file():
        parser.error(f"{settings.halfstep} does not exist; run make")
    if importlib.util.find_spec("torch") is None:
        parser.error(f"{sys.executable} has no PyTorch; pip install torch")
    return settings


def run_side(command: list[str]) -> dict[str, float]:
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed:\n{run.stderr}")
    report: dict[str, float] = json.loads(run.stdout)
    return report


def measure(settings: Settings, workload: str) -> Rounds:
    common = [workload, f"--threads={settings.threads}", f"--seconds={settings.seconds}"]
    ours = [str(settings.halfstep.resolve()), "bench", *common, "--json"]
    commands = {PEER: [sys.executable, str(FOLDER / "torch_step.py"), *common]}
    commands |= {f"Halfstep {name}": [*ours, f"--precision={name}"] for name in PRECISIONS}

    rounds: Rounds = {side: [] for side in commands}
    for number in range(settings.rounds):
        print(f"{workload}: round {number + 1} of {settings.rounds}", file=sys.stderr)
        for side in reversed(commands) if number % 2 else commands:
            rounds[side].append(run_side(commands[side]))
    return rounds


def median(rounds: Rounds, side: str, key: str) -> float:
    return statistics.median(report[key] for report in rounds[side])


def speedup(rounds: Rounds, side: str) -> float:
    return median(rounds, PEER, "step_ms") / median(rounds, side, "step_ms")


def print_rows(workload: str, rounds: Rounds) -> None:
    ours = rounds["Halfstep f32"][0]
    megaflops_a_step = ours["gflops"] * ours["step_ms"]
    for side, reports in rounds.items():
        times = [report["step_ms"] for report in reports]
        step = statistics.median(times)
        spread = f"{min(times):.3f} to {max(times):.3f}"
        print(
            f"| {workload:8} | {side:13} | {step:8.3f} | {spread:>16} "
            f"| {megaflops_a_step / step:7.1f} | {speedup(rounds, side):6.2f}x "
            f"| {median(rounds, side, 'peak_resident_mb'):4.0f} |"
        )


def main() -> int:
    settings = parse_settings()
    results = {workload: measure(settings, workload) for workload in settings.workloads}

    peer = next(iter(results.values()))[PEER][0]
    print(f"PyTorch {peer['version']}, threads: {settings.threads}, rounds: {settings.rounds}\n")
    print("| Workload | Side          | Step, ms |       Rounds, ms | GFLOP/s | Speedup |   MB |")
    print("| -------- | ------------- | -------: | ---------------: | ------: | ------: | ---: |")
    for workload, rounds in results.items():
        print_rows(workload, rounds)

    slower = [
        f"{workload} in {precision}"
        for workload, rounds in results.items()
        for precision in ("f16", "bf16")
        if speedup(rounds, f"Halfstep {precision}") < 1
    ]
    if slower:
        print(f"\nSlower than PyTorch's f32: {', '.join(slower)}")
    return 1 if slower else 0


if __name__ == "__main__":
    sys.exit(main())
