/* An array seen as a stack of matrices: its last two dimensions, counted in row-major order over
 * the others. */
#ifndef CPU_GEMM_STACK_H
#define CPU_GEMM_STACK_H

#include "core/array.h"
#include "cpu/gemm/block.h"

static inline int64_t stack_height(const struct array *stack) {
    return array_fold(stack, -2).outer;
}

static inline int64_t stack_rows(const struct array *stack) {
    return stack->sizes[stack->rank - 2];
}

static inline int64_t stack_columns(const struct array *stack) {
    return stack->sizes[stack->rank - 1];
}

/* The stride of the dimension that is `back` from the end, or 0 if broadcasting would repeat it. */
static inline int64_t broadcast_stride(const struct array *array, int back) {
    int dim = array->rank - back;
    return dim >= 0 && array->sizes[dim] != 1 ? array->strides[dim] : 0;
}

/* Matrix `index` of `array`, once that is broadcast to the leading sizes of `stack`. */
static inline struct matrix stack_broadcast_at(const struct array *array, const struct array *stack,
                                               int64_t index) {
    int64_t offset = 0;
    for (int back = 3; back <= stack->rank; back++) {
        int64_t size = stack->sizes[stack->rank - back];
        offset += index % size * broadcast_stride(array, back);
        index /= size;
    }
    void *data = array_count(array) > 0 ? array_at(array, offset) : array->data;
    return (struct matrix){data, array->dtype, broadcast_stride(array, 2),
                           broadcast_stride(array, 1)};
}

static inline struct matrix stack_at(const struct array *stack, int64_t index) {
    return stack_broadcast_at(stack, stack, index);
}

#endif
