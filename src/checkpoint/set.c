#include "checkpoint/set.h"

#include "checkpoint/format.h"
#include "io/safetensors.h"

#include "core/tensor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void destroy_checkpoint(void *object) {
    hst_checkpoint *checkpoint = object;
    for (int64_t i = 0; i < checkpoint->count; i++) {
        free(checkpoint->items[i].name);
        object_release(checkpoint->items[i].handle);
    }
    free(checkpoint->items);
}

struct object_class checkpoint_class = {
    .name = "checkpoint", .size = sizeof(hst_checkpoint), .destroy = destroy_checkpoint};

hst_checkpoint *hst_checkpoint_new(hst_ctx *c) {
    return scope_adopt(c, object_new(c, &checkpoint_class, __func__));
}

static bool check_name(hst_ctx *c, const char *origin, const char *name) {
    if (!context_accepts_pointer(c, origin, "name", name)) {
        return false;
    }
    if (is_malformed_utf8(name)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the name is not UTF-8");
    } else if (!name[0] || strchr(name, '/')) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the name \"%s\" is empty or has a slash", name);
    } else if (strcmp(name, METADATA_KEY) == 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the format reserves the name \"%s\"", name);
    }
    return context_ok(c);
}

/* A value or a position replaces an earlier one. */
static void put_item(hst_ctx *c, const char *origin, hst_checkpoint *checkpoint, const char *name,
                     enum item_kind kind, void *handle) {
    if (!checkpoint_accepts(c, origin, checkpoint) || !check_name(c, origin, name)) {
        return;
    }
    for (int64_t i = 0; i < checkpoint->count; i++) {
        struct item *item = &checkpoint->items[i];
        if (strcmp(item->name, name) != 0) {
            continue;
        }
        if (item->kind == kind && !item_classes[kind].handles) {
            object_release(item->handle);
            item->handle = object_retain(handle);
        } else {
            context_fail(c, HST_ERR_ARGUMENT, origin, "the set already has the %s \"%s\"",
                         item_classes[item->kind].name, name);
        }
        return;
    }
    context_reserve(c, origin, &checkpoint->items, &checkpoint->capacity, checkpoint->count + 1,
                    sizeof *checkpoint->items);
    char *copy = context_copy_text(c, origin, name);
    if (copy) {
        checkpoint->items[checkpoint->count++] = (struct item){copy, kind, object_retain(handle)};
    }
}

hst_status hst_checkpoint_add(hst_ctx *c, hst_checkpoint *checkpoint, const char *name,
                              void *handle) {
    if (!context_accepts(c, __func__, "handle", handle, NULL)) {
        return hst_error(c);
    }
    const struct object_class *class = ((const struct object *)handle)->class;
    if (class == &tensor_class && !tensor_accepts(c, __func__, "handle", handle)) {
        return hst_error(c);
    }
    for (int kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        if (item_classes[kind].handles == class) {
            put_item(c, __func__, checkpoint, name, kind, handle);
            return hst_error(c);
        }
    }
    return context_fail(c, HST_ERR_TYPE, __func__,
                        "handle must be a module, an optimizer, a scaler, a generator or a tensor, "
                        "but is a %s",
                        class->name);
}

hst_status hst_checkpoint_set_value(hst_ctx *c, hst_checkpoint *checkpoint, const char *name,
                                    const hst_value *value) {
    if (!context_accepts_pointer(c, __func__, "value", value) ||
        !value_check(c, __func__, "value", value)) {
        return hst_error(c);
    }
    if (!value_is_plain(value)) {
        return context_fail(c, HST_ERR_TYPE, __func__,
                            "value is %s, which is no plain value; hst_checkpoint_add() takes "
                            "tensors and generators",
                            kind_phrase(value->kind));
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *state = hst_list_new(c);
    hst_list_append(c, state, NULL, value);
    put_item(c, __func__, checkpoint, name, ITEM_VALUE, state);
    hst_scope_end(c, scope);
    return hst_error(c);
}

hst_status hst_checkpoint_set_position(hst_ctx *c, hst_checkpoint *checkpoint, const char *name,
                                       uint64_t seed, int64_t epoch, int64_t sample) {
    if (epoch < 0 || sample < 0) {
        return context_fail(c, HST_ERR_ARGUMENT, __func__,
                            "epoch is %" PRId64 " and sample %" PRId64 "; neither may be negative",
                            epoch, sample);
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *state =
        state_of_integers(c, position_keys, (int64_t[]){(int64_t)seed, epoch, sample});
    put_item(c, __func__, checkpoint, name, ITEM_POSITION, state);
    hst_scope_end(c, scope);
    return hst_error(c);
}
