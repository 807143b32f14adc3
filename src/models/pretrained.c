#include "models/pretrained.h"

#include "io/folder.h"
#include "models/classifier_config.h"
#include "models/language_source.h"
#include "nn/layer.h"

bool pretrained_is_language_model(hst_ctx *c, const char *folder) {
    char path[PATH_MAX];
    if (lora_is_in(c, folder)) {
        return true;
    }
    if (!folder_has(c, folder, CONFIG_NAME, path)) {
        return false;
    }
    struct config file;
    config_open(c, &file, folder, CONFIG_NAME);
    bool is_timms = config_value(&file, "architecture") && !config_value(&file, "model_type");
    config_close(&file);
    return context_ok(c) && !is_timms;
}

void pretrained_check_config(hst_ctx *c, const char *folder) {
    if (lora_is_in(c, folder)) {
        return;
    }
    if (pretrained_is_language_model(c, folder)) {
        struct config file;
        config_open(c, &file, folder, CONFIG_NAME);
        language_read_config(c, &file, &(struct language_config){0});
        config_close(&file);
    } else {
        struct classifier_config config;
        classifier_config_read(c, folder, &config);
        classifier_config_free(&config);
    }
}

static hst_module *load_language_model(hst_ctx *c, const char *folder,
                                       const hst_pretrained_options *options) {
    struct language_source source;
    language_source_open(c, &source, folder, options->base);
    hst_module *model = language_source_skeleton(c, &source, (hst_dtype)options->dtype);
    language_source_load(c, &source, model, NULL);
    language_source_close(&source);
    return model;
}

DEFINE_OPTIONS(hst_pretrained_options, .dtype = HST_F32)

hst_module *hst_pretrained_load_with(hst_ctx *c, const char *folder,
                                     const hst_pretrained_options *options) {
    static const char origin[] = "hst_pretrained_load";
    READ_OPTIONS(c, origin, hst_pretrained_options, chosen, options);
    if (chosen.dtype < HST_DTYPE_NONE || chosen.dtype > HST_BF16) {
        context_fail(c, HST_ERR_TYPE, origin, "dtype must be f32, f16, bf16 or none");
    }
    if (!context_accepts_pointer(c, origin, "folder", folder)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_module *model = pretrained_is_language_model(c, folder)
                            ? load_language_model(c, folder, &chosen)
                            : classifier_load(c, folder);
    hst_module_set_training(c, model, false);
    return hst_scope_return(c, scope, model);
}

hst_module *hst_pretrained_load(hst_ctx *c, const char *folder) {
    return hst_pretrained_load_with(c, folder, NULL);
}
