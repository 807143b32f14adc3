/* Elements are written from where they lie, so a save needs next to no memory. */
#include "core/list.h"
#include "core/options.h"
#include "core/tensor.h"
#include "io/draft.h"
#include "io/safetensors.h"

#include <halfstep/autograd.h>
#include <halfstep/ops.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char origin[] = "hst_safetensors_write";

enum {
    WIDEST_ELEMENT = 8,
    PIECE_BYTES = 1 << 22, /* the most that is copied, or handed on, at a time */
};

struct sink {
    hst_write_callback write;
    void *user;
};

static int64_t byte_count(const struct array *array) {
    return array_count(array) * dtype_size(array->dtype);
}

static void pour_bytes(hst_ctx *c, struct sink sink, const void *bytes, int64_t count) {
    for (int64_t done = 0; done < count && context_ok(c); done += PIECE_BYTES) {
        hst_scope scope = scope_begin_callback(c);
        if (scope) {
            sink.write(c, (const char *)bytes + done, min_i64(count - done, PIECE_BYTES),
                       sink.user);
        }
        scope_end_callback(c, scope);
    }
}

/* In row-major order. A large tensor that is strided or on a device is halved until a copy of each
 * part is small. */
static void pour_elements(hst_ctx *c, struct sink sink, hst_tensor *tensor) {
    if (!context_ok(c)) {
        return;
    }
    const struct array *array = &tensor->array;
    hst_scope scope = scope_begin_bookkeeping(c, false);
    bool needs_no_copy = array_is_contiguous(array) && tensor_device(tensor) == HST_CPU;
    if (needs_no_copy || byte_count(array) <= PIECE_BYTES) {
        hst_tensor *part = hst_contiguous(c, hst_to_device(c, tensor, HST_CPU));
        pour_bytes(c, sink, hst_tensor_data(c, part), byte_count(array));
    } else {
        int dim = 0;
        while (array->sizes[dim] == 1) {
            dim++;
        }
        int64_t half = array->sizes[dim] / 2;
        pour_elements(c, sink, hst_narrow(c, tensor, dim, 0, half));
        pour_elements(c, sink, hst_narrow(c, tensor, dim, half, array->sizes[dim] - half));
    }
    hst_scope_end(c, scope);
}

/* Checks an entry that is to become a member of `object`, whose key `reserved` it may not take. */
static bool check_entry(hst_ctx *c, const char *noun, const hst_list *list, int64_t index,
                        hst_kind kind, const json_t *object, const char *reserved) {
    const char *name = list->entries[index].name;
    const hst_value *value = &list->entries[index].value;
    if (value->kind != kind) {
        context_fail(c, HST_ERR_TYPE, origin, "%s %" PRId64 " is %s, not %s", noun, index,
                     kind_phrase(value->kind), kind_phrase(kind));
    } else if (!name || !name[0]) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s %" PRId64 " has no name", noun, index);
    } else if (is_malformed_utf8(name)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the name of %s %" PRId64 " is not UTF-8", noun,
                     index);
    } else if (kind == HST_KIND_TEXT && is_malformed_utf8(value->as.text)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the text of \"%s\" is not UTF-8", name);
    } else if (strcmp(name, reserved) == 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the format reserves the name \"%s\"", name);
    } else if (json_object_get(object, name)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the name \"%s\" is repeated", name);
    }
    return context_ok(c);
}

static void put_integers(hst_ctx *c, json_t *object, const char *key, struct ints values) {
    json_t *array = put_json(c, origin, object, key, json_array());
    for (int64_t i = 0; i < values.count; i++) {
        append_json(c, origin, array, json_integer(values.at[i]));
    }
}

static void describe_metadata(hst_ctx *c, json_t *metadata, const hst_list *texts) {
    for (int64_t i = 0; texts && i < texts->count; i++) {
        if (check_entry(c, "metadata entry", texts, i, HST_KIND_TEXT, metadata, CHECKSUMS_KEY)) {
            put_json(c, origin, metadata, texts->entries[i].name,
                     json_string(texts->entries[i].value.as.text));
        }
    }
    if (!json_object_get(metadata, "format")) {
        put_json(c, origin, metadata, "format", json_string("pt"));
    }
}

/* The header keeps the list's order. In the data wider types go first, so that every tensor is
 * aligned for a reader that maps the file. */
static void describe_tensors(hst_ctx *c, json_t *header, const hst_list *list) {
    for (int64_t i = 0; i < list->count; i++) {
        if (!check_entry(c, "entry", list, i, HST_KIND_TENSOR, header, METADATA_KEY)) {
            return;
        }
        const struct array *array = &list_tensor_at(list, i)->array;
        json_t *fields = put_json(c, origin, header, list->entries[i].name, json_object());
        put_json(c, origin, fields, "dtype", json_string(safetensors_type_name(array->dtype)));
        put_integers(c, fields, "shape", array_sizes(array));
    }
    int64_t offset = 0;
    for (int width = WIDEST_ELEMENT; width > 0; width /= 2) {
        for (int64_t i = 0; i < list->count; i++) {
            const struct array *array = &list_tensor_at(list, i)->array;
            if (dtype_size(array->dtype) != width) {
                continue;
            }
            int64_t begin = offset;
            if (__builtin_add_overflow(begin, byte_count(array), &offset)) {
                context_fail(c, HST_ERR_NO_SPACE, origin, "no file can hold tensors so large");
            }
            put_integers(c, json_object_get(header, list->entries[i].name), "data_offsets",
                         INTS(begin, offset));
        }
    }
}

static void add_to_checksum(hst_ctx *c, const void *bytes, int64_t count, void *user) {
    (void)c;
    uLong *checksum = user;
    *checksum = crc32_z(*checksum, bytes, (size_t)count);
}

static void describe_checksums(hst_ctx *c, json_t *metadata, const hst_list *list) {
    json_t *checksums = json_object();
    json_t *of_metadata = put_json(c, origin, checksums, "metadata", json_object());
    const char *key;
    json_t *text;
    json_object_foreach(metadata, key, text) {
        put_json(c, origin, of_metadata, key, json_integer(checksum_text(json_string_value(text))));
    }
    json_t *of_tensors = put_json(c, origin, checksums, "tensors", json_object());
    for (int64_t i = 0; i < list->count; i++) {
        uLong checksum = 0;
        pour_elements(c, (struct sink){add_to_checksum, &checksum}, list_tensor_at(list, i));
        put_json(c, origin, of_tensors, list->entries[i].name, json_integer((json_int_t)checksum));
    }
    char *printed = print_json(c, origin, checksums);
    put_json(c, origin, metadata, CHECKSUMS_KEY, json_string(printed));
    free(printed);
    json_decref(checksums);
}

static const hst_safetensors_options defaults = {0};

void hst_safetensors_options_init(hst_safetensors_options *options, size_t size) {
    options_init(options, size, &defaults, sizeof defaults);
}

/* Checks the arguments. The text is to be given to free(), even after an error. */
static char *print_header(hst_ctx *c, const hst_list *list, const hst_safetensors_options *given) {
    hst_safetensors_options options = defaults;
    if (!context_accepts(c, origin, "named_tensors", list, &list_class) ||
        !options_read(c, origin, &options, sizeof options, given) ||
        (options.metadata &&
         !context_accepts(c, origin, "metadata", options.metadata, &list_class))) {
        return NULL;
    }
    json_t *header = json_object();
    json_t *metadata = put_json(c, origin, header, METADATA_KEY, json_object());
    describe_metadata(c, metadata, options.metadata);
    describe_tensors(c, header, list);
    if (options.checksums && context_ok(c)) {
        describe_checksums(c, metadata, list);
    }
    char *text = print_json(c, origin, header);
    json_decref(header);
    if (text && strlen(text) > MAX_HEADER_BYTES) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin,
                     "the header would take %zu bytes, and the format allows %d", strlen(text),
                     MAX_HEADER_BYTES);
    }
    return text;
}

/* Where the elements come from, if not from the listed tensors. */
struct source {
    tensor_maker make;
    const void *user;
};

static void pour_entry(hst_ctx *c, struct sink sink, const struct list_entry *entry,
                       struct source source) {
    const struct array *listed = &entry->value.as.tensor->array;
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *tensor =
        source.make ? source.make(c, entry->name, source.user) : entry->value.as.tensor;
    if (tensor &&
        (tensor->array.dtype != listed->dtype || !array_same_sizes(&tensor->array, listed))) {
        context_fail(c, HST_ERR_SHAPE, origin, "\"%s\" is %s, but was listed as %s", entry->name,
                     describe_array(&tensor->array).text, describe_array(listed).text);
    }
    pour_elements(c, sink, tensor);
    hst_scope_end(c, scope);
}

static void pour_file(hst_ctx *c, struct sink sink, const char *header, const hst_list *list,
                      struct source source) {
    int64_t length = (int64_t)strlen(header);
    int64_t padded = round_up(length, WIDEST_ELEMENT);
    pour_bytes(c, sink, &padded, LENGTH_BYTES);
    pour_bytes(c, sink, header, length);
    pour_bytes(c, sink, "       ", padded - length);
    for (int width = WIDEST_ELEMENT; width > 0; width /= 2) {
        for (int64_t i = 0; i < list->count; i++) {
            hst_tensor *tensor = list_tensor_at(list, i);
            if (tensor && dtype_size(tensor->array.dtype) == width && context_ok(c)) {
                pour_entry(c, sink, &list->entries[i], source);
            }
        }
    }
}

hst_status hst_safetensors_write_to(hst_ctx *c, hst_write_callback write, void *user,
                                    hst_list *named_tensors,
                                    const hst_safetensors_options *options) {
    if (!write) {
        return context_fail(c, HST_ERR_ARGUMENT, __func__, "write is NULL");
    }
    char *header = print_header(c, named_tensors, options);
    if (header) {
        pour_file(c, (struct sink){write, user}, header, named_tensors, (struct source){0});
    }
    free(header);
    return hst_error(c);
}

static void write_to_draft(hst_ctx *c, const void *bytes, int64_t count, void *draft) {
    draft_write(c, draft, bytes, count);
}

static hst_status write_file(hst_ctx *c, const char *path, hst_list *named_tensors,
                             const hst_safetensors_options *options, struct source source) {
    context_accepts_pointer(c, origin, "path", path);
    char *header = print_header(c, named_tensors, options);
    struct draft draft;
    if (header && context_ok(c) && draft_open(c, &draft, path)) {
        pour_file(c, (struct sink){write_to_draft, &draft}, header, named_tensors, source);
        draft_commit(c, &draft);
    }
    free(header);
    return hst_error(c);
}

void safetensors_write_made(hst_ctx *c, const char *path, hst_list *shapes, tensor_maker make,
                            const void *user) {
    write_file(c, path, shapes, NULL, (struct source){make, user});
}

hst_status hst_safetensors_write_with(hst_ctx *c, const char *path, hst_list *named_tensors,
                                      const hst_safetensors_options *options) {
    return write_file(c, path, named_tensors, options, (struct source){0});
}

hst_status hst_safetensors_write(hst_ctx *c, const char *path, hst_list *named_tensors) {
    return hst_safetensors_write_with(c, path, named_tensors, NULL);
}
