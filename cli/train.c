#include "classifier.h"
#include "commands.h"
#include "interrupt.h"
#include "output.h"
#include "profiling.h"
#include "run_flags.h"
#include "trainer_flags.h"
#include "watch.h"

#include "base/compiler.h"
#include "data/mnist.h"
#include "models/architecture.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    DEFAULT_EPOCHS = 3
};

struct settings {
    struct trainer_flags trainer;
    struct run_settings run;
    struct profiling_settings profiling;
    int model;
    const char *data;
    bool trace;
    int64_t epochs; /* 0 if not given, as are the next two */
    int64_t max_steps;
    int64_t batch_size;
};

static const char *model_name(int index) {
    return architecture_at(index) ? architecture_at(index)->name : NULL;
}

/* The defaults that depend on other flags. */
static void settle_defaults(struct settings *settings) {
    if (!settings->batch_size) {
        settings->batch_size = architecture_at(settings->model)->batch_size;
    }
    if (!settings->epochs && !settings->max_steps) {
        settings->epochs = DEFAULT_EPOCHS;
    }
}

static struct run_plan plan_run(const struct settings *settings, int64_t examples) {
    return (struct run_plan){
        .steps =
            run_count_steps(examples, settings->batch_size, settings->epochs, settings->max_steps),
        .batch_size = settings->batch_size,
        .examples = examples,
        .seed = (uint64_t)settings->trainer.seed,
    };
}

static void record_examples(hst_ctx *c, struct run *run, const char *name,
                            const struct image_set *set, const struct examples *examples) {
    char contents[128];
    snprintf(contents, sizeof contents,
             "%" PRId64 " images of %" PRId64 "x%" PRId64 " with the checksum %08" PRIx32,
             examples->count, set->height, set->width, examples_checksum(c, examples));
    recipe_add(c, &run->recipe, name, contents);
}

static double step_on_examples(hst_ctx *c, struct trainer *trainer, void *examples,
                               hst_tensor *indices) {
    return classifier_step(c, trainer, examples_gather(c, examples, indices, trainer->device));
}

static void report(hst_ctx *c, const struct settings *settings, const struct run *run,
                   const struct evaluation *test) {
    int64_t fallback_calls = trainer_check_fallback(c, run->trainer);
    if (!settings->trainer.json) {
        watch_print_steps(run);
        if (test) {
            printf("test loss %.4g, test accuracy %.2f%%\n", fabs(test->loss),
                   100 * test->accuracy);
        }
        return;
    }
    /* clang-format off */
    output_json(c, json_pack("{ss ss ss sb ss sI sI sI sI so so so so}",
        "model", model_name(settings->model),
        "precision", hst_dtype_name(run->trainer->precision),
        "level", run->trainer->level,
        "compact", settings->trainer.compact,
        "device", hst_device_name(run->trainer->device),
        "fallback_calls", (json_int_t)fallback_calls,
        "steps", (json_int_t)run->steps,
        "planned_steps", (json_int_t)run->plan.steps,
        "skipped_steps", (json_int_t)run->skipped_steps,
        "loss", output_number(run_loss(run)),
        "seconds", output_number(run->seconds),
        "test_loss", output_number(test ? test->loss : NAN),
        "test_accuracy", output_number(test ? test->accuracy : NAN)));
    /* clang-format on */
}

static void train(hst_ctx *c, struct settings *settings, const struct syntax *syntax,
                  struct run *run) {
    settle_defaults(settings);
    struct trainer_settings training = trainer_settings_of(c, &settings->trainer);
    training.policy = run_policy(c, run, training.policy);
    struct image_set set;
    if (mnist_load(c, settings->data, &set) != HST_OK) {
        return;
    }
    if (settings->run.out) {
        record_examples(c, run, "the training set of --data", &set, &set.train);
        record_examples(c, run, "the test set of --data", &set, &set.test);
    }

    hst_seed(c, (uint64_t)settings->trainer.seed);
    struct model_shape shape = {set.height, set.width, set.classes};
    hst_module *model = architecture_at(settings->model)->build(c, shape);
    struct trainer trainer = trainer_new(c, training, model);
    trainer_settle_level(&settings->trainer, &trainer);
    struct run_plan plan = plan_run(settings, set.train.count);
    hst_optim_cosine_schedule(c, trainer.optim, plan.steps);
    const char *kernels = trainer_kernels(c, &trainer);
    struct profiling profiling = profiling_open(c, &settings->profiling, settings->run.out);
    trainer.profile = profiling.profile;
    run_record_flags(c, run, syntax);
    watch_signals(c, run);
    run_begin(c, run, &trainer, plan, (struct run_task){step_on_examples, .data = &set.train});
    if (!hst_ok(c)) {
        return;
    }
    fprintf(stderr,
            "training %s in %s on %" PRId64 " images of %" PRId64 "x%" PRId64 " in %" PRId64
            " classes (%s, threads: %" PRId64 ")\n",
            model_name(settings->model), trainer.mode, set.train.count, set.height, set.width,
            set.classes, kernels, hst_threads(c));

    watch_fit(c, run, (struct watch){.traces = settings->trace});
    bool is_tested = !interrupt_pending();
    struct evaluation test =
        is_tested ? classifier_evaluate(c, &trainer, &set.test) : (struct evaluation){0};
    if (hst_ok(c)) {
        /* The report is printed even if the run fails from here on. */
        watch_finish(c, run, syntax, !isfinite(test.loss));
        report(c, settings, run, is_tested ? &test : NULL);
        profiling_report(c, &profiling);
    }
}

void command_train(hst_ctx *c, char **words) {
    struct settings settings = {0};
    /* clang-format off */
    struct flag flags[] = {
        {"--model", "NAME", "the architecture", "mlp",
         .choice = &settings.model, .choices = model_name},
        {"--data", "DIR", "an MNIST-style folder", "/usr/share/datasets/fashion-mnist",
         .bearing = FLAG_FINDS_INPUT, .text = &settings.data},
        trainer_precision_flag(&settings.trainer, "f16"),
        trainer_level_flag(&settings.trainer),
        trainer_compact_flag(&settings.trainer),
        trainer_policy_flag(&settings.trainer),
        {"--epochs", "N", "passes over the data (default: 3, or all that --max-steps needs)",
         .integer = &settings.epochs, .least = 1, .most = INT32_MAX},
        {"--max-steps", "N", "plan a run of at most this many steps",
         .integer = &settings.max_steps, .least = 1},
        {"--batch-size", "N", "examples in a step (default: 256, or 128 for cnn)",
         .integer = &settings.batch_size, .least = 1, .most = INT32_MAX},
        {"--lr", "RATE", "the learning rate at the start", "1e-3",
         .positive = &settings.trainer.lr},
        {"--clip-norm", "NORM", "scale the gradients down to at most this global norm",
         .positive = &settings.trainer.clip_norm},
        {"--seed", "N", "fixes the first weights and the order of the data", "0",
         .integer = &settings.trainer.seed},
        RUN_FLAGS(&settings.run),
        trainer_device_flag(&settings.trainer),
        PLUGIN_FLAG(&settings.trainer.plugin),
        trainer_threads_flag(&settings.trainer),
        TRACE_FLAG(&settings.trace),
        PROFILING_FLAGS(&settings.profiling),
        trainer_json_flag(&settings.trainer),
    };
    /* clang-format on */
    const char *description =
        "Trains an image classifier with AdamW and a cosine decay to zero, then tests it.\n"
        "Under f16 the gradient scaler is on. A seed gives the same bits on any number of "
        "threads,\n"
        "and however often the run is stopped and resumed.";
    const struct syntax syntax = {"train", description, flags, COUNT_OF(flags)};
    flags_parse(&syntax, words);
    trainer_check_flags(&settings.trainer, &syntax);
    profiling_check_flags(&syntax);
    run_check_flags(&syntax);
    trainer_open_device(c, &settings.trainer);

    struct run run;
    run_open(c, &run, settings.run, syntax.command, "model.safetensors");
    run_recall_flags(c, &run, &syntax);
    train(c, &settings, &syntax, &run);
    run_close(c, &run);
}
