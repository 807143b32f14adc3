"""Times a step on an embedding table: the lookup, its backward, and Adagrad, which is row-wise in
Halfstep. Every step has fresh ids, made off the clock.

table ROWS DTYPE
uniform|zipf SECONDS   ->  seconds a step, and the least bytes that it must move
"""

import time
from functools import partial
from typing import Any

import numpy

from bench.workers.serve import IS_PEER, median_seconds, serve, torch

WIDTH, BAGS, BAG_LENGTH = 64, 4096, 32
ZIPF_EXPONENT = 1.05


class Table:
    def __init__(self, rows: str, dtype: str) -> None:
        if IS_PEER:
            torch.sparse.check_sparse_tensor_invariants.disable()
        self.rows = int(rows)
        self.random = numpy.random.default_rng(0)
        kind = getattr(torch, dtype)
        # Repeating a block is much quicker than drawing every row.
        weight = torch.randn(1000, WIDTH).to(kind).repeat(self.rows // 1000, 1)
        self.bag = torch.nn.EmbeddingBag(self.rows, WIDTH, mode="sum", sparse=True, _weight=weight)
        rule = torch.optim.Adagrad if IS_PEER else torch.optim.RowwiseAdagrad
        self.optimizer = rule(self.bag.parameters(), lr=0.05)
        self.offsets = torch.arange(BAGS) * BAG_LENGTH
        self.gradient = torch.randn(BAGS, WIDTH).to(kind)
        for _ in range(2):
            self.time_step("uniform")

    def draw(self, distribution: str) -> Any:
        """Zipf's ranks come from its continuous form, and are scattered as by a hash."""
        if distribution == "uniform":
            return self.random.integers(self.rows, size=BAGS * BAG_LENGTH)
        power = 1 - ZIPF_EXPONENT
        share = self.random.random(BAGS * BAG_LENGTH)
        ranks = (1 + share * ((self.rows + 1) ** power - 1)) ** (1 / power)
        return ranks.astype(numpy.int64) * 2654435761 % self.rows

    def time_step(self, distribution: str) -> float:
        batch = self.draw(distribution)
        ids = torch.from_dlpack(batch)
        row = self.bag.weight.detach()[int(batch[0])]
        before = row.clone()
        start = time.perf_counter()
        self.bag(ids, self.offsets).backward(self.gradient)
        self.optimizer.step()
        self.optimizer.zero_grad()
        seconds = time.perf_counter() - start
        if not row.isfinite().all() or (row == before).all():
            raise SystemExit("a step was skipped, or went wrong")
        return seconds

    def __call__(self, distribution: str, seconds: str) -> dict[str, float]:
        step = median_seconds(partial(self.time_step, distribution), float(seconds))
        # The lookup reads each distinct row, and the update reads and writes it and its moment.
        row_bytes = 3 * WIDTH * self.bag.weight.element_size() + 2 * 4
        return {"seconds": step, "bytes": len(numpy.unique(self.draw(distribution))) * row_bytes}


if __name__ == "__main__":
    serve(Table)
