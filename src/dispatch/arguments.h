/* Checking boxed arguments against an op's schema, and rewriting the tensors among them. */
#ifndef DISPATCH_ARGUMENTS_H
#define DISPATCH_ARGUMENTS_H

#include "dispatch/boxed.h"

/* One call on its way through the layers. */
struct call {
    const struct op *op;
    hst_value *arguments;
    hst_device device;
    /* Some tensor is elsewhere: a CPU one with no dimensions, or the source of copy_. */
    bool is_mixed;
    bool has_sparse; /* some tensor is sparse */
    struct precision precision;
    hst_dtype common_type; /* the compute type, if the shape function named one; for observers */
    int64_t repeated[OP_MAX_ARGUMENTS][HST_MAX_RANK]; /* holds an int[N] given as one value */
};

/* Checks kinds and handles, and finds the device. It also widens what the schema lets a caller
 * shorten: an int for a float or a list, and no generator for the default one. */
bool call_check_arguments(hst_ctx *c, struct call *call);

/* Gives the tensor to use in place of `tensor`, argument `index`: itself, or one that the innermost
 * scope owns. */
typedef hst_tensor *(*tensor_rewrite)(hst_ctx *c, const struct call *call, int index,
                                      hst_tensor *tensor);

/* Applies `rewrite` to the tensors of the arguments in `mask`, those in lists too. */
bool call_rewrite_tensors(hst_ctx *c, struct call *call, uint32_t mask, tensor_rewrite rewrite);

#endif
