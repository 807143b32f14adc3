"""Compares every foreach op of the table with PyTorch's, called by the same words."""

import json
from importlib import resources

import pytest
import torch

import halfstep

TABLE = json.loads(resources.files("halfstep").joinpath("ops.json").read_text())["ops"]
FORMS = {form["full_name"]: form for entry in TABLE if entry["element"] for form in entry["forms"]}
ADDITIONS = {"square", "exp2", "fill"}
SIZES = [(3, 37), (), (20000,), (0,)]
# Every op is defined, and well conditioned, from 0.2 to 0.8.
NUMBERS = [0.3, 0.75, 0.5, 0.25]


def draw(sizes, dtype, generator):
    return (torch.rand(sizes, generator=generator) * 0.6 + 0.2).to(dtype)


def make_arguments(form, dtypes):
    generator = torch.Generator().manual_seed(4)
    values = {}
    for argument in form["arguments"]:
        name = argument["name"]
        if argument["base"] == "Tensor" and argument["list"]:
            values[name] = [
                draw(*pair, generator=generator) for pair in zip(SIZES, dtypes, strict=True)
            ]
        elif argument["base"] == "Tensor":
            values[name] = torch.tensor(NUMBERS if name == "scalars" else 0.75, dtype=dtypes[0])
        elif argument["base"] in ("Scalar", "float"):
            values[name] = NUMBERS if argument["list"] else 3 if name == "ord" else NUMBERS[1]
    return values


def op_of(form):
    return form["name"].removeprefix("_foreach_").rstrip("_")


ORDINARY = {
    "addcmul": lambda x, a, b, value: x.addcmul(a, b, value=float(value)),
    "addcdiv": lambda x, a, b, value: x.addcdiv(a, b, value=float(value)),
    "maximum": lambda x, other: x.maximum(torch.as_tensor(other, dtype=x.dtype)),
    "minimum": lambda x, other: x.minimum(torch.as_tensor(other, dtype=x.dtype)),
    "copy": torch.Tensor.copy_,
    "fill": torch.Tensor.fill_,
}


def loop_of(form):
    """PyTorch's ordinary op on each index. Not all of its foreach ops have derivatives."""
    op = ORDINARY.get(op_of(form)) or getattr(torch, op_of(form))

    def at(value, index):
        is_packed = isinstance(value, torch.Tensor) and value.dim() == 1
        return value[index] if is_packed or isinstance(value, list) else value

    return lambda *values, **named: [
        op(*(at(value, index) for value in values), **named) for index in range(len(SIZES))
    ]


def oracle(form):
    return loop_of(form) if op_of(form) in ADDITIONS else getattr(torch, form["name"])


def call(function, form, values, convert, records):
    """Returns the results, and the leaves that they were made from."""
    leaves = []

    def translate(value):
        if isinstance(value, torch.Tensor):
            return convert(value)
        if not isinstance(value, list) or not isinstance(value[0], torch.Tensor):
            return value
        tensors = [convert(each).requires_grad_(records) for each in value]
        leaves.extend(tensors)
        return [each.clone() for each in tensors]

    given = [each for each in form["arguments"] if each["name"] in values]
    positional = [translate(values[each["name"]]) for each in given if not each["keyword_only"]]
    named = {each["name"]: values[each["name"]] for each in given if each["keyword_only"]}
    return function(*positional, **named), leaves


def to_ours(tensor):
    return halfstep.from_dlpack(tensor.clone())


def widen(tensor):
    return tensor.double().clone()


def expect_close(got, expected):
    """Within one rounding to its type, after arithmetic in f32."""
    got = torch.from_dlpack(got)
    arithmetic = 4 * 2.0**-24
    rounding = torch.finfo(got.dtype).eps / 2
    torch.testing.assert_close(got.double(), expected, rtol=rounding + arithmetic, atol=arithmetic)


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(
    ("route", "dtypes"),
    [
        ("fast", [torch.float32] * 4),
        ("fast", [torch.bfloat16] * 4),
        ("slow", [torch.float16, torch.float32, torch.bfloat16, torch.float32]),
    ],
)
def test_values_and_types_match_pytorch(name, route, dtypes):
    form = FORMS[name]
    values = make_arguments(form, dtypes)
    before = getattr(halfstep.foreach_calls(), route)
    got, _ = call(getattr(halfstep, form["name"]), form, values, to_ours, False)
    assert getattr(halfstep.foreach_calls(), route) == before + 1
    expected, _ = call(oracle(form), form, values, widen, False)
    native, _ = call(oracle(form), form, values, torch.clone, False)
    assert [torch.from_dlpack(each).dtype for each in got] == [each.dtype for each in native]
    for pair in zip(got, expected, strict=True):
        expect_close(*pair)


@pytest.mark.parametrize("name", FORMS)
def test_gradients_match_pytorch(name):
    form = FORMS[name]
    values = make_arguments(form, [torch.float64] * 4)
    sides = []
    for library, function, convert in (
        (halfstep, getattr(halfstep, form["name"]), to_ours),
        (torch, loop_of(form), widen),
    ):
        results, leaves = call(function, form, values, convert, True)
        total = sum((each * each).sum() for each in results)
        sides.append(library.autograd.grad(total, leaves))
    for got, expected in zip(*sides, strict=True):
        torch.testing.assert_close(torch.from_dlpack(got), expected, rtol=1e-12, atol=1e-12)


def test_arguments_have_pytorchs_names_and_defaults():
    def shown(arguments):
        return [(each.name, each.kwarg_only, each.default_value) for each in arguments]

    compared = 0
    for form in FORMS.values():
        if op_of(form) not in ADDITIONS:
            packet = getattr(torch.ops.aten, form["name"])
            overload = form["overload"] or ("Scalar" if "norm" in form["name"] else "default")
            ours = [(a["name"], a["keyword_only"], a.get("default")) for a in form["arguments"]]
            assert ours == shown(getattr(packet, overload)._schema.arguments), form["full_name"]
            compared += 1
    assert compared > 100


def test_a_list_of_numbers_keeps_the_kind_of_each():
    large = 2**53 + 1
    tensors = [halfstep.tensor([0]), halfstep.tensor([0]), halfstep.tensor([False])]
    sums = halfstep._foreach_add(tensors, [large, 0.5, True])
    assert [each.dtype for each in sums] == [halfstep.int64, halfstep.float32, halfstep.bool]
    assert [each.item() for each in sums] == [large, 0.5, True]


def test_an_in_place_form_returns_its_list():
    tensors = [halfstep.ones(2)]
    assert halfstep._foreach_add_(tensors, 1) is tensors
    assert halfstep._foreach_zero_(tensors) is tensors


def test_empty_lists_are_fine():
    assert halfstep._foreach_add([], []) == ()
    assert halfstep._foreach_mul_([], 2) == []


def test_bad_operands_are_refused():
    tensors = [halfstep.ones(2), halfstep.ones(2)]
    with pytest.raises(RuntimeError, match="self has 2 and scalars has 1"):
        halfstep._foreach_add_(tensors, [1])
    with pytest.raises(TypeError, match=r"list of int \| str"):
        halfstep._foreach_add_(tensors, [1, "2"])
    assert tensors[0].tolist() == [1, 1]
