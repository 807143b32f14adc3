/* The device under test. Elements reach it and leave it as plain bytes, so that a backend needs no
 * kernel but the one that is being checked. */
#ifndef TESTS_OPS_TARGET_H
#define TESTS_OPS_TARGET_H

#include "core/tensor.h"

#include <setjmp.h>

struct target {
    hst_device device;
    bool skips_missing;     /* a check that needs what the backend lacks is left out, not failed */
    bool is_quick;          /* fewer variants of each sample */
    bool sums_in_any_order; /* products may add in an order that follows layout and alignment */
    jmp_buf next_check;     /* where such a check ends */
};

extern struct target target;

/* The same elements and strides on `device`, and the same bytes in any gaps. It is `tensor` itself
 * if that is there. */
hst_tensor *target_mirror(hst_ctx *c, hst_tensor *tensor, hst_device device);

/* If the context's error says that the backend lacks something, and that is allowed: notes it,
 * clears it and jumps to the next check. */
void target_skip_if_missing(hst_ctx *c);

/* Prints what was missing, and the ops that the CPU fallback served. */
void target_report(void);

#endif
