"""Chats get the ids of apply_chat_template. The real templates are those that trl installs."""

import json
from importlib.metadata import distribution
from itertools import groupby

import pytest
from tokenizers import Tokenizer
from transformers import AutoTokenizer, PreTrainedTokenizerFast

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEMPLATES = distribution("trl").locate_file("trl/chat_templates")
KNOWN = ["smollm2", "qwen2", "qwen2_base", "qwen2_5", "qwen2_5_base", "qwen2_5_v2"]
KNOWN += ["llama3", "llama3_1", "llama3_1_v2", "llama3_2"]
DATE = "26 Jul 2024"  # Llama 3.2's own, for when there is no clock


def chat(*turns):
    roles = {"s": "system", "u": "user", "a": "assistant"}
    return [{"role": roles[turn[0]], "content": turn[2:]} for turn in turns]


CHATS = [
    chat("u:Hello?", "a:Hi."),
    chat("s:  Be brief.\n", "u:2 + 2 =", "a:4", "u:And 123456?", "a:It's {{ large }} 😀"),
    chat("u:\t padded \x1c", "a:  café\r\n\n", "s:Later.", "u:", "a:"),
    chat("s:", "a:First.", "a:Second.", "u:Unanswered."),
]


@pytest.fixture(scope="module")
def folder(snapshot, tmp_path_factory):
    """A tokenizer that has the tokens of both families."""
    folder = tmp_path_factory.mktemp("model")
    tokenizer = Tokenizer.from_file(str(snapshot(MODEL) / "tokenizer.json"))
    tokenizer.add_special_tokens(["<|start_header_id|>", "<|end_header_id|>", "<|eot_id|>", "<s>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = {"bos_token": "<s>", "eos_token": "<|endoftext|>"}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return folder


@pytest.fixture
def tokenize(halfstep, tmp_path):
    path = tmp_path / "chats.jsonl"
    path.write_text("".join(json.dumps({"messages": each}) + "\n" for each in CHATS))
    return lambda model, status=0: halfstep(
        "tokenize", "--examples", "--model", model, path, status=status
    )


def use_template(folder, name):
    (folder / "chat_template.jinja").write_bytes((TEMPLATES / f"{name}.jinja").read_bytes())


def compare(printed, reference, end, trims, always_prompts=False):
    for messages, line in zip(CHATS, printed.splitlines(), strict=True):
        example = json.loads(line)
        wanted = reference.apply_chat_template(messages, date_string=DATE, return_dict=False)
        if always_prompts:
            wanted = wanted[
                : len(wanted) - wanted[::-1].index(reference.convert_tokens_to_ids(end))
            ]
        assert example["input_ids"] == wanted

        runs = groupby(example["labels"], lambda label: label >= 0)
        learnt = [reference.decode(list(run)) for counts, run in runs if counts]
        answers = [each["content"] for each in messages if each["role"] == "assistant"]
        # A token that joins the header's newline to the answer's first spaces counts.
        assert [text.removeprefix("\n") for text in learnt] == [
            (text.strip() if trims else text) + end for text in answers
        ]


def test_a_real_model(snapshot, tokenize):
    reference = AutoTokenizer.from_pretrained(snapshot(MODEL))
    compare(tokenize(snapshot(MODEL)).stdout, reference, "<|im_end|>", trims=False)


@pytest.mark.parametrize("name", KNOWN)
def test_known_families(name, folder, tokenize):
    use_template(folder, name)
    reference = PreTrainedTokenizerFast.from_pretrained(folder)
    is_llama = name.startswith("llama")
    end = "<|eot_id|>" if is_llama else "<|im_end|>"
    compare(tokenize(folder).stdout, reference, end, is_llama, name == "llama3_1_v2")


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("cohere", "Command R's"),
        ("deepseekv3", "DeepSeek's"),
        ("gemma3", "Gemma's"),
        ("glm4moe", "GLM's"),
        ("gptoss", "gpt-oss's"),
        ("mistral", "Mistral's"),
        ("phi3", "Phi-3's"),
        ("phi4", "Phi-4's"),
        ("qwen2_5_vl", "an altered ChatML"),
        ("qwen3", "Qwen3's"),
    ],
)
def test_other_families_are_refused_by_name(name, family, folder, tokenize):
    use_template(folder, name)
    assert f"looks like {family}" in tokenize(folder, status=1).stderr
