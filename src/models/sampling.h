/* Choosing the next token from a model's logits. */
#ifndef MODELS_SAMPLING_H
#define MODELS_SAMPLING_H

#include "core/context.h"

/* They apply in this order, as in transformers. */
struct sampling {
    double temperature; /* 0 takes the first of the likeliest tokens */
    int64_t top_k;      /* keeps so many of the likeliest; 0 for all */
    double top_p;       /* keeps the fewest of those that hold this share of their probability */
};

/* `draw` is uniform on [0, 1). Fails, with -1, if a logit is not finite. */
int32_t sample_token(hst_ctx *c, const float *logits, int64_t count, struct sampling sampling,
                     double draw);

#endif
