#include "cpu/spatial/product.h"

enum {
    MAX_VECTORS = LANES == 16 ? 4 : 2,
    /* Each row of a tile holds a pointer in a general register, and x86-64 has ten to spare. */
    MAX_ROWS = 10,
    /* The fewest that hide the latency of a multiply-add, on two vectors. */
    FEW_ROWS = 4,
    /* The part of b that one pass over the rows uses stays in the first-level cache. */
    PASS_FLOATS = 4608,
};

/* As many rows as leave vector registers for one step of b and one element of a. */
ALWAYS_INLINE int tile_rows(int vectors) {
    return (int)min_i64(6 * MAX_VECTORS / vectors, MAX_ROWS);
}

/* Rows past the end repeat the last one and are not stored. Each pass sums from zero, so rounding
 * errors grow with the length of a pass plus their number, and not with the product of the two. */
ALWAYS_INLINE void multiply_tile(const struct offset_product *pass, int64_t row, int64_t column,
                                 int rows, int vectors, bool is_lanewise) {
    const int64_t width = pass->width, rows_left = pass->row_count - row;
    const float *a[MAX_ROWS];
    vf32 sums[MAX_ROWS][MAX_VECTORS];
    UNROLLED
    for (int i = 0; i < rows; i++) {
        a[i] = pass->a + pass->rows[row + min_i64(i, rows_left - 1)] + (is_lanewise ? column : 0);
        /* Otherwise the compiler keeps the offsets, and adds the base again at every step. */
        __asm__("" : "+r"(a[i]));
        UNROLLED
        for (int j = 0; j < vectors; j++) {
            sums[i][j] = vf32_splat(0);
        }
    }

    const float *b = pass->b + column;
    const int64_t *end = pass->steps + pass->step_count;
    for (const int64_t *step = pass->steps; step != end; step++, b += width) {
        vf32 b_row[MAX_VECTORS];
        UNROLLED
        for (int j = 0; j < vectors; j++) {
            b_row[j] = vf32_load(b + j * LANES);
        }
        UNROLLED
        for (int i = 0; i < rows; i++) {
            vf32 a_element = vf32_splat(a[i][*step]);
            UNROLLED
            for (int j = 0; j < vectors; j++) {
                vf32 left = is_lanewise ? vf32_load(a[i] + *step + j * LANES) : a_element;
                sums[i][j] = vf32_accumulate(sums[i][j], left, b_row[j]);
            }
        }
    }

    float *target = pass->sums + row * width + column;
    const bool accumulates = pass->accumulates;
    UNROLLED
    for (int i = 0; i < rows; i++) {
        if (i < rows_left) {
            UNROLLED
            for (int j = 0; j < vectors; j++) {
                float *at = target + i * width + j * LANES;
                vf32_store(at, accumulates ? vf32_load(at) + sums[i][j] : sums[i][j]);
            }
        }
    }
}

ALWAYS_INLINE void multiply_columns(const struct offset_product *pass, int64_t column,
                                    int vectors) {
    const int rows = tile_rows(vectors);
    int64_t row = 0;
    /* The last rows go in short tiles, if those cover them with less waste. */
    for (int64_t left = pass->row_count; !pass->is_lanewise && left > 0; left -= rows) {
        if (left <= FEW_ROWS || (left > rows && left <= 2 * FEW_ROWS)) {
            break;
        }
        multiply_tile(pass, row, column, rows, vectors, false);
        row += rows;
    }
    for (; row < pass->row_count; row += FEW_ROWS) {
        if (pass->is_lanewise) {
            multiply_tile(pass, row, column, FEW_ROWS, vectors, true);
        } else {
            multiply_tile(pass, row, column, FEW_ROWS, vectors, false);
        }
    }
}

static void multiply_pass(const struct offset_product *pass) {
    for (int64_t column = 0; column < pass->width; column += MAX_VECTORS * LANES) {
        int64_t vectors = (pass->width - column) / LANES;
        if (vectors >= MAX_VECTORS) {
            multiply_columns(pass, column, MAX_VECTORS);
        } else if (MAX_VECTORS > 3 && vectors == 3) {
            multiply_columns(pass, column, 3);
        } else if (MAX_VECTORS > 2 && vectors == 2) {
            multiply_columns(pass, column, 2);
        } else {
            multiply_columns(pass, column, 1);
        }
    }
}

void offset_product_run(const struct offset_product *product) {
    int64_t passes = max_i64(divide_up(product->step_count * product->width, PASS_FLOATS), 1);
    struct offset_product pass = *product;
    for (int64_t left = product->step_count; passes > 0; passes--, left -= pass.step_count) {
        pass.step_count = divide_up(left, passes);
        multiply_pass(&pass);
        pass.steps += pass.step_count;
        pass.b += pass.step_count * pass.width;
        pass.accumulates = true;
    }
}
