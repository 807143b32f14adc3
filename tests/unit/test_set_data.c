/* Giving a tensor other elements, under its graph, its views and its optimizer. */
#include "support/check.h"

static void a_leaf_shares_the_new_elements_and_keeps_its_gradient(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 1, 2);
    hst_tensor *old_loss = hst_sum(c, hst_mul(c, w, w));
    hst_tensor *data = VECTOR(c, HST_F32, 10, 20);
    hst_backward(c, hst_sum(c, w));
    hst_set_data(c, w, data);
    assert_ptr_equal(hst_tensor_data(c, w), hst_tensor_data(c, data));
    hst_backward(c, old_loss);
    expect_elements(c, hst_grad(c, w), 1 + 2, 1 + 4);
}

static void a_leaf_of_other_sizes_takes_no_gradient_from_an_old_graph(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 1, 2);
    hst_tensor *old_loss = hst_sum(c, w);
    hst_set_data(c, w, VECTOR(c, HST_F16, 1, 2, 3));
    hst_backward(c, old_loss);
    assert_null(hst_grad(c, w));
    hst_backward(c, hst_sum(c, hst_mul(c, w, w)));
    expect_elements(c, hst_grad(c, w), 2, 4, 6);
    assert_int_equal(hst_tensor_dtype(c, hst_grad(c, w)), HST_F16);
}

static void a_gradient_limits_what_a_tensor_can_become(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 1, 2);
    hst_set_data(c, w, VECTOR(c, HST_I64, 1, 2));
    expect_error(c, HST_ERR_TYPE, "cannot become i64[2]");
    hst_set_data(c, hst_relu(c, w), VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_SHAPE, "cannot become f32[1]");
    expect_elements(c, w, 1, 2);
}

static void an_earlier_view_keeps_its_elements_and_its_history(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 1, 2);
    hst_tensor *base = hst_clone(c, w);
    hst_tensor *view = hst_narrow(c, base, 0, 1, 1);
    hst_set_data(c, base, VECTOR(c, HST_F32, 10, 20));
    hst_mul_(c, base, VECTOR(c, HST_F32, 5, 5));
    expect_elements(c, view, 2);
    hst_relu_(c, view);
    expect_error(c, HST_ERR_GRADIENT, "given other elements");
    hst_backward(c, hst_sum(c, view));
    expect_elements(c, hst_grad(c, w), 0, 1);
}

static void step_with_gradient_one(hst_ctx *c, hst_optim *optim, hst_tensor *w) {
    hst_optim_backward_step(c, optim, hst_sum(c, w));
}

static void an_optimizer_follows_its_parameter(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 1, 2);
    hst_optim *optim = hst_optim_sgd(c, list_of(c, w), 1);
    hst_optim_set(c, optim, 0, "momentum", 0.5);
    step_with_gradient_one(c, optim, w);

    hst_set_data(c, w, VECTOR(c, HST_F16, 10, 20));
    step_with_gradient_one(c, optim, w);
    expect_elements(c, w, 10 - 1.5, 20 - 1.5);

    hst_set_data(c, w, VECTOR(c, HST_F16, 4, 5, 6));
    step_with_gradient_one(c, optim, w);
    expect_elements(c, w, 3, 4, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_leaf_shares_the_new_elements_and_keeps_its_gradient),
        CONTEXT_TEST(a_leaf_of_other_sizes_takes_no_gradient_from_an_old_graph),
        CONTEXT_TEST(a_gradient_limits_what_a_tensor_can_become),
        CONTEXT_TEST(an_earlier_view_keeps_its_elements_and_its_history),
        CONTEXT_TEST(an_optimizer_follows_its_parameter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
