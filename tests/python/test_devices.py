"""Devices, on the tests' asynchronous one, whose kernels are the CPU's."""

import copy
import io
import os
import pickle
from pathlib import Path

import numpy
import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs
from halfstep import accelerator, nn

BUILT = Path(__file__).parents[2] / "build/tests/async_device.so"
FIRST, SECOND = hs.device("async", 0), hs.device("async:1")


@pytest.fixture(autouse=True, scope="module")
def plugin():
    hs.load_plugin(os.environ.get("HALFSTEP_ASYNC_DEVICE", BUILT))


@pytest.mark.parametrize("arguments", [("cpu",), ("cuda",), ("cuda:1",), ("cuda", 2)])
def test_a_device_is_named_as_in_pytorch(arguments):
    ours, theirs = hs.device(*arguments), torch.device(*arguments)
    assert (ours.type, ours.index, str(ours)) == (theirs.type, theirs.index, str(theirs))
    assert repr(ours) == repr(theirs)
    assert pickle.loads(pickle.dumps(ours)) == hs.device(ours) == ours


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: hs.device("async:-1"), ValueError, "async:-1"),
        (lambda: hs.device("async:0", 1), ValueError, "not the name"),
        (lambda: hs.device(None), TypeError, "string"),
        (lambda: hs.ones(1, device="async:2"), IndexError, "async:2"),
        (lambda: hs.ones(1).to("absent"), RuntimeError, "absent"),
        (lambda: nn.ReLU().to("absent"), RuntimeError, "absent"),
        (lambda: hs.ones(2, device=FIRST) + hs.ones(2), RuntimeError, "async:0"),
        (lambda: hs.ones(2, device=FIRST).numpy(), TypeError, r"async:0; call cpu\(\)"),
        (lambda: numpy.asarray(hs.ones(2, device=FIRST)), TypeError, "async:0"),
        (lambda: numpy.from_dlpack(hs.ones(2, device=FIRST)), BufferError, "async:0"),
        (lambda: hs.from_dlpack(numpy.ones(1), device=FIRST, copy=False), BufferError, "copy"),
        (lambda: hs.load_plugin("absent.so"), RuntimeError, "absent.so"),
    ],
)
def test_mistakes_name_their_cause(call, error, text):
    with pytest.raises(error, match=text):
        call()


def test_the_accelerator_module_lists_what_was_loaded():
    assert {FIRST, SECOND} < set(accelerator.devices())
    assert accelerator.is_available()
    assert accelerator.current_accelerator() == hs.device("async") == FIRST != SECOND
    assert accelerator.device_count() == 2
    before = accelerator.fallback_calls("async_bare")
    assert (-hs.tensor([1.0], device="async_bare")).tolist() == [-1]
    assert accelerator.fallback_calls("async_bare") == before + 1


@pytest.mark.parametrize(
    "make",
    [
        lambda x: hs.tensor([1, 2], device=x.device),
        lambda x: hs.tensor([], device=x.device),
        lambda x: hs.tensor(x),
        lambda x: hs.as_tensor(numpy.arange(3), device=x.device),
        lambda x: hs.from_dlpack(numpy.arange(3), device=x.device),
        lambda x: hs.arange(3, device=str(x.device)),
        lambda x: hs.zeros_like(x),
        lambda x: x.new_full((2,), 3),
        lambda x: x.new_tensor([1, 2]),
        lambda x: hs.ones(2, dtype=hs.int64).to(x),
        lambda x: hs.ones(2).type_as(x),
        lambda x: x.cpu().to(x.device, hs.float16, non_blocking=True),
        lambda x: x[[1, 0], hs.tensor([0, 2])],
        lambda x: x[x > 2],
        lambda x: x[True],
        lambda x: x * hs.tensor(2.0),
        lambda x: 7 // x,
        lambda x: x.clone().index_put_((hs.tensor([0]),), x[1]),
        lambda x: hs.isclose(x, x.flip(0)),
        lambda x: copy.deepcopy(x),
        lambda x: pickle.loads(pickle.dumps(x.T)),
    ],
)
def test_results_stay_on_the_device(make):
    x = hs.arange(1.0, 7.0).view(2, 3)
    expected, got = make(x), make(x.to(SECOND))
    assert got.device == SECOND
    assert not got.is_cpu
    assert (got.dtype, got.tolist()) == (expected.dtype, expected.tolist())


def test_to_copies_only_when_it_must_and_passes_gradients():
    x = hs.ones(2, requires_grad=True)
    there = x.to(FIRST)
    assert there.to("async") is there
    assert there.to(FIRST, copy=True).data_ptr() != there.data_ptr()
    (there.to(SECOND, hs.float64) * 3).sum().backward()
    assert x.grad.is_cpu
    assert x.grad.tolist() == [3, 3]


def test_subscripts_write_values_from_the_host():
    x = hs.zeros(2, 2, device=FIRST)
    x[0] = [1, 2]
    x[[1], [0]] = 3
    x[hs.tensor([[False, False], [False, True]])] = 4
    assert x.tolist() == [[1, 2], [3, 4]]


def test_printing_and_forced_copies():
    x = hs.tensor([1, 2], dtype=hs.int32, device=SECOND)
    assert repr(x) == "tensor([1, 2], device='async:1', dtype=halfstep.int32)"
    assert x.numpy(force=True).tolist() == [1, 2]
    assert numpy.from_dlpack(x, device="cpu").tolist() == [1, 2]


def test_the_default_device_serves_factories_and_layers():
    on_cpu = hs.ones(1)
    hs.set_default_device("async:1")
    try:
        assert hs.get_default_device() == SECOND
        made = [hs.randn(2), hs.tensor([1]), hs.as_tensor(numpy.ones(1)), nn.Linear(1, 1).bias]
        assert {tensor.device for tensor in made} == {SECOND}
        kept = [hs.ones_like(on_cpu), hs.ones(1, device="cpu"), hs.get_rng_state(), on_cpu[[0]]]
        assert all(tensor.is_cpu for tensor in kept)
    finally:
        hs.set_default_device(None)
    assert hs.ones(1).is_cpu


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(5, 8)
        self.attend = nn.MultiheadAttention(8, 2, dropout=0.1, batch_first=True)
        self.norm = nn.BatchNorm1d(6)
        self.head = nn.Linear(8, 5)
        self.head.weight = self.embed.weight

    def forward(self, tokens):
        x = self.embed(tokens)
        return self.head(self.norm(x + self.attend(x, x, x)[0]))


def start(device):
    hs.manual_seed(1)
    model = Model()
    optimizer = hs.optim.AdamW(model.parameters(), lr=0.01)
    scaler = hs.GradScaler("async", init_scale=2.0**19, growth_interval=3)
    return {"model": model.to(device), "optimizer": optimizer, "scaler": scaler}


def train(run, steps):
    model, optimizer, scaler = run.values()
    for _ in range(steps):
        tokens = hs.randint(5, (4, 6)).to(model.head.weight.device)
        with hs.autocast("async"):
            loss = nn.functional.cross_entropy(
                model(tokens).flatten(0, 1), tokens.flip(1).flatten()
            )
        scaler.scale(loss).backward()
        scaler.unscale_(optimizer)
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        scaler.step(optimizer)
        scaler.update()
        optimizer.zero_grad()


def saved(run):
    file = io.BytesIO()
    hs.save({name: part.state_dict() for name, part in run.items()}, file)
    return file.getvalue()


def test_a_model_trains_to_the_result_of_the_cpu_with_no_host_read():
    expected = start("cpu")
    train(expected, 12)
    run = start(SECOND)
    assert run["model"].head.weight is run["model"].embed.weight
    assert {tensor.device for tensor in run["model"].state_dict().values()} == {SECOND}
    reads = hs._C.host_reads()
    train(run, 12)
    assert hs._C.host_reads() == reads
    assert accelerator.fallback_calls(SECOND) == 0
    assert 0 < run["optimizer"].skipped_steps < 10
    assert saved(run) == saved(expected)


@pytest.mark.parametrize(
    ("location", "device"),
    [
        (None, "cpu"),
        ("async:1", "async:1"),
        ({"cpu": FIRST}, "async:0"),
        (lambda tensor, _: tensor.to(SECOND), "async:1"),
        (lambda tensor, _: None, "cpu"),
    ],
)
def test_a_run_resumes_on_another_device(location, device):
    expected = start(FIRST)
    train(expected, 6)
    states, random = hs.load(io.BytesIO(saved(expected)), location), hs.get_rng_state()
    train(expected, 3)
    assert states["model"]["head.weight"] is states["model"]["embed.weight"]
    assert str(states["model"]["head.weight"].device) == device

    run = start(SECOND)
    for name, part in run.items():
        part.load_state_dict(states[name])
    hs.set_rng_state(random)
    train(run, 3)
    assert saved(run) == saved(expected)


def test_a_fault_in_queued_work_surfaces_at_the_next_wait():
    nn.Embedding(2, 2, device=FIRST)(hs.tensor([2], device=FIRST))
    with pytest.raises(IndexError, match="async:0"):
        accelerator.synchronize()
    accelerator.synchronize(FIRST)


def test_an_unused_output_of_a_function_gets_zeros_on_its_own_device():
    class Scatter(hs.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            return x.to(FIRST), x.to(SECOND)

        @staticmethod
        def backward(ctx, first, second):
            assert (first.device, second.device) == (FIRST, SECOND)
            return first.cpu() + second.cpu()

    x = hs.ones(2, requires_grad=True)
    Scatter.apply(x)[1].sum().backward()
    assert x.grad.tolist() == [1, 1]


class GradientOnCpu(hs.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x.clone()

    @staticmethod
    def backward(ctx, gradient):
        return gradient.cpu()


def backward_through_a_hook(x):
    x.register_hook(lambda gradient: gradient.cpu())
    x.sum().backward()


@pytest.mark.parametrize(
    "backward",
    [
        lambda x: x.backward(hs.ones(x.shape)),
        lambda x: GradientOnCpu.apply(x).sum().backward(),
        backward_through_a_hook,
    ],
)
def test_a_gradient_on_another_device_is_refused_unless_it_is_one_number(backward):
    x = hs.ones(2, device=SECOND, requires_grad=True)
    with pytest.raises(ValueError, match="a gradient on cpu was given for a tensor on async:1"):
        backward(x)
    assert x.grad is None
    x = hs.ones((), device=SECOND, requires_grad=True)
    backward(x)
    assert (x.grad.device, x.grad.item()) == (SECOND, 1)
