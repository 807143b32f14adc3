/* Embedding bags, as sums over entries, and their update by row-wise Adagrad. */
#include "dispatch/optimizers.h"
#include "ops/formulas.h"
#include "ops/shapes.h"

#include <string.h>

/* How many bags there are, or -1 after an error. */
static int64_t count_bags(struct shaping *s, const struct array *input, const struct array *offsets,
                          const struct array *lengths, bool include_last_offset) {
    const struct array *bounds = offsets ? offsets : lengths;
    const char *name = offsets ? "offsets" : "lengths";
    if (offsets && lengths) {
        shape_fail(s, HST_ERR_ARGUMENT, "give offsets or lengths, but not both");
    } else if (input->rank != (bounds ? 1 : 2)) {
        shape_fail(s, HST_ERR_SHAPE,
                   "input must have one dimension if offsets or lengths are given, and two if not, "
                   "but is %s",
                   describe_array(input).text);
    } else if (!bounds) {
        return input->sizes[0];
    } else if (shape_expect_integer(s, name, bounds) && shape_expect_rank(s, name, bounds, 1)) {
        if (offsets && include_last_offset && offsets->sizes[0] == 0) {
            shape_fail(s, HST_ERR_SHAPE, "offsets is empty, so it cannot include the last offset");
        }
        return bounds->sizes[0] - (offsets && include_last_offset);
    }
    return -1;
}

void embedding_bag_entries_shape(struct shaping *s, const struct array *input,
                                 const struct array *offsets, const struct array *lengths,
                                 bool include_last_offset, int64_t row_count,
                                 hst_scalar padding_idx) {
    shape_expect_integer(s, "input", input);
    shape_check_padding_row(s, padding_idx, row_count);
    int64_t bag_count = count_bags(s, input, offsets, lengths, include_last_offset);
    if (shape_ok(s)) {
        shape_result(s, HST_I64, INTS(array_count(input)));
        shape_result(s, HST_I64, INTS(array_count(input)));
        shape_result(s, HST_F32, INTS(bag_count, 1));
    }
}

enum bag_mode {
    BAG_SUM,
    BAG_MEAN,
    BAG_MAX,
    BAG_MODE_COUNT,
};

/* The arguments that a lookup and its update have in common. */
struct bag_arguments {
    hst_tensor *input, *weight, *offsets, *lengths, *per_sample_weights;
    const char *mode;
    bool include_last_offset;
    hst_scalar padding_idx;
};

struct batch {
    enum bag_mode mode;
    int64_t bag_count;
    hst_tensor *ids, *bags, *factors; /* one element for each id; there may be no factors */
    hst_tensor *divisors;             /* [bag_count, 1] */
};

static enum bag_mode mode_named(hst_ctx *c, const char *origin, const char *name) {
    static const char *const names[BAG_MODE_COUNT] = {"sum", "mean", "max"};
    for (int mode = 0; mode < BAG_MODE_COUNT; mode++) {
        if (strcmp(name, names[mode]) == 0) {
            return (enum bag_mode)mode;
        }
    }
    context_fail(c, HST_ERR_ARGUMENT, origin,
                 "mode must be \"sum\", \"mean\" or \"max\", but is \"%s\"", name);
    return BAG_SUM;
}

static bool check_floats(hst_ctx *c, const char *origin, const char *name, const hst_tensor *tensor,
                         struct ints sizes) {
    const struct array *array = &tensor->array;
    if (!dtype_is_float(array->dtype)) {
        context_fail(c, HST_ERR_TYPE, origin, "%s must hold floats, but is %s", name,
                     describe_array(array).text);
    } else if (!ints_equal(array_sizes(array), sizes)) {
        context_fail(c, HST_ERR_SHAPE, origin, "%s must have the sizes %s, but is %s", name,
                     describe_ints(sizes).text, describe_array(array).text);
    }
    return context_ok(c);
}

/* Only an f64 table is summed in f64. */
static hst_tensor *no_wider_than(hst_ctx *c, hst_tensor *tensor, const struct array *table) {
    bool is_wider = tensor && tensor->array.dtype == HST_F64 && table->dtype != HST_F64;
    return is_wider ? op_to(c, tensor, HST_F32) : tensor;
}

static bool read_batch(hst_ctx *c, const char *origin, struct bag_arguments given,
                       struct batch *batch) {
    const struct array *table = &given.weight->array;
    *batch = (struct batch){.mode = mode_named(c, origin, given.mode)};
    if (table->rank != 2) {
        context_fail(c, HST_ERR_SHAPE, origin, "weight must have 2 dimensions, but is %s",
                     describe_array(table).text);
    }
    if (!check_floats(c, origin, "weight", given.weight, array_sizes(table))) {
        return false;
    }
    if (given.per_sample_weights) {
        if (batch->mode != BAG_SUM) {
            context_fail(c, HST_ERR_ARGUMENT, origin,
                         "per_sample_weights needs the mode \"sum\", not \"%s\"", given.mode);
        }
        check_floats(c, origin, "per_sample_weights", given.per_sample_weights,
                     array_sizes(&given.input->array));
        batch->factors = no_wider_than(c, op_flatten(c, given.per_sample_weights, 0, -1), table);
    }
    struct results entries =
        op_embedding_bag_entries(c, given.input, given.offsets, given.lengths,
                                 given.include_last_offset, table->sizes[0], given.padding_idx);
    if (!context_ok(c)) {
        return false;
    }
    batch->ids = entries.at[0];
    batch->bags = entries.at[1];
    batch->divisors = entries.at[2];
    batch->bag_count = batch->divisors->array.sizes[0];
    return true;
}

static hst_tensor *largest_in_bags(hst_ctx *c, hst_tensor *weight, const struct batch *batch) {
    hst_tensor *winners = op_argmax_rows(c, weight, batch->bags, batch->ids, batch->bag_count);
    hst_tensor *largest = op_gather(c, weight, 0, op_clamp_min(c, winners, hst_int(0)));
    return zeroed_where(c, op_lt_scalar(c, winners, hst_int(0)), largest);
}

hst_tensor *embedding_bag_composite(hst_ctx *c, hst_tensor *input, hst_tensor *weight,
                                    hst_tensor *offsets, hst_tensor *lengths, const char *mode,
                                    bool sparse, hst_tensor *per_sample_weights,
                                    bool include_last_offset, hst_scalar padding_idx,
                                    hst_dtype dtype) {
    static const char origin[] = "embedding_bag";
    struct bag_arguments given = {
        input,      weight, offsets, lengths, per_sample_weights, mode, include_last_offset,
        padding_idx};
    struct batch batch;
    if (!read_batch(c, origin, given, &batch)) {
        return NULL;
    }
    dtype = dtype == HST_DTYPE_NONE ? weight->array.dtype : dtype;
    if (!dtype_is_float(dtype)) {
        context_fail(c, HST_ERR_TYPE, origin, "dtype must be a floating type, but is %s",
                     hst_dtype_name(dtype));
    } else if (batch.mode == BAG_MAX && sparse) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the mode \"max\" has no sparse gradient");
    }
    if (batch.mode == BAG_MAX && weight->array.sizes[0] > 0) {
        return op_to(c, largest_in_bags(c, weight, &batch), dtype);
    }
    /* A mean is rounded only after the division, and its sum may be too large for 16 bits. */
    hst_dtype wide = weight->array.dtype == HST_F64 ? HST_F64 : HST_F32;
    hst_tensor *sums =
        op_sum_rows(c, weight, batch.bags, batch.ids, batch.factors, batch.bag_count,
                    batch.mode == BAG_SUM && dtype != HST_F64 ? dtype : wide, sparse);
    return op_to(c, batch.mode == BAG_MEAN ? op_div(c, sums, batch.divisors) : sums, dtype);
}

static void check_rate(hst_ctx *c, const char *origin, const char *name, double value) {
    if (!(value >= 0 && isfinite(value))) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s must be finite and at least 0, but is %g",
                     name, value);
    }
}

/* `tensor` may be NULL. */
static void check_exactly(hst_ctx *c, const char *origin, const char *name,
                          const hst_tensor *tensor, hst_dtype dtype, struct ints sizes) {
    if (tensor && check_floats(c, origin, name, tensor, sizes) && tensor->array.dtype != dtype) {
        context_fail(c, HST_ERR_TYPE, origin, "%s must be %s, but is %s", name,
                     hst_dtype_name(dtype), describe_array(&tensor->array).text);
    }
}

/* With gaps they may interleave, as the columns of one buffer do, for the kernel gets copies. */
static void check_apart(hst_ctx *c, const char *origin, const struct array *table,
                        const struct array *moment) {
    if (array_is_contiguous(table) && array_is_contiguous(moment) &&
        array_may_overlap(table, moment)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "weight and moment share memory");
    }
}

/* One thread may write a row while another still reads `operand`, which may be NULL. */
static hst_tensor *apart_from(hst_ctx *c, hst_tensor *operand, const struct array *table,
                              const struct array *moment) {
    bool overlaps = operand && (array_may_overlap(&operand->array, table) ||
                                array_may_overlap(&operand->array, moment));
    return overlaps ? op_clone(c, operand) : operand;
}

hst_status embedding_bag_adagrad_composite(hst_ctx *c, hst_tensor *weight, hst_tensor *moment,
                                           hst_tensor *gradient, hst_tensor *input,
                                           hst_tensor *offsets, double lr, hst_tensor *lengths,
                                           const char *mode, hst_tensor *per_sample_weights,
                                           bool include_last_offset, hst_scalar padding_idx,
                                           double eps, double weight_decay,
                                           bool stochastic_rounding, hst_tensor *grad_scale,
                                           hst_tensor *found_inf, hst_generator *generator) {
    static const char origin[] = "embedding_bag_adagrad_";
    struct bag_arguments given = {
        input,      weight, offsets, lengths, per_sample_weights, mode, include_last_offset,
        padding_idx};
    const struct array *table = &weight->array;
    check_rate(c, origin, "lr", lr);
    check_rate(c, origin, "eps", eps);
    check_rate(c, origin, "weight_decay", weight_decay);
    check_exactly(c, origin, "grad_scale", grad_scale, HST_F32, EMPTY_INTS);
    check_exactly(c, origin, "found_inf", found_inf, HST_F32, EMPTY_INTS);

    hst_scope scope = scope_begin_bookkeeping(c, false);
    struct batch batch;
    if (read_batch(c, origin, given, &batch) &&
        check_floats(c, origin, "gradient", gradient, INTS(batch.bag_count, table->sizes[1]))) {
        check_exactly(c, origin, "moment", moment, table->dtype == HST_F64 ? HST_F64 : HST_F32,
                      INTS(table->sizes[0]));
        check_apart(c, origin, table, &moment->array);
        if (batch.mode == BAG_MAX) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "the mode \"max\" has no sparse gradient");
        } else if (batch.mode == BAG_MEAN) {
            gradient = op_div(c, gradient, batch.divisors);
        }
        gradient = apart_from(c, no_wider_than(c, gradient, table), table, &moment->array);
        batch.factors = apart_from(c, batch.factors, table, &moment->array);
        /* Where an optimizer's count of steps picks the noise, a draw does here. */
        bool draws = stochastic_rounding && dtype_is_low(table->dtype);
        hst_tensor *counters = draws ? op_randint(c, INT64_C(1) << 62, INTS(STEP_COUNTER_COUNT),
                                                  generator, HST_I64, tensor_device(weight))
                                     : NULL;
        const double settings[SETTING_COUNT] = {
            [SETTING_LR] = lr, [SETTING_WEIGHT_DECAY] = weight_decay, [SETTING_EPS] = eps};
        op_update_rows_(c, weight, moment, gradient, batch.ids, batch.bags, batch.factors, NULL, 0,
                        (struct floats){settings, SETTING_COUNT}, NULL, grad_scale, found_inf, NULL,
                        INFINITY, INFINITY, counters, 0, draws);
    }
    hst_scope_end(c, scope);
    return hst_error(c);
}
