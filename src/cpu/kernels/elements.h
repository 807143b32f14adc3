/* Copies and sums of single elements, for kernels whose indices leave no run to put on vectors. */
#ifndef CPU_KERNELS_ELEMENTS_H
#define CPU_KERNELS_ELEMENTS_H

#include "cpu/simd/simd.h"

/* to[i] = from[j], for elements of `size` bytes. */
ALWAYS_INLINE void copy_element(int64_t size, void *to, int64_t i, const void *from, int64_t j) {
    if (size == 4) {
        memcpy((uint32_t *)to + i, (const uint32_t *)from + j, 4);
    } else if (size == 2) {
        memcpy((uint16_t *)to + i, (const uint16_t *)from + j, 2);
    } else if (size == 8) {
        memcpy((uint64_t *)to + i, (const uint64_t *)from + j, 8);
    } else {
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[j];
    }
}

/* sums[i] += from[j], where the sums of a 16-bit `dtype` are f32. Integers wrap. */
ALWAYS_INLINE void add_element(hst_dtype dtype, void *sums, int64_t i, const void *from,
                               int64_t j) {
    switch (dtype) {
    case HST_F64:
        ((double *)sums)[i] += ((const double *)from)[j];
        break;
    case HST_I64:
        ((uint64_t *)sums)[i] += ((const uint64_t *)from)[j];
        break;
    case HST_I32:
        ((uint32_t *)sums)[i] += ((const uint32_t *)from)[j];
        break;
    case HST_U8:
        ((uint8_t *)sums)[i] += ((const uint8_t *)from)[j];
        break;
    case HST_BOOL:
        ((uint8_t *)sums)[i] |= ((const uint8_t *)from)[j];
        break;
    default:
        ((float *)sums)[i] += f32_load_as(dtype, from, j);
    }
}

#endif
