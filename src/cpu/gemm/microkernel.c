#include "cpu/gemm/microkernel.h"

#include <stdalign.h>

enum {
    STEPS_PER_PREFETCH = 16 / TILE_VECTORS
};

static alignas(CACHE_LINE) const float zeros[TILE_COLUMNS];

ALWAYS_INLINE void add_outer_product(vf32 sums[TILE_ROWS][TILE_VECTORS], const float *a,
                                     const float *b, int rows, int vectors) {
    vf32 b_row[TILE_VECTORS];
    UNROLLED
    for (int j = 0; j < vectors; j++)
        b_row[j] = vf32_load(b + j * LANES);
    UNROLLED
    for (int i = 0; i < rows; i++) {
        vf32 a_element = vf32_splat(a[i * PACKED_A_STRIDE]);
        UNROLLED
        for (int j = 0; j < vectors; j++)
            sums[i][j] = vf32_accumulate(sums[i][j], a_element, b_row[j]);
    }
}

ALWAYS_INLINE void multiply_tile(const struct tiles *tiles, int64_t column,
                                 struct prefetch_queue *queue, int rows, int vectors) {
    vf32 sums[TILE_ROWS][TILE_VECTORS];
    const float *initial = tiles->initial ? tiles->initial + column : zeros;
    int64_t initial_stride = tiles->initial ? tiles->initial_stride : 0;
    UNROLLED
    for (int i = 0; i < rows; i++, initial += initial_stride) {
        UNROLLED
        for (int j = 0; j < vectors; j++)
            sums[i][j] = vf32_load(initial + j * LANES);
    }

    const float *a = tiles->a;
    const float *b = tiles->b + column * tiles->depth;
    int64_t left = tiles->depth;
    for (; left >= STEPS_PER_PREFETCH; left -= STEPS_PER_PREFETCH) {
        prefetch_next(queue);
        UNROLLED
        for (int step = 0; step < STEPS_PER_PREFETCH; step++, a++, b += TILE_COLUMNS)
            add_outer_product(sums, a, b, rows, vectors);
    }
    for (; left > 0; left--, a++, b += TILE_COLUMNS)
        add_outer_product(sums, a, b, rows, vectors);

    float *target = tiles->target + column;
    int64_t target_stride = tiles->target_stride;
    UNROLLED
    for (int i = 0; i < rows; i++, target += target_stride) {
        UNROLLED
        for (int j = 0; j < vectors; j++)
            vf32_store(target + j * LANES, sums[i][j]);
    }
}

/* Each size of tile gets code of its own, so an edge costs only what it covers. */
ALWAYS_INLINE void multiply_rows(const struct tiles *tiles, struct prefetch_queue *queue,
                                 int rows) {
    _Static_assert(TILE_VECTORS <= 4, "a case for each width");
    int64_t column = 0;
    int64_t left = tiles->vectors;
    for (; left >= TILE_VECTORS; left -= TILE_VECTORS, column += TILE_COLUMNS)
        multiply_tile(tiles, column, queue, rows, TILE_VECTORS);
    if (TILE_VECTORS > 3 && left == 3)
        multiply_tile(tiles, column, queue, rows, 3);
    else if (TILE_VECTORS > 2 && left == 2)
        multiply_tile(tiles, column, queue, rows, 2);
    else if (left == 1)
        multiply_tile(tiles, column, queue, rows, 1);
}

void gemm_microkernel(const struct tiles *tiles, struct prefetch_queue *queue) {
    _Static_assert(TILE_ROWS == 6, "a case for each height");
    switch (tiles->rows) {
    case 1:
        multiply_rows(tiles, queue, 1);
        break;
    case 2:
        multiply_rows(tiles, queue, 2);
        break;
    case 3:
        multiply_rows(tiles, queue, 3);
        break;
    case 4:
        multiply_rows(tiles, queue, 4);
        break;
    case 5:
        multiply_rows(tiles, queue, 5);
        break;
    default:
        multiply_rows(tiles, queue, TILE_ROWS);
    }
}
