"""Sharing elements with NumPy and through DLPack."""

import subprocess
import sys
import weakref

import numpy as np
import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs

NUMPY_TYPES = ["float32", "float16", "float64", "int64", "int32", "uint8", "bool"]
LAYOUTS = [np.s_[...], np.s_[1:, ::2], np.s_[1, 2, ...], np.s_[:0]]


@pytest.mark.parametrize("name", NUMPY_TYPES)
@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
@pytest.mark.parametrize(
    ("there", "back"), [(hs.from_numpy, hs.Tensor.numpy), (hs.from_dlpack, np.from_dlpack)]
)
def test_numpy_round_trips_share_the_elements(name, layout, there, back):
    array = np.arange(12).reshape(4, 3).astype(name).T[layout]
    tensor = there(array)
    assert (tensor.dtype, tensor.tolist()) == (getattr(hs, name), array.tolist())
    returned = back(tensor)
    assert (returned.dtype, returned.shape) == (array.dtype, array.shape)
    returned[...] = 1
    assert (array == 1).all()


@pytest.mark.parametrize("name", [*NUMPY_TYPES, "bfloat16"])
@pytest.mark.parametrize("export", [lambda x: x, lambda x: x.__dlpack__()], ids=["1.x", "legacy"])
def test_pytorch_round_trips_share_the_elements(name, export):
    theirs = torch.arange(12).view(3, 4).to(getattr(torch, name))[1:, ::2]
    ours = hs.from_dlpack(export(theirs))
    assert (ours.dtype, ours.tolist()) == (getattr(hs, name), theirs.tolist())
    returned = torch.from_dlpack(export(ours))
    assert (returned.data_ptr(), returned.stride()) == (theirs.data_ptr(), theirs.stride())
    assert returned.dtype is theirs.dtype


@pytest.mark.parametrize("share", [hs.from_numpy, hs.from_dlpack])
def test_an_array_lives_as_long_as_a_graph_needs_it(share):
    array = np.full(3, 2, np.float32)
    alive = weakref.ref(array)
    weight = hs.ones(3, requires_grad=True)
    loss = (weight * share(array)).sum()
    del array
    assert alive() is not None
    loss.backward()
    assert (alive(), weight.grad.tolist()) == (None, [2, 2, 2])


def test_a_finalizer_that_backward_sets_off_can_run_ops():
    array, results = np.ones(1, np.float32), []
    weakref.finalize(array, lambda: results.append(hs.ones(2).sum().item()))
    loss = hs.ones(1, requires_grad=True) * hs.from_numpy(array)
    del array
    loss.backward()
    assert results == [2]


@pytest.mark.parametrize("export", [np.asarray, np.from_dlpack, torch.from_dlpack])
def test_an_export_outlives_its_tensor(export):
    tensor = hs.full((1000,), 7.0)
    exported = export(tensor)
    tensor.data = hs.zeros(1000)
    del tensor
    hs.zeros(1000)
    assert exported.tolist() == [7] * 1000


def test_a_capsule_is_used_at_most_once():
    hs.ones(1).__dlpack__()
    hs.ones(1).__dlpack__(max_version=(1, 0))
    capsule = hs.ones(1).__dlpack__()
    hs.from_dlpack(capsule)
    with pytest.raises(TypeError, match="not been used"):
        hs.from_dlpack(capsule)


def test_copies_on_request():
    tensor = hs.zeros(1)
    np.array(tensor)[0] = 1
    np.from_dlpack(tensor, copy=True)[0] = 1
    hs.from_dlpack(tensor, copy=True)[0] = 1
    assert tensor.item() == 0
    assert np.asarray(tensor, dtype=np.int8).dtype == np.int8


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: hs.from_numpy([1]), TypeError, "list"),
        (lambda: hs.from_numpy(np.ones(2, np.int16)), TypeError, "int16"),
        (lambda: hs.from_numpy(np.ones(2, ">f4")), ValueError, "byte order"),
        (lambda: hs.from_numpy(np.ones(2)[::-1]), ValueError, "negative"),
        (lambda: hs.from_numpy(np.ones(9, "u1")[1:].view("f4")), ValueError, "aligned"),
        (lambda: hs.from_numpy(np.ones([1] * 9)), ValueError, "9 dimensions"),
        (lambda: hs.from_dlpack(np.ones(2)[::-1]), ValueError, "negative"),
        (lambda: hs.from_dlpack(np.ones(2, np.complex64)), BufferError, "dtype"),
        (lambda: hs.ones(1).bfloat16().numpy(), TypeError, "bfloat16"),
        (lambda: hs.ones(1, requires_grad=True).numpy(), RuntimeError, "detach"),
        (lambda: hs.ones(1, requires_grad=True).__dlpack__(), BufferError, "detach"),
        (lambda: hs.ones(1).__dlpack__(dl_device=(2, 0)), BufferError, "CPU"),
    ],
)
def test_what_cannot_be_shared_is_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_tensor_copies_what_cannot_be_shared():
    for array in (np.arange(3, dtype=np.int16), np.arange(3, dtype=">f4"), np.arange(3)[::-1]):
        assert hs.as_tensor(array).tolist() == array.tolist()


@pytest.mark.parametrize("share", [hs.from_numpy, hs.from_dlpack])
def test_a_read_only_array_warns(share):
    with pytest.warns(UserWarning, match="not writable"):
        share(np.frombuffer(bytes(8)))


def test_numpy_is_optional():
    script = (
        "import sys; sys.modules['numpy'] = None; import halfstep; "
        "x = halfstep.tensor([[1, 2]]); print(halfstep.from_dlpack(x)[:, [1]])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "tensor([[2]])\n"
