#include "core/array.h"

#include "base/compiler.h"
#include "core/layout.h"

#include <inttypes.h>
#include <stdio.h>

bool array_same_layout(const struct array *a, const struct array *b) {
    bool same = array_same_sizes(a, b);
    for (int dim = 0; same && dim < a->rank; dim++) {
        same = a->sizes[dim] <= 1 || a->strides[dim] == b->strides[dim];
    }
    return same;
}

bool array_is_contiguous(const struct array *array) {
    int64_t expected = 1;
    bool contiguous = true;
    for (int dim = array->rank - 1; dim >= 0; dim--) {
        contiguous = contiguous && (array->sizes[dim] == 1 || array->strides[dim] == expected);
        expected *= array->sizes[dim];
    }
    return contiguous || expected == 0;
}

bool array_is_dense(const struct array *array) {
    if (array_is_contiguous(array)) {
        return true;
    }
    struct array packed = *array;
    array_set_strides_like(&packed, array);
    return array_same_layout(&packed, array);
}

bool array_repeats_elements(const struct array *array) {
    for (int dim = 0; dim < array->rank; dim++) {
        if (array->sizes[dim] > 1 && array->strides[dim] == 0) {
            return array_count(array) > 0;
        }
    }
    return false;
}

int64_t array_span(const struct array *array) {
    int64_t span = 1;
    for (int dim = 0; dim < array->rank; dim++) {
        if (array->sizes[dim] == 0) {
            return 0;
        }
        span += (array->sizes[dim] - 1) * array->strides[dim];
    }
    return span;
}

bool array_may_overlap(const struct array *a, const struct array *b) {
    uintptr_t a_start = (uintptr_t)a->data;
    uintptr_t b_start = (uintptr_t)b->data;
    uintptr_t a_end = a_start + (uintptr_t)(array_span(a) * dtype_size(a->dtype));
    uintptr_t b_end = b_start + (uintptr_t)(array_span(b) * dtype_size(b->dtype));
    return a_start < a_end && b_start < b_end && a_start < b_end && b_start < a_end;
}

void array_stride_order(const struct array *array, int order[HST_MAX_RANK]) {
    /* A dimension that never steps says nothing of the order, so it keeps its place while the
     * others are sorted among theirs. */
    int places[HST_MAX_RANK];
    int count = 0;
    for (int dim = 0; dim < array->rank; dim++) {
        order[dim] = dim;
        if (array->sizes[dim] > 1 && array->strides[dim] > 0) {
            places[count++] = dim;
        }
    }
    for (int next = 1; next < count; next++) {
        int dim = order[places[next]];
        int at = next;
        for (; at > 0 && array->strides[order[places[at - 1]]] < array->strides[dim]; at--) {
            order[places[at]] = order[places[at - 1]];
        }
        order[places[at]] = dim;
    }
}

void array_set_contiguous_strides(struct array *array) {
    int64_t stride = 1;
    for (int dim = array->rank - 1; dim >= 0; dim--) {
        array->strides[dim] = stride;
        stride *= max_i64(array->sizes[dim], 1);
    }
}

void array_set_strides_like(struct array *array, const struct array *model) {
    if (array_prefers_channels_last(model)) {
        array_set_channels_last_strides(array);
        return;
    }
    int order[HST_MAX_RANK] = {0};
    array_stride_order(model, order);
    int64_t stride = 1;
    for (int place = model->rank - 1; place >= 0; place--) {
        array->strides[order[place]] = stride;
        stride *= max_i64(array->sizes[order[place]], 1);
    }
}

bool sizes_are_valid(struct ints sizes) {
    int64_t bytes = sizeof(double);
    for (int64_t dim = 0; dim < sizes.count; dim++) {
        if (sizes.at[dim] < 0 || __builtin_mul_overflow(bytes, max_i64(sizes.at[dim], 1), &bytes)) {
            return false;
        }
    }
    return true;
}

static struct description describe(const char *prefix, struct ints values) {
    /* The text has room for HST_MAX_RANK numbers of any length. */
    struct description description;
    char *end = description.text + sizeof description.text;
    char *at = description.text;
    at += snprintf(at, end - at, "%s[", prefix);
    for (int64_t i = 0; i < min_i64(values.count, HST_MAX_RANK); i++) {
        at += snprintf(at, end - at, "%s%" PRId64, i ? ", " : "", values.at[i]);
    }
    snprintf(at, end - at, "%s]", values.count > HST_MAX_RANK ? ", ..." : "");
    return description;
}

struct description describe_ints(struct ints values) {
    return describe("", values);
}

struct description describe_array(const struct array *array) {
    return describe(hst_dtype_name(array->dtype), array_sizes(array));
}
