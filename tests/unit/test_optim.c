/* AdamW, its masters and its schedule. */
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
    step_with(c, hst_optim_adamw(c, parameters, 0.1), bad, (double)NAN);
    expect_elements(c, good, 1);
    expect_elements(c, bad, 2);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(adamw_follows_an_f64_reference),
        CONTEXT_TEST(a_master_gathers_small_updates_and_follows_a_write),
        CONTEXT_TEST(a_master_survives_the_steps_of_a_neighbour_in_one_buffer),
        CONTEXT_TEST(the_schedule_warms_up_then_follows_a_cosine_of_applied_steps),
        CONTEXT_TEST(one_bad_gradient_skips_every_parameter_with_a_warning),
        CONTEXT_TEST(bad_settings_and_parameters_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
