/* The inside of a list: values that it owns, each with a name. */
#ifndef CORE_LIST_H
#define CORE_LIST_H

#include "core/context.h"

#include <halfstep/value.h>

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

/* The index of the first entry called `name`, or -1. */
int64_t list_find(const hst_list *list, const char *name);

/* "a tensor", "an int" and so on, for messages. */
const char *kind_phrase(int64_t kind);

/* Checks that `value` is of a known kind, and that what it points to is there and alive. */
bool value_check(hst_ctx *c, const char *origin, const char *argument, const hst_value *value);

/* Makes `copy` own what `value` borrows. It is none on failure. */
bool value_copy(hst_ctx *c, const char *origin, hst_value *copy, const hst_value *value);

/* Lets go of what a copy owns, and makes it none. */
void value_clear(hst_value *copy);

#endif
