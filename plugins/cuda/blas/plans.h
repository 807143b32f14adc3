/* The algorithms that were chosen for the shapes last seen. Any thread may use them. */
#ifndef CUDA_BLAS_PLANS_H
#define CUDA_BLAS_PLANS_H

#include "gemm.h"

#include <cublasLt.h>

struct plan_key {
    struct gemm_shape shape;
    int64_t gpu, workspace_limit, is_exhaustive;
};

struct plan {
    bool exists; /* that there is no algorithm is worth remembering too */
    cublasLtMatmulAlgo_t algorithm;
    size_t workspace_bytes;
};

bool plan_recall(const struct plan_key *key, struct plan *plan);

/* It may take the place of one that has long been idle. */
void plan_remember(const struct plan_key *key, const struct plan *plan);

#endif
