/* Indices of any integer type, widened and checked before a kernel uses them. */
#ifndef CPU_INDICES_H
#define CPU_INDICES_H

#include "dispatch/kernel.h"

/* The elements of the contiguous `array` as i64, each in [0, limit) or equal to `*exempt` if that
 * is given. Otherwise NULL, and an error that names the argument, the position and the value. */
const int64_t *checked_indices(struct kernel_call *k, const char *name, const struct array *array,
                               int64_t limit, const int64_t *exempt);

#endif
