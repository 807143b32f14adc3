"""Tensor, and how a Python call finds its op."""

import copy
import operator
import pickle
import weakref

import numpy as np
import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs

DTYPES = ["float32", "float16", "bfloat16", "float64", "int64", "int32", "uint8", "bool"]


def described(result):
    return str(result.dtype).split(".")[1], tuple(result.shape), result.tolist()


def agrees(program):
    """Runs `program(library)` on both libraries, and wants exactly the same tensor."""
    assert described(program(hs)) == described(program(torch))


def block(lib):
    return lib.arange(24.0).view(2, 3, 4)


@pytest.mark.parametrize(
    "data",
    [
        *(3, 2.5, True, [], [[], []], [1, 2.5], [True, 2], ((1, 2), [3, 4]), range(3), [2**62 + 1]),
        *(np.float16(2), np.arange(6).reshape(2, 3)[:, ::-1].copy().T, [np.float64(0.1), 1]),
        [np.int32(1), np.int32(2)],
    ],
    ids=repr,
)
def test_tensor_infers_type_and_shape(data):
    agrees(lambda lib: lib.tensor(data))


def test_tensor_copies_and_as_tensor_shares():
    array = np.zeros(2, np.float32)
    copied, shared = hs.tensor(array), hs.as_tensor(array)
    array[0] = 1
    assert (copied.tolist(), shared.tolist()) == ([0, 0], [1, 0])
    assert hs.as_tensor(shared) is shared
    assert hs.tensor([shared, copied]).tolist() == [[1, 0], [0, 0]]
    assert hs.tensor([0.1], dtype=hs.float64).item() == 0.1


def test_tensor_refuses_what_is_no_array():
    endless = []
    endless.append(endless)
    for data, error in [
        ([[1], [2, 3]], ValueError),
        ([1, [2]], ValueError),
        (endless, ValueError),
        (["a"], TypeError),
        (None, TypeError),
        ([2**64], OverflowError),
    ]:
        with pytest.raises(error):
            hs.tensor(data)
    with pytest.raises(ValueError, match="0 to 255"):
        hs.tensor([1, 256], dtype=hs.uint8)
    assert hs.tensor([2**64], dtype=hs.float32).item() == 2**64


@pytest.mark.parametrize(
    "program",
    [
        lambda lib: lib.zeros(2, 3),
        lambda lib: lib.zeros([2, 3], dtype=lib.long, device="cpu"),
        lambda lib: lib.zeros(size=(), device=lib.device("cpu"), dtype=float),
        lambda lib: lib.zeros(block(lib).shape[1:]),
        lambda lib: block(lib).view(np.int64(4), -1),
        lambda lib: block(lib).permute(2, 0, 1),
        lambda lib: lib.sum(input=block(lib), axis=(0, 2), keepdims=True),
        lambda lib: block(lib).sum(dtype=lib.float64),
        lambda lib: lib.add(block(lib), 2, alpha=3, out=None),
        lambda lib: lib.arange(3) * np.float32(0.5),
        lambda lib: np.int64(2) * lib.arange(3),
        lambda lib: lib.full((2,), True),
        lambda lib: lib.tensor([1, 2], dtype=float),
        lambda lib: lib.as_tensor([1.5, 0], dtype=bool),
        lambda lib: block(lib).to("cpu", lib.float16, True),
        lambda lib: block(lib).type(lib.int32).clip(2, 9),
        lambda lib: lib.concat(block(lib).gt(20).nonzero(as_tuple=True)),
        lambda lib: lib.nonzero(block(lib) > 20),
        lambda lib: block(lib) + np.ones(4, np.float32),
        lambda lib: lib.nn.init.xavier_uniform_(tensor=block(lib), gain=0),
        lambda lib: lib.full((2,), 7),
        lambda lib: block(lib).narrow(2, lib.tensor(1), 2),
        lambda lib: lib.cat([lib.ones(1) * i for i in range(20)]),
        lambda lib: block(lib).split([1, 3], dim=2)[1],
        lambda lib: block(lib).where(block(lib) > 5, -1.0),
        lambda lib: block(lib).mT,
        lambda lib: block(lib)[0].T,
        lambda lib: block(lib).half().new_full((2,), 3),
        lambda lib: block(lib).long().new_ones(2, 1),
        lambda lib: block(lib).to("cpu", lib.int32),
        lambda lib: block(lib).to(lib.ones(1).double()),
        lambda lib: lib.Tensor([1, 2]),
    ],
)
def test_calls_match_as_in_pytorch(program):
    agrees(program)


def test_written_arguments_come_back():
    x, out = hs.ones(2), hs.empty(0)
    assert hs.add(x, x, out=out) is out
    assert out.tolist() == [2, 2]
    assert x.mul_(3) is x
    assert x.to(hs.float32) is x
    assert x.to(hs.float32, True) is x
    assert x.to(hs.float32, False, True).data_ptr() != x.data_ptr()
    assert x.to(hs.float32, copy=True).data_ptr() != x.data_ptr()


def test_several_results_are_a_named_tuple():
    result = hs.tensor([3.0, 1.0, 2.0]).sort()
    assert (result.values.tolist(), result.indices.tolist()) == ([1, 2, 3], [1, 2, 0])
    assert result[0] is result.values


@pytest.mark.parametrize(
    "call",
    [
        lambda x: hs.mm(x, 1),
        lambda x: hs.mm(x),
        lambda x: hs.mm(x, x, x),
        lambda x: hs.mm(x, x, mat2=x),
        lambda x: hs.mm(x, x, colour=1),
        lambda x: hs.mm(x, x, requires_grad=True),
        lambda x: hs.mm(x, None),
    ],
)
def test_a_failed_match_lists_the_signatures(call):
    with pytest.raises(TypeError, match=r"(?s)mm\(\) got \(Tensor.*mm\(Tensor self, Tensor mat2\)"):
        call(hs.ones(1, 1))


def test_a_number_never_stands_in_for_a_gradient_or_an_int():
    with pytest.raises(TypeError):
        hs.full((2,), hs.tensor(1.0, requires_grad=True))
    with pytest.raises(TypeError, match="float"):
        hs.zeros(2, 3.0)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: hs.ones(2) + hs.ones(3), RuntimeError, "broadcast"),
        (lambda: hs.ones(2)[2], IndexError, "out of range"),
        (lambda: hs.ones(2)[hs.tensor([5])], IndexError, "5"),
        (lambda: hs.ones(2).sum(3), IndexError, "dimension 3"),
        (lambda: hs.ones(2)[0, 0], IndexError, "too many"),
        (lambda: hs.ones(2)[0.5], IndexError, "float"),
        (lambda: hs.empty(2**40, 2**40), RuntimeError, "overflow"),
        (lambda: hs.ones(2).item(), RuntimeError, "one element"),
        (lambda: bool(hs.ones(2)), RuntimeError, "ambiguous"),
        (lambda: hs.ones(2, device="cuda"), RuntimeError, "CUDA"),
        (lambda: hs.arange(2).requires_grad_(), RuntimeError, "floating"),
    ],
)
def test_an_error_names_its_cause_and_is_cleared(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
    assert hs.ones(2).sum().item() == 2


def test_the_memory_limit_raises():
    hs.memory.set_limit(hs.memory.memory_allocated() + 2**20)
    try:
        with pytest.raises(MemoryError):
            hs.zeros(2**20)
    finally:
        hs.memory.set_limit(None)


ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow"]


@pytest.mark.parametrize("name", [*ARITHMETIC, "eq", "ne", "lt", "le", "gt", "ge"])
def test_operators(name):
    apply = getattr(operator, name)
    agrees(lambda lib: apply(lib.tensor([1.0, -2, 4]), lib.tensor([[2.0], [4]])))
    agrees(lambda lib: apply(lib.tensor([1.0, -2, 4]), 2))
    agrees(lambda lib: apply(2, lib.tensor([1.0, -2, 4])))


@pytest.mark.parametrize("name", ARITHMETIC)
def test_in_place_operators_write_their_operand(name):
    x = hs.tensor([3.0, 8.0])
    assert getattr(operator, "i" + name)(x, 2) is x
    assert x.tolist() == [getattr(operator, name)(value, 2) for value in (3.0, 8.0)]


def test_other_operators():
    agrees(lambda lib: -abs(block(lib) - 9) @ block(lib).mT)
    agrees(lambda lib: ~(block(lib) > 3) | (block(lib) > 9) & (block(lib) < 20) ^ True)
    assert operator.eq(hs.ones(1), None) is False
    with pytest.raises(TypeError, match="unsupported operand"):
        hs.ones(1) + "1"


KEYS = [
    lambda lib: -1,
    lambda lib: (),
    lambda lib: np.s_[1, 2, 3],
    lambda lib: np.s_[..., 1::2],
    lambda lib: np.s_[None, :, -2:, None, 0],
    lambda lib: np.s_[:, 5:, :100],
    lambda lib: np.s_[np.int64(1), lib.tensor(2)],
    lambda lib: np.s_[:, : lib.tensor(2)],
    lambda lib: [1, 0],
    lambda lib: np.s_[:, []],
    lambda lib: np.s_[:, [[0], [2]], [1, -1]],
    lambda lib: np.s_[[0, 1], :, [3, 0]],
    lambda lib: np.s_[0, :, np.array([3, 0])],
    lambda lib: block(lib) % 5 == 0,
    lambda lib: np.s_[block(lib)[..., 0] > 6, 1:],
    lambda lib: np.s_[..., [True, False, True, False]],
    lambda lib: True,
    lambda lib: np.s_[:, False],
]


@pytest.mark.parametrize("key", KEYS)
def test_subscripts_read_write_and_pass_gradients(key):
    def written(lib, value):
        x = block(lib)
        x[key(lib)] = value(x)
        return x

    def gradient(lib):
        x = block(lib).requires_grad_()
        y = x * 1
        y[key(lib)] *= 3
        (y.sum() + (x[key(lib)] ** 2).sum()).backward()
        return x.grad

    agrees(lambda lib: block(lib)[key(lib)])
    agrees(lambda lib: written(lib, lambda x: -1))
    agrees(lambda lib: written(lib, lambda x: -x[key(lib)]))
    agrees(gradient)


def test_python_protocols():
    x = hs.tensor([[1, 2], [3, 4]])
    assert [row.tolist() for row in x] == x.tolist()
    assert (len(x), 3 in x, 5 in x) == (2, True, False)
    assert (int(x[1, 0]), "abc"[x[0, 0]], f"{x.float().mean():.2f}") == (3, "b", "2.50")
    assert (x.size(), x.size(-1), x.T.stride(), x.dim(), x.numel()) == ((2, 2), 2, (1, 2), 2, 4)
    assert x.is_contiguous()
    assert not x.T.is_contiguous()
    assert len({x, x, x.clone()}) == 2
    assert weakref.ref(x)() is x


@pytest.mark.parametrize(
    "program",
    [
        block,
        lambda lib: lib.tensor([0.5, -12.25, 0, float("nan")]),
        lambda lib: lib.tensor([1e-6, 2.0], dtype=lib.float64),
        lambda lib: lib.tensor([True, False]),
        lambda lib: lib.tensor(2.0, requires_grad=True),
        lambda lib: lib.arange(40),
        lambda lib: lib.arange(2000).view(50, 40),
        lambda lib: lib.zeros(0, 3),
    ],
)
def test_repr_is_pytorchs(program):
    assert repr(program(hs)) == repr(program(torch)).replace("torch.", "halfstep.")


class Labelled(hs.Tensor):
    pass


@pytest.mark.parametrize("name", DTYPES)
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_keep_class_attributes_and_elements(name, duplicate):
    source = block(hs).to(getattr(hs, name)).mT
    x = Labelled(source).requires_grad_(source.is_floating_point())
    x.label = [hs.relu]
    assert x.data_ptr() == source.data_ptr()
    twin = duplicate(x)
    assert (type(twin), twin.label, twin.requires_grad) == (Labelled, x.label, x.requires_grad)
    assert described(twin) == described(x)
    assert twin.data_ptr() != x.data_ptr()


def test_whole_tensor_comparisons():
    x = hs.tensor([1.0, hs.inf, hs.nan])
    assert x[:2].equal(x[:2])
    assert not hs.equal(x[:1], x[:1, None])
    assert hs.allclose(x, x + 1e-6, equal_nan=True)
    assert hs.isclose(x, hs.tensor([1.001, -hs.inf, hs.nan])).tolist() == [False] * 3


@pytest.mark.parametrize("name", DTYPES[:-1])
def test_limits(name):
    fields = ["bits", "min", "max"] + ["eps", "tiny", "resolution"] * ("float" in name)
    kind = "finfo" if "float" in name else "iinfo"
    ours, theirs = (getattr(lib, kind)(getattr(lib, name)) for lib in (hs, torch))
    assert [getattr(ours, field) for field in fields] == [getattr(theirs, f) for f in fields]


def test_seeds_and_states_repeat_draws():
    hs.manual_seed(5)
    first, state, second = hs.rand(4), hs.get_rng_state(), hs.rand(4)
    assert not first.equal(second)
    hs.set_rng_state(state)
    assert hs.rand(4, generator=hs.Generator().manual_seed(5)).equal(first)
    assert hs.rand(4).equal(second)


def test_normal_gives_each_element_its_own_distribution():
    hs.manual_seed(0)
    count = 20000
    mean, std = hs.tensor([-3.0, 5]), hs.tensor([0.5, 2])
    for draws, means, stds in [
        (hs.normal(mean.expand(count, 2), std), mean, std),
        (hs.normal(mean, std.expand(count, 2)), mean, std),
        (hs.normal(mean.expand(count, 2), 3), mean, 3),
        (hs.normal(4, std.expand(count, 2)), 4, std),
        (hs.normal(4, 3, size=(count, 2)), 4, 3),
    ]:
        standard = (draws - means) / stds
        assert standard.mean(0).abs().max() < 4 / count**0.5
        assert (standard.std(0) - 1).abs().max() < 4 / (2 * count) ** 0.5
    hs.normal(mean.requires_grad_(), std.requires_grad_()).sum().backward()
    assert mean.grad.tolist() == std.grad.tolist() == [0, 0]
    with pytest.raises(ValueError, match="negative"):
        hs.normal(mean, -std)


def test_rounding_to_more_decimals_than_a_type_has():
    x = hs.tensor([0, 1.5, -3e38])
    assert x.round(decimals=50).tolist() == x.tolist()
    assert x.round(decimals=-50).tolist() == [0, 0, 0]


def test_a_bool_is_not_a_dimension():
    for reduce, dim in [(hs.std, False), (hs.var, True), (hs.sum, [True])]:
        with pytest.raises(TypeError, match="bool"):
            reduce(block(hs), dim)
