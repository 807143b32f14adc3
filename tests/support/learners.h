/* Small models of the three usual kinds, each with all that trains it in f16. Nothing here makes a
 * cmocka check, so any thread may call it. */
#ifndef SUPPORT_LEARNERS_H
#define SUPPORT_LEARNERS_H

#include "support/check.h"

enum learner_kind {
    LEARNER_MLP,
    LEARNER_CONVOLUTIONAL,
    LEARNER_TRANSFORMER,
    LEARNER_KIND_COUNT,
};

struct learner {
    hst_module *model;
    hst_scaler *scaler; /* it starts at 64, and doubles at every step */
    hst_optim *optim;   /* AdamW with clipping, under the scaler */
    hst_tensor *inputs;
    hst_tensor *labels;
    hst_checkpoint *set; /* the model, the optimizer and the scaler */
};

/* It seeds the context, so equal arguments give equal bits. */
struct learner make_learner(hst_ctx *c, enum learner_kind kind, int64_t batch);

/* One whole step. Dropout draws from `seed`, so a step that is tried again draws the same. */
void learner_step(hst_ctx *c, const struct learner *learner, uint64_t seed);

#endif
