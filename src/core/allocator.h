/* The caching allocator. A training step asks for the same sizes again and again, so freed blocks
 * are kept by size class, and a steady step causes no system call and no page fault. */
#ifndef CORE_ALLOCATOR_H
#define CORE_ALLOCATOR_H

#include "base/error.h"

enum {
    BLOCK_ALIGNMENT = 64
};

struct allocation {
    void *data;
    int64_t bytes; /* of its size class */
};

/* A block of at least `bytes` bytes; one with no data after recording an error. */
struct allocation block_allocate(struct error *error, const char *origin, int64_t bytes);

/* Accepts a block with no data. */
void block_free(struct allocation block);

/* Serves hst_memory_read() for the counters that the allocator keeps. */
int64_t allocator_counter(int counter);

#endif
