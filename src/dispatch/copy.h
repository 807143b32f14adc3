/* copy_ to, from, within and between devices. A backend moves only runs of bytes, so strides and
 * types are dealt with on the host, or by the backend's kernel for copy_. */
#ifndef DISPATCH_COPY_H
#define DISPATCH_COPY_H

#include "dispatch/kernel.h"

/* What serves copy_ for these two, or NULL after an error. */
const struct kernel *copy_find_kernel(hst_ctx *c, const hst_tensor *to, const hst_tensor *from);

/* Copies between tensors that do not overlap, with no record and even after an error, for undoing
 * and committing. It needs no memory on the CPU, or within a device for one type and dense layout.
 */
bool copy_directly(hst_ctx *c, hst_tensor *to, hst_tensor *from, struct error *error);

#endif
