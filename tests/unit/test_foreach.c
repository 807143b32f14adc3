/* The rules of the foreach ops. test_ops compares each of them with its loop. */
#include "support/check.h"

#define LIST(...) \
    (hst_tensor *const[]){__VA_ARGS__}, sizeof((hst_tensor *[]){__VA_ARGS__}) / sizeof(void *)

/* Checks that the call succeeds, and counts once, under `route` alone. */
#define expect_route(c, route, call)                              \
    do {                                                          \
        int64_t taken = hst_foreach_calls(c, route);              \
        int64_t other = hst_foreach_calls(c, !(route));           \
        call;                                                     \
        expect_ok(c);                                             \
        assert_int_equal(hst_foreach_calls(c, route), taken + 1); \
        assert_int_equal(hst_foreach_calls(c, !(route)), other);  \
    } while (0)
#define expect_fast(c, call) expect_route(c, HST_FOREACH_FAST, call)
#define expect_slow(c, call) expect_route(c, HST_FOREACH_SLOW, call)

static hst_tensor *number(hst_ctx *c, hst_dtype dtype, double value) {
    return hst_select(c, VECTOR(c, dtype, value), 0, 0);
}

static void each_kind_of_operand_reaches_its_place(void **state) {
    hst_ctx *c = *state;
    hst_tensor *a = VECTOR(c, HST_F16, 1, 2);
    hst_tensor *b = VECTOR(c, HST_F16, 3);
    hst_scalar numbers[] = {hst_int(2), hst_float(0.5)};
    hst_list *sums = NULL;
    expect_fast(c, sums = hst_foreach_add_scalar(c, LIST(a, b), hst_int(10)));
    expect_elements(c, hst_list_tensor(c, sums, 0), 11, 12);
    expect_fast(c, hst_foreach_mul_scalar_list_(c, LIST(a, b), numbers, 2));
    expect_fast(c, hst_foreach_div_tensor_(c, LIST(a, b), number(c, HST_F32, 0.25)));
    hst_foreach_sub_options options;
    hst_foreach_sub_options_init(&options, sizeof options);
    options.alpha = &numbers[0];
    expect_fast(c,
                hst_foreach_sub_with_(c, LIST(a, b), LIST(VECTOR(c, HST_F16, 1, 1), b), &options));
    expect_elements(c, a, 6, 14);
    expect_elements(c, b, -6);
    expect_fast(c, hst_foreach_zero_(c, LIST(a, b)));
    expect_elements(c, a, 0, 0);
}

static void the_fast_route_has_its_conditions(void **state) {
    hst_ctx *c = *state;
    hst_tensor *rows = random_tensor(c, HST_F32, SIZES(4, 4));
    hst_tensor *columns = hst_transpose(c, random_tensor(c, HST_F32, SIZES(4, 4)), 0, 1);
    hst_tensor *half = VECTOR(c, HST_F16, 1);
    hst_tensor *whole = VECTOR(c, HST_I64, 1);
    expect_fast(c, hst_foreach_add(c, LIST(rows, columns), LIST(rows, columns)));
    expect_fast(c, hst_foreach_neg(c, LIST(rows, rows)));
    expect_fast(c, hst_foreach_mul_scalar(c, LIST(whole), hst_int(2)));
    expect_slow(c, hst_foreach_add(c, LIST(rows), LIST(columns)));
    expect_slow(c, hst_foreach_add(c, LIST(rows), LIST(hst_select(c, rows, 0, 0))));
    expect_slow(c, hst_foreach_neg(c, LIST(hst_select(c, rows, 1, 0))));
    expect_slow(c, hst_foreach_neg(c, LIST(rows, half)));
    expect_slow(c, hst_foreach_sqrt(c, LIST(whole)));
    hst_scalar numbers[] = {hst_int(2), hst_float(0.5)};
    expect_slow(c, hst_foreach_mul_scalar_list(c, LIST(whole, whole), numbers, 2));

    hst_tensor *leaf = LEAF(c, 1);
    expect_slow(c, hst_foreach_neg(c, LIST(leaf)));
    hst_no_grad_begin(c);
    expect_fast(c, hst_foreach_neg_(c, LIST(leaf)));

    hst_autocast_begin(c, HST_F16);
    hst_list *powers = NULL;
    expect_slow(c, powers = hst_foreach_exp(c, LIST(half)));
    assert_int_equal(hst_tensor_dtype(c, hst_list_tensor(c, powers, 0)), HST_F32);
    expect_fast(c, hst_foreach_exp(c, LIST(rows)));
    expect_fast(c, hst_foreach_exp_(c, LIST(half)));
    assert_int_equal(hst_foreach_calls(c, 2), -1);
    assert_int_equal(hst_foreach_calls(NULL, HST_FOREACH_FAST), -1);
}

static void a_rule_for_an_op_governs_its_foreach_ops(void **state) {
    hst_ctx *c = *state;
    hst_tensor *half = VECTOR(c, HST_F16, 0);
    hst_policy *policy = hst_policy_allow(c, hst_policy_new(c, HST_O1), "exp", NULL);
    hst_autocast_policy_begin(c, HST_F16, hst_policy_deny(c, policy, "neg", NULL));
    hst_list *results = NULL;
    expect_fast(c, results = hst_foreach_exp(c, LIST(half)));
    assert_int_equal(hst_tensor_dtype(c, hst_list_tensor(c, results, 0)), HST_F16);
    expect_slow(c, results = hst_foreach_neg(c, LIST(half)));
    assert_int_equal(hst_tensor_dtype(c, hst_list_tensor(c, results, 0)), HST_F32);
}

static void empty_lists_and_empty_tensors_are_fine(void **state) {
    hst_ctx *c = *state;
    assert_int_equal(hst_list_count(c, hst_foreach_add(c, NULL, 0, NULL, 0)), 0);
    assert_int_equal(hst_list_count(c, hst_foreach_norm(c, NULL, 0, 2)), 0);
    assert_int_equal(hst_foreach_mul_scalar_list_(c, NULL, 0, NULL, 0), HST_OK);
    assert_int_equal(hst_foreach_calls(c, HST_FOREACH_FAST), 0);

    hst_tensor *tensors[1002];
    for (int i = 0; i < 1002; i++) {
        tensors[i] = i == 1000 ? VECTOR(c, HST_F32, 2, 3) : random_tensor(c, HST_F32, SIZES(0));
    }
    expect_fast(c, hst_foreach_add_scalar_(c, tensors, 1000, hst_int(1)));
    expect_fast(c, hst_foreach_add_scalar_(c, tensors, 1002, hst_int(1)));
    hst_list *norms = hst_foreach_norm(c, tensors, 1002, 2);
    for (int i = 0; i < 1002; i++) {
        expect_elements(c, hst_list_tensor(c, norms, i), i == 1000 ? 5 : 0);
    }
}

static void repeats_and_overlaps_behave_as_a_loop(void **state) {
    hst_ctx *c = *state;
    hst_tensor *a = VECTOR(c, HST_F32, 1, 2);
    hst_tensor *b = VECTOR(c, HST_F32, 10, 20);
    expect_slow(c, hst_foreach_mul_scalar_(c, LIST(a, b, a), hst_int(2)));
    expect_elements(c, a, 4, 8);
    expect_slow(c, hst_foreach_add_(c, LIST(a, b), LIST(b, a)));
    expect_elements(c, a, 24, 48);
    expect_elements(c, b, 44, 88);
    expect_slow(c, hst_foreach_div_tensor_(c, LIST(a, b), hst_select(c, a, 0, 0)));
    expect_elements(c, a, 1, 2);
    expect_elements(c, b, 44, 88);

    /* Separate storages over one buffer. */
    float buffer[] = {1, 2, 3, 4};
    hst_tensor *parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = hst_tensor_wrap(c, buffer + i, HST_F32, (int64_t[]){2}, NULL, 1, NULL, NULL);
    }
    expect_fast(c, hst_foreach_neg_(c, LIST(parts[2], parts[0])));
    expect_slow(c, hst_foreach_neg_(c, LIST(parts[1], parts[0])));
    expect_slow(c, hst_foreach_copy_(c, LIST(parts[1]), LIST(parts[0])));
    assert_memory_equal(buffer, ((float[]){1, 1, -2, -4}), sizeof buffer);
}

static void a_list_that_fails_anywhere_is_not_written(void **state) {
    hst_ctx *c = *state;
    hst_tensor *a = VECTOR(c, HST_F32, 1, 2);
    hst_tensor *whole = VECTOR(c, HST_I64, 2, 3);
    hst_tensor *other = VECTOR(c, HST_I64, 4);
    hst_foreach_add_(c, LIST(a, whole), LIST(a));
    expect_error(c, HST_ERR_SHAPE, "self has 2 and other has 1");
    hst_foreach_add_(c, LIST(a, a), LIST(a, VECTOR(c, HST_F32, 1, 2, 3)));
    expect_error(c, HST_ERR_SHAPE, "foreach_add_: at index 1, add_: other, f32[3]");
    hst_foreach_div_scalar_(c, LIST(a, whole), hst_int(2));
    expect_error(c, HST_ERR_TYPE, "at index 1, div_: the result is f32[2]");
    hst_foreach_neg_(c, LIST(a, hst_expand(c, other, SIZES(3))));
    expect_error(c, HST_ERR_ARGUMENT, "share one place");
    hst_foreach_neg_(c, LIST(a, NULL));
    expect_error(c, HST_ERR_HANDLE, "self[1]");
    hst_foreach_neg_(c, LIST(a, LEAF(c, 1)));
    expect_error(c, HST_ERR_GRADIENT, "at index 1, neg_: self is a leaf");
    hst_foreach_mul_tensor_(c, LIST(a), a);
    expect_error(c, HST_ERR_SHAPE, "other must be a list or have no dimensions");
    hst_foreach_mul_scalar_list_(c, LIST(a), (hst_scalar[]){{0}}, 1);
    expect_error(c, HST_ERR_TYPE, "scalars[0] must be a number");
    hst_foreach_addcmul_tensor_(c, LIST(a), LIST(a), LIST(a), LEAF(c, 1));
    expect_error(c, HST_ERR_GRADIENT, "scalars requires a gradient");

    /* Only the kernel sees this fault, on the fast route and on the slow. */
    hst_scalar powers[] = {hst_int(2), hst_int(-1)};
    hst_foreach_pow_scalar_list_(c, LIST(whole, other), powers, 2);
    expect_error(c, HST_ERR_ARGUMENT, "at index 1, pow_: integers cannot");
    hst_foreach_pow_scalar_list_(c, LIST(a, other), powers, 2);
    expect_error(c, HST_ERR_ARGUMENT, "at index 1, pow_: integers cannot");
    expect_elements(c, a, 1, 2);
    expect_elements(c, whole, 2, 3);
    assert_int_equal(hst_foreach_calls(c, HST_FOREACH_SLOW), 0);
}

static void a_failed_call_leaves_histories_and_versions_alone(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2);
    hst_tensor *doubled = hst_mul_scalar(c, x, hst_int(2));
    hst_tensor *saver = hst_square(c, doubled);
    hst_tensor *constant = VECTOR(c, HST_F32, 5, 6);
    hst_tensor *view = hst_select(c, doubled, 0, 0);
    hst_foreach_mul_(c, LIST(doubled, view, constant, x), LIST(x, view, x, x));
    expect_error(c, HST_ERR_GRADIENT, "at index 3");
    assert_false(hst_requires_grad(c, constant));
    hst_backward(c, hst_add(c, hst_sum(c, hst_add(c, saver, doubled)), view));
    expect_elements(c, hst_grad(c, x), 8 + 2 + 2, 16 + 2);
}

static void the_fast_route_marks_what_it_writes(void **state) {
    hst_ctx *c = *state;
    hst_tensor *factor = VECTOR(c, HST_F32, 3);
    hst_tensor *product = hst_mul(c, LEAF(c, 1), factor);
    expect_fast(c, hst_foreach_neg_(c, LIST(VECTOR(c, HST_F32, 1), factor)));
    hst_backward(c, hst_sum(c, product));
    expect_error(c, HST_ERR_GRADIENT, "changed in place");
}

static void a_list_of_mixed_types_is_written_with_no_copy(void **state) {
    hst_ctx *c = *state;
    hst_tensor *master = random_tensor(c, HST_F32, SIZES(50000));
    hst_tensor *weight = random_tensor(c, HST_BF16, SIZES(50000));
    hst_memory_reset_peak(HST_CPU);
    expect_slow(c, hst_foreach_copy_(c, LIST(weight), LIST(master)));
    expect_slow(c, hst_foreach_neg_(c, LIST(weight, master)));
    assert_int_equal(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES), live_bytes());
    assert_true(same_bits(c, weight, hst_to(c, master, HST_BF16)));
}

/* Past 4,096 runs of 4,096 elements, the totals take a second round of joining. */
static void a_long_norm_has_the_bits_of_the_ordinary_op(void **state) {
    hst_ctx *c = *state;
    hst_tensor *pattern = random_tensor(c, HST_F32, SIZES(4099));
    hst_tensor *large = hst_contiguous(c, hst_expand(c, pattern, SIZES(4200, 4099)));
    hst_list *norms = NULL;
    expect_fast(c, norms = hst_foreach_norm(c, LIST(pattern, large), 1));
    assert_true(same_bits(c, hst_list_tensor(c, norms, 0), hst_norm(c, pattern, 1)));
    assert_true(same_bits(c, hst_list_tensor(c, norms, 1), hst_norm(c, large, 1)));
}

static void unscaling_multiplies_and_finds_what_is_not_finite(void **state) {
    hst_ctx *c = *state;
    hst_tensor *a = VECTOR(c, HST_F32, 8, 16);
    hst_tensor *b = VECTOR(c, HST_F16, 40000);
    hst_tensor *found = VECTOR(c, HST_F32, 0);
    hst_tensor *quarter = number(c, HST_F32, 0.25);
    expect_fast(c, hst_foreach_unscale_(c, LIST(a, b), found, quarter));
    expect_slow(c, hst_foreach_unscale_(c, LIST(a, a), found, quarter));
    expect_elements(c, a, 0.125, 0.25);
    expect_elements(c, b, 10000);
    expect_elements(c, found, 0);

    hst_foreach_unscale_(c, LIST(a, a, VECTOR(c, HST_I64, 1)), found, quarter);
    expect_error(c, HST_ERR_TYPE, "must be of a floating type");
    hst_foreach_unscale_(c, LIST(a), a, quarter);
    expect_error(c, HST_ERR_SHAPE, "found_inf must have one element");
    hst_foreach_unscale_(c, LIST(b, b, hst_expand(c, b, SIZES(2))), found, number(c, HST_F32, 8));
    expect_error(c, HST_ERR_ARGUMENT, "share one place");
    expect_elements(c, b, 10000);
    expect_elements(c, found, 0);

    hst_foreach_unscale_(c, LIST(a, b), found, number(c, HST_F32, 8));
    expect_elements(c, found, 1);
    hst_foreach_unscale_(c, LIST(a), found, quarter);
    expect_elements(c, found, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(each_kind_of_operand_reaches_its_place),
        CONTEXT_TEST(the_fast_route_has_its_conditions),
        CONTEXT_TEST(a_rule_for_an_op_governs_its_foreach_ops),
        CONTEXT_TEST(empty_lists_and_empty_tensors_are_fine),
        CONTEXT_TEST(repeats_and_overlaps_behave_as_a_loop),
        CONTEXT_TEST(a_list_that_fails_anywhere_is_not_written),
        CONTEXT_TEST(a_failed_call_leaves_histories_and_versions_alone),
        CONTEXT_TEST(the_fast_route_marks_what_it_writes),
        CONTEXT_TEST(a_list_of_mixed_types_is_written_with_no_copy),
        CONTEXT_TEST(a_long_norm_has_the_bits_of_the_ordinary_op),
        CONTEXT_TEST(unscaling_multiplies_and_finds_what_is_not_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
