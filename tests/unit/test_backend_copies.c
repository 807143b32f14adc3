/* Copies to, from, within and between devices, and the fallback that is made of them. */

#include "support/queues.h"
#include "support/toy.h"

static hst_device bytes_only(hst_ctx *c) {
    return toy_device(c, "bytes", NULL, 0, NULL);
}

static hst_device with_kernel(hst_ctx *c) {
    hst_kernel copy = TOY_KERNEL("copy_(Tensor(a!) self, Tensor src) -> Tensor(a!)", .run = toy_run,
                                 .strided = HST_ALL_STRIDED);
    return toy_device(c, "copier", &copy, 1, NULL);
}

static hst_device with_fallback(hst_ctx *c) {
    return toy_device(c, "lazy", NULL, 0, hst_cpu_fallback);
}

enum layout {
    ROW_MAJOR,
    PERMUTED,
    GAPS_BETWEEN_ROWS,
    GAPS_WITHIN_ROWS,
    BROADCAST, /* only a source */
    LAYOUT_COUNT,
};

/* A view of a vector of 48 that is, or broadcasts to, [2, 3, 4]. */
static hst_tensor *lay_out(hst_ctx *c, hst_tensor *base, enum layout layout) {
    hst_tensor *dense = hst_narrow(c, base, 0, 1, 24);
    switch (layout) {
    case ROW_MAJOR:
        return hst_view(c, dense, SIZES(2, 3, 4));
    case PERMUTED:
        return hst_permute(c, hst_view(c, dense, SIZES(4, 2, 3)), SIZES(1, 2, 0));
    case GAPS_BETWEEN_ROWS:
        return hst_narrow(c, hst_view(c, base, SIZES(2, 3, 8)), 2, 3, 4);
    case GAPS_WITHIN_ROWS:
        return hst_select(c, hst_view(c, base, SIZES(2, 3, 4, 2)), 3, 1);
    default:
        return hst_expand(c, hst_view(c, hst_narrow(c, base, 0, 5, 3), SIZES(3, 1)), SIZES(3, 4));
    }
}

static void expect_copy_as_on_cpu(hst_ctx *c, hst_device to, hst_device from, enum layout written,
                                  enum layout read, hst_dtype dtype) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *source = random_tensor(c, HST_F32, SIZES(48));
    hst_tensor *wanted = random_tensor(c, dtype, SIZES(48));
    hst_tensor *base = hst_to_device(c, hst_clone(c, wanted), to);
    hst_copy_(c, lay_out(c, base, written), lay_out(c, hst_to_device(c, source, from), read));
    hst_copy_(c, lay_out(c, wanted, written), lay_out(c, source, read));
    expect_ok(c);
    assert_true(same_bits(c, hst_to_device(c, base, HST_CPU), wanted));
    hst_scope_end(c, scope);
}

static void any_layout_and_type_crosses_any_two_devices(void **state) {
    hst_ctx *c = *state;
    hst_device devices[] = {HST_CPU,
                            bytes_only(c),
                            hst_device_at(c, bytes_only(c), 0),
                            with_kernel(c),
                            hst_device_at(c, with_kernel(c), 0),
                            with_fallback(c),
                            async_device(c, 0),
                            async_device(c, 1)};
    size_t count = sizeof devices / sizeof *devices;
    for (size_t pair = 0; pair < count * count; pair++) {
        hst_device to = devices[pair / count];
        hst_device from = devices[pair % count];
        if (to == from && strcmp(hst_device_backend(to), "bytes") == 0) {
            continue;
        }
        for (int layouts = 0; layouts < BROADCAST * LAYOUT_COUNT; layouts++) {
            enum layout written = layouts / LAYOUT_COUNT;
            enum layout read = layouts % LAYOUT_COUNT;
            expect_copy_as_on_cpu(c, to, from, written, read, HST_F32);
            expect_copy_as_on_cpu(c, to, from, written, read, HST_BF16);
        }
    }
    assert_int_equal(hst_cpu_fallback_calls(bytes_only(c), NULL), 0);
}

static void within_a_device_only_bytes_move_without_a_kernel(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_view(c, VECTOR_ON(c, bytes_only(c), 1, 2, 3, 4), SIZES(2, 2));
    toy_state = (struct toy_state){0};
    hst_tensor *copy = hst_clone(c, hst_t(c, x));
    assert_int_equal(toy_state.copies[HST_COPY_WITHIN], 1);
    assert_int_equal(toy_state.copies[HST_COPY_TO_HOST], 0);
    expect_elements(c, copy, 1, 3, 2, 4);
    hst_contiguous(c, hst_t(c, x));
    expect_error(c, HST_ERR_UNSUPPORTED, "bytes:1 has no kernel for copy_");

    hst_tensor *flat = hst_view(c, x, SIZES(4));
    hst_copy_(c, hst_narrow(c, flat, 0, 1, 3), hst_narrow(c, flat, 0, 0, 3));
    expect_elements(c, x, 1, 1, 2, 3);
}

static void two_devices_of_a_backend_copy_directly_if_they_can(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR_ON(c, bytes_only(c), 1, 2);
    hst_device other = hst_device_at(c, bytes_only(c), 0);
    toy_state = (struct toy_state){0};
    hst_tensor *moved = hst_to_device(c, x, other);
    assert_int_equal(toy_state.copies[HST_COPY_BETWEEN], 1);
    assert_int_equal(hst_host_reads(c), 0);
    assert_ptr_equal(hst_to_device(c, moved, other), moved);

    toy_state.copy_status = HST_ERR_UNSUPPORTED;
    moved = hst_to_device(c, x, other);
    assert_int_equal(hst_host_reads(c), 1);
    expect_elements(c, moved, 1, 2);
}

static void elements_are_read_and_written_on_a_device(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR_ON(c, bytes_only(c), 0, 0, 0);
    hst_tensor_write(c, x, (int64_t[]){4, 5, 6}, 3, HST_I64);
    assert_int_equal(hst_host_reads(c), 0);
    expect_near(hst_item(c, hst_select(c, x, 0, 2)), 6, 0);
    assert_int_equal(hst_host_reads(c), 1);
    assert_null(hst_tensor_data(c, x));
    expect_error(c, HST_ERR_UNSUPPORTED, "the tensor is on bytes:1");
    assert_int_equal(hst_tensor_count(c, hst_to_device(c, hst_narrow(c, x, 0, 0, 0), HST_CPU)), 0);
}

static void device_memory_is_described_and_wrapped(void **state) {
    hst_ctx *c = *state;
    hst_device device = bytes_only(c);
    hst_array array;
    hst_tensor_describe(c, VECTOR_ON(c, device, 1, 2, 3, 4), &array);
    int releases = 0;
    hst_tensor *odd = hst_tensor_wrap_on(c, device, array.data, HST_F32, (int64_t[]){2},
                                         (int64_t[]){2}, 1, &releases, count_call);
    assert_int_equal(hst_tensor_device(c, odd), device);
    expect_elements(c, odd, 1, 3);
    hst_drop(c, odd);
    assert_int_equal(releases, 1);
    hst_tensor_wrap_on(c, device + 1, array.data, HST_F32, NULL, NULL, 0, &releases, count_call);
    expect_error(c, HST_ERR_INDEX, "bytes:2");
    assert_int_equal(releases, 2);
}

static void gradients_go_back_to_the_device_and_type_that_they_came_from(void **state) {
    hst_ctx *c = *state;
    hst_device device = with_fallback(c);
    hst_tensor *x = LEAF(c, 1, 2);
    hst_tensor *y = as_leaf(c, VECTOR_ON(c, device, 3, 4));
    hst_tensor *there = hst_to_device(c, hst_zeros(c, SIZES(3, 2), HST_F16), device);
    hst_copy_(c, there, x);
    hst_tensor *here = hst_zeros(c, SIZES(3, 2), HST_F64);
    hst_copy_(c, here, hst_mul(c, there, y));
    hst_backward(c, hst_sum(c, here));
    expect_elements(c, hst_grad(c, x), 9, 12);
    expect_elements(c, hst_grad(c, y), 3, 6);
    assert_int_equal(hst_tensor_device(c, hst_grad(c, x)), HST_CPU);
    assert_int_equal(hst_tensor_device(c, hst_grad(c, y)), device);
}

static void the_fallback_serves_factories_lists_and_strided_writes(void **state) {
    hst_ctx *c = *state;
    hst_device device = with_fallback(c);
    const hst_op *neg = hst_op_find(c, "neg");
    int64_t negations = hst_cpu_fallback_calls(device, neg);
    hst_arange_options options;
    hst_arange_options_init(&options, sizeof options);
    options.device = device;
    hst_tensor *x = hst_view(c, hst_arange_with(c, hst_int(6), HST_F32, &options), SIZES(2, 3));
    assert_int_equal(hst_tensor_device(c, x), device);
    hst_neg_(c, hst_select(c, x, 1, 1));
    hst_neg_out(c, hst_select(c, x, 1, 0), hst_select(c, x, 1, 2));
    expect_elements(c, x, 0, -1, 0, 3, -4, -3);
    assert_int_equal(hst_cpu_fallback_calls(device, neg), negations + 2);
    hst_fill_(c, hst_select(c, x, 1, 0), hst_int(9));
    expect_elements(c, hst_cat(c, (hst_tensor *[]){hst_t(c, x), hst_t(c, x)}, 2, 1), 9, 9, 9, 9, -1,
                    -4, -1, -4, 0, -3, 0, -3);

    hst_index_select(c, x, 0, hst_to_device(c, VECTOR(c, HST_I64, 2), device));
    expect_error(c, HST_ERR_INDEX, "index_select");
}

static void the_fallback_keeps_aliases(void **state) {
    hst_ctx *c = *state;
    hst_tensor *bases[] = {VECTOR(c, HST_F32, 8, 16, 32, 0, 0.5),
                           VECTOR_ON(c, with_fallback(c), 8, 16, 32, 0, 0.5)};
    for (int i = 0; i < 2; i++) {
        /* The middle element is in both tensors, so it is halved twice. */
        hst_tensor *halved[] = {hst_narrow(c, bases[i], 0, 0, 2), hst_narrow(c, bases[i], 0, 1, 2)};
        hst_value arguments[] = {{HST_KIND_TENSORS, 2, .as.tensors = halved},
                                 {HST_KIND_TENSOR, .as.tensor = hst_select(c, bases[i], 0, 3)},
                                 {HST_KIND_TENSOR, .as.tensor = hst_select(c, bases[i], 0, 4)}};
        hst_op_call(c, hst_op_find(c, "_amp_foreach_non_finite_check_and_unscale_"), arguments, 3,
                    NULL, 0);
        expect_elements(c, bases[i], 4, 4, 16, 0, 0.5);
    }
}

static void the_fallback_gives_the_bits_of_the_cpu_under_autocast(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(5, 19));
    hst_tensor *weight = random_tensor(c, HST_F32, SIZES(7, 19));
    hst_tensor *labels = VECTOR(c, HST_I64, 0, 6, 2, 3, 3);
    hst_device devices[] = {HST_CPU, with_fallback(c)};
    hst_list *outcomes[2];
    for (int i = 0; i < 2; i++) {
        hst_tensor *own = as_leaf(c, hst_to_device(c, hst_clone(c, weight), devices[i]));
        hst_scope region = hst_autocast_begin(c, HST_F16);
        hst_tensor *logits = hst_linear(c, hst_to_device(c, x, devices[i]), own, NULL);
        hst_tensor *loss =
            hst_cross_entropy(c, hst_gelu(c, logits), hst_to_device(c, labels, devices[i]));
        hst_backward(c, hst_scope_return(c, region, loss));
        outcomes[i] = list_of(c, hst_to_device(c, loss, HST_CPU));
        hst_list_append_tensor(c, outcomes[i], NULL, hst_to_device(c, hst_grad(c, own), HST_CPU));
    }
    expect_ok(c);
    assert_true(all_same_bits(c, outcomes[0], outcomes[1]));
}

static void the_fallback_needs_a_device_that_can_copy(void **state) {
    hst_ctx *c = *state;
    hst_value x = {HST_KIND_TENSOR, .as.tensor = VECTOR(c, HST_F32, 1)};
    hst_cpu_fallback(c, hst_op_find(c, "neg"), &x, 1, hst_list_new(c), NULL);
    expect_error(c, HST_ERR_ARGUMENT, "other than the CPU");

    hst_backend table = toy_table("sealed");
    table.copy = NULL;
    table.fallback = hst_cpu_fallback;
    hst_zeros_like_options options;
    hst_zeros_like_options_init(&options, sizeof options);
    options.device = hst_backend_register(c, &table);
    hst_zeros_like_with(c, x.as.tensor, &options);
    expect_error(c, HST_ERR_UNSUPPORTED, "the backend sealed has no copy");
}

static void a_deferred_fault_fails_a_copy_before_it_writes(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 1);
    hst_tensor *picked = hst_index_select(c, VECTOR_ON(c, device, 1, 2), 0,
                                          hst_to_device(c, VECTOR(c, HST_I64, 2), device));
    hst_tensor *kept = VECTOR(c, HST_F32, 7);
    expect_ok(c);
    hst_copy_(c, kept, picked);
    expect_error(c, HST_ERR_INDEX, "async:1");
    expect_elements(c, kept, 7);
}

/* So memory cannot run out between two of its pieces. */
static void an_upload_to_a_tensor_with_gaps_is_staged_once(void **state) {
    hst_ctx *c = *state;
    hst_tensor *base =
        hst_to_device(c, hst_zeros(c, SIZES(4, 2), HST_F32), async_bare_device(c, 0));
    hst_memory_empty_cache();
    int64_t events = async_device_counts().events;
    hst_copy_(c, hst_select(c, base, 1, 1), VECTOR(c, HST_F32, 1, 2, 3, 4));
    assert_int_equal(async_device_counts().events, events + 1);
    expect_elements(c, base, 0, 1, 0, 2, 0, 3, 0, 4);
}

static void an_op_that_needs_a_missing_copy_is_named(void **state) {
    hst_ctx *c = *state;
    hst_kernel add = TOY_KERNEL(TOY_ADD, .run = toy_run);
    hst_device device = toy_device(c, "adder", &add, 1, NULL);
    hst_tensor *x = hst_to_device(c, hst_ones(c, SIZES(2, 2), HST_F32), device);
    hst_add(c, x, hst_transpose(c, x, 0, 1));
    expect_error(c, HST_ERR_UNSUPPORTED,
                 "add: it needs a copy, but the device adder:1 has no kernel for copy_");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(any_layout_and_type_crosses_any_two_devices),
        CONTEXT_TEST(within_a_device_only_bytes_move_without_a_kernel),
        CONTEXT_TEST(two_devices_of_a_backend_copy_directly_if_they_can),
        CONTEXT_TEST(elements_are_read_and_written_on_a_device),
        CONTEXT_TEST(device_memory_is_described_and_wrapped),
        CONTEXT_TEST(gradients_go_back_to_the_device_and_type_that_they_came_from),
        CONTEXT_TEST(the_fallback_serves_factories_lists_and_strided_writes),
        CONTEXT_TEST(the_fallback_keeps_aliases),
        CONTEXT_TEST(the_fallback_gives_the_bits_of_the_cpu_under_autocast),
        CONTEXT_TEST(the_fallback_needs_a_device_that_can_copy),
        CONTEXT_TEST(a_deferred_fault_fails_a_copy_before_it_writes),
        CONTEXT_TEST(an_upload_to_a_tensor_with_gaps_is_staged_once),
        CONTEXT_TEST(an_op_that_needs_a_missing_copy_is_named),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    hst_memory_empty_cache();
    return failed;
}
