/* The inside of a checkpoint that is open for reading. */
#ifndef CHECKPOINT_FILE_H
#define CHECKPOINT_FILE_H

#include "checkpoint/kinds.h"
#include "io/safetensors.h"

#include <halfstep/checkpoint.h>

struct hst_checkpoint_file {
    struct object object;
    hst_safetensors *tensors;
    json_t *items;    /* each has a "kind" that is text and a "state" that is an object */
    hst_list *values; /* the items that are values */
};

extern struct object_class checkpoint_file_class;

static inline bool checkpoint_file_accepts(hst_ctx *c, const char *origin,
                                           const hst_checkpoint_file *file) {
    return context_accepts(c, origin, "file", file, &checkpoint_file_class);
}

/* The stored state of the item `name`, borrowed. `kind` is what it must be, or NULL for any. */
json_t *checkpoint_find(hst_ctx *c, const char *origin, const hst_checkpoint_file *file,
                        const char *name, const char *kind);

/* Reads a stored state into the innermost scope. A tensor that several keys name is
 * read once, and they share it. */
hst_list *checkpoint_read_state(hst_ctx *c, const hst_checkpoint_file *file, json_t *stored);

#endif
