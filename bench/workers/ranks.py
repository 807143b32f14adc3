"""Times training steps as one of the ranks that mpiexec has started, which share each batch.

ranks WORKLOAD f32|f16|bf16 STEPS FILE   ->  seconds a step, from rank 0
"""

import json
import os
import statistics
import sys
from typing import Any

from bench.workers.serve import IS_PEER, torch
from bench.workers.training import Training

RANK = int(os.environ.get("PMI_RANK") or os.environ["OMPI_COMM_WORLD_RANK"])
RANKS = int(os.environ.get("PMI_SIZE") or os.environ["OMPI_COMM_WORLD_SIZE"])


class SharedTraining(Training):
    """One rank is the plain model, so it pays nothing for being distributed."""

    def __init__(self, workload: str, precision: str) -> None:
        super().__init__(workload, precision)
        self.draw_whole, self.draw = self.draw, self.draw_share

    def wrap(self, model: Any) -> Any:
        return torch.nn.parallel.DistributedDataParallel(model) if RANKS > 1 else model

    def draw_share(self) -> tuple[Any, Any]:
        """The ranks start each step together, as its clock does."""
        inputs, labels = (each.chunk(RANKS)[RANK] for each in self.draw_whole())
        torch.distributed.barrier()
        return inputs, labels


def main(workload: str, precision: str, steps: str, meeting_file: str) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    if IS_PEER:
        meeting = f"file://{meeting_file}"
        torch.distributed.init_process_group("gloo", meeting, rank=RANK, world_size=RANKS)
    else:
        torch.distributed.init_process_group()
    training = SharedTraining(workload, precision)
    training.time_step()
    seconds = statistics.median(training.time_step() for _ in range(int(steps)))
    if RANK == 0:
        print(json.dumps({"seconds": seconds}))
    torch.distributed.destroy_process_group()


if __name__ == "__main__":
    main(*sys.argv[1:])
