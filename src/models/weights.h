/* A model's tensors on disk: one safetensors file, or the shards that an index lists. */
#ifndef MODELS_WEIGHTS_H
#define MODELS_WEIGHTS_H

#include "io/json.h"

#include <halfstep/value.h>

#define WEIGHTS_NAME "model.safetensors"
#define WEIGHTS_INDEX_NAME "model.safetensors.index.json"

struct weights;

/* These read the headers alone. The scope that is innermost must outlast the result. */
struct weights *weights_open(hst_ctx *c, const char *folder);
struct weights *weights_open_file(hst_ctx *c, const char *path);

/* Accepts NULL. */
void weights_close(struct weights *weights);

/* A name finds its tensor with or without the prefixes that wrappers add to keys, such as "model."
 * and "module.". */
bool weights_have(const struct weights *weights, const char *name);

/* Fails if a config calls for far more parameters than are stored. A model that has no stand-ins
 * can then be built, and its lesser misfits named. */
void weights_expect_about(hst_ctx *c, const struct weights *weights, double parameters);

/* HST_DTYPE_NONE if there is no such tensor. */
hst_dtype weights_dtype(const struct weights *weights, const char *name);

/* A new tensor, as it is stored. */
hst_tensor *weights_read(hst_ctx *c, const struct weights *weights, const char *name);

/* Lists of shell patterns, which end with NULL or are NULL. */
struct weight_rules {
    const char *const *transposed; /* names whose matrices are stored as [in, out] */
    const char *const *optional;   /* names that keep their values if they are not stored */
    const char *const *skipped; /* names that keep their values, and keys that may be left over */
};

/* Fails, by name and before any element is read, unless the named tensors and the stored ones fit
 * each other. A tensor that is listed under several names needs only one of them. */
void weights_check(hst_ctx *c, const struct weights *weights, hst_list *named,
                   struct weight_rules rules);

/* Checks, and gives each tensor new row-major elements of its own type, one tensor at a time. So
 * the tensors may be stand-ins. If `checksum` is not NULL, the stored bytes go into that CRC-32. */
void weights_load(hst_ctx *c, const struct weights *weights, hst_list *named,
                  struct weight_rules rules, uint32_t *checksum);

#endif
