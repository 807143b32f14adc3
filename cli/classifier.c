#include "classifier.h"

#include "base/compiler.h"

#include <halfstep/halfstep.h>

enum {
    EVALUATION_BATCH = 256
};

static hst_tensor *cross_entropy(hst_ctx *c, hst_module *model, const void *batch) {
    const struct examples *examples = batch;
    return hst_cross_entropy(c, hst_forward(c, model, examples->images), examples->labels);
}

double classifier_step(hst_ctx *c, struct trainer *trainer, struct examples batch) {
    return trainer_step(c, trainer, cross_entropy, &batch);
}

hst_tensor *best_classes(hst_ctx *c, hst_tensor *scores) {
    return hst_argmax(c, scores, &(int64_t){1});
}

struct evaluation classifier_evaluate(hst_ctx *c, const struct trainer *trainer,
                                      const struct examples *all) {
    double loss = 0;
    double correct = 0;
    hst_module_set_training(c, trainer->model, false);
    for (int64_t start = 0; start < all->count && hst_ok(c); start += EVALUATION_BATCH) {
        hst_scope scope = hst_no_grad_begin(c);
        trainer_region_begin(c, trainer);
        struct examples batch = examples_slice(
            c, all, start, min_i64(EVALUATION_BATCH, all->count - start), trainer->device);
        hst_tensor *logits = hst_forward(c, trainer->model, batch.images);
        loss += hst_item(c, hst_cross_entropy(c, logits, batch.labels)) * (double)batch.count;
        correct += hst_item(c, hst_sum(c, hst_eq(c, best_classes(c, logits), batch.labels)));
        hst_scope_end(c, scope);
    }
    hst_module_set_training(c, trainer->model, true);
    return (struct evaluation){loss / (double)all->count, correct / (double)all->count};
}
