/* Convolution, pooling and upsampling: small cases worked out on paper, precision, and errors. */
#include "generated/op_functions.h"
#include "support/check.h"

#define ONE INTS(1, 1)
#define ZERO INTS(0, 0)

static hst_tensor *signal_of(hst_ctx *c, hst_tensor *vector) {
    return hst_view(c, vector, SIZES(1, 1, -1));
}

static hst_tensor *images(hst_ctx *c, int64_t count, int64_t channels, int64_t side) {
    return random_tensor(c, HST_F32, SIZES(count, channels, side, side));
}

static void convolution_does_not_flip_its_kernel_and_pads_more_at_the_end(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = signal_of(c, VECTOR(c, HST_F32, 1, 2, 3));
    hst_tensor *weight = signal_of(c, VECTOR(c, HST_F32, 10, 1));
    expect_elements(c, hst_conv1d(c, x, weight, VECTOR(c, HST_F32, 100)), 112, 123);
    expect_elements(c, hst_conv1d_padding(c, x, weight, NULL, "same"), 12, 23, 30);
    expect_elements(c,
                    op_conv_transpose1d(c, x, weight, NULL, INTS(3), INTS(1), INTS(2), 1, INTS(1)),
                    1, 0, 20, 2, 0, 30, 3, 0);
}

static void an_f32_weight_gets_a_gradient_that_16_bits_cannot_hold(void **state) {
    hst_ctx *c = *state;
    for (int is_transposed = 0; is_transposed < 2; is_transposed++) {
        hst_tensor *x = signal_of(c, VECTOR(c, HST_F32, 60000, 60000, 0));
        hst_tensor *weight = LEAF(c, 0x1p-4);
        hst_tensor *bias = LEAF(c, 0);
        hst_scope region = hst_autocast_begin(c, HST_F16);
        hst_tensor *y =
            (is_transposed ? hst_conv_transpose1d : hst_conv1d)(c, x, signal_of(c, weight), bias);
        assert_int_equal(hst_tensor_dtype(c, y), HST_F16);
        hst_tensor *loss = hst_sum(c, hst_mul(c, y, VECTOR(c, HST_F32, 2048, 2048, 1)));
        hst_backward(c, hst_scope_return(c, region, loss));
        expect_elements(c, hst_grad(c, bias), 4097);
        expect_elements(c, hst_grad(c, weight), 2 * 60000.0 * 2048);
    }
}

static void a_tie_sends_its_gradient_to_the_first_element_inside(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, -INFINITY, -INFINITY, 5, 5, NAN, 7);
    struct results found =
        op_max_pool1d_with_indices(c, signal_of(c, x), INTS(3), INTS(2), INTS(1), INTS(1), false);
    expect_elements(c, found.at[1], 0, 2, 4);
    hst_backward(c, hst_sum(c, found.at[0]));
    expect_elements(c, hst_grad(c, x), 1, 0, 1, 0, 1, 0);
}

static void a_window_of_padding_alone_gives_minus_infinity_and_no_gradient(void **state) {
    hst_ctx *c = *state;
    for (hst_dtype dtype = HST_F32; dtype <= HST_F64; dtype++) {
        hst_tensor *x = as_leaf(c, VECTOR(c, dtype, 1, 2));
        hst_tensor *y =
            op_max_pool1d(c, signal_of(c, x), INTS(2), INTS(1), INTS(1), INTS(3), false);
        expect_elements(c, y, -INFINITY);
        hst_backward(c, hst_sum(c, y));
        expect_elements(c, hst_grad(c, x), 0, 0);
    }
}

static void an_average_counts_padding_but_not_what_hangs_over_it(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = signal_of(c, VECTOR(c, HST_F32, 4, 8, 12, 16, 20));
    expect_elements(c, op_avg_pool1d(c, x, INTS(4), INTS(4), INTS(2), false, true), 3, 12);
    expect_elements(c, op_avg_pool1d(c, x, INTS(4), INTS(3), INTS(0), true, true), 10, 18);
    expect_elements(c, op_avg_pool1d(c, x, INTS(2), INTS(2), INTS(1), false, false), 4, 10, 18);
}

static void upsampling_places_its_samples_by_edges_or_by_corners(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_view(c, VECTOR(c, HST_F32, 0, 8), SIZES(1, 1, 1, 2));
    expect_elements(c, hst_upsample_nearest2d(c, x, SIZES(1, 5)), 0, 0, 0, 8, 8);
    expect_elements(c, hst_upsample_bilinear2d(c, x, SIZES(1, 4), false), 0, 2, 6, 8);
    expect_elements(c, hst_upsample_bilinear2d(c, x, SIZES(1, 5), true), 0, 2, 4, 6, 8);
}

static void bad_convolutions_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = images(c, 2, 4, 5), *weight = images(c, 6, 4, 3);
    hst_conv2d(c, VECTOR(c, HST_F32, 1), weight, NULL);
    expect_error(c, HST_ERR_SHAPE, "conv2d: input must be [N, C, H, W] or [C, H, W]");
    hst_conv2d(c, x, VECTOR(c, HST_F32, 1), NULL);
    expect_error(c, HST_ERR_SHAPE, "weight must have 4 dimensions");
    hst_conv2d(c, images(c, 2, 3, 5), weight, NULL);
    expect_error(c, HST_ERR_SHAPE, "input has 3 channels");
    hst_conv2d(c, images(c, 2, 4, 2), weight, NULL);
    expect_error(c, HST_ERR_SHAPE, "the kernel spans [3, 3]");
    hst_conv2d(c, x, weight, VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_SHAPE, "bias must have the sizes [6]");
    hst_conv2d(c, hst_to(c, x, HST_F16), weight, NULL);
    expect_error(c, HST_ERR_TYPE, "or use autocast");
    hst_conv2d_padding(c, x, weight, NULL, "full");
    expect_error(c, HST_ERR_ARGUMENT, "\"valid\" or \"same\"");
    op_conv2d_padding(c, x, weight, NULL, INTS(2, 1), "same", ONE, 1);
    expect_error(c, HST_ERR_ARGUMENT, "needs a stride of 1");
    op_conv2d(c, x, weight, NULL, ZERO, ZERO, ONE, 1);
    expect_error(c, HST_ERR_ARGUMENT, "stride must lie between 1 and 2^30");
    op_conv2d(c, x, weight, NULL, ONE, EMPTY_INTS, ONE, 1);
    expect_error(c, HST_ERR_ARGUMENT, "padding must hold 2 numbers");
    op_conv2d(c, x, weight, NULL, ONE, INTS(0, INT64_MAX), ONE, 1);
    expect_error(c, HST_ERR_ARGUMENT, "padding must lie between 0 and 2^30");
    for (int64_t groups = 0; groups <= 4; groups += 4) {
        op_conv2d(c, x, weight, NULL, ONE, ZERO, ONE, groups);
        expect_error(c, HST_ERR_ARGUMENT, "must be positive and divide");
    }

    weight = images(c, 4, 2, 3);
    op_conv_transpose2d(c, x, weight, NULL, INTS(2, 2), ZERO, INTS(0, 2), 1, ONE);
    expect_error(c, HST_ERR_ARGUMENT, "must be smaller than stride");
    op_conv_transpose2d(c, x, weight, NULL, ONE, INTS(4, 0), ZERO, 1, ONE);
    expect_error(c, HST_ERR_SHAPE, "leaves a result of size [-1, 7]");
    op_conv_transpose2d(c, x, weight, NULL, INTS(1 << 30, 1), ZERO, ZERO, 1, ONE);
    expect_error(c, HST_ERR_ARGUMENT, "the size of the result");
}

static void bad_pooling_is_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = images(c, 2, 4, 5);
    hst_max_pool1d(c, x, SIZES(2));
    expect_error(c, HST_ERR_SHAPE, "max_pool1d: input must be [N, C, L] or [C, L]");
    hst_max_pool2d(c, x, SIZES(6));
    expect_error(c, HST_ERR_SHAPE, "no window of kernel_size [6, 6] fits");
    hst_max_pool2d(c, x, SIZES(0));
    expect_error(c, HST_ERR_ARGUMENT, "kernel_size must lie between 1");
    hst_max_pool2d(c, hst_to(c, x, HST_BOOL), SIZES(2));
    expect_error(c, HST_ERR_TYPE, "must hold numbers");
    op_max_pool2d(c, x, INTS(3, 3), NO_INTS, INTS(0, 2), ONE, false);
    expect_error(c, HST_ERR_ARGUMENT, "at most half of kernel_size");
    op_avg_pool2d(c, x, ONE, NO_INTS, ZERO, false, true, hst_int(0));
    expect_error(c, HST_ERR_ARGUMENT, "divisor_override must not be 0");
    hst_adaptive_avg_pool2d(c, x, SIZES(-1));
    expect_error(c, HST_ERR_ARGUMENT, "output_size must lie between 0");
    hst_adaptive_max_pool2d(c, images(c, 1, 1, 0), SIZES(1));
    expect_error(c, HST_ERR_ARGUMENT, "the size of an image");
}

static void bad_upsampling_is_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = images(c, 2, 4, 5);
    hst_upsample_nearest1d(c, x, SIZES(8));
    expect_error(c, HST_ERR_SHAPE, "must be [N, C, L]");
    hst_upsample_nearest2d(c, x, SIZES(8, 0));
    expect_error(c, HST_ERR_ARGUMENT, "output_size must lie between 1");
    op_upsample_nearest2d(c, x, INTS(8, 8), hst_float(NAN), NO_SCALAR);
    expect_error(c, HST_ERR_ARGUMENT, "must be finite");
    hst_upsample_nearest2d_backward(c, x, SIZES(6, 6), SIZES(2, 4, 3, 3));
    expect_error(c, HST_ERR_SHAPE, "grad_output must have the sizes [2, 4, 6, 6]");
    hst_interpolate_evenly(c, x, NULL);
    expect_error(c, HST_ERR_ARGUMENT, "exactly one of size and scale_factor");
    hst_interpolate_evenly(c, x, &(double){0.1});
    expect_error(c, HST_ERR_ARGUMENT, "the size that scale_factor gives");
    op_interpolate_evenly(c, x, INTS(8), NO_SCALAR, "linear", NO_SCALAR, NO_SCALAR);
    expect_error(c, HST_ERR_ARGUMENT, "\"bilinear\" or \"area\"");
    op_interpolate_evenly(c, x, INTS(8), NO_SCALAR, "nearest", hst_bool(true), NO_SCALAR);
    expect_error(c, HST_ERR_ARGUMENT, "align_corners has no meaning");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(convolution_does_not_flip_its_kernel_and_pads_more_at_the_end),
        CONTEXT_TEST(an_f32_weight_gets_a_gradient_that_16_bits_cannot_hold),
        CONTEXT_TEST(a_tie_sends_its_gradient_to_the_first_element_inside),
        CONTEXT_TEST(a_window_of_padding_alone_gives_minus_infinity_and_no_gradient),
        CONTEXT_TEST(an_average_counts_padding_but_not_what_hangs_over_it),
        CONTEXT_TEST(upsampling_places_its_samples_by_edges_or_by_corners),
        CONTEXT_TEST(bad_convolutions_are_named),
        CONTEXT_TEST(bad_pooling_is_named),
        CONTEXT_TEST(bad_upsampling_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
