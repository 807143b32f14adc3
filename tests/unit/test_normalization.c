/* Norm layers: running statistics, memory order, what autocast saves, and bad input. */
#include "support/check.h"

#include "core/tensor.h"

static hst_tensor *two_channels(hst_ctx *c, hst_dtype dtype, double last) {
    return hst_reshape(c, VECTOR(c, dtype, 1, 10, 3, 10, 5, last), SIZES(3, 2));
}

static void train(hst_ctx *c, hst_tensor *batch, hst_tensor *mean, hst_tensor *variance) {
    hst_batch_norm(c, batch, mean, variance, NULL, NULL, true, 0.25, 1e-5);
}

static void training_blends_in_the_mean_and_the_unbiased_variance(void **state) {
    hst_ctx *c = *state;
    hst_tensor *mean = VECTOR(c, HST_F32, 1, 2);
    hst_tensor *variance = VECTOR(c, HST_F32, 8, 4);
    train(c, two_channels(c, HST_BF16, 10), mean, variance);
    expect_elements(c, mean, 1.5, 4);
    expect_elements(c, variance, 7, 3);
}

static void running_statistics_ignore_bad_batches_and_evaluation(void **state) {
    hst_ctx *c = *state;
    hst_tensor *mean = VECTOR(c, HST_F32, 1, 2);
    hst_tensor *variance = VECTOR(c, HST_F32, 8, 4);
    train(c, two_channels(c, HST_F16, INFINITY), mean, variance);
    train(c, two_channels(c, HST_F32, NAN), mean, variance);
    train(c, two_channels(c, HST_F32, 1e30), mean, variance);
    train(c, hst_zeros(c, SIZES(0, 2), HST_F32), mean, variance);
    hst_batch_norm(c, two_channels(c, HST_F32, 7), mean, variance, NULL, NULL, false, 0.25, 1e-5);
    expect_elements(c, mean, 1, 2);
    expect_elements(c, variance, 8, 4);
}

static void batch_norm_keeps_channels_last_and_gives_the_same_numbers(void **state) {
    hst_ctx *c = *state;
    hst_tensor *last =
        hst_permute(c, random_tensor(c, HST_F32, SIZES(9, 6, 7, 40)), SIZES(0, 3, 1, 2));
    hst_tensor *inputs[] = {hst_clone(c, last), hst_contiguous(c, last)};
    hst_tensor *mix = random_tensor(c, HST_F32, SIZES(9, 40, 6, 7));
    hst_tensor *outputs[2];
    for (int i = 0; i < 2; i++) {
        outputs[i] =
            hst_batch_norm(c, as_leaf(c, inputs[i]), NULL, NULL, NULL, NULL, true, 0.1, 1e-5);
        hst_backward(c, hst_sum(c, hst_mul(c, outputs[i], mix)));
        expect_ok(c);
        assert_true(array_same_layout(&outputs[i]->array, &inputs[i]->array));
    }
    assert_int_equal(outputs[0]->array.strides[1], 1);
    hst_tensor *gap = hst_sub(c, outputs[0], outputs[1]);
    expect_near(hst_item(c, hst_norm(c, gap, INFINITY)), 0, 1e-6);
    gap = hst_sub(c, hst_grad(c, inputs[0]), hst_grad(c, inputs[1]));
    expect_near(hst_item(c, hst_norm(c, gap, INFINITY)), 0, 1e-6);
}

static hst_tensor *normalized(hst_ctx *c, bool by_groups, hst_tensor *x, hst_tensor *weight) {
    return by_groups ? hst_group_norm(c, x, 2, weight, NULL, 1e-5)
                     : hst_layer_norm(c, x, SIZES(70), weight, NULL, 1e-5);
}

static void autocast_saves_no_wide_copy_and_gives_the_gradients_of_f32(void **state) {
    hst_ctx *c = *state;
    for (int variant = 0; variant < 4; variant++) {
        hst_dtype low = variant & 1 ? HST_F16 : HST_BF16;
        hst_tensor *x = as_leaf(c, random_tensor(c, low, SIZES(3, 70, 70)));
        hst_tensor *weight = as_leaf(c, random_tensor(c, HST_F32, SIZES(70)));
        int64_t before = live_bytes();
        hst_scope region = hst_autocast_begin(c, low);
        hst_tensor *loss = hst_sum(c, normalized(c, variant & 2, x, weight));
        hst_scope_return(c, region, loss);
        assert_true(live_bytes() - before < hst_tensor_count(c, x));
        hst_backward(c, loss);

        hst_tensor *wide = as_leaf(c, hst_to(c, hst_detach(c, x), HST_F32));
        hst_tensor *same_weight = as_leaf(c, hst_clone(c, hst_detach(c, weight)));
        hst_backward(c, hst_sum(c, normalized(c, variant & 2, wide, same_weight)));
        assert_true(same_bits(c, hst_grad(c, x), hst_to(c, hst_grad(c, wide), low)));
        assert_true(same_bits(c, hst_grad(c, weight), hst_grad(c, same_weight)));
    }
}

static void bad_arguments_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = two_channels(c, HST_F32, 0);
    hst_tensor *two = VECTOR(c, HST_F32, 1, 1);
    hst_tensor *three = VECTOR(c, HST_F32, 1, 1, 1);
    hst_layer_norm(c, x, SIZES(3), NULL, NULL, 1e-5);
    expect_error(c, HST_ERR_SHAPE, "layer_norm: normalized_shape");
    hst_layer_norm(c, x, SIZES(1, 3, 2), NULL, NULL, 1e-5);
    expect_error(c, HST_ERR_SHAPE, "but is [1, 3, 2]");
    hst_layer_norm(c, x, SIZES(2), VECTOR(c, HST_F64, 1, 1), NULL, 1e-5);
    expect_error(c, HST_ERR_TYPE, "weight is f64[2]");
    hst_rms_norm(c, x, SIZES(2), three, NULL);
    expect_error(c, HST_ERR_SHAPE, "rms_norm: weight");
    hst_group_norm(c, x, 0, NULL, NULL, 1e-5);
    expect_error(c, HST_ERR_ARGUMENT, "num_groups must divide");
    hst_group_norm(c, two, 1, NULL, NULL, 1e-5);
    expect_error(c, HST_ERR_SHAPE, "input must be [N, C, ...]");
    hst_group_norm(c, x, 1, NULL, NULL, -1);
    expect_error(c, HST_ERR_ARGUMENT, "eps");
    hst_batch_norm(c, x, NULL, NULL, NULL, NULL, false, 0.1, 1e-5);
    expect_error(c, HST_ERR_ARGUMENT, "running_mean and running_var");
    train(c, hst_zeros(c, SIZES(1, 2), HST_F32), NULL, NULL);
    expect_error(c, HST_ERR_SHAPE, "more than one value for each channel");
    train(c, x, two, three);
    expect_error(c, HST_ERR_SHAPE, "batch_norm: running_var");
    expect_elements(c, two, 1, 1);
}

static void a_batch_that_overflows_in_a_region_changes_no_buffer_of_the_layer(void **state) {
    hst_ctx *c = *state;
    hst_module *layer = hst_nn_batch_norm(c, 2);
    hst_tensor *gain = hst_reshape(c, VECTOR(c, HST_F32, 1, 0, 0, 100), SIZES(2, 2));
    hst_autocast_begin(c, HST_F16);
    hst_forward(c, layer, hst_mm(c, two_channels(c, HST_F32, 10), gain));
    hst_list *before = hst_module_state(c, hst_module_clone(c, layer));
    expect_elements(c, hst_module_buffer(c, layer, "num_batches_tracked"), 1);

    /* Only the second channel overflows, and the output passes that on to the scaler. */
    hst_tensor *output = hst_forward(c, layer, hst_mm(c, two_channels(c, HST_F32, 700), gain));
    expect_elements(c, hst_all(c, hst_isfinite(c, output)), 0);
    assert_true(all_same_bits(c, hst_module_state(c, layer), before));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(training_blends_in_the_mean_and_the_unbiased_variance),
        CONTEXT_TEST(running_statistics_ignore_bad_batches_and_evaluation),
        CONTEXT_TEST(batch_norm_keeps_channels_last_and_gives_the_same_numbers),
        CONTEXT_TEST(autocast_saves_no_wide_copy_and_gives_the_gradients_of_f32),
        CONTEXT_TEST(bad_arguments_are_named),
        CONTEXT_TEST(a_batch_that_overflows_in_a_region_changes_no_buffer_of_the_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
