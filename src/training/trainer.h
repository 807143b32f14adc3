/* A model of any kind with its optimizer, in the precision that the user chose. Training,
 * fine-tuning and the benchmark take the very same step. */
#ifndef TRAINING_TRAINER_H
#define TRAINING_TRAINER_H

#include <halfstep/autocast.h>
#include <halfstep/distributed.h>
#include <halfstep/doctor.h>
#include <halfstep/profiler.h>
#include <halfstep/trace.h>

struct trainer_settings {
    hst_device device;
    hst_dtype precision;
    hst_level level;    /* HST_LEVEL_NONE for the policy's */
    hst_policy *policy; /* or NULL */
    bool compact;
    double lr;
    double clip_norm; /* 0 for none */
    uint64_t seed;
    hst_group *group;   /* NULL for a process alone */
    hst_dtype exchange; /* what gradients travel between its ranks in */
};

/* The handles belong to the scope that was innermost at trainer_new(). */
struct trainer {
    hst_device device;
    hst_dtype precision;
    const char *level; /* "O1" or "O2" */
    char mode[32];     /* such as "f16" or "bf16 at O2", for people */
    hst_policy *policy;
    hst_module *model;
    hst_list *trained; /* the parameters that are not frozen */
    hst_optim *optim;
    hst_scaler *scaler; /* NULL unless the precision is f16 */
    hst_group *group;
    hst_dtype exchange;
    hst_replica *replica; /* NULL for a process alone */

    /* The caller may set these at any time. */
    hst_trace *trace;     /* takes in each forward and backward */
    hst_profile *profile; /* takes in each step */
    hst_census *census;   /* likewise */

    bool only_examines; /* a step diagnoses its batch and gives no loss */
    hst_report *report; /* of the last diagnosis, retained; run_close() releases it */
};

/* Takes a model whose trained parameters are f32, moves it to the device, and converts it if the
 * level asks for that. */
struct trainer trainer_new(hst_ctx *c, struct trainer_settings settings, hst_module *model);

/* What its kernels are, for people: the CPU's instruction set, or the device's backend. */
const char *trainer_kernels(hst_ctx *c, const struct trainer *trainer);

/* How many ops the device has handed to the CPU. It warns if there are any. */
int64_t trainer_check_fallback(hst_ctx *c, const struct trainer *trainer);

/* Opens the autocast region that the model runs in. */
hst_scope trainer_region_begin(hst_ctx *c, const struct trainer *trainer);

/* The model's mean loss on a batch. */
typedef hst_tensor *(*trainer_loss)(hst_ctx *c, hst_module *model, const void *batch);

/* A batch, and how many losses its mean is of: examples or tokens. */
struct micro_batch {
    const void *batch;
    int64_t weight;
};

/* Forward and backward on each part, then AdamW, as if they were one batch. Returns its loss,
 * on the device, for which it does not wait.
 *
 * The parts of all ranks are one batch, and a rank may have none. They do wait for each other. */
hst_tensor *trainer_accumulate(hst_ctx *c, struct trainer *trainer, trainer_loss loss,
                               const struct micro_batch *parts, int64_t count);

static inline hst_tensor *trainer_step(hst_ctx *c, struct trainer *trainer, trainer_loss loss,
                                       const void *batch) {
    return trainer_accumulate(c, trainer, loss, &(struct micro_batch){batch, 1}, 1);
}

/* The count of skipped steps as it is now, on the device. */
hst_tensor *trainer_skipped_steps(hst_ctx *c, const struct trainer *trainer);

/* A tensor of the model's state as it is saved: in f32 if it is a float, and from its master where
 * it has one. */
hst_tensor *trainer_weight(hst_ctx *c, const struct trainer *trainer, const char *name);

/* Writes all of those as a safetensors file, with a copy of only one at a time. */
void trainer_write_weights(hst_ctx *c, const struct trainer *trainer, const char *path);

#endif
