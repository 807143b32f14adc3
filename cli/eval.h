/* What `halfstep eval` hands to the code for each kind of model. */
#ifndef CLI_EVAL_H
#define CLI_EVAL_H

#include "model_source.h"
#include "trainer_flags.h"

struct eval_settings {
    struct trainer_flags trainer;
    const char *model;
    const char *base; /* or NULL */
    const char *data;
    int64_t seq_len, batch_size; /* 0 for the default */
};

/* Prints the loss and accuracy of the classifier in `folder`, or the class of each picture if they
 * have no labels. */
void eval_images(hst_ctx *c, const struct eval_settings *settings, const char *folder);

/* Prints a language model's loss and perplexity. */
void eval_text(hst_ctx *c, const struct eval_settings *settings,
               const struct model_folders *folders);

/* Prints the result of --json, which ends with the keys of `own`. It takes that over. */
void eval_report(hst_ctx *c, const struct eval_settings *settings, double seconds, json_t *own);

#endif
