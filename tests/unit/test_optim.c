/* An optimizer's step: its maths, clipping, settings and schedules. */
#include "support/check.h"

#include <float.h>

struct reference {
    double weight, m, v;
};

/* Algorithm 2 of Loshchilov and Hutter, with PyTorch's defaults. */
static void reference_step(struct reference *r, double gradient, double lr, int step) {
    r->m = 0.9 * r->m + (1 - 0.9) * gradient;
    r->v = 0.999 * r->v + (1 - 0.999) * gradient * gradient;
    double m = r->m / (1 - pow(0.9, step));
    double v = r->v / (1 - pow(0.999, step));
    r->weight -= lr * (0.01 * r->weight + m / (sqrt(v) + 1e-8));
}

static void step_with(hst_ctx *c, hst_optim *optim, hst_tensor *leaf, double gradient) {
    hst_set_grad(c, leaf, VECTOR(c, hst_tensor_dtype(c, leaf), gradient));
    hst_optim_step(c, optim);
    hst_optim_zero_grad(c, optim);
}

/* A weight is below 2 and is rounded three times a step, the decay's factor included. */
static void follow_reference(hst_ctx *c, hst_tensor *w, double epsilon) {
    enum {
        COUNT = 35,
        STEPS = 200
    };
    hst_optim *optim = hst_optim_adamw(c, list_of(c, as_leaf(c, w)), 0.01);
    struct reference references[COUNT];
    double values[COUNT];
    hst_tensor_read(c, w, values, COUNT, HST_F64);
    for (int i = 0; i < COUNT; i++) {
        references[i] = (struct reference){.weight = values[i]};
    }
    for (int step = 1; step <= STEPS; step++) {
        hst_set_grad(c, w, random_tensor(c, hst_tensor_dtype(c, w), SIZES(5, 7)));
        hst_optim_step(c, optim);
        double gradients[COUNT];
        hst_tensor_read(c, hst_grad(c, w), gradients, COUNT, HST_F64);
        hst_tensor_read(c, w, values, COUNT, HST_F64);
        expect_ok(c);
        for (int i = 0; i < COUNT; i++) {
            reference_step(&references[i], gradients[i], 0.01, step);
            expect_near(values[i], references[i].weight, 2 * step * epsilon);
        }
    }
}

static void adamw_follows_an_f64_reference(void **state) {
    hst_ctx *c = *state;
    follow_reference(c, random_tensor(c, HST_F64, SIZES(5, 7)), DBL_EPSILON);
    follow_reference(c, random_tensor(c, HST_F32, SIZES(5, 7)), (double)FLT_EPSILON);
    follow_reference(c, hst_transpose(c, random_tensor(c, HST_F32, SIZES(7, 5)), 0, 1),
                     (double)FLT_EPSILON);
}

/* What 100 steps of 6e-4 make of 1, in bf16. Each alone is too small to move it. */
static double after_small_steps(void) {
    struct reference reference = {.weight = 1};
    for (int step = 1; step <= 100; step++) {
        reference_step(&reference, 1, 6e-4, step);
    }
    return round(reference.weight * 256) / 256;
}

static void a_master_gathers_small_updates_and_follows_a_write(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = as_leaf(c, VECTOR(c, HST_BF16, 1));
    hst_optim *optim = hst_optim_adamw(c, list_of(c, w), 6e-4);
    for (int step = 0; step < 100; step++) {
        step_with(c, optim, w, 1);
    }
    expect_elements(c, w, after_small_steps());
    hst_tensor_write(c, w, VALUES(3), HST_F64);
    step_with(c, optim, w, 1);
    expect_elements(c, w, 3);
}

static void a_master_survives_the_steps_of_a_neighbour_in_one_buffer(void **state) {
    hst_ctx *c = *state;
    hst_tensor *flat = VECTOR(c, HST_BF16, 1, 1);
    hst_list *parameters = list_of(c, as_leaf(c, hst_narrow(c, flat, 0, 0, 1)));
    hst_list_append_tensor(c, parameters, NULL, as_leaf(c, hst_narrow(c, flat, 0, 1, 1)));
    hst_optim *optim = hst_optim_adamw(c, parameters, 6e-4);
    for (int step = 0; step < 200; step++) {
        step_with(c, optim, hst_list_tensor(c, parameters, step % 2), 1);
    }
    expect_elements(c, flat, after_small_steps(), after_small_steps());
}

static void the_schedule_warms_up_then_follows_a_cosine_of_applied_steps(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 1);
    hst_optim *optim = hst_optim_adamw(c, list_of(c, w), 0.1);
    hst_schedule_options options;
    hst_schedule_options_init(&options, sizeof options);
    options.warmup_steps = 2;
    options.final_factor = 0.2;
    hst_optim_cosine_schedule_with(c, optim, 5, &options);
    const double rates[] = {0.05, 0.1, 0.1, 0.08, 0.04, 0.02, 0.02};
    struct reference reference = {.weight = 1};
    for (int i = 0; i < 7; i++) {
        step_with(c, optim, w, i % 2 ? (double)NAN : (double)INFINITY);
        expect_near(hst_optim_lr(c, optim), rates[i], 1e-15);
        step_with(c, optim, w, i + 1);
        reference_step(&reference, i + 1, rates[i], i + 1);
        expect_near(hst_item(c, w), reference.weight, 2 * (i + 1) * (double)FLT_EPSILON);
    }
    assert_int_equal(hst_optim_applied_steps(c, optim), 7);
    assert_int_equal(hst_optim_skipped_steps(c, optim), 7);
}

/* At a rate of 1 and a gradient of -1, a weight rises by each step's factor. */
static void expect_factors(hst_ctx *c, hst_optim *optim, hst_tensor *w, const double *factors,
                           int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        hst_tensor_write(c, w, VALUES(0), HST_F64);
        step_with(c, optim, w, (double)INFINITY);
        step_with(c, optim, w, -1);
        expect_elements(c, w, factors[i]);
    }
}

static void warmup_linear_and_step_schedules_follow_their_formulas(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 0);
    hst_optim *optim = hst_optim_sgd(c, list_of(c, w), 1);
    hst_optim_warmup_schedule(c, optim, 4);
    expect_factors(c, optim, w, VALUES(0.25, 0.5, 0.75, 1, 1));

    optim = hst_optim_sgd(c, list_of(c, w), 1);
    hst_optim_linear_schedule(c, optim, 4);
    expect_factors(c, optim, w, VALUES(1, 0.75, 0.5, 0.25, 0, 0));

    optim = hst_optim_sgd(c, list_of(c, w), 1);
    hst_schedule_options options = {sizeof options, .warmup_steps = 2, .final_factor = 0.375};
    hst_optim_step_schedule_with(c, optim, 2, 0.5, &options);
    hst_optim_step_schedule(c, optim, 0, 0.5);
    expect_error(c, HST_ERR_ARGUMENT, "period");
    expect_factors(c, optim, w, VALUES(0.5, 1, 1, 1, 0.5, 0.5, 0.375));
}

/* The gradients are 3 and 4 units among zeros, in two tensors. */
static void clip_to_norm_1(hst_ctx *c, hst_dtype dtype, double unit) {
    hst_tensor *a = as_leaf(c, VECTOR(c, dtype, 0, 0));
    hst_tensor *b = as_leaf(c, VECTOR(c, dtype, 0));
    hst_optim *optim = hst_optim_sgd(c, list_of(c, a), 1);
    hst_optim_add_group(c, optim, list_of(c, b));
    hst_optim_set_clip_norm(c, optim, 1);
    hst_set_grad(c, a, VECTOR(c, dtype, 0, 3 * unit));
    hst_set_grad(c, b, VECTOR(c, dtype, -4 * unit));
    hst_optim_step(c, optim);
    expect_near(hst_optim_grad_norm(c, optim) / unit, 5, 1e-15);
    double wanted = 4 * unit * fmin(1, 1 / (5 * unit + 1e-6));
    expect_near(hst_item(c, hst_optim_master(c, optim, b)) / wanted, 1, (double)FLT_EPSILON);
    expect_elements(c, hst_grad(c, b), -4 * unit);
}

static void the_norm_neither_overflows_nor_vanishes(void **state) {
    clip_to_norm_1(*state, HST_F32, 1);
    clip_to_norm_1(*state, HST_F32, 0x1p125);
    clip_to_norm_1(*state, HST_F32, 0x1p-140);
    clip_to_norm_1(*state, HST_BF16, 0x1p100);
    clip_to_norm_1(*state, HST_F16, 0x1p13);
    clip_to_norm_1(*state, HST_F64, 0x1p900);
    clip_to_norm_1(*state, HST_F64, 0x1p-900);
}

static void clipping_and_settings_by_name_work_through_a_scaler(void **state) {
    hst_ctx *c = *state;
    hst_tensor *weight = LEAF(c, 8, 8);
    hst_tensor *bias = LEAF(c, 8, 8);
    hst_list *parameters = hst_list_new(c);
    hst_list_append_tensor(c, parameters, "blocks.0.weight", weight);
    hst_list_append_tensor(c, parameters, "blocks.0.bias", bias);
    hst_optim *optim = hst_optim_scaled(c, hst_optim_sgd(c, parameters, 1), hst_scaler_new(c));
    hst_optim_set_matching(c, optim, "*.bias", "weight_decay", 0);
    hst_optim_set(c, optim, 0, "weight_decay", 0.5);
    hst_optim_set_clip_value(c, optim, 2);
    hst_tensor *slopes = VECTOR(c, HST_F32, 1, -7);
    hst_optim_backward_step(c, optim, hst_sum(c, hst_mul(c, hst_add(c, weight, bias), slopes)));
    expect_elements(c, weight, 8 - 4 - 1, 8 - 4 + 2);
    expect_elements(c, bias, 8 - 1, 8 + 2);
    expect_near(hst_optim_grad_norm(c, optim), 10, 1e-14);
    hst_optim_set_matching(c, optim, "bias", "weight_decay", 0);
    expect_error(c, HST_ERR_NOT_FOUND, "\"bias\" matches no parameter");
}

static void a_parameter_with_gaps_and_a_repeated_gradient_are_stepped(void **state) {
    hst_ctx *c = *state;
    hst_tensor *grid = hst_reshape(c, VECTOR(c, HST_BF16, 1, 2, 3, 4), SIZES(2, 2));
    hst_tensor *column = as_leaf(c, hst_select(c, grid, 1, 0));
    hst_optim *optim = hst_optim_sgd(c, list_of(c, column), 1);
    hst_set_grad(c, column, hst_expand(c, VECTOR(c, HST_BF16, 0.5), SIZES(2)));
    hst_optim_step(c, optim);
    expect_elements(c, grid, 0.5, 2, 2.5, 4);
    expect_near(hst_optim_grad_norm(c, optim), sqrt(0.5), 1e-15);
}

static void a_permuted_parameter_is_stepped_with_no_copy(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = as_leaf(c, hst_transpose(c, random_tensor(c, HST_F32, SIZES(256, 256)), 0, 1));
    hst_optim *optim = hst_optim_adamw(c, list_of(c, w), 1);
    hst_optim_backward(c, optim, hst_sum(c, w), 1);
    hst_optim_step(c, optim);
    hst_memory_reset_peak(HST_CPU);
    hst_optim_step(c, optim);
    assert_in_range(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - live_bytes(), 0, 256 * 256);
}

static void a_refused_group_leaves_its_parameters_free_to_be_added(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 1);
    hst_optim *optim = hst_optim_sgd(c, list_of(c, w), 1);
    hst_list *fresh = hst_list_new(c);
    hst_list *spoiled = hst_list_new(c);
    for (int i = 0; i < 100; i++) {
        hst_list_append_tensor(c, fresh, NULL, LEAF(c, 1));
        hst_list_append_tensor(c, spoiled, NULL, hst_list_tensor(c, fresh, i));
    }
    hst_list_append_tensor(c, spoiled, "again", w);
    hst_optim_add_group(c, optim, spoiled);
    expect_error(c, HST_ERR_ARGUMENT, "\"0\" and \"again\" are one parameter");
    assert_int_equal(hst_optim_add_group(c, optim, fresh), 1);
    step_with(c, optim, hst_list_tensor(c, fresh, 99), 3);
    expect_elements(c, hst_list_tensor(c, fresh, 99), -2);
}

static void count_warning(const char *message, void *counter) {
    *(int *)counter += strstr(message, "skipped") != NULL;
}

static void one_bad_gradient_skips_every_parameter_with_a_warning(void **state) {
    hst_ctx *c = *state;
    int warnings = 0;
    hst_set_warning_callback(c, count_warning, &warnings, NULL);
    hst_tensor *good = LEAF(c, 1);
    hst_tensor *bad = LEAF(c, 2);
    hst_list *parameters = list_of(c, good);
    hst_list_append_tensor(c, parameters, NULL, bad);
    hst_set_grad(c, good, VECTOR(c, HST_F32, 1));
    hst_set_grad(c, bad, VECTOR(c, HST_F32, NAN));
    hst_optim *optim = hst_optim_adamw(c, parameters, 0.1);
    int64_t reads = hst_host_reads(c);
    hst_optim_step(c, optim);
    assert_int_equal(hst_host_reads(c), reads);
    assert_false(hst_optim_was_applied(c, optim));
    expect_elements(c, good, 1);
    expect_elements(c, bad, 2);
    assert_int_equal(warnings, 1);

    hst_optim_set_skip_non_finite(c, optim, false);
    hst_optim_step(c, optim);
    assert_true(hst_optim_was_applied(c, optim) && isnan(hst_item(c, bad)));
    assert_int_equal(warnings, 1);
}

static void bad_settings_and_parameters_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 1);
    hst_list *parameters = list_of(c, w);
    hst_optim_adamw(c, parameters, (double)NAN);
    expect_error(c, HST_ERR_ARGUMENT, "lr");
    hst_optim_cosine_schedule(c, hst_optim_adamw(c, parameters, 1), 0);
    expect_error(c, HST_ERR_ARGUMENT, "total_steps");
    hst_list_append_tensor(c, parameters, "twin", w);
    hst_optim_adamw(c, parameters, 1);
    expect_error(c, HST_ERR_ARGUMENT, "listed twice");
    hst_optim_adamw(c, list_of(c, hst_relu(c, w)), 1);
    expect_error(c, HST_ERR_GRADIENT, "not a leaf");
    hst_optim_adamw(c, hst_list_new(c), 1);
    expect_error(c, HST_ERR_ARGUMENT, "empty");
}

static void a_gradient_that_was_resized_is_not_broadcast(void **state) {
    hst_ctx *c = *state;
    for (int by_out_form = 0; by_out_form < 2; by_out_form++) {
        hst_tensor *weight = LEAF(c, 1, 2);
        hst_optim *sgd = hst_optim_sgd(c, list_of(c, weight), 1);
        hst_backward(c, hst_sum(c, weight));
        if (by_out_form) {
            hst_neg_out(c, VECTOR(c, HST_F32, 5), hst_grad(c, weight));
        } else {
            hst_set_data(c, hst_grad(c, weight), VECTOR(c, HST_F32, 5));
        }
        hst_optim_step(c, sgd);
        expect_error(c, HST_ERR_SHAPE, "is f32[2], but its gradient has become f32[1]");
        expect_elements(c, weight, 1, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(adamw_follows_an_f64_reference),
        CONTEXT_TEST(a_master_gathers_small_updates_and_follows_a_write),
        CONTEXT_TEST(a_master_survives_the_steps_of_a_neighbour_in_one_buffer),
        CONTEXT_TEST(the_schedule_warms_up_then_follows_a_cosine_of_applied_steps),
        CONTEXT_TEST(warmup_linear_and_step_schedules_follow_their_formulas),
        CONTEXT_TEST(the_norm_neither_overflows_nor_vanishes),
        CONTEXT_TEST(clipping_and_settings_by_name_work_through_a_scaler),
        CONTEXT_TEST(a_parameter_with_gaps_and_a_repeated_gradient_are_stepped),
        CONTEXT_TEST(a_permuted_parameter_is_stepped_with_no_copy),
        CONTEXT_TEST(a_refused_group_leaves_its_parameters_free_to_be_added),
        CONTEXT_TEST(one_bad_gradient_skips_every_parameter_with_a_warning),
        CONTEXT_TEST(a_gradient_that_was_resized_is_not_broadcast),
        CONTEXT_TEST(bad_settings_and_parameters_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
