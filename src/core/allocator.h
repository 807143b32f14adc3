/* The caching allocator. A training step asks for the same sizes again and again, so freed blocks
 * are kept, and a steady step causes no system call and no page fault. */
#ifndef CORE_ALLOCATOR_H
#define CORE_ALLOCATOR_H

#include "base/error.h"

enum {
    BLOCK_ALIGNMENT = 64
};

struct allocation {
    void *data;
    int64_t bytes;                     /* what was asked for, rounded up */
    struct device_block *device_block; /* NULL for the host's memory */
};

/* At least `bytes` bytes of the host's memory; a block with no data after recording an error. */
struct allocation block_allocate(struct error *error, const char *origin, int64_t bytes);

/* The same on any device. The block belongs to the context's current stream there. */
struct allocation block_allocate_on(hst_ctx *c, const char *origin, int64_t bytes,
                                    hst_device device);

/* Any thread may call it, while work on the block's own stream is still queued. It accepts a block
 * with no data. */
void block_free(struct allocation block);

/* What hst_memory_set_limit() has set, or 0. */
int64_t memory_limit(hst_device device);

/* The counts of the host's memory, which are under LOCK_ALLOCATOR. */
struct cache *host_cache(void);
int64_t host_spare_bytes(void); /* kept for large blocks, beside what the cache has */
void host_cache_empty(void);

#endif
