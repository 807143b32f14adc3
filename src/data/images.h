/* Labelled grey images, held in memory as bytes. */
#ifndef DATA_IMAGES_H
#define DATA_IMAGES_H

#include <halfstep/types.h>

/* The tensors belong to the scope that was innermost when they were made. */
struct examples {
    hst_tensor *images; /* [count, height, width] */
    hst_tensor *labels; /* [count], integers */
    int64_t count;
};

struct image_set {
    struct examples train; /* with u8 images, as has `test` */
    struct examples test;
    int64_t height;
    int64_t width;
    int64_t classes; /* one more than the largest training label */
};

/* The examples that `indices` lists, on `device`, with pixels as f32 from 0 to 1. */
struct examples examples_gather(hst_ctx *c, const struct examples *all, hst_tensor *indices,
                                hst_device device);

/* The same for `count` examples from `start` on. */
struct examples examples_slice(hst_ctx *c, const struct examples *all, int64_t start, int64_t count,
                               hst_device device);

/* A CRC-32 of the pixels and the labels, whatever file or integer type they came in. */
uint32_t examples_checksum(hst_ctx *c, const struct examples *all);

#endif
