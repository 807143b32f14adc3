/* Batches of a data set as a model takes them. Pictures are decoded and resized on threads of the
 * feed's own, so one batch loads while the last one trains, and only those two are in memory. */
#ifndef CLI_FEED_H
#define CLI_FEED_H

#include "dataset.h"

#include "base/pool.h"
#include "models/image_input.h"

#include <pthread.h>
#include <stdatomic.h>

enum augmentation {
    AUGMENT_NONE,
    AUGMENT_CROP,
    AUGMENT_CROP_AND_FLIP,
};

enum {
    THREADS_PER_LOADER = 4 /* of those that train */
};

/* The caller sets the first group of fields, and leaves the others zero. */
struct feed {
    const struct data_part *part;
    const struct image_input *input;
    hst_device device;
    enum augmentation augmentation; /* it depends on the seed, the epoch and the row alone */
    uint64_t seed;

    /* The batch that has been started. The tensors are retained. */
    hst_tensor *rows;
    hst_tensor *pixels; /* NULL if the arrays are gathered as they are */
    int64_t epoch;
    atomic_int_fast64_t next; /* the first example that no thread has claimed */
    atomic_bool has_failed;
    struct error error;
    pthread_t loaders[POOL_MAX_THREADS / THREADS_PER_LOADER];
    int loader_count;
};

/* Whether batches take work that is worth doing ahead. */
bool feed_has_to_load(const struct feed *feed);

/* Starts on some of the part's rows, a contiguous tensor. No other batch may be started. */
void feed_start(hst_ctx *c, struct feed *feed, hst_tensor *rows, int64_t epoch);

/* Finishes the started batch, and gives it on the device: images [count, 3, height, width], or
 * [count, height, width] if they are grey, and labels if the part has them. */
struct examples feed_take(hst_ctx *c, struct feed *feed);

/* Abandons the started batch, if there is one. */
void feed_stop(struct feed *feed);

#endif
