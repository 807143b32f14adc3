/* Copies between arrays whose elements are adjacent along different dimensions. */
#ifndef CPU_KERNELS_TRANSPOSE_H
#define CPU_KERNELS_TRANSPOSE_H

#include "core/array.h"
#include "cpu/simd/simd.h"

#define copy_transposing ISA_NAME(copy_transposing)

/* Converts `from`, which broadcasts to `to`, a block at a time, so that both sides use whole cache
 * lines. False, with nothing written, if the layouts have nothing to gain from that. */
bool copy_transposing(int threads, const struct array *to, const struct array *from);

#endif
