/* A training run of any kind of model: its folder, its steps, its saves, and how it stops and
 * resumes. A command makes these calls in this order; each does nothing after an error, but for the
 * last. Without --out nothing is saved. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "recipe.h"
#include "trainer.h"

#include "data/order.h"

#include <halfstep/checkpoint.h>

#include <limits.h>

struct run_settings {
    const char *out;
    bool resume;
    bool overwrite;
    int64_t stop_after; /* 0 if not given, as is the next */
    int64_t save_every;
    double save_seconds;
};

/* clang-format off */
#define RUN_FLAGS(settings) \
    {"--out", "DIR", "keep the weights and a checkpoint in this folder", \
     .bearing = FLAG_IS_FREE, .text = &(settings)->out}, \
    {"--resume", NULL, "continue the run in --out, with its flags, or start it if there is none", \
     .bearing = FLAG_IS_FREE, .on = &(settings)->resume}, \
    {"--overwrite", NULL, "replace the run in --out", \
     .bearing = FLAG_IS_FREE, .on = &(settings)->overwrite}, \
    {"--stop-after", "N", "save and stop after step N of the planned run", \
     .bearing = FLAG_IS_FREE, .integer = &(settings)->stop_after, .least = 1}, \
    {"--save-seconds", "S", "save a checkpoint this often", "60", \
     .bearing = FLAG_IS_FREE, .positive = &(settings)->save_seconds}, \
    {"--save-every", "N", "save one every N steps instead", \
     .bearing = FLAG_IS_FREE, .integer = &(settings)->save_every, .least = 1}
/* clang-format on */

struct run_plan {
    int64_t steps;
    int64_t batch_size;
    int64_t examples; /* in an epoch */
    uint64_t seed;    /* of their order */
};

enum {
    LOSS_WINDOW = 20 /* the reported loss is the mean of this many last steps */
};

struct run {
    const struct run_settings *settings;
    const struct syntax *syntax;
    struct trainer *trainer;
    struct run_plan plan;
    struct recipe recipe;

    /* A checkpoint holds these, beside the trainer and the recipe. */
    struct data_order order;
    int64_t steps; /* skipped ones too */
    int64_t skips_in_a_row;
    double last_losses[LOSS_WINDOW];

    int64_t skipped_steps;
    int64_t steps_before; /* those that earlier processes took */
    double seconds;       /* of the others */
    bool stuck;

    int lock; /* -1 if there is none */
    const char *weights_name;
    char weights_path[PATH_MAX];
    char checkpoint_path[PATH_MAX];
    hst_checkpoint_file *resumed; /* open from run_open() to run_begin() */
    int64_t saved_steps;          /* of the folder's checkpoint; -1 if it has none of this run */
    bool has_saved_weights;
};

/* Checks the flags, locks the folder, and under --resume fills in the flags that were left out. */
void run_open(hst_ctx *c, struct run *run, const struct run_settings *settings,
              const struct syntax *syntax, const char *weights_name);

/* The policy in the file `path`. For NULL, that of the run being resumed, or NULL. */
hst_policy *run_policy(hst_ctx *c, struct run *run, const char *path);

/* Once every input is in the recipe: refuses changes to it, and loads the checkpoint or takes the
 * folder for a new run. From here on, signals wait for a save. */
void run_begin(hst_ctx *c, struct run *run, struct trainer *trainer, struct run_plan plan);

/* Takes one step on the examples of `data` that `indices` lists, and returns their mean loss. */
typedef double (*run_step)(hst_ctx *c, struct trainer *trainer, const void *data,
                           hst_tensor *indices);

/* Trains until the plan, --stop-after or a signal ends it, with periodic saves. A run that is
 * stuck ends with no error yet, so that the command can still report on it. */
void run_fit(hst_ctx *c, struct run *run, run_step step, const void *data);

/* Fails if the run is stuck, or else if `diverged`. Otherwise saves the checkpoint and the
 * weights, and says how to resume a run that has steps left. */
void run_finish(hst_ctx *c, struct run *run, bool diverged);

void run_close(hst_ctx *c, struct run *run);

/* NaN before the first step. */
double run_loss(const struct run *run);

#endif
