/* How a checkpoint lies in a safetensors file. docs/checkpoints.md defines it, and files that were
 * written by any release must keep loading. */
#ifndef CHECKPOINT_FORMAT_H
#define CHECKPOINT_FORMAT_H

#include "io/json.h"

#include <halfstep/value.h>

/* In the metadata. */
#define VERSION_KEY "halfstep.checkpoint.version"
#define ITEMS_KEY "halfstep.checkpoint.items"

#define FORMAT_VERSION "1"

/* The tag of a value that is the name of one of the file's tensors. */
#define TENSOR_TAG "tensor"

/* Whether a value is stored in the metadata itself. */
bool value_is_plain(const hst_value *value);

/* Sets the one member of `tagged` that stands for a plain value. */
void encode_value(hst_ctx *c, const char *origin, json_t *tagged, const hst_value *value);

/* Appends the plain value that `tagged` stands for. `path` is for messages. */
void decode_value(hst_ctx *c, const char *path, json_t *tagged, hst_list *state, const char *key);

#endif
