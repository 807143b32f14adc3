"""generate and eval must give the tokens and the loss that transformers gives."""

import json
import math
import resource
from pathlib import Path

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

DISTILGPT2 = "distilbert/distilgpt2"
INSTRUCT = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROSE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text()[:1200]


def load(folder):
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    return model, AutoTokenizer.from_pretrained(folder)


@pytest.fixture(scope="module")
def greedy(halfstep, snapshot):
    def run(name, *words, **options):
        command = ["generate", "--model", snapshot(name), "--temperature", 0, "--json", *words]
        return [json.loads(line) for line in halfstep(*command, **options).stdout.splitlines()]

    return run


def expect_reply(reply, model, tokenizer, inputs, most):
    length = inputs["input_ids"].shape[1]
    ids = model.generate(**inputs, do_sample=False, max_new_tokens=most)[0, length:].tolist()
    has_ended = ids[-1] == tokenizer.eos_token_id
    assert reply["prompt_tokens"] == length
    assert reply["ids"] == (ids[:-1] if has_ended else ids)
    assert reply["stop"] == ("end" if has_ended else "max_tokens")
    assert reply["text"] == tokenizer.decode(reply["ids"], clean_up_tokenization_spaces=False)


@pytest.mark.parametrize(
    "prompt",
    ["The capital of France, Paris, is", "日本語、日本語、日本語、", PROSE],
    ids=["short", "characters of several tokens", "read in parts"],
)
def test_greedy_text_is_that_of_transformers(greedy, snapshot, prompt):
    model, tokenizer = load(snapshot(DISTILGPT2))
    (reply,) = greedy(DISTILGPT2, "--max-tokens", 15, input=prompt + "\n")
    expect_reply(reply, model, tokenizer, tokenizer(prompt, return_tensors="pt"), 15)


def test_greedy_chats_are_those_of_transformers(greedy, snapshot):
    model, tokenizer = load(snapshot(INSTRUCT))

    def expect_turn(reply, messages):
        inputs = tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, return_dict=True, return_tensors="pt"
        )
        expect_reply(reply, model, tokenizer, inputs, 12)

    questions = ["What is the capital of France?", "And that of Spain?", "Write a story on it."]
    replies = greedy(INSTRUCT, "--chat", "--max-tokens", 12, input="\n".join(questions))
    assert {reply["stop"] for reply in replies} == {"end", "max_tokens"}
    messages = []
    for question, reply in zip(questions, replies, strict=True):
        messages.append({"role": "user", "content": question})
        expect_turn(reply, messages)
        messages.append({"role": "assistant", "content": reply["text"]})

    system = "Answer as a pirate."
    (reply,) = greedy(INSTRUCT, "--chat", "--max-tokens", 12, "--system", system, "--prompt", "Hi")
    expect_turn(reply, [{"role": "system", "content": system}, {"role": "user", "content": "Hi"}])


@pytest.mark.parametrize(("precision", "bound"), [("f32", 1e-5), ("f16", 1e-2), ("bf16", 1e-2)])
@torch.no_grad()
def test_eval_gives_the_loss_of_transformers(halfstep, snapshot, tmp_path, precision, bound):
    folder = snapshot(DISTILGPT2)
    model, tokenizer = load(folder)
    examples = [("Two and two", " make four."), ("Water boils at", " a hundred degrees, at sea.")]
    data = tmp_path / "data.jsonl"
    data.write_text("\n".join(json.dumps({"prompt": a, "completion": b}) for a, b in examples))
    losses = []
    for prompt, completion in examples:
        ids = torch.tensor(tokenizer(prompt + completion + tokenizer.eos_token).input_ids)
        each = torch.nn.functional.cross_entropy(
            model(ids[None, :-1]).logits[0], ids[1:], reduction="none"
        )
        losses += each[len(tokenizer(prompt).input_ids) - 1 :].tolist()
    done = halfstep("eval", "--model", folder, "--data", data, "--precision", precision, "--json")
    report = json.loads(done.stdout)
    assert report["tokens"] == len(losses)
    assert report["loss"] == pytest.approx(sum(losses) / len(losses), rel=bound)
    assert report["perplexity"] == pytest.approx(math.exp(report["loss"]))


@pytest.mark.parametrize("words", [["generate", "--prompt", "a"], ["eval", "--data", __file__]])
def test_a_model_too_big_for_memory_is_refused(halfstep, snapshot, words):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (250 << 20, 250 << 20))

    done = halfstep(*words, "--model", snapshot(DISTILGPT2), status=1, preexec_fn=limit)
    assert "its weights take 328 MB, which --precision bf16 would halve" in done.stderr
