/* What `halfstep bench` can time: a model, random batches for it, and its loss. The peer in bench/
 * does the same work in PyTorch; keep the two alike. */
#ifndef CLI_WORKLOADS_H
#define CLI_WORKLOADS_H

#include "models/architecture.h"
#include "models/gpt2.h"
#include "training/trainer.h"

/* An image classifier, or else GPT-2 on sequences of all its positions. */
struct workload {
    const char *name;
    int64_t batch_size;
    int64_t warmup_steps;
    const struct architecture *classifier;
    struct gpt2_shape gpt2;
};

struct workload_batch {
    hst_tensor *inputs;
    hst_tensor *targets;
};

/* NULL past the end. */
const struct workload *workload_at(int index);

hst_module *workload_model(hst_ctx *c, const struct workload *workload);

/* The floating-point operations in the products of one step. */
double workload_flops(const struct workload *workload);

struct workload_batch workload_draw(hst_ctx *c, const struct workload *workload, hst_device device);

/* One step of training. Returns the loss. */
hst_tensor *workload_step(hst_ctx *c, const struct workload *workload, struct trainer *trainer,
                          struct workload_batch batch);

#endif
