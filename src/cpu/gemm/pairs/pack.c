#include "cpu/gemm/pairs/pack.h"

enum {
    SQUARE_DEPTH = 2 * LANES
};

/* A block of a, or one of b transposed, so that each of its lines runs along k. */
struct operand {
    struct matrix matrix;
    int64_t lines, depth;
    bool is_b;
};

/* The pairs of two vectors whose lanes hold the earlier and the later steps. */
ALWAYS_INLINE vf32 pair_up(vf32 earlier, vf32 later) {
    return (vf32)((vf32_to_upper_bf16(earlier) & 0xFFFF0000u) | vf32_to_upper_bf16(later) >> 16);
}

/* The pairs of two vectors that hold consecutive steps. */
ALWAYS_INLINE vf32 pair_neighbours(vf32 low, vf32 high) {
    vu64 parts[] = {(vu64)(vf32_to_upper_bf16(low) & 0xFFFF0000u),
                    (vu64)(vf32_to_upper_bf16(high) & 0xFFFF0000u)};
    return vf32_even_lanes((vf32)(parts[0] | parts[0] >> 48), (vf32)(parts[1] | parts[1] >> 48));
}

/* LANES pairs of one line, whose steps are contiguous. */
ALWAYS_INLINE vf32 load_along(hst_dtype dtype, const void *data, int64_t index) {
    if (dtype != HST_BF16)
        return pair_neighbours(vf32_load_as(dtype, data, index),
                               vf32_load_as(dtype, data, index + LANES));
    vu32 pairs;
    memcpy(&pairs, (const uint16_t *)data + index, sizeof pairs);
    return (vf32)(pairs << 16 | pairs >> 16);
}

/* One pair of each of LANES contiguous lines. */
ALWAYS_INLINE vf32 load_across(hst_dtype dtype, const void *data, int64_t index, int64_t stride) {
    vf32 earlier = vf32_load_as(dtype, data, index);
    vf32 later = vf32_load_as(dtype, data, index + stride);
    return dtype == HST_BF16 ? (vf32)((vu32)earlier | (vu32)later >> 16) : pair_up(earlier, later);
}

/* Whether a square is read a line at a time, and not a pair at a time. */
static bool reads_along(const struct matrix *matrix) {
    return matrix->column_stride == 1 || matrix->row_stride != 1;
}

ALWAYS_INLINE void load_whole(vf32 square[LANES], const struct matrix *matrix, int64_t line,
                              int64_t step, hst_dtype dtype) {
    int64_t index = matrix_index(matrix, line, step);
    if (reads_along(matrix)) {
        for (int i = 0; i < LANES; i++, index += matrix->row_stride)
            square[i] = load_along(dtype, matrix->data, index);
    } else {
        for (int i = 0; i < LANES; i++, index += 2 * matrix->column_stride)
            square[i] = load_across(dtype, matrix->data, index, matrix->column_stride);
    }
}

/* A square at an edge, or with no unit stride. */
static void load_any(vf32 square[LANES], const struct operand *operand, int64_t line,
                     int64_t step) {
    const struct matrix *matrix = &operand->matrix;
    int64_t lines = operand->lines - line;
    int64_t depth = operand->depth - step;
    int64_t stride = matrix->column_stride;
    bool along = reads_along(matrix);
    int64_t filled = min_i64(along ? lines : divide_up(depth, 2), LANES);
    for (int64_t i = filled; i < LANES; i++)
        square[i] = vf32_splat(0);
    for (int i = 0; i < filled; i++) {
        vf32 parts[2];
        for (int part = 0; part < 2; part++) {
            int64_t row = along ? i : 0;
            int64_t column = along ? part * LANES : 2 * i + part;
            int64_t count = column >= depth ? 0 : along ? depth - column : lines;
            parts[part] = vf32_load_strided(matrix->dtype, matrix->data,
                                            matrix_index(matrix, line + row, step + column),
                                            along ? stride : 1, count);
        }
        square[i] = along ? pair_neighbours(parts[0], parts[1]) : pair_up(parts[0], parts[1]);
    }
}

static void pack_square(float *target, const struct operand *operand, int64_t line, int64_t step) {
    const struct matrix *matrix = &operand->matrix;
    vf32 square[LANES];
    if (line + LANES > operand->lines || step + SQUARE_DEPTH > operand->depth ||
        (matrix->column_stride != 1 && matrix->row_stride != 1))
        load_any(square, operand, line, step);
    else if (matrix->dtype == HST_BF16)
        load_whole(square, matrix, line, step, HST_BF16);
    else if (matrix->dtype == HST_F32)
        load_whole(square, matrix, line, step, HST_F32);
    else
        load_whole(square, matrix, line, step, HST_F16);

    /* A vector of packed a lies along a line, and one of packed b across lines. */
    if (reads_along(matrix) == operand->is_b)
        vf32_transpose(square);
    int64_t stride = operand->is_b ? PANEL_COLUMNS : PAIRS_A_STRIDE;
    if (operand->is_b)
        target += line / PANEL_COLUMNS * pairs_panel_size(operand->depth) + step / 2 * stride +
                  line % PANEL_COLUMNS;
    else
        target += line * stride + step / 2;
    for (int i = 0; i < LANES; i++)
        vf32_store(target + i * stride, square[i]);
}

/* Takes the squares in the order of the source's memory. */
static void pack(float *target, struct matrix matrix, struct block block, bool is_b) {
    if (block.columns == 0)
        return;
    matrix.data = matrix_address(&matrix, block.row, block.column);
    struct operand operand = {matrix, block.rows, block.columns, is_b};
    if (reads_along(&matrix)) {
        for (int64_t line = 0; line < operand.lines; line += LANES)
            for (int64_t step = 0; step < operand.depth; step += SQUARE_DEPTH)
                pack_square(target, &operand, line, step);
    } else {
        for (int64_t step = 0; step < operand.depth; step += SQUARE_DEPTH)
            for (int64_t line = 0; line < operand.lines; line += LANES)
                pack_square(target, &operand, line, step);
    }
}

void pairs_pack_a(float *target, const struct matrix *a, struct block block) {
    pack(target, *a, block, false);
}

void pairs_pack_b(float *target, const struct matrix *b, struct block block) {
    struct block transposed = {block.column, block.row, block.columns, block.rows};
    pack(target, matrix_transposed(*b), transposed, true);
}
