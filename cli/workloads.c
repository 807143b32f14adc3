#include "workloads.h"

#include "classifier.h"

#include "base/compiler.h"

#include <halfstep/halfstep.h>

static const struct model_shape images = {28, 28, 10, 1};

static const struct workload workloads[] = {
    {"mlp", 256, 10, .classifier = &mlp_architecture},
    {"mlp-tiny", 32, 10, .classifier = &mlp_tiny_architecture},
    {"cnn", 128, 10, .classifier = &cnn_architecture},
    {"gpt-small", 16, 2, .gpt2 = {4, 256, 4, 256, 256}},
    {"gpt2", 4, 2, .gpt2 = {12, 768, 12, 50257, 256}},
};

const struct workload *workload_at(int index) {
    return index < COUNT_OF(workloads) ? &workloads[index] : NULL;
}

hst_module *workload_model(hst_ctx *c, const struct workload *workload) {
    return workload->classifier ? workload->classifier->build(c, images)
                                : gpt2_build(c, workload->gpt2);
}

double workload_flops(const struct workload *workload) {
    return (double)workload->batch_size * (workload->classifier
                                               ? workload->classifier->training_flops(images)
                                               : gpt2_training_flops(workload->gpt2));
}

/* The label is the brightest of the first pixels. A task that can be learnt but not memorised keeps
 * gradients of an ordinary size, where a fixed batch would drive them to denormals. */
static struct workload_batch draw_images(hst_ctx *c, int64_t count) {
    const int64_t sizes[] = {count, images.height, images.width};
    hst_tensor *pixels = hst_empty(c, sizes, COUNT_OF(sizes), HST_F32);
    hst_uniform_(c, pixels, -1, 1);
    hst_tensor *first_pixels = hst_narrow(c, hst_flatten(c, pixels, 1), 1, 0, images.classes);
    return (struct workload_batch){pixels, best_classes(c, first_pixels)};
}

static struct workload_batch draw_tokens(hst_ctx *c, int64_t count, struct gpt2_shape shape) {
    const int64_t sizes[] = {count, shape.positions + 1};
    hst_tensor *tokens = hst_randint(c, shape.vocabulary, sizes, COUNT_OF(sizes));
    return (struct workload_batch){hst_narrow(c, tokens, 1, 0, shape.positions),
                                   hst_narrow(c, tokens, 1, 1, shape.positions)};
}

struct workload_batch workload_draw(hst_ctx *c, const struct workload *workload,
                                    hst_device device) {
    struct workload_batch batch = workload->classifier
                                      ? draw_images(c, workload->batch_size)
                                      : draw_tokens(c, workload->batch_size, workload->gpt2);
    return (struct workload_batch){hst_to_device(c, batch.inputs, device),
                                   hst_to_device(c, batch.targets, device)};
}

static hst_tensor *next_token_loss(hst_ctx *c, hst_module *model, const void *argument) {
    const struct workload_batch *batch = argument;
    hst_list *inputs = hst_list_new(c);
    hst_list_append_tensor(c, inputs, NULL, batch->inputs);
    hst_list_append_tensor(c, inputs, "targets", batch->targets);
    return hst_list_tensor(c, hst_module_call(c, model, inputs), 0);
}

hst_tensor *workload_step(hst_ctx *c, const struct workload *workload, struct trainer *trainer,
                          struct workload_batch batch) {
    struct examples examples = {batch.inputs, batch.targets, workload->batch_size};
    return workload->classifier ? classifier_step(c, trainer, examples)
                                : trainer_step(c, trainer, next_token_loss, &batch);
}
