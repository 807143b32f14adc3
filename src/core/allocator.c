#include "core/allocator.h"

#include "base/lock.h"
#include "core/context.h"

#include <halfstep/memory.h>

#include <inttypes.h>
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
    /* Eight classes to each doubling, so that rounding up wastes at most an eighth. */
    CLASS_BITS = 3,
    CLASS_COUNT = 64 << CLASS_BITS,
    /* From here on blocks are mapped, so that evicting one really gives its pages back. */
    MAPPED_BYTES = 128 << 10,
    HUGE_PAGE_BYTES = 2 << 20,
    CACHE_SLACK_BYTES = 16 << 20,
};

#define LARGEST_BLOCK_BYTES ((int64_t)1 << 56)

/* A cached block holds its own links, in two lists: its class's and that of all blocks. Both run
 * from the block freed last to the one freed first. */
enum order {
    IN_CLASS,
    IN_CACHE,
};

struct cached {
    struct cached *newer[2];
    struct cached *older[2];
    int64_t bytes;
};

struct queue {
    struct cached *newest;
    struct cached *oldest;
};

/* All under LOCK_ALLOCATOR. */
static struct {
    struct queue classes[CLASS_COUNT];
    struct queue all;
    int64_t live_bytes;
    int64_t peak_bytes;
    int64_t high_water_bytes; /* the peak since the cache was last emptied */
    int64_t cached_bytes;
    int64_t system_blocks;
    int64_t limit_bytes;
} cache;

static int64_t class_step(int64_t bytes) {
    int magnitude = 63 - __builtin_clzll((uint64_t)bytes);
    return max_i64(BLOCK_ALIGNMENT, ((int64_t)1 << magnitude) >> CLASS_BITS);
}

static int64_t class_bytes(int64_t bytes) {
    bytes = max_i64(bytes, 1);
    return (bytes + class_step(bytes) - 1) & -class_step(bytes);
}

static struct queue *class_queue(int64_t bytes) {
    int magnitude = 63 - __builtin_clzll((uint64_t)bytes);
    int64_t step = (bytes >> (magnitude - CLASS_BITS)) - (1 << CLASS_BITS);
    return &cache.classes[(magnitude << CLASS_BITS) + step];
}

static void queue_push(struct queue *queue, enum order order, struct cached *block) {
    block->newer[order] = NULL;
    block->older[order] = queue->newest;
    *(queue->newest ? &queue->newest->newer[order] : &queue->oldest) = block;
    queue->newest = block;
}

static void queue_remove(struct queue *queue, enum order order, struct cached *block) {
    struct cached *newer = block->newer[order];
    struct cached *older = block->older[order];
    *(newer ? &newer->older[order] : &queue->newest) = older;
    *(older ? &older->newer[order] : &queue->oldest) = newer;
}

static void cache_remove(struct cached *block) {
    queue_remove(class_queue(block->bytes), IN_CLASS, block);
    queue_remove(&cache.all, IN_CACHE, block);
    cache.cached_bytes -= block->bytes;
}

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
    while (cache.all.oldest && cache.cached_bytes > cached_bytes) {
        struct cached *block = cache.all.oldest;
        cache_remove(block);
        system_free(block, block->bytes);
    }
}

/* Live and cached bytes together stay within twice the most that were ever live. A step's sizes
 * fit in that, while sizes that never come back age out. */
static void *allocate_uncached(int64_t bytes) {
    int64_t live = cache.live_bytes + bytes;
    evict_down_to(2 * max_i64(cache.high_water_bytes, live) + CACHE_SLACK_BYTES - live);
    void *data = system_allocate(bytes);
    if (!data && cache.cached_bytes > 0) {
        evict_down_to(0);
        data = system_allocate(bytes);
    }
    cache.system_blocks += data != NULL;
    return data;
}

static void *allocate_locked(int64_t bytes) {
    struct cached *block = class_queue(bytes)->newest;
    if (block) {
        cache_remove(block);
    } else if (!(block = allocate_uncached(bytes))) {
        return NULL;
    }
    cache.live_bytes += bytes;
    cache.peak_bytes = max_i64(cache.peak_bytes, cache.live_bytes);
    cache.high_water_bytes = max_i64(cache.high_water_bytes, cache.live_bytes);
    return block;
}

struct allocation block_allocate(struct error *error, const char *origin, int64_t bytes) {
    struct allocation block = {.bytes = class_bytes(min_i64(bytes, LARGEST_BLOCK_BYTES))};

    lock_take(LOCK_ALLOCATOR);
    int64_t live = cache.live_bytes;
    int64_t limit = cache.limit_bytes;
    bool over_limit = limit > 0 && block.bytes > limit - live;
    if (!over_limit && bytes <= LARGEST_BLOCK_BYTES) {
        block.data = allocate_locked(block.bytes);
    }
    lock_give(LOCK_ALLOCATOR);

    if (block.data) {
        ASAN_POISON_MEMORY_REGION(block.data, block.bytes);
        ASAN_UNPOISON_MEMORY_REGION(block.data, bytes);
    } else if (over_limit) {
        error_set(error, HST_ERR_NO_MEMORY, origin,
                  "out of memory: %" PRId64 " more bytes, with %" PRId64
                  " in use, would pass the limit of %" PRId64,
                  bytes, live, limit);
    } else {
        error_set(error, HST_ERR_NO_MEMORY, origin,
                  "out of memory: cannot allocate %" PRId64 " bytes, with %" PRId64 " in use",
                  bytes, live);
    }
    return block;
}

struct allocation block_allocate_on(hst_ctx *c, const char *origin, int64_t bytes,
                                    hst_device device) {
    if (device != HST_CPU) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin, "there is no device %d", (int)device);
        return (struct allocation){0};
    }
    return block_allocate(&c->error, origin, bytes);
}

void block_free(struct allocation block) {
    if (!block.data) {
        return;
    }
    struct cached *cached = block.data;
    ASAN_POISON_MEMORY_REGION(block.data, block.bytes);
    ASAN_UNPOISON_MEMORY_REGION(cached, sizeof *cached);
    cached->bytes = block.bytes;

    lock_take(LOCK_ALLOCATOR);
    queue_push(class_queue(block.bytes), IN_CLASS, cached);
    queue_push(&cache.all, IN_CACHE, cached);
    cache.cached_bytes += block.bytes;
    cache.live_bytes -= block.bytes;
    lock_give(LOCK_ALLOCATOR);
}

int64_t allocator_counter(int counter) {
    lock_take(LOCK_ALLOCATOR);
    const int64_t values[] = {
        [HST_MEMORY_LIVE_BYTES] = cache.live_bytes,
        [HST_MEMORY_PEAK_BYTES] = cache.peak_bytes,
        [HST_MEMORY_CACHED_BYTES] = cache.cached_bytes,
        [HST_MEMORY_SYSTEM_BLOCKS] = cache.system_blocks,
    };
    lock_give(LOCK_ALLOCATOR);
    return counter >= HST_MEMORY_LIVE_BYTES && counter < COUNT_OF(values) ? values[counter] : -1;
}

void hst_memory_reset_peak(void) {
    lock_take(LOCK_ALLOCATOR);
    cache.peak_bytes = cache.live_bytes;
    lock_give(LOCK_ALLOCATOR);
}

void hst_memory_set_limit(int64_t bytes) {
    lock_take(LOCK_ALLOCATOR);
    cache.limit_bytes = bytes;
    lock_give(LOCK_ALLOCATOR);
}

void hst_memory_empty_cache(void) {
    lock_take(LOCK_ALLOCATOR);
    evict_down_to(0);
    cache.high_water_bytes = cache.live_bytes;
    lock_give(LOCK_ALLOCATOR);
}
