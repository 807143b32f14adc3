/* `halfstep bench`: times the steps of a workload. */
#include "base/clock.h"
#include "commands.h"
#include "output.h"
#include "profiling.h"
#include "trainer_flags.h"
#include "workloads.h"

#include "core/context.h"
#include "training/budget.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_SKIPS_IN_A_ROW = 50
};

struct settings {
    struct trainer_flags trainer;
    struct profiling_settings profiling;
    struct workload workload;
    int64_t steps; /* 0 if not given */
    double seconds;
};

struct timing {
    double seconds;
    double loss;
};

struct result {
    int64_t steps;
    double seconds; /* of all steps together */
    double median_seconds;
    double loss;            /* of the last step */
    double resident_growth; /* in bytes, since the warm-up */
};

static const char *workload_name(int index) {
    return workload_at(index) ? workload_at(index)->name : NULL;
}

static struct settings parse_settings(char **words) {
    struct settings settings = {.trainer.lr = 1e-3};
    int choice = 0;
    int64_t batch_size = 0, length = 0, warmup_steps = -1;
    /* clang-format off */
    struct flag flags[] = {
        {NULL, "WORKLOAD", "what to time", .required = true,
         .choice = &choice, .choices = workload_name},
        {"--batch-size", "N", "examples in a step", .otherwise = "the workload's own",
         .integer = &batch_size, .least = 1, .most = INT32_MAX},
        {"--seq-len", "N", "tokens in a sequence of a GPT", .otherwise = "256",
         .integer = &length, .least = 1, .most = INT32_MAX},
        {"--warmup", "N", "untimed steps at the start", .otherwise = "10, or 2 for a GPT",
         .integer = &warmup_steps},
        {"--seconds", "S", "time steps until they add up to S seconds", "2",
         .positive = &settings.seconds},
        {"--steps", "N", "time this many steps instead",
         .integer = &settings.steps, .least = 1},
        PRECISION_FLAG(&settings.trainer, "f16"),
        LEVEL_FLAGS(&settings.trainer),
        DEVICE_FLAGS(&settings.trainer),
        PROFILING_FLAGS(&settings.profiling),
        JSON_FLAG(&settings.trainer),
    };
    /* clang-format on */
    const char *description =
        "Times whole training steps (forward, cross entropy, backward and AdamW, with the scaler "
        "under f16) on fresh random batches, and reports the median.";
    const struct syntax syntax = {"bench", description, flags, COUNT_OF(flags)};
    flags_parse(&syntax, words);
    trainer_check_flags(&settings.trainer, &syntax);
    profiling_check_flags(&syntax);
    flags_exclude(&syntax, "--seconds", "--steps");

    struct workload *workload = &settings.workload;
    *workload = *workload_at(choice);
    if (length > 0 && workload->classifier) {
        usage_error(syntax.command, "--seq-len is for text, but %s takes images", workload->name);
    }
    workload->batch_size = batch_size > 0 ? batch_size : workload->batch_size;
    workload->gpt2.positions = length > 0 ? length : workload->gpt2.positions;
    workload->warmup_steps = warmup_steps >= 0 ? warmup_steps : workload->warmup_steps;
    return settings;
}

/* Times one step that was applied. A skipped one does less work, so it is thrown away. */
static struct timing time_step(hst_ctx *c, struct trainer *trainer,
                               const struct workload *workload) {
    int64_t applied = hst_optim_applied_steps(c, trainer->optim);
    for (int attempt = 0; attempt < MOST_SKIPS_IN_A_ROW && hst_ok(c); attempt++) {
        hst_scope scope = hst_scope_begin(c);
        struct workload_batch batch = workload_draw(c, workload, trainer->device);
        hst_device_synchronize(c, trainer->device);
        double start = clock_seconds();
        double loss = hst_item(c, workload_step(c, workload, trainer, batch));
        hst_device_synchronize(c, trainer->device);
        double seconds = clock_seconds() - start;
        hst_scope_end(c, scope);

        if (!isfinite(loss) || loss <= 0) {
            context_fail(c, HST_ERR_GRADIENT, NULL, "a step gave the loss %g", loss);
        } else if (hst_optim_applied_steps(c, trainer->optim) > applied) {
            return (struct timing){seconds, loss};
        }
    }
    context_fail(c, HST_ERR_GRADIENT, NULL, "%d steps in a row were skipped", MOST_SKIPS_IN_A_ROW);
    return (struct timing){NAN, NAN};
}

static int compare_seconds(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static struct result measure(hst_ctx *c, const struct settings *settings, struct trainer *trainer,
                             hst_profile *profile) {
    const struct workload *workload = &settings->workload;
    for (int64_t step = 0; hst_ok(c) && step < workload->warmup_steps; step++) {
        time_step(c, trainer, workload);
    }
    trainer->profile = profile;
    double resident = process_bytes("VmRSS:");
    struct result result = {0};
    double *times = NULL;
    int64_t capacity = 0;
    while (
        hst_ok(c) &&
        (settings->steps ? result.steps < settings->steps : result.seconds < settings->seconds) &&
        context_reserve(c, "bench", &times, &capacity, result.steps + 1, sizeof *times)) {
        struct timing timing = time_step(c, trainer, workload);
        times[result.steps++] = timing.seconds;
        result.seconds += timing.seconds;
        result.loss = timing.loss;
    }
    result.resident_growth = process_bytes("VmRSS:") - resident;
    if (hst_ok(c) && times) {
        qsort(times, (size_t)result.steps, sizeof *times, compare_seconds);
        result.median_seconds = (times[(result.steps - 1) / 2] + times[result.steps / 2]) / 2;
    }
    free(times);
    return result;
}

void command_bench(hst_ctx *c, char **words) {
    struct settings settings = parse_settings(words);
    trainer_open_device(c, &settings.trainer, "bench");
    const struct workload *workload = &settings.workload;
    struct trainer trainer =
        trainer_new(c, trainer_settings_of(c, &settings.trainer), workload_model(c, workload));
    struct profiling profiling = profiling_open(c, &settings.profiling, NULL);
    struct result result = measure(c, &settings, &trainer, profiling.profile);
    profiling_report(c, &profiling);
    int64_t skipped_steps = hst_optim_skipped_steps(c, trainer.optim);
    if (!hst_ok(c)) {
        return;
    }

    double gflops = workload_flops(workload) / result.median_seconds / 1e9;
    double peak_bytes = process_bytes("VmHWM:");
    if (!settings.trainer.json) {
        trainer_check_fallback(c, &trainer);
        printf("%s in %s (%s, threads: %" PRId64 ")\n", workload->name, trainer.mode,
               trainer_kernels(c, &trainer), hst_threads(c));
        printf("  step    %.3f ms, the median of %" PRId64 "\n", 1e3 * result.median_seconds,
               result.steps);
        printf("  speed   %.1f GFLOP/s\n", gflops);
        printf("  memory  %.1f MB resident at the peak\n", peak_bytes / 1e6);
        printf("  loss    %.4g at the last step\n", result.loss);
        return;
    }
    json_t *mode = trainer_describe(c, &settings.trainer, &trainer);
    /* clang-format off */
    output_json(c, output_join(mode, json_pack("{ss ss sI sI sI so so so so so so}",
        "workload", workload->name,
        "isa", hst_cpu_isa(c),
        "threads", (json_int_t)hst_threads(c),
        "steps", (json_int_t)result.steps,
        "skipped_steps", (json_int_t)skipped_steps,
        "loss", json_figure(result.loss),
        "seconds", json_figure(result.seconds),
        "step_seconds", json_figure(result.median_seconds),
        "gflops", json_figure(gflops),
        "peak_resident_bytes", output_bytes(peak_bytes),
        "resident_growth_bytes", output_bytes(result.resident_growth))));
    /* clang-format on */
}
