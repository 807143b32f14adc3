"""Times the precision doctor beside plain steps in f16.

doctor WORKLOAD|planted
plain|census SECONDS   ->  seconds a step
grow STEPS             ->  the megabytes by which so many census steps grow the resident size
repair 0               ->  the seconds of a diagnosis, and the share of FLOPs that stays low
"""

import time
from typing import Any

from bench.workers.models import GPT, WORKLOADS, Workload, text
from bench.workers.serve import serve, torch
from bench.workers.training import Training

WORKLOADS["planted"] = Workload(lambda: GPT(12, 256, 4, 256), lambda: text(4, 256))


class Examined(Training):
    def __init__(self, workload: str) -> None:
        super().__init__(workload, "f16")
        self.census = torch.amp.census(self.model)
        self.counts = False

    def step(self, inputs: Any, labels: Any) -> float:
        if not self.counts:
            return super().step(inputs, labels)
        with self.census:
            loss = super().step(inputs, labels)
        self.census.add_step(loss)
        return loss

    def stretch(self, factor: float) -> None:
        """Makes one feed-forward layer's inner values so many times larger."""
        block = self.model.blocks[7]
        with torch.no_grad():
            block.up.weight.mul_(factor)
            block.down.weight.div_(factor)

    def repair(self) -> dict[str, float]:
        batch = self.draw()
        self.stretch(2**18)
        start = time.perf_counter()
        report = torch.amp.diagnose(self.model, lambda: self.loss(*batch))
        seconds = time.perf_counter() - start
        self.stretch(2**-18)
        repair = report.to_dict()["diagnosis"]["repair"]
        if not report.first_overflow or not repair["is_good"]:
            raise SystemExit(f"the planted overflow was not mended: {report}")
        return {"seconds": seconds, "low": repair["low_flops"]}

    def __call__(self, request: str, amount: str) -> dict[str, float]:
        self.counts = request in ("census", "grow")
        if request == "repair":
            return self.repair()
        return super().__call__("grow" if request == "grow" else "time", amount)


if __name__ == "__main__":
    serve(Examined)
