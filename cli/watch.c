#include "watch.h"

#include "doctor.h"
#include "interrupt.h"
#include "output.h"
#include "progress.h"
#include "ranks.h"

#include "io/folder.h"
#include "training/examination.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_TRACED_CALLS = 1 << 20
};

void watch_signals(hst_ctx *c, const struct run *run) {
    if (hst_ok(c) && run->settings.out) {
        interrupt_defer();
    }
}

static void say_where_it_starts(const struct run *run) {
    if (run->steps == run->plan.steps) {
        fprintf(stderr, "the run in %s has taken all its %" PRId64 " steps\n", run->settings.out,
                run->steps);
    } else if (run->steps >= run_last_step(run)) {
        fprintf(stderr,
                "the run is at step %" PRId64 " already, and --stop-after counts from its "
                "start\n",
                run->steps);
    } else if (run->steps > 0) {
        fprintf(stderr, "resuming after step %" PRId64 " of %" PRId64 "\n", run->steps,
                run->plan.steps);
    } else if (run->settings.resume) {
        fprintf(stderr, "%s holds no steps yet, so the run starts at its first\n",
                run->settings.out);
    }
}

static double scale_of(hst_ctx *c, const struct run *run) {
    return run->trainer->scaler ? hst_scaler_get_scale(c, run->trainer->scaler) : 1;
}

static struct progress_figures figures_of(hst_ctx *c, struct run *run, struct watch watch) {
    run_catch_up(c, run);
    return (struct progress_figures){
        .steps = run->steps,
        .units = watch.unit ? *watch.units : run->samples,
        .unit = watch.unit ? watch.unit : "samples",
        .skipped_steps = run->skipped_steps,
        .loss = run_loss(run),
        .scale = run->trainer->scaler ? hst_scaler_get_scale(c, run->trainer->scaler) : 0,
    };
}

static void take_traced_step(hst_ctx *c, struct run *run) {
    hst_trace *trace = run->trainer->trace = hst_trace_new(c, MOST_TRACED_CALLS);
    run_step(c, run);
    run->trainer->trace = NULL;

    /* After an error too, as the table then shows the op that failed. */
    const char *table = trace ? hst_trace_table(c, trace, 0) : NULL;
    if (table) {
        fputs(table, stderr);
    }
    hst_drop(c, trace);
}

void watch_fit(hst_ctx *c, struct run *run, struct watch watch) {
    if (!hst_ok(c)) {
        return;
    }
    if (ranks_count() > 1) {
        fprintf(stderr, "%" PRId64 " ranks share each batch of %" PRId64 "\n", ranks_count(),
                run->plan.batch_size);
    }
    say_where_it_starts(run);
    struct progress progress = progress_begin(run->steps, run->plan.steps);
    while (run_has_steps(c, run) && !ranks_interrupted(c)) {
        double scale = run->trainer->census ? scale_of(c, run) : 0;
        if (watch.traces && run->steps == run->steps_before) {
            take_traced_step(c, run);
        } else {
            run_step(c, run);
        }
        if (run->trainer->census) {
            run_catch_up(c, run);
            hst_census_add_step(c, run->trainer->census, run_recent_loss(run, 0), scale,
                                run->skips_in_a_row > 0);
        }
        if (hst_ok(c) && (!run_has_steps(c, run) || progress_is_due(&progress, run->steps))) {
            progress_show(&progress, figures_of(c, run, watch));
        }
        if (watch.after_step) {
            watch.after_step(c, watch.user);
        }
        run_save_if_due(c, run);
    }
    progress_end();
    if (interrupt_pending()) {
        fputs("interrupted, so saving; another Ctrl-C quits at once\n", stderr);
    }
    run_pause(c, run);
}

void watch_finish(hst_ctx *c, struct run *run, const struct syntax *syntax, bool diverged) {
    char weights[PATH_MAX];
    folder_file(c, run->settings.out ? run->settings.out : "", run->weights_name, weights);
    bool has_failed = run->stuck || diverged;
    if (has_failed) {
        run_examine(c, run);
    }
    run_finish(c, run, diverged);
    if (!has_failed && hst_ok(c) && run->trainer->census && !interrupt_pending()) {
        run_examine(c, run);
    }
    doctor_report(c, run);
    if (run->has_saved_weights) {
        fprintf(stderr, "saved %s\n", weights);
    }
    if (run->rescue_folder[0]) {
        fprintf(stderr,
                "saved step %" PRId64 " in %s instead; move it somewhere lasting, or continue "
                "with:\n",
                run->steps, run->rescue_folder);
        output_resume_command(syntax, run->rescue_folder, &run->recipe);
    } else if (hst_ok(c) && run->steps < run->plan.steps) {
        fprintf(stderr, "stopped after step %" PRId64 " of %" PRId64 "; continue with:\n",
                run->steps, run->plan.steps);
        output_resume_command(syntax, run->settings.out, &run->recipe);
    }
}
