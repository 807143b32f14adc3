"""Convolution, pooling and upsampling against PyTorch, on geometries drawn at random.

Sizes, strides, padding and dilation combine in more ways than samples can list. Elements are small
integers, so a convolution's sums are exact and a pool's windows are full of ties.
"""

import random

import pytest
import torch

import halfstep

DRAWS = 60


def integers(*sizes):
    return torch.randint(-3, 4, sizes).float()


def pair(low, high):
    return [random.randint(low, high) for _ in range(2)]


def images(channels):
    # Now and then wide enough to be cut into several regions.
    width = random.randint(1, random.choice([9, 40, 150]))
    return integers(random.randint(1, 3), channels, random.randint(1, 14), width)


def convolution(transposed):
    groups, inputs = random.randint(1, 3), random.choice([1, 2, 5, 18])
    outputs = random.choice([1, 2, 5, 17, 67])
    sizes = (groups * inputs, outputs) if transposed else (groups * outputs, inputs)
    tensors = [images(groups * inputs), integers(*sizes, *pair(1, 4)), integers(groups * outputs)]
    named = {"stride": pair(1, 4), "padding": pair(0, 3), "dilation": pair(1, 3), "groups": groups}
    if transposed:
        named["output_padding"] = [random.randrange(stride) for stride in named["stride"]]
    return tensors, named


def pooling(**extra):
    kernel = pair(1, 5)
    named = {
        "kernel_size": kernel,
        "stride": pair(1, 4),
        "padding": [random.randint(0, size // 2) for size in kernel],
        "ceil_mode": random.random() < 0.5,
    }
    return [images(2)], named | extra


def interpolation():
    mode = random.choice(["nearest", "bilinear"])
    named = {"mode": mode, "align_corners": random.random() < 0.5 if mode == "bilinear" else None}
    if random.random() < 0.5:
        return [images(2)], named | {"size": pair(1, 40)}
    return [images(2)], named | {"scale_factor": [random.uniform(0.3, 3) for _ in range(2)]}


# Each op's arguments, and its bound. PyTorch places interpolation's samples in f32.
OPS = {
    "conv2d": (lambda: convolution(False), 0),
    "conv_transpose2d": (lambda: convolution(True), 0),
    "max_pool2d": (pooling, 0),
    "avg_pool2d": (lambda: pooling(count_include_pad=random.random() < 0.5), 1e-5),
    "adaptive_max_pool2d": (lambda: ([images(2)], {"output_size": pair(1, 20)}), 0),
    "adaptive_avg_pool2d": (lambda: ([images(2)], {"output_size": pair(1, 20)}), 1e-4),
    "interpolate": (interpolation, 1e-3),
}


@pytest.mark.parametrize("name", OPS)
def test_values_gradients_and_refusals_match(name):
    draw, bound = OPS[name]
    random.seed(0)
    torch.manual_seed(0)
    compared = 0
    for _ in range(DRAWS):
        tensors, named = draw()
        ours = [halfstep.from_dlpack(each.clone()).requires_grad_() for each in tensors]
        theirs = [each.requires_grad_() for each in tensors]
        function = getattr(halfstep.ops, name)
        try:
            expected = getattr(torch.nn.functional, name)(*theirs, **named)
        except RuntimeError:
            expected = torch.empty(0)
        if expected.numel() == 0:
            with pytest.raises((RuntimeError, ValueError)):
                function(*ours, **named)
            continue

        result = function(*ours, **named)
        weights = integers(*expected.shape)
        result.backward(halfstep.from_dlpack(weights))
        expected.backward(weights)
        pairs = [(result, expected), *((a.grad, b.grad) for a, b in zip(ours, theirs, strict=True))]
        case = f"{[list(each.shape) for each in tensors]} {named}"
        for got, wanted in pairs:
            got = torch.from_dlpack(got.detach())
            assert got.shape == wanted.shape, case
            assert (got - wanted).abs().max() <= bound, case
        compared += 1
    assert compared > DRAWS / 2
