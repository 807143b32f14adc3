#include "core/list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void destroy_list(void *object) {
    hst_list *list = object;
    for (int64_t i = 0; i < list->count; i++) {
        free(list->entries[i].name);
        value_clear(&list->entries[i].value);
    }
    free(list->entries);
}

struct object_class list_class = {
    .name = "list", .size = sizeof(hst_list), .destroy = destroy_list};

hst_list *hst_list_new(hst_ctx *c) {
    return scope_adopt(c, object_new(c, &list_class, __func__));
}

static hst_status append(hst_ctx *c, const char *origin, hst_list *list, const char *name,
                         const hst_value *value) {
    if (!context_accepts(c, origin, "list", list, &list_class) ||
        !context_accepts_pointer(c, origin, "value", value) ||
        !value_check(c, origin, name ? name : "the value", value)) {
        return hst_error(c);
    }
    if (value->kind == HST_KIND_LIST) {
        return context_fail(c, HST_ERR_TYPE, origin, "a list cannot hold a list");
    }
    struct list_entry entry = {.name = name ? context_copy_text(c, origin, name) : NULL};
    if (context_ok(c) && value_copy(c, origin, &entry.value, value) &&
        context_reserve(c, origin, &list->entries, &list->capacity, list->count + 1,
                        sizeof entry)) {
        list->entries[list->count++] = entry;
    } else {
        free(entry.name);
        value_clear(&entry.value);
    }
    return hst_error(c);
}

hst_status hst_list_append(hst_ctx *c, hst_list *list, const char *name, const hst_value *value) {
    return append(c, __func__, list, name, value);
}

hst_status hst_list_append_tensor(hst_ctx *c, hst_list *list, const char *name,
                                  hst_tensor *tensor) {
    return append(c, __func__, list, name,
                  &(hst_value){.kind = HST_KIND_TENSOR, .as.tensor = tensor});
}

int64_t hst_list_count(hst_ctx *c, hst_list *list) {
    return object_check(c, __func__, "list", list, &list_class) ? list->count : -1;
}

static const struct list_entry *entry_at(hst_ctx *c, const char *origin, const hst_list *list,
                                         int64_t index) {
    if (!context_accepts(c, origin, "list", list, &list_class)) {
        return NULL;
    }
    if (index < 0 || index >= list->count) {
        context_fail(c, HST_ERR_INDEX, origin,
                     "index %" PRId64 " is out of range for a list of %" PRId64, index,
                     list->count);
        return NULL;
    }
    return &list->entries[index];
}

const char *hst_list_name(hst_ctx *c, hst_list *list, int64_t index) {
    const struct list_entry *entry = entry_at(c, __func__, list, index);
    if (!entry) {
        return NULL;
    }
    return entry->name ? entry->name : "";
}

hst_status hst_list_peek(hst_ctx *c, hst_list *list, int64_t index, hst_value *value) {
    const struct list_entry *entry = entry_at(c, __func__, list, index);
    if (value) {
        *value = entry ? entry->value : (hst_value){.kind = HST_KIND_NONE};
    }
    context_accepts_pointer(c, __func__, "value", value);
    return hst_error(c);
}

static hst_tensor *share_tensor(hst_ctx *c, const char *origin, hst_list *list, int64_t index) {
    const struct list_entry *entry = entry_at(c, origin, list, index);
    if (entry && entry->value.kind != HST_KIND_TENSOR) {
        context_fail(c, HST_ERR_TYPE, origin, "entry %" PRId64 " is %s, not a tensor", index,
                     kind_phrase(entry->value.kind));
    }
    return entry ? scope_share(c, list_tensor_at(list, index)) : NULL;
}

hst_tensor *hst_list_tensor(hst_ctx *c, hst_list *list, int64_t index) {
    return share_tensor(c, __func__, list, index);
}

int64_t list_find(const hst_list *list, const char *name) {
    for (int64_t i = 0; i < list->count; i++) {
        if (list->entries[i].name && strcmp(list->entries[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

hst_tensor *hst_list_find_tensor(hst_ctx *c, hst_list *list, const char *name) {
    if (!context_accepts(c, __func__, "list", list, &list_class) ||
        !context_accepts_pointer(c, __func__, "name", name)) {
        return NULL;
    }
    int64_t index = list_find(list, name);
    if (index < 0) {
        context_fail(c, HST_ERR_NOT_FOUND, __func__, "the list has no entry \"%s\"", name);
    }
    return share_tensor(c, __func__, list, index);
}
