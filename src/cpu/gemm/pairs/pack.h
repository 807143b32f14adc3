/* Packing turns an operand of any type and strides into pairs of bf16. A pair is kept in the bits
 * of a float, with the earlier step of k in the upper half, which x86 adds first.
 * Zeros complete an odd k's last pair. */
#ifndef CPU_GEMM_PAIRS_PACK_H
#define CPU_GEMM_PAIRS_PACK_H

#include "cpu/gemm/block.h"

#define pairs_pack_a ISA_NAME(pairs_pack_a)
#define pairs_pack_b ISA_NAME(pairs_pack_b)

enum {
    MAX_PAIRS = 256,
    PAIRS_A_STRIDE =
        MAX_PAIRS + LINE_FLOATS, /* padded, so that rows fall in different cache sets */
    PANEL_COLUMNS = 4 * LANES,
};

/* Both write whole squares of LANES by LANES pairs, which zeros fill. */

/* Writes rows that lie PAIRS_A_STRIDE apart. */
void pairs_pack_a(float *target, const struct matrix *a, struct block block);

/* Writes upright panels of PANEL_COLUMNS, row-major, that lie pairs_panel_size() apart. */
void pairs_pack_b(float *target, const struct matrix *b, struct block block);

static inline int64_t pairs_panel_size(int64_t depth) {
    return round_up(divide_up(depth, 2), LANES) * PANEL_COLUMNS;
}

#endif
