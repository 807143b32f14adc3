/* Prefetching for a pass over a list of tensors. A processor's own prefetcher starts afresh on
 * every page, and so never gets going on a list of small ones. */
#ifndef CPU_KERNELS_LOOKAHEAD_H
#define CPU_KERNELS_LOOKAHEAD_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    LOOKAHEAD_ELEMENTS = 512
};

/* While a pass is at element i of a tensor, it fetches element i + `shift` of tensor `index`. */
struct lookahead {
    int64_t index, shift;
};

/* `end` is where the piece at hand ends in tensor `index`, one of `count`. */
static inline struct lookahead lookahead_from(int64_t index, int64_t count, int64_t end) {
    bool is_small = end <= (int64_t)4 * LOOKAHEAD_ELEMENTS && index + 1 < count;
    return is_small ? (struct lookahead){index + 1, 0}
                    : (struct lookahead){index, LOOKAHEAD_ELEMENTS};
}

/* The address may lie outside any buffer, which a pointer may not. */
ALWAYS_INLINE void fetch_ahead(const void *base, int64_t bytes) {
    __builtin_prefetch((const void *)((uintptr_t)base + (uintptr_t)bytes));
}

#endif
