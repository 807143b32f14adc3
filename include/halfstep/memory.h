/* The allocator of tensor elements. It belongs to the process, so these take no context. Each
 * device has its own cache, counters and limit. */
#ifndef HALFSTEP_MEMORY_H
#define HALFSTEP_MEMORY_H

#include <halfstep/types.h>

typedef enum hst_memory_counter {
    HST_MEMORY_LIVE_TENSORS = 0,  /* on all devices together, whichever is asked */
    HST_MEMORY_LIVE_BYTES = 1,    /* in tensors and kernels' scratch, rounded up to block sizes */
    HST_MEMORY_PEAK_BYTES = 2,    /* the most live bytes since the peak was reset */
    HST_MEMORY_CACHED_BYTES = 3,  /* freed, and kept for reuse or for a stream's queued work */
    HST_MEMORY_SYSTEM_BLOCKS = 4, /* how often the cache had to ask the system for a block */
} hst_memory_counter;

/* Reads a counter; -1 for an unknown counter or device. */
HST_API int64_t hst_memory_read(hst_device device, hst_memory_counter counter);

/* Lowers the peak to the bytes that are live now. An unknown device is HST_ERR_UNSUPPORTED. */
HST_API hst_status hst_memory_reset_peak(hst_device device);

/* Makes any allocation that would take the live bytes past `bytes` fail with HST_ERR_NO_MEMORY.
 * Zero or less lifts the limit. An unknown device is HST_ERR_UNSUPPORTED. */
HST_API hst_status hst_memory_set_limit(hst_device device, int64_t bytes);

/* Gives the cached blocks of every device back. It waits for queued work that uses them. */
HST_API void hst_memory_empty_cache(void);

#endif
