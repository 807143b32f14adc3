/* Elements are read straight into their tensor, and only when it is asked for. The file is not
 * mapped, since one that shrank meanwhile would end the process with a signal. */
#include "core/tensor.h"
#include "dispatch/boxed.h"
#include "io/safetensors.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    PIECE_BYTES = 1 << 18, /* still in the cache when its checksum is taken */
};

static void destroy_file(void *object) {
    hst_safetensors *file = object;
    if (file->is_open) {
        close(file->descriptor);
    }
    user_data_release(&file->owner);
    json_decref(file->header);
    json_decref(file->indices);
    free(file->tensors);
    free(file->path);
}

struct object_class safetensors_class = {
    .name = "safetensors file", .size = sizeof(hst_safetensors), .destroy = destroy_file};

/* The range lies within the size that the file had when it was opened. */
static bool read_bytes(hst_ctx *c, const hst_safetensors *file, int64_t offset, void *bytes,
                       int64_t count) {
    if (!file->is_open && count > 0) {
        memcpy(bytes, file->bytes + offset, (size_t)count);
    }
    for (int64_t done = 0; file->is_open && done < count && context_ok(c);) {
        ssize_t got =
            pread(file->descriptor, (char *)bytes + done, (size_t)(count - done), offset + done);
        if (got > 0) {
            done += got;
        } else if (got == 0) {
            context_fail(c, HST_ERR_CORRUPT, NULL, "%s was truncated while it was open",
                         file->path);
        } else if (errno != EINTR) {
            error_set_system(&c->error, errno, "read", file->path);
        }
    }
    return context_ok(c);
}

/* What a file that users often take for safetensors is, by its first bytes; or NULL. */
static const char *recognise_other_format(const char *start) {
    static const struct {
        const char *magic, *description;
    } formats[] = {
        {"PK\3\4", "a zip archive, such as torch.save() writes. Halfstep never runs a pickle; "
                   "convert it with PyTorch and safetensors.torch.save_file()"},
        {"\x80", "a pickle, which Halfstep never runs. Convert it with PyTorch and "
                 "safetensors.torch.save_file()"},
        {"version ", "a Git LFS pointer; fetch the file that it stands for"},
        {"GGUF", "a GGUF file"},
    };
    for (int i = 0; i < COUNT_OF(formats) && start[LENGTH_BYTES] != '{'; i++) {
        bool is_protocol = start[0] != '\x80' || (start[1] >= 2 && start[1] <= 5);
        if (strncmp(start, formats[i].magic, strlen(formats[i].magic)) == 0 && is_protocol) {
            return formats[i].description;
        }
    }
    return NULL;
}

/* Sets `data_start`. */
static bool read_length(hst_ctx *c, hst_safetensors *file) {
    char start[LENGTH_BYTES + 1] = {0};
    if (!read_bytes(c, file, 0, start, min_i64(file->size, sizeof start))) {
        return false;
    }
    uint64_t length;
    memcpy(&length, start, sizeof length);
    if (length <= MAX_HEADER_BYTES && LENGTH_BYTES + (int64_t)length <= file->size) {
        file->data_start = LENGTH_BYTES + (int64_t)length;
        return true;
    }
    const char *other = recognise_other_format(start);
    if (other) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is not a safetensors file but %s", file->path,
                     other);
    } else if (length > MAX_HEADER_BYTES) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is not a safetensors file: it claims a header of %" PRIu64
                     " bytes, and one may have at most %d",
                     file->path, length, MAX_HEADER_BYTES);
    } else {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s is truncated: it ends within its header, after %" PRId64 " bytes",
                     file->path, file->size);
    }
    return false;
}

static void read_header(hst_ctx *c, hst_safetensors *file) {
    if (!context_ok(c) || !read_length(c, file)) {
        return;
    }
    int64_t length = file->data_start - LENGTH_BYTES;
    char *text = context_allocate(c, file->path, length, 1);
    if (text && read_bytes(c, file, LENGTH_BYTES, text, length)) {
        safetensors_parse_header(c, file, text, (size_t)length);
    }
    free(text);
}

static void open_descriptor(hst_ctx *c, hst_safetensors *file) {
    /* Without O_NONBLOCK, a pipe would wait for a writer before it could be refused. */
    file->descriptor = open(file->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    file->is_open = file->descriptor >= 0;
    struct stat status;
    if (!file->is_open || fstat(file->descriptor, &status) != 0) {
        error_set_system(&c->error, errno, "open", file->path);
    } else if (!S_ISREG(status.st_mode)) {
        context_fail(c, HST_ERR_IO, NULL, "cannot read %s: it is not a regular file", file->path);
    } else {
        file->size = status.st_size;
    }
}

hst_safetensors *hst_safetensors_open(hst_ctx *c, const char *path) {
    context_accepts_pointer(c, __func__, "path", path);
    hst_safetensors *file = object_new(c, &safetensors_class, __func__);
    if (file && (file->path = context_copy_text(c, __func__, path))) {
        open_descriptor(c, file);
        read_header(c, file);
    }
    return scope_adopt(c, file);
}

hst_safetensors *hst_safetensors_open_memory(hst_ctx *c, const void *bytes, int64_t size,
                                             void *user, hst_destructor release) {
    struct user_data owner = {user, release};
    if (size < 0) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "size is %" PRId64, size);
    } else if (size > 0) {
        context_accepts_pointer(c, __func__, "bytes", bytes);
    }
    hst_safetensors *file = object_new(c, &safetensors_class, __func__);
    if (!file) {
        user_data_release(&owner);
        return NULL;
    }
    file->owner = owner;
    file->bytes = bytes;
    file->size = size;
    file->path = context_copy_text(c, __func__, "the file in memory");
    read_header(c, file);
    return scope_adopt(c, file);
}

static bool file_accepts(hst_ctx *c, const char *origin, const hst_safetensors *file) {
    return context_accepts(c, origin, "file", file, &safetensors_class);
}

hst_list *hst_safetensors_metadata(hst_ctx *c, hst_safetensors *file) {
    if (!file_accepts(c, __func__, file)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *texts = hst_list_new(c);
    const char *key;
    json_t *value;
    json_object_foreach(file->metadata, key, value) {
        if (strcmp(key, CHECKSUMS_KEY) != 0) {
            hst_value text = box_text(json_string_value(value));
            hst_list_append(c, texts, key, &text);
        }
    }
    return hst_scope_return(c, scope, texts);
}

hst_list *hst_safetensors_shapes(hst_ctx *c, hst_safetensors *file) {
    if (!file_accepts(c, __func__, file)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *shapes = hst_list_new(c);
    for (int64_t i = 0; i < file->count; i++) {
        const struct stored_tensor *stored = &file->tensors[i];
        hst_value sizes = box_ints((struct ints){stored->sizes, stored->rank});
        hst_list_append(c, shapes, stored->name, &sizes);
    }
    return hst_scope_return(c, scope, shapes);
}

static const struct stored_tensor *find_readable(hst_ctx *c, const char *origin,
                                                 const hst_safetensors *file, const char *name) {
    if (!file_accepts(c, origin, file) || !context_accepts_pointer(c, origin, "name", name)) {
        return NULL;
    }
    const struct stored_tensor *stored = safetensors_find(file, name);
    if (!stored) {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s has no tensor \"%s\"", file->path, name);
    } else if (stored->type->dtype == HST_DTYPE_NONE) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "\"%s\" in %s has the type %s, which Halfstep lacks", name, file->path,
                     stored->type->name);
    }
    return context_ok(c) ? stored : NULL;
}

hst_dtype hst_safetensors_dtype(hst_ctx *c, hst_safetensors *file, const char *name) {
    const struct stored_tensor *stored = find_readable(c, __func__, file, name);
    return stored ? stored->type->dtype : HST_DTYPE_NONE;
}

static void read_elements(hst_ctx *c, const hst_safetensors *file,
                          const struct stored_tensor *stored, uint8_t *elements) {
    int64_t size = stored->end - stored->begin;
    uLong checksum = 0;
    for (int64_t done = 0; done < size; done += PIECE_BYTES) {
        int64_t count = min_i64(size - done, PIECE_BYTES);
        if (!read_bytes(c, file, file->data_start + stored->begin + done, elements + done, count)) {
            return;
        }
        checksum = file->has_checksums ? crc32_z(checksum, elements + done, (size_t)count) : 0;
    }
    if (checksum != stored->checksum) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: \"%s\" fails its checksum",
                     file->path, stored->name);
    }
    /* Kernels count on a bool being 0 or 1. */
    for (int64_t i = 0; stored->type->dtype == HST_BOOL && i < size; i++) {
        elements[i] = elements[i] != 0;
    }
}

hst_tensor *hst_safetensors_tensor(hst_ctx *c, hst_safetensors *file, const char *name) {
    const struct stored_tensor *stored = find_readable(c, __func__, file, name);
    struct array shape;
    if (!stored || !array_init(&c->error, __func__, &shape, stored->type->dtype,
                               (struct ints){stored->sizes, stored->rank})) {
        return NULL;
    }
    hst_tensor *tensor = tensor_new(c, __func__, &shape, HST_CPU);
    if (tensor) {
        read_elements(c, file, stored, tensor->array.data);
    }
    return scope_adopt(c, tensor);
}

hst_list *hst_safetensors_tensors(hst_ctx *c, hst_safetensors *file) {
    if (!file_accepts(c, __func__, file)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *tensors = hst_list_new(c);
    for (int64_t i = 0; i < file->count; i++) {
        const char *name = file->tensors[i].name;
        hst_list_append_tensor(c, tensors, name, hst_safetensors_tensor(c, file, name));
    }
    return hst_scope_return(c, scope, tensors);
}
