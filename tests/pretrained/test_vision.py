"""ResNet-18, and the way from a picture's file to its class, against timm and Pillow."""

import ctypes
import json

import numpy as np
import pytest
import timm
import torch
from PIL import Image, ImageOps

NAME = "timm/resnet18.a1_in1k"


def load(folder):
    model = timm.create_model(f"local-dir:{folder}", pretrained=True).eval()
    return model, timm.data.create_transform(**timm.data.resolve_model_data_config(model))


def texture(seed, width, height):
    """Smooth colours with some detail, and no symmetry."""
    random = np.random.default_rng(seed)
    coarse = Image.fromarray(random.integers(0, 256, (7, 9, 3), dtype=np.uint8))
    smooth = np.asarray(coarse.resize((width, height), Image.BICUBIC))
    grain = random.integers(-12, 13, (height, width, 1))
    return Image.fromarray((smooth + grain).clip(0, 255).astype(np.uint8))


def as_pillow_reads(path):
    picture = ImageOps.exif_transpose(Image.open(path))
    if picture.mode == "I;16":  # which convert() would clip, not scale
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    return picture.convert("RGB")


def logits_of(library, folder, images):
    def call(name, *arguments, result=ctypes.c_void_p):
        function = library[name]
        function.restype = result
        return function(*arguments)

    def handle(name, *arguments):
        return ctypes.c_void_p(call(name, *arguments))

    def elements(array):
        return array.ctypes.data_as(ctypes.c_void_p), ctypes.c_int64(array.size), 0

    logits = np.empty((len(images), 1000), np.float32)
    sizes = (ctypes.c_int64 * 4)(*images.shape)
    c = handle("hst_ctx_new")
    model = handle("hst_pretrained_load", c, bytes(folder))
    batch = handle("hst_tensor_from", c, *elements(images), sizes, ctypes.c_int64(4))
    call("hst_tensor_read", c, handle("hst_forward", c, model, batch), *elements(logits))
    message = call("hst_error_message", c, result=ctypes.c_char_p)
    call("hst_ctx_free", c, result=None)
    assert message == b""
    return logits


def test_logits_are_timms(library, snapshot):
    model, transform = load(snapshot(NAME))
    images = torch.stack([transform(texture(0, 300, 260)), torch.randn(3, 224, 224)])
    wanted = model(images).detach().numpy()
    assert np.abs(logits_of(library, snapshot(NAME), images.numpy()) - wanted).max() < 1e-3


def test_a_resnet34_that_timm_saved_gives_its_logits(library, tmp_path):
    torch.manual_seed(0)
    model = timm.create_model("resnet34", zero_init_last=False)
    images = torch.randn(8, 3, 40, 56)
    for _ in range(20):
        model(images).detach()  # gives the batch norms their statistics
    timm.models._hub.save_for_hf(model.eval(), tmp_path, safe_serialization=True)
    wanted = model(images).detach().numpy()
    assert np.abs(logits_of(library, tmp_path, images.numpy()) - wanted).max() < 1e-3


def save_every_kind(folder):
    wide, tall, small = texture(1, 333, 250), texture(2, 241, 700), texture(3, 31, 20)
    for mode in ("1", "L", "LA", "P", "RGB", "RGBA"):
        wide.convert(mode).save(folder / f"{mode}.png")
    for mode in ("L", "RGB", "CMYK"):
        tall.convert(mode).save(folder / f"{mode}.JPG", quality=95)
    Image.fromarray(np.asarray(wide.convert("L")).astype(np.uint16) * 257).save(folder / "16.png")
    wide.save(folder / "clear_colour.png", transparency=(0, 0, 0))
    tall.save(folder / "progressive.jpeg", progressive=True, quality=95)
    small.save(folder / "small.PNG")
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        wide.save(folder / f"turned{orientation}.png", exif=exif)
    exif[0x112] = 6
    wide.save(folder / "turned.jpg", exif=exif, quality=95)


def test_pictures_of_every_kind_get_timms_predictions(halfstep, snapshot, tmp_path):
    save_every_kind(tmp_path)
    model, transform = load(snapshot(NAME))
    words = ["--model", snapshot(NAME), "--data", tmp_path, "--precision", "f32", "--json"]
    predictions = json.loads(halfstep("eval", *words).stdout)["predictions"]
    assert [each["file"] for each in predictions] == sorted(map(str, tmp_path.iterdir()))
    with torch.no_grad():
        images = torch.stack([transform(as_pillow_reads(each["file"])) for each in predictions])
        chances = model(images).softmax(1)
    for each, wanted in zip(predictions, chances, strict=True):
        # Two JPEG decoders round differently, by a level or two in most pixels.
        bound = 0.005 if each["file"].lower().endswith(".png") else 0.05
        assert int(each["class"]) == wanted.argmax(), each
        assert each["probability"] == pytest.approx(wanted.max().item(), rel=bound), each


def test_timm_loads_a_fine_tuned_model_and_agrees(halfstep, snapshot, tmp_path):
    classes = ["bars", "rows", "étoffe"]
    for label, name in enumerate(classes):
        for index in range(12):
            pixels = np.array(texture(100 * label + index, 60 + index, 56))
            for axis in ([1], [0], [0, 1])[label]:
                np.moveaxis(pixels, axis, 0)[:: 5 + index % 3] = 0
            folder = tmp_path / "data" / ("train" if index < 8 else "val") / name
            folder.mkdir(parents=True, exist_ok=True)
            Image.fromarray(pixels).save(folder / f"{index}.png")
    out = tmp_path / "tuned"
    words = ["--data", tmp_path / "data", "--json"]
    short = ["--image-size", 48, "--max-steps", 15, "--batch-size", 8, "--out", out]
    trained = json.loads(halfstep("train", "--model", snapshot(NAME), *short, *words).stdout)
    assert trained["test_accuracy"] > 0.9

    model, transform = load(out)
    assert model.pretrained_cfg["label_names"] == classes
    paths = sorted((tmp_path / "data" / "val").glob("*/*.png"))
    labels = torch.tensor([classes.index(path.parent.name) for path in paths])
    logits = model(torch.stack([transform(as_pillow_reads(path)) for path in paths]))
    tested = json.loads(halfstep("eval", "--model", out, "--precision", "f32", *words).stdout)
    loss = torch.nn.functional.cross_entropy(logits, labels).item()
    assert tested["loss"] == pytest.approx(loss, abs=1e-3)
    assert tested["test_accuracy"] == pytest.approx((logits.argmax(1) == labels).double().mean())
