#include "core/device_allocator.h"

#include "base/lock.h"
#include "core/cache.h"
#include "core/context.h"

#include <stdio.h>
#include <stdlib.h>

/* All that changes in these structs is under LOCK_DEVICE_MEMORY, which is never held while a
 * backend is called. */

/* One device's memory, or the host memory that stages its uploads. */
struct device_heap {
    struct cache cache;
    struct lane *first_lane;
    bool is_staging;
};

/* A stream's use of a block. While the block is live its uses are listed with it. Once it is freed,
 * each is marked in its stream and waits in that stream's queue. */
struct use {
    struct use *next;
    struct device_block *block;
    struct marker marker;
};

struct device_block {
    struct cached cached;
    void *data;
    int64_t backend_bytes; /* those of its class, unless blocks are exact */
    struct device_heap *heap;
    struct use own_use; /* its lane is NULL for staging; marked only when the block is evicted */
    struct use *uses;
    int64_t waiting_uses;
    bool is_evicted; /* it goes back to the backend, not to its shelf */
};

struct lane_memory {
    struct shelf shelf;
    struct use *oldest_use;
    struct use *newest_use;

    /* Only the default lane's are used. */
    struct device_heap heap;
    struct device_heap staging;
    struct shelf staging_shelf;
};

static const char origin_of_free[] = "free";

/* For memory checkers: each block then has just the size that was asked for, and is not reused. */
static bool wants_exact_blocks(void) {
    static _Atomic int wanted = -1;
    if (wanted < 0) {
        const char *setting = getenv("HALFSTEP_EXACT_BLOCKS");
        wanted = setting && setting[0] == '1';
    }
    return wanted;
}

static struct lane_memory *memory_of(struct error *error, const char *origin, struct lane *lane) {
    struct lane_memory *memory = lane ? lane->memory : NULL;
    if (memory || !lane) {
        return memory;
    }
    struct lane_memory *fresh = calloc(1, sizeof *fresh);
    if (!fresh) {
        error_set(error, HST_ERR_NO_MEMORY, origin, "out of memory: cannot allocate a cache");
        return NULL;
    }
    fresh->heap.first_lane = lane;
    fresh->staging = (struct device_heap){.first_lane = lane, .is_staging = true};
    if (atomic_compare_exchange_strong(&lane->memory, &memory, fresh)) {
        return fresh;
    }
    free(fresh);
    return memory;
}

static struct lane_memory *memory_of_device(struct error *error, const char *origin,
                                            hst_device device) {
    return memory_of(error, origin, lane_default(error, origin, device));
}

static hst_status backend_allocate(const struct device_heap *heap, int64_t bytes, void **data,
                                   hst_fault *fault) {
    const hst_backend *table = heap->first_lane->table;
    if (!heap->is_staging) {
        int index = device_index(heap->first_lane->device);
        return table->allocate(table->user, index, bytes, data, fault);
    }
    if (table->allocate_pinned) {
        return table->allocate_pinned(table->user, bytes, data, fault);
    }
    return posix_memalign(data, BLOCK_ALIGNMENT, bytes) == 0 ? HST_OK : HST_ERR_NO_MEMORY;
}

static void backend_free(struct device_block *block) {
    const struct lane *lane = block->heap->first_lane;
    const hst_backend *table = lane->table;
    if (!block->heap->is_staging) {
        table->free(table->user, device_index(lane->device), block->data, block->backend_bytes);
    } else if (table->free_pinned) {
        table->free_pinned(table->user, block->data, block->backend_bytes);
    } else {
        free(block->data);
    }
    free(block);
}

/* The last use of a held block to end lets it go. */
static void end_use(struct use *use) {
    struct device_block *block = use->block;
    struct cache *cache = &block->heap->cache;
    marker_free(use->marker);
    if (use != &block->own_use) {
        free(use);
    }
    lock_take(LOCK_DEVICE_MEMORY);
    bool is_last = --block->waiting_uses == 0;
    bool goes_back = is_last && block->is_evicted;
    if (goes_back) {
        cache->leaving_bytes -= block->cached.bytes;
    } else if (is_last) {
        cache->held_bytes -= block->cached.bytes;
        cache_put(cache, &block->cached);
    }
    lock_give(LOCK_DEVICE_MEMORY);
    if (goes_back) {
        backend_free(block);
    }
}

/* Nobody can be told of a failure here. Without an event, only waiting keeps the block safe. */
static void queue_use(struct use *use) {
    struct error ignored = {0};
    struct lane *lane = use->marker.lane;
    if (!lane || !lane_queues_work(lane) ||
        !marker_place(&ignored, origin_of_free, &use->marker, lane)) {
        if (lane) {
            lane_drain(&ignored, origin_of_free, lane);
        }
        end_use(use);
        return;
    }
    struct lane_memory *memory = lane->memory;
    use->next = NULL;
    lock_take(LOCK_DEVICE_MEMORY);
    *(memory->oldest_use ? &memory->newest_use->next : &memory->oldest_use) = use;
    memory->newest_use = use;
    lock_give(LOCK_DEVICE_MEMORY);
}

void device_block_free(struct device_block *block) {
    struct cache *cache = &block->heap->cache;
    lock_take(LOCK_DEVICE_MEMORY);
    struct use *uses = block->uses;
    block->uses = NULL;
    for (const struct use *use = uses; use; use = use->next) {
        block->waiting_uses++;
    }
    cache->live_bytes -= block->cached.bytes;
    if (uses) {
        cache->held_bytes += block->cached.bytes;
    } else {
        cache_put(cache, &block->cached);
    }
    lock_give(LOCK_DEVICE_MEMORY);

    while (uses) {
        struct use *use = uses;
        uses = use->next;
        queue_use(use);
    }
}

static struct use *pop_use(struct lane_memory *memory) {
    lock_take(LOCK_DEVICE_MEMORY);
    struct use *use = memory->oldest_use;
    memory->oldest_use = use ? use->next : NULL;
    lock_give(LOCK_DEVICE_MEMORY);
    return use;
}

static void put_use_back(struct lane_memory *memory, struct use *use) {
    lock_take(LOCK_DEVICE_MEMORY);
    use->next = memory->oldest_use;
    memory->newest_use = use->next ? memory->newest_use : use;
    memory->oldest_use = use;
    lock_give(LOCK_DEVICE_MEMORY);
}

/* A stream passes its markers in order, so the first that it has not passed ends the search. */
static void collect_lane(struct lane_memory *memory, bool waits) {
    for (struct use *use; (use = pop_use(memory));) {
        struct error ignored = {0};
        if (!marker_query(&ignored, origin_of_free, use->marker) &&
            !(waits && marker_reach(&ignored, origin_of_free, use->marker))) {
            put_use_back(memory, use);
            return;
        }
        end_use(use);
    }
}

/* Ends the uses that are over, on the devices of one backend. Only those can reach its memory. */
static void collect(const hst_backend *table, bool waits) {
    for (struct lane *first = lane_first(); first; first = first->next_device) {
        for (struct lane *lane = first; lane && first->table == table; lane = lane->next) {
            if (lane->memory) {
                collect_lane(lane->memory, waits);
            }
        }
    }
}

/* A cached block may still be in use on its own stream, so it leaves when that has passed. */
static void evict(struct device_heap *heap, int64_t kept_bytes) {
    for (;;) {
        lock_take(LOCK_DEVICE_MEMORY);
        struct device_block *block = (struct device_block *)cache_evict(&heap->cache, kept_bytes);
        if (block) {
            block->is_evicted = true;
            block->waiting_uses = 1;
            heap->cache.leaving_bytes += block->cached.bytes;
        }
        lock_give(LOCK_DEVICE_MEMORY);
        if (!block) {
            return;
        }
        queue_use(&block->own_use);
    }
}

static void empty(struct device_heap *heap) {
    collect(heap->first_lane->table, true);
    evict(heap, 0);
    collect(heap->first_lane->table, true);
}

static struct device_block *take_cached(struct device_heap *heap, struct shelf *shelf,
                                        int64_t bytes) {
    if (wants_exact_blocks()) {
        return NULL;
    }
    lock_take(LOCK_DEVICE_MEMORY);
    struct cached *block = cache_take(&heap->cache, shelf, bytes);
    lock_give(LOCK_DEVICE_MEMORY);
    return (struct device_block *)block;
}

/* NULL with no error if the backend has no memory. */
static struct device_block *take_new(struct error *error, const char *origin,
                                     struct device_heap *heap, struct shelf *shelf,
                                     struct lane *owner, int64_t wanted_bytes) {
    int64_t bytes = class_bytes(wanted_bytes);
    struct device_block *block = malloc(sizeof *block);
    if (!block) {
        error_set(error, HST_ERR_NO_MEMORY, origin, "out of memory: cannot allocate a block");
        return NULL;
    }
    *block = (struct device_block){.cached = {.shelf = shelf, .bytes = bytes},
                                   .heap = heap,
                                   .own_use = {.block = block, .marker.lane = owner}};
    lock_take(LOCK_DEVICE_MEMORY);
    int64_t allowance = cache_allowance(&heap->cache, bytes);
    lock_give(LOCK_DEVICE_MEMORY);
    evict(heap, wants_exact_blocks() ? 0 : allowance);
    block->backend_bytes = bytes = wants_exact_blocks() ? max_i64(wanted_bytes, 1) : bytes;
    collect(heap->first_lane->table, false);

    hst_fault fault = {0};
    hst_status status = backend_allocate(heap, bytes, &block->data, &fault);
    if (status == HST_ERR_NO_MEMORY) {
        empty(heap);
        status = backend_allocate(heap, bytes, &block->data, &fault);
    }
    if (status == HST_OK && block->data) {
        return block;
    }
    if (status != HST_ERR_NO_MEMORY) {
        device_report(error, origin, heap->first_lane->device, status, &fault);
    }
    free(block);
    return NULL;
}

static void refuse(struct error *error, const char *origin, const struct device_heap *heap,
                   int64_t bytes) {
    char place[80];
    snprintf(place, sizeof place, " %s %s", heap->is_staging ? "for an upload to" : "on",
             hst_device_name(heap->first_lane->device));
    cache_refuse(&heap->cache, error, origin, place, bytes, class_bytes(bytes));
}

static struct allocation allocate(struct error *error, const char *origin, struct device_heap *heap,
                                  struct shelf *shelf, struct lane *owner, int64_t wanted_bytes) {
    int64_t bytes = class_bytes(wanted_bytes);
    lock_take(LOCK_DEVICE_MEMORY);
    bool is_allowed = bytes >= wanted_bytes && !cache_is_over_limit(&heap->cache, bytes);
    lock_give(LOCK_DEVICE_MEMORY);

    struct device_block *block = is_allowed ? take_cached(heap, shelf, bytes) : NULL;
    if (is_allowed && !block) {
        collect(heap->first_lane->table, false);
        block = take_cached(heap, shelf, bytes);
    }
    bool is_new = is_allowed && !block;
    if (is_new) {
        block = take_new(error, origin, heap, shelf, owner, wanted_bytes);
    }

    /* Other threads may have used up the limit meanwhile. */
    lock_take(LOCK_DEVICE_MEMORY);
    heap->cache.system_blocks += is_new && block;
    if (block && cache_is_over_limit(&heap->cache, bytes)) {
        cache_put(&heap->cache, &block->cached);
        block = NULL;
    }
    if (block) {
        cache_count_live(&heap->cache, bytes);
    } else {
        refuse(error, origin, heap, wanted_bytes);
    }
    lock_give(LOCK_DEVICE_MEMORY);
    return block ? (struct allocation){block->data, bytes, block} : (struct allocation){0};
}

struct allocation device_block_allocate(struct error *error, const char *origin, struct lane *lane,
                                        int64_t bytes) {
    struct lane_memory *own = memory_of(error, origin, lane);
    struct lane_memory *first = own ? memory_of_device(error, origin, lane->device) : NULL;
    return first ? allocate(error, origin, &first->heap, &own->shelf, lane, bytes)
                 : (struct allocation){0};
}

struct allocation staging_block_allocate(struct error *error, const char *origin, struct lane *lane,
                                         int64_t bytes) {
    struct lane_memory *first = memory_of_device(error, origin, lane->device);
    return first ? allocate(error, origin, &first->staging, &first->staging_shelf, NULL, bytes)
                 : (struct allocation){0};
}

static bool is_used_on(const struct device_block *block, const struct lane *lane) {
    const struct use *use = block->uses;
    while (use && use->marker.lane != lane) {
        use = use->next;
    }
    return use != NULL;
}

bool block_record_use(hst_ctx *c, const char *origin, struct allocation allocation,
                      struct lane *lane) {
    struct device_block *block = allocation.device_block;
    if (!block || !lane || lane == block->own_use.marker.lane || !lane_queues_work(lane) ||
        lane->table != block->heap->first_lane->table) {
        return lane != NULL;
    }
    struct use *use =
        memory_of(&c->error, origin, lane) ? context_allocate(c, origin, 1, sizeof *use) : NULL;
    if (!use) {
        return false;
    }
    lock_take(LOCK_DEVICE_MEMORY);
    if (!is_used_on(block, lane)) {
        *use = (struct use){block->uses, block, {lane, NULL}};
        block->uses = use;
        use = NULL;
    }
    lock_give(LOCK_DEVICE_MEMORY);
    free(use);
    return true;
}

bool block_is_shared(struct allocation block) {
    if (!block.device_block) {
        return false;
    }
    lock_take(LOCK_DEVICE_MEMORY);
    bool is_shared = block.device_block->uses != NULL;
    lock_give(LOCK_DEVICE_MEMORY);
    return is_shared;
}

void device_caches_empty(void) {
    for (struct lane *first = lane_first(); first; first = first->next_device) {
        struct lane_memory *memory = first->memory;
        for (int i = 0; memory && i < 2; i++) {
            struct device_heap *heap = i == 0 ? &memory->heap : &memory->staging;
            empty(heap);
            lock_take(LOCK_DEVICE_MEMORY);
            heap->cache.high_water_bytes = heap->cache.live_bytes;
            lock_give(LOCK_DEVICE_MEMORY);
        }
    }
}

struct cache *device_cache(struct error *error, hst_device device) {
    struct lane_memory *memory = memory_of_device(error, NULL, device);
    return memory ? &memory->heap.cache : NULL;
}
