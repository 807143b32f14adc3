"""Two of the benchmark's models train as they do in PyTorch, at their real widths and depths.

The batches are small, to keep this quick. HALFSTEP_FULL_BATCH=1 gives them their real sizes.
"""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest
import torch

import halfstep

FULL_BATCH = os.environ.get("HALFSTEP_FULL_BATCH") == "1"
IMAGES = 128 if FULL_BATCH else 32
SEQUENCES = 16 if FULL_BATCH else 1
STEPS = 20
CLASSES = 10
LAYERS, WIDTH, HEADS, VOCABULARY, LENGTH = 4, 256, 4, 256, 256

Batch = tuple[np.ndarray, np.ndarray]


def cnn(library: Any) -> Any:
    nn = library.nn

    def stage(inputs: int, outputs: int) -> list[Any]:
        convolution = nn.Conv2d(inputs, outputs, 3, padding=1, bias=False)
        return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]

    return nn.Sequential(
        *(*stage(1, 32), *stage(32, 32), nn.MaxPool2d(2)),
        *(*stage(32, 64), *stage(64, 64), nn.MaxPool2d(2)),
        *(nn.Flatten(), nn.Linear(3136, 128), nn.ReLU(), nn.Linear(128, CLASSES)),
    )


def images(step: int) -> Batch:
    """Each class is a coarse pattern under noise."""
    patterns = np.random.default_rng(0).normal(size=(CLASSES, 1, 7, 7)).repeat(4, 2).repeat(4, 3)
    random = np.random.default_rng(step + 1)
    labels = random.integers(CLASSES, size=IMAGES)
    pixels = patterns[labels] + 0.5 * random.normal(size=(IMAGES, 1, 28, 28))
    return pixels.astype(np.float32), labels


def gpt_small(library: Any) -> Any:
    nn, F = library.nn, library.nn.functional

    class Block(nn.Module):  # type: ignore[name-defined,misc]
        def __init__(self) -> None:
            super().__init__()
            self.ln_1 = nn.LayerNorm(WIDTH)
            self.c_attn = nn.Linear(WIDTH, 3 * WIDTH)
            self.c_proj = nn.Linear(WIDTH, WIDTH)
            self.ln_2 = nn.LayerNorm(WIDTH)
            self.mlp = nn.Sequential(
                nn.Linear(WIDTH, 4 * WIDTH), nn.GELU("tanh"), nn.Linear(4 * WIDTH, WIDTH)
            )

        def forward(self, x: Any) -> Any:
            batch, length, _ = x.shape
            query, key, value = (
                part.view(batch, length, HEADS, -1).transpose(1, 2)
                for part in self.c_attn(self.ln_1(x)).split(WIDTH, dim=2)
            )
            mixed = F.scaled_dot_product_attention(query, key, value, is_causal=True)
            x = x + self.c_proj(mixed.transpose(1, 2).reshape(batch, length, WIDTH))
            return x + self.mlp(self.ln_2(x))

    class GPT(nn.Module):  # type: ignore[name-defined,misc]
        def __init__(self) -> None:
            super().__init__()
            self.wte = nn.Embedding(VOCABULARY, WIDTH)
            self.wpe = nn.Embedding(LENGTH, WIDTH)
            self.h = nn.ModuleList(Block() for _ in range(LAYERS))
            self.ln_f = nn.LayerNorm(WIDTH)
            self.lm_head = nn.Linear(WIDTH, VOCABULARY, bias=False)
            self.lm_head.weight = self.wte.weight
            for parameter in self.parameters():
                if parameter.dim() == 2:
                    nn.init.normal_(parameter, std=0.02)

        def forward(self, tokens: Any) -> Any:
            x = self.wte(tokens) + self.wpe(library.arange(tokens.size(1)))
            for block in self.h:
                x = block(x)
            return self.lm_head(self.ln_f(x)).flatten(0, 1)

    return GPT()


def text(step: int) -> Batch:
    """A Markov chain in which each token has four successors, some more common than others."""
    successors = np.random.default_rng(0).zipf(1.2, size=(VOCABULARY, 4)) % VOCABULARY
    random = np.random.default_rng(step + 1)
    columns = [random.integers(VOCABULARY, size=SEQUENCES)]
    for _ in range(LENGTH):
        columns.append(successors[columns[-1], random.integers(4, size=SEQUENCES)])
    tokens = np.stack(columns, axis=1)
    return tokens[:, :-1].copy(), tokens[:, 1:].flatten()


@dataclass(frozen=True)
class Workload:
    build: Callable[[Any], Any]
    batch: Callable[[int], Batch]
    learning_rate: float


# At a rate of 1e-4 on noisier images the cnn magnifies any rounding, and PyTorch's own bf16 drifts
# 1.5% from its f32. That would leave no room to see a fault.
WORKLOADS = {"cnn": Workload(cnn, images, 3e-5), "gpt-small": Workload(gpt_small, text, 3e-4)}


def train(library: Any, model: Any, workload: Workload, precision: str) -> np.ndarray:
    """The loss of each applied step. A skipped step repeats its batch."""
    optimizer = library.optim.AdamW(model.parameters(), lr=workload.learning_rate)
    scaler = library.amp.GradScaler("cpu", enabled=precision == "float16")
    dtype = getattr(library, precision) if precision != "float32" else None
    losses: list[float] = []
    for _ in range(2 * STEPS):
        inputs, targets = map(library.from_numpy, workload.batch(len(losses)))
        with library.autocast("cpu", dtype=dtype, enabled=dtype is not None):
            loss = library.nn.functional.cross_entropy(model(inputs), targets)
        scale = scaler.get_scale()
        optimizer.zero_grad()
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
        if scaler.get_scale() >= scale:
            losses.append(loss.item())
        if len(losses) == STEPS:
            return np.array(losses)
    pytest.fail(f"only {len(losses)} of {2 * STEPS} steps were applied")


@functools.cache
def reference(name: str) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """PyTorch's initial weights, and its losses in f32."""
    torch.manual_seed(0)
    model = WORKLOADS[name].build(torch)
    weights = {key: tensor.numpy().copy() for key, tensor in model.state_dict().items()}
    return weights, train(torch, model, WORKLOADS[name], "float32")


@pytest.mark.parametrize(
    ("precision", "tolerance"), [("float32", 0.01), ("float16", 0.02), ("bfloat16", 0.02)]
)
@pytest.mark.parametrize("name", WORKLOADS)
def test_training_follows_pytorchs_f32(name: str, precision: str, tolerance: float) -> None:
    weights, wanted = reference(name)
    assert wanted[-1] < 0.8 * wanted[0], "a run that learns nothing would prove nothing"
    model = WORKLOADS[name].build(halfstep)
    model.load_state_dict({key: halfstep.from_numpy(array) for key, array in weights.items()})
    losses = train(halfstep, model, WORKLOADS[name], precision)
    print(f"first loss off by {abs(losses[0] - wanted[0]):.1e},", end=" ")
    print(
        f"worst step by {abs(losses / wanted - 1).max():.3%}, {wanted[0]:.2f} to {wanted[-1]:.2f}"
    )
    if precision == "float32":
        assert abs(losses[0] - wanted[0]) <= 1e-5
    np.testing.assert_allclose(losses, wanted, rtol=tolerance)
