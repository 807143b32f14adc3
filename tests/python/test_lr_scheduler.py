"""The schedulers, against PyTorch's."""

import copy

import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs

SCHEDULERS = {
    "lambda": lambda s, o: s.LambdaLR(o, lambda epoch: 1 / (1 + epoch)),
    "lambdas": lambda s, o: s.LambdaLR(o, [lambda epoch: epoch / 4, lambda epoch: 0.9**epoch]),
    "step": lambda s, o: s.StepLR(o, 3),
    "multi-step": lambda s, o: s.MultiStepLR(o, [0, 2, 7, 7], gamma=0.5),
    "constant": lambda s, o: s.ConstantLR(o),
    "linear": lambda s, o: s.LinearLR(o),
    "linear to zero": lambda s, o: s.LinearLR(o, 1, 0, 9),
    "exponential": lambda s, o: s.ExponentialLR(o, 0.8),
    "cosine": lambda s, o: s.CosineAnnealingLR(o, 6, eta_min=0.01),
    "sequential": lambda s, o: s.SequentialLR(
        o, [s.LinearLR(o, 0.1, 1, 3), s.CosineAnnealingLR(o, 8), s.ConstantLR(o, 0.5, 2)], [3, 9]
    ),
}
every_scheduler = pytest.mark.parametrize("make", SCHEDULERS.values(), ids=SCHEDULERS)


def make_optimizer(lib):
    first, second = (lib.ones(1, requires_grad=True) for _ in range(2))
    return lib.optim.SGD([{"params": [first]}, {"params": [second], "lr": 0.3}], lr=0.1)


def rates(optimizer, schedulers, epochs):
    seen = []
    for _ in range(epochs):
        seen += [group["lr"] for group in optimizer.param_groups] + schedulers[-1].get_last_lr()
        optimizer.step()
        for scheduler in schedulers:
            scheduler.step()
    return seen


@every_scheduler
@pytest.mark.parametrize("is_chained", [False, True])
def test_rates_follow_pytorch(make, is_chained):
    def follow(lib):
        optimizer = make_optimizer(lib)
        schedulers = [make(lib.optim.lr_scheduler, optimizer)]
        schedulers += [lib.optim.lr_scheduler.ExponentialLR(optimizer, 0.9)] * is_chained
        return rates(optimizer, schedulers, 16)

    assert follow(hs) == pytest.approx(follow(torch), rel=1e-12, abs=1e-15)


@every_scheduler
def test_a_scheduler_resumes(make):
    first, second = make_optimizer(hs), make_optimizer(hs)
    scheduler, resumed = (make(hs.optim.lr_scheduler, each) for each in (first, second))
    rates(first, [scheduler], 4)
    resumed.load_state_dict(copy.deepcopy(scheduler.state_dict()))
    second.load_state_dict(first.state_dict())
    assert rates(second, [resumed], 9) == rates(first, [scheduler], 9)


def test_last_epoch_goes_on_from_the_groups_rates():
    def follow(lib):
        optimizer = make_optimizer(lib)
        rates(optimizer, [lib.optim.lr_scheduler.CosineAnnealingLR(optimizer, 9)], 4)
        resumed = lib.optim.lr_scheduler.CosineAnnealingLR(optimizer, 9, last_epoch=3)
        return rates(optimizer, [resumed], 4)

    assert follow(hs) == pytest.approx(follow(torch), rel=1e-12)


class Idle(hs.optim.Optimizer):
    def step(self):
        pass


@pytest.mark.parametrize(
    "make", [lambda w: hs.optim.SGD([w], lr=1), lambda w: Idle([w], {"lr": 1})]
)
def test_only_an_epoch_of_skipped_steps_holds_the_rate(make):
    weight = hs.ones(1, requires_grad=True)
    optimizer = make(weight)
    scheduler = hs.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
    scaler = hs.amp.GradScaler()
    seen = []
    for epoch in ([hs.inf], [1.0], [hs.inf, hs.inf], [1.0, hs.inf]):
        for gradient in epoch:
            weight.grad = hs.tensor([gradient * scaler.get_scale()])
            scaler.step(optimizer)
            scaler.update()
        scheduler.step()
        seen += scheduler.get_last_lr()
    assert seen == [1, 0.5, 0.5, 0.25]


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda s, o: s.StepLR(o, 0), ValueError, "step_size"),
        (lambda s, o: s.StepLR(None, 1), TypeError, "Optimizer"),
        (lambda s, o: s.StepLR(o, 1, last_epoch=3), KeyError, "initial_lr"),
        (lambda s, o: s.LambdaLR(o, [abs]), ValueError, "2 groups"),
        (lambda s, o: s.LinearLR(o, 0), ValueError, "start_factor"),
        (lambda s, o: s.SequentialLR(o, [s.StepLR(o, 1)], [1]), ValueError, "milestone"),
    ],
)
def test_bad_arguments_are_named(make, error, cause):
    with pytest.raises(error, match=cause):
        make(hs.optim.lr_scheduler, make_optimizer(hs))


def test_a_rate_that_the_scheduler_cannot_reach_is_warned_of():
    optimizer = hs.optim.SGD([("w", hs.ones(1, requires_grad=True))], 1)
    optimizer.set_matching("w", lr=2)
    scheduler = hs.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
    optimizer.step()
    scheduler.step()
    with pytest.warns(UserWarning, match="does not follow a scheduler"):
        optimizer.step()


def test_a_repeated_milestone_in_pytorchs_state_counts_twice():
    ours, theirs = (
        lib.optim.lr_scheduler.MultiStepLR(lib.optim.SGD([lib.ones(1)], 1), milestones, 0.5)
        for lib, milestones in [(hs, []), (torch, [1, 1])]
    )
    ours.load_state_dict(theirs.state_dict())
    ours.step()
    assert ours.get_last_lr() == [0.25]
