/* Multi-head self-attention, and rotary positions. */
#include "nn/layer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char attention_kind[] = "self_attention";

struct attention {
    int64_t features;
    int64_t heads;
    hst_nn_attention_options options;
};

/* One of the thirds, from [..., length, features] to [..., heads, length, width]. */
static hst_tensor *heads_of(hst_ctx *c, const struct attention *attention, hst_list *thirds,
                            int64_t index) {
    struct ints sizes = INTS(attention->heads, attention->features / attention->heads);
    return op_transpose(c, op_unflatten(c, hst_list_tensor(c, thirds, index), -1, sizes), -3, -2);
}

static hst_tensor *with_positions(hst_ctx *c, const struct attention *attention,
                                  hst_tensor *heads) {
    double base = attention->options.rotary_base;
    return base == 0 ? heads : op_rotary_embedding(c, heads, NULL, 0, base, false);
}

static void attention_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                              void *user) {
    const struct attention *attention = user;
    if (inputs->count < 1 || inputs->count > 2) {
        context_fail(c, HST_ERR_TYPE, attention_kind,
                     "it takes an input and perhaps a mask, but was given %" PRId64 " values",
                     inputs->count);
        return;
    }
    bool is_masked = inputs->count == 2 && inputs->entries[1].value.kind != HST_KIND_NONE;
    hst_tensor *mask = is_masked ? hst_list_tensor(c, inputs, 1) : NULL;
    hst_tensor *input = hst_list_tensor(c, inputs, 0);
    if (input && input->array.rank < 2) {
        context_fail(c, HST_ERR_SHAPE, attention_kind,
                     "the input must be [..., length, features], but is %s",
                     describe_array(&input->array).text);
    }
    hst_tensor *projected = op_linear(c, input, module_own_tensor(self, "in_proj_weight"),
                                      module_own_tensor(self, "in_proj_bias"));
    hst_list *thirds = op_split(c, projected, attention->features, -1);
    hst_tensor *query = with_positions(c, attention, heads_of(c, attention, thirds, 0));
    hst_tensor *key = with_positions(c, attention, heads_of(c, attention, thirds, 1));
    hst_tensor *value = heads_of(c, attention, thirds, 2);
    double dropout = self->is_training ? attention->options.dropout : 0;
    hst_tensor *mixed = op_scaled_dot_product_attention(
        c, query, key, value, mask, dropout, attention->options.causal, NO_SCALAR, false);
    hst_tensor *joined = op_flatten(c, op_transpose(c, mixed, -3, -2), -2, -1);
    hst_list_append_tensor(c, outputs, NULL,
                           hst_forward(c, hst_module_child(c, self, "out_proj"), joined));
}

/* The input projection is Xavier-uniform as one matrix, and both biases are zeros. */
static void add_projections(hst_ctx *c, hst_module *module, int64_t features, bool has_bias) {
    hst_nn_linear_options options = {.size = sizeof options, .bias = false};
    hst_module *out = hst_nn_linear_with(c, features, features, &options);
    if (!out) {
        return;
    }
    hst_module_add(c, module, "out_proj", out);
    double bound = sqrt(6 / (4 * (double)features));
    hst_module_add_parameter(c, module, "in_proj_weight",
                             layer_uniform(c, INTS(3 * features, features), bound));
    if (has_bias) {
        hst_module_add_parameter(c, module, "in_proj_bias",
                                 layer_constant(c, INTS(3 * features), 0));
        hst_module_add_parameter(c, out, "bias", layer_constant(c, INTS(features), 0));
    }
}

DEFINE_OPTIONS(hst_nn_attention_options, .bias = true)

hst_module *hst_nn_self_attention_with(hst_ctx *c, int64_t features, int64_t heads,
                                       const hst_nn_attention_options *options) {
    READ_OPTIONS(c, attention_kind, hst_nn_attention_options, chosen, options);
    layer_check_least(c, attention_kind, "features", features, 1);
    layer_check_divides(c, attention_kind, "heads", heads, "features", features);
    layer_check_fraction(c, attention_kind, "dropout", chosen.dropout);
    struct attention *attention = context_allocate(c, attention_kind, 1, sizeof *attention);
    if (attention) {
        *attention = (struct attention){features, heads, chosen};
    }
    hst_scope scope = hst_scope_begin(c);
    hst_module *module = hst_module_new(c, attention_kind, attention_forward, attention, free);
    add_projections(c, module, features, chosen.bias);
    return hst_scope_return(c, scope, module);
}

hst_module *hst_nn_self_attention(hst_ctx *c, int64_t features, int64_t heads) {
    return hst_nn_self_attention_with(c, features, heads, NULL);
}

DEFINE_OPTIONS(hst_nn_rotary_options, .base = 10000)

hst_module *hst_nn_rotary_embedding_with(hst_ctx *c, const hst_nn_rotary_options *options) {
    static const char kind[] = "rotary_embedding";
    READ_OPTIONS(c, kind, hst_nn_rotary_options, chosen, options);
    return layer_of_op(
        c, kind, kind, 1,
        SETTINGS({"base", box_float(chosen.base)}, {"interleaved", box_bool(chosen.interleaved)}));
}

hst_module *hst_nn_rotary_embedding(hst_ctx *c) {
    return hst_nn_rotary_embedding_with(c, NULL);
}
