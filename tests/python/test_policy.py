"""Policies, module paths, level O2 and wrapped modules."""

import asyncio
import copy
import pickle
import threading
import weakref

import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs
from halfstep import amp, nn
from halfstep.utils.checkpoint import checkpoint


def product_type():
    return (hs.ones(2, 2) @ hs.ones(2, 2)).dtype


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm = nn.LayerNorm(8)
        self.mlp = nn.ModuleDict({"up": nn.Linear(8, 16), "down": nn.Linear(16, 8)})
        self.drop = nn.Dropout(0.25)

    def forward(self, x, shared):
        return x + self.drop(self.mlp["down"](shared(self.mlp["up"](self.norm(x)))))


class Model(nn.Module):
    def __init__(self, run=lambda block, *args: block(*args)):
        super().__init__()
        self.embedding = nn.Embedding(5, 8)
        self.shared = nn.GELU()
        self.blocks = nn.ModuleList([Block(), Block()])
        self.head = nn.Linear(8, 5, bias=False)
        self.head.weight = self.embedding.weight
        self.run = run

    def forward(self, ids):
        x = self.embedding(ids)
        for block in self.blocks:
            x = self.run(block, x, self.shared)
        return self.head(x)


def ids():
    return hs.tensor([0, 3, 4, 1])


def watch(model):
    """Logs (name by named_modules, path in force, type of the output) for each call."""
    log = []
    for name, module in model.named_modules():
        module.register_forward_hook(
            lambda _, __, y, name=name: log.append((name, amp.get_module_path(), y.dtype))
        )
    return log


def test_paths_are_those_of_named_modules_in_forward_and_in_a_recomputation():
    model = Model(checkpoint)
    log = watch(model)
    model(ids()).sum().backward()
    assert [path for _, path, _ in log] == [name for name, _, _ in log]
    assert [name for name, _, _ in log].count("blocks.1.mlp.down") == 2
    assert amp.get_module_path() == ""


def test_paths_follow_a_tree_that_changes():
    seen = []

    class Probe(nn.Module):
        def forward(self, x):
            seen.append(amp.get_module_path())
            return x

    class Stranger(nn.Module):
        def forward(self, x):
            return Probe()(x)

    model = nn.Sequential(Probe(), Stranger())
    model(0)
    model[0], model[1] = model[1], model[0]
    with amp.module_path("net"):
        model(0)
    assert seen == ["0", "1.Probe", "net.0.Probe", "net.1"]


def test_a_graph_does_not_keep_alive_the_module_that_holds_it():
    class Keeper(nn.Module):
        def forward(self, x):
            self.last = checkpoint(hs.exp, x)

    keeper = Keeper()
    keeper(hs.ones(2, requires_grad=True))
    reference = weakref.ref(keeper)
    del keeper
    assert reference() is None


def test_the_path_is_restored_after_an_exception():
    with amp.module_path("outer"):
        with pytest.raises(RuntimeError):
            nn.Sequential(nn.Linear(2, 2))(hs.ones(3))
        with pytest.raises(ValueError, match="empty name"), amp.module_path("a..b"):
            pass
        assert amp.get_module_path() == "outer"


def test_rules_reach_their_modules():
    rules = {"blocks.*.mlp": {"deny": ["linear"]}, "blocks.1.mlp.down": {"allow": "linear"}}
    model = Model()
    log = watch(model)
    with hs.autocast("cpu", hs.float16, policy=amp.Policy(allow=["layer_norm"], rules=rules)):
        model(ids())
    low = {name for name, _, dtype in log if dtype is hs.float16}
    assert low == {
        "blocks.0.norm",
        "blocks.1.norm",
        "blocks.1.mlp.down",
        "blocks.1.drop",
        "head",
        "",
    }


def test_a_region_inherits_its_policy_and_restores_it():
    denying = amp.Policy(deny=["matmul"])
    with hs.autocast("cpu", policy=denying):
        with hs.autocast("cpu", enabled=False), hs.autocast("cpu", hs.float16):
            assert product_type() is hs.float32
        with pytest.raises(KeyError), hs.autocast("cpu", policy=amp.Policy()):
            assert product_type() is hs.bfloat16
            raise KeyError
        assert amp.get_autocast_policy() == denying
    assert amp.get_autocast_policy() == amp.Policy()


def test_tasks_in_one_region_object_each_get_their_own_modes_back():
    region = hs.autocast("cpu", hs.float16, policy=amp.Policy("O2"))

    async def task(outer, name):
        with hs.autocast("cpu", outer, policy=amp.Policy(deny=[name])), amp.module_path(name):
            with region:
                await asyncio.sleep(0)
            return hs.get_autocast_dtype(), amp.get_autocast_policy(), amp.get_module_path()

    async def both():
        return await asyncio.gather(task(hs.bfloat16, "mm"), task(hs.float16, "relu"))

    assert asyncio.run(both()) == [
        (hs.bfloat16, amp.Policy(deny=["mm"]), "mm"),
        (hs.float16, amp.Policy(deny=["relu"]), "relu"),
    ]


def test_threads_in_one_wrapped_module_keep_their_own_policies():
    barrier = threading.Barrier(2, timeout=30)
    seen = {}

    class Meeting(nn.Module):
        def forward(self):
            barrier.wait()
            return product_type(), amp.get_module_path()

    module = amp.wrap(Meeting(), hs.float16)

    def work(name, outer):
        with hs.autocast("cpu", outer, policy=amp.Policy(deny=[name])), amp.module_path(name):
            seen[name] = (*module(), hs.get_autocast_dtype())

    other = threading.Thread(target=work, args=("matmul", hs.bfloat16))
    other.start()
    work("mm", hs.float16)
    other.join()
    assert seen == {
        "matmul": (hs.float32, "matmul", hs.bfloat16),
        "mm": (hs.float16, "mm", hs.float16),
    }


def test_a_policy_is_a_value_that_can_be_saved(tmp_path):
    policy = amp.Policy("O2", ["softmax"], ["mm"], {"head": {"deny": ["*"]}})
    policy.save(tmp_path / "policy.json")
    same = [
        amp.Policy.load(tmp_path / "policy.json"),
        amp.Policy.from_json(policy.to_json()),
        pickle.loads(pickle.dumps(policy)),
        eval(repr(policy), {"Policy": amp.Policy}),
    ]
    assert {policy, *same} == {policy}
    assert policy != amp.Policy("O2")
    assert policy.level == "O2"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"allow": ["sofmax"]}, "did you mean softmax"),
        ({"allow": ["exp"], "deny": ["exp"]}, "both allowed and denied"),
        ({"deny": ["view"]}, "a view"),
        ({"level": "O3"}, "O1"),
        ({"rules": {"head": ["linear"]}}, "must map"),
        ({"rules": {"head": {"denny": []}}}, "must map"),
    ],
)
def test_a_bad_policy_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        amp.Policy(**arguments)


def test_a_checkpoint_recomputes_under_the_rules_of_its_modules():
    policy = amp.Policy("O2", rules={"blocks.0.mlp.up": {"deny": ["linear"]}})
    gradients = []
    for arguments in ((), (checkpoint,)):
        hs.manual_seed(0)
        model = Model(*arguments)
        with hs.autocast("cpu", policy=policy):
            loss = nn.functional.cross_entropy(model(ids()), ids())
        loss.backward()
        gradients.append([parameter.grad.tolist() for parameter in model.parameters()])
    assert gradients[0] == gradients[1]


def test_a_wrapped_model_keeps_its_names_and_can_be_copied():
    model = nn.Sequential(nn.Linear(2, 2), nn.Softmax(-1))
    names = list(model.state_dict())
    assert amp.wrap(model, hs.bfloat16, amp.Policy("O2")) is model
    twin = copy.deepcopy(model)
    assert list(model.state_dict()) == names
    assert model(hs.ones(2)).dtype is hs.bfloat16
    assert not hs.is_autocast_enabled()
    with pytest.raises(TypeError, match="int64"):
        amp.wrap(model, hs.int64)
    assert amp.wrap(model, None)(hs.ones(2)).dtype is hs.float32
    assert twin(hs.ones(2)).dtype is hs.bfloat16


def wide_names(model):
    return {name for name, p in model.named_parameters() if p.dtype is hs.float32}


def test_decorate_leaves_norms_and_exclusions_and_keeps_ties():
    norms = {f"blocks.{i}.norm.{name}" for i in "01" for name in ("weight", "bias")}
    model = Model()
    everything = wide_names(model)
    with pytest.raises(ValueError, match="'haed'"):
        amp.decorate(model, excluded_layers=["blocks", "haed"])
    with pytest.raises(TypeError, match="float16 or bfloat16"):
        amp.decorate(model, dtype=hs.float32)
    with pytest.raises(TypeError, match="masters"):
        amp.decorate(model, object())
    assert wide_names(amp.decorate(model, level="O1")) == everything
    assert wide_names(amp.decorate(model, dtype="bfloat16")) == norms
    assert model.head.weight is model.embedding.weight

    by_name = (lambda m: "head", lambda m: "e*t")
    for exclude in (*by_name, lambda m: m.head, lambda m: m.head.weight, lambda m: nn.Embedding):
        model = Model()
        amp.decorate(model, excluded_layers=exclude(model))
        assert wide_names(model) == norms | {"embedding.weight"}


def test_decorate_converts_all_or_nothing():
    class Interrupted(nn.Parameter):
        def __setattr__(self, name, value):
            if name == "data":
                raise KeyboardInterrupt
            super().__setattr__(name, value)

    model = nn.Linear(2, 2)
    weights = model.weight.tolist()
    model.bias = nn.Parameter(hs.tensor([1.0, -65520.0]))
    with pytest.raises(ValueError, match="'bias' has a value beyond the range"):
        amp.decorate(model)
    model.bias = Interrupted(hs.tensor([-hs.inf, 65519.0]))
    with pytest.raises(KeyboardInterrupt):
        amp.decorate(model)
    assert (model.weight.dtype, model.weight.tolist()) == (hs.float32, weights)


@pytest.mark.parametrize("name", ["float16", "bfloat16"])
def test_o2_steps_masters_that_were_never_rounded(name):
    model = nn.Linear(16, 4)
    masters = [torch.tensor(p.tolist(), requires_grad=True) for p in model.parameters()]
    control = torch.optim.SGD(masters, lr=2**-12)
    optimizer = hs.optim.SGD(model.parameters(), lr=2**-12)
    assert amp.decorate(model, optimizer, "O2", getattr(hs, name)) == (model, optimizer)
    for _ in range(5):
        with hs.autocast("cpu", getattr(hs, name), policy=amp.Policy("O2")):
            model(hs.ones(16)).sum().backward()
        torch.nn.functional.linear(torch.ones(16), *masters).sum().backward()
        for each in (optimizer, control):
            each.step()
            each.zero_grad()
    for parameter, master in zip(model.parameters(), masters, strict=True):
        assert parameter.tolist() == master.to(getattr(torch, name)).tolist()


def test_a_function_declares_its_policy():
    class Square(hs.autograd.Function):
        autocast = "low"

        @staticmethod
        def forward(ctx, x, factor):
            assert x.dtype is hs.float16
            assert not hs.is_autocast_enabled()
            ctx.save_for_backward(x)
            ctx.factor = factor
            return factor * x * x

        @staticmethod
        def backward(ctx, gradient):
            assert amp.get_module_path() == "part"
            return 2 * ctx.factor * gradient * ctx.saved_tensors[0], None

    x = hs.tensor([3.0], requires_grad=True)
    with hs.autocast("cpu", hs.float16), amp.module_path("part"):
        y = Square.apply(x, 5)
    (slope,) = hs.autograd.grad(y.sum(), x, create_graph=True)
    (curvature,) = hs.autograd.grad(slope.sum(), x)
    assert (y.dtype, slope.dtype) == (hs.float16, hs.float32)
    assert (y.item(), slope.item(), curvature.item()) == (45, 30, 10)


def test_custom_fwd_casts_within_containers_and_custom_bwd_has_the_policy():
    policy = amp.Policy(deny=["mm"])
    seen = []

    @amp.custom_fwd(device_type="cpu", cast_inputs=hs.float32)
    def types(ctx, nested):
        return [tensor.dtype for tensor in nested["pair"]]

    class Twice(hs.autograd.Function):
        @staticmethod
        @amp.custom_fwd(device_type="cpu")
        def forward(ctx, x):
            return 2 * x

        @staticmethod
        @amp.custom_bwd(device_type="cpu")
        def backward(ctx, gradient):
            seen.append((hs.get_autocast_dtype(), amp.get_autocast_policy()))
            return 2 * gradient

    with hs.autocast("cpu", hs.float16, policy=policy):
        pair = (hs.ones(1).half(), hs.ones(1).double())
        assert types(nn.Module(), {"pair": pair}) == [hs.float32, hs.float64]
        y = Twice.apply(hs.ones(1, requires_grad=True))
    y.backward()
    assert seen == [(hs.float16, policy)]


def test_no_rule_reaches_the_scaler_or_the_optimizer():
    everything = []
    for name in dir(hs.ops):
        try:
            amp.Policy(allow=[name])
        except ValueError:
            continue
        everything.append(name)
    assert {"mul", "sum", "where"} <= set(everything)

    results = []
    for enabled in (False, True):
        weight = nn.Parameter(hs.tensor([1.001, 3.003]))
        optimizer = hs.optim.AdamW([weight], lr=0.1, max_grad_norm=1.0)
        scaler = amp.GradScaler(init_scale=2.0**20, growth_interval=1)
        for unscales in (False, True):
            loss = (weight * weight).sum()
            with hs.autocast("cpu", hs.float16, enabled, policy=amp.Policy("O2", everything)):
                scaler.scale(loss).backward()
                if unscales:
                    scaler.unscale_(optimizer)
                scaler.step(optimizer)
                scaler.update()
                optimizer.zero_grad()
        results.append(
            (
                weight.tolist(),
                scaler.get_scale(),
                optimizer.state_dict()["state"][0]["exp_avg"].tolist(),
            )
        )
    assert results[0] == results[1]
