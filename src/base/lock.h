/* The locks of process-wide state. They are taken round a fork, so that a child never inherits one
 * that some other thread held. Code that holds one takes no other.
 *
 * Every call of an op takes four, each for a few dozen cycles. So a lock is a flag that costs one
 * atomic exchange, where a mutex costs two and a call, and it is the waiter that pays to poll. */
#ifndef BASE_LOCK_H
#define BASE_LOCK_H

#include "base/compiler.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>

enum lock {
    LOCK_OBJECTS,
    LOCK_ALLOCATOR,
    LOCK_DEVICE_MEMORY,
    LOCK_TRACES,
    LOCK_REGISTRY,
    LOCK_COUNT,
};

struct lock_flag {
    alignas(CACHE_LINE) atomic_bool is_held;
};

extern struct lock_flag lock_flags[LOCK_COUNT];

void lock_wait_until_free(enum lock lock);

static inline void lock_take(enum lock lock) {
    while (
        UNLIKELY(atomic_exchange_explicit(&lock_flags[lock].is_held, true, memory_order_acquire))) {
        lock_wait_until_free(lock);
    }
}

static inline void lock_give(enum lock lock) {
    atomic_store_explicit(&lock_flags[lock].is_held, false, memory_order_release);
}

#endif
