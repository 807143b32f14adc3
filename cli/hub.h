/* Turns the name of a model into a local folder. */
#ifndef CLI_HUB_H
#define CLI_HUB_H

#include <halfstep/context.h>

#include <limits.h>

enum hub_need {
    HUB_TOKENIZER, /* the config and the tokenizer's files */
    HUB_MODEL,     /* the weights too */
};

/* Fills `folder` with `name` itself if that is a local folder. Otherwise `name` is a model on the
 * Hugging Face hub, perhaps as "name@revision", and `folder` gets its snapshot in the standard
 * cache, once what is missing there has been downloaded. After an error `folder` is empty. */
void hub_resolve(hst_ctx *c, const char *name, enum hub_need need, char folder[PATH_MAX]);

#endif
