#include "cpu/attention/tiles.h"

#include "cpu/gemm/microkernel.h"
#include "cpu/gemm/pack.h"

#include <math.h>

void tile_load(struct cached target, struct rows source, enum orientation orientation) {
    struct matrix matrix = stack_at(source.stack, source.index);
    int64_t width = stack_columns(source.stack);
    struct block block = {source.first, 0, source.count, width};
    if (orientation == TRANSPOSED) {
        matrix = matrix_transposed(matrix);
        block = (struct block){0, source.first, width, source.count};
    }
    gemm_pack((struct panels){target.data, target.row_stride, 0}, &matrix, block, HST_F32);
}

void tile_store(struct rows target, struct cached source, float factor) {
    struct matrix matrix = stack_at(target.stack, target.index);
    int64_t width = stack_columns(target.stack);
    for (int64_t i = 0; i < target.count; i++) {
        for (int64_t j = 0; j < width; j += LANES) {
            vf32_store_part(matrix.dtype, matrix.data, (target.first + i) * matrix.row_stride + j,
                            width - j, vf32_load(cached_row(source, i) + j) * factor);
        }
    }
}

ALWAYS_INLINE void multiply_registers(const struct product *product, int64_t row, int64_t column,
                                      int rows, int vectors) {
    struct cached a = cached_from_row(product->a, row);
    struct cached b = product->b;
    struct cached target = cached_from_row(product->target, row);
    b.data += column;
    target.data += column;

    vf32 sums[TILE_ROWS][TILE_VECTORS];
    UNROLLED
    for (int i = 0; i < rows; i++) {
        UNROLLED
        for (int j = 0; j < vectors; j++) {
            sums[i][j] =
                product->adds ? vf32_load(cached_row(target, i) + j * LANES) : vf32_splat(0);
        }
    }
    for (int64_t left = product->depth; left > 0; left--) {
        vf32 b_row[TILE_VECTORS];
        UNROLLED
        for (int j = 0; j < vectors; j++) {
            b_row[j] = vf32_load(b.data + j * LANES);
        }
        UNROLLED
        for (int i = 0; i < rows; i++) {
            vf32 a_element = vf32_splat(*cached_row(a, i));
            UNROLLED
            for (int j = 0; j < vectors; j++) {
                sums[i][j] = vf32_accumulate(sums[i][j], a_element, b_row[j]);
            }
        }
        a.data += a.column_stride;
        b.data += b.row_stride;
    }
    UNROLLED
    for (int i = 0; i < rows; i++) {
        UNROLLED
        for (int j = 0; j < vectors; j++) {
            vf32_store(cached_row(target, i) + j * LANES, sums[i][j]);
        }
    }
}

/* Goes down some columns, whose part of b meanwhile stays in the first-level cache. */
ALWAYS_INLINE void multiply_columns(const struct product *product, int64_t column, int vectors) {
    int64_t row = 0;
    for (; row + TILE_ROWS <= product->rows; row += TILE_ROWS) {
        multiply_registers(product, row, column, TILE_ROWS, vectors);
    }
    for (; row + 2 <= product->rows; row += 2) {
        multiply_registers(product, row, column, 2, vectors);
    }
    if (row < product->rows) {
        multiply_registers(product, row, column, 1, vectors);
    }
}

void tile_multiply(const struct product *product) {
    for (int64_t column = 0; column < product->columns; column += TILE_COLUMNS) {
        int64_t vectors = divide_up(product->columns - column, LANES);
        if (vectors >= TILE_VECTORS) {
            multiply_columns(product, column, TILE_VECTORS);
        } else if (TILE_VECTORS > 3 && vectors == 3) {
            multiply_columns(product, column, 3);
        } else if (TILE_VECTORS > 2 && vectors == 2) {
            multiply_columns(product, column, 2);
        } else {
            multiply_columns(product, column, 1);
        }
    }
}

static vi32 load_flags(const uint8_t *flags, int64_t stride, int64_t count) {
    vu8 bytes = {0};
    if (stride == 1 && count >= LANES) {
        memcpy(&bytes, flags, LANES);
    } else {
        for (int lane = 0; lane < min_i64(count, LANES); lane++) {
            bytes[lane] = flags[lane * stride];
        }
    }
    return vu32_widen(__builtin_convertvector(bytes, vu16)) != 0;
}

static void apply_mask(const struct attention *a, struct strip strip, struct cached scores) {
    struct matrix mask = stack_broadcast_at(a->mask, a->query, strip.head);
    for (int64_t i = 0; i < strip.queries; i++) {
        float *row = cached_row(scores, i);
        for (int64_t j = 0; j < strip.keys; j += LANES) {
            int64_t index = matrix_index(&mask, strip.first_query + i, strip.first_key + j);
            int64_t count = strip.keys - j;
            vf32 x = vf32_load(row + j);
            if (mask.dtype == HST_BOOL) {
                vi32 is_seen = load_flags((uint8_t *)mask.data + index, mask.column_stride, count);
                x = vf32_select(is_seen, x, vf32_splat(-INFINITY));
            } else {
                x += vf32_load_strided(mask.dtype, mask.data, index, mask.column_stride, count);
            }
            vf32_store(row + j, x);
        }
    }
}

void strip_scores(const struct attention *a, struct strip strip, struct cached scores,
                  struct cached queries, struct cached key_columns) {
    tile_multiply(&(struct product){scores, queries, key_columns, strip.queries, strip.keys,
                                    a->key_width, false});
    if (a->mask) {
        apply_mask(a, strip, scores);
    }
    for (int64_t i = 0; i < strip.queries; i++) {
        float *row = cached_row(scores, i);
        int64_t visible = visible_keys(a, strip.first_query + i) - strip.first_key;
        visible = max_i64(min_i64(visible, strip.keys), 0);
        for (int64_t j = visible - visible % LANES; j < strip.keys; j += LANES) {
            vf32_store(row + j, vf32_select(vi32_first_lanes((int)(visible - j)),
                                            vf32_load(row + j), vf32_splat(-INFINITY)));
        }
    }
}

void strip_dropout(const struct attention *a, struct strip strip, int64_t row,
                   float factors[BLOCK_KEYS]) {
    _Static_assert(BLOCK_KEYS % WORDS_PER_DRAW == 0, "whole draws fill a row");
    int64_t first = dropout_word(a, strip.head, strip.first_query + row, strip.first_key);
    vf32 kept = vf32_splat((float)a->keep_scale);
    for (int64_t j = 0; j < strip.keys; j += WORDS_PER_DRAW) {
        vu32 words[2];
        random_words(a->stream, first + j, words);
        for (int half = 0; half < 2; half++) {
            vf32_store(factors + j + half * LANES,
                       vf32_select(words[half] < a->drop_threshold, vf32_splat(0), kept));
        }
    }
}
