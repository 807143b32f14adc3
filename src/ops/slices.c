/* Views of a part of a tensor. The gradient of each is zeros, with the same part written. */
#include "ops/formulas.h"
#include "ops/views.h"

/* An empty part stays at the start, so that no pointer leaves the storage. */
static void move_start(struct array *part, int64_t offset) {
    if (array_count(part) > 0) {
        part->data = array_at(part, offset);
    }
}

static void remove_dim(struct array *array, int dim) {
    for (array->rank--; dim < array->rank; dim++) {
        array->sizes[dim] = array->sizes[dim + 1];
        array->strides[dim] = array->strides[dim + 1];
    }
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
    move_start(&part, first * part.strides[along]);
    return view_of(c, "narrow", self, &part);
}

hst_tensor *narrow_backward(hst_ctx *c, hst_tensor *gradient, struct ints sizes, int64_t dim,
                            int64_t start) {
    hst_tensor *whole = zeros_for(c, gradient, sizes);
    op_copy_(c, op_narrow(c, whole, dim, start, hst_tensor_size(c, gradient, dim)), gradient);
    return whole;
}

hst_tensor *select_generic(hst_ctx *c, hst_tensor *self, int64_t dim, int64_t index) {
    struct array part = self->array;
    int along = existing_dim(&c->error, "select", &part, dim);
    if (along < 0) {
        return NULL;
    }
    int64_t size = part.sizes[along];
    if (index < -size || index >= size) {
        context_fail(c, HST_ERR_INDEX, "select",
                     "index %" PRId64 " is out of range for dimension %d of %s", index, along,
                     describe_array(&part).text);
        return NULL;
    }
    move_start(&part, (index < 0 ? index + size : index) * part.strides[along]);
    remove_dim(&part, along);
    return view_of(c, "select", self, &part);
}

hst_tensor *select_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                            int64_t dim, int64_t index) {
    hst_tensor *whole = zeros_for(c, gradient, array_sizes(shape));
    op_copy_(c, op_select(c, whole, dim, index), gradient);
    return whole;
}

/* A bound may count from the end, and stops at either end. */
static int64_t slice_bound(hst_scalar bound, int64_t size, int64_t if_absent) {
    if (bound.kind == HST_KIND_NONE) {
        return if_absent;
    }
    return bound.integer < 0 ? max_i64(bound.integer + size, 0) : min_i64(bound.integer, size);
}

hst_tensor *slice_generic(hst_ctx *c, hst_tensor *self, int64_t dim, hst_scalar start,
                          hst_scalar end, int64_t step) {
    struct array part = self->array;
    int along = existing_dim(&c->error, "slice", &part, dim);
    if (along < 0) {
        return NULL;
    }
    if (step <= 0) {
        context_fail(c, HST_ERR_ARGUMENT, "slice",
                     "step must be positive, but is %" PRId64 "; flip reverses a dimension", step);
        return NULL;
    }
    int64_t size = part.sizes[along];
    int64_t first = slice_bound(start, size, 0);
    int64_t span = slice_bound(end, size, size) - first;
    part.sizes[along] = span > 0 ? (span - 1) / step + 1 : 0;
    move_start(&part, first * part.strides[along]);
    part.strides[along] *= part.sizes[along] > 1 ? step : 1;
    return view_of(c, "slice", self, &part);
}

hst_tensor *slice_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape, int64_t dim,
                           hst_scalar start, hst_scalar end, int64_t step) {
    hst_tensor *whole = zeros_for(c, gradient, array_sizes(shape));
    op_copy_(c, op_slice(c, whole, dim, start, end, step), gradient);
    return whole;
}

hst_tensor *diagonal_generic(hst_ctx *c, hst_tensor *self, int64_t offset, int64_t dim1,
                             int64_t dim2) {
    const struct array *array = &self->array;
    int rows = existing_dim(&c->error, "diagonal", array, dim1);
    int columns = existing_dim(&c->error, "diagonal", array, dim2);
    if (rows == columns) {
        context_fail(c, HST_ERR_ARGUMENT, "diagonal", "dim1 and dim2 both name dimension %d of %s",
                     rows, describe_array(array).text);
    }
    if (!context_ok(c)) {
        return NULL;
    }
    int64_t first_row = -max_i64(min_i64(offset, 0), -array->sizes[rows]);
    int64_t first_column = min_i64(max_i64(offset, 0), array->sizes[columns]);
    struct array part = *array;
    remove_dim(&part, rows > columns ? rows : columns);
    remove_dim(&part, rows > columns ? columns : rows);
    part.sizes[part.rank] =
        min_i64(array->sizes[rows] - first_row, array->sizes[columns] - first_column);
    part.strides[part.rank++] = array->strides[rows] + array->strides[columns];
    move_start(&part, first_row * array->strides[rows] + first_column * array->strides[columns]);
    return view_of(c, "diagonal", self, &part);
}

hst_tensor *diagonal_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                              int64_t offset, int64_t dim1, int64_t dim2) {
    hst_tensor *whole = zeros_for(c, gradient, array_sizes(shape));
    op_copy_(c, op_diagonal(c, whole, offset, dim1, dim2), gradient);
    return whole;
}

hst_tensor *zeros_for(hst_ctx *c, hst_tensor *model, struct ints sizes) {
    return model ? op_zeros(c, sizes, model->array.dtype, tensor_device(model)) : NULL;
}
