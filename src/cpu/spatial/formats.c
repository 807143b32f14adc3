#include "cpu/spatial/formats.h"

#include "generated/cpu_kernels.h"

bool lay_out_like(struct kernel_call *k, const struct array *array, const struct array *model,
                  struct array *result) {
    *result = *model;
    result->dtype = array->dtype;
    result->data = array->data;
    if (array_same_layout(array, model) || array_count(array) == 0) {
        return true;
    }
    result->data = kernel_scratch(k, array_count(array), dtype_size(array->dtype));
    if (result->data) {
        cpu_copy(k, result, array);
    }
    return result->data != NULL;
}

bool lay_out_as(struct kernel_call *k, const struct array *array, bool channels_last,
                struct array *result) {
    struct array model = *array;
    array_set_format(&model, channels_last);
    return lay_out_like(k, array, &model, result);
}
