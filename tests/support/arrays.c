#include "support/arrays.h"

#include "base/text.h"
#include "support/check.h"
#include "support/files.h"

#include <stdio.h>

void npy_write_with(const char *path, int version, const char *header, const void *elements,
                    size_t size) {
    size_t field = version == 1 ? 2 : 4;
    int padding = (int)(63 - (8 + field + strlen(header)) % 64);
    size_t length = strlen(header) + (size_t)padding + 1;
    struct text file = {0};
    text_append_bytes(&file, "\x93NUMPY", 6);
    text_append_bytes(&file, (char[]){(char)version, 0, (char)length, (char)(length >> 8), 0, 0},
                      2 + field);
    text_append(&file, "%s%*s\n", header, padding, "");
    text_append_bytes(&file, elements, size);
    assert_false(file.failed);
    file_write(path, file.bytes, file.length);
    text_free(&file);
}

void npy_write(const char *path, const char *type, const char *shape, const void *elements,
               size_t size) {
    char header[256];
    snprintf(header, sizeof header, "{'descr': '%s', 'fortran_order': False, 'shape': (%s), }",
             type, shape);
    npy_write_with(path, 1, header, elements, size);
}
