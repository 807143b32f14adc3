/* The primitives that simd.h lists, on four lanes of whatever the compiler targets by default. */
#ifndef CPU_SIMD_PORTABLE_H
#define CPU_SIMD_PORTABLE_H

#define ISA_NAME(name) name##_portable
#define LANES_LOG2 2
#define VECTOR_REGISTERS 16

#include "base/compiler.h"
#include "core/half.h"
#include "cpu/simd/four_lanes.h"
#include "cpu/simd/vectors.h"

#include <math.h>
#include <sleef.h>
#include <stdbool.h>

ALWAYS_INLINE vf32 vf32_each_lane(float (*function)(float), vf32 value) {
    return (vf32){function(value[0]), function(value[1]), function(value[2]), function(value[3])};
}

#if defined(__SSE2__)
#include <emmintrin.h>

/* Two roundings: without the instruction, fmaf() is a hundred times slower. */
ALWAYS_INLINE vf32 vf32_fma(vf32 a, vf32 b, vf32 c) {
    return a * b + c;
}

ALWAYS_INLINE vf32 vf32_sqrt(vf32 value) {
    return _mm_sqrt_ps(value);
}

ALWAYS_INLINE vf32 vf32_exp(vf32 value) {
    return Sleef_expf4_u10sse2(value);
}

ALWAYS_INLINE vf32 vf32_log(vf32 value) {
    return Sleef_logf4_u10sse2(value);
}
#else
ALWAYS_INLINE vf32 vf32_fma(vf32 a, vf32 b, vf32 c) {
    return a * b + c;
}

ALWAYS_INLINE vf32 vf32_sqrt(vf32 value) {
    return vf32_each_lane(sqrtf, value);
}

ALWAYS_INLINE vf32 vf32_exp(vf32 value) {
    return vf32_each_lane(Sleef_expf_u10, value);
}

ALWAYS_INLINE vf32 vf32_log(vf32 value) {
    return vf32_each_lane(Sleef_logf_u10, value);
}
#endif

ALWAYS_INLINE vu64 vu64_mul_low_halves(vu64 a, vu64 b) {
#if defined(__SSE2__)
    return (vu64)_mm_mul_epu32((__m128i)a, (__m128i)b);
#else
    return (a & UINT32_MAX) * (b & UINT32_MAX);
#endif
}

ALWAYS_INLINE bool vi32_any(vi32 mask) {
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
}

ALWAYS_INLINE vu32 vu32_widen(vu16 value) {
    return __builtin_convertvector(value, vu32);
}

ALWAYS_INLINE vu16 vu32_narrow(vu32 value) {
    return __builtin_convertvector(value, vu16);
}

ALWAYS_INLINE vi32 vi32_select(vi32 mask, vi32 a, vi32 b) {
    return (mask & a) | (~mask & b);
}

/* The two f16 conversions compute every case of their scalar forms in half.h, and then choose. */
ALWAYS_INLINE vf32 vf32_from_f16(vu16 half) {
    vu32 bits = vu32_widen(half);
    vi32 magnitude = (vi32)bits & 0x7FFF;
    vi32 normal = (magnitude << 13) + F32_BITS_F16_REBIAS;
    vi32 subnormal = (vi32)(__builtin_convertvector(magnitude, vf32) * 0x1p-24f);
    vi32 wide = vi32_select(magnitude < 0x0400, subnormal, normal);
    wide |= (magnitude >= 0x7C00) & F32_BITS_INFINITY;
    return (vf32)((vu32)wide | (bits & 0x8000) << 16);
}

ALWAYS_INLINE vu16 vf32_to_f16(vf32 value) {
    vi32 magnitude = (vi32)value & F32_BITS_MAGNITUDE;
    vu32 rebiased = (vu32)magnitude - F32_BITS_F16_REBIAS;
    vi32 normal = (vi32)((rebiased + 0x0FFF + ((rebiased >> 13) & 1)) >> 13);

    /* Counts steps of 2^-24. Each operation is exact or truncates, whatever the rounding mode. */
    vi32 is_subnormal = magnitude < F32_BITS_F16_MIN_NORMAL;
    vf32 steps = (vf32)(magnitude & is_subnormal) * 0x1p24f;
    vi32 whole = __builtin_convertvector(steps, vi32);
    vf32 fraction = steps - __builtin_convertvector(whole, vf32);
    vi32 subnormal = whole + (((fraction > 0.5f) | ((fraction == 0.5f) & whole)) & 1);

    vi32 special = 0x7C00 | ((magnitude > F32_BITS_INFINITY) & 0x0200);
    vi32 half = vi32_select(is_subnormal, subnormal, normal);
    half = vi32_select(magnitude >= F32_BITS_F16_OVERFLOW, special, half);
    return vu32_narrow((vu32)half | (((vu32)value >> 16) & 0x8000));
}

#endif
