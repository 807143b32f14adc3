/* stb_image decodes. It ignores EXIF and PNG's checksums, and fills a truncated JPEG up with grey,
 * so the file's segments are walked here first. */
#include "picture.h"

#include <errno.h>
#include <inttypes.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

struct bytes {
    const uint8_t *at;
    int64_t count;
};

static bool holds(struct bytes bytes, int64_t offset, const char *text, int64_t length) {
    return offset + length <= bytes.count && memcmp(bytes.at + offset, text, (size_t)length) == 0;
}

/* 0 past the end. */
static int64_t number_at(struct bytes bytes, int64_t offset, int width, bool is_big_endian) {
    int64_t number = 0;
    for (int i = 0; offset + width <= bytes.count && i < width; i++) {
        number = number << 8 | bytes.at[offset + (is_big_endian ? i : width - 1 - i)];
    }
    return number;
}

/* What a walk over a file finds. */
struct outline {
    const char *fault; /* or NULL */
    struct bytes exif; /* a TIFF structure; empty if there is none */
    int64_t height;
    int64_t width;
    double most_pixels; /* that so much coded data could hold */
};

enum {
    DEFLATE_RATIO = 1032, /* the best that there can be */
    UNCHECKED_INFLATION = 256 << 20,
    JPEG_PIXELS_PER_BYTE = 1024, /* twice those of one bit for each block */
    JPEG_MOST_SCANS = 256,       /* each may pass over all the blocks; encoders write about ten */
};

static const char truncated[] = "is truncated";
static const char exif_prefix[] = "Exif\0";

static struct bytes without_exif_prefix(struct bytes exif) {
    int64_t skip = holds(exif, 0, exif_prefix, sizeof exif_prefix) ? sizeof exif_prefix : 0;
    return (struct bytes){exif.at + skip, exif.count - skip};
}

/* stb_image inflates all of a PNG's data, however few pixels it has. Whether that data is sound,
 * and comes to at most `most` bytes. The chunks are known to be whole, up to the last. */
static bool inflates_within(struct bytes file, double most) {
    z_stream stream = {0};
    bool is_apples = holds(file, 12, "CgBI", 4); /* they have no zlib header */
    if (inflateInit2(&stream, is_apples ? -MAX_WBITS : MAX_WBITS) != Z_OK) {
        return false;
    }
    inflateValidate(&stream, 0); /* the chunks' checksums suffice */
    uint8_t discarded[1 << 15];
    int result = Z_OK;
    for (int64_t at = 8; !holds(file, at + 4, "IEND", 4); at += 12 + number_at(file, at, 4, true)) {
        stream.next_in = (Bytef *)file.at + at + 8;
        stream.avail_in = holds(file, at + 4, "IDAT", 4) ? (uInt)number_at(file, at, 4, true) : 0;
        while (stream.avail_in > 0 && result == Z_OK && (double)stream.total_out <= most) {
            stream.next_out = discarded;
            stream.avail_out = sizeof discarded;
            result = inflate(&stream, Z_NO_FLUSH);
        }
    }
    inflateEnd(&stream);
    return (result == Z_OK || result == Z_STREAM_END) && (double)stream.total_out <= most;
}

/* `header` is the data of the chunk IHDR, and `coded` the length of all IDAT's. */
static void size_up_png(struct bytes file, struct bytes header, int64_t coded,
                        struct outline *outline) {
    static const int channels[8] = {1, 1, 3, 1, 2, 1, 4, 1}; /* by the type of colour */
    int64_t bits = number_at(header, 8, 1, true) * channels[number_at(header, 9, 1, true) % 8];
    double pixel_bytes = (double)max_i64(bits, 1) / 8;
    outline->width = number_at(header, 0, 4, true);
    outline->height = number_at(header, 4, 4, true);
    outline->most_pixels = (double)coded * DEFLATE_RATIO / pixel_bytes;
    double needed = (double)outline->height * ((double)outline->width * pixel_bytes + 2);
    if (coded * DEFLATE_RATIO > UNCHECKED_INFLATION &&
        (double)outline->height * (double)outline->width <= PICTURE_MOST_PIXELS &&
        !inflates_within(file, 2 * needed + (1 << 20))) {
        outline->fault = "is damaged: its data is unsound, or inflates to more than 1 MiB plus "
                         "twice what its pixels need";
    }
}

/* A chunk is a length, a type, the data, and a checksum of the last two. */
static struct outline walk_png(struct bytes file) {
    struct outline outline = {0};
    struct bytes header = {0};
    int64_t coded = 0;
    for (int64_t at = 8;;) {
        int64_t length = number_at(file, at, 4, true);
        if (at + 12 + length > file.count) {
            return (struct outline){.fault = truncated};
        }
        bool is_critical = (file.at[at + 4] & 0x20) == 0;
        if (is_critical && (int64_t)crc32_z(0, file.at + at + 4, (size_t)length + 4) !=
                               number_at(file, at + 8 + length, 4, true)) {
            return (struct outline){.fault = "is damaged: a PNG chunk fails its checksum"};
        }
        if (holds(file, at + 4, "eXIf", 4)) {
            outline.exif = without_exif_prefix((struct bytes){file.at + at + 8, length});
        } else if (holds(file, at + 4, "IHDR", 4) && !header.at) {
            header = (struct bytes){file.at + at + 8, length};
        } else if (holds(file, at + 4, "IDAT", 4)) {
            coded += length;
        } else if (holds(file, at + 4, "IEND", 4)) {
            size_up_png(file, header, coded, &outline);
            return outline;
        }
        at += 12 + length;
    }
}

enum {
    JPEG_FIRST_FRAME = 0xc0, /* baseline, then extended and progressive */
    JPEG_LAST_FRAME = 0xc2,
    JPEG_FIRST_RESTART = 0xd0,
    JPEG_END = 0xd9,
    JPEG_SCAN = 0xda,
    JPEG_EXIF = 0xe1,
};

/* A marker is 0xff and a code, and most start a segment with a length. Within the coded data 0xff
 * is followed only by zero or by a restart. */
static struct outline walk_jpeg(struct bytes file) {
    struct outline outline = {.most_pixels = (double)file.count * JPEG_PIXELS_PER_BYTE};
    int scans = 0;
    for (int64_t at = 2; at + 1 < file.count;) {
        int code = file.at[at] == 0xff ? file.at[at + 1] : 0;
        if (code == JPEG_END) {
            outline.fault = scans > 0 ? NULL : "is damaged: it has no picture data";
            return outline;
        }
        if (code < JPEG_FIRST_FRAME || code == 0xff ||
            (code >= JPEG_FIRST_RESTART && code < JPEG_END)) {
            at++;
            continue;
        }
        struct bytes segment = {file.at + at + 2, number_at(file, at + 2, 2, true)};
        at += 2 + segment.count;
        if (at > file.count) {
            break;
        }
        if (code == JPEG_SCAN && ++scans > JPEG_MOST_SCANS) {
            return (struct outline){.fault = "is damaged: it has more than 256 scans"};
        }
        if (code <= JPEG_LAST_FRAME) {
            outline.height = number_at(segment, 3, 2, true);
            outline.width = number_at(segment, 5, 2, true);
        } else if (code == JPEG_EXIF && !outline.exif.at &&
                   holds(segment, 2, exif_prefix, sizeof exif_prefix)) {
            outline.exif = without_exif_prefix((struct bytes){segment.at + 2, segment.count - 2});
        }
    }
    return (struct outline){.fault = truncated};
}

static struct outline walk(struct bytes file) {
    if (holds(file, 0, "\x89PNG\r\n\x1a\n", 8)) {
        return walk_png(file);
    }
    if (holds(file, 0, "\xff\xd8", 2)) {
        return walk_jpeg(file);
    }
    static const struct {
        int offset;
        const char *magic;
        const char *fault;
    } others[] = {
        {8, "WEBP", "is a WebP picture; convert it to JPEG or PNG"},
        {0, "GIF8", "is a GIF picture; convert it to JPEG or PNG"},
        {4, "ftyp", "is a HEIC or AVIF picture; convert it to JPEG or PNG"},
        {0, "BM", "is a BMP picture; convert it to JPEG or PNG"},
    };
    for (int i = 0; i < COUNT_OF(others); i++) {
        if (holds(file, others[i].offset, others[i].magic, (int64_t)strlen(others[i].magic))) {
            return (struct outline){.fault = others[i].fault};
        }
    }
    return (struct outline){.fault = file.count ? "is not a JPEG or PNG picture" : "is empty"};
}

/* From 1 to 8. Like a viewer, it takes damaged EXIF data for none. */
static int64_t orientation_of(struct bytes exif) {
    enum {
        ENTRY_BYTES = 12,
        ORIENTATION_TAG = 0x112,
        TYPE_LONG = 4,
    };
    bool is_big_endian = holds(exif, 0, "MM", 2);
    int64_t directory = number_at(exif, 4, 4, is_big_endian);
    for (int64_t i = 0; i < number_at(exif, directory, 2, is_big_endian); i++) {
        int64_t entry = directory + 2 + i * ENTRY_BYTES;
        if (number_at(exif, entry, 2, is_big_endian) == ORIENTATION_TAG) {
            int width = number_at(exif, entry + 2, 2, is_big_endian) == TYPE_LONG ? 4 : 2;
            int64_t orientation = number_at(exif, entry + 8, width, is_big_endian);
            return orientation >= 1 && orientation <= 8 ? orientation : 1;
        }
    }
    return 1;
}

void picture_mirror(struct picture *picture) {
    picture->first += (picture->width - 1) * picture->column_stride;
    picture->column_stride = -picture->column_stride;
}

static struct picture upright(struct picture stored, int64_t orientation) {
    struct picture picture = stored;
    if (orientation >= 5) {
        picture.height = stored.width;
        picture.width = stored.height;
        picture.row_stride = stored.column_stride;
        picture.column_stride = stored.row_stride;
    }
    if (orientation % 4 == 2 || orientation % 4 == 3) {
        picture_mirror(&picture);
    }
    if (orientation % 4 == 3 || orientation % 4 == 0) {
        picture.first += (picture.height - 1) * picture.row_stride;
        picture.row_stride = -picture.row_stride;
    }
    return picture;
}

static void decode(struct error *error, const char *path, struct bytes bytes,
                   struct picture_file *file) {
    struct outline outline = walk(bytes);
    if (outline.fault) {
        error_set(error, HST_ERR_CORRUPT, NULL, "%s %s", path, outline.fault);
        return;
    }
    /* Where the decoder makes sense of the header, its sizes are those that would be allocated. */
    int width = 0;
    int height = 0;
    int stored = 0;
    if (stbi_info_from_memory(bytes.at, (int)bytes.count, &width, &height, &stored)) {
        outline.width = width;
        outline.height = height;
    }
    double pixels = (double)outline.height * (double)outline.width;
    if (pixels > PICTURE_MOST_PIXELS) {
        error_set(error, HST_ERR_UNSUPPORTED, NULL,
                  "%s has %" PRId64 "x%" PRId64 " pixels, and a picture may have at most %d", path,
                  outline.width, outline.height, PICTURE_MOST_PIXELS);
        return;
    }
    if (pixels > outline.most_pixels) {
        error_set(error, HST_ERR_CORRUPT, NULL,
                  "%s is truncated: it has too little data for %" PRId64 "x%" PRId64 " pixels",
                  path, outline.width, outline.height);
        return;
    }
    /* The channels are asked for, since stb_image miscounts those of a PNG with a clear colour. */
    int channels = stored == 1 || stored == 2 ? 1 : 3;
    file->pixels =
        stbi_load_from_memory(bytes.at, (int)bytes.count, &width, &height, &stored, channels);
    if (!file->pixels) {
        error_set(error, HST_ERR_CORRUPT, NULL, "%s cannot be decoded: %s", path,
                  stbi_failure_reason() ? stbi_failure_reason() : "it is damaged");
        return;
    }
    struct picture picture = {file->pixels, height, width, channels, (int64_t)width * channels,
                              channels};
    file->picture = upright(picture, orientation_of(outline.exif));
    file->checksum = (uint32_t)crc32_z(0, bytes.at, (size_t)bytes.count);
}

bool picture_open(struct error *error, const char *path, struct picture_file *file) {
    *file = (struct picture_file){0};
    struct stat status;
    if (stat(path, &status) != 0) {
        error_set_system(error, errno, "open", path);
        return false;
    }
    if (!S_ISREG(status.st_mode) || status.st_size > PICTURE_MOST_BYTES) {
        error_set(error, HST_ERR_UNSUPPORTED, NULL, "%s is not a regular file of at most 1 GiB",
                  path);
        return false;
    }
    FILE *stream = fopen(path, "rbe");
    uint8_t *contents = stream ? malloc((size_t)status.st_size + 1) : NULL;
    size_t count = contents ? fread(contents, 1, (size_t)status.st_size, stream) : 0;
    if (!contents || ferror(stream)) {
        error_set_system(error, errno, "read", path);
    } else {
        decode(error, path, (struct bytes){contents, (int64_t)count}, file);
    }
    if (stream) {
        fclose(stream);
    }
    free(contents);
    return file->pixels != NULL;
}

void picture_close(struct picture_file *file) {
    stbi_image_free(file->pixels);
    file->pixels = NULL;
}
