#include "models/transformer.h"

#include "autocast/autocast.h"
#include "autocast/policy.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

activation_maker read_activation(hst_ctx *c, struct config *file, const char *key,
                                 const char *fallback) {
    static const struct {
        const char *name;
        activation_maker make;
    } activations[] = {
        {"gelu", hst_nn_gelu},           {"gelu_new", hst_nn_gelu_tanh},
        {"gelu_fast", hst_nn_gelu_tanh}, {"gelu_pytorch_tanh", hst_nn_gelu_tanh},
        {"relu", hst_nn_relu},           {"silu", hst_nn_silu},
        {"swish", hst_nn_silu},
    };
    const char *name = config_text(c, file, key, fallback);
    for (int i = 0; i < COUNT_OF(activations); i++) {
        if (strcmp(name, activations[i].name) == 0) {
            return activations[i].make;
        }
    }
    config_refuse(c, file, key, "gelu, gelu_new, relu and silu");
    return hst_nn_identity;
}

void product_widen(hst_ctx *c, const hst_tensor *weight) {
    if (context_ok(c) && dtype_is_low(weight->array.dtype) && !autocast_is_active(c)) {
        autocast_pin(c, POLICY_LOW, (struct precision){HST_F32, HST_F32, POLICY_LOW});
    }
}

static void linear_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                           void *user) {
    (void)user;
    hst_tensor *weight = module_own_tensor(self, "weight");
    product_widen(c, weight);
    hst_list_append_tensor(
        c, outputs, NULL,
        op_linear(c, hst_list_tensor(c, inputs, 0), weight, module_own_tensor(self, "bias")));
}

static void add_stand_in(hst_ctx *c, hst_module *module, const char *name, struct ints sizes,
                         hst_dtype dtype) {
    hst_module_add_parameter(c, module, name, layer_stand_in(c, sizes, dtype));
}

hst_module *skeleton_linear(hst_ctx *c, const struct language_config *config, int64_t in_features,
                            int64_t out_features, bool has_bias) {
    hst_module *linear = hst_module_new(c, "linear", linear_forward, NULL, NULL);
    add_stand_in(c, linear, "weight", INTS(out_features, in_features), config->dtype);
    if (has_bias) {
        add_stand_in(c, linear, "bias", INTS(out_features), HST_F32);
    }
    return linear;
}

hst_module *skeleton_table(hst_ctx *c, const struct language_config *config, int64_t count) {
    hst_module *table = layer_of_op(c, "embedding", "embedding", 1, NO_SETTINGS);
    add_stand_in(c, table, "weight", INTS(count, config->width), config->dtype);
    return table;
}

hst_module *skeleton_norm(hst_ctx *c, const struct language_config *config, const char *kind) {
    hst_module *norm = layer_of_op(c, kind, kind, 1,
                                   SETTINGS({"normalized_shape", box_ints(INTS(config->width))},
                                            {"eps", box_float(config->norm_eps)}));
    add_stand_in(c, norm, "weight", INTS(config->width), HST_F32);
    if (strcmp(kind, "layer_norm") == 0) {
        add_stand_in(c, norm, "bias", INTS(config->width), HST_F32);
    }
    return norm;
}

hst_module *part_new(hst_ctx *c, const char *kind, hst_forward_callback forward,
                     const struct language_config *config, int64_t layer) {
    struct part *part = context_allocate(c, kind, 1, sizeof *part);
    if (part) {
        *part = (struct part){*config, layer};
    }
    return hst_module_new(c, kind, forward, part, free);
}

hst_tensor *named_input(const hst_list *inputs, const char *name) {
    int64_t index = list_find(inputs, name);
    return index < 0 ? NULL : list_tensor_at(inputs, index);
}

int64_t input_offset(const hst_list *inputs) {
    int64_t index = list_find(inputs, "offset");
    return index < 0 ? 0 : unbox_int(&inputs->entries[index].value);
}

hst_tensor *input_tokens(hst_ctx *c, const struct language_config *config, hst_list *inputs) {
    hst_tensor *tokens = hst_list_tensor(c, inputs, 0);
    if (tokens && (tokens->array.rank != 2 ||
                   tokens->array.sizes[1] > config->positions - input_offset(inputs))) {
        context_fail(c, HST_ERR_SHAPE, config->family->model_type,
                     "it takes tokens [batch, length] at up to %" PRId64
                     " positions, but was given %s",
                     config->positions, describe_array(&tokens->array).text);
    }
    return tokens;
}

hst_tensor *run_child(hst_ctx *c, hst_module *self, const char *name, hst_tensor *input) {
    return hst_forward(c, hst_module_child(c, self, name), input);
}

hst_tensor *run_child_with_cache(hst_ctx *c, hst_module *self, const char *name, hst_tensor *input,
                                 const hst_list *inputs) {
    hst_scope scope = hst_scope_begin(c);
    hst_list *own = hst_list_new(c);
    hst_list_append_tensor(c, own, NULL, input);
    hst_tensor *cache = named_input(inputs, "cache");
    if (cache) {
        hst_value offset = box_int(input_offset(inputs));
        hst_list_append_tensor(c, own, "cache", cache);
        hst_list_append(c, own, "offset", &offset);
    }
    hst_list *outputs = hst_module_call(c, hst_module_child(c, self, name), own);
    return hst_scope_return(c, scope, hst_list_tensor(c, outputs, 0));
}

static bool is_at_o2(const hst_ctx *c) {
    return c->modes.autocast != HST_F32 && c->modes.policy && c->modes.policy->level == HST_O2;
}

hst_tensor *as_residual(hst_ctx *c, hst_tensor *embeddings) {
    return is_at_o2(c) ? embeddings : op_to(c, embeddings, HST_F32);
}

static void add_branches(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *user) {
    hst_module *block = user;
    hst_tensor *x = hst_list_tensor(c, inputs, 0);
    for (int64_t i = 0; i < block->child_count; i += 2) {
        if (i + 1 == block->child_count) {
            context_fail(c, HST_ERR_STATE, module_kind(block),
                         "its children are pairs of a norm and a branch, but \"%s\" has no branch",
                         block->children[i].name);
            return;
        }
        hst_scope scope = hst_scope_begin(c);
        hst_tensor *normed = hst_forward(c, block->children[i].module, x);
        hst_tensor *change =
            run_child_with_cache(c, block, block->children[i + 1].name, normed, inputs);
        x = hst_scope_return(c, scope, op_add(c, x, change, hst_int(1)));
    }
    hst_list_append_tensor(c, outputs, NULL, x);
}

/* A recomputation keeps the module that began it alive. */
static void block_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                          void *user) {
    const struct part *part = user;
    if (part->config.recomputes) {
        hst_list *results = hst_recompute(c, add_branches, inputs, self, NULL);
        hst_list_append_tensor(c, outputs, NULL, hst_list_tensor(c, results, 0));
    } else {
        add_branches(c, inputs, outputs, self);
    }
}

static void stack_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                          void *user) {
    (void)user;
    hst_tensor *x = hst_list_tensor(c, inputs, 0);
    for (int64_t i = 0; i < self->child_count && context_ok(c); i++) {
        hst_tensor *next = run_child_with_cache(c, self, self->children[i].name, x, inputs);
        hst_drop(c, x);
        x = next;
    }
    hst_list_append_tensor(c, outputs, NULL, x);
}

hst_module *stack_new(hst_ctx *c, const struct language_config *config,
                      void (*fill_block)(hst_ctx *c, hst_module *block,
                                         const struct language_config *config, int64_t layer)) {
    hst_module *stack = hst_module_new(c, "stack", stack_forward, NULL, NULL);
    for (int64_t layer = 0; layer < config->layers && context_ok(c); layer++) {
        hst_scope scope = hst_scope_begin(c);
        hst_module *block = part_new(c, "block", block_forward, config, layer);
        fill_block(c, block, config, layer);
        hst_module_add(c, stack, NULL, block);
        hst_scope_end(c, scope);
    }
    return stack;
}

hst_tensor *split_heads(hst_ctx *c, const struct language_config *config, hst_tensor *x) {
    return op_transpose(c, op_unflatten(c, x, -1, INTS(-1, config->head_width)), -3, -2);
}

/* Stores the new keys or values after the earlier ones, and returns them all. */
static hst_tensor *extend(hst_ctx *c, hst_tensor *room, hst_tensor *fresh, int64_t offset) {
    int64_t length = hst_tensor_size(c, fresh, -2);
    op_copy_(c, op_narrow(c, room, -2, offset, length), fresh);
    return op_narrow(c, room, -2, 0, offset + length);
}

hst_tensor *attend(hst_ctx *c, hst_module *self, const struct part *part, const hst_list *inputs,
                   hst_tensor *query, hst_tensor *key, hst_tensor *value) {
    const struct language_config *config = &part->config;
    hst_tensor *cache = named_input(inputs, "cache");
    hst_tensor *mask = NULL;
    int64_t offset = input_offset(inputs);
    if (cache && context_ok(c)) {
        hst_tensor *own = op_select(c, cache, 0, part->layer);
        key = extend(c, op_select(c, own, 0, 0), key, offset);
        value = extend(c, op_select(c, own, 0, 1), value, offset);

        /* is_causal would line the first query up with the first key. */
        int64_t length = hst_tensor_size(c, query, -2);
        if (offset > 0 && length > 1) {
            mask = op_tril(
                c, op_ones(c, INTS(length, offset + length), HST_BOOL, tensor_device(cache)),
                offset);
        }
    }
    double scale = (config->scales_by_width ? 1 / sqrt((double)config->head_width) : 1) /
                   (config->scales_by_layer ? (double)(part->layer + 1) : 1);
    double dropout = self->is_training ? config->attention_dropout : 0;
    hst_tensor *mixed = op_scaled_dot_product_attention(c, query, key, value, mask, dropout,
                                                        offset == 0, hst_float(scale), true);
    return op_flatten(c, op_transpose(c, mixed, -3, -2), -2, -1);
}
