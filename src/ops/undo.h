/* Takes back a run of in-place ops of which a later one failed. */
#ifndef OPS_UNDO_H
#define OPS_UNDO_H

#include "dispatch/boxed.h"

/* All zeros takes back nothing. */
struct undo {
    struct undo_entry *entries;
    int64_t count;
};

/* Copies the tensors, and notes their versions and histories. It may fail; always follow it with
 * undo_end(), in the same scope. */
void undo_begin(hst_ctx *c, struct undo *undo, const char *origin, struct tensors tensors);

/* Puts all that back if the context holds an error. It needs no memory. */
void undo_end(hst_ctx *c, struct undo *undo);

#endif
