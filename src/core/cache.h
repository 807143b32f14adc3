/* What the allocators of the host and of devices share: size classes, the lists of freed blocks,
 * and the counts. Nothing here locks, or touches a block's memory. */
#ifndef CORE_CACHE_H
#define CORE_CACHE_H

#include "base/error.h"

enum {
    /* Eight classes to each doubling, so that rounding up wastes at most an eighth. */
    CLASS_BITS = 3,
    CLASS_COUNT = 64 << CLASS_BITS,
};

#define LARGEST_BLOCK_BYTES ((int64_t)1 << 56)

/* A freed block is in two lists: its class's on its shelf, and that of the whole cache. Both run
 * from the block freed last to the one freed first. */
struct cached {
    struct cached *newer[2];
    struct cached *older[2];
    struct shelf *shelf;
    int64_t bytes;
};

struct queue {
    struct cached *newest;
    struct cached *oldest;
};

/* Blocks that can stand in for each other if their sizes agree, such as those of one stream. */
struct shelf {
    struct queue classes[CLASS_COUNT];
};

struct cache {
    struct queue all;
    int64_t live_bytes;
    int64_t held_bytes;    /* freed, but on no shelf while a stream may still use them */
    int64_t cached_bytes;  /* on the shelves */
    int64_t leaving_bytes; /* evicted, but their stream may still use them */
    int64_t peak_bytes;
    int64_t high_water_bytes; /* the most live and held since the cache was last emptied */
    int64_t system_blocks;
    int64_t limit_bytes;
};

/* The size of the block that serves a request. */
int64_t class_bytes(int64_t bytes);

/* `block` has its shelf and its size set. */
void cache_put(struct cache *cache, struct cached *block);

/* The block of this class that was put on `shelf` last, or NULL. */
struct cached *cache_take(struct cache *cache, struct shelf *shelf, int64_t bytes);

/* The oldest block, as long as the shelves hold more than `kept_bytes`; then NULL. */
struct cached *cache_evict(struct cache *cache, int64_t kept_bytes);

/* How much the shelves may keep when `bytes` more are taken from the system. */
int64_t cache_allowance(const struct cache *cache, int64_t bytes);

static inline bool cache_is_over_limit(const struct cache *cache, int64_t bytes) {
    return cache->limit_bytes > 0 && bytes > cache->limit_bytes - cache->live_bytes;
}

void cache_count_live(struct cache *cache, int64_t bytes);

/* An hst_memory_counter other than that of tensors; -1 for any other number. */
int64_t cache_counter(const struct cache *cache, int counter);

/* Records why a request failed. `place` is empty, or like " on toy:1". */
void cache_refuse(const struct cache *cache, struct error *error, const char *origin,
                  const char *place, int64_t bytes, int64_t block_bytes);

#endif
