#include "cpu/indices.h"

#include <inttypes.h>

const int64_t *checked_indices(struct kernel_call *k, const char *name, const struct array *array,
                               int64_t limit, const int64_t *exempt) {
    int64_t count = array_count(array);
    int64_t *indices = array->data;
    if (array->dtype != HST_I64) {
        indices = kernel_scratch(k, count, sizeof *indices);
        if (!indices) {
            return NULL;
        }
        elements_convert(HST_I64, indices, 1, array->dtype, array->data, 1, count);
    }
    for (int64_t i = 0; i < count; i++) {
        if ((indices[i] < 0 || indices[i] >= limit) && !(exempt && indices[i] == *exempt)) {
            kernel_fail(k, HST_ERR_INDEX,
                        "element %" PRId64 " of %s is %" PRId64
                        ", out of range for a size of %" PRId64,
                        i, name, indices[i], limit);
            return NULL;
        }
    }
    return indices;
}
