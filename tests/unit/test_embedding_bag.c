/* Embedding bags and their fused update: what the samples cannot show. */
#include "support/check.h"

#include <stdlib.h>

enum {
    EXIT_SKIPPED = 77
};

/* [[1, 2], [3, 4], [5, 6], [7, 8]] */
static hst_tensor *small_table(hst_ctx *c, hst_dtype dtype) {
    return hst_clone(c, hst_view(c, VECTOR(c, dtype, 1, 2, 3, 4, 5, 6, 7, 8), SIZES(4, 2)));
}

static hst_embedding_bag_options lookup_options(const char *mode) {
    hst_embedding_bag_options options;
    hst_embedding_bag_options_init(&options, sizeof options);
    options.mode = mode;
    return options;
}

static hst_embedding_bag_adagrad_options update_options(const char *mode) {
    hst_embedding_bag_adagrad_options options;
    hst_embedding_bag_adagrad_options_init(&options, sizeof options);
    options.mode = mode;
    return options;
}

static void offsets_and_lengths_name_the_same_bags(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = small_table(c, HST_F16);
    for (int wide = 0; wide < 2; wide++) {
        hst_dtype type = wide ? HST_I64 : HST_I32;
        hst_tensor *ids = VECTOR(c, type, 0, 3, 1, 1, 1);
        hst_tensor *offsets = VECTOR(c, type, 0, 0, 2, 5);
        expect_elements(c, hst_embedding_bag(c, ids, table, offsets), 0, 0, 4, 5, 3, 4, 0, 0);

        hst_embedding_bag_options options = lookup_options("max");
        expect_elements(c, hst_embedding_bag_with(c, ids, table, offsets, &options), 0, 0, 7, 8, 3,
                        4, 0, 0);
        options.mode = "sum";
        options.include_last_offset = true;
        expect_elements(c, hst_embedding_bag_with(c, ids, table, offsets, &options), 0, 0, 8, 10, 9,
                        12);
        options.lengths = VECTOR(c, type, 0, 2, 3);
        expect_elements(c, hst_embedding_bag_with(c, ids, table, NULL, &options), 0, 0, 8, 10, 9,
                        12);
    }
}

static void a_table_with_no_rows_gives_empty_bags(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = hst_zeros(c, SIZES(0, 1), HST_F32);
    hst_tensor *ids = hst_zeros(c, SIZES(2, 0), HST_I64);
    hst_embedding_bag_options options = lookup_options("max");
    expect_elements(c, hst_embedding_bag(c, ids, table, NULL), 0, 0);
    expect_elements(c, hst_embedding_bag_with(c, ids, table, NULL, &options), 0, 0);
}

/* Rounded at each step, a sum of ones would stop at 256 in bf16 and at 2048 in f16. */
static void sums_are_rounded_once_and_means_cannot_overflow(void **state) {
    hst_ctx *c = *state;
    hst_tensor *ids = hst_zeros(c, SIZES(1, 4096), HST_I64);
    for (hst_dtype dtype = HST_F16; dtype <= HST_BF16; dtype++) {
        hst_tensor *table = as_leaf(c, hst_full(c, SIZES(1, 1), hst_int(1), dtype));
        hst_embedding_bag_options options = lookup_options("sum");
        hst_tensor *sum = hst_embedding_bag_with(c, ids, table, NULL, &options);
        expect_elements(c, sum, 4096);
        hst_backward(c, hst_sum(c, sum));
        expect_elements(c, hst_grad(c, table), 4096);

        table = hst_full(c, SIZES(1, 1), hst_int(1024), dtype);
        expect_elements(c, hst_embedding_bag(c, ids, table, NULL), 1024);
        options.dtype = HST_F32;
        expect_elements(c, hst_embedding_bag_with(c, ids, table, NULL, &options), 4096 * 1024);
    }
}

static void padding_is_neither_counted_nor_trained(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = as_leaf(c, small_table(c, HST_F32));
    hst_tensor *ids = hst_view(c, VECTOR(c, HST_I64, 0, 3, 1, 3, 3, 3), SIZES(2, 3));
    hst_embedding_bag_options options = lookup_options("mean");
    options.padding_idx = &(int64_t){-1};
    hst_tensor *means = hst_embedding_bag_with(c, ids, table, NULL, &options);
    expect_elements(c, means, 2, 3, 0, 0);
    hst_backward(c, hst_sum(c, means));
    expect_elements(c, hst_grad(c, table), 0.5, 0.5, 0.5, 0.5, 0, 0, 0, 0);
}

static void autocast_makes_no_copy_of_the_table(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = hst_full(c, SIZES(1 << 16, 8), hst_float(1 + 0x1p-20), HST_F32);
    hst_tensor *ids = hst_zeros(c, SIZES(1, 1), HST_I64);
    hst_policy *plain = hst_policy_new(c, HST_O1);
    hst_policy *low = hst_policy_allow(c, plain, "embedding_bag", NULL);
    for (int is_ruled = 0; is_ruled < 2; is_ruled++) {
        hst_scope region = hst_autocast_policy_begin(c, HST_F16, is_ruled ? low : plain);
        hst_memory_reset_peak(HST_CPU);
        int64_t before = live_bytes();
        hst_tensor *mean = hst_embedding_bag(c, ids, table, NULL);
        assert_in_range(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - before, 0, 1 << 16);
        assert_int_equal(hst_tensor_dtype(c, mean), is_ruled ? HST_F16 : HST_F32);
        expect_elements(c, hst_amax(c, mean, NULL, 0), is_ruled ? 1 : 1 + 0x1p-20);
        hst_scope_end(c, region);
    }
}

enum {
    ROWS = 700,
    BAGS = 900,
    MOST_IDS = 9 * BAGS,
};

/* A quarter of the ids name one row, and a tenth of the bags are empty. */
struct batch {
    int64_t ids[MOST_IDS], bag_of[MOST_IDS], lengths[BAGS], count;
    hst_tensor *id_tensor, *length_tensor, *weights;
};

static struct batch *make_batch(hst_ctx *c, bool is_weighted) {
    static struct batch batch;
    uint64_t noise = 1;
    batch.count = 0;
    for (int64_t bag = 0; bag < BAGS; bag++) {
        batch.lengths[bag] = bag * 7 % 10;
        for (int64_t i = 0; i < batch.lengths[bag]; i++) {
            noise = noise * 6364136223846793005u + 1442695040888963407u;
            batch.ids[batch.count] = noise >> 62 == 0 ? 123 : (int64_t)(noise >> 33) % (ROWS - 50);
            batch.bag_of[batch.count++] = bag;
        }
    }
    batch.id_tensor = hst_tensor_from(c, batch.ids, batch.count, HST_I64, SIZES(batch.count));
    batch.length_tensor = hst_tensor_from(c, batch.lengths, BAGS, HST_I64, SIZES(BAGS));
    batch.weights = is_weighted ? random_tensor(c, HST_F32, SIZES(batch.count)) : NULL;
    return &batch;
}

static double *doubles_of(hst_ctx *c, hst_tensor *tensor) {
    int64_t count = hst_tensor_count(c, tensor);
    double *values = calloc(count + 1, sizeof *values);
    hst_tensor_read(c, tensor, values, count, HST_F64);
    expect_ok(c);
    return values;
}

/* Adds each id's share of `from` to `to`, from rows to bags or the other way. */
static void spread(hst_ctx *c, const struct batch *batch, bool is_mean, int64_t width, bool to_rows,
                   const double *from, double *to) {
    double *weights = batch->weights ? doubles_of(c, batch->weights) : NULL;
    for (int64_t i = 0; i < batch->count; i++) {
        int64_t row = batch->ids[i] * width;
        int64_t bag = batch->bag_of[i] * width;
        double share = weights   ? weights[i]
                       : is_mean ? 1 / (double)batch->lengths[batch->bag_of[i]]
                                 : 1;
        for (int64_t j = 0; j < width; j++) {
            to[(to_rows ? row : bag) + j] += share * from[(to_rows ? bag : row) + j];
        }
    }
    free(weights);
}

static void expect_all_near(hst_ctx *c, hst_tensor *tensor, const double *wanted, double relative,
                            double absolute) {
    double *got = doubles_of(c, tensor);
    for (int64_t i = 0, count = hst_tensor_count(c, tensor); i < count; i++) {
        expect_near(got[i], wanted[i], relative * fabs(wanted[i]) + absolute);
    }
    free(got);
}

static void check_step(hst_ctx *c, hst_dtype dtype, int64_t width, bool is_mean, bool is_weighted) {
    const double unit = dtype == HST_F32 ? 0x1p-24 : dtype == HST_F16 ? 0x1p-11 : 0x1p-8;
    const double lr = 0.25;
    const struct batch *batch = make_batch(c, is_weighted);
    hst_tensor *table = random_tensor(c, dtype, SIZES(ROWS, width));
    hst_tensor *gradient = random_tensor(c, dtype, SIZES(BAGS, width));
    hst_tensor *moment = hst_full(c, SIZES(ROWS), hst_float(0.5), HST_F32);
    double *w = doubles_of(c, table);
    double *h = doubles_of(c, moment);
    double *g = doubles_of(c, gradient);
    double *bags = calloc(BAGS * width, sizeof *bags);
    double *x = calloc(ROWS * width, sizeof *x);

    hst_embedding_bag_options lookup = lookup_options(is_mean ? "mean" : "sum");
    lookup.lengths = batch->length_tensor;
    lookup.per_sample_weights = batch->weights;
    spread(c, batch, is_mean, width, false, w, bags);
    expect_all_near(c, hst_embedding_bag_with(c, batch->id_tensor, table, NULL, &lookup), bags,
                    unit, 2e-6);

    hst_embedding_bag_adagrad_options update = update_options(lookup.mode);
    update.lengths = batch->length_tensor;
    update.per_sample_weights = batch->weights;
    update.weight_decay = 0.125;
    update.stochastic_rounding = false;
    update.grad_scale = hst_full(c, NULL, 0, hst_int(4), HST_F32);
    spread(c, batch, is_mean, width, true, g, x);
    bool is_touched[ROWS] = {false};
    for (int64_t i = 0; i < batch->count; i++) {
        is_touched[batch->ids[i]] = true;
    }
    for (int64_t row = 0; row < ROWS; row++) {
        for (int64_t i = row * width; is_touched[row] && i < (row + 1) * width; i++) {
            x[i] = x[i] / 4 + update.weight_decay * w[i];
            h[row] += x[i] * x[i] / (double)width;
        }
        for (int64_t i = row * width; is_touched[row] && i < (row + 1) * width; i++) {
            w[i] -= lr * x[i] / (sqrt(h[row]) + 1e-5);
        }
    }
    hst_embedding_bag_adagrad_with_(c, table, moment, gradient, batch->id_tensor, NULL, lr,
                                    &update);
    expect_all_near(c, table, w, unit, 2e-6);
    expect_all_near(c, moment, h, 1e-5, 0);
    free(w);
    free(h);
    free(g);
    free(bags);
    free(x);
}

static void lookup_and_update_match_the_formula_in_f64(void **state) {
    hst_ctx *c = *state;
    const hst_dtype dtypes[] = {HST_F32, HST_F16, HST_BF16};
    for (int i = 0; i < 3; i++) {
        check_step(c, dtypes[i], 64, false, false);
        check_step(c, dtypes[i], 3, true, false);
        check_step(c, dtypes[i], 127, false, true);
    }
    check_step(c, HST_F16, 1031, true, false);
}

static void stochastic_steps_have_the_same_bits_on_any_threads(void **state) {
    hst_ctx *c = *state;
    const struct batch *batch = make_batch(c, false);
    hst_tensor *start = random_tensor(c, HST_F16, SIZES(ROWS, 72));
    hst_tensor *gradient = random_tensor(c, HST_F32, SIZES(BAGS, 72));
    hst_embedding_bag_adagrad_options options = update_options("mean");
    options.lengths = batch->length_tensor;
    hst_tensor *tables[3];
    for (int i = 0; i < 3; i++) {
        hst_set_threads(c, 1 + 2 * i);
        options.generator = hst_generator_new(c, 7);
        tables[i] = hst_clone(c, start);
        hst_embedding_bag_adagrad_with_(c, tables[i], hst_zeros(c, SIZES(ROWS), HST_F32), gradient,
                                        batch->id_tensor, NULL, 0.01, &options);
        assert_true(same_bits(c, tables[i], tables[0]));
    }
    assert_false(same_bits(c, tables[0], start));
    assert_true(same_bits(c, hst_narrow(c, tables[0], 0, ROWS - 50, 50),
                          hst_narrow(c, start, 0, ROWS - 50, 50)));
}

enum {
    SIDE = 256
};

/* A table of `start` after a step that subtracts exactly `change` from every element. */
static hst_tensor *after_change(hst_ctx *c, hst_dtype dtype, double start, double change,
                                bool is_stochastic) {
    hst_tensor *table = hst_full(c, SIZES(SIDE, SIDE), hst_float(start), dtype);
    hst_tensor *gradient = hst_full(c, SIZES(1, SIDE), hst_int(change < 0 ? -1 : 1), HST_F32);
    hst_tensor *ids = hst_unsqueeze(c, hst_arange(c, hst_int(SIDE), HST_I64), 0);
    hst_embedding_bag_adagrad_options options = update_options("sum");
    options.eps = 0;
    options.stochastic_rounding = is_stochastic;
    hst_embedding_bag_adagrad_with_(c, table, hst_zeros(c, SIZES(SIDE), HST_F32), gradient, ids,
                                    NULL, fabs(change), &options);
    return hst_to(c, table, HST_F64);
}

static void stochastic_rounding_is_unbiased_down_to_zero(void **state) {
    hst_ctx *c = *state;
    const struct {
        hst_dtype dtype;
        double start, gap; /* the neighbour is start - gap */
    } cases[] = {
        {HST_F16, 1, 0x1p-11},       {HST_F16, -1, 0x1p-10},       {HST_F16, 0x1p-14, 0x1p-24},
        {HST_F16, 0x3p-24, 0x1p-24}, {HST_F16, -0x1p-18, 0x1p-24}, {HST_F16, 0, 0x1p-24},
        {HST_F16, 0, -0x1p-24},      {HST_BF16, 1, 0x1p-8},        {HST_BF16, -1, -0x1p-8},
    };
    const double shares[] = {0, 0x1p-7, 0.3125};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int j = 0; j < 3; j++) {
            double start = cases[i].start;
            double change = shares[j] * cases[i].gap;
            hst_tensor *table = after_change(c, cases[i].dtype, start, change, true);
            double moved =
                hst_item(c, hst_sum(c, hst_eq_scalar(c, table, hst_float(start - cases[i].gap))));
            double stayed = hst_item(c, hst_sum(c, hst_eq_scalar(c, table, hst_float(start))));
            expect_near(moved + stayed, SIDE * SIDE, 0);
            expect_near(moved, shares[j] * SIDE * SIDE,
                        5 * SIDE * sqrt(shares[j] * (1 - shares[j])));

            table = after_change(c, cases[i].dtype, start, change, false);
            expect_elements(c, hst_all(c, hst_eq_scalar(c, table, hst_float(start))), 1);
        }
    }
}

static void noise_is_fresh_for_each_step_row_and_column(void **state) {
    hst_ctx *c = *state;
    hst_tensor *first = after_change(c, HST_BF16, 1, 0x1p-9, true);
    hst_tensor *others[] = {
        after_change(c, HST_BF16, 1, 0x1p-9, true), hst_roll(c, first, SIZES(1), SIZES(0)),
        hst_roll(c, first, SIZES(1), SIZES(1)), hst_roll(c, first, SIZES(32), SIZES(1))};
    for (int i = 0; i < 4; i++) {
        expect_near(hst_item(c, hst_sum(c, hst_eq(c, first, others[i]))), SIDE * SIDE / 2.0,
                    2.5 * SIDE);
    }
}

static void stochastic_rounding_keeps_nan_and_infinity(void **state) {
    hst_ctx *c = *state;
    for (hst_dtype dtype = HST_F16; dtype <= HST_BF16; dtype++) {
        hst_tensor *nans = hst_isnan(c, after_change(c, dtype, NAN, 1, true));
        hst_tensor *infinities = after_change(c, dtype, -INFINITY, 1, true);
        expect_elements(c, hst_all(c, nans), 1);
        expect_elements(c, hst_all(c, hst_eq_scalar(c, infinities, hst_float(-INFINITY))), 1);
    }
}

static void found_inf_skips_the_step(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = as_leaf(c, small_table(c, HST_F16));
    hst_tensor *moment = hst_zeros(c, SIZES(4), HST_F32);
    hst_tensor *gradient = hst_ones(c, SIZES(1, 2), HST_F16);
    hst_tensor *ids = hst_ones(c, SIZES(1, 1), HST_I32);
    hst_embedding_bag_adagrad_options options = update_options("sum");
    options.eps = 0;
    for (int found = 1; found >= 0; found--) {
        options.found_inf = hst_full(c, NULL, 0, hst_int(found), HST_F32);
        hst_embedding_bag_adagrad_with_(c, table, moment, gradient, ids, NULL, 1, &options);
        expect_elements(c, table, 1, 2, 2 + found, 3 + found, 5, 6, 7, 8);
        expect_elements(c, moment, 0, 1 - found, 0, 0);
    }
}

static void an_f64_gradient_updates_a_narrower_table(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = small_table(c, HST_F16);
    hst_tensor *moment = hst_zeros(c, SIZES(4), HST_F32);
    hst_embedding_bag_adagrad_options options = update_options("sum");
    options.eps = 0;
    hst_embedding_bag_adagrad_with_(c, table, moment, hst_full(c, SIZES(1, 2), hst_int(2), HST_F64),
                                    hst_ones(c, SIZES(1, 1), HST_I32), NULL, 1, &options);
    expect_elements(c, table, 1, 2, 2, 3, 5, 6, 7, 8);
    expect_elements(c, moment, 0, 4, 0, 0);
}

/* Each bag names the row after the one that holds its gradient, its weight, or both. */
static void operands_inside_the_table_are_read_before_it_changes(void **state) {
    hst_ctx *c = *state;
    hst_tensor *ids = hst_arange_from(c, hst_int(1), hst_int(SIDE), hst_int(1), HST_I64);
    ids = hst_unsqueeze(c, ids, 1);
    hst_tensor *start = random_tensor(c, HST_F32, SIZES(SIDE, 1));
    hst_tensor *apart = hst_narrow(c, start, 0, 0, SIDE - 1);
    hst_embedding_bag_adagrad_options options = update_options("sum");
    hst_tensor *tables[4];
    for (int i = 0; i < 4; i++) {
        tables[i] = hst_clone(c, start);
        hst_tensor *inside = hst_narrow(c, tables[i], 0, 0, SIDE - 1);
        options.per_sample_weights = i & 1 ? inside : apart;
        hst_embedding_bag_adagrad_with_(c, tables[i], hst_ones(c, SIZES(SIDE), HST_F32),
                                        i & 2 ? inside : apart, ids, NULL, 1, &options);
        assert_true(same_bits(c, tables[i], tables[0]));
    }
    assert_false(same_bits(c, tables[0], start));
}

static void bad_bags_name_the_position_and_change_nothing(void **state) {
    hst_ctx *c = *state;
    hst_tensor *ids = VECTOR(c, HST_I64, 0, 1, 2);
    hst_tensor *lengths = VECTOR(c, HST_I32, 1, 2);
    const int64_t huge[] = {1, INT64_MAX};
    const struct {
        hst_tensor *ids, *offsets, *lengths;
        bool include_last_offset;
        const char *message;
    } cases[] = {
        {VECTOR(c, HST_I64, 0, 1, 4), NULL, lengths, false,
         "embedding_bag: element 2 of input is 4"},
        {VECTOR(c, HST_I32, 0, -1, 2), NULL, lengths, false, "element 1 of input is -1"},
        {ids, NULL, VECTOR(c, HST_I32, 3, -1), false, "element 1 of lengths is -1"},
        {ids, NULL, VECTOR(c, HST_I32, 4, -1), false, "element 0 of lengths is 4"},
        {ids, NULL, VECTOR(c, HST_I32, 2, 2), false, "element 1 of lengths is 2, but only 1"},
        {ids, NULL, hst_tensor_from(c, huge, 2, HST_I64, SIZES(2)), false, "element 1 of lengths"},
        {ids, NULL, VECTOR(c, HST_I32, 1, 1), false, "add up to 2, which leaves element 2"},
        {ids, VECTOR(c, HST_I64, 1, 2), NULL, false, "element 0 of offsets is 1"},
        {ids, VECTOR(c, HST_I64, 0, -1), NULL, false, "element 1 of offsets is -1"},
        {ids, VECTOR(c, HST_I64, 0, 4), NULL, false, "element 1 of offsets is 4"},
        {ids, VECTOR(c, HST_I64, 0, 1, 2), NULL, true, "element 2 of offsets is 2"},
        {ids, hst_zeros(c, SIZES(0), HST_I64), NULL, false, "offsets is empty"},
    };
    hst_tensor *table = small_table(c, HST_F16);
    hst_tensor *moment = hst_zeros(c, SIZES(4), HST_F32);
    hst_tensor *gradient = hst_ones(c, SIZES(2, 2), HST_F32);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hst_embedding_bag_options lookup = lookup_options("sum");
        hst_embedding_bag_adagrad_options update = update_options("sum");
        lookup.lengths = update.lengths = cases[i].lengths;
        lookup.include_last_offset = update.include_last_offset = cases[i].include_last_offset;
        hst_embedding_bag_with(c, cases[i].ids, table, cases[i].offsets, &lookup);
        expect_error(c, HST_ERR_INDEX, cases[i].message);
        hst_embedding_bag_adagrad_with_(c, table, moment, gradient, cases[i].ids, cases[i].offsets,
                                        1, &update);
        expect_error(c, HST_ERR_INDEX, cases[i].message);
    }
    expect_elements(c, table, 1, 2, 3, 4, 5, 6, 7, 8);
    expect_elements(c, moment, 0, 0, 0, 0);
}

static void bad_arguments_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = small_table(c, HST_F32);
    hst_tensor *ids = hst_zeros(c, SIZES(1, 3), HST_I64);
    hst_tensor *offsets = VECTOR(c, HST_I64, 0);
    hst_embedding_bag(c, ids, table, offsets);
    expect_error(c, HST_ERR_SHAPE, "input must have one dimension");
    hst_embedding_bag(c, ids, offsets, NULL);
    expect_error(c, HST_ERR_SHAPE, "weight must have 2 dimensions");
    hst_embedding_bag(c, table, table, NULL);
    expect_error(c, HST_ERR_TYPE, "input");

    hst_embedding_bag_options options = lookup_options("median");
    hst_embedding_bag_with(c, ids, table, NULL, &options);
    expect_error(c, HST_ERR_ARGUMENT, "but is \"median\"");
    options.mode = "max";
    options.sparse = true;
    hst_embedding_bag_with(c, ids, table, NULL, &options);
    expect_error(c, HST_ERR_ARGUMENT, "no sparse gradient");
    options = lookup_options("mean");
    options.per_sample_weights = VECTOR(c, HST_F32, 1, 2, 3);
    hst_embedding_bag_with(c, ids, table, NULL, &options);
    expect_error(c, HST_ERR_ARGUMENT, "needs the mode \"sum\"");
    options.mode = "sum";
    hst_embedding_bag_with(c, ids, table, NULL, &options);
    expect_error(c, HST_ERR_SHAPE, "per_sample_weights must have the sizes [1, 3]");

    hst_tensor *moment = hst_zeros(c, SIZES(4), HST_F32);
    hst_tensor *gradient = hst_ones(c, SIZES(1, 2), HST_F32);
    hst_embedding_bag_adagrad_(c, table, table, gradient, ids, NULL, 1);
    expect_error(c, HST_ERR_SHAPE, "moment must have the sizes [4]");
    hst_embedding_bag_adagrad_(c, table, hst_to(c, moment, HST_F16), gradient, ids, NULL, 1);
    expect_error(c, HST_ERR_TYPE, "moment must be f32");
    hst_tensor *first_elements = hst_narrow(c, hst_flatten(c, table, 0), 0, 0, 4);
    hst_embedding_bag_adagrad_(c, table, first_elements, gradient, ids, NULL, 1);
    expect_error(c, HST_ERR_ARGUMENT, "weight and moment share memory");
    hst_embedding_bag_adagrad_(c, table, moment, table, ids, NULL, 1);
    expect_error(c, HST_ERR_SHAPE, "gradient must have the sizes [1, 2]");
    hst_embedding_bag_adagrad_(c, table, moment, gradient, ids, NULL, -1);
    expect_error(c, HST_ERR_ARGUMENT, "lr must be");
}

/* Such a row and its position do not fit one key of the sort. */
static void the_largest_ids_are_sorted_too(void **state) {
    hst_ctx *c = *state;
    const int64_t top = INT64_C(1) << 62;
    const int64_t rows[] = {top, 5, top - 1, -1, 5, top + 5};
    hst_value arguments[] = {
        {HST_KIND_TENSOR, .as.tensor = hst_tensor_from(c, rows, 6, HST_I64, SIZES(6))},
        {HST_KIND_INT, .as.integer = INT64_MAX}};
    hst_value results[3];
    hst_op_call(c, hst_op_find(c, "_distinct_rows"), arguments, 2, results, 3);
    expect_elements(c, results[1].as.tensor, 2, 0, 1, -1, 0, 3);
    expect_elements(c, results[2].as.tensor, 4);
}

static void the_layer_takes_ids_bounds_and_weights(void **state) {
    hst_ctx *c = *state;
    hst_nn_embedding_bag_options options;
    hst_nn_embedding_bag_options_init(&options, sizeof options);
    char mode[] = "sum";
    options.mode = mode;
    options.by_lengths = true;
    options.dtype = HST_BF16;
    options.padding_idx = 2;
    hst_module *layer = hst_nn_embedding_bag_with(c, 4, 2, &options);
    mode[0] = '\0';
    hst_tensor *weight = hst_detach(c, hst_list_tensor(c, hst_module_parameters(c, layer), 0));
    assert_int_equal(hst_tensor_dtype(c, weight), HST_BF16);
    expect_elements(c, hst_select(c, weight, 0, 2), 0, 0);
    hst_copy_(c, weight, small_table(c, HST_F32));

    hst_list *inputs = list_of(c, VECTOR(c, HST_I32, 0, 2, 3));
    hst_list_append_tensor(c, inputs, NULL, VECTOR(c, HST_I32, 2, 1));
    expect_elements(c, hst_list_tensor(c, hst_module_call(c, layer, inputs), 0), 1, 2, 7, 8);
    hst_list_append_tensor(c, inputs, NULL, VECTOR(c, HST_F32, 2, 1, -1));
    expect_elements(c, hst_list_tensor(c, hst_module_call(c, layer, inputs), 0), 2, 4, -7, -8);
    expect_elements(c, hst_forward(c, layer, hst_ones(c, SIZES(1, 2), HST_I64)), 6, 8);

    hst_nn_embedding_bag_with(c, 4, 2, &options);
    expect_error(c, HST_ERR_ARGUMENT, "mode must be");
    options.mode = "sum";
    options.dtype = HST_I32;
    hst_nn_embedding_bag_with(c, 4, 2, &options);
    expect_error(c, HST_ERR_TYPE, "floating type");
}

int main(void) {
    hst_ctx *c = hst_ctx_new();
    hst_cpu_isa(c);
    bool lacks_instructions = hst_error(c) == HST_ERR_UNSUPPORTED;
    hst_ctx_free(c);
    if (lacks_instructions) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(offsets_and_lengths_name_the_same_bags),
        CONTEXT_TEST(a_table_with_no_rows_gives_empty_bags),
        CONTEXT_TEST(sums_are_rounded_once_and_means_cannot_overflow),
        CONTEXT_TEST(padding_is_neither_counted_nor_trained),
        CONTEXT_TEST(autocast_makes_no_copy_of_the_table),
        CONTEXT_TEST(lookup_and_update_match_the_formula_in_f64),
        CONTEXT_TEST(stochastic_steps_have_the_same_bits_on_any_threads),
        CONTEXT_TEST(stochastic_rounding_is_unbiased_down_to_zero),
        CONTEXT_TEST(noise_is_fresh_for_each_step_row_and_column),
        CONTEXT_TEST(stochastic_rounding_keeps_nan_and_infinity),
        CONTEXT_TEST(found_inf_skips_the_step),
        CONTEXT_TEST(an_f64_gradient_updates_a_narrower_table),
        CONTEXT_TEST(operands_inside_the_table_are_read_before_it_changes),
        CONTEXT_TEST(bad_bags_name_the_position_and_change_nothing),
        CONTEXT_TEST(bad_arguments_are_named),
        CONTEXT_TEST(the_largest_ids_are_sorted_too),
        CONTEXT_TEST(the_layer_takes_ids_bounds_and_weights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
