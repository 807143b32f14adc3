/* Stands in for SLEEF's header: each function of sixteen lanes is two calls of its AVX2 form. */
#ifndef TESTS_AVX512_MODEL_SLEEF_H
#define TESTS_AVX512_MODEL_SLEEF_H

#include "immintrin.h"

typedef float half_vector __attribute__((vector_size(32)));

union halves {
    __m512 whole;
    half_vector half[2];
};

#define UNARY(name, ulps)                                                  \
    half_vector Sleef_##name##f8_##ulps##avx2(half_vector x);              \
    static inline __m512 Sleef_##name##f16_##ulps##avx512f(__m512 value) { \
        union halves x = {value};                                          \
        for (int i = 0; i < 2; i++)                                        \
            x.half[i] = Sleef_##name##f8_##ulps##avx2(x.half[i]);          \
        return x.whole;                                                    \
    }

#define BINARY(name, ulps)                                                                \
    half_vector Sleef_##name##f8_##ulps##avx2(half_vector a, half_vector b);              \
    static inline __m512 Sleef_##name##f16_##ulps##avx512f(__m512 first, __m512 second) { \
        union halves a = {first}, b = {second};                                           \
        for (int i = 0; i < 2; i++)                                                       \
            a.half[i] = Sleef_##name##f8_##ulps##avx2(a.half[i], b.half[i]);              \
        return a.whole;                                                                   \
    }

UNARY(exp, u10)
UNARY(log, u10)
UNARY(exp2, u10)
UNARY(expm1, u10)
UNARY(log2, u10)
UNARY(log10, u10)
UNARY(log1p, u10)
UNARY(sin, u10)
UNARY(cos, u10)
UNARY(tan, u10)
UNARY(atan, u10)
UNARY(asin, u10)
UNARY(acos, u10)
UNARY(sinh, u10)
UNARY(cosh, u10)
UNARY(tanh, u35)
UNARY(erf, u10)
UNARY(floor, )
UNARY(ceil, )
UNARY(trunc, )
UNARY(rint, )
UNARY(round, )
BINARY(pow, u10)
BINARY(atan2, u10)
BINARY(fmod, )

#undef UNARY
#undef BINARY

#endif
