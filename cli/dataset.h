/* What --data names for a classifier: an MNIST-style folder, .npy files, or pictures. */
#ifndef CLI_DATASET_H
#define CLI_DATASET_H

#include "picture_folder.h"

#include "data/images.h"

#include <jansson.h>

/* Some rows of arrays in memory, or of a list of pictures. */
struct data_part {
    struct examples all; /* pictures have no `images`, and perhaps no `labels` */
    char **paths;        /* NULL for arrays */
    hst_tensor *rows;    /* [count] */
    int64_t count;
    uint32_t checksum; /* of pictures, with their classes */
};

/* Its tensors belong to the scope that was innermost when it was opened. */
struct dataset {
    struct data_part train;
    struct data_part test; /* it may be empty */
    int64_t classes;
    json_t *class_names; /* an array; NULL if the classes are numbers */

    /* Of every example; the height and the width are 0 if pictures differ in them. */
    int64_t height;
    int64_t width;
    int64_t channels;

    struct names paths;
};

/* With no test set of its own, it holds a tenth of each class out. Every picture is decoded once,
 * so that a broken one is found now. `as_pictures` asks that arrays be images of bytes. */
void dataset_open_for_training(hst_ctx *c, const char *data, bool as_pictures, struct dataset *set);

/* Fills `test` alone: with the test set if there is one, else with everything. Class folders are
 * matched with `class_names`, or for NULL with numbers. */
void dataset_open_for_testing(hst_ctx *c, const char *data, bool as_pictures, int64_t classes,
                              json_t *class_names, struct dataset *set);

void dataset_close(struct dataset *set);

/* Room for `most` rows, of which none is taken yet. */
int64_t *data_part_begin(hst_ctx *c, struct data_part *part, int64_t most);

enum {
    PART_DESCRIPTION_ROOM = 128
};

/* Changes whenever the contents do. */
void data_part_describe(hst_ctx *c, const struct data_part *part, char text[PART_DESCRIPTION_ROOM]);

#endif
