/* Ops that see a tensor's storage in another shape. */
#include "ops/views.h"

#include "ops/formulas.h"

hst_tensor *view_of(hst_ctx *c, const char *origin, hst_tensor *self, const struct array *array) {
    return scope_adopt(c, tensor_alias(c, origin, self->storage, array));
}

int existing_dim(struct error *error, const char *origin, const struct array *array, int64_t dim) {
    if (array->rank == 0) {
        error_set(error, HST_ERR_SHAPE, origin, "%s has no dimensions", describe_array(array).text);
        return -1;
    }
    return wrap_dim(error, origin, array, dim);
}

int inserted_dim(struct error *error, const char *origin, const struct array *array, int64_t dim) {
    if (array->rank == HST_MAX_RANK) {
        error_set(error, HST_ERR_SHAPE, origin, "%s has as many dimensions as a tensor can have",
                  describe_array(array).text);
        return -1;
    }
    if (dim < -array->rank - 1 || dim > array->rank) {
        error_set(error, HST_ERR_INDEX, origin,
                  "dimension %" PRId64 " is out of range for %s, which takes a new one at %d to %d",
                  dim, describe_array(array).text, -array->rank - 1, array->rank);
        return -1;
    }
    return (int)(dim < 0 ? dim + array->rank + 1 : dim);
}

struct size_list sizes_spliced(const struct array *array, int first, int removed,
                               struct ints inserted) {
    struct size_list list = {.count = 0};
    for (int dim = 0; dim < first; dim++) {
        list.at[list.count++] = array->sizes[dim];
    }
    for (int64_t i = 0; i < inserted.count; i++) {
        list.at[list.count++] = inserted.at[i];
    }
    for (int dim = first + removed; dim < array->rank; dim++) {
        list.at[list.count++] = array->sizes[dim];
    }
    return list;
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

hst_tensor *unflatten_composite(hst_ctx *c, hst_tensor *self, int64_t dim, struct ints sizes) {
    const struct array *array = &self->array;
    int along = existing_dim(&c->error, "unflatten", array, dim);
    if (along < 0) {
        return NULL;
    }
    if (sizes.count == 0) {
        context_fail(c, HST_ERR_ARGUMENT, "unflatten", "sizes is empty");
        return NULL;
    }
    struct array line = {.dtype = array->dtype, .rank = 1, .sizes = {array->sizes[along]}};
    struct array parts;
    if (!resolve_sizes(c, "unflatten", &line, sizes, &parts)) {
        return NULL;
    }
    struct size_list all = sizes_spliced(array, along, 1, array_sizes(&parts));
    struct array shape;
    return array_init(&c->error, "unflatten", &shape, array->dtype, size_list_ints(&all))
               ? op_view(c, self, array_sizes(&shape))
               : NULL;
}

hst_tensor *squeeze_composite(hst_ctx *c, hst_tensor *self, struct ints dim) {
    const struct array *array = &self->array;
    uint32_t named = 0;
    if (dim.count != 0 && !mask_of_dims(&c->error, "squeeze", array, dim, &named)) {
        return NULL;
    }
    struct size_list kept = {.count = 0};
    for (int each = 0; each < array->rank; each++) {
        if (array->sizes[each] != 1 || !mask_has(named, each)) {
            kept.at[kept.count++] = array->sizes[each];
        }
    }
    return op_view(c, self, size_list_ints(&kept));
}

hst_tensor *unsqueeze_composite(hst_ctx *c, hst_tensor *self, int64_t dim) {
    int place = inserted_dim(&c->error, "unsqueeze", &self->array, dim);
    if (place < 0) {
        return NULL;
    }
    struct size_list sizes = sizes_spliced(&self->array, place, 0, INTS(1));
    return op_view(c, self, size_list_ints(&sizes));
}

hst_tensor *view_as_composite(hst_ctx *c, hst_tensor *self, hst_tensor *other) {
    return op_view(c, self, array_sizes(&other->array));
}

hst_tensor *reshape_as_composite(hst_ctx *c, hst_tensor *self, hst_tensor *other) {
    return op_reshape(c, self, array_sizes(&other->array));
}

/* Of a dimension that is known to be in range. */
static int64_t dim_index(int64_t dim, int64_t rank) {
    return dim < 0 ? dim + rank : dim;
}

hst_tensor *permute_generic(hst_ctx *c, hst_tensor *self, struct ints dims) {
    const struct array *array = &self->array;
    uint32_t named;
    if (dims.count != array->rank) {
        context_fail(c, HST_ERR_ARGUMENT, "permute", "dims, %s, must list each dimension of %s",
                     describe_ints(dims).text, describe_array(array).text);
        return NULL;
    }
    if (!mask_of_dims(&c->error, "permute", array, dims, &named)) {
        return NULL;
    }
    struct array permuted = *array;
    for (int dim = 0; dim < array->rank; dim++) {
        permuted.sizes[dim] = array->sizes[dim_index(dims.at[dim], array->rank)];
        permuted.strides[dim] = array->strides[dim_index(dims.at[dim], array->rank)];
    }
    return view_of(c, "permute", self, &permuted);
}

hst_tensor *permute_backward(hst_ctx *c, hst_tensor *gradient, struct ints dims) {
    int64_t inverse[HST_MAX_RANK];
    for (int64_t dim = 0; dim < dims.count; dim++) {
        inverse[dim_index(dims.at[dim], dims.count)] = dim;
    }
    return op_permute(c, gradient, (struct ints){inverse, dims.count});
}

hst_tensor *movedim_composite(hst_ctx *c, hst_tensor *self, struct ints source,
                              struct ints destination) {
    const struct array *array = &self->array;
    if (source.count != destination.count) {
        context_fail(c, HST_ERR_ARGUMENT, "movedim",
                     "source, %s, and destination, %s, must be equally long",
                     describe_ints(source).text, describe_ints(destination).text);
        return NULL;
    }
    uint32_t moved = 0;
    uint32_t taken = 0;
    if (source.count > 0 && !(mask_of_dims(&c->error, "movedim", array, source, &moved) &&
                              mask_of_dims(&c->error, "movedim", array, destination, &taken))) {
        return NULL;
    }
    int64_t order[HST_MAX_RANK];
    for (int64_t i = 0; i < source.count && array->rank > 0; i++) {
        order[dim_index(destination.at[i], array->rank)] = source.at[i];
    }
    for (int place = 0, next = 0; place < array->rank; place++) {
        while (mask_has(moved, next)) {
            next++;
        }
        if (!mask_has(taken, place)) {
            order[place] = next++;
        }
    }
    return op_permute(c, self, (struct ints){order, array->rank});
}

hst_tensor *t_composite(hst_ctx *c, hst_tensor *self) {
    if (self->array.rank > 2) {
        context_fail(c, HST_ERR_SHAPE, "t", "self has more than two dimensions: %s; use transpose",
                     describe_array(&self->array).text);
    }
    return op_transpose(c, self, 0, -1);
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

hst_tensor *expand_as_composite(hst_ctx *c, hst_tensor *self, hst_tensor *other) {
    return op_expand(c, self, array_sizes(&other->array));
}

hst_tensor *detach_generic(hst_ctx *c, hst_tensor *self) {
    return view_of(c, "detach", self, &self->array);
}
