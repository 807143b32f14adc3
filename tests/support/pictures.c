#include "support/pictures.h"

#include "base/text.h"
#include "io/folder.h"
#include "support/check.h"
#include "support/files.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <zlib.h>

const char *const picture_classes[PICTURE_CLASSES] = {"Zebra", "ant", "ant eater"};

uint8_t picture_pixel(int label, int index, int row, int column, int channel) {
    uint32_t place = (uint32_t)(((label * 16 + index) * 16 + row) * 16 + column) * 4 + channel;
    return (uint8_t)((place * place * 2654435761u >> 26) + (row / 2 == label ? 192 : 0));
}

static void collect(void *text, void *bytes, int count) {
    text_append_bytes(text, bytes, (size_t)count);
}

/* After a JPEG's first marker, or a PNG's first chunk. The two get different byte orders. */
static void append_exif(struct text *file, bool is_jpeg, char orientation) {
    const char little[] = {'I', 'I', 42, 0, 8, 0,           0, 0, 1, 0, 0x12, 1, 3,
                           0,   1,   0,  0, 0, orientation, 0, 0, 0, 0, 0,    0, 0};
    const char big[] = {'e',  'X', 'I', 'f', 'M', 'M', 0, 42, 0,           0, 0, 8, 0, 1, 1,
                        0x12, 0,   3,   0,   0,   0,   1, 0,  orientation, 0, 0, 0, 0, 0, 0};
    if (is_jpeg) {
        text_append_bytes(file, "\xff\xe1\0\42Exif\0", 10);
        text_append_bytes(file, little, sizeof little);
    } else {
        uint32_t checksum = __builtin_bswap32((uint32_t)crc32(0, (const Bytef *)big, sizeof big));
        text_append_bytes(file, "\0\0\0\32", 4);
        text_append_bytes(file, big, sizeof big);
        text_append_bytes(file, (const char *)&checksum, 4);
    }
}

static void write_picture(const char *path, int label, int index, struct picture_style style) {
    /* By orientation, the sides of the upright picture at the first stored row and column. */
    static const char sides[][3] = {"TL", "TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB"};
    const char *side = sides[style.orientation];
    bool is_turned = side[0] == 'L' || side[0] == 'R';
    int height = is_turned ? PICTURE_WIDTH : PICTURE_HEIGHT;
    int width = is_turned ? PICTURE_HEIGHT : PICTURE_WIDTH;
    uint8_t pixels[PICTURE_HEIGHT * PICTURE_WIDTH * 4];
    for (int i = 0; i < height * width * style.channels; i++) {
        int y = i / style.channels / width;
        int x = i / style.channels % width;
        y = side[0] == 'B' || side[0] == 'R' ? height - 1 - y : y;
        x = side[1] == 'B' || side[1] == 'R' ? width - 1 - x : x;
        pixels[i] = picture_pixel(label, index, is_turned ? x : y, is_turned ? y : x,
                                  style.is_grey ? 0 : i % style.channels);
    }
    bool is_jpeg = strpbrk(style.extension, "jJ") != NULL;
    struct text plain = {0};
    assert_true(
        is_jpeg
            ? stbi_write_jpg_to_func(collect, &plain, width, height, style.channels, pixels, 100)
            : stbi_write_png_to_func(collect, &plain, width, height, style.channels, pixels, 0));
    size_t start = is_jpeg ? 2 : 33;
    struct text file = {0};
    text_append_bytes(&file, plain.bytes, start);
    if (style.orientation) {
        append_exif(&file, is_jpeg, (char)style.orientation);
    }
    text_append_bytes(&file, plain.bytes + start, plain.length - start);
    file_write(path, file.bytes, file.length);
    text_free(&file);
    text_free(&plain);
}

void write_pictures(const char *folder, struct picture_style style) {
    hst_ctx *c = hst_ctx_new();
    for (int label = 0; label < PICTURE_CLASSES; label++) {
        char class_folder[PATH_MAX];
        folder_file(c, folder, picture_classes[label], class_folder);
        folder_make(c, class_folder);
        for (int index = 0; index < PICTURES_PER_CLASS; index++) {
            char name[32];
            char path[PATH_MAX];
            snprintf(name, sizeof name, "%d%s", index, style.extension);
            folder_file(c, class_folder, name, path);
            write_picture(path, label, index, style);
        }
    }
    expect_ok(c);
    hst_ctx_free(c);
}
