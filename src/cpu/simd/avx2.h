/* The primitives that simd.h lists, on AVX2 with FMA and F16C. */
#ifndef CPU_SIMD_AVX2_H
#define CPU_SIMD_AVX2_H

#define ISA_NAME(name) name##_avx2
#define LANES_LOG2 3
#define VECTOR_REGISTERS 16

#include "base/compiler.h"
#include "cpu/simd/lane_by_lane.h"
#include "cpu/simd/vectors.h"

#include <immintrin.h>
#include <sleef.h>
#include <stdbool.h>

ALWAYS_INLINE vf32 vf32_fma(vf32 a, vf32 b, vf32 c) {
    return _mm256_fmadd_ps(a, b, c);
}

ALWAYS_INLINE vf32 vf32_sqrt(vf32 value) {
    return _mm256_sqrt_ps(value);
}

ALWAYS_INLINE vf32 vf32_exp(vf32 value) {
    return Sleef_expf8_u10avx2(value);
}

ALWAYS_INLINE vf32 vf32_log(vf32 value) {
    return Sleef_logf8_u10avx2(value);
}

ALWAYS_INLINE vu64 vu64_mul_low_halves(vu64 a, vu64 b) {
    return (vu64)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE bool vi32_any(vi32 mask) {
    return _mm256_movemask_ps((__m256)mask) != 0;
}

ALWAYS_INLINE vu32 vu32_widen(vu16 value) {
    return (vu32)_mm256_cvtepu16_epi32((__m128i)value);
}

ALWAYS_INLINE vu16 vu32_narrow(vu32 value) {
    return (vu16)_mm_packus_epi32(_mm256_castsi256_si128((__m256i)value),
                                  _mm256_extracti128_si256((__m256i)value, 1));
}

ALWAYS_INLINE vf32 vf32_from_f16(vu16 half) {
    return _mm256_cvtph_ps((__m128i)half);
}

ALWAYS_INLINE vu16 vf32_to_f16(vf32 value) {
    return (vu16)_mm256_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT);
}

ALWAYS_INLINE __m256i first_lanes_mask(int count) {
    return (__m256i)((vi32){0, 1, 2, 3, 4, 5, 6, 7} < count);
}

ALWAYS_INLINE vf32 vf32_load_first(const float *source, int count) {
    return _mm256_maskload_ps(source, first_lanes_mask(count));
}

ALWAYS_INLINE void vf32_store_first(float *target, int count, vf32 value) {
    _mm256_maskstore_ps(target, first_lanes_mask(count), value);
}

/* Transposes each 4x4 block within its 128-bit half, then the 2x2 grid of those blocks. */
ALWAYS_INLINE void vf32_transpose(vf32 rows[LANES]) {
    UNROLLED
    for (int i = 0; i < LANES; i += 4) {
        vf32 low01 = _mm256_unpacklo_ps(rows[i], rows[i + 1]);
        vf32 high01 = _mm256_unpackhi_ps(rows[i], rows[i + 1]);
        vf32 low23 = _mm256_unpacklo_ps(rows[i + 2], rows[i + 3]);
        vf32 high23 = _mm256_unpackhi_ps(rows[i + 2], rows[i + 3]);
        rows[i] = _mm256_shuffle_ps(low01, low23, 0x44);
        rows[i + 1] = _mm256_shuffle_ps(low01, low23, 0xEE);
        rows[i + 2] = _mm256_shuffle_ps(high01, high23, 0x44);
        rows[i + 3] = _mm256_shuffle_ps(high01, high23, 0xEE);
    }
    UNROLLED
    for (int i = 0; i < 4; i++) {
        vf32 low = _mm256_permute2f128_ps(rows[i], rows[i + 4], 0x20);
        rows[i + 4] = _mm256_permute2f128_ps(rows[i], rows[i + 4], 0x31);
        rows[i] = low;
    }
}

#endif
