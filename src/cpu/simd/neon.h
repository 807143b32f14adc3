/* The primitives that simd.h lists, on the Advanced SIMD of 64-bit Arm. */
#ifndef CPU_SIMD_NEON_H
#define CPU_SIMD_NEON_H

#define ISA_NAME(name) name##_neon
#define LANES_LOG2 2
#define VECTOR_REGISTERS 32
#define HAS_DOT_PAIRS

#include "base/compiler.h"
#include "cpu/simd/four_lanes.h"
#include "cpu/simd/vectors.h"

#include <arm_neon.h>
#include <sleef.h>
#include <stdbool.h>

ALWAYS_INLINE vf32 vf32_fma(vf32 a, vf32 b, vf32 c) {
    return vfmaq_f32(c, a, b);
}

ALWAYS_INLINE vf32 vf32_sqrt(vf32 value) {
    return vsqrtq_f32(value);
}

ALWAYS_INLINE vf32 vf32_exp(vf32 value) {
    return Sleef_expf4_u10advsimd(value);
}

ALWAYS_INLINE vf32 vf32_log(vf32 value) {
    return Sleef_logf4_u10advsimd(value);
}

ALWAYS_INLINE vu64 vu64_mul_low_halves(vu64 a, vu64 b) {
    return vmull_u32(vmovn_u64(a), vmovn_u64(b));
}

ALWAYS_INLINE bool vi32_any(vi32 mask) {
    return vmaxvq_u32((vu32)mask) != 0;
}

ALWAYS_INLINE vu32 vu32_widen(vu16 value) {
    return vmovl_u16(value);
}

ALWAYS_INLINE vu16 vu32_narrow(vu32 value) {
    return vmovn_u32(value);
}

ALWAYS_INLINE vf32 vf32_from_f16(vu16 half) {
    return vcvt_f32_f16(vreinterpret_f16_u16(half));
}

/* Arm has no conversion that names its rounding, so this one follows the caller's mode. */
ALWAYS_INLINE vu16 vf32_to_f16(vf32 value) {
    return vreinterpret_u16_f16(vcvt_f16_f32(value));
}

#ifdef __ARM_FEATURE_BF16_VECTOR_ARITHMETIC
/* BFDOT adds the two products to each other and then to the sum, and rounds each to odd. */
ALWAYS_INLINE vf32 vf32_dot_pairs(vf32 sum, vu32 pairs, float pair) {
    return vbfdotq_lane_f32(sum, vreinterpretq_bf16_u32(pairs),
                            vreinterpret_bf16_f32((float32x2_t){pair, 0}), 0);
}
#endif

#endif
