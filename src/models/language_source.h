/* A language model on disk, perhaps with an adapter. It is opened, sized up as a skeleton, and only
 * then loaded. */
#ifndef MODELS_LANGUAGE_SOURCE_H
#define MODELS_LANGUAGE_SOURCE_H

#include "models/language.h"
#include "models/lora.h"

struct language_source {
    char base[PATH_MAX]; /* the folder of the config, the weights and the tokenizer */
    struct config file;
    struct language_config config;
    struct weights *weights;
    struct weights *adapter; /* or NULL */
    struct lora lora;        /* the adapter's */
};

/* `folder` holds a model or an adapter. `base` is NULL, or the folder of the adapter's model. The
 * innermost scope must outlast the source, which is closed even if this fails. */
void language_source_open(hst_ctx *c, struct language_source *source, const char *folder,
                          const char *base);

void language_source_close(struct language_source *source);

/* The type of the stored matrices, or f32 for f64. */
hst_dtype language_source_dtype(const struct language_source *source);

/* The skeleton with any adapter, known to fit the stored tensors. Its matrices have `dtype`, or for
 * HST_DTYPE_NONE the stored one. */
hst_module *language_source_skeleton(hst_ctx *c, struct language_source *source, hst_dtype dtype);

/* If `checksum` is not NULL, what is read goes into that CRC-32. */
void language_source_load(hst_ctx *c, const struct language_source *source, hst_module *skeleton,
                          uint32_t *checksum);

/* What the parameters take once they are loaded: all, or those that require a gradient. */
struct parameter_totals {
    int64_t count, bytes;
};

struct parameter_totals parameter_totals(hst_ctx *c, hst_module *model, bool trained_only);

#endif
