/* An .npy file is a magic string, a version, the length of a header, the header as the text of a
 * Python dictionary, and the elements. */
#include "core/tensor.h"

#include <halfstep/io.h>
#include <halfstep/ops.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char origin[] = "hst_npy_read";

enum {
    LONGEST_HEADER = 1 << 20,
    LONGEST_WORD = 31,
    BLOCK_BYTES = 1 << 14,
};

struct element_type {
    const char *code; /* NumPy's kind, then the bytes in the file */
    hst_dtype dtype;
};

static const struct element_type element_types[] = {
    {"b1", HST_BOOL}, {"u1", HST_U8},  {"u2", HST_I32}, {"u4", HST_I64},
    {"u8", HST_I64},  {"i1", HST_I32}, {"i2", HST_I32}, {"i4", HST_I32},
    {"i8", HST_I64},  {"f2", HST_F16}, {"f4", HST_F32}, {"f8", HST_F64},
};

struct npy {
    const char *path;
    FILE *file;
    int64_t bytes_left;

    char kind;
    int width;
    bool is_big_endian;
    bool is_fortran;
    struct array shape;
};

/* The header */

static bool take(const char **text, const char *token) {
    *text += strspn(*text, " \t\r\n");
    bool is_next = strncmp(*text, token, strlen(token)) == 0;
    *text += is_next ? strlen(token) : 0;
    return is_next;
}

/* A quoted word, which is safe to print. */
static bool take_word(const char **text, char word[LONGEST_WORD + 1]) {
    if (!take(text, "'") && !take(text, "\"")) {
        return false;
    }
    const char *start = *text;
    int length = 0;
    while (length < LONGEST_WORD && start[length] >= ' ' && start[length] <= '~' &&
           start[length] != start[-1]) {
        word[length] = start[length];
        length++;
    }
    word[length] = '\0';
    *text += length + (start[length] == start[-1]);
    return start[length] == start[-1];
}

static const char *name_of_kind(char kind) {
    switch (kind) {
    case 'O':
        return "pickled Python objects";
    case 'c':
        return "complex numbers";
    case 'S':
    case 'U':
        return "strings";
    case 'M':
    case 'm':
        return "dates or times";
    default:
        return "elements of an unsupported type";
    }
}

static bool take_type(hst_ctx *c, struct npy *npy, const char **text) {
    if (take(text, "[")) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s holds a structured array; save each field as a plain one", npy->path);
        return false;
    }
    char word[LONGEST_WORD + 1];
    if (!take_word(text, word) || !word[0]) {
        return false;
    }
    const char *code = word + (strchr("<>|=", word[0]) != NULL);
    for (int i = 0; i < COUNT_OF(element_types); i++) {
        if (strcmp(code, element_types[i].code) == 0) {
            npy->kind = code[0];
            npy->width = element_types[i].code[1] - '0';
            npy->is_big_endian = word[0] == '>';
            npy->shape.dtype = element_types[i].dtype;
            return true;
        }
    }
    context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                 "%s holds %s ('%s'); only integers, bools and floats of up to 64 bits are read",
                 npy->path, name_of_kind(code[0]), word);
    return false;
}

static bool take_sizes(hst_ctx *c, struct npy *npy, const char **text) {
    if (!take(text, "(")) {
        return false;
    }
    npy->shape.rank = 0;
    while (!take(text, ")")) {
        size_t digits = strspn(*text, "0123456789");
        if (digits == 0 || digits > 18) {
            return false;
        }
        if (npy->shape.rank == HST_MAX_RANK) {
            context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                         "%s has more than the %d dimensions that a tensor can have", npy->path,
                         HST_MAX_RANK);
            return false;
        }
        int64_t size = 0;
        for (; digits > 0; digits--) {
            size = 10 * size + (*(*text)++ - '0');
        }
        npy->shape.sizes[npy->shape.rank++] = size;
        take(text, "L"); /* Python 2's long integers */
        if (!take(text, ",")) {
            return take(text, ")");
        }
    }
    return true;
}

static bool parse_header(hst_ctx *c, struct npy *npy, const char *text) {
    bool has_type = false;
    bool has_order = false;
    bool has_sizes = false;
    bool is_sound = take(&text, "{");
    while (is_sound && !take(&text, "}")) {
        char key[LONGEST_WORD + 1];
        if (!take_word(&text, key) || !take(&text, ":")) {
            return false;
        }
        if (strcmp(key, "descr") == 0) {
            is_sound = has_type = take_type(c, npy, &text);
        } else if (strcmp(key, "shape") == 0) {
            is_sound = has_sizes = take_sizes(c, npy, &text);
        } else if (strcmp(key, "fortran_order") == 0) {
            npy->is_fortran = take(&text, "True");
            is_sound = has_order = npy->is_fortran || take(&text, "False");
        } else {
            return false;
        }
        take(&text, ",");
    }
    return is_sound && has_type && has_order && has_sizes &&
           sizes_are_valid(array_sizes(&npy->shape));
}

static bool read_bytes(hst_ctx *c, struct npy *npy, void *bytes, int64_t count) {
    if (fread(bytes, 1, (size_t)count, npy->file) == (size_t)count) {
        npy->bytes_left -= count;
    } else if (ferror(npy->file)) {
        error_set_system(&c->error, errno, "read", npy->path);
    } else {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is truncated", npy->path);
    }
    return context_ok(c);
}

static uint64_t bits_of(const unsigned char *bytes, int width, bool is_big_endian) {
    uint64_t bits = 0;
    for (int i = 0; i < width; i++) {
        bits = bits << 8 | bytes[is_big_endian ? i : width - 1 - i];
    }
    return bits;
}

/* The major version, or 0 after an error. */
static int read_version(hst_ctx *c, struct npy *npy) {
    unsigned char start[8] = {0};
    if (!read_bytes(c, npy, start, sizeof start)) {
        return 0;
    }
    if (memcmp(start, "PK", 2) == 0) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s is an .npz archive; unzip it, and give the .npy files in it", npy->path);
    } else if (start[0] == 0x80) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s is a Python pickle; write the array with numpy.save()", npy->path);
    } else if (memcmp(start, "\x93NUMPY", 6) != 0) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is not an .npy file: it starts with the bytes %02x %02x %02x %02x",
                     npy->path, start[0], start[1], start[2], start[3]);
    } else if (start[6] < 1 || start[6] > 3 || start[7] != 0) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s is of .npy version %d.%d; 1.0, 2.0 and 3.0 are read", npy->path, start[6],
                     start[7]);
    }
    return context_ok(c) ? start[6] : 0;
}

static bool read_header(hst_ctx *c, struct npy *npy) {
    int version = read_version(c, npy);
    unsigned char field[4] = {0};
    if (!version || !read_bytes(c, npy, field, version == 1 ? 2 : 4)) {
        return false;
    }
    int64_t length = (int64_t)bits_of(field, sizeof field, false);
    if (length > LONGEST_HEADER) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s claims a header of %" PRId64 " bytes, and one may have at most %d",
                     npy->path, length, LONGEST_HEADER);
        return false;
    }
    char *text = scope_allocate(c, origin, length + 1, 1);
    if (text && read_bytes(c, npy, text, length)) {
        text[length] = '\0';
        if (parse_header(c, npy, text)) {
            return true;
        }
    }
    context_fail(c, HST_ERR_CORRUPT, NULL, "%s has a damaged .npy header", npy->path);
    return false;
}

/* The elements */

/* Checked before anything is allocated, so that a header that lies costs no memory. */
static bool has_right_length(hst_ctx *c, const struct npy *npy) {
    int64_t needed = array_count(&npy->shape) * npy->width;
    if (npy->bytes_left != needed) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is %s: the sizes %s need %" PRId64 " bytes, but it has %" PRId64,
                     npy->path, npy->bytes_left < needed ? "truncated" : "too long",
                     describe_ints(array_sizes(&npy->shape)).text, needed, npy->bytes_left);
    }
    return context_ok(c);
}

static void decode(hst_ctx *c, const struct npy *npy, const unsigned char *bytes, int64_t count,
                   unsigned char *elements) {
    size_t size = (size_t)dtype_size(npy->shape.dtype);
    uint64_t sign = npy->kind == 'i' ? UINT64_C(1) << (8 * npy->width - 1) : 0;
    for (int64_t i = 0; i < count; i++) {
        uint64_t bits = bits_of(bytes + i * npy->width, npy->width, npy->is_big_endian);
        if (npy->kind == 'u' && bits > INT64_MAX) {
            context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                         "%s holds %" PRIu64 ", which is too large for i64", npy->path, bits);
            return;
        }
        bits = npy->kind == 'b' ? bits != 0 : (bits ^ sign) - sign;
        memcpy(elements + (size_t)i * size, &bits, size); /* every target is little-endian */
    }
}

static void read_elements(hst_ctx *c, struct npy *npy, const struct array *array) {
    int64_t count = array_count(array);
    bool is_as_in_memory = npy->width == dtype_size(array->dtype) && !npy->is_big_endian &&
                           npy->kind != 'b' && (npy->kind != 'u' || npy->width == 1);
    if (is_as_in_memory && count > 0) {
        read_bytes(c, npy, array->data, count * npy->width);
        return;
    }
    unsigned char block[BLOCK_BYTES];
    for (int64_t done = 0; done < count && context_ok(c); done += BLOCK_BYTES / npy->width) {
        int64_t now = min_i64(count - done, BLOCK_BYTES / npy->width);
        if (read_bytes(c, npy, block, now * npy->width)) {
            decode(c, npy, block, now, array_at(array, done));
        }
    }
}

/* Fortran's order is the row-major order of the reversed dimensions. */
static hst_tensor *read_tensor(hst_ctx *c, struct npy *npy) {
    int rank = npy->shape.rank;
    int64_t order[HST_MAX_RANK];
    int64_t sizes[HST_MAX_RANK];
    for (int dim = 0; dim < rank; dim++) {
        order[dim] = npy->is_fortran ? rank - 1 - dim : dim;
        sizes[dim] = npy->shape.sizes[order[dim]];
    }
    hst_tensor *tensor = tensor_empty(c, origin, npy->shape.dtype, (struct ints){sizes, rank});
    if (tensor) {
        read_elements(c, npy, &tensor->array);
    }
    return npy->is_fortran ? hst_contiguous(c, hst_permute(c, tensor, order, rank)) : tensor;
}

hst_tensor *hst_npy_read(hst_ctx *c, const char *path) {
    if (!context_ok(c) || !context_accepts_pointer(c, origin, "path", path)) {
        return NULL;
    }
    struct stat status;
    if (stat(path, &status) != 0) {
        error_set_system(&c->error, errno, "open", path);
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        context_fail(c, HST_ERR_IO, NULL, "cannot read %s: it is not a regular file", path);
        return NULL;
    }
    struct npy npy = {.path = path, .file = fopen(path, "rbe"), .bytes_left = status.st_size};
    if (!npy.file) {
        error_set_system(&c->error, errno, "open", path);
        return NULL;
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    bool is_sound = read_header(c, &npy) && has_right_length(c, &npy);
    hst_tensor *tensor = is_sound ? read_tensor(c, &npy) : NULL;
    fclose(npy.file);
    return hst_scope_return(c, scope, tensor);
}
