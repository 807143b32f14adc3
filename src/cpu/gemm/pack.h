/* Packing turns an operand of any type and strides into rows of f32, rounded to the compute type.
 */
#ifndef CPU_GEMM_PACK_H
#define CPU_GEMM_PACK_H

#include "cpu/gemm/block.h"

#define gemm_pack ISA_NAME(gemm_pack)

/* Upright strips of a matrix, one after another. Each is row-major and `width` floats wide. */
struct panels {
    float *data;
    int64_t width;  /* a multiple of LANES */
    int64_t stride; /* from one panel to the next */
};

/* Copies a block of `source`. Zeros fill each row up to a multiple of LANES. */
void gemm_pack(struct panels target, const struct matrix *source, struct block block,
               hst_dtype compute);

/* The type that elements must be rounded to, where HST_F32 means that they need not be. */
static inline hst_dtype rounding_for(hst_dtype dtype, hst_dtype compute) {
    return dtype == compute ? HST_F32 : compute;
}

/* Loads a whole square: LANES vectors that lie `stride` elements apart. */
ALWAYS_INLINE void load_square(vf32 square[LANES], hst_dtype dtype, hst_dtype rounding,
                               const void *data, int64_t index, int64_t stride) {
    UNROLLED
    for (int i = 0; i < LANES; i++, index += stride)
        square[i] = vf32_round_to(rounding, vf32_load_as(dtype, data, index));
}

/* A hint, which may name memory outside the matrix; hence the arithmetic on integers. */
ALWAYS_INLINE void prefetch_element(hst_dtype dtype, const void *data, int64_t index) {
    __builtin_prefetch((const void *)((uintptr_t)data + (uintptr_t)(index * element_size(dtype))),
                       0, 2);
}

#endif
