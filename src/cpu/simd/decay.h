/* The exponential that softmaxes and sigmoids spend their time in. Their arguments are never
 * positive, so it needs no care for overflow, and being inline it leaves the caller's vectors in
 * their registers. */
#ifndef CPU_SIMD_DECAY_H
#define CPU_SIMD_DECAY_H

#include "cpu/simd/simd.h"

/* exp(x) for x <= 0 within 1.5 ulp, but 0 where x < least. `least` is -87 or more. */
ALWAYS_INLINE vf32 vf32_decay_until(vf32 x, float least) {
    /* A minimax fit of (exp(r) - 1 - r) / r^2 for |r| <= ln(2) / 2, and then the first two terms.
     */
    static const float coefficients[] = {
        0.00138144672f, 0.00836878084f, 0.0416683927f, 0.166665196f, 0.49999994f, 1, 1};
    /* Adding this rounds to an integer, n, and leaves the exponent field of 2^n in the low bits. */
    const float rounder = 0x1.8p23f + 127;
    /* ln(2) in two parts, the first so short that its product with n is exact. */
    const float ln2_head = 0.693359375f, ln2_tail = -0.00021219444f;

    vf32 biased = vf32_fma(x, vf32_splat(1.44269504f), vf32_splat(rounder));
    vf32 n = biased - rounder;
    vf32 r = vf32_fma(n, vf32_splat(-ln2_tail), vf32_fma(n, vf32_splat(-ln2_head), x));
    vf32 polynomial = vf32_splat(coefficients[0]);
    UNROLLED
    for (int i = 1; i < COUNT_OF(coefficients); i++) {
        polynomial = vf32_fma(polynomial, r, vf32_splat(coefficients[i]));
    }
    /* Both factors are cleared, so that no lane ever makes a slow subnormal. */
    vi32 is_kept = ~(x < least);
    return (vf32)((vi32)polynomial & is_kept) * (vf32)((vi32)((vu32)biased << 23) & is_kept);
}

/* The same down to about the smallest normal number. */
ALWAYS_INLINE vf32 vf32_decay(vf32 x) {
    return vf32_decay_until(x, -87);
}

ALWAYS_INLINE vf32 vf32_sigmoid(vf32 x) {
    vf32 small = vf32_decay(-vf32_abs(x));
    return vf32_select(x > 0, vf32_splat(1), small) / (1 + small);
}

#endif
