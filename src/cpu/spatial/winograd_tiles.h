/* The transforms of winograd.h, over all tiles of a region, with channels across the vectors. */
#ifndef CPU_SPATIAL_WINOGRAD_TILES_H
#define CPU_SPATIAL_WINOGRAD_TILES_H

#include "cpu/spatial/correlation.h"

#define tiles_choose_side ISA_NAME(tiles_choose_side)
#define tiles_make ISA_NAME(tiles_make)
#define tiles_patch ISA_NAME(tiles_patch)
#define transform_sources ISA_NAME(transform_sources)
#define transform_gradients ISA_NAME(transform_gradients)
#define transform_kernel ISA_NAME(transform_kernel)
#define restore_results ISA_NAME(restore_results)
#define restore_kernel ISA_NAME(restore_kernel)

enum {
    KERNEL_SIDE = 3,
    KERNEL_TAPS = KERNEL_SIDE * KERNEL_SIDE,
};

/* Transformed values, [point][row][channel]. A row is a tile, or in weights a source channel. */
struct spectrum {
    float *data;
    int64_t point_stride, row_stride;
};

static inline int64_t tile_points(int side) {
    return (int64_t)(side + KERNEL_SIDE - 1) * (side + KERNEL_SIDE - 1);
}

/* With no data yet. */
static inline struct spectrum spectrum_make(int64_t rows, int64_t row_stride) {
    return (struct spectrum){NULL, odd_lines(rows * row_stride), row_stride};
}

static inline float *spectrum_point(struct spectrum spectrum, int64_t point) {
    return spectrum.data + point * spectrum.point_stride;
}

/* The same from one channel of one row on. */
static inline struct spectrum spectrum_from(struct spectrum spectrum, int64_t row,
                                            int64_t channel) {
    spectrum.data += row * spectrum.row_stride + channel;
    return spectrum;
}

/* 0, `stride`, twice that and so on, as a product's rows or steps. NULL if memory ran out. */
static inline int64_t *list_multiples(struct kernel_call *k, int64_t count, int64_t stride) {
    int64_t *list = kernel_scratch(k, count, sizeof *list);
    for (int64_t i = 0; list && i < count; i++) {
        list[i] = i * stride;
    }
    return list;
}

/* The side of the tiles that take the least work, or 0 if direct sums do. */
int tiles_choose_side(const struct correlation *correlation, hst_dtype compute);

/* A tiling of pixels whose positions are tiles, at most `tiles` to a region. Its taps run forward,
 * also where the correlation's do not. */
struct tiling tiles_make(const struct correlation *correlation, int side, int64_t channels,
                         int64_t tiles);

/* The results in a region's tiles. `data` has room for whole tiles, of `width` channels. */
struct patch tiles_patch(const struct correlation *correlation, int side, struct region tiles,
                         struct channel_block block, int64_t width, float *data);

/* B' d B, from a staged region. */
void transform_sources(const struct tiling *tiling, struct extent tiles, int64_t channels,
                       const float *stage, struct spectrum to);

/* A y A', from the gradients of the results. */
void transform_gradients(int side, struct extent tiles, const struct patch *from,
                         struct spectrum to);

/* G g G', for one vector of kernels. */
void transform_kernel(int side, const vf32 taps[KERNEL_TAPS], struct spectrum to);

/* A' m A and G' m G. Both are false if they gave something that is not finite. */
bool restore_results(int side, struct extent tiles, struct spectrum from, const struct patch *to);
bool restore_kernel(int side, struct spectrum from, vf32 taps[KERNEL_TAPS]);

#endif
