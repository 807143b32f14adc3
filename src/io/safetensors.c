/* A safetensors file is a 64-bit length, a JSON header of that length, and the tensors' elements in
 * row-major order with no gaps. Every number is little-endian. */
#include "core/list.h"
#include "core/tensor.h"
#include "io/draft.h"

#include <halfstep/autograd.h>
#include <halfstep/io.h>
#include <halfstep/ops.h>

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "elements are written as they lie");

static const char origin[] = "hst_safetensors_write";
static const char metadata_key[] = "__metadata__";

static const char *const type_names[DTYPE_COUNT] = {
    [HST_F32] = "F32", [HST_F16] = "F16", [HST_BF16] = "BF16", [HST_F64] = "F64",
    [HST_I64] = "I64", [HST_I32] = "I32", [HST_U8] = "U8",     [HST_BOOL] = "BOOL",
};

enum {
    WIDEST_ELEMENT = 8
};

struct entry {
    const char *name;
    hst_tensor *tensor;
};

static int64_t byte_count(const struct array *array) {
    return array_count(array) * dtype_size(array->dtype);
}

/* Jansson checks text only as it copies it, and only json_pack_ex() says why it failed. */
static bool is_malformed_utf8(const char *text) {
    json_error_t error;
    json_t *copy = json_pack_ex(&error, 0, "s", text);
    bool malformed = !copy && json_error_code(&error) == json_error_invalid_utf8;
    json_decref(copy);
    return malformed;
}

static bool check_entries(hst_ctx *c, const hst_list *list) {
    for (int64_t i = 0; i < list->count && context_ok(c); i++) {
        const char *name = list->entries[i].name;
        if (!list_tensor_at(list, i)) {
            context_fail(c, HST_ERR_TYPE, origin, "entry %" PRId64 " is %s, not a tensor", i,
                         kind_phrase(list->entries[i].value.kind));
        } else if (!name || !name[0]) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "entry %" PRId64 " has no name", i);
        } else if (is_malformed_utf8(name)) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "the name of entry %" PRId64 " is not UTF-8",
                         i);
        } else if (strcmp(name, metadata_key) == 0) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "the format reserves the name \"%s\"", name);
        } else if (list_find(list, name) != i) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "the name \"%s\" is repeated", name);
        }
    }
    return context_ok(c);
}

/* Wider types go first, so that every tensor is aligned for a reader that maps the file. */
static void arrange(const hst_list *list, struct entry *entries) {
    for (int width = WIDEST_ELEMENT; width > 0; width /= 2) {
        for (int64_t i = 0; i < list->count; i++) {
            hst_tensor *tensor = list_tensor_at(list, i);
            if (dtype_size(tensor->array.dtype) == width) {
                *entries++ = (struct entry){list->entries[i].name, tensor};
            }
        }
    }
}

/* Jansson's _new functions take a NULL object or value as a failure, and free what they were given.
 */
static bool set_integers(json_t *object, const char *key, struct ints values) {
    json_t *array = json_array();
    bool ok = json_object_set_new(object, key, array) == 0;
    for (int64_t i = 0; ok && i < values.count; i++) {
        ok = json_array_append_new(array, json_integer(values.at[i])) == 0;
    }
    return ok;
}

static bool describe_entry(json_t *header, struct entry entry, int64_t offset) {
    const struct array *array = &entry.tensor->array;
    json_t *fields = json_object();
    return json_object_set_new(header, entry.name, fields) == 0 &&
           json_object_set_new(fields, "dtype", json_string(type_names[array->dtype])) == 0 &&
           set_integers(fields, "shape", array_sizes(array)) &&
           set_integers(fields, "data_offsets", INTS(offset, offset + byte_count(array)));
}

static json_t *build_header(const struct entry *entries, int64_t count) {
    json_t *header = json_object();
    json_t *metadata = json_object();
    bool ok = json_object_set_new(header, metadata_key, metadata) == 0 &&
              json_object_set_new(metadata, "format", json_string("pt")) == 0;
    int64_t offset = 0;
    for (int64_t i = 0; ok && i < count; i++) {
        ok = describe_entry(header, entries[i], offset);
        offset += byte_count(&entries[i].tensor->array);
    }
    if (!ok) {
        json_decref(header);
        return NULL;
    }
    return header;
}

static void write_header(hst_ctx *c, struct draft *draft, const struct entry *entries,
                         int64_t count) {
    json_t *header = build_header(entries, count);
    size_t length = header ? json_dumpb(header, NULL, 0, JSON_COMPACT) : 0;
    int64_t padded = round_up((int64_t)length, WIDEST_ELEMENT);
    char *text = length ? malloc((size_t)padded) : NULL;
    if (text && json_dumpb(header, text, length, JSON_COMPACT) == length) {
        memset(text + length, ' ', (size_t)padded - length);
        draft_write(c, draft, &padded, sizeof padded);
        draft_write(c, draft, text, padded);
    } else {
        context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory for the header");
    }
    free(text);
    json_decref(header);
}

static void write_elements(hst_ctx *c, struct draft *draft, hst_tensor *tensor) {
    hst_scope scope = hst_no_grad_begin(c);
    const void *elements = hst_tensor_data(c, hst_contiguous(c, tensor));
    draft_write(c, draft, elements, byte_count(&tensor->array));
    hst_scope_end(c, scope);
}

hst_status hst_safetensors_write(hst_ctx *c, const char *path, hst_list *named_tensors) {
    if (!context_accepts(c, origin, "named_tensors", named_tensors, &list_class) ||
        !context_accepts_pointer(c, origin, "path", path) || !check_entries(c, named_tensors)) {
        return hst_error(c);
    }
    int64_t count = named_tensors->count;
    struct entry *entries = context_allocate(c, origin, count, sizeof *entries);
    struct draft draft;
    if (context_ok(c) && draft_open(c, &draft, path)) {
        arrange(named_tensors, entries);
        write_header(c, &draft, entries, count);
        for (int64_t i = 0; i < count; i++) {
            write_elements(c, &draft, entries[i].tensor);
        }
        draft_commit(c, &draft);
    }
    free(entries);
    return hst_error(c);
}
