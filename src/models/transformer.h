/* What the families of language models are built from. Each parameter starts as a stand-in. */
#ifndef MODELS_TRANSFORMER_H
#define MODELS_TRANSFORMER_H

#include "models/language.h"
#include "nn/layer.h"

/* The activation that the config names under `key`. */
activation_maker read_activation(hst_ctx *c, struct config *file, const char *key,
                                 const char *fallback);

hst_module *skeleton_linear(hst_ctx *c, const struct language_config *config, int64_t in_features,
                            int64_t out_features, bool has_bias);
hst_module *skeleton_table(hst_ctx *c, const struct language_config *config, int64_t count);

/* `kind` is "layer_norm" or "rms_norm". */
hst_module *skeleton_norm(hst_ctx *c, const struct language_config *config, const char *kind);

/* A part of the model. Its forward gets a `struct part` as its user data. */
struct part {
    struct language_config config;
    int64_t layer;
};

hst_module *part_new(hst_ctx *c, const char *kind, hst_forward_callback forward,
                     const struct language_config *config, int64_t layer);

/* The stack of blocks. `block` makes one, whose four children are, in this order, a norm, the
 * attention that it feeds, a norm and the perceptron that it feeds. */
hst_module *stack_new(hst_ctx *c, const struct language_config *config,
                      void (*fill_block)(hst_ctx *c, hst_module *block,
                                         const struct language_config *config, int64_t layer));

/* NULL if there is none. */
hst_tensor *named_input(const hst_list *inputs, const char *name);

/* How many tokens came before these. */
int64_t input_offset(const hst_list *inputs);

/* The first input, once it is known to be [batch, length] and to fit the model's positions. */
hst_tensor *input_tokens(hst_ctx *c, const struct language_config *config, hst_list *inputs);

hst_tensor *run_child(hst_ctx *c, hst_module *self, const char *name, hst_tensor *input);

/* The same for a child that is handed the cache and the offset in `inputs` too. */
hst_tensor *run_child_with_cache(hst_ctx *c, hst_module *self, const char *name, hst_tensor *input,
                                 const hst_list *inputs);

/* Gives embeddings the type of the residual stream: f32, but for level O2. */
hst_tensor *as_residual(hst_ctx *c, hst_tensor *embeddings);

/* Until the innermost scope ends, lets products with a 16-bit `weight` run in f32 where there is no
 * autocast region. They widen it as they read. */
void product_widen(hst_ctx *c, const hst_tensor *weight);

/* From [batch, length, heads * width] to [batch, heads, length, width]. */
hst_tensor *split_heads(hst_ctx *c, const struct language_config *config, hst_tensor *x);

/* Causal attention over these heads and any in the cache, joined as [batch, length, features]. */
hst_tensor *attend(hst_ctx *c, hst_module *self, const struct part *part, const hst_list *inputs,
                   hst_tensor *query, hst_tensor *key, hst_tensor *value);

#endif
