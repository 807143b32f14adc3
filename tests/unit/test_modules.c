/* The tree of modules, the stock ones, and a user's own. */
#include "support/check.h"

static void a_sequential_model_computes_its_layers_in_order(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, NULL, hst_nn_flatten(c));
    hst_module_add(c, model, NULL, make_mlp(c, 2, 2, 1));
    hst_tensor_write(c, hst_module_parameter(c, model, "1.fc1.weight"), VALUES(1, 2, -3, 0),
                     HST_F64);
    hst_tensor_write(c, hst_module_parameter(c, model, "1.fc1.bias"), VALUES(1, 1), HST_F64);
    hst_tensor_write(c, hst_module_parameter(c, model, "1.fc2.weight"), VALUES(10, 7), HST_F64);
    hst_tensor_write(c, hst_module_parameter(c, model, "1.fc2.bias"), VALUES(5), HST_F64);
    hst_tensor *x = hst_view(c, VECTOR(c, HST_F32, 1, 2), SIZES(1, 2, 1));
    expect_elements(c, hst_forward(c, model, x), 10 * (1 + 4 + 1) + 7 * 0 + 5);
    hst_forward(c, model, hst_zeros(c, SIZES(1, 3), HST_F32));
    expect_error(c, HST_ERR_SHAPE, "(in the linear module at 1.fc1)");
}

static void linear_weights_fill_the_range_that_pytorch_uses(void **state) {
    hst_ctx *c = *state;
    hst_nn_linear_options options;
    hst_nn_linear_options_init(&options, sizeof options);
    options.bias = false;
    hst_list *parameters = hst_module_parameters(c, hst_nn_linear_with(c, 64, 100, &options));
    assert_int_equal(hst_list_count(c, parameters), 1);
    const float *weights = hst_tensor_data(c, hst_list_find_tensor(c, parameters, "weight"));
    double largest = 0;
    for (int i = 0; i < 6400; i++) {
        largest = fmax(largest, fabs((double)weights[i]));
    }
    expect_near(largest, 0.124, 0.001);
}

static void a_shared_parameter_is_listed_once_under_its_first_path(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 2, 2, 2);
    hst_module_add(c, model, "again", hst_module_child(c, model, "fc1"));
    hst_module_add_parameter(c, model, "gain", VECTOR(c, HST_F32, 1));
    hst_list *parameters = hst_module_parameters(c, model);
    const char *names[] = {"gain", "fc1.weight", "fc1.bias", "fc2.weight", "fc2.bias"};
    assert_int_equal(hst_list_count(c, parameters), 5);
    for (int i = 0; i < 5; i++) {
        assert_string_equal(hst_list_name(c, parameters, i), names[i]);
        assert_true(hst_requires_grad(c, hst_list_tensor(c, parameters, i)));
    }
}

static void bad_names_and_cycles_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 2, 2, 2);
    hst_module_add(c, model, "fc1", hst_nn_relu(c));
    expect_error(c, HST_ERR_ARGUMENT, "already has a \"fc1\"");
    hst_module_add(c, model, "a.b", hst_nn_relu(c));
    expect_error(c, HST_ERR_ARGUMENT, "has a dot");
    hst_module_add(c, hst_module_child(c, model, "act"), "loop", model);
    expect_error(c, HST_ERR_ARGUMENT, "contain itself");
    hst_module_add_parameter(c, model, "count", VECTOR(c, HST_I64, 1));
    expect_error(c, HST_ERR_TYPE, "i64[1]");
    hst_module_parameter(c, model, "fc.weight");
    expect_error(c, HST_ERR_NOT_FOUND, "fc.weight");
}

static void two_heads(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                      void *user) {
    (void)user;
    hst_tensor *x = hst_list_tensor(c, inputs, 0);
    hst_list_append_tensor(c, outputs, "scaled",
                           hst_mul(c, x, hst_module_parameter(c, self, "gain")));
    hst_no_grad_begin(c); /* left open, for the call to end */
    hst_list_append_tensor(c, outputs, "total", hst_sum(c, x));
}

static void a_users_module_returns_a_list_and_is_destroyed_once(void **state) {
    hst_ctx *c = *state;
    int destroyed = 0;
    hst_module *module = hst_module_new(c, "heads", two_heads, &destroyed, count_call);
    hst_module_add_parameter(c, module, "gain", VECTOR(c, HST_F32, 3));
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    hst_list *outputs = hst_module_call(c, module, list_of(c, x));
    assert_true(hst_grad_enabled(c));
    expect_elements(c, hst_list_find_tensor(c, outputs, "scaled"), 3, 6);
    expect_elements(c, hst_list_find_tensor(c, outputs, "total"), 3);
    hst_forward(c, module, x);
    expect_error(c, HST_ERR_TYPE, "returned 2 values");
    hst_drop(c, module);
    assert_int_equal(destroyed, 1);
    hst_module_new(c, "heads", NULL, &destroyed, count_call);
    expect_error(c, HST_ERR_ARGUMENT, "forward is NULL");
    assert_int_equal(destroyed, 2);
}

static void end_scope_or_recurse(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                                 void *scope) {
    (void)outputs;
    hst_scope_end(c, *(hst_scope *)scope);
    hst_module_call(c, self, inputs);
}

static void a_callback_cannot_end_its_callers_scope_or_recurse_for_ever(void **state) {
    hst_ctx *c = *state;
    hst_scope scope = hst_scope_begin(c);
    hst_module *module = hst_module_new(c, "unruly", end_scope_or_recurse, &scope, NULL);
    assert_null(hst_module_call(c, module, hst_list_new(c)));
    expect_error(c, HST_ERR_STATE, "a callback cannot end");
    scope = 0;
    assert_null(hst_module_call(c, module, hst_list_new(c)));
    expect_error(c, HST_ERR_STATE, "nest more than");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_sequential_model_computes_its_layers_in_order),
        CONTEXT_TEST(linear_weights_fill_the_range_that_pytorch_uses),
        CONTEXT_TEST(a_shared_parameter_is_listed_once_under_its_first_path),
        CONTEXT_TEST(bad_names_and_cycles_are_refused),
        CONTEXT_TEST(a_users_module_returns_a_list_and_is_destroyed_once),
        CONTEXT_TEST(a_callback_cannot_end_its_callers_scope_or_recurse_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
