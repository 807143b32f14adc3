/* The count of references to something that threads may share. */
#ifndef BASE_REFERENCES_H
#define BASE_REFERENCES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

static inline void references_add(_Atomic int64_t *count) {
    atomic_fetch_add_explicit(count, 1, memory_order_relaxed);
}

/* Whether that was the last one. Only an owner can add a reference, so a sole owner has nobody to
 * race with, and spares itself the locked instruction. */
static inline bool references_drop(_Atomic int64_t *count) {
    if (atomic_load_explicit(count, memory_order_acquire) == 1) {
        atomic_store_explicit(count, 0, memory_order_relaxed);
        return true;
    }
    return atomic_fetch_sub_explicit(count, 1, memory_order_acq_rel) == 1;
}

#endif
