/* The kernels of powers and roots, and the vector forms of their formulas. */
#include "formulas/powers.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 pow_f32(vf32 base, vf32 exponent) {
    return vf32_pow(base, exponent);
}
POINTWISE(pow, 2);

static inline vf32 square_f32(vf32 x) {
    return x * x;
}
POINTWISE(square, 1);

static inline vf32 sqrt_f32(vf32 x) {
    return vf32_sqrt(x);
}
POINTWISE_FLOAT(sqrt, 1);

static inline vf32 rsqrt_f32(vf32 x) {
    return 1 / vf32_sqrt(x);
}
POINTWISE_FLOAT(rsqrt, 1);

static inline vf32 reciprocal_f32(vf32 x) {
    return 1 / x;
}
POINTWISE_FLOAT(reciprocal, 1);

static inline vf32 identity_f32(vf32 x) {
    return x;
}
POINTWISE_FLOAT_CASE(identity, 1);

static inline vf32 cube_f32(vf32 x) {
    return x * x * x;
}
POINTWISE_FLOAT_CASE(cube, 1);

static inline vf32 inverse_square_f32(vf32 x) {
    return 1 / (x * x);
}
POINTWISE_FLOAT_CASE(inverse_square, 1);

static const struct pointwise *choose_pow_scalar(struct kernel_call *k, hst_value *operands) {
    static const struct {
        double exponent;
        const struct pointwise *formula;
    } shortcuts[] = {
        {2, &cpu_square},    {0.5, &cpu_sqrt}, {-0.5, &cpu_rsqrt},         {-1, &cpu_reciprocal},
        {1, &identity_case}, {3, &cube_case},  {-2, &inverse_square_case},
    };
    double exponent = scalar_to_f64(unbox_scalar(&operands[1]));
    if (!dtype_is_float(k->compute) && exponent < 0) {
        kernel_fail(k, HST_ERR_ARGUMENT, "integers cannot be raised to the negative power %g",
                    exponent);
        return NULL;
    }
    for (int i = 0; dtype_is_float(k->compute) && i < COUNT_OF(shortcuts); i++) {
        if (shortcuts[i].exponent == exponent) {
            return shortcuts[i].formula;
        }
    }
    return &cpu_pow;
}
POINTWISE_CHOICE(pow_scalar);
