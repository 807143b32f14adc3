"""One process with PyTorch: the order of loading, threads, the floating-point mode and forks."""

import contextlib
import ctypes
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch
from beside import descend, train
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs

COUNT = 1 << 18  # enough for a second thread


@contextlib.contextmanager
def threads(count):
    hs.set_num_threads(count)
    try:
        yield
    finally:
        hs.set_num_threads(0)


@contextlib.contextmanager
def flushed_subnormals():
    assert torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def is_flushing():
    smallest_normal = sys.float_info.min
    return smallest_normal / 2 == 0


def run_in_order(*names):
    script = Path(__file__).with_name("beside.py")
    return json.loads(subprocess.check_output([sys.executable, script, *names]))


def test_no_order_of_loading_changes_a_bit():
    """PyTorch has its own SLEEF, and the package its own copy of the C library."""
    alone = {"torch": descend(torch), "halfstep": train(hs), **run_in_order("library")}
    for losses in alone.values():
        assert losses[-1] < losses[0]
    assert run_in_order("torch", "halfstep", "library") == alone
    assert run_in_order("library", "halfstep", "torch") == alone


def test_both_train_at_once_on_threads():
    barrier = threading.Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda package: train(package, barrier.wait), [hs, torch]))
    assert together == [train(hs), train(torch)]


def test_neither_sees_the_modes_of_the_other():
    for package, other in [(hs, torch), (torch, hs)]:
        with package.autocast("cpu", package.bfloat16), package.no_grad():
            product = other.ones(2, 2, requires_grad=True) @ other.ones(2, 2)
        assert product.dtype == other.float32
        assert product.requires_grad


def test_every_thread_of_an_op_follows_the_callers_flushing():
    tiny = hs.full((COUNT,), 2.0**-126)
    with threads(2):
        for flushes in [False, True, False] * 5:
            with flushed_subnormals() if flushes else contextlib.nullcontext():
                halves = tiny * 0.5
                assert is_flushing() == flushes
            assert halves.equal(hs.full((COUNT,), 0.0 if flushes else 2.0**-127))


def test_flushing_spares_the_subnormals_of_f16():
    steps = hs.arange(1024).float()
    with flushed_subnormals():
        small = (steps * 2.0**-24).half()
        widened, doubled = small.float(), (small + small).float()
        with hs.autocast("cpu", hs.float16):
            product = small[:, None] @ hs.full((1, 1), 2.0**10)
    assert (widened * 2.0**24).equal(steps)
    assert (doubled * 2.0**23).equal(steps)
    assert (product[:, 0].float() * 2.0**14).equal(steps)


@pytest.mark.parametrize("name", ["float16", "bfloat16"])
def test_casts_round_to_nearest_in_a_directed_mode_and_leave_it(name):
    libm = ctypes.CDLL("libm.so.6")
    values = torch.randn(COUNT, generator=torch.Generator().manual_seed(0))
    wanted = values.to(getattr(torch, name))
    # The constants differ between processors, and a wrong one is refused.
    directed = next(mode for mode in (0x400, 0x400000) if libm.fesetround(mode) == 0)
    try:
        with threads(2):
            rounded = hs.from_dlpack(values).to(getattr(hs, name))
        assert libm.fegetround() == directed
    finally:
        libm.fesetround(0)
    assert torch.from_dlpack(rounded).equal(wanted)


class Trainings(torch.utils.data.Dataset):
    def __len__(self):
        return 4

    def __getitem__(self, index):
        return torch.tensor(train(hs), dtype=torch.float64)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning", "ignore:This DataLoader")
def test_the_workers_of_a_data_loader_train_after_the_pool_has_started():
    with threads(2):
        wanted = train(hs)
        loader = torch.utils.data.DataLoader(
            Trainings(), None, num_workers=2, multiprocessing_context="fork", timeout=120
        )
        assert [losses.tolist() for losses in loader] == [wanted] * 4
        assert train(hs) == wanted
