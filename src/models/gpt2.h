/* GPT-2: a causal transformer with learned positions, norms before each branch, and a head that is
 * tied to the table of tokens. */
#ifndef MODELS_GPT2_H
#define MODELS_GPT2_H

#include <halfstep/types.h>

struct gpt2_shape {
    int64_t layers;
    int64_t width;
    int64_t heads;
    int64_t vocabulary;
    int64_t positions; /* the longest sequence */
};

/* A fresh model, drawn from the context's generator. It maps tokens [batch, length] to logits
 * [batch, length, vocabulary] or, given the wanted tokens as a second input, to the mean loss. */
hst_module *gpt2_build(hst_ctx *c, struct gpt2_shape shape);

/* The floating-point operations in the products of forward and backward, for a sequence of all the
 * positions. Attention counts only the pairs that the causal mask leaves. */
double gpt2_training_flops(struct gpt2_shape shape);

#endif
