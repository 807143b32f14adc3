"""Sparse gradients and the optimizers that take them, against PyTorch."""

import copy
import pickle

import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep as hs

ROWS, WIDTH = 30, 5
START = torch.randn(ROWS, WIDTH, generator=torch.Generator().manual_seed(0)).tolist()


def embedding(library, **options):
    weight = library.tensor(START)
    return library.nn.Embedding.from_pretrained(weight, freeze=False, sparse=True, **options)


def loss_at(library, layer, step):
    ids = library.tensor([[step, 3, 3], [7, 2 * step, 3]])
    return layer(ids).float().sin().sum()


def assert_close(ours, theirs):
    torch.testing.assert_close(torch.tensor(ours.tolist()), theirs.detach(), rtol=1e-5, atol=1e-6)


def test_a_gradient_reads_as_pytorchs_does():
    ours, theirs = embedding(hs, padding_idx=7), embedding(torch, padding_idx=7)
    for step in range(3):
        loss_at(hs, ours, step).backward()
        loss_at(torch, theirs, step).backward()
    gradient, wanted = ours.weight.grad, theirs.weight.grad.coalesce()
    assert gradient.is_sparse and gradient.layout == hs.sparse_coo and not gradient.is_coalesced()
    assert not ours.weight.is_sparse and ours.weight.layout == hs.strided
    assert gradient.coalesce().indices().tolist() == wanted.indices().tolist()
    assert_close(gradient.coalesce().values(), wanted.values())
    copies = (copy.deepcopy(gradient), copy.deepcopy(ours).weight.grad)
    for twin in (gradient, pickle.loads(pickle.dumps(gradient)), *copies):
        assert twin.is_sparse
        assert_close(twin.to_dense(), wanted.to_dense())


def test_it_prints_as_pytorchs_does():
    parts = ([[2, 0, 2]], [[1.0, 2.0], [3.0, 4.0], [0.5, 0.5]], (4, 2))
    wanted = repr(torch.sparse_coo_tensor(*parts, check_invariants=True).coalesce())
    assert repr(hs.sparse_coo_tensor(*parts)) == wanted.replace("torch.", "halfstep.")


@pytest.mark.parametrize(
    "use",
    [
        hs.Tensor.tolist,
        hs.Tensor.numpy,
        hs.Tensor.data_ptr,
        hs.Tensor.exp,
        hs.Tensor.half,
        torch.from_dlpack,
        lambda gradient: gradient[0],
        lambda gradient: gradient + 1,
        lambda gradient: hs.nn.Parameter(gradient),
    ],
)
def test_what_does_not_know_the_layout_says_so(use):
    with pytest.raises((RuntimeError, TypeError), match="sparse"):
        use(hs.sparse_coo_tensor([[1]], [[1.0, 2.0]], (3, 2)))


def test_a_file_refuses_it(tmp_path):
    with pytest.raises(RuntimeError, match="sparse"):
        hs.save({"gradient": hs.sparse_coo_tensor([[1]], [[1.0]], (3, 1))}, tmp_path / "file")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("set_to_none", [True, False])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("SGD", {}),
        ("SGD", {"maximize": True}),
        ("Adagrad", {}),
        ("Adagrad", {"lr_decay": 0.1, "initial_accumulator_value": 0.5}),
    ],
)
@pytest.mark.filterwarnings("ignore:Sparse invariant")
def test_steps_under_a_scaler_match_pytorchs(name, settings, set_to_none):
    def run(library):
        layer = embedding(library)
        optimizer = getattr(library.optim, name)(layer.parameters(), lr=0.1, **settings)
        scaler = library.amp.GradScaler("cpu", init_scale=64.0)
        for step in range(6):
            optimizer.zero_grad(set_to_none)
            layer.sparse = not (set_to_none and step == 4)
            scaler.scale(loss_at(library, layer, step)).backward()
            assert layer.weight.grad.is_sparse == layer.sparse
            if step == 0:
                layer.weight.grad = layer.weight.grad * float("inf")
            if step % 2:
                scaler.unscale_(optimizer)
            scaler.step(optimizer)
            scaler.update()
        return layer.weight

    assert_close(run(hs), run(torch))


@pytest.mark.parametrize("norm_type", [1, 2, "inf"])
def test_clipping_matches_that_of_the_dense_gradient(norm_type):
    ours, theirs = embedding(hs), embedding(torch)
    theirs.sparse = False
    norms = []
    for library, layer in ((hs, ours), (torch, theirs)):
        loss_at(library, layer, 1).backward()
        norms.append(library.nn.utils.clip_grad_norm_(layer.parameters(), 2.0, norm_type))
        library.nn.utils.clip_grad_value_(layer.parameters(), 0.3)
    assert_close(*norms)
    assert ours.weight.grad.is_sparse
    assert_close(ours.weight.grad.to_dense(), theirs.weight.grad)


def test_a_penalty_on_a_sparse_gradient_has_its_gradient():
    def penalty_gradient(library, sparse):
        table = library.tensor(START, requires_grad=True)
        weights = library.tensor([0.5, 2.0, -1.0], requires_grad=True)
        ids, offsets = library.tensor([3, 4, 3]), library.tensor([0, 2])
        if sparse:
            options = {"mode": "sum", "sparse": True, "per_sample_weights": weights}
            bags = hs.nn.functional.embedding_bag(ids, table, offsets, **options)
        else:  # PyTorch's bags have no second derivative
            rows = table[ids] * weights[:, None]
            bags = torch.stack([rows[:2].sum(0), rows[2]])
        (gradient,) = library.autograd.grad(bags.sin().sum(), table, create_graph=True)
        summed = gradient.coalesce().values() if sparse else gradient
        return library.autograd.grad(summed.square().sum(), weights)[0]

    assert_close(penalty_gradient(hs, True), penalty_gradient(torch, False))


def test_an_optimizer_in_python_can_step_by_it():
    ours, theirs = embedding(hs), embedding(torch)
    for library, layer in ((hs, ours), (torch, theirs)):
        layer.weight.register_hook(lambda gradient: gradient * 3)
        loss_at(library, layer, 1).backward()
        layer.weight.data.add_(layer.weight.grad, alpha=-0.1)
    assert_close(ours.weight, theirs.weight)


def test_a_hook_can_make_a_16_bit_tables_gradient_dense():
    layer = embedding(hs).half()
    layer.weight.register_hook(hs.Tensor.to_dense)
    layer(hs.tensor([1, 1])).sum().backward()
    assert layer.weight.grad.dtype == hs.float16
    assert layer.weight.grad[:2].tolist() == [[0] * WIDTH, [2] * WIDTH]


def test_a_module_converts_and_zeroes_it():
    layer = embedding(hs)
    loss_at(hs, layer, 1).backward()
    before = layer.weight.grad.to_dense()
    assert layer.half().weight.grad.to_dense().equal(before)
    assert layer.double().weight.grad.dtype == hs.float64
    layer.half().zero_grad(set_to_none=False)
    assert layer.weight.grad.values().shape == (0, WIDTH)


def test_rowwise_adagrad_on_one_column_is_adagrad():
    def run(library, rule):
        bias = library.tensor(START[0], requires_grad=True)
        optimizer = rule([bias], lr=0.1, eps=1e-5, weight_decay=0.1)
        for _ in range(3):
            optimizer.zero_grad()
            bias.sin().sum().backward()
            optimizer.step()
        return bias

    assert_close(run(hs, hs.optim.RowwiseAdagrad), run(torch, torch.optim.Adagrad))


@pytest.mark.parametrize("stochastic_rounding", [True, False])
def test_rowwise_adagrad_resumes_with_its_rounding(stochastic_rounding):
    def train(layer, optimizer, steps):
        for step in steps:
            optimizer.zero_grad()
            loss_at(hs, layer, step).backward()
            optimizer.step()
        return layer.weight

    layer = embedding(hs).bfloat16()
    optimizer = hs.optim.RowwiseAdagrad(
        layer.parameters(), stochastic_rounding=stochastic_rounding, seed=5
    )
    train(layer, optimizer, range(3))
    state = optimizer.state_dict()
    assert state["state"][0].keys() == {"step", "sum"}
    assert optimizer.state[layer.weight]["sum"].shape == (ROWS,)
    pickled = pickle.loads(pickle.dumps((layer, optimizer)))
    twin = copy.deepcopy(layer)
    resumed = hs.optim.RowwiseAdagrad(twin.parameters(), lr=1)
    resumed.load_state_dict(state)
    wanted = train(layer, optimizer, range(3, 9))
    assert train(twin, resumed, range(3, 9)).equal(wanted)
    assert train(*pickled, range(3, 9)).equal(wanted)


def test_adam_names_what_to_use():
    layer = embedding(hs)
    loss_at(hs, layer, 1).backward()
    with pytest.raises(RuntimeError, match="row-wise Adagrad"):
        hs.optim.Adam(layer.parameters()).step()
