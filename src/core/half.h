/* Scalar conversions to and from the two 16-bit types. Narrowing rounds to nearest even, keeps
 * subnormals, overflows to infinity and keeps a NaN a NaN. The f32 forms round in integers, so the
 * floating-point mode does not affect them. */
#ifndef CORE_HALF_H
#define CORE_HALF_H

#include <stdint.h>
#include <string.h>

/* Landmarks among the magnitudes of f32, as bit patterns, which order as the values do. */
enum {
    F32_BITS_F16_UNDERFLOW = 0x33000000,  /* 2^-25: the largest that becomes 0 in f16 */
    F32_BITS_F16_MIN_NORMAL = 0x38800000, /* 2^-14 */
    F32_BITS_F16_OVERFLOW = 0x477FF000,   /* 65520: the least that becomes infinity in f16 */
    F32_BITS_INFINITY = 0x7F800000,
    F32_BITS_MAGNITUDE = 0x7FFFFFFF,
    F32_BITS_QUIET = 0x00400000,
    F32_BITS_F16_REBIAS = (127 - 15) << 23, /* the gap between the two exponent biases */
};

static inline uint32_t f32_to_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float f32_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* bits / 2^shift, rounded to nearest even. */
static inline uint32_t shift_right_to_even(uint32_t bits, uint32_t shift) {
    uint32_t below_half = (1u << (shift - 1)) - 1;
    return (bits + below_half + ((bits >> shift) & 1)) >> shift;
}

static inline float f16_to_f32(uint16_t half) {
    uint32_t sign = (half & 0x8000u) << 16;
    uint32_t magnitude = half & 0x7FFFu;
    if (magnitude >= 0x7C00)
        return f32_from_bits(sign | F32_BITS_INFINITY | magnitude << 13);
    if (magnitude >= 0x0400)
        return f32_from_bits(sign | ((magnitude << 13) + F32_BITS_F16_REBIAS));
    return f32_from_bits(sign | f32_to_bits((float)magnitude * 0x1p-24f));
}

static inline uint16_t f32_to_f16(float value) {
    uint32_t sign = (f32_to_bits(value) >> 16) & 0x8000;
    uint32_t magnitude = f32_to_bits(value) & F32_BITS_MAGNITUDE;
    uint32_t half = 0;
    if (magnitude > F32_BITS_INFINITY) {
        half = 0x7E00 | ((magnitude >> 13) & 0x03FF);
    } else if (magnitude >= F32_BITS_F16_OVERFLOW) {
        half = 0x7C00;
    } else if (magnitude >= F32_BITS_F16_MIN_NORMAL) {
        /* A carry out of the significand raises the exponent, as it should. */
        half = shift_right_to_even(magnitude - F32_BITS_F16_REBIAS, 13);
    } else if (magnitude > F32_BITS_F16_UNDERFLOW) {
        /* The value is significand * 2^(exponent - 150), and a subnormal counts steps of 2^-24. */
        uint32_t significand = 0x00800000 | (magnitude & 0x007FFFFF);
        half = shift_right_to_even(significand, 126 - (magnitude >> 23));
    }
    return (uint16_t)(sign | half);
}

static inline float bf16_to_f32(uint16_t half) {
    return f32_from_bits((uint32_t)half << 16);
}

static inline uint16_t f32_to_bf16(float value) {
    uint32_t bits = f32_to_bits(value);
    /* Rounding could turn a NaN into infinity or zero. */
    if ((bits & F32_BITS_MAGNITUDE) > F32_BITS_INFINITY)
        return (uint16_t)((bits | F32_BITS_QUIET) >> 16);
    return (uint16_t)shift_right_to_even(bits, 16);
}

/* Truncates, and sets the last bit if anything was lost. An inexact result is then never a tie of
 * a narrower type, so rounding it again gives what rounding `value` once would. */
static inline float f64_to_f32_odd(double value) {
    float nearest = (float)value;
    if ((double)nearest == value || value != value)
        return nearest;
    uint32_t rounded_away = value > 0 ? (double)nearest > value : (double)nearest < value;
    return f32_from_bits((f32_to_bits(nearest) - rounded_away) | 1);
}

static inline uint16_t f64_to_f16(double value) {
    return f32_to_f16(f64_to_f32_odd(value));
}

static inline uint16_t f64_to_bf16(double value) {
    return f32_to_bf16(f64_to_f32_odd(value));
}

#endif
