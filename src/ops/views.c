/* Ops that see a tensor's storage in another shape. */
#include "ops/formulas.h"
#include "ops/shapes.h"

static hst_tensor *view_of(hst_ctx *c, const char *origin, hst_tensor *self,
                           const struct array *array) {
    return scope_adopt(c, tensor_alias(c, origin, self->storage, array));
}

/* Gives `shape` the sizes asked for, with a -1 among them worked out from the count of `self`. */
static bool resolve_sizes(hst_ctx *c, const char *origin, const struct array *self,
                          struct ints asked, struct array *shape) {
    int64_t sizes[HST_MAX_RANK];
    int unknown = -1;
    for (int dim = 0; dim < min_i64(asked.count, HST_MAX_RANK); dim++) {
        unknown = asked.at[dim] == -1 && unknown < 0 ? dim : unknown;
        sizes[dim] = dim == unknown ? 1 : asked.at[dim];
    }
    if (!array_init(&c->error, origin, shape, self->dtype, (struct ints){sizes, asked.count})) {
        return false;
    }
    int64_t known = array_count(shape);
    if (unknown >= 0 && known > 0) {
        shape->sizes[unknown] = array_count(self) / known;
        array_set_contiguous_strides(shape);
    }
    if (array_count(shape) != array_count(self) || (unknown >= 0 && known == 0)) {
        context_fail(c, HST_ERR_SHAPE, origin,
                     "%s, with %" PRId64 " elements, cannot take the sizes %s",
                     describe_array(self).text, array_count(self), describe_ints(asked).text);
        return false;
    }
    shape->data = self->data;
    return true;
}

/* Finds strides under which `shape` visits the elements of `self` in row-major order. Each new
 * dimension must lie within one run of old dimensions that steps through memory evenly. */
static bool find_view_strides(const struct array *self, struct array *shape) {
    if (array_is_contiguous(self)) {
        return true;
    }
    int old = self->rank - 1;
    int64_t left = 1; /* elements of the present run that no new dimension has taken */
    int64_t stride = 1;
    for (int dim = shape->rank - 1; dim >= 0; dim--) {
        for (; left % shape->sizes[dim] != 0; old--) {
            if (left == 1) {
                stride = self->strides[old];
            } else if (self->sizes[old] > 1 && self->strides[old] != stride * left) {
                return false;
            }
            left *= self->sizes[old];
        }
        shape->strides[dim] = stride;
        stride *= shape->sizes[dim];
        left /= shape->sizes[dim];
    }
    return true;
}

hst_tensor *view_generic(hst_ctx *c, hst_tensor *self, struct ints size) {
    struct array shape;
    if (!resolve_sizes(c, "view", &self->array, size, &shape)) {
        return NULL;
    }
    if (!find_view_strides(&self->array, &shape)) {
        context_fail(c, HST_ERR_SHAPE, "view",
                     "%s with the strides %s cannot be seen as %s without a copy; use reshape",
                     describe_array(&self->array).text,
                     describe_ints(array_strides(&self->array)).text, describe_ints(size).text);
    }
    return view_of(c, "view", self, &shape);
}

hst_tensor *reshape_composite(hst_ctx *c, hst_tensor *self, struct ints shape) {
    struct array resolved;
    if (!resolve_sizes(c, "reshape", &self->array, shape, &resolved)) {
        return NULL;
    }
    bool needs_copy = !find_view_strides(&self->array, &resolved);
    return op_view(c, needs_copy ? op_contiguous(c, self) : self, array_sizes(&resolved));
}

hst_tensor *flatten_composite(hst_ctx *c, hst_tensor *self, int64_t start_dim, int64_t end_dim) {
    const struct array *array = &self->array;
    int first = wrap_dim(&c->error, "flatten", array, start_dim);
    int last = wrap_dim(&c->error, "flatten", array, end_dim);
    if (first > last) {
        context_fail(c, HST_ERR_ARGUMENT, "flatten", "start_dim %d comes after end_dim %d", first,
                     last);
    }
    if (!context_ok(c) || (first == last && array->rank > 0)) {
        return self;
    }
    int64_t sizes[HST_MAX_RANK] = {1};
    int64_t rank = 0;
    for (int dim = 0; dim < array->rank; dim++) {
        if (dim > first && dim <= last) {
            sizes[rank - 1] *= array->sizes[dim];
        } else {
            sizes[rank++] = array->sizes[dim];
        }
    }
    return op_reshape(c, self, (struct ints){sizes, max_i64(rank, 1)});
}

hst_tensor *transpose_generic(hst_ctx *c, hst_tensor *self, int64_t dim0, int64_t dim1) {
    struct array swapped = self->array;
    int first = wrap_dim(&c->error, "transpose", &swapped, dim0);
    int second = wrap_dim(&c->error, "transpose", &swapped, dim1);
    if (!context_ok(c)) {
        return NULL;
    }
    swapped.sizes[first] = self->array.sizes[second];
    swapped.sizes[second] = self->array.sizes[first];
    swapped.strides[first] = self->array.strides[second];
    swapped.strides[second] = self->array.strides[first];
    return view_of(c, "transpose", self, &swapped);
}

hst_tensor *expand_generic(hst_ctx *c, hst_tensor *self, struct ints size) {
    const struct array *array = &self->array;
    int64_t added = size.count - array->rank;
    int64_t sizes[HST_MAX_RANK];
    for (int dim = 0; dim < min_i64(size.count, HST_MAX_RANK); dim++) {
        bool is_kept = size.at[dim] == -1 && added >= 0 && dim >= added;
        sizes[dim] = is_kept ? array->sizes[dim - added] : size.at[dim];
    }
    struct array expanded;
    if (!array_init(&c->error, "expand", &expanded, array->dtype,
                    (struct ints){sizes, size.count})) {
        return NULL;
    }
    if (!broadcasts_to(array, &expanded)) {
        context_fail(c, HST_ERR_SHAPE, "expand", "%s does not broadcast to %s",
                     describe_array(array).text, describe_ints(size).text);
        return NULL;
    }
    for (int dim = 0; dim < expanded.rank; dim++) {
        bool is_kept = dim >= added && array->sizes[dim - added] == expanded.sizes[dim];
        expanded.strides[dim] = is_kept ? array->strides[dim - added] : 0;
    }
    expanded.data = array->data;
    return view_of(c, "expand", self, &expanded);
}

hst_tensor *narrow_generic(hst_ctx *c, hst_tensor *self, int64_t dim, int64_t start,
                           int64_t length) {
    struct array part = self->array;
    int along = wrap_dim(&c->error, "narrow", &part, dim);
    if (along < 0) {
        return NULL;
    }
    int64_t size = part.sizes[along];
    int64_t first = start < 0 ? start + size : start;
    if (part.rank == 0 || first < 0 || length < 0 || length > size - first) {
        context_fail(c, HST_ERR_INDEX, "narrow",
                     "%" PRId64 " positions from %" PRId64 " on do not fit dimension %d of %s",
                     length, start, along, describe_array(&part).text);
        return NULL;
    }
    part.sizes[along] = length;
    if (array_count(&part) > 0) {
        part.data = array_at(&part, first * part.strides[along]);
    }
    return view_of(c, "narrow", self, &part);
}

hst_tensor *narrow_backward(hst_ctx *c, hst_tensor *gradient, struct ints sizes, int64_t dim,
                            int64_t start) {
    hst_tensor *whole =
        gradient ? op_zeros(c, sizes, gradient->array.dtype, tensor_device(gradient)) : NULL;
    op_copy_(c, op_narrow(c, whole, dim, start, hst_tensor_size(c, gradient, dim)), gradient);
    return whole;
}

hst_tensor *detach_generic(hst_ctx *c, hst_tensor *self) {
    return view_of(c, "detach", self, &self->array);
}
