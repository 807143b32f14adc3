/* How a foreach op's arguments give those of the op that it applies. A *place* is one index into
 * all its lists.
 *
 * A backend's kernel for a foreach op is its fast route, and is optional. It gets the op's
 * arguments, then one more: the tensors to write, which for an in-place form are `self`. It can
 * count on all this, and must fail, if at all, before it writes:
 * - every tensor in a list is dense, or contiguous unless the kernel says STRIDED_ALL;
 * - all of them have the type `compute`, and those of one place have one layout;
 * - a tensor outside the lists has no dimensions, and any type; one that stood for numbers has
 *   been replaced by them;
 * - what is written overlaps nothing, except the same elements at the same place;
 * - each place has passed the shape function. */
#ifndef DISPATCH_FOREACH_H
#define DISPATCH_FOREACH_H

#include "base/error.h"
#include "dispatch/boxed.h"

static inline void foreach_arguments_at(const struct op *op, const hst_value *arguments,
                                        int64_t place, hst_value *own) {
    for (int index = 0; index < op->element->argument_count; index++) {
        int source = op->element_sources[index];
        const hst_value *value =
            source < 0 ? &op->element->arguments[index].default_value : &arguments[source];
        if (value->kind == HST_KIND_TENSORS) {
            own[index] = box_tensor(value->as.tensors[place]);
        } else if (value->kind == HST_KIND_SCALARS) {
            own[index] = box_scalar(value->as.scalars[place]);
        } else {
            own[index] = *value;
        }
    }
}

static inline struct arrays foreach_results(const struct op *op, const hst_value *arguments) {
    return unbox_arrays(&arguments[op->argument_count]);
}

/* Makes the error of the applied op say in which foreach op, and at which place, it arose. */
void foreach_name_place(struct error *error, const struct op *op, int64_t place);

/* Whether the places can be written in any order: no tensor of the first argument overlaps another
 * tensor, except for the same elements at its own place if the applied op is pointwise. All are
 * dense and on one device. False also if memory ran out. Its scratch goes with the scope. */
bool foreach_writes_are_independent(hst_ctx *c, const struct op *op, const hst_value *arguments);

#endif
