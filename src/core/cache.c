#include "core/cache.h"

#include "core/allocator.h"

#include <halfstep/memory.h>

#include <inttypes.h>

enum {
    CACHE_SLACK_BYTES = 16 << 20
};

enum order {
    IN_CLASS,
    IN_CACHE,
};

static int magnitude_of(int64_t bytes) {
    return 63 - __builtin_clzll((uint64_t)bytes);
}

int64_t class_bytes(int64_t bytes) {
    bytes = min_i64(max_i64(bytes, 1), LARGEST_BLOCK_BYTES);
    int64_t step = max_i64(BLOCK_ALIGNMENT, ((int64_t)1 << magnitude_of(bytes)) >> CLASS_BITS);
    return (bytes + step - 1) & -step;
}

static struct queue *class_queue(struct shelf *shelf, int64_t bytes) {
    int magnitude = magnitude_of(bytes);
    int64_t step = (bytes >> (magnitude - CLASS_BITS)) - (1 << CLASS_BITS);
    return &shelf->classes[(magnitude << CLASS_BITS) + step];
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

void cache_put(struct cache *cache, struct cached *block) {
    queue_push(class_queue(block->shelf, block->bytes), IN_CLASS, block);
    queue_push(&cache->all, IN_CACHE, block);
    cache->cached_bytes += block->bytes;
}

static struct cached *take_out(struct cache *cache, struct cached *block) {
    if (block) {
        queue_remove(class_queue(block->shelf, block->bytes), IN_CLASS, block);
        queue_remove(&cache->all, IN_CACHE, block);
        cache->cached_bytes -= block->bytes;
    }
    return block;
}

struct cached *cache_take(struct cache *cache, struct shelf *shelf, int64_t bytes) {
    return take_out(cache, class_queue(shelf, bytes)->newest);
}

struct cached *cache_evict(struct cache *cache, int64_t kept_bytes) {
    return take_out(cache, cache->cached_bytes > kept_bytes ? cache->all.oldest : NULL);
}

/* Used and cached bytes together stay within twice the most that were ever used. A step's sizes fit
 * in that, while sizes that never come back age out. */
int64_t cache_allowance(const struct cache *cache, int64_t bytes) {
    int64_t used = cache->live_bytes + cache->held_bytes + bytes;
    return 2 * max_i64(cache->high_water_bytes, used) + CACHE_SLACK_BYTES - used;
}

void cache_count_live(struct cache *cache, int64_t bytes) {
    cache->live_bytes += bytes;
    cache->peak_bytes = max_i64(cache->peak_bytes, cache->live_bytes);
    cache->high_water_bytes =
        max_i64(cache->high_water_bytes, cache->live_bytes + cache->held_bytes);
}

int64_t cache_counter(const struct cache *cache, int counter) {
    const int64_t values[] = {
        [HST_MEMORY_LIVE_BYTES] = cache->live_bytes,
        [HST_MEMORY_PEAK_BYTES] = cache->peak_bytes,
        [HST_MEMORY_CACHED_BYTES] = cache->cached_bytes + cache->held_bytes + cache->leaving_bytes,
        [HST_MEMORY_SYSTEM_BLOCKS] = cache->system_blocks,
    };
    return counter >= HST_MEMORY_LIVE_BYTES && counter < COUNT_OF(values) ? values[counter] : -1;
}

void cache_refuse(const struct cache *cache, struct error *error, const char *origin,
                  const char *place, int64_t bytes, int64_t block_bytes) {
    if (cache_is_over_limit(cache, block_bytes)) {
        error_set(error, HST_ERR_NO_MEMORY, origin,
                  "out of memory%s: %" PRId64 " more bytes, with %" PRId64
                  " in use, would pass the limit of %" PRId64,
                  place, bytes, cache->live_bytes, cache->limit_bytes);
    } else {
        error_set(error, HST_ERR_NO_MEMORY, origin,
                  "out of memory%s: cannot allocate %" PRId64 " bytes, with %" PRId64 " in use",
                  place, bytes, cache->live_bytes);
    }
}
