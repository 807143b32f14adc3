"""Autocast regions and the gradient scaler."""

import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs


def product_type():
    return (hs.ones(2, 2) @ hs.ones(2, 2)).dtype


def test_regions_nest_and_survive_an_exception():
    with pytest.raises(KeyError), hs.autocast("cpu"):
        assert product_type() is hs.bfloat16
        with hs.amp.autocast("cpu", dtype=hs.float16):
            assert product_type() is hs.get_autocast_dtype("cpu") is hs.float16
            assert hs.ones(2).half().sum().dtype is hs.float32
            with hs.autocast("cpu", enabled=False):
                assert product_type() is hs.float32
        assert product_type() is hs.bfloat16
        raise KeyError
    assert product_type() is hs.float32
    assert hs.autocast("cuda")(product_type)() is hs.float16


def test_a_region_and_the_grad_mode_are_independent():
    with hs.autocast("cpu"):
        hs.set_grad_enabled(False)
        assert product_type() is hs.bfloat16
    assert not hs.is_grad_enabled()
    hs.set_grad_enabled(True)


def test_a_region_needs_a_16_bit_type():
    with pytest.raises(RuntimeError, match="i64"), hs.autocast("cpu", hs.int64):
        pass


@pytest.mark.parametrize(("cast", "wanted"), [(None, hs.float16), (hs.float32, hs.float32)])
def test_a_function_has_one_region_in_both_directions(cast, wanted):
    seen = []

    class Probe(hs.autograd.Function):
        @staticmethod
        @hs.amp.custom_fwd(device_type="cpu", cast_inputs=cast)
        def forward(ctx, x):
            seen.extend([x.dtype, product_type()])
            return x * 2

        @staticmethod
        @hs.amp.custom_bwd(device_type="cpu")
        def backward(ctx, gradient):
            seen.append(product_type())
            return gradient * 2

    x = hs.ones(1, dtype=hs.float16, requires_grad=True)
    with hs.autocast("cpu", hs.float16):
        y = Probe.apply(x)
    y.backward()
    assert (seen, x.grad.tolist()) == ([wanted] * 3, [2])


def train(lib, dtype, unscale, enabled=True):
    """A loop with an overflow in its third step. Returns the weights and the scales."""
    inputs = lib.arange(32.0).view(4, 8).sin()
    weight = (lib.arange(64.0).view(8, 8).cos() / 4).requires_grad_()
    optimizer = lib.optim.SGD([weight], lr=0.5)
    scaler = lib.amp.GradScaler("cpu", init_scale=128, growth_interval=1, enabled=enabled)
    scales = []
    for step in range(4):
        optimizer.zero_grad()
        with lib.autocast("cpu", dtype=getattr(lib, dtype), enabled=enabled):
            loss = ((inputs @ weight).float() - inputs).square().mean()
        scaler.scale(loss).backward()
        if step == 2 and enabled:
            weight.grad[0, 0] = lib.inf
        if unscale:
            scaler.unscale_(optimizer)
            weight.grad.mul_(0.5)
        scaler.step(optimizer)
        scaler.update()
        scales.append(scaler.get_scale())
    return torch.from_dlpack(weight.detach()), scales


@pytest.mark.parametrize("unscale", [False, True])
@pytest.mark.parametrize(("dtype", "enabled"), [("float16", True), ("float16", False)])
def test_a_loop_ports_by_changing_the_import(dtype, enabled, unscale):
    (ours, our_scales), (theirs, their_scales) = (
        train(lib, dtype, unscale, enabled) for lib in (hs, torch)
    )
    assert our_scales == their_scales == ([256, 512, 256, 512] if enabled else [1] * 4)
    # PyTorch rounds the weight's gradient to f16, and the steps sum to less than 1.
    torch.testing.assert_close(ours, theirs, rtol=0, atol=2**-11 if enabled else 1e-6)


def test_each_optimizer_skips_on_its_own():
    weights = [hs.ones(1, requires_grad=True) for _ in range(2)]
    optimizers = [hs.optim.SGD([weight], lr=1) for weight in weights]
    scaler = hs.amp.GradScaler(init_scale=4)
    hs.autograd.backward(scaler.scale([weight * 3 for weight in weights]))
    weights[1].grad.fill_(hs.nan)
    for optimizer in optimizers:
        scaler.step(optimizer)
    scaler.update()
    assert [weight.item() for weight in weights] == [-2, 1]
    assert [optimizer.skipped_steps for optimizer in optimizers] == [0, 1]
    assert scaler.get_scale() == 2
    scaler.update(32.0)
    assert scaler.get_scale() == 32


@pytest.mark.parametrize("unscale", [False, True])
def test_a_step_written_in_python_sees_unscaled_gradients_or_is_skipped(unscale):
    seen = []

    class Watched(hs.optim.SGD):
        def step(self):
            seen.append(weight.grad.item())
            super().step()

    weight = hs.ones(1, requires_grad=True)
    optimizer, scaler = Watched([weight], lr=1), hs.amp.GradScaler(init_scale=4)
    for slope in (3, 1e38, 5):
        optimizer.zero_grad()
        scaler.scale(weight * slope).backward()
        if unscale:
            scaler.unscale_(optimizer)
        scaler.step(optimizer)
        scaler.update()
    assert (seen, weight.item(), scaler.get_scale()) == ([3, 5], -7, 2)


def test_calls_out_of_order_are_errors():
    weight = hs.ones(1, requires_grad=True)
    optimizer, scaler = hs.optim.SGD([weight]), hs.amp.GradScaler()
    with pytest.raises(RuntimeError, match="no optimizer"):
        scaler.update()
    scaler.scale(weight).backward()
    scaler.unscale_(optimizer)
    with pytest.raises(RuntimeError, match="already unscaled"):
        scaler.unscale_(optimizer)
    assert weight.grad.item() == 1
    with pytest.raises(ValueError, match="growth_factor"):
        hs.amp.GradScaler(growth_factor=1)
