/* Norm layers: their public forms and their checks. */
#include "dispatch/conventions.h"
#include "ops/shapes.h"

#include <float.h>

hst_tensor *layer_norm_composite(hst_ctx *c, hst_tensor *input, struct ints normalized_shape,
                                 hst_tensor *weight, hst_tensor *bias, double eps) {
    return op_layer_norm_forward(c, input, normalized_shape, weight, bias, eps).at[0];
}

hst_tensor *rms_norm_composite(hst_ctx *c, hst_tensor *input, struct ints normalized_shape,
                               hst_tensor *weight, hst_scalar eps) {
    if (eps.kind == HST_KIND_NONE) {
        eps = hst_float(input->array.dtype == HST_F64 ? DBL_EPSILON : FLT_EPSILON);
    }
    return op_rms_norm_forward(c, input, normalized_shape, weight, scalar_to_f64(eps)).at[0];
}

hst_tensor *group_norm_composite(hst_ctx *c, hst_tensor *input, int64_t num_groups,
                                 hst_tensor *weight, hst_tensor *bias, double eps) {
    return op_group_norm_forward(c, input, num_groups, weight, bias, eps).at[0];
}

hst_tensor *batch_norm_composite(hst_ctx *c, hst_tensor *input, hst_tensor *running_mean,
                                 hst_tensor *running_var, hst_tensor *weight, hst_tensor *bias,
                                 bool training, double momentum, double eps,
                                 hst_tensor *num_batches_tracked) {
    struct results results =
        op_batch_norm_forward(c, input, running_mean, running_var, weight, bias, training, eps);
    if (training && running_mean && array_count(&input->array) > 0) {
        op_batch_norm_update_(c, running_mean, running_var, results.at[1], results.at[2], momentum,
                              num_batches_tracked);
    }
    return results.at[0];
}

/* What all the norms check */

static hst_dtype working_dtype(const struct array *input) {
    return dtype_promote(input->dtype, HST_F32);
}

/* `parameter` may be NULL. */
static bool expect_parameter(struct shaping *s, const char *name, const struct array *parameter,
                             const struct array *input, struct ints sizes) {
    if (!parameter) {
        return shape_ok(s);
    }
    bool may_mix = dtype_fits_f32(parameter->dtype) && dtype_fits_f32(input->dtype);
    return shape_expect_sizes(s, name, parameter, sizes) &&
           (may_mix || shape_expect_same_dtype(s, name, parameter, "input", input));
}

/* What a norm's own arguments come to. */
struct norm {
    int64_t statistics_rows;
    struct ints parameter_sizes;
};

/* Returns the output. */
static struct array *describe_forward(struct shaping *s, struct norm norm,
                                      const struct array *input, const struct array *weight,
                                      const struct array *bias, double eps) {
    if (!(eps >= 0)) {
        shape_fail(s, HST_ERR_ARGUMENT, "eps must not be negative, but is %g", eps);
    }
    if (!shape_expect_float(s, "input", input) ||
        !expect_parameter(s, "weight", weight, input, norm.parameter_sizes) ||
        !expect_parameter(s, "bias", bias, input, norm.parameter_sizes)) {
        return NULL;
    }
    struct array *output = shape_result(s, shape_dtype(s, input), array_sizes(input));
    shape_result(s, working_dtype(input), INTS(norm.statistics_rows, NORM_STATISTIC_COUNT));
    return output;
}

/* Returns the input's gradient. */
static struct array *describe_backward(struct shaping *s, struct norm norm,
                                       const struct array *gradient, const struct array *input,
                                       const struct array *weight, const struct array *statistics,
                                       bool wants_input) {
    hst_dtype working = working_dtype(input);
    if (!shape_expect_float(s, "input", input) ||
        !shape_expect_sizes(s, "gradient", gradient, array_sizes(input)) ||
        !((dtype_fits_f32(gradient->dtype) && working == HST_F32) ||
          shape_expect_dtype(s, "gradient", gradient, input->dtype)) ||
        !expect_parameter(s, "weight", weight, input, norm.parameter_sizes) ||
        !shape_expect_dtype(s, "statistics", statistics, working) ||
        !shape_expect_sizes(s, "statistics", statistics,
                            INTS(norm.statistics_rows, NORM_STATISTIC_COUNT))) {
        return NULL;
    }
    struct array *result =
        shape_result(s, input->dtype, wants_input ? array_sizes(input) : INTS(0));
    shape_result(s, working, norm.parameter_sizes);
    shape_result(s, working, norm.parameter_sizes);
    return result;
}

/* Layer norm and RMS norm */

static struct norm norm_of_rows(struct shaping *s, const struct array *input,
                                struct ints normalized_shape) {
    int64_t leading = input->rank - normalized_shape.count;
    struct norm norm = {1, normalized_shape};
    if (normalized_shape.count == 0 || leading < 0 ||
        !ints_equal(normalized_shape,
                    (struct ints){input->sizes + leading, normalized_shape.count})) {
        shape_fail(s, HST_ERR_SHAPE,
                   "normalized_shape must be one or more last sizes of input, %s, but is %s",
                   describe_array(input).text, describe_ints(normalized_shape).text);
        return norm;
    }
    for (int dim = 0; dim < leading; dim++) {
        norm.statistics_rows *= input->sizes[dim];
    }
    return norm;
}

void layer_norm_forward_shape(struct shaping *s, const struct array *input,
                              struct ints normalized_shape, const struct array *weight,
                              const struct array *bias, double eps) {
    describe_forward(s, norm_of_rows(s, input, normalized_shape), input, weight, bias, eps);
}

void rms_norm_forward_shape(struct shaping *s, const struct array *input,
                            struct ints normalized_shape, const struct array *weight, double eps) {
    layer_norm_forward_shape(s, input, normalized_shape, weight, NULL, eps);
}

void layer_norm_backward_shape(struct shaping *s, const struct array *gradient,
                               const struct array *input, struct ints normalized_shape,
                               const struct array *weight, const struct array *statistics,
                               bool centers, bool wants_input) {
    (void)centers;
    describe_backward(s, norm_of_rows(s, input, normalized_shape), gradient, input, weight,
                      statistics, wants_input);
}

/* Group norm and batch norm */

static struct norm norm_of_channels(struct shaping *s, const struct array *input) {
    if (input->rank < 2) {
        shape_fail(s, HST_ERR_SHAPE, "input must be [N, C, ...], but is %s",
                   describe_array(input).text);
        return (struct norm){0, EMPTY_INTS};
    }
    return (struct norm){input->sizes[1], {&input->sizes[1], 1}};
}

static struct norm norm_of_groups(struct shaping *s, const struct array *input, int64_t groups) {
    struct norm norm = norm_of_channels(s, input);
    int64_t channels = norm.statistics_rows;
    if (groups <= 0 || channels % groups != 0) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "num_groups must divide the channels of input, %s, but is %" PRId64,
                   describe_array(input).text, groups);
    }
    norm.statistics_rows = shape_ok(s) && channels > 0 ? input->sizes[0] * groups : 0;
    return norm;
}

void group_norm_forward_shape(struct shaping *s, const struct array *input, int64_t num_groups,
                              const struct array *weight, const struct array *bias, double eps) {
    describe_forward(s, norm_of_groups(s, input, num_groups), input, weight, bias, eps);
}

void group_norm_backward_shape(struct shaping *s, const struct array *gradient,
                               const struct array *input, int64_t num_groups,
                               const struct array *weight, const struct array *statistics,
                               bool wants_input) {
    describe_backward(s, norm_of_groups(s, input, num_groups), gradient, input, weight, statistics,
                      wants_input);
}

void batch_norm_forward_shape(struct shaping *s, const struct array *input,
                              const struct array *running_mean, const struct array *running_var,
                              const struct array *weight, const struct array *bias, bool training,
                              double eps) {
    struct norm norm = norm_of_channels(s, input);
    if (!running_mean != !running_var || (!training && !running_mean)) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "running_mean and running_var must both be given, or in training neither");
    }
    if (training && norm.statistics_rows > 0 && array_count(input) == norm.statistics_rows) {
        shape_fail(s, HST_ERR_SHAPE,
                   "training needs more than one value for each channel, but input is %s",
                   describe_array(input).text);
    }
    expect_parameter(s, "running_mean", running_mean, input, norm.parameter_sizes);
    expect_parameter(s, "running_var", running_var, input, norm.parameter_sizes);
    struct array *output = describe_forward(s, norm, input, weight, bias, eps);
    if (output) {
        array_set_strides_like(output, input);
        shape_result(s, working_dtype(input), norm.parameter_sizes);
    }
}

void batch_norm_update_shape(struct shaping *s, const struct array *running_mean,
                             const struct array *running_var, const struct array *statistics,
                             const struct array *variances, double momentum,
                             const struct array *num_batches_tracked) {
    (void)momentum;
    int64_t channels = array_count(variances);
    shape_expect_float(s, "running_mean", running_mean);
    shape_expect_float(s, "running_var", running_var);
    shape_expect_sizes(s, "running_mean", running_mean, INTS(channels));
    shape_expect_sizes(s, "running_var", running_var, INTS(channels));
    shape_expect_sizes(s, "statistics", statistics, INTS(channels, NORM_STATISTIC_COUNT));
    if (num_batches_tracked) {
        shape_expect_dtype(s, "num_batches_tracked", num_batches_tracked, HST_I64);
        shape_expect_rank(s, "num_batches_tracked", num_batches_tracked, 0);
    }
}

void batch_norm_backward_shape(struct shaping *s, const struct array *gradient,
                               const struct array *input, const struct array *weight,
                               const struct array *statistics, bool training, bool wants_input) {
    (void)training;
    shape_expect_same_dtype(s, "gradient", gradient, "input", input);
    struct array *result = describe_backward(s, norm_of_channels(s, input), gradient, input, weight,
                                             statistics, wants_input);
    if (result && wants_input) {
        array_set_strides_like(result, input);
    }
}
