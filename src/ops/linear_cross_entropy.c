/* A linear layer and its cross entropy, a block of rows at a time.
 *
 * The logits of a language model can outweigh all its other activations. Saving them is what this
 * avoids, and computing them again in backward would cost a fourth product. But the loss is one
 * number, so its slopes can be found while each block is at hand, and backward has only to scale
 * them by the gradient that arrives. */
#include "autocast/autocast.h"
#include "ops/formulas.h"
#include "ops/losses.h"
#include "ops/shapes.h"

#include <halfstep/autograd.h>

#define ORIGIN "linear_cross_entropy"

enum {
    /* Each block goes through the whole weight three times, which fewer rows would not repay. */
    LEAST_BLOCK_ROWS = 512,
    BLOCK_ELEMENTS = 1 << 21,
    /* No scaler has had its say yet, so the logits' slopes take the top of f16's range. */
    F16_HEADROOM = 1 << 14,
};

enum variable {
    INPUT,
    LINEAR_WEIGHT,
    LINEAR_BIAS,
    VARIABLE_COUNT,
};

struct problem {
    hst_tensor *variables[VARIABLE_COUNT]; /* the input is [rows, features] */
    hst_tensor *target, *class_weights;
    int64_t ignore_index;
    double smoothing;
};

/* Sums over the blocks so far, in at least f32. A slope that is not wanted stays NULL. */
struct sums {
    hst_tensor *loss;
    hst_tensor *slopes[VARIABLE_COUNT];
};

static hst_tensor *slope_scale(hst_ctx *c, const struct problem *p, const hst_tensor *logits) {
    hst_dtype dtype = logits->array.dtype;
    hst_tensor *scale = op_full(c, EMPTY_INTS, hst_int(dtype == HST_F16 ? F16_HEADROOM : 1),
                                dtype_promote(dtype, HST_F32), tensor_device(logits));
    if (dtype != HST_F16 || !p->class_weights) {
        return scale;
    }
    hst_tensor *largest = op_to(c, op_max(c, op_abs(c, p->class_weights)), HST_F32);
    return op_div(c, scale, op_clamp_min(c, largest, hst_int(1)));
}

static void add_slopes(hst_ctx *c, const struct problem *p, const struct sums *sums,
                       hst_tensor *rows, int64_t first, hst_tensor *logit_slopes) {
    hst_dtype dtype = hst_tensor_dtype(c, logit_slopes);
    if (sums->slopes[INPUT]) {
        autocast_pin(c, POLICY_LOW, (struct precision){dtype, HST_F32, POLICY_LOW});
        op_copy_(c, op_narrow(c, sums->slopes[INPUT], 0, first, rows->array.sizes[0]),
                 op_mm(c, logit_slopes, p->variables[LINEAR_WEIGHT]));
    }
    autocast_switch_off(c);
    if (sums->slopes[LINEAR_WEIGHT]) {
        op_add_product_(c, sums->slopes[LINEAR_WEIGHT], op_transpose(c, logit_slopes, 0, 1),
                        op_to(c, rows, dtype));
    }
    hst_tensor *bias = sums->slopes[LINEAR_BIAS];
    if (bias) {
        op_add_(c, bias, op_sum(c, logit_slopes, INTS(0), false, bias->array.dtype), hst_int(1));
    }
}

/* Returns what the slopes are too large by, which is the same for every block. */
static hst_tensor *add_block(hst_ctx *c, const struct problem *p, const struct sums *sums,
                             int64_t first, int64_t count) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *rows = op_narrow(c, p->variables[INPUT], 0, first, count);
    hst_tensor *target = op_narrow(c, p->target, 0, first, count);
    hst_tensor *logits = op_linear(c, rows, p->variables[LINEAR_WEIGHT], p->variables[LINEAR_BIAS]);
    autocast_switch_off(c);
    hst_tensor *scale = logits ? slope_scale(c, p, logits) : NULL;

    autocast_pin(c, POLICY_F32, (struct precision){HST_F32, HST_F32, POLICY_F32});
    struct results found = op_cross_entropy_forward(c, logits, target, p->class_weights,
                                                    p->ignore_index, REDUCTION_SUM, p->smoothing);
    op_add_(c, sums->loss, found.at[0], hst_int(1));
    if (sums->slopes[INPUT] || sums->slopes[LINEAR_WEIGHT] || sums->slopes[LINEAR_BIAS]) {
        hst_tensor *logit_slopes =
            op_cross_entropy_backward(c, scale, logits, target, p->class_weights, found.at[1],
                                      found.at[2], p->ignore_index, p->smoothing);
        hst_drop(c, logits);
        if (context_ok(c)) {
            add_slopes(c, p, sums, rows, first, logit_slopes);
        }
    }
    return hst_scope_return(c, scope, scale);
}

/* What the summed loss is divided by. It also checks every target, by its place in the whole. */
static hst_tensor *find_divisor(hst_ctx *c, const struct problem *p, const struct sums *sums,
                                enum reduction reduction) {
    hst_tensor *zeros =
        op_expand(c, sums->loss,
                  INTS(p->target->array.sizes[0], p->variables[LINEAR_WEIGHT]->array.sizes[0]));
    hst_tensor *divisor =
        op_nll_loss_forward(c, zeros, p->target, p->class_weights, p->ignore_index, reduction)
            .at[1];
    return op_to(c, divisor, hst_tensor_dtype(c, sums->loss));
}

static hst_tensor *loss_by_blocks(hst_ctx *c, const struct problem *p, enum reduction reduction,
                                  int64_t block_rows) {
    const hst_tensor *input = p->variables[INPUT];
    hst_dtype wide = dtype_promote(input->array.dtype, HST_F32);
    hst_dtype result_dtype = autocast_is_active(c) ? wide : input->array.dtype;
    struct sums sums = {op_zeros(c, EMPTY_INTS, wide, tensor_device(input)), {NULL}};
    for (int i = 0; i < VARIABLE_COUNT && hst_grad_enabled(c); i++) {
        hst_tensor *variable = p->variables[i];
        if (variable && hst_requires_grad(c, variable)) {
            sums.slopes[i] = zeros_for(c, sums.loss, array_sizes(&variable->array));
        }
    }

    hst_scope unrecorded = hst_no_grad_begin(c);
    hst_tensor *divisor = hst_scope_escape(c, find_divisor(c, p, &sums, reduction));
    hst_tensor *scale = NULL;
    int64_t rows = input->array.sizes[0];
    for (int64_t first = 0; first < rows && context_ok(c); first += block_rows) {
        scale = add_block(c, p, &sums, first, min_i64(block_rows, rows - first));
    }
    scale = hst_scope_return(c, unrecorded, scale);

    autocast_switch_off(c);
    hst_tensor *loss = op_div(c, sums.loss, divisor);
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        if (sums.slopes[i]) {
            loss =
                op_with_slope(c, loss, p->variables[i], sums.slopes[i], op_mul(c, divisor, scale));
        }
    }
    return op_to(c, loss, result_dtype);
}

hst_tensor *linear_cross_entropy_composite(hst_ctx *c, hst_tensor *input, hst_tensor *linear_weight,
                                           hst_tensor *target, hst_tensor *linear_bias,
                                           hst_tensor *weight, const char *reduction,
                                           hst_scalar ignore_index, double label_smoothing) {
    struct array leading = input->array;
    leading.rank--;
    enum reduction code = reduction_named(c, ORIGIN, reduction);
    if (leading.rank < 0 || linear_weight->array.rank != 2 ||
        !array_same_sizes(&leading, &target->array) || dtype_is_float(target->array.dtype)) {
        context_fail(c, HST_ERR_SHAPE, ORIGIN,
                     "it takes input [..., features], linear_weight [classes, features] and class "
                     "indices [...], but they are %s, %s and %s",
                     describe_array(&input->array).text, describe_array(&linear_weight->array).text,
                     describe_array(&target->array).text);
    }
    expect_smoothing(c, ORIGIN, label_smoothing);
    struct problem p = {
        .variables = {as_rows(c, context_ok(c) ? input : NULL), linear_weight, linear_bias},
        .target = op_flatten(c, target, 0, -1),
        .class_weights = weight,
        .ignore_index = ignore_index.kind == HST_KIND_NONE ? -100 : ignore_index.integer,
        .smoothing = label_smoothing,
    };
    if (!context_ok(c)) {
        return NULL;
    }
    int64_t rows = array_count(&leading);
    int64_t block_rows =
        max_i64(LEAST_BLOCK_ROWS, BLOCK_ELEMENTS / max_i64(linear_weight->array.sizes[0], 1));
    bool trains_weights = weight && hst_grad_enabled(c) && hst_requires_grad(c, weight);
    if (rows > block_rows && code != REDUCTION_NONE && !trains_weights) {
        return loss_by_blocks(c, &p, code, divide_up(rows, divide_up(rows, block_rows)));
    }
    hst_tensor *logits = op_linear(c, p.variables[INPUT], linear_weight, linear_bias);
    hst_tensor *loss =
        op_cross_entropy(c, logits, p.target, weight, p.ignore_index, reduction, label_smoothing);
    return code == REDUCTION_NONE ? op_view(c, loss, array_sizes(&leading)) : loss;
}

hst_tensor *with_slope_generic(hst_ctx *c, hst_tensor *self, hst_tensor *variable,
                               hst_tensor *slope, hst_tensor *divisor) {
    if (self->array.rank != 0 || divisor->array.rank != 0 || variable->array.rank == 0 ||
        !array_same_sizes(&variable->array, &slope->array)) {
        context_fail(c, HST_ERR_SHAPE, "with_slope",
                     "self and divisor must be single numbers, and slope, %s, a tensor with the "
                     "sizes of variable, %s",
                     describe_array(&slope->array).text, describe_array(&variable->array).text);
    }
    return op_clone(c, self);
}

/* By blocks too, or a 16-bit weight's gradient would pass through a second f32 copy. */
hst_tensor *slope_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *variable,
                           hst_tensor *slope, hst_tensor *divisor) {
    if (hst_grad_enabled(c)) {
        context_fail(c, HST_ERR_GRADIENT, ORIGIN,
                     "it has no second derivative; use linear and cross_entropy for that");
    }
    hst_tensor *factor = op_div(c, gradient, divisor);
    if (!factor || variable->dtype == slope->array.dtype) {
        return op_mul(c, slope, factor);
    }
    hst_tensor *result = op_empty(c, array_sizes(variable), variable->dtype, tensor_device(slope));
    struct fold fold = array_fold(variable, 0);
    int64_t step = divide_up(BLOCK_ELEMENTS, max_i64(fold.inner, 1));
    for (int64_t first = 0; first < fold.length && context_ok(c); first += step) {
        hst_scope scope = hst_scope_begin(c);
        int64_t count = min_i64(step, fold.length - first);
        op_copy_(c, op_narrow(c, result, 0, first, count),
                 op_mul(c, op_narrow(c, slope, 0, first, count), factor));
        hst_scope_end(c, scope);
    }
    return result;
}
