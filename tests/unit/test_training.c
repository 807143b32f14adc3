/* Whole training runs. */
#include "support/check.h"

enum {
    BATCH = 256,
    FEATURES = 64,
    CLASSES = 4,
    STEPS = 40,
};

/* The class is the largest of the first few features. */
static hst_tensor *labels_of(hst_ctx *c, hst_tensor *inputs) {
    static float x[BATCH][FEATURES];
    int64_t labels[BATCH] = {0};
    hst_tensor_read(c, inputs, x, (int64_t)BATCH * FEATURES, HST_F32);
    for (int row = 0; row < BATCH; row++) {
        for (int label = 1; label < CLASSES; label++) {
            labels[row] = x[row][label] > x[row][labels[row]] ? label : labels[row];
        }
    }
    return hst_tensor_from(c, labels, BATCH, HST_I64, SIZES(BATCH));
}

static hst_module *train(hst_ctx *c, hst_dtype dtype, int threads) {
    hst_set_threads(c, threads);
    hst_seed(c, 3);
    hst_module *model = make_mlp(c, FEATURES, 512, CLASSES);
    hst_optim *optim = hst_optim_adamw(c, hst_module_parameters(c, model), 0.01);
    optim = dtype == HST_F16 ? hst_optim_scaled(c, optim, hst_scaler_new(c)) : optim;
    hst_optim_cosine_schedule(c, optim, STEPS);
    for (int step = 0; step < STEPS; step++) {
        hst_scope scope = hst_scope_begin(c);
        hst_tensor *x = random_tensor(c, HST_F32, SIZES(BATCH, FEATURES));
        hst_optim_backward_step(c, optim, loss_in_region(c, dtype, model, x, labels_of(c, x)));
        hst_scope_end(c, scope);
    }
    expect_ok(c);
    return model;
}

/* Guessing costs log(CLASSES). */
static void expect_learning(hst_ctx *c, hst_dtype dtype) {
    hst_module *model = train(c, dtype, 1);
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(BATCH, FEATURES));
    expect_near(hst_item(c, loss_in_region(c, dtype, model, x, labels_of(c, x))), 0,
                log(CLASSES) / 4);
    for (int threads = 2; threads <= 3; threads++) {
        assert_true(all_same_bits(c, snapshot(c, model), snapshot(c, train(c, dtype, threads))));
    }
}

static void f32_learns_with_the_same_bits_at_any_thread_count(void **state) {
    hst_ctx *c = *state;
    expect_learning(c, HST_F32);
}

static void f16_learns_with_the_same_bits_at_any_thread_count(void **state) {
    hst_ctx *c = *state;
    expect_learning(c, HST_F16);
}

static void bf16_learns_with_the_same_bits_at_any_thread_count(void **state) {
    hst_ctx *c = *state;
    expect_learning(c, HST_BF16);
}

static void ten_thousand_models_and_forward_passes_leave_nothing_behind(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(2, 4));
    int64_t tensors = live_tensors();
    int64_t bytes = live_bytes();
    for (int pass = 0; pass < 10000; pass++) {
        hst_scope scope = hst_autocast_begin(c, HST_F16);
        assert_non_null(hst_forward(c, make_mlp(c, 4, 4, 2), x));
        hst_scope_end(c, scope);
    }
    assert_int_equal(live_tensors(), tensors);
    assert_int_equal(live_bytes(), bytes);
}

/* Half of the graphs are dropped with all that they saved, and half are run. */
static void ten_thousand_passes_of_one_model_leave_nothing_behind(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 4, 4, 2);
    hst_optim *optim = hst_optim_sgd(c, hst_module_parameters(c, model), 0.1);
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(2, 4));
    hst_tensor *labels = VECTOR(c, HST_I64, 0, 1);
    int64_t tensors = live_tensors();
    int64_t bytes = live_bytes();
    for (int pass = 0; pass < 10000; pass++) {
        hst_scope scope = hst_scope_begin(c);
        hst_tensor *loss = loss_in_region(c, HST_F16, model, x, labels);
        assert_true(hst_requires_grad(c, loss));
        if (pass % 2 == 0) {
            hst_backward(c, loss);
            hst_optim_zero_grad(c, optim);
        }
        hst_scope_end(c, scope);
    }
    assert_int_equal(live_tensors(), tensors);
    assert_int_equal(live_bytes(), bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(f32_learns_with_the_same_bits_at_any_thread_count),
        CONTEXT_TEST(f16_learns_with_the_same_bits_at_any_thread_count),
        CONTEXT_TEST(bf16_learns_with_the_same_bits_at_any_thread_count),
        CONTEXT_TEST(ten_thousand_models_and_forward_passes_leave_nothing_behind),
        CONTEXT_TEST(ten_thousand_passes_of_one_model_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
