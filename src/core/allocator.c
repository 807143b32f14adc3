#include "core/allocator.h"

#include "base/lock.h"
#include "base/poison.h"
#include "core/cache.h"
#include "core/device_allocator.h"
#include "core/heap.h"
#include "core/stream.h"

#include <stdlib.h>

enum {
    /* Blocks of this size and more come from the heap, and smaller ones from the shelf. */
    LARGE_BYTES = 128 << 10
};

/* All under LOCK_ALLOCATOR. A block on the shelf holds its own links. */
static struct cache cache;
static struct shelf shelf;
static struct heap heap;

static int64_t block_bytes(int64_t bytes) {
    int64_t small = class_bytes(bytes);
    return small < LARGE_BYTES ? small
                               : heap_block_bytes(max_i64(min_i64(bytes, small), LARGE_BYTES));
}

static void evict_down_to(int64_t bytes) {
    heap_trim(&heap, bytes - min_i64(cache.cached_bytes, bytes / 2));
    for (struct cached *block; (block = cache_evict(&cache, bytes - heap.spare_bytes));) {
        UNPOISON(block, block->bytes);
        free(block);
    }
}

static void *system_allocate(int64_t bytes) {
    if (bytes < LARGE_BYTES) {
        void *data;
        return posix_memalign(&data, BLOCK_ALIGNMENT, bytes) == 0 ? data : NULL;
    }
    heap_grow(&heap, bytes);
    return heap_take(&heap, bytes);
}

static void *allocate_uncached(int64_t bytes) {
    evict_down_to(cache_allowance(&cache, bytes));
    void *data = system_allocate(bytes);
    if (!data && cache.cached_bytes + heap.spare_bytes > 0) {
        evict_down_to(0);
        data = system_allocate(bytes);
    }
    cache.system_blocks += data != NULL;
    return data;
}

struct allocation block_allocate(struct error *error, const char *origin, int64_t bytes) {
    struct allocation block = {.bytes = block_bytes(bytes)};

    lock_take(LOCK_ALLOCATOR);
    if (block.bytes >= bytes && !cache_is_over_limit(&cache, block.bytes)) {
        block.data = block.bytes < LARGE_BYTES ? cache_take(&cache, &shelf, block.bytes)
                                               : heap_take(&heap, block.bytes);
        block.data = block.data ? block.data : allocate_uncached(block.bytes);
    }
    if (block.data) {
        cache_count_live(&cache, block.bytes);
    } else {
        cache_refuse(&cache, error, origin, "", bytes, block.bytes);
    }
    lock_give(LOCK_ALLOCATOR);

    if (block.data) {
        POISON(block.data, block.bytes);
        UNPOISON(block.data, bytes);
    }
    return block;
}

struct allocation block_allocate_on(hst_ctx *c, const char *origin, int64_t bytes,
                                    hst_device device) {
    if (device == HST_CPU) {
        return block_allocate(&c->error, origin, bytes);
    }
    struct lane *lane = device_check(c, origin, device) ? lane_current(c, origin, device) : NULL;
    return lane ? device_block_allocate(&c->error, origin, lane, bytes) : (struct allocation){0};
}

void block_free(struct allocation block) {
    if (block.device_block) {
        device_block_free(block.device_block);
        return;
    }
    if (!block.data) {
        return;
    }
    POISON(block.data, block.bytes);
    lock_take(LOCK_ALLOCATOR);
    if (block.bytes < LARGE_BYTES) {
        struct cached *cached = block.data;
        UNPOISON(cached, sizeof *cached);
        cached->shelf = &shelf;
        cached->bytes = block.bytes;
        cache_put(&cache, cached);
    } else {
        heap_give(&heap, block.data, block.bytes);
    }
    cache.live_bytes -= block.bytes;
    lock_give(LOCK_ALLOCATOR);
}

struct cache *host_cache(void) {
    return &cache;
}

int64_t host_spare_bytes(void) {
    return heap.spare_bytes;
}

void host_cache_empty(void) {
    lock_take(LOCK_ALLOCATOR);
    evict_down_to(0);
    cache.high_water_bytes = cache.live_bytes;
    lock_give(LOCK_ALLOCATOR);
}
