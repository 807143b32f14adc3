/* What `halfstep eval` hands to the code for each kind of model. */
#ifndef CLI_EVAL_H
#define CLI_EVAL_H

#include "trainer_flags.h"

struct eval_settings {
    struct trainer_flags trainer;
    const char *model;
    const char *data;
};

/* Prints the loss and accuracy of the classifier in `folder`, or the class of each picture if they
 * have no labels. With no precision it runs in f32. */
void eval_images(hst_ctx *c, const struct eval_settings *settings, const char *folder);

#endif
