/* The vector vocabulary of the CPU kernels.
 *
 * A file that includes this is compiled once per instruction set, with a macro such as ISA_IS_AVX2
 * defined, and gives its external names a suffix through ISA_NAME. Arithmetic and comparison are
 * C's operators on GCC vector types; a comparison gives a vi32 mask whose lanes are 0 or -1.
 *
 * Each set's header supplies only what needs its instructions:
 *   LANES_LOG2, VECTOR_REGISTERS
 *   vf32_fma(a, b, c)             a * b + c, fused where the hardware can
 *   vf32_sqrt, vf32_exp, vf32_log within 1 ulp
 *   vi32_any(mask)
 *   vu64_mul_low_halves(a, b)     the whole products of the low 32 bits of each lane
 *   vu32_widen, vu32_narrow       between 16-bit lanes and 32-bit lanes that hold 16-bit values
 *   vf32_from_f16, vf32_to_f16
 *   vf32_load_first, vf32_store_first, vu16_load_first, vu16_store_first
 *                                 the first `count` lanes, for 0 <= count < LANES
 *   vf32_transpose(rows)          a square of LANES vectors, in place
 *
 * A set that some processors extend with a bf16 dot product defines HAS_DOT_PAIRS. The files that
 * are compiled for that extension also get:
 *   vf32_dot_pairs(sum, pairs, pair)
 *                                 adds to each lane the dot product of its two bf16 with the two in
 *                                 the bits of `pair`; subnormal inputs and results count as 0 */
#ifndef CPU_SIMD_SIMD_H
#define CPU_SIMD_SIMD_H

#include "base/compiler.h"
#include "core/half.h"
#include "halfstep/types.h"

#if defined(ISA_IS_AVX512)
#include "cpu/simd/avx512.h"
#elif defined(ISA_IS_AVX2)
#include "cpu/simd/avx2.h"
#elif defined(ISA_IS_NEON)
#include "cpu/simd/neon.h"
#elif defined(ISA_IS_PORTABLE)
#include "cpu/simd/portable.h"
#else
#error "define ISA_IS_PORTABLE, ISA_IS_AVX2, ISA_IS_AVX512 or ISA_IS_NEON"
#endif

ALWAYS_INLINE vf32 vf32_splat(float value) {
    /* A scalar operand is broadcast. Going through integers keeps -0 and costs nothing. */
    return (vf32)((vu32){0} | f32_to_bits(value));
}

ALWAYS_INLINE vf32 vf32_load(const float *source) {
    return *(const vf32_unaligned *)source;
}

ALWAYS_INLINE void vf32_store(float *target, vf32 value) {
    *(vf32_unaligned *)target = value;
}

/* 0, 1, 2 ... */
ALWAYS_INLINE vi32 vi32_iota(void) {
    static const int32_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vi32 iota;
    memcpy(&iota, indices, sizeof iota);
    return iota;
}

ALWAYS_INLINE vi32 vi32_first_lanes(int count) {
    return vi32_iota() < count;
}

ALWAYS_INLINE vf32 vf32_from_i32(vi32 value) {
    return __builtin_convertvector(value, vf32);
}

ALWAYS_INLINE vi32 vi32_load_bytes(const uint8_t *source) {
    return (vi32)vu32_widen(__builtin_convertvector(*(const vu8 *)source, vu16));
}

/* mask ? a : b */
ALWAYS_INLINE vf32 vf32_select(vi32 mask, vf32 a, vf32 b) {
    return (vf32)((mask & (vi32)a) | (~mask & (vi32)b));
}

ALWAYS_INLINE vf32 vf32_abs(vf32 value) {
    return (vf32)((vi32)value & F32_BITS_MAGNITUDE);
}

ALWAYS_INLINE vi32 vf32_is_nan(vf32 value) {
    return value != value; /* NOLINT(misc-redundant-expression) */
}

/* Unlike the x86 instructions, these give NaN if either operand is NaN. */
ALWAYS_INLINE vf32 vf32_max(vf32 a, vf32 b) {
    return vf32_select((a > b) | vf32_is_nan(a), a, b);
}

ALWAYS_INLINE vf32 vf32_min(vf32 a, vf32 b) {
    return vf32_select((a < b) | vf32_is_nan(a), a, b);
}

/* Lane i gets lane i ^ distance. With a constant distance this is one shuffle. */
ALWAYS_INLINE vf32 vf32_swap_lanes(vf32 value, int distance) {
#ifdef __clang__
    vf32 swapped = value;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        swapped[lane] = value[lane ^ distance];
    return swapped;
#else
    return __builtin_shuffle(value, vi32_iota() ^ distance);
#endif
}

/* vf32_fma(), with the sum held in its register. Left to choose, GCC overwrites a factor instead
 * and then spends instructions and registers on moving the sums back. */
ALWAYS_INLINE vf32 vf32_accumulate(vf32 sum, vf32 a, vf32 b) {
#if defined(ISA_IS_AVX2) || (defined(ISA_IS_AVX512) && defined(__AVX512F__))
    __asm__("vfmadd231ps %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
#else
    return vf32_fma(a, b, sum);
#endif
}

/* Lanes 0, 2, 4 ... of `low`, then those of `high`. */
ALWAYS_INLINE vf32 vf32_even_lanes(vf32 low, vf32 high) {
#ifdef __clang__
    vf32 even = low;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        even[lane] = (2 * lane < LANES ? low : high)[2 * lane % LANES];
    return even;
#else
    return __builtin_shuffle(low, high, vi32_iota() * 2);
#endif
}

/* Adds the upper half of the lanes to the lower, until one is left. */
ALWAYS_INLINE float vf32_sum(vf32 value) {
    UNROLLED
    for (int level = LANES_LOG2 - 1; level >= 0; level--)
        value += vf32_swap_lanes(value, 1 << level);
    return value[0];
}

ALWAYS_INLINE float vf32_reduce_max(vf32 value) {
    UNROLLED
    for (int level = LANES_LOG2 - 1; level >= 0; level--)
        value = vf32_max(value, vf32_swap_lanes(value, 1 << level));
    return value[0];
}

ALWAYS_INLINE vf32 vf32_from_bf16(vu16 half) {
    return (vf32)(vu32_widen(half) << 16);
}

/* The nearest bf16 in the upper half of each lane, over a lower half that means nothing. */
ALWAYS_INLINE vu32 vf32_to_upper_bf16(vf32 value) {
    vu32 bits = (vu32)value;
    vu32 rounded = bits + 0x7FFF + ((bits >> 16) & 1);
    return rounded | (vu32)vf32_is_nan(value); /* all ones is a NaN */
}

ALWAYS_INLINE vu16 vf32_to_bf16(vf32 value) {
    return vu32_narrow(vf32_to_upper_bf16(value) >> 16);
}

/* Typed access. `dtype` is HST_F32, HST_F16 or HST_BF16, and `index` counts its elements. */

ALWAYS_INLINE vf32 vf32_widen(hst_dtype dtype, vu16 half) {
    return dtype == HST_F16 ? vf32_from_f16(half) : vf32_from_bf16(half);
}

ALWAYS_INLINE vu16 vf32_narrow(hst_dtype dtype, vf32 value) {
    return dtype == HST_F16 ? vf32_to_f16(value) : vf32_to_bf16(value);
}

/* What storing as `dtype` and loading again would give. */
ALWAYS_INLINE vf32 vf32_round_to(hst_dtype dtype, vf32 value) {
    if (dtype == HST_F32)
        return value;
    if (dtype == HST_F16)
        return vf32_from_f16(vf32_to_f16(value));
    return (vf32)(vf32_to_upper_bf16(value) & 0xFFFF0000u);
}

ALWAYS_INLINE vf32 vf32_load_as(hst_dtype dtype, const void *base, int64_t index) {
    if (dtype == HST_F32)
        return vf32_load((const float *)base + index);
    return vf32_widen(dtype, *(const vu16_unaligned *)((const uint16_t *)base + index));
}

ALWAYS_INLINE void vf32_store_as(hst_dtype dtype, void *base, int64_t index, vf32 value) {
    if (dtype == HST_F32)
        vf32_store((float *)base + index, value);
    else
        *(vu16_unaligned *)((uint16_t *)base + index) = vf32_narrow(dtype, value);
}

/* Reads min(count, LANES) elements and no more; the other lanes are 0. `count` may be negative. */
ALWAYS_INLINE vf32 vf32_load_part(hst_dtype dtype, const void *base, int64_t index, int64_t count) {
    if (count >= LANES)
        return vf32_load_as(dtype, base, index);
    if (count <= 0)
        return vf32_splat(0);
    if (dtype == HST_F32)
        return vf32_load_first((const float *)base + index, (int)count);
    return vf32_widen(dtype, vu16_load_first((const uint16_t *)base + index, (int)count));
}

/* Writes min(count, LANES) elements and no more. `count` may be negative. */
ALWAYS_INLINE void vf32_store_part(hst_dtype dtype, void *base, int64_t index, int64_t count,
                                   vf32 value) {
    if (count >= LANES)
        vf32_store_as(dtype, base, index, value);
    else if (count > 0 && dtype == HST_F32)
        vf32_store_first((float *)base + index, (int)count, value);
    else if (count > 0)
        vu16_store_first((uint16_t *)base + index, (int)count, vf32_narrow(dtype, value));
}

/* One element, for strides that no vector load serves. */
ALWAYS_INLINE float f32_load_as(hst_dtype dtype, const void *base, int64_t index) {
    if (dtype == HST_F32)
        return ((const float *)base)[index];
    uint16_t half = ((const uint16_t *)base)[index];
    return dtype == HST_F16 ? f16_to_f32(half) : bf16_to_f32(half);
}

/* Like vf32_load_part(), for elements that lie `stride` apart. */
ALWAYS_INLINE vf32 vf32_load_strided(hst_dtype dtype, const void *base, int64_t index,
                                     int64_t stride, int64_t count) {
    if (stride == 1)
        return vf32_load_part(dtype, base, index, count);
    float lanes[LANES] = {0};
    for (int lane = 0; lane < min_i64(count, LANES); lane++)
        lanes[lane] = f32_load_as(dtype, base, index + lane * stride);
    return vf32_load(lanes);
}

#endif
