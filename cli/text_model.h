/* A language model with its tokenizer, for the commands that run one and do not train it. */
#ifndef CLI_TEXT_MODEL_H
#define CLI_TEXT_MODEL_H

#include "model_source.h"
#include "trainer_flags.h"

#include "data/text_format.h"
#include "models/language_source.h"

struct text_model {
    struct language_source source;
    struct text_format format;
    hst_module *module; /* a skeleton, until text_model_load() */
    hst_device device;
    hst_dtype precision;
};

/* Reads all but the weights, so that bad input can be refused before those are. In f32 the matrices
 * keep their stored type, which products widen as they read. Close it even if this fails. */
void text_model_open(hst_ctx *c, const struct model_folders *folders,
                     const struct trainer_flags *flags, struct text_model *model);

/* Refuses, as budget_require() does, a model that does not fit along with `working_bytes`. `advice`
 * names the flags that shrink those. */
void text_model_load(hst_ctx *c, struct text_model *model, double working_bytes,
                     const char *advice);

void text_model_close(struct text_model *model);

#endif
