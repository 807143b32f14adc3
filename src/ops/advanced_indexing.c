/* Indexing by tensors, with NumPy's rules. Masks become coordinates and the coordinates are
 * broadcast and flattened here, so that a backend's kernels see only a list of points. */
#include "ops/formulas.h"
#include "ops/views.h"

struct points {
    hst_tensor *self; /* with a dimension added for each mask of rank 0 */
    int count;        /* of indexed dimensions */
    int64_t dims[HST_MAX_RANK];
    hst_tensor *coordinates[HST_MAX_RANK];
    int place;              /* where the points' dimensions stand in the selection */
    struct array selection; /* its type and sizes */
    struct array flat;      /* the same with the points' dimensions joined into one */
};

static struct ints points_dims(const struct points *points) {
    return (struct ints){points->dims, points->count};
}

static struct tensors points_coordinates(const struct points *points) {
    return (struct tensors){points->coordinates, points->count};
}

static void add_coordinates(struct points *points, int dim, hst_tensor *coordinates) {
    points->dims[points->count] = dim;
    points->coordinates[points->count++] = coordinates;
}

static void add_mask(hst_ctx *c, const char *origin, struct points *points, int first,
                     hst_tensor *mask) {
    const struct array *self = &points->self->array;
    int rank = mask->array.rank;
    if (first + rank > self->rank ||
        !ints_equal(array_sizes(&mask->array), (struct ints){self->sizes + first, rank})) {
        context_fail(c, HST_ERR_INDEX, origin,
                     "the mask %s does not match the sizes of %s from dimension %d on",
                     describe_array(&mask->array).text, describe_array(self).text, first);
        return;
    }
    hst_tensor *found = op_nonzero(c, mask);
    for (int i = 0; i < rank; i++) {
        add_coordinates(points, first + i, op_select(c, found, 1, i));
    }
}

static void add_index(hst_ctx *c, const char *origin, struct points *points, int dim,
                      hst_tensor *index) {
    hst_dtype dtype = index->array.dtype;
    if (dtype != HST_I64 && dtype != HST_I32 && dtype != HST_BOOL) {
        /* PyTorch reads u8 as a mask and NumPy as positions. */
        context_fail(c, HST_ERR_TYPE, origin, "an index must be i64, i32 or bool, but is %s",
                     describe_array(&index->array).text);
    } else if (points->count > 0 && dim <= points->dims[points->count - 1]) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "dims must increase, but an earlier index reaches dimension %d", dim);
    } else if (dtype != HST_BOOL) {
        add_coordinates(points, dim, index);
    } else {
        add_mask(c, origin, points, dim, index);
    }
}

static void collect(hst_ctx *c, const char *origin, struct points *points, struct ints dims,
                    struct tensors indices) {
    if (dims.count != indices.count || dims.count == 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "it needs one or more indices and a dimension for each, but got %" PRId64
                     " and %" PRId64,
                     indices.count, dims.count);
    }
    const struct array *given = &points->self->array;
    for (int64_t i = 0; i < indices.count && context_ok(c); i++) {
        hst_tensor *index = indices.at[i];
        bool adds_dim = index->array.dtype == HST_BOOL && index->array.rank == 0;
        int dim = (adds_dim ? inserted_dim : existing_dim)(&c->error, origin, given, dims.at[i]);
        dim += points->self->array.rank - given->rank;
        if (adds_dim) {
            points->self = op_unsqueeze(c, points->self, dim);
            index = op_unsqueeze(c, index, 0);
        }
        if (context_ok(c)) {
            add_index(c, origin, points, dim, index);
        }
    }
}

/* The sizes of `self` without `dims`, which increase, and with `inserted` at `place`. */
static struct size_list selection_sizes(const struct array *self, struct ints dims, int place,
                                        struct ints inserted) {
    struct array rest = {.rank = 0};
    for (int dim = 0; dim < self->rank; dim++) {
        int64_t removed = dim - rest.rank;
        if (removed == dims.count || dims.at[removed] != dim) {
            rest.sizes[rest.rank++] = self->sizes[dim];
        }
    }
    return sizes_spliced(&rest, place, 0, inserted);
}

static bool find_points(hst_ctx *c, const char *origin, hst_tensor *self, struct ints dims,
                        struct tensors indices, struct points *points) {
    *points = (struct points){.self = self};
    collect(c, origin, points, dims, indices);
    struct array common = {.rank = 0};
    for (int i = 0; i < points->count && context_ok(c); i++) {
        if (!broadcast_with(&common, &points->coordinates[i]->array)) {
            context_fail(c, HST_ERR_SHAPE, origin,
                         "indices of the sizes %s and %s do not broadcast",
                         describe_ints(array_sizes(&common)).text,
                         describe_ints(array_sizes(&points->coordinates[i]->array)).text);
        }
    }
    if (!context_ok(c)) {
        return false;
    }
    bool are_adjacent = points->dims[points->count - 1] - points->dims[0] < points->count;
    points->place = are_adjacent ? (int)points->dims[0] : 0;

    const struct array *array = &points->self->array;
    struct size_list sizes =
        selection_sizes(array, points_dims(points), points->place, array_sizes(&common));
    if (!array_init(&c->error, origin, &points->selection, array->dtype, size_list_ints(&sizes))) {
        return false;
    }
    int64_t length = array_count(&common);
    sizes = selection_sizes(array, points_dims(points), points->place, INTS(length));
    for (int i = 0; i < points->count; i++) {
        if (common.rank != 1 || !array_same_sizes(&points->coordinates[i]->array, &common)) {
            hst_tensor *spread = op_expand(c, points->coordinates[i], array_sizes(&common));
            points->coordinates[i] = op_reshape(c, spread, INTS(length));
        }
    }
    return context_ok(c) &&
           array_init(&c->error, origin, &points->flat, array->dtype, size_list_ints(&sizes));
}

hst_tensor *index_composite(hst_ctx *c, hst_tensor *self, struct ints dims,
                            struct tensors indices) {
    struct points points;
    if (!find_points(c, "index", self, dims, indices, &points)) {
        return NULL;
    }
    hst_tensor *flat = op_index_points(c, points.self, points_dims(&points),
                                       points_coordinates(&points), points.place);
    return array_same_sizes(&points.flat, &points.selection)
               ? flat
               : op_view(c, flat, array_sizes(&points.selection));
}

hst_status index_put_composite(hst_ctx *c, hst_tensor *self, struct ints dims,
                               struct tensors indices, hst_tensor *values, bool accumulate) {
    struct points points;
    if (!find_points(c, "index_put_", self, dims, indices, &points)) {
        return hst_error(c);
    }
    while (values && values->array.rank > points.selection.rank && values->array.sizes[0] == 1) {
        values = op_squeeze(c, values, INTS(0));
    }
    if (values && !broadcasts_to(&values->array, &points.selection)) {
        return context_fail(
            c, HST_ERR_SHAPE, "index_put_", "values, %s, does not broadcast to the selection, %s",
            describe_array(&values->array).text, describe_array(&points.selection).text);
    }
    values = op_expand(c, op_to(c, values, self->array.dtype), array_sizes(&points.selection));
    return op_put_points_(c, points.self, points_dims(&points), points_coordinates(&points),
                          points.place, op_reshape(c, values, array_sizes(&points.flat)),
                          accumulate);
}

static bool flat_selection(struct shaping *s, const struct array *self, struct ints dims,
                           struct arrays indices, int64_t place, struct array *selection) {
    bool fits = dims.count == indices.count && dims.count > 0 && place >= 0 &&
                place <= self->rank - dims.count;
    for (int64_t i = 0; fits && i < dims.count; i++) {
        const struct array *index = arrays_at(indices, i);
        fits = dims.at[i] > (i > 0 ? dims.at[i - 1] : -1) && dims.at[i] < self->rank &&
               (index->dtype == HST_I64 || index->dtype == HST_I32) && index->rank == 1 &&
               array_same_sizes(index, arrays_at(indices, 0));
    }
    if (!fits) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "it needs increasing dimensions of %s, a place among the others, and one "
                   "vector of integers for each, all equally long",
                   describe_array(self).text);
        return false;
    }
    struct size_list sizes =
        selection_sizes(self, dims, (int)place, array_sizes(arrays_at(indices, 0)));
    return array_init(s->error, op_title(s->op), selection, self->dtype, size_list_ints(&sizes));
}

void index_points_shape(struct shaping *s, const struct array *self, struct ints dims,
                        struct arrays indices, int64_t place) {
    struct array selection;
    if (flat_selection(s, self, dims, indices, place, &selection)) {
        shape_result(s, self->dtype, array_sizes(&selection));
    }
}

void put_points_shape(struct shaping *s, const struct array *self, struct ints dims,
                      struct arrays indices, int64_t place, const struct array *values,
                      bool accumulate) {
    (void)accumulate;
    struct array selection;
    if (flat_selection(s, self, dims, indices, place, &selection) &&
        (values->rank == 0 || shape_expect_sizes(s, "values", values, array_sizes(&selection))) &&
        shape_expect_same_dtype(s, "values", values, "self", self)) {
        shape_result(s, self->dtype, array_sizes(self));
    }
}

hst_tensor *index_points_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                                  struct ints dims, struct tensors indices, int64_t place) {
    hst_tensor *whole = zeros_for(c, gradient, array_sizes(shape));
    op_put_points_(c, whole, dims, indices, place, gradient, true);
    return whole;
}

hst_tensor *masked_select_composite(hst_ctx *c, hst_tensor *self, hst_tensor *mask) {
    struct array common = self->array;
    if (mask->array.dtype != HST_BOOL) {
        context_fail(c, HST_ERR_TYPE, "masked_select", "mask must be bool, but is %s",
                     describe_array(&mask->array).text);
    } else if (!broadcast_with(&common, &mask->array)) {
        context_fail(c, HST_ERR_SHAPE, "masked_select", "self, %s, and mask, %s, do not broadcast",
                     describe_array(&self->array).text, describe_array(&mask->array).text);
    }
    /* Flat, so that each element needs one coordinate and not one for each dimension. */
    hst_tensor *elements = op_flatten(c, op_expand(c, self, array_sizes(&common)), 0, -1);
    hst_tensor *chosen = op_flatten(c, op_expand(c, mask, array_sizes(&common)), 0, -1);
    return op_index(c, elements, INTS(0), TENSORS(chosen));
}

hst_tensor *nonzero_generic(hst_ctx *c, hst_tensor *self) {
    hst_tensor *mask = op_to(c, self, HST_BOOL);
    int64_t count = 0;
    hst_tensor_read(c, op_sum(c, mask, NO_INTS, false, HST_I64), &count, 1, HST_I64);
    return op_first_nonzero(c, mask, count);
}

hst_list *nonzero_indices_composite(hst_ctx *c, hst_tensor *condition) {
    hst_tensor *mask = condition->array.rank == 0 ? op_unsqueeze(c, condition, 0) : condition;
    return op_unbind(c, op_nonzero(c, mask), 1);
}

void first_nonzero_shape(struct shaping *s, const struct array *mask, int64_t count) {
    if (shape_expect_dtype(s, "mask", mask, HST_BOOL)) {
        shape_result(s, HST_I64, INTS(count, mask->rank));
    }
}
