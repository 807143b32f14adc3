/* Labelled images, or rows of features, held in memory. */
#ifndef DATA_IMAGES_H
#define DATA_IMAGES_H

#include <halfstep/types.h>

/* The tensors belong to the scope that was innermost when they were made. */
struct examples {
    hst_tensor *images; /* [count, height, width], and then 3 for colour */
    hst_tensor *labels; /* [count], integers */
    int64_t count;
};

struct image_set {
    struct examples train; /* with contiguous u8 or f32 images, as has `test` */
    struct examples test;  /* all zeros if there is none */
    int64_t height;
    int64_t width;
    int64_t classes; /* one more than the largest training label */
    int64_t channels;
};

/* A larger label is far likelier damage than a class, and would size the model's last layer. */
enum {
    MAX_CLASSES = 1 << 16
};

/* One more than the largest of the labels from the file `path`. They are whole numbers from 0 up,
 * and below `trained_classes` unless that is 0. */
int64_t labels_count_classes(hst_ctx *c, const char *path, hst_tensor *labels,
                             int64_t trained_classes);

/* On `device`, as f32. Bytes are divided by 255. */
hst_tensor *images_to_floats(hst_ctx *c, hst_tensor *images, hst_device device);

/* A CRC-32 of the pixels and the labels, whatever file or integer type they came in. */
uint32_t examples_checksum(hst_ctx *c, const struct examples *all);

#endif
