/* The smallest thing that a scaler can train, for the tests of its forms and its state. */
#ifndef SUPPORT_SCALING_H
#define SUPPORT_SCALING_H

#include "support/check.h"

/* One weight, at 0, under its own optimizer. */
struct rig {
    hst_tensor *w;
    hst_optim *optim;
};

/* With AdamW at rate 0.125. */
struct rig make_rig(hst_ctx *c, hst_dtype dtype);

/* With SGD at rate 1, so the weight is minus the sum of its unscaled gradients. It is wrapped in
 * `scaler` unless that is NULL. */
struct rig make_sgd_rig(hst_ctx *c, hst_scaler *scaler);

hst_scaler_options options_with(double scale, int64_t interval);
hst_scaler *make_scaler(hst_ctx *c, double scale, int64_t interval);

hst_tensor *loss_with_slope(hst_ctx *c, struct rig rig, double slope);

/* Makes the leaf's gradient infinite. */
void overflow(hst_ctx *c, hst_tensor *leaf);

/* One explicit iteration with slope 1. Returns the scale after it. */
double explicit_step(hst_ctx *c, hst_scaler *scaler, struct rig rig, bool overflows);

/* Drives wrapped rigs by letters: "a" runs the first one's backward with slope 1, "A" steps it, and
 * "!" makes the gradient of the last one named overflow. Spaces are ignored. */
void play(hst_ctx *c, const struct rig *rigs, const char *script);

/* The value of the entry `key` of a state. */
hst_value entry_of(hst_ctx *c, hst_list *state, const char *key);

/* Whether two states agree in names, order and every bit. */
bool same_state(hst_ctx *c, hst_list *a, hst_list *b);

#endif
