/* The config.json of an image classifier, in timm's layout. The built-in models use it too. */
#ifndef MODELS_CLASSIFIER_CONFIG_H
#define MODELS_CLASSIFIER_CONFIG_H

#include "models/architecture.h"
#include "models/image_input.h"

#include <jansson.h>

struct classifier_config {
    const struct architecture *architecture;
    int64_t classes;
    json_t *class_names; /* an array, or NULL if the classes are numbers */
    struct image_input input;
};

/* That of a built-in model, which takes whole pictures with pixels from 0 to 1. */
struct classifier_config classifier_config_plain(const struct architecture *architecture,
                                                 struct model_shape shape);

/* Whatever would change the model or its input is followed, or else refused by name. */
void classifier_config_read(hst_ctx *c, const char *folder, struct classifier_config *config);

void classifier_config_write(hst_ctx *c, const struct classifier_config *config,
                             const char *folder);

/* Gives it these classes, and says whether they differ from those that it had. */
bool classifier_config_relabel(struct classifier_config *config, int64_t classes, json_t *names);

struct model_shape classifier_config_shape(const struct classifier_config *config);

/* A fresh model, drawn from the context's generator. */
hst_module *classifier_config_build(hst_ctx *c, const struct classifier_config *config);

/* The model in `folder`, with its weights. */
hst_module *classifier_load(hst_ctx *c, const char *folder);

/* Accepts all zeros. */
void classifier_config_free(struct classifier_config *config);

enum {
    CLASS_NUMBER_ROOM = 24
};

/* Its entry in `names`, or for NULL its number. */
const char *class_name(const json_t *names, int64_t label, char room[CLASS_NUMBER_ROOM]);

#endif
