"""Gradients, their modes, and Python code in the graph."""

import math
import weakref

import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs
from halfstep.utils.checkpoint import checkpoint


def leaf(*values):
    return hs.tensor(values, dtype=hs.float32, requires_grad=True)


def test_gradients_gather_and_can_be_set():
    x = leaf(1, 2)
    assert x.is_leaf
    assert x.grad is None
    loss = (x * x).sum()
    assert not loss.is_leaf
    loss.backward(retain_graph=True)
    x.grad *= 10
    loss.backward()
    assert x.grad.tolist() == [22, 44]
    with pytest.raises(RuntimeError, match="freed"):
        loss.backward()
    with pytest.raises(RuntimeError, match=r"f32\[3\]"):
        x.grad = hs.ones(3)
    x.grad = None
    assert x.grad is None


def test_several_roots_and_chosen_inputs():
    x, y = leaf(1, 2), leaf(3, 4)
    hs.autograd.backward([(x * y).sum(), x * 2], [None, hs.tensor([1.0, 10.0])], inputs=[x])
    assert (x.grad.tolist(), y.grad) == ([5, 24], None)
    with pytest.raises(RuntimeError, match="1 outputs, but 2"):
        hs.autograd.backward([x.sum()], [None, None])


def test_unused_inputs():
    x, y = leaf(1), leaf(2)
    with pytest.raises(RuntimeError, match=r"inputs\[1\]"):
        hs.autograd.grad(x * 2, [x, y])
    assert hs.autograd.grad(x * 2, [x, y], allow_unused=True)[1] is None
    assert hs.autograd.grad(x * 2, [x, y], materialize_grads=True)[1].tolist() == [0]
    assert x.grad is None


def test_a_gradient_penalty_matches_pytorch():
    def penalised(lib):
        w = lib.tensor([[0.5, -1], [2, 0.25]], requires_grad=True)
        (gradient,) = lib.autograd.grad((w @ w).tanh().sum(), w, create_graph=True)
        gradient.square().sum().backward()
        return w.grad

    torch.testing.assert_close(torch.from_dlpack(penalised(hs)), penalised(torch))


def test_a_saved_tensor_written_in_place_is_an_error():
    y = leaf(1, 2).exp()
    y += 1
    with pytest.raises(RuntimeError, match="in place"):
        y.sum().backward()


def test_setting_data_swaps_the_elements_under_an_optimizer():
    w = leaf(1, 2)
    optimizer = hs.optim.SGD([w], lr=1)
    backup, w.data = w.data, hs.tensor([10.0, 20.0])
    w.sum().backward()
    optimizer.step()
    assert (w.tolist(), backup.tolist(), w.requires_grad) == ([9, 19], [1, 2], True)


def test_modes_nest_and_survive_an_exception():
    x = leaf(1)
    with pytest.raises(KeyError), hs.no_grad():
        assert not (x * 2).requires_grad
        with hs.enable_grad():
            assert (x * 2).requires_grad
        assert not hs.is_grad_enabled()
        raise KeyError
    assert hs.is_grad_enabled()
    hs.set_grad_enabled(False)
    assert not (x * 2).requires_grad
    with hs.set_grad_enabled(True):
        assert hs.is_grad_enabled()
    assert not hs.is_grad_enabled()
    hs.set_grad_enabled(True)


@pytest.mark.parametrize(
    "make",
    [
        lambda: hs.no_grad,
        hs.no_grad,
        lambda: hs.inference_mode,
        hs.inference_mode,
        lambda: hs.set_grad_enabled(False),
    ],
)
def test_modes_decorate_functions_and_generators(make):
    @make()
    def generate():
        yield hs.is_grad_enabled()
        yield hs.is_grad_enabled()

    assert not make()(lambda: hs.is_grad_enabled())()
    assert [(inside, hs.is_grad_enabled()) for inside in generate()] == [(False, True)] * 2


def test_hooks_run_in_order_until_removed():
    x = leaf(1, 2)
    seen = []
    x.register_hook(lambda gradient: gradient + 1)
    with x.register_hook(lambda gradient: seen.append(gradient.tolist())):
        middle = x * 3
        middle.register_hook(lambda gradient: gradient * 2)
        loss = middle.sum()
        del middle
        loss.backward()
    x.sum().backward()
    assert (seen, x.grad.tolist()) == ([[7, 7]], [9, 9])


def test_a_hook_that_refers_to_its_leaf_does_not_leak():
    x = leaf(2)
    x.register_hook(lambda gradient: gradient * x)
    x.backward()
    assert x.grad.tolist() == [2]


def test_retain_grad():
    middle = leaf(1, 2) * 3
    middle.retain_grad()
    middle.retain_grad()
    for _ in range(2):
        (middle * middle).sum().backward(retain_graph=True)
    assert middle.grad.tolist() == [12, 24]


def retained_through_writes(lib):
    y = lib.tensor([1.0, -2, 3], requires_grad=True) * 2
    y.retain_grad()
    y.mul_(3)
    y[0] = 5
    y.register_hook(lambda gradient: gradient * 10)
    (y * y).sum().backward()
    return y.grad


def frozen_before_the_step(lib):
    w = lib.tensor([1.0, 2], requires_grad=True)
    optimizer = lib.optim.SGD([w], lr=1)
    w.sum().backward()
    w.requires_grad_(False)
    optimizer.step()
    optimizer.zero_grad()
    assert w.requires_grad_().grad is None
    return w


def frozen_between_forward_and_backward(lib):
    w = lib.tensor([1.0, 2], requires_grad=True)
    w.register_hook(lambda gradient: gradient * 10)
    loss = (w * 3).sum()
    loss.backward(retain_graph=True)
    w.requires_grad_(False)
    loss.backward(retain_graph=True)
    w.requires_grad_(True)
    loss.backward()
    return w.grad


def frozen_and_converted(lib):
    layer = lib.nn.Linear(2, 1)
    layer(lib.ones(2)).backward()
    return layer.requires_grad_(False).double().weight.grad


def written_after_no_grad(lib):
    w = lib.tensor([1.0, 2], requires_grad=True)
    with lib.no_grad():
        y = lib.ones(3, 2, 2) @ lib.ones(2)
    y += w
    y.sum().backward()
    return w.grad


@pytest.mark.parametrize(
    "program",
    [
        retained_through_writes,
        frozen_before_the_step,
        frozen_between_forward_and_backward,
        frozen_and_converted,
        written_after_no_grad,
    ],
)
def test_a_tensor_that_changes_its_role_matches_pytorch(program):
    assert program(hs).tolist() == program(torch).tolist()


def test_nested_checkpoints_move_a_quantizers_statistics_once():
    def run(call):
        quantizer = hs.nn.FakeQuantizeMovingAverage(bits=3)

        def inner(x):
            return quantizer(x * 2).sin()

        def outer(x):
            return quantizer(call(inner, quantizer(x)) * 3).square()

        x = leaf(0.3, -2, 5)
        call(outer, x).sum().backward()
        return x.grad.tolist(), quantizer.scale.item()

    assert run(checkpoint) == run(lambda block, x: block(x))


@pytest.mark.parametrize("zeros", range(5))
def test_every_derivative_of_a_product_is_right_at_zeros(zeros):
    values = [0.0] * zeros + [2.0, 3.0, 5.0, 7.0, 11.0][zeros:]
    x = leaf(*values)
    derivative = x.prod()
    for order in range(1, 5):
        derivative = hs.autograd.grad(derivative, x, create_graph=True)[0][order - 1]
        assert derivative.item() == math.prod(values[order:])


class ScaledCube(hs.autograd.Function):
    @staticmethod
    def forward(ctx, x, factor, unused=None):
        assert not hs.is_grad_enabled()
        assert ctx.needs_input_grad == (True, False)
        ctx.save_for_backward(x, None)
        ctx.factor = factor
        sign = x.sign()
        ctx.mark_non_differentiable(sign)
        return factor * x**3, "label", sign

    @staticmethod
    def backward(ctx, gradient, _label, _sign):
        x, _ = ctx.saved_tensors
        return gradient * 3 * ctx.factor * x**2, None, None


def test_a_function_has_first_and_second_derivatives():
    x = leaf(1, 2)
    y, label, sign = ScaledCube.apply(x, 2)
    assert (y.tolist(), label, sign.requires_grad) == ([2, 16], "label", False)
    (first,) = hs.autograd.grad(y.sum(), x, create_graph=True)
    (second,) = hs.autograd.grad(first.sum(), x)
    assert (first.tolist(), second.tolist()) == ([6, 24], [12, 24])


def test_a_function_with_setup_context_can_run_backward_inside_backward():
    class Exp(hs.autograd.Function):
        forward = staticmethod(hs.exp)

        @staticmethod
        def setup_context(ctx, inputs, output):
            ctx.save_for_backward(*inputs)

        @staticmethod
        def backward(ctx, gradient):
            x = ctx.saved_tensors[0].detach().requires_grad_()
            with hs.enable_grad():
                return hs.autograd.grad(x.exp(), x, gradient)

    x = leaf(0, 1)
    y = Exp.apply(x)
    y.sum().backward()
    assert x.grad.equal(y)


class Mistake(Exception):
    pass


def fail(*_):
    raise Mistake


def identity(_ctx, x):
    return x.clone()


def function(forward, backward):
    members = {"forward": staticmethod(forward), "backward": staticmethod(backward)}
    return type("Custom", (hs.autograd.Function,), members).apply


def hooked(hook):
    return lambda x: (x.register_hook(hook), x)[1]


def failing_when_run_again(x):
    runs = iter([hs.exp, fail])
    return checkpoint(lambda x: next(runs)(x), x)


@pytest.mark.parametrize(
    ("layer", "error"),
    [
        (hooked(fail), Mistake),
        (function(fail, identity), Mistake),
        (function(identity, fail), Mistake),
        (lambda x: checkpoint(fail, x), Mistake),
        (failing_when_run_again, Mistake),
        (hooked(lambda gradient: gradient[5]), IndexError),
        (hooked(lambda gradient: 1), TypeError),
        (hooked(lambda gradient: hs.ones(3)), RuntimeError),
        (function(identity, lambda ctx, gradient: (gradient, gradient)), RuntimeError),
    ],
)
def test_an_exception_in_a_callback_comes_out_as_itself(layer, error):
    with pytest.raises(error):
        layer(leaf(1, 2)).sum().backward()
    x = leaf(1)
    (x * 2).backward()
    assert x.grad.tolist() == [2]


def test_a_checkpoint_saves_memory_and_keeps_every_bit():
    def block(x, rate, *, weight):
        for _ in range(4):
            x = hs.dropout((x @ weight).tanh(), rate)
        return {"result": x}

    def run(call):
        hs.manual_seed(1)
        x, weight = hs.randn(256, 32, requires_grad=True), hs.randn(32, 32, requires_grad=True)
        before = hs.memory.memory_allocated()
        with hs.autocast("cpu"):
            loss = call(x, 0.5, weight=weight)["result"].sum()
        held = hs.memory.memory_allocated() - before
        loss.backward()
        return held, x.grad.tolist(), weight.grad.tolist(), hs.rand(1).item()

    plain_bytes, *plain = run(block)
    saving_bytes, *saving = run(lambda *args, **keywords: checkpoint(block, *args, **keywords))
    assert saving == plain
    assert saving_bytes < plain_bytes / 4


def test_backward_frees_a_functions_context():
    contexts = []
    apply = function(lambda ctx, x: (contexts.append(weakref.ref(ctx)), x * 1)[1], identity)
    loss = apply(leaf(1))
    assert contexts[0]() is not None
    loss.backward()
    assert contexts[0]() is None
