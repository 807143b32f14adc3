/* The gradients of norm layers: by their fused ops, or in plain ops while a graph is being recorded
 * for a second derivative. */
#include "dispatch/conventions.h"
#include "ops/formulas.h"

#include <halfstep/autograd.h>

/* Every norm sees its input as [examples, groups, channels of a group, positions], with one weight
 * for each channel. They differ in the dimensions that the statistics are taken over. */
struct plain_norm {
    int64_t sizes[4];
    struct ints dims;
    struct ints parameter_sizes;
    bool centers;
    double eps;
    hst_tensor *fixed_statistics; /* if they did not come from the input */
};

static hst_tensor *mean_over(hst_ctx *c, const struct plain_norm *norm, hst_tensor *tensor) {
    return op_mean(c, tensor, norm->dims, true, HST_DTYPE_NONE);
}

static hst_tensor *less_mean(hst_ctx *c, const struct plain_norm *norm, hst_tensor *tensor) {
    return norm->centers ? op_sub(c, tensor, mean_over(c, norm, tensor), hst_int(1)) : tensor;
}

static hst_tensor *fixed_statistic(hst_ctx *c, const struct plain_norm *norm, int which) {
    return op_reshape(c, op_narrow(c, norm->fixed_statistics, 1, which, 1),
                      INTS(norm->sizes[1], 1, 1));
}

static hst_tensor *sum_for_parameter(hst_ctx *c, const struct plain_norm *norm, hst_tensor *terms) {
    return op_reshape(c, op_sum(c, terms, INTS(0, 3), false, HST_DTYPE_NONE),
                      norm->parameter_sizes);
}

static struct results plain_gradients(hst_ctx *c, const struct plain_norm *norm,
                                      hst_tensor *gradient, hst_tensor *input, hst_tensor *weight) {
    struct ints sizes = {norm->sizes, 4};
    hst_tensor *x = op_reshape(c, at_least_f32(c, input), sizes);
    hst_tensor *g = op_reshape(c, at_least_f32(c, gradient), sizes);
    hst_tensor *h =
        weight ? op_mul(c, g, op_reshape(c, weight, INTS(sizes.at[1], sizes.at[2], 1))) : g;

    hst_tensor *scale;
    hst_tensor *normal;
    if (norm->fixed_statistics) {
        scale = fixed_statistic(c, norm, NORM_INVERSE_STD);
        normal = op_mul(c, op_sub(c, x, fixed_statistic(c, norm, NORM_MEAN), hst_int(1)), scale);
    } else {
        hst_tensor *deviation = less_mean(c, norm, x);
        hst_tensor *variance = mean_over(c, norm, op_mul(c, deviation, deviation));
        scale = op_rsqrt(c, op_add_scalar(c, variance, hst_float(norm->eps), hst_int(1)));
        normal = op_mul(c, deviation, scale);
        hst_tensor *slope = mean_over(c, norm, op_mul(c, h, normal));
        h = op_sub(c, less_mean(c, norm, h), op_mul(c, normal, slope), hst_int(1));
    }
    return (struct results){{op_reshape(c, op_mul(c, h, scale), array_sizes(&input->array)),
                             sum_for_parameter(c, norm, op_mul(c, g, normal)),
                             sum_for_parameter(c, norm, g)}};
}

/* An empty input has zero gradients, which the fused op gives and plain means would make NaN. */
static bool needs_graph(hst_ctx *c, const hst_tensor *input) {
    return context_ok(c) && hst_grad_enabled(c) && array_count(&input->array) > 0;
}

static struct results constant(hst_ctx *c, struct results results) {
    for (int i = 0; hst_grad_enabled(c) && i < 3; i++) {
        results.at[i] = op_detach(c, results.at[i]);
    }
    return results;
}

struct results layer_norm_gradients(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                    struct ints normalized_shape, hst_tensor *weight,
                                    hst_tensor *statistics, bool centers, double eps,
                                    int64_t wanted) {
    if (!needs_graph(c, input)) {
        return constant(c, op_layer_norm_backward(c, gradient, input, normalized_shape, weight,
                                                  statistics, centers, wanted & 1));
    }
    int64_t rows = statistics->array.sizes[0];
    struct plain_norm norm = {.sizes = {rows, 1, array_count(&input->array) / rows, 1},
                              .dims = INTS(2),
                              .parameter_sizes = normalized_shape,
                              .centers = centers,
                              .eps = eps};
    return plain_gradients(c, &norm, gradient, input, weight);
}

static struct plain_norm plain_norm_of_groups(const struct array *input, int64_t groups,
                                              struct ints dims, double eps) {
    struct fold fold = array_fold(input, 1);
    return (struct plain_norm){.sizes = {fold.outer, groups, fold.length / groups, fold.inner},
                               .dims = dims,
                               .parameter_sizes = {&input->sizes[1], 1},
                               .centers = true,
                               .eps = eps};
}

struct results group_norm_gradients(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                    int64_t groups, hst_tensor *weight, hst_tensor *statistics,
                                    double eps, int64_t wanted) {
    if (!needs_graph(c, input)) {
        return constant(
            c, op_group_norm_backward(c, gradient, input, groups, weight, statistics, wanted & 1));
    }
    struct plain_norm norm = plain_norm_of_groups(&input->array, groups, INTS(2, 3), eps);
    return plain_gradients(c, &norm, gradient, input, weight);
}

struct results batch_norm_gradients(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                    hst_tensor *weight, hst_tensor *statistics, bool training,
                                    double eps, int64_t wanted) {
    if (!needs_graph(c, input)) {
        return constant(c, op_batch_norm_backward(c, gradient, input, weight, statistics, training,
                                                  wanted & 1));
    }
    struct plain_norm norm =
        plain_norm_of_groups(&input->array, input->array.sizes[1], INTS(0, 3), eps);
    norm.fixed_statistics = training ? NULL : statistics;
    return plain_gradients(c, &norm, gradient, input, weight);
}
