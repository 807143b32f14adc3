"""The models that are fine-tuned, and the size of the job."""

import importlib

MODELS = {"distilgpt2": "distilbert/distilgpt2", "SmolLM2-135M": "HuggingFaceTB/SmolLM2-135M"}
# The first two are the defaults of `halfstep finetune`.
BATCH_SIZE, SEQ_LEN, RANK = 4, 256, 8


def model_folder(name: str) -> str:
    hub = importlib.import_module("huggingface_hub")
    return str(hub.snapshot_download(MODELS[name], allow_patterns=["*.json", "model.safetensors"]))
