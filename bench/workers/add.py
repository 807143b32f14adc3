"""What add.c times, from Python.

add
SECONDS   ->  seconds a call
"""

import timeit
from functools import partial

from bench.workers.serve import median_seconds, serve, torch

CALLS = 2000


class Add:
    def __init__(self) -> None:
        left, right = (torch.tensor([value], requires_grad=True) for value in (2.0, 3.0))
        if (left + right).item() != 5 or not (left + right).requires_grad:
            raise SystemExit("the sum is wrong or was not recorded")
        self.timer = timeit.Timer("left + right", globals={"left": left, "right": right})

    def __call__(self, seconds: str) -> dict[str, float]:
        repeat = partial(self.timer.timeit, CALLS)
        return {"seconds": median_seconds(repeat, float(seconds)) / CALLS}


if __name__ == "__main__":
    serve(Add)
