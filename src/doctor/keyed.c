#include "doctor/keyed.h"

#include <stdlib.h>

struct keyed_slot {
    struct key key;
    int64_t successor; /* of the index, so that 0 is a free slot */
};

/* The key's slot, or the free one that it would take. At least half are free. */
static struct keyed_slot *slot_of(const struct keyed *table, struct key key) {
    uint64_t hash = (key.first * 0x9E3779B97F4A7C15u + key.second) * 0xD1B54A32D192ED03u >> 32;
    for (;; hash++) {
        struct keyed_slot *slot = &table->slots[hash & (table->capacity - 1)];
        if (!slot->successor || (slot->key.first == key.first && slot->key.second == key.second)) {
            return slot;
        }
    }
}

int64_t keyed_get(const struct keyed *table, struct key key) {
    return table->count > 0 ? slot_of(table, key)->successor - 1 : -1;
}

static bool grow(hst_ctx *c, struct keyed *table) {
    struct keyed larger = {NULL, table->count, max_i64(2 * table->capacity, 64)};
    if (!(larger.slots = context_allocate(c, "doctor", larger.capacity, sizeof *larger.slots))) {
        return false;
    }
    for (int64_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].successor) {
            *slot_of(&larger, table->slots[i].key) = table->slots[i];
        }
    }
    free(table->slots);
    *table = larger;
    return true;
}

void keyed_set(hst_ctx *c, struct keyed *table, struct key key, int64_t index) {
    if (2 * table->count < table->capacity || grow(c, table)) {
        struct keyed_slot *slot = slot_of(table, key);
        table->count += !slot->successor;
        *slot = (struct keyed_slot){key, index + 1};
    }
}

void keyed_free(struct keyed *table) {
    free(table->slots);
    *table = (struct keyed){0};
}
