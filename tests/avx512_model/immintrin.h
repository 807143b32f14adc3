/* Stands in for the compiler's header: the intrinsics that src/cpu/simd/avx512.h uses, in plain C.
 * On it the AVX-512 kernels run at their own width on a processor that has only AVX2. It shows
 * their logic, and says nothing of the instructions that the compiler picks for the real thing. */
#ifndef TESTS_AVX512_MODEL_IMMINTRIN_H
#define TESTS_AVX512_MODEL_IMMINTRIN_H

#include <stdint.h>

#define __AVX512BF16__ 1
#define _MM_FROUND_TO_NEAREST_INT 0

typedef float __m512 __attribute__((vector_size(64)));
typedef uint32_t __m512i __attribute__((vector_size(64)));
typedef uint16_t __m512bh __attribute__((vector_size(64)));
typedef uint16_t __m256i __attribute__((vector_size(32)));
typedef uint16_t __mmask16;

__m512 _mm512_set1_ps(float value);
__m512 _mm512_fmadd_ps(__m512 a, __m512 b, __m512 c);
__m512 _mm512_sqrt_ps(__m512 value);
__m512 _mm512_dpbf16_ps(__m512 sum, __m512bh a, __m512bh b);
__m512i _mm512_mul_epu32(__m512i a, __m512i b);
__mmask16 _mm512_movepi32_mask(__m512i value);

__m512i _mm512_cvtepu16_epi32(__m256i value);
__m256i _mm512_cvtepi32_epi16(__m512i value);
__m512 _mm512_cvtph_ps(__m256i half);
__m256i _mm512_maskz_cvtps_ph(__mmask16 mask, __m512 value, int rounding);

__m512 _mm512_maskz_loadu_ps(__mmask16 mask, const float *source);
void _mm512_mask_storeu_ps(float *target, __mmask16 mask, __m512 value);
__m256i _mm256_maskz_loadu_epi16(__mmask16 mask, const uint16_t *source);
void _mm256_mask_storeu_epi16(uint16_t *target, __mmask16 mask, __m256i value);

__m512 _mm512_unpacklo_ps(__m512 a, __m512 b);
__m512 _mm512_unpackhi_ps(__m512 a, __m512 b);
__m512 _mm512_shuffle_ps(__m512 a, __m512 b, int choices);
__m512 _mm512_shuffle_f32x4(__m512 a, __m512 b, int choices);

#endif
