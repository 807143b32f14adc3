/* A call of convolution or of attention, as both cuDNN's graphs and the plain kernels see it. */
#ifndef CUDA_DNN_PROBLEMS_H
#define CUDA_DNN_PROBLEMS_H

#include "../call.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The three arrays of a forward convolution. Each op computes one from the other two. */
enum convolution_part {
    CONVOLUTION_INPUT,
    CONVOLUTION_WEIGHT,
    CONVOLUTION_OUTPUT,
    CONVOLUTION_PARTS,
};

struct convolution {
    hst_array arrays[CONVOLUTION_PARTS];
    enum convolution_part unknown;
    hst_array bias; /* for the unknown's channels; its rank is 0 if there is none */
    int64_t stride[2], padding[2], dilation[2], groups;
};

enum attention_part {
    ATTENTION_QUERY,
    ATTENTION_KEY,
    ATTENTION_VALUE,
    ATTENTION_OUTPUT,
    ATTENTION_PARTS,
};

/* Each array is [..., heads, length, width]. */
struct attention {
    hst_array arrays[ATTENTION_PARTS];
    hst_array gradients[ATTENTION_PARTS]; /* in backward, which is given that of the output */
    bool is_backward, is_causal;
    double scale;
};

/* result = sums + bias[channel], with the bias rounded to the call's compute type. The sums are
 * f32, and may be the result itself. */
void cuda_add_bias(struct cuda_call *k, const hst_array *result, const hst_array *sums,
                   const hst_array *bias);

#ifdef __cplusplus
}
#endif

#endif
