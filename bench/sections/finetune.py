"""Fine-tuning steps, of every weight and of an adapter, against transformers and peft."""

from functools import partial
from tempfile import TemporaryDirectory

from bench import peer
from bench.pretrained import BATCH_SIZE, RANK, SEQ_LEN, model_folder
from bench.report import Report, Section, Table, Target, milliseconds, spread
from bench.sections.workloads import PLAIN_PEER, megabytes, speedup
from bench.sides import MIXED, Rounds, Settings, Sides, median

PARTS = ["distilgpt2-full", "distilgpt2-lora", "SmolLM2-135M-lora"]
TEXT = "/usr/share/games/fortunes/computers"
# A frozen base needs no f32 weights, so peft may do without autocast.
ADAPTER_MODES = [*peer.MODES, "bf16 weights", "bf16 weights compiled"]


def measure(settings: Settings, part: str) -> Rounds:
    model, kind = part.rsplit("-", 1)
    job = peer.Job("finetune", part, ADAPTER_MODES if kind == "lora" else peer.MODES)
    modes = peer.contenders(settings, job)
    with TemporaryDirectory() as out, Sides(settings) as sides:
        workers = {f"PyTorch {mode}": peer.start(sides, job, mode) for mode in modes}
        inputs = [settings.threads, model_folder(model), TEXT]
        for each in MIXED:
            rank = RANK if kind == "lora" else 0
            worker = sides.program("finetune", *inputs, f"{out}/{each}", each, rank)
            workers[f"Halfstep {each}"] = worker
        for worker in workers.values():
            worker.ask("time", 0)
        return sides.alternate(
            {name: partial(each.ask, "time", settings.seconds) for name, each in workers.items()}
        )


def title(part: str) -> str:
    model, kind = part.rsplit("-", 1)
    return f"{model}, {'LoRA' if kind == 'lora' else kind}"


def rows(part: str, rounds: Rounds) -> list[list[str]]:
    return [
        [
            title(part) if side == PLAIN_PEER else "",
            side,
            milliseconds(median(readings)),
            spread(readings),
            f"{BATCH_SIZE * SEQ_LEN / median(readings):,.0f}",
            f"{speedup(rounds, side):.2f}x",
            f"{megabytes(rounds, side):,.0f}",
        ]
        for side, readings in rounds.items()
    ]


def targets(part: str, rounds: Rounds) -> list[Target]:
    speedups = {each: speedup(rounds, f"Halfstep {each}") for each in MIXED}
    found = [Target(f"{title(part)}: speed over PyTorch's", speedups, 1.25)]
    if part.endswith("lora"):
        plain = megabytes(rounds, PLAIN_PEER)
        shares = {each: megabytes(rounds, f"Halfstep {each}") / plain for each in MIXED}
        found.append(Target(f"{title(part)}: memory over PyTorch's f32", shares, 0.5, at_most=True))
    return found


def report(results: dict[str, Rounds]) -> Report:
    headings = ["Job", "Side", "Step, ms", "Rounds, ms", "Tokens/s", "Speedup", "MB"]
    table = Table(headings, [row for item in results.items() for row in rows(*item)], labels=2)
    found = [target for item in results.items() for target in targets(*item)]
    return Report({"finetune": table}, found)


SECTION = Section("finetune", PARTS, measure, report, page="finetuning.md")
