"""Optimizers and their parameter groups."""

import copy
import pickle

import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs

every_rule = pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("SGD", {}),
        ("SGD", {"lr": 0.1, "momentum": 0.9, "dampening": 0.2, "weight_decay": 0.1}),
        ("SGD", {"lr": 0.1, "momentum": 0.5, "nesterov": True, "foreach": False}),
        ("SGD", {"momentum": 0.5, "weight_decay": 0.1, "maximize": True}),
        ("Adam", {}),
        ("Adam", {"betas": (0.5, 0.9), "eps": 1e-2, "weight_decay": 0.1}),
        ("Adam", {"betas": (0.5, 0.5), "weight_decay": 0.1, "amsgrad": True, "maximize": True}),
        ("Adam", {"weight_decay": 0.1, "decoupled_weight_decay": True}),
        ("AdamW", {"fused": True}),
        ("AdamW", {"lr": 0.3, "betas": (0.5, 0.5), "amsgrad": True}),
        ("Adagrad", {}),
        ("Adagrad", {"lr_decay": 0.1, "weight_decay": 0.1, "initial_accumulator_value": 0.5}),
        ("Adagrad", {"weight_decay": 0.1, "maximize": True}),
    ],
)


def make_weights(lib, dtype="float64"):
    """The second is transposed, and the third is never given a gradient."""
    values = [lib.arange(i, i + 35, dtype=lib.float64).sin().reshape(5, 7) for i in range(3)]
    values[1] = values[1].t().contiguous().t()
    return [value.to(getattr(lib, dtype)).requires_grad_() for value in values]


def run(optimizer, weights, steps, clip=None):
    for _ in range(steps):
        optimizer.zero_grad()
        (weights[0] * weights[1] * 3).cos().sum().backward()
        if clip:
            clip(weights)
        optimizer.step()
    return torch.stack([torch.from_dlpack(weight.detach()) for weight in weights])


def converted(state, lib):
    if isinstance(state, dict):
        return {key: converted(value, lib) for key, value in state.items()}
    is_tensor = isinstance(state, hs.Tensor | torch.Tensor)
    return lib.from_dlpack(state).clone() if is_tensor else state


@every_rule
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
        (lambda w: hs.optim.Adam([w], differentiable=True), NotImplementedError, "differentiable"),
        (lambda w: hs.optim.Adam([w], max_grad_norm=-1), ValueError, "max_norm"),
        (lambda w: hs.optim.Adam([{"params": w, "compact": True}]), ValueError, "compact"),
        (lambda w: hs.optim.Adam([w], compact=True).step(), TypeError, "no bf16"),
        (lambda w: hs.optim.SGD([w]).set_matching("*", lr=1), ValueError, "named_parameters"),
        (lambda w: hs.optim.SGD([("w", w)]).set_matching("b*", lr=1), ValueError, "matches no"),
        (lambda w: hs.optim.SGD([("w", w)]).set_matching("w", eps=1), TypeError, "eps"),
        (lambda w: hs.optim.SGD([("w", w)]).set_matching("w", lr=-1), ValueError, "lr"),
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

    other = SignDescent([hs.zeros(2)], {"lr": 9})
    other.load_state_dict(optimizer.state_dict())
    (group,) = other.param_groups
    assert (group["lr"], other.state[group["params"][0]]["sign"].tolist()) == (0.5, [1, -1])


@every_rule
@pytest.mark.parametrize(("dtype", "bound"), [("float64", 1e-12), ("float32", 1e-5)])
@pytest.mark.parametrize("clipping", ["norm", "value"])
def test_clipping_follows_pytorch(name, settings, dtype, bound, clipping):
    ours, theirs = make_weights(hs, dtype), make_weights(torch, dtype)
    optimizer = getattr(hs.optim, name)(ours, **settings, **{f"max_grad_{clipping}": 0.7})
    norms = []

    def clip(weights):
        norms.append(torch.nn.utils.get_total_norm([weight.grad for weight in weights[:2]]))
        getattr(torch.nn.utils, f"clip_grad_{clipping}_")(weights, 0.7)

    expected = run(getattr(torch.optim, name)(theirs, **settings), theirs, 4, clip)
    torch.testing.assert_close(run(optimizer, ours, 4), expected, rtol=bound, atol=bound)
    assert optimizer.grad_norm == pytest.approx(norms[-1].item(), rel=bound)


@every_rule
@pytest.mark.parametrize(("first", "second"), [(hs, torch), (torch, hs)])
def test_a_state_dict_crosses_between_the_libraries(name, settings, first, second):
    # PyTorch's fused step needs state with its parameter's strides, and a state is row-major.
    settings = {key: value for key, value in settings.items() if key != "fused"}
    weights = make_weights(first)
    optimizer = getattr(first.optim, name)(weights[:2] if first is hs else weights, **settings)
    run(optimizer, weights, 3)
    copies = [second.from_dlpack(weight.detach()).clone().requires_grad_() for weight in weights]
    fixed = {key: settings[key] for key in settings.keys() & {"decoupled_weight_decay"}}
    resumed = getattr(second.optim, name)(copies[:2] if first is hs else copies, lr=9, **fixed)
    resumed.load_state_dict(converted(optimizer.state_dict(), second))
    expected = run(optimizer, weights, 3)
    torch.testing.assert_close(run(resumed, copies, 3), expected, rtol=1e-12, atol=1e-12)


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("way", ["state_dict", "pickle", "deepcopy"])
def test_a_bf16_run_resumes_to_the_same_bits(compact, way):
    weights = make_weights(hs, "bfloat16")
    if way == "pickle":  # it drops the strides, and the noise goes by place in memory
        weights = pickle.loads(pickle.dumps(weights))
    named = list(zip("abc", weights, strict=True))
    groups = [{"params": []}, {"params": named[:1], "lr": 0.01}, {"params": named[1:]}]
    optimizer = hs.optim.AdamW(groups, max_grad_norm=1, compact=compact)
    optimizer.set_matching("b", betas=(0.5, 0.6))
    run(optimizer, weights, 3)
    if way == "state_dict":
        copies = copy.deepcopy(weights)
        resumed = hs.optim.AdamW([{"params": part} for part in ([], copies[:1], copies[1:])])
        resumed.load_state_dict(optimizer.state_dict())
    elif way == "pickle":
        copies, resumed = pickle.loads(pickle.dumps((weights, optimizer)))
    else:
        copies, resumed = copy.deepcopy((weights, optimizer))
    state = resumed.state_dict()["state"][0]
    assert state["exp_avg"].dtype == (hs.bfloat16 if compact else hs.float32)
    assert ("master" in state) != compact
    assert torch.equal(run(resumed, copies, 20), run(optimizer, weights, 20))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda d: d["state"][0].pop("exp_avg"), 'missing: "state.0.exp_avg"'),
        (lambda d: d["state"][1].update(bonus=1), 'extra: "state.1.bonus"'),
        (lambda d: d["state"][1].update(exp_avg=hs.zeros(2)), 'other sizes: "state.1.exp_avg"'),
        (lambda d: d["state"][1].update(exp_avg={}), "cannot hold"),
        (lambda d: d["state"].update({7: {}}), "no group lists"),
        (lambda d: d["param_groups"][0]["params"].pop(), "groups of"),
        (lambda d: d["param_groups"][0].update(eps=-1), "eps"),
    ],
)
def test_a_bad_state_dict_changes_nothing(spoil, cause):
    weights = make_weights(hs)
    optimizer = hs.optim.Adam(weights)
    run(optimizer, weights, 1)
    state = optimizer.state_dict()
    state["param_groups"][0]["lr"] = 5
    spoil(state)
    run(optimizer, weights, 1)
    before = converted(optimizer.state_dict(), torch)
    with pytest.raises((RuntimeError, TypeError, ValueError), match=cause):
        optimizer.load_state_dict(state)
    after = converted(optimizer.state_dict(), torch)
    torch.testing.assert_close(after.pop("state"), before.pop("state"), rtol=0, atol=0)
    assert after == before


def test_settings_by_name_equal_pytorch_groups():
    ours, theirs = make_weights(hs), make_weights(torch)
    names = ["fc.weight", "fc.bias", "head.bias"]
    optimizer = hs.optim.AdamW(zip(names, ours, strict=True), weight_decay=0.5)
    own = {"weight_decay": 0, "lr": 0.1, "betas": (0.5, 0.6)}
    optimizer.set_matching("*.bias", **own)
    groups = [{"params": theirs[:1], "weight_decay": 0.5}, {"params": theirs[1:], **own}]
    expected = run(torch.optim.AdamW(groups), theirs, 4)
    torch.testing.assert_close(run(optimizer, ours, 4), expected, rtol=1e-12, atol=1e-12)


def test_momentum_can_be_switched_on_in_mid_run():
    def train(lib):
        weights = make_weights(lib)
        optimizer = lib.optim.SGD(weights, lr=0.1, dampening=0.5)
        run(optimizer, weights, 2)
        optimizer.param_groups[0]["momentum"] = 0.9
        return run(optimizer, weights, 3)

    torch.testing.assert_close(train(hs), train(torch), rtol=1e-12, atol=1e-12)


def test_masters_are_taken_before_a_model_is_rounded():
    model = hs.nn.Linear(3, 2)
    exact = model.weight.tolist()
    optimizer = hs.optim.SGD(model.parameters())
    optimizer.take_masters()
    model.to(hs.bfloat16)
    assert optimizer.state_dict()["state"][0]["master"].tolist() == exact != model.weight.tolist()


def test_a_step_reads_nothing_on_the_host_and_skipping_can_be_switched_off():
    weight = hs.ones(1, requires_grad=True)
    weight.grad = hs.tensor([hs.inf])
    careful = hs.optim.SGD([weight], max_grad_norm=1)
    careless = hs.optim.SGD([weight], skip_non_finite=False)
    reads = hs.memory.host_reads()
    with pytest.warns(UserWarning, match="skipped"):
        careful.step()
    careless.step()
    assert hs.memory.host_reads() == reads
    assert (careful.was_applied, careless.was_applied, weight.item()) == (False, True, -hs.inf)


def test_clipping_in_two_calls_follows_pytorch():
    def train(lib):
        def clip(weights):
            norm = lib.nn.utils.get_total_norm(weight.grad for weight in weights[:2])
            lib.nn.utils.clip_grads_with_norm_(weights, 0.5, norm)

        weights = make_weights(lib)
        return run(lib.optim.SGD(weights, lr=1), weights, 2, clip)

    torch.testing.assert_close(train(hs), train(torch), rtol=1e-12, atol=1e-12)


@pytest.mark.parametrize("name", ["SGD", "Adam"])
def test_moments_are_read_and_written_through_state(name):
    def train(lib):
        weights = make_weights(lib)
        optimizer = getattr(lib.optim, name)(weights, 0.1, 0.5 if name == "SGD" else (0.5, 0.9))
        assert not optimizer.state
        run(optimizer, weights, 2)
        assert [weight in optimizer.state for weight in weights] == [True, True, False]
        for state in optimizer.state.values():
            for key, value in state.items():
                state[key] = value if key == "step" else value * 3
        first = optimizer.state[weights[1]]["momentum_buffer" if name == "SGD" else "exp_avg"]
        first[0].zero_()
        return run(optimizer, weights, 2), torch.from_dlpack(first)

    torch.testing.assert_close(train(hs), train(torch), rtol=1e-12, atol=1e-12)


def test_a_change_to_state_that_cannot_take_effect_is_refused():
    weights = make_weights(hs)
    optimizer = hs.optim.Adam(weights)
    run(optimizer, weights, 2)
    state = hs.optim.Joined(optimizer).state
    assert state[weights[0]]["step"] == 2
    assert hs.ones(1) not in state
    for change in (state.clear, state[weights[0]].clear, lambda: state[weights[0]].update(step=0)):
        with pytest.raises(TypeError, match="load_state_dict"):
            change()
    optimizer.state = {}
    with pytest.raises(TypeError, match="load_state_dict"):
        optimizer.step()


def test_named_parameters_load_by_name_in_any_order():
    weights, twins = make_weights(hs), make_weights(hs)
    optimizer = hs.optim.Adam(zip("abc", weights, strict=True), 0.1)
    other = hs.optim.Adam(zip("cba", twins[::-1], strict=True), 0.1)
    run(optimizer, weights, 2)
    run(other, twins, 2)
    other.load_state_dict(optimizer.state_dict())
    assert other.param_groups[0]["param_names"] == ["c", "b", "a"]
    assert torch.equal(run(other, twins, 2), run(optimizer, weights, 2))

    def grouped(names):
        return hs.optim.Adam([{"params": [pair]} for pair in zip(names, weights, strict=True)])

    with pytest.raises(ValueError, match="'b' is in group 0, but was saved in group 1"):
        grouped("bac").load_state_dict(grouped("abc").state_dict())


def test_a_state_of_pytorchs_leaves_the_settings_chosen_by_name():
    weights = make_weights(hs)
    optimizer = hs.optim.SGD(zip("abc", weights, strict=True))
    optimizer.set_matching("a", lr=0)
    optimizer.load_state_dict(torch.optim.SGD(make_weights(torch), lr=0.5).state_dict())
    moved = run(optimizer, weights, 0) != run(optimizer, weights, 1)
    assert moved.flatten(1).any(1).tolist() == [False, True, False]


def test_the_states_of_single_and_joined_optimizers_are_told_apart():
    single = hs.optim.SGD(make_weights(hs))
    joined = hs.optim.Joined(single)
    for loader, saver in [(single, joined), (joined, single)]:
        with pytest.raises(ValueError, match="the state is that of a"):
            loader.load_state_dict(saver.state_dict())
