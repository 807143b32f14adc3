/* The gradients of reductions. Those of several steps are taken in f32 at least. */
#include "ops/formulas.h"
#include "ops/shapes.h"

#include <halfstep/autograd.h>

hst_tensor *at_least_f32(hst_ctx *c, hst_tensor *tensor) {
    return tensor && dtype_is_low(tensor->array.dtype) ? op_to(c, tensor, HST_F32) : tensor;
}

/* The result of a reduction with the sizes that keepdim gives, which broadcast against the input.
 */
static hst_tensor *with_kept_dims(hst_ctx *c, hst_tensor *reduced, struct ints sizes,
                                  struct ints dims) {
    struct array kept;
    uint32_t mask;
    if (!context_ok(c) || !array_init(&c->error, "backward", &kept, HST_F32, sizes) ||
        !mask_of_dims(&c->error, "backward", &kept, dims, &mask)) {
        return NULL;
    }
    for (int dim = 0; dim < kept.rank; dim++) {
        kept.sizes[dim] = mask_has(mask, dim) ? 1 : kept.sizes[dim];
    }
    return op_reshape(c, reduced, array_sizes(&kept));
}

hst_tensor *spread_over_reduced(hst_ctx *c, hst_tensor *reduced, struct ints sizes,
                                struct ints dims) {
    return op_expand(c, with_kept_dims(c, reduced, sizes, dims), sizes);
}

/* How many elements of `input` went into each of `reduced`. */
static double term_count(const struct array *input, const hst_tensor *reduced) {
    return (double)array_count(input) / (double)max_i64(array_count(&reduced->array), 1);
}

hst_tensor *mean_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *input,
                          struct ints dims) {
    if (!context_ok(c)) {
        return NULL;
    }
    hst_tensor *share = op_div_scalar(c, gradient, hst_float(term_count(input, gradient)));
    return spread_over_reduced(c, share, array_sizes(input), dims);
}

/* A reduction's gradient or result, widened and ready to broadcast against the input. */
static hst_tensor *beside(hst_ctx *c, const hst_tensor *input, struct ints dims,
                          hst_tensor *reduced) {
    return input ? with_kept_dims(c, at_least_f32(c, reduced), array_sizes(&input->array), dims)
                 : NULL;
}

static hst_tensor *is_zero(hst_ctx *c, hst_tensor *tensor) {
    return op_eq_scalar(c, tensor, hst_int(0));
}

/* a / b, and 0 with a finite derivative where b is 0. */
static hst_tensor *quotient_or_zero(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    hst_tensor *mask = is_zero(c, b);
    return zeroed_where(c, mask, op_div(c, a, op_masked_fill(c, b, mask, hst_int(1))));
}

hst_tensor *extreme_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                             hst_tensor *extremes, struct ints dims) {
    hst_tensor *is_chosen = op_eq(c, input, beside(c, input, dims, extremes));
    hst_tensor *ties = op_sum(c, is_chosen, dims, true, HST_I64);
    return op_mul(c, op_div(c, beside(c, input, dims, gradient), ties), is_chosen);
}

/* For each element of a row, the product of those before it, or with a `direction` of -1 after it.
 * Each round doubles how many of them it covers. */
static hst_tensor *product_to_one_side(hst_ctx *c, hst_tensor *rows, int64_t length,
                                       int64_t direction) {
    hst_tensor *product = op_pad_constant(c, rows, INTS(direction, -direction), hst_int(1));
    for (int64_t covered = 1; covered < length - 1; covered *= 2) {
        int64_t shift = covered * direction;
        product = op_mul(c, product, op_pad_constant(c, product, INTS(shift, -shift), hst_int(1)));
    }
    return product;
}

/* With no division, derivatives of every order are right at zeros too. */
static hst_tensor *others_by_multiplying(hst_ctx *c, hst_tensor *x, struct ints dims) {
    bool is_whole = dims.count != 1 || x->array.rank == 0;
    hst_tensor *rows = is_whole ? op_flatten(c, x, 0, -1) : op_transpose(c, x, dims.at[0], -1);
    int64_t length = rows ? rows->array.sizes[rows->array.rank - 1] : 0;
    hst_tensor *others = op_mul(c, product_to_one_side(c, rows, length, 1),
                                product_to_one_side(c, rows, length, -1));
    return is_whole ? op_reshape(c, others, array_sizes(&x->array))
                    : op_transpose(c, others, dims.at[0], -1);
}

static hst_tensor *others_by_dividing(hst_ctx *c, hst_tensor *x, struct ints dims) {
    hst_tensor *mask = is_zero(c, x);
    hst_tensor *factors = op_masked_fill(c, x, mask, hst_int(1));
    hst_scalar dim = dims.count == 1 ? hst_int(dims.at[0]) : NO_SCALAR;
    hst_tensor *others = op_div(c, op_prod(c, factors, dim, true, HST_DTYPE_NONE), factors);
    hst_tensor *has_no_other_zero = op_eq(c, op_sum(c, mask, dims, true, HST_I64), mask);
    return op_mul(c, others, has_no_other_zero);
}

/* Each element needs the product of the others. */
hst_tensor *product_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                             struct ints dims) {
    hst_tensor *x = at_least_f32(c, input);
    bool is_recorded = x && array_count(&x->array) > 0 && hst_grad_enabled(c);
    hst_tensor *others = (is_recorded ? others_by_multiplying : others_by_dividing)(c, x, dims);
    return op_mul(c, others, beside(c, input, dims, gradient));
}

hst_tensor *variance_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input, struct ints dims,
                              double correction) {
    if (!context_ok(c)) {
        return NULL;
    }
    double degrees = fmax(term_count(&input->array, gradient) - correction, 0);
    hst_tensor *x = at_least_f32(c, input);
    hst_tensor *deviations = op_sub(c, x, op_mean(c, x, dims, true, HST_DTYPE_NONE), hst_int(1));
    return op_mul(c, deviations,
                  op_div_scalar(c, beside(c, input, dims, gradient), hst_float(degrees / 2)));
}

hst_tensor *deviation_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                               hst_tensor *deviation, struct ints dims, double correction) {
    hst_tensor *twice = op_mul_scalar(c, at_least_f32(c, deviation), hst_int(2));
    return variance_gradient(c, quotient_or_zero(c, gradient, twice), input, dims, correction);
}

/* Where the norm has no derivative, at a zero, this gives the subgradient 0. */
hst_tensor *norm_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input, hst_tensor *norm,
                          double p, struct ints dims) {
    if (p == 0) {
        return zeros_like(c, input);
    }
    if (isinf(p)) {
        dims = dims.count < 0 ? EMPTY_INTS : dims;
        hst_tensor *magnitudes = op_abs(c, input);
        hst_tensor *extremes = (p > 0 ? op_amax : op_amin)(c, magnitudes, dims, true);
        return op_mul(c, extreme_gradient(c, gradient, magnitudes, extremes, dims),
                      op_sign(c, input));
    }
    gradient = beside(c, input, dims, gradient);
    norm = beside(c, input, dims, norm);
    hst_tensor *x = at_least_f32(c, input);
    if (p == 1) {
        return op_mul(c, op_sign(c, x), gradient);
    }
    if (p == 2) {
        return op_mul(c, x, quotient_or_zero(c, gradient, norm));
    }
    hst_tensor *ratios = quotient_or_zero(c, op_abs(c, x), norm);
    hst_tensor *mask = is_zero(c, ratios);
    hst_tensor *slopes =
        op_pow_scalar(c, op_masked_fill(c, ratios, mask, hst_int(1)), hst_float(p - 1));
    return op_mul(c, op_mul(c, zeroed_where(c, mask, slopes), op_sign(c, x)), gradient);
}

hst_tensor *logsumexp_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                               hst_tensor *result, struct ints dims) {
    hst_tensor *below =
        op_sub(c, at_least_f32(c, input), beside(c, input, dims, result), hst_int(1));
    return op_mul(c, op_exp(c, below), beside(c, input, dims, gradient));
}
