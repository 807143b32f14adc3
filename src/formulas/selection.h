/* Choosing among operands. */
#ifndef FORMULAS_SELECTION_H
#define FORMULAS_SELECTION_H

#include "formulas/real.h"

FORMULA real where_real(real condition, real a, real b) {
    return condition != 0 ? a : b;
}
FORMULA int64_t where_i64(int64_t condition, int64_t a, int64_t b) {
    return condition != 0 ? a : b;
}

/* What masked_fill writes in a type that ends at `largest`. A model written for f32 masks with
 * -1e9. As -inf, that would turn a fully masked row to NaN. */
FORMULA real kept_finite(real value, real largest) {
    return isfinite(value) ? copysign(fmin(fabs(value), largest), value) : value;
}

FORMULA real maximum_real(real a, real b) {
    return a > b || isnan(a) ? a : b;
}
FORMULA int64_t maximum_i64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

FORMULA real minimum_real(real a, real b) {
    return a < b || isnan(a) ? a : b;
}
FORMULA int64_t minimum_i64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

FORMULA real maximum_backward_real(real gradient, real a, real b) {
    if (a == b) {
        return gradient / 2;
    }
    return a < b ? 0 : gradient;
}

FORMULA real between_real(real x, real min, real max) {
    return minimum_real(maximum_real(x, min), max);
}
FORMULA int64_t between_i64(int64_t x, int64_t min, int64_t max) {
    return minimum_i64(maximum_i64(x, min), max);
}

/* A bound that was left out is NaN, which nothing reaches. */
FORMULA real clamp_backward_real(real gradient, real x, real min, real max) {
    return x <= min || x >= max ? 0 : gradient;
}

#endif
