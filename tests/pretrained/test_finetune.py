"""Fine-tuning takes the steps of transformers, and saves what transformers and peft load."""

import json
import shutil
from pathlib import Path

import peft
import pytest
import torch
import transformers
from transformers import AutoModelForCausalLM, AutoTokenizer

FORTUNES = Path("/usr/share/games/fortunes")
INSTRUCT = "HuggingFaceTB/SmolLM2-135M-Instruct"
SEQ_LEN = 32


def write_fortunes(path, name, characters):
    path.write_text((FORTUNES / name).read_text()[:characters].rstrip("\n") + "\n")
    return path


def text_loss(model, folder, path):
    ids = torch.tensor(AutoTokenizer.from_pretrained(folder)(path.read_text())["input_ids"])
    total = 0
    for start in range(0, len(ids) - 1, SEQ_LEN):
        tokens = ids[start : start + SEQ_LEN + 1]
        logits = model(tokens[None, :-1]).logits[0]
        total += torch.nn.functional.cross_entropy(logits, tokens[1:], reduction="sum")
    return total / (len(ids) - 1)


@pytest.fixture
def texts(tmp_path):
    train = write_fortunes(tmp_path / "train.txt", "computers", 6000)
    return train, write_fortunes(tmp_path / "test.txt", "science", 700)


@pytest.fixture
def small_llama(tmp_path, snapshot):
    torch.manual_seed(0)
    config = transformers.LlamaConfig(
        vocab_size=49152,
        hidden_size=32,
        intermediate_size=48,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        tie_word_embeddings=True,
        initializer_range=0.2,
    )
    folder = tmp_path / "llama"
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(snapshot(INSTRUCT) / name, folder)
    return folder


def finetune(halfstep, model, texts, out, *flags):
    data = ["--data", texts[0], "--eval-data", texts[1], "--seq-len", SEQ_LEN]
    done = halfstep("finetune", "--model", model, *data, "--out", out, "--json", *flags)
    return json.loads(done.stdout)


def test_distilgpt2_learns_alike_in_each_precision_and_loads(halfstep, snapshot, texts, tmp_path):
    losses = {}
    for precision in ("f32", "f16", "bf16"):
        flags = ["--max-steps=8", "--batch-size=2", "--precision", precision, "--overwrite"]
        out = tmp_path / "tuned"
        report = finetune(halfstep, snapshot("distilbert/distilgpt2"), texts, out, *flags)
        losses[precision] = report["held_out_loss"]
        assert report["held_out_loss"] < report["first_held_out_loss"] - 0.05
        assert report["held_out_loss"] == pytest.approx(losses["f32"], rel=0.01)

    model, found = AutoModelForCausalLM.from_pretrained(out, output_loading_info=True)
    assert not any(found.values())
    assert text_loss(model, out, texts[1]).item() == pytest.approx(losses["bf16"], abs=1e-4)


@pytest.mark.parametrize("name", ["distilbert/distilgpt2", "llama"])
def test_peft_loads_the_adapter_and_transformers_the_merge(
    halfstep, snapshot, small_llama, texts, tmp_path, name
):
    base = small_llama if name == "llama" else snapshot(name)
    flags = ["--max-steps=4", "--lora=4", "--lr=1e-2", "--merge", "--precision=f32"]
    out = tmp_path / "tuned"
    report = finetune(halfstep, base, texts, out, *flags)
    assert abs(report["held_out_loss"] - report["first_held_out_loss"]) > 0.01
    adapted = peft.AutoPeftModelForCausalLM.from_pretrained(out / "adapter")
    for model in (adapted, AutoModelForCausalLM.from_pretrained(out)):
        loss = text_loss(model.eval(), out, texts[1]).item()
        assert loss == pytest.approx(report["held_out_loss"], abs=1e-4)


def test_steps_on_chats_are_those_of_pytorch(halfstep, small_llama, tmp_path):
    """Each step takes all the data, so that its order does not matter."""
    answers = ["Four.", "It is the capital of France, on the Seine.", "No, thank you."]
    chats = [
        [{"role": "user", "content": "Well? " * index}, {"role": "assistant", "content": answer}]
        for index, answer in enumerate(answers, 1)
    ]
    data = tmp_path / "chats.jsonl"
    data.write_text("".join(json.dumps({"messages": chat}) + "\n" for chat in chats))
    flags = "--epochs=6 --warmup=2 --lr=1e-2 --weight-decay=0.1 --batch-size=2 --accumulate=2"
    inputs = ["--model", small_llama, "--data", data, "--out", tmp_path / "tuned"]
    halfstep("finetune", *inputs, "--precision=f32", *flags.split())
    metrics = map(json.loads, (tmp_path / "tuned/metrics.jsonl").read_text().splitlines())

    tokenizer = AutoTokenizer.from_pretrained(small_llama)
    model = AutoModelForCausalLM.from_pretrained(small_llama).train()
    groups = [
        {"params": [each for each in model.parameters() if each.ndim == 2], "weight_decay": 0.1},
        {"params": [each for each in model.parameters() if each.ndim == 1], "weight_decay": 0},
    ]
    optimizer = torch.optim.AdamW(groups)
    rates = [0.5, 1, 1, (2 + 2**0.5) / 4, 0.5, (2 - 2**0.5) / 4]
    for line, rate in zip(metrics, rates, strict=True):
        losses = []
        for chat in chats:
            prompt = tokenizer.apply_chat_template(chat[:1], add_generation_prompt=True)[
                "input_ids"
            ]
            tokens = torch.tensor(tokenizer.apply_chat_template(chat)["input_ids"][:-1])
            logits = model(tokens[None, :-1]).logits[0]
            each = torch.nn.functional.cross_entropy(logits, tokens[1:], reduction="none")
            losses.append(each[len(prompt) - 1 :])
        loss = torch.cat(losses).mean()
        loss.backward()
        norm = torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        expected = {"loss": loss.item(), "grad_norm": norm.item(), "lr": 1e-2 * rate}
        assert {key: line[key] for key in expected} == pytest.approx(expected, rel=1e-3)
        for group in optimizer.param_groups:
            group["lr"] = 1e-2 * rate
        optimizer.step()
        optimizer.zero_grad()
