/* GPT-2: learned positions, layer norms, and one projection for queries, keys and values. */
#include "models/gpt2.h"

#include "models/transformer.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <string.h>

enum {
    FEED_FORWARD_RATIO = 4
};

static const double WEIGHT_DEVIATION = 0.02;

/* transformers takes either name for these. */
static int64_t read_size(hst_ctx *c, struct config *file, const char *key, const char *alias,
                         int64_t fallback, int64_t most) {
    return config_integer(c, file, alias, config_integer(c, file, key, fallback, 1, most), 1, most);
}

static void read_gpt2(hst_ctx *c, struct config *file, struct language_config *config) {
    config->layers = read_size(c, file, "n_layer", "num_hidden_layers", 12, MOST_LAYERS);
    config->width = read_size(c, file, "n_embd", "hidden_size", 768, MOST_FEATURES);
    config->heads = read_size(c, file, "n_head", "num_attention_heads", 12, MOST_FEATURES);
    config->positions =
        read_size(c, file, "n_positions", "max_position_embeddings", 1024, MOST_TOKENS);
    config->key_heads = config->heads;
    config->head_width = config->width / config->heads;
    config->hidden =
        config_integer(c, file, "n_inner", FEED_FORWARD_RATIO * config->width, 1, MOST_FEATURES);
    config->vocabulary = config_integer(c, file, "vocab_size", 50257, 1, MOST_TOKENS);
    config->activation = read_activation(c, file, "activation_function", "gelu_new");
    config->norm_eps = config_number(c, file, "layer_norm_epsilon", 1e-5, 0, 1);
    config->embedding_dropout = config_number(c, file, "embd_pdrop", 0.1, 0, 1);
    config->attention_dropout = config_number(c, file, "attn_pdrop", 0.1, 0, 1);
    config->residual_dropout = config_number(c, file, "resid_pdrop", 0.1, 0, 1);
    config->is_tied = config_flag(c, file, "tie_word_embeddings", true);
    config->scales_by_width = config_flag(c, file, "scale_attn_weights", true);
    config->scales_by_layer = config_flag(c, file, "scale_attn_by_inverse_layer_idx", false);
    if (config->width % config->heads != 0) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s: \"n_head\", %" PRId64 ", does not divide \"n_embd\", %" PRId64,
                     file->path, config->heads, config->width);
    }
    /* Scores are always f32 here, which is all that the last of these asks for. */
    config_pass_over(file, NAMES("n_ctx", "n_special", "predict_special_tokens", "summary_*",
                                 "reorder_and_upcast_attn"));
}

static void add_dropout(hst_ctx *c, hst_module *module, const char *name, double p) {
    hst_module_add(c, module, name, p > 0 ? hst_nn_dropout(c, p) : hst_nn_identity(c));
}

static void attention_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                              void *user) {
    const struct part *part = user;
    hst_tensor *projected = run_child(c, self, "c_attn", hst_list_tensor(c, inputs, 0));
    hst_list *thirds = op_split(c, projected, part->config.width, -1);
    hst_tensor *heads[3];
    for (int i = 0; i < COUNT_OF(heads); i++) {
        heads[i] = split_heads(c, &part->config, hst_list_tensor(c, thirds, i));
    }
    hst_tensor *mixed = attend(c, self, part, inputs, heads[0], heads[1], heads[2]);
    hst_list_append_tensor(
        c, outputs, NULL, run_child(c, self, "resid_dropout", run_child(c, self, "c_proj", mixed)));
}

static void mlp_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                        void *user) {
    (void)user;
    hst_tensor *x = run_child(c, self, "c_fc", hst_list_tensor(c, inputs, 0));
    x = run_child(c, self, "c_proj", run_child(c, self, "act", x));
    hst_list_append_tensor(c, outputs, NULL, run_child(c, self, "dropout", x));
}

static void fill_block(hst_ctx *c, hst_module *block, const struct language_config *config,
                       int64_t layer) {
    int64_t width = config->width;
    hst_module *attention = part_new(c, "attention", attention_forward, config, layer);
    hst_module_add(c, attention, "c_attn", skeleton_linear(c, config, width, 3 * width, true));
    hst_module_add(c, attention, "c_proj", skeleton_linear(c, config, width, width, true));
    add_dropout(c, attention, "resid_dropout", config->residual_dropout);

    hst_module *mlp = hst_module_new(c, "mlp", mlp_forward, NULL, NULL);
    hst_module_add(c, mlp, "c_fc", skeleton_linear(c, config, width, config->hidden, true));
    hst_module_add(c, mlp, "act", config->activation(c));
    hst_module_add(c, mlp, "c_proj", skeleton_linear(c, config, config->hidden, width, true));
    add_dropout(c, mlp, "dropout", config->residual_dropout);

    hst_module_add(c, block, "ln_1", skeleton_norm(c, config, "layer_norm"));
    hst_module_add(c, block, "attn", attention);
    hst_module_add(c, block, "ln_2", skeleton_norm(c, config, "layer_norm"));
    hst_module_add(c, block, "mlp", mlp);
}

static void trunk_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                          void *user) {
    const struct part *part = user;
    hst_scope embedding = hst_scope_begin(c);
    hst_tensor *tokens = input_tokens(c, &part->config, inputs);
    hst_tensor *positions = op_narrow(c, hst_module_parameter(c, self, "wpe.weight"), 0,
                                      input_offset(inputs), hst_tensor_size(c, tokens, -1));
    hst_tensor *x = as_residual(c, run_child(c, self, "wte", tokens));
    x = run_child(c, self, "drop", op_add(c, x, positions, hst_int(1)));
    x = run_child_with_cache(c, self, "h", hst_scope_return(c, embedding, x), inputs);
    hst_list_append_tensor(c, outputs, NULL, run_child(c, self, "ln_f", x));
}

static hst_module *build_trunk(hst_ctx *c, const struct language_config *config) {
    hst_module *trunk = part_new(c, "gpt2_trunk", trunk_forward, config, 0);
    hst_module_add(c, trunk, "wte", skeleton_table(c, config, config->vocabulary));
    hst_module_add(c, trunk, "wpe", skeleton_table(c, config, config->positions));
    add_dropout(c, trunk, "drop", config->embedding_dropout);
    hst_module_add(c, trunk, "h", stack_new(c, config, fill_block));
    hst_module_add(c, trunk, "ln_f", skeleton_norm(c, config, "layer_norm"));
    return trunk;
}

/* Attention's three operands and its result, and the activation's input; then the inputs of c_attn,
 * c_fc and the last c_proj. */
static int64_t saved_values(const struct language_config *config, bool is_trained) {
    return 4 * config->width + config->hidden +
           (is_trained ? 2 * config->width + config->hidden : 0);
}

const struct language_family gpt2_family = {
    .model_type = "gpt2",
    .architectures = NAMES("GPT2LMHeadModel", "GPT2Model"),
    .trunk = "transformer",
    .table = "transformer.wte.weight",
    .rules = {.transposed = NAMES("*.c_attn.weight", "*.c_fc.weight", "*.c_proj.weight"),
              .skipped = NAMES("*.attn.bias", "*.attn.masked_bias")}, /* old causal masks */
    .read = read_gpt2,
    .build_trunk = build_trunk,
    .saved_values = saved_values,
};

static hst_tensor *first_value(hst_ctx *c, const char *name, struct ints sizes) {
    hst_tensor *value = layer_constant(c, sizes, strstr(name, "bias") ? 0 : 1);
    if (sizes.count == 2) {
        op_normal_(c, value, 0, WEIGHT_DEVIATION, NULL);
    }
    return value;
}

hst_module *gpt2_build(hst_ctx *c, struct gpt2_shape shape) {
    const struct language_config config = {
        .family = &gpt2_family,
        .layers = shape.layers,
        .width = shape.width,
        .hidden = FEED_FORWARD_RATIO * shape.width,
        .heads = shape.heads,
        .key_heads = shape.heads,
        .head_width = shape.width / shape.heads,
        .vocabulary = shape.vocabulary,
        .positions = shape.positions,
        .activation = hst_nn_gelu_tanh,
        .norm_eps = 1e-5,
        .is_tied = true,
        .scales_by_width = true,
        .dtype = HST_F32,
    };
    hst_scope scope = hst_no_grad_begin(c);
    hst_module *model = language_skeleton(c, &config);
    hst_list *parameters = hst_module_parameters(c, model);
    for (int64_t i = 0; parameters && i < parameters->count; i++) {
        hst_tensor *parameter = list_tensor_at(parameters, i);
        hst_set_data(c, parameter,
                     first_value(c, parameters->entries[i].name, array_sizes(&parameter->array)));
    }
    return hst_scope_return(c, scope, model);
}

/* A weight takes part in three products. So does a visible pair of tokens, once with its key and
 * once with its value. */
double gpt2_training_flops(struct gpt2_shape shape) {
    double width = (double)shape.width;
    double length = (double)shape.positions;
    double block = (4 + 2 * FEED_FORWARD_RATIO) * width * width + width * (length + 1);
    return 2 * 3 * length * ((double)shape.layers * block + width * (double)shape.vocabulary);
}
