/* The i64 counts of _count_exponents_, as every backend's kernel fills them. */
#ifndef DISPATCH_EXPONENTS_H
#define DISPATCH_EXPONENTS_H

#include "base/compiler.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A bin below BIN_ZERO is an f32's biased exponent: it holds the magnitudes from 2^(bin - 127) up
 * to twice that, and the first holds all below too. */
enum {
    EXPONENT_BIAS = 127,
    BIN_ZERO = 255,
    BIN_NAN,
    BIN_PLUS_INFINITY,
    BIN_MINUS_INFINITY,
    BIN_COUNT,
    EXPONENTS_LARGEST = BIN_COUNT, /* no count: the bits of the greatest finite magnitude */
    EXPONENTS_SIZE,
};

/* An f32 in the bin of `x`. What is finite or not zero stays so. */
FORMULA float exponent_stand_in(double x) {
    double magnitude = fabs(x);
    return magnitude > FLT_MAX && magnitude <= DBL_MAX ? FLT_MAX
           : magnitude > 0 && magnitude < FLT_MIN / 2  ? FLT_MIN / 2
                                                       : (float)x;
}

FORMULA int32_t finite_magnitude_bits(float x) {
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return fabsf(x) <= FLT_MAX ? bits & INT32_MAX : 0;
}

FORMULA int exponent_bin(float x) {
    return x == 0                ? BIN_ZERO
           : fabsf(x) <= FLT_MAX ? finite_magnitude_bits(x) >> 23
           : x > 0               ? BIN_PLUS_INFINITY
           : x < 0               ? BIN_MINUS_INFINITY
                                 : BIN_NAN;
}

#endif
