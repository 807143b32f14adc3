/* Ops that lay sparse features out in columns. Their kernels check lengths, ids and ranges. */
#include "ops/formulas.h"
#include "ops/views.h"

static bool expect_integer_vector(struct shaping *s, const char *name, const struct array *array) {
    return shape_expect_integer(s, name, array) && shape_expect_rank(s, name, array, 1);
}

/* `array` must have a row for each row of `model`. */
static bool expect_rows(struct shaping *s, const char *name, const struct array *array,
                        const char *model_name, const struct array *model) {
    if (array->rank == 0 || array->sizes[0] != model->sizes[0]) {
        shape_fail(s, HST_ERR_SHAPE, "%s is %s and %s is %s, but they must have one first size",
                   model_name, describe_array(model).text, name, describe_array(array).text);
    }
    return shape_ok(s);
}

void find_features_shape(struct shaping *s, const struct array *lengths, const struct array *ids,
                         const struct array *values, struct ints wanted, hst_scalar default_value) {
    if (expect_integer_vector(s, "lengths", lengths) && expect_integer_vector(s, "ids", ids) &&
        expect_rows(s, "values", values, "ids", ids) &&
        shape_expect_fits(s, default_value, values->dtype)) {
        struct ints cells = INTS(lengths->sizes[0], wanted.count);
        struct size_list sizes = sizes_spliced(values, 0, 1, cells);
        shape_result(s, values->dtype, size_list_ints(&sizes));
        shape_result(s, HST_I64, cells);
    }
}

hst_tensor *sparse_to_dense_composite(hst_ctx *c, hst_tensor *lengths, hst_tensor *ids,
                                      hst_tensor *values, struct ints wanted,
                                      hst_scalar default_value) {
    return op_find_features(c, lengths, ids, values, wanted, default_value).at[0];
}

struct results sparse_to_dense_with_presence_composite(hst_ctx *c, hst_tensor *lengths,
                                                       hst_tensor *ids, hst_tensor *values,
                                                       struct ints wanted,
                                                       hst_scalar default_value) {
    struct results found = op_find_features(c, lengths, ids, values, wanted, default_value);
    return (struct results){{found.at[0], op_ge_scalar(c, found.at[1], hst_int(0))}};
}

hst_tensor *find_features_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                                   hst_tensor *positions) {
    /* A missing feature's position, -1, names a spare last row, which is then cut off. */
    int64_t count = shape->sizes[0];
    struct size_list sizes = sizes_spliced(shape, 0, 1, INTS(count + 1));
    hst_tensor *rows = zeros_for(c, gradient, size_list_ints(&sizes));
    hst_tensor *places = op_flatten(c, positions, 0, 1);
    op_put_points_(c, rows, INTS(0), (struct tensors){&places, 1}, 0, op_flatten(c, gradient, 0, 1),
                   false);
    return op_narrow(c, rows, 0, 0, count);
}

void sparse_to_ranges_shape(struct shaping *s, const struct array *lengths, const struct array *ids,
                            const struct array *value_lengths, const struct array *values,
                            struct ints wanted, const struct array *scores) {
    if (expect_integer_vector(s, "lengths", lengths) && expect_integer_vector(s, "ids", ids) &&
        expect_integer_vector(s, "value_lengths", value_lengths) &&
        expect_rows(s, "value_lengths", value_lengths, "ids", ids) &&
        shape_expect_rank(s, "values", values, 1) &&
        (!scores || expect_rows(s, "scores", scores, "values", values))) {
        shape_result(s, HST_I64, INTS(lengths->sizes[0], wanted.count, 2));
    }
}

void range_positions_shape(struct shaping *s, const struct array *ranges, int64_t limit,
                           int64_t count) {
    (void)limit;
    if (ranges->rank == 0 || ranges->sizes[ranges->rank - 1] != 2) {
        shape_fail(s, HST_ERR_SHAPE,
                   "ranges is %s, but its last size must be 2, for an offset and a length",
                   describe_array(ranges).text);
    }
    if (shape_expect_integer(s, "ranges", ranges)) {
        shape_result(s, HST_I64, INTS(count));
        shape_result(s, HST_I64, INTS(array_count(ranges) / 2));
    }
}

struct results gather_ranges_composite(hst_ctx *c, hst_tensor *self, hst_tensor *ranges) {
    if (self->array.rank == 0) {
        context_fail(c, HST_ERR_SHAPE, "gather_ranges", "self needs a dimension, but is %s",
                     describe_array(&self->array).text);
        return (struct results){0};
    }
    /* The first pass only checks, so that a bad length is named before it can size a result. */
    int64_t limit = self->array.sizes[0];
    hst_tensor *lengths = op_range_positions(c, ranges, limit, 0).at[1];
    int64_t total = 0;
    hst_tensor_read(c, op_sum(c, lengths, NO_INTS, false, HST_I64), &total, 1, HST_I64);
    hst_tensor *positions = op_range_positions(c, ranges, limit, total).at[0];
    return (struct results){{op_index_select(c, self, 0, positions), lengths}};
}
