/* A training run of any kind of model: its folder, its steps, its saves, and how it stops and
 * resumes. The calls come in the order of this file, and each does nothing after an error, but for
 * the last. With no folder nothing is saved.
 *
 * Messages name a setting by the command's flag. */
#ifndef TRAINING_RUN_H
#define TRAINING_RUN_H

#include "data/order.h"
#include "training/recipe.h"
#include "training/trainer.h"

#include <halfstep/checkpoint.h>

#include <limits.h>

struct run_settings {
    const char *out;
    bool resume;
    bool overwrite;
    int64_t stop_after; /* 0 if not given, as is the next */
    int64_t save_every;
    double save_seconds;
    hst_group *group; /* or NULL. Its rank 0 alone writes; the others only read, to resume. */
};

struct run_plan {
    int64_t steps;
    int64_t batch_size;
    int64_t examples; /* in an epoch */
    uint64_t seed;    /* of their order */
};

/* What a kind of model brings to its run. */
struct run_task {
    /* Takes one step on the examples that `indices` lists, and returns their mean loss. */
    hst_tensor *(*step)(hst_ctx *c, struct trainer *trainer, void *data, hst_tensor *indices);

    /* Writes the result into `folder`, the weights last. NULL writes the weights alone. */
    void (*write)(hst_ctx *c, const struct trainer *trainer, void *data, const char *folder);

    void *data;
};

enum {
    LOSS_WINDOW = 20 /* the reported loss is the mean of this many last steps */
};

struct run {
    struct run_settings settings;
    struct trainer *trainer;
    struct run_plan plan;
    struct run_task task;
    struct recipe recipe;

    /* A checkpoint holds these, beside the trainer and the recipe. */
    struct data_order order;
    int64_t steps; /* skipped ones too */
    int64_t skips_in_a_row;
    double last_losses[LOSS_WINDOW];

    int64_t skipped_steps;
    int64_t steps_before; /* those that earlier processes took */
    int64_t samples;      /* in the others */
    double seconds;       /* of those, with their saves */
    bool stuck;

    /* A device's last steps, which the figures above do not count yet. The tensors are retained. */
    hst_tensor *unread_losses[LOSS_WINDOW], *unread_skips[LOSS_WINDOW];
    int unread_count;

    hst_tensor *bad_batch; /* under a census, the last whose loss was not finite; retained */

    int lock;         /* -1 if there is none */
    int made_folders; /* as folder_make() counts them */
    const char *weights_name;
    char checkpoint_path[PATH_MAX];
    hst_checkpoint_file *resumed; /* open from run_open() to run_begin() */
    int64_t saved_steps;          /* of the folder's checkpoint; -1 if it has none of this run */
    int64_t steps_of_next_save;
    double seconds_of_next_save;
    bool has_saved_weights;
    char rescue_folder[PATH_MAX]; /* has the checkpoint that the folder could not take; or empty */
};

/* Locks the folder, and reads the recipe of a run that is to be resumed. `command` names the kind
 * of run, and `weights_name` is the file of its result. */
void run_open(hst_ctx *c, struct run *run, struct run_settings settings, const char *command,
              const char *weights_name);

/* Whether there is a folder, and this is the process that writes it. */
bool run_writes(const struct run *run);

/* Records `policy` in the recipe and returns it. For NULL, that of the run being resumed, if any.
 */
hst_policy *run_policy(hst_ctx *c, struct run *run, hst_policy *policy);

/* Fails if anything in the recipe so far differs from that of the run being resumed. */
void run_refuse_changes(hst_ctx *c, const struct run *run);

/* The steps in so many epochs, up to `max_steps`. Either may be 0, for no limit. */
int64_t run_count_steps(int64_t examples, int64_t batch_size, int64_t epochs, int64_t max_steps);

/* Once the recipe is whole: refuses changes to it, and loads the checkpoint or takes the folder for
 * a new run. */
void run_begin(hst_ctx *c, struct run *run, struct trainer *trainer, struct run_plan plan,
               struct run_task task);

/* The step after which this process stops. */
int64_t run_last_step(const struct run *run);

/* False after an error, and once the run is stuck. That is no error yet, so that the caller can
 * still report on it. */
bool run_has_steps(hst_ctx *c, const struct run *run);

/* On a device it only queues the step, and waits at every LOSS_WINDOW-th and at the last. */
void run_step(hst_ctx *c, struct run *run);

/* Waits for the queued steps, so that the losses and the counts of skips are up to date. */
void run_catch_up(hst_ctx *c, struct run *run);

/* Call it after each step. A save that fails is only warned of. */
void run_save_if_due(hst_ctx *c, struct run *run);

/* Call it after the last step, and before any test that may take long. */
void run_pause(hst_ctx *c, struct run *run);

/* Fails if the run is stuck, or else if `diverged`. Otherwise saves the checkpoint and the result.
 */
void run_finish(hst_ctx *c, struct run *run, bool diverged);

void run_close(hst_ctx *c, struct run *run);

/* NaN before the first step. */
double run_loss(const struct run *run);

/* The loss of the last step, or of one `back` steps before it, within LOSS_WINDOW. */
double run_recent_loss(const struct run *run, int64_t back);

#endif
