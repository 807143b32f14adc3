#include "cpu/gemm/finish.h"

#include "cpu/gemm/pack.h"

/* A running total keeps its precision; any other addend is an operand like a and b. */
static hst_dtype addend_rounding(const struct gemm *gemm) {
    const struct matrix *addend = &gemm->addend;
    bool is_out = addend->data == gemm->out.data && addend->dtype == gemm->out.dtype;
    return is_out ? HST_F32 : rounding_for(addend->dtype, gemm->compute);
}

ALWAYS_INLINE vf32 load_addend(const struct gemm *gemm, int64_t row, int64_t column,
                               int64_t count) {
    const struct matrix *addend = &gemm->addend;
    int64_t index = matrix_index(addend, row, column);
    vf32 value =
        addend->column_stride == 0
            ? vf32_splat(f32_load_as(addend->dtype, addend->data, index))
            : vf32_load_strided(addend->dtype, addend->data, index, addend->column_stride, count);
    return vf32_round_to(addend_rounding(gemm), value) * (float)gemm->beta;
}

/* Goes down one vector of columns, so that a bias is loaded and rounded once. */
ALWAYS_INLINE void finish_strip(const struct gemm *gemm, struct block strip, const float *sums,
                                int64_t stride, hst_dtype dtype) {
    float alpha = (float)gemm->alpha;
    void *out = gemm->out.data;
    int64_t out_stride = gemm->out.row_stride;
    int64_t index = strip.row * out_stride + strip.column;

    if (has_addend(gemm) && gemm->addend.row_stride != 0) {
        for (int64_t i = 0; i < strip.rows; i++, sums += stride, index += out_stride) {
            vf32 addend = load_addend(gemm, strip.row + i, strip.column, strip.columns);
            vf32_store_part(dtype, out, index, strip.columns, vf32_load(sums) * alpha + addend);
        }
        return;
    }
    /* Adding -0 changes no value, whereas adding 0 would change -0. */
    vf32 bias =
        has_addend(gemm) ? load_addend(gemm, 0, strip.column, strip.columns) : vf32_splat(-0.0f);
    for (int64_t i = 0; i < strip.rows; i++, sums += stride, index += out_stride)
        vf32_store_part(dtype, out, index, strip.columns, vf32_load(sums) * alpha + bias);
}

/* With nothing to add, whole vectors go in the order of memory. */
ALWAYS_INLINE void finish_rows(const struct gemm *gemm, struct block block, const float *sums,
                               int64_t stride, hst_dtype dtype) {
    float alpha = (float)gemm->alpha;
    for (int64_t i = 0; i < block.rows; i++, sums += stride) {
        void *out = matrix_address(&gemm->out, block.row + i, block.column);
        for (int64_t j = 0; j < block.columns; j += LANES)
            vf32_store_as(dtype, out, j, vf32_load(sums + j) * alpha);
    }
}

ALWAYS_INLINE void finish_as(const struct gemm *gemm, struct block block, const float *sums,
                             int64_t stride, hst_dtype dtype) {
    int64_t j = has_addend(gemm) ? 0 : block.columns & -LANES;
    if (j > 0)
        finish_rows(gemm, (struct block){block.row, block.column, block.rows, j}, sums, stride,
                    dtype);
    for (; j + LANES <= block.columns; j += LANES) {
        struct block strip = {block.row, block.column + j, block.rows, LANES};
        finish_strip(gemm, strip, sums + j, stride, dtype);
    }
    if (j < block.columns) {
        struct block strip = {block.row, block.column + j, block.rows, block.columns - j};
        finish_strip(gemm, strip, sums + j, stride, dtype);
    }
}

void gemm_finish(const struct gemm *gemm, struct block block, const float *sums, int64_t stride) {
    if (gemm->out.dtype == HST_F32)
        finish_as(gemm, block, sums, stride, HST_F32);
    else if (gemm->out.dtype == HST_F16)
        finish_as(gemm, block, sums, stride, HST_F16);
    else
        finish_as(gemm, block, sums, stride, HST_BF16);
}
