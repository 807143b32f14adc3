/* The gradients of reductions. Those of several steps are taken in f32 at least. */
#include "ops/formulas.h"
#include "ops/shapes.h"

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

/* Each element needs the product of the others. Those that are not zero come by division. The zeros
 * among them give 1 if there is none and 0 otherwise; a lone one enters as itself, and so counts in
 * the second derivative. */
hst_tensor *product_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                             struct ints dims) {
    hst_tensor *x = at_least_f32(c, input);
    hst_tensor *mask = is_zero(c, x);
    hst_tensor *factors = op_masked_fill(c, x, mask, hst_int(1));
    hst_scalar dim = dims.count == 1 ? hst_int(dims.at[0]) : NO_SCALAR;
    hst_tensor *others = op_div(c, op_prod(c, factors, dim, true, HST_DTYPE_NONE), factors);

    hst_tensor *other_zeros =
        op_sub(c, op_sum(c, mask, dims, true, HST_I64), op_to(c, mask, HST_I64), hst_int(1));
    hst_tensor *zeros = kept_where(c, mask, x);
    hst_tensor *lone_zero =
        kept_where(c, op_eq_scalar(c, other_zeros, hst_int(1)),
                   op_sub(c, op_sum(c, zeros, dims, true, HST_DTYPE_NONE), zeros, hst_int(1)));
    hst_tensor *zero_product = op_masked_fill(c, lone_zero, is_zero(c, other_zeros), hst_int(1));
    return op_mul(c, op_mul(c, others, zero_product), beside(c, input, dims, gradient));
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
