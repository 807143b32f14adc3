/* Max pooling of channels-last images in f32, f16 or bf16, with channels across the vectors. */
#ifndef CPU_SPATIAL_INTERLEAVED_MAX_POOL_H
#define CPU_SPATIAL_INTERLEAVED_MAX_POOL_H

#include "cpu/simd/simd.h"
#include "dispatch/kernel.h"
#include "dispatch/pooling.h"

#define interleaved_max_pool ISA_NAME(interleaved_max_pool)
#define interleaved_max_pool_backward ISA_NAME(interleaved_max_pool_backward)

/* All three arrays are dense and channels-last, and none is empty. */
void interleaved_max_pool(struct kernel_call *k, const struct array *input, struct ints window,
                          const struct array *output, const struct array *choices);

void interleaved_max_pool_backward(struct kernel_call *k, const struct array *gradient,
                                   const struct array *choices, struct ints window,
                                   const struct array *result);

ALWAYS_INLINE void store_choices(hst_dtype dtype, void *choices, int64_t at, int64_t count,
                                 vi32 taps) {
    typedef uint8_t bytes __attribute__((vector_size(LANES)));
    if (dtype == HST_U8) {
        bytes narrowed = __builtin_convertvector(vu32_narrow((vu32)taps & 0xFF), bytes);
        memcpy((uint8_t *)choices + at, &narrowed, count);
    } else {
        memcpy((int32_t *)choices + at, &taps, count * sizeof(int32_t));
    }
}

#endif
