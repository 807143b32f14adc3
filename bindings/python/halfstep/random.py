"""Generators of random numbers. All threads share the default one, which starts with seed 0."""

from __future__ import annotations

import array
import pickle
import secrets
import struct
from collections.abc import Callable, Iterable
from typing import Any, Self

from . import _C, _types
from ._creation import tensor
from ._tensor import Tensor
from .errors import UnsupportedError

__all__ = [
    "default_generator",
    "get_default_generator",
    "get_rng_state",
    "initial_seed",
    "manual_seed",
    "seed",
    "set_default_generator",
    "set_rng_state",
]

_STATE = struct.Struct("<QQ")


class Generator(_C.GeneratorBase):
    """A seed and a position in its sequence. The draws are not PyTorch's for the same seed.

    A subclass that defines draw() supplies the random bits itself. It may define manual_seed(), and
    for checkpointed blocks needs get_state() and set_state(), on any object that can be pickled.
    """

    device = _types.CPU

    def __new__(cls, *_args: Any, **_keywords: Any) -> Self:
        self = super().__new__(cls)
        if _overrides(cls, "draw"):
            self._supply(_overrides(cls, "get_state") and _overrides(cls, "set_state"))
        return self

    def __init__(self, device: _types.device | str = "cpu") -> None:
        _types.device(device)

    @staticmethod
    def from_callable(next_word: Callable[[], int]) -> Generator:
        """A generator with no state that calls `next_word` for each 64 bits."""
        if not callable(next_word):
            raise TypeError(f"next_word must be callable, not {type(next_word).__name__}")
        return _CallableGenerator(next_word)

    def draw(self, count: int) -> Iterable[int] | bytes:
        """The next `count` words of 64 uniform bits, as ints or as 8 bytes each."""
        return array.array("Q", self._draw(count)).tolist()

    def manual_seed(self, seed: int) -> Self:
        self._require_built_in("manual_seed")
        self._seek(int(seed), 0)
        return self

    def seed(self) -> int:
        """Restarts from an unpredictable seed, and returns it."""
        seed = secrets.randbits(64)
        self.manual_seed(seed)
        return seed

    def initial_seed(self) -> int:
        self._require_built_in("initial_seed")
        return self._tell()[0]

    def get_state(self) -> Tensor:
        self._require_built_in("get_state")
        return tensor(list(_STATE.pack(*self._tell())), dtype=_types.uint8, device=_types.CPU)

    def set_state(self, new_state: Tensor) -> Self:
        self._require_built_in("set_state")
        if new_state.dtype is not _types.uint8 or new_state.shape != (_STATE.size,):
            raise RuntimeError(f"a generator's state is {_STATE.size} elements of uint8")
        self._seek(*_STATE.unpack(bytes(new_state.tolist())))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self),), (self._tell(), vars(self))

    def __setstate__(self, state: tuple[tuple[int, int], dict[str, Any]]) -> None:
        self._seek(*state[0])
        vars(self).update(state[1])

    def _require_built_in(self, method: str) -> None:
        if _overrides(type(self), "draw"):
            raise UnsupportedError(f"{type(self).__name__} defines draw(), but not {method}()")

    # The library calls the rest on a generator that defines draw().

    def _words(self, count: int) -> bytes:
        drawn = self.draw(count)
        try:
            words = array.array("Q", drawn)
        except OverflowError:
            raise ValueError("a generator's words must be from 0 to 2**64 - 1") from None
        if len(words) != count:
            raise ValueError(f"draw({count}) gave {len(words)} words")
        return words.tobytes()

    def _freeze(self) -> str:
        """A copy of the state for a checkpointed block. It never leaves the process."""
        return pickle.dumps(self.get_state()).hex()

    def _thaw(self, state: dict[str, str]) -> None:
        self.set_state(pickle.loads(bytes.fromhex(state["frozen"])))


class _CallableGenerator(Generator):
    def __init__(self, next_word: Callable[[], int]) -> None:
        self._next_word = next_word

    def draw(self, count: int) -> list[int]:
        return [self._next_word() for _ in range(count)]


def _overrides(kind: type[Generator], method: str) -> bool:
    return getattr(kind, method) is not getattr(Generator, method)


def _blank(kind: type[Generator]) -> Generator:
    return kind.__new__(kind)


default_generator = Generator._default()
_default = default_generator


def get_default_generator() -> Generator:
    """The generator that draws when none is given: `default_generator`, until another is set."""
    return _default


def set_default_generator(generator: Generator) -> None:
    """Replaces it, for all threads and for the functions below."""
    global _default
    _C.set_default_generator(generator)
    _default = generator


def manual_seed(seed: int) -> Generator:
    _default.manual_seed(seed)
    return _default


def seed() -> int:
    return _default.seed()


def initial_seed() -> int:
    return _default.initial_seed()


def get_rng_state() -> Tensor:
    return _default.get_state()


def set_rng_state(new_state: Tensor) -> None:
    _default.set_state(new_state)
