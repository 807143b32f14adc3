/* Who owns a handle, and how errors, modes and options travel. */
#include "support/check.h"

static void escape_outlasts_one_scope_only(void **state) {
    hst_ctx *c = *state;
    int64_t before = live_tensors();
    hst_scope outer = hst_scope_begin(c);
    hst_scope inner = hst_scope_begin(c);
    VECTOR(c, HST_F32, 1);
    hst_tensor *kept = hst_scope_escape(c, VECTOR(c, HST_F32, 2));
    VECTOR(c, HST_F32, 3);
    hst_scope_end(c, inner);
    assert_int_equal(live_tensors(), before + 1);
    expect_elements(c, kept, 2);
    hst_scope_end(c, outer);
    assert_int_equal(live_tensors(), before);
    assert_null(hst_scope_escape(c, VECTOR(c, HST_F32, 1)));
    expect_error(c, HST_ERR_STATE, "hst_retain");
}

static void return_ends_the_scopes_left_open_inside(void **state) {
    hst_ctx *c = *state;
    int64_t before = live_tensors();
    hst_scope outer = hst_scope_begin(c);
    hst_scope region = hst_autocast_begin(c, HST_F16);
    VECTOR(c, HST_F32, 1);
    hst_no_grad_begin(c);
    expect_elements(c, hst_scope_return(c, outer, VECTOR(c, HST_F32, 2)), 2);
    assert_int_equal(live_tensors(), before + 1);
    assert_true(hst_grad_enabled(c));
    assert_int_equal(hst_autocast_dtype(c), HST_F32);
    hst_scope_end(c, region);
    expect_error(c, HST_ERR_STATE, "hst_autocast_begin has ended already");
    hst_scope_end(c, outer);
    expect_error(c, HST_ERR_STATE, "hst_scope_begin has ended already");
}

static void a_scope_of_another_context_is_refused(void **state) {
    hst_ctx *c = *state;
    hst_ctx *other = hst_ctx_new();
    hst_scope_begin(c);
    hst_scope_end(c, hst_scope_begin(other));
    hst_ctx_free(other);
    expect_error(c, HST_ERR_STATE, "not a scope of this context");
}

static void drop_frees_an_outer_handle_and_spares_the_rest(void **state) {
    hst_ctx *c = *state;
    hst_tensor *dropped = VECTOR(c, HST_F32, 1);
    hst_tensor *spared = VECTOR(c, HST_F32, 2);
    int64_t before = live_tensors();
    hst_scope scope = hst_scope_begin(c);
    VECTOR(c, HST_F32, 3);
    hst_drop(c, dropped);
    hst_scope_end(c, scope);
    assert_int_equal(live_tensors(), before - 1);
    expect_elements(c, spared, 2);
    hst_drop(c, dropped);
    expect_error(c, HST_ERR_HANDLE, "hst_drop");
}

static void an_unmanaged_scope_leaves_just_the_results_to_the_caller(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2);
    int64_t before = live_tensors();
    hst_scope scope = hst_unmanaged_begin(c);
    hst_list *list = list_of(c, x);
    hst_optim *adamw = hst_optim_adamw(c, list, 0.1);
    hst_scaler *scaler = hst_scaler_new(c);
    hst_optim *optim = hst_optim_scaled(c, adamw, scaler);
    hst_tensor *loss = hst_sum(c, x);
    hst_optim_backward_step(c, optim, loss);
    hst_scope_end(c, scope);
    expect_elements(c, loss, 3);
    void *handles[] = {list, adamw, scaler, optim, loss};
    for (size_t i = 0; i < sizeof handles / sizeof *handles; i++) {
        hst_release(handles[i]);
    }
    assert_int_equal(live_tensors(), before);
}

static void a_handle_used_after_its_scope_names_its_origin(void **state) {
    hst_ctx *c = *state;
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *dead = hst_relu(c, VECTOR(c, HST_F32, 1));
    hst_scope_end(c, scope);
    for (int i = 0; i < 100; i++) {
        VECTOR(c, HST_F32, 1);
    }
    assert_null(hst_retain(dead));
    assert_null(hst_sum(c, dead));
    expect_error(c, HST_ERR_HANDLE, "sum: self is a tensor, made by relu, that is used after");
    assert_null(hst_sum(c, (hst_tensor *)hst_list_new(c)));
    expect_error(c, HST_ERR_HANDLE, "must be a tensor, but is a list");
}

static void a_retained_graph_outlives_its_context(void **state) {
    hst_ctx *c = *state;
    hst_ctx *other = hst_ctx_new();
    hst_tensor *x = hst_retain(LEAF(other, 3));
    hst_tensor *square = hst_retain(hst_mul(other, x, x));
    hst_ctx_free(other);
    hst_backward(c, square);
    expect_elements(c, hst_grad(c, x), 6);
    hst_release(square);
    hst_release(x);
}

static void the_first_error_sticks_and_later_calls_do_nothing(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    hst_error_set(c, HST_ERR_CORRUPT, "first");
    assert_int_equal(hst_error_set(c, HST_ERR_IO, "second"), HST_ERR_CORRUPT);
    assert_int_equal(hst_fill_(c, x, hst_int(9)), HST_ERR_CORRUPT);
    assert_null(hst_relu(c, x));
    assert_int_equal(hst_scope_begin(c), 0);
    assert_int_equal(hst_tensor_count(c, x), 2);
    expect_error(c, HST_ERR_CORRUPT, "first");
    expect_elements(c, x, 1, 2);
}

static void call_with_null_handles(hst_ctx *c) {
    assert_null(hst_relu(c, NULL));
    assert_true(isnan(hst_item(c, NULL)));
    assert_int_equal(hst_tensor_size(c, NULL, 0), -1);
    assert_int_equal(hst_list_count(c, NULL), -1);
    assert_null(hst_forward(c, NULL, NULL));
    assert_null(hst_gradients(c, NULL, NULL));
    assert_null(hst_optim_adamw(c, NULL, 1));
    assert_null(hst_optim_scaled(c, NULL, NULL));
    assert_int_equal(hst_optim_applied_steps(c, NULL), -1);
    assert_int_equal(hst_optim_backward_step(c, NULL, NULL), hst_error(c));
    assert_int_equal(hst_scaler_update(c, NULL), hst_error(c));
    assert_null(hst_scope_return(c, 0, NULL));
    hst_drop(c, NULL);
}

static void null_handles_and_a_null_context_are_errors(void **state) {
    hst_ctx *c = *state;
    call_with_null_handles(c);
    expect_error(c, HST_ERR_HANDLE, "relu: self is NULL");
    call_with_null_handles(NULL);
    assert_null(make_mlp(NULL, 2, 2, 2));
    assert_null(hst_scaler_new(NULL));
    assert_null(hst_tensor_from(NULL, NULL, 0, HST_F32, SIZES(0)));
    assert_int_equal(hst_autocast_begin(NULL, HST_F16), 0);
    assert_int_equal(hst_seed(NULL, 1), HST_ERR_NO_MEMORY);
    expect_error(NULL, HST_ERR_NO_MEMORY, "the context is NULL");
}

static void captured_modes_hold_elsewhere_until_the_scope_ends(void **state) {
    hst_ctx *c = *state;
    hst_ctx *other = hst_ctx_new();
    hst_autocast_begin(other, HST_BF16);
    hst_no_grad_begin(other);
    hst_scope scope = hst_scope_begin(c);
    hst_modes_apply(c, hst_modes_capture(other));
    hst_ctx_free(other);
    assert_int_equal(hst_autocast_dtype(c), HST_BF16);
    assert_false(hst_grad_enabled(c));
    hst_scope_end(c, scope);
    assert_int_equal(hst_autocast_dtype(c), HST_F32);
    assert_true(hst_grad_enabled(c));
}

static void shorter_options_take_defaults_for_the_rest(void **state) {
    hst_ctx *c = *state;
    hst_scaler_options options = {.growth_factor = -1};
    hst_scaler_options_init(&options, offsetof(hst_scaler_options, growth_factor));
    expect_near(options.growth_factor, -1, 0);
    options.init_scale = 8;
    expect_near(hst_scaler_get_scale(c, hst_scaler_new_with(c, &options)), 8, 0);
    assert_null(hst_scaler_new_with(c, &(hst_scaler_options){0}));
    expect_error(c, HST_ERR_ARGUMENT, "_init");
}

static void longer_options_pass_unless_an_unknown_one_is_set(void **state) {
    hst_ctx *c = *state;
    struct {
        hst_scaler_options known;
        int64_t newer;
    } options = {.newer = 7};
    hst_scaler_options_init((void *)&options, sizeof options);
    assert_non_null(hst_scaler_new_with(c, (void *)&options));
    options.newer = 1;
    assert_null(hst_scaler_new_with(c, (void *)&options));
    expect_error(c, HST_ERR_UNSUPPORTED, "an option is set");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(escape_outlasts_one_scope_only),
        CONTEXT_TEST(return_ends_the_scopes_left_open_inside),
        CONTEXT_TEST(a_scope_of_another_context_is_refused),
        CONTEXT_TEST(drop_frees_an_outer_handle_and_spares_the_rest),
        CONTEXT_TEST(an_unmanaged_scope_leaves_just_the_results_to_the_caller),
        CONTEXT_TEST(a_handle_used_after_its_scope_names_its_origin),
        CONTEXT_TEST(a_retained_graph_outlives_its_context),
        CONTEXT_TEST(the_first_error_sticks_and_later_calls_do_nothing),
        CONTEXT_TEST(null_handles_and_a_null_context_are_errors),
        CONTEXT_TEST(captured_modes_hold_elsewhere_until_the_scope_ends),
        CONTEXT_TEST(shorter_options_take_defaults_for_the_rest),
        CONTEXT_TEST(longer_options_pass_unless_an_unknown_one_is_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
