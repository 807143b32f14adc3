/* The caching allocator of devices' memory, which the host never touches.
 *
 * A block belongs to the stream that was current when it was allocated. That stream runs its work
 * in order, so it can have a freed block again at once. A block that other streams have used is
 * held until each has passed the point at which it was freed. */
#ifndef CORE_DEVICE_ALLOCATOR_H
#define CORE_DEVICE_ALLOCATOR_H

#include "core/allocator.h"
#include "core/lane.h"

/* Each gives a block with no data after recording an error. */
struct allocation device_block_allocate(struct error *error, const char *origin, struct lane *lane,
                                        int64_t bytes);

/* Host memory for a copy on `lane`, pinned if the backend can do that. It belongs to no stream. */
struct allocation staging_block_allocate(struct error *error, const char *origin, struct lane *lane,
                                         int64_t bytes);

void device_block_free(struct device_block *block);

/* Notes that `lane` uses the block. It does nothing for the host's memory or someone else's. */
bool block_record_use(hst_ctx *c, const char *origin, struct allocation block, struct lane *lane);

/* Whether a stream other than its own has been noted. */
bool block_is_shared(struct allocation block);

/* The counts of a device that exists, which are under LOCK_DEVICE_MEMORY; NULL after an error. */
struct cache *device_cache(struct error *error, hst_device device);

/* Waits for the work that uses cached blocks, on every device, and gives them back. */
void device_caches_empty(void);

#endif
