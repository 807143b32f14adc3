#include "eval.h"

#include "commands.h"
#include "output.h"

#include "core/context.h"
#include "models/pretrained.h"

#include <halfstep/halfstep.h>

void eval_report(hst_ctx *c, const struct eval_settings *settings, double seconds, json_t *own) {
    /* clang-format off */
    output_json(c, output_join(json_pack("{ss ss so sf}",
        "precision", hst_dtype_name(trainer_precision(&settings->trainer)),
        "device", hst_device_name(settings->trainer.device),
        "model", json_any_text(settings->model),
        "seconds", seconds), own));
    /* clang-format on */
}

void command_eval(hst_ctx *c, char **words) {
    struct eval_settings settings = {0};
    /* clang-format off */
    struct flag flags[] = {
        MODEL_FLAGS(&settings.model, &settings.base),
        {"--data", "PATH", "text or JSON Lines; or pictures, perhaps in class folders, "
                           "x.npy,y.npy, or an MNIST-style folder",
         .required = true, .is_list = true, .text = &settings.data},
        SEQ_LEN_FLAG(&settings.seq_len),
        {"--batch-size", "N", "sequences in a forward pass", .otherwise = "about 2048 tokens",
         .integer = &settings.batch_size, .least = 1, .most = INT32_MAX},
        PRECISION_FLAG(&settings.trainer, "f32"),
        DEVICE_FLAGS(&settings.trainer),
        JSON_FLAG(&settings.trainer),
    };
    /* clang-format on */
    const char *description =
        "Prints a language model's loss and perplexity, a classifier's loss and accuracy, or each "
        "picture's class.";
    flags_parse(&(struct syntax){"eval", description, flags, COUNT_OF(flags)}, words);
    trainer_open_device(c, &settings.trainer, "eval");
    struct model_folders folders;
    model_folders_resolve(c, settings.model, settings.base, &folders);
    if (pretrained_is_language_model(c, folders.model)) {
        eval_text(c, &settings, &folders);
        return;
    }
    if (settings.seq_len || settings.batch_size) {
        context_fail(c, HST_ERR_ARGUMENT, NULL, "%s is for a language model, and %s is none",
                     settings.seq_len ? "--seq-len" : "--batch-size", settings.model);
    }
    eval_images(c, &settings, folders.model);
}
