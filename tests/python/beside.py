"""Usage: beside.py NAME...

Loads "torch", "halfstep" and "library" in the order given, with all their symbols made global, as
in a program that links them. Then it trains with each, and prints the losses.
"""

import ctypes
import importlib
import json
import sys
from pathlib import Path

LIBRARY = Path(__file__).parents[2] / "build/libhalfstep.so"
BATCH, WIDTH, STEPS = 512, 128, 4
HST_F32, HST_BF16 = 0, 2


def train(package, before_step=lambda: None):
    """The same code for Halfstep and PyTorch."""
    generator = package.Generator().manual_seed(1)
    inputs = package.randn(BATCH, WIDTH, generator=generator)
    weight = (package.randn(WIDTH, WIDTH, generator=generator) / 8).requires_grad_()
    optimizer = package.optim.AdamW([weight], 0.01)
    scaler = package.amp.GradScaler("cpu")
    losses = []
    for _ in range(STEPS):
        before_step()
        optimizer.zero_grad()
        with package.autocast("cpu", package.bfloat16):
            outputs = (inputs @ weight).float()
        loss = outputs.erf().sin().square().mean()
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
        losses.append(loss.item())
    return losses


def descend(package):
    """With no optimizer, since PyTorch's first one takes seconds to import."""
    weight = package.randn(WIDTH, WIDTH, generator=package.Generator().manual_seed(1))
    weight.requires_grad_()
    losses = []
    for _ in range(STEPS):
        loss = (weight @ weight / WIDTH).erf().sin().square().mean()
        weight = (weight - package.autograd.grad(loss, weight)[0]).detach().requires_grad_()
        losses.append(loss.item())
    return losses


def train_in_c(library):
    def call(name, *arguments, result=ctypes.c_void_p):
        function = getattr(library, f"hst_{name}")
        function.restype = result
        value = function(*arguments)
        return result(value) if result is ctypes.c_void_p else value

    width = ctypes.c_int64(WIDTH)
    c = call("ctx_new")
    inputs = call("randn", c, (ctypes.c_int64 * 2)(BATCH, WIDTH), ctypes.c_int64(2), HST_F32)
    model = call("nn_linear", c, width, width)
    optim = call("optim_adamw", c, call("module_parameters", c, model), ctypes.c_double(0.01))
    call("autocast_begin", c, HST_BF16)
    losses = []
    for _ in range(STEPS):
        outputs = call("sin", c, call("erf", c, call("forward", c, model, inputs)))
        loss = call("mean", c, call("square", c, outputs))
        call("optim_backward_step", c, optim, loss)
        losses.append(call("item", c, loss, result=ctypes.c_double))
    assert call("error_message", c, result=ctypes.c_char_p) == b""
    call("ctx_free", c, result=None)
    return losses


def load(name):
    if name == "library":
        return ctypes.CDLL(LIBRARY, ctypes.RTLD_GLOBAL)
    package = importlib.import_module(name)
    ctypes.CDLL(package._C.__file__, ctypes.RTLD_GLOBAL)
    return package


if __name__ == "__main__":
    loaded = {name: load(name) for name in sys.argv[1:]}
    trainers = {"torch": descend, "halfstep": train, "library": train_in_c}
    print(json.dumps({name: trainers[name](each) for name, each in loaded.items()}))
