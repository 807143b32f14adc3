/* The product of one row of register tiles. */
#ifndef CPU_GEMM_MICROKERNEL_H
#define CPU_GEMM_MICROKERNEL_H

#include "cpu/gemm/prefetch.h"

#define gemm_microkernel ISA_NAME(gemm_microkernel)

/* The sums of a tile, one row of b and one element of a must fit the registers. On Skylake-SP,
 * 8x48 and 12x32 were no faster than 6x64 and have more edge cases. */
enum {
    TILE_ROWS = 6,
    TILE_VECTORS = VECTOR_REGISTERS / 8,
    MAX_DEPTH = 256,
    TILE_COLUMNS = TILE_VECTORS * LANES,
    /* A constant, so that one register addresses all rows; padded, so that they fall in different
     * cache sets. */
    PACKED_A_STRIDE = MAX_DEPTH + LINE_FLOATS,
};

/* target = initial + a b */
struct tiles {
    int64_t rows;    /* from 1 to TILE_ROWS */
    int64_t vectors; /* in a row of all the tiles together */
    int64_t depth;
    const float *a;       /* rows x depth, with rows PACKED_A_STRIDE apart */
    const float *b;       /* depth x TILE_COLUMNS, for one tile after another */
    const float *initial; /* NULL for zeros */
    float *target;
    int64_t initial_stride, target_stride;
};

void gemm_microkernel(const struct tiles *tiles, struct prefetch_queue *queue);

#endif
