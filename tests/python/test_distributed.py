"""DistributedDataParallel against one process of PyTorch. Each rank runs this file as a script."""

import contextlib
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

import halfstep
from halfstep import distributed
from halfstep.utils.data import DistributedSampler

# The last batch has two examples, so a third rank has none.
EXAMPLES, BATCH, FEATURES = 22, 10, 5


def build(library):
    nn = library.nn
    return nn.Sequential(nn.Linear(FEATURES, 8), nn.Tanh(), nn.Linear(8, 1))


def points(library):
    x = np.random.default_rng(0).normal(size=(EXAMPLES, FEATURES)).astype(np.float32)
    return library.from_numpy(x), library.from_numpy(x[:, :1] * x[:, 1:2])


def arrays_of(model, prefix):
    return {prefix + name: value.numpy().copy() for name, value in model.state_dict().items()}


def be_rank(folder):
    distributed.init_process_group("mpi")
    rank, ranks = distributed.get_rank(), distributed.get_world_size()
    halfstep.manual_seed(rank)
    model = halfstep.nn.parallel.DistributedDataParallel(build(halfstep), bucket_cap_mb=1e-5)
    results = arrays_of(model.module, "first ")
    optimizer = halfstep.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    scaler = halfstep.amp.GradScaler()
    x, y = points(halfstep)
    for first in range(0, EXAMPLES, BATCH):
        rows = range(first, min(first + BATCH, EXAMPLES))[rank::ranks]
        model.set_count(len(rows))
        for row in rows:
            with contextlib.nullcontext() if row == rows[-1] else model.no_sync():
                loss = halfstep.nn.functional.mse_loss(model(x[row]), y[row]) / len(rows)
                scaler.scale(loss).backward()
        if not rows:
            model.exchange_gradients()
        scaler.unscale_(optimizer)
        halfstep.nn.utils.clip_grad_norm_(model.parameters(), 0.5)
        scaler.step(optimizer)
        scaler.update()
        optimizer.zero_grad()

    mean, last = halfstep.tensor(float(rank)), halfstep.tensor(rank)
    distributed.all_reduce(mean, distributed.ReduceOp.AVG)
    distributed.broadcast(last, ranks - 1)
    distributed.barrier()
    results |= arrays_of(model.module, "last ")
    np.savez(f"{folder}/{rank}.npz", figures=[mean.item(), last.item()], **results)
    distributed.destroy_process_group()


@pytest.mark.parametrize("ranks", [1, 3])
def test_ranks_match_one_process_of_pytorch_and_hold_the_same_bits(ranks, tmp_path):
    import torch

    if ranks > 1 and not shutil.which("mpiexec"):
        pytest.skip("there is no MPI")
    launcher = ["mpiexec", "-n", str(ranks)] if ranks > 1 else []
    allowed = ["ALLOW_RUN_AS_ROOT", "ALLOW_RUN_AS_ROOT_CONFIRM", "MCA_rmaps_base_oversubscribe"]
    environment = os.environ | {f"OMPI_{name}": "1" for name in allowed}
    subprocess.run([*launcher, sys.executable, __file__, tmp_path], check=True, env=environment)
    results = [np.load(tmp_path / f"{rank}.npz") for rank in range(ranks)]
    for other in results[1:]:
        assert all(other[key].tobytes() == results[0][key].tobytes() for key in other)
    assert results[0]["figures"].tolist() == [(ranks - 1) / 2, ranks - 1]

    model = build(torch)
    names = list(model.state_dict())
    model.load_state_dict({name: torch.from_numpy(results[0][f"first {name}"]) for name in names})
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    x, y = points(torch)
    for inputs, targets in zip(x.split(BATCH), y.split(BATCH), strict=True):
        torch.nn.functional.mse_loss(model(inputs), targets).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 0.5)
        optimizer.step()
        optimizer.zero_grad()
    for key, wanted in arrays_of(model, "last ").items():
        np.testing.assert_allclose(results[0][key], wanted, rtol=0, atol=2**-21)


@pytest.mark.parametrize("drop_last", [False, True])
@pytest.mark.parametrize("count", [1, 9, 10])
def test_the_sampler_deals_as_pytorchs_does(count, drop_last):
    import torch

    for rank in range(3):
        arguments = (range(count), 3, rank, False, 0, drop_last)
        ours = DistributedSampler(*arguments)
        theirs = torch.utils.data.DistributedSampler(*arguments)
        assert (list(ours), len(ours)) == (list(theirs), len(theirs))


def test_an_unpadded_sampler_gives_each_example_once_in_an_order_for_each_epoch():
    samplers = [DistributedSampler(range(10), 3, rank, pad=False) for rank in range(3)]
    assert sorted(index for sampler in samplers for index in sampler) == list(range(10))
    first = list(samplers[0])
    samplers[0].set_epoch(1)
    assert list(samplers[0]) != first


def test_mistakes_are_named():
    with pytest.raises(RuntimeError, match="init_process_group"):
        distributed.get_rank()
    with pytest.raises(ValueError, match="mpiexec"):
        distributed.init_process_group("gloo")


if __name__ == "__main__":
    be_rank(sys.argv[1])
