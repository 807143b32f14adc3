"""The ids must be those of the tokenizers library, for real files and for ones built with it."""

import ctypes
import json
import random
import sys
from pathlib import Path

import pytest
from tokenizers import (
    AddedToken,
    Regex,
    Tokenizer,
    decoders,
    models,
    normalizers,
    pre_tokenizers,
    processors,
    trainers,
)

ROOT = Path(__file__).parents[2]
PROSE = "".join(path.read_text() for path in sorted((ROOT / "docs").glob("*.md")))[:150_000]


def word_pattern(digits):
    """The pattern of Qwen2 and Llama 3, which differ in how they take digits."""
    return (
        r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|"
        + digits
        + r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
    )


FRAGMENTS = [
    *" \t\n\r\v\f\0\x04\x1c\x7f\x85\xa0\xad\u1680\u180e\u2003\u200b\u200d\u2028\u3000\ufeff",
    *"aAzZ_019-.,!?<|>",
    *["  ", "   ", "\n\n", "\r\n", " \n", "--", "1234567", "the", " the", " tensor", "Scale"],
    *["'s", "'S", "'\u017f", "'ß", "'\ufb06", "'ll", "'Re", "'"],
    *"éÅİΣǅ½²Ⅷ٣中한😀\u212b\ufb01\ufdfa\u0958\u0f73\u1e9b\uff9e\u304b\u3099\u24b6",
    *"\u0301\u0323\u0334\u0338\u0344\u0345\u09c7\u09be\u0dd9\u0dcf\u0dca",
    *"\u1100\u1161\u11a7\u11a8\uac00\u3131\u314f",
    *"\u07fd\u1abf\u32ff\ua7cb\U00011935\U00011930\U00016130\U00031350\U00011de0",
    *["<|end|>", "<|end", "<|endoftext|>", "<|im_end|>", "<l>", "<r>", "<lr>", "word", "CAFÉ"],
]


def random_texts(count):
    draw = random.Random(0)

    def fragment():
        if draw.random() < 0.9:
            return draw.choice(FRAGMENTS)
        return chr(draw.choice([draw.randrange(0x80, 0x3400), draw.randrange(0xE000, 0x20000)]))

    return ["".join(fragment() for _ in range(draw.randrange(24))) for _ in range(count)]


TEXTS = random_texts(1500)


@pytest.fixture(scope="module")
def encoder(library):
    """Gives, for a tokenizer.json, a function from text to ids."""
    pointer, integer = ctypes.c_void_p, ctypes.c_int64

    def declare(name, result, *arguments):
        return ctypes.CFUNCTYPE(result, *arguments)((name, library))

    load = declare("hst_tokenizer_load", pointer, pointer, ctypes.c_char_p)
    encode = declare("hst_tokenizer_encode", pointer, pointer, pointer, ctypes.c_char_p, integer)
    count = declare("hst_tensor_count", integer, pointer, pointer)
    data = declare("hst_tensor_data", ctypes.POINTER(integer), pointer, pointer)
    message = declare("hst_error_message", ctypes.c_char_p, pointer)
    contexts = []

    def open_file(path):
        context = declare("hst_ctx_new", pointer)()
        contexts.append(context)
        tokenizer = load(context, bytes(path))

        def ids_of(text):
            ids = encode(context, tokenizer, text.encode(), len(text.encode()))
            assert ids, message(context)
            return data(context, ids)[: count(context, ids)]

        return ids_of

    yield open_file
    for context in contexts:
        declare("hst_ctx_free", None, pointer)(context)


@pytest.fixture(scope="module")
def trained():
    """A vocabulary whose merges reach across any edge, so that a wrong split changes the ids."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = byte_level()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=2500, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator([*TEXTS, *PROSE[:20_000].splitlines()], trainer)
    model = json.loads(tokenizer.to_str())["model"]
    return model["vocab"], [tuple(pair) for pair in model["merges"]]


def byte_level(prefix=False, regex=False):
    return pre_tokenizers.ByteLevel(add_prefix_space=prefix, use_regex=regex)


def build(vocab, merges, *splits, normalizer=None, last=None, **options):
    tokenizer = Tokenizer(models.BPE(vocab, merges, **options))
    tokenizer.normalizer = normalizer
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([*splits, last or byte_level()])
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(["<|end|>", "<|endoftext|>"])
    return tokenizer


def qwen2(vocab, merges):
    split = pre_tokenizers.Split(Regex(word_pattern(r"\p{N}")), "isolated")
    return build(vocab, merges, split, normalizer=normalizers.NFC())


def llama3(vocab, merges):
    split = pre_tokenizers.Split(Regex(word_pattern(r"\p{N}{1,3}")), "isolated")
    tokenizer = build(vocab, merges[:-1000], split, ignore_merges=True)
    special = [("<|end|>", tokenizer.token_to_id("<|end|>"))]
    template = processors.TemplateProcessing("<|end|> $A", special_tokens=special)
    tokenizer.post_processor = processors.Sequence([processors.ByteLevel(), template])
    return tokenizer


def added_tokens(vocab, merges):
    normalizer = normalizers.Sequence([normalizers.NFKD(), normalizers.Lowercase()])
    tokenizer = build(vocab, merges, normalizer=normalizer, last=byte_level(True, True))
    tokenizer.add_tokens(
        [
            AddedToken("<l>", lstrip=True, normalized=False),
            AddedToken("<r>", rstrip=True, normalized=False),
            AddedToken("<lr>", lstrip=True, rstrip=True),
            AddedToken("word", single_word=True, normalized=False),
            AddedToken("Café"),
            AddedToken("<|end", normalized=False),
            AddedToken("   ", normalized=False),
        ]
    )
    return tokenizer


def missing_bytes(**options):
    def make(vocab, merges):
        kept = [token for token in vocab if not {"z", "â", "Ģ"} & set(token)]
        merges = [pair for pair in merges if not {"z", "â", "Ģ"} & set("".join(pair))]
        vocab = {token: index for index, token in enumerate([*kept, "<unk>"])}
        return build(vocab, merges, pre_tokenizers.Digits(), **options)

    return make


STYLES = {
    "qwen2": qwen2,
    "llama3": llama3,
    "added": added_tokens,
    "skipped bytes": missing_bytes(),
    "unk": missing_bytes(unk_token="<unk>"),
    "fused unk": missing_bytes(unk_token="<unk>", fuse_unk=True),
}


@pytest.fixture
def compare(encoder, tmp_path):
    def check(tokenizer, texts):
        path = tmp_path / "tokenizer.json"
        tokenizer.save(str(path))
        ids_of = encoder(path)
        encodings = Tokenizer.from_file(str(path)).encode_batch_fast(texts)
        for text, wanted in zip(texts, encodings, strict=True):
            assert ids_of(text) == wanted.ids, ascii(text[:200])

    return check


@pytest.mark.parametrize("name", ["distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"])
def test_real_tokenizers(name, snapshot, encoder, halfstep, tmp_path):
    folder = snapshot(name)
    reference = Tokenizer.from_file(str(folder / "tokenizer.json"))
    ids_of = encoder(folder)
    for text in TEXTS:
        assert ids_of(text) == reference.encode(text).ids, ascii(text)

    text = PROSE + "".join(TEXTS).replace("\r", "").replace("\0", "")
    (tmp_path / "text").write_text(text)
    printed = halfstep("tokenize", "--model", folder, tmp_path / "text").stdout
    assert json.loads(printed) == reference.encode(text).ids


@pytest.mark.parametrize("style", STYLES)
def test_built_tokenizers(style, trained, compare):
    compare(STYLES[style](*trained), [*TEXTS, PROSE[:30_000]])


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC", "NFKD", "Lowercase"])
def test_normalizers(form, trained, compare):
    compare(build(*trained, normalizer=getattr(normalizers, form)()), TEXTS)


@pytest.mark.parametrize("invert", [False, True])
@pytest.mark.parametrize(
    "behavior", ["isolated", "removed", "merged_with_previous", "merged_with_next", "contiguous"]
)
def test_split_behaviors(behavior, invert, trained, compare):
    pattern = Regex(r"[^\S\n]|\p{P}{1,2}|(?<=\d)\P{N}|^\p{Lu}|\p{M}$|[\u4e00-\x{9fff}]")
    splits = [pre_tokenizers.Split(each, behavior, invert) for each in (pattern, ".")]
    compare(build(*trained, *splits[: 1 if invert else 2]), TEXTS[:500])


def test_long_runs(trained, compare):
    compare(llama3(*trained), [run * 200_000 + "x" for run in (" ", "\n", "a", "1")])


def test_every_character_is_a_letter_a_digit_a_space_or_none_alike(trained, compare):
    assigned = [*range(0xD800), *range(0xE000, 0x20000), *range(0x20000, sys.maxunicode, 97)]
    classes = pre_tokenizers.Split(Regex(r"\p{L}(?=l)|\p{N}(?=n)|\s(?=s)"), "removed")
    vocab = {token: index for index, token in enumerate(pre_tokenizers.ByteLevel.alphabet())}
    texts = [mark.join(map(chr, assigned)) for mark in "lns"]
    compare(build(vocab, [], classes), texts)
