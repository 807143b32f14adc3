/* A patch is a block of pixels in f32, each with its channels side by side, which is how products
 * want them. Only these two copies know whether the images are row-major or channels-last. */
#ifndef CPU_SPATIAL_PATCH_H
#define CPU_SPATIAL_PATCH_H

#include "core/array.h"
#include "cpu/simd/simd.h"

#define patch_load ISA_NAME(patch_load)
#define patch_store ISA_NAME(patch_store)

enum {
    PLANE_LOOKAHEAD = 128, /* bytes, when LANES planes are walked side by side */
};

struct extent {
    int64_t images, rows, columns;
};

struct region {
    struct extent start, size;
};

struct patch {
    float *data;
    struct extent strides; /* a pixel has room for its channels as whole vectors */
    struct region region;  /* of the images */
    int64_t first_channel, channels;
};

/* Rounds the elements to `compute`, and fills each pixel's last vector with zeros. `images` has
 * adjacent columns or adjacent channels. */
void patch_load(const struct patch *patch, const struct array *images, hst_dtype compute);

/* Adds `bias`, which is NULL or has an element for each channel of `images`, rounded to `compute`.
 */
void patch_store(const struct patch *patch, const struct array *images, const struct array *bias,
                 hst_dtype compute);

static inline int64_t extent_count(struct extent extent) {
    return extent.images * extent.rows * extent.columns;
}

/* The strides of a block of this size with no gaps. */
static inline struct extent dense_strides(struct extent size, int64_t pixel_floats) {
    return (struct extent){size.rows * size.columns * pixel_floats, size.columns * pixel_floats,
                           pixel_floats};
}

/* Room for `floats` in an odd number of cache lines, so that runs of it fall in different sets. */
static inline int64_t odd_lines(int64_t floats) {
    return (divide_up(floats, LINE_FLOATS) | 1) * LINE_FLOATS;
}

static inline vf32 load_bias(const struct array *bias, hst_dtype compute, int64_t channel,
                             int64_t count) {
    return bias ? vf32_round_to(compute, vf32_load_part(bias->dtype, bias->data, channel, count))
                : vf32_splat(0);
}

/* A region holds a short run of each of many planes, which the hardware's prefetcher is too slow
 * to follow. The address may lie outside any array; hence the arithmetic on integers. */
ALWAYS_INLINE void prefetch_past(const void *address, int64_t bytes) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)((uintptr_t)address + (uintptr_t)bytes));
}

/* Like vf32_store_part(), for elements that lie `stride` apart. */
ALWAYS_INLINE void store_strided(hst_dtype dtype, void *base, int64_t index, int64_t stride,
                                 int64_t count, vf32 value) {
    if (stride == 1) {
        vf32_store_part(dtype, base, index, count, value);
        return;
    }
    vu16 narrowed = vf32_narrow(dtype, value);
    for (int lane = 0; lane < min_i64(count, LANES); lane++, index += stride) {
        if (dtype == HST_F32) {
            ((float *)base)[index] = value[lane];
        } else {
            ((uint16_t *)base)[index] = narrowed[lane];
        }
    }
}

#endif
