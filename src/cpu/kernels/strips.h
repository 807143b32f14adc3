/* Walks the lines of a contiguous array along one dimension, on vectors. A strip is one line whose
 * elements lie side by side, or up to LANES neighbouring lines with a lane for each. */
#ifndef CPU_KERNELS_STRIPS_H
#define CPU_KERNELS_STRIPS_H

#include "core/array.h"
#include "cpu/simd/simd.h"

struct strip {
    bool is_row;
    int64_t first_line; /* counted over [outer, inner] */
    int64_t start;
    int64_t steps, stride;
    int64_t width; /* the length of a row, or the number of lines */
};

/* The index of the first element of a line. */
static inline int64_t line_start(struct fold fold, int64_t line) {
    return line / fold.inner * fold.length * fold.inner + line % fold.inner;
}

static inline int64_t strip_count(struct fold fold) {
    return fold.outer * divide_up(fold.inner, LANES);
}

static inline int64_t strip_elements(struct fold fold) {
    return fold.length * min_i64(fold.inner, LANES);
}

/* `is_row` is a constant, and true only if fold.inner is 1. */
ALWAYS_INLINE struct strip strip_of(struct fold fold, int64_t index, bool is_row) {
    if (is_row) {
        int64_t steps = divide_up(fold.length, LANES);
        return (struct strip){true, index, index * fold.length, steps, LANES, fold.length};
    }
    int64_t across = divide_up(fold.inner, LANES);
    int64_t column = index % across * LANES;
    int64_t line = index / across * fold.inner + column;
    return (struct strip){false,       line,       line_start(fold, line),
                          fold.length, fold.inner, min_i64(fold.inner - column, LANES)};
}

/* The same strip with no gaps, for a buffer of strip_elements() elements. */
ALWAYS_INLINE struct strip strip_packed(struct strip strip) {
    strip.start = 0;
    strip.stride = strip.is_row ? LANES : strip.width;
    return strip;
}

ALWAYS_INLINE int64_t strip_lanes(struct strip strip, int64_t step) {
    return strip.is_row ? strip.width - step * LANES : strip.width;
}

ALWAYS_INLINE vf32 strip_load(struct strip strip, hst_dtype dtype, const void *data, int64_t step) {
    return vf32_load_part(dtype, data, strip.start + step * strip.stride, strip_lanes(strip, step));
}

/* Replaces the lanes that lie past the end of a row. */
ALWAYS_INLINE vf32 strip_pad(struct strip strip, int64_t step, vf32 value, float padding) {
    int64_t lanes = strip_lanes(strip, step);
    return strip.is_row && lanes < LANES
               ? vf32_select(vi32_first_lanes((int)lanes), value, vf32_splat(padding))
               : value;
}

ALWAYS_INLINE void strip_store(struct strip strip, hst_dtype dtype, void *data, int64_t step,
                               vf32 value) {
    vf32_store_part(dtype, data, strip.start + step * strip.stride, strip_lanes(strip, step),
                    value);
}

/* These give each lane the total of its line, from what the lanes gathered over the steps. */

ALWAYS_INLINE vf32 strip_sum(struct strip strip, vf32 lanes) {
    return strip.is_row ? vf32_splat(vf32_sum(lanes)) : lanes;
}

ALWAYS_INLINE vf32 strip_max(struct strip strip, vf32 lanes) {
    return strip.is_row ? vf32_splat(vf32_reduce_max(lanes)) : lanes;
}

#endif
