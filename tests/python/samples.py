"""Reads the table of op samples in tests/samples, and makes its tensors with PyTorch."""

import math
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch

DTYPES = {
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f64": torch.float64,
    "i64": torch.int64,
    "i32": torch.int32,
    "u8": torch.uint8,
    "bool": torch.bool,
}
FLOATS = ["f32", "f16", "bf16", "f64"]
GROUPS = {"floats": FLOATS, "numbers": [*FLOATS, "i64", "i32", "u8"], "all": list(DTYPES)}
LAYOUTS = ["row-major", "reversed", "gapped"]


@dataclass(frozen=True)
class Sample:
    op: str = ""
    place: str = ""
    words: tuple = ()
    types: tuple = tuple(FLOATS)
    error: float = 4
    roundings: float = 0
    flags: frozenset = field(default_factory=frozenset)


@dataclass(frozen=True)
class Variant:
    dtype: str
    layout: str = "row-major"
    specials: bool = False


@dataclass(frozen=True)
class DType:
    """A type as an argument, which each library spells in its own way."""

    name: str


def with_settings(sample, words):
    for word in words:
        name, _, value = word.partition("=")
        if name == "types":
            types = [each for group in value.split(",") for each in GROUPS.get(group, [group])]
            sample = replace(sample, types=tuple(types))
        elif name in ("error", "roundings"):
            sample = replace(sample, **{name: float(value)})
        else:
            flags = sample.flags - {name} if value == "False" else sample.flags | {name}
            sample = replace(sample, flags=flags)
    return sample


def read_samples():
    """The samples of each op, by its full name."""
    samples = {}
    for path in sorted((Path(__file__).parents[1] / "samples").glob("*.txt")):
        heading = Sample()
        for number, whole_line in enumerate(path.read_text().splitlines(), 1):
            line = whole_line.partition("#")[0]
            if line.startswith("op "):
                _, op, *settings = line.split()
                heading = with_settings(Sample(op), settings)
            elif line.strip():
                arguments, _, settings = line.partition(";")
                place = f"{path.name}:{number}"
                sample = replace(heading, place=place, words=tuple(arguments.split()))
                samples.setdefault(heading.op, []).append(with_settings(sample, settings.split()))
    return samples


def lay_out(tensor, layout):
    if layout == "reversed":
        backwards = list(range(tensor.dim()))[::-1]
        return tensor.permute(backwards).contiguous().permute(backwards)
    if layout == "gapped":
        return torch.stack([tensor, torch.ones_like(tensor)], -1)[..., 0]
    if layout == "channels-last" and tensor.dim() == 4:
        return tensor.clone(memory_format=torch.channels_last)
    return tensor


def draw(sizes, dtype, bounds, generator):
    if dtype.is_floating_point:
        low, high = bounds or (-2, 2)
        unit = torch.rand(sizes, dtype=torch.float64, generator=generator)
        return (low + (high - low) * unit).to(dtype)
    low, high = bounds or (0 if dtype == torch.uint8 else -4, 4)
    if dtype == torch.bool:
        low, high = int(low >= 1), int(high >= 1)
    return torch.randint(math.ceil(low), math.floor(high) + 1, sizes, generator=generator).to(dtype)


class Arguments:
    """One sample's arguments. The same sample and variant always give the same values."""

    def __init__(self, sample, variant):
        self.variant = variant
        self.generator = torch.Generator().manual_seed(len(" ".join(sample.words)))
        self.tested = []  # the tensors written `x`
        self.positional = []
        self.named = {}
        words = iter(sample.words)
        for word in words:
            name, _, value = word.rpartition("=")
            if name:
                self.named[name] = self.value(value, words)
            else:
                self.positional.append(self.value(value, words))

    def value(self, word, rest):
        if word == "(":
            return [self.tensor(each) for each in iter(lambda: next(rest), ")")]
        if word.startswith("["):
            return [self.value(each, rest) for each in word[1:-1].split(",") if each]
        if "[" in word:
            return self.tensor(word)
        if word.startswith('"'):
            return word[1:-1]
        if word in DTYPES:
            return DType(word)
        if word == "cpu":
            return word
        if word in ("True", "False", "None"):
            return {"True": True, "False": False, "None": None}[word]
        return int(word) if re.fullmatch(r"-?\d+", word) else float(word)

    def tensor(self, word):
        kind, sizes, bounds = re.fullmatch(r"(\w+)\[(.*)\](.*)", word).groups()
        wide = "f64" if self.variant.dtype == "f64" else "f32"
        dtype = DTYPES[{"x": self.variant.dtype, "w": wide}.get(kind, kind)]
        tensor = draw(
            [int(size) for size in sizes.split(",") if size],
            dtype,
            [float(bound) for bound in bounds.split(":")[1:]],
            self.generator,
        )
        if kind == "x" and self.variant.specials and tensor.numel():
            for special in (math.nan, math.inf, -math.inf, 0.0, -0.0):
                place = torch.randint(tensor.numel(), (), generator=self.generator)
                tensor.view(-1)[place] = special
        tensor = lay_out(tensor, self.variant.layout)
        if kind == "x":
            self.tested.append(tensor)
        return tensor
