/* One call of cuBLASLt, in its own column-major terms: D = alpha * op(A) op(B) + beta * D + bias.
 */
#ifndef CUDA_BLAS_GEMM_H
#define CUDA_BLAS_GEMM_H

#include "../call.h"

enum {
    /* In bytes. No algorithm asks for more, so a better address is no reason for another plan. */
    BEST_ALIGNMENT = 16
};

/* A stack of matrices as it is stored. The fields are of one width, so there is no padding. */
struct stored {
    int64_t dtype;
    int64_t rows, columns;
    int64_t leading;       /* the stride of a column */
    int64_t stride;        /* of a matrix */
    int64_t is_transposed; /* by op() */
    int64_t alignment;     /* of every column, in bytes */
};

/* All that the choice of an algorithm depends on. */
struct gemm_shape {
    struct stored a, b, d;
    int64_t count; /* of matrices */
    int64_t has_bias, accumulates;
};

struct gemm {
    struct gemm_shape shape;
    const void *a, *b;
    const void *bias; /* one for each row of D, in its type, packed and at the best alignment */
    void *d;
    double alpha, beta;
};

/* False if nothing was queued: there is no algorithm, or the call has failed. */
bool gemm_run(struct cuda_call *k, const struct gemm *gemm);

#endif
