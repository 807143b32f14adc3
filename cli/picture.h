/* One JPEG or PNG file, decoded. Nothing here needs a context, so any thread can call it. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "base/error.h"

enum {
    PICTURE_MOST_PIXELS = 1 << 28,
    PICTURE_MOST_BYTES = 1 << 30,
};

/* Bytes, with one channel for grey or three for red, green and blue. The strides may be negative,
 * so a picture is turned or mirrored with no copy. */
struct picture {
    const uint8_t *first; /* the top left pixel */
    int64_t height;
    int64_t width;
    int64_t channels;
    int64_t row_stride;
    int64_t column_stride;
};

struct picture_file {
    struct picture picture; /* upright, as its EXIF orientation says; alpha is dropped */
    uint32_t checksum;      /* of the file's bytes */
    void *pixels;
};

/* The format is told by the contents, not by the name. After a success, call picture_close(). */
bool picture_open(struct error *error, const char *path, struct picture_file *file);
void picture_close(struct picture_file *file);

void picture_mirror(struct picture *picture);

#endif
