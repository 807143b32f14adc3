#include "models/language_source.h"

#include "core/tensor.h"
#include "io/folder.h"
#include "models/pretrained.h"
#include "nn/module.h"

#include <halfstep/autograd.h>

#include <errno.h>
#include <sys/stat.h>

static void expect_model_folder(hst_ctx *c, const char *folder) {
    struct stat status;
    char path[PATH_MAX];
    if (!context_ok(c)) {
        return;
    }
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode)) {
        error_set_system(&c->error, stat(folder, &status) != 0 ? errno : ENOTDIR,
                         "open the model's folder", folder);
    } else if (!folder_has(c, folder, CONFIG_NAME, path)) {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s is not a model's folder: it has no %s", folder,
                     CONFIG_NAME);
    } else if (!pretrained_is_language_model(c, folder)) {
        context_fail(
            c, HST_ERR_UNSUPPORTED, NULL,
            "%s is an image classifier, not a language model; 'halfstep train' takes those",
            folder);
    }
}

static void open_adapter(hst_ctx *c, struct language_source *source, const char *folder,
                         bool has_base) {
    char path[PATH_MAX];
    source->lora = lora_read_config(c, folder);
    folder_file(c, folder, ADAPTER_WEIGHTS_NAME, path);
    source->adapter = weights_open_file(c, path);
    if (!has_base) {
        lora_read_base(c, folder, source->base);
    }
    if (!has_base && context_ok(c) && !folder_has(c, source->base, CONFIG_NAME, path)) {
        context_fail(c, HST_ERR_NOT_FOUND, NULL,
                     "the adapter in %s is for %s, which is no model's folder here; give that "
                     "folder as --base",
                     folder, source->base);
    }
}

void language_source_open(hst_ctx *c, struct language_source *source, const char *folder,
                          const char *base) {
    *source = (struct language_source){0};
    if (snprintf(source->base, PATH_MAX, "%s", base ? base : folder) >= PATH_MAX && context_ok(c)) {
        error_set_system(&c->error, ENAMETOOLONG, "open the model's folder", source->base);
    }
    if (lora_is_in(c, folder)) {
        open_adapter(c, source, folder, base);
    } else if (base) {
        context_fail(c, HST_ERR_ARGUMENT, NULL, "--base is for an adapter, but %s holds none",
                     folder);
    }
    expect_model_folder(c, source->base);
    config_open(c, &source->file, source->base, CONFIG_NAME);
    language_read_config(c, &source->file, &source->config);
    config_warn_of_unread(c, &source->file);
    source->weights = weights_open(c, source->base);
}

void language_source_close(struct language_source *source) {
    config_close(&source->file);
    weights_close(source->weights);
    weights_close(source->adapter);
    source->weights = source->adapter = NULL;
}

hst_dtype language_source_dtype(const struct language_source *source) {
    const struct language_family *family = source->config.family;
    hst_dtype dtype = family ? weights_dtype(source->weights, family->table) : HST_F32;
    return dtype_is_low(dtype) ? dtype : HST_F32;
}

static bool is_stored(const char *path, const void *adapter) {
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s.lora_A.weight", path);
    return weights_have(adapter, name);
}

hst_module *language_source_skeleton(hst_ctx *c, struct language_source *source, hst_dtype dtype) {
    if (!context_ok(c)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    source->config.dtype = dtype == HST_DTYPE_NONE ? language_source_dtype(source) : dtype;
    hst_module *model = language_skeleton(c, &source->config);
    weights_check(c, source->weights, lora_tensors(c, model, false), source->config.family->rules);
    if (source->adapter) {
        lora_attach_stand_ins(c, model, source->lora, is_stored, source->adapter);
        hst_list *factors = lora_tensors(c, model, true);
        weights_check(c, source->adapter, factors, (struct weight_rules){0});
        if (context_ok(c) && factors->count == 0) {
            context_fail(c, HST_ERR_CORRUPT, NULL, "the adapter's %s holds no tensors",
                         ADAPTER_WEIGHTS_NAME);
        }
    }
    return hst_scope_return(c, scope, model);
}

void language_source_load(hst_ctx *c, const struct language_source *source, hst_module *skeleton,
                          uint32_t *checksum) {
    if (!context_ok(c)) {
        return;
    }
    hst_scope scope = hst_scope_begin(c);
    weights_load(c, source->weights, lora_tensors(c, skeleton, false), source->config.family->rules,
                 checksum);
    if (source->adapter) {
        weights_load(c, source->adapter, lora_tensors(c, skeleton, true), (struct weight_rules){0},
                     checksum);
    }
    hst_scope_end(c, scope);
}

struct parameter_totals parameter_totals(hst_ctx *c, hst_module *model, bool trained_only) {
    struct parameter_totals totals = {0};
    hst_list *parameters = hst_module_parameters(c, model);
    for (int64_t i = 0; parameters && i < parameters->count; i++) {
        hst_tensor *parameter = list_tensor_at(parameters, i);
        if (!trained_only || hst_requires_grad(c, parameter)) {
            totals.count += array_count(&parameter->array);
            totals.bytes += array_count(&parameter->array) * dtype_size(parameter->array.dtype);
        }
    }
    hst_drop(c, parameters);
    return totals;
}
