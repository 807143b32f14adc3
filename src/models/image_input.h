/* How a picture becomes a classifier's input: timm's "pretrained_cfg". */
#ifndef MODELS_IMAGE_INPUT_H
#define MODELS_IMAGE_INPUT_H

#include <stdbool.h>
#include <stdint.h>

enum {
    LARGEST_IMAGE_SIDE = 1 << 14
};

struct image_input {
    int64_t channels; /* 1 or 3 */
    int64_t height;
    int64_t width;

    double crop_share; /* of each side of the resized picture that is kept */
    bool is_squashed;  /* both sides are resized to fit; otherwise the input is square */
    bool is_bilinear;  /* or else bicubic */

    /* Pixels from 0 to 1 become (pixel - mean) / deviation. */
    double mean[3];
    double deviation[3];
};

#endif
