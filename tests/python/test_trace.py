import asyncio
import threading

import pytest

import halfstep
from halfstep import float16, float32, nn
from halfstep.amp import TraceRecord, trace


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(3, 4), nn.ReLU())

    def forward(self, x):
        return self.layers(x).sum()


def ops_of(traced):
    return [record.op for record in traced.records if record.depth == 0]


def test_a_trace_gives_each_ops_module_and_types():
    model, x = Block(), halfstep.ones(2, 3)
    with trace() as traced, halfstep.autocast("cpu", float16):
        model(x)
    assert traced.records[0] == TraceRecord(
        "linear", "layers.0", (float32,) * 3, float16, (float16,), "forward", None, 0, None
    )
    assert str(traced).splitlines() == [
        "phase    module    op      inputs       compute  results",
        "forward  layers.0  linear  f32 f32 f32  f16      f16",
        "forward  layers.1  relu    f16          f16      f16",
        "forward  -         sum     f16          f32      f32",
    ]
    assert len(traced.table(max_depth=None).splitlines()) == 1 + len(traced.records) > 4


def test_a_trace_shows_what_a_policy_chose():
    model = nn.Sequential(nn.LayerNorm(4), nn.Linear(4, 4), nn.GELU())
    rules = {"1": {"deny": ["linear"]}, "2": {"allow": ["gelu"]}}
    policy, x = halfstep.amp.Policy(level="O2", rules=rules), halfstep.ones(2, 4)
    with trace() as traced, halfstep.autocast("cpu", float16, policy=policy):
        model(x)
    assert [(each.compute, *each.results) for each in traced.records if each.depth == 0] == [
        (float32, float16),
        (float32, float32),
        (float16, float16),
    ]


def test_python_code_within_backward_is_traced_as_backward():
    class Mirror(halfstep.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            return -x

        @staticmethod
        def backward(ctx, gradient):
            return -gradient

    model = Block()
    loss = Mirror.apply(halfstep.utils.checkpoint.checkpoint(model, halfstep.ones(2, 3)))
    with trace() as traced:
        loss.backward()
    seen = {(each.phase, each.forward_op, each.module, each.op) for each in traced.records}
    assert ("backward", "Mirror", "", "neg") in seen
    assert ("recompute", None, "layers.0", "linear") in seen
    assert ("backward", "linear", "layers.0", "mm") in seen


def test_traces_nest_and_end_after_an_error_and_leave_other_modes_alone():
    x = halfstep.ones(2)
    with halfstep.enable_grad():
        with trace() as outer:
            with pytest.raises(RuntimeError), trace() as inner:
                x.mm(x)
            x.neg()
            halfstep.set_grad_enabled(False)
        assert not halfstep.is_grad_enabled()
    x.abs()
    with inner:
        x.exp()
    assert ops_of(outer) == ["mm", "neg"]
    assert [(each.op, each.error) for each in inner.records] == [
        ("mm", "wrong shape"),
        ("exp", None),
    ]


def test_threads_keep_their_own_traces():
    x = halfstep.ones(2)
    barrier = threading.Barrier(2, timeout=30)
    seen = {}

    def work(name):
        with trace() as traced:
            for _ in range(3):
                barrier.wait()
                getattr(x, name)()
        seen[name] = ops_of(traced)

    threads = [threading.Thread(target=work, args=(name,)) for name in ("neg", "abs")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == {"neg": ["neg"] * 3, "abs": ["abs"] * 3}


def test_tasks_keep_their_own_traces_and_inherit_their_parents():
    x = halfstep.ones(2)

    async def work(name):
        with trace() as traced:
            for _ in range(2):
                getattr(x, name)()
                await asyncio.sleep(0)
        return ops_of(traced)

    async def both():
        with trace() as parent:
            own = await asyncio.gather(work("neg"), work("abs"))
        return own, ops_of(parent)

    assert asyncio.run(both()) == ([["neg"] * 2, ["abs"] * 2], ["neg", "abs"] * 2)


def test_the_limit_bounds_the_records():
    x = halfstep.ones(2)
    with trace(limit=2) as traced:
        for _ in range(5):
            x.neg()
    assert (len(traced.records), traced.dropped) == (2, 3)
    with pytest.raises(ValueError, match="limit must not be negative"):
        trace(limit=-1)


def test_each_way_to_a_tensors_values_counts_as_a_host_read():
    x = halfstep.ones(1)
    before = halfstep.memory.host_reads()
    (x + x).sum()
    assert halfstep.memory.host_reads() == before
    for read in (x.item, x.tolist, x.numpy, x.__bool__, x.__repr__):
        before = halfstep.memory.host_reads()
        read()
        assert halfstep.memory.host_reads() > before
