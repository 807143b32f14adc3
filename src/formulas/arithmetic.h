/* Sums and products. */
#ifndef FORMULAS_ARITHMETIC_H
#define FORMULAS_ARITHMETIC_H

#include "formulas/real.h"

FORMULA real add_real(real a, real b, real alpha) {
    return a + alpha * b;
}
FORMULA int64_t add_i64(int64_t a, int64_t b, int64_t alpha) {
    return wrapping_add(a, wrapping_mul(alpha, b));
}

FORMULA real sub_real(real a, real b, real alpha) {
    return add_real(a, b, -alpha);
}
FORMULA int64_t sub_i64(int64_t a, int64_t b, int64_t alpha) {
    return add_i64(a, b, wrapping_mul(alpha, -1));
}

FORMULA real rsub_real(real a, real b, real alpha) {
    return sub_real(b, a, alpha);
}
FORMULA int64_t rsub_i64(int64_t a, int64_t b, int64_t alpha) {
    return sub_i64(b, a, alpha);
}

FORMULA real mul_real(real a, real b) {
    return a * b;
}
FORMULA int64_t mul_i64(int64_t a, int64_t b) {
    return wrapping_mul(a, b);
}

FORMULA real atan2_real(real y, real x) {
    return atan2(y, x);
}

/* Stepping from the nearer end makes the weights 0 and 1 exact. */
FORMULA real lerp_real(real start, real end, real weight) {
    return fabs(weight) < (real)0.5 ? start + weight * (end - start)
                                    : end + (weight - 1) * (end - start);
}

FORMULA real addcmul_real(real x, real a, real b, real value) {
    return x + value * a * b;
}
FORMULA int64_t addcmul_i64(int64_t x, int64_t a, int64_t b, int64_t value) {
    return wrapping_add(x, wrapping_mul(wrapping_mul(value, a), b));
}

FORMULA real addcdiv_real(real x, real a, real b, real value) {
    return x + value * a / b;
}

#endif
