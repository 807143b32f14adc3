/* The test device's memory and copies. */
#include "machine.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 256,
    POISON = 0xff, /* NaN in every floating type, and -1 as an index */
};

#define DEFAULT_CAPACITY ((int64_t)4 << 30)

struct block {
    uintptr_t address;
    int64_t bytes;
    char *host;
    const struct unit *unit;
};

/* In the order of their addresses. These lie where no process has memory, and are never used twice,
 * so a stale one belongs to no block. */
static struct block *blocks;
static int64_t block_count;
static int64_t block_capacity;
static uintptr_t next_address = (uintptr_t)1 << 54;
static int64_t capacity = DEFAULT_CAPACITY;

void async_device_set_capacity(int64_t bytes) {
    pthread_mutex_lock(&machine_lock);
    capacity = bytes > 0 ? bytes : DEFAULT_CAPACITY;
    pthread_mutex_unlock(&machine_lock);
}

/* The last block that starts at or before `address`, or NULL. */
static struct block *block_before(const void *address) {
    int64_t low = 0;
    for (int64_t high = block_count; low < high;) {
        int64_t middle = (low + high) / 2;
        if (blocks[middle].address <= (uintptr_t)address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &blocks[low - 1] : NULL;
}

void *memory_behind(struct unit *unit, const char *origin, const void *address, int64_t bytes) {
    const struct block *block = block_before(address);
    uintptr_t offset = block ? (uintptr_t)address - block->address : 0;
    if (!block || block->unit != unit || offset + (uintptr_t)bytes > (uintptr_t)block->bytes) {
        unit_fail(unit, HST_ERR_DEVICE, origin, "it reached memory that is not this device's");
        return NULL;
    }
    return block->host + offset;
}

static bool reserve_block(void) {
    if (block_count < block_capacity) {
        return true;
    }
    struct block *grown = realloc(blocks, (2 * block_capacity + 64) * sizeof *blocks);
    if (grown) {
        blocks = grown;
        block_capacity = 2 * block_capacity + 64;
    }
    return grown != NULL;
}

static hst_status allocate(void *user, int64_t index, int64_t bytes, void **data,
                           hst_fault *fault) {
    (void)fault;
    struct unit *unit = unit_at(user, index);
    void *host;
    pthread_mutex_lock(&machine_lock);
    bool ok = bytes <= capacity - unit->used_bytes && reserve_block() &&
              posix_memalign(&host, ALIGNMENT, bytes) == 0;
    if (ok) {
        blocks[block_count++] =
            (struct block){next_address, bytes, memset(host, POISON, bytes), unit};
        memcpy(data, &next_address, sizeof *data);
        next_address += (bytes / ALIGNMENT + 2) * ALIGNMENT;
        unit->used_bytes += bytes;
        machine_counts.device_bytes += bytes;
    }
    pthread_mutex_unlock(&machine_lock);
    return ok ? HST_OK : HST_ERR_NO_MEMORY;
}

static void release(void *user, int64_t index, void *data, int64_t bytes) {
    struct unit *unit = unit_at(user, index);
    pthread_mutex_lock(&machine_lock);
    struct block *block = block_before(data);
    if (block && block->address == (uintptr_t)data && block->bytes == bytes &&
        block->unit == unit) {
        free(block->host);
        memmove(block, block + 1, (&blocks[--block_count] - block) * sizeof *block);
        unit->used_bytes -= bytes;
        machine_counts.device_bytes -= bytes;
    } else {
        unit_fail(unit, HST_ERR_DEVICE, "free", "this is not a block of this device");
    }
    pthread_mutex_unlock(&machine_lock);
}

static void count_pinned(int64_t bytes) {
    pthread_mutex_lock(&machine_lock);
    machine_counts.pinned_bytes += bytes;
    pthread_mutex_unlock(&machine_lock);
}

static hst_status allocate_pinned(void *user, int64_t bytes, void **data, hst_fault *fault) {
    (void)user;
    (void)fault;
    *data = malloc(bytes);
    count_pinned(*data ? bytes : 0);
    return *data ? HST_OK : HST_ERR_NO_MEMORY;
}

static void free_pinned(void *user, void *data, int64_t bytes) {
    (void)user;
    /* Through a volatile pointer, or the compiler would drop a store that comes before free(). */
    void *(*volatile poison)(void *, int, size_t) = memset;
    free(poison(data, POISON, bytes));
    count_pinned(-bytes);
}

struct queued_copy {
    struct work work;
    hst_copy copy;
    struct unit *source;
};

/* It runs after a fault too, since copies make lasting state. */
static void run_copy(struct work *work, struct unit *unit) {
    const struct queued_copy *queued = (struct queued_copy *)work;
    const hst_copy *copy = &queued->copy;
    void *to = copy->kind == HST_COPY_TO_HOST ? copy->to
                                              : memory_behind(unit, "copy", copy->to, copy->bytes);
    const void *from = copy->kind == HST_COPY_TO_DEVICE
                           ? copy->from
                           : memory_behind(queued->source, "copy", copy->from, copy->bytes);
    if (to && from) {
        memcpy(to, from, copy->bytes);
    }
}

static hst_status queue_copy(void *user, const hst_copy *copy, hst_fault *fault) {
    (void)fault;
    struct queued_copy *queued = malloc(sizeof *queued);
    if (!queued) {
        return HST_ERR_NO_MEMORY;
    }
    int64_t source = copy->kind == HST_COPY_BETWEEN ? copy->from_index : copy->index;
    *queued = (struct queued_copy){{run_copy, NULL}, *copy, unit_at(user, source)};
    int64_t *kind = copy->kind == HST_COPY_TO_HOST     ? &machine_counts.downloads
                    : copy->kind == HST_COPY_TO_DEVICE ? &machine_counts.uploads
                                                       : NULL;
    return work_queue(unit_at(user, copy->index), copy->stream, &queued->work, kind);
}

void fill_memory_callbacks(hst_backend *table) {
    table->allocate = allocate;
    table->free = release;
    table->allocate_pinned = allocate_pinned;
    table->free_pinned = free_pinned;
    table->copy = queue_copy;
}
