/* The lists of kernels, one for each source file that has any. */
#ifndef CUDA_FAMILIES_H
#define CUDA_FAMILIES_H

#include "call.h"

/* clang-format off */
#define CUDA_FAMILIES(X) \
    /* Element by element */ \
    X(copy) \
    X(patterns) \
    X(pointwise) \
    X(random) \
    /* Reductions, norms and losses */ \
    X(reductions) \
    X(softmax) \
    X(layer_norm) \
    X(channel_norms) \
    /* Indexing and sparse rows */ \
    X(indexing) \
    X(sorting) \
    X(discrete_draw) \
    X(entry_list) \
    X(sparse_row) \
    /* Products */ \
    X(product) \
    /* Convolution, attention and pooling */ \
    X(convolution) \
    X(attention) \
    X(rotary) \
    X(max_pool) \
    X(resampling) \
    /* Optimizers and the scaler */ \
    X(exponents) \
    X(gradient) \
    X(optimizer)
/* clang-format on */

#ifdef __cplusplus
extern "C" {
#endif

#define DECLARE_FAMILY(name) extern const struct cuda_kernel name##_kernels[];
CUDA_FAMILIES(DECLARE_FAMILY)

/* The name of the call's op, which lasts as long as the process. */
const char *cuda_op_name(const struct cuda_call *k);

#ifdef __cplusplus
}
#endif

#endif
