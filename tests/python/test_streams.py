"""Streams and events, on the tests' asynchronous device, which runs work as late as it may."""

import asyncio
import math
import os
import threading
from pathlib import Path

import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs
from halfstep import accelerator, memory

BUILT = Path(__file__).parents[2] / "build/tests/async_device.so"
FIRST, SECOND = hs.device("async:0"), hs.device("async:1")


@pytest.fixture(autouse=True)
def idle_devices():
    hs.load_plugin(os.environ.get("HALFSTEP_ASYNC_DEVICE", BUILT))
    memory.empty_cache()
    yield
    accelerator.synchronize()
    assert accelerator.current_stream(FIRST) == accelerator.default_stream(FIRST)


def test_the_names_are_pytorchs():
    for name in ("query", "synchronize", "wait_event", "wait_stream", "record_event", "stream_id"):
        assert hasattr(torch.Stream, name) and hasattr(hs.Stream("cpu"), name)
    for name in ("record", "wait", "query", "synchronize", "device"):
        assert hasattr(torch.Event, name) and hasattr(hs.Event("cpu"), name)


def test_on_the_cpu_all_is_done_at_once():
    x = hs.ones(2, requires_grad=True)
    with hs.Stream("cpu") as side:
        y = (x * x).sum()
    assert x.record_stream(side) is None
    assert side.query() and side.record_event().query()
    y.backward()
    assert x.grad.tolist() == [2, 2]


def test_a_block_sets_the_stream_of_one_device_and_restores_it():
    first, second = hs.Stream(FIRST), hs.Stream(SECOND)
    assert (second.device, second.device_index) == (SECOND, 1)
    assert len({first, second, hs.Stream(FIRST), accelerator.default_stream(FIRST)}) == 4
    with first, hs.no_grad():
        with pytest.raises(KeyError), second, accelerator.default_stream(FIRST):
            assert accelerator.current_stream(SECOND) == second
            assert accelerator.current_stream(FIRST).stream_id == 0
            raise KeyError
        assert accelerator.current_stream(FIRST) == first
        assert accelerator.current_stream(SECOND).stream_id == 0


def test_each_thread_and_task_has_its_own_current_stream():
    seen = []

    async def task():
        side = hs.Stream(FIRST)
        accelerator.set_stream(side)
        await asyncio.sleep(0)
        return accelerator.current_stream(FIRST) == side

    async def both():
        return await asyncio.gather(task(), task())

    assert asyncio.run(both()) == [True, True]
    with hs.Stream(FIRST):
        thread = threading.Thread(target=lambda: seen.append(accelerator.current_stream(FIRST)))
        thread.start()
        thread.join()
    assert seen == [accelerator.default_stream(FIRST)]


@pytest.mark.parametrize("waits", [True, False])
def test_only_an_event_orders_two_streams(waits):
    event = hs.Event(FIRST)
    assert event.query()
    x = hs.full((1,), 3.0, device=FIRST)
    event.record()
    assert not event.query()
    with hs.Stream(FIRST):
        if waits:
            event.wait()
        value = (x + x).item()
    assert value == 6 if waits else math.isnan(value)
    event.synchronize()
    assert event.query()


@pytest.mark.parametrize(("records", "expected"), [(True, [1, 2]), (False, [7, 7])])
def test_a_prefetched_batch_needs_record_stream(records, expected):
    compute, loader = accelerator.current_stream(FIRST), hs.Stream(FIRST)
    results = []
    for values in ([1.0, 2.0], [7.0, 7.0]):
        with loader:
            batch = hs.tensor(values).to(FIRST)
        compute.wait_stream(loader)
        if records:
            batch.record_stream(compute)
        results.append(batch.relu())
        del batch
    loader.synchronize()
    assert results[0].tolist() == expected


def test_backward_runs_on_the_stream_of_forward():
    seen = []
    x = hs.full((2,), 3.0, device=FIRST, requires_grad=True)
    main, side = accelerator.current_stream(FIRST), hs.Stream(FIRST)
    side.wait_stream(main)
    with side:
        square = x * x
    main.wait_stream(side)
    square.register_hook(lambda gradient: seen.append(accelerator.current_stream(FIRST)))
    (square * x).sum().backward()
    assert seen == [side]
    assert x.grad.tolist() == [27, 27]


def test_a_defined_op_takes_a_stream():
    seen = []
    with hs.library.Library("streams", "DEF") as library:
        library.define("note(Tensor x, Stream stream) -> Tensor")
        library.impl("note", lambda x, stream: seen.append(stream) or x + 1, "CPU")
        side = hs.Stream(FIRST)
        assert hs.ops.streams.note(hs.ones(1), side).item() == 2
    assert seen == [side]


def test_an_index_means_a_device_of_the_first_backend():
    assert hs.Stream(1).device == hs.device(accelerator.current_accelerator().type, 1)
    assert accelerator.current_stream().device == accelerator.current_accelerator()


def test_a_fault_is_raised_by_the_next_wait():
    hs.ones(2, device=FIRST).index_select(0, hs.tensor([5], device=FIRST))
    stream = accelerator.current_stream(FIRST)
    with pytest.raises(IndexError, match="async:0: index_select"):
        stream.record_event().synchronize()
    stream.synchronize()


def test_each_device_has_its_own_counters_and_limit():
    memory.reset_peak_memory_stats(SECOND)
    host, before = memory.memory_allocated(), memory.memory_allocated(SECOND)
    x = hs.empty(1024, device=SECOND)
    assert memory.memory_allocated() == host
    assert memory.memory_allocated(SECOND) == before + 4096
    memory.set_limit(before + 4096, SECOND)
    try:
        with pytest.raises(hs.OutOfMemoryError, match="on async:1"):
            hs.empty(1, device=SECOND)
    finally:
        memory.set_limit(None, SECOND)
    del x
    assert accelerator.max_memory_allocated(SECOND) == before + 4096
    assert accelerator.memory_reserved(SECOND) == before + 4096
    accelerator.empty_cache()
    assert accelerator.memory_reserved(SECOND) == before


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: hs.Stream("async:2"), IndexError, "async:2"),
        (lambda: hs.Stream(FIRST).wait_stream(hs.Event()), TypeError, "Stream, not Event"),
        (lambda: hs.Stream(FIRST).wait_event(None), TypeError, "Event, not NoneType"),
        (lambda: hs.ones(1).record_stream(0), TypeError, "Stream stream"),
        (lambda: accelerator.set_stream("async"), TypeError, "not str"),
        (lambda: hs.Event(interprocess=True), RuntimeError, "processes"),
        (lambda: hs.Event().elapsed_time(hs.Event()), RuntimeError, "no time"),
        (lambda: memory.memory_allocated("absent"), RuntimeError, "absent"),
    ],
)
def test_a_mistake_is_named(call, error, text):
    with pytest.raises(error, match=text):
        call()
