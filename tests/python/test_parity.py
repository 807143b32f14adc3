"""Compares every public op with PyTorch: values, result types and gradients.

Each sample in tests/samples goes to both libraries as written, in each of its types and layouts.
The result must have the type that PyTorch's has. Its elements, and the gradients, must be within
the sample's bounds of what PyTorch computes in f64 from the same inputs. Inner ops have no
counterpart, and are reached through the public ones. An op that PyTorch lacks, or that differs from
it on purpose, has an entry in oracles.py.

    PYTHONPATH=build/python python -m pytest tests/python/test_parity.py -x -q -k 'add or relu'
"""

import json
import warnings
from importlib import resources

import pytest
import torch
from oracles import find_oracle
from samples import DTYPES, FLOATS, LAYOUTS, Arguments, DType, Variant, read_samples

import halfstep

TABLE = json.loads(resources.files("halfstep").joinpath("ops.json").read_text())["ops"]
FORMS = {
    entry["forms"][0]["full_name"]: entry["forms"][0] for entry in TABLE if not entry["element"]
}
SAMPLES = read_samples()
LARGE_SAMPLE = 4096
NARROW_GRADIENT_ROUNDINGS = 8
# Two correct f64 programs differ by their order of operations and their libraries' last bits.
F64_UNIT = 2.0**-48

torch.set_num_threads(1)


def rounding_unit(dtype):
    return F64_UNIT if dtype == torch.float64 else torch.finfo(dtype).eps / 2


def strided_copy(tensor):
    copy = torch.empty_strided(tensor.shape, tensor.stride(), dtype=tensor.dtype)
    return copy.copy_(tensor)


class Side:
    """One library's copy of a sample's arguments, and the call on them."""

    def __init__(self, library, function, form, arguments, convert, differentiate=False):
        self.library = library
        self.leaves = []
        self.written = []

        def translate(value, is_written):
            if isinstance(value, list):
                return [translate(each, is_written) for each in value]
            if isinstance(value, DType):
                return getattr(library, str(DTYPES[value.name]).removeprefix("torch."))
            if not isinstance(value, torch.Tensor):
                return value
            tensor = convert(value)
            if differentiate and any(value is each for each in arguments.tested):
                self.leaves.append(tensor.requires_grad_())
                tensor = tensor.clone() if is_written else tensor
            if is_written:
                self.written.append(tensor)
            return tensor

        schema = {each["name"]: each for each in form["arguments"]}
        positional, named = [], {}
        for value, each in zip(arguments.positional, form["arguments"], strict=False):
            if each["keyword_only"]:
                named[each["name"]] = translate(value, each["written"])
            else:
                positional.append(translate(value, each["written"]))
        for name, value in arguments.named.items():
            named[name] = translate(value, schema[name]["written"])

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            returned = function(*positional, **named)
        results = list(returned) if isinstance(returned, tuple | list) else [returned]
        self.results = results + self.written if form["form"] == "functional" else self.written

    def gradients(self, positions, weights):
        """Of the weighted sum of some results; zeros for a leaf that they do not depend on."""
        results = [self.results[position] for position in positions]
        weights = [weight.to(result.dtype) for weight, result in zip(weights, results, strict=True)]
        found = self.library.autograd.grad(results, self.leaves, weights, allow_unused=True)
        return [
            leaf.new_zeros(leaf.shape) if gradient is None else gradient
            for gradient, leaf in zip(found, self.leaves, strict=True)
        ]


def to_ours(tensor):
    return halfstep.from_dlpack(strided_copy(tensor))


def to_theirs(tensor):
    return torch.from_dlpack(tensor.detach())


def widen(tensor):
    return tensor.double().clone() if tensor.is_floating_point() else tensor.clone()


def pytorch_side(sample, arguments, convert, differentiate=False):
    """PyTorch's run. It takes fewer types of index than we do, so those may have to be i64."""
    run = (torch, find_oracle(sample.op), FORMS[sample.op], arguments)
    try:
        return Side(*run, convert, differentiate)
    except (RuntimeError, IndexError):

        def with_long_indices(tensor):
            is_tested = any(tensor is each for each in arguments.tested)
            is_index = tensor.dtype in (torch.uint8, torch.int32) and not is_tested
            return convert(tensor.long() if is_index else tensor)

        return Side(*run, with_long_indices, differentiate)


def expect_close(what, got, expected, relative, absolute):
    assert got.shape == expected.shape, f"{what} has the sizes {got.shape}, not {expected.shape}"
    rounded = expected.to(got.dtype)
    good = (got == rounded) | (got.isnan() & rounded.isnan())
    if got.is_floating_point():
        size = expected.double().abs()
        bound = relative * size + absolute * size.clamp(min=1)
        good |= rounded.isfinite() & ((got.double() - expected.double()).abs() <= bound)
    if not good.all():
        place = tuple((~good).nonzero()[0].tolist())
        raise AssertionError(f"{what}{list(place)} is {got[place]}, not {expected[place]}")


def check_values(sample, variant, ours, expected):
    tested = DTYPES[variant.dtype]
    assert len(ours.results) == len(expected.results)
    for index, (result, wanted) in enumerate(zip(ours.results, expected.results, strict=True)):
        got = to_theirs(result)
        assert got.shape == wanted.shape, f"result {index} is {got.shape}, not {wanted.shape}"
        if sample.flags & {"random", "unset"}:
            continue
        arithmetic = torch.float64 if got.dtype == tested == torch.float64 else torch.float32
        absolute = sample.error * rounding_unit(arithmetic)
        if tested in (torch.float16, torch.bfloat16):
            absolute += sample.roundings * rounding_unit(tested)
        relative = rounding_unit(got.dtype) if got.is_floating_point() else 0
        expect_close(f"result {index}", got, wanted.detach(), relative, absolute)


def check_types(sample, arguments, ours):
    try:
        native = pytorch_side(sample, arguments, strided_copy)
    except RuntimeError as error:
        if "not implemented" in str(error).lower():
            return
        raise
    assert [to_theirs(each).dtype for each in ours.results] == [
        each.dtype for each in native.results
    ]


def check_gradients(sample, variant, ours, expected):
    flowing = [i for i, result in enumerate(expected.results) if result.requires_grad]
    assert flowing == [i for i, result in enumerate(ours.results) if result.requires_grad]
    if not flowing:
        return
    generator = torch.Generator().manual_seed(1)
    weights = [
        (torch.rand(expected.results[i].shape, generator=generator) * 2 - 1)
        .bfloat16()
        .half()
        .double()
        for i in flowing
    ]
    got = ours.gradients(flowing, [to_ours(weight) for weight in weights])
    tested = DTYPES[variant.dtype]
    bound = (NARROW_GRADIENT_ROUNDINGS + sample.roundings) * rounding_unit(tested)
    bound += sample.error * rounding_unit(torch.promote_types(tested, torch.float32))
    for index, pair in enumerate(zip(got, expected.gradients(flowing, weights), strict=True)):
        assert to_theirs(pair[0]).dtype == tested
        expect_close(f"gradient {index}", to_theirs(pair[0]), pair[1], 0, bound)


def check(sample, variant):
    """Returns whether there was anything to compare: PyTorch refuses some integer types."""
    form = FORMS[sample.op]
    arguments = Arguments(sample, variant)
    differentiate = (
        variant.dtype in FLOATS
        and not variant.specials
        and not sample.flags & {"no_gradient", "unset", "random"}
        and len(form["returns"]) > 0
    )
    try:
        expected = pytorch_side(sample, arguments, widen, differentiate)
    except (RuntimeError, TypeError):
        if variant.dtype in FLOATS:
            raise
        return False
    function = getattr(halfstep.ops, form["name"])
    ours = Side(halfstep, function, form, arguments, to_ours, differentiate)
    check_values(sample, variant, ours, expected)
    check_types(sample, arguments, ours)
    if differentiate:
        check_gradients(sample, variant, ours, expected)
    return True


def variants_of(sample):
    is_large = any(each.numel() > LARGE_SAMPLE for each in Arguments(sample, Variant("f32")).tested)
    layouts = LAYOUTS[:1] if "contiguous" in sample.flags or is_large else LAYOUTS
    if "channels_last" in sample.flags:
        layouts = [*layouts, "channels-last"]
    for dtype in sample.types:
        yield from (Variant(dtype, layout) for layout in layouts)
        if "specials" in sample.flags and dtype in FLOATS:
            yield Variant(dtype, specials=True)


def test_every_op_has_a_sample():
    assert [name for name in FORMS if name not in SAMPLES] == []


PUBLIC = [name for name in FORMS if name[0] != "_" or "_foreach_" in name]


# record_stream has no values to compare, and PyTorch's CPU refuses it.
@pytest.mark.parametrize("name", [name for name in PUBLIC if name != "record_stream"])
def test_op_matches_pytorch(name):
    compared = 0
    for sample in SAMPLES[name]:
        for variant in variants_of(sample):
            try:
                compared += check(sample, variant)
            except Exception as error:
                error.add_note(f"{sample.place}: {name} {' '.join(sample.words)}, {variant}")
                raise
    assert compared > 0
