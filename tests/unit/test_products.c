#include "support/check.h"

#define RANDOM(c, ...) random_tensor(c, HST_F32, SIZES(__VA_ARGS__))

static void operands_that_do_not_fit_are_named(void **state) {
    hst_ctx *c = *state;
    hst_matmul(c, RANDOM(c, 2, 3, 4), RANDOM(c, 5, 6));
    expect_error(c, HST_ERR_SHAPE, "matmul: self, f32[2, 3, 4], must have as many columns");
    hst_matmul(c, RANDOM(c, 2, 3, 4), RANDOM(c, 3, 4, 5));
    expect_error(c, HST_ERR_SHAPE, "do not broadcast");
    hst_matmul(c, hst_sum(c, RANDOM(c, 1)), RANDOM(c, 1));
    expect_error(c, HST_ERR_SHAPE, "matmul: self, f32[]");
    hst_matmul(c, RANDOM(c, 2), VECTOR(c, HST_F16, 1, 2));
    expect_error(c, HST_ERR_TYPE, "must have one type");
    hst_bmm(c, RANDOM(c, 1, 3, 4), RANDOM(c, 2, 4, 5));
    expect_error(c, HST_ERR_SHAPE, "must hold as many matrices");
    hst_addmm(c, RANDOM(c, 3), RANDOM(c, 3, 4), RANDOM(c, 4, 5));
    expect_error(c, HST_ERR_SHAPE, "does not broadcast to the product");
    hst_mv(c, RANDOM(c, 3), RANDOM(c, 3));
    expect_error(c, HST_ERR_SHAPE, "mv: self, f32[3], must be a matrix");
    hst_dot(c, RANDOM(c, 3), RANDOM(c, 4));
    expect_error(c, HST_ERR_SHAPE, "dot: tensor");
    hst_dot(c, VECTOR(c, HST_BOOL, 1), VECTOR(c, HST_BOOL, 1));
    expect_error(c, HST_ERR_TYPE, "must hold numbers");
}

static void integer_products_keep_all_64_bits(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_I64, 0x1p30, 1);
    int64_t product = 0;
    hst_tensor_read(c, hst_matmul(c, x, x), &product, 1, HST_I64);
    assert_int_equal(product, ((int64_t)1 << 60) + 1);
}

/* 2049 lies between two values of f16. */
static void the_gradient_of_an_f32_weight_is_not_rounded(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_full(c, SIZES(3, 683, 1), hst_int(1), HST_F16);
    for (int rank = 1; rank <= 3; rank++) {
        hst_tensor *weight = as_leaf(c, hst_zeros(c, (const int64_t[]){1, 1, 1}, rank, HST_F32));
        hst_tensor *input = rank == 3 ? hst_view(c, x, SIZES(1, 2049, 1)) : x;
        hst_scope region = hst_autocast_begin(c, HST_F16);
        hst_tensor *product = hst_matmul(c, input, weight);
        assert_int_equal(hst_tensor_dtype(c, product), HST_F16);
        hst_backward(c, hst_sum(c, product));
        hst_scope_end(c, region);
        expect_elements(c, hst_grad(c, weight), 2049);
    }
}

static void neither_a_transposed_weight_nor_its_gradient_is_copied(void **state) {
    hst_ctx *c = *state;
    int64_t weight_bytes = (int64_t)1024 * 1024 * sizeof(float);
    hst_tensor *weight = as_leaf(c, hst_zeros(c, SIZES(1024, 1024), HST_F32));
    hst_tensor *x = as_leaf(c, RANDOM(c, 2, 2, 1024));
    hst_set_threads(c, 1);
    int64_t before = live_bytes();
    hst_memory_reset_peak(HST_CPU);

    hst_autocast_begin(c, HST_BF16);
    hst_tensor *loss = hst_sum(c, hst_matmul(c, x, hst_transpose(c, weight, 0, 1)));
    assert_true(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - before < weight_bytes / 4);
    hst_backward(c, loss);
    assert_true(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - before < weight_bytes * 3 / 2);
    assert_non_null(hst_view(c, hst_grad(c, weight), SIZES(-1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(operands_that_do_not_fit_are_named),
        CONTEXT_TEST(integer_products_keep_all_64_bits),
        CONTEXT_TEST(the_gradient_of_an_f32_weight_is_not_rounded),
        CONTEXT_TEST(neither_a_transposed_weight_nor_its_gradient_is_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
