/* A safetensors file is a 64-bit length, a JSON header of that length, and the tensors' elements in
 * row-major order with no gaps. Every number is little-endian. */
#ifndef IO_SAFETENSORS_H
#define IO_SAFETENSORS_H

#include "core/array.h"
#include "io/json.h"

#include <halfstep/io.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "elements are stored as they lie");

#define METADATA_KEY "__metadata__"
#define CHECKSUMS_KEY "halfstep.crc32"

enum {
    LENGTH_BYTES = 8,
    MAX_HEADER_BYTES = 100000000, /* the format's own limit */
};

struct stored_type {
    const char *name;
    int bits;
    hst_dtype dtype; /* none if Halfstep lacks it */
};

const char *safetensors_type_name(hst_dtype dtype);

uint32_t checksum_text(const char *text);

struct stored_tensor {
    const char *name;
    const struct stored_type *type;
    int rank;
    int64_t sizes[HST_MAX_RANK];
    int64_t begin, end; /* in bytes, from the end of the header */
    uint32_t checksum;
};

struct hst_safetensors {
    struct object object;
    char *path; /* or words that stand for one in messages */
    int64_t size;
    bool is_open;
    int descriptor;
    const char *bytes; /* for a file in memory */
    struct user_data owner;

    int64_t data_start;
    json_t *header;   /* owns the names */
    json_t *metadata; /* within the header, or NULL */
    bool has_checksums;
    struct stored_tensor *tensors;
    int64_t count;
    json_t *indices; /* into `tensors`, by name */
};

extern struct object_class safetensors_class;

/* Fills in all that follows `data_start`, and checks it against the file's size. */
void safetensors_parse_header(hst_ctx *c, hst_safetensors *file, const char *text, size_t length);

/* Makes the tensor called `name`, in a scope that ends once it is written. */
typedef hst_tensor *(*tensor_maker)(hst_ctx *c, const char *name, const void *user);

/* Writes tensors that need never be in memory together. Those in `shapes` give only their names,
 * types and sizes. */
void safetensors_write_made(hst_ctx *c, const char *path, hst_list *shapes, tensor_maker make,
                            const void *user);

/* These two return NULL if there is none. */
const struct stored_tensor *safetensors_find(const hst_safetensors *file, const char *name);

static inline const char *safetensors_text(const hst_safetensors *file, const char *key) {
    return json_string_value(json_object_get(file->metadata, key));
}

#endif
