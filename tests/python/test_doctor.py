"""The doctor blames faults that are planted at seeded depths, and mends those of precision."""

import json
import math
import random
import runpy
from html.parser import HTMLParser
from pathlib import Path

import pytest

import halfstep as hs
from halfstep import amp, nn
from halfstep.nn import functional as F

WIDTH, VOCABULARY, LENGTH = 32, 40, 12
depths = pytest.mark.parametrize("depth", random.Random(7).sample(range(6), 2))


@hs.library.custom_op("doctor_test::stretch", mutates_args=())
def stretch(x: hs.Tensor, forward: float, backward: float) -> hs.Tensor:
    return x * forward


def remember(ctx, inputs, output):
    ctx.factor = inputs[2]


stretch.register_autograd(lambda ctx, grad: (grad * ctx.factor, None, None), setup_context=remember)


class Attention(nn.Module):
    def __init__(self):
        super().__init__()
        self.qkv, self.out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.register_buffer("mask", hs.full((LENGTH, LENGTH), -math.inf).triu(1))
        self.gain = 1

    def forward(self, x):
        query, key, value = self.qkv(x).chunk(3, dim=-1)
        scores = (query * self.gain) @ (key * self.gain).transpose(-1, -2)
        return self.out((scores / (self.gain**2 * 6) + self.mask).softmax(-1) @ value)


class Plant(nn.Module):
    """A user's module, which does nothing until a test gives it something to do."""

    def __init__(self):
        super().__init__()
        self.act = lambda x: x

    def forward(self, x):
        return self.act(x)


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm1, self.attention = nn.LayerNorm(WIDTH), Attention()
        self.norm2, self.plant = nn.LayerNorm(WIDTH), Plant()
        self.up, self.down = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.dropout = nn.Dropout(0.1)

    def forward(self, x):
        x = x + self.attention(self.norm1(x))
        return x + self.dropout(self.down(self.plant(F.gelu(self.up(self.norm2(x))))))


class Transformer(nn.Module):
    def __init__(self, layers=6):
        super().__init__()
        hs.manual_seed(0)
        self.blocks = nn.Sequential(*(Block() for _ in range(layers)))
        self.norm, self.head = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, VOCABULARY)
        self.inputs = hs.randn(4, LENGTH, WIDTH)
        self.labels = hs.randint(VOCABULARY, (4 * LENGTH,))

    def forward(self, x):
        return self.head(self.norm(self.blocks(x)))

    def loss(self):
        return F.cross_entropy(self(self.inputs).flatten(0, 1), self.labels)


def enlarge(linear, factor):
    with hs.no_grad():
        for parameter in linear.parameters():
            parameter.mul_(factor)


def gradient(model, loss_fn, policy=None, scale=1):
    hs.manual_seed(1)
    with hs.autocast("cpu", hs.float16, enabled=policy is not None, policy=policy):
        loss = loss_fn()
    parts = hs.autograd.grad(loss * scale, list(model.parameters()))
    return hs.cat([part.flatten().double() for part in parts])


def diagnose_and_mend(model, **options):
    """Checks the proposed rules and scale with passes of the test's own."""
    report = amp.diagnose(model, model.loss, **options)
    scale = report.to_dict()["diagnosis"]["repair"]["scale"]
    mended, exact = gradient(model, model.loss, report.policy, scale), gradient(model, model.loss)
    assert F.cosine_similarity(mended, exact, dim=0, eps=1e-100).item() >= 0.99, str(report)
    return report


def place(finding):
    return finding.module, finding.op, finding.phase, finding.cause


@pytest.mark.parametrize("dtype", [hs.float16, hs.bfloat16])
def test_a_healthy_model_has_no_finding_for_all_its_masks(dtype):
    model = Transformer()
    causal = hs.ones(LENGTH, LENGTH).tril()
    model.blocks[1].attention.mask = causal.log()
    model.blocks[2].plant.act = lambda x: x.masked_fill(x < 0, -math.inf).exp().clamp(max=2)
    model.blocks[3].plant.act = lambda x: (x + hs.where(x > 0, 0.0, -1e9).half()).relu()
    report = amp.diagnose(model, model.loss, dtype=dtype)
    assert report.finding is None and report.first_overflow is None
    assert report.policy == amp.Policy()
    assert str(report).startswith("Nothing is wrong")


@depths
def test_an_overflow_in_a_feed_forward_layer(depth):
    model = Transformer()
    enlarge(model.blocks[depth].up, 1e5)
    enlarge(model.blocks[depth].down, 1e-5)
    outputs = []
    model.blocks[depth].up.register_forward_hook(lambda _, __, output: outputs.append(output))
    found = diagnose_and_mend(model).first_overflow
    assert place(found) == (f"blocks.{depth}.up", "linear", "forward", "needs_f32")
    assert found.magnitude == pytest.approx(outputs[0].abs().max().item(), rel=0.01)


@depths
def test_an_overflow_in_attention_scores(depth):
    model = Transformer()
    model.blocks[depth].attention.gain = 300
    report = diagnose_and_mend(model)
    assert place(report.finding) == (f"blocks.{depth}.attention", "matmul", "forward", "needs_f32")
    assert report.to_dict()["diagnosis"]["comparison"][0]["module"] == report.finding.module


@depths
def test_an_overflow_in_backward_alone(depth):
    model = Transformer()
    model.blocks[depth].plant.act = lambda x: stretch(x, 1.0, 1e9)
    found = diagnose_and_mend(model).first_overflow
    assert place(found) == (
        f"blocks.{depth}.plant",
        "doctor_test::stretch",
        "backward",
        "needs_f32",
    )
    assert 65504 < found.magnitude < 1e9


@depths
def test_an_overflow_in_a_custom_op(depth):
    model = Transformer()
    model.blocks[depth].plant.act = lambda x: stretch(x, 1e6, 1e6) / 1e6
    found = diagnose_and_mend(model).first_overflow
    assert place(found) == (f"blocks.{depth}.plant", "doctor_test::stretch", "forward", "needs_f32")


@depths
def test_an_overflow_that_a_later_op_hides(depth):
    model = Transformer()
    model.blocks[depth].plant.act = lambda x: (x.mul_(1e6) / 1e6).tanh()
    report = diagnose_and_mend(model)
    assert place(report.finding) == (f"blocks.{depth}.plant", "mul_", "forward", "needs_f32")
    assert "hides it" in str(report)


@depths
def test_a_hidden_overflow_to_minus_infinity(depth):
    model = Transformer()
    model.blocks[depth].plant.act = lambda x: (x.abs() * -1e6 / 1e6).tanh() * 8
    found = diagnose_and_mend(model).first_overflow
    assert place(found) == (f"blocks.{depth}.plant", "mul", "forward", "needs_f32")


@pytest.mark.parametrize(
    "hide",
    [
        lambda scores, mask: scores.masked_fill(mask, -1e9),
        lambda scores, mask: scores + mask.to(scores.dtype) * hs.finfo(scores.dtype).min,
        lambda scores, mask: scores - mask.to(scores.dtype) * 1e9,
        lambda scores, mask: scores - (mask.float() * 1e9).to(scores.dtype),
    ],
)
def test_a_finite_mask_that_f16_makes_infinite_is_no_fault(hide):
    model, mask = Transformer(2), hs.ones(LENGTH, LENGTH).triu(1).bool()
    model.blocks[1].plant.act = lambda x: hide(x[..., :LENGTH], mask).softmax(-1) @ x
    assert amp.diagnose(model, model.loss).finding is None


@pytest.mark.parametrize("seed", range(12))
def test_a_gradient_that_is_truly_zero_is_not_lost(seed):
    hs.manual_seed(seed)
    model, inputs = nn.Sequential(nn.Linear(4, 8), nn.Tanh(), nn.Linear(8, 1)), hs.randn(4, 4)
    assert amp.diagnose(model, lambda: -model(inputs).flatten().log_softmax(0)[1]).finding is None


@pytest.mark.parametrize("scale", [1, 1024])
def test_a_sparse_gradient_is_compared_as_a_dense_one_is(scale):
    errors = []
    for is_sparse in (False, True):
        hs.manual_seed(0)
        model = nn.Sequential(nn.Embedding(50, 8, sparse=is_sparse), nn.Linear(8, 8))
        rows = hs.randint(50, (9,))
        report = amp.diagnose(model, lambda m=model, r=rows: m(r).square().mean(), scale=scale)
        assert report.finding is None
        errors.append(report.to_dict()["parameters"][0]["gradient_error"])
    assert errors[1] == pytest.approx(errors[0], abs=2**-10) and errors[0] < 2**-8


def test_the_models_own_cast_is_a_fault_of_precision():
    model = Transformer(2)
    model.blocks[1].plant.act = lambda x: (x.float().clamp(max=1) * 1e6).half().float() / 1e6
    report = amp.diagnose(model, model.loss)
    assert place(report.finding) == ("blocks.1.plant", "to", "forward", "needs_f32")
    assert report.finding.magnitude == 1e6 and "look for a cast" in str(report)


def test_the_same_fault_in_every_layer_costs_no_product():
    model = Transformer(12)
    for block in model.blocks:
        block.plant.act = lambda x: x * 1e6 / 1e6
    assert diagnose_and_mend(model).to_dict()["diagnosis"]["repair"]["low_flops"] == 1


def test_many_overflowing_feed_forward_layers_cost_only_their_own_products():
    model = Transformer(12)
    for block in model.blocks:
        enlarge(block.up, 1e5)
        enlarge(block.down, 1e-5)
    rules = json.loads(diagnose_and_mend(model).policy.to_json())["rules"]
    wanted = {f"blocks.{depth}.{name}" for depth in range(12) for name in ("up", "down")}
    assert {rule["modules"] for rule in rules} == wanted


class Stretch(hs.autograd.Function):
    @staticmethod
    def forward(ctx, x, factor):
        ctx.factor = factor
        return x.clone()

    @staticmethod
    def backward(ctx, grad):
        return grad * ctx.factor, None


@depths
@pytest.mark.parametrize(
    ("act", "op", "kind"),
    [
        (lambda x: Stretch.apply(x, 1e9), "Stretch", "overflow"),
        (lambda x: Stretch.apply(x, 1e-12), "Stretch", "underflow"),
        (lambda x: x + (x - x.detach()) * 1e9, "mul", "overflow"),
        (lambda x: x.detach() + x * 1e-12, "mul", "underflow"),
    ],
)
def test_a_fault_in_the_backward_of_a_users_module(depth, act, op, kind):
    model = Transformer()
    model.blocks[depth].plant.act = act
    found = diagnose_and_mend(model).finding
    assert (found.kind, *place(found)[:3]) == (kind, f"blocks.{depth}.plant", op, "backward")


@depths
def test_an_overflow_in_the_scores_of_stock_attention(depth):
    model = Transformer()
    plant = model.blocks[depth].plant
    plant.heads = nn.MultiheadAttention(4 * WIDTH, 4, batch_first=True)
    plant.act = lambda x: plant.heads(x, x, x)[0]
    with hs.no_grad():
        plant.heads.in_proj_weight[: 8 * WIDTH].mul_(3000)
    found = diagnose_and_mend(model).first_overflow
    assert place(found) == (f"blocks.{depth}.plant.heads", "matmul", "forward", "needs_f32")


def test_a_scale_that_is_too_high_needs_no_rule():
    report = diagnose_and_mend(Transformer(), scale=2.0**30)
    assert (report.finding.phase, report.finding.cause) == ("backward", "scale_too_high")
    assert report.policy == amp.Policy()


def test_an_underflow_that_a_scale_mends():
    model = Transformer()
    model.loss = lambda: Transformer.loss(model) * 1e-6
    report = diagnose_and_mend(model)
    assert (report.finding.kind, report.finding.cause) == ("underflow", "scale_too_low")
    assert report.first_overflow is None and report.policy == amp.Policy()


@depths
def test_an_underflow_in_one_layer(depth):
    model = Transformer()
    model.blocks[depth].plant.act = lambda x: stretch(x, 1.0, 1e-12)
    report = amp.diagnose(model, model.loss, scale=1024)
    assert report.finding.kind == "underflow" and report.first_overflow is None
    assert place(report.finding)[:3] == (
        f"blocks.{depth}.plant",
        "doctor_test::stretch",
        "backward",
    )
    mended = gradient(model.blocks[depth].up, model.loss, report.policy, 1024) / 1024
    exact = gradient(model.blocks[depth].up, model.loss)
    assert (mended - exact).norm().item() < 0.01 * exact.norm().item()


@depths
def test_rounding_that_a_later_op_magnifies(depth):
    model = Transformer()
    block = model.blocks[depth]
    with hs.no_grad():
        block.up.bias.add_(30_000)
    block.plant.act = lambda x: (x - 30_000) * 8
    report = diagnose_and_mend(model)
    assert report.finding.kind == "rounding"
    assert json.loads(report.policy.to_json())["rules"] == [
        {"modules": f"blocks.{depth}.up", "deny": ["linear"]}
    ]


@depths
def test_a_log_of_zero_is_there_in_f32_too(depth):
    model = Transformer()
    model.blocks[depth].plant.act = lambda x: x.relu().log()
    report = amp.diagnose(model, model.loss)
    assert place(report.finding) == (f"blocks.{depth}.plant", "log", "forward", "in_f32_too")
    assert report.policy == amp.Policy()


def test_a_log_of_what_f16_rounds_to_zero_is_not():
    model = Transformer()
    model.blocks[2].plant.act = lambda x: ((x.abs() + 1) * 1e-9).log()
    assert place(diagnose_and_mend(model).finding) == (
        "blocks.2.plant",
        "log",
        "forward",
        "needs_f32",
    )


def test_a_wholly_masked_row_is_named():
    model = Transformer()
    model.blocks[4].attention.mask[3] = -math.inf
    report = amp.diagnose(model, model.loss)
    assert place(report.finding) == ("blocks.4.attention", "softmax", "forward", "in_f32_too")
    assert "wholly masked" in str(report)


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf])
def test_a_bad_input_or_weight_is_no_fault_of_precision(value):
    model = Transformer()
    model.inputs[1, 2, 3] = value
    found = amp.diagnose(model, model.loss).first_overflow
    assert place(found) == ("blocks.0.norm1", "layer_norm", "forward", "bad_input")

    model = Transformer()
    with hs.no_grad():
        model.blocks[3].down.weight[0, 0] = value
    assert str(amp.diagnose(model, model.loss)).startswith("A weight of linear in blocks.3.down")


def test_a_nan_that_the_caller_writes_is_bad_input_too():
    model = Transformer()

    def loss_fn():
        model.inputs[0, 1] = math.nan
        return model.loss()

    assert amp.diagnose(model, loss_fn).first_overflow.cause == "bad_input"


def test_the_rules_for_twelve_layers_keep_most_flops_low_and_train():
    model = Transformer(12)
    enlarge(model.blocks[7].up, 1e5)
    enlarge(model.blocks[7].down, 1e-5)
    report = diagnose_and_mend(model)
    diagnosis = report.to_dict()["diagnosis"]
    block = 2 * WIDTH * (12 * WIDTH + 2 * LENGTH)
    wanted = 1 - 2 * WIDTH * 8 * WIDTH / (12 * block + 2 * WIDTH * VOCABULARY)
    assert diagnosis["repair"]["low_flops"] == pytest.approx(wanted) and wanted > 0.9
    assert diagnosis["passes"] <= 6

    others = [each for name, each in model.named_parameters() if "blocks.7.down" not in name]
    optimizer, scaler = hs.optim.AdamW(others, lr=3e-3), amp.GradScaler("cpu", init_scale=1024)
    losses = []
    for _ in range(20):
        with hs.autocast("cpu", hs.float16, policy=report.policy):
            loss = model.loss()
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
        model.zero_grad()
        losses.append(loss.item())
    assert losses[-1] < losses[0] / 2 and scaler.get_scale() == 1024


@pytest.mark.parametrize("fails", [False, True])
def test_a_diagnosis_leaves_no_mark(fails):
    hs.manual_seed(0)
    model = nn.Sequential(nn.Linear(8, 8), nn.BatchNorm1d(8), nn.Dropout(0.5), nn.Linear(8, 1))
    amp.decorate(model, None, "O2", hs.float16)
    inputs, own = hs.randn(16, 8), hs.Generator()
    with hs.autocast("cpu", hs.float16):
        pending = model(inputs.clone()).sum()
    pending.backward(retain_graph=True)

    def loss_fn():
        loss = (model(inputs.mul_(1e5)) * hs.rand(16, 1, generator=own)).sum() * random.random()
        return 1 / 0 if fails else loss

    def state():
        tensors = [inputs, *model.state_dict().values(), *(p.grad for p in model.parameters())]
        tensors += [hs.get_rng_state(), own.get_state()]
        return [(each.dtype, each.tolist()) for each in tensors], random.getstate()

    before = state()
    if fails:
        with pytest.raises(ZeroDivisionError):
            amp.diagnose(model, loss_fn)
    else:
        assert amp.diagnose(model, loss_fn, policy=amp.Policy("O2")).finding.module == "0"
    assert state() == before
    pending.backward()


def test_the_example_mends_its_model(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", ["doctor.py", str(tmp_path / "page.html")])
    names = runpy.run_path(str(Path(__file__).parents[2] / "examples/python/doctor.py"))
    assert names["report"].first_overflow.module == "blocks.1.up"
    assert names["report"].to_dict()["diagnosis"]["repair"]["is_good"]
    assert "200 steps" in (tmp_path / "page.html").read_text()


def test_mistakes_are_named():
    model = nn.Linear(2, 1)
    with pytest.raises(TypeError, match="must return a tensor"):
        amp.diagnose(model, lambda: 1.0)
    with pytest.raises(RuntimeError, match="single number that requires a gradient"):
        amp.diagnose(model, lambda: model(hs.ones(3, 2)))
    with pytest.raises((TypeError, RuntimeError), match="f16 or bf16"):
        amp.diagnose(model, lambda: model(hs.ones(2)), dtype=hs.float32)


def test_a_census_counts_exponents_idle_parameters_and_lost_updates():
    model = nn.ModuleDict(
        {"used": nn.Linear(4, 4, bias=False), "idle": nn.Linear(1, 1, bias=False)}
    )
    with hs.no_grad():
        model["used"].weight.copy_(hs.eye(4) * 1024)
    optimizer = hs.optim.SGD(model.parameters(), lr=1e-4)
    census = amp.census(model)
    for _ in range(3):
        with census:
            with hs.autocast("cpu", hs.float16), amp.module_path("used"):
                output = model["used"](hs.tensor([[1.0, 1.5, 2**-26, 32.0]]))
            output.backward(hs.full((1, 4), 2**-20).half())
            optimizer.step()
    document = census.report().to_dict()
    (site,) = (each for each in document["census"] if each["op"] == "linear")
    assert (site["module"], site["calls"]) == ("used", {"f16": 3})
    values = site["values"]
    assert (values["first_exponent"], values["counts"]) == (10, [6, 0, 0, 0, 0, 3])
    assert values["zeros"] == 3 and values["headroom"] == pytest.approx(65520 / 32768)
    assert site["gradients"]["underflow"] == 1
    used, idle = document["parameters"]
    assert used["lost_updates"] == 3 / 12  # those of the diagonal, among the columns that are not 0
    assert (used["has_gradient"], idle["has_gradient"]) == (True, False)


def test_a_census_keeps_its_size_and_every_skipped_step():
    census = amp.census(nn.Linear(1, 1))
    for step in range(5000):
        census.add_step(step, 2.0, skipped=step % 1000 == 7)
    curve = census.report().to_dict()["curve"]
    assert (curve["steps"], curve["span"], len(curve["points"])) == (5000, 16, 313)
    assert curve["points"][1]["loss"] == 23.5
    assert sum(point["skipped"] for point in curve["points"]) == 5


def test_names_stay_text_in_the_rules_and_the_page(tmp_path):
    name = "<img src=x onerror='a'>[0]*&lt;"
    model = nn.Sequential()
    model.add_module(name, nn.Linear(4, 4))
    enlarge(model, 1e6)
    report = amp.diagnose(model, lambda: model(hs.ones(4)).sum())
    with hs.autocast("cpu", hs.float16, policy=report.policy):
        assert model(hs.ones(4)).dtype == hs.float32
    report.save_html(tmp_path / "page.html")

    tags, texts = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed((tmp_path / "page.html").read_text())
    assert not tags & {"img", "script", "link", "src", "href", "onerror"}
    assert name in texts and any(text.startswith(f"linear in {name} is") for text in texts)
