/* Indexing, scatters and embeddings: what the samples cannot show. */
#include "support/check.h"

/* Stands for two arguments: an array of tensors and its length. */
#define INDICES(...)                    \
    (hst_tensor *const[]){__VA_ARGS__}, \
        (int64_t)(sizeof((hst_tensor *[]){__VA_ARGS__}) / sizeof(hst_tensor *))

/* [[1, 2, 3], [4, 5, 6]] */
static hst_tensor *matrix(hst_ctx *c) {
    return hst_clone(c, hst_view(c, VECTOR(c, HST_F32, 1, 2, 3, 4, 5, 6), SIZES(2, 3)));
}

/* Rounded at each step, a sum of ones would stop at 256 in bf16 and at 2048 in f16. */
static void sums_of_16_bit_values_are_rounded_once(void **state) {
    hst_ctx *c = *state;
    for (hst_dtype dtype = HST_F16; dtype <= HST_BF16; dtype++) {
        hst_tensor *ids = hst_full(c, SIZES(4096), hst_int(1), HST_I64);
        hst_tensor *ones = hst_full(c, SIZES(4096), hst_int(1), dtype);
        hst_tensor *sums = hst_zeros(c, SIZES(2), dtype);
        expect_elements(c, hst_index_add(c, sums, 0, ids, ones), 0, 4096);
        expect_elements(c, hst_scatter_add(c, sums, 0, ids, ones), 0, 4096);
        hst_index_put_(c, sums, SIZES(0), INDICES(ids), ones, true);
        expect_elements(c, sums, 0, 4096);

        hst_tensor *table = as_leaf(c, hst_zeros(c, SIZES(2, 1), dtype));
        hst_backward(c, hst_sum(c, hst_embedding(c, ids, table)));
        expect_elements(c, hst_grad(c, table), 0, 4096);
    }
}

static void ids_that_differ_only_in_a_high_byte_stay_apart(void **state) {
    hst_ctx *c = *state;
    hst_tensor *ids = VECTOR(c, HST_I64, 65537, 1, 257, 65537, 1);
    hst_tensor *sums = hst_index_add(c, hst_zeros(c, SIZES(70000), HST_F32), 0, ids,
                                     VECTOR(c, HST_F32, 1, 2, 4, 8, 16));
    expect_elements(c, hst_index_select(c, sums, 0, ids), 9, 18, 4, 9, 18);
    expect_elements(c, hst_sum(c, sums), 31);
}

static void the_padding_row_is_read_but_gets_no_gradient(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = as_leaf(c, matrix(c));
    hst_embedding_options options;
    hst_embedding_options_init(&options, sizeof options);
    options.padding_idx = &(int64_t){-1};
    hst_tensor *rows = hst_embedding_with(c, VECTOR(c, HST_I64, 0, 1, 0), table, &options);
    expect_elements(c, rows, 1, 2, 3, 4, 5, 6, 1, 2, 3);
    hst_backward(c, hst_sum(c, rows));
    expect_elements(c, hst_grad(c, table), 2, 2, 2, 0, 0, 0);

    options.padding_idx = &(int64_t){2};
    hst_embedding_with(c, VECTOR(c, HST_I64, 0), table, &options);
    expect_error(c, HST_ERR_INDEX, "padding_idx is 2");
}

static void an_expanded_index_moves_whole_rows(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_leaf(c, matrix(c));
    hst_tensor *rows = hst_expand(c, hst_unsqueeze(c, VECTOR(c, HST_I32, 1, 1, 0), 1), SIZES(3, 3));
    hst_tensor *picked = hst_gather(c, x, 0, rows);
    expect_elements(c, picked, 4, 5, 6, 4, 5, 6, 1, 2, 3);
    hst_backward(c, hst_sum(c, hst_mul(c, picked, picked)));
    expect_elements(c, hst_grad(c, x), 2, 4, 6, 16, 20, 24);

    hst_tensor *same = hst_expand(c, VECTOR(c, HST_I64, 2), SIZES(2, 3));
    expect_elements(c, hst_scatter(c, matrix(c), 1, same, hst_flip(c, matrix(c), SIZES(1))), 1, 2,
                    1, 4, 5, 4);
}

static void index_put_writes_through_a_view_and_may_read_its_own_target(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_leaf(c, matrix(c));
    hst_tensor *base = hst_clone(c, x);
    hst_tensor *row = hst_select(c, base, 0, 1);
    hst_index_put_(c, row, SIZES(0), INDICES(VECTOR(c, HST_I64, 1, -1, 0)), row, false);
    expect_elements(c, base, 1, 2, 3, 6, 4, 5);
    hst_backward(c, hst_sum(c, hst_mul(c, base, matrix(c))));
    expect_elements(c, hst_grad(c, x), 1, 2, 3, 5, 6, 4);
}

static void an_index_out_of_range_is_named_and_nothing_is_written(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F16, 1, 2, 3);
    hst_tensor *values = VECTOR(c, HST_F16, 7, 8);
    hst_tensor *bad = VECTOR(c, HST_I64, 0, 3);
    hst_scatter_(c, x, 0, bad, values);
    expect_error(c, HST_ERR_INDEX, "element 1 of index is 3, out of range for a size of 3");
    hst_scatter_add_(c, x, 0, VECTOR(c, HST_I64, 0, -1), values);
    expect_error(c, HST_ERR_INDEX, "element 1 of index is -1");
    hst_index_put_(c, x, SIZES(0), INDICES(bad), values, false);
    expect_error(c, HST_ERR_INDEX, "index 3 is out of range for dimension 0");
    expect_elements(c, x, 1, 2, 3);

    hst_index(c, x, SIZES(0), INDICES(VECTOR(c, HST_I64, -4)));
    expect_error(c, HST_ERR_INDEX, "index -4 is out of range");
    hst_gather(c, x, 0, bad);
    expect_error(c, HST_ERR_INDEX, "gather");
    hst_embedding(c, bad, matrix(c));
    expect_error(c, HST_ERR_INDEX, "element 1 of input is 3, out of range for a size of 2");
    hst_one_hot(c, bad, 3);
    expect_error(c, HST_ERR_INDEX, "one_hot");
    hst_one_hot(c, VECTOR(c, HST_I64, -2), -1);
    expect_error(c, HST_ERR_INDEX, "is -2");
}

static void indices_of_the_wrong_shape_or_type_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = matrix(c);
    hst_tensor *two = VECTOR(c, HST_I64, 0, 1);
    hst_tensor *three = VECTOR(c, HST_I64, 0, 1, 2);
    hst_tensor *mask = hst_to(c, x, HST_BOOL);
    hst_index(c, x, SIZES(0, 1), INDICES(two, three));
    expect_error(c, HST_ERR_SHAPE, "[2] and [3] do not broadcast");
    hst_index(c, x, SIZES(0, 1), INDICES(mask, two));
    expect_error(c, HST_ERR_ARGUMENT, "an earlier index reaches dimension 1");
    hst_index(c, x, SIZES(1), INDICES(mask));
    expect_error(c, HST_ERR_INDEX, "the mask bool[2, 3] does not match");
    hst_index(c, x, SIZES(0, 1), INDICES(two));
    expect_error(c, HST_ERR_ARGUMENT, "a dimension for each");
    hst_index(c, x, SIZES(0), INDICES(VECTOR(c, HST_U8, 0, 1)));
    expect_error(c, HST_ERR_TYPE, "must be i64, i32 or bool");
    hst_index_put_(c, x, SIZES(1), INDICES(two), three, false);
    expect_error(c, HST_ERR_SHAPE, "does not broadcast to the selection, f32[2, 2]");
    hst_gather(c, x, 0, two);
    expect_error(c, HST_ERR_SHAPE, "as many dimensions as self");
    hst_gather(c, x, 1, hst_unsqueeze(c, three, 1));
    expect_error(c, HST_ERR_SHAPE, "longer than self, f32[2, 3], in dimension 0");
    hst_scatter(c, three, 0, three, two);
    expect_error(c, HST_ERR_SHAPE, "longer than src");
    hst_masked_select(c, x, x);
    expect_error(c, HST_ERR_TYPE, "mask must be bool");
    hst_one_hot(c, hst_zeros(c, SIZES(0), HST_I64), -1);
    expect_error(c, HST_ERR_ARGUMENT, "num_classes must be given");
    hst_one_hot(c, two, INT64_MAX);
    expect_error(c, HST_ERR_SHAPE, "overflow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(sums_of_16_bit_values_are_rounded_once),
        CONTEXT_TEST(ids_that_differ_only_in_a_high_byte_stay_apart),
        CONTEXT_TEST(the_padding_row_is_read_but_gets_no_gradient),
        CONTEXT_TEST(an_expanded_index_moves_whole_rows),
        CONTEXT_TEST(index_put_writes_through_a_view_and_may_read_its_own_target),
        CONTEXT_TEST(an_index_out_of_range_is_named_and_nothing_is_written),
        CONTEXT_TEST(indices_of_the_wrong_shape_or_type_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
