"""A fixture for the test files that import it."""

import gc

import pytest

import halfstep


@pytest.fixture(autouse=True)
def no_tensor_leaks():
    """Fails a test that leaves a tensor alive or a mode changed."""
    before = halfstep.memory.live_tensors()
    yield
    if halfstep.memory.live_tensors() > before:
        gc.collect()
    assert halfstep.memory.live_tensors() <= before
    assert halfstep.is_grad_enabled()
    assert not halfstep.is_autocast_enabled()
