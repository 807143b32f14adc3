#include "data/mnist.h"

#include "core/tensor.h"

#include <halfstep/io.h>

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

struct file {
    char path[PATH_MAX];
    hst_tensor *tensor;
};

struct split {
    struct file images;
    struct file labels;
};

static bool is_present(const char *path) {
    struct stat status;
    /* A file that is there but out of reach counts, so that opening it gives the true cause. */
    return stat(path, &status) == 0 ? !S_ISDIR(status.st_mode) : errno != ENOENT;
}

static bool find_file(hst_ctx *c, const char *folder, const char *prefix, const char *content,
                      int rank, char path[PATH_MAX]) {
    for (int spelling = 0; spelling < 4; spelling++) {
        int length = snprintf(path, PATH_MAX, "%s/%s-%s%cidx%d-ubyte%s", folder, prefix, content,
                              spelling & 2 ? '.' : '-', rank, spelling & 1 ? ".gz" : "");
        if (length >= PATH_MAX) {
            error_set_system(&c->error, ENAMETOOLONG, "open", folder);
            return false;
        }
        if (is_present(path)) {
            return true;
        }
    }
    return false;
}

bool mnist_is_in(hst_ctx *c, const char *folder) {
    char path[PATH_MAX];
    return find_file(c, folder, "train", "images", 3, path) ||
           find_file(c, folder, "t10k", "images", 3, path);
}

static bool read_file(hst_ctx *c, const char *folder, const char *prefix, const char *content,
                      int rank, struct file *file) {
    if (find_file(c, folder, prefix, content, rank, file->path)) {
        file->tensor = hst_idx_read(c, file->path);
        return file->tensor != NULL;
    }
    context_fail(c, HST_ERR_NOT_FOUND, NULL,
                 "%s has no file %s-%s-idx%d-ubyte, with or without .gz", folder, prefix, content,
                 rank);
    return false;
}

static bool read_split(hst_ctx *c, const char *folder, const char *prefix, struct split *split) {
    if (!read_file(c, folder, prefix, "images", 3, &split->images) ||
        !read_file(c, folder, prefix, "labels", 1, &split->labels)) {
        return false;
    }
    const struct array *images = &split->images.tensor->array;
    const struct array *labels = &split->labels.tensor->array;
    if (images->dtype != HST_U8 || images->rank != 3) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s holds %s, not images as u8[count, height, width]", split->images.path,
                     describe_array(images).text);
    } else if (array_count(images) == 0) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is empty: it holds %s", split->images.path,
                     describe_array(images).text);
    } else if (dtype_is_float(labels->dtype) || labels->rank != 1) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s holds %s, not one integer label for each image",
                     split->labels.path, describe_array(labels).text);
    } else if (labels->sizes[0] != images->sizes[0]) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s has %" PRId64 " labels, but %s has %" PRId64 " images", split->labels.path,
                     labels->sizes[0], split->images.path, images->sizes[0]);
    }
    return context_ok(c);
}

static struct examples examples_of(const struct split *split) {
    return (struct examples){split->images.tensor, split->labels.tensor,
                             split->labels.tensor->array.sizes[0]};
}

hst_status mnist_load(hst_ctx *c, const char *folder, struct image_set *set) {
    *set = (struct image_set){0};
    if (!context_ok(c)) {
        return hst_error(c);
    }
    struct stat status;
    int refusal = stat(folder, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
    if (refusal) {
        return error_set_system(&c->error, refusal, "open the data folder", folder);
    }

    struct split train;
    struct split test;
    if (!read_split(c, folder, "train", &train) || !read_split(c, folder, "t10k", &test)) {
        return hst_error(c);
    }
    const int64_t *sizes = train.images.tensor->array.sizes;
    const int64_t *test_sizes = test.images.tensor->array.sizes;
    if (sizes[1] != test_sizes[1] || sizes[2] != test_sizes[2]) {
        return context_fail(c, HST_ERR_CORRUPT, NULL,
                            "%s has images of %" PRId64 "x%" PRId64
                            ", but the training images are %" PRId64 "x%" PRId64,
                            test.images.path, test_sizes[1], test_sizes[2], sizes[1], sizes[2]);
    }
    int64_t classes = labels_count_classes(c, train.labels.path, train.labels.tensor, 0);
    labels_count_classes(c, test.labels.path, test.labels.tensor, classes);
    if (context_ok(c)) {
        *set = (struct image_set){
            examples_of(&train), examples_of(&test), sizes[1], sizes[2], classes, 1};
    }
    return hst_error(c);
}
