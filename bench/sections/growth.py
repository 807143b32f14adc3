"""How time and memory grow with ten times the batch, the length or the tensors, in f16."""

from functools import partial

from bench.report import Report, Section, Table, Target, milliseconds
from bench.sides import Rounds, Settings, Side, Sides, halfstep_bench, median

FACTOR = 10
# The workload, the flag that grows, its smaller value, and other flags.
MODELS: dict[str, tuple[str, str, int, list[str]]] = {
    "mlp-batch": ("mlp", "--batch-size", 256, []),
    "cnn-batch": ("cnn", "--batch-size", 128, []),
    "gpt-batch": ("gpt-small", "--batch-size", 4, []),
    "gpt-length": ("gpt-small", "--seq-len", 256, ["--batch-size=2"]),
}
# Both sizes are beyond the caches, or the larger would be slower for that alone.
TENSORS, ELEMENTS = 5000, 1000
# Growth in exact proportion is 1, and would fail every other run with no room for noise.
TIME_LIMIT = 1.1
SCALES = {"small": 1, "large": FACTOR}


def measure(settings: Settings, part: str) -> Rounds:
    seconds = settings.seconds / 3
    turns: dict[str, Side] = {}
    with Sides(settings) as sides:
        for side, scale in SCALES.items():
            if part in MODELS:
                workload, flag, size, others = MODELS[part]
                flags = [f"{flag}={scale * size}", "--precision=f16", "--warmup=1", *others]
                turns[side] = partial(
                    halfstep_bench, settings, workload, f"--seconds={seconds}", *flags
                )
            else:
                worker = sides.python("halfstep", "optimizer", scale * TENSORS, ELEMENTS)
                turns[side] = partial(worker.ask, seconds)
        return sides.alternate(turns)


def growth(rounds: Rounds, key: str) -> float:
    return median(rounds["large"], key) / median(rounds["small"], key)


def report(results: dict[str, Rounds]) -> Report:
    rows, times, memories = [], [], []
    for part, rounds in results.items():
        if part in MODELS:
            workload, flag, size, others = MODELS[part]
            label = f"`{' '.join([workload, *others])} {flag}`, {size} to {FACTOR * size:,}"
            arithmetic = growth(rounds, "flops")
        else:
            label = f"Optimizer, {TENSORS:,} to {FACTOR * TENSORS:,} tensors of {ELEMENTS:,}"
            arithmetic = FACTOR
        time, memory = growth(rounds, "seconds"), growth(rounds, "megabytes")
        steps = " to ".join(milliseconds(median(rounds[side])) for side in SCALES)
        rows.append([label, steps, *(f"{each:.1f}x" for each in (arithmetic, time, memory))])
        times.append(time / arithmetic)
        memories.append(memory / arithmetic)
    label = "At ten times the size, the worst growth over the arithmetic's"
    targets = [
        Target(f"{label}: time", {"": max(times)}, TIME_LIMIT, "1x", at_most=True),
        Target(f"{label}: memory", {"": max(memories)}, 1, at_most=True),
    ]
    headings = ["What grows", "Step, ms", "Arithmetic", "Time", "Memory"]
    return Report({"growth": Table(headings, rows)}, targets)


SECTION = Section("growth", [*MODELS, "tensors"], measure, report)
