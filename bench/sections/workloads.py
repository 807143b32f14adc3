"""Whole training steps, in C and in Python, against PyTorch's fastest mode."""

from functools import partial

from bench import peer
from bench.machine import multiplies_bf16_alone
from bench.report import Report, Section, Table, Target, milliseconds, rounded, spread
from bench.sides import MIXED, PRECISIONS, Rounds, Settings, Side, Sides, halfstep_bench, median

WORKLOADS = ["mlp-tiny", "mlp", "cnn", "gpt-small", "gpt2"]
IN_PYTHON = ["mlp", "gpt-small"]
PLAIN_PEER = f"PyTorch {peer.PLAIN}"
COMPACT = "Halfstep bf16 compact"
PEAK = "FMA peak"
# For each workload that has one, the sides whose memory has a target, the target and the aim.
MEMORY_TARGETS = {
    "gpt-small": (["Halfstep f16", "Halfstep bf16"], 0.5, "0.35x"),
    "gpt2": ([COMPACT], 0.55, "0.4x"),
}


def measure(settings: Settings, workload: str) -> Rounds:
    job = peer.Job("training", workload)
    modes = peer.contenders(settings, job)
    flags = [f"--seconds={settings.seconds}", *(["--warmup=1"] if workload == "gpt2" else [])]
    in_c = partial(halfstep_bench, settings, workload, *flags)
    with Sides(settings) as sides:
        workers = {f"PyTorch {mode}": peer.start(sides, job, mode) for mode in modes}
        for precision in MIXED if workload in IN_PYTHON else []:
            worker = sides.python("halfstep", "training", workload, precision)
            workers[f"Halfstep {precision}, Python"] = worker
        for worker in workers.values():
            worker.ask("time", 0)

        turns: dict[str, Side] = {PEAK: sides.peak()}
        turns |= {
            name: partial(each.ask, "time", settings.seconds) for name, each in workers.items()
        }
        turns |= {f"Halfstep {each}": partial(in_c, f"--precision={each}") for each in PRECISIONS}
        rounds = sides.alternate(turns)
    if workload == "gpt2":
        # It is here for its memory, which one run shows.
        rounds[COMPACT] = [in_c("--precision=bf16", "--compact")]
    return rounds


def fastest_peer(rounds: Rounds, side: str = "") -> str:
    """The mode of PyTorch that a side is held against."""
    in_f32 = side.startswith("Halfstep f") and multiplies_bf16_alone()
    modes = [name for name in rounds if name.startswith(PLAIN_PEER if in_f32 else "PyTorch")]
    return min(modes, key=lambda name: median(rounds[name]))


def speedup(rounds: Rounds, side: str) -> float:
    return median(rounds[fastest_peer(rounds, side)]) / median(rounds[side])


def megabytes(rounds: Rounds, side: str) -> float:
    return max(reading["megabytes"] for reading in rounds[side])


def flops_a_second(rounds: Rounds, side: str) -> float:
    return median(rounds["Halfstep f32"], "flops") / median(rounds[side])


def share_of_peak(rounds: Rounds, side: str) -> float:
    return flops_a_second(rounds, side) / median(rounds[PEAK], "rate")


def rows(workload: str, rounds: Rounds) -> list[list[str]]:
    names = sorted(rounds.keys() - {PEAK}, key=list(rounds).index)
    names.sort(key=lambda name: (name.startswith("Halfstep"), name.endswith("Python")))
    return [
        [
            f"`{workload}`" if side == names[0] else "",
            side,
            milliseconds(median(rounds[side])),
            spread(rounds[side]) if len(rounds[side]) > 1 else "one run",
            rounded(flops_a_second(rounds, side) / 1e9),
            f"{share_of_peak(rounds, side):.0%}",
            f"{speedup(rounds, side):.2f}x",
            f"{megabytes(rounds, side):,.0f}",
        ]
        for side in names
    ]


def targets(workload: str, rounds: Rounds) -> list[Target]:
    speedups = {each: speedup(rounds, f"Halfstep {each}") for each in MIXED}
    measure = f"`{workload}`: speed over PyTorch's"
    if workload == "mlp-tiny":
        return [Target(measure, speedups, 3, "6x")]
    found = [Target(measure, speedups, 1.25, "1.6x")]
    if workload in IN_PYTHON:
        speedups = {each: speedup(rounds, f"Halfstep {each}, Python") for each in MIXED}
        found.append(Target(f"`{workload}`: the same from Python", speedups, 1.25, "1.6x"))
    own = median(rounds["Halfstep f32"])
    costs = {each: median(rounds[f"Halfstep {each}"]) / own for each in MIXED}
    measure = f"`{workload}`: time over Halfstep's f32"
    found.append(Target(measure, costs, 1.03, "0.9x", at_most=True))
    if workload in MEMORY_TARGETS:
        sides, required, aim = MEMORY_TARGETS[workload]
        shares = {
            side.removeprefix("Halfstep "): megabytes(rounds, side) / megabytes(rounds, PLAIN_PEER)
            for side in sides
        }
        measure = f"`{workload}`: memory over PyTorch's f32"
        found.append(Target(measure, shares, required, aim, at_most=True))
    return found


def report(results: dict[str, Rounds]) -> Report:
    headings = ["Workload", "Side", "Step, ms", "Rounds, ms", "GFLOP/s", "Of peak", "Speedup", "MB"]
    table = Table(headings, [row for item in results.items() for row in rows(*item)], labels=2)
    found = [target for item in results.items() for target in targets(*item)]
    return Report({"workloads": table}, found)


SECTION = Section("workloads", WORKLOADS, measure, report)
