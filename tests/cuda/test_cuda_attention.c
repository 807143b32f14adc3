/* The routes of CUDA's attention, at sizes of several tiles, against the CPU in f64. */
#include "dnn_routes.h"

struct problem {
    hst_dtype dtype;
    int64_t batch, heads, key_heads, queries, keys, width;
    bool is_causal;
    double dropout_p;
    hst_tensor *mask;
    int64_t extra_width;      /* of the values */
    int64_t misalignment;     /* elements before each row */
    const char *for_backward; /* an option that is flipped between the passes */
};

/* As in a model, heads are a transposed view of one buffer that holds query, key and value. */
static hst_tensor *attend(hst_ctx *c, const struct problem *p, hst_tensor *buffer,
                          hst_tensor *mask) {
    const int64_t heads[] = {p->heads, p->key_heads, p->key_heads};
    hst_tensor *parts[3];
    for (int64_t i = 0, first = 0; i < 3; first += heads[i++]) {
        parts[i] = hst_narrow(c, hst_transpose(c, buffer, 1, 2), 1, first, heads[i]);
        parts[i] = hst_narrow(c, parts[i], 2, 0, i == 0 ? p->queries : p->keys);
        parts[i] =
            hst_narrow(c, parts[i], 3, p->misalignment, p->width + (i == 2) * p->extra_width);
    }
    hst_scaled_dot_product_attention_options options;
    hst_scaled_dot_product_attention_options_init(&options, sizeof options);
    options.attn_mask = mask;
    options.dropout_p = p->dropout_p;
    options.is_causal = p->is_causal;
    options.enable_gqa = true;
    hst_seed(c, 5);
    return hst_scaled_dot_product_attention_with(c, parts[0], parts[1], parts[2], &options);
}

/* In 16 bits the weights, the output and the slopes are each rounded once, and then the result. */
static void expect_close(hst_ctx *c, hst_dtype dtype, hst_tensor *got, hst_tensor *wanted) {
    static const double bounds[] = {
        [HST_F32] = 0x1p-18, [HST_F16] = 4 * 0x1p-11, [HST_BF16] = 4 * 0x1p-8, [HST_F64] = 0x1p-46};
    hst_tensor *error = hst_sub(c, hst_to(c, hst_to_device(c, got, HST_CPU), HST_F64), wanted);
    double largest = hst_item(c, hst_amax(c, hst_abs(c, wanted), NULL, 0));
    expect_near(hst_item(c, hst_amax(c, hst_abs(c, error), NULL, 0)), 0, bounds[dtype] * largest);
}

struct routes {
    struct route forward, both;
};

static struct routes check(hst_ctx *c, struct problem p) {
    int64_t length = p.queries > p.keys ? p.queries : p.keys;
    hst_tensor *values = random_tensor(c, p.dtype,
                                       SIZES(p.batch, length, p.heads + 2 * p.key_heads,
                                             p.misalignment + p.width + p.extra_width));
    values = hst_mul_scalar(c, values, hst_int(2));
    hst_tensor *slopes =
        random_tensor(c, p.dtype, SIZES(p.batch, p.heads, p.queries, p.width + p.extra_width));
    hst_tensor *there = as_leaf(c, on_gpu(c, values));
    hst_tensor *mask = p.mask ? on_gpu(c, p.mask) : NULL;
    hst_tensor *wide = as_leaf(c, hst_to(c, values, HST_F64));
    bool learns_mask = p.mask && hst_tensor_dtype(c, p.mask) != HST_BOOL;
    hst_tensor *wide_mask = learns_mask ? as_leaf(c, hst_to(c, p.mask, HST_F64)) : p.mask;
    hst_tensor *wanted = attend(c, &p, wide, wide_mask);
    hst_backward(c, hst_sum(c, hst_mul(c, wanted, slopes)));

    struct route start = route_now(c);
    hst_tensor *got = attend(c, &p, there, learns_mask ? as_leaf(c, mask) : mask);
    struct route forward = route_since(c, start);
    if (p.for_backward) {
        hst_device_set(c, gpu(c), p.for_backward, !counted(c, p.for_backward));
    }
    hst_backward(c, hst_sum(c, hst_mul(c, got, on_gpu(c, slopes))));
    expect_close(c, p.dtype, got, wanted);
    expect_close(c, p.dtype, hst_grad(c, there), hst_grad(c, wide));
    if (learns_mask) {
        expect_close(c, p.dtype, hst_grad(c, mask), hst_grad(c, wide_mask));
    }
    return (struct routes){forward, route_since(c, start)};
}

#define PROBLEM(type, batch_size, query_heads, heads_of_keys, rows, columns, head_width, ...) \
    ((struct problem){.dtype = (type),                                                        \
                      .batch = (batch_size),                                                  \
                      .heads = (query_heads),                                                 \
                      .key_heads = (heads_of_keys),                                           \
                      .queries = (rows),                                                      \
                      .keys = (columns),                                                      \
                      .width = (head_width),                                                  \
                      __VA_ARGS__})

static void several_tiles_match_with_dropout_and_grouped_heads(void **state) {
    hst_ctx *c = *state;
    expect_calls(check(c, PROBLEM(HST_F32, 1, 4, 2, 70, 133, 5, .dropout_p = 0.25)).both, 0, 2);
    expect_calls(
        check(c, PROBLEM(HST_F16, 1, 2, 1, 130, 70, 8, .is_causal = true, .dropout_p = 0.1)).both,
        0, 2);
    expect_calls(
        check(c, PROBLEM(HST_F64, 1, 1, 1, 35, 70, 3, .is_causal = true, .dropout_p = 0.5)).both, 0,
        2);
}

static void heads_may_be_wider_than_a_tile(void **state) {
    check(*state, PROBLEM(HST_F32, 1, 1, 1, 9, 67, 69, .extra_width = 62));
    check(*state, PROBLEM(HST_F64, 1, 1, 1, 9, 7, 35, .extra_width = 30));
}

static void a_mask_may_hide_whole_tiles_and_take_a_gradient(void **state) {
    hst_ctx *c = *state;
    hst_tensor *seen = hst_gt_scalar(c, random_tensor(c, HST_F32, SIZES(65, 150)), hst_int(0));
    hst_fill_(c, hst_narrow(c, seen, 1, 0, 130), hst_int(0));
    hst_fill_(c, hst_narrow(c, seen, 0, 3, 1), hst_int(0));
    expect_calls(check(c, PROBLEM(HST_BF16, 1, 1, 1, 65, 150, 8, .mask = seen)).both, 0, 2);
    hst_tensor *added = random_tensor(c, HST_F32, SIZES(70, 70));
    check(c, PROBLEM(HST_F32, 2, 1, 1, 70, 70, 4, .is_causal = true, .mask = added));
}

/* The launches are for the seed, the parts and their joining. */
static void decoding_shares_the_keys_among_blocks(void **state) {
    struct route taken = check(*state, PROBLEM(HST_BF16, 1, 2, 1, 1, 200, 8, .mask = NULL)).forward;
    assert_int_equal(taken.plain_calls, 1);
    assert_int_equal(taken.launches, 3);
}

/* Forward's only launches are for the seed and the statistics. */
static void cudnn_reads_views_of_one_buffer_with_no_copy(void **state) {
    struct routes routes = check(*state, PROBLEM(HST_F16, 2, 2, 2, 64, 64, 8, .is_causal = true));
    expect_calls(routes.both, 2, 0);
    assert_int_equal(routes.forward.launches, 2);
}

static void cudnn_takes_grouped_heads_and_unequal_lengths(void **state) {
    expect_calls(check(*state, PROBLEM(HST_F16, 1, 4, 2, 64, 128, 8, .is_causal = true)).both, 2,
                 0);
    expect_calls(check(*state, PROBLEM(HST_BF16, 1, 2, 1, 70, 64, 16, .mask = NULL)).both, 2, 0);
}

static void causal_lengths_that_seldom_recur_are_not_planned(void **state) {
    struct route taken =
        check(*state, PROBLEM(HST_F16, 1, 1, 1, 70, 70, 8, .is_causal = true)).both;
    expect_calls(taken, 0, 2);
    assert_int_equal(taken.plans, 0);
}

static void misaligned_operands_are_copied_for_cudnn(void **state) {
    expect_calls(check(*state, PROBLEM(HST_F16, 1, 1, 1, 64, 64, 8, .misalignment = 3)).both, 2, 0);
}

static void either_backward_follows_either_forward(void **state) {
    for (int i = 0; i < 2; i++) {
        expect_calls(
            check(*state, PROBLEM(HST_F16, 1, 1, 1, 64, 64, 8, .for_backward = "use_cudnn")).both,
            1, 1);
    }
}

static void backward_goes_in_pieces_that_fit_the_workspace(void **state) {
    hst_ctx *c = *state;
    skip_unless_emulated(c);
    const struct problem p = PROBLEM(HST_F16, 3, 1, 1, 64, 64, 8, .is_causal = true);
    hst_device_set(c, gpu(c), "workspace_bytes", 100000);
    expect_calls(check(c, p).both, 1 + 3, 0);
    hst_device_set(c, gpu(c), "workspace_bytes", 5000);
    expect_calls(check(c, p).both, 1, 1);
    hst_device_set(c, gpu(c), "deterministic", 0);
    expect_calls(check(c, p).both, 2, 0);
}

static void backward_may_add_in_any_order_if_allowed(void **state) {
    hst_device_set(*state, gpu(*state), "deterministic", 0);
    expect_calls(check(*state, PROBLEM(HST_F16, 1, 2, 1, 64, 64, 8, .is_causal = true)).both, 2, 0);
}

static void with_no_engine_the_plain_kernels_serve(void **state) {
    withhold_engines(*state, "2");
    expect_calls(check(*state, PROBLEM(HST_F16, 1, 1, 1, 66, 66, 8, .mask = NULL)).both, 0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ROUTE_TEST(several_tiles_match_with_dropout_and_grouped_heads),
        ROUTE_TEST(heads_may_be_wider_than_a_tile),
        ROUTE_TEST(a_mask_may_hide_whole_tiles_and_take_a_gradient),
        ROUTE_TEST(decoding_shares_the_keys_among_blocks),
        ROUTE_TEST(cudnn_reads_views_of_one_buffer_with_no_copy),
        ROUTE_TEST(cudnn_takes_grouped_heads_and_unequal_lengths),
        ROUTE_TEST(causal_lengths_that_seldom_recur_are_not_planned),
        ROUTE_TEST(misaligned_operands_are_copied_for_cudnn),
        ROUTE_TEST(either_backward_follows_either_forward),
        ROUTE_TEST(backward_goes_in_pieces_that_fit_the_workspace),
        ROUTE_TEST(backward_may_add_in_any_order_if_allowed),
        ROUTE_TEST(with_no_engine_the_plain_kernels_serve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
