/* The kernels of mathematical functions of one operand, and the vector forms of their formulas. */
#include "formulas/unary.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 neg_f32(vf32 x) {
    return -x;
}
POINTWISE(neg, 1);

static inline vf32 abs_f32(vf32 x) {
    return vf32_abs(x);
}
POINTWISE(abs, 1);

static inline vf32 sign_f32(vf32 x) {
    return vf32_from_mask(x > 0) - vf32_from_mask(x < 0);
}
POINTWISE(sign, 1);

static inline vf32 exp_f32(vf32 x) {
    return vf32_exp(x);
}
POINTWISE_FLOAT(exp, 1);

static inline vf32 exp2_f32(vf32 x) {
    return vf32_exp2(x);
}
POINTWISE_FLOAT(exp2, 1);

static inline vf32 expm1_f32(vf32 x) {
    return vf32_expm1(x);
}
POINTWISE_FLOAT(expm1, 1);

static inline vf32 log_f32(vf32 x) {
    return vf32_log(x);
}
POINTWISE_FLOAT(log, 1);

static inline vf32 log2_f32(vf32 x) {
    return vf32_log2(x);
}
POINTWISE_FLOAT(log2, 1);

static inline vf32 log10_f32(vf32 x) {
    return vf32_log10(x);
}
POINTWISE_FLOAT(log10, 1);

static inline vf32 log1p_f32(vf32 x) {
    return vf32_log1p(x);
}
POINTWISE_FLOAT(log1p, 1);

static inline vf32 sin_f32(vf32 x) {
    return vf32_sin(x);
}
POINTWISE_FLOAT(sin, 1);

static inline vf32 cos_f32(vf32 x) {
    return vf32_cos(x);
}
POINTWISE_FLOAT(cos, 1);

static inline vf32 tan_f32(vf32 x) {
    return vf32_tan(x);
}
POINTWISE_FLOAT(tan, 1);

static inline vf32 atan_f32(vf32 x) {
    return vf32_atan(x);
}
POINTWISE_FLOAT(atan, 1);

static inline vf32 asin_f32(vf32 x) {
    return vf32_asin(x);
}
POINTWISE_FLOAT(asin, 1);

static inline vf32 acos_f32(vf32 x) {
    return vf32_acos(x);
}
POINTWISE_FLOAT(acos, 1);

/* SLEEF's own overflow a little before the results do, so large arguments take e^|x| / 2. */
static inline vf32 beyond_sleef(vf32 x, vf32 near, vf32 sign) {
    vf32 root = vf32_exp(vf32_abs(x) * 0.5f);
    return vf32_select(vf32_abs(x) > 88, sign * 0.5f * root * root, near);
}

static inline vf32 sinh_f32(vf32 x) {
    return beyond_sleef(x, vf32_sinh(x), sign_f32(x));
}
POINTWISE_FLOAT(sinh, 1);

static inline vf32 cosh_f32(vf32 x) {
    return beyond_sleef(x, vf32_cosh(x), vf32_splat(1));
}
POINTWISE_FLOAT(cosh, 1);

static inline vf32 erf_f32(vf32 x) {
    return vf32_erf(x);
}
POINTWISE_FLOAT(erf, 1);

static inline vf32 floor_f32(vf32 x) {
    return vf32_floor(x);
}
POINTWISE(floor, 1);

static inline vf32 ceil_f32(vf32 x) {
    return vf32_ceil(x);
}
POINTWISE(ceil, 1);

static inline vf32 round_f32(vf32 x) {
    return vf32_round(x);
}
POINTWISE(round, 1);

static inline vf32 round_fraction_f32(vf32 x, vf32 power) {
    return vf32_select(vf32_abs(x * power) < INFINITY, vf32_round(x * power) / power, x);
}
POINTWISE_FLOAT_CASE(round_fraction, 2);

static inline vf32 round_tens_f32(vf32 x, vf32 power) {
    vf32 count = vf32_round(x / power);
    return vf32_select(count == 0, count, count * power);
}
POINTWISE_FLOAT_CASE(round_tens, 2);

static const struct pointwise *choose_round_decimals(struct kernel_call *k, hst_value *operands) {
    (void)k;
    double decimals = (double)operands[1].as.integer;
    operands[1] = box_float(pow(10, fabs(decimals)));
    return decimals < 0 ? &round_tens_case : &round_fraction_case;
}
POINTWISE_CHOICE(round_decimals);

static inline vf32 trunc_f32(vf32 x) {
    return vf32_trunc(x);
}
POINTWISE(trunc, 1);

static inline vf32 replace_specials_f32(vf32 x, vf32 nan, vf32 posinf, vf32 neginf) {
    vf32 bounded = vf32_select(x == INFINITY, posinf, vf32_select(x == -INFINITY, neginf, x));
    return vf32_select(vf32_is_nan(x), nan, bounded);
}
POINTWISE_CASE(replace_specials, 4);

static const struct pointwise *choose_nan_to_num(struct kernel_call *k, hst_value *operands) {
    double largest = dtype_largest(k->compute);
    const double defaults[] = {0, largest, -largest};
    for (int i = 0; i < COUNT_OF(defaults); i++) {
        if (operands[1 + i].kind == HST_KIND_NONE) {
            operands[1 + i] = box_float(defaults[i]);
        }
    }
    return &replace_specials_case;
}
POINTWISE_CHOICE(nan_to_num);
