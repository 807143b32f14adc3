#include "training/run.h"

#include "base/clock.h"
#include "io/folder.h"
#include "io/json.h"
#include "training/ranks.h"
#include "training/saves.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_SKIPS_IN_A_ROW = 50, /* with no scaler, which has a like rule of its own */
    PAUSE_PER_SAVE = 20,      /* saves by time take at most about one part in this many */
};

bool run_writes(const struct run *run) {
    return run->settings.out && group_leads(run->settings.group);
}

void run_refuse_changes(hst_ctx *c, const struct run *run) {
    const struct recipe *recipe = &run->recipe;
    if (recipe->change_count > 0) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "cannot resume the run in %s; undo %s, or start afresh in another --out or "
                     "with --overwrite:%s",
                     run->settings.out, recipe->change_count > 1 ? "these changes" : "this change",
                     recipe->changes.bytes ? recipe->changes.bytes : "");
    }
}

static void open_folder(hst_ctx *c, struct run *run) {
    const struct run_settings settings = run->settings;
    const char *weights_name = run->weights_name;
    char weights_path[PATH_MAX];
    bool has_weights = folder_has(c, settings.out, weights_name, weights_path);
    bool writes = group_leads(settings.group);
    run->made_folders = writes ? folder_make(c, settings.out) : 0;
    run->lock = writes ? folder_lock(c, settings.out) : -1;
    bool has_checkpoint = folder_has(c, settings.out, RUN_CHECKPOINT_NAME, run->checkpoint_path);
    if (writes) {
        folder_try_file(c, run->checkpoint_path);
        folder_try_file(c, weights_path);
    }
    if (!hst_ok(c) || settings.overwrite) {
        return;
    }
    if (has_checkpoint && settings.resume) {
        saves_open(c, run);
    } else if (has_checkpoint) {
        context_fail(c, HST_ERR_STATE, NULL,
                     "%s holds a run already; add --resume to continue it or --overwrite to "
                     "replace it, or choose another --out",
                     settings.out);
    } else if (has_weights) {
        context_fail(c, HST_ERR_STATE, NULL,
                     "%s holds %s, but no checkpoint to resume; use --overwrite to replace it, or "
                     "choose another --out",
                     settings.out, weights_name);
    }
}

void run_open(hst_ctx *c, struct run *run, struct run_settings settings, const char *command,
              const char *weights_name) {
    *run = (struct run){
        .settings = settings, .weights_name = weights_name, .lock = -1, .saved_steps = -1};
    recipe_init(c, &run->recipe, command);

    /* The other ranks look only once rank 0 has taken its trial files away. */
    if (settings.out && group_leads(settings.group)) {
        open_folder(c, run);
    }
    group_agree(c, settings.group);
    if (settings.out && !group_leads(settings.group)) {
        open_folder(c, run);
    }
    run_compare_folders(c, run);
}

hst_policy *run_policy(hst_ctx *c, struct run *run, hst_policy *policy) {
    const char *saved = recipe_recall(&run->recipe, "--policy");
    policy = policy || !saved ? policy : hst_policy_parse(c, saved);
    const char *text = policy ? hst_policy_json(c, policy) : NULL;
    if (text) {
        /* On one line, for the message that shows a change. */
        json_t *document = parse_json_object(c, "--policy", "text", text, strlen(text));
        char *line = print_json(c, "--policy", document);
        recipe_add(c, &run->recipe, "--policy", line);
        free(line);
        json_decref(document);
    }
    return policy;
}

int64_t run_count_steps(int64_t examples, int64_t batch_size, int64_t epochs, int64_t max_steps) {
    int64_t of_epochs = 0;
    if (!epochs || __builtin_mul_overflow(epochs, divide_up(examples, batch_size), &of_epochs)) {
        of_epochs = INT64_MAX;
    }
    return max_steps ? min_i64(of_epochs, max_steps) : of_epochs;
}

/* The old weights go only once the new checkpoint has proved that the folder can be written. */
static void take_folder(hst_ctx *c, struct run *run) {
    struct error failure = saves_update(c, run);
    char weights_path[PATH_MAX];
    if (failure.status != HST_OK) {
        hst_error_set(c, failure.status, failure.message);
    } else if (folder_has(c, run->settings.out, run->weights_name, weights_path)) {
        unlink(weights_path);
    }
}

static void plan_next_save(struct run *run, double seconds_of_last_save) {
    const struct run_settings *settings = &run->settings;
    run->steps_of_next_save = INT64_MAX;
    run->seconds_of_next_save = INFINITY;
    if (run_writes(run) && settings->save_every) {
        int64_t last_multiple = run->steps - run->steps % settings->save_every;
        run->steps_of_next_save = last_multiple + settings->save_every;
    } else if (run_writes(run)) {
        run->seconds_of_next_save =
            run->seconds + fmax(settings->save_seconds, PAUSE_PER_SAVE * seconds_of_last_save);
    }
}

void run_begin(hst_ctx *c, struct run *run, struct trainer *trainer, struct run_plan plan,
               struct run_task task) {
    run->trainer = trainer;
    run->plan = plan;
    run->task = task;
    run->order = (struct data_order){.seed = plan.seed, .count = plan.examples};
    if (trainer->exchange != HST_F32) {
        recipe_note(c, &run->recipe, "--exchange", hst_dtype_name(trainer->exchange));
    }
    run_refuse_changes(c, run);
    run_compare_ranks(c, run);
    if (hst_ok(c) && run->resumed) {
        saves_load(c, run);
        run->steps_before = run->steps;
        run->skipped_steps = hst_optim_skipped_steps(c, trainer->optim);
    } else if (hst_ok(c) && run_writes(run)) {
        take_folder(c, run);
    }
    plan_next_save(run, 0);
}

double run_loss(const struct run *run) {
    int64_t count = min_i64(run->steps, LOSS_WINDOW);
    double sum = 0;
    for (int64_t i = 0; i < count; i++) {
        sum += run->last_losses[i];
    }
    return fabs(sum / (double)count); /* x86 makes NaNs that would print as "-nan" */
}

double run_recent_loss(const struct run *run, int64_t back) {
    return run->last_losses[(run->steps - 1 - back) % LOSS_WINDOW];
}

int64_t run_last_step(const struct run *run) {
    int64_t stop_after = run->settings.stop_after;
    return stop_after ? min_i64(stop_after, run->plan.steps) : run->plan.steps;
}

bool run_has_steps(hst_ctx *c, const struct run *run) {
    return hst_ok(c) && !run->stuck && run->steps < run_last_step(run);
}

static void forget_unread(struct run *run) {
    for (; run->unread_count > 0; run->unread_count--) {
        hst_release(run->unread_losses[run->unread_count - 1]);
        hst_release(run->unread_skips[run->unread_count - 1]);
    }
}

void run_catch_up(hst_ctx *c, struct run *run) {
    if (run->unread_count == 0) {
        return;
    }
    double start = clock_seconds();
    for (int i = 0; i < run->unread_count; i++) {
        int64_t step = run->steps - run->unread_count + i;
        run->last_losses[step % LOSS_WINDOW] = hst_item(c, run->unread_losses[i]);
        int64_t skipped_steps = run->skipped_steps;
        hst_tensor_read(c, run->unread_skips[i], &skipped_steps, 1, HST_I64);
        run->skips_in_a_row = skipped_steps > run->skipped_steps ? run->skips_in_a_row + 1 : 0;
        run->skipped_steps = skipped_steps;
    }
    forget_unread(run);
    run->stuck = run->trainer->scaler ? hst_scaler_is_stuck(c, run->trainer->scaler)
                                      : run->skips_in_a_row >= MOST_SKIPS_IN_A_ROW;
    run->seconds += clock_seconds() - start;
}

void run_step(hst_ctx *c, struct run *run) {
    if (!hst_ok(c)) {
        return;
    }
    double start = clock_seconds();
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *indices = data_order_next(c, &run->order, run->plan.batch_size);
    run->samples += hst_tensor_count(c, indices);
    run->unread_losses[run->unread_count] =
        hst_retain(run->task.step(c, run->trainer, run->task.data, indices));
    run->unread_skips[run->unread_count++] = hst_retain(trainer_skipped_steps(c, run->trainer));
    run->steps++;
    if (run->trainer->census && !isfinite(hst_item(c, run->unread_losses[run->unread_count - 1]))) {
        hst_release(run->bad_batch);
        run->bad_batch = hst_retain(hst_clone(c, indices));
    }
    hst_scope_end(c, scope);
    run->seconds += clock_seconds() - start;
    if (run->trainer->device == HST_CPU || run->trainer->replica ||
        run->unread_count == LOSS_WINDOW || !run_has_steps(c, run)) {
        run_catch_up(c, run);
    }
}

/* A save waits for a step that is applied, so a run that gets stuck keeps a checkpoint from before
 * its skips began. */
void run_save_if_due(hst_ctx *c, struct run *run) {
    bool is_due =
        run->steps >= run->steps_of_next_save || run->seconds >= run->seconds_of_next_save;
    if (is_due) {
        run_catch_up(c, run);
    }
    if (!is_due || run->skips_in_a_row > 0 || !run_has_steps(c, run)) {
        return;
    }
    double start = clock_seconds();
    struct error failure = saves_update(c, run);
    if (failure.status != HST_OK) {
        context_warn(c, NULL, "%s; training goes on, but the checkpoint is still of step %" PRId64,
                     failure.message, run->saved_steps);
    }
    double seconds = clock_seconds() - start;
    run->seconds += seconds;
    plan_next_save(run, seconds);
}

/* If this fails, run_finish() tries again. */
void run_pause(hst_ctx *c, struct run *run) {
    run_catch_up(c, run);
    if (run_writes(run) && run->skips_in_a_row == 0) {
        saves_update(c, run);
    }
}

static void fail_as_stuck(hst_ctx *c, const struct run *run, const char *advice) {
    char kept[64] = "";
    if (run->saved_steps > 0) {
        snprintf(kept, sizeof kept, " (the checkpoint of step %" PRId64 " is kept)",
                 run->saved_steps);
    }
    context_fail(c, HST_ERR_GRADIENT, NULL,
                 "%s is stuck at step %" PRId64 ": the last %" PRId64
                 " steps were skipped, as their %s not finite; %s%s",
                 run->trainer->scaler ? "the gradient scaler" : "training", run->steps,
                 run->skips_in_a_row, isfinite(run_loss(run)) ? "gradients were" : "loss was",
                 advice, kept);
}

void run_finish(hst_ctx *c, struct run *run, bool diverged) {
    if (!hst_ok(c)) {
        return;
    }
    const char *advice = run->trainer->scaler
                             ? "try a lower --lr, or --precision bf16 for its range"
                             : "try a lower --lr";
    if (run->stuck) {
        fail_as_stuck(c, run, advice);
    } else if (diverged) {
        context_fail(c, HST_ERR_GRADIENT, NULL, "training diverged: the loss is not finite; %s",
                     advice);
    } else if (run_writes(run)) {
        saves_finish(c, run);
    }
}

void run_close(hst_ctx *c, struct run *run) {
    /* A run that failed with nothing to show does not stand in the way of the next try. */
    if (!hst_ok(c) && run_writes(run) && run->saved_steps == 0 && !run->has_saved_weights) {
        unlink(run->checkpoint_path);
    }
    if (run->lock >= 0) {
        folder_unmake(run->settings.out, hst_ok(c) ? 0 : run->made_folders);
        close(run->lock);
    }
    hst_release(run->bad_batch);
    hst_release(run->trainer ? run->trainer->report : NULL);
    forget_unread(run);
    data_order_release(&run->order);
    recipe_free(&run->recipe);
}
