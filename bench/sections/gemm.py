"""The products of the workloads' linear layers, against the BLAS libraries and the FMA peak."""

import ctypes.util
import sys
from functools import partial
from pathlib import Path

from bench.report import Report, Section, Table, Target, rounded
from bench.sides import MIXED, PRECISIONS, Rounds, Settings, Side, Sides, median

# Each workload's distinct layers: rows, inputs and outputs.
LAYERS = {
    "mlp-tiny": [(32, 784, 64), (32, 64, 64), (32, 64, 10)],
    "mlp": [(256, 784, 1024), (256, 1024, 1024), (256, 1024, 10)],
    "cnn": [(128, 3136, 128), (128, 128, 10)],
    "gpt-small": [(4096, 256, 768), (4096, 256, 256), (4096, 256, 1024), (4096, 1024, 256)],
    "gpt2": [
        (1024, 768, 2304),
        (1024, 768, 768),
        (1024, 768, 3072),
        (1024, 3072, 768),
        (1024, 768, 50257),
    ],
}
LAYOUTS = ["forward", "input", "weight"]
# Each library's interface and file name. MKL runs where it came with PyTorch.
BASELINES = {
    "OpenBLAS": ("cblas", "openblas"),
    "oneDNN": ("dnnl", "dnnl"),
    "MKL": ("cblas", "mkl_rt"),
}
OPTIONAL = ["MKL"]
PEAK = "FMA peak"

Layer = tuple[int, int, int]


def find_library(name: str) -> str | None:
    """One that was installed beside PyTorch comes first, since it is newer than the system's."""
    beside = Path(sys.base_prefix, "lib", f"lib{name}.so")
    return str(beside) if beside.exists() else ctypes.util.find_library(name)


def key(layer: Layer, layout: str, side: str) -> str:
    return f"{'x'.join(map(str, layer))} {layout} {side}"


def measure(settings: Settings, workload: str) -> Rounds:
    rounds: Rounds = {}
    with Sides(settings) as sides:
        workers = {each: sides.program("gemm", settings.threads, each) for each in PRECISIONS}
        for name, (interface, file) in BASELINES.items():
            if path := find_library(file):
                workers[name] = sides.program("gemm", settings.threads, interface, path)
            elif name not in OPTIONAL:
                raise SystemExit(f"{name} is not installed; `make bench` installs it")
        peak = sides.peak()
        for layer in LAYERS[workload]:
            for layout in LAYOUTS:
                turns: dict[str, Side] = {
                    key(layer, layout, name): partial(
                        each.ask, layout, settings.seconds / 30, *layer
                    )
                    for name, each in workers.items()
                }
                rounds |= sides.alternate(turns | {key(layer, layout, PEAK): peak})
    return rounds


def speeds(rounds: Rounds, layer: Layer, layout: str) -> dict[str, float]:
    """Operations a second, by side."""
    flops = 2 * layer[0] * layer[1] * layer[2]
    return {
        side: flops / median(rounds[key(layer, layout, side)])
        for side in [*BASELINES, *PRECISIONS]
        if key(layer, layout, side) in rounds
    }


def report(results: dict[str, Rounds]) -> Report:
    rows, targets = [], []
    for workload, rounds in results.items():
        ratios: dict[str, list[float]] = {each: [] for each in MIXED}
        for layer in LAYERS[workload]:
            for layout in LAYOUTS:
                speed = speeds(rounds, layer, layout)
                best = max(speed[name] for name in BASELINES if name in speed)
                slower = min(speed[each] for each in MIXED)
                for each in MIXED:
                    ratios[each].append(speed[each] / best)
                first = layout == LAYOUTS[0]
                rows.append(
                    [
                        f"`{workload}`" if first and layer == LAYERS[workload][0] else "",
                        "{} x {} → {}".format(*layer) if first else "",
                        layout,
                        *(
                            rounded(speed[side] / 1e9) if side in speed else ""
                            for side in [*BASELINES, *PRECISIONS]
                        ),
                        f"{slower / best:.2f}x",
                        f"{slower / median(rounds[key(layer, layout, PEAK)], 'rate'):.0%}",
                    ]
                )
        worst = {each: min(ratios[each]) for each in MIXED}
        measure = f"`{workload}`: the worst product over the best BLAS"
        targets.append(Target(measure, worst, 0.95, "90% of peak"))
    headings = ["Workload", "Layer", "Product", *BASELINES, *PRECISIONS, "Over BLAS", "Of peak"]
    return Report({"gemm": Table(headings, rows, labels=3)}, targets)


SECTION = Section("gemm", list(LAYERS), measure, report)
