/* A call's draws as 32-bit words, two vectors at a time. */
#ifndef CPU_KERNELS_DRAWS_H
#define CPU_KERNELS_DRAWS_H

#include "cpu/simd/philox.h"
#include "dispatch/draws.h"

/* Of a supplied word it takes the high half, so that f32 and f64 draws agree. */
ALWAYS_INLINE void draw_vectors(const struct draws *draws, int64_t first, vu32 words[2]) {
    _Static_assert((int)WORDS_PER_DRAW <= DRAWS_PADDING, "the last vectors stay in the scratch");
    if (UNLIKELY(draws->supplied)) {
        uint32_t halves[WORDS_PER_DRAW];
        for (int i = 0; i < WORDS_PER_DRAW; i++) {
            halves[i] = (uint32_t)(draws->supplied[first + i] >> 32);
        }
        memcpy(words, halves, sizeof halves);
    } else {
        random_words(draws->stream, first, words);
    }
}

/* The same draws, which the compiler then knows not to be supplied. A loop that is inlined for them
 * alone keeps Philox's keys in registers, and is a tenth faster. */
ALWAYS_INLINE struct draws draws_built_in(const struct draws *draws) {
    return (struct draws){.stream = draws->stream};
}

#endif
