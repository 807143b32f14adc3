/* What the parts of the GEMM share.
 *
 * gemm.c cuts `out` into blocks, and one thread computes a block from start to end by one of the
 * methods below. Each sums an element as a single chain of multiply-adds in the order of k. So the
 * cuts, the strides and the method change the speed, and never a bit of the result. The bf16 dot
 * products in pairs/ take two steps of that chain at a time, and may round differently. */
#ifndef CPU_GEMM_BLOCK_H
#define CPU_GEMM_BLOCK_H

#include "cpu/gemm/gemm.h"

#define gemm_tiled ISA_NAME(gemm_tiled)
#define gemm_skinny ISA_NAME(gemm_skinny)
#define gemm_f64 ISA_NAME(gemm_f64)

/* A rectangle within a matrix. */
struct block {
    int64_t row, column, rows, columns;
};

struct block_size {
    int64_t rows, columns;
};

struct gemm_method {
    struct block_size unit; /* blocks start at multiples of this */
    struct block_size (*largest_block)(const struct gemm *gemm);
    /* The scratch floats for any block up to `size`: a multiple of LINE_FLOATS. */
    int64_t (*scratch_floats)(const struct gemm *gemm, struct block_size size);
    void (*multiply)(const struct gemm *gemm, struct block block, float *scratch);
};

extern const struct gemm_method gemm_tiled, gemm_skinny, gemm_f64;

/* The most rows or columns for which packing the other operand costs more than it saves. From
 * six rows up, the tiled method is as fast or faster on AVX2 and on AVX-512. */
enum {
    SKINNY_LIMIT = 4
};

static inline int64_t element_size(hst_dtype dtype) {
    return dtype == HST_F64 ? 8 : dtype == HST_F32 ? 4 : 2;
}

static inline int64_t matrix_index(const struct matrix *matrix, int64_t row, int64_t column) {
    return row * matrix->row_stride + column * matrix->column_stride;
}

static inline void *matrix_address(const struct matrix *matrix, int64_t row, int64_t column) {
    return (char *)matrix->data + matrix_index(matrix, row, column) * element_size(matrix->dtype);
}

static inline struct matrix matrix_transposed(struct matrix matrix) {
    return (struct matrix){matrix.data, matrix.dtype, matrix.column_stride, matrix.row_stride};
}

static inline bool has_addend(const struct gemm *gemm) {
    return gemm->addend.data && gemm->beta != 0;
}

#endif
