/* What kernels that slide a window over images share. The window's positions are cut into regions,
 * and the part of the source that a region reads is staged: copied to f32 with its padding written
 * out. Any element that a window needs then lies at the offset of its position plus the offset of
 * its tap, so no matrix of patches is ever built. */
#ifndef CPU_SPATIAL_TILING_H
#define CPU_SPATIAL_TILING_H

#include "cpu/spatial/patch.h"

#define tiling_make ISA_NAME(tiling_make)
#define tiling_region ISA_NAME(tiling_region)
#define tiling_stage ISA_NAME(tiling_stage)
#define tiling_list_taps ISA_NAME(tiling_list_taps)
#define tiling_list_positions ISA_NAME(tiling_list_positions)
#define tiling_list_segments ISA_NAME(tiling_list_segments)

enum {
    REGION_POSITIONS = 400, /* at most */
};

/* Along one axis, tap t at position p reads element origin + p * stride + t * dilation. */
struct sweep {
    int64_t positions, taps;
    int64_t origin, stride;
    int64_t dilation; /* may be negative */
};

enum stage_order {
    STAGE_PLANES, /* [channel][image][row][column] */
    STAGE_PIXELS, /* [image][row][column][channel], as a patch */
    STAGE_LANES,  /* the same, but each channel has a window of its own, in a lane of its own */
};

struct tiling {
    struct sweep y, x;
    int64_t channels; /* how many are staged together */
    enum stage_order order;
    struct extent whole, largest, parts;
    int64_t count; /* of regions */

    /* Of the stage. */
    struct extent strides;
    int64_t channel_stride;
    int64_t stage_floats; /* whole cache lines */
};

/* Up to LANES consecutive positions. */
struct segment {
    int64_t staged; /* the offset of the first in the stage */
    int64_t placed; /* and in channel 0 of an array that has an element for each position */
    int64_t count;
};

/* There is at least one image and one position, and no region gets more than `positions`. The cut
 * depends on the arguments alone. */
struct tiling tiling_make(int64_t images, int64_t channels, struct sweep y, struct sweep x,
                          enum stage_order order, int64_t positions);

struct region tiling_region(const struct tiling *tiling, int64_t index);

/* `source` is [images, channels, height, width] with adjacent columns or adjacent channels, of
 * which those from `first_channel` on are taken. Elements are rounded to `compute`; those outside
 * are `padding`. */
void tiling_stage(const struct tiling *tiling, struct region region, const struct array *source,
                  int64_t first_channel, hst_dtype compute, float padding, float *stage);

/* Lists the offsets of [channel][y tap][x tap], or of [y tap][x tap][channel]. */
void tiling_list_taps(const struct tiling *tiling, bool channels_last, int64_t *offsets);

/* Lists the offsets of a region's positions, in row-major order. */
void tiling_list_positions(const struct tiling *tiling, struct region region, int64_t *offsets);

/* Covers the region of a stage of planes in row-major order, and returns the number of segments. */
int64_t tiling_list_segments(const struct tiling *tiling, struct region region,
                             const struct array *placed, struct segment *segments);

/* How many channels one window spans. */
static inline int64_t tiling_depth(const struct tiling *tiling) {
    return tiling->order == STAGE_LANES ? 1 : tiling->channels;
}

static inline int64_t tiling_taps(const struct tiling *tiling) {
    return tiling_depth(tiling) * tiling->y.taps * tiling->x.taps;
}

/* The offset of the first position in a row of a region. */
static inline int64_t tiling_staged_row(const struct tiling *tiling, int64_t image, int64_t row) {
    return image * tiling->strides.images + row * tiling->y.stride * tiling->strides.rows;
}

/* What one tap reads at `count` consecutive positions. The other lanes hold anything: the stage
 * ends in enough slack for that. */
ALWAYS_INLINE vf32 load_staged(const float *at, int64_t stride, int64_t count) {
    if (stride == 1) {
        return vf32_load(at);
    }
    if (stride == 2) {
        return vf32_even_lanes(vf32_load(at), vf32_load(at + LANES));
    }
    return vf32_load_strided(HST_F32, at, 0, stride, count);
}

#endif
