/* Prefetching for a pass over a list of tensors. A processor's own prefetcher starts afresh on
 * each, and so never gets going on small ones. Within a large one it does better left alone. */
#ifndef CPU_KERNELS_LOOKAHEAD_H
#define CPU_KERNELS_LOOKAHEAD_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    LOOKAHEAD_ELEMENTS = 2048
};

/* Whether a pass at element i of tensor `index`, one of `count`, should fetch element i of the
 * next. `end` is where the piece at hand ends. */
static inline bool fetches_next_tensor(int64_t index, int64_t count, int64_t end) {
    return end <= LOOKAHEAD_ELEMENTS && index + 1 < count;
}

/* The address may lie outside any buffer, which a pointer may not. */
ALWAYS_INLINE void fetch_ahead(const void *base, int64_t bytes) {
    __builtin_prefetch((const void *)((uintptr_t)base + (uintptr_t)bytes));
}

#endif
