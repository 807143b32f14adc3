/* What a generated backward function sees of the node that it runs for. Whatever these functions
 * return belongs to the formula's own scope. */
#ifndef AUTOGRAD_FORMULA_H
#define AUTOGRAD_FORMULA_H

#include "autograd/saved.h"
#include "dispatch/boxed.h"

struct backward_call;

/* The gradient of result `index`; zeros if none reached it. */
hst_tensor *backward_gradient(hst_ctx *c, struct backward_call *call, int index);

/* The gradient of result `index`, or NULL if none reached it. */
hst_tensor *backward_gradient_if_any(struct backward_call *call, int index);

/* Argument `index` when it is not a tensor. */
const hst_value *backward_value(struct backward_call *call, int index);

/* A saved argument, NULL if it was left out. For an op that autocast ran in f32 it is widened to
 * f32, unless `as_stored`. Fails if it was changed in place since forward. */
hst_tensor *backward_tensor(hst_ctx *c, struct backward_call *call, int index, bool as_stored);
struct tensors backward_tensors(hst_ctx *c, struct backward_call *call, int index);
hst_tensor *backward_result(hst_ctx *c, struct backward_call *call, int index);

/* The type, sizes and strides that argument `index` had, without its elements; NULL if it was left
 * out. For a Tensor[], `backward_shapes` gives them all. */
struct shapes {
    const struct saved_tensor *saved;
    int64_t count;
};

static inline const struct array *shapes_at(struct shapes list, int64_t index) {
    return &list.saved[index].array;
}

const struct array *backward_shape(struct backward_call *call, int index);
struct shapes backward_shapes(struct backward_call *call, int index);

/* Whether a gradient is asked for argument `index`. */
bool backward_wants(struct backward_call *call, int index);

/* Hands over the gradient of argument `index`, if it is wanted. The engine sums it to the
 * argument's sizes and casts it to the argument's type. */
void backward_set(hst_ctx *c, struct backward_call *call, int index, hst_tensor *gradient);
void backward_set_list(hst_ctx *c, struct backward_call *call, int index, hst_list *gradients);

#endif
