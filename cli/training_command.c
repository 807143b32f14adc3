#include "training_command.h"

#include "output.h"

#include "distributed/group.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <stdio.h>

void training_start(hst_ctx *c, struct training_flags *flags, const struct syntax *syntax) {
    trainer_check_flags(&flags->trainer, syntax);
    profiling_check_flags(syntax);
    run_check_flags(syntax);
    ranks_join(c, &flags->trainer);
    flags->run.group = flags->trainer.group;
    flags->profiling.on = flags->profiling.on && group_leads(flags->run.group);
    trainer_open_device(c, &flags->trainer, syntax->command);
}

struct profiling training_observe(hst_ctx *c, const struct training_flags *flags,
                                  struct trainer *trainer) {
    struct profiling profiling = profiling_open(c, &flags->profiling, flags->run.out);
    trainer->profile = profiling.profile;
    trainer->census = flags->doctor ? hst_census_new(c, trainer->trained) : NULL;
    return profiling;
}

static void print_steps(const struct run *run) {
    printf("%" PRId64 " steps (%" PRId64 " skipped)", run->steps, run->skipped_steps);
    if (run->steps_before) {
        printf(", %" PRId64 " of them now", run->steps - run->steps_before);
    }
    printf(" in %.1f s, loss %.4g\n", run->seconds, run_loss(run));
}

void training_report(hst_ctx *c, const struct training_flags *flags, const char *model,
                     const struct run *run, json_t *own) {
    json_t *mode = trainer_describe(c, &flags->trainer, run->trainer);
    /* clang-format off */
    json_t *figures = json_pack("{so sI sI sI sI so so}",
        "model", json_any_text(model),
        "ranks", (json_int_t)ranks_count(),
        "steps", (json_int_t)run->steps,
        "planned_steps", (json_int_t)run->plan.steps,
        "skipped_steps", (json_int_t)run->skipped_steps,
        "loss", json_figure(run_loss(run)),
        "seconds", json_figure(run->seconds));
    /* clang-format on */
    json_t *result = output_join(output_join(mode, figures), own);
    if (flags->trainer.json) {
        output_json(c, result);
    } else {
        json_decref(result);
        print_steps(run);
    }
}
