/* The matrix product at the heart of convolutions. It differs from the GEMM's in that its left
 * operand is never packed: element (i, k) is read in place, at a[rows[i] + steps[k]]. */
#ifndef CPU_SPATIAL_PRODUCT_H
#define CPU_SPATIAL_PRODUCT_H

#include "cpu/simd/simd.h"

#define offset_product_run ISA_NAME(offset_product_run)

struct offset_product {
    const float *a;
    const int64_t *rows, *steps;
    int64_t row_count, step_count;
    int64_t width;    /* a multiple of LANES */
    const float *b;   /* step_count x width */
    float *sums;      /* row_count x width */
    bool accumulates; /* adds to `sums` */
    bool is_lanewise; /* column j has a left operand of its own, which starts at a + j */
};

void offset_product_run(const struct offset_product *product);

/* A group's output channels are cut into blocks, and a block lies across the vectors of a product.
 * Too few to fill a vector make one thin block; then the positions lie across the vectors instead.
 */
struct blocking {
    int64_t outputs, blocks, width;
    bool is_thin;
};

static inline struct blocking blocking_make(int64_t outputs) {
    enum {
        WIDEST_BLOCK = 64
    };
    if (4 * outputs <= LANES) {
        return (struct blocking){outputs, 1, outputs, true};
    }
    int64_t blocks = divide_up(outputs, WIDEST_BLOCK);
    return (struct blocking){outputs, blocks, round_up(divide_up(outputs, blocks), LANES), false};
}

struct channel_block {
    int64_t group;
    int64_t within_group, first; /* its first channel, counted in the group and over all groups */
    int64_t count;
};

/* `index` counts over the blocks of all groups. */
static inline struct channel_block blocking_at(struct blocking blocking, int64_t index) {
    int64_t group = index / blocking.blocks;
    int64_t within = index % blocking.blocks * blocking.width;
    return (struct channel_block){group, within, group * blocking.outputs + within,
                                  min_i64(blocking.width, blocking.outputs - within)};
}

#endif
