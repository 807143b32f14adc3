/* Turns --model and --base into local folders. */
#ifndef CLI_MODEL_SOURCE_H
#define CLI_MODEL_SOURCE_H

#include "models/language.h"

#include <halfstep/context.h>

#include <limits.h>

struct model_folders {
    char model[PATH_MAX];
    char base[PATH_MAX];      /* of the adapter's model; empty if `model` is no adapter */
    char base_name[PATH_MAX]; /* the same, as --base or the adapter named it */
};

/* clang-format off */
#define MODEL_FLAGS(model, base) \
    {"--model", "NAME", "a model or an adapter: a folder, or a name on the hub", \
     .bearing = FLAG_FINDS_INPUT, .required = true, .text = (model)}, \
    {"--base", "NAME", "an adapter's model", .otherwise = "the one that it names", \
     .bearing = FLAG_FINDS_INPUT, .text = (base)}

#define SEQ_LEN_FLAG(length) \
    {"--seq-len", "N", "tokens in a sequence", .otherwise = "256 of text, or 1024 of an example", \
     .integer = (length), .least = 1, .most = MOST_TOKENS}
/* clang-format on */

/* Downloads what is missing. `base` is NULL, or replaces the model that an adapter names. */
void model_folders_resolve(hst_ctx *c, const char *model, const char *base,
                           struct model_folders *folders);

#endif
