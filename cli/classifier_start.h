/* The model that `train` starts from: a built-in one, drawn afresh, or one from a folder. */
#ifndef CLI_CLASSIFIER_START_H
#define CLI_CLASSIFIER_START_H

#include "dataset.h"

#include "models/classifier_config.h"

#include <limits.h>

struct classifier_start {
    char folder[PATH_MAX]; /* empty for a built-in model */
    bool needs_head;       /* as the classes are not those that it was trained on */
};

/* NULL unless `name` is that of a model that needs no folder. */
const struct architecture *built_in_architecture(const char *name);

/* Finds the model `name`, and gives `config` at least its architecture. `out` may be NULL. */
void classifier_start_open(hst_ctx *c, const char *name, const char *out,
                           struct classifier_start *start, struct classifier_config *config);

/* Fits `config` to the data, and to `image_size` unless that is 0. */
void classifier_start_fit(hst_ctx *c, struct classifier_start *start, const struct dataset *set,
                          int64_t image_size, struct classifier_config *config);

/* In the mode that it trains in. */
hst_module *classifier_start_model(hst_ctx *c, const struct classifier_start *start,
                                   const struct classifier_config *config);

#endif
