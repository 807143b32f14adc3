/* Grouped cross-correlation and its weight gradient, for f32, f16 and bf16 in any mix. Operands
 * are rounded to the call's compute type as they are read, and sums are f32. */
#ifndef CPU_SPATIAL_CORRELATION_H
#define CPU_SPATIAL_CORRELATION_H

#include "cpu/spatial/tiling.h"
#include "dispatch/kernel.h"

#define correlate ISA_NAME(correlate)
#define correlate_for_weights ISA_NAME(correlate_for_weights)

struct correlation {
    struct array source;  /* [images, groups * channels, height, width], with adjacent columns */
    struct array weights; /* [groups, outputs, channels, y.taps, x.taps] */
    struct array placed;  /* [images, groups * outputs, y.positions, x.positions] */
    struct sweep y, x;
};

/* Scratch memory that several correlations of one kernel share. It starts as zeros. */
struct workspace {
    struct reserve {
        void *data;
        int64_t count;
    } taps, weights, stages, sums;
};

/* Writes `placed`, which is not empty. `bias` is contiguous or NULL. */
void correlate(struct kernel_call *k, const struct correlation *correlation,
               const struct array *bias, struct workspace *workspace);

/* Writes `weights` with their gradient, given that of `placed`. Both are contiguous, and neither is
 * empty. */
void correlate_for_weights(struct kernel_call *k, const struct correlation *correlation);

#endif
