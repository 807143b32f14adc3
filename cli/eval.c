#include "eval.h"

#include "commands.h"

#include "core/context.h"
#include "models/pretrained.h"

void command_eval(hst_ctx *c, char **words) {
    struct eval_settings settings = {0};
    /* clang-format off */
    struct flag flags[] = {
        {"--model", "NAME", "a model's or an adapter's folder, or its name on the hub",
         .text = &settings.model},
        BASE_FLAG(&settings.base),
        {"--data", "PATH", "text or JSON Lines; or pictures, perhaps in class folders, or x.npy,y.npy",
         .is_list = true, .text = &settings.data},
        {"--seq-len", "N", "tokens in a sequence (default: 256 of text, or 1024 of an example)",
         .integer = &settings.seq_len, .least = 1},
        {"--batch-size", "N", "sequences at a time (default: about 2,048 tokens)",
         .integer = &settings.batch_size, .least = 1},
        trainer_precision_flag(&settings.trainer, "f32"),
        trainer_device_flag(&settings.trainer),
        trainer_device_options_flag(&settings.trainer),
        PLUGIN_FLAG(&settings.trainer.plugin),
        trainer_threads_flag(&settings.trainer),
        trainer_json_flag(&settings.trainer),
    };
    /* clang-format on */
    const char *description =
        "Prints a language model's loss and perplexity, a classifier's loss and accuracy, or each\n"
        "picture's class.";
    flags_parse(&(struct syntax){"eval", description, flags, COUNT_OF(flags)}, words);
    if (!settings.model || !settings.data) {
        usage_error("eval", "%s is required", settings.model ? "--data" : "--model");
    }
    trainer_open_device(c, &settings.trainer);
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
