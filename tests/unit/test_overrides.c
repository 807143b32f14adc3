/* Overriding the kernels of built-in ops. */
#include "device/async_device.h"
#include "support/library.h"

static void every_form_of_an_op_honours_an_override_until_it_is_removed(void **state) {
    hst_ctx *c = *state;
    int destroyed = 0;
    hst_registration *override =
        add_boxed(c, hst_op_find(c, "neg"), "cpu", add_hundred, &destroyed, count_call);
    for (int extra = 100; extra >= 0; extra -= 100) {
        hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
        expect_elements(c, hst_neg(c, x), extra - 1, extra - 2);
        hst_tensor *out = VECTOR(c, HST_F32, 0);
        hst_neg_out(c, x, out);
        expect_elements(c, out, extra - 1, extra - 2);
        hst_list *made = hst_foreach_neg(c, (hst_tensor *[]){x, x}, 2);
        expect_elements(c, hst_list_tensor(c, made, 1), extra - 1, extra - 2);
        hst_neg_(c, x);
        expect_elements(c, x, extra - 1, extra - 2);
        hst_foreach_neg_(c, (hst_tensor *[]){x, out}, 2);
        expect_elements(c, out, 1, 2);
        assert_int_equal(hst_foreach_calls(c, HST_FOREACH_FAST), extra ? 0 : 2);

        assert_int_equal(destroyed, !extra);
        hst_registration_remove(c, override);
        assert_int_equal(destroyed, 1);
    }
}

static void an_overridden_op_keeps_its_checks_its_policy_and_its_derivative(void **state) {
    hst_ctx *c = *state;
    hst_registration *override = add_boxed(c, hst_op_find(c, "mm"), "cpu", add_hundred, NULL, NULL);
    hst_tensor *x = LEAF(c, 1, 2);
    hst_tensor *row = hst_view(c, x, SIZES(1, 2));
    hst_scope region = hst_autocast_begin(c, HST_F16);
    hst_tensor *y = hst_scope_return(c, region, hst_mm(c, row, hst_transpose(c, row, 0, 1)));
    assert_int_equal(hst_tensor_dtype(c, y), HST_F16);
    expect_elements(c, y, 105);
    hst_mm(c, row, row);
    expect_error(c, HST_ERR_SHAPE, "mm: ");
    hst_registration_remove(c, override);
    hst_backward(c, y);
    expect_elements(c, hst_grad(c, x), 2, 4);
}

static hst_status sevens(hst_kernel_call *call) {
    for (int64_t i = 0; i < call->results[0].sizes[0]; i++) {
        ((float *)call->results[0].data)[i] = 7;
    }
    return HST_OK;
}

static void overrides_stack_and_can_be_removed_in_any_order(void **state) {
    hst_ctx *c = *state;
    const hst_op *neg = hst_op_find(c, "neg");
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_kernel plain = {sizeof plain, "neg(Tensor self) -> Tensor", .run = sevens};
    hst_registration *bottom = hst_kernel_register(c, "cpu", &plain, NULL);
    hst_registration *middle = add_boxed(c, neg, "cpu", add_hundred, NULL, NULL);
    hst_registration *top = add_boxed(c, neg, "cpu", add_hundred, NULL, NULL);
    hst_registration *for_others = add_boxed(c, neg, NULL, add_hundred, NULL, NULL);
    expect_elements(c, hst_neg(c, x), 207);
    hst_registration_remove(c, middle);
    expect_elements(c, hst_neg(c, x), 107);
    hst_registration_remove(c, bottom);
    expect_elements(c, hst_neg(c, x), 99);
    hst_registration_remove(c, top);
    expect_elements(c, hst_neg(c, x), -1);
    hst_registration_remove(c, for_others);
}

struct successor {
    int destroyed; /* first, for count_call() */
    hst_registration *own, *next;
};

BOXED(replace_itself) {
    struct successor *successor = user;
    hst_registration_remove(c, successor->own);
    successor->next = hst_retain(add_boxed(c, op, "cpu", square_boxed, NULL, NULL));
    assert_int_equal(successor->destroyed, 0);
    return add_hundred(c, op, arguments, count, results, NULL);
}

static void a_kernel_that_is_removed_while_it_runs_finishes_on_what_was_underneath(void **state) {
    hst_ctx *c = *state;
    struct successor successor = {0};
    successor.own =
        add_boxed(c, hst_op_find(c, "neg"), "cpu", replace_itself, &successor, count_call);
    hst_tensor *x = VECTOR(c, HST_F32, 3);
    expect_elements(c, hst_neg(c, x), 97);
    assert_int_equal(successor.destroyed, 1);
    expect_elements(c, hst_neg(c, x), 9);
    hst_registration_remove(c, successor.next);
    hst_release(successor.next);
}

BOXED(refuse_negatives) {
    if (hst_item(c, arguments[0].as.tensor) < 0) {
        return hst_error_set(c, HST_ERR_CALLBACK, "negative");
    }
    return add_hundred(c, op, arguments, count, results, NULL);
}

BOXED(sum_up) {
    return hst_list_append_tensor(c, results, NULL, hst_sum(c, arguments[0].as.tensor));
}

static void an_override_that_fails_leaves_the_arguments_unchanged(void **state) {
    hst_ctx *c = *state;
    const hst_op *neg = hst_op_find(c, "neg");
    hst_registration *override = add_boxed(c, neg, "cpu", refuse_negatives, NULL, NULL);
    hst_tensor *tensors[] = {VECTOR(c, HST_F32, 1), VECTOR(c, HST_F32, -1)};
    hst_foreach_neg_(c, tensors, 2);
    hst_registration_remove(c, override);
    expect_error(c, HST_ERR_CALLBACK, "negative");
    expect_elements(c, tensors[0], 1);
    expect_elements(c, hst_neg(c, tensors[1]), 1);
    hst_registration_remove(c, NULL);
    expect_error(c, HST_ERR_HANDLE, "registration is NULL");

    override = add_boxed(c, neg, "cpu", sum_up, NULL, NULL);
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    assert_int_not_equal(hst_neg_(c, x), HST_OK);
    expect_error(c, hst_error(c), "f32[2]");
    expect_elements(c, x, 1, 2);
    hst_registration_remove(c, override);
}

BOXED(pass_through) {
    ++*(int *)user;
    return hst_op_call(c, op, arguments, count, NULL, 0);
}

static void the_copy_that_delivers_results_can_be_overridden_too(void **state) {
    hst_ctx *c = *state;
    hst_tensor *matrix = hst_view(c, VECTOR(c, HST_F32, 1, 2, 3, 4), SIZES(2, 2));
    hst_tensor *column = VECTOR(c, HST_F16, 8, 9);
    int copies = 0;
    hst_registration *override =
        add_boxed(c, hst_op_find(c, "copy_"), "cpu", pass_through, &copies, NULL);
    hst_copy_(c, hst_select(c, matrix, 1, 0), column);
    hst_registration_remove(c, override);
    expect_elements(c, matrix, 8, 2, 9, 4);
    assert_int_equal(copies, 1);
}

static void a_foreach_op_points_to_the_op_that_it_applies(void **state) {
    hst_ctx *c = *state;
    hst_kernel kernel = {sizeof kernel, "_foreach_neg(Tensor[] self) -> Tensor[]", .run = sevens};
    hst_kernel_register(c, "cpu", &kernel, NULL);
    expect_error(c, HST_ERR_UNSUPPORTED, "override neg");
}

static void a_registration_that_fails_runs_its_destructor_once(void **state) {
    hst_ctx *c = *state;
    static const struct {
        const char *backend, *signature;
        hst_status status;
        const char *message;
    } cases[] = {
        {"tpu", "neg(Tensor self) -> Tensor", HST_ERR_NOT_FOUND, "tpu"},
        {"cpu:0", "neg(Tensor self) -> Tensor", HST_ERR_ARGUMENT, "all the devices"},
        {"cpu", "nge(Tensor self) -> Tensor", HST_ERR_NOT_FOUND, "did you mean"},
        {"cpu", "neg(int self) -> Tensor", HST_ERR_ARGUMENT, "neg(Tensor self)"},
        {"cpu", "neg(Tensor self", HST_ERR_ARGUMENT, "column 16"},
        {"cpu", NULL, HST_ERR_ARGUMENT, "NULL"},
        {"cpu", "matmul(Tensor self, Tensor other) -> Tensor", HST_ERR_UNSUPPORTED, "no kernel"},
        {"cpu", "_foreach_neg(Tensor[] self) -> Tensor[]", HST_ERR_ARGUMENT, "no boxed kernel"},
    };
    int destroyed = 0, tried = 0;
    for (; tried < (int)(sizeof cases / sizeof *cases); tried++) {
        hst_kernel kernel = {sizeof kernel, cases[tried].signature, .boxed = add_hundred,
                             .user = &destroyed};
        assert_null(hst_kernel_register(c, cases[tried].backend, &kernel, count_call));
        expect_error(c, cases[tried].status, cases[tried].message);
    }
    const hst_op *neg = hst_op_find(c, "neg");
    hst_composite_register(c, neg, add_hundred, &destroyed, count_call);
    expect_error(c, HST_ERR_ARGUMENT, "neg is built in");
    hst_derivative_register(c, neg, NULL, square_backward, &destroyed, count_call);
    assert_null(add_boxed(c, neg, "cpu", add_hundred, &destroyed, count_call));
    expect_error(c, HST_ERR_ARGUMENT, "neg is built in");
    assert_null(add_boxed(NULL, neg, "cpu", add_hundred, &destroyed, count_call));
    assert_int_equal(destroyed, tried + 4);
    hst_kernel_register(c, "cpu", NULL, NULL);
    expect_error(c, HST_ERR_ARGUMENT, "kernel is NULL");
    expect_elements(c, hst_neg(c, VECTOR(c, HST_F32, 1)), -1);
}

static void an_override_serves_only_its_backend_and_may_sit_on_a_fallback(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_tensor *elsewhere[] = {hst_to_device(c, x, async_device(c, 1)),
                               hst_to_device(c, x, async_bare_device(c, 0))};
    for (int i = 0; i < 2; i++) {
        const char *backend = hst_device_backend(hst_tensor_device(c, elsewhere[i]));
        hst_registration *override =
            add_boxed(c, hst_op_find(c, "neg"), backend, add_hundred, NULL, NULL);
        expect_elements(c, hst_neg(c, x), -1);
        expect_elements(c, hst_neg(c, elsewhere[1 - i]), -1);
        expect_elements(c, hst_list_tensor(c, hst_foreach_neg(c, &elsewhere[i], 1), 0), 99);
        hst_registration_remove(c, override);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_form_of_an_op_honours_an_override_until_it_is_removed),
        CONTEXT_TEST(an_overridden_op_keeps_its_checks_its_policy_and_its_derivative),
        CONTEXT_TEST(overrides_stack_and_can_be_removed_in_any_order),
        CONTEXT_TEST(a_kernel_that_is_removed_while_it_runs_finishes_on_what_was_underneath),
        CONTEXT_TEST(an_override_that_fails_leaves_the_arguments_unchanged),
        CONTEXT_TEST(the_copy_that_delivers_results_can_be_overridden_too),
        CONTEXT_TEST(a_foreach_op_points_to_the_op_that_it_applies),
        CONTEXT_TEST(a_registration_that_fails_runs_its_destructor_once),
        CONTEXT_TEST(an_override_serves_only_its_backend_and_may_sit_on_a_fallback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
