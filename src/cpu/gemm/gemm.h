/* Matrix products in mixed precision: out = alpha * a b + beta * addend. */
#ifndef CPU_GEMM_GEMM_H
#define CPU_GEMM_GEMM_H

#include "cpu/simd/simd.h"

#define gemm_workspace_size ISA_NAME(gemm_workspace_size)
#define gemm_run ISA_NAME(gemm_run)

/* Strides count elements and are not negative; 0 broadcasts. */
struct matrix {
    void *data;
    hst_dtype dtype;
    int64_t row_stride, column_stride;
};

/* Each matrix is f32, f16 or bf16, independently. The result has the bits that casting a, b and
 * addend to `compute` first would give, except that an addend which is `out` itself is not
 * rounded. Sums are f32 and are rounded once, to out's type.
 *
 * If `compute` is HST_F64, so is every matrix. Any size may be 0. */
struct gemm {
    int64_t m, n, k;
    struct matrix a;      /* m x k */
    struct matrix b;      /* k x n */
    struct matrix addend; /* m x n; never read if its data is NULL or beta is 0 */
    struct matrix out;    /* m x n with column_stride 1; overlaps nothing but an equal addend */
    double alpha, beta;
    hst_dtype compute;
};

/* The bytes that gemm_run() needs for this product and thread count: a multiple of 64, perhaps 0.
 * It depends only on m, n, k, compute and `threads`, and a smaller product can need more. */
size_t gemm_workspace_size(const struct gemm *gemm, int threads);

/* `workspace` is aligned to 64 bytes. The result's bits do not depend on `threads`. */
void gemm_run(const struct gemm *gemm, void *workspace, int threads);

#endif
