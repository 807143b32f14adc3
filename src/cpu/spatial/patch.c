#include "cpu/spatial/patch.h"

/* The part of one image that a patch holds. */
struct sheet {
    float *patch;
    void *image; /* at the first channel of the first pixel */
    struct extent size, patch_strides;
    int64_t channel_stride, row_stride, column_stride;
    int64_t first_channel, channels;
    const struct array *bias;
    hst_dtype compute;
};

static struct sheet sheet_of(const struct patch *patch, const struct array *images, int64_t index) {
    struct extent start = patch->region.start;
    const int64_t *strides = images->strides;
    int64_t first = (start.images + index) * strides[0] + patch->first_channel * strides[1] +
                    start.rows * strides[2] + start.columns * strides[3];
    return (struct sheet){.patch = patch->data + index * patch->strides.images,
                          .image = array_at(images, first),
                          .size = patch->region.size,
                          .patch_strides = patch->strides,
                          .channel_stride = strides[1],
                          .row_stride = strides[2],
                          .column_stride = strides[3],
                          .first_channel = patch->first_channel,
                          .channels = patch->channels};
}

/* Images with adjacent channels */

ALWAYS_INLINE void load_pixels(hst_dtype dtype, hst_dtype rounding, struct sheet s) {
    int64_t whole = s.channels - s.channels % LANES;
    for (int64_t row = 0; row < s.size.rows; row++) {
        float *to = s.patch + row * s.patch_strides.rows;
        int64_t at = row * s.row_stride;
        for (int64_t column = 0; column < s.size.columns; column++) {
            for (int64_t i = 0; i < whole; i += LANES) {
                vf32_store(to + i, vf32_round_to(rounding, vf32_load_as(dtype, s.image, at + i)));
            }
            if (whole < s.channels) {
                vf32 tail = vf32_load_part(dtype, s.image, at + whole, s.channels - whole);
                vf32_store(to + whole, vf32_round_to(rounding, tail));
            }
            to += s.patch_strides.columns;
            at += s.column_stride;
        }
    }
}

ALWAYS_INLINE void store_pixels(hst_dtype dtype, struct sheet s) {
    for (int64_t row = 0; row < s.size.rows; row++) {
        for (int64_t i = 0; i < s.channels; i += LANES) {
            int64_t count = s.channels - i, at = row * s.row_stride + i;
            vf32 bias = load_bias(s.bias, s.compute, s.first_channel + i, count);
            const float *from = s.patch + row * s.patch_strides.rows + i;
            for (int64_t column = 0; column < s.size.columns; column++) {
                vf32_store_part(dtype, s.image, at, count, vf32_load(from) + bias);
                from += s.patch_strides.columns;
                at += s.column_stride;
            }
        }
    }
}

/* Planes, which are turned in squares of LANES pixels by LANES channels */

/* How many pixels lie evenly spaced in a plane: one row, or all if the rows are whole. */
static int64_t run_length(const struct sheet *s) {
    bool joins_rows = s->row_stride == s->size.columns * s->column_stride;
    return joins_rows ? s->size.rows * s->size.columns : s->size.columns;
}

/* Steps through a sheet's pixels in the patch, in row-major order. */
struct cursor {
    float *pixel;
    int64_t left_in_row;
};

ALWAYS_INLINE float *cursor_next(struct cursor *cursor, const struct sheet *s) {
    if (cursor->left_in_row == 0) {
        cursor->left_in_row = s->size.columns;
        cursor->pixel += s->patch_strides.rows - s->size.columns * s->patch_strides.columns;
    }
    float *pixel = cursor->pixel;
    cursor->pixel += s->patch_strides.columns;
    cursor->left_in_row--;
    return pixel;
}

ALWAYS_INLINE void load_square(hst_dtype dtype, hst_dtype rounding, const struct sheet *s,
                               struct cursor *cursor, int64_t at, int64_t channels,
                               int64_t pixels) {
    vf32 square[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++, at += s->channel_stride) {
        prefetch_past(s->image, at * dtype_size(dtype) + PLANE_LOOKAHEAD);
        square[i] = i < channels
                        ? vf32_round_to(rounding, vf32_load_part(dtype, s->image, at, pixels))
                        : vf32_splat(0);
    }
    vf32_transpose(square);
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        if (i < pixels) {
            vf32_store(cursor_next(cursor, s), square[i]);
        }
    }
}

ALWAYS_INLINE void store_square(hst_dtype dtype, const struct sheet *s, struct cursor *cursor,
                                vf32 bias, int64_t at, int64_t stride, int64_t channels,
                                int64_t pixels) {
    vf32 square[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        square[i] = i < pixels ? vf32_load(cursor_next(cursor, s)) + bias : bias;
    }
    vf32_transpose(square);
    UNROLLED
    for (int i = 0; i < LANES; i++, at += s->channel_stride) {
        if (i < channels) {
            prefetch_past(s->image, at * dtype_size(dtype) + PLANE_LOOKAHEAD);
            store_strided(dtype, s->image, at, stride, pixels, square[i]);
        }
    }
}

/* Squares at an edge are rare, and share one copy of the code. */
static void load_edge(hst_dtype dtype, hst_dtype rounding, const struct sheet *s,
                      struct cursor *cursor, int64_t at, int64_t channels, int64_t pixels) {
    load_square(dtype, rounding, s, cursor, at, channels, pixels);
}

static void store_edge(hst_dtype dtype, const struct sheet *s, struct cursor *cursor, vf32 bias,
                       int64_t at, int64_t channels, int64_t pixels) {
    store_square(dtype, s, cursor, bias, at, s->column_stride, channels, pixels);
}

ALWAYS_INLINE void copy_planes(hst_dtype dtype, hst_dtype rounding, struct sheet s, bool stores) {
    int64_t length = run_length(&s), runs = s.size.rows * s.size.columns / length;
    for (int64_t channel = 0; channel < s.channels; channel += LANES) {
        int64_t channels = s.channels - channel;
        vf32 bias = load_bias(s.bias, s.compute, s.first_channel + channel, channels);
        int64_t whole = channels >= LANES && s.column_stride == 1 ? length - length % LANES : 0;
        struct cursor cursor = {s.patch + channel, s.size.columns};
        for (int64_t run = 0; run < runs; run++) {
            int64_t first = channel * s.channel_stride + run * s.row_stride;
            for (int64_t i = 0; i < whole; i += LANES) {
                if (stores) {
                    store_square(dtype, &s, &cursor, bias, first + i, 1, LANES, LANES);
                } else {
                    load_square(dtype, rounding, &s, &cursor, first + i, LANES, LANES);
                }
            }
            /* Copies, which leave the originals in registers. */
            struct sheet same = s;
            struct cursor rest = cursor;
            for (int64_t i = whole; i < length; i += LANES) {
                int64_t at = first + i * s.column_stride;
                if (stores) {
                    store_edge(dtype, &same, &rest, bias, at, channels, length - i);
                } else {
                    load_edge(dtype, rounding, &same, &rest, at, channels, length - i);
                }
            }
            cursor = rest;
        }
    }
}

ALWAYS_INLINE void load_sheet(hst_dtype dtype, hst_dtype rounding, struct sheet s) {
    if (s.channel_stride == 1) {
        load_pixels(dtype, rounding, s);
    } else {
        copy_planes(dtype, rounding, s, false);
    }
}

ALWAYS_INLINE void store_sheet(hst_dtype dtype, struct sheet s) {
    if (s.channel_stride == 1) {
        store_pixels(dtype, s);
    } else {
        copy_planes(dtype, HST_F32, s, true);
    }
}

void patch_load(const struct patch *patch, const struct array *images, hst_dtype compute) {
    for (int64_t index = 0; index < patch->region.size.images; index++) {
        struct sheet s = sheet_of(patch, images, index);
        if (images->dtype != compute) {
            load_sheet(images->dtype, compute, s);
        } else if (compute == HST_F16) {
            load_sheet(HST_F16, HST_F32, s);
        } else if (compute == HST_BF16) {
            load_sheet(HST_BF16, HST_F32, s);
        } else {
            load_sheet(HST_F32, HST_F32, s);
        }
    }
}

void patch_store(const struct patch *patch, const struct array *images, const struct array *bias,
                 hst_dtype compute) {
    for (int64_t index = 0; index < patch->region.size.images; index++) {
        struct sheet s = sheet_of(patch, images, index);
        s.bias = bias;
        s.compute = compute;
        if (images->dtype == HST_F16) {
            store_sheet(HST_F16, s);
        } else if (images->dtype == HST_BF16) {
            store_sheet(HST_BF16, s);
        } else {
            store_sheet(HST_F32, s);
        }
    }
}
