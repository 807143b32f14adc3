/* What the losses over classes and the elementwise ones have in common. */
#ifndef OPS_LOSSES_H
#define OPS_LOSSES_H

#include "core/context.h"
#include "dispatch/conventions.h"

/* Records an error for a name other than "none", "mean" and "sum". */
enum reduction reduction_named(hst_ctx *c, const char *origin, const char *name);

/* Records an error unless `smoothing` is from 0 to 1. */
void expect_smoothing(hst_ctx *c, const char *origin, double smoothing);

hst_tensor *reduce_terms(hst_ctx *c, hst_tensor *terms, enum reduction reduction);

/* The most logits in a block of linear_cross_entropy, on a device other than the CPU. It has no
 * cache that a block should fit, and each block costs a pass over the weight's gradient. */
enum {
    DEVICE_BLOCK_LOGITS = 1 << 28
};

#endif
