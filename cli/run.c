#include "run.h"

#include "clock.h"
#include "interrupt.h"
#include "io/folder.h"
#include "output.h"
#include "progress.h"
#include "saves.h"

#include "core/context.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_SKIPS_IN_A_ROW = 50, /* with no scaler, which has a like rule of its own */
    PAUSE_PER_SAVE = 20,      /* saves by time take at most about one part in this many */
};

static void check_flags(const struct syntax *syntax) {
    const char *const need_folder[] = {"--resume", "--overwrite", "--stop-after", "--save-seconds",
                                       "--save-every"};
    for (int i = 0; i < COUNT_OF(need_folder); i++) {
        flags_require(syntax, need_folder[i], "--out");
    }
    flags_exclude(syntax, "--resume", "--overwrite");
    flags_exclude(syntax, "--save-seconds", "--save-every");
}

static void refuse_changes(hst_ctx *c, const struct run *run) {
    if (run->recipe.changes > 0) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "cannot resume the run in %s with %s; undo %s, or start afresh in another "
                     "--out or with --overwrite",
                     run->settings->out, run->recipe.changes > 1 ? "these changes" : "this change",
                     run->recipe.changes > 1 ? "them" : "it");
    }
}

void run_open(hst_ctx *c, struct run *run, const struct run_settings *settings,
              const struct syntax *syntax, const char *weights_name) {
    *run = (struct run){.settings = settings,
                        .syntax = syntax,
                        .weights_name = weights_name,
                        .lock = -1,
                        .saved_steps = -1};
    check_flags(syntax);
    if (!settings->out) {
        return;
    }
    folder_file(c, settings->out, RUN_CHECKPOINT_NAME, run->checkpoint_path);
    folder_file(c, settings->out, weights_name, run->weights_path);
    run->lock = folder_lock(c, settings->out);
    folder_try_file(c, run->checkpoint_path);
    folder_try_file(c, run->weights_path);
    if (!hst_ok(c) || settings->overwrite) {
        return;
    }

    bool has_checkpoint = access(run->checkpoint_path, F_OK) == 0;
    if (has_checkpoint && settings->resume) {
        saves_open(c, run);
        refuse_changes(c, run);
    } else if (has_checkpoint) {
        context_fail(c, HST_ERR_STATE, NULL,
                     "%s holds a run already; add --resume to continue it or --overwrite to "
                     "replace it, or choose another --out",
                     settings->out);
    } else if (access(run->weights_path, F_OK) == 0) {
        context_fail(c, HST_ERR_STATE, NULL,
                     "%s holds %s, but no checkpoint to resume; use --overwrite to replace it, or "
                     "choose another --out",
                     settings->out, weights_name);
    }
}

hst_policy *run_policy(hst_ctx *c, struct run *run, const char *path) {
    const char *saved = recipe_recall(&run->recipe, "--policy");
    if (!hst_ok(c) || (!path && !saved)) {
        return NULL;
    }
    hst_policy *policy = path ? hst_policy_load(c, path) : hst_policy_parse(c, saved);
    if (policy) {
        /* On one line, for the message that shows a change. */
        json_t *document = json_loads(hst_policy_text(c, policy), 0, NULL);
        char *line = json_dumps(document, 0);
        if (!line) {
            context_fail(c, HST_ERR_NO_MEMORY, NULL, "out of memory for recording the policy");
        }
        recipe_add_input(c, &run->recipe, "--policy", line);
        free(line);
        json_decref(document);
    }
    return policy;
}

/* The old weights go only once the new checkpoint has proved that the folder can be written. */
static void take_folder(hst_ctx *c, struct run *run) {
    struct error failure = saves_update(c, run);
    if (failure.status != HST_OK) {
        hst_error_set(c, failure.status, failure.message);
    } else if (hst_ok(c)) {
        unlink(run->weights_path);
    }
}

void run_begin(hst_ctx *c, struct run *run, struct trainer *trainer, struct run_plan plan) {
    run->trainer = trainer;
    run->plan = plan;
    run->order = (struct data_order){.seed = plan.seed, .count = plan.examples};
    refuse_changes(c, run);
    if (!hst_ok(c) || !run->settings->out) {
        return;
    }
    recipe_add_flags(c, &run->recipe, run->syntax);
    interrupt_defer();
    if (run->resumed) {
        saves_load(c, run);
        run->steps_before = run->steps;
        run->skipped_steps = hst_optim_skipped_steps(c, trainer->optim);
    } else {
        take_folder(c, run);
    }
}

double run_loss(const struct run *run) {
    int64_t count = min_i64(run->steps, LOSS_WINDOW);
    double sum = 0;
    for (int64_t i = 0; i < count; i++) {
        sum += run->last_losses[i];
    }
    return fabs(sum / (double)count); /* x86 makes NaNs that would print as "-nan" */
}

/* Returns the number of examples in the step. */
static int64_t take_step(hst_ctx *c, struct run *run, run_step step, const void *data) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *indices = data_order_next(c, &run->order, run->plan.batch_size);
    int64_t samples = hst_tensor_count(c, indices);
    run->last_losses[run->steps++ % LOSS_WINDOW] = step(c, run->trainer, data, indices);
    hst_scope_end(c, scope);

    int64_t skipped_steps = hst_optim_skipped_steps(c, run->trainer->optim);
    run->skips_in_a_row = skipped_steps > run->skipped_steps ? run->skips_in_a_row + 1 : 0;
    run->skipped_steps = skipped_steps;
    run->stuck = run->trainer->scaler ? hst_scaler_is_stuck(c, run->trainer->scaler)
                                      : run->skips_in_a_row >= MOST_SKIPS_IN_A_ROW;
    return samples;
}

static struct progress_figures figures_of(hst_ctx *c, const struct run *run, int64_t samples) {
    return (struct progress_figures){
        .steps = run->steps,
        .samples = samples,
        .skipped_steps = run->skipped_steps,
        .loss = run_loss(run),
        .scale = run->trainer->scaler ? hst_scaler_get_scale(c, run->trainer->scaler) : 0,
    };
}

/* When the next periodic save is due. */
struct appointment {
    int64_t steps;
    double time;
};

static struct appointment next_save(const struct run *run, double seconds_of_last_save) {
    const struct run_settings *settings = run->settings;
    if (!settings->out) {
        return (struct appointment){INT64_MAX, INFINITY};
    }
    if (settings->save_every) {
        int64_t last_multiple = run->steps - run->steps % settings->save_every;
        return (struct appointment){last_multiple + settings->save_every, INFINITY};
    }
    double pause = fmax(settings->save_seconds, PAUSE_PER_SAVE * seconds_of_last_save);
    return (struct appointment){INT64_MAX, clock_seconds() + pause};
}

/* A save waits for a step that is applied, so a run that gets stuck keeps a checkpoint from before
 * its skips began. */
static void save_if_due(hst_ctx *c, struct run *run, struct appointment *due,
                        struct progress *progress) {
    double start = clock_seconds();
    if (run->skips_in_a_row > 0 || (run->steps < due->steps && start < due->time)) {
        return;
    }
    struct error failure = saves_update(c, run);
    if (failure.status != HST_OK) {
        progress_end(progress);
        context_warn(c, NULL, "%s; training goes on, but the checkpoint is still of step %" PRId64,
                     failure.message, run->saved_steps);
    }
    *due = next_save(run, clock_seconds() - start);
}

static void say_where_it_starts(const struct run *run, int64_t last_step) {
    if (run->steps == run->plan.steps) {
        fprintf(stderr, "the run in %s has taken all its %" PRId64 " steps\n", run->settings->out,
                run->steps);
    } else if (run->steps >= last_step) {
        fprintf(stderr,
                "the run is at step %" PRId64 " already, and --stop-after counts from its "
                "start\n",
                run->steps);
    } else if (run->steps > 0) {
        fprintf(stderr, "resuming after step %" PRId64 " of %" PRId64 "\n", run->steps,
                run->plan.steps);
    } else if (run->settings->resume) {
        fprintf(stderr, "%s holds no steps yet, so the run starts at its first\n",
                run->settings->out);
    }
}

void run_fit(hst_ctx *c, struct run *run, run_step step, const void *data) {
    if (!hst_ok(c)) {
        return;
    }
    int64_t stop_after = run->settings->stop_after;
    int64_t last_step = stop_after ? min_i64(stop_after, run->plan.steps) : run->plan.steps;
    say_where_it_starts(run, last_step);

    struct progress progress = progress_begin(run->steps, run->plan.steps);
    struct appointment due = next_save(run, 0);
    int64_t samples = 0;
    while (run->steps < last_step && !run->stuck && !interrupt_pending() && hst_ok(c)) {
        samples += take_step(c, run, step, data);
        bool is_last = run->stuck || run->steps == last_step;
        if (hst_ok(c) && (is_last || progress_is_due(&progress, run->steps))) {
            progress_show(&progress, figures_of(c, run, samples));
        }
        if (!is_last) {
            save_if_due(c, run, &due, &progress);
        }
    }
    progress_end(&progress);
    run->seconds = clock_seconds() - progress.started;

    if (interrupt_pending()) {
        fputs("interrupted, so saving; another Ctrl-C quits at once\n", stderr);
    }
    /* Testing may take long, so it should not come first. If this fails, run_finish() tries again.
     */
    if (run->settings->out && run->skips_in_a_row == 0) {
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
        context_fail(c, HST_ERR_GRADIENT, NULL,
                     "training diverged: the test loss is not finite; %s", advice);
    } else if (run->settings->out) {
        saves_finish(c, run);
    }
    if (hst_ok(c) && run->steps < run->plan.steps) {
        fprintf(stderr, "stopped after step %" PRId64 " of %" PRId64 "; continue with:\n",
                run->steps, run->plan.steps);
        output_resume_command(run->syntax, run->settings->out);
    }
}

void run_close(hst_ctx *c, struct run *run) {
    /* A run that failed with nothing to show does not stand in the way of the next try. */
    if (!hst_ok(c) && run->saved_steps == 0 && !run->has_saved_weights) {
        unlink(run->checkpoint_path);
    }
    if (run->lock >= 0) {
        close(run->lock);
    }
    data_order_release(&run->order);
    recipe_free(&run->recipe);
}
