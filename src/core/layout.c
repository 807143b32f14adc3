#include "core/layout.h"

#include "base/compiler.h"

static const int INNERMOST_FIRST[] = {1, 3, 2, 0};

bool array_prefers_channels_last(const struct array *array) {
    if (array->rank != 4 || array->strides[1] == 0) {
        return false;
    }
    int64_t covered = 0;
    for (int place = 0; place < 4; place++) {
        int dim = INNERMOST_FIRST[place];
        /* Images of one element each lie alike in both orders, and count as row-major. */
        bool is_tie = dim == 0 && covered == array->strides[1];
        if (array->sizes[dim] == 0 || array->strides[dim] < covered || is_tie ||
            __builtin_mul_overflow(array->strides[dim], array->sizes[dim], &covered)) {
            return false;
        }
    }
    return true;
}

void array_set_channels_last_strides(struct array *array) {
    int64_t stride = 1;
    for (int place = 0; place < 4; place++) {
        array->strides[INNERMOST_FIRST[place]] = stride;
        stride *= max_i64(array->sizes[INNERMOST_FIRST[place]], 1);
    }
}

void array_set_format(struct array *array, bool channels_last) {
    if (channels_last) {
        array_set_channels_last_strides(array);
    } else {
        array_set_contiguous_strides(array);
    }
}

void array_set_format_like(struct array *array, const struct array *model) {
    array_set_format(array, array_prefers_channels_last(model));
}
