#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* One block for each request, so that a sanitizer sees the end of every item. */
struct arena_block {
    struct arena_block *older;
    max_align_t room[];
};

void *arena_allocate(struct arena *arena, size_t count, size_t item_size) {
    if (item_size != 0 && count > (PTRDIFF_MAX - sizeof(struct arena_block)) / item_size) {
        return NULL;
    }
    struct arena_block *block = calloc(1, sizeof *block + count * item_size);
    if (!block) {
        return NULL;
    }
    block->older = arena->newest;
    arena->newest = block;
    return block->room;
}

char *arena_copy_text(struct arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate(arena, length + 1, 1);
    if (copy) {
        memcpy(copy, text, length);
    }
    return copy;
}

void arena_free(struct arena *arena) {
    while (arena->newest) {
        struct arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
