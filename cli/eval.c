#include "eval.h"

#include "commands.h"
#include "hub.h"

void command_eval(hst_ctx *c, char **words) {
    struct eval_settings settings = {0};
    /* clang-format off */
    struct flag flags[] = {
        {"--model", "NAME", "a model's folder, or its name on the hub", .text = &settings.model},
        {"--data", "PATH", "class folders of pictures, unlabelled pictures, or x.npy,y.npy",
         .is_list = true, .text = &settings.data},
        trainer_precision_flag(&settings.trainer, "f32"),
        trainer_device_flag(&settings.trainer),
        PLUGIN_FLAG(&settings.trainer.plugin),
        trainer_threads_flag(&settings.trainer),
        trainer_json_flag(&settings.trainer),
    };
    /* clang-format on */
    const char *description = "Prints a classifier's loss and accuracy, or each picture's class.";
    flags_parse(&(struct syntax){"eval", description, flags, COUNT_OF(flags)}, words);
    if (!settings.model || !settings.data) {
        usage_error("eval", "%s is required", settings.model ? "--data" : "--model");
    }
    trainer_open_device(c, &settings.trainer);
    char folder[PATH_MAX];
    hub_resolve(c, settings.model, HUB_MODEL, folder);
    eval_images(c, &settings, folder);
}
