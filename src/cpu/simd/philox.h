/* The words of a random stream, two vectors at a time. They are those of random_block(), in order,
 * so a draw does not depend on the instruction set. */
#ifndef CPU_SIMD_PHILOX_H
#define CPU_SIMD_PHILOX_H

#include "core/philox.h"
#include "cpu/simd/simd.h"

enum {
    WORDS_PER_BLOCK = 4,
    WORDS_PER_DRAW = 2 * LANES,
};

/* Transposes each 2x2 grid of runs of `length` lanes, whose rows are the two vectors. */
ALWAYS_INLINE void vu32_transpose_pairs(vu32 pair[2], int length) {
    vi32 is_second = (vi32_iota() & length) != 0;
    vf32 first = (vf32)pair[0];
    vf32 second = (vf32)pair[1];
    pair[0] = (vu32)vf32_select(is_second, vf32_swap_lanes(second, length), first);
    pair[1] = (vu32)vf32_select(is_second, second, vf32_swap_lanes(first, length));
}

/* `first` is the index of a word that starts a block. */
ALWAYS_INLINE void random_words(struct random_stream stream, int64_t first, vu32 words[2]) {
    /* Blocks are dealt to the lanes in the order that the last step turns into the stream's. */
    vu64 lane = (vu64)vi32_iota() >> 33;
    vu64 counter = (lane >> 1 | (lane & 1) << (LANES_LOG2 - 2)) + (uint64_t)first / WORDS_PER_BLOCK;

    /* Each word is the low half of a 64-bit lane, whose high half means nothing. */
    vu64 x[] = {counter, counter >> 32, (vu64){0} + stream.call, (vu64){0} + (stream.call >> 32)};
    vu64 key0 = (vu64){0} + stream.seed;
    vu64 key1 = (vu64){0} + (stream.seed >> 32);
    UNROLLED
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
        vu64 product0 = vu64_mul_low_halves(x[0], (vu64){0} + PHILOX_MULTIPLIER_0);
        vu64 product1 = vu64_mul_low_halves(x[2], (vu64){0} + PHILOX_MULTIPLIER_1);
        x[0] = (product1 >> 32) ^ x[1] ^ key0;
        x[1] = product1;
        x[2] = (product0 >> 32) ^ x[3] ^ key1;
        x[3] = product0;
        key0 += PHILOX_KEY_STEP_0;
        key1 += PHILOX_KEY_STEP_1;
    }
    words[0] = (vu32)((x[0] & UINT32_MAX) | x[1] << 32);
    words[1] = (vu32)((x[2] & UINT32_MAX) | x[3] << 32);
    vu32_transpose_pairs(words, 2);
}

/* Uniform on [0, 1). */
ALWAYS_INLINE vf32 vf32_unit_of(vu32 words) {
    return vf32_from_i32((vi32)(words >> 8)) * 0x1p-24f;
}

#endif
