#include "classifier.h"
#include "eval.h"

#include "base/clock.h"
#include "base/text.h"
#include "io/json.h"
#include "models/classifier_config.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

struct listing {
    const struct dataset *set;
    json_t *predictions; /* NULL to print lines */
};

static void print_line(hst_ctx *c, const char *path, const char *name, double probability) {
    struct text line = {0};
    text_append_printable(&line, path);
    text_append(&line, "\t");
    text_append_printable(&line, name);
    if (line.failed) {
        hst_error_set(c, HST_ERR_NO_MEMORY, "out of memory for a prediction");
    } else {
        printf("%s\t%.4f\n", line.bytes, probability);
    }
    text_free(&line);
}

static void list_predictions(hst_ctx *c, hst_tensor *logits, struct examples batch, int64_t start,
                             void *user) {
    const struct listing *listing = user;
    hst_tensor *on_host = hst_to(c, hst_to_device(c, logits, HST_CPU), HST_F32);
    const int64_t *labels = hst_tensor_data(c, best_classes(c, on_host));
    const float *chances = hst_tensor_data(c, hst_contiguous(c, hst_softmax(c, on_host, 1)));
    for (int64_t i = 0; hst_ok(c) && i < batch.count; i++) {
        char room[CLASS_NUMBER_ROOM];
        const char *name = class_name(listing->set->class_names, labels[i], room);
        const char *path = listing->set->test.paths[start + i];
        double probability = chances[i * listing->set->classes + labels[i]];
        if (!isfinite(probability)) {
            context_fail(c, HST_ERR_GRADIENT, NULL,
                         "the model's output for %s is not finite; try --precision f32", path);
        } else if (listing->predictions) {
            append_json(c, NULL, listing->predictions,
                        json_pack("{so ss sf}", "file", json_any_text(path), "class", name,
                                  "probability", probability));
        } else {
            print_line(c, path, name, probability);
        }
    }
}

static void predict(hst_ctx *c, const struct trainer *runner, const struct dataset *set,
                    const struct image_input *input, const struct eval_settings *settings) {
    bool as_json = settings->trainer.json;
    double started = clock_seconds();
    json_t *report = as_json ? json_object() : NULL;
    struct listing listing = {set, as_json ? put_json(c, NULL, report, "predictions", json_array())
                                           : NULL};
    classifier_apply(c, runner, &set->test, input, list_predictions, &listing);
    if (as_json && hst_ok(c)) {
        eval_report(c, settings, clock_seconds() - started, json_incref(report));
    }
    json_decref(report);
}

static void score(hst_ctx *c, const struct trainer *runner, const struct dataset *set,
                  const struct image_input *input, const struct eval_settings *settings) {
    bool as_json = settings->trainer.json;
    double started = clock_seconds();
    struct evaluation test = classifier_evaluate(c, runner, &set->test, input);
    if (hst_ok(c) && as_json) {
        /* clang-format off */
        eval_report(c, settings, clock_seconds() - started, json_pack("{sI so so}",
            "examples", (json_int_t)set->test.count,
            "loss", json_figure(test.loss),
            "test_accuracy", json_figure(test.accuracy)));
        /* clang-format on */
    } else if (hst_ok(c)) {
        printf("loss %.4g, accuracy %.2f%% on %" PRId64 " examples\n", fabs(test.loss),
               100 * test.accuracy, set->test.count);
    }
}

void eval_images(hst_ctx *c, const struct eval_settings *settings, const char *folder) {
    struct classifier_config config;
    struct dataset set;
    classifier_config_read(c, folder, &config);
    dataset_open_for_testing(c, settings->data, hst_ok(c) && config.architecture->is_for_photos,
                             config.classes, config.class_names, &set);
    struct trainer runner = {.device = settings->trainer.device,
                             .precision = trainer_precision(&settings->trainer),
                             .policy = hst_policy_new(c, HST_O1),
                             .model = classifier_load(c, folder)};
    hst_module_to_device(c, runner.model, runner.device);
    if (hst_ok(c)) {
        (set.test.all.labels ? score : predict)(c, &runner, &set, &config.input, settings);
    }
    dataset_close(&set);
    classifier_config_free(&config);
}
