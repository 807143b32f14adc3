/* The kernels of arithmetic, and the vector forms of their formulas. */
#include "formulas/arithmetic.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 add_f32(vf32 a, vf32 b, vf32 alpha) {
    return vf32_fma(alpha, b, a);
}
POINTWISE(add, 3);

static inline vf32 sub_f32(vf32 a, vf32 b, vf32 alpha) {
    return add_f32(a, b, -alpha);
}
POINTWISE(sub, 3);

static inline vf32 rsub_f32(vf32 a, vf32 b, vf32 alpha) {
    return sub_f32(b, a, alpha);
}
POINTWISE(rsub, 3);

static inline vf32 mul_f32(vf32 a, vf32 b) {
    return a * b;
}
POINTWISE(mul, 2);

static inline vf32 atan2_f32(vf32 y, vf32 x) {
    return vf32_atan2(y, x);
}
POINTWISE_FLOAT(atan2, 2);

static inline vf32 lerp_f32(vf32 start, vf32 end, vf32 weight) {
    vi32 is_near_start = vf32_abs(weight) < 0.5f;
    return vf32_fma(vf32_select(is_near_start, weight, weight - 1), end - start,
                    vf32_select(is_near_start, start, end));
}
POINTWISE_FLOAT(lerp, 3);

static inline vf32 addcmul_f32(vf32 x, vf32 a, vf32 b, vf32 value) {
    return vf32_fma(value * a, b, x);
}
POINTWISE(addcmul, 4);

static inline vf32 addcdiv_f32(vf32 x, vf32 a, vf32 b, vf32 value) {
    return x + value * a / b;
}
POINTWISE_FLOAT(addcdiv, 4);
