/* What `train` and `finetune` share: most of their flags, their start, and their result's keys. */
#ifndef CLI_TRAINING_COMMAND_H
#define CLI_TRAINING_COMMAND_H

#include "doctor.h"
#include "profiling.h"
#include "ranks.h"
#include "run_flags.h"
#include "trainer_flags.h"
#include "watch.h"

struct training_flags {
    struct trainer_flags trainer;
    struct run_settings run;
    struct profiling_settings profiling;
    int64_t epochs, max_steps; /* 0 if not given */
    bool trace, doctor;
};

/* The other arguments give the defaults in which the commands differ. */
/* clang-format off */
#define TRAINING_FLAGS(flags, usual_epochs, usual_lr, usual_clip_norm, usual_precision) \
    {"--epochs", "N", "passes over the data; --max-steps alone takes as many as it needs", \
     usual_epochs, .integer = &(flags)->epochs, .least = 1, .most = INT32_MAX}, \
    {"--max-steps", "N", "plan a run of at most this many steps", \
     .integer = &(flags)->max_steps, .least = 1}, \
    {"--lr", "RATE", "the highest learning rate", usual_lr, .positive = &(flags)->trainer.lr}, \
    {"--clip-norm", "NORM", "the greatest global norm of the gradients, or 0 for any", \
     usual_clip_norm, .amount = &(flags)->trainer.clip_norm}, \
    {"--seed", "N", "fixes new weights, the order of the data and all other draws", "0", \
     .integer = &(flags)->trainer.seed}, \
    PRECISION_FLAG(&(flags)->trainer, usual_precision), \
    LEVEL_FLAGS(&(flags)->trainer), \
    /* A run keeps the policy's contents, not its path. */ \
    {"--policy", "FILE", "an autocast policy, as JSON, which may also set the level", \
     .bearing = FLAG_IS_FREE, .text = &(flags)->trainer.policy}, \
    RUN_FLAGS(&(flags)->run), \
    DEVICE_FLAGS(&(flags)->trainer), \
    RANK_FLAGS(&(flags)->trainer), \
    DOCTOR_FLAG(&(flags)->doctor), \
    TRACE_FLAG(&(flags)->trace), \
    PROFILING_FLAGS(&(flags)->profiling), \
    JSON_FLAG(&(flags)->trainer)
/* clang-format on */

/* After parsing: exits with EXIT_USAGE if the flags do not go together, and then joins any other
 * ranks and opens the device. */
void training_start(hst_ctx *c, struct training_flags *flags, const struct syntax *syntax);

/* Gives the trainer the profile and the census that the flags ask for. */
struct profiling training_observe(hst_ctx *c, const struct training_flags *flags,
                                  struct trainer *trainer);

/* Prints the line that sums the steps up, or with --json one object, which ends with the keys of
 * `own`. It takes that over. */
void training_report(hst_ctx *c, const struct training_flags *flags, const char *model,
                     const struct run *run, json_t *own);

#endif
