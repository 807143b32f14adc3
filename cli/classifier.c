#include "classifier.h"

#include "core/tensor.h"
#include "distributed/group.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>

enum {
    EVALUATION_BATCH = 256,
    EVALUATION_PIXELS = 1 << 20, /* in a batch of large images */
};

static hst_tensor *cross_entropy(hst_ctx *c, hst_module *model, const void *batch) {
    const struct examples *examples = batch;
    return hst_cross_entropy(c, hst_forward(c, model, examples->images), examples->labels);
}

hst_tensor *classifier_step(hst_ctx *c, struct trainer *trainer, struct examples batch) {
    return trainer_accumulate(c, trainer, cross_entropy, &(struct micro_batch){&batch, batch.count},
                              batch.count > 0);
}

hst_tensor *best_classes(hst_ctx *c, hst_tensor *scores) {
    return hst_argmax(c, scores, &(int64_t){1});
}

void classifier_check_input(hst_ctx *c, const struct feed *feed) {
    if (!hst_ok(c) || !feed_has_to_load(feed)) {
        return;
    }
    const struct image_input *input = feed->input;
    const struct array *images = feed->part->paths ? NULL : &feed->part->all.images->array;
    if (input->height == 1 || (images && (images->dtype != HST_U8 || images->sizes[1] == 1))) {
        context_fail(c, HST_ERR_SHAPE, NULL,
                     "the data holds %s, and the model takes %" PRId64 "x%" PRId64 " with %" PRId64
                     " channels; only images of bytes can be resized or augmented",
                     images ? describe_array(images).text : "pictures", input->height, input->width,
                     input->channels);
    }
}

static void start_slice(hst_ctx *c, struct feed *feed, int64_t start, int64_t most) {
    int64_t count = min_i64(most, feed->part->count - start);
    if (count > 0) {
        feed_start(c, feed, hst_narrow(c, feed->part->rows, 0, start, count), 0);
    }
}

void classifier_apply(hst_ctx *c, const struct trainer *trainer, const struct data_part *part,
                      const struct image_input *input, logits_visitor visit, void *user) {
    struct feed feed = {.part = part, .input = input, .device = trainer->device};
    int64_t size =
        min_i64(EVALUATION_BATCH, divide_up(EVALUATION_PIXELS, input->height * input->width));
    classifier_check_input(c, &feed);
    hst_module_set_training(c, trainer->model, false);
    start_slice(c, &feed, 0, size);
    for (int64_t start = 0; start < part->count && hst_ok(c); start += size) {
        hst_scope scope = hst_no_grad_begin(c);
        struct examples batch = feed_take(c, &feed);
        start_slice(c, &feed, start + size, size);
        trainer_region_begin(c, trainer);
        visit(c, hst_forward(c, trainer->model, batch.images), batch, start, user);
        hst_scope_end(c, scope);
    }
    feed_stop(&feed);
}

static void add_up(hst_ctx *c, hst_tensor *logits, struct examples batch, int64_t start,
                   void *user) {
    (void)start;
    struct evaluation *sums = user;
    sums->loss += hst_item(c, hst_cross_entropy(c, logits, batch.labels)) * (double)batch.count;
    sums->accuracy += hst_item(c, hst_sum(c, hst_eq(c, best_classes(c, logits), batch.labels)));
}

struct evaluation classifier_evaluate(hst_ctx *c, const struct trainer *trainer,
                                      const struct data_part *part,
                                      const struct image_input *input) {
    struct evaluation sums = {0};
    struct data_part own = *part;
    if (trainer->group) {
        own.rows = hst_group_shard(c, trainer->group, part->rows);
        own.count = hst_tensor_count(c, own.rows);
    }
    classifier_apply(c, trainer, &own, input, add_up, &sums);
    double all[] = {sums.loss, sums.accuracy};
    group_sum_numbers(c, trainer->group, all, COUNT_OF(all));
    return (struct evaluation){all[0] / (double)part->count, all[1] / (double)part->count};
}
