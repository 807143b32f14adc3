/* The routes of CUDA's convolution. The operands are small whole numbers, so every sum is exact,
 * and each route must give the f64 result rounded once. */
#include "dnn_routes.h"

#include <pthread.h>

struct layer {
    int64_t side, inputs, outputs, groups, stride, dilation;
    bool is_transposed;
};

static hst_tensor *apply(hst_ctx *c, struct layer layer, hst_tensor *const *given) {
    const int64_t stride[] = {layer.stride, 1};
    const int64_t dilation[] = {layer.dilation, 1};
    const int64_t padding[] = {1, 2};
#define SETTINGS                                                                 \
    .stride = stride, .stride_count = 2, .padding = padding, .padding_count = 2, \
    .dilation = dilation, .dilation_count = 2, .groups = layer.groups
    const hst_conv2d_options forward = {sizeof forward, SETTINGS};
    const hst_conv_transpose2d_options transposed = {sizeof transposed, SETTINGS,
                                                     .output_padding = (const int64_t[]){0, 0},
                                                     .output_padding_count = 2};
    return layer.is_transposed
               ? hst_conv_transpose2d_with(c, given[0], given[1], given[2], &transposed)
               : hst_conv2d_with(c, given[0], given[1], given[2], &forward);
}

/* Checks a layer's output and its gradients, in a region of `compute`, and tells how they ran. */
static struct route check_layer(hst_ctx *c, struct layer layer, hst_dtype stored,
                                hst_dtype compute) {
    int64_t first = layer.is_transposed ? layer.inputs : layer.outputs;
    int64_t second = (layer.is_transposed ? layer.outputs : layer.inputs) / layer.groups;
    hst_tensor *given[] = {whole(c, compute, SIZES(2, layer.inputs, layer.side, layer.side)),
                           hst_to_channels_last(c, whole(c, stored, SIZES(first, second, 3, 2))),
                           whole(c, stored, SIZES(layer.outputs))};
    hst_tensor *wide[3], *there[3];
    for (int i = 0; i < 3; i++) {
        wide[i] = as_leaf(c, hst_to(c, given[i], HST_F64));
        there[i] = as_leaf(c, on_gpu(c, given[i]));
    }
    hst_tensor *wanted = apply(c, layer, wide);
    hst_tensor *slopes = whole(
        c, HST_F64,
        SIZES(2, layer.outputs, hst_tensor_size(c, wanted, 2), hst_tensor_size(c, wanted, 3)));
    hst_backward(c, hst_sum(c, hst_mul(c, wanted, slopes)));

    struct route start = route_now(c);
    hst_scope region = hst_autocast_begin(c, compute);
    hst_tensor *got = hst_scope_return(c, region, apply(c, layer, there));
    hst_backward(c, hst_sum(c, hst_mul(c, got, on_gpu(c, slopes))));
    assert_true(same_bits(c, got, hst_to(c, wanted, compute)));
    for (int i = 0; i < 3; i++) {
        hst_tensor *gradient = hst_to(c, hst_grad(c, wide[i]), i == 0 ? compute : stored);
        assert_true(same_bits(c, hst_grad(c, there[i]), gradient));
    }
    return route_since(c, start);
}

static struct layer layer_of_side(int64_t side) {
    return (struct layer){side, 8, 8, 1, 1, 1, false};
}

static void all_three_passes_run_on_cudnn_in_each_type(void **state) {
    for (hst_dtype dtype = HST_F32; dtype <= HST_BF16; dtype++) {
        expect_calls(check_layer(*state, layer_of_side(9), dtype, dtype), 3, 0);
    }
}

/* Its sums pass 256, so bf16 would round them. */
static void an_f32_weights_gradient_is_not_rounded(void **state) {
    expect_calls(check_layer(*state, layer_of_side(9), HST_F32, HST_BF16), 3, 0);
}

static void rounding_an_f32_operand_is_counted(void **state) {
    hst_ctx *c = *state;
    hst_tensor *wide = on_gpu(c, hst_ones(c, SIZES(48, 48, 1, 1), HST_F32));
    hst_tensor *narrow = hst_to(c, wide, HST_BF16);
    hst_autocast_begin(c, HST_BF16);
    int64_t before = counted(c, "operand_casts");
    hst_conv2d(c, narrow, narrow, NULL);
    assert_int_equal(counted(c, "operand_casts"), before);
    hst_conv2d(c, narrow, wide, NULL);
    assert_int_equal(counted(c, "operand_casts"), before + 1);
}

static void groups_strides_and_transposes_match_on_both_routes(void **state) {
    hst_ctx *c = *state;
    const struct layer layers[] = {
        {14, 6, 24, 2, 2, 3, false}, {12, 12, 10, 2, 4, 2, true}, {4, 11, 70, 1, 1, 1, false}};
    for (int uses_cudnn = 0; uses_cudnn < 2; uses_cudnn++) {
        hst_device_set(c, gpu(c), "use_cudnn", uses_cudnn);
        for (int i = 0; i < 3; i++) {
            expect_calls(check_layer(c, layers[i], HST_F32, HST_BF16), 3 * uses_cudnn,
                         3 * !uses_cudnn);
        }
    }
}

/* Convolves images of one value by kernels of ones, and tells how that ran. */
static struct route check_constant(hst_ctx *c, hst_dtype dtype, int64_t width, double value) {
    hst_tensor *x = hst_full(c, SIZES(1, 64, 1, width), hst_float(value), dtype);
    x = hst_to_channels_last(c, on_gpu(c, x));
    hst_tensor *w = on_gpu(c, hst_ones(c, SIZES(64, 64, 1, 1), dtype));
    struct route start = route_now(c);
    hst_tensor *y = hst_conv2d(c, x, w, NULL);
    struct route taken = route_since(c, start);
    assert_true(same_bits(c, y, hst_full(c, SIZES(1, 64, 1, width), hst_float(64 * value), dtype)));
    return taken;
}

static void f32_operands_keep_all_their_bits(void **state) {
    expect_calls(check_constant(*state, HST_F32, 16, 1 + 0x1p-16), 1, 0);
}

static void channels_last_needs_no_copy_and_a_shape_is_planned_once(void **state) {
    for (int pass = 0; pass < 2; pass++) {
        struct route taken = check_constant(*state, HST_F16, 17, 3);
        assert_int_equal(taken.cudnn_calls, 1);
        assert_int_equal(taken.launches, 0);
        assert_int_equal(taken.plans, pass == 0);
    }
}

static void small_and_f64_convolutions_are_plain(void **state) {
    expect_calls(check_constant(*state, HST_F32, 15, 3), 0, 1);
    expect_calls(check_constant(*state, HST_F64, 16, 3), 0, 1);
}

static void with_no_engine_for_16_bits_the_operands_are_widened(void **state) {
    withhold_engines(*state, "1");
    expect_calls(check_layer(*state, layer_of_side(10), HST_BF16, HST_BF16), 3, 0);
}

static void with_no_engine_at_all_the_plain_kernel_serves(void **state) {
    withhold_engines(*state, "2");
    expect_calls(check_layer(*state, layer_of_side(11), HST_F32, HST_F16), 0, 3);
    assert_int_equal(check_layer(*state, layer_of_side(11), HST_F32, HST_F16).plans, 0);
}

static void an_engine_that_fails_is_an_error(void **state) {
    hst_ctx *c = *state;
    withhold_engines(c, "3");
    hst_tensor *x = on_gpu(c, hst_ones(c, SIZES(48, 48, 1, 1), HST_F32));
    assert_null(hst_conv2d(c, x, x, NULL));
    expect_error(c, HST_ERR_DEVICE, "cuDNN failed to run: CUDNN_STATUS_EXECUTION_FAILED");
}

static int64_t workspace_taken(hst_ctx *c) {
    hst_tensor *x = on_gpu(c, hst_ones(c, SIZES(48, 48, 1, 1), HST_F32));
    hst_conv2d(c, x, x, NULL);
    hst_memory_reset_peak(gpu(c));
    hst_conv2d(c, x, x, NULL);
    return hst_memory_read(gpu(c), HST_MEMORY_PEAK_BYTES) -
           hst_memory_read(gpu(c), HST_MEMORY_LIVE_BYTES);
}

/* The first exact engine that the stand-in proposes is slow and needs a workspace. */
static void a_limit_or_a_search_changes_the_engine(void **state) {
    hst_ctx *c = *state;
    skip_unless_emulated(c);
    assert_true(workspace_taken(c) > 0);
    hst_device_set(c, gpu(c), "exhaustive_search", 1);
    assert_int_equal(workspace_taken(c), 0);
    hst_device_set(c, gpu(c), "exhaustive_search", 0);
    hst_device_set(c, gpu(c), "workspace_bytes", 0);
    assert_int_equal(workspace_taken(c), 0);
}

static void an_exhaustive_search_gives_the_same_values(void **state) {
    hst_device_set(*state, gpu(*state), "exhaustive_search", 1);
    expect_calls(check_layer(*state, layer_of_side(9), HST_F32, HST_BF16), 3, 0);
}

enum {
    SHAPES_EACH = 260 /* two threads have more than there is room for plans */
};

/* A stride that is never taken makes each shape another, at no cost. Returns NULL if all are right.
 */
static void *convolve_many_shapes(void *first) {
    hst_ctx *c = hst_ctx_new();
    hst_stream_begin(c, hst_stream_new(c, gpu(c)));
    hst_tensor *ones = on_gpu(c, hst_ones(c, SIZES(41, 41, 1, 1), HST_F32));
    hst_conv2d_options options;
    hst_conv2d_options_init(&options, sizeof options);
    bool is_right = true;
    for (int64_t i = 0; i < SHAPES_EACH && is_right; i++) {
        hst_scope scope = hst_scope_begin(c);
        options.stride = (const int64_t[]){*(int64_t *)first, 1 + i};
        options.stride_count = 2;
        hst_tensor *y = hst_conv2d_with(c, ones, ones, NULL, &options);
        is_right = hst_item(c, hst_sum(c, hst_to_device(c, y, HST_CPU))) == 41 * 41 * 41;
        hst_scope_end(c, scope);
    }
    hst_ctx_free(c);
    return is_right ? NULL : first;
}

static void threads_share_the_plans_and_the_oldest_are_dropped(void **state) {
    hst_ctx *c = *state;
    skip_unless_emulated(c); /* cuDNN may compile a kernel for each plan */
    check_constant(c, HST_F32, 18, 3);
    int64_t firsts[] = {1, 2};
    pthread_t other;
    void *failure;
    assert_int_equal(pthread_create(&other, NULL, convolve_many_shapes, &firsts[0]), 0);
    assert_null(convolve_many_shapes(&firsts[1]));
    pthread_join(other, &failure);
    assert_null(failure);
    assert_int_equal(check_constant(c, HST_F32, 18, 3).plans, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ROUTE_TEST(all_three_passes_run_on_cudnn_in_each_type),
        ROUTE_TEST(an_f32_weights_gradient_is_not_rounded),
        ROUTE_TEST(rounding_an_f32_operand_is_counted),
        ROUTE_TEST(groups_strides_and_transposes_match_on_both_routes),
        ROUTE_TEST(f32_operands_keep_all_their_bits),
        ROUTE_TEST(channels_last_needs_no_copy_and_a_shape_is_planned_once),
        ROUTE_TEST(small_and_f64_convolutions_are_plain),
        ROUTE_TEST(with_no_engine_for_16_bits_the_operands_are_widened),
        ROUTE_TEST(with_no_engine_at_all_the_plain_kernel_serves),
        ROUTE_TEST(an_engine_that_fails_is_an_error),
        ROUTE_TEST(a_limit_or_a_search_changes_the_engine),
        ROUTE_TEST(an_exhaustive_search_gives_the_same_values),
        ROUTE_TEST(threads_share_the_plans_and_the_oldest_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
