#include "support/check.h"

#include <stdio.h>

/* What some observers saw, in order. */
struct log {
    char text[2000];
};

struct watcher {
    struct log *log;
    const char *name;
};

#define APPEND(log, ...)                                                                 \
    snprintf((log)->text + strlen((log)->text), sizeof(log)->text - strlen((log)->text), \
             __VA_ARGS__)

static bool is_op(const hst_call *call, const char *name) {
    return strcmp(hst_op_name(call->op), name) == 0;
}

static void log_before(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    const struct watcher *watcher = user;
    assert_true(hst_ok(c));
    assert_int_equal(*note, 0);
    assert_int_equal(call->result_count, 0);
    *note = watcher->name[0] + 1000 * call->depth;
    APPEND(watcher->log, "%s(%s ", watcher->name, hst_op_name(call->op));
}

static void log_after(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    const struct watcher *watcher = user;
    assert_true(hst_ok(c));
    assert_int_equal(*note, watcher->name[0] + 1000 * call->depth);
    APPEND(watcher->log, "%s)%s ", call->status == HST_OK ? "" : "!", watcher->name);
}

static hst_scope watch(hst_ctx *c, struct watcher *watcher) {
    return hst_observer_begin(c, log_before, log_after, watcher, NULL);
}

static void observers_nest_and_end_with_their_scopes(void **state) {
    hst_ctx *c = *state;
    struct log log = {""};
    struct watcher a = {&log, "a"}, b = {&log, "b"};
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_scope outer = watch(c, &a);
    hst_scope inner = watch(c, &b);
    hst_relu(c, x);
    hst_scope left = hst_scope_begin(c);
    hst_observer_leave(c);
    hst_neg(c, x);
    hst_scope_end(c, left);
    hst_abs(c, x);
    hst_scope_end(c, inner);
    hst_exp(c, x);
    hst_scope_end(c, outer);
    hst_log(c, x);
    assert_string_equal(log.text, "b(relu a(relu )a )b a(neg )a b(abs a(abs )a )b a(exp )a ");

    hst_observer_leave(c);
    expect_error(c, HST_ERR_STATE, "no observer");
    hst_scope_end(c, inner);
    expect_error(c, HST_ERR_STATE, "hst_observer_begin");
}

static void the_ops_of_a_composite_lie_within_it(void **state) {
    hst_ctx *c = *state;
    struct log log = {""};
    struct watcher a = {&log, "a"};
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    hst_scope scope = watch(c, &a);
    hst_reshape(c, x, SIZES(2, 1));
    hst_scope_end(c, scope);
    assert_string_equal(log.text, "a(reshape a(view )a )a ");
}

struct sighting {
    const char *op;
    hst_call call;
    hst_value arguments[3], result;
    char message[200];
};

static void keep_sighting(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    (void)c;
    (void)note;
    struct sighting *sighting = user;
    if (is_op(call, sighting->op)) {
        sighting->call = *call;
        assert_in_range(call->argument_count, 1, 3);
        memcpy(sighting->arguments, call->arguments, call->argument_count * sizeof(hst_value));
        sighting->result = call->result_count > 0 ? call->results[0] : (hst_value){0};
        snprintf(sighting->message, sizeof sighting->message, "%s", call->message);
    }
}

static void a_call_shows_its_arguments_as_given_and_its_results(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_leaf(c, random_tensor(c, HST_F16, SIZES(2, 3)));
    hst_tensor *weight = as_leaf(c, random_tensor(c, HST_F32, SIZES(4, 3)));
    struct sighting seen = {.op = "linear"};
    hst_scope scope = hst_observer_begin(c, NULL, keep_sighting, &seen, NULL);
    hst_autocast_begin(c, HST_BF16);
    hst_module_path_begin(c, "head");
    hst_tensor *y = hst_linear(c, x, weight, NULL);
    assert_int_equal(seen.call.size, sizeof(hst_call));
    assert_int_equal(seen.call.argument_count, 3);
    assert_ptr_equal(seen.arguments[0].as.tensor, x);
    assert_int_equal(seen.arguments[2].kind, HST_KIND_NONE);
    assert_ptr_equal(seen.result.as.tensor, y);
    assert_int_equal(seen.call.compute, HST_BF16);
    assert_string_equal(seen.call.module, "head");

    /* The dispatcher casts this one, and overwrites its own copy of the arguments. */
    seen.op = "exp";
    hst_exp(c, x);
    assert_ptr_equal(seen.arguments[0].as.tensor, x);
    assert_int_equal(seen.call.compute, HST_F32);

    seen.op = "add_.Tensor";
    hst_tensor *sum = VECTOR(c, HST_F16, 1);
    hst_add_(c, sum, VECTOR(c, HST_F32, 2));
    assert_int_equal(seen.arguments[2].as.integer, 1);
    assert_int_equal(seen.call.result_count, 1);
    assert_ptr_equal(seen.result.as.tensor, sum);
    hst_scope_end(c, scope);
}

static void use_ops_and_fail(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    keep_sighting(c, call, note, user);
    assert_non_null(hst_neg(c, call->arguments[0].as.tensor));
    hst_error_set(c, HST_ERR_CALLBACK, "the observer objects");
}

static void after_a_failure_a_callback_can_work_and_the_first_error_stays(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    struct sighting seen = {.op = "mm"};
    hst_scope scope = hst_observer_begin(c, NULL, use_ops_and_fail, &seen, NULL);
    assert_null(hst_mm(c, x, x));
    assert_int_equal(seen.call.status, HST_ERR_SHAPE);
    assert_int_equal(seen.call.result_count, 0);
    assert_string_equal(seen.message, hst_error_message(c));
    expect_error(c, HST_ERR_SHAPE, "f32[2]");

    seen.call.status = HST_OK;
    hst_mm(c, NULL, x);
    expect_error(c, HST_ERR_HANDLE, "NULL");
    assert_int_equal(seen.call.status, HST_OK);
    hst_scope_end(c, scope);
}

static void refuse(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    (void)note;
    (void)user;
    hst_error_set(c, HST_ERR_CALLBACK, hst_op_name(call->op));
}

static void a_failing_callback_fails_the_call_and_every_before_gets_its_after(void **state) {
    hst_ctx *c = *state;
    struct log log = {""};
    struct watcher a = {&log, "a"}, b = {&log, "b"};
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_scope scope = watch(c, &a);
    hst_observer_begin(c, refuse, NULL, NULL, NULL);
    watch(c, &b);
    hst_neg_(c, x);
    expect_error(c, HST_ERR_CALLBACK, "neg_");
    hst_scope_end(c, scope);
    expect_elements(c, x, 1);

    int64_t tensors = live_tensors();
    scope = watch(c, &a);
    hst_observer_begin(c, NULL, refuse, NULL, NULL);
    watch(c, &b);
    assert_null(hst_neg(c, x));
    assert_int_equal(live_tensors(), tensors);
    expect_error(c, HST_ERR_CALLBACK, "neg");
    hst_scope_end(c, scope);
    assert_string_equal(log.text, "b(neg_ !)b b(neg a(neg )a !)b ");
}

/* What a census does: it counts the results that are not finite, in ops. */
static void count_overflows(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    (void)note;
    assert_false(hst_grad_enabled(c));
    assert_int_equal(hst_autocast_dtype(c), HST_F32);
    bool is_filled = call->depth == 0 && call->results[0].kind == HST_KIND_TENSOR;
    if (is_filled) {
        hst_tensor *result = call->results[0].as.tensor;
        assert_int_equal(hst_tensor_dtype(c, hst_sum(c, hst_to(c, result, HST_F16))), HST_F16);
        *(int *)user += hst_item(c, hst_sum(c, hst_isinf(c, result))) > 0;
    }
}

static void a_callbacks_ops_are_not_observed_cast_or_recorded(void **state) {
    hst_ctx *c = *state;
    struct log log = {""};
    struct watcher a = {&log, "a"};
    int overflows = 0;
    hst_tensor *x = as_leaf(c, VECTOR(c, HST_F16, 300));
    hst_scope scope = watch(c, &a);
    hst_observer_begin(c, NULL, count_overflows, &overflows, NULL);
    hst_autocast_begin(c, HST_F16);
    int64_t tensors = live_tensors();
    hst_tensor *y = hst_mul(c, hst_neg(c, x), x);
    assert_true(hst_requires_grad(c, y));
    assert_int_equal(live_tensors(), tensors + 2);
    hst_scope_end(c, scope);
    assert_int_equal(overflows, 1);
    assert_string_equal(log.text, "a(neg )a a(mul.Tensor )a ");
}

static void run_model(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *model) {
    hst_tensor *x = hst_dropout(c, hst_list_tensor(c, inputs, 0), 0.5, true);
    hst_list_append_tensor(c, outputs, NULL, hst_forward(c, model, x));
}

static hst_list *train_two_steps(hst_ctx *c) {
    hst_seed(c, 3);
    hst_module *model = make_mlp(c, 5, 7, 2);
    hst_optim *optim = hst_optim_sgd(c, hst_module_parameters(c, model), 0.1);
    hst_list *inputs = list_of(c, random_tensor(c, HST_F32, SIZES(2, 5)));
    for (int step = 0; step < 2; step++) {
        hst_scope region = hst_autocast_begin(c, HST_BF16);
        hst_tensor *logits =
            hst_list_tensor(c, hst_recompute(c, run_model, inputs, model, NULL), 0);
        hst_optim_backward_step(c, optim, hst_cross_entropy(c, logits, VECTOR(c, HST_I64, 0, 1)));
        hst_scope_end(c, region);
    }
    return snapshot(c, model);
}

static void square_first_argument(hst_ctx *c, const hst_call *call, int64_t *note, void *calls) {
    (void)note;
    if (call->argument_count > 0 && call->arguments[0].kind == HST_KIND_TENSOR) {
        /* Even recorded, its saves must not count among those of a recomputed block. */
        hst_grad_mode_begin(c, call->phase == HST_PHASE_FORWARD);
        hst_mul(c, call->arguments[0].as.tensor, call->arguments[0].as.tensor);
        ++*(int *)calls;
    }
}

static void observing_changes_no_bit_of_training(void **state) {
    hst_ctx *c = *state;
    int calls = 0;
    hst_scope scope = hst_observer_begin(c, square_first_argument, NULL, &calls, NULL);
    hst_list *observed = hst_scope_return(c, scope, train_two_steps(c));
    expect_ok(c);
    assert_true(calls > 50);
    assert_true(all_same_bits(c, observed, train_two_steps(c)));
}

static void the_data_is_destroyed_once_when_its_last_holder_goes(void **state) {
    hst_ctx *c = *state;
    int destroyed = 0;
    hst_module *model = make_mlp(c, 2, 2, 2);
    hst_list *inputs = list_of(c, random_tensor(c, HST_F32, SIZES(1, 2)));
    hst_scope scope = hst_observer_begin(c, NULL, NULL, &destroyed, count_call);
    hst_scope_return(c, scope, hst_recompute(c, run_model, inputs, model, NULL));
    assert_int_equal(destroyed, 1);

    scope = hst_observer_begin(c, NULL, NULL, &destroyed, count_call);
    hst_observer_begin(c, NULL, NULL, &destroyed, count_call);
    hst_modes *modes = hst_scope_return(c, scope, hst_modes_capture(c));
    hst_ctx *other = hst_ctx_new();
    hst_modes_apply(other, modes);
    hst_drop(c, modes);
    assert_int_equal(destroyed, 1);
    hst_ctx_free(other);
    assert_int_equal(destroyed, 3);

    hst_error_set(c, HST_ERR_IO, "earlier");
    assert_int_equal(hst_observer_begin(c, NULL, NULL, &destroyed, count_call), 0);
    assert_int_equal(hst_observer_begin(NULL, NULL, NULL, &destroyed, count_call), 0);
    expect_error(c, HST_ERR_IO, "earlier");
    assert_int_equal(destroyed, 5);
}

static void observers_cannot_nest_without_end(void **state) {
    hst_ctx *c = *state;
    int destroyed = 0;
    hst_scope scope = hst_scope_begin(c);
    for (int i = 0; i < 200; i++) {
        hst_observer_begin(c, NULL, NULL, &destroyed, count_call);
    }
    expect_elements(c, hst_neg(c, VECTOR(c, HST_F32, 1)), -1);
    hst_observer_begin(c, NULL, NULL, &destroyed, count_call);
    expect_error(c, HST_ERR_STATE, "more than 200 deep");
    hst_scope_end(c, scope);
    assert_int_equal(destroyed, 201);
}

static void release_leaf(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    (void)c;
    (void)note;
    hst_tensor **leaf = user;
    if (is_op(call, "add_.Tensor")) {
        hst_release(*leaf);
        *leaf = NULL;
    }
}

/* A finalizer's thread can do this at any moment. */
static void a_leaf_that_goes_while_it_gathers_leaves_no_gradient(void **state) {
    hst_ctx *c = *state;
    int64_t before = hst_memory_read(HST_CPU, HST_MEMORY_LIVE_TENSORS);
    hst_scope outer = hst_scope_begin(c);
    hst_scope inner = hst_scope_begin(c);
    hst_tensor *leaf = hst_retain(VECTOR(c, HST_F32, 1));
    hst_set_requires_grad(c, leaf, true);
    hst_backward(c, hst_neg(c, leaf));
    hst_tensor *loss = hst_scope_return(c, inner, hst_neg(c, leaf));
    hst_observer_begin(c, release_leaf, NULL, &leaf, NULL);
    hst_backward(c, loss);
    hst_scope_end(c, outer);
    expect_ok(c);
    assert_null(leaf);
    assert_int_equal(hst_memory_read(HST_CPU, HST_MEMORY_LIVE_TENSORS), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(observers_nest_and_end_with_their_scopes),
        CONTEXT_TEST(the_ops_of_a_composite_lie_within_it),
        CONTEXT_TEST(a_call_shows_its_arguments_as_given_and_its_results),
        CONTEXT_TEST(after_a_failure_a_callback_can_work_and_the_first_error_stays),
        CONTEXT_TEST(a_failing_callback_fails_the_call_and_every_before_gets_its_after),
        CONTEXT_TEST(a_callbacks_ops_are_not_observed_cast_or_recorded),
        CONTEXT_TEST(observing_changes_no_bit_of_training),
        CONTEXT_TEST(the_data_is_destroyed_once_when_its_last_holder_goes),
        CONTEXT_TEST(observers_cannot_nest_without_end),
        CONTEXT_TEST(a_leaf_that_goes_while_it_gathers_leaves_no_gradient),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
