/* Kernels over images take any strides but know only dense orders. These bring an operand into the
 * one that is needed, with a copy in the call's scratch memory only if it lies otherwise. */
#ifndef CPU_SPATIAL_FORMATS_H
#define CPU_SPATIAL_FORMATS_H

#include "core/layout.h"
#include "cpu/simd/simd.h"
#include "dispatch/kernel.h"

#define lay_out_like ISA_NAME(lay_out_like)
#define lay_out_as ISA_NAME(lay_out_as)

/* Each sets `result` to the elements of `array` with exactly the strides asked for, also in
 * dimensions of size 1, and is false if memory ran out. */

/* `model` is dense, and has the sizes of `array`. */
bool lay_out_like(struct kernel_call *k, const struct array *array, const struct array *model,
                  struct array *result);

/* Channels-last or row-major. */
bool lay_out_as(struct kernel_call *k, const struct array *array, bool channels_last,
                struct array *result);

/* Whether a dense array holds the channels of a pixel side by side, and is not row-major too. */
static inline bool is_interleaved(const struct array *array) {
    return array->rank == 4 && !array_is_contiguous(array) && array->strides[1] == 1;
}

#endif
