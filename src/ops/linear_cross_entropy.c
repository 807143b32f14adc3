/* A linear layer and its cross entropy, a block of rows at a time.
 *
 * The logits of a language model can outweigh all its other activations. Saving them is what this
 * avoids, and computing them again in backward would cost a fourth product. But the loss is one
 * number, so its slopes can be found while each block is at hand, and backward has only to scale
 * them by the gradient that arrives.
 *
 * A device's fast products need rows that start at multiples of 16 bytes, which 50,257 logits do
 * not give. There the layer gains classes whose weights and slopes are zeros, and which the loss
 * does not see. */
#include "autocast/autocast.h"
#include "generated/op_table.h"
#include "ops/formulas.h"
#include "ops/losses.h"
#include "ops/shapes.h"

#include <halfstep/autograd.h>

#define ORIGIN "linear_cross_entropy"

enum {
    /* Each block goes through the whole weight three times, which fewer rows would not repay. */
    LEAST_BLOCK_ROWS = 512,
    BLOCK_ELEMENTS = 1 << 21,
    ALIGNED_CLASSES = 8,
    PRODUCT_TILE = 64,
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
    int64_t classes; /* the weight and the bias may be padded past them */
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

static hst_tensor *without_padding(hst_ctx *c, const struct problem *p, hst_tensor *tensor,
                                   int dim) {
    bool is_padded = tensor && tensor->array.sizes[dim] > p->classes;
    return is_padded ? op_narrow(c, tensor, dim, 0, p->classes) : tensor;
}

/* A tensor like `model` but of `width` in the dimension of the classes, where only the padding is
 * set. */
static hst_tensor *with_padding(hst_ctx *c, const struct problem *p, const hst_tensor *model,
                                int dim, int64_t width, hst_dtype dtype) {
    struct array shape = model->array;
    shape.sizes[dim] = width;
    hst_tensor *made = op_empty(c, array_sizes(&shape), dtype, tensor_device(model));
    op_fill_(c, op_narrow(c, made, dim, p->classes, width - p->classes), hst_int(0));
    return made;
}

/* The weight is padded in the type that autocast gives the product, so it is rounded only once. */
static void pad_layer(hst_ctx *c, struct problem *p) {
    hst_value arguments[VARIABLE_COUNT];
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        arguments[i] = p->variables[i] ? box_tensor(p->variables[i]) : box_none();
    }
    struct call call = {
        .op = &descriptor_linear, .arguments = arguments, .precision = PRECISION_NONE};
    if (autocast_is_active(c) && !autocast_choose(c, &call)) {
        return;
    }
    for (int i = LINEAR_WEIGHT; i < VARIABLE_COUNT && p->variables[i]; i++) {
        hst_tensor *given = p->variables[i];
        bool is_cast = i == LINEAR_WEIGHT && call.precision.compute != HST_DTYPE_NONE &&
                       dtype_is_float(given->array.dtype);
        p->variables[i] = with_padding(c, p, given, 0, round_up(p->classes, PRODUCT_TILE),
                                       is_cast ? call.precision.compute : given->array.dtype);
        op_copy_(c, without_padding(c, p, p->variables[i], 0), given);
    }
}

/* Operands that do not fit are left as they are, for linear's error to describe. */
static bool wants_padding(const struct problem *p) {
    const hst_tensor *bias = p->variables[LINEAR_BIAS];
    return tensor_device(p->variables[INPUT]) != HST_CPU && p->classes % ALIGNED_CLASSES != 0 &&
           p->variables[LINEAR_WEIGHT]->array.sizes[1] == p->variables[INPUT]->array.sizes[1] &&
           (!bias || ints_equal(array_sizes(&bias->array), INTS(p->classes)));
}

/* `found` is what forward gave. The result is as wide as `logits`. */
static hst_tensor *find_logit_slopes(hst_ctx *c, const struct problem *p, hst_tensor *scale,
                                     hst_tensor *logits, hst_tensor *target, struct results found) {
    if (!context_ok(c) || logits->array.sizes[1] == p->classes) {
        return op_cross_entropy_backward(c, scale, logits, target, p->class_weights, found.at[1],
                                         found.at[2], p->ignore_index, p->smoothing);
    }
    hst_tensor *slopes = with_padding(c, p, logits, 1, logits->array.sizes[1], logits->array.dtype);
    op_cross_entropy_backward_out(c, scale, without_padding(c, p, logits, 1), target,
                                  p->class_weights, found.at[1], found.at[2], p->ignore_index,
                                  p->smoothing, without_padding(c, p, slopes, 1));
    return slopes;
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
    struct results found =
        op_cross_entropy_forward(c, without_padding(c, p, logits, 1), target, p->class_weights,
                                 p->ignore_index, REDUCTION_SUM, p->smoothing);
    op_add_(c, sums->loss, found.at[0], hst_int(1));
    if (sums->slopes[INPUT] || sums->slopes[LINEAR_WEIGHT] || sums->slopes[LINEAR_BIAS]) {
        hst_tensor *logit_slopes = find_logit_slopes(c, p, scale, logits, target, found);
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
    hst_tensor *zeros = op_expand(c, sums->loss, INTS(p->target->array.sizes[0], p->classes));
    hst_tensor *divisor =
        op_nll_loss_forward(c, zeros, p->target, p->class_weights, p->ignore_index, reduction)
            .at[1];
    return op_to(c, divisor, hst_tensor_dtype(c, sums->loss));
}

static int64_t block_elements(const hst_tensor *tensor) {
    return tensor_device(tensor) == HST_CPU ? BLOCK_ELEMENTS : DEVICE_BLOCK_LOGITS;
}

static int64_t most_rows(const struct problem *p, int64_t elements) {
    return max_i64(LEAST_BLOCK_ROWS, elements / max_i64(p->classes, 1));
}

/* The blocks are as even as they can be, and on a device whole tiles. */
static int64_t rows_of_a_block(const struct problem *p) {
    const hst_tensor *input = p->variables[INPUT];
    int64_t rows = input->array.sizes[0];
    int64_t even = divide_up(rows, divide_up(rows, most_rows(p, block_elements(input))));
    return tensor_device(input) == HST_CPU ? even : round_up(even, PRODUCT_TILE);
}

static hst_tensor *loss_by_blocks(hst_ctx *c, const struct problem *p, enum reduction reduction) {
    const hst_tensor *input = p->variables[INPUT];
    hst_dtype wide = dtype_promote(input->array.dtype, HST_F32);
    hst_dtype result_dtype = autocast_is_active(c) ? wide : input->array.dtype;
    struct sums sums = {op_zeros(c, EMPTY_INTS, wide, tensor_device(input)), {NULL}};
    bool is_padded = wants_padding(p);
    for (int i = 0; i < VARIABLE_COUNT && hst_grad_enabled(c); i++) {
        hst_tensor *variable = p->variables[i];
        if (variable && hst_requires_grad(c, variable)) {
            struct array shape = variable->array;
            if (is_padded && i != INPUT) {
                shape.sizes[0] = round_up(p->classes, PRODUCT_TILE);
            }
            sums.slopes[i] = zeros_for(c, sums.loss, array_sizes(&shape));
        }
    }

    hst_scope unrecorded = hst_no_grad_begin(c);
    struct problem padded = *p;
    if (is_padded) {
        pad_layer(c, &padded);
    }
    hst_tensor *divisor = hst_scope_escape(c, find_divisor(c, p, &sums, reduction));
    hst_tensor *scale = NULL;
    int64_t rows = input->array.sizes[0];
    int64_t block_rows = rows_of_a_block(p);
    for (int64_t first = 0; first < rows && context_ok(c); first += block_rows) {
        scale = add_block(c, &padded, &sums, first, min_i64(block_rows, rows - first));
    }
    scale = hst_scope_return(c, unrecorded, scale);

    autocast_switch_off(c);
    hst_tensor *loss = op_div(c, sums.loss, divisor);
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        if (sums.slopes[i]) {
            hst_tensor *slope =
                is_padded && i != INPUT ? without_padding(c, p, sums.slopes[i], 0) : sums.slopes[i];
            loss = op_with_slope(c, loss, p->variables[i], slope, op_mul(c, divisor, scale));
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
    p.classes = linear_weight->array.sizes[0];
    /* By the CPU's measure everywhere, so the device does not decide on a second derivative. */
    bool is_large = array_count(&leading) > most_rows(&p, BLOCK_ELEMENTS);
    bool trains_weights = weight && hst_grad_enabled(c) && hst_requires_grad(c, weight);
    if (is_large && code != REDUCTION_NONE && !trains_weights) {
        return loss_by_blocks(c, &p, code);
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
    int64_t step = divide_up(block_elements(slope), max_i64(fold.inner, 1));
    for (int64_t first = 0; first < fold.length && context_ok(c); first += step) {
        hst_scope scope = hst_scope_begin(c);
        int64_t count = min_i64(step, fold.length - first);
        op_copy_(c, op_narrow(c, result, 0, first, count),
                 op_mul(c, op_narrow(c, slope, 0, first, count), factor));
        hst_scope_end(c, scope);
    }
    return result;
}
