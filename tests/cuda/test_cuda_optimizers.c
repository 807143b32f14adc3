/* CUDA's optimizers, scaler and clipping, held to the CPU's. */
#include "gpu.h"

#include <stdio.h>

enum {
    MANY = 1000,
    LONG = 9001, /* two blocks, and a tail */
};

/* The same parameters on the CPU and on the GPU. */
struct pair {
    hst_list *parameters[2];
    hst_optim *optims[2];
};

typedef hst_optim *(*optim_maker)(hst_ctx *c, hst_list *parameters, double lr);

static struct pair make_pair(hst_ctx *c, optim_maker make, hst_dtype dtype, int64_t count) {
    struct pair pair = {{hst_list_new(c), hst_list_new(c)}, {NULL}};
    for (int64_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "p%d", (int)i);
        hst_tensor *value = random_tensor(c, dtype, SIZES(i == 1 ? LONG : 1 + i % 21));
        hst_list_append_tensor(c, pair.parameters[1], name, as_leaf(c, on_gpu(c, value)));
        hst_list_append_tensor(c, pair.parameters[0], name, as_leaf(c, value));
    }
    for (int side = 0; side < 2; side++) {
        pair.optims[side] = make(c, pair.parameters[side], 0.01);
    }
    return pair;
}

/* The last element of the last gradient is `last`. */
static void give_gradients(hst_ctx *c, const struct pair *pair, double last) {
    int64_t count = hst_list_count(c, pair->parameters[0]);
    for (int64_t i = 0; i < count; i++) {
        hst_scope scope = hst_scope_begin(c);
        hst_tensor *parameter = hst_list_tensor(c, pair->parameters[0], i);
        hst_tensor *gradient =
            random_tensor(c, hst_tensor_dtype(c, parameter), SIZES(hst_tensor_count(c, parameter)));
        if (i == count - 1) {
            hst_fill_(c, hst_select(c, gradient, 0, -1), hst_float(last));
        }
        hst_set_grad(c, parameter, gradient);
        hst_set_grad(c, hst_list_tensor(c, pair->parameters[1], i), on_gpu(c, gradient));
        hst_scope_end(c, scope);
    }
}

static void step_both(hst_ctx *c, const struct pair *pair, double last) {
    give_gradients(c, pair, last);
    hst_optim_step(c, pair->optims[0]);
    hst_optim_step(c, pair->optims[1]);
}

/* A CPU with no fused multiply-add rounds more often, so the bound allows a few roundings a step.
 */
static void expect_agreement(hst_ctx *c, const struct pair *pair) {
    for (int64_t i = 0; i < hst_list_count(c, pair->parameters[0]); i++) {
        hst_scope scope = hst_no_grad_begin(c);
        hst_tensor *values[2];
        for (int side = 0; side < 2; side++) {
            hst_tensor *parameter = hst_list_tensor(c, pair->parameters[side], i);
            values[side] =
                hst_to_device(c, hst_optim_master(c, pair->optims[side], parameter), HST_CPU);
        }
        expect_near(hst_item(c, hst_max(c, hst_abs(c, hst_sub(c, values[0], values[1])))), 0,
                    0x1p-22);
        hst_scope_end(c, scope);
    }
}

static void a_step_over_a_thousand_tensors_takes_few_launches_and_no_wait(void **state) {
    hst_ctx *c = *state;
    struct pair pair = make_pair(c, hst_optim_adamw, HST_F32, MANY);
    for (int side = 0; side < 2; side++) {
        hst_optim_set_clip_norm(c, pair.optims[side], 1);
        hst_optim_cosine_schedule(c, pair.optims[side], 10);
    }
    step_both(c, &pair, 0);
    give_gradients(c, &pair, 0);
    hst_optim_step(c, pair.optims[0]);
    int64_t launches = counted(c, "launches");
    int64_t reads = hst_host_reads(c);
    hst_optim_step(c, pair.optims[1]);
    assert_in_range(counted(c, "launches") - launches, 1, 10);
    assert_int_equal(hst_host_reads(c), reads);
    expect_agreement(c, &pair);
    expect_near(hst_optim_grad_norm(c, pair.optims[1]), hst_optim_grad_norm(c, pair.optims[0]),
                1e-4);
}

static void each_parameter_may_have_settings_and_a_count_of_its_own(void **state) {
    hst_ctx *c = *state;
    struct pair pair = make_pair(c, hst_optim_adam, HST_F16, 40);
    for (int i = 0; i < 2 * 30; i++) {
        char name[32];
        snprintf(name, sizeof name, "p%d", i / 2);
        hst_optim_set_matching(c, pair.optims[i % 2], name, "lr", 0.001 * (1 + (i >> 1)));
    }
    give_gradients(c, &pair, 0);
    for (int side = 0; side < 2; side++) {
        hst_set_grad(c, hst_list_tensor(c, pair.parameters[side], 5), NULL);
        hst_optim_step(c, pair.optims[side]);
    }
    step_both(c, &pair, 0);
    expect_agreement(c, &pair);
}

/* With this rate and momentum every product is exact, so only the draws could differ. */
static void compact_mode_takes_the_cpus_draws(void **state) {
    hst_ctx *c = *state;
    struct pair pair = make_pair(c, hst_optim_sgd, HST_BF16, 4);
    for (int side = 0; side < 2; side++) {
        hst_optim_set_lr(c, pair.optims[side], 0x1p-10);
        hst_optim_set(c, pair.optims[side], 0, "momentum", 0.5);
        hst_optim_set_compact(c, pair.optims[side], 77);
    }
    for (int step = 0; step < 3; step++) {
        step_both(c, &pair, 0);
    }
    assert_true(all_same_bits(c, pair.parameters[1], pair.parameters[0]));
}

static void compact_adam_rounds_all_its_moments_with_the_cpus_draws(void **state) {
    hst_ctx *c = *state;
    struct pair pair = make_pair(c, hst_optim_adam, HST_BF16, 2);
    hst_list *moments[2];
    for (int side = 0; side < 2; side++) {
        hst_optim_set(c, pair.optims[side], 0, "amsgrad", 1);
        hst_optim_set_compact(c, pair.optims[side], 78);
    }
    step_both(c, &pair, 0);
    for (int side = 0; side < 2; side++) {
        moments[side] =
            hst_optim_moments(c, pair.optims[side], hst_list_tensor(c, pair.parameters[side], 1));
    }
    for (int i = 1; i <= 3; i++) {
        assert_true(
            same_bits(c, hst_list_tensor(c, moments[1], i), hst_list_tensor(c, moments[0], i)));
    }
}

static void a_step_that_is_skipped_or_halted_changes_nothing(void **state) {
    hst_ctx *c = *state;
    struct pair pair = make_pair(c, hst_optim_adamw, HST_F32, 3);
    step_both(c, &pair, 0);
    step_both(c, &pair, INFINITY);
    give_gradients(c, &pair, 0);
    queue_fault(c);
    hst_optim_step(c, pair.optims[1]);
    expect_fault(c);
    step_both(c, &pair, 0);
    expect_agreement(c, &pair);
    assert_int_equal(hst_optim_applied_steps(c, pair.optims[1]), 2);
    assert_int_equal(hst_optim_skipped_steps(c, pair.optims[1]), 1);
}

static void huge_gradients_have_a_finite_norm_and_are_clipped(void **state) {
    hst_ctx *c = *state;
    const hst_dtype types[] = {HST_F32, HST_F64};
    const double huge[] = {0x1p126, 0x1p900};
    for (int i = 0; i < 2; i++) {
        struct pair pair = make_pair(c, hst_optim_sgd, types[i], 2);
        hst_optim_set_clip_norm(c, pair.optims[0], 1);
        hst_optim_set_clip_norm(c, pair.optims[1], 1);
        step_both(c, &pair, huge[i]);
        expect_near(hst_optim_grad_norm(c, pair.optims[1]) / huge[i], 1, 1e-12);
        assert_true(hst_optim_was_applied(c, pair.optims[1]));
        expect_agreement(c, &pair);
    }
}

static void the_scaler_backs_off_and_grows_with_no_wait(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = hst_scaler_new(c);
    hst_scaler_set_scale(c, scaler, 8);
    hst_scaler_set(c, scaler, "growth_interval", 2);
    hst_tensor *w = as_leaf(c, on_gpu(c, VECTOR(c, HST_F32, 0)));
    hst_optim *optim = hst_optim_scaled(c, hst_optim_sgd(c, list_of(c, w), 1), scaler);
    const double slopes[] = {1, 0x1p126, 2, 4};
    const double scales[] = {8, 4, 4, 8};
    for (int step = 0; step < 4; step++) {
        hst_optim_backward(c, optim, hst_sum(c, hst_mul_scalar(c, w, hst_float(slopes[step]))), 1);
        int64_t reads = hst_host_reads(c);
        hst_optim_step(c, optim);
        assert_int_equal(hst_host_reads(c), reads);
        hst_optim_zero_grad(c, optim);
        expect_near(hst_scaler_get_scale(c, scaler), scales[step], 0);
    }
    expect_elements(c, w, -7);
}

static void gradients_in_any_dense_order_are_clipped_where_they_lie(void **state) {
    hst_ctx *c = *state;
    hst_tensor *gradient = hst_to_channels_last(c, random_tensor(c, HST_F32, SIZES(4, 3, 2, 2)));
    hst_tensor *there = on_gpu(c, gradient);
    int64_t launches = counted(c, "launches");
    hst_clip_tensors_by_value_(c, &there, 1, 0.5);
    assert_int_equal(counted(c, "launches") - launches, 1);
    hst_clip_tensors_by_value_(c, &gradient, 1, 0.5);
    assert_true(same_bits(c, there, gradient));
}

static void the_norm_of_a_list_spans_launches(void **state) {
    hst_ctx *c = *state;
    enum {
        COUNT = 1225
    };
    hst_tensor *twos = on_gpu(c, hst_full(c, SIZES(4), hst_int(2), HST_BF16));
    hst_tensor *tensors[COUNT];
    for (int i = 0; i < COUNT; i++) {
        tensors[i] = twos;
    }
    expect_elements(c, hst_get_total_norm(c, tensors, COUNT, 2), 4 * 35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_step_over_a_thousand_tensors_takes_few_launches_and_no_wait),
        CONTEXT_TEST(each_parameter_may_have_settings_and_a_count_of_its_own),
        CONTEXT_TEST(compact_mode_takes_the_cpus_draws),
        CONTEXT_TEST(compact_adam_rounds_all_its_moments_with_the_cpus_draws),
        CONTEXT_TEST(a_step_that_is_skipped_or_halted_changes_nothing),
        CONTEXT_TEST(huge_gradients_have_a_finite_norm_and_are_clipped),
        CONTEXT_TEST(the_scaler_backs_off_and_grows_with_no_wait),
        CONTEXT_TEST(gradients_in_any_dense_order_are_clipped_where_they_lie),
        CONTEXT_TEST(the_norm_of_a_list_spans_launches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
