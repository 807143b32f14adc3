/* The primitives that simd.h lists, on AVX-512 F, BW, DQ and VL. */
#ifndef CPU_SIMD_AVX512_H
#define CPU_SIMD_AVX512_H

#define ISA_NAME(name) name##_avx512
#define LANES_LOG2 4
#define VECTOR_REGISTERS 32
#define HAS_DOT_PAIRS

#include "base/compiler.h"
#include "cpu/simd/vectors.h"

#include <immintrin.h>
#include <sleef.h>
#include <stdbool.h>

ALWAYS_INLINE vf32 vf32_fma(vf32 a, vf32 b, vf32 c) {
    return _mm512_fmadd_ps(a, b, c);
}

ALWAYS_INLINE vf32 vf32_sqrt(vf32 value) {
    return _mm512_sqrt_ps(value);
}

ALWAYS_INLINE vf32 vf32_exp(vf32 value) {
    return Sleef_expf16_u10avx512f(value);
}

ALWAYS_INLINE vf32 vf32_log(vf32 value) {
    return Sleef_logf16_u10avx512f(value);
}

ALWAYS_INLINE vu64 vu64_mul_low_halves(vu64 a, vu64 b) {
    return (vu64)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE bool vi32_any(vi32 mask) {
    return _mm512_movepi32_mask((__m512i)mask) != 0;
}

ALWAYS_INLINE vu32 vu32_widen(vu16 value) {
    return (vu32)_mm512_cvtepu16_epi32((__m256i)value);
}

ALWAYS_INLINE vu16 vu32_narrow(vu32 value) {
    return (vu16)_mm512_cvtepi32_epi16((__m512i)value);
}

ALWAYS_INLINE __mmask16 first_lanes_mask(int count) {
    return (__mmask16)((1u << count) - 1);
}

ALWAYS_INLINE vf32 vf32_from_f16(vu16 half) {
    return _mm512_cvtph_ps((__m256i)half);
}

ALWAYS_INLINE vu16 vf32_to_f16(vf32 value) {
    return (vu16)_mm512_maskz_cvtps_ph(first_lanes_mask(LANES), value, _MM_FROUND_TO_NEAREST_INT);
}

ALWAYS_INLINE vf32 vf32_load_first(const float *source, int count) {
    return _mm512_maskz_loadu_ps(first_lanes_mask(count), source);
}

ALWAYS_INLINE void vf32_store_first(float *target, int count, vf32 value) {
    _mm512_mask_storeu_ps(target, first_lanes_mask(count), value);
}

ALWAYS_INLINE vu16 vu16_load_first(const uint16_t *source, int count) {
    return (vu16)_mm256_maskz_loadu_epi16(first_lanes_mask(count), source);
}

ALWAYS_INLINE void vu16_store_first(uint16_t *target, int count, vu16 value) {
    _mm256_mask_storeu_epi16(target, first_lanes_mask(count), (__m256i)value);
}

/* Transposes each 4x4 block within its 128-bit quarter, then the 4x4 grid of those blocks. */
ALWAYS_INLINE void vf32_transpose(vf32 rows[LANES]) {
    UNROLLED
    for (int i = 0; i < LANES; i += 4) {
        vf32 low01 = _mm512_unpacklo_ps(rows[i], rows[i + 1]);
        vf32 high01 = _mm512_unpackhi_ps(rows[i], rows[i + 1]);
        vf32 low23 = _mm512_unpacklo_ps(rows[i + 2], rows[i + 3]);
        vf32 high23 = _mm512_unpackhi_ps(rows[i + 2], rows[i + 3]);
        rows[i] = _mm512_shuffle_ps(low01, low23, 0x44);
        rows[i + 1] = _mm512_shuffle_ps(low01, low23, 0xEE);
        rows[i + 2] = _mm512_shuffle_ps(high01, high23, 0x44);
        rows[i + 3] = _mm512_shuffle_ps(high01, high23, 0xEE);
    }
    UNROLLED
    for (int i = 0; i < 4; i++) {
        vf32 even01 = _mm512_shuffle_f32x4(rows[i], rows[i + 4], 0x88);
        vf32 odd01 = _mm512_shuffle_f32x4(rows[i], rows[i + 4], 0xDD);
        vf32 even23 = _mm512_shuffle_f32x4(rows[i + 8], rows[i + 12], 0x88);
        vf32 odd23 = _mm512_shuffle_f32x4(rows[i + 8], rows[i + 12], 0xDD);
        rows[i] = _mm512_shuffle_f32x4(even01, even23, 0x88);
        rows[i + 4] = _mm512_shuffle_f32x4(odd01, odd23, 0x88);
        rows[i + 8] = _mm512_shuffle_f32x4(even01, even23, 0xDD);
        rows[i + 12] = _mm512_shuffle_f32x4(odd01, odd23, 0xDD);
    }
}

#ifdef __AVX512BF16__
/* VDPBF16PS is two fused multiply-adds, the upper halves' first, that round to nearest even. */
ALWAYS_INLINE vf32 vf32_dot_pairs(vf32 sum, vu32 pairs, float pair) {
    return _mm512_dpbf16_ps(sum, (__m512bh)pairs, (__m512bh)_mm512_set1_ps(pair));
}
#endif

#endif
