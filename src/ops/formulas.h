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

/* The same, but only as far as the sizes that keepdim gives, which broadcast against the input. */
hst_tensor *with_kept_dims(hst_ctx *c, hst_tensor *reduced, struct ints sizes, struct ints dims);

hst_tensor *mean_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *input,
                          struct ints dims);
hst_tensor *extreme_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                             hst_tensor *extremes, struct ints dims);

/* softmax.c */

hst_tensor *softmax_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *output, int64_t dim,
                             bool is_log, hst_dtype input_dtype);

/* views.c */

hst_tensor *permute_backward(hst_ctx *c, hst_tensor *gradient, struct ints dims);

/* slices.c */

/* Zeros of these sizes, with the type and the device of `model`. */
hst_tensor *zeros_for(hst_ctx *c, hst_tensor *model, struct ints sizes);

hst_tensor *narrow_backward(hst_ctx *c, hst_tensor *gradient, struct ints sizes, int64_t dim,
                            int64_t start);
hst_tensor *select_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                            int64_t dim, int64_t index);
hst_tensor *slice_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape, int64_t dim,
                           hst_scalar start, hst_scalar end, int64_t step);
hst_tensor *diagonal_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                              int64_t offset, int64_t dim1, int64_t dim2);

/* joining.c */

hst_list *cat_backward(hst_ctx *c, hst_tensor *gradient, struct shapes parts, int64_t dim);

/* gather.c */

hst_tensor *gather_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                            int64_t dim, hst_tensor *index);

/* The gradient of a scatter's `src`, which may be larger than `index`. */
hst_tensor *scatter_source_backward(hst_ctx *c, hst_tensor *gradient, int64_t dim,
                                    hst_tensor *index, const struct array *shape);

#endif
