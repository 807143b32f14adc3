#include "cpu/gemm/pack.h"

/* How far ahead of a row-wise copy memory is requested. The hardware cannot guess the next row. */
enum {
    PREFETCH_ROWS = 4
};

ALWAYS_INLINE void pack_rows(struct panels target, struct matrix source, int64_t rows,
                             int64_t columns, hst_dtype dtype, hst_dtype rounding) {
    for (int64_t row = 0; row < rows; row++) {
        float *panel_row = target.data + row * target.width;
        for (int64_t start = 0; start < columns; start += target.width) {
            int64_t index = row * source.row_stride + start;
            int64_t count = min_i64(target.width, columns - start);
            int64_t j = 0;
            for (; j + LANES <= count; j += LANES) {
                prefetch_element(dtype, source.data, index + j + PREFETCH_ROWS * source.row_stride);
                vf32 value = vf32_load_as(dtype, source.data, index + j);
                vf32_store(panel_row + j, vf32_round_to(rounding, value));
            }
            if (j < count) {
                vf32 value = vf32_load_part(dtype, source.data, index + j, count - j);
                vf32_store(panel_row + j, vf32_round_to(rounding, value));
            }
            panel_row += target.stride;
        }
    }
}

/* Up to LANES rows of up to LANES contiguous columns. */
static void pack_edge(float *target, int64_t width, const struct matrix *source, struct block edge,
                      hst_dtype rounding) {
    vf32 square[LANES];
    for (int j = 0; j < LANES; j++) {
        int64_t index = matrix_index(source, edge.row, edge.column + j);
        int64_t count = j < edge.columns ? edge.rows : 0;
        square[j] =
            vf32_round_to(rounding, vf32_load_part(source->dtype, source->data, index, count));
    }
    vf32_transpose(square);
    for (int64_t i = 0; i < edge.rows; i++)
        vf32_store(target + i * width, square[i]);
}

/* Walks down LANES contiguous columns at a time, and requests the next LANES as it goes. */
ALWAYS_INLINE void pack_columns(struct panels target, struct matrix source, int64_t rows,
                                int64_t columns, hst_dtype dtype, hst_dtype rounding) {
    int64_t stride = source.column_stride;
    int64_t offset = 0; /* of `column` within its panel */
    for (int64_t column = 0; column < columns; column += LANES, offset += LANES) {
        if (offset == target.width) {
            target.data += target.stride;
            offset = 0;
        }
        for (int64_t row = 0; row < rows; row += LANES) {
            float *corner = target.data + row * target.width + offset;
            if (row + LANES > rows || column + LANES > columns) {
                struct block edge = {row, column, min_i64(LANES, rows - row),
                                     min_i64(LANES, columns - column)};
                pack_edge(corner, target.width, &source, edge, rounding);
                continue;
            }
            int64_t index = column * stride + row;
            vf32 square[LANES];
            load_square(square, dtype, rounding, source.data, index, stride);
            for (int j = 0; j < LANES; j++)
                prefetch_element(dtype, source.data, index + (LANES + j) * stride);
            vf32_transpose(square);
            UNROLLED
            for (int i = 0; i < LANES; i++, corner += target.width)
                vf32_store(corner, square[i]);
        }
    }
}

static void pack_strided(struct panels target, struct matrix source, int64_t rows, int64_t columns,
                         hst_dtype rounding) {
    for (int64_t column = 0; column < columns; column += LANES) {
        float *top = target.data + column / target.width * target.stride + column % target.width;
        for (int64_t row = 0; row < rows; row++) {
            vf32 value =
                vf32_load_strided(source.dtype, source.data, matrix_index(&source, row, column),
                                  source.column_stride, columns - column);
            vf32_store(top + row * target.width, vf32_round_to(rounding, value));
        }
    }
}

ALWAYS_INLINE void pack_as(struct panels target, struct matrix source, int64_t rows,
                           int64_t columns, hst_dtype dtype, hst_dtype rounding) {
    if (source.column_stride == 1)
        pack_rows(target, source, rows, columns, dtype, rounding);
    else
        pack_columns(target, source, rows, columns, dtype, rounding);
}

void gemm_pack(struct panels target, const struct matrix *source, struct block block,
               hst_dtype compute) {
    if (block.rows == 0 || block.columns == 0)
        return;
    struct matrix view = *source;
    view.data = matrix_address(source, block.row, block.column);
    hst_dtype dtype = source->dtype;
    hst_dtype rounding = rounding_for(dtype, compute);

    if (view.column_stride != 1 && view.row_stride != 1)
        pack_strided(target, view, block.rows, block.columns, rounding);
    else if (dtype == HST_F32 && rounding == HST_F32)
        pack_as(target, view, block.rows, block.columns, HST_F32, HST_F32);
    else if (dtype == HST_F32 && rounding == HST_F16)
        pack_as(target, view, block.rows, block.columns, HST_F32, HST_F16);
    else if (dtype == HST_F32)
        pack_as(target, view, block.rows, block.columns, HST_F32, HST_BF16);
    else if (dtype == HST_F16 && rounding == HST_F32)
        pack_as(target, view, block.rows, block.columns, HST_F16, HST_F32);
    else if (dtype == HST_F16)
        pack_as(target, view, block.rows, block.columns, HST_F16, HST_BF16);
    else if (rounding == HST_F32)
        pack_as(target, view, block.rows, block.columns, HST_BF16, HST_F32);
    else
        pack_as(target, view, block.rows, block.columns, HST_BF16, HST_F16);
}
