"""save() and load(), against the safetensors package and PyTorch."""

import collections
import gzip
import io
import json
import pickle
import random
import struct
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
import safetensors
import safetensors.torch
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs
from halfstep.errors import CorruptFileError, FileError, UnsupportedError

RELEASED = Path(__file__).parents[1] / "released"
TYPES = ["float32", "float16", "bfloat16", "float64", "int64", "int32", "uint8", "bool"]


def saved(obj):
    buffer = io.BytesIO()
    hs.save(obj, buffer)
    return buffer.getvalue()


def round_trip(obj):
    return hs.load(io.BytesIO(saved(obj)))


def torch_tensors():
    torch.manual_seed(0)
    shapes = [(), (0, 3), (5,), (3, 1, 7)]
    return {
        f"{name}.{len(shape)}é": (torch.rand(shape) * 100 // 25 * 1.7).to(getattr(torch, name))
        for name in TYPES
        for shape in shapes
    }


def assert_same_tensors(ours, theirs):
    assert ours.keys() == theirs.keys()
    for name, wanted in theirs.items():
        got = torch.from_dlpack(ours[name])
        assert got.dtype == wanted.dtype and torch.equal(got, wanted), name


def test_files_of_the_safetensors_package_load(tmp_path):
    tensors = torch_tensors()
    safetensors.torch.save_file(tensors, tmp_path / "a", metadata={"author": "someone"})
    assert_same_tensors(hs.load(tmp_path / "a"), tensors)
    assert_same_tensors(hs.load(io.BytesIO(safetensors.torch.save(tensors))), tensors)


def test_the_safetensors_package_loads_a_flat_dict(tmp_path):
    tensors = torch_tensors()
    tensors["turned"] = torch.arange(6.0).reshape(2, 3).T
    ours = {name: hs.from_dlpack(tensor) for name, tensor in tensors.items()}
    hs.save(ours, tmp_path / "a")
    assert_same_tensors(ours, safetensors.torch.load_file(tmp_path / "a"))
    assert list(hs.load(tmp_path / "a")) == list(ours)
    assert (tmp_path / "a").read_bytes() == saved(ours)


def test_pytorch_loads_a_state_dict_with_tied_weights(tmp_path):
    ours, theirs = (
        nn.Sequential(nn.Embedding(5, 3), nn.Linear(3, 5), nn.BatchNorm1d(5))
        for nn in (hs.nn, torch.nn)
    )
    ours[1].weight = ours[0].weight
    hs.save(ours.state_dict(), str(tmp_path / "a"))
    theirs.load_state_dict(safetensors.torch.load_file(tmp_path / "a"))
    assert_same_tensors(ours.state_dict(), theirs.state_dict())


@pytest.mark.parametrize(
    "obj",
    [
        None,
        {},
        [[], (), [(1,)], "", "a\0é\udcff", b"\0\xff", True, 1, 1.0, -0.0, float("-inf")],
        [2**53 + 1, -(2**63), 10**30, 5e-324],
        {0: "int", "0": "str", (1, 2): None, None: {"tensor": ["a", False]}, 0.5: {3}},
        collections.OrderedDict(b=1, a=collections.Counter({3: 2})),
        [hs.bfloat16, hs.device("cpu"), hs.Size([2, 3]), frozenset({1})],
    ],
    ids=range(7),
)
def test_values_come_back_with_their_types(obj):
    assert repr(round_trip(obj)) == repr(obj)


def test_a_nan_keeps_its_bits_and_numpy_scalars_become_numbers():
    bits = bytes.fromhex("fff8000000000123")
    assert struct.pack(">d", round_trip(struct.unpack(">d", bits)[0])) == bits
    numbers = [np.float32(0.5), np.float64(2), np.int64(3), np.bool_(True)]
    assert repr(round_trip(numbers)) == "[0.5, 2.0, 3, True]"


def test_nested_tensors_keep_ties_and_gradient_flags(tmp_path):
    weight = hs.nn.Parameter(hs.randn(4, 4))
    obj = {"model": {"a": weight.detach(), "b": weight.detach()}, 1: [weight, weight.T * 2]}
    hs.save(obj, tmp_path / "a")
    assert set(safetensors.torch.load_file(tmp_path / "a")) == {"model/a", "1/1"}
    got = hs.load(tmp_path / "a", map_location="cpu", weights_only=True)
    assert got["model"]["a"].data_ptr() == got["model"]["b"].data_ptr() == got[1][0].data_ptr()
    assert type(got[1][0]) is hs.nn.Parameter and not got["model"]["a"].requires_grad
    assert got[1][1].requires_grad and got[1][1].is_leaf
    assert got[1][1].tolist() == (weight.T * 2).tolist()


def test_keys_that_clash_or_cannot_be_names_keep_their_tensors():
    keys = ["", "__metadata__", "tensor", "a\0", "\udcff", 1, "1"]
    got = round_trip({key: hs.tensor(index) for index, key in enumerate(keys)})
    assert {key: tensor.item() for key, tensor in got.items()} == {
        key: index for index, key in enumerate(keys)
    }


def test_what_cannot_be_saved_is_named_and_the_earlier_file_stays(tmp_path):
    path = tmp_path / "a"
    hs.save(1, path)
    with pytest.raises(TypeError, match=r"obj\['run'\]\[1\].*Linear.*state_dict"):
        hs.save({"run": [0, hs.nn.Linear(1, 1)]}, path)
    loop = []
    loop.append(loop)
    with pytest.raises(ValueError, match=r"obj\[0\], which contains itself"):
        hs.save(loop, path)
    assert hs.load(path) == 1


def test_bad_files_and_arguments_get_clear_errors(tmp_path):
    path = tmp_path / "a"
    with pytest.raises(FileNotFoundError):
        hs.load(path)
    torch.save({"a": torch.ones(1)}, path)
    with pytest.raises(CorruptFileError, match=r"zip archive.*never runs a pickle"):
        hs.load(path)
    for protocol in range(2, 6):
        with pytest.raises(CorruptFileError, match="but a pickle"):
            hs.load(io.BytesIO(pickle.dumps(1, protocol)))
    with pytest.raises(FileError, match="not a regular file"):
        hs.save(1, tmp_path)
    with pytest.raises(RuntimeError, match="CUDA"):
        hs.load(io.BytesIO(saved(1)), map_location="cuda")
    with pytest.raises(TypeError, match="binary file"):
        hs.load(io.StringIO())
    with pytest.raises(TypeError, match="binary file"):
        hs.save(1, 3)


def with_structure(text, version="1"):
    metadata = {"halfstep.object.version": version, "halfstep.object": text}
    return io.BytesIO(safetensors.torch.save({"a": torch.ones(1, dtype=torch.int32)}, metadata))


@pytest.mark.parametrize(
    "text",
    ["{", "{}", '{"os.system":1}', '{"tensor":["b",false]}', '{"tensor":["a",true]}',
     '{"float":"00"}', '{"dict":[[[],1]]}', '{"int":1}', pytest.param("[" * 10**5, id="deep")],
)  # fmt: skip
def test_a_damaged_structure_is_refused(text):
    with pytest.raises(CorruptFileError, match="structure"):
        hs.load(with_structure(text))


def test_format_1_keeps_loading_and_a_newer_one_is_refused():
    text = '{"dict":[[1,{"tuple":[{"float":"3fe0000000000000"},{"int":"-0x10"},null]}],'
    got = hs.load(with_structure(text + '["t",{"tensor":["a",false]}]]}'))
    assert got[1] == (0.5, -16, None) and got["t"].tolist() == [1]
    with pytest.raises(UnsupportedError, match="newer release"):
        hs.load(with_structure("1", version="2"))


def test_a_flipped_bit_is_caught_or_harmless():
    obj = {"step": 1234, "weights": [hs.arange(40.0)], "rate": 0.25}
    good = saved(obj)
    chance = random.Random(0)
    caught = 0
    for at in range(len(good)):
        damaged = bytearray(good)
        damaged[at] ^= 1 << chance.randrange(8)
        try:
            assert repr(hs.load(io.BytesIO(damaged))) == repr(obj)
        except (CorruptFileError, UnsupportedError):
            caught += 1
    assert caught > 0.9 * len(good)


def test_file_objects_of_any_kind_work(tmp_path):
    class Slow(io.RawIOBase):
        data = b""

        def write(self, data):
            self.data += bytes(data[:7])
            return len(data[:7])

    hs.save([1, 2], slow := Slow())
    assert slow.data == saved([1, 2])
    with gzip.open(tmp_path / "a", "wb") as file:
        hs.save([1, 2], file)
    with gzip.open(tmp_path / "a") as file:
        assert hs.load(file) == [1, 2]
    (tmp_path / "a").write_bytes(b"lead" + slow.data)
    with (tmp_path / "a").open("rb") as file:
        file.read(4)
        assert hs.load(file) == [1, 2]
    with (tmp_path / "a").open("rb") as file, pytest.raises(io.UnsupportedOperation):
        hs.save(1, file)


def test_a_file_on_the_disk_is_not_held_in_memory(tmp_path):
    hs.save([hs.ones(2**20)], tmp_path / "a")
    tracemalloc.start()
    with (tmp_path / "a").open("rb") as file:
        assert hs.load(file)[0].sum().item() == 2**20
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


def make_run(seed):
    hs.manual_seed(seed)
    model = hs.nn.Sequential(hs.nn.Linear(4, 8), hs.nn.Dropout(0.25), hs.nn.Linear(8, 2))
    optimizer = hs.optim.AdamW(model.parameters(), lr=0.01)
    return {
        "model": model,
        "optimizer": optimizer,
        "schedule": hs.optim.lr_scheduler.MultiStepLR(optimizer, [2, 7]),
        "scaler": hs.GradScaler("cpu", init_scale=64, growth_interval=2),
    }


def take_five_steps(run):
    for _ in range(5):
        with hs.autocast("cpu", hs.float16):
            loss = run["model"](hs.randn(3, 4)).square().mean()
        run["scaler"].scale(loss).backward()
        run["scaler"].step(run["optimizer"])
        run["scaler"].update()
        run["schedule"].step()
        run["optimizer"].zero_grad()
    state = {name: part.state_dict() for name, part in run.items()}
    return state | {"random": hs.get_rng_state()}


def resumed_run(path):
    run = make_run(2)
    checkpoint = hs.load(path)
    for name, part in run.items():
        part.load_state_dict(checkpoint[name])
    hs.set_rng_state(checkpoint["random"])
    return run


def test_a_run_resumes_to_the_same_bits(tmp_path):
    control = make_run(1)
    hs.save(take_five_steps(control), tmp_path / "a")
    assert control["scaler"].get_scale() == 256
    wanted = saved(take_five_steps(control))
    assert saved(take_five_steps(resumed_run(tmp_path / "a"))) == wanted


def test_a_run_in_format_1_keeps_resuming():
    """The file is from after five steps, perhaps on another instruction set."""
    control = make_run(1)
    take_five_steps(control)
    wanted = take_five_steps(control)
    got = take_five_steps(resumed_run(RELEASED / "python-run-1.safetensors"))
    assert got["scaler"] == wanted["scaler"] and got["schedule"] == wanted["schedule"]
    for name, weight in wanted["model"].items():
        assert (got["model"][name] - weight).abs().max() < 1e-4


def test_a_checkpoint_of_the_c_library_loads():
    got = hs.load(RELEASED / "checkpoint-1.safetensors")
    assert got["data"] == {"seed": 2**64 - 1, "epoch": 3, "sample": 2**40}
    assert got["note"] == "naïve" and got["path"] == "\udcff\x01/"
    assert got["sizes"] == (-(2**63), 7) and got["rates"] == (0.1, float("-inf"))
    assert got["type"] is hs.bfloat16 and got["nothing"] is None
    assert got["average"].tolist() == [0.5, -2]
    assert hs.Generator().set_state(got["random"]).initial_seed() == 7
    layer = hs.nn.Sequential(collections.OrderedDict(fc=hs.nn.Linear(2, 1)))
    layer.load_state_dict(got["model"])
    assert layer.fc.weight.tolist() == [[0.75, 1.75]]


def test_an_optimizer_saved_from_c_goes_on_with_its_schedule_and_its_scaler():
    got = hs.load(RELEASED / "checkpoint-1.safetensors")
    model = hs.nn.Sequential(collections.OrderedDict(fc=hs.nn.Linear(2, 1))).half()
    model.load_state_dict(got["model"])
    scaler = hs.amp.GradScaler()
    optimizer = scaler.wrap(hs.optim.Adam(model.parameters()))
    optimizer.load_state_dict(got["optim"])
    assert scaler.get_scale() == 256 and optimizer.param_groups[0]["lr"] == 0.25
    # Every gradient is 1, so Adam lowers each weight by the rate, which the schedule has halved.
    optimizer.backward_step(model(hs.ones(1, 2).half()).sum())
    assert model.fc.weight.tolist() == [[0.625, 1.625]]
    assert optimizer.applied_steps == 2


@pytest.mark.parametrize("kind", ["adamw", "compact", "sgd", "adagrads"])
def test_every_optimizer_saved_from_c_gives_each_parameter_its_moments(kind):
    path = RELEASED / "optimizers-1.safetensors"
    model = hs.nn.ModuleDict({"fc": hs.nn.Linear(3, 2), "table": hs.nn.Embedding(4, 3)})
    model.to(hs.bfloat16 if kind == "compact" else hs.float32)
    if kind == "adagrads":
        rows = hs.optim.RowwiseAdagrad(model.table.parameters())
        optimizer = hs.optim.Joined(rows, hs.optim.Adagrad(model.fc.parameters()))
    else:
        optimizer = (hs.optim.SGD if kind == "sgd" else hs.optim.AdamW)(model.named_parameters())
    optimizer.load_state_dict(hs.load(path)[f"{kind}.optim"])

    key, moment = {
        "sgd": ("state.fc.weight", "momentum_buffer"),
        "adagrads": ("members.1.state.weight", "sum"),
    }.get(kind, ("state.fc.weight", "exp_avg"))
    stored = safetensors.torch.load_file(path)[f"{kind}.optim/{key}.{moment}"]
    assert optimizer.state[model.fc.weight][moment].tolist() == stored.tolist()
    assert optimizer.applied_steps == 3 and optimizer.param_groups[0]["lr"] == 0.125


def test_an_optimizer_refuses_the_state_of_something_else():
    layer = hs.nn.Linear(2, 1)
    with pytest.raises(ValueError, match="no optimizer's state, as it has no 'param_groups'"):
        hs.optim.SGD(layer.parameters()).load_state_dict(layer.state_dict())


def test_a_checkpoint_is_laid_out_as_documented():
    with safetensors.safe_open(RELEASED / "checkpoint-1.safetensors", "pt") as file:
        metadata = file.metadata()
        weight = file.get_tensor("model/fc.weight")
    items = json.loads(metadata["halfstep.checkpoint.items"])
    checksums = json.loads(metadata["halfstep.crc32"])
    assert metadata["halfstep.checkpoint.version"] == "1"
    assert items["model"]["state"]["fc.weight"] == {"tensor": "model/fc.weight"}
    assert checksums["tensors"]["model/fc.weight"] == zlib.crc32(weight.numpy().tobytes())
    assert checksums["metadata"]["format"] == zlib.crc32(b"pt")
