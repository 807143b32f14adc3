"""Embedding bags as layers and functions, against PyTorch's."""

import pytest
import torch

import halfstep
from halfstep import nn
from halfstep.nn import functional as F

IDS = [3, 1, 3, 3, 0, 5, 2, 2, 6]
OFFSETS = [0, 0, 4, 5, 5, 9]


def ours(tensor):
    return halfstep.from_dlpack(tensor.detach().clone())


def expect_close(got, expected):
    got = got.to_dense() if got.is_sparse else got
    torch.testing.assert_close(torch.from_dlpack(got.detach()), expected.to_dense())


@pytest.mark.parametrize("padding_idx", [None, 3, -2])
@pytest.mark.parametrize("include_last_offset", [False, True])
@pytest.mark.parametrize(
    "mode, sparse, weighted",
    [("max", False, False)]
    + [(mode, sparse, False) for mode in ("sum", "mean") for sparse in (False, True)]
    + [("sum", sparse, True) for sparse in (False, True)],
)
def test_the_layer_matches_pytorch(mode, sparse, weighted, include_last_offset, padding_idx):
    torch.manual_seed(0)
    settings = dict(
        mode=mode, sparse=sparse, include_last_offset=include_last_offset, padding_idx=padding_idx
    )
    table = torch.randn(7, 19)
    theirs = torch.nn.EmbeddingBag(7, 19, _weight=table.clone(), **settings)
    layer = nn.EmbeddingBag(7, 19, _weight=ours(table), **settings)
    their_inputs = [torch.tensor(IDS), torch.tensor(OFFSETS)] + weighted * [torch.randn(len(IDS))]
    inputs = [ours(each) for each in their_inputs]
    for each in inputs[2:] + their_inputs[2:]:
        each.requires_grad_()

    expected, got = theirs(*their_inputs), layer(*inputs)
    expect_close(got, expected)
    gradient = torch.randn_like(expected)
    expected.backward(gradient)
    got.backward(ours(gradient))
    assert layer.weight.grad.is_sparse == sparse
    expect_close(layer.weight.grad, theirs.weight.grad)
    if weighted:
        expect_close(inputs[2].grad, their_inputs[2].grad)


def test_lengths_stand_in_for_offsets():
    layer = nn.EmbeddingBag(7, 4, dtype=halfstep.float16)
    ids = halfstep.tensor(IDS)
    bags = layer(ids, lengths=halfstep.tensor([0, 4, 1, 0, 4, 0]))
    assert bags.dtype == halfstep.float16
    assert bags.tolist() == layer(ids, halfstep.tensor(OFFSETS)).tolist()


def test_the_function_takes_pytorchs_positions():
    table, ids = torch.randn(7, 4), torch.tensor(IDS).view(3, 3)
    rest = (None, None, 2, False, "sum", False, None, False, 3)
    expected = torch.nn.functional.embedding_bag(ids, table, *rest)
    expect_close(F.embedding_bag(ours(ids), ours(table), *rest), expected)


def test_a_plain_embedding_takes_pytorchs_positions_too():
    rest = (3, None, 2.0, False, True)
    table = torch.randn(7, 4, requires_grad=True)
    torch.nn.functional.embedding(torch.tensor(IDS), table, *rest).sum().backward()
    layer = nn.Embedding.from_pretrained(ours(table), False, *rest)
    ids = halfstep.tensor(IDS)
    (layer(ids) + F.embedding(ids, layer.weight, *rest)).sum().backward()
    assert layer.weight.grad.is_sparse
    expect_close(layer.weight.grad, 2 * table.grad)


def test_a_pretrained_table_is_frozen():
    layer = nn.EmbeddingBag.from_pretrained(halfstep.ones(3, 2), mode="sum")
    assert not layer.weight.requires_grad
    assert layer(halfstep.tensor([[0, 2]])).tolist() == [[2, 2]]


def test_the_fused_op_takes_the_optimizers_step():
    layer = nn.EmbeddingBag(7, 19, sparse=True)
    table, moment = layer.weight.detach().clone(), halfstep.zeros(7)
    optimizer = halfstep.optim.RowwiseAdagrad(layer.parameters(), lr=0.1, weight_decay=0.01)
    ids, offsets = halfstep.tensor(IDS), halfstep.tensor(OFFSETS)
    for _ in range(3):
        gradient = halfstep.randn(len(OFFSETS), 19)
        optimizer.zero_grad()
        layer(ids, offsets).backward(gradient)
        optimizer.step()
        halfstep.ops.embedding_bag_adagrad_(
            table, moment, gradient, ids, offsets, 0.1, weight_decay=0.01
        )
    assert table.tolist() == layer.weight.tolist()


def test_bad_input_is_named():
    with pytest.raises(IndexError, match="element 1 of input is 7"):
        nn.EmbeddingBag(7, 4)(halfstep.tensor([[0, 7]]))
    with pytest.raises(ValueError, match="median"):
        nn.EmbeddingBag(7, 4, mode="median")


@pytest.mark.parametrize("name, value", [("max_norm", 1.0), ("scale_grad_by_freq", True)])
@pytest.mark.parametrize(
    "layer, function", [(nn.Embedding, F.embedding), (nn.EmbeddingBag, F.embedding_bag)]
)
def test_every_way_in_refuses_the_options_that_rescale(layer, function, name, value):
    ids, table = halfstep.tensor([[0]]), halfstep.ones(1, 1)
    for call, given in [
        (layer, (1, 1)),
        (layer.from_pretrained, (table,)),
        (function, (ids, table)),
    ]:
        with pytest.raises(NotImplementedError, match=name):
            call(*given, **{name: value})
