/* Losses over classes: cross entropy and the negative log likelihood. Their kernels take [N, C]. */
#include "ops/formulas.h"
#include "ops/losses.h"
#include "ops/shapes.h"

#include <halfstep/autograd.h>

static int class_dim(const struct array *input) {
    return input->rank > 1 ? 1 : 0;
}

static bool expect_classes(hst_ctx *c, const char *origin, const hst_tensor *input,
                           const hst_tensor *weight) {
    const struct array *array = &input->array;
    if (array->rank == 0 || !dtype_is_float(array->dtype)) {
        context_fail(c, array->rank == 0 ? HST_ERR_SHAPE : HST_ERR_TYPE, origin,
                     "input must be floating, and [C] or [N, C, ...], but is %s",
                     describe_array(array).text);
    } else if (weight &&
               !ints_equal(array_sizes(&weight->array), INTS(array->sizes[class_dim(array)]))) {
        context_fail(c, HST_ERR_SHAPE, origin,
                     "weight, %s, must have one element for each class of input, %s",
                     describe_array(&weight->array).text, describe_array(array).text);
    }
    return context_ok(c);
}

/* A row of classes for each target. Logits that are [N, T, C] transposed need no copy. */
static hst_tensor *class_rows(hst_ctx *c, const char *origin, hst_tensor *input,
                              const hst_tensor *target) {
    const struct array *array = &input->array;
    struct array wanted = *array;
    wanted.rank--;
    for (int dim = 1; dim < wanted.rank; dim++) {
        wanted.sizes[dim] = array->sizes[dim + 1];
    }
    if (!array_same_sizes(&target->array, &wanted)) {
        context_fail(c, HST_ERR_SHAPE, origin,
                     "target is %s, but input, %s, needs class indices of the sizes %s",
                     describe_array(&target->array).text, describe_array(array).text,
                     describe_ints(array_sizes(&wanted)).text);
        return NULL;
    }
    return as_rows(c, array->rank > 2 ? op_movedim(c, input, INTS(1), INTS(-1)) : input);
}

static hst_tensor *as_vector(hst_ctx *c, hst_tensor *target) {
    return target->array.rank == 1 ? target : op_flatten(c, target, 0, -1);
}

static hst_tensor *sized_like_target(hst_ctx *c, hst_tensor *loss, const hst_tensor *target,
                                     enum reduction reduction) {
    return reduction == REDUCTION_NONE ? op_view(c, loss, array_sizes(&target->array)) : loss;
}

static hst_tensor *against_probabilities(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                                         hst_tensor *weight, enum reduction reduction,
                                         double smoothing) {
    int dim = class_dim(&input->array);
    hst_tensor *logs = op_log_softmax(c, input, dim, HST_DTYPE_NONE);
    if (!logs) {
        return NULL;
    }
    hst_tensor *shares = op_to(c, target, logs->array.dtype);
    if (smoothing > 0) {
        double classes = (double)max_i64(input->array.sizes[dim], 1);
        shares = op_add_scalar(c, op_mul_scalar(c, shares, hst_float(1 - smoothing)),
                               hst_float(smoothing / classes), hst_int(1));
    }
    if (weight) {
        int64_t sizes[HST_MAX_RANK];
        for (int each = 0; each < input->array.rank; each++) {
            sizes[each] = each == dim ? input->array.sizes[dim] : 1;
        }
        weight = op_reshape(c, weight, (struct ints){sizes, input->array.rank});
        shares = op_mul(c, shares, op_to(c, weight, logs->array.dtype));
    }
    hst_tensor *sums = op_sum(c, op_mul(c, logs, shares), INTS(dim), false, HST_DTYPE_NONE);
    return reduce_terms(c, op_neg(c, sums), reduction);
}

void expect_smoothing(hst_ctx *c, const char *origin, double smoothing) {
    if (!(smoothing >= 0 && smoothing <= 1)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "label_smoothing must be from 0 to 1, but is %g",
                     smoothing);
    }
}

hst_tensor *cross_entropy_composite(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                                    hst_tensor *weight, int64_t ignore_index, const char *reduction,
                                    double label_smoothing) {
    const char *origin = "cross_entropy";
    enum reduction code = reduction_named(c, origin, reduction);
    expect_smoothing(c, origin, label_smoothing);
    if (!expect_classes(c, origin, input, weight)) {
        return NULL;
    }
    if (dtype_is_float(target->array.dtype) && array_same_sizes(&target->array, &input->array)) {
        if (ignore_index >= 0) {
            context_fail(c, HST_ERR_ARGUMENT, origin,
                         "ignore_index needs class indices, but target holds probabilities");
        }
        return against_probabilities(c, input, target, weight, code, label_smoothing);
    }
    hst_tensor *rows = class_rows(c, origin, input, target);
    struct results results = op_cross_entropy_forward(c, rows, as_vector(c, target), weight,
                                                      ignore_index, code, label_smoothing);
    return sized_like_target(c, results.at[0], target, code);
}

hst_tensor *nll_loss_composite(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                               hst_tensor *weight, int64_t ignore_index, const char *reduction) {
    const char *origin = "nll_loss";
    enum reduction code = reduction_named(c, origin, reduction);
    if (!expect_classes(c, origin, input, weight)) {
        return NULL;
    }
    hst_tensor *rows = class_rows(c, origin, input, target);
    struct results results =
        op_nll_loss_forward(c, rows, as_vector(c, target), weight, ignore_index, code);
    return sized_like_target(c, results.at[0], target, code);
}

static bool expect_operands(struct shaping *s, const struct array *input,
                            const struct array *target, const struct array *weight) {
    return shape_expect_rank(s, "input", input, 2) && shape_expect_float(s, "input", input) &&
           shape_expect_integer(s, "target", target) &&
           shape_expect_sizes(s, "target", target, INTS(input->sizes[0])) &&
           (!weight || (shape_expect_float(s, "weight", weight) &&
                        shape_expect_sizes(s, "weight", weight, INTS(input->sizes[1]))));
}

static void shape_loss(struct shaping *s, const struct array *input, int64_t reduction) {
    shape_result(s, shape_dtype(s, input),
                 reduction == REDUCTION_NONE ? INTS(input->sizes[0]) : EMPTY_INTS);
}

void cross_entropy_forward_shape(struct shaping *s, const struct array *input,
                                 const struct array *target, const struct array *weight,
                                 int64_t ignore_index, int64_t reduction, double label_smoothing) {
    (void)ignore_index;
    (void)label_smoothing;
    if (expect_operands(s, input, target, weight)) {
        shape_loss(s, input, reduction);
        shape_result(s, dtype_promote(input->dtype, HST_F32), INTS(input->sizes[0], 2));
        shape_result(s, HST_F64, EMPTY_INTS);
    }
}

void cross_entropy_backward_shape(struct shaping *s, const struct array *gradient,
                                  const struct array *input, const struct array *target,
                                  const struct array *weight, const struct array *statistics,
                                  const struct array *divisor, int64_t ignore_index,
                                  double label_smoothing) {
    (void)ignore_index;
    (void)label_smoothing;
    if (expect_operands(s, input, target, weight) &&
        (gradient->rank == 0 || shape_expect_sizes(s, "gradient", gradient, array_sizes(target))) &&
        shape_expect_dtype(s, "statistics", statistics, dtype_promote(input->dtype, HST_F32)) &&
        shape_expect_sizes(s, "statistics", statistics, INTS(input->sizes[0], 2)) &&
        shape_expect_rank(s, "divisor", divisor, 0)) {
        shape_result(s, input->dtype, array_sizes(input));
    }
}

void nll_loss_forward_shape(struct shaping *s, const struct array *input,
                            const struct array *target, const struct array *weight,
                            int64_t ignore_index, int64_t reduction) {
    (void)ignore_index;
    if (expect_operands(s, input, target, weight)) {
        shape_loss(s, input, reduction);
        shape_result(s, HST_F64, EMPTY_INTS);
    }
}

hst_tensor *weighted_targets(hst_ctx *c, hst_tensor *gradient, const struct array *input,
                             hst_tensor *target, hst_tensor *weight, hst_tensor *divisor,
                             int64_t ignore_index, double smoothing) {
    hst_dtype dtype = dtype_promote(input->dtype, HST_F32);
    hst_tensor *labels = op_to(c, target, HST_I64);
    hst_tensor *is_ignored = op_eq_scalar(c, labels, hst_int(ignore_index));
    labels = op_unsqueeze(c, zeroed_where(c, is_ignored, labels), 1);
    hst_tensor *factors = op_div(c, op_to(c, gradient, dtype), op_to(c, divisor, dtype));
    factors = op_unsqueeze(c, zeroed_where(c, is_ignored, factors), 1);

    hst_tensor *rows = op_scatter(c, zeros_for(c, factors, array_sizes(input)), 1, labels,
                                  times_scalar(c, factors, hst_float(1 - smoothing)));
    if (smoothing > 0) {
        rows = op_add(c, rows, factors, hst_float(smoothing / (double)input->sizes[1]));
    }
    return weight ? op_mul(c, rows, op_to(c, weight, dtype)) : rows;
}

hst_tensor *cross_entropy_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                   hst_tensor *target, hst_tensor *weight, hst_tensor *statistics,
                                   hst_tensor *divisor, int64_t ignore_index, double smoothing) {
    if (!input || !hst_grad_enabled(c)) {
        return op_cross_entropy_backward(c, gradient, input, target, weight, statistics, divisor,
                                         ignore_index, smoothing);
    }
    hst_tensor *shares = weighted_targets(c, gradient, &input->array, target, weight, divisor,
                                          ignore_index, smoothing);
    hst_tensor *probabilities = op_softmax(c, input, 1, dtype_promote(input->array.dtype, HST_F32));
    hst_tensor *totals = op_sum(c, shares, INTS(1), true, HST_DTYPE_NONE);
    return op_sub(c, op_mul(c, probabilities, totals), shares, hst_int(1));
}
