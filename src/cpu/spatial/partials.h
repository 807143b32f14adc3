/* A weight gradient sums over every position of the batch. The regions are dealt to a number of
 * partial sums that depends on the problem alone, and those are added in order. */
#ifndef CPU_SPATIAL_PARTIALS_H
#define CPU_SPATIAL_PARTIALS_H

#include "cpu/spatial/product.h"
#include "dispatch/kernel.h"

#define partials_make ISA_NAME(partials_make)
#define partials_join ISA_NAME(partials_join)

struct partials {
    const struct array *weights; /* a correlation's */
    struct blocking blocking;
    int64_t parts, taps;
    bool channels_last; /* the taps are in the order that the weights have in memory */
    float *sums;        /* [blocks of all groups][parts][taps][width]; NULL if memory ran out */
};

struct partials partials_make(struct kernel_call *k, const struct array *weights, int64_t parts);

/* Writes the weights. */
void partials_join(struct kernel_call *k, struct partials *partials);

static inline float *partials_at(const struct partials *partials, int64_t block, int64_t part) {
    return partials->sums +
           (block * partials->parts + part) * partials->taps * partials->blocking.width;
}

#endif
