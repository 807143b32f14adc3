/* The checks and the gradients of the ops on lists of entries. */
#include "dispatch/optimizers.h"
#include "ops/formulas.h"
#include "ops/shapes.h"
#include "ops/sparse_tensor.h"

static bool expect_matrix(struct shaping *s, const char *name, const struct array *array) {
    return shape_expect_float(s, name, array) && shape_expect_rank(s, name, array, 2);
}

static bool expect_rows(struct shaping *s, const struct array *rows, int64_t row_count) {
    if (row_count < 0) {
        shape_fail(s, HST_ERR_ARGUMENT, "row_count is negative: %" PRId64, row_count);
    }
    return shape_expect_dtype(s, "rows", rows, HST_I64) && shape_expect_rank(s, "rows", rows, 1);
}

static bool expect_entries(struct shaping *s, const struct array *rows, const struct array *sources,
                           const struct array *factors, int64_t row_count) {
    return expect_rows(s, rows, row_count) && shape_expect_dtype(s, "sources", sources, HST_I64) &&
           shape_expect_sizes(s, "sources", sources, array_sizes(rows)) &&
           (!factors || (shape_expect_float(s, "factors", factors) &&
                         shape_expect_sizes(s, "factors", factors, array_sizes(rows))));
}

static bool expect_entries_of(struct shaping *s, const struct array *table,
                              const struct array *values, const struct array *rows,
                              const struct array *sources, const struct array *factors) {
    return expect_matrix(s, "table", table) && expect_matrix(s, "values", values) &&
           shape_expect_sizes(s, "values", values, INTS(values->sizes[0], table->sizes[1])) &&
           expect_entries(s, rows, sources, factors, table->sizes[0]);
}

void sum_rows_shape(struct shaping *s, const struct array *values, const struct array *rows,
                    const struct array *sources, const struct array *factors, int64_t row_count,
                    hst_dtype dtype, bool sparse) {
    (void)sparse;
    if (expect_matrix(s, "values", values) &&
        expect_entries(s, rows, sources, factors, row_count)) {
        shape_result(s, shape_floating_result(s, values, dtype), INTS(row_count, values->sizes[1]));
    }
}

hst_tensor *sum_rows_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *values,
                              hst_tensor *rows, hst_tensor *sources, hst_tensor *factors,
                              bool sparse) {
    /* NOLINTBEGIN(readability-suspicious-call-argument): the gradient flows the other way */
    if (sparse) {
        struct sparse entries = {sources, rows, factors, gradient, SPARSE_UNSORTED};
        return sparse_from_entries(c, "backward", entries, values->sizes[0], values->dtype);
    }
    return op_sum_rows(c, gradient, sources, rows, factors, values->sizes[0], values->dtype, false);
    /* NOLINTEND(readability-suspicious-call-argument) */
}

void dot_rows_shape(struct shaping *s, const struct array *table, const struct array *values,
                    const struct array *rows, const struct array *sources, hst_dtype dtype) {
    if (expect_entries_of(s, table, values, rows, sources, NULL)) {
        shape_result(s, shape_floating_result(s, values, dtype), array_sizes(rows));
    }
}

void argmax_rows_shape(struct shaping *s, const struct array *values, const struct array *rows,
                       const struct array *sources, int64_t row_count) {
    if (expect_matrix(s, "values", values) && expect_entries(s, rows, sources, NULL, row_count)) {
        shape_result(s, HST_I64, INTS(row_count, values->sizes[1]));
    }
}

void sort_entries_shape(struct shaping *s, const struct array *rows, const struct array *sources,
                        const struct array *factors, int64_t row_count) {
    if (expect_entries(s, rows, sources, factors, row_count)) {
        shape_result(s, HST_I64, array_sizes(rows));
        shape_result(s, HST_I64, array_sizes(rows));
        shape_result(s, factors ? factors->dtype : HST_F32, INTS(factors ? rows->sizes[0] : 0));
    }
}

void distinct_rows_shape(struct shaping *s, const struct array *rows, int64_t row_count) {
    if (expect_rows(s, rows, row_count)) {
        shape_result(s, HST_I64, array_sizes(rows));
        shape_result(s, HST_I64, array_sizes(rows));
        shape_result(s, HST_I64, EMPTY_INTS);
    }
}

/* A table that is updated in f32 takes nothing wider. */
static bool expect_update(struct shaping *s, const struct array *table, const struct array *values,
                          const struct array *rows, const struct array *sources,
                          const struct array *factors) {
    if (table->dtype != HST_F64 &&
        (values->dtype == HST_F64 || (factors && factors->dtype == HST_F64))) {
        shape_fail(s, HST_ERR_TYPE, "the gradient is f64, but the table is %s",
                   describe_array(table).text);
    }
    return expect_entries_of(s, table, values, rows, sources, factors);
}

void add_rows_shape(struct shaping *s, const struct array *table, const struct array *values,
                    const struct array *rows, const struct array *sources,
                    const struct array *factors, double alpha) {
    (void)alpha;
    expect_update(s, table, values, rows, sources, factors);
}

void measure_rows_shape(struct shaping *s, const struct array *values, const struct array *rows,
                        const struct array *sources, const struct array *factors, int64_t row_count,
                        const struct array *scale, const struct array *found,
                        const struct array *norm) {
    expect_matrix(s, "values", values);
    expect_entries(s, rows, sources, factors, row_count);
    shape_expect_number(s, "scale", scale, HST_F32);
    shape_expect_number(s, "found", found, HST_F32);
    shape_expect_number(s, "norm", norm, HST_F64);
}

void update_rows_shape(struct shaping *s, const struct array *table, const struct array *moment,
                       const struct array *values, const struct array *rows,
                       const struct array *sources, const struct array *factors,
                       const struct array *steps, int64_t position, struct floats settings,
                       const struct array *rate_factor, const struct array *scale,
                       const struct array *found, const struct array *norm, double max_norm,
                       double max_value, const struct array *counters, int64_t seed,
                       bool stochastic) {
    (void)seed;
    if (!expect_update(s, table, values, rows, sources, factors)) {
        return;
    }
    hst_dtype wide = table->dtype == HST_F64 ? HST_F64 : HST_F32;
    if (moment) {
        shape_expect_dtype(s, "moment", moment, wide);
        shape_expect_sizes(s, "moment", moment,
                           moment->rank == 1 ? INTS(table->sizes[0]) : array_sizes(table));
    }
    if (steps && shape_expect_dtype(s, "steps", steps, HST_I64) &&
        (position < 0 || position >= array_count(steps))) {
        shape_fail(s, HST_ERR_INDEX, "position must name an element of steps");
    }
    if (counters) {
        shape_expect_dtype(s, "counters", counters, HST_I64);
        shape_expect_sizes(s, "counters", counters, INTS(STEP_COUNTER_COUNT));
    }
    if (settings.count != SETTING_COUNT || !(max_norm >= 0 && max_value >= 0)) {
        shape_fail(s, HST_ERR_ARGUMENT, "settings is not one row, or a limit is negative");
    }
    if ((stochastic && !counters) || (isfinite(max_norm) && !norm)) {
        shape_fail(s, HST_ERR_ARGUMENT, "stochastic needs counters, and max_norm needs norm");
    }
    shape_expect_number(s, "rate_factor", rate_factor, HST_F64);
    shape_expect_number(s, "scale", scale, HST_F32);
    shape_expect_number(s, "found", found, HST_F32);
    shape_expect_number(s, "norm", norm, HST_F64);
}
