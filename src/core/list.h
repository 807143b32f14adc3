/* The inside of a list: values that it owns, each with a name. */
#ifndef CORE_LIST_H
#define CORE_LIST_H

#include "core/value.h"

struct list_entry {
    char *name; /* NULL if it has none */
    hst_value value;
};

struct hst_list {
    struct object object;
    struct list_entry *entries;
    int64_t count;
    int64_t capacity;
};

extern struct object_class list_class;

/* The tensor at a valid index, borrowed; NULL if the entry is something else. */
static inline hst_tensor *list_tensor_at(const hst_list *list, int64_t index) {
    const hst_value *value = &list->entries[index].value;
    return value->kind == HST_KIND_TENSOR ? value->as.tensor : NULL;
}

static inline bool list_holds(const hst_list *list, const hst_tensor *tensor) {
    for (int64_t i = 0; i < list->count; i++) {
        if (list_tensor_at(list, i) == tensor) {
            return true;
        }
    }
    return false;
}

/* The index of the first entry called `name`, or -1. */
int64_t list_find(const hst_list *list, const char *name);

#endif
