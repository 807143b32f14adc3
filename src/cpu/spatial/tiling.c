#include "cpu/spatial/tiling.h"

#include <stdlib.h>

enum {
    LINE_FLOATS = 16,
    /* Half of a small second-level cache. Regions shrink until their stage fits. */
    STAGE_FLOATS = 1 << 16,
    /* Below this many positions, the weights that a region streams cost more than a large stage. */
    FEW_POSITIONS = 64,
    LARGE_STAGE_FLOATS = 1 << 22,
    /* A wider region would have few rows, and stage the rows round it too often. */
    REGION_COLUMNS = 64,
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

static double floats_to_stage(const struct tiling *tiling) {
    return (double)max_i64(tiling->channels, 1) * (double)tiling->largest.images *
           (double)staged_length(tiling->y, tiling->largest.rows) *
           (double)staged_length(tiling->x, tiling->largest.columns);
}

struct tiling tiling_make(int64_t images, int64_t channels, struct sweep y, struct sweep x) {
    struct tiling tiling = {
        .y = y, .x = x, .channels = channels, .whole = {images, y.positions, x.positions}};
    for (int64_t positions = REGION_POSITIONS; positions > 0; positions /= 2) {
        tiling.largest = region_within(tiling.whole, positions);
        if (floats_to_stage(&tiling) <=
            (positions > FEW_POSITIONS ? STAGE_FLOATS : LARGE_STAGE_FLOATS)) {
            break;
        }
    }
    tiling.parts = (struct extent){divide_up(images, tiling.largest.images),
                                   divide_up(y.positions, tiling.largest.rows),
                                   divide_up(x.positions, tiling.largest.columns)};
    tiling.count = extent_count(tiling.parts);
    if (floats_to_stage(&tiling) > HOPELESS_FLOATS) {
        tiling.stage_floats = (int64_t)HOPELESS_FLOATS;
        return tiling;
    }
    tiling.row_stride = staged_length(x, tiling.largest.columns);
    tiling.image_stride = staged_length(y, tiling.largest.rows) * tiling.row_stride;
    /* An odd number of lines, so that the channels fall in different cache sets. */
    tiling.channel_stride =
        (divide_up(tiling.largest.images * tiling.image_stride, LINE_FLOATS) | 1) * LINE_FLOATS;
    tiling.stage_floats = channels * tiling.channel_stride + round_up(2 * LANES, LINE_FLOATS);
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
    bool is_padded;
};

static struct overlap find_overlap(struct sweep sweep, int64_t start, int64_t positions,
                                   int64_t source_length) {
    int64_t low = sweep.origin + start * sweep.stride - reach_back(sweep);
    int64_t length = staged_length(sweep, positions);
    int64_t first = max_i64(low, 0);
    int64_t count = max_i64(min_i64(low + length, source_length) - first, 0);
    return (struct overlap){first - low, first, count, count < length};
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

static void stage_plane(const struct tiling *tiling, const struct array *source, int64_t plane,
                        struct overlap y, struct overlap x, hst_dtype compute, float *stage) {
    float *to = stage + y.staged * tiling->row_stride + x.staged;
    int64_t stride = source->strides[2];
    const void *from = array_at(source, plane + y.source * stride + x.source);
    int64_t next = source->strides[1] * dtype_size(source->dtype); /* the next plane */
    if (source->dtype != compute) {
        copy_rows(source->dtype, compute, to, tiling->row_stride, from, stride, y.count, x.count,
                  next);
    } else if (compute == HST_F16) {
        copy_rows(HST_F16, HST_F32, to, tiling->row_stride, from, stride, y.count, x.count, next);
    } else if (compute == HST_BF16) {
        copy_rows(HST_BF16, HST_F32, to, tiling->row_stride, from, stride, y.count, x.count, next);
    } else {
        copy_rows(HST_F32, HST_F32, to, tiling->row_stride, from, stride, y.count, x.count, next);
    }
}

void tiling_stage(const struct tiling *tiling, struct region region, const struct array *source,
                  int64_t first_channel, hst_dtype compute, float padding, float *stage) {
    struct overlap y =
        find_overlap(tiling->y, region.start.rows, region.size.rows, source->sizes[2]);
    struct overlap x =
        find_overlap(tiling->x, region.start.columns, region.size.columns, source->sizes[3]);
    int64_t padded = y.is_padded || x.is_padded ? tiling->channel_stride : 0;
    int64_t images = y.count > 0 && x.count > 0 ? region.size.images : 0;
    for (int64_t channel = 0; channel < tiling->channels; channel++) {
        float *planes = stage + channel * tiling->channel_stride;
        for (int64_t i = 0; i < padded; i += LANES) {
            vf32_store(planes + i, vf32_splat(padding));
        }
        for (int64_t image = 0; image < images; image++) {
            int64_t plane = (region.start.images + image) * source->strides[0] +
                            (first_channel + channel) * source->strides[1];
            stage_plane(tiling, source, plane, y, x, compute,
                        planes + image * tiling->image_stride);
        }
    }
}

void tiling_list_taps(const struct tiling *tiling, int64_t *offsets) {
    struct sweep y = tiling->y, x = tiling->x;
    for (int64_t channel = 0; channel < tiling->channels; channel++) {
        for (int64_t i = 0; i < y.taps; i++) {
            int64_t row = channel * tiling->channel_stride +
                          (reach_back(y) + i * y.dilation) * tiling->row_stride;
            for (int64_t j = 0; j < x.taps; j++) {
                *offsets++ = row + reach_back(x) + j * x.dilation;
            }
        }
    }
}

void tiling_list_positions(const struct tiling *tiling, struct region region, int64_t *offsets) {
    int64_t stride = tiling->x.stride;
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
                             const struct array *placed, bool joins_rows,
                             struct segment *segments) {
    const int64_t *strides = placed->strides;
    struct extent start = region.start, size = region.size;
    if (joins_rows && strides[2] == size.columns * strides[3]) {
        size = (struct extent){size.images, 1, size.rows * size.columns};
    }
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
