#include "support/check.h"

#include <stdio.h>

#define RANDOM(c, ...) random_tensor(c, HST_F32, SIZES(__VA_ARGS__))

static hst_cross_entropy_options defaults(void) {
    hst_cross_entropy_options options;
    hst_cross_entropy_options_init(&options, sizeof options);
    return options;
}

static void ignoring_every_target_gives_zero_loss_and_gradient(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_leaf(c, RANDOM(c, 2, 2));
    hst_tensor *ignored = VECTOR(c, HST_I64, -100, -100);
    hst_cross_entropy_options options = defaults();
    options.weight = VECTOR(c, HST_F32, 1, 2);
    options.label_smoothing = 0.1;
    hst_tensor *loss =
        hst_add(c, hst_cross_entropy_with(c, x, ignored, &options), hst_nll_loss(c, x, ignored));
    hst_backward(c, loss);
    expect_elements(c, loss, 0);
    expect_elements(c, hst_grad(c, x), 0, 0, 0, 0);

    /* With the default options, in a region, and whatever the ignored logits hold. */
    hst_tensor *low = as_leaf(c, hst_view(c, VECTOR(c, HST_F16, 1, 2, INFINITY, NAN), SIZES(2, 2)));
    hst_autocast_begin(c, HST_F16);
    loss = hst_cross_entropy(c, low, ignored);
    hst_backward(c, loss);
    expect_elements(c, loss, 0);
    expect_elements(c, hst_grad(c, low), 0, 0, 0, 0);
}

static void bad_operands_of_class_losses_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = RANDOM(c, 2, 3);
    hst_tensor *labels = VECTOR(c, HST_I64, 0, 2);
    hst_nll_loss(c, x, VECTOR(c, HST_I64, 0, 3));
    expect_error(c, HST_ERR_INDEX, "nll_loss: element 1 of target is 3");
    hst_cross_entropy(c, RANDOM(c, 2, 3, 4), labels);
    expect_error(c, HST_ERR_SHAPE, "needs class indices of the sizes [2, 4]");
    hst_cross_entropy(c, x, RANDOM(c, 2));
    expect_error(c, HST_ERR_TYPE, "cross_entropy: target");

    hst_cross_entropy_options options = defaults();
    options.ignore_index = 1;
    hst_cross_entropy_with(c, x, x, &options);
    expect_error(c, HST_ERR_ARGUMENT, "target holds probabilities");
    options.weight = as_leaf(c, RANDOM(c, 3));
    hst_backward(c, hst_cross_entropy_with(c, x, labels, &options));
    expect_error(c, HST_ERR_GRADIENT, "with respect to weight");
    options.weight = RANDOM(c, 2);
    hst_cross_entropy_with(c, x, labels, &options);
    expect_error(c, HST_ERR_SHAPE, "one element for each class");
    options.label_smoothing = 2;
    hst_cross_entropy_with(c, x, labels, &options);
    expect_error(c, HST_ERR_ARGUMENT, "label_smoothing");
}

static void bad_operands_of_elementwise_losses_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = RANDOM(c, 3);
    hst_mse_loss(c, x, RANDOM(c, 2));
    expect_error(c, HST_ERR_SHAPE, "mse_loss: input, f32[3], and target, f32[2], do not broadcast");
    hst_mse_loss(c, VECTOR(c, HST_I64, 1), VECTOR(c, HST_I64, 1));
    expect_error(c, HST_ERR_TYPE, "mse_loss: input");
    hst_binary_cross_entropy_with_logits(c, x, RANDOM(c, 3, 1));
    expect_error(c, HST_ERR_SHAPE, "must have the sizes of input");
    for (hst_dtype dtype = HST_F32; dtype <= HST_F64; dtype++) {
        hst_binary_cross_entropy(c, VECTOR(c, dtype, 0.5, 1.5), VECTOR(c, dtype, 0, 1));
        expect_error(c, HST_ERR_ARGUMENT, "input has elements outside [0, 1]");
    }

    hst_huber_loss_options options;
    hst_huber_loss_options_init(&options, sizeof options);
    options.weight = RANDOM(c, 2);
    hst_huber_loss_with(c, x, x, &options);
    expect_error(c, HST_ERR_SHAPE, "weight, f32[2], does not broadcast");
    options.delta = 0;
    hst_huber_loss_with(c, x, x, &options);
    expect_error(c, HST_ERR_ARGUMENT, "delta must be positive");
    options.reduction = "batchmean";
    hst_huber_loss_with(c, x, x, &options);
    expect_error(c, HST_ERR_ARGUMENT, "reduction must be");
}

enum {
    WARNING_SIZE = 256
};

static void keep_warning(const char *message, void *kept) {
    snprintf(kept, WARNING_SIZE, "%s", message);
}

static void unequal_shapes_are_warned_of(void **state) {
    hst_ctx *c = *state;
    static char warning[WARNING_SIZE];
    hst_set_warning_callback(c, keep_warning, warning, NULL);
    hst_mse_loss(c, RANDOM(c, 4, 1), RANDOM(c, 4, 1));
    assert_string_equal(warning, "");
    assert_non_null(hst_mse_loss(c, RANDOM(c, 4, 1), RANDOM(c, 4)));
    assert_non_null(strstr(warning, "broadcast to [4, 4]"));
}

static void binary_cross_entropy_is_refused_under_f16_only(void **state) {
    hst_ctx *c = *state;
    hst_tensor *half = VECTOR(c, HST_BF16, 0.5);
    hst_autocast_begin(c, HST_F16);
    hst_binary_cross_entropy(c, half, half);
    expect_error(c, HST_ERR_TYPE, "use binary_cross_entropy_with_logits");
    hst_autocast_begin(c, HST_BF16);
    expect_near(hst_item(c, hst_binary_cross_entropy(c, half, half)), log(2), 1e-7);
}

static void certain_probabilities_give_finite_losses(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 0, 1, 0, 1);
    hst_tensor *loss = hst_binary_cross_entropy(c, x, VECTOR(c, HST_F32, 0, 1, 1, 0));
    hst_backward(c, loss);
    expect_elements(c, loss, 50);
    expect_elements(c, hst_grad(c, x), 0, 0, -0.25f / 1e-12f, 0.25f / 1e-12f);
    expect_elements(c, hst_kl_div(c, VECTOR(c, HST_F32, 0, -INFINITY), VECTOR(c, HST_F32, 1, 0)),
                    0);
}

static void an_overflow_reaches_the_loss(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, NAN);
    hst_tensor *zero = VECTOR(c, HST_F32, 0);
    assert_true(isnan(hst_item(c, hst_binary_cross_entropy(c, x, zero))));
    assert_true(isnan(hst_item(c, hst_binary_cross_entropy_with_logits(c, x, zero))));
    assert_true(isnan(hst_item(c, hst_huber_loss(c, x, zero))));
    assert_true(isnan(hst_item(c, hst_kl_div(c, x, zero))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(ignoring_every_target_gives_zero_loss_and_gradient),
        CONTEXT_TEST(bad_operands_of_class_losses_are_named),
        CONTEXT_TEST(bad_operands_of_elementwise_losses_are_named),
        CONTEXT_TEST(unequal_shapes_are_warned_of),
        CONTEXT_TEST(binary_cross_entropy_is_refused_under_f16_only),
        CONTEXT_TEST(certain_probabilities_give_finite_losses),
        CONTEXT_TEST(an_overflow_reaches_the_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
