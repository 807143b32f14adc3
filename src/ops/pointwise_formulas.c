/* The derivatives of pointwise ops that do not fit on a line of the table. */
#include "formulas/constants.h"
#include "ops/formulas.h"

#include <string.h>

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

/* For a chain of ops whose steps would lose bits or overflow in 16: 256^2 is too much for f16. */
static hst_tensor *widened(hst_ctx *c, hst_tensor *tensor) {
    return tensor ? op_to(c, tensor, dtype_promote(tensor->array.dtype, HST_F32)) : NULL;
}

hst_tensor *over_squared_length(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    a = widened(c, a);
    hst_tensor *squared_length = op_addcmul(c, op_square(c, a), b, b, hst_int(1));
    return zeroed_where(c, is_zero(c, squared_length), op_div(c, a, squared_length));
}

/* 1 - x^2 in factors, which do not cancel near the ends. */
hst_tensor *arcsine_slope(hst_ctx *c, hst_tensor *x) {
    return op_rsqrt(c, op_mul(c, one_plus(c, x), one_plus(c, op_neg(c, x))));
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

/* The chain rule through minimum(maximum(self, min), max). */
struct results clamp_tensor_backward(hst_ctx *c, hst_tensor *gradient, hst_tensor *self,
                                     hst_tensor *min, hst_tensor *max, int64_t wanted) {
    struct results gradients = {{NULL}};
    if (max) {
        hst_tensor *raised = min ? op_maximum(c, self, min) : self;
        gradients.at[2] = wanted & 4 ? op_maximum_backward(c, gradient, raised, max) : NULL;
        gradient = op_maximum_backward(c, gradient, max, raised);
    }
    if (min) {
        gradients.at[1] = wanted & 2 ? op_maximum_backward(c, gradient, min, self) : NULL;
        gradient = op_maximum_backward(c, gradient, self, min);
    }
    gradients.at[0] = gradient;
    return gradients;
}

static hst_tensor *affine(hst_ctx *c, hst_tensor *x, double slope, double offset) {
    return op_rsub_scalar(c, x, hst_float(offset), hst_float(-slope));
}

/* Of x * s, where s = sigmoid(v) and v = linear * x + cubic * x^3, the second derivative is
 * s * (1 - s) * (2 * v' + x * (v'' + v'^2 * (1 - 2 * s))). */
hst_tensor *gate_curvature(hst_ctx *c, hst_tensor *x, double linear, double cubic) {
    x = widened(c, x);
    hst_tensor *squared = op_square(c, x);
    hst_tensor *gate = op_sigmoid(c, op_mul(c, x, affine(c, squared, cubic, linear)));
    hst_tensor *slope = affine(c, squared, 3 * cubic, linear);
    hst_tensor *bend =
        op_add(c, op_mul(c, op_square(c, slope), affine(c, gate, -2, 1)), x, hst_float(6 * cubic));
    return op_sigmoid_backward(c, op_add(c, op_mul(c, x, bend), slope, hst_int(2)), gate);
}

hst_tensor *gelu_curvature(hst_ctx *c, hst_tensor *x, const char *approximate) {
    if (strcmp(approximate, "tanh") == 0) {
        return gate_curvature(c, x, GELU_LINEAR, GELU_CUBIC);
    }
    hst_tensor *squared = op_square(c, widened(c, x));
    hst_tensor *bell = op_exp(c, op_mul_scalar(c, squared, hst_float(-0.5)));
    return op_mul(c, bell, affine(c, squared, -NORMAL_PEAK, 2 * NORMAL_PEAK));
}

hst_tensor *softplus_curvature(hst_ctx *c, hst_tensor *x, double beta, double threshold) {
    hst_tensor *scaled = op_mul_scalar(c, widened(c, x), hst_float(beta));
    hst_tensor *gate = op_sigmoid(c, scaled);
    return zeroed_where(c, op_gt_scalar(c, scaled, hst_float(threshold)),
                        op_mul(c, gate, affine(c, gate, -beta, beta)));
}
