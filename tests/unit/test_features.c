/* Sparse features to dense: the ops against a plain search in f64, their errors, and the module. */
#include "support/check.h"

#include <stdlib.h>

#define I64(c, ...) VECTOR(c, HST_I64, __VA_ARGS__)
#define F32(c, ...) VECTOR(c, HST_F32, __VA_ARGS__)
#define WANTED SIZES

static hst_tensor *exact_ids(hst_ctx *c, const int64_t *ids, int64_t count) {
    return hst_tensor_from(c, ids, count, HST_I64, &count, 1);
}

static void columns_follow_the_wanted_ids_and_the_last_repeat_wins(void **state) {
    hst_ctx *c = *state;
    hst_tensor *lengths = I64(c, 4, 0, 2);
    hst_tensor *ids = I64(c, 7, 99, -2, 7, 5, 99);
    hst_tensor *values = LEAF(c, 1, 2, 3, 4, 5, 6);
    hst_tensor *dense, *presence;
    hst_sparse_to_dense_with_presence(c, lengths, ids, values, WANTED(7, 5, -2), hst_int(-1),
                                      &dense, &presence);
    expect_elements(c, dense, 4, -1, 3, -1, -1, -1, -1, 5, -1);
    expect_elements(c, presence, 1, 0, 1, 0, 0, 0, 0, 1, 0);

    hst_tensor *weights = F32(c, 10, 20, 30, 40, 50, 60, 70, 80, 90);
    hst_backward(c, hst_sum(c, hst_mul(c, hst_flatten(c, dense, 0), weights)));
    expect_elements(c, hst_grad(c, values), 0, 0, 30, 10, 80, 0);
}

static void a_nan_default_reaches_no_gradient(void **state) {
    hst_ctx *c = *state;
    hst_tensor *values = LEAF(c, 3, 4);
    hst_tensor *dense =
        hst_sparse_to_dense(c, I64(c, 1, 1), I64(c, 1, 2), values, WANTED(1), hst_float(NAN));
    assert_true(hst_item(c, hst_select(c, dense, 0, 0)) == 3);
    assert_true(isnan(hst_item(c, hst_select(c, dense, 0, 1))));
    hst_backward(c, hst_sum(c, hst_square(c, dense)));
    expect_elements(c, hst_grad(c, values), 6, 0);

    hst_sparse_to_dense(c, I64(c, 1), I64(c, 1), I64(c, 1), WANTED(1), hst_float(NAN));
    expect_error(c, HST_ERR_ARGUMENT, "does not fit i64");
}

static void ids_keep_all_their_bits(void **state) {
    hst_ctx *c = *state;
    const int64_t big = INT64_C(1) << 53;
    hst_tensor *ids = exact_ids(c, SIZES(INT64_MIN, INT64_MAX, big, big + 1, -1, 0));
    hst_tensor *values = F32(c, 1, 2, 3, 4, 5, 6);
    expect_elements(c,
                    hst_sparse_to_dense(c, I64(c, 6), ids, values,
                                        WANTED(0, -1, big, INT64_MAX, INT64_MIN, big + 2),
                                        hst_int(0)),
                    6, 5, 3, 2, 1, 0);
    /* No i32 id is the wanted one whose low half it equals. */
    expect_elements(c,
                    hst_sparse_to_dense(c, I64(c, 2), VECTOR(c, HST_I32, 5, -1), F32(c, 1, 2),
                                        WANTED((INT64_C(1) << 32) + 5, -1, UINT32_MAX), hst_int(0)),
                    0, 2, 0);
}

enum {
    EXAMPLES = 1500,
    MOST_FEATURES = 24, /* of one example */
    FEATURES = EXAMPLES * MOST_FEATURES,
    COLUMNS = 40,
    CELLS = EXAMPLES * COLUMNS,
};

struct problem {
    int64_t lengths[EXAMPLES], ids[FEATURES], value_lengths[FEATURES], wanted[COLUMNS];
    int64_t feature_count, value_count;
    double values[FEATURES], cell_gradients[CELLS];

    double dense[CELLS], gradients[FEATURES], ranges[2 * CELLS];
};

static int64_t draw(uint64_t *seed, int64_t limit) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (int64_t)(*seed >> 33) % limit;
}

/* Ids differ only in their high bits, a third are unknown, and all numbers are exact in bf16. */
static void pose(struct problem *p) {
    const int64_t spacing = INT64_C(1) << 48;
    uint64_t seed = 1;
    for (int64_t column = 0; column < COLUMNS; column++) {
        p->wanted[column] = (column * 7 % COLUMNS - 20) * spacing;
    }
    for (int64_t example = 0; example < EXAMPLES; example++) {
        p->lengths[example] = draw(&seed, MOST_FEATURES + 1);
        p->feature_count += p->lengths[example];
    }
    for (int64_t i = 0; i < p->feature_count; i++) {
        p->ids[i] = (draw(&seed, 60) - 30) * spacing;
        p->values[i] = (double)(draw(&seed, 255) - 127) / 16;
        p->value_lengths[i] = draw(&seed, 4);
        p->value_count += p->value_lengths[i];
    }
    for (int64_t cell = 0; cell < CELLS; cell++) {
        p->cell_gradients[cell] = (double)(draw(&seed, 100) + 1);
    }
}

static void solve_by_search(struct problem *p, double default_value) {
    for (int64_t example = 0, first = 0, first_value = 0; example < EXAMPLES; example++) {
        int64_t end = first + p->lengths[example];
        for (int64_t cell = example * COLUMNS; cell < (example + 1) * COLUMNS; cell++) {
            int64_t winner = -1;
            for (int64_t i = first, offset = first_value; i < end;
                 offset += p->value_lengths[i++]) {
                if (p->ids[i] == p->wanted[cell % COLUMNS]) {
                    winner = i;
                    p->ranges[2 * cell] = (double)offset;
                    p->ranges[2 * cell + 1] = (double)p->value_lengths[i];
                }
            }
            p->dense[cell] = winner < 0 ? default_value : p->values[winner];
            if (winner >= 0) {
                p->gradients[winner] = p->cell_gradients[cell];
            }
        }
        for (; first < end; first++) {
            first_value += p->value_lengths[first];
        }
    }
}

static bool has_elements(hst_ctx *c, hst_tensor *tensor, const double *wanted, int64_t count) {
    return same_bits(c, hst_to(c, tensor, HST_F64), make_vector(c, HST_F64, wanted, count));
}

static void uneven_batches_match_a_search_at_any_thread_count(void **state) {
    hst_ctx *c = *state;
    struct problem *p = calloc(1, sizeof *p);
    assert_non_null(p);
    pose(p);
    solve_by_search(p, 0.25);
    hst_tensor *lengths = exact_ids(c, p->lengths, EXAMPLES);
    hst_tensor *ids = exact_ids(c, p->ids, p->feature_count);
    const hst_dtype dtypes[] = {HST_F64, HST_F32, HST_F16, HST_BF16};
    for (int threads = 1; threads <= 4; threads += 3) {
        hst_set_threads(c, threads);
        for (int i = 0; i < 4; i++) {
            hst_tensor *values = as_leaf(c, make_vector(c, dtypes[i], p->values, p->feature_count));
            hst_tensor *dense =
                hst_sparse_to_dense(c, lengths, ids, values, p->wanted, COLUMNS, hst_float(0.25));
            assert_true(has_elements(c, dense, p->dense, CELLS));
            hst_tensor *weights = make_vector(c, HST_F64, p->cell_gradients, CELLS);
            hst_backward(c, hst_sum(c, hst_mul(c, hst_flatten(c, dense, 0), weights)));
            assert_true(has_elements(c, hst_grad(c, values), p->gradients, p->feature_count));
        }
        hst_tensor *ranges = hst_sparse_to_ranges(
            c, lengths, ids, exact_ids(c, p->value_lengths, p->feature_count),
            hst_arange(c, hst_int(p->value_count), HST_I64), p->wanted, COLUMNS, NULL);
        assert_true(has_elements(c, ranges, p->ranges, 2 * CELLS));
    }
    free(p);
}

static void bad_lengths_and_repeats_are_named_by_position(void **state) {
    hst_ctx *c = *state;
    hst_tensor *ids = I64(c, 1, 2, 3), *values = F32(c, 1, 2, 3);
    hst_sparse_to_dense(c, I64(c, 2, -1, 2), ids, values, WANTED(1), hst_int(0));
    expect_error(c, HST_ERR_INDEX, "sparse_to_dense: element 1 of lengths is -1");
    hst_sparse_to_dense(c, I64(c, 2, 0, 2), ids, values, WANTED(1), hst_int(0));
    expect_error(c, HST_ERR_INDEX, "element 2 of lengths is 2, but only 1 of the 3 ids");
    hst_sparse_to_dense(c, I64(c, 1, 1), ids, values, WANTED(1), hst_int(0));
    expect_error(c, HST_ERR_INDEX, "add up to 2, which leaves element 2 of the 3 ids unused");
    /* These add up to 3 if the sum wraps. */
    hst_sparse_to_dense(c, exact_ids(c, SIZES(INT64_MAX, INT64_MAX, 5)), ids, values, WANTED(1),
                        hst_int(0));
    expect_error(c, HST_ERR_INDEX, "element 0 of lengths");
    hst_sparse_to_dense(c, I64(c, 3), ids, values, WANTED(4, 8, 6, 8), hst_int(0));
    expect_error(c, HST_ERR_ARGUMENT, "element 3 of wanted is 8, which repeats element 1");
    hst_sparse_to_dense(c, I64(c, 3), ids, F32(c, 1, 2), WANTED(1), hst_int(0));
    expect_error(c, HST_ERR_SHAPE, "ids is i64[3] and values is f32[2]");
    hst_sparse_to_dense(c, I64(c, 3), values, values, WANTED(1), hst_int(0));
    expect_error(c, HST_ERR_TYPE, "ids");

    hst_sparse_to_ranges(c, I64(c, 3), ids, I64(c, 2, 2, -1), ids, WANTED(1), NULL);
    expect_error(c, HST_ERR_INDEX, "element 1 of value_lengths is 2, but only 1 of the 3 values");
    hst_sparse_to_ranges(c, I64(c, 3), ids, I64(c, 2, 1, -1), ids, WANTED(1), NULL);
    expect_error(c, HST_ERR_INDEX, "element 2 of value_lengths is -1");
    hst_sparse_to_ranges(c, I64(c, 3), ids, I64(c, 1, 1, 1), ids, WANTED(1), F32(c, 1));
    expect_error(c, HST_ERR_SHAPE, "values is i64[3] and scores is f32[1]");
}

static void a_range_outside_its_buffer_is_named(void **state) {
    hst_ctx *c = *state;
    const int64_t bad[][2] = {{2, 2}, {-1, 1}, {1, -1}, {4, 0}, {1, INT64_MAX}};
    for (int i = 0; i < 5; i++) {
        hst_tensor *ranges =
            hst_view(c, exact_ids(c, SIZES(0, 3, bad[i][0], bad[i][1])), SIZES(2, 2));
        hst_tensor *values, *lengths;
        hst_gather_ranges(c, F32(c, 1, 2, 3), ranges, &values, &lengths);
        expect_error(c, HST_ERR_INDEX, "gather_ranges: range 1 has the offset");
    }
}

static hst_module *new_module(hst_ctx *c, const char *kind, double default_value, bool presence) {
    hst_nn_sparse_to_dense_options options;
    hst_nn_sparse_to_dense_options_init(&options, sizeof options);
    options.kind = kind;
    options.default_value = default_value;
    options.presence = presence;
    return hst_nn_sparse_to_dense_with(c, WANTED(20, 10), &options);
}

#define CALL(c, module, ...) call(c, module, (hst_tensor *[]){__VA_ARGS__, NULL})

static hst_list *call(hst_ctx *c, hst_module *module, hst_tensor *const *tensors) {
    hst_list *inputs = hst_list_new(c);
    for (; *tensors; tensors++) {
        hst_list_append_tensor(c, inputs, NULL, *tensors);
    }
    return hst_module_call(c, module, inputs);
}

static void the_module_fills_in_missing_floats(void **state) {
    hst_ctx *c = *state;
    hst_tensor *lengths = I64(c, 1, 2), *ids = I64(c, 10, 30, 20), *values = F32(c, 1, 2, 3);
    int64_t wanted[] = {20, 10};
    hst_module *plain = hst_nn_sparse_to_dense(c, wanted, 2);
    wanted[0] = 30;
    hst_list *outputs = CALL(c, hst_module_clone(c, plain), lengths, ids, values);
    assert_int_equal(hst_list_count(c, outputs), 1);
    expect_elements(c, hst_list_find_tensor(c, outputs, "dense"), 0, 1, 3, 0);

    outputs = CALL(c, new_module(c, "float", 9, true), lengths, ids, values);
    expect_elements(c, hst_list_find_tensor(c, outputs, "dense"), 9, 1, 3, 9);
    expect_elements(c, hst_list_find_tensor(c, outputs, "presence"), 0, 1, 1, 0);
}

static void the_module_gives_ranges_that_pack_into_bags(void **state) {
    hst_ctx *c = *state;
    /* The first example has an empty list 20, and list 10 twice. The second lacks list 10. */
    hst_tensor *lengths = I64(c, 3, 2), *ids = I64(c, 20, 10, 10, 30, 20);
    hst_tensor *value_lengths = I64(c, 0, 1, 2, 1, 2), *values = I64(c, 5, 6, 7, 8, 9, 4);
    hst_tensor *scores = LEAF(c, 1, 2, 3, 4, 5, 6);
    hst_list *outputs =
        CALL(c, new_module(c, "id_list", 0, true), lengths, ids, value_lengths, values);
    assert_int_equal(hst_list_count(c, outputs), 3);
    expect_elements(c, hst_list_find_tensor(c, outputs, "ranges"), 0, 0, 1, 2, 4, 2, 0, 0);
    expect_elements(c, hst_list_find_tensor(c, outputs, "presence"), 1, 1, 1, 0);

    outputs = CALL(c, new_module(c, "id_score_list", 0, false), lengths, ids, value_lengths, values,
                   scores);
    assert_ptr_equal(hst_list_find_tensor(c, outputs, "values"), values);
    assert_ptr_equal(hst_list_find_tensor(c, outputs, "scores"), scores);
    hst_tensor *ranges = hst_list_find_tensor(c, outputs, "ranges");
    hst_tensor *packed, *bag_lengths;
    hst_gather_ranges(c, values, ranges, &packed, &bag_lengths);
    expect_elements(c, packed, 6, 7, 9, 4);
    expect_elements(c, bag_lengths, 0, 2, 2, 0);
    hst_gather_ranges(c, scores, hst_select(c, ranges, 1, 1), &packed, &bag_lengths);
    expect_elements(c, bag_lengths, 2, 0);
    hst_backward(c, hst_sum(c, hst_square(c, packed)));
    expect_elements(c, hst_grad(c, scores), 0, 4, 6, 0, 0, 0);
}

static void the_module_refuses_bad_settings_and_inputs(void **state) {
    hst_ctx *c = *state;
    assert_null(hst_nn_sparse_to_dense(c, WANTED(3, 4, 3)));
    expect_error(c, HST_ERR_ARGUMENT, "element 2 of wanted is 3, which repeats element 0");
    assert_null(hst_nn_sparse_to_dense(c, NULL, 2));
    expect_error(c, HST_ERR_ARGUMENT, "wanted");
    assert_null(hst_nn_sparse_to_dense(c, NULL, -1));
    expect_error(c, HST_ERR_ARGUMENT, "count must be at least 0");
    assert_null(new_module(c, "list", 0, false));
    expect_error(c, HST_ERR_ARGUMENT, "but is \"list\"");
    assert_null(new_module(c, "id_list", NAN, false));
    expect_error(c, HST_ERR_ARGUMENT, "id_list features take no default_value");
    CALL(c, new_module(c, "id_list", 0, false), I64(c, 1), I64(c, 1), I64(c, 1));
    expect_error(c, HST_ERR_TYPE, "lengths, ids, value_lengths and values, but it was given 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(columns_follow_the_wanted_ids_and_the_last_repeat_wins),
        CONTEXT_TEST(a_nan_default_reaches_no_gradient),
        CONTEXT_TEST(ids_keep_all_their_bits),
        CONTEXT_TEST(uneven_batches_match_a_search_at_any_thread_count),
        CONTEXT_TEST(bad_lengths_and_repeats_are_named_by_position),
        CONTEXT_TEST(a_range_outside_its_buffer_is_named),
        CONTEXT_TEST(the_module_fills_in_missing_floats),
        CONTEXT_TEST(the_module_gives_ranges_that_pack_into_bags),
        CONTEXT_TEST(the_module_refuses_bad_settings_and_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
