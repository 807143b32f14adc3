/* Matrix products in mixed precision: result = alpha * a b + beta * addend. For C and C++. */
#ifndef CUDA_BLAS_PRODUCT_H
#define CUDA_BLAS_PRODUCT_H

#include "../call.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The arrays are stacks of matrices with the same leading sizes and any strides, where 0
 * broadcasts. Each is f32, f16 or bf16, independently, or else all have the type `compute`.
 *
 * a, b and the addend are rounded to `compute`, except an addend that is the result itself. Sums
 * are f32, f64 or integers that wrap, and are rounded once. Any size may be 0. */
struct product {
    hst_array a;      /* [..., m, k] */
    hst_array b;      /* [..., k, n] */
    hst_array addend; /* [..., m, n]; there is none if its data is NULL */
    hst_array result; /* [..., m, n]; it overlaps nothing but an equal addend */
    hst_scalar alpha, beta;
    hst_dtype compute;
};

/* On cuBLASLt if it can be done there, and otherwise on the plain kernel. */
void cuda_multiply(struct cuda_call *k, const struct product *product);

/* The plain kernel alone, which needs no scratch and no tensor cores. */
void cuda_multiply_plainly(struct cuda_call *k, const struct product *product);

/* Ends a product of floats, given alpha * a b in `partial`. */
void cuda_finish_product(struct cuda_call *k, const struct product *product,
                         const hst_array *partial);

/* cuda_copy(), but faster for long 16-bit rows that do not begin on a 16-byte boundary. */
void cuda_realign(struct cuda_call *k, const hst_array *to, const hst_array *from);

static inline int64_t row_count(const hst_array *matrices) {
    return matrices->sizes[matrices->rank - 2];
}

static inline int64_t column_count(const hst_array *matrices) {
    return matrices->sizes[matrices->rank - 1];
}

static inline int64_t row_stride(const hst_array *matrices) {
    return matrices->strides[matrices->rank - 2];
}

static inline int64_t column_stride(const hst_array *matrices) {
    return matrices->strides[matrices->rank - 1];
}

static inline hst_array transposed(hst_array matrices) {
    hst_array swapped = matrices;
    for (int64_t last = matrices.rank - 1, i = 0; i < 2; i++) {
        swapped.sizes[last - i] = matrices.sizes[last - 1 + i];
        swapped.strides[last - i] = matrices.strides[last - 1 + i];
    }
    return swapped;
}

static inline hst_scalar whole_number(int64_t value) {
    hst_scalar number = {HST_KIND_INT, value, 0};
    return number;
}

static inline double real_of(hst_scalar number) {
    return number.kind == HST_KIND_FLOAT ? number.real : (double)number.integer;
}

/* The type that the addend is rounded to. */
static inline hst_dtype addend_precision(const struct product *product) {
    return product->addend.data == product->result.data ? (hst_dtype)product->result.dtype
                                                        : product->compute;
}

#ifdef __cplusplus
}
#endif

#endif
