/* Memory for small things that die together, such as the parts of a parsed signature. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

/* All zeros is an empty arena. */
struct arena {
    struct arena_block *newest;
};

/* Zeroed room for `count` items, aligned for any type, or NULL if memory has run out. */
void *arena_allocate(struct arena *arena, size_t count, size_t item_size);

/* A terminated copy of `length` bytes, or NULL if memory has run out. */
char *arena_copy_text(struct arena *arena, const char *text, size_t length);

/* Frees all that the arena gave out, and leaves it empty. */
void arena_free(struct arena *arena);

#endif
