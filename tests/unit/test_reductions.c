/* Reductions, sorting and clipping: the edges that random samples do not reach, and bad input. */
#include "support/check.h"

static hst_tensor *gradient_of(hst_ctx *c, hst_tensor *result, hst_tensor *leaf) {
    hst_backward(c, hst_sum(c, result));
    return hst_grad(c, leaf);
}

static void a_product_has_the_right_gradient_at_zeros(void **state) {
    hst_ctx *c = *state;
    hst_tensor *one_zero = LEAF(c, 2, 0, 5);
    expect_elements(c, gradient_of(c, hst_prod(c, one_zero), one_zero), 0, 10, 0);
    hst_tensor *two_zeros = LEAF(c, 0, 3, 0);
    expect_elements(c, gradient_of(c, hst_prod(c, two_zeros), two_zeros), 0, 0, 0);
}

static void ties_share_a_gradient_unless_an_index_is_chosen(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 4, 1, 4);
    expect_elements(c, gradient_of(c, hst_max(c, x), x), 0.5, 0, 0.5);
    hst_tensor *values;
    hst_tensor *indices;
    x = LEAF(c, 4, 1, 4);
    hst_max_dim(c, x, 0, &values, &indices);
    expect_elements(c, gradient_of(c, values, x), 1, 0, 0);
}

static void norms_and_deviations_of_zero_have_a_zero_gradient(void **state) {
    hst_ctx *c = *state;
    const double powers[] = {0, 0.5, 1, 2, 3, INFINITY};
    for (size_t i = 0; i < sizeof powers / sizeof *powers; i++) {
        hst_tensor *x = LEAF(c, 0, 0);
        expect_elements(c, gradient_of(c, hst_norm(c, x, powers[i]), x), 0, 0);
    }
    hst_tensor *x = LEAF(c, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1);
    expect_elements(c, hst_std(c, x), 0);
    expect_elements(c, gradient_of(c, hst_std(c, x), x), 0, 0, 0, 0, 0, 0, 0);
}

static void variance_survives_a_large_mean(void **state) {
    hst_ctx *c = *state;
    expect_elements(c, hst_var(c, VECTOR(c, HST_F32, 1e7 + 1, 1e7 + 2, 1e7 + 3)), 1);
}

static void half_precision_totals_are_taken_in_f32(void **state) {
    hst_ctx *c = *state;
    expect_elements(c, hst_mean(c, VECTOR(c, HST_F16, 60000, 60000)), 60000);
    expect_elements(c, hst_norm(c, VECTOR(c, HST_F16, 3000, 4000), 2), 5000);
    expect_elements(c, hst_normalize(c, hst_zeros(c, SIZES(1, 2), HST_F16)), 0, 0);
    hst_tensor *large = VECTOR(c, HST_F16, 45056, 45056, 45056, 45056);
    expect_elements(c, hst_get_total_norm(c, &large, 1, 2), 90112);
}

static void logsumexp_passes_infinities_through(void **state) {
    hst_ctx *c = *state;
    expect_elements(c, hst_logsumexp(c, VECTOR(c, HST_F32, -INFINITY, -INFINITY), SIZES(0)),
                    -INFINITY);
    expect_elements(c, hst_logsumexp(c, VECTOR(c, HST_F32, 1, INFINITY), SIZES(0)), INFINITY);
}

static void the_first_of_equal_elements_is_in_the_top_k(void **state) {
    hst_ctx *c = *state;
    double elements[100];
    for (int i = 0; i < 100; i++) {
        elements[i] = i % 30 == 29 ? 2 : 1;
    }
    const hst_dtype dtypes[] = {HST_F32, HST_F16, HST_BF16, HST_F64, HST_I64, HST_U8};
    for (size_t i = 0; i < sizeof dtypes / sizeof *dtypes; i++) {
        hst_tensor *values;
        hst_tensor *indices;
        hst_topk(c, make_vector(c, dtypes[i], elements, 100), 5, 0, &values, &indices);
        expect_elements(c, values, 2, 2, 2, 1, 1);
        expect_elements(c, indices, 29, 59, 89, 0, 1);
    }
}

static void sorting_puts_any_nan_last_and_takes_both_zeros_as_equal(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, -NAN, 0.0, INFINITY, -0.0, NAN, -INFINITY);
    expect_elements(c, hst_argsort(c, x, 0, false), 5, 1, 3, 2, 0, 4);
    expect_elements(c, hst_argsort(c, x, 0, true), 0, 4, 2, 1, 3, 5);
}

static void clipping_keeps_an_overflow_visible(void **state) {
    hst_ctx *c = *state;
    hst_tensor *gradients[] = {VECTOR(c, HST_F32, 1, INFINITY), VECTOR(c, HST_F16, 2)};
    hst_clip_tensors_with_norm_(c, gradients, 2, 1, hst_get_total_norm(c, gradients, 2, 2));
    assert_true(isnan(hst_item(c, hst_sum(c, gradients[0]))));
}

static void a_bad_list_is_refused_before_any_tensor_is_clipped(void **state) {
    hst_ctx *c = *state;
    hst_tensor *tensors[] = {VECTOR(c, HST_F32, 5), VECTOR(c, HST_I64, 5)};
    hst_clip_tensors_by_value_(c, tensors, 2, 1);
    expect_error(c, HST_ERR_TYPE, "i64[1]");
    hst_clip_tensors_by_value_(c, tensors, 1, -1);
    expect_error(c, HST_ERR_ARGUMENT, "clip_value must not be negative");
    hst_clip_tensors_with_norm_(c, tensors, 1, 1, VECTOR(c, HST_F32, 9, 9));
    expect_error(c, HST_ERR_SHAPE, "total_norm");
    expect_elements(c, tensors[0], 5);
}

static void bad_arguments_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_zeros(c, SIZES(2, 3), HST_F32);
    hst_tensor *empty = hst_zeros(c, SIZES(2, 0), HST_F32);
    hst_tensor *values;
    hst_tensor *indices;
    hst_mean(c, VECTOR(c, HST_I64, 1));
    expect_error(c, HST_ERR_TYPE, "mean: self");
    hst_softmax(c, VECTOR(c, HST_I64, 1), 0);
    expect_error(c, HST_ERR_TYPE, "softmax: self");
    hst_amax(c, x, SIZES(1, -1));
    expect_error(c, HST_ERR_ARGUMENT, "name 1 twice");
    hst_max(c, empty);
    expect_error(c, HST_ERR_SHAPE, "max: dimension 1 of f32[2, 0] has no element");
    hst_norm(c, empty, INFINITY);
    expect_error(c, HST_ERR_SHAPE, "has no element");
    hst_norm_named(c, x, "nuc");
    expect_error(c, HST_ERR_ARGUMENT, "\"nuc\"");
    hst_topk(c, x, 4, 1, &values, &indices);
    expect_error(c, HST_ERR_ARGUMENT, "k must be from 0 to 3");
    hst_cosine_similarity(c, x, empty, 1);
    expect_error(c, HST_ERR_SHAPE, "x2, f32[2, 0], must broadcast");
    assert_null(hst_cumsum(c, x, 2));
    assert_non_null(strstr(hst_error_message(c), "cumsum: dimension 2"));
    hst_error_clear(c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_product_has_the_right_gradient_at_zeros),
        CONTEXT_TEST(ties_share_a_gradient_unless_an_index_is_chosen),
        CONTEXT_TEST(norms_and_deviations_of_zero_have_a_zero_gradient),
        CONTEXT_TEST(variance_survives_a_large_mean),
        CONTEXT_TEST(half_precision_totals_are_taken_in_f32),
        CONTEXT_TEST(logsumexp_passes_infinities_through),
        CONTEXT_TEST(the_first_of_equal_elements_is_in_the_top_k),
        CONTEXT_TEST(sorting_puts_any_nan_last_and_takes_both_zeros_as_equal),
        CONTEXT_TEST(clipping_keeps_an_overflow_visible),
        CONTEXT_TEST(a_bad_list_is_refused_before_any_tensor_is_clipped),
        CONTEXT_TEST(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
