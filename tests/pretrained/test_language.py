"""In f32 the logits must be those of transformers and peft, for real models and for small ones."""

import ctypes
import json
from contextlib import contextmanager

import pytest
import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

BOUND = 1e-3
VOCABULARY = 131
TOKENS = torch.randint(VOCABULARY, (2, 70), generator=torch.Generator().manual_seed(0))
PROSE = (
    "The scale grows while gradients stay finite, and halves when one overflows.\n\n"
    "In 1969, two people walked on the Moon; a third waited in orbit. def f(x): return x + 1"
)

GPT2 = {"model_type": "gpt2", "n_layer": 3, "n_embd": 48, "n_head": 4, "n_positions": 80}
LLAMA = {
    "model_type": "llama",
    "num_hidden_layers": 2,
    "hidden_size": 48,
    "intermediate_size": 72,
    "num_attention_heads": 6,
    "num_key_value_heads": 2,
    "max_position_embeddings": 256,
}
QWEN2 = LLAMA | {"model_type": "qwen2"}

# With heads of width 8, one pair is kept, one is blended and two are slowed.
LLAMA3_ROPE = {
    "rope_type": "llama3",
    "rope_theta": 500.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 64,
}

SMALL_MODELS = {
    "gpt2": GPT2,
    "gpt2 untied": GPT2 | {"tie_word_embeddings": False, "n_inner": 40},
    "gpt2 unscaled": GPT2 | {"scale_attn_weights": False, "activation_function": "relu"},
    "gpt2 by layer": GPT2 | {"scale_attn_by_inverse_layer_idx": True, "layer_norm_epsilon": 0.01},
    "gpt2 upcast": GPT2 | {"reorder_and_upcast_attn": True, "activation_function": "gelu"},
    "gpt2 fast gelu": GPT2 | {"activation_function": "gelu_fast"},
    "llama": LLAMA,
    "llama tied": LLAMA | {"tie_word_embeddings": True, "num_key_value_heads": 6},
    "llama biases": LLAMA | {"attention_bias": True, "mlp_bias": True, "rms_norm_eps": 0.01},
    "llama wide heads": LLAMA | {"head_dim": 20, "num_key_value_heads": 1},
    "llama gelu": LLAMA | {"hidden_act": "gelu_pytorch_tanh"},
    "llama3 rope": LLAMA | {"rope_parameters": LLAMA3_ROPE},
    "linear rope": LLAMA | {"rope_parameters": {"rope_type": "linear", "factor": 4.0}},
    "qwen2": QWEN2 | {"rope_parameters": {"rope_type": "default", "rope_theta": 1e6}},
    "qwen2 tied": QWEN2 | {"tie_word_embeddings": True},
}


class Options(ctypes.Structure):
    _fields_ = [("size", ctypes.c_uint64), ("base", ctypes.c_char_p), ("dtype", ctypes.c_int64)]


NO_DTYPE, F32, I64 = -1, 0, 4  # of hst_dtype


@pytest.fixture(scope="module")
def logits(library):
    """Gives the logits of the model in a folder, by the public functions alone."""
    pointer, integer = ctypes.c_void_p, ctypes.c_int64

    def declare(name, result, *arguments):
        return ctypes.CFUNCTYPE(result, *arguments)((name, library))

    load = declare("hst_pretrained_load_with", pointer, pointer, ctypes.c_char_p, pointer)
    tensor_from = declare(
        "hst_tensor_from", pointer, pointer, pointer, integer, ctypes.c_int32, pointer, integer
    )
    forward = declare("hst_forward", pointer, pointer, pointer, pointer)
    count = declare("hst_tensor_count", integer, pointer, pointer)
    data = declare("hst_tensor_data", pointer, pointer, pointer)
    message = declare("hst_error_message", ctypes.c_char_p, pointer)

    @contextmanager
    def new_context():
        context = declare("hst_ctx_new", pointer)()
        try:
            yield context
        finally:
            declare("hst_ctx_free", None, pointer)(context)

    def run(folder, tokens=TOKENS, base=None, dtype=F32):
        options = Options(ctypes.sizeof(Options), base and bytes(base), dtype)
        sizes = (integer * 2)(*tokens.shape)
        with new_context() as c:
            model = load(c, bytes(folder), ctypes.byref(options))
            inputs = tensor_from(c, tokens.data_ptr(), tokens.numel(), I64, sizes, 2)
            result = forward(c, model, inputs)
            assert result, message(c)
            values = (ctypes.c_float * count(c, result)).from_address(data(c, result))
            return torch.frombuffer(values, dtype=torch.float32).view(*tokens.shape, -1).clone()

    return run


@torch.no_grad()
def expect_match(actual, model, tokens=TOKENS):
    torch.testing.assert_close(actual, model.eval()(tokens).logits, rtol=0, atol=BOUND)


def reload(folder):
    return AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)


@torch.no_grad()
def scramble(parameters):
    """Fresh weights are small and fresh biases are zero, which would hide most faults."""
    for parameter in parameters:
        parameter.add_(0.15 * torch.randn_like(parameter))


def small_model(settings):
    torch.manual_seed(0)
    settings = json.loads(json.dumps(settings))  # transformers edits what it is given
    config = AutoConfig.for_model(**settings, vocab_size=VOCABULARY, bos_token_id=0, eos_token_id=0)
    model = AutoModelForCausalLM.from_config(config)
    scramble(model.parameters())
    return model


@pytest.mark.parametrize(
    "name", ["distilbert/distilgpt2", "openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M"]
)
def test_real_models_match(logits, snapshot, name):
    folder = snapshot(name)
    tokens = AutoTokenizer.from_pretrained(folder)(PROSE, return_tensors="pt").input_ids
    expect_match(logits(folder, tokens), reload(folder), tokens)


@pytest.mark.parametrize("name", SMALL_MODELS)
def test_each_option_of_the_config_matches(logits, tmp_path, name):
    model = small_model(SMALL_MODELS[name])
    model.save_pretrained(tmp_path)
    expect_match(logits(tmp_path), model)


def test_rope_settings_match_as_transformers_4_wrote_them(logits, tmp_path):
    model = small_model(SMALL_MODELS["llama3 rope"])
    model.save_pretrained(tmp_path)
    config = json.loads((tmp_path / "config.json").read_text())
    config["rope_scaling"] = config.pop("rope_parameters")
    config["rope_theta"] = config["rope_scaling"].pop("rope_theta")
    (tmp_path / "config.json").write_text(json.dumps(config))
    expect_match(logits(tmp_path), model)


@pytest.mark.parametrize("family", ["gpt2", "llama biases"])
@pytest.mark.parametrize("stored", [torch.float16, torch.bfloat16], ids=str)
@pytest.mark.parametrize("dtype", [F32, NO_DTYPE], ids=["widened", "as stored"])
def test_shards_of_16_bits_are_computed_in_f32(logits, tmp_path, family, stored, dtype):
    small_model(SMALL_MODELS[family]).to(stored).save_pretrained(tmp_path, max_shard_size="30KB")
    assert len(list(tmp_path.glob("*.safetensors"))) > 2
    expect_match(logits(tmp_path, dtype=dtype), reload(tmp_path))


@pytest.mark.parametrize("family", ["gpt2", "llama tied"])
def test_a_model_saved_without_its_head_matches(logits, tmp_path, family):
    model = small_model(SMALL_MODELS[family])
    model.base_model.save_pretrained(tmp_path)
    expect_match(logits(tmp_path), model)


@pytest.mark.parametrize("family", ["gpt2", "llama"])
@pytest.mark.parametrize("prefix", ["module.", "_orig_mod.", "module._orig_mod."])
def test_the_prefixes_of_wrappers_are_passed_over(logits, tmp_path, family, prefix):
    model = small_model(SMALL_MODELS[family])
    model.config.save_pretrained(tmp_path)
    state = {prefix + key: value.clone() for key, value in model.state_dict().items()}
    save_file(state, tmp_path / "model.safetensors")
    expect_match(logits(tmp_path), model)


ADAPTERS = {
    "gpt2": ("gpt2", {"fan_in_fan_out": True}),
    "gpt2 everywhere": ("gpt2", {"fan_in_fan_out": True, "target_modules": "all-linear"}),
    "llama": ("llama", {"lora_dropout": 0.5}),
    "rslora": ("llama biases", {"use_rslora": True, "target_modules": "all-linear"}),
    "one layer": ("qwen2", {"layers_to_transform": [1], "target_modules": ["k_proj", "up_proj"]}),
    "pattern": ("llama", {"target_modules": r".*0\.mlp\..*_proj", "init_lora_weights": "gaussian"}),
}


def adapted_model(folder, family, settings, stored=torch.float32):
    small_model(SMALL_MODELS[family]).to(stored).save_pretrained(folder / "base")
    config = LoraConfig(task_type="CAUSAL_LM", r=5, lora_alpha=7, **settings)
    model = get_peft_model(reload(folder / "base"), config)
    scramble(parameter for parameter in model.parameters() if parameter.requires_grad)
    model.save_pretrained(folder / "adapter")
    return model


@pytest.mark.parametrize("name", ADAPTERS)
def test_adapters_match_peft(logits, tmp_path, name):
    model = adapted_model(tmp_path, *ADAPTERS[name])
    expect_match(logits(tmp_path / "adapter"), model)


def test_an_adapter_keeps_f32_on_a_moved_model_of_16_bits(logits, tmp_path):
    model = adapted_model(tmp_path, *ADAPTERS["rslora"], stored=torch.bfloat16)
    base = (tmp_path / "base").rename(tmp_path / "moved")
    assert load_file(base / "model.safetensors")["lm_head.weight"].dtype == torch.bfloat16
    expect_match(logits(tmp_path / "adapter", base=base, dtype=NO_DTYPE), model)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("use_dora", True),
        ("bias", "all"),
        ("modules_to_save", ["norm"]),
        ("alpha_pattern", {"q_proj": 3}),
        ("rank_pattern", {"q_proj": 3}),
    ],
)
def test_other_kinds_of_adapter_are_refused_by_name(logits, tmp_path, key, value):
    adapted_model(tmp_path, "llama biases", {key: value})
    with pytest.raises(AssertionError, match=f'"{key}".* is not supported'):
        logits(tmp_path / "adapter")
