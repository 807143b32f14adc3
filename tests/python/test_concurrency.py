"""Threads, interleaved tasks and forked children."""

import asyncio
import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs

MODES = [(hs.float16, True), (hs.bfloat16, False), (hs.float32, True)]


def observed_modes():
    product = hs.ones(2, 2, requires_grad=True) @ hs.ones(2, 2)
    return product.dtype, product.requires_grad


def train(seed):
    generator = hs.Generator().manual_seed(seed)
    inputs = hs.randn(256, 128, generator=generator)
    weight = hs.randn(128, 128, generator=generator, requires_grad=True)
    weight.register_hook(lambda gradient: gradient * 2)
    optimizer = hs.optim.AdamW([weight])
    for _ in range(5):
        optimizer.zero_grad()
        with hs.autocast("cpu"):
            loss = (inputs @ weight).square().mean()
        loss.backward()
        optimizer.step()
    return weight.detach()


def in_threads(function, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(function, items))


def test_threads_have_their_own_modes():
    barrier = threading.Barrier(len(MODES), timeout=60)

    def work(modes):
        with hs.autocast("cpu", modes[0]), hs.set_grad_enabled(modes[1]):
            barrier.wait()
            seen = observed_modes()
            barrier.wait()
        return seen

    assert in_threads(work, MODES) == MODES


def test_interleaved_tasks_have_their_own_modes():
    async def observe():
        await asyncio.sleep(0)
        return observed_modes()

    async def work(dtype, recording):
        with hs.autocast("cpu", dtype):
            return await hs.set_grad_enabled(recording)(observe)()

    async def main():
        return await asyncio.gather(*(work(*modes) for modes in MODES))

    assert asyncio.run(main()) == MODES


def test_threads_train_to_the_same_bits_as_one():
    seeds = [1, 2, 3, 4]
    assert all(map(hs.equal, in_threads(train, seeds), map(train, seeds)))


def test_threads_add_their_gradients_to_one_leaf():
    weight = hs.ones(20_000, requires_grad=True)

    def work(factor):
        for _ in range(100):
            (weight * factor).sum().backward()

    in_threads(work, [1, 2, 3, 4])
    assert weight.grad.equal(hs.full_like(weight, 1000))


def test_threads_share_the_seed_and_the_thread_count():
    hs.manual_seed(3)
    in_turn = {hs.rand(1).item() for _ in range(4)}
    hs.manual_seed(3)
    assert set(in_threads(lambda _: hs.rand(1).item(), range(4))) == in_turn
    hs.set_num_threads(3)
    try:
        assert in_threads(lambda _: hs.get_num_threads(), [None]) == [3]
    finally:
        hs.set_num_threads(0)


@pytest.mark.parametrize(("size", "releases"), [(2, False), (256, True)])
def test_only_long_ops_release_the_gil(size, releases):
    x = hs.ones(size, size)
    go, has_run = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), has_run.set()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # the other thread now runs only if this one lets go
    try:
        other.start()
        go.set()
        for _ in range(5000):
            if not has_run.is_set():
                x @ x
        assert has_run.is_set() == releases
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_children_forked_beside_a_busy_thread_can_train():
    wanted, stop = train(1), threading.Event()

    def keep_busy():
        while not stop.is_set():
            train(2)

    busy = threading.Thread(target=keep_busy)
    busy.start()
    try:
        with multiprocessing.get_context("fork").Pool(3) as pool:
            results = pool.map_async(train, [1] * 3).get(timeout=120)
    finally:
        stop.set()
        busy.join()
    assert all(result.equal(wanted) for result in results)
