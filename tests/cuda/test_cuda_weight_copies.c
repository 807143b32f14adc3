/* The 16-bit copies of f32 weights. Two models train side by side. One has given out the addresses
 * of its weights, so it has no copies, and the other must keep to its bits. */
#include "gpu.h"

enum {
    WITH_COPIES,
    WITHOUT,
    /* Two weights and two biases in forward, and the second weight again in backward. */
    ALL_CASTS = 5,
};

struct twins {
    hst_module *models[2];
    hst_optim *optims[2];
    hst_tensor *inputs, *labels;
    hst_dtype dtype; /* of autocast */
};

static struct twins make_twins(hst_ctx *c) {
    struct twins twins = {.dtype = HST_BF16};
    for (int side = 0; side < 2; side++) {
        hst_seed(c, 5);
        twins.models[side] = make_mlp(c, 12, 20, 3);
        hst_module_to_device(c, twins.models[side], gpu(c));
        hst_list *parameters = hst_module_parameters(c, twins.models[side]);
        twins.optims[side] = hst_optim_adamw(c, parameters, 0.05);
        for (int64_t i = 0; side == WITHOUT && i < hst_list_count(c, parameters); i++) {
            hst_tensor_describe(c, hst_list_tensor(c, parameters, i), &(hst_array){0});
        }
    }
    twins.inputs = on_gpu(c, random_tensor(c, HST_F32, SIZES(4, 12)));
    twins.labels = on_gpu(c, VECTOR(c, HST_I64, 0, 2, 1, 2));
    return twins;
}

enum mishap {
    NO_MISHAP,
    OVERFLOW,
    FAULT,
};

/* Returns how many operands the model with copies had to cast. */
static int64_t step(hst_ctx *c, const struct twins *twins, enum mishap mishap) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *losses[2];
    int64_t casts[2];
    for (int side = 0; side < 2; side++) {
        int64_t before = counted(c, "operand_casts");
        hst_optim_zero_grad(c, twins->optims[side]);
        losses[side] =
            loss_in_region(c, twins->dtype, twins->models[side], twins->inputs, twins->labels);
        hst_optim_backward(
            c, twins->optims[side],
            mishap == OVERFLOW ? hst_div_scalar(c, losses[side], hst_int(0)) : losses[side], 1);
        if (mishap == FAULT) {
            queue_fault(c);
        }
        hst_optim_step(c, twins->optims[side]);
        if (mishap == FAULT) {
            expect_fault(c);
        }
        assert_true(mishap != OVERFLOW || !hst_optim_was_applied(c, twins->optims[side]));
        casts[side] = counted(c, "operand_casts") - before;
    }
    assert_int_equal(casts[WITHOUT], twins->dtype == HST_F32 ? 0 : ALL_CASTS);
    assert_true(same_bits(c, losses[WITH_COPIES], losses[WITHOUT]));
    assert_true(all_same_bits(c, hst_module_parameters(c, twins->models[WITH_COPIES]),
                              hst_module_parameters(c, twins->models[WITHOUT])));
    hst_scope_end(c, scope);
    return casts[WITH_COPIES];
}

static void after_the_first_step_no_weight_is_cast(void **state) {
    hst_ctx *c = *state;
    struct twins twins = make_twins(c);
    assert_int_equal(step(c, &twins, NO_MISHAP), ALL_CASTS);
    assert_int_equal(step(c, &twins, NO_MISHAP), 0);
    assert_int_equal(step(c, &twins, NO_MISHAP), 0);
}

static void a_step_that_is_not_applied_leaves_the_copies_right(void **state) {
    hst_ctx *c = *state;
    for (enum mishap mishap = OVERFLOW; mishap <= FAULT; mishap++) {
        struct twins twins = make_twins(c);
        step(c, &twins, mishap);
        assert_int_equal(step(c, &twins, NO_MISHAP), 0);
        assert_int_equal(step(c, &twins, mishap), 0);
        assert_int_equal(step(c, &twins, NO_MISHAP), 0);
    }
}

static void a_write_through_a_view_outdates_that_weights_copy(void **state) {
    hst_ctx *c = *state;
    struct twins twins = make_twins(c);
    step(c, &twins, NO_MISHAP);
    hst_scope scope = hst_no_grad_begin(c);
    for (int side = 0; side < 2; side++) {
        hst_tensor *weight = hst_module_parameter(c, twins.models[side], "fc1.weight");
        hst_fill_(c, hst_narrow(c, weight, 0, 3, 9), hst_float(0.3));
    }
    hst_scope_end(c, scope);
    assert_int_equal(step(c, &twins, OVERFLOW), 1);
    assert_int_equal(step(c, &twins, NO_MISHAP), 0);
}

static void loading_outdates_the_copies(void **state) {
    hst_ctx *c = *state;
    struct twins twins = make_twins(c);
    step(c, &twins, NO_MISHAP);
    hst_list *other = hst_module_state(c, make_mlp(c, 12, 20, 3));
    hst_module_load_state(c, twins.models[WITH_COPIES], other);
    hst_module_load_state(c, twins.models[WITHOUT], other);
    assert_int_equal(step(c, &twins, NO_MISHAP), ALL_CASTS);
    assert_int_equal(step(c, &twins, NO_MISHAP), 0);
}

static void the_copies_follow_the_type_of_autocast(void **state) {
    hst_ctx *c = *state;
    struct twins twins = make_twins(c);
    step(c, &twins, NO_MISHAP);
    twins.dtype = HST_F16;
    assert_int_equal(step(c, &twins, OVERFLOW), ALL_CASTS);
    assert_int_equal(step(c, &twins, NO_MISHAP), 0);
    twins.dtype = HST_F32;
    step(c, &twins, NO_MISHAP);
    twins.dtype = HST_F16;
    assert_int_equal(step(c, &twins, NO_MISHAP), ALL_CASTS);
    assert_int_equal(step(c, &twins, NO_MISHAP), 0);
}

static void a_convolution_takes_its_weights_copy_too(void **state) {
    hst_ctx *c = *state;
    hst_tensor *images = hst_to_channels_last(c, random_tensor(c, HST_BF16, SIZES(1, 16, 5, 5)));
    hst_tensor *weight = hst_to_channels_last(c, random_tensor(c, HST_F32, SIZES(16, 16, 4, 4)));
    images = on_gpu(c, images);
    weight = as_leaf(c, on_gpu(c, weight));
    hst_optim *optim = hst_optim_sgd(c, list_of(c, weight), 0.1);
    int64_t before = hst_memory_read(gpu(c), HST_MEMORY_LIVE_BYTES);
    for (int pass = 0; pass < 2; pass++) {
        hst_scope scope = hst_scope_begin(c);
        hst_scope region = hst_autocast_begin(c, HST_BF16);
        hst_tensor *result = hst_scope_return(c, region, hst_conv2d(c, images, weight, NULL));
        assert_true(same_bits(c, result, hst_conv2d(c, images, hst_to(c, weight, HST_BF16), NULL)));
        hst_optim_backward_step(c, optim, hst_sum(c, result));
        hst_scope_end(c, scope);
    }
    hst_set_grad(c, weight, NULL);
    int64_t gained = hst_memory_read(gpu(c), HST_MEMORY_LIVE_BYTES) - before;
    assert_int_equal(gained / hst_tensor_count(c, weight), 2);
}

/* Multiplies ones by the transpose of `weight` in bf16, and tells whether that took a cast. */
static bool is_cast(hst_ctx *c, hst_tensor *weight, hst_tensor **product) {
    hst_tensor *ones = on_gpu(c, hst_ones(c, SIZES(1, hst_tensor_size(c, weight, 1)), HST_BF16));
    int64_t before = counted(c, "operand_casts");
    hst_scope region = hst_autocast_begin(c, HST_BF16);
    hst_scope unrecorded = hst_no_grad_begin(c);
    *product = hst_scope_return(c, unrecorded, hst_linear(c, ones, weight, NULL));
    *product = hst_scope_return(c, region, *product);
    return counted(c, "operand_casts") > before;
}

/* Each weight is used, and then falls by 1. */
static void descend(hst_ctx *c, hst_tensor *const *weights, int count) {
    hst_scope scope = hst_scope_begin(c);
    hst_list *parameters = hst_list_new(c);
    for (int i = 0; i < count; i++) {
        hst_tensor *product;
        hst_list_append_tensor(c, parameters, NULL, as_leaf(c, weights[i]));
        is_cast(c, weights[i], &product);
        hst_set_grad(c, weights[i], hst_ones_like(c, weights[i]));
    }
    hst_optim_step(c, hst_optim_sgd(c, parameters, 1));
    hst_scope_end(c, scope);
}

/* Row i holds i. */
static hst_tensor *numbered_rows(hst_ctx *c) {
    hst_tensor *column = hst_view(c, VECTOR(c, HST_F32, 0, 1, 2, 3), SIZES(4, 1));
    return on_gpu(c, hst_contiguous(c, hst_expand(c, column, SIZES(4, 8))));
}

static void a_dense_view_is_taken_from_the_copy(void **state) {
    hst_ctx *c = *state;
    hst_tensor *weight = numbered_rows(c);
    hst_tensor *product;
    descend(c, &weight, 1);
    assert_false(is_cast(c, hst_narrow(c, weight, 0, 2, 2), &product));
    expect_elements(c, product, 8, 16);
    assert_true(is_cast(c, hst_narrow(c, weight, 1, 0, 2), &product));
    expect_elements(c, product, -2, 0, 2, 4);
}

static void parameters_that_overlap_get_no_copy(void **state) {
    hst_ctx *c = *state;
    hst_tensor *weight = numbered_rows(c);
    hst_tensor *product;
    descend(c, &weight, 1);
    hst_tensor *rest = hst_detach(c, hst_narrow(c, weight, 0, 2, 2));
    descend(c, &rest, 1);
    descend(c, &weight, 1);
    assert_true(is_cast(c, weight, &product));
    expect_elements(c, product, -16, -8, -8, 0);
}

static void wrapped_memory_gets_no_copy(void **state) {
    hst_ctx *c = *state;
    hst_tensor *owner = numbered_rows(c);
    hst_array array;
    hst_tensor_describe(c, owner, &array);
    hst_tensor *weight =
        hst_tensor_wrap_on(c, gpu(c), array.data, HST_F32, array.sizes, NULL, 2, NULL, NULL);
    hst_tensor *product;
    descend(c, &weight, 1);
    hst_fill_(c, owner, hst_int(5));
    assert_true(is_cast(c, weight, &product));
    expect_elements(c, product, 40, 40, 40, 40);
}

static void a_copy_outlives_its_weight_while_another_stream_reads_it(void **state) {
    hst_ctx *c = *state;
    hst_stream *reader = hst_stream_new(c, gpu(c));
    hst_scope lifetime = hst_scope_begin(c);
    hst_tensor *weight = numbered_rows(c);
    hst_record_stream(c, weight, reader);
    descend(c, &weight, 1);
    hst_device_synchronize(c, gpu(c));
    hst_scope reading = hst_stream_begin(c, reader);
    hst_tensor *product;
    assert_false(is_cast(c, weight, &product));
    product = hst_scope_return(c, lifetime, hst_scope_return(c, reading, product));

    for (int i = 0; i < 64; i++) {
        on_gpu(c, hst_full(c, SIZES(4, 8), hst_int(99), HST_BF16));
    }
    hst_stream_synchronize(c, hst_current_stream(c, gpu(c)));
    hst_stream_synchronize(c, reader);
    expect_elements(c, product, -8, 0, 8, 16);
}

static void a_copy_takes_two_bytes_an_element_and_goes_with_its_weight(void **state) {
    hst_ctx *c = *state;
    int64_t before = hst_memory_read(gpu(c), HST_MEMORY_LIVE_BYTES);
    hst_scope lifetime = hst_scope_begin(c);
    hst_tensor *weight = on_gpu(c, hst_ones(c, SIZES(64, 64), HST_F32));
    descend(c, &weight, 1);
    hst_set_grad(c, weight, NULL);
    assert_int_equal(hst_memory_read(gpu(c), HST_MEMORY_LIVE_BYTES) - before, 6 * 64 * 64);
    hst_scope_end(c, lifetime);
    assert_int_equal(hst_memory_read(gpu(c), HST_MEMORY_LIVE_BYTES), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(after_the_first_step_no_weight_is_cast),
        CONTEXT_TEST(a_step_that_is_not_applied_leaves_the_copies_right),
        CONTEXT_TEST(a_write_through_a_view_outdates_that_weights_copy),
        CONTEXT_TEST(loading_outdates_the_copies),
        CONTEXT_TEST(the_copies_follow_the_type_of_autocast),
        CONTEXT_TEST(a_convolution_takes_its_weights_copy_too),
        CONTEXT_TEST(a_dense_view_is_taken_from_the_copy),
        CONTEXT_TEST(parameters_that_overlap_get_no_copy),
        CONTEXT_TEST(wrapped_memory_gets_no_copy),
        CONTEXT_TEST(a_copy_outlives_its_weight_while_another_stream_reads_it),
        CONTEXT_TEST(a_copy_takes_two_bytes_an_element_and_goes_with_its_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
