/* Division: true, rounded, and its remainder. */
#ifndef FORMULAS_DIVISION_H
#define FORMULAS_DIVISION_H

#include "formulas/real.h"

FORMULA real div_real(real a, real b) {
    return a / b;
}

FORMULA real divisor_backward_real(real gradient, real a, real b) {
    return -gradient * (a / b / b);
}

/* Two divisors of integers would trap: -1, with INT64_MIN, and 0. The kernels refuse 0, but one
 * that is queued runs on before the host hears of it. */
FORMULA bool may_trap(int64_t divisor) {
    return divisor == 0 || divisor == -1;
}

FORMULA real truncated_real(real a, real b) {
    return trunc(a / b);
}
FORMULA int64_t truncated_i64(int64_t a, int64_t b) {
    return may_trap(b) ? wrapping_mul(a, b) : a / b;
}

FORMULA real modulo_real(real a, real b) {
    real rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}
FORMULA int64_t modulo_i64(int64_t a, int64_t b) {
    int64_t rest = may_trap(b) ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/* Not floor(a / b), which is one too many where the quotient rounds up to a whole number. */
FORMULA real floored_real(real a, real b) {
    real rest = fmod(a, b);
    return b == 0 ? a / b : nearbyint((a - rest) / b) - (rest != 0 && (rest < 0) != (b < 0));
}
FORMULA int64_t floored_i64(int64_t a, int64_t b) {
    return truncated_i64(a, b) - (!may_trap(b) && a % b != 0 && (a < 0) != (b < 0));
}

#endif
