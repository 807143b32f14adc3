"""The gradient scaler's state, its wrapping form and joined optimizers, and parity with PyTorch."""

import copy
import pickle
import random

import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs

KEYS = ["scale", "growth_factor", "backoff_factor", "growth_interval", "_growth_tracker"]


def leaves(lib, count=2):
    return [lib.ones(3, requires_grad=True) for _ in range(count)]


def random_options(draw):
    return {
        "init_scale": draw.choice([128.0, 65536.0, 1000.3]),
        "growth_factor": draw.choice([2.0, 1.3, 4.0]),
        "backoff_factor": draw.choice([0.5, 0.7, 0.9]),
        "growth_interval": draw.randint(1, 4),
    }


def random_run(lib, seed):
    """Two optimizers, with overflows, unscales, new scales and reloads at random."""
    draw = random.Random(seed)
    scaler = lib.amp.GradScaler("cpu", **random_options(draw))
    weights = leaves(lib)
    optimizers = [lib.optim.SGD(weights[:1], 0.05, 0.5), lib.optim.Adam(weights[1:], 0.05)]
    states = []
    for _ in range(60):
        for weight, optimizer in zip(weights, optimizers, strict=True):
            optimizer.zero_grad()
            scaler.scale((weight - draw.random()).square().sum()).backward()
            if draw.random() < 0.15:
                weight.grad[draw.randrange(3)] = draw.choice([lib.inf, -lib.inf, lib.nan])
            if draw.random() < 0.3:
                scaler.unscale_(optimizer)
        for optimizer in optimizers:
            scaler.step(optimizer)
        scaler.update(draw.choice([*[None] * 15, 300.7, lib.tensor(64.0)]))
        if draw.random() < 0.05:
            scaler.set_growth_factor(scaler.get_growth_factor() + 0.1)
            scaler.set_backoff_factor(scaler.get_backoff_factor() * 0.9)
            scaler.set_growth_interval(scaler.get_growth_interval() + 1)
        if draw.random() < 0.1:
            scaler = pickle.loads(pickle.dumps(scaler))
        states.append([scaler.state_dict()[key] for key in KEYS])
    return states, [torch.from_dlpack(weight.detach()) for weight in weights]


@pytest.mark.parametrize("seed", range(20))
def test_random_overflows_move_the_scale_as_in_pytorch(seed):
    (our_states, ours), (their_states, theirs) = (random_run(lib, seed) for lib in (hs, torch))
    assert our_states == their_states
    torch.testing.assert_close(ours, theirs)


@pytest.mark.parametrize("seed", range(10))
def test_wrappers_that_share_a_scaler_match_one_update_per_iteration(seed):
    """A critic steps in every iteration, and a generator in some."""
    draw = random.Random(seed)
    options = random_options(draw)
    ours, theirs = hs.amp.GradScaler(**options), torch.amp.GradScaler("cpu", **options)
    our_weights, their_weights = leaves(hs), leaves(torch)
    wrappers = [ours.wrap(hs.optim.SGD([weight], 0.1)) for weight in our_weights]
    optimizers = [torch.optim.SGD([weight], 0.1) for weight in their_weights]
    for _ in range(60):
        for i in range(draw.choice([1, 1, 2])):
            wrappers[i].backward(our_weights[i].sum())
            theirs.scale(their_weights[i].sum()).backward()
            assert our_weights[i].grad.tolist() == their_weights[i].grad.tolist()
            if draw.random() < 0.2:
                our_weights[i].grad[0] = their_weights[i].grad[0] = hs.inf
            wrappers[i].step()
            theirs.step(optimizers[i])
            optimizers[i].zero_grad()
        theirs.update()
    torch.testing.assert_close([torch.from_dlpack(w.detach()) for w in our_weights], their_weights)


def test_states_pass_between_the_libraries_and_through_a_file(tmp_path):
    state = dict(zip(KEYS, [256.0, 3.0, 0.25, 7, 5], strict=True))
    ours, theirs = hs.amp.GradScaler(), torch.amp.GradScaler("cpu")
    ours.load_state_dict(state)
    hs.save(ours.state_dict(), tmp_path / "scaler")
    loaded = hs.amp.GradScaler()
    loaded.load_state_dict(hs.load(tmp_path / "scaler"))
    theirs.load_state_dict(loaded.state_dict())
    assert theirs.state_dict() == state
    with pytest.raises(ValueError, match="backoff_factor"):
        ours.load_state_dict({**state, "scale": 1.0, "backoff_factor": 2.0})
    with pytest.raises(RuntimeError, match="disabled"):
        ours.load_state_dict(hs.amp.GradScaler(enabled=False).state_dict())
    assert ours.get_scale() == 256


@pytest.mark.parametrize(("option", "scale"), [("dynamic", 8), ("enabled", 1)])
def test_a_fixed_or_disabled_scale_never_moves(option, scale):
    (weight,) = leaves(hs, 1)
    scaler = copy.deepcopy(hs.amp.GradScaler(init_scale=8, growth_interval=1, **{option: False}))
    scaler.wrap(hs.optim.SGD([weight], 1)).backward_step(weight.sum())
    assert (weight.tolist(), weight.grad, scaler.get_scale()) == ([0] * 3, None, scale)


def test_a_step_written_in_python_gets_its_arguments_and_cannot_be_wrapped():
    class Echo(hs.optim.Optimizer):
        def step(self, word):
            return word

    (weight,) = leaves(hs, 1)
    optimizer, scaler = Echo([weight], {}), hs.amp.GradScaler()
    scaler.scale(weight.sum()).backward()
    with pytest.raises(RuntimeError, match="closure"):
        scaler.step(optimizer, closure=print)
    assert scaler.step(optimizer, "done") == "done"
    with pytest.raises(TypeError, match="written in Python"):
        scaler.wrap(optimizer)


def test_a_step_written_in_python_is_unscaled_after_one_with_no_gradients():
    class Reader(hs.optim.Optimizer):
        def step(self):
            return None if weight.grad is None else weight.grad.tolist()

    (weight,) = leaves(hs, 1)
    optimizer, scaler = Reader([weight], {}), hs.amp.GradScaler()
    assert scaler.step(optimizer) is None
    scaler.scale(weight.sum()).backward()
    assert scaler.step(optimizer) == [1] * 3


def test_joined_optimizers_skip_together_and_clip_by_one_norm():
    weights = [hs.zeros(1, requires_grad=True) for _ in range(2)]
    joined = hs.optim.Joined(*(hs.optim.SGD([w], 1, max_grad_norm=1) for w in weights))
    schedule = hs.optim.lr_scheduler.ExponentialLR(joined, 0.5)
    scaler = hs.amp.GradScaler(init_scale=4)
    for slope in (1e38, 4):
        joined.zero_grad()
        scaler.scale(3 * weights[0] + slope * weights[1]).backward()
        scaler.step(joined)
        scaler.update()
        schedule.step()
    assert [weight.item() for weight in weights] == pytest.approx([-0.6, -0.8])
    assert (joined.skipped_steps, joined.was_applied, joined.grad_norm) == (1, True, 5)
    assert [member.param_groups[0]["lr"] for member in joined.members] == [0.5, 0.5]
    with pytest.raises(ValueError, match="twice"):
        joined.add_param_group({"params": weights[0]})
    with pytest.raises(ValueError, match="two joined"):
        hs.optim.Joined(joined, joined.members[0])


def make_trainer():
    weights = leaves(hs)
    joined = hs.optim.Joined(hs.optim.Adagrad(weights[:1], 0.1), hs.optim.AdamW(weights[1:], 0.1))
    return weights, hs.amp.GradScaler(init_scale=256, growth_interval=2).wrap(joined)


def train(weights, optimizer, steps):
    for _ in range(steps):
        optimizer.backward_step((weights[0] * weights[1]).half().sum() * 40)
    return [weight.tolist() for weight in weights], optimizer.scaler.state_dict()


def test_a_scaled_and_joined_optimizer_resumes_with_the_same_bits():
    weights, optimizer = make_trainer()
    train(weights, optimizer, 3)
    copied = copy.deepcopy((weights, optimizer))
    loaded_weights, loaded = make_trainer()
    for weight, source in zip(loaded_weights, weights, strict=True):
        weight.data.copy_(source.data)
    spoiled = optimizer.state_dict()
    spoiled["members"][1]["param_groups"] = []
    with pytest.raises(ValueError, match="groups"):
        loaded.load_state_dict(spoiled)
    assert (loaded.scaler.get_scale(), loaded.applied_steps) == (256, 0)
    loaded.load_state_dict(optimizer.state_dict())
    assert train(weights, optimizer, 9) == train(loaded_weights, loaded, 9) == train(*copied, 9)
    assert optimizer.skipped_steps == 2


def test_a_wrapper_accumulates_by_weight_and_reads_nothing_on_the_host():
    (weight,) = leaves(hs, 1)
    scaler = hs.amp.GradScaler()
    optimizer = scaler.wrap(hs.optim.SGD([weight], 1))
    reads = hs.memory.host_reads()
    optimizer.backward(weight.sum() * 4, 0.25)
    optimizer.backward(weight.sum() * 8, weight=0.75)
    scaler.unscale_(optimizer)
    optimizer.step()
    assert hs.memory.host_reads() == reads
    assert weight.tolist() == [-6] * 3


@pytest.mark.parametrize("clears_module", [True, False])
def test_unscaled_gradients_of_f16_weights_can_be_changed_and_zeroed(clears_module):
    model = hs.nn.Linear(2, 1, bias=False).half()
    optimizer = hs.optim.Optimizer(model.parameters(), {})
    scaler = hs.amp.GradScaler(init_scale=128)
    scaler.scale(model.weight.sum()).backward()
    scaler.unscale_(optimizer)
    model.weight.grad /= 2**30
    assert model.weight.grad.tolist() == [[2**-30] * 2]
    (model if clears_module else optimizer).zero_grad(set_to_none=False)
    assert (model.weight.grad.dtype, model.weight.grad.tolist()) == (hs.float16, [[0, 0]])


def test_a_skip_is_counted_for_a_subclass_that_extends_the_step():
    class Extended(hs.optim.SGD):
        def step(self):
            super().step()

    (weight,) = leaves(hs, 1)
    optimizer, scaler = Extended([weight], lr=1), hs.amp.GradScaler(init_scale=4)
    scheduler = hs.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
    for slope in [1, 3e38, 1, 3e38]:
        optimizer.zero_grad()
        scaler.scale(weight[0] * slope).backward()
        scaler.step(optimizer)
        scaler.update()
        scheduler.step()
        assert optimizer.was_applied == (slope == 1)
    assert (weight[0].item(), scheduler.get_last_lr()) == (-0.5, [0.25])
    for each in (optimizer, copy.deepcopy(optimizer)):
        assert (each.applied_steps, each.skipped_steps, each.was_applied) == (2, 2, False)


def test_settings_are_chosen_by_name_through_a_wrapper_of_joined_optimizers():
    a, b, c = leaves(hs, 3)
    members = hs.optim.SGD([("a.w", a), ("a.bias", b)], 1), hs.optim.Adagrad([("c.bias", c)], 1)
    optimizer = hs.amp.GradScaler().wrap(hs.optim.Joined(*members))
    with pytest.raises(TypeError, match="Adagrad has no setting 'momentum'"):
        optimizer.set_matching("*", lr=0, momentum=0.5)
    optimizer.set_matching("a.*", momentum=0.5)
    optimizer.set_matching("*.bias", lr=0.25)
    optimizer.backward_step((a + b + c).sum())
    assert [weight[0].item() for weight in (a, b, c)] == [0, 0.75, 0.75]
