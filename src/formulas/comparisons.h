/* Comparisons and logic, which give 1 or 0, and operations on bits. */
#ifndef FORMULAS_COMPARISONS_H
#define FORMULAS_COMPARISONS_H

#include "formulas/real.h"

FORMULA real eq_real(real a, real b) {
    return a == b;
}
FORMULA int64_t eq_i64(int64_t a, int64_t b) {
    return a == b;
}

FORMULA real ne_real(real a, real b) {
    return a != b;
}
FORMULA int64_t ne_i64(int64_t a, int64_t b) {
    return a != b;
}

FORMULA real lt_real(real a, real b) {
    return a < b;
}
FORMULA int64_t lt_i64(int64_t a, int64_t b) {
    return a < b;
}

FORMULA real le_real(real a, real b) {
    return a <= b;
}
FORMULA int64_t le_i64(int64_t a, int64_t b) {
    return a <= b;
}

FORMULA real gt_real(real a, real b) {
    return a > b;
}
FORMULA int64_t gt_i64(int64_t a, int64_t b) {
    return a > b;
}

FORMULA real ge_real(real a, real b) {
    return a >= b;
}
FORMULA int64_t ge_i64(int64_t a, int64_t b) {
    return a >= b;
}

FORMULA real isnan_real(real x) {
    return isnan(x) != 0;
}
FORMULA int64_t isnan_i64(int64_t x) {
    (void)x;
    return false;
}

FORMULA real isinf_real(real x) {
    return isinf(x) != 0;
}
FORMULA int64_t isinf_i64(int64_t x) {
    (void)x;
    return false;
}

FORMULA real isfinite_real(real x) {
    return isfinite(x) != 0;
}
FORMULA int64_t isfinite_i64(int64_t x) {
    (void)x;
    return true;
}

FORMULA real logical_not_real(real x) {
    return x == 0;
}
FORMULA int64_t logical_not_i64(int64_t x) {
    return x == 0;
}

FORMULA real logical_and_real(real a, real b) {
    return a != 0 && b != 0;
}
FORMULA int64_t logical_and_i64(int64_t a, int64_t b) {
    return a != 0 && b != 0;
}

FORMULA real logical_or_real(real a, real b) {
    return a != 0 || b != 0;
}
FORMULA int64_t logical_or_i64(int64_t a, int64_t b) {
    return a != 0 || b != 0;
}

FORMULA real logical_xor_real(real a, real b) {
    return (a != 0) != (b != 0);
}
FORMULA int64_t logical_xor_i64(int64_t a, int64_t b) {
    return (a != 0) != (b != 0);
}

FORMULA int64_t bitwise_and_i64(int64_t a, int64_t b) {
    return a & b;
}

FORMULA int64_t bitwise_or_i64(int64_t a, int64_t b) {
    return a | b;
}

FORMULA int64_t bitwise_xor_i64(int64_t a, int64_t b) {
    return a ^ b;
}

#endif
