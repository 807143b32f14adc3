"""Sharing a data set among ranks."""

from __future__ import annotations

from collections.abc import Iterator, Sized

from ... import distributed, ops
from ...errors import ArgumentError
from ...random import Generator

__all__ = ["DistributedSampler"]


class DistributedSampler:
    """This rank's indices: every `num_replicas`-th of an order that `seed` and the epoch fix.

    So that all ranks get as many, the order starts over at its end, or with `drop_last` is cut
    short. With `pad=False` it is neither, and each example comes once.
    """

    def __init__(
        self,
        dataset: Sized,
        num_replicas: int | None = None,
        rank: int | None = None,
        shuffle: bool = True,
        seed: int = 0,
        drop_last: bool = False,
        *,
        pad: bool = True,
    ) -> None:
        self.num_replicas = distributed.get_world_size() if num_replicas is None else num_replicas
        self.rank = distributed.get_rank() if rank is None else rank
        if not 0 <= self.rank < self.num_replicas:
            raise ArgumentError(f"there is no rank {self.rank} among {self.num_replicas}")
        self.dataset, self.shuffle, self.seed, self.epoch = dataset, shuffle, seed, 0
        self.total_size = len(dataset)
        if drop_last:
            self.total_size -= self.total_size % self.num_replicas
        elif pad:
            self.total_size += -self.total_size % self.num_replicas

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def _places(self) -> range:
        return range(self.rank, self.total_size, self.num_replicas)

    def __len__(self) -> int:
        return len(self._places())

    def __iter__(self) -> Iterator[int]:
        count = len(self.dataset)
        order = list(range(count))
        if self.shuffle:
            generator = Generator().manual_seed(self.seed + self.epoch)
            order = ops.randperm(count, generator=generator, device="cpu").tolist()
        return (order[place % count] for place in self._places())
