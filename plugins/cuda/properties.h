/* The backend's options and counters, which hst_device_set() and hst_device_get() reach by name.
 * They hold for all its GPUs. */
#ifndef CUDA_PROPERTIES_H
#define CUDA_PROPERTIES_H

#include <halfstep/backend.h>

#ifdef __cplusplus
extern "C" {
#endif

enum property {
    OPTION_EXHAUSTIVE_SEARCH, /* time every algorithm at a shape's first use, which waits */
    OPTION_WORKSPACE_BYTES,   /* the most that one call of cuBLASLt or cuDNN is given */
    OPTION_USE_CUBLAS,
    OPTION_USE_CUDNN,
    OPTION_DETERMINISTIC, /* if 0, cuDNN may add in an order that changes from run to run */
    FIRST_COUNTER,
    COUNTER_LAUNCHES = FIRST_COUNTER, /* of the backend's own kernels */
    COUNTER_CUBLAS_CALLS,
    COUNTER_CUDNN_CALLS,
    COUNTER_CUDNN_PLANS,
    COUNTER_OPERAND_CASTS,    /* f32 operands that a product had to round first */
    COUNTER_UNFUSED_PRODUCTS, /* cuBLASLt had no algorithm with the bias */
    COUNTER_PLAIN_PRODUCTS,   /* these three ran on the plain kernels, for whatever reason */
    COUNTER_PLAIN_CONVOLUTIONS,
    COUNTER_PLAIN_ATTENTIONS,
    PROPERTY_COUNT,
};

int64_t cuda_option(enum property option);
void cuda_count(enum property counter);

hst_status property_get(void *user, int64_t index, const char *name, int64_t *value,
                        hst_fault *fault);
hst_status property_set(void *user, int64_t index, const char *name, int64_t value,
                        hst_fault *fault);

#ifdef __cplusplus
}
#endif

#endif
