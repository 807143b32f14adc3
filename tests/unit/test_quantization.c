/* Fake quantization: its levels, its gradient and its statistics. */
#include "support/check.h"

struct statistics {
    hst_tensor *scale, *accum, *state;
};

static struct statistics statistics_new(hst_ctx *c) {
    return (struct statistics){VECTOR(c, HST_F32, 1), VECTOR(c, HST_F32, 0), VECTOR(c, HST_F32, 0)};
}

/* With 3 bits, the levels are the multiples of a third of the scale. */
static hst_tensor *quantize(hst_ctx *c, hst_tensor *x, struct statistics statistics,
                            bool training) {
    hst_fake_quantize_moving_average_options options;
    hst_fake_quantize_moving_average_options_init(&options, sizeof options);
    options.bits = 3;
    options.rate = 0.5;
    return hst_fake_quantize_moving_average_with(c, x, statistics.scale, statistics.accum,
                                                 statistics.state, training, &options);
}

static void abs_max_rounds_to_levels_and_passes_the_gradient_through(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, -6, 0.9, 1.1, 3, -3);
    hst_tensor *y = hst_fake_quantize_abs_max(c, x, 3);
    expect_elements(c, y, -6, 0, 2, 4, -4);
    hst_backward(c, hst_sum(c, hst_mul(c, y, VECTOR(c, HST_F32, 1, 2, 3, 4, 5))));
    expect_elements(c, hst_grad(c, x), 1, 2, 3, 4, 5);
    expect_elements(c, hst_fake_quantize_abs_max(c, VECTOR(c, HST_F16, 0, 0), 8), 0, 0);
}

static void the_scale_is_a_moving_average_that_only_training_moves(void **state) {
    hst_ctx *c = *state;
    struct statistics statistics = statistics_new(c);
    hst_tensor *first = LEAF(c, 3, -1.2);
    hst_tensor *y = quantize(c, first, statistics, true);
    expect_elements(c, y, 3, -1);
    expect_elements(c, quantize(c, VECTOR(c, HST_F32, -7.5, 2.1), statistics, true), -6, 2);
    expect_elements(c, quantize(c, VECTOR(c, HST_F32, 100, 3.9), statistics, false), 6, 4);
    expect_elements(c, statistics.accum, 9);
    expect_elements(c, statistics.state, 1.5);
    expect_elements(c, statistics.scale, 6);
    assert_false(hst_requires_grad(c, statistics.scale));

    hst_backward(c, hst_sum(c, y));
    expect_elements(c, hst_grad(c, first), 1, 1);
}

static void a_batch_that_is_not_finite_shows_but_leaves_no_trace(void **state) {
    hst_ctx *c = *state;
    struct statistics statistics = statistics_new(c);
    quantize(c, VECTOR(c, HST_F32, 3), statistics, true);
    assert_true(isnan(hst_item(c, quantize(c, VECTOR(c, HST_F32, NAN), statistics, true))));
    hst_autocast_begin(c, HST_F16);
    expect_elements(c, quantize(c, VECTOR(c, HST_F32, 1e6, 1.2), statistics, true), INFINITY, 1);
    expect_elements(c, statistics.accum, 3);
    expect_elements(c, statistics.state, 1);
    expect_elements(c, statistics.scale, 3);
}

static void autocast_lowers_the_result_but_not_the_statistics(void **state) {
    hst_ctx *c = *state;
    struct statistics statistics = statistics_new(c);
    statistics.accum = VECTOR(c, HST_F32, 0x1p-16);
    hst_autocast_begin(c, HST_BF16);
    assert_int_equal(hst_tensor_dtype(c, quantize(c, VECTOR(c, HST_F32, 1), statistics, true)),
                     HST_BF16);
    expect_elements(c, statistics.scale, 1 + 0x1p-17);
}

static void bad_arguments_are_refused(void **state) {
    hst_ctx *c = *state;
    struct statistics statistics = statistics_new(c);
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    hst_fake_quantize_abs_max(c, x, 1);
    expect_error(c, HST_ERR_ARGUMENT, "bits");
    hst_fake_quantize_abs_max(c, VECTOR(c, HST_I64, 1), 8);
    expect_error(c, HST_ERR_TYPE, "floating");
    statistics.state = x;
    quantize(c, x, statistics, true);
    expect_error(c, HST_ERR_SHAPE, "state must hold one");
    expect_elements(c, statistics.accum, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(abs_max_rounds_to_levels_and_passes_the_gradient_through),
        CONTEXT_TEST(the_scale_is_a_moving_average_that_only_training_moves),
        CONTEXT_TEST(a_batch_that_is_not_finite_shows_but_leaves_no_trace),
        CONTEXT_TEST(autocast_lowers_the_result_but_not_the_statistics),
        CONTEXT_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
