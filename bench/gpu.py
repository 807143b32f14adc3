"""Checks the CUDA backend on a GPU and times it beside PyTorch, from the folder that
`make gpu-bundle` makes. Each group runs in a process of its own, and leaves its log in logs/."""

import argparse
import importlib.util
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bench.report import Table, milliseconds

ROOT = Path(__file__).resolve().parent.parent
LOGS = ROOT / "logs"
TOTAL_SECONDS = 460
LLM_C_TOKENS_A_SECOND = 468_000
GPT2_TOKENS = 16 * 1024
# Kernels with shared memory or barriers, and the libraries' routes.
SANITIZED_OPS = ["sum", "_layer_norm*", "_cross_entropy*", "linear", "_embedding_backward", "sort"]


def library_path() -> str:
    """The bundle's own libraries, the user's, the toolkit's, and those that came with PyTorch."""
    wheels = importlib.util.find_spec("nvidia")
    places = wheels.submodule_search_locations or [] if wheels else []
    toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "lib64"
    folders = [ROOT / "lib", os.environ.get("LD_LIBRARY_PATH"), toolkit]
    folders += [folder for place in places for folder in sorted(Path(place).glob("*/lib"))]
    return ":".join(str(folder) for folder in folders if folder)


@dataclass
class Trial:
    device: str
    deadline: float
    rows: list[list[str]] = field(default_factory=list)
    has_failed: bool = False

    def run(self, name: str, seconds: float, *command: object, requests: str = "", **more: str) -> tuple[str, str]:
        """The verdict and the standard output. `more` goes into the environment."""
        environment = os.environ | {
            "HALFSTEP_TEST_DEVICE": self.device,
            "HALFSTEP_TEST_SAMPLES": str(ROOT / "samples"),
            "HALFSTEP_TEST_COMMAND": str(ROOT / "bin/halfstep"),
            "BENCH_DEVICE": self.device,
            "BENCH_THREADS": str(min(os.cpu_count() or 1, 8)),
        }
        if more.get("BENCH_LIBRARY") != "torch":  # which keeps the libraries that it chose
            environment |= {"LD_LIBRARY_PATH": library_path(), "PYTHONPATH": str(ROOT / "python")}
        with (LOGS / f"{name}.log").open("a") as log:
            process = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=ROOT,
                env=environment | more,
                process_group=0,
            )
            try:
                left = min(seconds, self.deadline - time.monotonic())
                output = process.communicate(requests, max(left, 0))[0]
                verdict = "passed" if process.returncode == 0 else "FAILED"
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                output, verdict = process.communicate()[0], "OUT OF TIME"
            log.write(output)
        return verdict, output

    def note(self, group: str, verdict: str, detail: str = "") -> None:
        self.rows.append([group, verdict, detail])
        self.has_failed |= verdict.isupper()
        print(f"{group}: {verdict} {detail}", file=sys.stderr, flush=True)

    def check(self, name: str, seconds: float, *command: object) -> None:
        verdict, output = self.run(name, seconds, *command)
        self.note(name, verdict, f"{output.count('[       OK ]')} tests passed")

    def time_worker(self, library: str, request: str, *words: str) -> float | None:
        """The first request warms it up."""
        command = [sys.executable, "-m", f"bench.workers.{words[0]}", *words[1:]]
        seconds = 100 if "compiled" in words else 40
        name = "-".join([library, *words])
        verdict, output = self.run(
            name, seconds, *command, BENCH_LIBRARY=library, requests=f"{request}\n" * 2
        )
        return json.loads(output.splitlines()[-1])["seconds"] if verdict == "passed" else None

    def time_command(self, workload: str, *flags: str) -> float | None:
        flags = (*flags, "--precision=bf16", f"--device={self.device}", "--seconds=1", "--json")
        verdict, output = self.run(workload, 40, ROOT / "bin/halfstep", "bench", workload, *flags)
        report = json.loads(output) if verdict == "passed" else None
        return report["step_ms"] / 1e3 if report and report["fallback_calls"] == 0 else None

    def compare(self, name: str, ours: float | None, theirs: float | None, target: float) -> None:
        """A target of 0 is only an aim."""
        if ours is None or theirs is None:
            side = "Halfstep" if ours is None else "PyTorch"
            self.note(name, "FAILED" if target else "not timed", f"{side}'s side gave no time")
            return
        detail = f"{milliseconds(ours)} ms against {milliseconds(theirs)}: {theirs / ours:.2f}x"
        verdict = "timed" if not target else "met" if theirs / ours >= target else "MISSED"
        self.note(name, verdict, detail + (f", for a target of {target}x" if target else ""))


def conformance(trial: Trial) -> None:
    ops = [ROOT / "tests/test_ops", "--device", trial.device, "--quick"]
    trial.check("conformance", 70, *ops)


def scaler(trial: Trial) -> None:
    trial.check("scaler scenarios", 20, ROOT / "tests/test_scaler_scenarios")


def backend(trial: Trial) -> None:
    for program in sorted(ROOT.glob("tests/test_cuda_*")):
        trial.check(program.name.removeprefix("test_cuda_"), 60, program)


def benchmarks(trial: Trial) -> None:
    ours = trial.time_command("gpt2", "--batch-size=16", "--seq-len=1024", "--warmup=3")
    peer = ["torch", "time 1", "training", "gpt2-long", "bf16"]
    trial.compare("gpt2, 16 x 1,024", ours, trial.time_worker(*peer), 1)
    if ours:
        rates = f"{GPT2_TOKENS / ours:,.0f} tokens/s, against {LLM_C_TOKENS_A_SECOND:,} on an H100"
        trial.note("gpt2, beside llm.c", "timed", rates)
    for workload, target in (("mlp-tiny", 3), ("cnn", 0)):
        theirs = trial.time_worker("torch", "time 1", "training", workload, "bf16")
        trial.compare(workload, trial.time_command(workload), theirs, target)
    step = ["0.5", "optimizer", "1000", "1000"]
    times = [trial.time_worker(library, *step) for library in ("halfstep", "torch")]
    trial.compare("optimizer, 1,000 tensors", times[0], times[1], 3)
    trial.compare("gpt2, beside torch.compile", ours, trial.time_worker(*peer, "compiled"), 0)


def sanitizer_runs(program: str, device: str) -> Iterator[tuple[str, list[object]]]:
    for pattern in SANITIZED_OPS:
        for tool in ("memcheck", "racecheck"):
            ops = [ROOT / "tests/test_ops", "--device", device, "--quick", pattern]
            yield f"{tool} {pattern}", [program, "--tool", tool, "--error-exitcode", 1, *ops]


def sanitizer(trial: Trial) -> None:
    """It takes whatever time is left."""
    toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "bin"
    program = shutil.which("compute-sanitizer") or shutil.which("compute-sanitizer", path=toolkit)
    if not program:
        trial.note("compute-sanitizer", "not run", "it is not installed")
        return
    verdicts = {
        name: trial.run("sanitizer", 30, *command, HALFSTEP_EXACT_BLOCKS="1")[0]
        for name, command in sanitizer_runs(program, trial.device)
    }
    failed = [name for name, verdict in verdicts.items() if verdict == "FAILED"]
    passed = list(verdicts.values()).count("passed")
    verdict = "FAILED" if failed else "passed" if passed == len(verdicts) else "unfinished"
    detail = f"{passed} of {len(verdicts)} runs are clean"
    trial.note("compute-sanitizer", verdict, "; ".join([detail, *failed]))


GROUPS = {each.__name__: each for each in (conformance, scaler, backend, benchmarks, sanitizer)}


def main() -> int:
    parser = argparse.ArgumentParser(prog="run", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--device", default="cuda", help="(default: %(default)s)")
    given = parser.parse_args()
    if unknown := set(given.groups) - set(GROUPS):
        parser.error(f"there is no group {min(unknown)}")
    shutil.rmtree(LOGS, ignore_errors=True)
    LOGS.mkdir()
    trial = Trial(given.device, time.monotonic() + TOTAL_SECONDS)

    probe = ["bench", "mlp-tiny", f"--device={given.device}", "--warmup=0", "--steps=1"]
    verdict, _ = trial.run("start", 30, ROOT / "bin/halfstep", *probe)
    first_line = (LOGS / "start.log").read_text().partition("\n")[0]
    trial.note("a first step", verdict, first_line)
    can_start = "is not available" not in first_line
    for name in (given.groups or GROUPS) if can_start else []:
        GROUPS[name](trial)
    print(Table(["Group", "Result", "Detail"], trial.rows, labels=3))
    return int(trial.has_failed)


if __name__ == "__main__":
    sys.exit(main())
