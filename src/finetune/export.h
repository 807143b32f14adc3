/* A tuned model as a folder that transformers loads, or its adapter as one that peft loads. */
#ifndef FINETUNE_EXPORT_H
#define FINETUNE_EXPORT_H

#include "models/language_source.h"
#include "training/trainer.h"

#define ADAPTER_FOLDER_NAME "adapter" /* beside a merged model */

struct export {
    const struct language_source *source;
    const struct trainer *trainer;
    const struct lora *lora; /* NULL if every weight was trained */
    const char *base_name;   /* by which an adapter finds its model */
    bool merges;
};

/* A merged model takes the place of an adapter that the folder held. */
void export_write(hst_ctx *c, const struct export *export, const char *folder);

/* The name of a file of a model, an adapter or a tokenizer that the folder holds, or NULL. */
const char *export_find(hst_ctx *c, const char *folder);

/* Removes those files of an earlier result. */
void export_remove(hst_ctx *c, const char *folder);

#endif
