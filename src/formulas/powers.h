/* Powers and roots. */
#ifndef FORMULAS_POWERS_H
#define FORMULAS_POWERS_H

#include "formulas/real.h"

FORMULA real pow_real(real base, real exponent) {
    return pow(base, exponent);
}
FORMULA int64_t pow_i64(int64_t base, int64_t exponent) {
    if (exponent < 0 && base != 1 && base != -1) {
        return 0;
    }
    int64_t power = 1;
    for (uint64_t bits = (uint64_t)exponent; bits != 0; bits >>= 1) {
        power = bits & 1 ? wrapping_mul(power, base) : power;
        base = wrapping_mul(base, base);
    }
    return power;
}

FORMULA real square_real(real x) {
    return x * x;
}
FORMULA int64_t square_i64(int64_t x) {
    return wrapping_mul(x, x);
}

FORMULA real sqrt_real(real x) {
    return sqrt(x);
}

FORMULA real rsqrt_real(real x) {
    return 1 / sqrt(x);
}

FORMULA real reciprocal_real(real x) {
    return 1 / x;
}

FORMULA real identity_real(real x) {
    return x;
}

FORMULA real cube_real(real x) {
    return x * x * x;
}

FORMULA real inverse_square_real(real x) {
    return 1 / (x * x);
}

#endif
