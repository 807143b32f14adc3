/* Bringing a picture to the size of a model's input. */
#ifndef CLI_RESAMPLE_H
#define CLI_RESAMPLE_H

#include "picture.h"

#include "models/image_input.h"

/* A stretch of a picture's rows or columns, in pixels. */
struct extent {
    double start;
    double length;
};

struct window {
    struct extent rows;
    struct extent columns;
};

/* The part of the picture that timm's resize and centre crop keep. */
struct window window_for_testing(const struct image_input *input, const struct picture *picture);

/* A window that is a little smaller and off centre, by three numbers from 0 to 1. */
struct window window_vary(struct window window, const struct picture *picture,
                          const double draws[3]);

/* Fills `pixels` [height, width, channels] of the input. False if memory runs out. */
bool resample(const struct picture *picture, struct window window, const struct image_input *input,
              uint8_t *pixels);

#endif
