#include "classifier.h"
#include "classifier_start.h"
#include "commands.h"
#include "output.h"
#include "training_command.h"

#include "base/suggest.h"
#include "io/folder.h"
#include "models/pretrained.h"
#include "models/weights.h"
#include "training/budget.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_EPOCHS = 3,
    DEFAULT_PHOTO_EPOCHS = 5,
    LEAST_PHOTO_STEPS = 40, /* a small folder gets more epochs */
};

struct settings {
    struct training_flags shared;
    const char *model;
    const char *data;
    int64_t batch_size; /* 0 if not given, as is the next */
    int64_t image_size;
    int augmentation; /* an enum augmentation, or -1 */
};

/* What a run trains on, and what it writes beside the weights. */
struct job {
    struct run run;
    struct trainer trainer;
    struct dataset set;
    struct classifier_config config;
    struct feed feed;
};

static const char *augmentation_name(int index) {
    static const char *const names[] = {
        [AUGMENT_NONE] = "none", [AUGMENT_CROP] = "crop", [AUGMENT_CROP_AND_FLIP] = "crop+flip"};
    return index < COUNT_OF(names) ? names[index] : NULL;
}

/* A bare word that is no folder is likelier a slip than a model on the hub. */
static void check_model_name(const char *name) {
    if (built_in_architecture(name) || strchr(name, '/') || access(name, F_OK) == 0) {
        return;
    }
    struct suggestion nearest = {.typed = name};
    for (int i = 0; architecture_at(i); i++) {
        if (!architecture_at(i)->is_for_photos) {
            suggestion_consider(&nearest, architecture_at(i)->name);
        }
    }
    usage_error("train",
                "--model takes mlp, mlp-tiny, cnn, a folder, or a hub name such as "
                "timm/resnet18.a1_in1k, not '%s'%s",
                name, nearest.text);
}

/* The defaults that depend on other flags. */
static void settle_defaults(struct settings *settings, const struct architecture *architecture,
                            int64_t examples) {
    bool is_for_photos = architecture->is_for_photos;
    if (!settings->batch_size) {
        settings->batch_size = architecture->batch_size;
    }
    if (!settings->shared.epochs && !settings->shared.max_steps) {
        int64_t least = divide_up(LEAST_PHOTO_STEPS, divide_up(examples, settings->batch_size));
        settings->shared.epochs =
            is_for_photos ? max_i64(DEFAULT_PHOTO_EPOCHS, least) : DEFAULT_EPOCHS;
    }
    if (settings->augmentation < 0) {
        settings->augmentation = is_for_photos ? AUGMENT_CROP_AND_FLIP : AUGMENT_NONE;
    }
}

static struct run_plan plan_run(const struct settings *settings, int64_t examples) {
    return (struct run_plan){
        .steps = run_count_steps(examples, settings->batch_size, settings->shared.epochs,
                                 settings->shared.max_steps),
        .batch_size = settings->batch_size,
        .examples = examples,
        .seed = (uint64_t)settings->shared.trainer.seed,
    };
}

static void record_part(hst_ctx *c, struct run *run, const char *name,
                        const struct data_part *part) {
    char contents[PART_DESCRIPTION_ROOM];
    data_part_describe(c, part, contents);
    recipe_add(c, &run->recipe, name, contents);
}

static void start_batch(hst_ctx *c, struct job *job, hst_tensor *indices, int64_t epoch) {
    hst_group *group = job->run.settings.group;
    hst_tensor *own =
        group && !job->trainer.only_examines ? hst_group_shard(c, group, indices) : indices;
    if (hst_tensor_count(c, own) > 0) {
        feed_start(c, &job->feed, hst_index_select(c, job->set.train.rows, 0, own), epoch);
    }
}

/* The run has drawn `indices` already, so its order stands at the next batch. */
static hst_tensor *take_step(hst_ctx *c, struct trainer *trainer, void *data, hst_tensor *indices) {
    struct job *job = data;
    struct data_order ahead = job->run.order;
    if (!job->feed.rows) {
        start_batch(c, job, indices, ahead.epoch - (ahead.sample == 0));
    }
    struct examples batch = job->feed.rows ? feed_take(c, &job->feed) : (struct examples){0};
    if (!trainer->only_examines && feed_has_to_load(&job->feed) &&
        job->run.steps + 1 < run_last_step(&job->run)) {
        hst_retain(ahead.shuffle);
        hst_tensor *next = data_order_next(c, &ahead, job->run.plan.batch_size);
        start_batch(c, job, next, job->run.order.epoch);
        data_order_release(&ahead);
    }
    return classifier_step(c, trainer, batch);
}

static void write_result(hst_ctx *c, const struct trainer *trainer, void *data,
                         const char *folder) {
    const struct job *job = data;
    char config[PATH_MAX];
    char weights[PATH_MAX];
    bool had_config = folder_has(c, folder, CONFIG_NAME, config);
    folder_file(c, folder, WEIGHTS_NAME, weights);
    classifier_config_write(c, &job->config, folder);
    trainer_write_weights(c, trainer, weights);
    if (!hst_ok(c) && !had_config) {
        unlink(config);
    }
}

/* The name is common enough for the file to be somebody else's. */
static void spare_other_config(hst_ctx *c, const struct run *run) {
    char path[PATH_MAX];
    if (run->settings.out && !run->settings.overwrite && !run->resumed &&
        folder_has(c, run->settings.out, CONFIG_NAME, path)) {
        context_fail(c, HST_ERR_STATE, NULL,
                     "%s would be replaced; add --overwrite, or choose another --out", path);
    }
}

static void report(hst_ctx *c, const struct settings *settings, const struct run *run,
                   const struct evaluation *test) {
    training_report(c, &settings->shared, settings->model, run,
                    json_pack("{so so}", "test_loss", json_figure(test ? test->loss : NAN),
                              "test_accuracy", json_figure(test ? test->accuracy : NAN)));
    if (test && !settings->shared.trainer.json) {
        printf("test loss %.4g, test accuracy %.2f%%\n", fabs(test->loss), 100 * test->accuracy);
    }
}

static void suggest_trial(const struct settings *settings, const struct syntax *syntax) {
    fflush(stdout); /* so that this comes last in a file that takes both */
    fputs("try it, on these or other images, with:\n", stderr);
    output_command_begin("eval");
    output_command_flag("--model", settings->shared.run.out);
    output_command_flag("--data", settings->data);
    output_command_end(syntax);
}

/* A parameter comes with a gradient, two moments, and a copy while it is loaded or saved. The host
 * holds two batches as bytes, and the device one as floats. */
static void check_memory(hst_ctx *c, const struct settings *settings, const struct job *job) {
    struct model_shape shape = classifier_config_shape(&job->config);
    struct footprint footprint = job->config.architecture->footprint(shape);
    bool is_f32 = trainer_precision(&settings->shared.trainer) == HST_F32;
    double example = footprint.activations * (is_f32 ? 4 : 2) +
                     (double)(shape.channels * shape.height * shape.width) * (2 + 4);
    double needed = footprint.parameters * (settings->shared.trainer.compact ? 12 : 20) +
                    example * (double)divide_up(min_i64(settings->batch_size, job->set.train.count),
                                                ranks_count());
    budget_require(c, settings->shared.trainer.device, needed, "training this model",
                   is_f32 ? "; try a smaller --batch-size or --image-size, or --precision f16"
                          : "; try a smaller --batch-size or --image-size");
}

/* Fills the job's data set and config, and returns the model that training starts from. */
static hst_module *open_job(hst_ctx *c, struct settings *settings, struct job *job) {
    struct classifier_start start;
    classifier_start_open(c, settings->model, settings->shared.run.out, &start, &job->config);
    bool is_for_photos = hst_ok(c) && job->config.architecture->is_for_photos;
    dataset_open_for_training(c, settings->data, is_for_photos, &job->set);
    if (!hst_ok(c)) {
        return NULL;
    }
    settle_defaults(settings, job->config.architecture, job->set.train.count);
    if (settings->shared.run.out || settings->shared.run.group) {
        record_part(c, &job->run, "the training set of --data", &job->set.train);
        record_part(c, &job->run, "the test set of --data", &job->set.test);
    }
    classifier_start_fit(c, &start, &job->set, settings->image_size, &job->config);
    job->feed.part = &job->set.train;
    job->feed.input = &job->config.input;
    job->feed.device = settings->shared.trainer.device;
    job->feed.augmentation = settings->augmentation;
    job->feed.seed = (uint64_t)settings->shared.trainer.seed;
    classifier_check_input(c, &job->feed);
    check_memory(c, settings, job);
    hst_seed(c, (uint64_t)settings->shared.trainer.seed);
    return classifier_start_model(c, &start, &job->config);
}

static void train(hst_ctx *c, struct settings *settings, const struct syntax *syntax,
                  struct job *job) {
    struct run *run = &job->run;
    struct trainer_settings training = trainer_settings_of(c, &settings->shared.trainer);
    training.policy = run_policy(c, run, training.policy);
    hst_module *model = open_job(c, settings, job);
    if (!hst_ok(c)) {
        return;
    }
    job->trainer = trainer_new(c, training, model);
    struct trainer *trainer = &job->trainer;
    trainer_settle_level(&settings->shared.trainer, trainer);
    struct run_plan plan = plan_run(settings, job->set.train.count);
    hst_optim_cosine_schedule(c, trainer->optim, plan.steps);
    const char *kernels = trainer_kernels(c, trainer);
    struct profiling profiling = training_observe(c, &settings->shared, trainer);
    run_record_flags(c, run, syntax);
    watch_signals(c, run);
    run_begin(c, run, trainer, plan, (struct run_task){take_step, write_result, job});
    if (!hst_ok(c)) {
        return;
    }
    const struct classifier_config *config = &job->config;
    fprintf(stderr,
            "training %s in %s on %" PRId64 " images of %" PRId64 "x%" PRId64 " in %" PRId64
            " classes (%s, threads: %" PRId64 ")\n",
            config->architecture->name, trainer->mode, plan.examples, config->input.height,
            config->input.width, config->classes, kernels, hst_threads(c));

    watch_fit(c, run, (struct watch){.traces = settings->shared.trace});
    feed_stop(&job->feed);
    bool is_tested = !ranks_interrupted(c) && job->set.test.count > 0;
    struct evaluation test = is_tested
                                 ? classifier_evaluate(c, trainer, &job->set.test, &config->input)
                                 : (struct evaluation){0};
    if (hst_ok(c)) {
        /* The report is printed even if the run fails from here on. */
        watch_finish(c, run, syntax, !isfinite(test.loss));
        report(c, settings, run, is_tested ? &test : NULL);
        profiling_report(c, &profiling);
    }
    if (hst_ok(c) && run->has_saved_weights && run->steps == plan.steps) {
        suggest_trial(settings, syntax);
    }
}

void command_train(hst_ctx *c, char **words) {
    struct settings settings = {0};
    /* clang-format off */
    struct flag flags[] = {
        {"--model", "NAME",
         "mlp, mlp-tiny, cnn, a model's folder, or a name on the hub such as timm/resnet18.a1_in1k",
         "mlp", .text = &settings.model},
        {"--data", "PATH", "class folders of pictures, x.npy,y.npy, or an MNIST-style folder",
         "/usr/share/datasets/fashion-mnist",
         .bearing = FLAG_FINDS_INPUT, .is_list = true, .text = &settings.data},
        {"--image-size", "N", "resize images to N by N pixels",
         .otherwise = "the model's size, or the data's",
         .integer = &settings.image_size, .least = 2, .most = LARGEST_IMAGE_SIDE},
        {"--augment", NULL, "how to vary the training images",
         .otherwise = "none, or crop+flip for a ResNet",
         .choice = &settings.augmentation, .choices = augmentation_name},
        {"--batch-size", "N", "examples in a step",
         .otherwise = "256, or 128 for cnn, or 32 for a ResNet",
         .integer = &settings.batch_size, .least = 1, .most = INT32_MAX},
        TRAINING_FLAGS(&settings.shared, .otherwise = "3, or at least 5 for a ResNet", "1e-3", "0",
                       "f16"),
    };
    /* clang-format on */
    const char *description =
        "Trains an image classifier with AdamW and a cosine decay to zero, then tests it. Under "
        "f16 the gradient scaler is on. A seed gives the same bits on any number of threads, and "
        "however often the run is stopped and resumed.";
    const struct syntax syntax = {"train", description, flags, COUNT_OF(flags)};
    flags_parse(&syntax, words);
    check_model_name(settings.model);
    training_start(c, &settings.shared, &syntax);

    struct job job = {0};
    run_open(c, &job.run, settings.shared.run, syntax.command, WEIGHTS_NAME);
    run_recall_flags(c, &job.run, &syntax);
    spare_other_config(c, &job.run);
    train(c, &settings, &syntax, &job);
    feed_stop(&job.feed);
    classifier_config_free(&job.config);
    dataset_close(&job.set);
    run_close(c, &job.run);
}
