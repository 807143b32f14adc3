/* cat. */
#include "cpu/simd/simd.h"
#include "generated/cpu_kernels.h"

void cpu_cat(struct kernel_call *k, struct arrays tensors, int64_t dim,
             const struct array *result) {
    int64_t along = dim < 0 ? dim + result->rank : dim;
    struct array window = *result;
    for (int64_t i = 0, start = 0; i < tensors.count; i++) {
        const struct array *part = arrays_at(tensors, i);
        if (array_count(part) > 0) {
            window.data = array_at(result, start * result->strides[along]);
            window.sizes[along] = part->sizes[along];
            cpu_copy(k, &window, part);
            start += part->sizes[along];
        }
    }
}
