/* A hash table from a pair of words, such as two addresses, to an index. */
#ifndef DOCTOR_KEYED_H
#define DOCTOR_KEYED_H

#include "core/context.h"

struct key {
    uintptr_t first, second;
};

/* All zeros is empty. */
struct keyed {
    struct keyed_slot *slots;
    int64_t count, capacity;
};

static inline struct key key_of(const void *address) {
    return (struct key){(uintptr_t)address, 0};
}

/* -1 if it has none. */
int64_t keyed_get(const struct keyed *table, struct key key);

/* `index` is not negative. */
void keyed_set(hst_ctx *c, struct keyed *table, struct key key, int64_t index);

void keyed_free(struct keyed *table);

#endif
