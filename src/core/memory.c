/* The counters and limits of each device's allocator. */
#include "base/lock.h"
#include "core/cache.h"
#include "core/device_allocator.h"
#include "core/tensor.h"

#include <halfstep/memory.h>

static enum lock lock_of(hst_device device) {
    return device == HST_CPU ? LOCK_ALLOCATOR : LOCK_DEVICE_MEMORY;
}

/* On success the caller gives the lock back. */
static hst_status lock_cache(hst_device device, struct cache **cache) {
    if (!device_table(device)) {
        return HST_ERR_UNSUPPORTED;
    }
    struct error error = {0};
    *cache = device == HST_CPU ? host_cache() : device_cache(&error, device);
    if (!*cache) {
        return HST_ERR_NO_MEMORY;
    }
    lock_take(lock_of(device));
    return HST_OK;
}

int64_t hst_memory_read(hst_device device, hst_memory_counter counter) {
    struct cache *cache;
    if (lock_cache(device, &cache) != HST_OK) {
        return -1;
    }
    int64_t value = cache_counter(cache, (int)counter);
    if (device == HST_CPU && counter == HST_MEMORY_CACHED_BYTES) {
        value += host_spare_bytes();
    }
    lock_give(lock_of(device));
    return counter == HST_MEMORY_LIVE_TENSORS ? object_live_count(&tensor_class) : value;
}

hst_status hst_memory_reset_peak(hst_device device) {
    struct cache *cache;
    hst_status status = lock_cache(device, &cache);
    if (status == HST_OK) {
        cache->peak_bytes = cache->live_bytes;
        lock_give(lock_of(device));
    }
    return status;
}

int64_t memory_limit(hst_device device) {
    struct cache *cache;
    if (lock_cache(device, &cache) != HST_OK) {
        return 0;
    }
    int64_t limit = cache->limit_bytes;
    lock_give(lock_of(device));
    return limit;
}

hst_status hst_memory_set_limit(hst_device device, int64_t bytes) {
    struct cache *cache;
    hst_status status = lock_cache(device, &cache);
    if (status == HST_OK) {
        cache->limit_bytes = bytes;
        lock_give(lock_of(device));
    }
    return status;
}

void hst_memory_empty_cache(void) {
    device_caches_empty();
    host_cache_empty();
}
