/* What fine-tuning will take at its peak, worked out before any weight is read. */
#ifndef FINETUNE_MEMORY_H
#define FINETUNE_MEMORY_H

#include "models/language.h"

#include <halfstep/finetune.h>

struct demand {
    const struct language_config *config;
    hst_finetune_options options; /* settled; `seq_len` is that of the longest sequence */
    int64_t parameters;           /* of the model, without an adapter */
    int64_t adapter_parameters;
    int64_t held_out_count, held_out_seq_len;
    hst_dtype stored_dtype;
};

double demand_bytes(struct demand demand);

/* Fails if that will not fit, with the flags that would shrink it and what each would save. */
void demand_check(hst_ctx *c, struct demand demand);

#endif
