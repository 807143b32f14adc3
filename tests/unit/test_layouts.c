/* Channels-last tensors and modules, and the tiled 3x3 convolution that both layouts share. */
#include "generated/op_functions.h"
#include "support/check.h"

#include <math.h>

#define ONE INTS(1, 1)

static void expect_strides(hst_tensor *tensor, struct ints strides) {
    assert_non_null(tensor);
    assert_string_equal(describe_ints(array_strides(&tensor->array)).text,
                        describe_ints(strides).text);
}

static double largest_difference(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    return hst_item(c, hst_max(c, hst_abs(c, hst_sub(c, hst_to(c, a, HST_F64), b))));
}

static void channels_last_moves_the_elements_and_keeps_their_indices(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_view(c, VECTOR(c, HST_F32, 0, 1, 2, 3, 4, 5), SIZES(1, 2, 1, 3));
    hst_tensor *moved = hst_to_channels_last(c, x);
    expect_strides(moved, INTS(6, 1, 6, 2));
    expect_elements(c, moved, 0, 1, 2, 3, 4, 5);
    assert_memory_equal(hst_tensor_data(c, moved), ((float[]){0, 3, 1, 4, 2, 5}),
                        6 * sizeof(float));
    assert_ptr_equal(hst_tensor_data(c, hst_to_channels_last(c, moved)), hst_tensor_data(c, moved));

    hst_to_channels_last(c, VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_SHAPE, "self must be [N, C, H, W]");
}

static void a_weight_of_one_channel_keeps_its_format_through_a_cast(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = random_tensor(c, HST_F16, SIZES(2, 1, 5, 5));
    hst_tensor *weight = random_tensor(c, HST_F32, SIZES(4, 1, 3, 3));
    expect_strides(hst_conv2d(c, x, hst_to(c, weight, HST_F16), NULL), INTS(36, 9, 3, 1));
    weight = hst_to(c, hst_to_channels_last(c, weight), HST_F16);
    expect_strides(hst_conv2d(c, x, weight, NULL), INTS(36, 1, 12, 4));
}

static void a_module_takes_its_gradients_and_its_optimizer_along(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(2, 3, 6, 6)), *weights[2];
    hst_module *original = hst_nn_conv2d(c, 3, 5, 3);
    for (int moves = 0; moves < 2; moves++) {
        hst_module *model = hst_module_clone(c, original);
        weights[moves] = hst_list_tensor(c, hst_module_parameters(c, model), 0);
        hst_optim *optim = hst_optim_adamw(c, hst_module_parameters(c, model), 0.1);
        hst_optim_backward_step(c, optim, hst_sum(c, hst_square(c, hst_forward(c, model, x))));
        hst_backward(c, hst_sum(c, hst_forward(c, model, x)));
        if (moves) {
            assert_int_equal(hst_module_to_channels_last(c, model), HST_OK);
            expect_strides(weights[moves], INTS(27, 1, 9, 3));
            expect_strides(hst_grad(c, weights[moves]), INTS(27, 1, 9, 3));
            expect_strides(hst_forward(c, model, x), INTS(80, 1, 20, 5));
        }
        assert_int_equal(hst_optim_step(c, optim), HST_OK);
    }
    assert_true(largest_difference(c, weights[0], weights[1]) == 0);
}

/* The convolution and both of its gradients, with y as the gradient of the result. */
static struct results convolve_three_ways(hst_ctx *c, hst_tensor *x, hst_tensor *weight,
                                          hst_tensor *y) {
    struct ints size = {x->array.sizes + 2, 2};
    return (struct results){
        {op_convolution(c, x, weight, NULL, size, ONE, ONE, ONE, 1),
         op_convolution_transposed(c, y, weight, NULL, size, ONE, ONE, ONE, 1),
         op_convolution_weight_gradient(c, y, x, INTS(3, 3), ONE, ONE, ONE, 1)}};
}

static struct results convolve_in_f64(hst_ctx *c, hst_tensor *const operands[3]) {
    return convolve_three_ways(c, hst_to(c, operands[0], HST_F64), hst_to(c, operands[1], HST_F64),
                               hst_to(c, operands[2], HST_F64));
}

static void draw_operands(hst_ctx *c, hst_dtype dtype, hst_tensor *operands[3]) {
    operands[0] = random_tensor(c, dtype, SIZES(2, 9, 10, 11));
    operands[1] = random_tensor(c, dtype, SIZES(12, 9, 3, 3));
    operands[2] = random_tensor(c, dtype, SIZES(2, 12, 10, 11));
}

static void every_mix_of_layouts_gives_the_same_bits(void **state) {
    hst_ctx *c = *state;
    for (hst_dtype dtype = HST_F32; dtype <= HST_F16; dtype++) {
        hst_tensor *planar[3], *mixed[3];
        draw_operands(c, dtype, planar);
        struct results expected = convolve_three_ways(c, planar[0], planar[1], planar[2]);
        for (int mix = 1; mix < 8; mix++) {
            for (int i = 0; i < 3; i++) {
                mixed[i] = mix >> i & 1 ? hst_to_channels_last(c, planar[i]) : planar[i];
            }
            struct results got = convolve_three_ways(c, mixed[0], mixed[1], mixed[2]);
            for (int i = 0; i < 3; i++) {
                assert_true(largest_difference(c, got.at[i], expected.at[i]) == 0);
            }
        }
    }
}

static void an_infinity_reaches_just_the_results_that_read_it(void **state) {
    hst_ctx *c = *state;
    for (hst_dtype dtype = HST_F32; dtype <= HST_F16; dtype++) {
        for (int spoiled = 0; spoiled < 3; spoiled++) {
            hst_tensor *operands[3];
            draw_operands(c, dtype, operands);
            hst_fill_(c, hst_select(c, hst_flatten(c, operands[spoiled], 0), 0, 157),
                      hst_float(INFINITY));
            struct results got = convolve_three_ways(c, operands[0], operands[1], operands[2]);
            struct results expected = convolve_in_f64(c, operands);
            int64_t infinities = 0;
            for (int i = 0; i < 3; i++) {
                for (int64_t at = 0; at < array_count(&got.at[i]->array); at++) {
                    double value = element_load_f64(dtype, got.at[i]->array.data, at);
                    double wanted = ((const double *)expected.at[i]->array.data)[at];
                    assert_true(isfinite(wanted) ? isfinite(value)
                                : isnan(wanted)  ? isnan(value)
                                                 : value == wanted);
                    infinities += isinf(wanted) != 0;
                }
            }
            assert_true(infinities > 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(channels_last_moves_the_elements_and_keeps_their_indices),
        CONTEXT_TEST(a_weight_of_one_channel_keeps_its_format_through_a_cast),
        CONTEXT_TEST(a_module_takes_its_gradients_and_its_optimizer_along),
        CONTEXT_TEST(every_mix_of_layouts_gives_the_same_bits),
        CONTEXT_TEST(an_infinity_reaches_just_the_results_that_read_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
