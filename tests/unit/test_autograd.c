/* Gradients: how they gather, what the graph keeps, and writes in place. */
#include "support/check.h"

#include <pthread.h>

static hst_backward_options defaults(void) {
    hst_backward_options options;
    hst_backward_options_init(&options, sizeof options);
    return options;
}

static hst_tensor *sum_of_squares(hst_ctx *c, hst_tensor *x) {
    return hst_sum(c, hst_mul(c, x, x));
}

static void gradients_add_up_over_uses_and_passes_without_sharing_memory(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2);
    hst_tensor *y = LEAF(c, 3, 4);
    hst_tensor *both = hst_add(c, x, y);
    hst_backward(c, sum_of_squares(c, both));
    hst_backward(c, sum_of_squares(c, x));
    expect_elements(c, hst_grad(c, x), 10, 16);
    expect_elements(c, hst_grad(c, y), 8, 12);
}

static void a_second_backward_needs_keep_graph(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 3);
    hst_tensor *loss = sum_of_squares(c, x);
    hst_backward_options options = defaults();
    options.keep_graph = true;
    hst_backward_with(c, loss, &options);
    hst_backward(c, loss);
    hst_backward(c, loss);
    expect_error(c, HST_ERR_GRADIENT, "mul: an earlier backward freed");
    expect_elements(c, hst_grad(c, x), 12);
}

static void the_root_needs_a_graph_and_one_element_or_a_gradient(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2);
    hst_backward(c, hst_sum(c, hst_detach(c, x)));
    expect_error(c, HST_ERR_GRADIENT, "does not require a gradient");
    hst_backward(c, x);
    expect_error(c, HST_ERR_SHAPE, "f32[2]");
    hst_backward_options options = defaults();
    options.gradient = VECTOR(c, HST_F32, 5, 7);
    hst_backward_with(c, x, &options);
    hst_backward_with(c, x, &options);
    expect_elements(c, hst_grad(c, x), 10, 14);
    expect_elements(c, options.gradient, 5, 7);
}

static void a_changed_saved_tensor_fails_backward_and_blocks_the_optimizer(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1);
    hst_optim *optim = hst_optim_adamw(c, list_of(c, x), 0.1);
    hst_tensor *factor = VECTOR(c, HST_F32, 2);
    hst_tensor *loss = hst_add(c, hst_mul(c, x, factor), x);
    hst_fill_(c, hst_detach(c, factor), hst_int(3));
    hst_backward(c, loss);
    expect_error(c, HST_ERR_GRADIENT, "mul: backward needs other, f32[1], but it was changed");
    hst_backward(c, hst_sum(c, x));
    hst_optim_step(c, optim);
    expect_error(c, HST_ERR_STATE, "clear the gradients");
    expect_elements(c, x, 1);
    hst_optim_zero_grad(c, optim);
    hst_optim_backward_step(c, optim, hst_sum(c, x));
    assert_int_equal(hst_optim_applied_steps(c, optim), 1);
}

static void a_leaf_is_written_only_with_recording_off(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2);
    hst_relu_(c, x);
    expect_error(c, HST_ERR_GRADIENT, "self is a leaf");
    hst_relu_(c, hst_narrow(c, x, 0, 0, 1));
    expect_error(c, HST_ERR_GRADIENT, "a view of a leaf");
    hst_relu_out(c, x, VECTOR(c, HST_F32, 0, 0));
    expect_error(c, HST_ERR_GRADIENT, "cannot be recorded");
    hst_no_grad_begin(c);
    hst_add_(c, x, x);
    expect_elements(c, x, 2, 4);
}

static void an_in_place_op_differentiates_with_the_old_values(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 2, 3);
    hst_tensor *y = hst_clone(c, x);
    hst_mul_(c, y, y);
    hst_backward(c, hst_sum(c, y));
    expect_elements(c, hst_grad(c, x), 4, 6);
}

/* The base becomes [[x0, w x1], [x2, w x3]], and the older view is its last row. */
static void a_write_through_a_view_reaches_the_base_and_older_views(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2, 3, 4);
    hst_tensor *w = LEAF(c, 10);
    hst_tensor *base = hst_clone(c, hst_view(c, x, SIZES(2, 2)));
    hst_tensor *older = hst_narrow(c, base, 0, 1, 1);
    hst_mul_(c, hst_narrow(c, hst_transpose(c, base, 0, 1), 0, 1, 1), w);
    hst_backward(c, hst_add(c, hst_sum(c, base), hst_sum(c, older)));
    expect_elements(c, hst_grad(c, x), 1, 10, 2, 20);
    expect_elements(c, hst_grad(c, w), 2 + 4 + 4);
}

static void a_constant_and_its_views_gain_a_gradient_from_a_write(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 5);
    hst_tensor *base = hst_zeros(c, SIZES(3), HST_F32);
    hst_tensor *repeated = hst_expand(c, base, SIZES(4, 3));
    hst_copy_(c, hst_narrow(c, base, 0, 1, 2), x);
    assert_true(hst_requires_grad(c, repeated));
    hst_backward(c, hst_sum(c, repeated));
    expect_elements(c, hst_grad(c, x), 8);
}

static void only_chosen_inputs_get_gradients(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 2);
    hst_tensor *y = LEAF(c, 3);
    hst_tensor *product = hst_mul(c, x, y);
    hst_tensor *loss = sum_of_squares(c, product);
    hst_backward_options options = defaults();
    options.keep_graph = true;
    options.inputs = (hst_tensor *[]){x, product, LEAF(c, 0)};
    options.inputs_count = 3;
    hst_list *gradients = hst_gradients(c, loss, &options);
    expect_elements(c, hst_list_tensor(c, gradients, 0), 36);
    expect_elements(c, hst_list_tensor(c, gradients, 1), 12);
    hst_list_tensor(c, gradients, 2);
    expect_error(c, HST_ERR_TYPE, "is none");
    hst_backward_with(c, loss, &options);
    expect_error(c, HST_ERR_GRADIENT, "inputs[1] is not a leaf");
    options.inputs_count = 1;
    hst_backward_with(c, loss, &options);
    expect_elements(c, hst_grad(c, x), 36);
    assert_null(hst_grad(c, y));
}

static void a_recorded_backward_gives_second_derivatives(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 2, -3);
    hst_backward_options options = defaults();
    options.create_graph = true;
    hst_backward_with(c, hst_sum(c, hst_mul(c, hst_mul(c, x, x), x)), &options);
    hst_tensor *first = hst_grad(c, x);
    expect_elements(c, first, 12, 27);
    hst_backward(c, hst_sum(c, first));
    expect_elements(c, hst_grad(c, x), 12 + 12, 27 - 18);
}

static void a_missing_derivative_is_an_error(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_leaf(c, hst_zeros(c, SIZES(1, 2), HST_F32));
    hst_backward_options options = defaults();
    options.create_graph = true;
    hst_backward_with(c, hst_sum(c, hst_scaled_dot_product_attention(c, x, x, x)), &options);
    hst_backward(c, hst_sum(c, hst_grad(c, x)));
    expect_error(c, HST_ERR_GRADIENT, "attention_backward: there is no derivative");
}

static void leaves_that_are_each_others_gradients_are_freed(void **state) {
    hst_ctx *c = *state;
    int64_t before = live_tensors();
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *x = LEAF(c, 1);
    hst_tensor *y = LEAF(c, 2);
    hst_tensor *z = LEAF(c, 3);
    hst_set_grad(c, x, y);
    hst_set_grad(c, y, x);
    hst_set_grad(c, z, hst_view(c, z, SIZES(1)));
    expect_elements(c, hst_grad(c, x), 2);
    hst_scope_end(c, scope);
    assert_int_equal(live_tensors(), before);
}

static void *run_a_deep_graph(void *context) {
    hst_ctx *c = context;
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *x = hst_ones(c, SIZES(1), HST_F32);
    hst_set_requires_grad(c, x, true);
    hst_tensor *y = hst_clone(c, x);
    for (int i = 0; i < 100000; i++) {
        hst_mul_scalar_(c, y, hst_int(i == 0 ? 3 : -1));
    }
    hst_backward(c, y);
    return hst_scope_return(c, scope, hst_grad(c, x));
}

/* The stack has 10 bytes for each op, and the smallest frame of a recursion takes 16. */
static void a_graph_deeper_than_the_stack_runs_and_is_freed(void **state) {
    hst_ctx *c = *state;
    pthread_attr_t small_stack;
    assert_int_equal(pthread_attr_init(&small_stack), 0);
    assert_int_equal(pthread_attr_setstacksize(&small_stack, 1 << 20), 0);
    pthread_t thread;
    void *gradient = NULL;
    assert_int_equal(pthread_create(&thread, &small_stack, run_a_deep_graph, c), 0);
    assert_int_equal(pthread_join(thread, &gradient), 0);
    pthread_attr_destroy(&small_stack);
    expect_elements(c, gradient, -3);
}

static void nodes_free_what_they_saved_once_they_have_run(void **state) {
    hst_ctx *c = *state;
    const int64_t bytes = 1 << 16;
    hst_tensor *x = as_leaf(c, random_tensor(c, HST_F32, SIZES(bytes / 4)));
    int64_t before = live_bytes();
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *loss = hst_scope_return(c, scope, hst_sum(c, hst_relu(c, hst_relu(c, x))));
    assert_int_equal((live_bytes() - before) / bytes, 2);
    hst_backward(c, loss);
    hst_set_grad(c, x, NULL);
    assert_int_equal((live_bytes() - before) / bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(gradients_add_up_over_uses_and_passes_without_sharing_memory),
        CONTEXT_TEST(a_second_backward_needs_keep_graph),
        CONTEXT_TEST(the_root_needs_a_graph_and_one_element_or_a_gradient),
        CONTEXT_TEST(a_changed_saved_tensor_fails_backward_and_blocks_the_optimizer),
        CONTEXT_TEST(a_leaf_is_written_only_with_recording_off),
        CONTEXT_TEST(an_in_place_op_differentiates_with_the_old_values),
        CONTEXT_TEST(a_write_through_a_view_reaches_the_base_and_older_views),
        CONTEXT_TEST(a_constant_and_its_views_gain_a_gradient_from_a_write),
        CONTEXT_TEST(only_chosen_inputs_get_gradients),
        CONTEXT_TEST(a_recorded_backward_gives_second_derivatives),
        CONTEXT_TEST(a_missing_derivative_is_an_error),
        CONTEXT_TEST(leaves_that_are_each_others_gradients_are_freed),
        CONTEXT_TEST(a_graph_deeper_than_the_stack_runs_and_is_freed),
        CONTEXT_TEST(nodes_free_what_they_saved_once_they_have_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
