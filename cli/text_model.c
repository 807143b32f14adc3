#include "text_model.h"

#include "core/dtype.h"
#include "training/budget.h"

#include <halfstep/halfstep.h>

#include <math.h>
#include <stdio.h>

void text_model_open(hst_ctx *c, const struct model_folders *folders,
                     const struct trainer_flags *flags, struct text_model *model) {
    *model = (struct text_model){.device = flags->device, .precision = trainer_precision(flags)};
    language_source_open(c, &model->source, folders->model,
                         folders->base[0] ? folders->base : NULL);
    model->module = language_source_skeleton(
        c, &model->source, model->precision == HST_F32 ? HST_DTYPE_NONE : model->precision);
    text_format_load(c, model->source.base, &model->format);
}

static void require_memory(hst_ctx *c, const struct text_model *model, double working_bytes,
                           const char *advice) {
    static const char job[] = "running this model";
    const struct language_config *config = &model->source.config;
    double weights = (double)parameter_totals(c, model->module, false).bytes;

    /* A tensor that is converted is first read as it is stored, and the table is the largest. */
    hst_dtype stored = language_source_dtype(&model->source);
    double table = (double)(config->vocabulary * config->width * dtype_size(stored));
    double loading = stored == config->dtype ? 0 : table;

    char hint[200];
    snprintf(hint, sizeof hint, "; its weights take %s%s, and %s", describe_bytes(weights).text,
             config->dtype == HST_F32 ? ", which --precision bf16 would halve" : "", advice);
    budget_require(c, HST_CPU,
                   weights + fmax(loading, model->device == HST_CPU ? working_bytes : 0), job,
                   hint);
    if (model->device != HST_CPU) {
        budget_require(c, model->device, weights + working_bytes, job, hint);
    }
}

void text_model_load(hst_ctx *c, struct text_model *model, double working_bytes,
                     const char *advice) {
    if (context_ok(c)) {
        require_memory(c, model, working_bytes, advice);
    }
    language_source_load(c, &model->source, model->module, NULL);
    hst_module_set_training(c, model->module, false);
    hst_module_to_device(c, model->module, model->device);
}

void text_model_close(struct text_model *model) {
    language_source_close(&model->source);
    text_format_free(&model->format);
}
