/* Causal language models. Modules and parameters have the names that they have in transformers.
 *
 * A model takes a list of inputs, of which only the first is required:
 *
 *     tokens     [batch, length], which alone give the logits [batch, length, vocabulary]
 *     "targets"  [batch, length], or [count] with "rows": the result is then the mean loss
 *     "rows"     [count]: the places in the flattened tokens that have a target
 *     "cache"    from language_cache(), with the int "offset": it holds the keys and values of so
 *                many earlier tokens, and takes those of these. The result is then the logits of
 *                the last place, [batch, vocabulary]
 *
 * Outside an autocast region it computes in f32, whatever type its matrices have. */
#ifndef MODELS_LANGUAGE_H
#define MODELS_LANGUAGE_H

#include "models/config.h"
#include "models/weights.h"

#include <halfstep/module.h>

enum {
    MOST_LAYERS = 1 << 10,
    MOST_FEATURES = 1 << 20,
    MOST_HEAD_WIDTH = 512,
    MOST_TOKENS = 1 << 24, /* in a vocabulary or a sequence */
};

typedef hst_module *(*activation_maker)(hst_ctx *c);

struct language_config {
    const struct language_family *family;
    int64_t layers, width, hidden, heads, key_heads, head_width, vocabulary, positions;
    activation_maker activation;
    double norm_eps;
    double embedding_dropout, attention_dropout, residual_dropout;
    bool is_tied;                                           /* the head is the table of tokens */
    bool has_input_biases, has_output_bias, has_mlp_biases; /* the first two are attention's */
    bool scales_by_width, scales_by_layer;                  /* the attention scores */
    double frequencies[MOST_HEAD_WIDTH / 2];                /* of rotary positions */

    /* The caller chooses these. */
    hst_dtype dtype; /* of the matrices; vectors are f32 */
    bool recomputes; /* each block in backward, rather than saving its activations */
};

struct language_family {
    const char *model_type;
    const char *const *architectures; /* the first is the one with a head */
    const char *trunk;                /* the name of all but the head */
    const char *table;                /* the path of the tokens' table */
    struct weight_rules rules;

    void (*read)(hst_ctx *c, struct config *file, struct language_config *config);

    /* Maps the model's inputs to the hidden states after the last norm. */
    hst_module *(*build_trunk)(hst_ctx *c, const struct language_config *config);

    /* For each token, the values of the compute type that a block saves for backward: always, and
     * besides if its matrices are trained. */
    int64_t (*saved_values)(const struct language_config *config, bool is_trained);
};

extern const struct language_family gpt2_family, llama_family, qwen2_family;

/* Refuses by name whatever is not supported. */
void language_read_config(hst_ctx *c, struct config *file, struct language_config *config);

/* A model whose parameters are stand-ins, which take no memory until they are loaded. */
hst_module *language_skeleton(hst_ctx *c, const struct language_config *config);

/* Room for the keys and values of `capacity` tokens of one sequence, with what `old` holds. That
 * may be NULL. */
hst_tensor *language_cache(hst_ctx *c, const struct language_config *config, hst_tensor *old,
                           int64_t capacity, hst_dtype dtype, hst_device device);

#endif
