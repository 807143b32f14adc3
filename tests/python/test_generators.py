"""Generators that Python supplies."""

import copy
import gc
import random
import threading
import weakref

import pytest
import torch

import halfstep
import halfstep.nn.functional as F
from halfstep.errors import UnsupportedError
from halfstep.utils.checkpoint import checkpoint


class Twister(halfstep.Generator):
    def __init__(self, seed):
        self.source = random.Random(seed)

    def draw(self, count):
        return self.source.randbytes(8 * count)

    def manual_seed(self, seed):
        self.source.seed(seed)
        return self

    def get_state(self):
        return self.source.getstate()

    def set_state(self, state):
        self.source.setstate(state)


def constant(word):
    return halfstep.Generator.from_callable(lambda: word)


@pytest.fixture(autouse=True)
def _restore_the_default():
    yield
    halfstep.set_default_generator(halfstep.default_generator)


def test_a_constant_42_fills_with_42():
    x = halfstep.empty(3)
    assert x.random_(generator=constant(42)).tolist() == [42] * 3
    assert x.random_(8, generator=constant(42)).tolist() == [2] * 3
    assert x.random_(100, 111, generator=constant(42)).tolist() == [109] * 3


@pytest.mark.parametrize(
    "name", ["float16", "bfloat16", "float32", "float64", "uint8", "int32", "int64"]
)
def test_random_has_the_range_of_the_type(name):
    """PyTorch's ranges end at 2^digits for floats, and at the largest value for integers."""
    dtype = getattr(torch, name)
    last = round(2 / torch.finfo(dtype).eps) if dtype.is_floating_point else torch.iinfo(dtype).max
    x = halfstep.empty(1, dtype=getattr(halfstep, name))
    assert x.random_(generator=constant(last)).item() == last
    assert x.random_(generator=constant(last + 1)).item() == 0


def test_a_long_op_calls_back_without_holding_the_lock():
    words = random.Random(3)
    wanted = [(words.getrandbits(64) >> 11) / 2**53 for _ in range(10_000)]
    x = halfstep.empty(10_000, dtype=halfstep.float64)
    assert x.uniform_(generator=Twister(3)).tolist() == wanted


def test_the_default_serves_layers_seeds_and_other_threads():
    generator = Twister(0)
    halfstep.set_default_generator(generator)
    assert halfstep.manual_seed(5) is halfstep.get_default_generator() is generator
    state = halfstep.get_rng_state()
    weights = [halfstep.nn.Linear(3, 2).weight]
    halfstep.set_rng_state(state)
    thread = threading.Thread(target=lambda: weights.append(halfstep.nn.Linear(3, 2).weight))
    thread.start()
    thread.join()
    assert halfstep.equal(*weights)
    assert generator.get_state() != state


@pytest.mark.parametrize("is_default", [True, False])
def test_a_checkpointed_block_repeats_its_draws(is_default):
    generator = Twister(1)
    halfstep.set_default_generator(generator if is_default else constant(0))
    given = None if is_default else generator

    def block(x):
        for _ in range(2):
            x = x * halfstep.rand(8, generator=given)
        return x

    x = halfstep.ones(8, requires_grad=True)
    y = checkpoint(block, x)
    generator.draw(1)
    state = generator.get_state()
    y.sum().backward()
    assert halfstep.equal(x.grad, y)
    assert generator.get_state() == state


def test_a_block_that_raises_the_second_time_leaves_the_state_as_it_was():
    generator = Twister(1)
    runs = []

    def block(x):
        y = x * halfstep.rand(8, generator=generator)
        runs.append(generator.draw(len(runs)))
        return y if len(runs) == 1 else 1 / 0

    y = checkpoint(block, halfstep.ones(8, requires_grad=True))
    state = generator.get_state()
    with pytest.raises(ZeroDivisionError):
        y.sum().backward()
    assert generator.get_state() == state


def test_what_a_generator_lacks_is_named():
    halfstep.set_default_generator(constant(1))
    with pytest.raises(UnsupportedError, match="get_state and set_state"):
        checkpoint(F.dropout, halfstep.ones(8, requires_grad=True))
    with pytest.raises(UnsupportedError, match="manual_seed"):
        halfstep.manual_seed(1)
    with pytest.raises(TypeError):
        halfstep.set_default_generator(random.Random())
    with pytest.raises(TypeError, match="callable"):
        halfstep.Generator.from_callable(42)


class Short(halfstep.Generator):
    def draw(self, count):
        return [0] * (count - 1)


@pytest.mark.parametrize(
    ("generator", "error"),
    [
        (constant(-1), ValueError),
        (constant(2**64), ValueError),
        (constant(0.5), TypeError),
        (Short(), ValueError),
        (halfstep.Generator.from_callable(lambda: {}[0]), KeyError),
    ],
)
def test_a_bad_draw_raises_and_writes_nothing(generator, error):
    x = halfstep.ones(3)
    with pytest.raises(error):
        x.normal_(generator=generator)
    assert x.tolist() == [1] * 3


def test_a_generator_lives_as_long_as_its_last_holder():
    generator = Twister(0)
    watch = weakref.ref(generator)
    halfstep.set_default_generator(generator)
    y = checkpoint(F.dropout, halfstep.ones(8, requires_grad=True))
    halfstep.set_default_generator(halfstep.default_generator)
    del generator
    gc.collect()
    assert watch() is not None
    del y
    assert watch() is None


@pytest.mark.parametrize("generator", [Twister(7), halfstep.Generator().manual_seed(7)])
def test_a_copy_goes_on_alike(generator):
    generator.draw(3)
    twin = copy.deepcopy(generator)
    assert halfstep.equal(halfstep.rand(4, generator=generator), halfstep.rand(4, generator=twin))
