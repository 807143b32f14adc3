/* The derivatives of pointwise ops that do not fit on a line of the table. */
#include "ops/formulas.h"

hst_tensor *times_scalar(hst_ctx *c, hst_tensor *tensor, hst_scalar factor) {
    return scalar_to_f64(factor) == 1 ? tensor : op_mul_scalar(c, tensor, factor);
}

hst_scalar negated(hst_scalar value) {
    return hst_float(-scalar_to_f64(value));
}

hst_tensor *one_plus(hst_ctx *c, hst_tensor *tensor) {
    return op_add_scalar(c, tensor, hst_int(1), hst_int(1));
}

hst_tensor *kept_where(hst_ctx *c, hst_tensor *mask, hst_tensor *tensor) {
    return op_where_scalar_other(c, mask, tensor, hst_int(0));
}

hst_tensor *zeroed_where(hst_ctx *c, hst_tensor *mask, hst_tensor *tensor) {
    return op_where_scalar_self(c, mask, hst_int(0), tensor);
}

static hst_tensor *is_zero(hst_ctx *c, hst_tensor *tensor) {
    return op_eq_scalar(c, tensor, hst_int(0));
}

hst_tensor *over_squared_length(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    /* The square of 256 already overflows f16. */
    a = a ? op_to(c, a, dtype_promote(a->array.dtype, HST_F32)) : NULL;
    hst_tensor *squared_length = op_addcmul(c, op_square(c, a), b, b, hst_int(1));
    return zeroed_where(c, is_zero(c, squared_length), op_div(c, a, squared_length));
}

hst_tensor *erf_slope(hst_ctx *c, hst_tensor *x) {
    return op_mul_scalar(c, op_exp(c, op_neg(c, op_square(c, x))), hst_float(M_2_SQRTPI));
}

hst_tensor *fixed_power_backward(hst_ctx *c, hst_tensor *gradient, hst_tensor *base,
                                 hst_scalar exponent) {
    double power = scalar_to_f64(exponent);
    if (power == 0) {
        return zeros_like(c, gradient);
    }
    hst_tensor *lowered = power == 2 ? base : op_pow_scalar(c, base, hst_float(power - 1));
    return op_mul(c, gradient, times_scalar(c, lowered, exponent));
}

/* x^0 is constant, also at x = 0, where the general rule would give 0 * inf. */
hst_tensor *power_base_backward(hst_ctx *c, hst_tensor *gradient, hst_tensor *base,
                                hst_tensor *exponent) {
    hst_tensor *lowered = op_pow(c, base, op_sub_scalar(c, exponent, hst_int(1), hst_int(1)));
    return zeroed_where(c, is_zero(c, exponent), op_mul(c, gradient, op_mul(c, exponent, lowered)));
}

/* 0^y is taken as constant for y >= 0, where the general rule would give 0 * -inf. */
hst_tensor *power_exponent_backward(hst_ctx *c, hst_tensor *gradient, hst_tensor *base,
                                    hst_tensor *exponent, hst_tensor *power) {
    hst_tensor *is_flat =
        op_logical_and(c, is_zero(c, base), op_ge_scalar(c, exponent, hst_int(0)));
    hst_tensor *logarithm = power ? op_log(c, op_to(c, base, power->array.dtype)) : NULL;
    return op_mul(c, gradient, zeroed_where(c, is_flat, op_mul(c, power, logarithm)));
}

/* The gradient goes to whichever operand was taken; where min exceeds max, that is max. */
struct results clamp_tensor_backward(hst_ctx *c, hst_tensor *gradient, hst_tensor *self,
                                     hst_tensor *min, hst_tensor *max, int64_t wanted) {
    struct results gradients = {{NULL}};
    if (max) {
        hst_tensor *was_lowered = op_gt(c, min ? op_maximum(c, self, min) : self, max);
        gradients.at[2] = wanted & 4 ? kept_where(c, was_lowered, gradient) : NULL;
        gradient = zeroed_where(c, was_lowered, gradient);
    }
    if (min) {
        hst_tensor *was_raised = op_lt(c, self, min);
        gradients.at[1] = wanted & 2 ? kept_where(c, was_raised, gradient) : NULL;
        gradient = zeroed_where(c, was_raised, gradient);
    }
    gradients.at[0] = gradient;
    return gradients;
}
