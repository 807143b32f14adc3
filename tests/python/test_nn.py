"""halfstep.nn against torch.nn. Each case is written once, as a function of the library."""

import copy
import inspect
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pytest
import torch

import halfstep
from halfstep import nn

both_libraries = pytest.mark.parametrize("library", [halfstep, torch], ids=["halfstep", "torch"])


def normal(*sizes: int, seed: int = 0) -> np.ndarray:
    return np.asarray(np.random.default_rng([seed, *sizes]).normal(size=sizes), dtype=np.float32)


def fractions(*sizes: int, seed: int = 0) -> np.ndarray:
    return np.random.default_rng([seed, *sizes]).uniform(0.1, 0.9, sizes).astype(np.float32)


def convert(library: Any, value: Any) -> Any:
    return library.from_numpy(value.copy()) if isinstance(value, np.ndarray) else value


def array_of(tensor: Any) -> np.ndarray:
    return np.asarray(tensor.detach().numpy())


def assert_close(ours: Any, theirs: Any, what: str = "") -> None:
    if ours is None or theirs is None:
        assert ours is theirs, what
    else:
        np.testing.assert_allclose(
            array_of(ours), array_of(theirs), rtol=1e-4, atol=1e-5, err_msg=what, strict=True
        )


@dataclass
class Case:
    """A layer, its constructor's arguments, and those of a call."""

    name: str
    args: tuple[Any, ...]
    inputs: list[Any]
    kwargs: dict[str, Any] = field(default_factory=dict)
    call: dict[str, Any] = field(default_factory=dict)

    def build(self, library: Any) -> Any:
        kwargs = {key: convert(library, value) for key, value in self.kwargs.items()}
        return getattr(library.nn, self.name)(*self.args, **kwargs)


ROWS, SEQUENCE, IMAGE = normal(5, 6), normal(3, 4, 11), normal(2, 4, 9, 10)
LABELS = np.array([0, 5, 2, 2, 1])
TOKENS, MEMORY = normal(5, 3, 16), normal(7, 3, 16)
FUTURE = np.triu(np.ones((5, 5), dtype=bool), 1)
PADDING = np.arange(5) > np.array([[4], [2], [3]])
SELF = [TOKENS] * 3
TILED = {"need_weights": False}

CASES = [
    Case("Identity", (3,), [ROWS]),
    Case("Flatten", (), [IMAGE]),
    Case("Unflatten", (1, (2, 3)), [ROWS]),
    Case("Linear", (6, 300), [ROWS]),
    Case("Linear", (6, 3, False), [ROWS]),
    Case("Embedding", (40, 30), [LABELS]),
    Case("Embedding", (6, 3, -4), [LABELS]),
    Case("EmbeddingBag", (40, 30), [LABELS.reshape(1, -1)]),
    Case("EmbeddingBag", (6, 3), [LABELS.reshape(-1, 1)], {"mode": "sum", "padding_idx": -4}),
    Case("Conv1d", (4, 6, 3, 2, 1), [SEQUENCE]),
    Case("Conv1d", (4, 6, 4), [SEQUENCE], {"padding": "same", "dilation": 3}),
    Case("Conv2d", (4, 64, 3), [IMAGE], {"padding": 1, "bias": False}),
    Case("Conv2d", (4, 64, (3, 2), (2, 1), (0, 2), (1, 2), 2), [IMAGE]),
    Case("Conv2d", (4, 2, (2, 3)), [IMAGE], {"padding": "same"}),
    Case("Conv2d", (4, 2, 3), [IMAGE], {"padding": "valid"}),
    Case("Conv2d", (4, 2, 3), [IMAGE], {"padding": (1, 2), "padding_mode": "reflect"}),
    Case("ConvTranspose2d", (4, 64, 3, 2, 1, (1, 0), 2), [IMAGE], {"dilation": (1, 2)}),
    Case("ConvTranspose1d", (4, 6, 3, 2, 1, 1), [SEQUENCE]),
    Case("MaxPool1d", (3, 2), [SEQUENCE]),
    Case("MaxPool2d", (2,), [IMAGE]),
    Case("MaxPool2d", ((3, 2), 2, 1, (2, 1), True, True), [IMAGE]),
    Case("AvgPool1d", (3, None, 1, True, False), [SEQUENCE]),
    Case("AvgPool2d", (3, 2, 1, True, False), [IMAGE]),
    Case("AvgPool2d", (2,), [IMAGE], {"divisor_override": 3}),
    Case("AdaptiveAvgPool1d", (4,), [SEQUENCE]),
    Case("AdaptiveAvgPool2d", ((None, 3),), [IMAGE]),
    Case("AdaptiveMaxPool1d", (4, True), [SEQUENCE]),
    Case("AdaptiveMaxPool2d", (4,), [IMAGE]),
    Case("AdaptiveMaxPool2d", ((2, 3), True), [IMAGE]),
    Case("Upsample", (), [SEQUENCE], {"scale_factor": 2}),
    Case("Upsample", ((11, 13),), [IMAGE]),
    Case("Upsample", (None, (1.5, 2.0), "bilinear"), [IMAGE]),
    Case("Upsample", (12, None, "bilinear", True), [IMAGE]),
    *(Case(name, (), [ROWS]) for name in ("ReLU", "GELU", "SiLU", "Sigmoid", "Tanh", "Softplus")),
    Case("ReLU6", (), [5 * ROWS]),
    Case("ELU", (0.5,), [ROWS]),
    Case("LeakyReLU", (0.2,), [ROWS]),
    Case("GELU", ("tanh",), [ROWS]),
    Case("Softplus", (3, 2), [ROWS]),
    Case("Softmax", (0,), [ROWS]),
    Case("LogSoftmax", (-1,), [IMAGE]),
    Case("Dropout", (0.0,), [ROWS]),
    Case("Dropout", (1.0,), [ROWS]),
    Case("LayerNorm", (6,), [ROWS]),
    Case("LayerNorm", ((9, 10), 0.1), [IMAGE], {"bias": False}),
    Case("LayerNorm", (6,), [ROWS], {"elementwise_affine": False}),
    Case("RMSNorm", (6,), [ROWS]),
    Case("RMSNorm", ([4, 11], 0.1, False), [SEQUENCE]),
    Case("GroupNorm", (2, 4, 0.1), [IMAGE]),
    Case("BatchNorm1d", (6,), [ROWS]),
    Case("BatchNorm1d", (4, 0.1, None), [SEQUENCE]),
    Case("BatchNorm2d", (4, 1e-5, 0.3, False), [IMAGE]),
    Case("BatchNorm2d", (4,), [IMAGE], {"track_running_stats": False}),
    Case("BatchNorm3d", (4,), [normal(2, 4, 3, 2, 3)], {"bias": False}),
    Case("MultiheadAttention", (16, 4), SELF),
    Case("MultiheadAttention", (16, 4), SELF, {"batch_first": True, "bias": False}, TILED),
    Case("MultiheadAttention", (16, 2), SELF, {}, {"attn_mask": FUTURE, "is_causal": True}),
    Case("MultiheadAttention", (16, 2), SELF, {}, {"attn_mask": FUTURE, "is_causal": True} | TILED),
    Case("MultiheadAttention", (16, 2), [*SELF, PADDING, False, FUTURE, True, True]),
    Case("MultiheadAttention", (16, 2), [*SELF, PADDING, True, FUTURE, False]),
    Case("MultiheadAttention", (16, 2), [TOKENS, MEMORY, MEMORY, None, False, normal(6, 5, 7)]),
    Case("MultiheadAttention", (16, 2), [normal(5, 16)] * 3 + [PADDING[1]]),
    Case("MultiheadAttention", (16, 2), [TOKENS, normal(7, 3, 6), MEMORY], {"kdim": 6}),
    Case("CosineSimilarity", (0,), [ROWS, fractions(5, 6)]),
    Case("MSELoss", (), [ROWS, fractions(5, 6)]),
    Case("L1Loss", (), [ROWS, fractions(5, 6)], {"reduction": "none"}),
    Case("HuberLoss", ("sum", 0.5), [ROWS, fractions(5, 6)]),
    Case("SmoothL1Loss", (), [ROWS, fractions(5, 6)], {"beta": 0.5}),
    Case("KLDivLoss", (), [ROWS, -fractions(5, 6)], {"reduction": "batchmean", "log_target": True}),
    Case("BCELoss", (), [fractions(5, 6), fractions(5, 6, seed=1)], {"weight": fractions(6)}),
    Case("BCEWithLogitsLoss", (), [ROWS, fractions(5, 6)], {"pos_weight": fractions(6)}),
    Case("NLLLoss", (), [ROWS, LABELS], {"weight": fractions(6), "ignore_index": 2}),
    Case("CrossEntropyLoss", (), [ROWS, LABELS]),
    Case("CrossEntropyLoss", (), [ROWS, LABELS], {"weight": fractions(6), "label_smoothing": 0.1}),
]
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


def stock_layers() -> set[str]:
    members = ((name, getattr(nn, name)) for name in nn.__all__)
    return {name for name, item in members if inspect.isclass(item) and issubclass(item, nn.Module)}


def test_every_layer_that_pytorch_shares_has_a_case() -> None:
    trees = {"Module", "Sequential", "ModuleList", "ModuleDict", "ParameterList", "ParameterDict"}
    assert (stock_layers() & set(dir(torch.nn))) - trees == {case.name for case in CASES}


@pytest.mark.parametrize("name", sorted({case.name for case in CASES} - {"Softmax", "LogSoftmax"}))
def test_a_layer_takes_pytorchs_arguments(name: str) -> None:
    """The softmaxes differ: they do not guess their dimension."""

    def arguments(library: Any) -> list[tuple[str, Any]]:
        found = inspect.signature(getattr(library.nn, name)).parameters.values()
        return [(p.name, p.default) for p in found if p.name not in ("args", "kwargs")]

    assert arguments(halfstep) == arguments(torch)


@every_case
def test_a_layer_starts_as_pytorchs_does(case: Case) -> None:
    def pooled_draws(library: Any) -> dict[str, np.ndarray]:
        library.manual_seed(0)
        states = [case.build(library).state_dict() for _ in range(200)]
        return {key: np.stack([array_of(state[key]) for state in states]) for key in states[0]}

    ours, theirs = pooled_draws(halfstep), pooled_draws(torch)
    assert list(ours) == list(theirs)
    for key, wanted in theirs.items():
        assert (ours[key].shape, ours[key].dtype) == (wanted.shape, wanted.dtype), key
        # Two samples of one distribution pass this Kolmogorov-Smirnov test but once in 10^6 times.
        points = np.sort(wanted, axis=None)
        shares = [np.sort(x, axis=None).searchsorted(points) / x.size for x in (ours[key], wanted)]
        assert abs(shares[0] - shares[1]).max() <= 3.9 / np.sqrt(wanted.size), key
        fixed = wanted.min(0) == wanted.max(0)
        np.testing.assert_array_equal(ours[key][:, fixed], wanted[:, fixed], key)


def outcome(library: Any, case: Case, layer: Any) -> dict[str, Any]:
    """Outputs, gradients and the state after a call."""
    tensors = {id(value): convert(library, value) for value in case.inputs}
    inputs = [tensors[id(value)] for value in case.inputs]
    if inputs[0].is_floating_point():
        inputs[0].requires_grad_()
    output = layer(*inputs, **{key: convert(library, value) for key, value in case.call.items()})
    outputs = output if isinstance(output, tuple) else (output,)
    layer.zero_grad()
    outputs[0].backward(convert(library, normal(*outputs[0].shape, seed=1)))
    return {
        **{f"output {index}": tensor for index, tensor in enumerate(outputs)},
        "input.grad": inputs[0].grad,
        **{f"{key}.grad": parameter.grad for key, parameter in layer.named_parameters()},
        **layer.state_dict(),
    }


@pytest.mark.filterwarnings("ignore:Using padding='same'")
@every_case
def test_a_layer_computes_what_pytorchs_does(case: Case) -> None:
    layers = {library: case.build(library) for library in (halfstep, torch)}
    for library, layer in layers.items():
        weights = {
            key: convert(library, 0.3 * normal(*parameter.shape, seed=seed))
            for seed, (key, parameter) in enumerate(layer.named_parameters())
        }
        layer.load_state_dict(weights, strict=False)
    for mode in (True, True, False):
        ours, theirs = (outcome(key, case, layer.train(mode)) for key, layer in layers.items())
        assert list(ours) == list(theirs)
        for key in theirs:
            assert_close(ours[key], theirs[key], f"{key} with training={mode}")


@pytest.mark.parametrize("name", ["ReLU", "ReLU6", "LeakyReLU", "ELU", "SiLU", "Dropout"])
def test_an_inplace_layer_overwrites_its_input(name: str) -> None:
    def run(inplace: bool) -> tuple[Any, Any, Any]:
        halfstep.manual_seed(0)
        leaf = convert(halfstep, ROWS).requires_grad_()
        input = leaf * 2
        output = getattr(nn, name)(inplace=inplace)(input)
        output.sum().backward()
        return input, output, leaf.grad

    _, wanted, wanted_gradient = run(False)
    input, output, gradient = run(True)
    assert output is input
    assert_close(output, wanted)
    assert_close(gradient, wanted_gradient)


def test_attention_drops_weights_only_in_training() -> None:
    layer, x = nn.MultiheadAttention(16, 2, dropout=0.5), convert(halfstep, TOKENS)
    for need_weights in (True, False):
        for mode in (True, False):
            first, second = (layer.train(mode)(x, x, x, None, need_weights)[0] for _ in range(2))
            assert np.array_equal(array_of(first), array_of(second)) != mode


@pytest.mark.parametrize("need_weights", [True, False])
def test_a_query_that_sees_no_key_gets_zeros_and_spoils_no_gradient(need_weights: bool) -> None:
    layer = nn.MultiheadAttention(4, 2, bias=False, batch_first=True)
    x = halfstep.randn(2, 3, 4, requires_grad=True)
    padding = halfstep.tensor([[False, False, True], [True, True, True]])
    with halfstep.autocast("cpu", halfstep.float16):
        output, _ = layer(x, x, x, padding, need_weights)
        alone, _ = layer(x[:1], x[:1], x[:1], padding[:1], need_weights)
    output.sum().backward()
    assert output[1].tolist() == x.grad[1].tolist() == [[0] * 4] * 3
    assert halfstep.equal(output[:1], alone) and alone.any()
    assert all(each.grad.isfinite().all() for each in (x, *layer.parameters()))


def test_an_overflowing_batch_has_no_share_in_a_cumulative_mean() -> None:
    layer = nn.BatchNorm1d(1, momentum=None)
    for last in (float("inf"), 3.0, 7.0):
        layer(halfstep.tensor([[1.0], [last]]))
    assert (layer.running_mean.item(), layer.num_batches_tracked.item()) == ((2 + 4) / 2, 2)


def test_fake_quantisation_learns_its_scale_only_in_training() -> None:
    x = halfstep.tensor([-3, 0.75, 1.75])
    layer = nn.FakeQuantizeMovingAverage(bits=3, rate=0.5)
    assert layer(x).tolist() == nn.FakeQuantizeAbsMax(3)(x).tolist() == [-3, 1, 2]
    layer(halfstep.tensor([7.5]))
    assert layer.eval()(halfstep.tensor([100.0])).item() == (0.5 * 3 + 7.5) / 1.5
    assert list(layer.state_dict()) == ["scale", "accum", "state"]


@pytest.mark.parametrize("args", [("relu",), ("tanh",), ("conv2d",), ("leaky_relu", 0.2)])
def test_gains_are_pytorchs(args: tuple[Any, ...]) -> None:
    assert nn.init.calculate_gain(*args) == pytest.approx(torch.nn.init.calculate_gain(*args))


def test_rotary_positions_turn_each_pair_by_its_angle() -> None:
    x = normal(2, 5, 8)
    angles = (3 + np.arange(5))[:, None] * 100.0 ** -(np.arange(4) / 4)
    turned = (x[..., 0::2] + 1j * x[..., 1::2]) * np.exp(1j * angles)
    output = array_of(nn.RotaryEmbedding(100.0, True)(convert(halfstep, x), offset=3))
    np.testing.assert_allclose(output[..., 0::2] + 1j * output[..., 1::2], turned, atol=1e-5)


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: nn.Conv2d(4, 6, 3, groups=4), ValueError, "divide out_channels"),
        (lambda: nn.Conv2d(4, 6, (3, 3, 3)), ValueError, "kernel_size"),
        (lambda: nn.Conv2d(4, 6, 3, 2, "same"), ValueError, "stride"),
        (lambda: nn.MultiheadAttention(10, 4), ValueError, "divide embed_dim"),
        (lambda: nn.Embedding(4, 2, padding_idx=4), IndexError, "padding_idx"),
        (lambda: nn.Embedding(4, 2, max_norm=1.0), NotImplementedError, "max_norm"),
        (lambda: nn.Dropout(1.5), ValueError, "from 0 to 1"),
        (lambda: nn.BatchNorm2d(6)(convert(halfstep, ROWS)), ValueError, "4 dimensions"),
        (lambda: nn.Module()(), NotImplementedError, "no forward"),
    ],
)
def test_bad_settings_are_refused(
    make: Callable[[], object], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        make()


def tied_model(library: Any) -> Any:
    model = library.nn.Module()
    model.register_buffer("steps", library.zeros(1, dtype=library.int64))
    model.register_buffer("cache", library.ones(2), persistent=False)
    model.gain = library.nn.Parameter(library.ones(1))
    model.register_parameter("absent", None)
    model.body = library.nn.Sequential(library.nn.Linear(2, 2), library.nn.BatchNorm1d(2))
    model.head = library.nn.Linear(2, 2)
    model.head.weight = model.body[0].weight
    model.again = model.head
    return model


@pytest.mark.parametrize(
    "listing",
    [
        lambda model: model.state_dict(prefix="net.").items(),
        lambda model: model.named_parameters(),
        lambda model: model.named_parameters("net", remove_duplicate=False),
        lambda model: model.named_parameters(recurse=False),
        lambda model: model.named_buffers(),
        lambda model: model.named_children(),
        lambda model: model.named_modules(),
        lambda model: model.named_modules(remove_duplicate=False),
    ],
)
def test_a_tree_is_listed_in_pytorchs_order(listing: Callable[[Any], Any]) -> None:
    ours, theirs = ([name for name, _ in listing(tied_model(each))] for each in (halfstep, torch))
    assert ours == theirs


@both_libraries
def test_assignment_registers_and_deletion_forgets(library: Any) -> None:
    model = tied_model(library)
    with pytest.raises(TypeError):
        model.gain = library.ones(1)
    with pytest.raises(TypeError):
        model.head = 3
    with pytest.raises(KeyError):
        model.register_buffer("gain", library.ones(1))
    with pytest.raises(KeyError):
        model.add_module("a.b", library.nn.ReLU())
    model.cache = library.zeros(3)
    model.steps = library.nn.Parameter(library.ones(1))
    model.body = None
    model.note = "plain"
    del model.again, model.gain
    assert list(model.state_dict()) == ["steps", "head.weight", "head.bias"]
    assert [name for name, _ in model.named_buffers()] == ["cache"]
    assert not hasattr(model, "gain")
    assert model.get_parameter("head.bias") is model.get_submodule("head").bias
    with pytest.raises(AttributeError):
        model.get_submodule("head.bias")


@both_libraries
def test_modes_and_gradients_reach_the_whole_tree(library: Any) -> None:
    model = tied_model(library)
    assert not any(module.training for module in model.eval().modules())
    visited: list[str] = []
    model.apply(lambda module: visited.append(type(module).__name__))
    assert visited == ["Linear", "BatchNorm1d", "Sequential", "Linear", "Module"]
    model.body[1].requires_grad_(False)
    model.body(library.ones(3, 2)).sum().backward()
    assert model.body[1].bias.grad is None
    model.zero_grad(set_to_none=False)
    assert model.head.weight.grad.tolist() == [[0, 0], [0, 0]]
    model.zero_grad()
    assert model.head.weight.grad is None


@both_libraries
def test_conversion_keeps_parameters_ties_and_integers(library: Any) -> None:
    model = tied_model(library)
    weight = model.head.weight
    weight.sum().backward()
    model.gain.requires_grad_(False)
    assert model.half() is model
    assert model.head.weight is weight is model.body[0].weight
    assert weight.dtype == weight.grad.dtype == model.cache.dtype == library.float16
    assert weight.requires_grad and not model.gain.requires_grad
    assert model.steps.dtype == library.int64
    model.to("cpu", dtype=library.float64).head(library.ones(2).double()).sum().backward()
    assert weight.grad.tolist() == [[2, 2], [2, 2]]
    with pytest.raises(TypeError):
        model.to(library.int64)


@both_libraries
def test_a_deep_copy_keeps_ties_and_shares_no_elements(library: Any) -> None:
    model = tied_model(library)
    model.gain.requires_grad_(False)
    twin = copy.deepcopy(model)
    assert twin.head.weight is twin.body[0].weight and twin.again is twin.head
    assert isinstance(twin.gain, library.nn.Parameter) and not twin.gain.requires_grad
    assert twin.head.weight.requires_grad
    assert twin.head.weight.tolist() == model.head.weight.tolist()
    library.nn.init.zeros_(twin.gain)
    twin.cache.zero_()
    assert (model.gain.tolist(), model.cache.tolist()) == ([1], [1, 1])


@both_libraries
def test_hooks_see_and_replace_arguments_and_outputs(library: Any) -> None:
    layer = library.nn.Identity()
    layer.register_forward_pre_hook(lambda _, args: args[0] + 1)
    layer.register_forward_pre_hook(lambda _, args: (args[0] * 2,), prepend=True)
    layer.register_forward_hook(lambda *_: None)
    with layer.register_forward_hook(lambda _, args, kwargs, out: -out, with_kwargs=True):
        assert layer(library.ones(1)).item() == -3
    assert layer(library.ones(1)).item() == 3


@both_libraries
def test_containers_behave_as_lists_and_dictionaries(library: Any) -> None:
    nn = library.nn
    a, b, c = nn.ReLU(), nn.Tanh(), nn.Linear(1, 1)
    for items in (nn.ModuleList([a, b]), nn.Sequential(a, b)):
        items.insert(1, c)
        items.append(a)
        del items[0]
        assert list(items) == [c, b, a] and items[-1] is a and list(items[1:]) == [b, a]
        assert list(items.state_dict()) == ["0.weight", "0.bias"]
        with pytest.raises(IndexError):
            items[3]
    named = nn.Sequential(OrderedDict(first=a, second=c))
    assert list(named[1:].state_dict()) == ["second.weight", "second.bias"]
    table = nn.ModuleDict({"z": c})
    table.update([("y", a)])
    assert list(table) == ["z", "y"] and table.z is c and table.pop("y") is a and "y" not in table
    vectors = nn.ParameterList([library.ones(1)]).append(nn.Parameter(library.ones(2)))
    keyed = nn.ParameterDict({"scale": library.ones(3)})
    parameters = nn.ModuleList([vectors, keyed]).named_parameters()
    assert [(key, len(p)) for key, p in parameters] == [("0.0", 1), ("0.1", 2), ("1.scale", 3)]


def test_repr_shows_the_tree() -> None:
    def text(nn: Any) -> str:
        return repr(nn.Sequential(nn.Linear(2, 3, False), nn.Sequential(nn.Flatten(), nn.Tanh())))

    assert text(nn) == text(torch.nn)


def test_a_state_that_does_not_fit_changes_nothing_and_is_named() -> None:
    model, state = tied_model(halfstep), tied_model(halfstep).state_dict()
    before = model.head.weight.tolist()
    state["tail"] = state.pop("gain")
    with pytest.raises(RuntimeError, match=r'Missing.*"gain"\s+Unexpected.*"tail"'):
        model.load_state_dict(state)
    with pytest.raises(RuntimeError, match=r'"steps": \[2\] for \[1\]'):
        model.load_state_dict(state | {"steps": halfstep.ones(2)}, strict=False)
    assert model.head.weight.tolist() == before
    del state["head.weight"], state["again.weight"]
    assert model.load_state_dict(state, strict=False) == (["gain"], ["tail"])
    assert model.head.weight.tolist() == state["body.0.weight"].tolist()


@pytest.mark.parametrize(
    ("name", "kwargs"),
    [
        ("uniform_", {"a": -1, "b": 3}),
        ("normal_", {"mean": 1, "std": 2}),
        ("trunc_normal_", {"std": 2, "a": -1}),
        ("xavier_uniform_", {"gain": 2}),
        ("xavier_normal_", {}),
        ("kaiming_uniform_", {"a": 1}),
        ("kaiming_normal_", {"mode": "fan_out", "nonlinearity": "relu"}),
        ("constant_", {"val": 0.5}),
        ("ones_", {}),
        ("zeros_", {}),
    ],
)
def test_an_initialiser_draws_pytorchs_distribution(name: str, kwargs: dict[str, Any]) -> None:
    def quantiles(library: Any) -> np.ndarray:
        library.manual_seed(0)
        parameter = library.nn.Parameter(library.empty(400, 50, 5))
        assert getattr(library.nn.init, name)(parameter, **kwargs) is parameter
        return np.quantile(array_of(parameter), np.linspace(0.02, 0.98, 9))

    ours, theirs = quantiles(halfstep), quantiles(torch)
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=0.015 * np.ptp(theirs))


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("clip_grad_norm_", (1.0,)),
        ("clip_grad_norm_", (1e3,)),
        ("clip_grad_norm_", (0.5, float("inf"))),
        ("clip_grad_norm_", (0.5, 1)),
        ("clip_grad_value_", (0.5,)),
    ],
)
def test_clipping_matches_pytorch(name: str, args: tuple[float, ...]) -> None:
    def clipped(library: Any) -> list[Any]:
        layer = library.nn.Linear(6, 5)
        layer.idle = library.nn.Parameter(library.ones(1))
        layer.weight.grad, layer.bias.grad = convert(library, ROWS), convert(library, normal(5))
        result = getattr(library.nn.utils, name)(layer.parameters(), *args)
        return [result, *(parameter.grad for parameter in layer.parameters())]

    for ours, theirs in zip(clipped(halfstep), clipped(torch), strict=True):
        assert_close(ours, theirs)


@both_libraries
def test_clipping_takes_one_tensor_or_none_and_can_refuse_infinity(library: Any) -> None:
    parameter = library.nn.Parameter(library.ones(2))
    assert library.nn.utils.clip_grad_norm_(parameter, 1.0).item() == 0
    parameter.grad = library.tensor([1.0, float("inf")])
    with pytest.raises(RuntimeError, match="finite"):
        library.nn.utils.clip_grad_norm_(parameter, 1.0, error_if_nonfinite=True)
    assert parameter.grad[0].item() == 1
