/* Small folders of pictures, in which each class lights one row. */
#ifndef SUPPORT_PICTURES_H
#define SUPPORT_PICTURES_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PICTURE_HEIGHT = 6,
    PICTURE_WIDTH = 8,
    PICTURE_CLASSES = 3,
    PICTURES_PER_CLASS = 10,
};

/* In the order of their bytes. */
extern const char *const picture_classes[PICTURE_CLASSES];

uint8_t picture_pixel(int label, int index, int row, int column, int channel);

/* How a folder stores them. */
struct picture_style {
    const char *extension; /* a JPEG if it has a "j" */
    int channels;          /* 2 and 4 have alpha */
    bool is_grey;          /* even with 3 channels */
    int orientation;       /* in EXIF, with the pixels stored to match; 0 for none */
};

/* The files are such as FOLDER/ant/0.png. */
void write_pictures(const char *folder, struct picture_style style);

#endif
