/* The method for a few rows times a wide matrix, as in generating text. Each element of the wide
 * matrix is used only a few times, so it goes from memory to registers, a square at a time, and is
 * never packed. A product with few columns is done as its transpose. */
#include "cpu/gemm/finish.h"
#include "cpu/gemm/pack.h"

#include <stdalign.h>

enum {
    MAX_WIDTH = 1024,
    MAX_DEPTH = 1024
};

/* sums += few wide, over one slice of k. */
struct slice {
    int64_t rows, depth, width;
    const float *few;   /* rows x depth, packed, with rows MAX_DEPTH apart */
    struct matrix wide; /* depth x width */
    float *sums;        /* rows x width, with rows MAX_WIDTH apart */
    hst_dtype compute;
};

static struct block_size largest_block(const struct gemm *gemm) {
    (void)gemm;
    return (struct block_size){MAX_WIDTH, MAX_WIDTH};
}

static int64_t scratch_floats(const struct gemm *gemm, struct block_size size) {
    (void)gemm;
    (void)size;
    return SKINNY_LIMIT * (MAX_DEPTH + MAX_WIDTH);
}

/* A square that is cut short or has no unit stride. */
static void add_edge(const struct slice *slice, int64_t step, int64_t column) {
    alignas(CACHE_LINE) float square[LANES * LANES];
    struct block edge = {step, column, min_i64(LANES, slice->depth - step),
                         min_i64(LANES, slice->width - column)};
    gemm_pack((struct panels){square, LANES, 0}, &slice->wide, edge, slice->compute);
    for (int64_t row = 0; row < slice->rows; row++) {
        const float *few = slice->few + row * MAX_DEPTH + step;
        float *sums = slice->sums + row * MAX_WIDTH + column;
        vf32 sum = vf32_load(sums);
        for (int64_t i = 0; i < edge.rows; i++)
            sum = vf32_fma(vf32_splat(few[i]), vf32_load(square + i * LANES), sum);
        vf32_store(sums, sum);
    }
}

ALWAYS_INLINE void add_square(const struct slice *slice, int64_t step, int64_t column,
                              bool by_columns, hst_dtype dtype, hst_dtype rounding) {
    const struct matrix *wide = &slice->wide;
    int64_t along = by_columns ? wide->row_stride : wide->column_stride;
    int64_t across = by_columns ? wide->column_stride : wide->row_stride;
    if (step + LANES > slice->depth || column + LANES > slice->width || along != 1) {
        add_edge(slice, step, column);
        return;
    }
    vf32 square[LANES];
    load_square(square, dtype, rounding, wide->data, matrix_index(wide, step, column), across);
    if (by_columns)
        vf32_transpose(square);
    for (int64_t row = 0; row < slice->rows; row++) {
        const float *few = slice->few + row * MAX_DEPTH + step;
        float *sums = slice->sums + row * MAX_WIDTH + column;
        vf32 sum = vf32_load(sums);
        UNROLLED
        for (int i = 0; i < LANES; i++)
            sum = vf32_fma(vf32_splat(few[i]), square[i], sum);
        vf32_store(sums, sum);
    }
}

/* The inner loop follows the wide matrix's memory. */
ALWAYS_INLINE void add_slice_as(const struct slice *slice, hst_dtype dtype, hst_dtype rounding) {
    if (slice->wide.column_stride == 1) {
        for (int64_t step = 0; step < slice->depth; step += LANES)
            for (int64_t column = 0; column < slice->width; column += LANES)
                add_square(slice, step, column, false, dtype, rounding);
    } else {
        for (int64_t column = 0; column < slice->width; column += LANES)
            for (int64_t step = 0; step < slice->depth; step += LANES)
                add_square(slice, step, column, true, dtype, rounding);
    }
}

static void add_slice(const struct slice *slice) {
    hst_dtype dtype = slice->wide.dtype;
    hst_dtype rounding = rounding_for(dtype, slice->compute);
    if (dtype == HST_F32 && rounding == HST_F32)
        add_slice_as(slice, HST_F32, HST_F32);
    else if (dtype == HST_F32 && rounding == HST_F16)
        add_slice_as(slice, HST_F32, HST_F16);
    else if (dtype == HST_F32)
        add_slice_as(slice, HST_F32, HST_BF16);
    else if (dtype == HST_F16 && rounding == HST_F32)
        add_slice_as(slice, HST_F16, HST_F32);
    else if (dtype == HST_F16)
        add_slice_as(slice, HST_F16, HST_BF16);
    else if (rounding == HST_F32)
        add_slice_as(slice, HST_BF16, HST_F32);
    else
        add_slice_as(slice, HST_BF16, HST_F16);
}

/* Leaves a block of few * wide at the start of `scratch`, with rows MAX_WIDTH apart. */
static void sum_block(const struct gemm *gemm, struct matrix few, struct matrix wide,
                      struct block block, float *scratch) {
    struct panels packed = {scratch + SKINNY_LIMIT * MAX_WIDTH, MAX_DEPTH, 0};
    struct slice slice = {
        .rows = block.rows,
        .width = block.columns,
        .few = packed.data,
        .wide = wide,
        .sums = scratch,
        .compute = gemm->compute,
    };
    for (int64_t row = 0; row < block.rows; row++)
        memset(scratch + row * MAX_WIDTH, 0, round_up(block.columns, LANES) * sizeof(float));
    for (int64_t start = 0; start < gemm->k; start += MAX_DEPTH) {
        slice.depth = min_i64(MAX_DEPTH, gemm->k - start);
        slice.wide.data = matrix_address(&wide, start, block.column);
        gemm_pack(packed, &few, (struct block){block.row, start, block.rows, slice.depth},
                  gemm->compute);
        add_slice(&slice);
    }
}

static void multiply(const struct gemm *gemm, struct block block, float *scratch) {
    if (gemm->m <= SKINNY_LIMIT) {
        sum_block(gemm, gemm->a, gemm->b, block, scratch);
        gemm_finish(gemm, block, scratch, MAX_WIDTH);
        return;
    }
    struct block transposed = {block.column, block.row, block.columns, block.rows};
    sum_block(gemm, matrix_transposed(gemm->b), matrix_transposed(gemm->a), transposed, scratch);

    struct matrix sums = {scratch, HST_F32, 1, MAX_WIDTH};
    for (int64_t row = 0; row < block.rows; row += LANES) {
        alignas(CACHE_LINE) float square[LANES * LANES];
        int64_t rows = min_i64(LANES, block.rows - row);
        gemm_pack((struct panels){square, LANES, 0}, &sums,
                  (struct block){row, 0, rows, block.columns}, HST_F32);
        gemm_finish(gemm, (struct block){block.row + row, block.column, rows, block.columns},
                    square, LANES);
    }
}

const struct gemm_method gemm_skinny = {{LANES, LANES}, largest_block, scratch_floats, multiply};
