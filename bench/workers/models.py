"""The workloads of `halfstep bench` as a user writes them, for either library. cli/workloads.c has
them in C; keep the two alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bench.workers.serve import torch

nn = torch.nn
F = torch.nn.functional

SIDE, CLASSES = 28, 10
LENGTH = 256


def mlp(width: int) -> Any:
    return nn.Sequential(
        nn.Linear(SIDE * SIDE, width),
        nn.ReLU(),
        nn.Linear(width, width),
        nn.ReLU(),
        nn.Linear(width, CLASSES),
    )


def cnn() -> Any:
    """In channels-last order, which is PyTorch's fastest on a CPU."""

    def block(inputs: int, outputs: int) -> list[Any]:
        convolution = nn.Conv2d(inputs, outputs, 3, padding=1, bias=False)
        return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]

    model = nn.Sequential(
        *block(1, 32),
        *block(32, 32),
        nn.MaxPool2d(2),
        *block(32, 64),
        *block(64, 64),
        nn.MaxPool2d(2),
        nn.Flatten(),
        nn.Linear(64 * (SIDE // 4) ** 2, 128),
        nn.ReLU(),
        nn.Linear(128, CLASSES),
    )
    return model.to(memory_format=torch.channels_last)


class Block(torch.nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm = nn.LayerNorm(width)
        self.split = nn.Linear(width, 3 * width)
        self.join = nn.Linear(width, width)
        self.mlp_norm = nn.LayerNorm(width)
        self.up = nn.Linear(width, 4 * width)
        self.down = nn.Linear(4 * width, width)

    def attend(self, x: Any) -> Any:
        batch, length, width = x.size()
        query, key, value = (
            part.view(batch, length, self.heads, -1).transpose(1, 2)
            for part in self.split(x).split(width, dim=2)
        )
        mixed = F.scaled_dot_product_attention(query, key, value, is_causal=True)
        return self.join(mixed.transpose(1, 2).reshape(batch, length, width))

    def forward(self, x: Any) -> Any:
        x = x + self.attend(self.attention_norm(x))
        return x + self.down(F.gelu(self.up(self.mlp_norm(x)), approximate="tanh"))


class GPT(torch.nn.Module):
    def __init__(
        self, layers: int, width: int, heads: int, vocabulary: int, length: int = LENGTH
    ) -> None:
        super().__init__()
        self.tokens = nn.Embedding(vocabulary, width)
        self.positions = nn.Embedding(length, width)
        self.blocks = nn.Sequential(*(Block(width, heads) for _ in range(layers)))
        self.norm = nn.LayerNorm(width)
        for name, parameter in self.named_parameters():
            if parameter.dim() == 2:
                nn.init.normal_(parameter, std=0.02)
            elif name.endswith("bias"):
                nn.init.zeros_(parameter)

    def forward(self, tokens: Any) -> Any:
        """Gives a row of logits for each token."""
        x = self.tokens(tokens) + self.positions(torch.arange(tokens.size(1), device=tokens.device))
        return F.linear(self.norm(self.blocks(x)), self.tokens.weight).flatten(0, 1)


def images(*sizes: int) -> tuple[Any, Any]:
    """The label is the brightest of the first pixels."""
    order = {"memory_format": torch.channels_last} if len(sizes) == 4 else {}
    pixels = torch.empty(sizes, **order).uniform_(-1, 1)
    return pixels, pixels.flatten(1)[:, :CLASSES].argmax(dim=1)


def text(batch: int, vocabulary: int, length: int = LENGTH) -> tuple[Any, Any]:
    tokens = torch.randint(vocabulary, (batch, length + 1))
    return tokens[:, :-1].contiguous(), tokens[:, 1:].flatten()


@dataclass(frozen=True)
class Workload:
    build: Callable[[], Any]
    draw: Callable[[], tuple[Any, Any]]


WORKLOADS = {
    "mlp-tiny": Workload(lambda: mlp(64), lambda: images(32, SIDE * SIDE)),
    "mlp": Workload(lambda: mlp(1024), lambda: images(256, SIDE * SIDE)),
    "cnn": Workload(cnn, lambda: images(128, 1, SIDE, SIDE)),
    "gpt-small": Workload(lambda: GPT(4, 256, 4, 256), lambda: text(16, 256)),
    "gpt2": Workload(lambda: GPT(12, 768, 12, 50257), lambda: text(4, 50257)),
    "gpt2-long": Workload(lambda: GPT(12, 768, 12, 50257, 1024), lambda: text(16, 50257, 1024)),
}
