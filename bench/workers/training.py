"""Times training steps.

training WORKLOAD f32|f16|bf16 [compiled]
time SECONDS   ->  seconds a step
grow STEPS     ->  the megabytes by which so many steps grow the resident size
"""

import math
from contextlib import nullcontext
from typing import Any

from bench.workers.models import WORKLOADS
from bench.workers.serve import (
    DEVICE,
    median_seconds,
    serve,
    settled_clock,
    status_megabytes,
    torch,
)

DTYPES = {"f32": None, "f16": torch.float16, "bf16": torch.bfloat16}
MOST_SKIPS_IN_A_ROW = 50


class Training:
    def __init__(self, workload: str, precision: str, compiled: str = "") -> None:
        self.draw = WORKLOADS[workload].draw
        self.dtype = DTYPES[precision]
        model = self.model = self.wrap(WORKLOADS[workload].build().to(DEVICE))
        self.optimizer = torch.optim.AdamW(model.parameters(), lr=1e-3, fused=True)
        self.scaler = torch.amp.GradScaler(DEVICE) if precision == "f16" else None

        def loss(inputs: Any, labels: Any) -> Any:
            return torch.nn.functional.cross_entropy(model(inputs), labels)

        self.loss = torch.compile(loss, fullgraph=True) if compiled else loss

    def wrap(self, model: Any) -> Any:
        return model

    def step(self, inputs: Any, labels: Any) -> float:
        with (
            torch.autocast(DEVICE.partition(":")[0], dtype=self.dtype)
            if self.dtype
            else nullcontext()
        ):
            loss = self.loss(inputs, labels)
        if self.scaler:
            self.scaler.scale(loss).backward()
            self.scaler.step(self.optimizer)
            self.scaler.update()
        else:
            loss.backward()
            self.optimizer.step()
        self.optimizer.zero_grad()
        return float(loss.item())

    def time_step(self) -> float:
        """Times one step that was applied, on a fresh batch that is drawn off the clock."""
        for _ in range(MOST_SKIPS_IN_A_ROW):
            batch = [each.to(DEVICE) for each in self.draw()]
            scale = self.scaler.get_scale() if self.scaler else 1
            start = settled_clock()
            loss = self.step(*batch)
            seconds = settled_clock() - start
            if not math.isfinite(loss) or loss <= 0:
                raise SystemExit(f"a step gave the loss {loss}")
            if not self.scaler or self.scaler.get_scale() >= scale:
                return seconds
        raise SystemExit(f"{MOST_SKIPS_IN_A_ROW} steps in a row were skipped")

    def __call__(self, request: str, amount: str) -> dict[str, float]:
        if request == "time":
            return {"seconds": median_seconds(self.time_step, float(amount))}
        before = status_megabytes("VmRSS:")
        for _ in range(int(amount)):
            self.time_step()
        return {"growth": status_megabytes("VmRSS:") - before}


if __name__ == "__main__":
    serve(Training)
