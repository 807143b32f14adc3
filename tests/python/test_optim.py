"""Optimizers and their parameter groups."""

import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("SGD", {}),
        ("SGD", {"lr": 0.1, "momentum": 0.9, "dampening": 0.2, "weight_decay": 0.1}),
        ("SGD", {"lr": 0.1, "momentum": 0.5, "nesterov": True}),
        ("Adam", {}),
        ("Adam", {"betas": (0.5, 0.9), "eps": 1e-2, "weight_decay": 0.1}),
        ("AdamW", {"fused": True}),
        ("Adagrad", {}),
        ("Adagrad", {"lr_decay": 0.1, "weight_decay": 0.1, "initial_accumulator_value": 0.5}),
    ],
)
def test_groups_follow_pytorch(name, settings):
    def train(lib):
        weights = [lib.arange(i, i + 5, dtype=lib.float64).sin().requires_grad_() for i in range(3)]
        groups = [{"params": []}, {"params": weights[0]}, {"params": weights[1:2], "lr": 0.05}]
        optimizer = getattr(lib.optim, name)(groups, **settings)
        for step in range(6):
            if step == 2:
                optimizer.add_param_group({"params": [weights[2]], "weight_decay": 0.3})
            optimizer.zero_grad(set_to_none=step % 2 == 0)
            (weights[0] * weights[1] * weights[2]).cos().sum().backward()
            optimizer.step()
            for group in optimizer.param_groups:
                group["lr"] *= 0.8
        return torch.from_dlpack(lib.stack(weights).detach())

    torch.testing.assert_close(train(hs), train(torch), rtol=1e-12, atol=1e-12)


def test_a_closure_runs_with_gradients_on():
    weight = hs.ones(1, requires_grad=True)
    optimizer = hs.optim.SGD([("weight", weight)], lr=0.25)

    def closure():
        (weight * 2).backward()
        return "loss"

    with hs.no_grad():
        assert optimizer.step(closure) == "loss"
    assert (weight.item(), optimizer.param_groups[0]["param_names"]) == (0.5, ["weight"])


def test_a_step_that_is_not_finite_is_skipped_with_a_warning():
    weight = hs.ones(1, requires_grad=True)
    optimizer = hs.optim.AdamW([weight])
    weight.grad = hs.tensor([hs.inf])
    with pytest.warns(UserWarning, match="skipped"):
        optimizer.step()
    assert (weight.item(), optimizer.applied_steps, optimizer.skipped_steps) == (1, 0, 1)


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda w: hs.optim.SGD([]), ValueError, "no parameters"),
        (lambda w: hs.optim.SGD(w), TypeError, "iterable"),
        (lambda w: hs.optim.SGD([w, w]), ValueError, "twice"),
        (lambda w: hs.optim.SGD([w * 2]), ValueError, "leaf"),
        (lambda w: hs.optim.SGD([w], lr=-1), ValueError, "lr"),
        (lambda w: hs.optim.SGD([w], nesterov=True), ValueError, "momentum"),
        (lambda w: hs.optim.SGD([w], rate=1), TypeError, "rate"),
        (lambda w: hs.optim.Adam([w], betas=(0.9, 1)), ValueError, "beta2"),
        (lambda w: hs.optim.Adam([w], amsgrad=True), NotImplementedError, "amsgrad"),
    ],
)
def test_bad_arguments_are_named(make, error, cause):
    with pytest.raises(error, match=cause):
        make(hs.ones(1, requires_grad=True))


def test_a_refused_change_steps_nothing():
    first, second = (hs.ones(1, requires_grad=True) for _ in range(2))
    optimizer = hs.optim.SGD([first], lr=1)
    (first + second).backward()
    with pytest.raises(ValueError, match="lr"):
        optimizer.add_param_group({"params": second, "lr": -1})
    optimizer.step()
    optimizer.param_groups[0]["params"].append(second)
    with pytest.raises(RuntimeError, match="add_param_group"):
        optimizer.step()
    assert (first.item(), second.item()) == (0, 1)


def test_an_optimizer_can_be_written_in_python():
    class SignDescent(hs.optim.Optimizer):
        @hs.no_grad()
        def step(self):
            for group in self.param_groups:
                for weight in group["params"]:
                    self.state[weight]["sign"] = weight.grad.sign()
                    weight.add_(self.state[weight]["sign"], alpha=-group["lr"])

    weight = hs.tensor([1.0, -2.0], requires_grad=True)
    optimizer = SignDescent([weight], {"lr": 0.5})
    weight.square().sum().backward()
    optimizer.step()
    optimizer.zero_grad()
    assert (weight.tolist(), weight.grad) == ([0.5, -1.5], None)
