#include "feed.h"

#include "resample.h"

#include "core/philox.h"
#include "core/tensor.h"
#include "data/upload.h"

#include <halfstep/halfstep.h>

/* Weights draw from the start of the seed's sequence, and the data's order from 2^62 on. */
static const uint64_t first_position = UINT64_C(1) << 63;

enum {
    DRAWS = 4 /* three for the window, and one for the flip */
};

bool feed_has_to_load(const struct feed *feed) {
    const struct array *images = feed->part->paths ? NULL : &feed->part->all.images->array;
    const struct image_input *input = feed->input;
    return !images || feed->augmentation != AUGMENT_NONE || input->crop_share != 1 ||
           images->sizes[1] != input->height || images->sizes[2] != input->width ||
           (images->rank == 4) != (input->channels == 3);
}

static struct picture picture_in_array(const struct array *images, int64_t row) {
    int64_t channels = images->rank == 4 ? 3 : 1;
    int64_t row_stride = images->sizes[2] * channels;
    return (struct picture){array_at(images, row * images->sizes[1] * row_stride),
                            images->sizes[1],
                            images->sizes[2],
                            channels,
                            row_stride,
                            channels};
}

static bool prepare(const struct feed *feed, struct picture picture, int64_t row, uint8_t *pixels) {
    struct window window = window_for_testing(feed->input, &picture);
    if (feed->augmentation != AUGMENT_NONE) {
        struct random_stream stream = {feed->seed, first_position + (uint64_t)feed->epoch};
        double draws[DRAWS];
        for (int i = 0; i < DRAWS; i++) {
            draws[i] = random_unit(stream, row * DRAWS + i);
        }
        window = window_vary(window, &picture, draws);
        if (feed->augmentation == AUGMENT_CROP_AND_FLIP && draws[DRAWS - 1] < 0.5) {
            picture_mirror(&picture);
        }
    }
    return resample(&picture, window, feed->input, pixels);
}

static void load_example(struct feed *feed, int64_t index) {
    int64_t row = ((const int64_t *)feed->rows->array.data)[index];
    uint8_t *pixels = array_at(&feed->pixels->array, index * feed->pixels->array.strides[0]);
    struct error error = {0};
    struct picture_file file = {0};
    if (feed->part->paths) {
        picture_open(&error, feed->part->paths[row], &file);
    } else {
        file.picture = picture_in_array(&feed->part->all.images->array, row);
    }
    if (error.status == HST_OK && !prepare(feed, file.picture, row, pixels)) {
        error_set(&error, HST_ERR_NO_MEMORY, NULL, "out of memory for resizing a picture");
    }
    picture_close(&file);
    if (error.status != HST_OK && !atomic_exchange(&feed->has_failed, true)) {
        feed->error = error;
    }
}

static void *load_unclaimed(void *argument) {
    struct feed *feed = argument;
    int64_t count = feed->rows->array.sizes[0];
    for (int64_t i = feed->next++; i < count; i = feed->next++) {
        load_example(feed, i);
    }
    return NULL;
}

/* The loaders are not the pool's threads, since a step that found the pool busy would run on one.
 * If none will start, feed_take() does all the work. */
void feed_start(hst_ctx *c, struct feed *feed, hst_tensor *rows, int64_t epoch) {
    feed->rows = hst_retain(rows);
    if (!feed->rows || !feed_has_to_load(feed)) {
        return;
    }
    const struct image_input *input = feed->input;
    const int64_t sizes[] = {feed->rows->array.sizes[0], input->height, input->width, 3};
    struct ints shape = {sizes, input->channels == 3 ? 4 : 3};
    feed->pixels = hst_retain(tensor_empty(c, NULL, HST_U8, shape));
    feed->epoch = epoch;
    feed->next = 0;
    int64_t wanted = feed->pixels ? divide_up(hst_threads(c), THREADS_PER_LOADER) : 0;
    while (feed->loader_count < wanted &&
           pthread_create(&feed->loaders[feed->loader_count], NULL, load_unclaimed, feed) == 0) {
        feed->loader_count++;
    }
}

static void help_loaders(void *feed, int64_t chunk, int worker) {
    (void)chunk;
    (void)worker;
    load_unclaimed(feed);
}

static void join_loaders(struct feed *feed) {
    while (feed->loader_count > 0) {
        pthread_join(feed->loaders[--feed->loader_count], NULL);
    }
}

static hst_tensor *normalise(hst_ctx *c, const struct feed *feed, hst_tensor *images) {
    const struct image_input *input = feed->input;
    bool is_needed = false;
    for (int64_t i = 0; i < input->channels; i++) {
        is_needed = is_needed || input->mean[i] != 0 || input->deviation[i] != 1;
    }
    const double *numbers[] = {input->mean, input->deviation};
    for (int i = 0; is_needed && i < COUNT_OF(numbers); i++) {
        hst_tensor *wide =
            hst_tensor_from(c, numbers[i], input->channels, HST_F64, &input->channels, 1);
        hst_tensor *operand = hst_to_device(c, hst_to(c, wide, HST_F32), feed->device);
        (i == 0 ? hst_sub_ : hst_div_)(c, images, operand);
    }
    return input->channels == 3 ? hst_permute(c, images, (int64_t[]){0, 3, 1, 2}, 4) : images;
}

struct examples feed_take(hst_ctx *c, struct feed *feed) {
    if (hst_ok(c) && feed->pixels) {
        pool_run((int)hst_threads(c), hst_threads(c), help_loaders, feed);
        join_loaders(feed);
        if (feed->has_failed) {
            hst_error_set(c, feed->error.status, feed->error.message);
        }
    }
    const struct examples *all = &feed->part->all;
    hst_tensor *images =
        feed->pixels ? feed->pixels : hst_index_select(c, all->images, 0, feed->rows);
    struct examples batch = {normalise(c, feed, images_to_floats(c, images, feed->device)), NULL,
                             hst_tensor_count(c, feed->rows)};
    if (all->labels) {
        hst_tensor *labels = hst_index_select(c, all->labels, 0, feed->rows);
        batch.labels = upload_aside(c, labels, feed->device);
    }
    feed_stop(feed);
    return batch;
}

void feed_stop(struct feed *feed) {
    feed->next = INT32_MAX;
    join_loaders(feed);
    hst_release(feed->rows);
    hst_release(feed->pixels);
    feed->rows = NULL;
    feed->pixels = NULL;
}
