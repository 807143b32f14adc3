"""Which ops start the pool. The C tests lower its threshold, so they cannot tell."""

import subprocess
import sys

import pytest

COUNT_THREADS = """
import os, sys
import halfstep as hs
import halfstep.nn.functional as F

hs.set_num_threads(1)
exec(sys.argv[1])
before = len(os.listdir("/proc/self/task"))
hs.set_num_threads(2)
exec(sys.argv[2])
print(1 + len(os.listdir("/proc/self/task")) - before)
"""

WINOGRAD = """
w = hs.randn(32, 32, 3, 3).bfloat16().requires_grad_()
y = F.conv2d(hs.randn(6, 32, 32, 32).bfloat16(), w, padding=1)
g = hs.ones_like(y)
"""


@pytest.mark.parametrize(
    ("setup", "work", "threads"),
    [
        ("x = hs.ones(40_000)", "x + x", 1),
        ("x = hs.ones(100_000)", "x + x", 2),
        ("x = hs.ones(64, 64)", "x @ x", 1),
        ("x = hs.ones(256, 256)", "x @ x", 2),
        (WINOGRAD, "y.backward(g)", 2),
    ],
    ids=["small sum", "large sum", "small product", "large product", "few heavy tasks"],
)
def test_only_work_that_repays_a_second_thread_gets_one(setup, work, threads):
    command = [sys.executable, "-c", COUNT_THREADS, setup, work]
    assert int(subprocess.check_output(command)) == threads
