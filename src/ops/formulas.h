/* Helpers for the derivative formulas of the op table. Each is defined beside its family's ops, is
 * written in ops so that it can be differentiated again, and accepts the NULL of a failed call. */
#ifndef OPS_FORMULAS_H
#define OPS_FORMULAS_H

#include "autograd/formula.h"
#include "generated/op_functions.h"

/* factories.c */

hst_tensor *zeros_like(hst_ctx *c, hst_tensor *model);

/* pointwise.c */

/* factor * tensor, at no cost if the factor is 1. */
hst_tensor *times_scalar(hst_ctx *c, hst_tensor *tensor, hst_scalar factor);

/* products.c */

/* The tensor as a matrix, whose columns are its last dimension. */
hst_tensor *as_rows(hst_ctx *c, hst_tensor *tensor);

/* reductions.c */

/* Repeats the result of a reduction over `dims` until it has the sizes of the input again. */
hst_tensor *spread_over_reduced(hst_ctx *c, hst_tensor *reduced, struct ints sizes,
                                struct ints dims);

/* views.c */

hst_tensor *narrow_backward(hst_ctx *c, hst_tensor *gradient, struct ints sizes, int64_t dim,
                            int64_t start);

#endif
