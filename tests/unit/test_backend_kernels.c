/* What a backend's kernels are given, and what the core does round them. */
#include "support/queues.h"
#include "support/toy.h"

#define COUNT(array) ((int64_t)(sizeof(array) / sizeof *(array)))

/* The last call of `spy`. */
static struct {
    int calls;
    int64_t index, compute, argument_count;
    hst_array first, second, result;
} seen;

static hst_status spy(hst_kernel_call *call) {
    seen.calls++;
    seen.index = call->index;
    seen.compute = call->compute;
    seen.argument_count = call->argument_count;
    seen.first = *call->arguments[0].as.array;
    seen.second = *call->arguments[1].as.array;
    seen.result = call->results[0];
    return toy_run(call);
}

static int empties;

static hst_status empty(hst_kernel_call *call) {
    const hst_operand *size = &call->arguments[0];
    const hst_operand *dtype = &call->arguments[1];
    empties++;
    call->new_result(call, dtype->kind == HST_KIND_NONE ? HST_F32 : (hst_dtype)dtype->as.integer,
                     size->as.integers, size->count);
    return HST_OK;
}

static hst_tensor *empty_on(hst_ctx *c, hst_device device, const int64_t *sizes, int64_t rank) {
    hst_empty_options options;
    hst_empty_options_init(&options, sizeof options);
    options.device = device;
    return hst_empty_with(c, sizes, rank, HST_DTYPE_NONE, &options);
}

static void a_backend_with_only_empty_and_add_works(void **state) {
    hst_ctx *c = *state;
    hst_backend table = toy_table("least");
    table.kernels = (hst_kernel[]){
        TOY_KERNEL("empty(int[] size, *, ScalarType? dtype=None, Device? device=None) -> Tensor",
                   .run = empty),
        TOY_KERNEL(TOY_ADD, .run = spy)};
    table.kernel_count = 2;
    table.size = offsetof(hst_backend, fallback);
    hst_device device = hst_device_at(c, hst_backend_register(c, &table), 1);

    hst_tensor *a = empty_on(c, device, SIZES(5, 5));
    hst_tensor *b = hst_empty_like(c, a);
    hst_tensor *sum = hst_add(c, a, b);
    expect_ok(c);
    assert_int_equal(empties, 2);
    assert_int_equal(seen.calls, 1);
    assert_int_equal(seen.index, 1);
    assert_int_equal(hst_tensor_device(c, sum), device);
    assert_int_equal(hst_tensor_stride(c, hst_empty_like(c, hst_t(c, a)), 1), 5);

    hst_add(c, a, empty_on(c, device, SIZES(4)));
    expect_error(c, HST_ERR_SHAPE, "does not broadcast");
    hst_mul_(c, a, b);
    expect_error(c, HST_ERR_UNSUPPORTED, "the device least:1 has no kernel for mul.Tensor");
    hst_to_device(c, a, HST_CPU);
    expect_error(c, HST_ERR_UNSUPPORTED, "the backend least has no copy");
    assert_int_equal(seen.calls, 1);
}

static hst_device adder(hst_ctx *c) {
    return toy_device(c, "adder", &(hst_kernel)TOY_KERNEL(TOY_ADD, .run = spy), 1, NULL);
}

static void one_kernel_gets_forms_gradients_and_foreach(void **state) {
    hst_ctx *c = *state;
    hst_device device = adder(c);
    hst_tensor *x = VECTOR_ON(c, device, 1, 2);
    hst_tensor *out = empty_on(c, device, SIZES(0));
    hst_add_out(c, x, x, out);
    hst_add_(c, out, x);
    expect_elements(c, out, 3, 6);

    hst_tensor *list[] = {out, VECTOR_ON(c, device, 10)};
    hst_foreach_add_(c, list, 2, (hst_tensor *[]){x, VECTOR_ON(c, device, 5)}, 2);
    expect_elements(c, list[0], 4, 8);
    expect_elements(c, list[1], 15);
    assert_int_equal(hst_foreach_calls(c, HST_FOREACH_SLOW), 1);

    hst_tensor *sum = hst_add(c, as_leaf(c, x), x);
    hst_backward_options options;
    hst_backward_options_init(&options, sizeof options);
    options.gradient = VECTOR_ON(c, device, 1, 10);
    hst_backward_with(c, sum, &options);
    expect_elements(c, hst_grad(c, x), 2, 20);
}

static void a_simple_kernel_gets_one_size_one_type_and_no_gaps(void **state) {
    hst_ctx *c = *state;
    hst_device device =
        toy_device(c, "simple", &(hst_kernel)TOY_KERNEL(TOY_ADD, .run = spy), 1, hst_cpu_fallback);
    hst_tensor *x = hst_t(c, hst_view(c, VECTOR_ON(c, device, 1, 2, 3, 4, 5, 6), SIZES(2, 3)));
    hst_tensor *half = hst_to_device(c, VECTOR(c, HST_F16, 10, 20), device);
    expect_elements(c, hst_add(c, x, half), 11, 24, 12, 25, 13, 26);
    const hst_array *arrays[] = {&seen.first, &seen.second, &seen.result};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(arrays[i]->dtype, HST_F32);
        assert_int_equal(arrays[i]->sizes[0], 3);
        assert_int_equal(arrays[i]->strides[0], 2);
        assert_int_equal(arrays[i]->strides[1], 1);
    }
    hst_add_(c, half, VECTOR_ON(c, device, 1, 2));
    assert_int_equal(seen.result.dtype, HST_F32);
    expect_elements(c, half, 11, 22);
    hst_add_(c, x, half);
    expect_elements(c, x, 12, 26, 13, 27, 14, 28);

    /* Rounded to f16 first, the addend would be 2^-11, and the tie would go down to 1. */
    hst_tensor *addend = hst_full(c, NULL, 0, hst_float(0x1p-11 + 0x1p-23), HST_F32);
    hst_tensor *sum = hst_add(c, hst_to_device(c, VECTOR(c, HST_F16, 1), device), addend);
    assert_int_equal(hst_tensor_dtype(c, sum), HST_F16);
    expect_elements(c, sum, 1 + 0x1p-10);
}

static void a_kernel_that_copes_gets_the_tensors_as_they_are(void **state) {
    hst_ctx *c = *state;
    const hst_kernel kernels[] = {
        TOY_KERNEL(TOY_ADD, .run = spy, .strided = HST_ALL_STRIDED, .promotes = 1),
        TOY_KERNEL("mm(Tensor self, Tensor mat2) -> Tensor", .run = spy, .strided = 3,
                   .converts = 1)};
    hst_device device = toy_device(c, "able", kernels, COUNT(kernels), NULL);
    hst_tensor *x = hst_t(c, hst_view(c, VECTOR_ON(c, device, 1, 2, 3, 4), SIZES(2, 2)));
    hst_tensor *half = hst_to_device(c, VECTOR(c, HST_F16, 10, 20), device);
    expect_elements(c, hst_add(c, x, half), 11, 23, 12, 24);
    assert_int_equal(seen.first.strides[0], 1);
    assert_int_equal(seen.second.strides[0], 0);
    assert_int_equal(seen.second.dtype, HST_F16);

    hst_autocast_begin(c, HST_BF16);
    expect_elements(c, hst_mm(c, x, x), 7, 15, 10, 22);
    assert_int_equal(seen.first.dtype, HST_F32);
    assert_int_equal(seen.compute, HST_BF16);
    assert_int_equal(seen.result.dtype, HST_BF16);
}

static void autocast_casts_for_a_kernel_that_does_not_convert(void **state) {
    hst_ctx *c = *state;
    hst_kernel mm = TOY_KERNEL("mm(Tensor self, Tensor mat2) -> Tensor", .run = spy);
    hst_tensor *x =
        hst_view(c, VECTOR_ON(c, toy_device(c, "casting", &mm, 1, hst_cpu_fallback), 1, 2, 3, 4),
                 SIZES(2, 2));
    hst_autocast_begin(c, HST_F16);
    expect_elements(c, hst_mm(c, x, x), 7, 10, 15, 22);
    assert_int_equal(seen.first.dtype, HST_F16);
}

static hst_status add_without_alpha(hst_kernel_call *call) {
    seen.argument_count = call->argument_count;
    *(float *)toy_reach(call->results[0].data) =
        *(float *)toy_reach(call->arguments[0].as.array->data) +
        *(float *)toy_reach(call->arguments[1].as.array->data);
    return HST_OK;
}

static void a_later_argument_is_dropped_only_at_its_default(void **state) {
    hst_ctx *c = *state;
    hst_kernel old =
        TOY_KERNEL("add.Tensor(Tensor self, Tensor other) -> Tensor", .run = add_without_alpha);
    hst_tensor *x = VECTOR_ON(c, toy_device(c, "dated", &old, 1, NULL), 3);
    expect_elements(c, hst_add(c, x, x), 6);
    assert_int_equal(seen.argument_count, 2);

    hst_scalar alpha = hst_float(1);
    hst_add_options options;
    hst_add_options_init(&options, sizeof options);
    options.alpha = &alpha;
    expect_elements(c, hst_add_with(c, x, x, &options), 6);
    alpha = hst_int(2);
    hst_add_with_(c, x, x, &options);
    expect_error(c, HST_ERR_UNSUPPORTED, "written without alpha");
    expect_elements(c, x, 3);
}

/* Gives 7s, which no expansion would. */
static hst_status sevens_like(hst_kernel_call *call) {
    const hst_array *self = call->arguments[0].as.array;
    const hst_array *result = call->new_result(call, HST_F32, self->sizes, self->rank);
    for (int64_t i = 0; result && i < result->sizes[0]; i++) {
        ((float *)toy_reach(result->data))[i] = 7;
    }
    return HST_OK;
}

static void a_composite_takes_a_kernel_unless_it_needs_its_expansion(void **state) {
    hst_ctx *c = *state;
    const hst_kernel kernels[] = {
        TOY_KERNEL(hst_op_signature(hst_op_find(c, "masked_select")), .run = sevens_like),
        TOY_KERNEL("clone(Tensor self) -> Tensor", .run = sevens_like)};
    hst_device device = toy_device(c, "fused", kernels, COUNT(kernels), hst_cpu_fallback);
    hst_tensor *x = VECTOR_ON(c, device, 1, 2);
    hst_tensor *mask = hst_to_device(c, VECTOR(c, HST_BOOL, 0, 1), device);
    expect_elements(c, hst_masked_select(c, x, mask), 7, 7);
    hst_scope region = hst_autocast_begin(c, HST_F16);
    expect_elements(c, hst_masked_select(c, x, mask), 2);
    hst_scope_end(c, region);

    hst_tensor *picked = hst_masked_select(c, as_leaf(c, x), mask);
    expect_elements(c, picked, 2);
    /* clone has a derivative of its own, so its kernel serves here too. */
    hst_tensor *cloned = hst_clone(c, x);
    expect_elements(c, cloned, 7, 7);
    assert_true(hst_requires_grad(c, picked) && hst_requires_grad(c, cloned));
    hst_no_grad_begin(c);
    expect_elements(c, hst_masked_select(c, x, mask), 7, 7);
}

static hst_status negate_lists(hst_kernel_call *call) {
    float *sign = call->scratch(call, sizeof *sign);
    *(float *)toy_reach(sign) = -1;
    assert_int_equal(call->result_count, call->arguments[0].count);
    for (int64_t place = 0; place < call->result_count; place++) {
        *(float *)toy_reach(call->results[place].data) =
            *(float *)toy_reach(sign) *
            *(float *)toy_reach(call->arguments[0].as.array[place].data);
    }
    return HST_OK;
}

static void a_foreach_kernel_is_the_fast_route(void **state) {
    hst_ctx *c = *state;
    hst_kernel neg = TOY_KERNEL("_foreach_neg(Tensor[] self) -> Tensor[]", .run = negate_lists);
    hst_device device = toy_device(c, "batched", &neg, 1, NULL);
    hst_tensor *list[] = {VECTOR_ON(c, device, 1), VECTOR_ON(c, device, 2)};
    expect_elements(c, hst_list_tensor(c, hst_foreach_neg(c, list, 2), 1), -2);
    hst_foreach_neg_(c, list, 2);
    expect_elements(c, list[0], -1);
    assert_int_equal(hst_foreach_calls(c, HST_FOREACH_FAST), 2);
}

static void a_kernel_draws_what_the_cpu_would(void **state) {
    hst_ctx *c = *state;
    hst_kernel uniform = TOY_KERNEL(hst_op_signature(hst_op_find(c, "uniform_")), .run = toy_run);
    hst_tensor *x = empty_on(c, toy_device(c, "drawing", &uniform, 1, NULL), SIZES(9));
    hst_ctx *other = hst_ctx_new();
    hst_tensor *wanted = hst_empty(other, SIZES(9), HST_F32);
    for (int i = 0; i < 2; i++) {
        hst_uniform_(c, x, 0, 1);
        hst_uniform_(other, wanted, 0, 1);
        assert_true(same_bits(c, hst_to_device(c, x, HST_CPU), wanted));
    }
    hst_ctx_free(other);
}

static hst_status note_stream(hst_kernel_call *call) {
    *(hst_operand *)call->user = call->arguments[1];
    return HST_OK;
}

static void a_kernel_sees_the_backends_own_stream(void **state) {
    hst_ctx *c = *state;
    static hst_operand noted;
    hst_kernel record = TOY_KERNEL("record_stream(Tensor self, Stream stream) -> ()",
                                   .run = note_stream, .user = &noted);
    hst_device device = toy_device(c, "recording", &record, 1, NULL);
    hst_record_stream(c, VECTOR_ON(c, device, 1), hst_default_stream(c, device));
    assert_int_equal(noted.kind, HST_KIND_STREAM);
    assert_int_equal(noted.count, 1);
    assert_null(noted.as.stream);
    hst_record_stream(c, VECTOR_ON(c, device, 1), hst_default_stream(c, HST_CPU));
    assert_int_equal(noted.kind, HST_KIND_NONE);
}

static hst_status complain(hst_kernel_call *call) {
    return (call->fail)(call, HST_ERR_TYPE, "100%s no");
}

static hst_status shrug(hst_kernel_call *call) {
    (void)call;
    return HST_ERR_DEVICE;
}

static hst_status idle(hst_kernel_call *call) {
    (void)call;
    return HST_OK;
}

static hst_status overreach(hst_kernel_call *call) {
    return call->new_result(call, HST_F32, NULL, 0) ? HST_OK : HST_ERR_STATE;
}

static void callbacks_that_fail_are_reported(void **state) {
    hst_ctx *c = *state;
    const hst_kernel kernels[] = {TOY_KERNEL("neg(Tensor self) -> Tensor", .run = complain),
                                  TOY_KERNEL("abs(Tensor self) -> Tensor", .run = shrug),
                                  TOY_KERNEL("exp(Tensor self) -> Tensor", .run = overreach),
                                  TOY_KERNEL("clone(Tensor self) -> Tensor", .run = idle)};
    hst_device device = toy_device(c, "broken", kernels, COUNT(kernels), NULL);
    hst_tensor *x = VECTOR_ON(c, device, 1, 2);
    assert_null(hst_neg(c, x));
    expect_error(c, HST_ERR_TYPE, "neg: 100%s no");
    hst_abs_(c, x);
    expect_error(c, HST_ERR_DEVICE, "the kernel of broken:1 failed");
    hst_exp(c, x);
    expect_error(c, HST_ERR_STATE, "has them all");
    hst_clone(c, x);
    expect_error(c, HST_ERR_CALLBACK, "made 0 results, not 1");

    toy_state.allocate_status = HST_ERR_DEVICE;
    empty_on(c, device, SIZES(100000));
    expect_error(c, HST_ERR_DEVICE, "broken:1: the cable is loose");
    toy_state.copy_status = HST_ERR_DEVICE;
    hst_to_device(c, x, HST_CPU);
    expect_error(c, HST_ERR_DEVICE, "broken:1: the cable is loose");
    expect_elements(c, x, 1, 2);
}

/* Gives the tensor at `user`, whatever is asked. */
static hst_status give(hst_ctx *c, const hst_op *op, const hst_value *arguments, int64_t count,
                       hst_list *results, void *user) {
    (void)op, (void)arguments, (void)count;
    hst_tensor *gift = *(hst_tensor **)user;
    return gift ? hst_list_append_tensor(c, results, NULL, gift) : HST_OK;
}

static void what_a_boxed_kernel_makes_is_checked_and_shares_nothing(void **state) {
    hst_ctx *c = *state;
    static hst_tensor *gift;
    hst_kernel neg = TOY_KERNEL("neg(Tensor self) -> Tensor", .boxed = give, .user = &gift);
    hst_device device = toy_device(c, "giving", &neg, 1, NULL);
    hst_tensor *x = VECTOR_ON(c, device, 1, 2);
    hst_neg(c, x);
    expect_error(c, HST_ERR_CALLBACK, "made 0 results");
    gift = VECTOR(c, HST_F32, 8, 9);
    hst_neg(c, x);
    expect_error(c, HST_ERR_CALLBACK, "a result that is on cpu");
    gift = VECTOR_ON(c, device, 8);
    hst_neg_(c, x);
    expect_error(c, HST_ERR_CALLBACK, "made f32[1], but the result is f32[2]");

    gift = VECTOR_ON(c, device, 8, 9);
    hst_tensor *result = hst_neg(c, x);
    hst_copy_(c, result, x);
    expect_elements(c, gift, 8, 9);
    hst_neg_(c, x);
    expect_elements(c, x, 8, 9);
}

static void tensors_on_different_devices_are_refused_but_for_numbers(void **state) {
    hst_ctx *c = *state;
    hst_device device =
        toy_device(c, "simple", &(hst_kernel)TOY_KERNEL(TOY_ADD, .run = spy), 1, hst_cpu_fallback);
    hst_tensor *x = VECTOR_ON(c, device, 1, 2);
    hst_add(c, x, VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_ARGUMENT, "self is on simple:1 and other is on cpu");
    hst_add(c, VECTOR_ON(c, hst_device_at(c, device, 0), 1, 2), x);
    expect_error(c, HST_ERR_ARGUMENT, "self is on simple:0 and other is on simple:1");

    hst_tensor *number = hst_full(c, NULL, 0, hst_float(3), HST_F64);
    hst_add_(c, number, hst_select(c, x, 0, 0));
    expect_error(c, HST_ERR_ARGUMENT, "one device");
    hst_stack(c, (hst_tensor *[]){hst_select(c, x, 0, 0), number}, 2, 0);
    expect_error(c, HST_ERR_ARGUMENT, "another of them is on cpu");

    hst_tensor *product = hst_mul(c, as_leaf(c, number), x);
    assert_int_equal(hst_tensor_device(c, product), device);
    assert_int_equal(hst_tensor_dtype(c, product), HST_F32);
    expect_elements(c, product, 3, 6);
    hst_backward(c, hst_sum(c, product));
    assert_int_equal(hst_tensor_device(c, hst_grad(c, number)), HST_CPU);
    expect_elements(c, hst_grad(c, number), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_backend_with_only_empty_and_add_works),
        CONTEXT_TEST(one_kernel_gets_forms_gradients_and_foreach),
        CONTEXT_TEST(a_simple_kernel_gets_one_size_one_type_and_no_gaps),
        CONTEXT_TEST(a_kernel_that_copes_gets_the_tensors_as_they_are),
        CONTEXT_TEST(autocast_casts_for_a_kernel_that_does_not_convert),
        CONTEXT_TEST(a_later_argument_is_dropped_only_at_its_default),
        CONTEXT_TEST(a_composite_takes_a_kernel_unless_it_needs_its_expansion),
        CONTEXT_TEST(a_foreach_kernel_is_the_fast_route),
        CONTEXT_TEST(a_kernel_draws_what_the_cpu_would),
        CONTEXT_TEST(a_kernel_sees_the_backends_own_stream),
        CONTEXT_TEST(callbacks_that_fail_are_reported),
        CONTEXT_TEST(what_a_boxed_kernel_makes_is_checked_and_shares_nothing),
        CONTEXT_TEST(tensors_on_different_devices_are_refused_but_for_numbers),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    hst_memory_empty_cache();
    return failed;
}
