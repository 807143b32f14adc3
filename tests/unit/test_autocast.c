/* The types that a region picks, what it saves, and the gradients that come of it. */
#include "support/check.h"

#include <pthread.h>

static const hst_dtype low_types[] = {HST_F16, HST_BF16};

static void each_policy_picks_its_type(void **state) {
    hst_ctx *c = *state;
    hst_tensor *wide = hst_zeros(c, SIZES(2, 2), HST_F32);
    hst_tensor *exact = hst_zeros(c, SIZES(2, 2), HST_F64);
    hst_tensor *index = VECTOR(c, HST_I64, 0, 1);
    for (int i = 0; i < 2; i++) {
        hst_autocast_begin(c, low_types[i]);
        hst_tensor *low = hst_mm(c, wide, wide);
        hst_tensor *other = hst_to(c, wide, low_types[1 - i]);
        assert_int_equal(hst_tensor_dtype(c, low), low_types[i]);
        assert_int_equal(hst_tensor_dtype(c, hst_linear(c, other, wide, NULL)), low_types[i]);
        assert_int_equal(hst_tensor_dtype(c, hst_relu(c, low)), low_types[i]);
        assert_int_equal(hst_tensor_dtype(c, hst_sum(c, low)), HST_F32);
        assert_int_equal(hst_tensor_dtype(c, hst_cross_entropy(c, low, index)), HST_F32);
        assert_int_equal(hst_tensor_dtype(c, hst_index_add(c, low, 0, index, other)), HST_F32);
        assert_int_equal(hst_tensor_dtype(c, hst_mm(c, exact, exact)), HST_F64);
        assert_int_equal(hst_tensor_dtype(c, hst_sum(c, index)), HST_I64);
    }
}

static void out_forms_and_an_explicit_dtype_are_left_alone(void **state) {
    hst_ctx *c = *state;
    hst_tensor *fine = hst_full(c, SIZES(1, 1), hst_float(1 + 0x1p-11), HST_F32);
    hst_tensor *out = hst_zeros(c, SIZES(1, 1), HST_F32);
    hst_autocast_begin(c, HST_BF16);
    hst_mm_out(c, fine, fine, out);
    expect_elements(c, out, 1 + 0x1p-10 + 0x1p-22);
    hst_sum_options options;
    hst_sum_options_init(&options, sizeof options);
    options.dtype = HST_F16;
    assert_int_equal(hst_tensor_dtype(c, hst_sum_with(c, fine, &options)), HST_F16);
}

static void regions_nest_and_are_restored_after_an_error(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_zeros(c, SIZES(2, 2), HST_F32);
    hst_autocast_begin(c, HST_F16);
    hst_scope off = hst_autocast_begin(c, HST_F32);
    assert_int_equal(hst_tensor_dtype(c, hst_mm(c, x, x)), HST_F32);
    hst_autocast_begin(c, HST_BF16);
    assert_int_equal(hst_autocast_begin(c, HST_I32), 0);
    hst_scope_end(c, off);
    expect_error(c, HST_ERR_TYPE, "but is i32");
    assert_int_equal(hst_tensor_dtype(c, hst_mm(c, x, x)), HST_F16);
}

static void forward_equals_casting_first(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(37, 300));
    hst_tensor *w = as_leaf(c, random_tensor(c, HST_F32, SIZES(19, 300)));
    hst_tensor *b = random_tensor(c, HST_F32, SIZES(19));
    hst_tensor *labels = hst_zeros(c, SIZES(37), HST_I64);
    for (int i = 0; i < 2; i++) {
        hst_dtype low = low_types[i];
        hst_tensor *y = hst_linear(c, hst_to(c, x, low), hst_to(c, w, low), hst_to(c, b, low));
        hst_tensor *loss = hst_cross_entropy(c, hst_to(c, y, HST_F32), labels);
        hst_scope region = hst_autocast_begin(c, low);
        assert_true(same_bits(c, y, hst_linear(c, x, w, b)));
        assert_true(same_bits(c, loss, hst_cross_entropy(c, y, labels)));
        hst_scope_end(c, region);
    }
}

static void a_product_saves_its_activation_in_16_bits_and_no_copy_of_its_weight(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_leaf(c, random_tensor(c, HST_F32, SIZES(64, 256)));
    hst_tensor *w = as_leaf(c, random_tensor(c, HST_F32, SIZES(256, 256)));
    int64_t before = live_bytes();
    hst_scope region = hst_autocast_begin(c, HST_F16);
    hst_scope_return(c, region, hst_linear(c, hst_clone(c, x), w, NULL));
    const int64_t activation_bytes = 64 * 256 * 2;
    assert_int_equal(live_bytes() - before, 2 * activation_bytes); /* the input and the result */
}

/* 2048 + 1 has too many bits for either 16-bit type. */
static void the_gradients_of_f32_weights_are_not_rounded(void **state) {
    hst_ctx *c = *state;
    for (int i = 0; i < 2; i++) {
        hst_tensor *w = as_leaf(c, hst_zeros(c, SIZES(1, 1), HST_F32));
        hst_tensor *b = LEAF(c, 0);
        hst_tensor *x = hst_full(c, SIZES(2049, 1), hst_int(1), HST_F32);
        hst_autocast_begin(c, low_types[i]);
        hst_backward(c, hst_sum(c, hst_linear(c, x, w, b)));
        expect_elements(c, hst_grad(c, w), 2049);
        expect_elements(c, hst_grad(c, b), 2049);
    }
}

static void the_uses_of_a_16_bit_weight_add_up_in_f32(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = as_leaf(c, VECTOR(c, HST_BF16, 1));
    hst_tensor *total = hst_sum(c, w);
    for (int use = 1; use < 300; use++) {
        total = hst_add(c, total, hst_sum(c, w));
    }
    hst_backward(c, total);
    assert_int_equal(hst_tensor_dtype(c, hst_grad(c, w)), HST_BF16);
    expect_elements(c, hst_grad(c, w), 300);
}

static void *backward_in_an_f16_region(void *loss) {
    hst_ctx *c = hst_ctx_new();
    hst_autocast_begin(c, HST_F16);
    hst_backward(c, loss);
    hst_ctx_free(c);
    return NULL;
}

static void backward_keeps_its_types_on_another_thread_and_in_another_region(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 8, 16, 3);
    hst_tensor *w = hst_module_parameter(c, model, "fc1.weight");
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(3, 8));
    hst_tensor *labels = VECTOR(c, HST_I64, 0, 1, 2);
    for (int i = 0; i < 2; i++) {
        hst_dtype dtype = i ? HST_F32 : HST_BF16;
        hst_set_grad(c, w, NULL);
        hst_backward(c, loss_in_region(c, dtype, model, x, labels));
        hst_tensor *here = hst_grad(c, w);
        hst_set_grad(c, w, NULL);
        pthread_t thread;
        hst_tensor *loss = loss_in_region(c, dtype, model, x, labels);
        assert_int_equal(pthread_create(&thread, NULL, backward_in_an_f16_region, loss), 0);
        pthread_join(thread, NULL);
        assert_true(same_bits(c, here, hst_grad(c, w)));
    }
}

/* With x = 1, AdamW's first step takes w to 1 - 0.5 * 0.01 - 0.5, and f16 steps by 2^-12 there. */
static void a_weight_changed_inside_a_region_is_seen(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_full(c, SIZES(1, 1), hst_int(1), HST_F32);
    hst_tensor *w = as_leaf(c, hst_clone(c, x));
    hst_optim *optim = hst_optim_adamw(c, list_of(c, w), 0.5);
    hst_autocast_begin(c, HST_F16);
    hst_optim_backward_step(c, optim, hst_linear(c, x, w, NULL));
    expect_elements(c, hst_linear(c, x, w, NULL), round(0.495 * 4096) / 4096);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(each_policy_picks_its_type),
        CONTEXT_TEST(out_forms_and_an_explicit_dtype_are_left_alone),
        CONTEXT_TEST(regions_nest_and_are_restored_after_an_error),
        CONTEXT_TEST(forward_equals_casting_first),
        CONTEXT_TEST(a_product_saves_its_activation_in_16_bits_and_no_copy_of_its_weight),
        CONTEXT_TEST(the_gradients_of_f32_weights_are_not_rounded),
        CONTEXT_TEST(the_uses_of_a_16_bit_weight_add_up_in_f32),
        CONTEXT_TEST(backward_keeps_its_types_on_another_thread_and_in_another_region),
        CONTEXT_TEST(a_weight_changed_inside_a_region_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
