"""What the figures were measured on."""

import hashlib
import importlib.metadata
import os
import time
from dataclasses import dataclass
from pathlib import Path

from bench.sides import halfstep


@dataclass(frozen=True)
class Machine:
    processor: str
    isa: str
    threads: int
    torch: str

    def __str__(self) -> str:
        return (
            f"{self.threads} threads ({self.processor}, Halfstep's `{self.isa}` kernels), "
            f"against PyTorch {self.torch}"
        )

    def fingerprint(self, *more: str) -> str:
        """A name for files that hold only for this machine, and for `more`."""
        return hashlib.sha256(repr((self, more)).encode()).hexdigest()[:16]


def information(build: Path) -> dict[str, str]:
    """The lines of `halfstep info`, by their labels."""
    lines = (line.split("  ", 1) for line in halfstep(build, "info").splitlines())
    return {line[0]: line[-1].strip() for line in lines}


def describe(build: Path, threads: int) -> Machine:
    facts = information(build)
    return Machine(
        facts["processor"], facts["in use"], threads, importlib.metadata.version("torch")
    )


def is_busy(threads: int) -> bool:
    """Whether other work leaves fewer cores free than that, just now. PyTorch's threads wait for
    each other, so it loses more by that than Halfstep does, and speedups come out too high."""
    cores = {f"cpu{core}" for core in os.sched_getaffinity(0)}

    def idle_seconds() -> float:
        lines = map(str.split, Path("/proc/stat").read_text().splitlines())
        ticks = sum(int(line[4]) + int(line[5]) for line in lines if line[0] in cores)
        return ticks / os.sysconf("SC_CLK_TCK")

    interval = 0.2
    before = idle_seconds()
    time.sleep(interval)
    return (idle_seconds() - before) / interval < min(threads, len(cores)) - 0.4


def multiplies_bf16_alone() -> bool:
    """Whether the processor has matrix or dot-product instructions for bf16, but not for f16."""
    flags = set(Path("/proc/cpuinfo").read_text().split())
    return bool(flags & {"amx_bf16", "avx512_bf16", "bf16"}) and "amx_fp16" not in flags
