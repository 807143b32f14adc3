/* Autograd's callbacks: hooks, users' functions and activation checkpoints. */
#include "support/check.h"

#include <halfstep/halfstep.h>

static void double_gradient(hst_ctx *c, hst_tensor *gradient, hst_list *replacement, void *user) {
    (void)user;
    hst_list_append_tensor(c, replacement, NULL, hst_mul_scalar(c, gradient, hst_int(2)));
}

static void note_first_element(hst_ctx *c, hst_tensor *gradient, hst_list *replacement,
                               void *seen) {
    (void)replacement;
    *(double *)seen = hst_item(c, hst_narrow(c, gradient, 0, 0, 1));
}

static void sum_gradient(hst_ctx *c, hst_tensor *gradient, hst_list *replacement, void *user) {
    (void)user;
    hst_list_append_tensor(c, replacement, NULL, hst_sum(c, gradient));
}

static void hooks_see_the_whole_gradient_in_order_and_can_replace_it(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2);
    hst_tensor *y = hst_mul_scalar(c, x, hst_int(3));
    double before = 0;
    double after = 0;
    hst_hook_add(c, y, note_first_element, &before, NULL);
    hst_hook_add(c, y, double_gradient, NULL, NULL);
    hst_hook_add(c, y, note_first_element, &after, NULL);
    hst_hook_add(c, x, double_gradient, NULL, NULL);
    hst_backward(c, hst_sum(c, hst_mul(c, y, y)));
    expect_near(before, 6, 0);
    expect_near(after, 12, 0);
    expect_elements(c, hst_grad(c, x), 72, 144);
}

static void a_hook_runs_though_the_leaf_below_it_is_gone(void **state) {
    hst_ctx *c = *state;
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *y = hst_scope_return(c, scope, hst_mul_scalar(c, LEAF(c, 1), hst_int(3)));
    double seen = 0;
    hst_hook_add(c, y, note_first_element, &seen, NULL);
    hst_backward(c, hst_mul(c, y, y));
    expect_near(seen, 6, 0);
}

static void a_hooks_data_is_freed_once_on_removal_on_failure_and_with_the_graph(void **state) {
    hst_ctx *c = *state;
    int freed = 0;
    hst_tensor *x = LEAF(c, 1);
    hst_hook_remove(c, hst_hook_add(c, x, double_gradient, &freed, count_call));
    assert_int_equal(freed, 1);
    hst_backward(c, x);
    expect_elements(c, hst_grad(c, x), 1);

    hst_hook_add(c, hst_detach(c, x), double_gradient, &freed, count_call);
    expect_error(c, HST_ERR_GRADIENT, "does not require a gradient");
    assert_int_equal(freed, 2);

    hst_scope scope = hst_scope_begin(c);
    hst_hook_add(c, hst_relu(c, x), double_gradient, &freed, count_call);
    hst_scope_end(c, scope);
    assert_int_equal(freed, 3);
}

static void a_hook_cannot_change_the_shape(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2);
    hst_hook_add(c, x, sum_gradient, NULL, NULL);
    hst_backward(c, hst_sum(c, x));
    expect_error(c, HST_ERR_SHAPE, "replaced a gradient of f32[2] with f32[]");
}

static void resize_and_drop_node(hst_ctx *c, hst_tensor *gradient, hst_list *replacement,
                                 void *leaf) {
    (void)gradient;
    (void)replacement;
    hst_set_data(c, leaf, VECTOR(c, HST_F32, 1, 2));
    hst_set_requires_grad(c, leaf, false);
    hst_set_data(c, leaf, VECTOR(c, HST_I64, 1, 2, 3));
}

static void a_hook_may_destroy_the_list_that_it_is_in(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1);
    double seen = 0;
    hst_scope scope = hst_scope_begin(c);
    hst_hook_add(c, x, resize_and_drop_node, x, NULL);
    hst_hook_add(c, x, note_first_element, &seen, NULL);
    hst_scope_end(c, scope);
    hst_backward(c, x);
    expect_elements(c, x, 1, 2, 3);
    expect_near(seen, 0, 0);
}

static void a_retained_gradient_is_that_of_the_latest_value_after_its_hooks(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, -2);
    hst_tensor *y = hst_mul_scalar(c, x, hst_int(3));
    hst_retain_grad(c, y);
    hst_retain_grad(c, y);
    hst_relu_(c, y);
    hst_hook_add(c, y, double_gradient, NULL, NULL);
    hst_backward(c, hst_sum(c, y));
    expect_elements(c, hst_grad(c, y), 2, 2);
    expect_elements(c, hst_grad(c, x), 6, 0);

    hst_retain_grad(c, hst_detach(c, x));
    expect_error(c, HST_ERR_GRADIENT, "does not require a gradient");
}

static void a_leaf_keeps_its_gradient_hooks_and_graphs_while_frozen(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1);
    hst_hook_add(c, x, double_gradient, NULL, NULL);
    hst_tensor *loss = hst_sum(c, x);
    hst_backward(c, loss);
    hst_set_requires_grad(c, x, false);
    hst_backward(c, loss);
    expect_elements(c, hst_grad(c, x), 2);
    hst_set_requires_grad(c, x, true);
    hst_backward(c, loss);
    expect_elements(c, hst_grad(c, x), 4);
}

static void cube_forward(hst_ctx *c, hst_list *inputs, hst_list *saved, hst_list *outputs,
                         void *user) {
    (void)user;
    hst_tensor *x = hst_list_tensor(c, inputs, 0);
    hst_list_append_tensor(c, saved, "x", x);
    hst_list_append_tensor(c, outputs, NULL, hst_mul(c, x, hst_mul(c, x, x)));
}

static void cube_backward(hst_ctx *c, hst_list *gradients, hst_list *saved, hst_list *outputs,
                          void *user) {
    (void)user;
    hst_tensor *x = hst_list_find_tensor(c, saved, "x");
    hst_tensor *slope = hst_mul_scalar(c, hst_mul(c, x, x), hst_int(3));
    hst_list_append_tensor(c, outputs, NULL, hst_mul(c, hst_list_tensor(c, gradients, 0), slope));
}

static void do_nothing(hst_ctx *c, hst_list *inputs, hst_list *saved, hst_list *outputs,
                       void *user) {
    (void)c;
    (void)inputs;
    (void)saved;
    (void)outputs;
    (void)user;
}

static void write_input(hst_ctx *c, hst_list *inputs, hst_list *saved, hst_list *outputs,
                        void *user) {
    hst_relu_(c, hst_list_tensor(c, inputs, 0));
    cube_forward(c, inputs, saved, outputs, user);
}

static hst_tensor *call(hst_ctx *c, hst_function_callback forward, hst_function_callback backward,
                        hst_tensor *x, int *freed) {
    return hst_list_tensor(
        c, hst_function_call(c, "cube", forward, backward, list_of(c, x), freed, count_call), 0);
}

static void a_users_function_has_first_and_second_derivatives(void **state) {
    hst_ctx *c = *state;
    int freed = 0;
    hst_tensor *x = LEAF(c, 2, -3);
    hst_tensor *y = call(c, cube_forward, cube_backward, x, &freed);
    expect_elements(c, y, 8, -27);

    hst_backward_options options = {
        .size = sizeof options, .create_graph = true, .inputs = &x, .inputs_count = 1};
    hst_tensor *slope = hst_list_tensor(c, hst_gradients(c, hst_sum(c, y), &options), 0);
    expect_elements(c, slope, 12, 27);
    hst_backward(c, hst_sum(c, slope));
    expect_elements(c, hst_grad(c, x), 12, -18);

    assert_int_equal(freed, 0);
    hst_backward(c, hst_sum(c, y));
    assert_int_equal(freed, 1);
}

static void a_faulty_function_is_named(void **state) {
    hst_ctx *c = *state;
    int freed = 0;
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *x = hst_relu(c, LEAF(c, 2));
    hst_backward(c, call(c, cube_forward, do_nothing, x, &freed));
    expect_error(c, HST_ERR_GRADIENT, "cube: backward gave 0 gradients for 1 inputs");

    hst_tensor *y = call(c, cube_forward, cube_backward, x, &freed);
    hst_mul_scalar_(c, x, hst_int(2));
    hst_backward(c, y);
    expect_error(c, HST_ERR_GRADIENT, "cube: backward needs a saved tensor");

    call(c, write_input, cube_backward, x, &freed);
    expect_error(c, HST_ERR_GRADIENT, "cube: forward wrote to an input");
    hst_scope_end(c, scope);
    assert_int_equal(freed, 3);
}

static void several_roots_add_their_gradients(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2);
    hst_tensor *y = hst_mul(c, x, x);
    hst_tensor *weights = VECTOR(c, HST_F32, 10, 100);
    hst_backward_options options = {
        .size = sizeof options, .more_roots = &y, .more_gradients = &weights, .more_count = 1};
    hst_backward_with(c, hst_sum(c, y), &options);
    expect_elements(c, hst_grad(c, x), 22, 404);
}

enum {
    BATCH = 64,
    WIDTH = 16,
    HIDDEN = 512,
};

/* The model with dropout and fresh noise, so that a second run must draw the same numbers. */
static void noisy_block(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *model) {
    hst_tensor *y = hst_dropout(c, hst_forward(c, model, hst_list_tensor(c, inputs, 0)), 0.5, true);
    hst_list_append_tensor(c, outputs, NULL,
                           hst_mul(c, y, random_tensor(c, HST_F32, SIZES(BATCH, WIDTH))));
}

static void nested_block(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *model) {
    hst_list *inner = hst_recompute(c, noisy_block, inputs, model, NULL);
    noisy_block(c, inner, outputs, model);
}

/* Runs the noisy block twice, under `depth` checkpoints, and returns the gradients and the next
 * random draw. `held` gets the bytes that forward left for backward. */
static hst_list *gradients_of_two_blocks(hst_ctx *c, hst_module *model, int depth, int64_t *held) {
    hst_seed(c, 3);
    hst_tensor *leaves[] = {as_leaf(c, random_tensor(c, HST_F32, SIZES(BATCH, WIDTH))),
                            hst_module_parameter(c, model, "fc1.weight")};
    int64_t before = live_bytes();
    hst_scope region = hst_autocast_begin(c, HST_BF16);
    hst_list *values = list_of(c, leaves[0]);
    for (int block = 0; block < 2 && depth < 2; block++) {
        hst_list *next =
            depth ? hst_recompute(c, noisy_block, values, model, NULL) : hst_list_new(c);
        if (!depth) {
            noisy_block(c, values, next, model);
        }
        values = next;
    }
    values = depth == 2 ? hst_recompute(c, nested_block, values, model, NULL) : values;
    hst_tensor *loss = hst_scope_return(c, region, hst_sum(c, hst_list_tensor(c, values, 0)));
    *held = live_bytes() - before;

    hst_backward_options options = {.size = sizeof options, .inputs = leaves, .inputs_count = 2};
    hst_list *gradients = hst_gradients(c, loss, &options);
    hst_list_append_tensor(c, gradients, NULL, random_tensor(c, HST_F32, SIZES(4)));
    return gradients;
}

static void recomputing_gives_the_same_bits_in_less_memory(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, WIDTH, HIDDEN, WIDTH);
    int64_t plain_bytes;
    hst_list *plain = gradients_of_two_blocks(c, model, 0, &plain_bytes);
    assert_true(plain_bytes >= 2 * BATCH * HIDDEN * 2);
    for (int depth = 1; depth <= 2; depth++) {
        int64_t bytes;
        hst_list *recomputed = gradients_of_two_blocks(c, model, depth, &bytes);
        expect_ok(c);
        assert_true(all_same_bits(c, recomputed, plain));
        assert_true(bytes <= BATCH * WIDTH * 4 + 256);
    }
}

static void growing_block(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *runs) {
    hst_tensor *y = hst_list_tensor(c, inputs, 0);
    ++*(int *)runs;
    for (int i = 0; i < *(int *)runs; i++) {
        y = hst_relu(c, y);
    }
    hst_list_append_tensor(c, outputs, NULL, y);
}

static void a_block_that_changes_or_whose_weights_change_is_an_error(void **state) {
    hst_ctx *c = *state;
    int runs = 0;
    hst_backward(
        c, hst_list_tensor(c, hst_recompute(c, growing_block, list_of(c, LEAF(c, 1)), &runs, NULL),
                           0));
    expect_error(c, HST_ERR_GRADIENT, "saved 1 tensors in forward but 2");

    hst_module *model = make_mlp(c, WIDTH, 4, WIDTH);
    hst_list *inputs = list_of(c, random_tensor(c, HST_F32, SIZES(BATCH, WIDTH)));
    hst_tensor *loss =
        hst_sum(c, hst_list_tensor(c, hst_recompute(c, noisy_block, inputs, model, NULL), 0));
    hst_fill_(c, hst_detach(c, hst_module_parameter(c, model, "fc2.weight")), hst_int(0));
    hst_backward(c, loss);
    expect_error(c, HST_ERR_GRADIENT, "backward needs weight");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(hooks_see_the_whole_gradient_in_order_and_can_replace_it),
        CONTEXT_TEST(a_hook_runs_though_the_leaf_below_it_is_gone),
        CONTEXT_TEST(a_hooks_data_is_freed_once_on_removal_on_failure_and_with_the_graph),
        CONTEXT_TEST(a_hook_cannot_change_the_shape),
        CONTEXT_TEST(a_hook_may_destroy_the_list_that_it_is_in),
        CONTEXT_TEST(a_retained_gradient_is_that_of_the_latest_value_after_its_hooks),
        CONTEXT_TEST(a_leaf_keeps_its_gradient_hooks_and_graphs_while_frozen),
        CONTEXT_TEST(a_users_function_has_first_and_second_derivatives),
        CONTEXT_TEST(a_faulty_function_is_named),
        CONTEXT_TEST(several_roots_add_their_gradients),
        CONTEXT_TEST(recomputing_gives_the_same_bits_in_less_memory),
        CONTEXT_TEST(a_block_that_changes_or_whose_weights_change_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
