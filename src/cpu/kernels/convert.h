/* Converts a run of elements between any two types and strides, on vectors where that is exact. */
#ifndef CPU_KERNELS_CONVERT_H
#define CPU_KERNELS_CONVERT_H

#include "cpu/simd/simd.h"

#define convert_run ISA_NAME(convert_run)

/* Strides count elements. A source stride of 0 repeats one element. */
void convert_run(hst_dtype to_dtype, void *to, int64_t to_stride, hst_dtype from_dtype,
                 const void *from, int64_t from_stride, int64_t count);

#endif
