/* Ops that join tensors, or copies of one. */
#include "core/list.h"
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

/* Sees `tensor` as [outer, block], and copies it into [outer, times, block]. */
static hst_tensor *repeat_blocks(hst_ctx *c, hst_tensor *tensor, int64_t outer, int64_t times,
                                 int64_t block) {
    hst_tensor *blocks = op_reshape(c, tensor, INTS(outer, 1, block));
    hst_tensor *repeated = op_expand(c, blocks, INTS(outer, times, block));
    return repeated ? op_to_copy(c, repeated, repeated->array.dtype, true) : NULL;
}

static bool multiply_size(hst_ctx *c, const char *origin, struct array *shape, int dim,
                          int64_t times) {
    int64_t size = shape->sizes[dim];
    if (times < 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "repeats must not be negative, but holds %" PRId64, times);
    } else if (__builtin_mul_overflow(size, times, &shape->sizes[dim]) ||
               !sizes_are_valid(array_sizes(shape))) {
        context_fail(c, HST_ERR_SHAPE, origin,
                     "%" PRId64 " repeats of a size of %" PRId64 " overflow the count of bytes",
                     times, size);
    }
    return context_ok(c);
}

hst_tensor *repeat_composite(hst_ctx *c, hst_tensor *self, struct ints repeats) {
    int64_t added = repeats.count - self->array.rank;
    if (added < 0 || repeats.count > HST_MAX_RANK) {
        context_fail(c, HST_ERR_ARGUMENT, "repeat",
                     "repeats, %s, must hold from %d to %d numbers for %s",
                     describe_ints(repeats).text, self->array.rank, HST_MAX_RANK,
                     describe_array(&self->array).text);
        return NULL;
    }
    struct array shape = {.rank = (int)repeats.count};
    for (int dim = 0; dim < shape.rank; dim++) {
        shape.sizes[dim] = dim < added ? 1 : self->array.sizes[dim - added];
    }
    /* Each pass at least doubles the tensor, so all together cost less than twice the last. */
    hst_tensor *tiled = self;
    for (int dim = shape.rank - 1; dim >= 0; dim--) {
        struct fold fold = array_fold(&shape, dim);
        if (!multiply_size(c, "repeat", &shape, dim, repeats.at[dim])) {
            return NULL;
        }
        if (repeats.at[dim] != 1) {
            tiled = repeat_blocks(c, tiled, fold.outer, repeats.at[dim], fold.length * fold.inner);
        }
    }
    return op_view(c, tiled == self ? op_to_copy(c, self, self->array.dtype, true) : tiled,
                   array_sizes(&shape));
}

hst_tensor *repeat_interleave_composite(hst_ctx *c, hst_tensor *self, int64_t repeats,
                                        hst_scalar dim) {
    bool is_flat = dim.kind == HST_KIND_NONE;
    struct array shape =
        is_flat ? (struct array){.rank = 1, .sizes = {array_count(&self->array)}} : self->array;
    int along = is_flat ? 0 : existing_dim(&c->error, "repeat_interleave", &shape, dim.integer);
    struct fold fold = array_fold(&shape, along);
    if (along < 0 || !multiply_size(c, "repeat_interleave", &shape, along, repeats)) {
        return NULL;
    }
    return op_view(c, repeat_blocks(c, self, fold.outer * fold.length, repeats, fold.inner),
                   array_sizes(&shape));
}

/* `tensor` is NULL, or `dim` is one of its dimensions. */
static hst_tensor *roll_along(hst_ctx *c, hst_tensor *tensor, int64_t shift, int dim) {
    int64_t size = tensor ? tensor->array.sizes[dim] : 0;
    int64_t wrapped = size > 0 ? (shift % size + size) % size : 0;
    hst_list *parts = op_split_sizes(c, tensor, INTS(size - wrapped, wrapped), dim);
    return parts ? op_cat(c, TENSORS(list_tensor_at(parts, 1), list_tensor_at(parts, 0)), dim)
                 : NULL;
}

hst_tensor *roll_composite(hst_ctx *c, hst_tensor *self, struct ints shifts, struct ints dims) {
    if (shifts.count != max_i64(dims.count, 1)) {
        context_fail(c, HST_ERR_ARGUMENT, "roll",
                     "shifts, %s, must hold one number for each of dims, or one if there are none",
                     describe_ints(shifts).text);
        return NULL;
    }
    if (dims.count <= 0) {
        return op_view_as(c, roll_along(c, op_flatten(c, self, 0, -1), shifts.at[0], 0), self);
    }
    hst_tensor *rolled = self;
    for (int64_t i = 0; i < dims.count; i++) {
        int dim = existing_dim(&c->error, "roll", &self->array, dims.at[i]);
        rolled = dim >= 0 ? roll_along(c, rolled, shifts.at[i], dim) : NULL;
    }
    return rolled;
}

hst_tensor *outer_composite(hst_ctx *c, hst_tensor *self, hst_tensor *vec2) {
    if (self->array.rank != 1 || vec2->array.rank != 1) {
        context_fail(c, HST_ERR_SHAPE, "outer", "self and vec2 must be vectors, but are %s and %s",
                     describe_array(&self->array).text, describe_array(&vec2->array).text);
    }
    return op_mul(c, op_unsqueeze(c, self, 1), vec2);
}
