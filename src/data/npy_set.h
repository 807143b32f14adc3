/* Labelled examples in NumPy's files. docs/vision.md gives the shapes and the scaling. */
#ifndef DATA_NPY_SET_H
#define DATA_NPY_SET_H

#include "data/images.h"

#include <limits.h>

struct npy_pair {
    char inputs[PATH_MAX];
    char labels[PATH_MAX];
};

struct npy_files {
    struct npy_pair train;
    struct npy_pair test; /* empty texts if there is none */
};

/* From "x.npy,y.npy", perhaps with a test pair after it. */
void npy_files_from_list(hst_ctx *c, const char *list, struct npy_files *files);

/* Whether the folder has files with such names as x.npy, train_images.npy or y_test.npy. Fails if
 * they make no pair, or more than one. */
bool npy_files_from_folder(hst_ctx *c, const char *folder, struct npy_files *files);

/* Rows of features become images of height 1. `as_pictures` asks for real images, as bytes. */
void npy_set_load(hst_ctx *c, const struct npy_files *files, bool as_pictures,
                  struct image_set *set);

#endif
