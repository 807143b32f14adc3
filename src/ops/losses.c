/* Losses that compare input and target element by element. */
#include "ops/losses.h"

#include "formulas/constants.h"
#include "ops/formulas.h"
#include "ops/shapes.h"

#include <halfstep/autograd.h>

#include <float.h>
#include <string.h>

enum reduction reduction_named(hst_ctx *c, const char *origin, const char *name) {
    static const char *const names[] = {
        [REDUCTION_NONE] = "none", [REDUCTION_MEAN] = "mean", [REDUCTION_SUM] = "sum"};
    for (int reduction = 0; reduction < COUNT_OF(names); reduction++) {
        if (strcmp(name, names[reduction]) == 0) {
            return reduction;
        }
    }
    context_fail(c, HST_ERR_ARGUMENT, origin,
                 "reduction must be \"mean\", \"sum\" or \"none\", but is \"%s\"", name);
    return REDUCTION_NONE;
}

hst_tensor *reduce_terms(hst_ctx *c, hst_tensor *terms, enum reduction reduction) {
    if (reduction == REDUCTION_NONE) {
        return terms;
    }
    return (reduction == REDUCTION_MEAN ? op_mean : op_sum)(c, terms, NO_INTS, false,
                                                            HST_DTYPE_NONE);
}

/* The state of one call, from the check of its operands to its reduction. */
struct loss {
    const char *name;
    enum reduction reduction;
    struct array terms; /* only the sizes */
};

/* [N, 1] against [N] broadcasts to [N, N], and trains to the mean of the targets in silence. */
static struct loss begin_loss(hst_ctx *c, const char *name, const hst_tensor *input,
                              const hst_tensor *target, const char *reduction) {
    struct loss loss = {name, reduction_named(c, name, reduction), input->array};
    if (!broadcast_with(&loss.terms, &target->array)) {
        context_fail(c, HST_ERR_SHAPE, name, "input, %s, and target, %s, do not broadcast",
                     describe_array(&input->array).text, describe_array(&target->array).text);
    } else if (!dtype_is_float(dtype_promote(input->array.dtype, target->array.dtype))) {
        context_fail(c, HST_ERR_TYPE, name, "input, %s, or target, %s, must be floating",
                     describe_array(&input->array).text, describe_array(&target->array).text);
    } else if (context_ok(c) && !array_same_sizes(&input->array, &target->array)) {
        context_warn(c, name,
                     "input is %s but target is %s, so they broadcast to %s, which is seldom meant",
                     describe_array(&input->array).text, describe_array(&target->array).text,
                     describe_ints(array_sizes(&loss.terms)).text);
    }
    return loss;
}

/* The binary losses refuse to broadcast, as they do in PyTorch. */
static struct loss begin_binary_loss(hst_ctx *c, const char *name, const hst_tensor *input,
                                     const hst_tensor *target, const char *reduction) {
    if (!array_same_sizes(&input->array, &target->array)) {
        context_fail(c, HST_ERR_SHAPE, name, "target, %s, must have the sizes of input, %s",
                     describe_array(&target->array).text, describe_array(&input->array).text);
    }
    return begin_loss(c, name, input, target, reduction);
}

static void expect_weight(hst_ctx *c, const struct loss *loss, const char *name,
                          const hst_tensor *weight) {
    if (weight && !broadcasts_to(&weight->array, &loss->terms)) {
        context_fail(c, HST_ERR_SHAPE, loss->name, "%s, %s, does not broadcast to %s", name,
                     describe_array(&weight->array).text,
                     describe_ints(array_sizes(&loss->terms)).text);
    }
}

static hst_tensor *end_loss(hst_ctx *c, const struct loss *loss, hst_tensor *terms,
                            hst_tensor *weight) {
    expect_weight(c, loss, "weight", weight);
    return reduce_terms(c, weight ? op_mul(c, terms, weight) : terms, loss->reduction);
}

/* A ratio of two means, since in f16 either sum could overflow. */
static hst_tensor *end_with_weighted_mean(hst_ctx *c, const struct loss *loss, hst_tensor *terms,
                                          hst_tensor *weight) {
    hst_tensor *reduced = end_loss(c, loss, terms, weight);
    if (!reduced || !weight || loss->reduction != REDUCTION_MEAN) {
        return reduced;
    }
    return op_div(c, reduced, op_mean(c, weight, NO_INTS, false, reduced->array.dtype));
}

hst_tensor *mse_loss_composite(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                               const char *reduction, hst_tensor *weight) {
    struct loss loss = begin_loss(c, "mse_loss", input, target, reduction);
    return end_with_weighted_mean(c, &loss, op_huber_terms(c, input, target, INFINITY, 2), weight);
}

hst_tensor *l1_loss_composite(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                              const char *reduction, hst_tensor *weight) {
    struct loss loss = begin_loss(c, "l1_loss", input, target, reduction);
    return end_with_weighted_mean(c, &loss, op_l1_terms(c, input, target), weight);
}

hst_tensor *smooth_l1_loss_composite(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                                     const char *reduction, double beta) {
    struct loss loss = begin_loss(c, "smooth_l1_loss", input, target, reduction);
    if (!(beta >= 0)) {
        context_fail(c, HST_ERR_ARGUMENT, loss.name, "beta must be 0 or more, but is %g", beta);
    }
    hst_tensor *terms = beta < FLT_MIN ? op_l1_terms(c, input, target)
                                       : op_huber_terms(c, input, target, beta, 1 / beta);
    return end_loss(c, &loss, terms, NULL);
}

hst_tensor *huber_loss_composite(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                                 const char *reduction, double delta, hst_tensor *weight) {
    struct loss loss = begin_loss(c, "huber_loss", input, target, reduction);
    if (!(delta > 0)) {
        context_fail(c, HST_ERR_ARGUMENT, loss.name, "delta must be positive, but is %g", delta);
    }
    return end_loss(c, &loss, op_huber_terms(c, input, target, delta, 1), weight);
}

hst_tensor *binary_cross_entropy_composite(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                                           hst_tensor *weight, const char *reduction) {
    struct loss loss = begin_binary_loss(c, "binary_cross_entropy", input, target, reduction);
    return end_loss(c, &loss, op_binary_terms(c, input, target), weight);
}

hst_tensor *binary_cross_entropy_with_logits_composite(hst_ctx *c, hst_tensor *input,
                                                       hst_tensor *target, hst_tensor *weight,
                                                       const char *reduction,
                                                       hst_tensor *pos_weight) {
    struct loss loss =
        begin_binary_loss(c, "binary_cross_entropy_with_logits", input, target, reduction);
    expect_weight(c, &loss, "pos_weight", pos_weight);
    pos_weight = pos_weight ? pos_weight : scalar_like(c, hst_int(1), input);
    return end_loss(c, &loss, op_logistic_terms(c, input, target, pos_weight), weight);
}

hst_tensor *kl_div_composite(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                             const char *reduction, bool log_target) {
    bool is_batch_mean = strcmp(reduction, "batchmean") == 0;
    struct loss loss = begin_loss(c, "kl_div", input, target, is_batch_mean ? "sum" : reduction);
    hst_tensor *terms =
        (log_target ? op_log_divergence_terms : op_divergence_terms)(c, input, target);
    hst_tensor *reduced = end_loss(c, &loss, terms, NULL);
    return is_batch_mean && input->array.rank > 0
               ? op_div_scalar(c, reduced, hst_int(input->array.sizes[0]))
               : reduced;
}

/* Gradients. While backward is recorded they are made of plain ops, for second derivatives. */

static hst_tensor *minus(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    return op_sub(c, a, b, hst_int(1));
}

static hst_tensor *one_minus(hst_ctx *c, hst_tensor *tensor) {
    return op_rsub_scalar(c, tensor, hst_int(1), hst_int(1));
}

/* An operand that was saved in 16 bits, in f32. */
static hst_tensor *widened(hst_ctx *c, hst_tensor *tensor) {
    return tensor ? op_to(c, tensor, dtype_promote(tensor->array.dtype, HST_F32)) : NULL;
}

hst_tensor *huber_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input, hst_tensor *target,
                           double delta, double factor) {
    if (!hst_grad_enabled(c)) {
        return op_huber_backward(c, gradient, input, target, delta, factor);
    }
    hst_tensor *slope =
        op_clamp(c, minus(c, widened(c, input), target), hst_float(-delta), hst_float(delta));
    return op_mul(c, gradient, times_scalar(c, slope, hst_float(factor)));
}

hst_tensor *binary_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                            hst_tensor *target) {
    if (!hst_grad_enabled(c)) {
        return op_binary_backward(c, gradient, input, target);
    }
    input = widened(c, input);
    hst_tensor *variance =
        op_clamp_min(c, op_mul(c, input, one_minus(c, input)), hst_float(BINARY_LEAST_VARIANCE));
    return op_mul(c, gradient, op_div(c, minus(c, input, target), variance));
}

hst_tensor *logistic_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                              hst_tensor *target, hst_tensor *pos_weight) {
    if (!hst_grad_enabled(c)) {
        return op_logistic_backward(c, gradient, input, target, pos_weight);
    }
    input = widened(c, input);
    target = widened(c, target);
    hst_tensor *up = op_mul(c, one_minus(c, target), op_sigmoid(c, input));
    hst_tensor *down = op_mul(c, op_mul(c, target, pos_weight), op_sigmoid(c, op_neg(c, input)));
    return op_mul(c, gradient, minus(c, up, down));
}

/* The binary losses are linear in target and in pos_weight, so two values give each slope. */

hst_tensor *binary_target_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input) {
    hst_tensor *at_one = op_binary_terms(c, input, scalar_like(c, hst_int(1), input));
    hst_tensor *at_zero = op_binary_terms(c, input, scalar_like(c, hst_int(0), input));
    return op_mul(c, gradient, minus(c, at_one, at_zero));
}

hst_tensor *logistic_target_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                     hst_tensor *pos_weight) {
    hst_tensor *at_one = op_logistic_terms(c, input, scalar_like(c, hst_int(1), input), pos_weight);
    hst_tensor *at_zero =
        op_logistic_terms(c, input, scalar_like(c, hst_int(0), input), pos_weight);
    return op_mul(c, gradient, minus(c, at_one, at_zero));
}

hst_tensor *logistic_weight_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                     hst_tensor *target) {
    hst_tensor *one = scalar_like(c, hst_int(1), input);
    return op_mul(c, op_mul(c, gradient, target), op_logistic_terms(c, input, one, one));
}
