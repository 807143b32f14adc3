/* Makes sense of a header, of which nothing is trusted. */
#include "io/safetensors.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const struct stored_type stored_types[] = {
    {"F32", 32, HST_F32},
    {"F16", 16, HST_F16},
    {"BF16", 16, HST_BF16},
    {"F64", 64, HST_F64},
    {"I64", 64, HST_I64},
    {"I32", 32, HST_I32},
    {"U8", 8, HST_U8},
    {"BOOL", 8, HST_BOOL},
    /* Their widths are known, so the other tensors of a file that has some can still be read. */
    {"I8", 8, HST_DTYPE_NONE},
    {"I16", 16, HST_DTYPE_NONE},
    {"U16", 16, HST_DTYPE_NONE},
    {"U32", 32, HST_DTYPE_NONE},
    {"U64", 64, HST_DTYPE_NONE},
    {"C64", 64, HST_DTYPE_NONE},
    {"F8_E4M3", 8, HST_DTYPE_NONE},
    {"F8_E5M2", 8, HST_DTYPE_NONE},
    {"F8_E8M0", 8, HST_DTYPE_NONE},
    {"F6_E2M3", 6, HST_DTYPE_NONE},
    {"F6_E3M2", 6, HST_DTYPE_NONE},
    {"F4", 4, HST_DTYPE_NONE},
};

const char *safetensors_type_name(hst_dtype dtype) {
    const struct stored_type *type = stored_types;
    while (type->dtype != dtype) {
        type++;
    }
    return type->name;
}

static const struct stored_type *find_type(const char *name) {
    for (int i = 0; i < COUNT_OF(stored_types); i++) {
        if (strcmp(stored_types[i].name, name) == 0) {
            return &stored_types[i];
        }
    }
    return NULL;
}

uint32_t checksum_text(const char *text) {
    return (uint32_t)crc32_z(0, (const Bytef *)text, strlen(text));
}

const struct stored_tensor *safetensors_find(const hst_safetensors *file, const char *name) {
    const json_t *index = json_object_get(file->indices, name);
    return index ? &file->tensors[json_integer_value(index)] : NULL;
}

/* Whether `array` holds just `count` whole numbers, none of them negative. */
static bool read_naturals(const json_t *array, int64_t *numbers, size_t count) {
    bool ok = json_is_array(array) && json_array_size(array) == count;
    for (size_t i = 0; ok && i < count; i++) {
        const json_t *number = json_array_get(array, i);
        numbers[i] = json_integer_value(number);
        ok = json_is_integer(number) && numbers[i] >= 0;
    }
    return ok;
}

static void check_extent(hst_ctx *c, const char *path, const struct stored_tensor *tensor) {
    struct ints sizes = {tensor->sizes, tensor->rank};
    bool possible = sizes_are_valid(sizes);
    int64_t count = 1;
    for (int dim = 0; possible && dim < tensor->rank; dim++) {
        count *= tensor->sizes[dim];
    }
    int bits = tensor->type->bits;
    int64_t bytes = count / 8 * bits + count % 8 * bits / 8;
    if (!possible || count % 8 * bits % 8 != 0) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: \"%s\" has the impossible shape %s",
                     path, tensor->name, describe_ints(sizes).text);
    } else if (tensor->end - tensor->begin != bytes) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is damaged: \"%s\", %s%s, needs %" PRId64 " bytes, but has %" PRId64, path,
                     tensor->name, tensor->type->name, describe_ints(sizes).text, bytes,
                     tensor->end - tensor->begin);
    }
}

static void parse_tensor(hst_ctx *c, const char *path, const json_t *fields,
                         struct stored_tensor *tensor) {
    const char *type_name = json_string_value(json_object_get(fields, "dtype"));
    const json_t *shape = json_object_get(fields, "shape");
    size_t rank = json_array_size(shape);
    int64_t offsets[2];
    const char *lacking = NULL;
    tensor->type = type_name ? find_type(type_name) : NULL;
    if (!type_name) {
        lacking = "dtype";
    } else if (!tensor->type) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL, "\"%s\" in %s has the unknown type \"%s\"",
                     tensor->name, path, type_name);
    } else if (rank > HST_MAX_RANK) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "\"%s\" in %s has %zu dimensions; a tensor has at most %d", tensor->name, path,
                     rank, HST_MAX_RANK);
    } else if (!read_naturals(shape, tensor->sizes, rank)) {
        lacking = "shape";
    } else if (!read_naturals(json_object_get(fields, "data_offsets"), offsets, 2) ||
               offsets[0] > offsets[1]) {
        lacking = "data_offsets";
    } else {
        tensor->rank = (int)rank;
        tensor->begin = offsets[0];
        tensor->end = offsets[1];
        check_extent(c, path, tensor);
    }
    if (lacking) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: \"%s\" has no valid %s", path,
                     tensor->name, lacking);
    }
}

static void parse_metadata(hst_ctx *c, hst_safetensors *file, json_t *metadata) {
    if (!json_is_object(metadata) && !json_is_null(metadata)) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: its metadata is not a JSON object",
                     file->path);
    }
    const char *key;
    json_t *value;
    json_object_foreach(metadata, key, value) {
        if (!json_is_string(value)) {
            context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: its metadata \"%s\" is not text",
                         file->path, key);
        }
    }
    file->metadata = metadata;
}

static int compare_places(const void *left, const void *right) {
    const struct stored_tensor *a = *(const struct stored_tensor *const *)left;
    const struct stored_tensor *b = *(const struct stored_tensor *const *)right;
    int64_t difference = a->begin != b->begin ? a->begin - b->begin : a->end - b->end;
    return (difference > 0) - (difference < 0);
}

/* Every byte of the data must belong to one tensor. */
static void check_tiling(hst_ctx *c, const hst_safetensors *file) {
    const struct stored_tensor **sorted =
        context_allocate(c, file->path, file->count, sizeof(const struct stored_tensor *));
    if (!sorted) {
        return;
    }
    for (int64_t i = 0; i < file->count; i++) {
        sorted[i] = &file->tensors[i];
    }
    qsort(sorted, (size_t)file->count, sizeof(const struct stored_tensor *), compare_places);
    int64_t end = 0;
    for (int64_t i = 0; i < file->count; end = sorted[i++]->end) {
        if (sorted[i]->begin < end) {
            context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: \"%s\" overlaps \"%s\"",
                         file->path, sorted[i]->name, sorted[i - 1]->name);
        } else if (sorted[i]->begin > end) {
            context_fail(c, HST_ERR_CORRUPT, NULL,
                         "%s is damaged: it has a hole of %" PRId64 " bytes before \"%s\"",
                         file->path, sorted[i]->begin - end, sorted[i]->name);
        }
    }
    free(sorted);
    int64_t present = file->size - file->data_start;
    if (present != end) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is %s: its tensors need %" PRId64 " bytes, but it has %" PRId64,
                     file->path, present < end ? "truncated" : "too long", end, present);
    }
}

/* Checks the metadata now, and keeps the tensors' checksums for when they are read. */
static void parse_checksums(hst_ctx *c, hst_safetensors *file, const char *text) {
    json_t *checksums = parse_json_object(c, file->path, "checksums", text, strlen(text));
    const json_t *of_tensors = json_object_get(checksums, "tensors");
    json_t *of_metadata = json_object_get(checksums, "metadata");
    bool complete = json_is_object(of_metadata) && json_is_object(of_tensors) &&
                    (int64_t)json_object_size(of_tensors) == file->count;
    for (int64_t i = 0; complete && i < file->count; i++) {
        const json_t *checksum = json_object_get(of_tensors, file->tensors[i].name);
        file->tensors[i].checksum = (uint32_t)json_integer_value(checksum);
        complete = json_is_integer(checksum);
    }
    if (!complete) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is damaged: its checksums are not those of its tensors", file->path);
    }
    const char *key;
    json_t *checksum;
    json_object_foreach(of_metadata, key, checksum) {
        const char *value = safetensors_text(file, key);
        if (!value || checksum_text(value) != json_integer_value(checksum)) {
            context_fail(c, HST_ERR_CORRUPT, NULL,
                         "%s is damaged: its metadata \"%s\" fails its checksum", file->path, key);
        }
    }
    file->has_checksums = true;
    json_decref(checksums);
}

void safetensors_parse_header(hst_ctx *c, hst_safetensors *file, const char *text, size_t length) {
    file->header = parse_json_object(c, file->path, "header", text, length);
    file->tensors = context_allocate(c, file->path, (int64_t)json_object_size(file->header),
                                     sizeof *file->tensors);
    file->indices = json_object();
    const char *name;
    json_t *fields;
    json_object_foreach(file->header, name, fields) {
        if (!context_ok(c)) {
            return;
        }
        if (strcmp(name, METADATA_KEY) == 0) {
            parse_metadata(c, file, fields);
            continue;
        }
        put_json(c, file->path, file->indices, name, json_integer(file->count));
        struct stored_tensor *tensor = &file->tensors[file->count++];
        tensor->name = name;
        parse_tensor(c, file->path, fields, tensor);
    }
    check_tiling(c, file);
    const char *checksums = safetensors_text(file, CHECKSUMS_KEY);
    if (checksums && context_ok(c)) {
        parse_checksums(c, file, checksums);
    }
}
