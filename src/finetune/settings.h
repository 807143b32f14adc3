/* Fine-tuning's options: their ranges, their defaults, and their place in the run's recipe. */
#ifndef FINETUNE_SETTINGS_H
#define FINETUNE_SETTINGS_H

#include "models/language_source.h"
#include "training/recipe.h"

#include <halfstep/finetune.h>

/* The defaults with `given` laid over them, checked. */
hst_finetune_options settings_read(hst_ctx *c, const hst_finetune_options *given);

/* Settles the defaults that depend on the model, the machine or the run being resumed. */
void settings_settle(hst_ctx *c, hst_finetune_options *options,
                     const struct language_source *source, const struct recipe *recipe);

/* How many of so many sequences are held out. */
int64_t settings_held_out(const hst_finetune_options *options, int64_t sequences);

int64_t settings_warmup(const hst_finetune_options *options, int64_t steps);

/* Records those that shape the result, as the command spells them. */
void settings_record(hst_ctx *c, const hst_finetune_options *options, struct recipe *recipe);

#endif
