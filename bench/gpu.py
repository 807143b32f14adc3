"""Checks the CUDA backend on a GPU and times it beside PyTorch, from the folder that
`make gpu-bundle` makes. Each group runs in processes of its own, and leaves logs in logs/."""

import argparse
import importlib.util
import json
import os
import re
import shutil
import signal
import string
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from bench.report import Table, milliseconds

ROOT = Path(__file__).resolve().parent.parent
LOGS = ROOT / "logs"
TOTAL_SECONDS = 460
PROCESSES = min(len(os.sched_getaffinity(0)), 8)
LLM_C_TOKENS_A_SECOND = 468_000
GPT2_TOKENS = 16 * 1024
GPT2_PEER = ["torch", "time 1", "training", "gpt2-long", "bf16"]
# Kernels with shared memory or barriers. Races within NVIDIA's own are not ours to look for.
RACING_OPS = ["sum", "_layer_norm*", "_cross_entropy*", "_embedding_backward", "sort"]
SANITIZED_OPS = {"memcheck": [*RACING_OPS, "linear"], "racecheck": RACING_OPS}


def library_path() -> str:
    """The bundle's own libraries, the user's, the toolkit's, and those that came with PyTorch."""
    wheels = importlib.util.find_spec("nvidia")
    places = wheels.submodule_search_locations or [] if wheels else []
    toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "lib64"
    folders = [ROOT / "lib", os.environ.get("LD_LIBRARY_PATH"), toolkit]
    folders += [folder for place in places for folder in sorted(Path(place).glob("*/lib"))]
    return ":".join(str(folder) for folder in folders if folder)


@dataclass(frozen=True)
class Outcome:
    verdict: str
    output: str = ""
    errors: str = ""

    @property
    def cause(self) -> str:
        """One line of a failure, since the table may be all that comes back from the host."""
        if self.verdict == "passed":
            return ""
        said = re.search(
            r"^(?:\[  ERROR   \] --- |ERROR: |=+ (?=Invalid|Error))(.+)",
            self.errors + self.output,
            re.M,
        )
        lines = self.errors.splitlines() or self.output.splitlines() or [""]
        return (said[1] if said else lines[-1]).strip()[:200]


@dataclass
class Trial:
    device: str
    deadline: float
    rows: list[list[str]] = field(default_factory=list)
    has_failed: bool = False
    gpt2_seconds: float | None = None

    def run(
        self, name: str, seconds: float, *command: object, requests: str = "", **more: str
    ) -> Outcome:
        """`more` goes into the environment."""
        left = min(seconds, self.deadline - time.monotonic())
        if left <= 0:
            return Outcome("OUT OF TIME")
        environment = {"HALFSTEP_PLUGIN_PATH": str(ROOT / "bin"), **os.environ} | {
            "HALFSTEP_TEST_DEVICE": self.device,
            "HALFSTEP_TEST_SAMPLES": str(ROOT / "samples"),
            "HALFSTEP_TEST_COMMAND": str(ROOT / "bin/halfstep"),
            "BENCH_DEVICE": self.device,
            "BENCH_THREADS": str(PROCESSES),
        }
        if more.get("BENCH_LIBRARY") != "torch":  # which keeps the libraries that it chose
            environment |= {"LD_LIBRARY_PATH": library_path(), "PYTHONPATH": str(ROOT / "python")}
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            errors="replace",
            cwd=ROOT,
            env=environment | more,
            start_new_session=True,
        )
        try:
            output, errors = process.communicate(requests, left)
            verdict = "passed" if process.returncode == 0 else "FAILED"
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            (output, errors), verdict = process.communicate(), "OUT OF TIME"
        with (LOGS / f"{name}.log").open("a") as log:
            log.write(output + errors)
        return Outcome(verdict, output, errors)

    def run_all(
        self, name: str, seconds: float, commands: list[list[object]], **more: str
    ) -> list[Outcome]:
        with ThreadPoolExecutor(PROCESSES) as pool:
            return list(pool.map(lambda each: self.run(name, seconds, *each, **more), commands))

    def note(self, group: str, verdict: str, detail: str = "") -> None:
        self.rows.append([group, verdict, detail])
        self.has_failed |= verdict.isupper()
        print(f"{group}: {verdict} {detail}", file=sys.stderr, flush=True)

    def check(self, name: str, seconds: float, *commands: list[object]) -> None:
        outcomes = self.run_all(name, seconds, list(commands))
        bad = [each for each in outcomes if each.verdict != "passed"]
        passed = sum(each.output.count("[       OK ]") for each in outcomes)
        self.note(name, bad[0].verdict if bad else "passed", f"{passed} tests passed")
        for each in [each for each in bad if each.cause][:8]:
            self.note(name, each.verdict, each.cause)

    def time_worker(self, library: str, request: str, *words: str) -> float | None:
        """The first request warms it up."""
        command = [sys.executable, "-m", f"bench.workers.{words[0]}", *words[1:]]
        seconds = TOTAL_SECONDS if "compiled" in words else 60
        name = "-".join([library, *words])
        outcome = self.run(
            name, seconds, *command, BENCH_LIBRARY=library, requests=f"{request}\n" * 2
        )
        if outcome.verdict != "passed":
            self.note(name, "no time", outcome.cause or outcome.verdict.lower())
            return None
        return float(json.loads(outcome.output.splitlines()[-1])["seconds"])

    def time_command(self, workload: str, *flags: str) -> float | None:
        flags = (*flags, "--precision=bf16", f"--device={self.device}", "--seconds=1", "--json")
        outcome = self.run(workload, 40, ROOT / "bin/halfstep", "bench", workload, *flags)
        if outcome.verdict != "passed":
            self.note(workload, "no time", outcome.cause or outcome.verdict.lower())
            return None
        report = json.loads(outcome.output)
        if report["fallback_calls"]:
            self.note(workload, "FAILED", f"{report['fallback_calls']} calls went to the CPU")
        return float(report["step_seconds"])

    def compare(self, name: str, ours: float | None, theirs: float | None, target: float) -> None:
        """A target of 0 is only an aim."""
        if ours is None or theirs is None:
            side = "Halfstep" if ours is None else "PyTorch"
            self.note(name, "FAILED" if target else "not timed", f"{side}'s side gave no time")
            return
        detail = f"{milliseconds(ours)} ms against {milliseconds(theirs)}: {theirs / ours:.2f}x"
        verdict = "timed" if not target else "met" if theirs / ours >= target else "MISSED"
        self.note(name, verdict, detail + (f", for a target of {target}x" if target else ""))


def op_tests(device: str, pattern: str) -> list[object]:
    return [ROOT / "tests/test_ops", "--device", device, "--quick", "--any-order", pattern]


def conformance(trial: Trial) -> None:
    """In many processes, because one bad access fails all the later calls of its own."""
    patterns = [f"{mark}{letter}*" for mark in ("_", "") for letter in string.ascii_lowercase]
    trial.check("conformance", 60, *(op_tests(trial.device, pattern) for pattern in patterns))


def scaler(trial: Trial) -> None:
    trial.check("scaler scenarios", 20, [ROOT / "tests/test_scaler_scenarios"])


def backend(trial: Trial) -> None:
    for program in sorted(ROOT.glob("tests/test_cuda_*")):
        trial.check(program.name.removeprefix("test_cuda_"), 45, [program])


def benchmarks(trial: Trial) -> None:
    ours = trial.time_command("gpt2", "--batch-size=16", "--seq-len=1024", "--warmup=3")
    trial.gpt2_seconds = ours
    trial.compare("gpt2, 16 x 1,024", ours, trial.time_worker(*GPT2_PEER), 1)
    if ours:
        rates = f"{GPT2_TOKENS / ours:,.0f} tokens/s, against {LLM_C_TOKENS_A_SECOND:,} on an H100"
        trial.note("gpt2, beside llm.c", "timed", rates)
    for workload, target in (("mlp-tiny", 3), ("cnn", 0)):
        theirs = trial.time_worker("torch", "time 1", "training", workload, "bf16")
        trial.compare(workload, trial.time_command(workload), theirs, target)
    # Off the clock, each step is preceded by 1,000 copies that take far longer than it does.
    step = ["0.05", "optimizer", "1000", "1000"]
    times = [trial.time_worker(library, *step) for library in ("halfstep", "torch")]
    trial.compare("optimizer, 1,000 tensors", times[0], times[1], 3)


def sanitizer(trial: Trial) -> None:
    toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "bin"
    program = shutil.which("compute-sanitizer") or shutil.which("compute-sanitizer", path=toolkit)
    if not program:
        trial.note("compute-sanitizer", "not run", "it is not installed")
        return
    # The backend checks its own calls, and NVIDIA's libraries make some that they expect to fail.
    watch = [program, "--error-exitcode", 1, "--report-api-errors", "no", "--tool"]
    runs = [(tool, pattern) for tool, patterns in SANITIZED_OPS.items() for pattern in patterns]
    commands = [[*watch, tool, *op_tests(trial.device, pattern)] for tool, pattern in runs]
    outcomes = trial.run_all("sanitizer", 45, commands, HALFSTEP_EXACT_BLOCKS="1")
    passed = sum(each.verdict == "passed" for each in outcomes)
    has_failed = any(each.verdict == "FAILED" for each in outcomes)
    verdict = "FAILED" if has_failed else "passed" if passed == len(runs) else "unfinished"
    trial.note("compute-sanitizer", verdict, f"{passed} of {len(runs)} runs are clean")
    for run, outcome in zip(runs, outcomes, strict=True):
        if outcome.verdict == "FAILED":
            trial.note(" ".join(run), "FAILED", outcome.cause)


def compiled(trial: Trial) -> None:
    """It is only an aim, and compiling is slow, so it takes the time that is left."""
    if trial.gpt2_seconds:
        theirs = trial.time_worker(*GPT2_PEER, "compiled")
        trial.compare("gpt2, beside torch.compile", trial.gpt2_seconds, theirs, 0)
    else:
        trial.note("gpt2, beside torch.compile", "not timed", "the group benchmarks gave no time")


# The seconds that are kept for each, however slow those before it are.
KEPT_SECONDS = {
    conformance: 80,
    scaler: 20,
    backend: 100,
    benchmarks: 180,
    sanitizer: 50,
    compiled: 0,
}
GROUPS = {each.__name__: each for each in KEPT_SECONDS}


def main() -> int:
    parser = argparse.ArgumentParser(prog="run", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--device", default="cuda", help="(default: %(default)s)")
    given = parser.parse_args()
    if unknown := set(given.groups) - set(GROUPS):
        parser.error(f"there is no group {min(unknown)}")
    shutil.rmtree(LOGS, ignore_errors=True)
    LOGS.mkdir()
    end = time.monotonic() + TOTAL_SECONDS
    trial = Trial(given.device, end)

    probe = ["bench", "mlp-tiny", f"--device={given.device}", "--warmup=0", "--steps=1"]
    start = trial.run("start", 30, ROOT / "bin/halfstep", *probe)
    trial.note("a first step", start.verdict, start.errors.partition("\n")[0])
    groups = [GROUPS[name] for name in given.groups or GROUPS]
    while groups and "is not available" not in start.errors:
        group = groups.pop(0)
        trial.deadline = end - sum(KEPT_SECONDS[later] for later in groups)
        group(trial)
    print(Table(["Group", "Result", "Detail"], trial.rows, labels=3))
    return int(trial.has_failed)


if __name__ == "__main__":
    sys.exit(main())
