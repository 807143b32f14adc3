#include "models/weights.h"

#include "core/list.h"
#include "dispatch/boxed.h"
#include "generated/op_functions.h"
#include "io/folder.h"
#include "io/json_file.h"
#include "io/safetensors.h"
#include "models/config.h"

#include <halfstep/autograd.h>
#include <halfstep/memory.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

struct place {
    hst_safetensors *file;
    const struct stored_tensor *stored;
};

struct weights {
    char path[PATH_MAX]; /* of the one file or the index */
    struct place *places;
    int64_t count, capacity;
    json_t *indices; /* into `places`, by bare name */
};

static const char *bare_name(const char *name) {
    static const char *const prefixes[] = {"module.", "_orig_mod.", "base_model.", "model.",
                                           "transformer."};
    for (int i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) {
            name += strlen(prefixes[i]);
            i = -1;
        }
    }
    return name;
}

static const struct place *find(const struct weights *weights, const char *name) {
    const json_t *index = weights ? json_object_get(weights->indices, bare_name(name)) : NULL;
    return index ? &weights->places[json_integer_value(index)] : NULL;
}

static void add_place(hst_ctx *c, struct weights *weights, struct place place) {
    const char *name = place.stored->name;
    const struct place *twin = find(weights, name);
    if (twin) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s has both \"%s\" and \"%s\"", weights->path,
                     twin->stored->name, name);
    } else if (context_reserve(c, weights->path, &weights->places, &weights->capacity,
                               weights->count + 1, sizeof place) &&
               put_json(c, weights->path, weights->indices, bare_name(name),
                        json_integer(weights->count))) {
        weights->places[weights->count++] = place;
    }
}

static void add_file(hst_ctx *c, struct weights *weights, const char *path) {
    hst_safetensors *file = hst_safetensors_open(c, path);
    for (int64_t i = 0; file && i < file->count && context_ok(c); i++) {
        add_place(c, weights, (struct place){file, &file->tensors[i]});
    }
}

/* A name with no slash cannot leave the folder. The file that it names may be a link, as each is in
 * the hub's cache: that is the folder's doing, not the index's. */
static bool is_name_in_folder(const json_t *value) {
    const char *name = json_string_value(value);
    return name && name[0] && !strchr(name, '/') && strcmp(name, "..") != 0 &&
           strlen(name) == json_string_length(value);
}

static void add_shards(hst_ctx *c, struct weights *weights, const char *folder) {
    json_t *index = read_json_file(c, weights->path);
    json_t *map = json_object_get(index, "weight_map");
    json_t *opened = json_object();
    if (json_object_size(map) == 0) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s has no \"weight_map\"", weights->path);
    }
    const char *key;
    json_t *value;
    json_object_foreach(map, key, value) {
        const char *shard = json_string_value(value);
        if (!is_name_in_folder(value)) {
            context_fail(c, HST_ERR_CORRUPT, NULL,
                         "%s must give \"%s\" the name of a file in its own folder", weights->path,
                         key);
        } else if (context_ok(c) && !json_object_get(opened, shard)) {
            char path[PATH_MAX];
            folder_file(c, folder, shard, path);
            add_file(c, weights, path);
            put_json(c, weights->path, opened, shard, json_true());
        }
    }
    json_decref(opened);
    json_decref(index);
}

static struct weights *weights_new(hst_ctx *c, const char *path) {
    struct weights *weights = context_allocate(c, path, 1, sizeof *weights);
    if (weights) {
        snprintf(weights->path, PATH_MAX, "%s", path);
        weights->indices = json_object();
    }
    return weights;
}

static struct weights *if_whole(hst_ctx *c, struct weights *weights) {
    if (!context_ok(c)) {
        weights_close(weights);
        return NULL;
    }
    return weights;
}

struct weights *weights_open_file(hst_ctx *c, const char *path) {
    struct weights *weights = weights_new(c, path);
    if (weights) {
        add_file(c, weights, path);
    }
    return if_whole(c, weights);
}

struct weights *weights_open(hst_ctx *c, const char *folder) {
    char path[PATH_MAX];
    if (folder_has(c, folder, WEIGHTS_NAME, path)) {
        return weights_open_file(c, path);
    }
    if (!folder_has(c, folder, WEIGHTS_INDEX_NAME, path)) {
        bool is_pickled = folder_has(c, folder, "pytorch_model.bin", path) ||
                          folder_has(c, folder, "pytorch_model.bin.index.json", path);
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s has neither %s nor %s%s", folder, WEIGHTS_NAME,
                     WEIGHTS_INDEX_NAME,
                     is_pickled ? "; its pytorch_model.bin is a pickle, which Halfstep never runs, "
                                  "so save the model again with save_pretrained()"
                                : "");
        return NULL;
    }
    struct weights *weights = weights_new(c, path);
    if (weights) {
        add_shards(c, weights, folder);
    }
    return if_whole(c, weights);
}

void weights_close(struct weights *weights) {
    if (weights) {
        json_decref(weights->indices);
        free(weights->places);
        free(weights);
    }
}

bool weights_have(const struct weights *weights, const char *name) {
    return find(weights, name);
}

void weights_expect_about(hst_ctx *c, const struct weights *weights, double parameters) {
    double stored = 0;
    for (int64_t i = 0; weights && i < weights->count; i++) {
        const struct stored_tensor *tensor = weights->places[i].stored;
        stored += (double)(tensor->end - tensor->begin) * 8 / tensor->type->bits;
    }
    if (weights && parameters > 4 * stored + (1 << 20)) {
        context_fail(c, HST_ERR_SHAPE, NULL,
                     "%s holds %.0f numbers, but its config calls for about %.0f", weights->path,
                     stored, parameters);
    }
}

hst_dtype weights_dtype(const struct weights *weights, const char *name) {
    const struct place *place = find(weights, name);
    return place ? place->stored->type->dtype : HST_DTYPE_NONE;
}

static void fail_as_missing(hst_ctx *c, const struct weights *weights, const char *name) {
    context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s lacks \"%s\", which its config calls for",
                 weights->path, name);
}

hst_tensor *weights_read(hst_ctx *c, const struct weights *weights, const char *name) {
    const struct place *place = find(weights, name);
    if (context_ok(c) && !place) {
        fail_as_missing(c, weights, name);
    }
    return place ? hst_safetensors_tensor(c, place->file, place->stored->name) : NULL;
}

/* The entry that the tensor at `index` is loaded by: the first of its names that is stored, or -1.
 */
static int64_t source_of(const struct weights *weights, const hst_list *named, int64_t index) {
    for (int64_t i = 0; i < named->count; i++) {
        if (list_tensor_at(named, i) == list_tensor_at(named, index) &&
            find(weights, named->entries[i].name)) {
            return i;
        }
    }
    return -1;
}

static void check_fit(hst_ctx *c, const struct place *place, struct array wanted, bool transposed) {
    const struct stored_tensor *stored = place->stored;
    struct ints sizes = {stored->sizes, stored->rank};
    if (transposed) {
        wanted = (struct array){NULL, wanted.dtype, 2, {wanted.sizes[1], wanted.sizes[0]}, {0}};
    }
    hst_dtype dtype = stored->type->dtype;
    if (dtype == HST_DTYPE_NONE || dtype_is_float(dtype) != dtype_is_float(wanted.dtype)) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "\"%s\" in %s has the type %s; weights must be F32, F16 or BF16, not "
                     "quantized",
                     stored->name, place->file->path, stored->type->name);
    } else if (!ints_equal(sizes, array_sizes(&wanted))) {
        context_fail(c, HST_ERR_SHAPE, NULL, "\"%s\" in %s is %s, but its config calls for %s",
                     stored->name, place->file->path, describe_ints(sizes).text,
                     describe_ints(array_sizes(&wanted)).text);
    }
}

void weights_check(hst_ctx *c, const struct weights *weights, hst_list *named,
                   struct weight_rules rules) {
    bool *is_used = context_ok(c) ? context_allocate(c, weights->path, weights->count, 1) : NULL;
    for (int64_t i = 0; is_used && i < named->count && context_ok(c); i++) {
        const char *name = named->entries[i].name;
        const struct place *place = find(weights, name);
        if (matches_any(rules.skipped, name)) {
            continue;
        }
        if (place) {
            is_used[place - weights->places] = true;
            check_fit(c, place, list_tensor_at(named, i)->array,
                      matches_any(rules.transposed, name));
        } else if (source_of(weights, named, i) < 0 && !matches_any(rules.optional, name)) {
            fail_as_missing(c, weights, name);
        }
    }
    for (int64_t i = 0; is_used && i < weights->count && context_ok(c); i++) {
        const struct place *place = &weights->places[i];
        if (!is_used[i] && !matches_any(rules.skipped, bare_name(place->stored->name))) {
            context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                         "%s has \"%s\", for which its config has no place", place->file->path,
                         place->stored->name);
        }
    }
    free(is_used);
}

static bool is_finite(hst_ctx *c, hst_tensor *tensor) {
    return array_count(&tensor->array) == 0 ||
           (isfinite(hst_item(c, op_max(c, tensor))) && isfinite(hst_item(c, op_min(c, tensor))));
}

static hst_tensor *read_as(hst_ctx *c, const struct weights *weights, const char *name,
                           const struct array *wanted, bool transposed, uint32_t *checksum) {
    hst_tensor *stored = weights_read(c, weights, name);
    if (!stored) {
        return NULL;
    }
    if (checksum) {
        size_t bytes = (size_t)(array_count(&stored->array) * dtype_size(stored->array.dtype));
        *checksum = (uint32_t)crc32_z(*checksum, stored->array.data, bytes);
    }
    if (!transposed && stored->array.dtype == wanted->dtype) {
        return stored;
    }
    hst_tensor *converted = op_empty(c, array_sizes(wanted), wanted->dtype, HST_CPU);
    op_copy_(c, converted, transposed ? op_t(c, stored) : stored);
    if (converted && wanted->dtype == HST_F16 && !is_finite(c, converted) && is_finite(c, stored)) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "\"%s\" in %s has a value beyond the range of f16; use bf16", name,
                     weights->path);
    }
    return converted;
}

void weights_load(hst_ctx *c, const struct weights *weights, hst_list *named,
                  struct weight_rules rules, uint32_t *checksum) {
    weights_check(c, weights, named, rules);
    for (int64_t i = 0; context_ok(c) && i < named->count; i++) {
        const char *name = named->entries[i].name;
        hst_tensor *tensor = list_tensor_at(named, i);
        if (!find(weights, name) || matches_any(rules.skipped, name)) {
            continue;
        }
        int64_t source = source_of(weights, named, i);
        hst_scope scope = scope_begin_bookkeeping(c, false);
        hst_tensor *value = read_as(c, weights, name, &tensor->array,
                                    matches_any(rules.transposed, name), checksum);
        if (source == i) {
            hst_set_data(c, tensor, value);
        } else if (hst_item(c, op_all(c, op_eq(c, tensor, value), NO_INTS, false)) == 0) {
            context_fail(c, HST_ERR_CORRUPT, NULL,
                         "%s has different \"%s\" and \"%s\", but its config ties them; set "
                         "\"tie_word_embeddings\" to false",
                         weights->path, named->entries[source].name, name);
        }
        hst_scope_end(c, scope);
    }
    hst_memory_empty_cache(); /* of the tensors as they were stored */
}
