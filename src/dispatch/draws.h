/* The random bits that a CPU kernel works from. Element i takes draw i, whatever thread computes
 * it. A built-in generator's draws are computed where they are needed, and a supplied one's are
 * fetched beforehand, on the calling thread. */
#ifndef DISPATCH_DRAWS_H
#define DISPATCH_DRAWS_H

#include "core/philox.h"
#include "dispatch/kernel.h"

enum {
    DRAWS_PADDING = 32 /* zeros that follow the supplied words, so that whole vectors can be read */
};

struct draws {
    const uint64_t *supplied; /* lasts until the kernel returns; NULL for a built-in generator */
    struct random_stream stream;
};

/* Takes draws 0 to count - 1, or sets the error. A kernel calls it once, after it has checked its
 * data and before it writes anything. */
bool kernel_draw(struct kernel_call *k, hst_generator *generator, int64_t count,
                 struct draws *draws);

/* For a kernel that must have Philox's numbers. A supplied generator gives two words for them. */
bool kernel_draw_stream(struct kernel_call *k, hst_generator *generator,
                        struct random_stream *stream);

static inline uint64_t draw_word(const struct draws *draws, int64_t index) {
    return draws->supplied ? draws->supplied[index] : random_wide_word(draws->stream, index);
}

/* Uniform on [0, 1). */
static inline double draw_unit(const struct draws *draws, int64_t index) {
    return unit_of_word(draw_word(draws, index));
}

#endif
