/* The 16-bit copy of an f32 weight, for devices whose products cannot round as they read.
 *
 * A kernel only asks for one. The optimizer makes it, and writes it in the pass that updates the
 * weight. Any other write changes the storage's version, and the copy then lies unused until the
 * next step. It is data alone: no graph ever holds it.
 *
 * Each function that gives a tensor gives its argument if there is no copy to give, and otherwise a
 * view that the innermost scope owns. */
#ifndef CORE_WEIGHT_COPY_H
#define CORE_WEIGHT_COPY_H

#include "core/tensor.h"

/* For a kernel: the same view of a current copy in `dtype`. It notes that one is wanted. */
hst_tensor *weight_copy_to_read(hst_ctx *c, const char *origin, hst_tensor *tensor,
                                hst_dtype dtype);

/* For an optimizer, and for every parameter that it is about to update: the copy that has been
 * wanted since the last step. It may be new, or stale. */
hst_tensor *weight_copy_to_write(hst_ctx *c, const char *origin, hst_tensor *parameter);

bool weight_copy_is_current(const hst_tensor *parameter, hst_dtype dtype);

/* Declares that the copy holds the parameter as it is now, in `dtype`. */
void weight_copy_stamp(hst_tensor *parameter, hst_dtype dtype);

/* Before it is written afresh, perhaps in the other type. */
static inline void weight_copy_void(hst_tensor *parameter) {
    parameter->storage->copy.stamp = 0;
}

/* For good: from now on the elements may change with no change of version. */
static inline void weight_copy_forbid(struct storage *storage) {
    atomic_store_explicit(&storage->copy.is_forbidden, true, memory_order_relaxed);
}

#endif
