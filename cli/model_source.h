/* Turns --model and --base into local folders. */
#ifndef CLI_MODEL_SOURCE_H
#define CLI_MODEL_SOURCE_H

#include <halfstep/context.h>

#include <limits.h>

struct model_folders {
    char model[PATH_MAX];
    char base[PATH_MAX];      /* of the adapter's model; empty if `model` is no adapter */
    char base_name[PATH_MAX]; /* the same, as --base or the adapter named it */
};

/* clang-format off */
#define BASE_FLAG(name) \
    {"--base", "NAME", "an adapter's model (default: the one that it names)", \
     .bearing = FLAG_FINDS_INPUT, .text = (name)}
/* clang-format on */

/* Downloads what is missing. `base` is NULL, or replaces the model that an adapter names. */
void model_folders_resolve(hst_ctx *c, const char *model, const char *base,
                           struct model_folders *folders);

#endif
