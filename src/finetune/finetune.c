/* The job as one call, with a callback where the command has a terminal. */
#include "distributed/group.h"
#include "finetune/job.h"
#include "finetune/settings.h"

#include <halfstep/halfstep.h>

#include <stdlib.h>

static const char origin[] = "hst_finetune";

static void swap_generators(hst_ctx *c, hst_generator **other) {
    hst_generator *present = c->generator;
    c->generator = *other;
    *other = present;
}

/* The callback has the caller's generator, so that what it draws does not change the run. */
static bool report(hst_ctx *c, const struct job *job, hst_generator **callers, bool is_last) {
    const struct run *run = &job->run;
    const hst_finetune_progress progress = {
        .size = sizeof progress,
        .steps = run->steps,
        .planned_steps = run->plan.steps,
        .skipped_steps = run->skipped_steps,
        .tokens = job->tokens,
        .seconds = run->seconds,
        .loss = run_loss(run),
        .held_out_loss = job->held_out_loss,
        .is_last = is_last,
    };
    swap_generators(c, callers);
    hst_scope scope = job->options.progress ? scope_begin_callback(c) : 0;
    bool goes_on = !scope || job->options.progress(c, &progress, job->options.user);
    scope_end_callback(c, scope);
    swap_generators(c, callers);
    return is_last || !group_any(c, job->options.group, !goes_on);
}

static void fit(hst_ctx *c, struct job *job, hst_generator **callers) {
    struct run *run = &job->run;
    job_measure_if_due(c, job);
    for (bool goes_on = report(c, job, callers, false); goes_on && run_has_steps(c, run);) {
        run_step(c, run);
        job_record_step(c, job);
        run_save_if_due(c, run);
        goes_on = report(c, job, callers, false);
    }
    run_pause(c, run);
    job_measure_if_due(c, job);
    run_finish(c, run, job_diverged(job));
}

hst_status hst_finetune_with(hst_ctx *c, const char *model, const char *data, const char *out,
                             const hst_finetune_options *options) {
    hst_finetune_options chosen = settings_read(c, options);
    context_accepts_pointer(c, origin, "model", model);
    context_accepts_pointer(c, origin, "data", data);
    if (context_accepts_pointer(c, origin, "out", out) && !out[0]) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "out is empty");
    }
    struct job *job = context_allocate(c, origin, 1, sizeof *job);
    if (!job) {
        return hst_error(c);
    }

    /* The run has a generator and modes of its own, whatever the caller is in the midst of. */
    hst_scope scope = scope_begin_bookkeeping(c, true);
    hst_generator *callers = object_retain(c->generator);
    hst_set_default_generator(c, hst_generator_new(c, chosen.seed));
    modes_set_policy(c, NULL);

    job_open(c, job,
             (struct run_settings){out, chosen.resume, chosen.overwrite, chosen.stop_after,
                                   chosen.save_every, chosen.save_seconds, chosen.group});
    job_prepare(c, job, (struct job_inputs){.model = model, .data = data}, &chosen);
    job_begin(c, job);
    if (context_ok(c)) {
        fit(c, job, &callers);
    }
    group_agree(c, chosen.group);
    if (context_ok(c)) {
        report(c, job, &callers, true);
    }
    job_close(c, job);
    free(job);

    object_release(c->generator);
    c->generator = callers;
    hst_scope_end(c, scope);
    return hst_error(c);
}

hst_status hst_finetune(hst_ctx *c, const char *model, const char *data, const char *out) {
    return hst_finetune_with(c, model, data, out, NULL);
}
