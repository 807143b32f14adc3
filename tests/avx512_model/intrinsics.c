#include "immintrin.h"

#include "core/half.h"

#include <assert.h>
#include <float.h>
#include <math.h>

#define EACH_LANE for (int i = 0; i < 16; i++)

__m512 _mm512_set1_ps(float value) {
    __m512 result;
    EACH_LANE result[i] = value;
    return result;
}

__m512 _mm512_fmadd_ps(__m512 a, __m512 b, __m512 c) {
    EACH_LANE c[i] = fmaf(a[i], b[i], c[i]);
    return c;
}

__m512 _mm512_sqrt_ps(__m512 value) {
    EACH_LANE value[i] = sqrtf(value[i]);
    return value;
}

static float flushed(float value) {
    return fabsf(value) < FLT_MIN ? copysignf(0, value) : value;
}

static float add_product(float sum, uint16_t a, uint16_t b) {
    return flushed(fmaf(flushed(bf16_to_f32(a)), flushed(bf16_to_f32(b)), flushed(sum)));
}

__m512 _mm512_dpbf16_ps(__m512 sum, __m512bh a, __m512bh b) {
    EACH_LANE {
        sum[i] = add_product(sum[i], a[2 * i + 1], b[2 * i + 1]);
        sum[i] = add_product(sum[i], a[2 * i], b[2 * i]);
    }
    return sum;
}

__m512i _mm512_mul_epu32(__m512i a, __m512i b) {
    for (int i = 0; i < 16; i += 2) {
        uint64_t product = (uint64_t)a[i] * b[i];
        a[i] = (uint32_t)product;
        a[i + 1] = (uint32_t)(product >> 32);
    }
    return a;
}

__mmask16 _mm512_movepi32_mask(__m512i value) {
    unsigned mask = 0;
    EACH_LANE mask |= value[i] >> 31 << i;
    return (__mmask16)mask;
}

__m512i _mm512_cvtepu16_epi32(__m256i value) {
    return __builtin_convertvector(value, __m512i);
}

__m256i _mm512_cvtepi32_epi16(__m512i value) {
    return __builtin_convertvector(value, __m256i);
}

__m512 _mm512_cvtph_ps(__m256i half) {
    __m512 result;
    EACH_LANE result[i] = f16_to_f32(half[i]);
    return result;
}

__m256i _mm512_maskz_cvtps_ph(__mmask16 mask, __m512 value, int rounding) {
    assert(rounding == _MM_FROUND_TO_NEAREST_INT);
    __m256i result;
    EACH_LANE result[i] = mask >> i & 1 ? f32_to_f16(value[i]) : 0;
    return result;
}

__m512 _mm512_maskz_loadu_ps(__mmask16 mask, const float *source) {
    __m512 result;
    EACH_LANE result[i] = mask >> i & 1 ? source[i] : 0;
    return result;
}

void _mm512_mask_storeu_ps(float *target, __mmask16 mask, __m512 value) {
    EACH_LANE {
        if (mask >> i & 1)
            target[i] = value[i];
    }
}

__m256i _mm256_maskz_loadu_epi16(__mmask16 mask, const uint16_t *source) {
    __m256i result;
    EACH_LANE result[i] = mask >> i & 1 ? source[i] : 0;
    return result;
}

void _mm256_mask_storeu_epi16(uint16_t *target, __mmask16 mask, __m256i value) {
    EACH_LANE {
        if (mask >> i & 1)
            target[i] = value[i];
    }
}

/* The next three work within each group of four lanes, and the last on whole groups. */

__m512 _mm512_unpacklo_ps(__m512 a, __m512 b) {
    __m512 result;
    EACH_LANE result[i] = (i % 2 ? b : a)[i / 4 * 4 + i % 4 / 2];
    return result;
}

__m512 _mm512_unpackhi_ps(__m512 a, __m512 b) {
    __m512 result;
    EACH_LANE result[i] = (i % 2 ? b : a)[i / 4 * 4 + 2 + i % 4 / 2];
    return result;
}

__m512 _mm512_shuffle_ps(__m512 a, __m512 b, int choices) {
    __m512 result;
    EACH_LANE result[i] = (i % 4 < 2 ? a : b)[i / 4 * 4 + (choices >> 2 * (i % 4) & 3)];
    return result;
}

__m512 _mm512_shuffle_f32x4(__m512 a, __m512 b, int choices) {
    __m512 result;
    EACH_LANE result[i] = (i < 8 ? a : b)[(choices >> 2 * (i / 4) & 3) * 4 + i % 4];
    return result;
}
