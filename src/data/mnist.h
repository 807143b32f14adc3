/* A folder laid out as MNIST is, with images of any size and any number of classes. */
#ifndef DATA_MNIST_H
#define DATA_MNIST_H

#include "data/images.h"

/* Whether the folder has a file of images under one of these names. */
bool mnist_is_in(hst_ctx *c, const char *folder);

/* Reads train-images-idx3-ubyte, train-labels-idx1-ubyte and their t10k- twins. A name may end in
 * .gz, and may have a dot before "idx". Files that do not fit together are HST_ERR_CORRUPT. */
hst_status mnist_load(hst_ctx *c, const char *folder, struct image_set *set);

#endif
