/* Packs of bools, which take one 8-byte access. */
#ifndef CUDA_FLAGS_CUH
#define CUDA_FLAGS_CUH

#include "elements.cuh"

struct alignas(PACK) eight_flags {
    uint32_t words[2];
};

/* 1 or 0. */
DEVICE float flag_in(eight_flags flags, int j) {
    return flags.words[j / 4] & 0xFFu << j % 4 * 8 ? 1.0f : 0.0f;
}

/* Writes whether each of the first `count` is other than 0. */
DEVICE void store_flags(uint8_t *to, const pack &x, int64_t count) {
    if (count < PACK || (uintptr_t)to % PACK != 0) {
#pragma unroll
        for (int j = 0; j < PACK; j++) {
            if (j < count) {
                to[j] = x.at[j] != 0;
            }
        }
        return;
    }
    eight_flags flags = {};
#pragma unroll
    for (int j = 0; j < PACK; j++) {
        flags.words[j / 4] |= (uint32_t)(x.at[j] != 0) << j % 4 * 8;
    }
    *(eight_flags *)to = flags;
}

#endif
