#include "support/models.h"

#include "support/check.h"

#include "base/compiler.h"
#include "io/folder.h"
#include "io/json_file.h"

#include <stdio.h>
#include <stdlib.h>

/* A vector has no columns. */
struct shape {
    const char *name;
    int64_t rows, columns;
};

/* Matrices are large enough for the next token to depend on all the earlier ones. */
static void add_tensors(hst_ctx *c, hst_list *tensors, const char *prefix,
                        const struct shape *shapes, int count) {
    for (const struct shape *shape = shapes; shape < shapes + count; shape++) {
        char name[128];
        snprintf(name, sizeof name, "%s%s", prefix, shape->name);
        const int64_t sizes[] = {shape->rows, shape->columns};
        hst_tensor *tensor = random_tensor(c, HST_F32, sizes, shape->columns ? 2 : 1);
        tensor = hst_mul_scalar(c, tensor, hst_float(0.4));
        if (!shape->columns && strstr(name, "weight")) {
            tensor = hst_add_scalar(c, tensor, hst_int(1));
        }
        hst_list_append_tensor(c, tensors, name, tensor);
    }
}

static void add_layers(hst_ctx *c, hst_list *tensors, const char *stack, const struct shape *shapes,
                       int count) {
    for (int layer = 0; layer < SMALL_LAYERS; layer++) {
        char prefix[64];
        snprintf(prefix, sizeof prefix, "%s.%d.", stack, layer);
        add_tensors(c, tensors, prefix, shapes, count);
    }
}

/* It frees the context and the config. */
static void finish(hst_ctx *c, const char *folder, const char *config_name, json_t *config,
                   const char *weights_name, hst_list *tensors) {
    char path[PATH_MAX];
    folder_make(c, folder);
    folder_file(c, folder, config_name, path);
    write_json_file(c, path, config);
    json_decref(config);
    folder_file(c, folder, weights_name, path);
    hst_safetensors_write(c, path, tensors);
    expect_ok(c);
    hst_ctx_free(c);
}

void write_small_gpt2(const char *folder) {
    static const struct shape trunk[] = {
        {"wte.weight", SMALL_TOKEN_COUNT, SMALL_WIDTH},
        {"wpe.weight", SMALL_POSITIONS, SMALL_WIDTH},
        {"ln_f.weight", SMALL_WIDTH, 0},
        {"ln_f.bias", SMALL_WIDTH, 0},
    };
    static const struct shape block[] = {
        {"ln_1.weight", SMALL_WIDTH, 0},
        {"ln_1.bias", SMALL_WIDTH, 0},
        {"attn.c_attn.weight", SMALL_WIDTH, INT64_C(3) * SMALL_WIDTH},
        {"attn.c_attn.bias", INT64_C(3) * SMALL_WIDTH, 0},
        {"attn.c_proj.weight", SMALL_WIDTH, SMALL_WIDTH},
        {"attn.c_proj.bias", SMALL_WIDTH, 0},
        {"ln_2.weight", SMALL_WIDTH, 0},
        {"ln_2.bias", SMALL_WIDTH, 0},
        {"mlp.c_fc.weight", SMALL_WIDTH, SMALL_HIDDEN},
        {"mlp.c_fc.bias", SMALL_HIDDEN, 0},
        {"mlp.c_proj.weight", SMALL_HIDDEN, SMALL_WIDTH},
        {"mlp.c_proj.bias", SMALL_WIDTH, 0},
    };
    hst_ctx *c = hst_ctx_new();
    hst_list *tensors = hst_list_new(c);
    add_tensors(c, tensors, "transformer.", trunk, COUNT_OF(trunk));
    add_layers(c, tensors, "transformer.h", block, COUNT_OF(block));
    /* clang-format off */
    json_t *config = json_pack("{ss s[s] si si si si si si si}",
        "model_type", "gpt2",
        "architectures", "GPT2LMHeadModel",
        "n_layer", SMALL_LAYERS,
        "n_embd", SMALL_WIDTH,
        "n_inner", SMALL_HIDDEN,
        "n_head", 2,
        "n_positions", SMALL_POSITIONS,
        "vocab_size", SMALL_TOKEN_COUNT,
        "eos_token_id", SMALL_END_OF_TEXT);
    /* clang-format on */
    finish(c, folder, "config.json", config, "model.safetensors", tensors);
    write_small_tokenizer(folder);
}

void write_small_llama(const char *folder) {
    static const struct shape rest[] = {
        {"model.embed_tokens.weight", SMALL_TOKEN_COUNT, SMALL_WIDTH},
        {"model.norm.weight", SMALL_WIDTH, 0},
        {"lm_head.weight", SMALL_TOKEN_COUNT, SMALL_WIDTH},
    };
    static const struct shape block[] = {
        {"input_layernorm.weight", SMALL_WIDTH, 0},
        {"self_attn.q_proj.weight", SMALL_WIDTH, SMALL_WIDTH},
        {"self_attn.k_proj.weight", SMALL_WIDTH / 2, SMALL_WIDTH},
        {"self_attn.v_proj.weight", SMALL_WIDTH / 2, SMALL_WIDTH},
        {"self_attn.o_proj.weight", SMALL_WIDTH, SMALL_WIDTH},
        {"post_attention_layernorm.weight", SMALL_WIDTH, 0},
        {"mlp.gate_proj.weight", SMALL_HIDDEN, SMALL_WIDTH},
        {"mlp.up_proj.weight", SMALL_HIDDEN, SMALL_WIDTH},
        {"mlp.down_proj.weight", SMALL_WIDTH, SMALL_HIDDEN},
    };
    hst_ctx *c = hst_ctx_new();
    hst_list *tensors = hst_list_new(c);
    add_tensors(c, tensors, "", rest, COUNT_OF(rest));
    add_layers(c, tensors, "model.layers", block, COUNT_OF(block));
    /* clang-format off */
    json_t *config = json_pack("{ss s[s] si si si si si si si si}",
        "model_type", "llama",
        "architectures", "LlamaForCausalLM",
        "num_hidden_layers", SMALL_LAYERS,
        "hidden_size", SMALL_WIDTH,
        "intermediate_size", SMALL_HIDDEN,
        "num_attention_heads", 4,
        "num_key_value_heads", 2,
        "max_position_embeddings", SMALL_POSITIONS,
        "vocab_size", SMALL_TOKEN_COUNT,
        "eos_token_id", SMALL_END_OF_TEXT);
    /* clang-format on */
    finish(c, folder, "config.json", config, "model.safetensors", tensors);
    write_small_tokenizer(folder);
}

void write_small_adapter(const char *folder, const char *base) {
    static const struct shape block[] = {
        {"self_attn.q_proj.lora_A.weight", SMALL_RANK, SMALL_WIDTH},
        {"self_attn.q_proj.lora_B.weight", SMALL_WIDTH, SMALL_RANK},
    };
    hst_ctx *c = hst_ctx_new();
    hst_list *tensors = hst_list_new(c);
    add_layers(c, tensors, "base_model.model.model.layers", block, COUNT_OF(block));
    /* clang-format off */
    json_t *config = json_pack("{ss ss ss si si s[s]}",
        "peft_type", "LORA",
        "task_type", "CAUSAL_LM",
        "base_model_name_or_path", base,
        "r", SMALL_RANK,
        "lora_alpha", 2 * SMALL_RANK,
        "target_modules", "q_proj");
    /* clang-format on */
    finish(c, folder, "adapter_config.json", config, "adapter_model.safetensors", tensors);
}

void patch_json_file(const char *path, const char *patch) {
    char *text = with_quotes(patch);
    json_t *changes = json_loads(text, 0, NULL);
    json_t *root = json_load_file(path, 0, NULL);
    assert_int_equal(json_object_update(root, changes), 0);
    assert_int_equal(json_dump_file(root, path, JSON_INDENT(1)), 0);
    json_decref(root);
    json_decref(changes);
    free(text);
}
