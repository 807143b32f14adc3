/* Llama, which SmolLM2 is too, and Qwen2: rotary positions, RMS norms, a gated perceptron, and keys
 * and values that several heads share. */
#include "models/transformer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const double LARGEST_SETTING = 1e15;

/* Llama 3.1 slows the pairs whose period outlasts the original context by `factor`, leaves the
 * quick ones alone, and blends those between. */
static void stretch_as_llama3(hst_ctx *c, struct config *rope, struct language_config *config) {
    double factor = config_number(c, rope, "factor", 8, 1, LARGEST_SETTING);
    double low = config_number(c, rope, "low_freq_factor", 1, 0, LARGEST_SETTING);
    double high = config_number(c, rope, "high_freq_factor", 4, low + 1e-6, LARGEST_SETTING);
    double context = (double)config_integer(c, rope, "original_max_position_embeddings",
                                            config->positions, 1, MOST_TOKENS);
    for (int64_t pair = 0; pair < config->head_width / 2; pair++) {
        double turns = context * config->frequencies[pair] / (2 * M_PI);
        double kept = fmin(fmax((turns - low) / (high - low), 0), 1);
        config->frequencies[pair] *= kept + (1 - kept) / factor;
    }
}

static void expect_whole_rotation(hst_ctx *c, struct config *file) {
    if (config_number(c, file, "partial_rotary_factor", 1, 0, 1) != 1) {
        config_refuse(c, file, "partial_rotary_factor", NULL);
    }
}

/* transformers 5 writes "rope_parameters" where 4 wrote "rope_theta" and "rope_scaling". */
static void read_positions(hst_ctx *c, struct config *file, struct language_config *config) {
    const char *key = config_value(file, "rope_scaling") ? "rope_scaling" : "rope_parameters";
    struct config rope;
    config_open_part(c, &rope, file, key);
    expect_whole_rotation(c, file);
    expect_whole_rotation(c, &rope);
    double base = config_number(c, file, "rope_theta", 10000, 1, LARGEST_SETTING);
    base = config_number(c, &rope, "rope_theta", base, 1, LARGEST_SETTING);
    const char *type = config_text(c, &rope, "rope_type", config_text(c, &rope, "type", "default"));
    bool is_linear = strcmp(type, "linear") == 0;
    double factor = is_linear ? config_number(c, &rope, "factor", 1, 1, LARGEST_SETTING) : 1;
    for (int64_t pair = 0; context_ok(c) && pair < config->head_width / 2; pair++) {
        config->frequencies[pair] =
            pow(base, -2 * (double)pair / (double)config->head_width) / factor;
    }
    if (context_ok(c) && strcmp(type, "llama3") == 0) {
        stretch_as_llama3(c, &rope, config);
    } else if (!is_linear && strcmp(type, "default") != 0) {
        config_refuse(c, file, key, "the types default, linear and llama3");
    }
    config_warn_of_unread(c, &rope);
    config_close(&rope);
}

static void expect_full_attention(hst_ctx *c, struct config *file) {
    size_t index;
    json_t *type;
    json_t *types = config_value(file, "layer_types");
    json_array_foreach(types, index, type) {
        if (!json_is_string(type) || strcmp(json_string_value(type), "full_attention") != 0) {
            config_refuse(c, file, "layer_types", "full_attention");
        }
    }
}

static void read_shared(hst_ctx *c, struct config *file, struct language_config *config,
                        int64_t usual_positions) {
    config->layers = config_integer(c, file, "num_hidden_layers", CONFIG_REQUIRED, 1, MOST_LAYERS);
    config->width = config_integer(c, file, "hidden_size", CONFIG_REQUIRED, 1, MOST_FEATURES);
    config->hidden =
        config_integer(c, file, "intermediate_size", CONFIG_REQUIRED, 1, MOST_FEATURES);
    config->heads =
        config_integer(c, file, "num_attention_heads", CONFIG_REQUIRED, 1, MOST_FEATURES / 512);
    config->key_heads =
        config_integer(c, file, "num_key_value_heads", config->heads, 1, config->heads);
    config->head_width =
        config_integer(c, file, "head_dim", config->width / config->heads, 2, MOST_HEAD_WIDTH);
    config->vocabulary = config_integer(c, file, "vocab_size", CONFIG_REQUIRED, 1, MOST_TOKENS);
    config->positions =
        config_integer(c, file, "max_position_embeddings", usual_positions, 1, MOST_TOKENS);
    config->activation = read_activation(c, file, "hidden_act", "silu");
    config->norm_eps = config_number(c, file, "rms_norm_eps", 1e-6, 0, 1);
    config->attention_dropout = config_number(c, file, "attention_dropout", 0, 0, 1);
    config->is_tied = config_flag(c, file, "tie_word_embeddings", false);
    if (config->heads % config->key_heads != 0) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s: \"num_key_value_heads\" does not divide \"num_attention_heads\"",
                     file->path);
    }
    if (config->head_width == 0 || config->head_width % 2 != 0 ||
        config->head_width > MOST_HEAD_WIDTH) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s: a head's width must be even and at most %d, but is %" PRId64, file->path,
                     MOST_HEAD_WIDTH, config->head_width);
    }
    read_positions(c, file, config);
    expect_full_attention(c, file);
    config_refuse_if_set(c, file, NAMES("rope_interleaved", "use_sliding_window", "use_mrope"));
}

static void read_llama(hst_ctx *c, struct config *file, struct language_config *config) {
    read_shared(c, file, config, 2048);
    config->has_input_biases = config_flag(c, file, "attention_bias", false);
    config->has_output_bias = config->has_input_biases;
    config->has_mlp_biases = config_flag(c, file, "mlp_bias", false);
    config_refuse_if_set(c, file, NAMES("sliding_window"));
    config_pass_over(file, NAMES("pretraining_tp", "is_llama_config"));
}

static void read_qwen2(hst_ctx *c, struct config *file, struct language_config *config) {
    read_shared(c, file, config, 32768);
    config->has_input_biases = true;
    config_pass_over(file, NAMES("sliding_window", "max_window_layers")); /* it is switched off */
}

static hst_tensor *turned(hst_ctx *c, const struct language_config *config, hst_tensor *heads,
                          int64_t offset) {
    struct floats frequencies = {config->frequencies, config->head_width / 2};
    return op_rotate_pairs(c, heads, NULL, offset, frequencies, false, false);
}

static void attention_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                              void *user) {
    const struct part *part = user;
    const struct language_config *config = &part->config;
    int64_t offset = input_offset(inputs);
    hst_tensor *x = hst_list_tensor(c, inputs, 0);
    hst_tensor *query = split_heads(c, config, run_child(c, self, "q_proj", x));
    hst_tensor *key = split_heads(c, config, run_child(c, self, "k_proj", x));
    hst_tensor *value = split_heads(c, config, run_child(c, self, "v_proj", x));
    query = turned(c, config, query, offset);
    key = turned(c, config, key, offset);
    hst_tensor *mixed = attend(c, self, part, inputs, query, key, value);
    hst_list_append_tensor(c, outputs, NULL, run_child(c, self, "o_proj", mixed));
}

static void mlp_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                        void *user) {
    (void)user;
    hst_tensor *x = hst_list_tensor(c, inputs, 0);
    hst_tensor *gate = run_child(c, self, "act_fn", run_child(c, self, "gate_proj", x));
    hst_tensor *gated = op_mul(c, gate, run_child(c, self, "up_proj", x));
    hst_list_append_tensor(c, outputs, NULL, run_child(c, self, "down_proj", gated));
}

static hst_module *attention_new(hst_ctx *c, const struct language_config *config, int64_t layer) {
    int64_t width = config->width;
    int64_t queries = config->heads * config->head_width;
    int64_t keys = config->key_heads * config->head_width;
    bool biased = config->has_input_biases;
    hst_module *attention = part_new(c, "attention", attention_forward, config, layer);
    hst_module_add(c, attention, "q_proj", skeleton_linear(c, config, width, queries, biased));
    hst_module_add(c, attention, "k_proj", skeleton_linear(c, config, width, keys, biased));
    hst_module_add(c, attention, "v_proj", skeleton_linear(c, config, width, keys, biased));
    hst_module_add(c, attention, "o_proj",
                   skeleton_linear(c, config, queries, width, config->has_output_bias));
    return attention;
}

static hst_module *mlp_new(hst_ctx *c, const struct language_config *config) {
    int64_t width = config->width;
    int64_t hidden = config->hidden;
    bool biased = config->has_mlp_biases;
    hst_module *mlp = hst_module_new(c, "mlp", mlp_forward, NULL, NULL);
    hst_module_add(c, mlp, "gate_proj", skeleton_linear(c, config, width, hidden, biased));
    hst_module_add(c, mlp, "up_proj", skeleton_linear(c, config, width, hidden, biased));
    hst_module_add(c, mlp, "down_proj", skeleton_linear(c, config, hidden, width, biased));
    hst_module_add(c, mlp, "act_fn", config->activation(c));
    return mlp;
}

static void fill_block(hst_ctx *c, hst_module *block, const struct language_config *config,
                       int64_t layer) {
    hst_module_add(c, block, "input_layernorm", skeleton_norm(c, config, "rms_norm"));
    hst_module_add(c, block, "self_attn", attention_new(c, config, layer));
    hst_module_add(c, block, "post_attention_layernorm", skeleton_norm(c, config, "rms_norm"));
    hst_module_add(c, block, "mlp", mlp_new(c, config));
}

static void trunk_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                          void *user) {
    const struct part *part = user;
    hst_tensor *tokens = input_tokens(c, &part->config, inputs);
    hst_tensor *x = as_residual(c, run_child(c, self, "embed_tokens", tokens));
    x = run_child_with_cache(c, self, "layers", x, inputs);
    hst_list_append_tensor(c, outputs, NULL, run_child(c, self, "norm", x));
}

static hst_module *build_trunk(hst_ctx *c, const struct language_config *config) {
    hst_module *trunk = part_new(c, "llama_trunk", trunk_forward, config, 0);
    hst_module_add(c, trunk, "embed_tokens", skeleton_table(c, config, config->vocabulary));
    hst_module_add(c, trunk, "layers", stack_new(c, config, fill_block));
    hst_module_add(c, trunk, "norm", skeleton_norm(c, config, "rms_norm"));
    return trunk;
}

/* Attention's three operands and its result, the activation's input and the gate's two factors;
 * then the inputs of the five projections of a norm, and of down_proj. */
static int64_t saved_values(const struct language_config *config, bool is_trained) {
    int64_t attention = 2 * (config->heads + config->key_heads) * config->head_width;
    return attention + 3 * config->hidden + (is_trained ? 5 * config->width + config->hidden : 0);
}

const struct language_family llama_family = {
    .model_type = "llama",
    .architectures = NAMES("LlamaForCausalLM", "LlamaModel", "LLaMAForCausalLM"),
    .trunk = "model",
    .table = "model.embed_tokens.weight",
    .rules = {.skipped = NAMES("*rotary_emb.inv_freq")},
    .read = read_llama,
    .build_trunk = build_trunk,
    .saved_values = saved_values,
};

const struct language_family qwen2_family = {
    .model_type = "qwen2",
    .architectures = NAMES("Qwen2ForCausalLM", "Qwen2Model"),
    .trunk = "model",
    .table = "model.embed_tokens.weight",
    .rules = {.skipped = NAMES("*rotary_emb.inv_freq")},
    .read = read_qwen2,
    .build_trunk = build_trunk,
    .saved_values = saved_values,
};
