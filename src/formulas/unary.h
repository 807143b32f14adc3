/* Mathematical functions of one operand. */
#ifndef FORMULAS_UNARY_H
#define FORMULAS_UNARY_H

#include "formulas/real.h"

FORMULA real neg_real(real x) {
    return -x;
}
FORMULA int64_t neg_i64(int64_t x) {
    return wrapping_mul(x, -1);
}

FORMULA real abs_real(real x) {
    return fabs(x);
}
FORMULA int64_t abs_i64(int64_t x) {
    return x < 0 ? neg_i64(x) : x;
}

FORMULA real sign_real(real x) {
    return (x > 0) - (x < 0);
}
FORMULA int64_t sign_i64(int64_t x) {
    return (x > 0) - (x < 0);
}

FORMULA real exp_real(real x) {
    return exp(x);
}

FORMULA real exp2_real(real x) {
    return exp2(x);
}

FORMULA real expm1_real(real x) {
    return expm1(x);
}

FORMULA real log_real(real x) {
    return log(x);
}

FORMULA real log2_real(real x) {
    return log2(x);
}

FORMULA real log10_real(real x) {
    return log10(x);
}

FORMULA real log1p_real(real x) {
    return log1p(x);
}

FORMULA real sin_real(real x) {
    return sin(x);
}

FORMULA real cos_real(real x) {
    return cos(x);
}

FORMULA real tan_real(real x) {
    return tan(x);
}

FORMULA real atan_real(real x) {
    return atan(x);
}

FORMULA real asin_real(real x) {
    return asin(x);
}

FORMULA real acos_real(real x) {
    return acos(x);
}

FORMULA real sinh_real(real x) {
    return sinh(x);
}

FORMULA real cosh_real(real x) {
    return cosh(x);
}

FORMULA real erf_real(real x) {
    return erf(x);
}

FORMULA real floor_real(real x) {
    return floor(x);
}
FORMULA int64_t floor_i64(int64_t x) {
    return x;
}

FORMULA real ceil_real(real x) {
    return ceil(x);
}
FORMULA int64_t ceil_i64(int64_t x) {
    return x;
}

FORMULA real round_real(real x) {
    return nearbyint(x);
}
FORMULA int64_t round_i64(int64_t x) {
    return x;
}

/* A power of ten is exact where its reciprocal is not, so each sign of decimals has its formula. A
 * number too large to scale has no such digits to lose. */
FORMULA real round_fraction_real(real x, real power) {
    return isfinite(x * power) ? nearbyint(x * power) / power : x;
}

FORMULA real round_tens_real(real x, real power) {
    real count = nearbyint(x / power);
    return count == 0 ? count : count * power;
}

FORMULA real trunc_real(real x) {
    return trunc(x);
}
FORMULA int64_t trunc_i64(int64_t x) {
    return x;
}

FORMULA real replace_specials_real(real x, real nan, real posinf, real neginf) {
    if (isinf(x)) {
        return x > 0 ? posinf : neginf;
    }
    return isnan(x) ? nan : x;
}
FORMULA int64_t replace_specials_i64(int64_t x, int64_t nan, int64_t posinf, int64_t neginf) {
    (void)nan;
    (void)posinf;
    (void)neginf;
    return x;
}

#endif
