"""The sides of a comparison: their processes, and how they take turns."""

import json
import os
import select
import signal
import statistics
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PRECISIONS = ["f32", "f16", "bf16"]
MIXED = ["f16", "bf16"]
LIBRARIES = {"PyTorch": "torch", "Halfstep": "halfstep"}

# What one side measured in one turn, and what each side measured in each round.
Reading = dict[str, float]
Rounds = dict[str, list[Reading]]
Side = Callable[[], Reading]


@dataclass(frozen=True)
class Settings:
    build: Path
    threads: int
    rounds: int
    seconds: float  # of a turn, which the sections scale to suit
    peer: list[str] | None  # PyTorch's modes, if they are given and not found by a probe


class Worker:
    """A process that answers requests. Between them it is stopped, so that a thread pool which
    spins while idle takes nothing from the side whose turn it is."""

    def __init__(self, command: list[str], environment: Mapping[str, str]) -> None:
        self.name = " ".join(command)
        # In a group of its own it is stopped with its children, and hung up on if it is orphaned.
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=ROOT,
            env=os.environ | dict(environment),
            process_group=0,
        )

    def ask(self, *words: object, timeout: float | None = None) -> Reading:
        """Raises TimeoutError, and ends the process, if the answer takes too long."""
        assert self.process.stdin
        os.killpg(self.process.pid, signal.SIGCONT)
        with suppress(BrokenPipeError):
            print(*words, file=self.process.stdin, flush=True)
        return self.answer(timeout)

    def answer(self, timeout: float | None = None) -> Reading:
        assert self.process.stdout
        if not select.select([self.process.stdout], [], [], timeout)[0]:
            self.close()
            raise TimeoutError(self.name)
        line = self.process.stdout.readline()
        if not line:
            raise SystemExit(f"{self.name} failed with status {self.process.wait()}")
        os.killpg(self.process.pid, signal.SIGSTOP)
        reading: Reading = json.loads(line)
        return reading

    def close(self) -> None:
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()


class Sides(ExitStack):
    """Starts workers, and ends them all when it is left."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings

    def start(self, command: list[str], **environment: str) -> Worker:
        counts = ["BENCH_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
        # Unbound, the threads of OpenMP often wake on one core and spend a turn there.
        shared = dict.fromkeys(counts, str(self.settings.threads)) | {"OMP_PROC_BIND": "spread"}
        worker = Worker(command, shared | environment)
        self.callback(worker.close)
        return worker

    def program(self, name: str, *arguments: object) -> Worker:
        command = [str(self.settings.build / "bench" / name), *map(str, arguments)]
        return self.start(command)

    def python(self, library: str, name: str, *arguments: object) -> Worker:
        """Returns once the worker has set itself up."""
        worker = self.start(
            [sys.executable, "-m", f"bench.workers.{name}", *map(str, arguments)],
            BENCH_LIBRARY=library,
            PYTHONPATH=str(self.settings.build / "python"),
            TORCHINDUCTOR_CACHE_DIR=str(self.settings.build / "bench" / "inductor"),
        )
        worker.answer()
        return worker

    def peak(self) -> Side:
        limits = self.program("limits", self.settings.threads)
        return lambda: limits.ask("fma", 0.05)

    def stream(self, size: float) -> Side:
        """The bandwidth over `size` bytes."""
        limits = self.program("limits", self.settings.threads)
        return lambda: limits.ask("stream", 0.1, size)

    def alternate(self, sides: Mapping[str, Side], count: int | None = None) -> Rounds:
        """The order is reversed in every other round, so that a drift falls on all sides alike."""
        rounds: Rounds = {name: [] for name in sides}
        for number in range(count or self.settings.rounds):
            for name in reversed(list(sides)) if number % 2 else sides:
                rounds[name].append(sides[name]())
        return rounds


def halfstep(build: Path, *words: str) -> str:
    command = [str(build / "halfstep"), *words]
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if run.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed with status {run.returncode}")
    return run.stdout


def halfstep_bench(settings: Settings, workload: str, *flags: str) -> Reading:
    """One run of `halfstep bench`, in a new process."""
    report = json.loads(
        halfstep(
            settings.build, "bench", workload, f"--threads={settings.threads}", "--json", *flags
        )
    )
    return {
        "seconds": report["step_seconds"],
        "mean_seconds": report["seconds"] / report["steps"],
        "flops": report["gflops"] * report["step_seconds"] * 1e9,
        "megabytes": report["peak_resident_bytes"] / 1e6,
        "growth": report["resident_growth_bytes"] / 1e6,
    }


def median(readings: list[Reading], key: str = "seconds") -> float:
    return statistics.median(reading[key] for reading in readings)


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
