"""The SparseToDense module. test_parity.py has its ops."""

import math

import pytest

import halfstep as hs
from halfstep import nn
from halfstep.nn import functional as F


def test_floats_get_their_default_and_only_the_winner_a_gradient():
    values = hs.tensor([1.0, 2.0, 3.0, 4.0], requires_grad=True)
    batch = (hs.tensor([3, 0, 1]), hs.tensor([7, 99, 7, -(2**63)]), values)
    assert nn.SparseToDense([-(2**63), 7])(*batch).tolist() == [[0, 3], [0, 0], [4, 0]]

    dense, presence = nn.SparseToDense([7, 8], default_value=math.nan, presence=True)(*batch)
    assert presence.tolist() == [[True, False], [False, False], [False, False]]
    assert dense.isnan().tolist() == (~presence).tolist()
    (dense * 5).sum().backward()
    assert values.grad.tolist() == [0, 0, 5, 0]


def lists():
    """The first example has an empty list 20, and list 10 twice. The second lacks list 10."""
    parts = ([3, 2], [20, 10, 10, 30, 20], [0, 1, 2, 1, 2], [5, 6, 7, 8, 9, 4])
    return [hs.tensor(part, dtype=hs.int32) for part in parts]


def test_presence_tells_an_empty_list_from_a_missing_one():
    batch = lists()
    ranges, values, presence = nn.SparseToDense([20, 10], "id_list", presence=True)(*batch)
    assert ranges.tolist() == [[[0, 0], [1, 2]], [[4, 2], [0, 0]]]
    assert values is batch[3]
    assert presence.tolist() == [[True, True], [True, False]]


def test_ranges_feed_a_bag_with_scores_as_its_weights():
    batch = (*lists(), hs.arange(6.0).requires_grad_())
    ranges, values, scores = nn.SparseToDense([20, 10], "id_score_list")(*batch)
    ids, lengths = F.gather_ranges(values, ranges)
    assert (ids.tolist(), lengths.tolist()) == ([6, 7, 9, 4], [0, 2, 2, 0])

    bag = nn.EmbeddingBag.from_pretrained(hs.arange(10.0).unsqueeze(1), mode="sum")
    sums = bag(ids, per_sample_weights=F.gather_ranges(scores, ranges).values, lengths=lengths)
    assert sums.flatten().tolist() == [0, 6 * 1 + 7 * 2, 9 * 4 + 4 * 5, 0]
    sums.sum().backward()
    assert scores.grad.tolist() == [0, 6, 7, 0, 9, 4]


def test_many_wanted_ids_each_find_their_column():
    wanted = [each << 40 for each in range(-50_000, 50_000)]
    dense = nn.SparseToDense(wanted)(hs.tensor([10**5]), hs.tensor(wanted[::-1]), hs.arange(10**5))
    assert dense[0].tolist() == list(range(10**5))[::-1]


def test_bad_settings_and_inputs_are_named():
    with pytest.raises(ValueError, match="element 2 of wanted is 3, which repeats element 0"):
        nn.SparseToDense([3, 4, 3])
    with pytest.raises(ValueError, match="not 'list'"):
        nn.SparseToDense([3], "list")
    with pytest.raises(ValueError, match="no default_value"):
        nn.SparseToDense([3], "id_list", 1.0)
    with pytest.raises(TypeError, match="values, scores, but it was given 4"):
        nn.SparseToDense([3], "id_score_list")(*lists())
    with pytest.raises(IndexError, match="element 1 of lengths is -1"):
        nn.SparseToDense([3])(hs.tensor([1, -1, 1]), hs.tensor([3]), hs.ones(1))
