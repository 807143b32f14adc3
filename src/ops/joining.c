/* Ops that join tensors, or copies of one. */
#include "ops/formulas.h"
#include "ops/views.h"

/* An empty vector joins tensors of any sizes, so that a loop can grow a tensor from nothing. */
static bool is_empty_vector(const struct array *array) {
    return array->rank == 1 && array->sizes[0] == 0;
}

static bool agree_except(const struct array *a, const struct array *b, int excepted) {
    bool agree = a->rank == b->rank;
    for (int dim = 0; agree && dim < a->rank; dim++) {
        agree = dim == excepted || a->sizes[dim] == b->sizes[dim];
    }
    return agree;
}

void cat_shape(struct shaping *s, struct arrays tensors, int64_t dim) {
    if (tensors.count == 0) {
        shape_fail(s, HST_ERR_ARGUMENT, "tensors is empty");
        return;
    }
    int64_t first = 0;
    while (first < tensors.count - 1 && is_empty_vector(arrays_at(tensors, first))) {
        first++;
    }
    const struct array *model = arrays_at(tensors, first);
    int along = existing_dim(s->error, "cat", model, is_empty_vector(model) ? 0 : dim);
    if (along < 0) {
        return;
    }
    struct array joined = *model;
    joined.dtype = HST_DTYPE_NONE;
    joined.sizes[along] = 0;
    for (int64_t i = 0; i < tensors.count && shape_ok(s); i++) {
        const struct array *part = arrays_at(tensors, i);
        joined.dtype = dtype_promote(joined.dtype, part->dtype);
        if (is_empty_vector(part)) {
            continue;
        }
        if (!agree_except(part, model, along)) {
            shape_fail(s, HST_ERR_SHAPE,
                       "tensor %" PRId64 ", %s, and tensor %" PRId64
                       ", %s, may differ only in dimension %d",
                       first, describe_array(model).text, i, describe_array(part).text, along);
        } else if (__builtin_add_overflow(joined.sizes[along], part->sizes[along],
                                          &joined.sizes[along])) {
            shape_fail(s, HST_ERR_SHAPE, "the sizes of dimension %d overflow their sum", along);
        }
    }
    shape_result(s, joined.dtype, array_sizes(&joined));
}

hst_list *cat_backward(hst_ctx *c, hst_tensor *gradient, struct shapes parts, int64_t dim) {
    hst_list *gradients = hst_list_new(c);
    for (int64_t i = 0, start = 0; i < parts.count; i++) {
        const struct array *part = shapes_at(parts, i);
        int64_t length = is_empty_vector(part) ? 0 : array_fold(part, dim).length;
        hst_list_append_tensor(c, gradients, NULL,
                               is_empty_vector(part) ? zeros_for(c, gradient, INTS(0))
                                                     : op_narrow(c, gradient, dim, start, length));
        start += length;
    }
    return gradients;
}

hst_tensor *stack_composite(hst_ctx *c, struct tensors tensors, int64_t dim) {
    if (tensors.count == 0) {
        context_fail(c, HST_ERR_ARGUMENT, "stack", "tensors is empty");
        return NULL;
    }
    const struct array *model = &tensors.at[0]->array;
    int place = inserted_dim(&c->error, "stack", model, dim);
    hst_tensor **layers = scope_allocate(c, "stack", tensors.count, sizeof(void *));
    for (int64_t i = 0; i < tensors.count && context_ok(c); i++) {
        if (!array_same_sizes(&tensors.at[i]->array, model)) {
            context_fail(c, HST_ERR_SHAPE, "stack",
                         "tensor 0, %s, and tensor %" PRId64 ", %s, must have equal sizes",
                         describe_array(model).text, i, describe_array(&tensors.at[i]->array).text);
        }
        layers[i] = op_unsqueeze(c, tensors.at[i], place);
    }
    return context_ok(c) ? op_cat(c, (struct tensors){layers, tensors.count}, place) : NULL;
}
