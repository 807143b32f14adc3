/* The kernels of comparisons and logic, and the vector forms of their formulas. */
#include "formulas/comparisons.h"
#include "cpu/kernels/pointwise.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 eq_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a == b);
}
POINTWISE_COMPARISON(eq, 2);

static inline vf32 ne_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a != b);
}
POINTWISE_COMPARISON(ne, 2);

static inline vf32 lt_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a < b);
}
POINTWISE_COMPARISON(lt, 2);

static inline vf32 le_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a <= b);
}
POINTWISE_COMPARISON(le, 2);

static inline vf32 gt_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a > b);
}
POINTWISE_COMPARISON(gt, 2);

static inline vf32 ge_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a >= b);
}
POINTWISE_COMPARISON(ge, 2);

static inline vf32 isnan_f32(vf32 x) {
    return vf32_from_mask(vf32_is_nan(x));
}
POINTWISE(isnan, 1);

static inline vf32 isinf_f32(vf32 x) {
    return vf32_from_mask(vf32_abs(x) == INFINITY);
}
POINTWISE(isinf, 1);

static inline vf32 isfinite_f32(vf32 x) {
    return vf32_from_mask(vf32_abs(x) < INFINITY);
}
POINTWISE(isfinite, 1);

static inline vf32 logical_not_f32(vf32 x) {
    return vf32_from_mask(x == 0);
}
POINTWISE(logical_not, 1);

static inline vf32 logical_and_f32(vf32 a, vf32 b) {
    return vf32_from_mask((a != 0) & (b != 0));
}
POINTWISE(logical_and, 2);

static inline vf32 logical_or_f32(vf32 a, vf32 b) {
    return vf32_from_mask((a != 0) | (b != 0));
}
POINTWISE(logical_or, 2);

static inline vf32 logical_xor_f32(vf32 a, vf32 b) {
    return vf32_from_mask((a != 0) ^ (b != 0));
}
POINTWISE(logical_xor, 2);

POINTWISE_INTEGER(bitwise_and, 2);

POINTWISE_INTEGER(bitwise_or, 2);

POINTWISE_INTEGER(bitwise_xor, 2);

static const struct pointwise *choose_bitwise_not(struct kernel_call *k, hst_value *operands) {
    operands[1] = box_int(k->compute == HST_BOOL ? 1 : -1); /* every bit that the type has */
    return &cpu_bitwise_xor;
}
POINTWISE_CHOICE(bitwise_not);
