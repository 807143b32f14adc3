/* GPT-2 with fresh weights, for training from scratch. */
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

/* A model as language.h describes, with no dropout, drawn from the context's generator. */
hst_module *gpt2_build(hst_ctx *c, struct gpt2_shape shape);

/* The floating-point operations in the products of forward and backward, for a sequence of all the
 * positions. Attention counts only the pairs that the causal mask leaves. */
double gpt2_training_flops(struct gpt2_shape shape);

#endif
