/* Which calls go to cuDNN, and how their arrays are made fit for it. */
#ifndef CUDA_DNN_ROUTES_H
#define CUDA_DNN_ROUTES_H

#include "problems.h"

#ifdef __cplusplus
extern "C" {
#endif

/* This and dnn_attend() are false if the plain kernels must serve instead. */
bool dnn_convolve(struct cuda_call *k, const struct convolution *v);

/* Whether a call with no mask and no dropout is one to offer to cuDNN. */
bool dnn_suits_attention(const struct attention *a);

/* `log_sums` has the logarithm of each query's summed exponentials. Forward writes it. */
bool dnn_attend(struct cuda_call *k, const struct attention *a, float *log_sums);

#ifdef __cplusplus
}
#endif

#endif
