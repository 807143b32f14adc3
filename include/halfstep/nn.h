/* The stock modules. */
#ifndef HALFSTEP_NN_H
#define HALFSTEP_NN_H

#include <halfstep/module.h>

/* y = x W^T + b, with parameters "weight" [out, in] and "bias" [out], drawn as PyTorch does from
 * the uniform distribution within 1 / sqrt(in). */
HST_API hst_module *hst_nn_linear(hst_ctx *c, int64_t in_features, int64_t out_features);

typedef struct hst_nn_linear_options {
    uint64_t size;
    int64_t bias; /* true */
} hst_nn_linear_options;

HST_API void hst_nn_linear_options_init(hst_nn_linear_options *options, size_t size);
HST_API hst_module *hst_nn_linear_with(hst_ctx *c, int64_t in_features, int64_t out_features,
                                       const hst_nn_linear_options *options);

HST_API hst_module *hst_nn_relu(hst_ctx *c);

/* Joins all dimensions but the first. */
HST_API hst_module *hst_nn_flatten(hst_ctx *c);

/* Feeds each child's outputs to the next, in the order of hst_module_add(). */
HST_API hst_module *hst_nn_sequential(hst_ctx *c);

#endif
