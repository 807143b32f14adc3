#include "dispatch/foreach.h"

#include <inttypes.h>
#include <stdlib.h>

void foreach_name_place(struct error *error, const struct op *op, int64_t place) {
    struct error cause = *error;
    error_clear(error);
    error_set(error, cause.status, op_title(op), "at index %" PRId64 ", %s", place, cause.message);
}

/* Addresses, and not storages, since two wrapped buffers can be the same memory. */
struct span {
    uintptr_t begin, end;
};

static struct span span_of(const hst_tensor *tensor) {
    const struct array *array = &tensor->array;
    uintptr_t begin = (uintptr_t)array->data;
    return (struct span){begin, begin + (uintptr_t)(array_count(array) * dtype_size(array->dtype))};
}

static int compare_spans(const void *first, const void *second) {
    const struct span *a = first;
    const struct span *b = second;
    return (a->begin > b->begin) - (a->begin < b->begin);
}

/* `sorted` holds at least one span, and no two that meet. */
static bool meets_any(struct span span, const struct span *sorted, int64_t count) {
    /* Only the last that begins before its end can reach it. */
    for (; count > 1; count -= count / 2) {
        sorted += sorted[count / 2].begin < span.end ? count / 2 : 0;
    }
    return span.begin < span.end && sorted->begin < span.end && span.begin < sorted->end;
}

bool foreach_writes_are_independent(hst_ctx *c, const struct op *op, const hst_value *arguments) {
    struct tensors self = unbox_tensors(&arguments[0]);
    struct span *written = scope_allocate(c, op_title(op), self.count, sizeof *written);
    if (!written) {
        return false;
    }
    int64_t count = 0;
    for (int64_t place = 0; place < self.count; place++) {
        written[count] = span_of(self.at[place]);
        count += written[count].begin < written[count].end;
    }
    qsort(written, (size_t)count, sizeof *written, compare_spans);
    for (int64_t i = 1; i < count; i++) {
        if (written[i].begin < written[i - 1].end) {
            return false;
        }
    }
    for (int index = 1; index < op->argument_count && count > 0; index++) {
        struct tensors others = unbox_tensors(&arguments[index]);
        bool may_be_self = arguments[index].kind == HST_KIND_TENSORS && op->element->is_pointwise;
        for (int64_t place = 0; place < others.count; place++) {
            bool is_self =
                may_be_self && others.at[place]->array.data == self.at[place]->array.data;
            if (!is_self && meets_any(span_of(others.at[place]), written, count)) {
                return false;
            }
        }
    }
    return true;
}
