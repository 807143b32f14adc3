#include "core/heap.h"

#include "base/compiler.h"
#include "base/poison.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20
};

/* The system hands out addresses downward. A heap that starts this far below its next one can grow
 * upward in one piece, with no reservation to count against a limit on address space. */
static const uintptr_t HEADROOM_BYTES = (uintptr_t)1 << (sizeof(uintptr_t) > 4 ? 36 : 30);

static int64_t range_bytes(struct range range) {
    return (int64_t)(range.end - range.start);
}

int64_t heap_block_bytes(int64_t bytes) {
    return round_up(bytes, sysconf(_SC_PAGESIZE));
}

/* Room for one more live block, and for one more mapping. */
static bool reserve_ranges(struct heap *heap) {
    int64_t needed = heap->spare_count + heap->live_count + 2;
    if (needed > heap->spare_capacity) {
        struct range *larger = realloc(heap->spare, 2 * needed * sizeof *larger);
        if (!larger) {
            return false;
        }
        heap->spare = larger;
        heap->spare_capacity = 2 * needed;
    }
    return true;
}

/* The place of the first spare range that ends at `address` or beyond. */
static int64_t find_place(const struct heap *heap, uintptr_t address) {
    int64_t low = 0;
    for (int64_t high = heap->spare_count; low < high;) {
        int64_t middle = (low + high) / 2;
        if (heap->spare[middle].end < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static struct range remove_spare(struct heap *heap, int64_t place) {
    struct range range = heap->spare[place];
    heap->spare_count--;
    heap->spare_bytes -= range_bytes(range);
    memmove(&heap->spare[place], &heap->spare[place + 1],
            (heap->spare_count - place) * sizeof range);
    return range;
}

static void add_spare(struct heap *heap, struct range range) {
    int64_t place = find_place(heap, range.start);
    if (place < heap->spare_count && heap->spare[place].end == range.start) {
        range.start = remove_spare(heap, place).start;
    }
    if (place < heap->spare_count && heap->spare[place].start == range.end) {
        range.end = remove_spare(heap, place).end;
    }
    memmove(&heap->spare[place + 1], &heap->spare[place],
            (heap->spare_count - place) * sizeof range);
    heap->spare[place] = range;
    heap->spare_count++;
    heap->spare_bytes += range_bytes(range);
}

/* The range at the top comes last, since it is the only one that can grow. Were it judged by its
 * size, each growth would change where the next step's blocks go. */
static int64_t best_fit(const struct heap *heap, int64_t bytes) {
    int64_t best = -1;
    int64_t best_cost = INT64_MAX;
    for (int64_t place = 0; place < heap->spare_count; place++) {
        struct range range = heap->spare[place];
        int64_t cost = range.end == heap->top ? INT64_MAX - 1 : range_bytes(range);
        if (range_bytes(range) >= bytes && cost < best_cost) {
            best = place;
            best_cost = cost;
        }
    }
    return best;
}

void *heap_take(struct heap *heap, int64_t bytes) {
    int64_t place = reserve_ranges(heap) ? best_fit(heap, bytes) : -1;
    if (place < 0) {
        return NULL;
    }
    struct range *range = &heap->spare[place];
    void *block = (void *)range->start;
    range->start += bytes;
    heap->spare_bytes -= bytes;
    heap->live_count++;
    if (range->start == range->end) {
        remove_spare(heap, place);
    }
    return block;
}

void heap_give(struct heap *heap, void *block, int64_t bytes) {
    heap->live_count--;
    add_spare(heap, (struct range){(uintptr_t)block, (uintptr_t)block + bytes});
}

/* At `wish` if that is free, and elsewhere otherwise; 0 on failure. */
static uintptr_t map(uintptr_t wish, int64_t bytes) {
    void *data =
        mmap((void *)wish, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return data == MAP_FAILED ? 0 : (uintptr_t)data;
}

static void add_mapping(struct heap *heap, uintptr_t start, int64_t bytes) {
    madvise((void *)start, bytes, MADV_HUGEPAGE);
    POISON((void *)start, bytes);
    heap->top = start + bytes;
    add_spare(heap, (struct range){start, heap->top});
}

static bool extend_top(struct heap *heap, int64_t bytes) {
    int64_t place = find_place(heap, heap->top);
    if (place < heap->spare_count && heap->spare[place].end == heap->top) {
        bytes -= range_bytes(heap->spare[place]);
    }
    bytes = round_up(bytes, HUGE_PAGE_BYTES);
    uintptr_t start = map(heap->top, bytes);
    if (start == heap->top) {
        add_mapping(heap, start, bytes);
        return true;
    }
    if (start) {
        munmap((void *)start, bytes);
    }
    return false;
}

static void start_elsewhere(struct heap *heap, int64_t bytes) {
    bytes = round_up(bytes, HUGE_PAGE_BYTES);
    uintptr_t next = map(0, bytes);
    if (!next) {
        return;
    }
    munmap((void *)next, bytes);
    uintptr_t wish = next > 2 * HEADROOM_BYTES ? next - HEADROOM_BYTES : 0;
    uintptr_t start = map(wish - wish % HUGE_PAGE_BYTES, bytes);
    if (start) {
        add_mapping(heap, start, bytes);
    }
}

void heap_grow(struct heap *heap, int64_t bytes) {
    if (reserve_ranges(heap) && best_fit(heap, bytes) < 0 &&
        !(heap->top && extend_top(heap, bytes))) {
        start_elsewhere(heap, bytes);
    }
}

void heap_trim(struct heap *heap, int64_t spare_bytes) {
    while (heap->spare_bytes > max_i64(spare_bytes, 0)) {
        int64_t largest = 0;
        for (int64_t place = 1; place < heap->spare_count; place++) {
            if (range_bytes(heap->spare[place]) > range_bytes(heap->spare[largest])) {
                largest = place;
            }
        }
        struct range range = remove_spare(heap, largest);
        UNPOISON((void *)range.start, range_bytes(range));
        munmap((void *)range.start, range_bytes(range));
        /* Growth then reuses the addresses, from the next whole huge page on. */
        if (range.end == heap->top) {
            heap->top = range.start + -range.start % HUGE_PAGE_BYTES;
        }
    }
}
