#include "trainer.h"

#include "base/compiler.h"
#include "base/pool.h"

#include <halfstep/halfstep.h>

enum {
    EVALUATION_BATCH = 256
};

static const hst_dtype precisions[] = {HST_F32, HST_F16, HST_BF16};

static const char *precision_name(int index) {
    return index < COUNT_OF(precisions) ? hst_dtype_name(precisions[index]) : NULL;
}

struct flag trainer_precision_flag(struct trainer_settings *settings) {
    return (struct flag){"--precision",
                         "TYPE",
                         "the type of products",
                         "f16",
                         .choice = &settings->precision,
                         .choices = precision_name};
}

struct flag trainer_threads_flag(struct trainer_settings *settings) {
    return (struct flag){"--threads",
                         "N",
                         "threads to use (default: one for each processor)",
                         .integer = &settings->threads,
                         .least = 1,
                         .most = POOL_MAX_THREADS};
}

struct flag trainer_json_flag(struct trainer_settings *settings) {
    return (struct flag){"--json", NULL, "print the result as one JSON object",
                         .on = &settings->json};
}

struct trainer trainer_new(hst_ctx *c, const struct trainer_settings *settings,
                           const struct architecture *architecture, struct model_shape shape,
                           double lr) {
    hst_set_threads(c, settings->threads);
    struct trainer trainer = {.precision = precisions[settings->precision]};
    trainer.model = architecture->build(c, shape);
    trainer.optim = hst_optim_adamw(c, hst_module_parameters(c, trainer.model), lr);
    /* bf16 has the range of f32, so only f16 needs its gradients scaled. */
    if (trainer.precision == HST_F16) {
        trainer.scaler = hst_scaler_new(c);
        trainer.optim = hst_optim_scaled(c, trainer.optim, trainer.scaler);
    }
    return trainer;
}

double trainer_step(hst_ctx *c, const struct trainer *trainer, struct examples batch) {
    hst_scope step = hst_scope_begin(c);

    hst_scope forward = hst_autocast_begin(c, trainer->precision);
    hst_tensor *logits = hst_forward(c, trainer->model, batch.images);
    hst_tensor *loss = hst_scope_return(c, forward, hst_cross_entropy(c, logits, batch.labels));

    hst_optim_backward_step(c, trainer->optim, loss);
    double value = hst_item(c, loss);
    hst_scope_end(c, step);
    return value;
}

hst_tensor *best_classes(hst_ctx *c, hst_tensor *scores) {
    return hst_argmax(c, scores, &(int64_t){1});
}

struct evaluation trainer_evaluate(hst_ctx *c, const struct trainer *trainer,
                                   const struct examples *all) {
    double loss = 0;
    double correct = 0;
    hst_module_set_training(c, trainer->model, false);
    for (int64_t start = 0; start < all->count && hst_ok(c); start += EVALUATION_BATCH) {
        hst_scope scope = hst_no_grad_begin(c);
        hst_autocast_begin(c, trainer->precision);
        struct examples batch =
            examples_slice(c, all, start, min_i64(EVALUATION_BATCH, all->count - start));
        hst_tensor *logits = hst_forward(c, trainer->model, batch.images);
        loss += hst_item(c, hst_cross_entropy(c, logits, batch.labels)) * (double)batch.count;
        correct += hst_item(c, hst_sum(c, hst_eq(c, best_classes(c, logits), batch.labels)));
        hst_scope_end(c, scope);
    }
    hst_module_set_training(c, trainer->model, true);
    return (struct evaluation){loss / (double)all->count, correct / (double)all->count};
}
