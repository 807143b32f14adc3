/* The routes of CUDA's products. The operands are small whole numbers, so every sum is exact, and
 * any order of summing must give the CPU's bits. */
#include "gpu.h"

#include <pthread.h>
#include <stdlib.h>

struct route {
    int64_t cublas_calls, launches, operand_casts, unfused_products, plain_products;
};

static struct route route_since(hst_ctx *c, struct route start) {
    return (struct route){counted(c, "cublas_calls") - start.cublas_calls,
                          counted(c, "launches") - start.launches,
                          counted(c, "operand_casts") - start.operand_casts,
                          counted(c, "unfused_products") - start.unfused_products,
                          counted(c, "plain_products") - start.plain_products};
}

static struct route route_now(hst_ctx *c) {
    return route_since(c, (struct route){0});
}

#define expect_route(taken, ...)                                                   \
    assert_memory_equal(((struct route[]){taken}), (&(struct route){__VA_ARGS__}), \
                        sizeof(struct route))

/* Checks a linear layer with a bias, and tells how it ran. */
static struct route check_linear(hst_ctx *c, hst_dtype dtype, int64_t m, int64_t k, int64_t n) {
    hst_tensor *x = whole(c, dtype, SIZES(m, k));
    hst_tensor *w = whole(c, dtype, SIZES(n, k));
    hst_tensor *b = whole(c, dtype, SIZES(n));
    struct route start = route_now(c);
    hst_tensor *y = hst_linear(c, on_gpu(c, x), on_gpu(c, w), on_gpu(c, b));
    struct route taken = route_since(c, start);
    assert_true(same_bits(c, y, hst_linear(c, x, w, b)));
    return taken;
}

static void withhold_algorithms(hst_ctx *c, const char *level) {
    skip_unless_emulated(c);
    setenv("HALFSTEP_EMULATOR_BLAS", level, 1);
}

static int restore_settings(void **state) {
    hst_ctx *c = hst_ctx_new();
    unsetenv("HALFSTEP_EMULATOR_BLAS");
    hst_device_set(c, gpu(c), "use_cublas", 1);
    hst_device_set(c, gpu(c), "exhaustive_search", 0);
    hst_device_set(c, gpu(c), "workspace_bytes", 1 << 30);
    hst_ctx_free(c);
    return context_teardown(state);
}

static void a_linear_layer_with_its_bias_is_one_call(void **state) {
    expect_route(check_linear(*state, HST_BF16, 16, 40, 24), .cublas_calls = 1);
    expect_route(check_linear(*state, HST_F32, 16, 40, 24), .cublas_calls = 1);
}

static void f32_factors_keep_all_their_bits(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_full(c, SIZES(64, 64), hst_float(1 + 0x1p-16), HST_F32);
    hst_tensor *y = hst_mm(c, on_gpu(c, x), on_gpu(c, hst_ones(c, SIZES(64, 64), HST_F32)));
    assert_true(same_bits(c, y, hst_full(c, SIZES(64, 64), hst_float(64 + 0x1p-10), HST_F32)));
}

static void windows_and_transposes_need_no_copy(void **state) {
    hst_ctx *c = *state;
    hst_tensor *room = whole(c, HST_F16, SIZES(32, 48));
    hst_tensor *rooms[] = {room, on_gpu(c, room)};
    struct route start = route_now(c);
    for (int side = 0; side < 2; side++) {
        hst_tensor *top = hst_narrow(c, rooms[side], 0, 0, 16);
        hst_tensor *bottom = hst_narrow(c, rooms[side], 0, 16, 16);
        hst_mm_out(c, hst_narrow(c, top, 1, 1, 9), hst_t(c, hst_narrow(c, top, 1, 11, 9)),
                   hst_narrow(c, bottom, 1, 3, 16));
        hst_mm_out(c, hst_t(c, hst_narrow(c, top, 1, 24, 16)), hst_narrow(c, top, 1, 40, 5),
                   hst_t(c, hst_narrow(c, hst_narrow(c, bottom, 0, 2, 5), 1, 24, 16)));
    }
    expect_route(route_since(c, start), .cublas_calls = 2);
    assert_true(same_bits(c, rooms[1], rooms[0]));
}

static void a_stack_times_a_repeated_matrix_is_one_call(void **state) {
    hst_ctx *c = *state;
    hst_tensor *a = whole(c, HST_BF16, SIZES(8, 16));
    hst_tensor *b = whole(c, HST_BF16, SIZES(2, 3, 16, 8));
    struct route start = route_now(c);
    hst_tensor *y = hst_matmul(c, on_gpu(c, a), on_gpu(c, b));
    expect_route(route_since(c, start), .cublas_calls = 1);
    assert_true(same_bits(c, y, hst_matmul(c, a, b)));
}

static hst_tensor *weight_gradient(hst_ctx *c, hst_tensor *x, hst_tensor *w, hst_tensor *slopes) {
    as_leaf(c, w);
    hst_scope region = hst_autocast_begin(c, HST_BF16);
    hst_tensor *y = hst_scope_return(c, region, hst_linear(c, x, w, NULL));
    hst_backward(c, hst_sum(c, hst_mul(c, y, slopes)));
    return hst_grad(c, w);
}

static void an_f32_weights_gradient_is_not_rounded(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = whole(c, HST_F32, SIZES(400, 8));
    hst_tensor *w = whole(c, HST_F32, SIZES(16, 8));
    hst_tensor *slopes = whole(c, HST_F32, SIZES(400, 16));
    hst_tensor *exact = hst_mm(c, hst_t(c, slopes), x);
    assert_false(same_bits(c, exact, hst_to(c, hst_to(c, exact, HST_BF16), HST_F32)));
    struct route start = route_now(c);
    hst_tensor *found = weight_gradient(c, on_gpu(c, x), on_gpu(c, w), on_gpu(c, slopes));
    assert_int_equal(route_since(c, start).cublas_calls, 2);
    assert_int_equal(route_since(c, start).operand_casts, 1);
    assert_true(same_bits(c, found, exact));
}

/* In turn the odd size is that of the result's rows, of the sums, and of a transposed factor. */
static void large_products_with_an_odd_size_are_cut_at_an_aligned_place(void **state) {
    hst_ctx *c = *state;
    assert_int_equal(check_linear(c, HST_BF16, 256, 256, 257).cublas_calls, 2);
    assert_int_equal(check_linear(c, HST_F16, 256, 259, 256).cublas_calls, 2);

    hst_tensor *x = whole(c, HST_F32, SIZES(256, 256));
    hst_tensor *w = whole(c, HST_F32, SIZES(261, 256));
    hst_tensor *slopes = whole(c, HST_F32, SIZES(256, 261));
    hst_tensor *input = as_leaf(c, on_gpu(c, x));
    struct route start = route_now(c);
    hst_tensor *found = weight_gradient(c, input, on_gpu(c, w), on_gpu(c, slopes));
    assert_int_equal(route_since(c, start).cublas_calls, 6);
    assert_true(same_bits(c, found, hst_mm(c, hst_t(c, slopes), x)));
    assert_true(same_bits(c, hst_grad(c, input), hst_mm(c, slopes, w)));
}

static void with_no_algorithm_for_the_bias_it_is_added_afterwards(void **state) {
    withhold_algorithms(*state, "1");
    expect_route(check_linear(*state, HST_BF16, 9, 200, 11), .cublas_calls = 1, .launches = 1,
                 .unfused_products = 1);
}

static void with_no_algorithm_at_all_the_plain_kernel_serves(void **state) {
    withhold_algorithms(*state, "2");
    expect_route(check_linear(*state, HST_BF16, 70, 50, 130), .launches = 1, .plain_products = 1);
}

static void an_algorithm_that_is_turned_down_leaves_the_addend_whole(void **state) {
    hst_ctx *c = *state;
    withhold_algorithms(c, "3");
    hst_tensor *sum = whole(c, HST_F32, SIZES(5, 6));
    hst_tensor *a = whole(c, HST_F32, SIZES(5, 7));
    hst_tensor *b = whole(c, HST_F32, SIZES(7, 6));
    hst_tensor *there = on_gpu(c, sum);
    struct route start = route_now(c);
    hst_addmm_(c, there, on_gpu(c, a), on_gpu(c, b));
    assert_int_equal(route_since(c, start).plain_products, 1);
    assert_true(same_bits(c, there, hst_addmm(c, sum, a, b)));
}

static void the_plain_kernel_can_be_chosen_and_rounds_as_it_reads(void **state) {
    hst_ctx *c = *state;
    hst_device_set(c, gpu(c), "use_cublas", 0);
    expect_route(check_linear(c, HST_F64, 3, 17, 65), .launches = 1, .plain_products = 1);

    hst_tensor *x = on_gpu(c, hst_full(c, SIZES(1, 4), hst_float(1 + 0x1p-8), HST_F32));
    hst_autocast_begin(c, HST_BF16);
    struct route start = route_now(c);
    hst_tensor *y = hst_linear(c, x, x, NULL);
    expect_route(route_since(c, start), .launches = 1, .plain_products = 1);
    expect_elements(c, y, 4);
}

/* w plus the transpose of x times x, added where it lies. */
static hst_tensor *accumulated(hst_ctx *c, hst_tensor *x, hst_tensor *w) {
    const hst_op *op = hst_op_find(c, "_add_product_");
    hst_tensor *sum = hst_clone(c, w);
    const hst_value arguments[] = {{HST_KIND_TENSOR, .as.tensor = sum},
                                   {HST_KIND_TENSOR, .as.tensor = hst_t(c, x)},
                                   {HST_KIND_TENSOR, .as.tensor = x}};
    hst_op_call(c, op, arguments, 3, NULL, 0);
    return sum;
}

static void an_exhaustive_search_runs_once_and_spares_an_accumulating_result(void **state) {
    hst_ctx *c = *state;
    hst_device_set(c, gpu(c), "exhaustive_search", 1);
    hst_tensor *x = whole(c, HST_BF16, SIZES(512, 32));
    hst_tensor *w = whole(c, HST_F32, SIZES(32, 32));
    for (int pass = 0; pass < 2; pass++) {
        struct route start = route_now(c);
        hst_tensor *sum = accumulated(c, on_gpu(c, x), on_gpu(c, w));
        assert_int_equal(route_since(c, start).cublas_calls > 1, pass == 0);
        assert_true(same_bits(c, sum, accumulated(c, x, w)));
    }
}

static int64_t workspace_of_long_sums(hst_ctx *c) {
    hst_tensor *x = on_gpu(c, whole(c, HST_F32, SIZES(8, 1024)));
    hst_mm(c, x, hst_t(c, x));
    hst_memory_reset_peak(gpu(c));
    hst_mm(c, x, hst_t(c, x));
    return hst_memory_read(gpu(c), HST_MEMORY_PEAK_BYTES) -
           hst_memory_read(gpu(c), HST_MEMORY_LIVE_BYTES);
}

/* The stand-in first proposes an algorithm that is slow and needs a workspace. */
static void a_limit_or_a_search_changes_the_algorithm(void **state) {
    hst_ctx *c = *state;
    withhold_algorithms(c, "0");
    assert_true(workspace_of_long_sums(c) > 0);
    hst_device_set(c, gpu(c), "exhaustive_search", 1);
    assert_int_equal(workspace_of_long_sums(c), 0);
    hst_device_set(c, gpu(c), "exhaustive_search", 0);
    hst_device_set(c, gpu(c), "workspace_bytes", 0);
    assert_int_equal(workspace_of_long_sums(c), 0);
}

static void a_product_in_place_halts_after_a_fault(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = whole(c, HST_F32, SIZES(8, 8));
    hst_tensor *there = on_gpu(c, w);
    hst_tensor *factor = on_gpu(c, w);
    queue_fault(c);
    for (int uses_cublas = 0; uses_cublas < 2; uses_cublas++) {
        hst_device_set(c, gpu(c), "use_cublas", uses_cublas);
        hst_addmm_(c, there, factor, factor);
    }
    expect_fault(c);
    assert_true(same_bits(c, there, w));
}

enum {
    SHAPES_EACH = 1400 /* two threads have more than there is room for plans */
};

/* Each sum of ones is its length. Returns NULL if all are right. */
static void *multiply_many_shapes(void *first) {
    hst_ctx *c = hst_ctx_new();
    hst_tensor *ones = on_gpu(c, hst_ones(c, SIZES(2, 64), HST_F32));
    hst_tensor *block = on_gpu(c, hst_ones(c, SIZES(64, 64), HST_F32));
    bool is_right = true;
    for (int64_t i = 0; i < SHAPES_EACH && is_right; i++) {
        hst_scope scope = hst_scope_begin(c);
        int64_t depth = 1 + i % 50;
        int64_t columns = *(int64_t *)first + i / 50;
        hst_tensor *y = hst_mm(c, hst_narrow(c, ones, 1, 0, depth),
                               hst_narrow(c, hst_narrow(c, block, 0, 0, depth), 1, 0, columns));
        is_right = hst_item(c, hst_select(c, hst_select(c, y, 0, 1), 0, -1)) == (double)depth;
        hst_scope_end(c, scope);
    }
    hst_ctx_free(c);
    return is_right ? NULL : first;
}

static void threads_share_the_plans_of_more_shapes_than_are_kept(void **state) {
    gpu(*state);
    int64_t firsts[] = {1, 20};
    pthread_t other;
    void *failure;
    assert_int_equal(pthread_create(&other, NULL, multiply_many_shapes, &firsts[0]), 0);
    assert_null(multiply_many_shapes(&firsts[1]));
    pthread_join(other, &failure);
    assert_null(failure);
}

#define PRODUCT_TEST(test) cmocka_unit_test_setup_teardown(test, context_setup, restore_settings)

int main(void) {
    const struct CMUnitTest tests[] = {
        PRODUCT_TEST(a_linear_layer_with_its_bias_is_one_call),
        PRODUCT_TEST(f32_factors_keep_all_their_bits),
        PRODUCT_TEST(windows_and_transposes_need_no_copy),
        PRODUCT_TEST(a_stack_times_a_repeated_matrix_is_one_call),
        PRODUCT_TEST(an_f32_weights_gradient_is_not_rounded),
        PRODUCT_TEST(large_products_with_an_odd_size_are_cut_at_an_aligned_place),
        PRODUCT_TEST(with_no_algorithm_for_the_bias_it_is_added_afterwards),
        PRODUCT_TEST(with_no_algorithm_at_all_the_plain_kernel_serves),
        PRODUCT_TEST(an_algorithm_that_is_turned_down_leaves_the_addend_whole),
        PRODUCT_TEST(the_plain_kernel_can_be_chosen_and_rounds_as_it_reads),
        PRODUCT_TEST(an_exhaustive_search_runs_once_and_spares_an_accumulating_result),
        PRODUCT_TEST(a_limit_or_a_search_changes_the_algorithm),
        PRODUCT_TEST(a_product_in_place_halts_after_a_fault),
        PRODUCT_TEST(threads_share_the_plans_of_more_shapes_than_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
