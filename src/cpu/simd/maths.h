/* Elementary functions of vectors, from SLEEF, beyond the exp, log and sqrt of simd.h. A suffix
 * such as u10 is SLEEF's bound on the error in tenths of an ulp; a function with none is exact. */
#ifndef CPU_SIMD_MATHS_H
#define CPU_SIMD_MATHS_H

#include "cpu/simd/simd.h"

#if defined(ISA_IS_AVX512)
#define SLEEF_CALL(name, ulps, ...) Sleef_##name##f16_##ulps##avx512f(__VA_ARGS__)
#elif defined(ISA_IS_AVX2)
#define SLEEF_CALL(name, ulps, ...) Sleef_##name##f8_##ulps##avx2(__VA_ARGS__)
#elif defined(__SSE2__)
#define SLEEF_CALL(name, ulps, ...) Sleef_##name##f4_##ulps##sse2(__VA_ARGS__)
#elif defined(ISA_IS_NEON)
#define SLEEF_CALL(name, ulps, ...) Sleef_##name##f4_##ulps##advsimd(__VA_ARGS__)
#endif

#ifdef SLEEF_CALL
#define SLEEF_UNARY SLEEF_CALL
#define SLEEF_BINARY SLEEF_CALL
#else
ALWAYS_INLINE vf32 vf32_each_pair(float (*function)(float, float), vf32 a, vf32 b) {
    return (vf32){function(a[0], b[0]), function(a[1], b[1]), function(a[2], b[2]),
                  function(a[3], b[3])};
}

#define SLEEF_UNARY(name, ulps, x) vf32_each_lane(name##f, x)
#define SLEEF_BINARY(name, ulps, a, b) vf32_each_pair(name##f, a, b)
#endif

ALWAYS_INLINE vf32 vf32_exp2(vf32 x) {
    return SLEEF_UNARY(exp2, u10, x);
}

ALWAYS_INLINE vf32 vf32_expm1(vf32 x) {
    return SLEEF_UNARY(expm1, u10, x);
}

ALWAYS_INLINE vf32 vf32_log2(vf32 x) {
    return SLEEF_UNARY(log2, u10, x);
}

ALWAYS_INLINE vf32 vf32_log10(vf32 x) {
    return SLEEF_UNARY(log10, u10, x);
}

ALWAYS_INLINE vf32 vf32_log1p(vf32 x) {
    return SLEEF_UNARY(log1p, u10, x);
}

ALWAYS_INLINE vf32 vf32_sin(vf32 x) {
    return SLEEF_UNARY(sin, u10, x);
}

ALWAYS_INLINE vf32 vf32_cos(vf32 x) {
    return SLEEF_UNARY(cos, u10, x);
}

ALWAYS_INLINE vf32 vf32_tan(vf32 x) {
    return SLEEF_UNARY(tan, u10, x);
}

ALWAYS_INLINE vf32 vf32_atan(vf32 x) {
    return SLEEF_UNARY(atan, u10, x);
}

ALWAYS_INLINE vf32 vf32_asin(vf32 x) {
    return SLEEF_UNARY(asin, u10, x);
}

ALWAYS_INLINE vf32 vf32_acos(vf32 x) {
    return SLEEF_UNARY(acos, u10, x);
}

ALWAYS_INLINE vf32 vf32_sinh(vf32 x) {
    return SLEEF_UNARY(sinh, u10, x);
}

ALWAYS_INLINE vf32 vf32_cosh(vf32 x) {
    return SLEEF_UNARY(cosh, u10, x);
}

ALWAYS_INLINE vf32 vf32_tanh(vf32 x) {
    return SLEEF_UNARY(tanh, u35, x);
}

ALWAYS_INLINE vf32 vf32_erf(vf32 x) {
    return SLEEF_UNARY(erf, u10, x);
}

ALWAYS_INLINE vf32 vf32_floor(vf32 x) {
    return SLEEF_UNARY(floor, , x);
}

ALWAYS_INLINE vf32 vf32_ceil(vf32 x) {
    return SLEEF_UNARY(ceil, , x);
}

ALWAYS_INLINE vf32 vf32_trunc(vf32 x) {
    return SLEEF_UNARY(trunc, , x);
}

/* Ties go to even. */
ALWAYS_INLINE vf32 vf32_round(vf32 x) {
    return SLEEF_UNARY(rint, , x);
}

/* Ties go away from zero. */
ALWAYS_INLINE vf32 vf32_round_away(vf32 x) {
    return SLEEF_UNARY(round, , x);
}

ALWAYS_INLINE vf32 vf32_pow(vf32 a, vf32 b) {
    return SLEEF_BINARY(pow, u10, a, b);
}

ALWAYS_INLINE vf32 vf32_atan2(vf32 a, vf32 b) {
    return SLEEF_BINARY(atan2, u10, a, b);
}

ALWAYS_INLINE vf32 vf32_fmod(vf32 a, vf32 b) {
    return SLEEF_BINARY(fmod, , a, b);
}

#endif
