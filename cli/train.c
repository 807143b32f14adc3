#include "clock.h"
#include "commands.h"
#include "folder.h"
#include "output.h"
#include "progress.h"
#include "trainer.h"

#include "core/context.h"
#include "data/mnist.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    DEFAULT_EPOCHS = 3,
    LOSS_WINDOW = 20,        /* the reported loss is the mean of this many last steps */
    MOST_SKIPS_IN_A_ROW = 50 /* with no scaler, which has a like rule of its own */
};

struct settings {
    struct trainer_settings trainer;
    int model;
    const char *data;
    const char *out;
    int64_t epochs;    /* 0 if not given */
    int64_t max_steps; /* 0 if not given */
    int64_t batch_size;
    int64_t seed;
    double lr;
};

struct run {
    struct trainer trainer;
    int64_t steps; /* skipped ones too */
    int64_t samples;
    int64_t skipped_steps;
    int64_t skips_in_a_row;
    double last_losses[LOSS_WINDOW];
    double seconds;
    bool stuck;
};

static const char *model_name(int index) {
    return architecture_at(index) ? architecture_at(index)->name : NULL;
}

static struct settings parse_settings(char **words) {
    struct settings settings = {0};
    /* clang-format off */
    const struct flag flags[] = {
        {"--model", "NAME", "the architecture", "mlp",
         .choice = &settings.model, .choices = model_name},
        {"--data", "DIR", "an MNIST-style folder", "/usr/share/datasets/fashion-mnist",
         .text = &settings.data},
        trainer_precision_flag(&settings.trainer),
        {"--epochs", "N", "passes over the data (default: 3, or all that --max-steps needs)",
         .integer = &settings.epochs, .least = 1, .most = INT32_MAX},
        {"--max-steps", "N", "plan a run of at most this many steps",
         .integer = &settings.max_steps, .least = 1},
        {"--batch-size", "N", "examples in a step (default: 256, or 128 for cnn)",
         .integer = &settings.batch_size, .least = 1, .most = INT32_MAX},
        {"--lr", "RATE", "the learning rate at the start", "1e-3",
         .positive = &settings.lr},
        {"--seed", "N", "fixes the first weights and the order of the data", "0",
         .integer = &settings.seed},
        trainer_threads_flag(&settings.trainer),
        {"--out", "DIR", "save the weights as DIR/model.safetensors",
         .text = &settings.out},
        trainer_json_flag(&settings.trainer),
    };
    /* clang-format on */
    const char *description =
        "Trains an image classifier with AdamW and a cosine decay to zero, then tests it.\n"
        "Under f16 the gradient scaler is on. A seed gives the same bits on any number of threads.";
    flags_parse(&(struct syntax){"train", description, flags, COUNT_OF(flags)}, words);
    if (settings.batch_size == 0) {
        settings.batch_size = architecture_at(settings.model)->batch_size;
    }
    return settings;
}

static int64_t plan_steps(const struct settings *settings, int64_t examples) {
    int64_t steps_per_epoch = divide_up(examples, settings->batch_size);
    if (!settings->epochs) {
        return settings->max_steps ? settings->max_steps : DEFAULT_EPOCHS * steps_per_epoch;
    }
    int64_t steps = settings->epochs * steps_per_epoch;
    return settings->max_steps ? min_i64(steps, settings->max_steps) : steps;
}

static double recent_loss(const struct run *run) {
    int64_t count = min_i64(run->steps, LOSS_WINDOW);
    double sum = 0;
    for (int64_t i = 0; i < count; i++) {
        sum += run->last_losses[i];
    }
    return fabs(sum) / (double)count; /* x86 makes NaNs that would print as "-nan" */
}

static void take_step(hst_ctx *c, struct run *run, struct examples batch) {
    run->last_losses[run->steps % LOSS_WINDOW] = trainer_step(c, &run->trainer, batch);
    run->steps++;
    run->samples += batch.count;

    int64_t skipped_steps = hst_optim_skipped_steps(c, run->trainer.optim);
    run->skips_in_a_row = skipped_steps > run->skipped_steps ? run->skips_in_a_row + 1 : 0;
    run->skipped_steps = skipped_steps;
    run->stuck = run->trainer.scaler ? hst_scaler_is_stuck(c, run->trainer.scaler)
                                     : run->skips_in_a_row >= MOST_SKIPS_IN_A_ROW;
}

static struct progress_figures figures_of(hst_ctx *c, const struct run *run) {
    return (struct progress_figures){
        .steps = run->steps,
        .samples = run->samples,
        .skipped_steps = run->skipped_steps,
        .loss = recent_loss(run),
        .scale = run->trainer.scaler ? hst_scaler_get_scale(c, run->trainer.scaler) : 0,
    };
}

static void fit(hst_ctx *c, struct run *run, const struct examples *all, int64_t batch_size,
                int64_t total_steps) {
    hst_optim_cosine_schedule(c, run->trainer.optim, total_steps);
    struct progress progress = progress_begin(total_steps);
    hst_tensor *order = NULL;
    while (run->steps < total_steps && !run->stuck && hst_ok(c)) {
        int64_t start = run->samples % all->count;
        if (start == 0) {
            hst_drop(c, order);
            order = hst_randperm(c, all->count);
        }
        hst_scope iteration = hst_scope_begin(c);
        hst_tensor *indices =
            hst_narrow(c, order, 0, start, min_i64(batch_size, all->count - start));
        take_step(c, run, examples_gather(c, all, indices));
        hst_scope_end(c, iteration);

        if (hst_ok(c) && (run->stuck || progress_is_due(&progress, run->steps))) {
            progress_show(&progress, figures_of(c, run));
        }
    }
    progress_end(&progress);
    run->seconds = clock_seconds() - progress.started;
}

static void report(hst_ctx *c, const struct settings *settings, const struct run *run,
                   struct evaluation test) {
    if (!settings->trainer.json) {
        printf("%" PRId64 " steps (%" PRId64 " skipped) in %.1f s, loss %.4g\n", run->steps,
               run->skipped_steps, run->seconds, recent_loss(run));
        printf("test loss %.4g, test accuracy %.2f%%\n", fabs(test.loss), 100 * test.accuracy);
        return;
    }
    /* clang-format off */
    output_json(c, json_pack("{ss ss sI sI so so so so}",
        "model", model_name(settings->model),
        "precision", hst_dtype_name(run->trainer.precision),
        "steps", (json_int_t)run->steps,
        "skipped_steps", (json_int_t)run->skipped_steps,
        "loss", output_number(recent_loss(run)),
        "seconds", output_number(run->seconds),
        "test_loss", output_number(test.loss),
        "test_accuracy", output_number(test.accuracy)));
    /* clang-format on */
}

static void check_convergence(hst_ctx *c, const struct run *run, struct evaluation test) {
    const char *advice = run->trainer.scaler ? "try a lower --lr, or --precision bf16 for its range"
                                             : "try a lower --lr";
    if (run->stuck) {
        context_fail(c, HST_ERR_GRADIENT, NULL,
                     "%s is stuck at step %" PRId64 ": the last %" PRId64
                     " steps were skipped, as their %s not finite; %s",
                     run->trainer.scaler ? "the gradient scaler" : "training", run->steps,
                     run->skips_in_a_row,
                     isfinite(recent_loss(run)) ? "gradients were" : "loss was", advice);
    } else if (!isfinite(test.loss)) {
        context_fail(c, HST_ERR_GRADIENT, NULL,
                     "training diverged: the test loss is not finite; %s", advice);
    }
}

void command_train(hst_ctx *c, char **words) {
    struct settings settings = parse_settings(words);
    struct image_set set;
    mnist_load(c, settings.data, &set);
    char weights_path[PATH_MAX];
    if (settings.out) {
        folder_prepare(c, settings.out, "model.safetensors", weights_path);
    }

    hst_seed(c, (uint64_t)settings.seed);
    struct model_shape shape = {set.height, set.width, set.classes};
    struct run run = {
        .trainer =
            trainer_new(c, &settings.trainer, architecture_at(settings.model), shape, settings.lr),
    };
    const char *isa = hst_cpu_isa(c);
    if (!hst_ok(c)) {
        return;
    }
    fprintf(stderr,
            "training %s in %s on %" PRId64 " images of %" PRId64 "x%" PRId64 " in %" PRId64
            " classes (%s, threads: %" PRId64 ")\n",
            model_name(settings.model), hst_dtype_name(run.trainer.precision), set.train.count,
            set.height, set.width, set.classes, isa, hst_threads(c));

    fit(c, &run, &set.train, settings.batch_size, plan_steps(&settings, set.train.count));
    struct evaluation test = trainer_evaluate(c, &run.trainer, &set.test);
    if (!hst_ok(c)) {
        return;
    }
    /* The report is printed even if the run fails from here on, but broken weights are not saved.
     */
    check_convergence(c, &run, test);
    if (settings.out &&
        hst_safetensors_write(c, weights_path, hst_module_state(c, run.trainer.model)) == HST_OK) {
        fprintf(stderr, "saved %s\n", weights_path);
    }
    report(c, &settings, &run, test);
}
