#include "core/allocator.h"

#include "base/lock.h"
#include "core/cache.h"
#include "core/device_allocator.h"
#include "core/stream.h"

#include <stdlib.h>
#include <sys/mman.h>

/* AddressSanitizer is told where a tensor ends within its block, and which blocks are cached. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(data, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(data, bytes) ((void)0)
#endif

enum {
    /* From here on blocks are mapped, so that evicting one really gives its pages back. */
    MAPPED_BYTES = 128 << 10,
    HUGE_PAGE_BYTES = 2 << 20,
};

/* Both under LOCK_ALLOCATOR. A cached block of the host holds its own links. */
static struct cache cache;
static struct shelf shelf;

static int64_t mapped_bytes(int64_t bytes) {
    return round_up(bytes, 64 << 10); /* whole pages, at any common page size */
}

static void *system_allocate(int64_t bytes) {
    if (bytes < MAPPED_BYTES) {
        void *data;
        return posix_memalign(&data, BLOCK_ALIGNMENT, bytes) == 0 ? data : NULL;
    }
    /* Huge pages need an aligned range, so map more and trim both ends. */
    bytes = mapped_bytes(bytes);
    int64_t spare = bytes >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : 0;
    char *data =
        mmap(NULL, bytes + spare, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED) {
        return NULL;
    }
    if (spare) {
        int64_t before = (int64_t)(-(uintptr_t)data % HUGE_PAGE_BYTES);
        if (before) {
            munmap(data, before);
        }
        data += before;
        munmap(data + bytes, spare - before);
        madvise(data, bytes, MADV_HUGEPAGE);
    }
    return data;
}

static void system_free(void *data, int64_t bytes) {
    ASAN_UNPOISON_MEMORY_REGION(data, bytes);
    if (bytes < MAPPED_BYTES) {
        free(data);
    } else {
        munmap(data, mapped_bytes(bytes));
    }
}

static void evict_down_to(int64_t cached_bytes) {
    for (struct cached *block; (block = cache_evict(&cache, cached_bytes));) {
        system_free(block, block->bytes);
    }
}

static void *allocate_uncached(int64_t bytes) {
    evict_down_to(cache_allowance(&cache, bytes));
    void *data = system_allocate(bytes);
    if (!data && cache.cached_bytes > 0) {
        evict_down_to(0);
        data = system_allocate(bytes);
    }
    cache.system_blocks += data != NULL;
    return data;
}

struct allocation block_allocate(struct error *error, const char *origin, int64_t bytes) {
    struct allocation block = {.bytes = class_bytes(bytes)};

    lock_take(LOCK_ALLOCATOR);
    if (block.bytes >= bytes && !cache_is_over_limit(&cache, block.bytes)) {
        block.data = cache_take(&cache, &shelf, block.bytes);
        block.data = block.data ? block.data : allocate_uncached(block.bytes);
    }
    if (block.data) {
        cache_count_live(&cache, block.bytes);
    } else {
        cache_refuse(&cache, error, origin, "", bytes);
    }
    lock_give(LOCK_ALLOCATOR);

    if (block.data) {
        ASAN_POISON_MEMORY_REGION(block.data, block.bytes);
        ASAN_UNPOISON_MEMORY_REGION(block.data, bytes);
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
    struct cached *cached = block.data;
    ASAN_POISON_MEMORY_REGION(block.data, block.bytes);
    ASAN_UNPOISON_MEMORY_REGION(cached, sizeof *cached);
    cached->shelf = &shelf;
    cached->bytes = block.bytes;

    lock_take(LOCK_ALLOCATOR);
    cache_put(&cache, cached);
    cache.live_bytes -= block.bytes;
    lock_give(LOCK_ALLOCATOR);
}

struct cache *host_cache(void) {
    return &cache;
}

void host_cache_empty(void) {
    lock_take(LOCK_ALLOCATOR);
    evict_down_to(0);
    cache.high_water_bytes = cache.live_bytes;
    lock_give(LOCK_ALLOCATOR);
}
