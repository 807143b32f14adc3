/* The host's large blocks, cut from mapped memory and joined again when freed. Forward's
 * activations and backward's gradients differ in size, so only by splitting and joining can they
 * take turns in the same pages. Nothing here locks. */
#ifndef CORE_HEAP_H
#define CORE_HEAP_H

#include <stdint.h>

struct range {
    uintptr_t start, end;
};

/* All zeros is an empty heap. */
struct heap {
    struct range *spare; /* in the order of their addresses; no two touch */
    int64_t spare_count;
    int64_t spare_capacity; /* enough for every live block to be freed */
    int64_t spare_bytes;
    int64_t live_count;
    uintptr_t top; /* the end of the newest mapping */
};

/* The size of the block that serves a request: whole pages. */
int64_t heap_block_bytes(int64_t bytes);

/* A block from the smallest spare range that holds it, or NULL. */
void *heap_take(struct heap *heap, int64_t bytes);

/* Maps memory so that heap_take() can serve `bytes`, unless the system refuses. */
void heap_grow(struct heap *heap, int64_t bytes);

/* It cannot fail. */
void heap_give(struct heap *heap, void *block, int64_t bytes);

/* Unmaps spare ranges, the largest first, until at most `spare_bytes` are left. */
void heap_trim(struct heap *heap, int64_t spare_bytes);

#endif
