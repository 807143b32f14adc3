"""Times unscale, clip and AdamW. Gradients are written afresh before each step, off the clock.

optimizer TENSORS ELEMENTS
SECONDS   ->  seconds a step
"""

from bench.workers.serve import DEVICE, IS_PEER, median_seconds, serve, settled_clock, torch

SCALE = 65536.0


class Update:
    def __init__(self, tensors: str, elements: str) -> None:
        self.scaled = torch.randn(int(elements), device=DEVICE) * SCALE
        self.weights = [(self.scaled / SCALE).requires_grad_() for _ in range(int(tensors))]
        self.gradients = [torch.empty_like(self.scaled) for _ in self.weights]
        for weight, gradient in zip(self.weights, self.gradients, strict=True):
            weight.grad = gradient
        clipping = {} if IS_PEER else {"max_grad_norm": 1.0}
        self.optimizer = torch.optim.AdamW(self.weights, fused=True, **clipping)
        self.scaler = torch.amp.GradScaler(DEVICE, init_scale=SCALE, growth_interval=10**9)
        self.scaler.scale(torch.ones((), device=DEVICE))
        self.time_step()

    def time_step(self) -> float:
        for gradient in self.gradients:
            gradient.copy_(self.scaled)
        start = settled_clock()
        if IS_PEER:
            self.scaler.unscale_(self.optimizer)
            torch.nn.utils.clip_grad_norm_(self.weights, 1.0, foreach=True)
        self.scaler.step(self.optimizer)
        self.scaler.update()
        return settled_clock() - start

    def __call__(self, seconds: str) -> dict[str, float]:
        before = self.weights[-1].detach().clone()
        step = median_seconds(self.time_step, float(seconds))
        if self.scaler.get_scale() != SCALE or torch.equal(self.weights[-1].detach(), before):
            raise SystemExit("a step was skipped")
        return {"seconds": step}


if __name__ == "__main__":
    serve(Update)
