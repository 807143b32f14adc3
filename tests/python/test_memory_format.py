"""Memory formats against PyTorch's: strides, and convolutions large enough for every kernel."""

import copy
import io
import itertools
import pickle

import pytest
import torch

import halfstep

FORMATS = ["contiguous_format", "channels_last"]
SHAPES = [(2, 3, 4, 5), (2, 1, 4, 5), (2, 3, 1, 1), (1, 3, 1, 5), (2, 1, 1, 1)]


def ours(tensor):
    twin = torch.empty_strided(tensor.shape, tensor.stride(), dtype=tensor.dtype)
    return halfstep.from_dlpack(twin.copy_(tensor.detach()))


def theirs(tensor):
    return torch.from_dlpack(tensor.detach())


def draw(shape, order, dtype=torch.float32):
    return torch.empty(shape, dtype=dtype, memory_format=getattr(torch, order)).uniform_(-1, 1)


@pytest.mark.parametrize("shape", SHAPES)
def test_tensors_get_pytorchs_strides(shape):
    def outcomes(library, x, name):
        order = getattr(library, name)
        results = [
            library.empty(shape, memory_format=order),
            x.contiguous(memory_format=order),
            x.clone(memory_format=order),
            x.clone(memory_format=library.preserve_format),
            x.to(library.float16, memory_format=order),
            x.to(library.float16),
            library.empty_like(x),
        ]
        return [each.stride() for each in results], x.is_contiguous(memory_format=order)

    for start, name in itertools.product(FORMATS, FORMATS):
        x = draw(shape, start)
        assert outcomes(halfstep, ours(x), name) == outcomes(torch, x, name), (start, name)
        moved = ours(x).to(memory_format=getattr(halfstep, name))
        assert torch.equal(theirs(moved), x)
        assert moved.to(memory_format=getattr(halfstep, name)) is moved


def test_a_change_of_format_passes_the_gradient_on():
    x = halfstep.empty(2, 3, 4, 5, memory_format=halfstep.channels_last, requires_grad=True)
    factors = halfstep.randn(2, 3, 4, 5)
    (x.clone(memory_format=halfstep.contiguous_format) * factors).sum().backward()
    assert halfstep.equal(x.grad, factors)
    assert x.grad.stride() == x.stride()


def test_bad_formats_are_named():
    matrix = halfstep.zeros(2, 3)
    assert not matrix.is_contiguous(memory_format=halfstep.channels_last)
    for call in (matrix.contiguous, matrix.clone, matrix.to):
        with pytest.raises(RuntimeError, match="channels_last needs 4 dimensions"):
            call(memory_format=halfstep.channels_last)
        with pytest.raises(TypeError, match="is not a memory format"):
            call(memory_format="channels_last")
    with pytest.raises(RuntimeError, match="preserve_format names no order"):
        halfstep.empty(2, 3, memory_format=halfstep.preserve_format)
    with pytest.raises(TypeError, match="is not a memory format"):
        halfstep.nn.ReLU().to(memory_format="channels_last")
    assert pickle.loads(pickle.dumps(halfstep.channels_last)) is halfstep.channels_last


LAYERS = {
    "conv": lambda nn: nn.Conv2d(6, 5, 3),
    "pointwise conv": lambda nn: nn.Conv2d(6, 5, 1),
    "transposed conv": lambda nn: nn.ConvTranspose2d(6, 5, 4, 2, 1),
    "batch norm": lambda nn: nn.BatchNorm2d(6),
    "relu": lambda nn: nn.ReLU(),
    "max pool": lambda nn: nn.MaxPool2d(3, 2, 1),
    "adaptive max pool": lambda nn: nn.AdaptiveMaxPool2d(3),
    "average pool": lambda nn: nn.AvgPool2d(2),
    "adaptive average pool": lambda nn: nn.AdaptiveAvgPool2d(3),
    "upsample": lambda nn: nn.Upsample(scale_factor=2),
}


@pytest.mark.parametrize("name", LAYERS)
def test_results_and_gradients_get_pytorchs_strides(name):
    def strides(library, x, order):
        layer = LAYERS[name](library.nn).to(memory_format=getattr(library, order))
        y = layer(x.requires_grad_())
        found = library.autograd.grad(y, [x, *layer.parameters()], library.ones_like(y))
        return y.stride(), [
            [stride for stride, size in zip(each.stride(), each.shape, strict=True) if size > 1]
            for each in found
        ]

    for of_input, of_layer in itertools.product(FORMATS, FORMATS):
        x = draw((2, 6, 7, 8), of_input)
        assert strides(halfstep, ours(x), of_layer) == strides(torch, x, of_layer)


def test_dropout_drops_the_same_elements_in_either_format():
    x = halfstep.rand(2, 6, 7, 8) + 1
    results = []
    for name in FORMATS:
        halfstep.manual_seed(0)
        results.append(halfstep.nn.Dropout()(x.to(memory_format=getattr(halfstep, name))))
    assert halfstep.equal(*results)


@pytest.mark.parametrize("name", FORMATS)
def test_batch_norm_sums_equal_gradients_without_drift(name):
    layer = halfstep.nn.BatchNorm2d(40)
    y = layer(ours(draw((4, 40, 8, 8), name)))
    terms = draw((1, 40, 1, 1), "contiguous_format")
    y.backward(ours(terms).expand_as(y))
    torch.testing.assert_close(theirs(layer.bias.grad), 256 * terms.flatten(), rtol=1e-6, atol=0)


def test_a_signal_gives_a_row_major_result_whatever_its_strides():
    x = halfstep.randn(2, 9, 4).transpose(1, 2)
    assert halfstep.nn.Conv1d(4, 5, 3)(x).is_contiguous()
    assert halfstep.nn.MaxPool1d(2)(x).is_contiguous()


# The sizes of input and weight, and the other arguments.
CONVOLUTIONS = [
    ((3, 3, 33, 30), (64, 3, 7, 7), {"stride": 2, "padding": 3}),
    ((5, 70, 14, 13), (130, 70, 3, 3), {"padding": 1}),
    ((2, 16, 5, 150), (24, 8, 3, 3), {"padding": (0, 3), "groups": 2}),
    ((40, 24, 2, 2), (17, 24, 3, 3), {"padding": 1}),
    ((3, 70, 15, 14), (40, 70, 3, 3), {"stride": 2, "padding": 1}),
    ((2, 9, 19, 17), (10, 9, 5, 6), {"stride": 2, "padding": 2}),
    ((2, 9, 12, 11), (10, 9, 3, 3), {"dilation": 2, "padding": 2}),
    ((3, 70, 9, 9), (33, 70, 1, 1), {"stride": 2}),
    ((2, 75, 23, 21), (75, 1, 3, 3), {"stride": (1, 2), "padding": 1, "groups": 75}),
    ((2, 20, 23, 21), (1, 20, 3, 3), {"padding": 1}),
    ((4, 10, 4, 4), (6, 10, 4, 4), {}),
]


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
@pytest.mark.parametrize(("image", "kernel", "options"), CONVOLUTIONS)
def test_convolutions_match_f64_in_every_mix_of_formats(image, kernel, options, dtype):
    def run(library, operands, gradient):
        y = library.nn.functional.conv2d(*[each.requires_grad_() for each in operands], **options)
        return [y, *library.autograd.grad(y, operands, gradient)]

    torch.manual_seed(0)
    x, weight = (draw(shape, "contiguous_format", dtype) for shape in (image, kernel))
    bias = draw(kernel[:1], "contiguous_format", dtype)
    sizes = torch.nn.functional.conv2d(x.float(), weight.float(), **options).shape
    gradient = draw(sizes, "contiguous_format", dtype)
    expected = run(torch, [x.double(), weight.double(), bias.double()], gradient.double())
    for orders in itertools.product(FORMATS, repeat=3):
        laid_out = [
            ours(each.clone(memory_format=getattr(torch, order)))
            for each, order in zip((x, weight, gradient), orders, strict=True)
        ]
        got = run(halfstep, [*laid_out[:2], ours(bias)], laid_out[2])
        for result, wanted in zip(got, expected, strict=True):
            # One rounding, and sums that are good to 2^-19 of the largest result.
            bound = torch.finfo(dtype).eps / 2 * wanted.abs() + 2**-19 * wanted.abs().max()
            assert ((theirs(result).double() - wanted).abs() <= bound).all(), orders


def residual_network(nn):
    class Network(nn.Module):
        def __init__(self):
            super().__init__()
            self.stem = nn.Sequential(nn.Conv2d(1, 8, 3), nn.ReLU(), nn.MaxPool2d(3, 2, 1))
            self.branch = nn.Sequential(nn.Conv2d(8, 8, 3, 1, 1, bias=False), nn.BatchNorm2d(8))
            self.head = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 3))

        def forward(self, x):
            x = self.stem(x)
            return self.head((x + self.branch(x)).relu())

    return Network()


def test_a_channels_last_network_trains_as_pytorchs_and_copies_no_image():
    torch.manual_seed(0)
    peer, model = residual_network(torch.nn), residual_network(halfstep.nn)
    model.to(memory_format=halfstep.channels_last)
    model.load_state_dict({key: ours(value) for key, value in peer.state_dict().items()})
    x = draw((4, 1, 18, 18), "contiguous_format")
    for library, network, images in ((torch, peer, x), (halfstep, model, ours(x))):
        optimizer = library.optim.SGD(network.parameters(), lr=0.01, momentum=0.9)
        for _ in range(3):
            optimizer.zero_grad()
            network(images).square().sum().backward()
            optimizer.step()
    for got, wanted in zip(model.parameters(), peer.parameters(), strict=True):
        torch.testing.assert_close(theirs(got), wanted.detach())

    images, seen = ours(x), []
    for module in (*model.stem, *model.branch):
        module.register_forward_hook(
            lambda _module, _inputs, y: (seen.append(y), y.register_hook(seen.append), None)[-1]
        )
    model(images).sum().backward()
    assert len(seen) == 10
    assert all(each.is_contiguous(memory_format=halfstep.channels_last) for each in seen)


def test_a_module_keeps_its_format_through_copies_casts_and_loading():
    model = halfstep.nn.Conv2d(3, 4, 2).to(memory_format=halfstep.channels_last)
    file = io.BytesIO()
    halfstep.save(model.state_dict(), file)
    file.seek(0)
    twin = copy.deepcopy(model).double()
    halfstep.nn.init.zeros_(twin.weight)
    twin.load_state_dict(halfstep.load(file))
    assert twin.weight.stride() == model.weight.stride() == (12, 1, 6, 3)
    assert halfstep.equal(twin.weight.float(), model.weight)
    assert twin.to(memory_format=halfstep.contiguous_format).weight.stride() == (12, 4, 2, 1)
