/* An IDX file is two zero bytes, a type code, a rank, that many 32-bit sizes, and the elements in
 * row-major order. Every number is big-endian. */
#include "core/tensor.h"
#include "io/reader.h"

#include <halfstep/io.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char origin[] = "hst_idx_read";

struct element_type {
    unsigned char code;
    int width; /* bytes in the file; if `dtype` has more, the elements are signed integers */
    hst_dtype dtype;
};

static const struct element_type element_types[] = {
    {0x08, 1, HST_U8},  {0x09, 1, HST_I32}, {0x0b, 2, HST_I32},
    {0x0c, 4, HST_I32}, {0x0d, 4, HST_F32}, {0x0e, 8, HST_F64},
};

struct header {
    const struct element_type *type;
    struct array shape;
};

static uint64_t big_endian(const unsigned char *bytes, int width) {
    uint64_t value = 0;
    for (int i = 0; i < width; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static const struct element_type *find_type(const unsigned char magic[4]) {
    for (int i = 0; i < COUNT_OF(element_types); i++) {
        if (big_endian(magic, 3) == element_types[i].code) {
            return &element_types[i];
        }
    }
    return NULL;
}

static bool read_word(hst_ctx *c, struct reader *reader, const char *path, unsigned char word[4]) {
    if (reader_read(c, reader, word, 4) < 4) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is truncated: it ends within its header", path);
        return false;
    }
    return context_ok(c);
}

static bool read_header(hst_ctx *c, struct reader *reader, const char *path,
                        struct header *header) {
    unsigned char word[4];
    if (!read_word(c, reader, path, word)) {
        return false;
    }
    header->type = find_type(word);
    if (!header->type) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is not an IDX file: it starts with the bytes %02x %02x %02x %02x", path,
                     word[0], word[1], word[2], word[3]);
        return false;
    }
    header->shape = (struct array){.dtype = header->type->dtype, .rank = word[3]};
    if (header->shape.rank > HST_MAX_RANK) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL, "%s has %d dimensions; a tensor has at most %d",
                     path, header->shape.rank, HST_MAX_RANK);
        return false;
    }
    for (int dim = 0; dim < header->shape.rank; dim++) {
        if (!read_word(c, reader, path, word)) {
            return false;
        }
        header->shape.sizes[dim] = (int64_t)big_endian(word, 4);
    }
    if (!sizes_are_valid(array_sizes(&header->shape))) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s claims the impossible sizes %s", path,
                     describe_ints(array_sizes(&header->shape)).text);
        return false;
    }
    return true;
}

/* The rest of the file, to be given to free() even after an error. The buffer grows only as data
 * arrives, so a header that lies costs no memory. */
static unsigned char *read_elements(hst_ctx *c, struct reader *reader, const char *path,
                                    const struct header *header) {
    int64_t expected = array_count(&header->shape) * header->type->width;
    unsigned char *bytes = NULL;
    int64_t filled = 0;
    /* Asking for one byte too many finds both a file that is too long and a bad checksum. */
    for (int64_t capacity = 0; filled == capacity && filled <= expected;) {
        capacity = min_i64(max_i64(2 * capacity, 1 << 20), expected + 1);
        unsigned char *grown = realloc(bytes, (size_t)capacity);
        if (!grown) {
            error_set_system(&c->error, ENOMEM, "read", path);
            return bytes;
        }
        bytes = grown;
        filled += reader_read(c, reader, bytes + filled, capacity - filled);
    }
    if (filled < expected) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is truncated: the sizes %s need %" PRId64 " bytes, but it has %" PRId64,
                     path, describe_ints(array_sizes(&header->shape)).text, expected, filled);
    } else if (filled > expected) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is too long: it goes on after the %" PRId64
                     " bytes that the sizes %s need",
                     path, expected, describe_ints(array_sizes(&header->shape)).text);
    }
    return bytes;
}

static void decode(const struct array *array, const unsigned char *bytes, int width) {
    int64_t count = array_count(array);
    if (array->dtype == HST_U8 && count > 0) {
        memcpy(array->data, bytes, (size_t)count);
        return;
    }
    uint64_t sign = UINT64_C(1) << (8 * width - 1);
    for (int64_t i = 0; i < count; i++) {
        uint64_t bits = big_endian(bytes + i * width, width);
        if (array->dtype == HST_F64) {
            memcpy(array_at(array, i), &bits, sizeof bits);
        } else {
            uint32_t extended = (uint32_t)((bits ^ sign) - sign);
            memcpy(array_at(array, i), &extended, sizeof extended);
        }
    }
}

hst_tensor *hst_idx_read(hst_ctx *c, const char *path) {
    if (!context_ok(c) || !context_accepts_pointer(c, origin, "path", path)) {
        return NULL;
    }
    struct reader *reader = reader_open(c, path);
    struct header header;
    hst_tensor *tensor = NULL;
    if (reader && read_header(c, reader, path, &header)) {
        unsigned char *bytes = read_elements(c, reader, path, &header);
        if (context_ok(c)) {
            tensor = tensor_empty(c, origin, header.shape.dtype, array_sizes(&header.shape));
        }
        if (tensor) {
            decode(&tensor->array, bytes, header.type->width);
        }
        free(bytes);
    }
    reader_close(reader);
    return tensor;
}
