#include "cpu/spatial/tiling.h"

#include <stdlib.h>

enum {
    /* Half of a small second-level cache. Regions shrink until their stage fits. */
    STAGE_FLOATS = 1 << 16,
    /* Below this many positions, the weights that a region streams cost more than a large stage. */
    FEW_POSITIONS = 64,
    LARGE_STAGE_FLOATS = 1 << 22,
    /* A wider region would have few rows, and stage the rows round it too often. */
    REGION_COLUMNS = 64,
    /* Pixels of more channels are spaced out, or those of a window would share few cache sets. */
    DENSE_CHANNELS = 64,
};

/* No allocation of so many floats succeeds, and counting them for each thread cannot overflow. */
#define HOPELESS_FLOATS 0x1p48

/* How far the taps reach below the first. */
static int64_t reach_back(struct sweep sweep) {
    return sweep.dilation < 0 ? max_i64(sweep.taps - 1, 0) * -sweep.dilation : 0;
}

static int64_t staged_length(struct sweep sweep, int64_t positions) {
    return (positions - 1) * sweep.stride + max_i64(sweep.taps - 1, 0) * llabs(sweep.dilation) + 1;
}

/* The length of the fewest equal parts that are no longer than `limit`. */
static int64_t even_part(int64_t length, int64_t limit) {
    return divide_up(length, divide_up(length, max_i64(limit, 1)));
}

static struct extent region_within(struct extent whole, int64_t positions) {
    struct extent size;
    int64_t widest = max_i64(min_i64(REGION_COLUMNS, positions), positions / whole.rows);
    size.columns = even_part(whole.columns, widest);
    size.rows = even_part(whole.rows, positions / size.columns);
    size.images = even_part(whole.images, positions / (size.rows * size.columns));
    return size;
}

static int64_t pixel_floats(const struct tiling *tiling) {
    if (tiling->order == STAGE_PLANES) {
        return tiling->channels;
    }
    return tiling->channels > DENSE_CHANNELS ? odd_lines(tiling->channels)
                                             : round_up(tiling->channels, LANES);
}

static double floats_to_stage(const struct tiling *tiling) {
    return (double)max_i64(pixel_floats(tiling), 1) * (double)tiling->largest.images *
           (double)staged_length(tiling->y, tiling->largest.rows) *
           (double)staged_length(tiling->x, tiling->largest.columns);
}

struct tiling tiling_make(int64_t images, int64_t channels, struct sweep y, struct sweep x,
                          enum stage_order order, int64_t positions) {
    struct tiling tiling = {.y = y,
                            .x = x,
                            .channels = channels,
                            .order = order,
                            .whole = {images, y.positions, x.positions}};
    tiling.largest = region_within(tiling.whole, positions);
    while (positions > 1 && floats_to_stage(&tiling) >
                                (positions > FEW_POSITIONS ? STAGE_FLOATS : LARGE_STAGE_FLOATS)) {
        positions /= 2;
        tiling.largest = region_within(tiling.whole, positions);
    }
    tiling.parts = (struct extent){divide_up(images, tiling.largest.images),
                                   divide_up(y.positions, tiling.largest.rows),
                                   divide_up(x.positions, tiling.largest.columns)};
    tiling.count = extent_count(tiling.parts);
    if (floats_to_stage(&tiling) > HOPELESS_FLOATS) {
        tiling.stage_floats = (int64_t)HOPELESS_FLOATS;
        return tiling;
    }
    struct extent staged = {tiling.largest.images, staged_length(y, tiling.largest.rows),
                            staged_length(x, tiling.largest.columns)};
    if (order == STAGE_PLANES) {
        tiling.strides = dense_strides(staged, 1);
        tiling.channel_stride = odd_lines(extent_count(staged));
        tiling.stage_floats = channels * tiling.channel_stride + round_up(2 * LANES, LINE_FLOATS);
    } else {
        tiling.strides = dense_strides(staged, pixel_floats(&tiling));
        tiling.channel_stride = 1;
        tiling.stage_floats = round_up(staged.images * tiling.strides.images, LINE_FLOATS);
    }
    return tiling;
}

struct region tiling_region(const struct tiling *tiling, int64_t index) {
    struct extent parts = tiling->parts, largest = tiling->largest, whole = tiling->whole;
    struct extent start = {index / parts.columns / parts.rows * largest.images,
                           index / parts.columns % parts.rows * largest.rows,
                           index % parts.columns * largest.columns};
    return (struct region){start,
                           {min_i64(largest.images, whole.images - start.images),
                            min_i64(largest.rows, whole.rows - start.rows),
                            min_i64(largest.columns, whole.columns - start.columns)}};
}

/* The part of a staged row or column that lies inside the source. */
struct overlap {
    int64_t staged, source, count;
    int64_t length; /* with the padding */
};

static struct overlap find_overlap(struct sweep sweep, int64_t start, int64_t positions,
                                   int64_t source_length) {
    int64_t low = sweep.origin + start * sweep.stride - reach_back(sweep);
    int64_t length = staged_length(sweep, positions);
    int64_t first = max_i64(low, 0);
    int64_t count = max_i64(min_i64(low + length, source_length) - first, 0);
    return (struct overlap){first - low, first, count, length};
}

ALWAYS_INLINE void copy_rows(hst_dtype dtype, hst_dtype rounding, float *to, int64_t to_stride,
                             const void *from, int64_t from_stride, int64_t rows, int64_t columns,
                             int64_t lookahead) {
    int64_t whole = columns - columns % LANES;
    for (int64_t row = 0; row < rows; row++, to += to_stride) {
        prefetch_past(from, row * from_stride * dtype_size(dtype) + lookahead);
        for (int64_t i = 0; i < whole; i += LANES) {
            vf32 value = vf32_load_as(dtype, from, row * from_stride + i);
            vf32_store(to + i, vf32_round_to(rounding, value));
        }
        vf32 tail = vf32_load_part(dtype, from, row * from_stride + whole, columns % LANES);
        vf32_store_part(HST_F32, to, whole, columns % LANES, vf32_round_to(rounding, tail));
    }
}

static void gather_rows(const struct array *source, const void *from, hst_dtype compute, float *to,
                        int64_t to_stride, int64_t rows, int64_t columns) {
    const int64_t *strides = source->strides;
    for (int64_t row = 0; row < rows; row++, to += to_stride) {
        for (int64_t i = 0; i < columns; i += LANES) {
            vf32 value = vf32_load_strided(source->dtype, from, row * strides[2] + i * strides[3],
                                           strides[3], columns - i);
            vf32_store_part(HST_F32, to, i, columns - i, vf32_round_to(compute, value));
        }
    }
}

static void stage_plane(const struct tiling *tiling, const struct array *source, int64_t plane,
                        struct overlap y, struct overlap x, hst_dtype compute, float *stage) {
    float *to = stage + y.staged * tiling->strides.rows + x.staged;
    int64_t stride = source->strides[2];
    const void *from = array_at(source, plane + y.source * stride + x.source * source->strides[3]);
    int64_t next = source->strides[1] * dtype_size(source->dtype); /* the next plane */
    if (source->strides[3] != 1) {
        gather_rows(source, from, compute, to, tiling->strides.rows, y.count, x.count);
    } else if (source->dtype != compute) {
        copy_rows(source->dtype, compute, to, tiling->strides.rows, from, stride, y.count, x.count,
                  next);
    } else if (compute == HST_F16) {
        copy_rows(HST_F16, HST_F32, to, tiling->strides.rows, from, stride, y.count, x.count, next);
    } else if (compute == HST_BF16) {
        copy_rows(HST_BF16, HST_F32, to, tiling->strides.rows, from, stride, y.count, x.count,
                  next);
    } else {
        copy_rows(HST_F32, HST_F32, to, tiling->strides.rows, from, stride, y.count, x.count, next);
    }
}

static void fill(float *to, int64_t floats, float value) {
    for (int64_t i = 0; i < floats; i += LANES) {
        vf32_store(to + i, vf32_splat(value));
    }
}

static void pad_pixels(const struct tiling *tiling, int64_t images, struct overlap y,
                       struct overlap x, float padding, float *stage) {
    struct extent strides = tiling->strides;
    for (int64_t image = 0; image < images; image++) {
        for (int64_t row = 0; row < y.length; row++) {
            float *to = stage + image * strides.images + row * strides.rows;
            bool is_inside = row >= y.staged && row < y.staged + y.count && x.count > 0;
            int64_t before = is_inside ? x.staged : 0, after = is_inside ? before + x.count : 0;
            fill(to, before * strides.columns, padding);
            fill(to + after * strides.columns, (x.length - after) * strides.columns, padding);
        }
    }
}

void tiling_stage(const struct tiling *tiling, struct region region, const struct array *source,
                  int64_t first_channel, hst_dtype compute, float padding, float *stage) {
    struct overlap y =
        find_overlap(tiling->y, region.start.rows, region.size.rows, source->sizes[2]);
    struct overlap x =
        find_overlap(tiling->x, region.start.columns, region.size.columns, source->sizes[3]);
    int64_t images = y.count > 0 && x.count > 0 ? region.size.images : 0;
    if (tiling->order != STAGE_PLANES) {
        pad_pixels(tiling, region.size.images, y, x, padding, stage);
        if (images > 0) {
            struct extent strides = tiling->strides;
            struct patch inside = {
                .data = stage + y.staged * strides.rows + x.staged * strides.columns,
                .strides = strides,
                .region = {{region.start.images, y.source, x.source}, {images, y.count, x.count}},
                .first_channel = first_channel,
                .channels = min_i64(tiling->channels, source->sizes[1] - first_channel),
            };
            patch_load(&inside, source, compute);
        }
        return;
    }
    bool is_padded = y.count < y.length || x.count < x.length;
    for (int64_t channel = 0; channel < tiling->channels; channel++) {
        float *planes = stage + channel * tiling->channel_stride;
        fill(planes, is_padded ? tiling->channel_stride : 0, padding);
        for (int64_t image = 0; image < images; image++) {
            int64_t plane = (region.start.images + image) * source->strides[0] +
                            (first_channel + channel) * source->strides[1];
            stage_plane(tiling, source, plane, y, x, compute,
                        planes + image * tiling->strides.images);
        }
    }
}

void tiling_list_taps(const struct tiling *tiling, bool channels_last, int64_t *offsets) {
    struct sweep y = tiling->y, x = tiling->x;
    int64_t depth = tiling_depth(tiling), taps = y.taps * x.taps;
    for (int64_t tap = 0; tap < taps; tap++) {
        int64_t offset = (reach_back(y) + tap / x.taps * y.dilation) * tiling->strides.rows +
                         (reach_back(x) + tap % x.taps * x.dilation) * tiling->strides.columns;
        for (int64_t channel = 0; channel < depth; channel++) {
            offsets[channels_last ? tap * depth + channel : channel * taps + tap] =
                offset + channel * tiling->channel_stride;
        }
    }
}

void tiling_list_positions(const struct tiling *tiling, struct region region, int64_t *offsets) {
    int64_t stride = tiling->x.stride * tiling->strides.columns;
    for (int64_t image = 0; image < region.size.images; image++) {
        for (int64_t row = 0; row < region.size.rows; row++) {
            int64_t first = tiling_staged_row(tiling, image, row);
            for (int64_t column = 0; column < region.size.columns; column++) {
                *offsets++ = first + column * stride;
            }
        }
    }
}

int64_t tiling_list_segments(const struct tiling *tiling, struct region region,
                             const struct array *placed, struct segment *segments) {
    const int64_t *strides = placed->strides;
    struct extent start = region.start, size = region.size;
    int64_t count = 0;
    for (int64_t image = 0; image < size.images; image++) {
        for (int64_t row = 0; row < size.rows; row++) {
            int64_t first = (start.images + image) * strides[0] + (start.rows + row) * strides[2];
            for (int64_t column = 0; column < size.columns; column += LANES) {
                segments[count++] = (struct segment){
                    .staged = tiling_staged_row(tiling, image, row) + column * tiling->x.stride,
                    .placed = first + (start.columns + column) * strides[3],
                    .count = min_i64(size.columns - column, LANES),
                };
            }
        }
    }
    return count;
}
