/* Grouped cross-correlation and its weight gradient, for f32, f16 and bf16 in any mix. Operands
 * are rounded to the call's compute type as they are read, and sums are f32. */
#ifndef CPU_SPATIAL_CORRELATION_H
#define CPU_SPATIAL_CORRELATION_H

#include "cpu/spatial/product.h"
#include "cpu/spatial/tiling.h"
#include "dispatch/kernel.h"

#define correlation_plan ISA_NAME(correlation_plan)
#define correlate ISA_NAME(correlate)
#define correlate_for_weights ISA_NAME(correlate_for_weights)

/* The source has adjacent columns or adjacent channels. */
struct correlation {
    struct array source;  /* [images, groups * channels, height, width] */
    struct array weights; /* [groups, outputs, channels, y.taps, x.taps] */
    struct array placed;  /* [images, groups * outputs, y.positions, x.positions] */
    struct sweep y, x;
};

/* How a direct correlation, or its weight gradient, is cut up. */
struct plan {
    struct array weights; /* on a stage of lanes, with the groups as the outputs of one group */
    struct tiling tiling;
    struct blocking blocking;
    int64_t blocks; /* of all groups */
};

struct plan correlation_plan(const struct correlation *correlation);

/* The first channel of the source that a block reads. */
static inline int64_t plan_first_channel(const struct plan *plan, struct channel_block block) {
    return plan->tiling.order == STAGE_LANES ? block.first : block.group * plan->tiling.channels;
}

/* A block's channels at each position of a region, [positions][width]. */
static inline struct patch plan_patch(const struct plan *plan, struct region region,
                                      struct channel_block block, float *data) {
    return (struct patch){data, dense_strides(region.size, plan->blocking.width), region,
                          block.first, block.count};
}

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

/* Writes `weights` with their gradient, given that of `placed`. Both are dense, row-major or with
 * their channels last, and neither is empty. */
void correlate_for_weights(struct kernel_call *k, const struct correlation *correlation);

#endif
