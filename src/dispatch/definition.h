/* The ops that were defined at run time. A definition is never freed, since graphs, traces and
 * users keep its descriptor and its text; one that is made again is the same one. */
#ifndef DISPATCH_DEFINITION_H
#define DISPATCH_DEFINITION_H

#include "dispatch/op.h"

#include <halfstep/library.h>

#include <stdatomic.h>

struct definition {
    struct op op;
    hst_kernel_function shape;
    atomic_bool is_in_force; /* changes only under LOCK_REGISTRY */
    _Atomic(hst_registration *) newest_registration;
    struct definition *older; /* among all that were ever made */
    const struct schema *schema;
    struct op_argument arguments[];
};

static inline struct definition *definition_of(const struct op *op) {
    return (struct definition *)op;
}

/* Those in force, in the order of their names. NULL if there is no such one. */
int64_t definition_count(void);
const struct op *definition_at(int64_t index);
const struct op *definition_find(const char *full_name);

/* Fails unless `op` is a defined op that is in force. */
bool definition_accepts(hst_ctx *c, const char *origin, const hst_op *op);
void definition_fail_as_gone(hst_ctx *c, const struct op *op);

#endif
