/* The stock modules. Each has the parameter names, the initial values and the defaults of its
 * PyTorch class, in f32, drawn by the context's generator. The op of the same name in ops.h says
 * what it computes. A comment on an option gives its default. */
#ifndef HALFSTEP_NN_H
#define HALFSTEP_NN_H

#include <halfstep/module.h>

/* Structure */

/* Feeds each child's outputs to the next, in the order of hst_module_add(). */
HST_API hst_module *hst_nn_sequential(hst_ctx *c);

/* Returns its inputs. */
HST_API hst_module *hst_nn_identity(hst_ctx *c);

/* Joins all dimensions but the first. */
HST_API hst_module *hst_nn_flatten(hst_ctx *c);

/* Splits the dimension `dim` into these sizes, which it copies. One of them may be -1. */
HST_API hst_module *hst_nn_unflatten(hst_ctx *c, int64_t dim, const int64_t *sizes, int64_t count);

/* Products */

/* y = x W^T + b, with parameters "weight" [out, in] and "bias" [out], drawn from the uniform
 * distribution within 1 / sqrt(in). */
HST_API hst_module *hst_nn_linear(hst_ctx *c, int64_t in_features, int64_t out_features);

typedef struct hst_nn_linear_options {
    uint64_t size;
    int64_t bias; /* true */
} hst_nn_linear_options;

HST_API void hst_nn_linear_options_init(hst_nn_linear_options *options, size_t size);
HST_API hst_module *hst_nn_linear_with(hst_ctx *c, int64_t in_features, int64_t out_features,
                                       const hst_nn_linear_options *options);

/* Looks indices up in "weight" [count, features], drawn from the standard normal distribution. */
HST_API hst_module *hst_nn_embedding(hst_ctx *c, int64_t count, int64_t features);

typedef struct hst_nn_embedding_options {
    uint64_t size;
    int64_t padding_idx; /* -1, none; else a row that starts as zeros and gets no gradient */
    int64_t sparse;      /* false; whether the weight's gradient is sparse */
} hst_nn_embedding_options;

HST_API void hst_nn_embedding_options_init(hst_nn_embedding_options *options, size_t size);
HST_API hst_module *hst_nn_embedding_with(hst_ctx *c, int64_t count, int64_t features,
                                          const hst_nn_embedding_options *options);

/* Lays a batch of sparse features out in columns, one for each of the `count` ids in `wanted`,
 * which it copies. Fails with HST_ERR_ARGUMENT if an id is repeated. Call it with
 * hst_module_call():
 *
 *   kind             inputs                                       outputs
 *   "float"          lengths, ids, values                         dense
 *   "id_list"        lengths, ids, value_lengths, values          ranges, values
 *   "id_score_list"  lengths, ids, value_lengths, values, scores  ranges, values, scores
 *
 * The outputs have these names; see hst_sparse_to_dense() and hst_sparse_to_ranges(). "values" and
 * "scores" are the inputs themselves, and hst_gather_ranges() packs them for an embedding bag. */
HST_API hst_module *hst_nn_sparse_to_dense(hst_ctx *c, const int64_t *wanted, int64_t count);

typedef struct hst_nn_sparse_to_dense_options {
    uint64_t size;
    const char *kind;     /* "float" */
    double default_value; /* 0; it may be NaN, and only float features take another */
    int64_t presence;     /* false; if true a last output, "presence", tells which are there */
} hst_nn_sparse_to_dense_options;

HST_API void hst_nn_sparse_to_dense_options_init(hst_nn_sparse_to_dense_options *options,
                                                 size_t size);
HST_API hst_module *hst_nn_sparse_to_dense_with(hst_ctx *c, const int64_t *wanted, int64_t count,
                                                const hst_nn_sparse_to_dense_options *options);

/* Pools bags of rows of "weight" [count, features], as hst_embedding_bag() does. Its inputs are the
 * ids; then, unless each row of them is a bag, their offsets or lengths; then perhaps a weight for
 * each id. Give it several with hst_module_call(). */
HST_API hst_module *hst_nn_embedding_bag(hst_ctx *c, int64_t count, int64_t features);

typedef struct hst_nn_embedding_bag_options {
    uint64_t size;
    const char *mode;            /* "mean"; or "sum", which weights need, or "max" */
    int64_t sparse;              /* false; whether the weight's gradient is sparse */
    int64_t by_lengths;          /* false; whether the second input holds lengths, not offsets */
    int64_t include_last_offset; /* false; whether the offsets end with the count of ids */
    int64_t padding_idx;         /* -1, none; else a row that starts as zeros and is in no bag */
    int64_t dtype;               /* HST_F32; a 16-bit table is made with no f32 copy */
} hst_nn_embedding_bag_options;

HST_API void hst_nn_embedding_bag_options_init(hst_nn_embedding_bag_options *options, size_t size);
HST_API hst_module *hst_nn_embedding_bag_with(hst_ctx *c, int64_t count, int64_t features,
                                              const hst_nn_embedding_bag_options *options);

/* Convolutions, with "weight" [out, in / groups, kernel...] and "bias" [out]. The weight of a
 * transposed one is [in, out / groups, kernel...]. */
HST_API hst_module *hst_nn_conv1d(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                                  int64_t kernel_size);
HST_API hst_module *hst_nn_conv2d(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                                  int64_t kernel_size);
HST_API hst_module *hst_nn_conv_transpose2d(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                                            int64_t kernel_size);

typedef struct hst_nn_conv_options {
    uint64_t size;
    int64_t stride;         /* 1 */
    int64_t padding;        /* 0 */
    int64_t dilation;       /* 1 */
    int64_t output_padding; /* 0; only a transposed convolution takes another */
    int64_t groups;         /* 1 */
    int64_t bias;           /* true */

    /* For the last dimension alone. With the default, -1, it is like the other. */
    int64_t kernel_width;
    int64_t stride_width;
    int64_t padding_width;
    int64_t dilation_width;
    int64_t output_padding_width;
} hst_nn_conv_options;

HST_API void hst_nn_conv_options_init(hst_nn_conv_options *options, size_t size);
HST_API hst_module *hst_nn_conv1d_with(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                                       int64_t kernel_size, const hst_nn_conv_options *options);
HST_API hst_module *hst_nn_conv2d_with(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                                       int64_t kernel_size, const hst_nn_conv_options *options);
HST_API hst_module *hst_nn_conv_transpose2d_with(hst_ctx *c, int64_t in_channels,
                                                 int64_t out_channels, int64_t kernel_size,
                                                 const hst_nn_conv_options *options);

/* Pooling and upsampling */

HST_API hst_module *hst_nn_max_pool1d(hst_ctx *c, int64_t kernel_size);
HST_API hst_module *hst_nn_max_pool2d(hst_ctx *c, int64_t kernel_size);
HST_API hst_module *hst_nn_avg_pool1d(hst_ctx *c, int64_t kernel_size);
HST_API hst_module *hst_nn_avg_pool2d(hst_ctx *c, int64_t kernel_size);

typedef struct hst_nn_pool_options {
    uint64_t size;
    int64_t stride;            /* -1, the kernel's size */
    int64_t padding;           /* 0 */
    int64_t dilation;          /* 1; only max pooling takes another */
    int64_t ceil_mode;         /* false */
    int64_t count_include_pad; /* true; only average pooling takes another */

    /* For the last dimension alone. With the default, -1, it is like the other. */
    int64_t kernel_width;
    int64_t stride_width;
    int64_t padding_width;
    int64_t dilation_width;
} hst_nn_pool_options;

HST_API void hst_nn_pool_options_init(hst_nn_pool_options *options, size_t size);
HST_API hst_module *hst_nn_max_pool1d_with(hst_ctx *c, int64_t kernel_size,
                                           const hst_nn_pool_options *options);
HST_API hst_module *hst_nn_max_pool2d_with(hst_ctx *c, int64_t kernel_size,
                                           const hst_nn_pool_options *options);
HST_API hst_module *hst_nn_avg_pool1d_with(hst_ctx *c, int64_t kernel_size,
                                           const hst_nn_pool_options *options);
HST_API hst_module *hst_nn_avg_pool2d_with(hst_ctx *c, int64_t kernel_size,
                                           const hst_nn_pool_options *options);

/* Pools an image of any size down to height x width. */
HST_API hst_module *hst_nn_adaptive_avg_pool2d(hst_ctx *c, int64_t height, int64_t width);
HST_API hst_module *hst_nn_adaptive_max_pool2d(hst_ctx *c, int64_t height, int64_t width);

/* Scales each dimension after the channels. */
HST_API hst_module *hst_nn_upsample(hst_ctx *c, double scale_factor);

typedef struct hst_nn_upsample_options {
    uint64_t size;
    const char *mode;      /* "nearest", or "bilinear" */
    int64_t align_corners; /* false */
} hst_nn_upsample_options;

HST_API void hst_nn_upsample_options_init(hst_nn_upsample_options *options, size_t size);
HST_API hst_module *hst_nn_upsample_with(hst_ctx *c, double scale_factor,
                                         const hst_nn_upsample_options *options);

/* Activations */

HST_API hst_module *hst_nn_relu(hst_ctx *c);
HST_API hst_module *hst_nn_leaky_relu(hst_ctx *c, double negative_slope);
HST_API hst_module *hst_nn_gelu(hst_ctx *c);
HST_API hst_module *hst_nn_gelu_tanh(hst_ctx *c);
HST_API hst_module *hst_nn_silu(hst_ctx *c);
HST_API hst_module *hst_nn_sigmoid(hst_ctx *c);
HST_API hst_module *hst_nn_tanh(hst_ctx *c);
HST_API hst_module *hst_nn_softmax(hst_ctx *c, int64_t dim);
HST_API hst_module *hst_nn_log_softmax(hst_ctx *c, int64_t dim);
HST_API hst_module *hst_nn_softplus(hst_ctx *c);

typedef struct hst_nn_softplus_options {
    uint64_t size;
    double beta;      /* 1 */
    double threshold; /* 20 */
} hst_nn_softplus_options;

HST_API void hst_nn_softplus_options_init(hst_nn_softplus_options *options, size_t size);
HST_API hst_module *hst_nn_softplus_with(hst_ctx *c, const hst_nn_softplus_options *options);

/* Zeroes elements with probability `p`, in training mode only. */
HST_API hst_module *hst_nn_dropout(hst_ctx *c, double p);

/* Norms. "weight" starts as ones and "bias" as zeros. */

/* Over the last dimension. The RMS norm has no bias. */
HST_API hst_module *hst_nn_layer_norm(hst_ctx *c, int64_t features);
HST_API hst_module *hst_nn_rms_norm(hst_ctx *c, int64_t features);

HST_API hst_module *hst_nn_group_norm(hst_ctx *c, int64_t groups, int64_t channels);

/* For inputs [batch, channels, ...] of any rank. Training mode updates the buffers "running_mean",
 * "running_var" and "num_batches_tracked", unless the batch is empty or its statistics are not
 * finite, and eval mode uses them. */
HST_API hst_module *hst_nn_batch_norm(hst_ctx *c, int64_t channels);

typedef struct hst_nn_norm_options {
    uint64_t size;
    double eps;     /* -1, PyTorch's: 1e-5, but the type's epsilon for the RMS norm */
    int64_t affine; /* true; if false there are no parameters */
    int64_t bias;   /* true */

    /* These matter only to batch norm. */
    double momentum;             /* 0.1 */
    int64_t track_running_stats; /* true; if false both modes use the batch's statistics */
} hst_nn_norm_options;

HST_API void hst_nn_norm_options_init(hst_nn_norm_options *options, size_t size);
HST_API hst_module *hst_nn_layer_norm_with(hst_ctx *c, int64_t features,
                                           const hst_nn_norm_options *options);
HST_API hst_module *hst_nn_rms_norm_with(hst_ctx *c, int64_t features,
                                         const hst_nn_norm_options *options);
HST_API hst_module *hst_nn_group_norm_with(hst_ctx *c, int64_t groups, int64_t channels,
                                           const hst_nn_norm_options *options);
HST_API hst_module *hst_nn_batch_norm_with(hst_ctx *c, int64_t channels,
                                           const hst_nn_norm_options *options);

/* Fake quantisation */

HST_API hst_module *hst_nn_fake_quantize_abs_max(hst_ctx *c, int64_t bits);

/* Training mode updates the buffers "scale", "accum" and "state". They start as 1, 0 and 0, so the
 * first batch alone sets the scale. */
HST_API hst_module *hst_nn_fake_quantize_moving_average(hst_ctx *c, int64_t bits, double rate);

/* Attention */

/* Self-attention over an input [..., length, features], with the tensors of PyTorch's
 * MultiheadAttention: "in_proj_weight", "in_proj_bias" and a linear child "out_proj". A second
 * input, if given, is the mask of hst_scaled_dot_product_attention(), where true means "attend". */
HST_API hst_module *hst_nn_self_attention(hst_ctx *c, int64_t features, int64_t heads);

typedef struct hst_nn_attention_options {
    uint64_t size;
    double dropout;     /* 0; of the attention weights, in training mode */
    int64_t bias;       /* true */
    int64_t causal;     /* false; if true a position sees none after it */
    double rotary_base; /* 0, none; else queries and keys get rotary positions with this base */
} hst_nn_attention_options;

HST_API void hst_nn_attention_options_init(hst_nn_attention_options *options, size_t size);
HST_API hst_module *hst_nn_self_attention_with(hst_ctx *c, int64_t features, int64_t heads,
                                               const hst_nn_attention_options *options);

/* Rotates an input [..., length, features] by its positions, which count from 0. */
HST_API hst_module *hst_nn_rotary_embedding(hst_ctx *c);

typedef struct hst_nn_rotary_options {
    uint64_t size;
    double base;         /* 10000 */
    int64_t interleaved; /* false; if true neighbours are paired, rather than halves */
} hst_nn_rotary_options;

HST_API void hst_nn_rotary_options_init(hst_nn_rotary_options *options, size_t size);
HST_API hst_module *hst_nn_rotary_embedding_with(hst_ctx *c, const hst_nn_rotary_options *options);

/* Comparisons. They take two inputs, so call them with hst_module_call(). */

HST_API hst_module *hst_nn_cosine_similarity(hst_ctx *c, int64_t dim, double eps);

/* The loss of an input against a target. `name` is that of its op: "cross_entropy", "nll_loss",
 * "mse_loss", "l1_loss", "smooth_l1_loss", "huber_loss", "binary_cross_entropy",
 * "binary_cross_entropy_with_logits" or "kl_div". Setting an option that the op lacks fails with
 * HST_ERR_ARGUMENT. */
HST_API hst_module *hst_nn_loss(hst_ctx *c, const char *name);

typedef struct hst_nn_loss_options {
    uint64_t size;
    const char *reduction;  /* "mean" */
    hst_tensor *weight;     /* none; it becomes a buffer */
    hst_tensor *pos_weight; /* none; it becomes a buffer */
    int64_t ignore_index;   /* -100 */
    double label_smoothing; /* 0 */
    double delta;           /* 1 */
    double beta;            /* 1 */
    int64_t log_target;     /* false */
} hst_nn_loss_options;

HST_API void hst_nn_loss_options_init(hst_nn_loss_options *options, size_t size);
HST_API hst_module *hst_nn_loss_with(hst_ctx *c, const char *name,
                                     const hst_nn_loss_options *options);

#endif
