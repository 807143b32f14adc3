/* Convolutions. */
#include "ops/formulas.h"
#include "ops/spatial.h"

#include <string.h>

struct convolution {
    struct spatial_call call;
    hst_tensor *weight; /* with four dimensions */
    struct pair kernel, stride, dilation;
    int64_t groups;
};

/* `channels` are those of an image that the weight is applied to. */
static bool expect_channels(struct error *error, const char *origin, int64_t channels,
                            const struct array *weight, const struct array *bias, int64_t groups,
                            bool is_transposed) {
    int64_t split;
    if (groups < 1 || weight->sizes[0] % groups != 0 ||
        __builtin_mul_overflow(weight->sizes[1], groups, &split)) {
        error_set(error, HST_ERR_ARGUMENT, origin,
                  "groups is %" PRId64 ", but must be positive and divide the first size of "
                  "weight, %s",
                  groups, describe_array(weight).text);
        return false;
    }
    int64_t inputs = is_transposed ? weight->sizes[0] : split;
    int64_t outputs = is_transposed ? split : weight->sizes[0];
    if (channels != inputs) {
        error_set(error, HST_ERR_SHAPE, origin,
                  "input has %" PRId64 " channels, but weight, %s, with groups=%" PRId64
                  " needs %" PRId64,
                  channels, describe_array(weight).text, groups, inputs);
    } else if (bias && !ints_equal(array_sizes(bias), INTS(outputs))) {
        error_set(error, HST_ERR_SHAPE, origin, "bias must have the sizes [%" PRId64 "], but is %s",
                  outputs, describe_array(bias).text);
    }
    return error->status == HST_OK;
}

/* Reads the arguments that all public convolutions have, once their input has been taken. */
static bool read_arguments(struct convolution *v, hst_tensor *weight, hst_tensor *bias,
                           struct ints stride, struct ints dilation, int64_t groups,
                           bool is_transposed) {
    const struct spatial_call *call = &v->call;
    const struct array *array = &weight->array;
    if (array->rank != call->dims + 2) {
        context_fail(call->c, HST_ERR_SHAPE, call->name,
                     "weight must have %d dimensions, but is %s", call->dims + 2,
                     describe_array(array).text);
        return false;
    }
    v->kernel = spatial_pair(call, "the kernel size of weight", plane_sizes(array), 1, 1);
    v->stride = spatial_pair(call, "stride", stride, 1, 1);
    v->dilation = spatial_pair(call, "dilation", dilation, 1, 1);
    v->groups = groups;
    expect_channels(&call->c->error, call->name, call->images->array.sizes[1], array,
                    bias ? &bias->array : NULL, groups, is_transposed);
    v->weight = call->dims == 2
                    ? weight
                    : op_reshape(call->c, op_contiguous(call->c, weight),
                                 INTS(array->sizes[0], array->sizes[1], 1, array->sizes[2]));
    return context_ok(call->c);
}

/* From the first tap to the last. */
static int64_t reach(const struct convolution *v, int dim) {
    return (v->kernel.at[dim] - 1) * v->dilation.at[dim];
}

static hst_tensor *convolve(const struct convolution *v, hst_tensor *bias, struct pair before,
                            struct pair after) {
    const struct spatial_call *call = &v->call;
    struct pair padded, spanned, size;
    for (int dim = 0; dim < 2; dim++) {
        padded.at[dim] = before.at[dim] + call->images->array.sizes[2 + dim] + after.at[dim];
        spanned.at[dim] = reach(v, dim) + 1;
        size.at[dim] = (padded.at[dim] - spanned.at[dim]) / v->stride.at[dim] + 1;
    }
    if (spanned.at[0] > padded.at[0] || spanned.at[1] > padded.at[1]) {
        context_fail(call->c, HST_ERR_SHAPE, call->name,
                     "the kernel spans %s, which is more than the padded input, %s",
                     spatial_describe(call, spanned).text, spatial_describe(call, padded).text);
    }
    return spatial_end(call, op_convolution(call->c, call->images, v->weight, bias, PAIR_INTS(size),
                                            PAIR_INTS(v->stride), PAIR_INTS(before),
                                            PAIR_INTS(v->dilation), v->groups));
}

static hst_tensor *with_numbers(hst_ctx *c, const char *name, int dims, hst_tensor *input,
                                hst_tensor *weight, hst_tensor *bias, struct ints stride,
                                struct ints padding, struct ints dilation, int64_t groups) {
    struct convolution v;
    if (!spatial_begin(&v.call, c, name, dims, input) ||
        !read_arguments(&v, weight, bias, stride, dilation, groups, false)) {
        return NULL;
    }
    struct pair each_side = spatial_pair(&v.call, "padding", padding, 0, 0);
    return convolve(&v, bias, each_side, each_side);
}

static hst_tensor *with_name(hst_ctx *c, const char *name, int dims, hst_tensor *input,
                             hst_tensor *weight, hst_tensor *bias, struct ints stride,
                             const char *padding, struct ints dilation, int64_t groups) {
    struct convolution v;
    if (!spatial_begin(&v.call, c, name, dims, input) ||
        !read_arguments(&v, weight, bias, stride, dilation, groups, false)) {
        return NULL;
    }
    bool is_same = strcmp(padding, "same") == 0;
    if (!is_same && strcmp(padding, "valid") != 0) {
        context_fail(c, HST_ERR_ARGUMENT, name,
                     "padding must be \"valid\" or \"same\", but is \"%s\"", padding);
    } else if (is_same && (v.stride.at[0] > 1 || v.stride.at[1] > 1)) {
        context_fail(c, HST_ERR_ARGUMENT, name, "padding \"same\" needs a stride of 1, not %s",
                     describe_ints(stride).text);
    }
    struct pair before = {{0, 0}}, after = {{0, 0}};
    for (int dim = 0; is_same && dim < 2; dim++) {
        before.at[dim] = reach(&v, dim) / 2;
        after.at[dim] = reach(&v, dim) - before.at[dim];
    }
    return convolve(&v, bias, before, after);
}

static hst_tensor *transposed(hst_ctx *c, const char *name, int dims, hst_tensor *input,
                              hst_tensor *weight, hst_tensor *bias, struct ints stride,
                              struct ints padding, struct ints output_padding, int64_t groups,
                              struct ints dilation) {
    struct convolution v;
    if (!spatial_begin(&v.call, c, name, dims, input) ||
        !read_arguments(&v, weight, bias, stride, dilation, groups, true)) {
        return NULL;
    }
    struct pair cropped = spatial_pair(&v.call, "padding", padding, 0, 0);
    struct pair added = spatial_pair(&v.call, "output_padding", output_padding, 0, 0);
    struct pair size;
    for (int dim = 0; dim < 2; dim++) {
        size.at[dim] = (v.call.images->array.sizes[2 + dim] - 1) * v.stride.at[dim] +
                       reach(&v, dim) + 1 - 2 * cropped.at[dim] + added.at[dim];
        if (added.at[dim] >= max_i64(v.stride.at[dim], v.dilation.at[dim])) {
            context_fail(c, HST_ERR_ARGUMENT, name,
                         "output_padding, %s, must be smaller than stride or than dilation",
                         describe_ints(output_padding).text);
        }
    }
    if (size.at[0] < 1 || size.at[1] < 1) {
        context_fail(c, HST_ERR_SHAPE, name, "padding, %s, leaves a result of size %s",
                     describe_ints(padding).text, spatial_describe(&v.call, size).text);
    }
    return spatial_end(&v.call,
                       op_convolution_transposed(c, v.call.images, v.weight, bias, PAIR_INTS(size),
                                                 PAIR_INTS(v.stride), PAIR_INTS(cropped),
                                                 PAIR_INTS(v.dilation), groups));
}

hst_tensor *conv1d_composite(hst_ctx *c, hst_tensor *input, hst_tensor *weight, hst_tensor *bias,
                             struct ints stride, struct ints padding, struct ints dilation,
                             int64_t groups) {
    return with_numbers(c, "conv1d", 1, input, weight, bias, stride, padding, dilation, groups);
}

hst_tensor *conv2d_composite(hst_ctx *c, hst_tensor *input, hst_tensor *weight, hst_tensor *bias,
                             struct ints stride, struct ints padding, struct ints dilation,
                             int64_t groups) {
    return with_numbers(c, "conv2d", 2, input, weight, bias, stride, padding, dilation, groups);
}

hst_tensor *conv1d_padding_composite(hst_ctx *c, hst_tensor *input, hst_tensor *weight,
                                     hst_tensor *bias, struct ints stride, const char *padding,
                                     struct ints dilation, int64_t groups) {
    return with_name(c, "conv1d", 1, input, weight, bias, stride, padding, dilation, groups);
}

hst_tensor *conv2d_padding_composite(hst_ctx *c, hst_tensor *input, hst_tensor *weight,
                                     hst_tensor *bias, struct ints stride, const char *padding,
                                     struct ints dilation, int64_t groups) {
    return with_name(c, "conv2d", 2, input, weight, bias, stride, padding, dilation, groups);
}

hst_tensor *conv_transpose1d_composite(hst_ctx *c, hst_tensor *input, hst_tensor *weight,
                                       hst_tensor *bias, struct ints stride, struct ints padding,
                                       struct ints output_padding, int64_t groups,
                                       struct ints dilation) {
    return transposed(c, "conv_transpose1d", 1, input, weight, bias, stride, padding,
                      output_padding, groups, dilation);
}

hst_tensor *conv_transpose2d_composite(hst_ctx *c, hst_tensor *input, hst_tensor *weight,
                                       hst_tensor *bias, struct ints stride, struct ints padding,
                                       struct ints output_padding, int64_t groups,
                                       struct ints dilation) {
    return transposed(c, "conv_transpose2d", 2, input, weight, bias, stride, padding,
                      output_padding, groups, dilation);
}

/* Inner ops */

static bool expect_operands(struct shaping *s, const struct array *input, const char *other_name,
                            const struct array *other, struct ints size, struct ints stride,
                            struct ints padding, struct ints dilation) {
    const char *origin = op_title(s->op);
    return shape_expect_images(s, "input", input, 1) &&
           shape_expect_images(s, other_name, other, 1) && shape_expect_float(s, "input", input) &&
           shape_expect_same_dtype(s, other_name, other, "input", input) &&
           expect_spatial_numbers(s->error, origin, "the size of the result", size, 2, 1) &&
           expect_spatial_numbers(s->error, origin, "stride", stride, 2, 1) &&
           expect_spatial_numbers(s->error, origin, "padding", padding, 2, 0) &&
           expect_spatial_numbers(s->error, origin, "dilation", dilation, 2, 1);
}

static bool is_either_channels_last(const struct array *a, const struct array *b) {
    return array_prefers_channels_last(a) || array_prefers_channels_last(b);
}

void convolution_shape(struct shaping *s, const struct array *input, const struct array *weight,
                       const struct array *bias, struct ints size, struct ints stride,
                       struct ints padding, struct ints dilation, int64_t groups) {
    if (expect_operands(s, input, "weight", weight, size, stride, padding, dilation) &&
        shape_expect_same_dtype(s, "bias", bias, "input", input) &&
        expect_channels(s->error, op_title(s->op), input->sizes[1], weight, bias, groups, false)) {
        shape_images(s, shape_dtype(s, input),
                     INTS(input->sizes[0], weight->sizes[0], size.at[0], size.at[1]),
                     is_either_channels_last(input, weight));
    }
}

void convolution_transposed_shape(struct shaping *s, const struct array *input,
                                  const struct array *weight, const struct array *bias,
                                  struct ints size, struct ints stride, struct ints padding,
                                  struct ints dilation, int64_t groups) {
    if (expect_operands(s, input, "weight", weight, size, stride, padding, dilation) &&
        shape_expect_same_dtype(s, "bias", bias, "input", input) &&
        expect_channels(s->error, op_title(s->op), input->sizes[1], weight, bias, groups, true)) {
        shape_images(s, shape_dtype(s, input),
                     INTS(input->sizes[0], weight->sizes[1] * groups, size.at[0], size.at[1]),
                     is_either_channels_last(input, weight));
    }
}

void convolution_weight_gradient_shape(struct shaping *s, const struct array *gradient,
                                       const struct array *input, struct ints size,
                                       struct ints stride, struct ints padding,
                                       struct ints dilation, int64_t groups) {
    if (!expect_operands(s, input, "gradient", gradient, size, stride, padding, dilation)) {
        return;
    }
    if (gradient->sizes[0] != input->sizes[0] || groups < 1 || input->sizes[1] % groups != 0 ||
        gradient->sizes[1] % groups != 0) {
        shape_fail(s, HST_ERR_SHAPE,
                   "gradient, %s, and input, %s, must have one batch size, and channels that "
                   "fall into %" PRId64 " groups",
                   describe_array(gradient).text, describe_array(input).text, groups);
        return;
    }
    shape_images(s, shape_dtype(s, input),
                 INTS(gradient->sizes[1], input->sizes[1] / groups, size.at[0], size.at[1]),
                 is_either_channels_last(gradient, input));
}

hst_tensor *sum_per_channel(hst_ctx *c, hst_tensor *images, hst_dtype dtype) {
    return op_sum(c, images, INTS(0, 2, 3), false, dtype);
}
