"""Generators of random numbers. All threads share the default one, which starts with seed 0."""

from __future__ import annotations

import secrets
import struct
from typing import Any, Self

from . import _C, _types
from ._creation import tensor
from ._tensor import Tensor

_STATE = struct.Struct("<QQ")


class Generator(_C.GeneratorBase):
    """A seed and a position in its sequence. The draws are not PyTorch's for the same seed."""

    device = _types.CPU

    def __init__(self, device: _types.device | str = "cpu") -> None:
        _types.device(device)

    def manual_seed(self, seed: int) -> Self:
        self._seek(int(seed), 0)
        return self

    def seed(self) -> int:
        """Restarts from an unpredictable seed, and returns it."""
        return self.manual_seed(secrets.randbits(64)).initial_seed()

    def initial_seed(self) -> int:
        return self._tell()[0]

    def get_state(self) -> Tensor:
        return tensor(list(_STATE.pack(*self._tell())), dtype=_types.uint8)

    def set_state(self, new_state: Tensor) -> Self:
        if new_state.dtype is not _types.uint8 or new_state.shape != (_STATE.size,):
            raise RuntimeError(f"a generator's state is {_STATE.size} elements of uint8")
        self._seek(*_STATE.unpack(bytes(new_state.tolist())))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self._tell()

    def __setstate__(self, state: tuple[int, int]) -> None:
        self._seek(*state)


default_generator = Generator._default()
manual_seed = default_generator.manual_seed
seed = default_generator.seed
initial_seed = default_generator.initial_seed
get_rng_state = default_generator.get_state
set_rng_state = default_generator.set_state
