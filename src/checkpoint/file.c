#include "checkpoint/file.h"

#include "base/text.h"
#include "checkpoint/format.h"
#include "dispatch/boxed.h"

#include <stdlib.h>
#include <string.h>

static void destroy_file(void *object) {
    hst_checkpoint_file *file = object;
    object_release(file->values);
    json_decref(file->items);
    object_release(file->tensors);
}

struct object_class checkpoint_file_class = {
    .name = "checkpoint file", .size = sizeof(hst_checkpoint_file), .destroy = destroy_file};

static const char *kind_of(const json_t *item) {
    return json_string_value(json_object_get(item, "kind"));
}

static bool check_version(hst_ctx *c, const hst_safetensors *tensors) {
    const char *version = safetensors_text(tensors, VERSION_KEY);
    if (!version) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is a safetensors file but no checkpoint: it has no format version",
                     tensors->path);
    } else if (strcmp(version, FORMAT_VERSION) != 0) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s is in checkpoint format %.20s, and Halfstep %s reads none after %s; it "
                     "needs a newer release",
                     tensors->path, version, hst_version(), FORMAT_VERSION);
    } else if (!tensors->has_checksums || !safetensors_text(tensors, ITEMS_KEY)) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: it lacks its %s", tensors->path,
                     tensors->has_checksums ? "list of items" : "checksums");
    }
    return context_ok(c);
}

static void read_items(hst_ctx *c, hst_checkpoint_file *file) {
    const char *path = file->tensors->path;
    const char *text = safetensors_text(file->tensors, ITEMS_KEY);
    file->items = parse_json_object(c, path, "list of items", text, strlen(text));
    file->values = object_retain(hst_list_new(c));
    const char *name;
    json_t *item;
    json_object_foreach(file->items, name, item) {
        const json_t *state = json_object_get(item, "state");
        if (!kind_of(item) || !json_is_object(state)) {
            context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: \"%s\" lacks its kind or state",
                         path, name);
        } else if (strcmp(kind_of(item), item_classes[ITEM_VALUE].name) == 0) {
            decode_value(c, path, json_object_get(state, ""), file->values, name);
        }
    }
}

static hst_checkpoint_file *open_file(hst_ctx *c, const char *origin, hst_safetensors *tensors) {
    if (!tensors || !check_version(c, tensors)) {
        return NULL;
    }
    hst_checkpoint_file *file = object_new(c, &checkpoint_file_class, origin);
    if (file) {
        file->tensors = object_retain(tensors);
        read_items(c, file);
    }
    return scope_adopt(c, file);
}

hst_checkpoint_file *hst_checkpoint_open(hst_ctx *c, const char *path) {
    context_accepts_pointer(c, __func__, "path", path);
    hst_scope scope = hst_scope_begin(c);
    return hst_scope_return(c, scope, open_file(c, __func__, hst_safetensors_open(c, path)));
}

hst_checkpoint_file *hst_checkpoint_open_memory(hst_ctx *c, const void *bytes, int64_t size,
                                                void *user, hst_destructor release) {
    hst_scope scope = hst_scope_begin(c);
    hst_safetensors *tensors = hst_safetensors_open_memory(c, bytes, size, user, release);
    return hst_scope_return(c, scope, open_file(c, __func__, tensors));
}

hst_list *hst_checkpoint_contents(hst_ctx *c, hst_checkpoint_file *file) {
    if (!checkpoint_file_accepts(c, __func__, file)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *contents = hst_list_new(c);
    const char *name;
    json_t *item;
    json_object_foreach(file->items, name, item) {
        hst_value kind = box_text(kind_of(item));
        hst_list_append(c, contents, name, &kind);
    }
    return hst_scope_return(c, scope, contents);
}

static void fail_for_absence(hst_ctx *c, const char *origin, const hst_checkpoint_file *file,
                             const char *wanted) {
    struct text present = {0};
    const char *name;
    json_t *item;
    json_object_foreach(file->items, name, item) {
        text_append(&present, "%s\"%s\"", present.length ? ", " : "; it has ", name);
    }
    context_fail(c, HST_ERR_NOT_FOUND, origin, "%s has no item \"%s\"%s", file->tensors->path,
                 wanted, present.bytes ? present.bytes : "");
    text_free(&present);
}

json_t *checkpoint_find(hst_ctx *c, const char *origin, const hst_checkpoint_file *file,
                        const char *name, const char *kind) {
    if (!checkpoint_file_accepts(c, origin, file) ||
        !context_accepts_pointer(c, origin, "name", name)) {
        return NULL;
    }
    const json_t *item = json_object_get(file->items, name);
    if (!item) {
        fail_for_absence(c, origin, file, name);
    } else if (kind && strcmp(kind_of(item), kind) != 0) {
        context_fail(c, HST_ERR_TYPE, origin, "\"%s\" in %s is of the kind %s, not %s", name,
                     file->tensors->path, kind_of(item), kind);
    }
    return context_ok(c) ? json_object_get(item, "state") : NULL;
}

hst_list *checkpoint_read_state(hst_ctx *c, const hst_checkpoint_file *file, json_t *stored) {
    if (!context_ok(c)) {
        return NULL;
    }
    const char *path = file->tensors->path;
    hst_scope scope = hst_scope_begin(c);
    hst_list *state = hst_list_new(c);
    hst_tensor **read = context_allocate(c, path, file->tensors->count, sizeof(hst_tensor *));
    const char *key;
    json_t *tagged;
    json_object_foreach(stored, key, tagged) {
        const char *name = json_string_value(json_object_get(tagged, TENSOR_TAG));
        const struct stored_tensor *found = name ? safetensors_find(file->tensors, name) : NULL;
        if (!name) {
            decode_value(c, path, tagged, state, key);
        } else if (!found) {
            context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: it lacks the tensor \"%s\"",
                         path, name);
        } else if (read) {
            hst_tensor **tensor = &read[found - file->tensors->tensors];
            *tensor = *tensor ? *tensor : hst_safetensors_tensor(c, file->tensors, name);
            hst_list_append_tensor(c, state, key, *tensor);
        }
    }
    free(read);
    return hst_scope_return(c, scope, state);
}

hst_list *hst_checkpoint_state(hst_ctx *c, hst_checkpoint_file *file, const char *name) {
    return checkpoint_read_state(c, file, checkpoint_find(c, __func__, file, name, NULL));
}

hst_status hst_checkpoint_get_value(hst_ctx *c, hst_checkpoint_file *file, const char *name,
                                    hst_value *value) {
    bool found = checkpoint_find(c, __func__, file, name, item_classes[ITEM_VALUE].name);
    if (value) {
        *value = found ? file->values->entries[list_find(file->values, name)].value : box_none();
    }
    context_accepts_pointer(c, __func__, "value", value);
    return hst_error(c);
}

hst_status hst_checkpoint_get_position(hst_ctx *c, hst_checkpoint_file *file, const char *name,
                                       uint64_t *seed, int64_t *epoch, int64_t *sample) {
    context_accepts_pointer(c, __func__, "seed", seed);
    context_accepts_pointer(c, __func__, "epoch", epoch);
    context_accepts_pointer(c, __func__, "sample", sample);
    hst_scope scope = hst_scope_begin(c);
    json_t *stored = checkpoint_find(c, __func__, file, name, item_classes[ITEM_POSITION].name);
    int64_t integers[3] = {0};
    integers_of_state(c, __func__, checkpoint_read_state(c, file, stored), position_keys, integers);
    hst_scope_end(c, scope);
    if (integers[1] < 0 || integers[2] < 0) {
        context_fail(c, HST_ERR_CORRUPT, __func__, "the position \"%s\" is negative", name);
    }
    if (seed) {
        *seed = context_ok(c) ? (uint64_t)integers[0] : 0;
    }
    if (epoch) {
        *epoch = context_ok(c) ? integers[1] : -1;
    }
    if (sample) {
        *sample = context_ok(c) ? integers[2] : -1;
    }
    return hst_error(c);
}
