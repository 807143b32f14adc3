#include "support/check.h"

#define RANDOM(c, ...) random_tensor(c, HST_F32, SIZES(__VA_ARGS__))

typedef hst_scaled_dot_product_attention_options attention_options;

static attention_options defaults(void) {
    attention_options options;
    hst_scaled_dot_product_attention_options_init(&options, sizeof options);
    return options;
}

static double largest_difference(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    return hst_item(c, hst_amax(c, hst_abs(c, hst_sub(c, a, b)), NULL, 0));
}

/* The output, then the gradients of query, key and value. */
struct outcome {
    hst_tensor *at[4];
};

/* `given` holds the output's gradient, query, key and value. */
static struct outcome attend(hst_ctx *c, hst_dtype dtype, hst_tensor *const given[4],
                             const attention_options *options) {
    struct outcome outcome;
    for (int i = 1; i < 4; i++) {
        outcome.at[i] = as_leaf(c, hst_detach(c, hst_to(c, given[i], dtype)));
    }
    hst_seed(c, 5);
    outcome.at[0] = hst_scaled_dot_product_attention_with(c, outcome.at[1], outcome.at[2],
                                                          outcome.at[3], options);
    hst_backward(c, hst_sum(c, hst_mul(c, outcome.at[0], given[0])));
    for (int i = 1; i < 4; i++) {
        outcome.at[i] = hst_grad(c, outcome.at[i]);
    }
    return outcome;
}

static void expect_tiles_match_f64(hst_ctx *c, int64_t heads, int64_t key_heads, int64_t queries,
                                   int64_t keys, int64_t width, const attention_options *options) {
    hst_tensor *given[] = {RANDOM(c, heads, queries, width + 2),
                           hst_mul_scalar(c, RANDOM(c, heads, queries, width), hst_int(4)),
                           RANDOM(c, key_heads, keys, width),
                           RANDOM(c, key_heads, keys, width + 2)};
    struct outcome wide = attend(c, HST_F64, given, options);
    hst_set_threads(c, 1);
    struct outcome alone = attend(c, HST_F32, given, options);
    hst_set_threads(c, 3);
    struct outcome shared = attend(c, HST_F32, given, options);
    for (int i = 0; i < 4; i++) {
        expect_near(largest_difference(c, alone.at[i], wide.at[i]), 0, 2e-5);
        assert_true(same_bits(c, alone.at[i], shared.at[i]));
    }
}

static void several_blocks_of_queries_and_keys_match_f64(void **state) {
    hst_ctx *c = *state;
    attention_options options = defaults();
    expect_tiles_match_f64(c, 1, 1, 301, 263, 5, &options);
    expect_tiles_match_f64(c, 9, 9, 13, 140, 69, &options);
    options.is_causal = true;
    expect_tiles_match_f64(c, 1, 1, 301, 263, 5, &options);
    expect_tiles_match_f64(c, 1, 1, 150, 290, 40, &options);
    options.enable_gqa = true;
    options.dropout_p = 0.25;
    expect_tiles_match_f64(c, 4, 2, 140, 133, 5, &options);
}

static void keys_hidden_for_a_whole_block_match_f64(void **state) {
    hst_ctx *c = *state;
    attention_options options = defaults();
    options.attn_mask = hst_gt_scalar(c, RANDOM(c, 50, 270), hst_int(0));
    hst_fill_(c, hst_narrow(c, options.attn_mask, 1, 0, 130), hst_int(0));
    expect_tiles_match_f64(c, 2, 2, 50, 270, 5, &options);
}

static void a_query_that_sees_no_key_gets_zeros(void **state) {
    hst_ctx *c = *state;
    hst_tensor *masks[] = {VECTOR(c, HST_BOOL, 1, 0), VECTOR(c, HST_F32, 0, -INFINITY)};
    hst_tensor *ones = hst_full(c, SIZES(2, 1), hst_int(1), HST_F32);
    hst_tensor *given[] = {ones, ones, ones, hst_view(c, VECTOR(c, HST_F32, 2, 4), SIZES(2, 1))};
    for (int i = 0; i < 2; i++) {
        for (hst_dtype dtype = HST_F32; dtype <= HST_F64; dtype++) {
            attention_options options = defaults();
            options.attn_mask = hst_view(c, masks[i], SIZES(2, 1));
            struct outcome outcome = attend(c, dtype, given, &options);
            expect_elements(c, outcome.at[0], 3, 0);
            expect_elements(c, outcome.at[1], 0, 0);
            expect_elements(c, outcome.at[2], -0.5, 0.5);
            expect_elements(c, outcome.at[3], 0.5, 0.5);
        }
    }
}

static void dropout_keeps_its_share_and_draws_afresh(void **state) {
    hst_ctx *c = *state;
    hst_tensor *zeros = hst_zeros(c, SIZES(256, 1), HST_F32);
    hst_tensor *ones = hst_full(c, SIZES(256, 1), hst_int(1), HST_F32);
    attention_options options = defaults();
    options.dropout_p = 0.25;
    hst_tensor *first = hst_scaled_dot_product_attention_with(c, zeros, zeros, ones, &options);
    hst_tensor *second = hst_scaled_dot_product_attention_with(c, zeros, zeros, ones, &options);
    /* The mean of 2^16 draws with variance 1/3, to five standard deviations. */
    expect_near(hst_item(c, hst_mean(c, first)), 1, 5 * sqrt(1.0 / 3) / 256);
    assert_false(same_bits(c, first, second));
    options.dropout_p = 1;
    first = hst_scaled_dot_product_attention_with(c, zeros, zeros, ones, &options);
    assert_true(same_bits(c, first, zeros));
}

static int64_t peak_bytes_at(hst_ctx *c, int64_t length) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *x = RANDOM(c, 8, length, 8);
    attention_options options = defaults();
    options.is_causal = true;
    options.dropout_p = 0.1;
    int64_t before = live_bytes();
    hst_memory_reset_peak(HST_CPU);
    attend(c, HST_F32, (hst_tensor *[]){x, x, x, x}, &options);
    hst_scope_end(c, scope);
    return hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - before;
}

static void memory_is_linear_in_the_length(void **state) {
    hst_ctx *c = *state;
    hst_set_threads(c, 2);
    int64_t peak = peak_bytes_at(c, 1024);
    assert_true(peak <= 4 * peak_bytes_at(c, 256));
    assert_true(peak < (int64_t)(1024 * 1024 * sizeof(float))); /* the scores of one head */
}

static void heads_join_again_without_a_copy(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_transpose(c, RANDOM(c, 2, 5, 3, 4), 1, 2);
    hst_tensor *output = hst_scaled_dot_product_attention(c, hst_rotary_embedding(c, x), x, x);
    assert_non_null(hst_view(c, hst_transpose(c, output, 1, 2), SIZES(2, 5, 12)));
}

static void bad_operands_of_attention_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = RANDOM(c, 2, 4, 5, 8);
    hst_scaled_dot_product_attention(c, x, RANDOM(c, 8), x);
    expect_error(c, HST_ERR_SHAPE, "needs a length and a width");
    hst_scaled_dot_product_attention(c, x, RANDOM(c, 3, 4, 5, 8), x);
    expect_error(c, HST_ERR_SHAPE, "batch sizes do not broadcast");
    hst_scaled_dot_product_attention(c, x, RANDOM(c, 2, 4, 5, 7), x);
    expect_error(c, HST_ERR_SHAPE, "scaled_dot_product_attention: key");
    hst_scaled_dot_product_attention(c, x, x, RANDOM(c, 2, 4, 6, 8));
    expect_error(c, HST_ERR_SHAPE, "scaled_dot_product_attention: value");
    hst_scaled_dot_product_attention(c, x, x, hst_to(c, x, HST_F16));
    expect_error(c, HST_ERR_TYPE, "value");

    hst_tensor *three_heads = RANDOM(c, 2, 3, 5, 8);
    attention_options options = defaults();
    hst_scaled_dot_product_attention_with(c, x, three_heads, three_heads, &options);
    expect_error(c, HST_ERR_SHAPE, "enable_gqa is not set");
    options.enable_gqa = true;
    hst_scaled_dot_product_attention_with(c, x, three_heads, three_heads, &options);
    expect_error(c, HST_ERR_SHAPE, "must divide those of query");
    options.dropout_p = 1.5;
    hst_scaled_dot_product_attention_with(c, x, x, x, &options);
    expect_error(c, HST_ERR_ARGUMENT, "dropout_p");
    options.attn_mask = RANDOM(c, 5, 4);
    hst_scaled_dot_product_attention_with(c, x, x, x, &options);
    expect_error(c, HST_ERR_SHAPE, "does not broadcast to the scores");
    options.attn_mask = VECTOR(c, HST_I64, 1);
    hst_scaled_dot_product_attention_with(c, x, x, x, &options);
    expect_error(c, HST_ERR_TYPE, "attn_mask must be bool");
}

static void rotary_angles_are_right_at_far_positions(void **state) {
    hst_ctx *c = *state;
    hst_rotary_embedding_options options;
    hst_rotary_embedding_options_init(&options, sizeof options);
    options.offset = 1000001;
    hst_tensor *x = hst_view(c, VECTOR(c, HST_F32, 1, 0, 0, 1), SIZES(1, 4));
    double fast = 1000001;
    double slow = fast / 100;

    hst_tensor *halves = VECTOR(c, HST_F64, cos(fast), -sin(slow), sin(fast), cos(slow));
    expect_near(largest_difference(c, hst_rotary_embedding_with(c, x, &options), halves), 0, 1e-7);
    options.interleaved = true;
    hst_tensor *pairs = VECTOR(c, HST_F64, cos(fast), sin(fast), -sin(slow), cos(slow));
    expect_near(largest_difference(c, hst_rotary_embedding_with(c, x, &options), pairs), 0, 1e-7);
}

static void bad_operands_of_rotary_embedding_are_named(void **state) {
    hst_ctx *c = *state;
    hst_rotary_embedding(c, RANDOM(c, 4, 3));
    expect_error(c, HST_ERR_SHAPE, "an even width");
    hst_rotary_embedding_options options;
    hst_rotary_embedding_options_init(&options, sizeof options);
    options.base = 0;
    hst_rotary_embedding_with(c, RANDOM(c, 4, 2), &options);
    expect_error(c, HST_ERR_ARGUMENT, "base must be positive");
    options.base = 100;
    options.positions = VECTOR(c, HST_I64, 0, 1, 2);
    hst_rotary_embedding_with(c, RANDOM(c, 4, 2), &options);
    expect_error(c, HST_ERR_SHAPE, "positions, i64[3], do not broadcast");
}

/* The row spans several blocks of keys. Causality hides those that the mask leaves it. */
static void one_masked_row_among_many_gets_zeros_and_the_rest_stay_finite(void **state) {
    hst_ctx *c = *state;
    attention_options options = defaults();
    options.is_causal = true;
    options.dropout_p = 0.25;
    options.attn_mask = hst_full(c, SIZES(300, 300), hst_bool(true), HST_BOOL);
    hst_fill_(c, hst_narrow(c, hst_select(c, options.attn_mask, 0, 270), 0, 0, 271), hst_int(0));
    hst_tensor *given[] = {RANDOM(c, 300, 5), RANDOM(c, 300, 5), RANDOM(c, 300, 5),
                           RANDOM(c, 300, 5)};
    for (hst_dtype dtype = HST_F32; dtype <= HST_BF16; dtype++) {
        hst_scope region = hst_autocast_begin(c, dtype);
        struct outcome outcome = attend(c, HST_F32, given, &options);
        expect_elements(c, hst_select(c, outcome.at[0], 0, 270), 0, 0, 0, 0, 0);
        expect_elements(c, hst_select(c, outcome.at[1], 0, 270), 0, 0, 0, 0, 0);
        for (int i = 0; i < 4; i++) {
            expect_elements(c, hst_all(c, hst_isfinite(c, outcome.at[i])), 1);
            expect_elements(c, hst_any(c, hst_select(c, outcome.at[i], 0, 269)), 1);
        }
        hst_scope_end(c, region);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(several_blocks_of_queries_and_keys_match_f64),
        CONTEXT_TEST(keys_hidden_for_a_whole_block_match_f64),
        CONTEXT_TEST(a_query_that_sees_no_key_gets_zeros),
        CONTEXT_TEST(dropout_keeps_its_share_and_draws_afresh),
        CONTEXT_TEST(memory_is_linear_in_the_length),
        CONTEXT_TEST(heads_join_again_without_a_copy),
        CONTEXT_TEST(bad_operands_of_attention_are_named),
        CONTEXT_TEST(rotary_angles_are_right_at_far_positions),
        CONTEXT_TEST(bad_operands_of_rotary_embedding_are_named),
        CONTEXT_TEST(one_masked_row_among_many_gets_zeros_and_the_rest_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
