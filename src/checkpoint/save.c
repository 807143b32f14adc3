/* Turns a set into named tensors and metadata, for the safetensors writer. */
#include "base/text.h"
#include "checkpoint/format.h"
#include "checkpoint/set.h"
#include "core/tensor.h"
#include "dispatch/boxed.h"

#include <halfstep/autograd.h>
#include <halfstep/io.h>

#include <stdlib.h>

static const char origin[] = "hst_checkpoint_save";

/* Empty tensors are not taken as tied, since their addresses mean nothing. */
static bool is_tied(const hst_tensor *first, const hst_tensor *second) {
    const struct array *a = &first->array;
    const struct array *b = &second->array;
    return tensor_device(first) == tensor_device(second) && a->data == b->data &&
           a->dtype == b->dtype && array_same_layout(a, b) && array_count(a) > 0;
}

/* Adds a tensor to `stored` unless it is there, and returns the name that it has there. */
static const char *store_tensor(hst_ctx *c, hst_list *stored, const char *item, const char *key,
                                hst_tensor *tensor) {
    for (int64_t i = 0; i < stored->count; i++) {
        if (is_tied(list_tensor_at(stored, i), tensor)) {
            return stored->entries[i].name;
        }
    }
    struct text name = {0};
    text_append(&name, "%s%s%s", item, key[0] ? "/" : "", key);
    if (name.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory for the name of a tensor");
    }
    hst_list_append_tensor(c, stored, name.bytes, tensor);
    text_free(&name);
    return context_ok(c) ? stored->entries[stored->count - 1].name : NULL;
}

static void describe_state(hst_ctx *c, json_t *values, hst_list *stored, const char *item,
                           const hst_list *state) {
    for (int64_t i = 0; context_ok(c) && i < state->count; i++) {
        const char *key = state->entries[i].name ? state->entries[i].name : "";
        bool is_malformed = is_malformed_utf8(key);
        if (is_malformed || json_object_get(values, key)) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "the key \"%s\" of \"%s\" is %s", key, item,
                         is_malformed ? "not UTF-8" : "repeated");
            return;
        }
        json_t *tagged = put_json(c, origin, values, key, json_object());
        hst_tensor *tensor = list_tensor_at(state, i);
        if (tensor) {
            put_json(c, origin, tagged, TENSOR_TAG,
                     json_string(store_tensor(c, stored, item, key, tensor)));
        } else {
            encode_value(c, origin, tagged, &state->entries[i].value);
        }
    }
}

/* Fills `stored`, and returns the text that lists the items, to be given to free(). */
static char *describe_items(hst_ctx *c, const hst_checkpoint *checkpoint, hst_list *stored) {
    json_t *items = json_object();
    for (int64_t i = 0; i < checkpoint->count && context_ok(c); i++) {
        const struct item *item = &checkpoint->items[i];
        const struct item_class *class = &item_classes[item->kind];
        json_t *fields = put_json(c, origin, items, item->name, json_object());
        put_json(c, origin, fields, "kind", json_string(class->name));
        json_t *values = put_json(c, origin, fields, "state", json_object());
        describe_state(c, values, stored, item->name,
                       class->state ? class->state(c, origin, item->handle) : item->handle);
    }
    char *text = print_json(c, origin, items);
    json_decref(items);
    return text;
}

hst_status hst_checkpoint_save(hst_ctx *c, hst_checkpoint *checkpoint, const char *path) {
    if (!checkpoint_accepts(c, origin, checkpoint) ||
        !context_accepts_pointer(c, origin, "path", path)) {
        return hst_error(c);
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_list *stored = hst_list_new(c);
    char *items = describe_items(c, checkpoint, stored);

    hst_safetensors_options options;
    hst_safetensors_options_init(&options, sizeof options);
    options.checksums = true;
    options.metadata = hst_list_new(c);
    hst_list_append(c, options.metadata, VERSION_KEY, (hst_value[]){box_text(FORMAT_VERSION)});
    hst_list_append(c, options.metadata, ITEMS_KEY, (hst_value[]){box_text(items)});
    free(items);

    hst_safetensors_write_with(c, path, stored, &options);
    hst_scope_end(c, scope);
    return hst_error(c);
}
