"""Under autocast a gradient penalty has the gradients of PyTorch in f64, for each kind of layer."""

import numpy as np
import pytest
import torch

import halfstep

# Smooth ones only: at a kink, a rounding can pick the other slope.
MIDDLES = {
    "tanh": lambda nn: [nn.Tanh()],
    "gelu": lambda nn: [nn.GELU()],
    "silu": lambda nn: [nn.SiLU()],
    "softplus": lambda nn: [nn.Softplus()],
    "softmax": lambda nn: [nn.Softmax(1)],
    "batch_norm": lambda nn: [nn.BatchNorm2d(6), nn.Tanh()],
    "group_norm": lambda nn: [nn.GroupNorm(2, 6), nn.Tanh()],
    "layer_norm": lambda nn: [nn.LayerNorm([4, 4]), nn.Tanh()],
    "rms_norm": lambda nn: [nn.RMSNorm([4, 4], eps=1e-5), nn.Tanh()],
    "resampling": lambda nn: [nn.AvgPool2d(2), nn.Tanh(), nn.Upsample(None, 2, "bilinear")],
    "transposed": lambda nn: [nn.Conv2d(6, 8, 4), nn.Tanh(), nn.ConvTranspose2d(8, 6, 4)],
}


def critic(nn, middle):
    head = [nn.Flatten(), nn.Linear(96, 16), nn.Tanh(), nn.Linear(16, 1, bias=False)]
    return nn.Sequential(nn.Conv2d(2, 6, 4, 2, 1, bias=False), *MIDDLES[middle](nn), *head)


def penalty_gradients(library, model, images, scale):
    (slopes,) = library.autograd.grad(model(images).sum(), images, create_graph=True)
    assert slopes.dtype is images.dtype
    (slopes.square().sum() * scale).backward()
    return [parameter.grad.numpy() / scale for parameter in model.parameters()]


@pytest.mark.parametrize(("dtype", "unit"), [("float16", 2.0**-11), ("bfloat16", 2.0**-8)])
@pytest.mark.parametrize("middle", MIDDLES)
def test_second_derivatives_under_autocast(middle, dtype, unit):
    torch.manual_seed(0)
    theirs, ours = critic(torch.nn, middle), critic(halfstep.nn, middle)
    ours.load_state_dict({k: halfstep.from_dlpack(v) for k, v in theirs.state_dict().items()})
    images = torch.randn(8, 2, 8, 8)

    wanted = penalty_gradients(torch, theirs.double(), images.double().requires_grad_(), 1)
    with halfstep.autocast("cpu", getattr(halfstep, dtype)):
        got = penalty_gradients(halfstep, ours, halfstep.from_dlpack(images).requires_grad_(), 1024)

    # A gradient lies behind some thirty roundings, whose errors add like a random walk.
    for actual, expected in zip(got, wanted, strict=True):
        assert actual.dtype == np.float32
        np.testing.assert_allclose(actual, expected, rtol=0, atol=8 * unit * abs(expected).max())
