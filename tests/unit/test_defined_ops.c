/* Calls of ops that were defined at run time: kernels, composites, derivatives and autocast. */
#include "device/async_device.h"
#include "support/library.h"

static const hst_op *define_boxed(hst_ctx *c, const char *schema, hst_boxed_function function) {
    const hst_op *op = hst_op_define(c, schema);
    add_boxed(c, op, NULL, function, NULL, NULL);
    return op;
}

/* Kernels */

/* Each of `parts` times sizes[1], plus the bias if there is one. */
BOXED(scale_parts) {
    for (int64_t i = 0; i < arguments[0].count; i++) {
        hst_tensor *part =
            hst_mul_scalar(c, arguments[0].as.tensors[i], hst_int(arguments[2].as.integers[1]));
        bool has_bias = arguments[1].kind != HST_KIND_NONE;
        hst_list_append_tensor(c, results, NULL,
                               has_bias ? hst_add(c, part, arguments[1].as.tensor) : part);
    }
    return hst_error(c);
}

static const char parts_schema[] =
    "t::parts(Tensor[] parts, Tensor? bias=None, int[2] sizes=3) -> Tensor[]";

static void defaults_optionals_and_lists_reach_a_kernel(void **state) {
    hst_ctx *c = *state;
    const hst_op *op = define_boxed(c, parts_schema, scale_parts);
    hst_tensor *tensors[] = {VECTOR(c, HST_F32, 1), VECTOR(c, HST_F32, 2)};
    hst_value parts = {HST_KIND_TENSORS, 2, .as.tensors = tensors};
    hst_list *made = hst_op_call_named(c, "t::parts", NAMED({NULL, parts}));
    expect_elements(c, hst_list_tensor(c, made, 1), 6);
    made = hst_op_call_named(c, "t::parts",
                             NAMED({NULL, parts}, {"sizes", {HST_KIND_INT, .as.integer = 5}},
                                   {"bias", TENSOR_VALUE(tensors[0])}));
    expect_elements(c, hst_list_tensor(c, made, 1), 11);
    hst_op_call_named(c, "t::parts", NAMED({NULL, TENSOR_VALUE(tensors[0])}));
    expect_error(c, HST_ERR_TYPE, "t::parts: parts must be a list of tensors");
    hst_op_undefine(c, op);
}

static hst_status vector_shape(hst_kernel_call *call) {
    const hst_array *x = call->arguments[0].as.array;
    if (x->rank != 1) {
        return (call->fail)(call, HST_ERR_SHAPE, "x must be a vector");
    }
    call->new_result(call, HST_F32, x->sizes, 1);
    return HST_OK;
}

static hst_status reverse(hst_kernel_call *call) {
    const hst_array *x = call->arguments[0].as.array;
    for (int64_t i = 0; i < x->sizes[0]; i++) {
        ((float *)call->results[0].data)[i] = ((float *)x->data)[x->sizes[0] - 1 - i];
    }
    ++*(int *)call->user;
    return HST_OK;
}

static void a_plain_kernel_runs_after_the_shape_function_on_contiguous_arrays(void **state) {
    hst_ctx *c = *state;
    hst_op_define_options options;
    hst_op_define_options_init(&options, sizeof options);
    options.shape = vector_shape;
    const hst_op *op = hst_op_define_with(c, "t::reverse(Tensor x) -> Tensor", &options);
    int runs = 0;
    hst_kernel kernel = {sizeof kernel, hst_op_signature(op), .run = reverse, .user = &runs};
    hst_kernel_register(c, "cpu", &kernel, NULL);

    hst_tensor *matrix = hst_view(c, VECTOR(c, HST_F32, 1, 2, 3, 4, 5, 6), SIZES(3, 2));
    expect_elements(c, call_on(c, op, hst_select(c, matrix, 1, 1)), 6, 4, 2);
    call_on(c, op, matrix);
    expect_error(c, HST_ERR_SHAPE, "t::reverse: x must be a vector");
    assert_int_equal(runs, 1);
    hst_kernel_register(c, NULL, &kernel, NULL);
    expect_error(c, HST_ERR_ARGUMENT, "a plain kernel needs a backend");
    hst_op_undefine(c, op);
}

static hst_status write_ones(hst_kernel_call *call) {
    const hst_array *x = call->arguments[0].as.array;
    for (int64_t i = 0; i < x->sizes[0]; i++) {
        ((float *)x->data)[i] = 1;
    }
    return HST_OK;
}

BOXED(write_behind_autograds_back) {
    *(float *)hst_tensor_data(c, arguments[0].as.tensor) = 1;
    return HST_OK;
}

static void what_a_kernel_writes_is_delivered_and_known_to_autograd(void **state) {
    hst_ctx *c = *state;
    const hst_op *op = hst_op_define(c, "t::ones_(Tensor(a!) self) -> Tensor(a!)");
    hst_kernel plain = {sizeof plain, hst_op_signature(op), .run = write_ones};
    hst_kernel_register(c, "cpu", &plain, NULL);
    for (int round = 0; round < 2; round++) {
        hst_tensor *whole = VECTOR(c, HST_F32, 5, 6, 7, 8);
        hst_tensor *loss = hst_sum(c, hst_mul(c, LEAF(c, 1), whole));
        hst_tensor *column = hst_select(c, hst_view(c, whole, SIZES(2, 2)), 1, 0);
        hst_op_call(c, op, &TENSOR_VALUE(round ? whole : column), 1, NULL, 0);
        expect_elements(c, whole, 1, 6, round ? 7 : 1, 8);
        hst_backward(c, loss);
        expect_error(c, HST_ERR_GRADIENT, "changed in place");
        add_boxed(c, op, "cpu", write_behind_autograds_back, NULL, NULL);
    }
    hst_tensor *leaf = LEAF(c, 5);
    hst_op_call(c, op, &TENSOR_VALUE(leaf), 1, NULL, 0);
    expect_error(c, HST_ERR_GRADIENT, "t::ones_: self requires a gradient");
    expect_elements(c, leaf, 5);
    hst_op_undefine(c, op);
}

BOXED(return_the_input_twice) {
    hst_list_append(c, results, NULL, &arguments[0]);
    return hst_list_append(c, results, NULL, &arguments[0]);
}

static void a_kernels_results_never_share_memory_with_anything(void **state) {
    hst_ctx *c = *state;
    const hst_op *op =
        define_boxed(c, "t::pair(Tensor x) -> (Tensor, Tensor)", return_the_input_twice);
    hst_tensor *x = VECTOR(c, HST_F32, 4);
    hst_list *made = hst_op_call_named(c, "t::pair", NAMED({NULL, TENSOR_VALUE(x)}));
    hst_zero_(c, hst_list_tensor(c, made, 0));
    expect_elements(c, hst_list_tensor(c, made, 1), 4);
    expect_elements(c, x, 4);
    hst_op_undefine(c, op);
}

BOXED(return_nothing) {
    return hst_error(c);
}

BOXED(return_a_number) {
    return hst_list_append(c, results, NULL, &(hst_value){HST_KIND_INT, .as.integer = 1});
}

BOXED(fail_with_a_message) {
    hst_list_append(c, results, NULL, &arguments[0]);
    hst_scope_begin(c);
    return hst_error_set(c, HST_ERR_CALLBACK, "no luck");
}

BOXED(fail_with_a_status) {
    (void)c;
    return HST_ERR_INDEX;
}

BOXED(write_an_input) {
    hst_zero_(c, arguments[0].as.tensor);
    return hst_list_append(c, results, NULL, &arguments[0]);
}

static void a_callback_that_fails_or_breaks_its_schema_leaves_the_op_usable(void **state) {
    hst_ctx *c = *state;
    static const struct {
        hst_boxed_function function;
        hst_status status;
        const char *message;
    } cases[] = {
        {return_nothing, HST_ERR_CALLBACK, "made 0 results"},
        {return_the_input_twice, HST_ERR_CALLBACK, "made 2 results"},
        {return_a_number, HST_ERR_CALLBACK, "no tensor"},
        {fail_with_a_message, HST_ERR_CALLBACK, "no luck"},
        {fail_with_a_status, HST_ERR_INDEX, "t::frail"},
        {write_an_input, HST_ERR_CALLBACK, "wrote x"},
    };
    const hst_op *op = hst_op_define(c, "t::frail(Tensor x) -> Tensor");
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        hst_boxed_function function = cases[i / 2].function;
        hst_registration *bad = i % 2 ? add_boxed(c, op, "cpu", function, NULL, NULL)
                                      : hst_composite_register(c, op, function, NULL, NULL);
        assert_null(call_on(c, op, VECTOR(c, HST_F32, 3)));
        expect_error(c, cases[i / 2].status, cases[i / 2].message);
        hst_registration_remove(c, bad);
    }
    add_boxed(c, op, "cpu", square_boxed, NULL, NULL);
    expect_elements(c, call_on(c, op, VECTOR(c, HST_F32, 3)), 9);
    hst_op_undefine(c, op);
}

BOXED(sum_by_halves) {
    hst_tensor *x = arguments[0].as.tensor;
    if (hst_tensor_count(c, x) == 1) {
        return hst_list_append_tensor(c, results, NULL, x);
    }
    hst_list *halves = hst_chunk(c, x, 2, 0);
    return hst_list_append_tensor(c, results, NULL,
                                  hst_add(c, call_on(c, op, hst_list_tensor(c, halves, 0)),
                                          call_on(c, op, hst_list_tensor(c, halves, 1))));
}

static void a_kernel_with_nothing_underneath_can_recurse_but_not_for_ever(void **state) {
    hst_ctx *c = *state;
    const hst_op *op = define_boxed(c, "t::total(Tensor x) -> Tensor", sum_by_halves);
    expect_elements(c, call_on(c, op, VECTOR(c, HST_F32, 1, 2, 3, 4, 5)), 15);
    hst_op_undefine(c, op);
    op = define_boxed(c, "t::endless(Tensor x) -> Tensor", add_hundred);
    call_on(c, op, VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_STATE, "nest more than");
    hst_op_undefine(c, op);
}

/* Derivatives */

static void a_derivative_in_ops_gives_second_derivatives(void **state) {
    hst_ctx *c = *state;
    const hst_op *op = define_boxed(c, "t::square(Tensor x) -> Tensor", square_boxed);
    hst_derivative_register(c, op, save_first, square_backward, NULL, NULL);
    hst_tensor *x = LEAF(c, 3);
    hst_backward_options options;
    hst_backward_options_init(&options, sizeof options);
    options.inputs = &x;
    options.inputs_count = 1;
    options.create_graph = true;
    hst_tensor *fourth_power = call_on(c, op, call_on(c, op, x));
    hst_tensor *slope = hst_list_tensor(c, hst_gradients(c, fourth_power, &options), 0);
    expect_elements(c, slope, 4 * 27);
    hst_backward(c, slope);
    expect_elements(c, hst_grad(c, x), 12 * 9);

    hst_tensor *inner = hst_clone(c, x);
    hst_tensor *y = call_on(c, op, inner);
    hst_neg_(c, inner);
    hst_backward(c, y);
    expect_error(c, HST_ERR_GRADIENT, "t::square: backward needs a saved tensor");
    hst_op_undefine(c, op);
}

static void backward_with_no_derivative_names_the_op(void **state) {
    hst_ctx *c = *state;
    const hst_op *op = define_boxed(c, "t::opaque(Tensor x) -> Tensor", square_boxed);
    hst_tensor *y = call_on(c, op, LEAF(c, 3));
    expect_elements(c, y, 9);
    hst_backward(c, y);
    expect_error(c, HST_ERR_GRADIENT, "t::opaque: it had no derivative");
    hst_op_undefine(c, op);
}

static void count_state(hst_ctx *c, hst_recorded_call *call, const hst_value *arguments,
                        int64_t count, hst_list *results, void *user) {
    save_first(c, call, arguments, count, results, user);
    call->state = (int *)user + 1;
    call->destroy_state = count_call;
}

static void a_graph_keeps_its_derivative_and_its_state_until_it_has_run(void **state) {
    hst_ctx *c = *state;
    int destroyed[2] = {0, 0};
    const hst_op *op = define_boxed(c, "t::kept(Tensor x) -> Tensor", square_boxed);
    hst_derivative_register(c, op, count_state, square_backward, destroyed, count_call);
    hst_tensor *x = LEAF(c, 3);
    hst_tensor *y = call_on(c, op, x);
    hst_op_undefine(c, op);
    assert_int_equal(destroyed[0] + destroyed[1], 0);
    hst_backward(c, y);
    expect_elements(c, hst_grad(c, x), 6);
    assert_true(destroyed[0] == 1 && destroyed[1] == 1);
}

/* Of t::parts, with its default sizes and no bias. */
static void parts_backward(hst_ctx *c, const hst_recorded_call *call, hst_list *incoming,
                           hst_list *gradients, void *user) {
    memcpy(user, call->wanted, call->input_count);
    for (int64_t i = 0; i < hst_list_count(c, incoming); i++) {
        hst_list_append_tensor(c, gradients, NULL,
                               hst_mul_scalar(c, hst_list_tensor(c, incoming, i), hst_int(3)));
    }
    hst_list_append(c, gradients, NULL, &(hst_value){0});
}

static void each_item_of_a_list_is_an_input_with_a_gradient(void **state) {
    hst_ctx *c = *state;
    bool wanted[4] = {false, true, false, true};
    const hst_op *op = define_boxed(c, parts_schema, scale_parts);
    hst_derivative_register(c, op, NULL, parts_backward, wanted, NULL);
    hst_tensor *tensors[] = {LEAF(c, 1), VECTOR(c, HST_F32, 2), LEAF(c, 3)};
    hst_value parts = {HST_KIND_TENSORS, 3, .as.tensors = tensors};
    hst_backward(c, hst_list_tensor(c, hst_op_call_named(c, "t::parts", NAMED({NULL, parts})), 2));
    expect_elements(c, hst_grad(c, tensors[0]), 0);
    expect_elements(c, hst_grad(c, tensors[2]), 3);
    assert_memory_equal(wanted, ((bool[]){true, false, true, false}), 4);

    hst_op_undefine(c, op);
    op = define_boxed(c, "t::miscount(Tensor x) -> Tensor", square_boxed);
    hst_derivative_register(c, op, NULL, parts_backward, wanted, NULL);
    hst_backward(c, call_on(c, op, tensors[0]));
    expect_error(c, HST_ERR_GRADIENT, "t::miscount: backward gave 2 gradients for 1 inputs");
    hst_op_undefine(c, op);
}

BOXED(negate) {
    return hst_list_append_tensor(c, results, NULL, hst_neg(c, arguments[0].as.tensor));
}

static void a_composite_gives_way_to_a_kernel_unless_only_it_has_a_gradient(void **state) {
    hst_ctx *c = *state;
    hst_tensor *constant = VECTOR(c, HST_F32, 3);
    hst_tensor *x = LEAF(c, 3);
    const hst_op *op = hst_op_define(c, "t::either(Tensor x) -> Tensor");
    hst_composite_register(c, op, negate, NULL, NULL);
    expect_elements(c, call_on(c, op, constant), -3);
    hst_registration *kernel = add_boxed(c, op, "cpu", square_boxed, NULL, NULL);
    expect_elements(c, call_on(c, op, constant), 9);
    hst_backward(c, call_on(c, op, x));
    expect_elements(c, hst_grad(c, x), -1);

    hst_derivative_register(c, op, save_first, square_backward, NULL, NULL);
    expect_elements(c, call_on(c, op, x), 9);
    hst_registration_remove(c, kernel);
    hst_tensor *y = call_on(c, op, x);
    expect_elements(c, y, -3);
    hst_backward(c, y);
    expect_elements(c, hst_grad(c, x), -1 + 6);
    hst_op_undefine(c, op);
}

/* Autocast and observers */

static hst_dtype type_in_region(hst_ctx *c, const hst_op *op, hst_policy *policy, hst_dtype given) {
    hst_scope region = hst_autocast_policy_begin(c, HST_F16, policy);
    hst_tensor *y = call_on(c, op, VECTOR(c, given, 3));
    hst_dtype dtype = y ? hst_tensor_dtype(c, y) : HST_DTYPE_NONE;
    hst_scope_end(c, region);
    return dtype;
}

static void a_region_obeys_the_policy_and_the_rules_that_name_the_op(void **state) {
    hst_ctx *c = *state;
    const hst_op *op = hst_op_define(c, "t::cast(Tensor x) -> Tensor");
    hst_policy *allowed = hst_policy_allow(c, hst_policy_new(c, HST_O1), "t::cast", NULL);
    hst_policy *denied = hst_policy_deny(c, hst_policy_new(c, HST_O1), "t::cast", NULL);
    hst_composite_register(c, op, negate, NULL, NULL);
    for (int round = 0; round < 2; round++) {
        hst_op_set_autocast(c, op, "follow");
        assert_int_equal(type_in_region(c, op, NULL, HST_F32), HST_F32);
        assert_int_equal(type_in_region(c, op, allowed, HST_F32), HST_F16);
        hst_op_set_autocast(c, op, "low");
        assert_int_equal(type_in_region(c, op, NULL, HST_F32), HST_F16);
        assert_int_equal(type_in_region(c, op, NULL, HST_F64), HST_F64);
        assert_int_equal(type_in_region(c, op, denied, HST_F16), HST_F32);
        hst_op_set_autocast(c, op, "f32");
        assert_int_equal(type_in_region(c, op, NULL, HST_BF16), HST_F32);
        hst_op_set_autocast(c, op, "refuse_f16");
        type_in_region(c, op, NULL, HST_F32);
        expect_error(c, HST_ERR_TYPE, "t::cast: it is not safe in an f16 region");
        add_boxed(c, op, NULL, square_boxed, NULL, NULL);
    }
    hst_policy_deny(c, allowed, "t::cats", NULL);
    expect_error(c, HST_ERR_ARGUMENT, "did you mean t::cast?");
    hst_op_undefine(c, op);
}

static void third_backward(hst_ctx *c, const hst_recorded_call *call, hst_list *incoming,
                           hst_list *gradients, void *user) {
    *(hst_dtype *)user = hst_tensor_dtype(c, hst_list_tensor(c, call->saved, 0));
    hst_tensor *wide = hst_to(c, hst_list_tensor(c, incoming, 0), HST_F32);
    hst_list_append_tensor(c, gradients, NULL, hst_div_scalar(c, wide, hst_int(3)));
}

static void a_low_op_saves_16_bits_and_its_f32_gradient_is_not_rounded(void **state) {
    hst_ctx *c = *state;
    hst_dtype saved = HST_DTYPE_NONE;
    const hst_op *op = define_boxed(c, "t::low(Tensor x) -> Tensor", square_boxed);
    hst_op_set_autocast(c, op, "low");
    hst_derivative_register(c, op, save_first, third_backward, &saved, NULL);
    hst_tensor *weight = LEAF(c, 3);
    hst_scope region = hst_autocast_begin(c, HST_BF16);
    hst_backward(c, hst_scope_return(c, region, call_on(c, op, weight)));
    assert_int_equal(saved, HST_BF16);
    expect_near(hst_item(c, hst_grad(c, weight)), 1.0 / 3, 1e-7);
    hst_op_undefine(c, op);
}

static void the_trace_sees_a_defined_op_and_the_ops_of_its_derivative(void **state) {
    hst_ctx *c = *state;
    const hst_op *op = define_boxed(c, "t::seen(Tensor x) -> Tensor", square_boxed);
    hst_derivative_register(c, op, save_first, square_backward, NULL, NULL);
    hst_tensor *x = LEAF(c, 3);
    hst_trace *trace = hst_trace_new(c, 100);
    hst_scope scope = hst_trace_begin(c, trace);
    hst_backward(c, call_on(c, op, x));
    hst_scope_end(c, scope);
    hst_op_undefine(c, op);

    assert_string_equal(hst_trace_at(c, trace, 0)->op, "t::seen");
    assert_int_equal(hst_trace_at(c, trace, 0)->compute, HST_F32);
    assert_string_equal(hst_trace_at(c, trace, 1)->op, "mul");
    assert_int_equal(hst_trace_at(c, trace, 1)->depth, 1);
    int in_derivative = 0;
    for (int64_t i = 0; i < hst_trace_count(c, trace); i++) {
        const hst_trace_record *record = hst_trace_at(c, trace, i);
        in_derivative +=
            record->depth == 0 && record->forward_op && strcmp(record->forward_op, "t::seen") == 0;
    }
    assert_int_equal(in_derivative, 2);
}

/* Devices */

static void each_backend_takes_its_own_kernel_or_the_one_for_all_or_its_fallback(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 1), bare = async_bare_device(c, 0);
    const hst_op *op = hst_op_define(c, "t::placed(Tensor x) -> Tensor");
    add_boxed(c, op, "cpu", square_boxed, NULL, NULL);
    hst_derivative_register(c, op, save_first, square_backward, NULL, NULL);
    hst_op_set_autocast(c, op, "low");
    hst_tensor *x = LEAF(c, 3);
    call_on(c, op, hst_to_device(c, x, device));
    expect_error(c, HST_ERR_UNSUPPORTED, "async:1 has no kernel for t::placed");

    hst_scope region = hst_autocast_begin(c, HST_F16);
    hst_tensor *y = hst_scope_return(c, region, call_on(c, op, hst_to_device(c, x, bare)));
    assert_int_equal(hst_cpu_fallback_calls(bare, op), 1);
    assert_int_equal(hst_tensor_dtype(c, y), HST_F16);
    hst_backward(c, y);
    expect_elements(c, hst_grad(c, x), 6);

    add_boxed(c, op, NULL, negate, NULL, NULL);
    add_boxed(c, op, "async", add_hundred, NULL, NULL);
    expect_elements(c, call_on(c, op, x), 9);
    expect_elements(c, call_on(c, op, hst_to_device(c, x, bare)), -3);
    y = call_on(c, op, hst_to_device(c, x, device));
    assert_int_equal(hst_tensor_device(c, y), device);
    expect_elements(c, y, 97);
    hst_op_undefine(c, op);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(defaults_optionals_and_lists_reach_a_kernel),
        CONTEXT_TEST(a_plain_kernel_runs_after_the_shape_function_on_contiguous_arrays),
        CONTEXT_TEST(what_a_kernel_writes_is_delivered_and_known_to_autograd),
        CONTEXT_TEST(a_kernels_results_never_share_memory_with_anything),
        CONTEXT_TEST(a_callback_that_fails_or_breaks_its_schema_leaves_the_op_usable),
        CONTEXT_TEST(a_kernel_with_nothing_underneath_can_recurse_but_not_for_ever),
        CONTEXT_TEST(a_derivative_in_ops_gives_second_derivatives),
        CONTEXT_TEST(backward_with_no_derivative_names_the_op),
        CONTEXT_TEST(a_graph_keeps_its_derivative_and_its_state_until_it_has_run),
        CONTEXT_TEST(each_item_of_a_list_is_an_input_with_a_gradient),
        CONTEXT_TEST(a_composite_gives_way_to_a_kernel_unless_only_it_has_a_gradient),
        CONTEXT_TEST(a_region_obeys_the_policy_and_the_rules_that_name_the_op),
        CONTEXT_TEST(a_low_op_saves_16_bits_and_its_f32_gradient_is_not_rounded),
        CONTEXT_TEST(the_trace_sees_a_defined_op_and_the_ops_of_its_derivative),
        CONTEXT_TEST(each_backend_takes_its_own_kernel_or_the_one_for_all_or_its_fallback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
