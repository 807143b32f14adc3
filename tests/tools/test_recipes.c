/* The code of docs/mixed-precision.md, with checks of what the page says of it. */
#include "support/check.h"
#include "support/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

struct batch {
    hst_tensor *inputs, *labels;
    double count;
};

/* The label tells whether the first input is positive. */
static struct batch next_batch(hst_ctx *c) {
    hst_tensor *inputs = random_tensor(c, HST_F32, SIZES(10, 4));
    hst_tensor *is_positive = hst_gt_scalar(c, hst_select(c, inputs, 1, 0), hst_int(0));
    return (struct batch){inputs, hst_to(c, is_positive, HST_I64), 10};
}

static hst_optim *sgd_of(hst_ctx *c, hst_tensor *weight) {
    return hst_optim_sgd(c, list_of(c, weight), 1);
}

/* A loss whose gradient by `weight` is (x, y). */
static hst_tensor *slope_loss(hst_ctx *c, hst_tensor *weight, double x, double y) {
    return hst_dot(c, weight, VECTOR(c, HST_F32, x, y));
}

static double largest_difference(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    return hst_item(c, hst_norm(c, hst_sub(c, a, b), INFINITY));
}

static void the_first_loop_learns(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 4, 64, 2);
    int64_t steps = 300;

    hst_optim *adamw = hst_optim_adamw(c, hst_module_parameters(c, model), 1e-3);
    hst_scaler *scaler = hst_scaler_new(c);
    hst_optim *optim = hst_optim_scaled(c, adamw, scaler);

    for (int64_t step = 0; step < steps && hst_ok(c); step++) {
        hst_scope iteration = hst_scope_begin(c);
        struct batch batch = next_batch(c);

        hst_scope forward = hst_autocast_begin(c, HST_F16);
        hst_tensor *loss = hst_cross_entropy(c, hst_forward(c, model, batch.inputs), batch.labels);
        hst_scope_return(c, forward, loss);

        hst_optim_backward_step(c, optim, loss);
        hst_scope_end(c, iteration);
    }

    struct batch unseen = next_batch(c);
    hst_tensor *loss = loss_in_region(c, HST_F32, model, unseen.inputs, unseen.labels);
    assert_true(hst_item(c, loss) < log(2) / 2);
}

static void o2_keeps_the_unrounded_weights_as_masters(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 4, 8, 2);
    hst_tensor *weight = hst_module_parameter(c, model, "fc1.weight");
    hst_tensor *unrounded = hst_clone(c, weight);
    hst_optim *adamw = hst_optim_adamw(c, hst_module_parameters(c, model), 1e-3);
    hst_optim *optim = hst_optim_scaled(c, adamw, hst_scaler_new(c));

    hst_amp_decorate(c, model, HST_F16, &optim, 1, NULL, 0);
    hst_policy *policy = hst_policy_new(c, HST_O2);

    hst_scope forward = hst_autocast_policy_begin(c, HST_F16, policy);
    assert_int_equal(hst_tensor_dtype(c, hst_softmax(c, weight, 1)), HST_F16);
    hst_scope_end(c, forward);
    assert_true(same_bits(c, hst_optim_master(c, optim, weight), unrounded));
}

static void compact_mode_has_bf16_moments(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 4, 8, 2);
    hst_optim *adamw = hst_optim_adamw(c, hst_module_parameters(c, model), 1e-3);
    uint64_t seed = 1;

    hst_optim_set_compact(c, adamw, seed);
    hst_amp_decorate(c, model, HST_BF16, &adamw, 1, NULL, 0);

    struct batch batch = next_batch(c);
    hst_optim_backward_step(c, adamw,
                            loss_in_region(c, HST_BF16, model, batch.inputs, batch.labels));
    hst_tensor *moment =
        hst_list_find_tensor(c, hst_optim_state(c, adamw), "state.fc1.weight.exp_avg");
    assert_int_equal(hst_tensor_dtype(c, moment), HST_BF16);
}

static void clipping_limits_the_unscaled_gradients(void **state) {
    hst_ctx *c = *state;
    hst_tensor *weight = LEAF(c, 0, 0);
    hst_optim *optim = hst_optim_scaled(c, sgd_of(c, weight), hst_scaler_new(c));

    hst_optim_set_clip_norm(c, optim, 1.0);

    hst_optim_backward_step(c, optim, slope_loss(c, weight, 3, 4));
    expect_near(hst_optim_grad_norm(c, optim), 5, 1e-6);
    expect_near(largest_difference(c, weight, VECTOR(c, HST_F32, -0.6, -0.8)), 0, 1e-6);
}

static void unscaled_gradients_can_be_changed(void **state) {
    hst_ctx *c = *state;
    hst_tensor *weight = LEAF(c, 0, 0), *mask = VECTOR(c, HST_F32, 0, 1);
    hst_tensor *loss = slope_loss(c, weight, 3, 4);
    hst_scaler *scaler = hst_scaler_new(c);
    hst_optim *optim = hst_optim_scaled(c, sgd_of(c, weight), scaler);

    hst_optim_backward(c, optim, loss, 1);
    hst_scaler_unscale(c, scaler, optim);
    hst_mul_(c, hst_grad(c, weight), mask);
    hst_optim_step(c, optim);

    expect_elements(c, weight, 0, -4);
}

static void uneven_parts_add_up_to_the_whole_batch(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_linear(c, 4, 2), *control = hst_module_clone(c, model);
    hst_optim *sgd = hst_optim_sgd(c, hst_module_parameters(c, model), 1);
    hst_optim *optim = hst_optim_scaled(c, sgd, hst_scaler_new(c));
    struct batch whole = next_batch(c);
    struct batch parts[] = {
        {hst_narrow(c, whole.inputs, 0, 0, 1), hst_narrow(c, whole.labels, 0, 0, 1), 1},
        {hst_narrow(c, whole.inputs, 0, 1, 9), hst_narrow(c, whole.labels, 0, 1, 9), 9},
    };
    int part_count = 2;
    double total_count = whole.count;

    for (int i = 0; i < part_count; i++) {
        hst_scope part = hst_autocast_begin(c, HST_F16);
        hst_tensor *logits = hst_forward(c, model, parts[i].inputs);
        hst_tensor *loss = hst_cross_entropy(c, logits, parts[i].labels);
        hst_optim_backward(c, optim, loss, parts[i].count / total_count);
        hst_scope_end(c, part);
    }
    hst_optim_step(c, optim);

    hst_optim_backward_step(c, hst_optim_sgd(c, hst_module_parameters(c, control), 1),
                            loss_in_region(c, HST_F32, control, whole.inputs, whole.labels));
    hst_tensor *wanted = hst_module_parameter(c, control, "weight");
    /* A mean of products of two numbers below 1, each rounded to f16. */
    expect_near(largest_difference(c, hst_module_parameter(c, model, "weight"), wanted), 0,
                0x1p-10);
}

static void a_penalty_on_a_linear_critic_shrinks_its_weights(void **state) {
    hst_ctx *c = *state;
    hst_module *critic = hst_nn_linear(c, 4, 1);
    hst_tensor *weight = hst_module_parameter(c, critic, "weight");
    hst_tensor_write(c, weight, VALUES(0.5, -0.25, 0, 1), HST_F64);
    hst_optim *optim = hst_optim_scaled(c, sgd_of(c, weight), hst_scaler_new(c));
    hst_tensor *images = random_tensor(c, HST_F32, SIZES(8, 4)), *loss = VECTOR(c, HST_F32, 0);
    hst_autocast_begin(c, HST_F16);

    hst_set_requires_grad(c, images, true);
    hst_tensor *total = hst_sum(c, hst_forward(c, critic, images));

    hst_backward_options options;
    hst_backward_options_init(&options, sizeof options);
    options.inputs = &images;
    options.inputs_count = 1;
    options.create_graph = true;
    hst_tensor *slopes = hst_list_tensor(c, hst_gradients(c, total, &options), 0);

    hst_tensor *penalty = hst_mean(c, hst_square(c, slopes));
    hst_optim_backward_step(c, optim, hst_add(c, loss, penalty));

    /* The penalty is the mean of the four squared weights, so its gradient is half of each. */
    expect_elements(c, weight, 0.25, -0.125, 0, 0.5);
}

static void wrappers_keep_to_their_parameters_and_skip_alone(void **state) {
    hst_ctx *c = *state;
    hst_tensor *critic = LEAF(c, 0, 0), *generator = LEAF(c, 0, 0);
    hst_optim *critic_adam = hst_optim_adam(c, list_of(c, critic), 1);
    hst_optim *generator_adam = hst_optim_adam(c, list_of(c, generator), 1);
    hst_tensor *critic_loss = slope_loss(c, critic, 1e38, 0);
    hst_tensor *generator_loss = slope_loss(c, hst_add(c, generator, critic), 1, -1);
    hst_scaler *scaler = hst_scaler_new(c);

    hst_optim *critic_optim = hst_optim_scaled(c, critic_adam, scaler);
    hst_optim *generator_optim = hst_optim_scaled(c, generator_adam, scaler);

    hst_optim_backward_step(c, critic_optim, critic_loss);
    hst_optim_backward_step(c, generator_optim, generator_loss);

    assert_null(hst_grad(c, critic));
    expect_elements(c, critic, 0, 0);
    expect_near(largest_difference(c, generator, VECTOR(c, HST_F32, -1, 1)), 0, 1e-6);
    expect_near(hst_scaler_get_scale(c, scaler), 32768, 0);
}

static void joined_optimizers_skip_together(void **state) {
    hst_ctx *c = *state;
    hst_tensor *body = LEAF(c, 0, 0), *head = LEAF(c, 0, 0);
    hst_optim *body_sgd = sgd_of(c, body), *head_adam = hst_optim_adam(c, list_of(c, head), 1);
    hst_scaler *scaler = hst_scaler_new(c);

    hst_optim *both = hst_optim_join(c, (hst_optim *[]){body_sgd, head_adam}, 2);
    hst_optim *optim = hst_optim_scaled(c, both, scaler);

    hst_optim_backward(c, optim, slope_loss(c, body, 1, 2), 1);
    hst_optim_backward_step(c, optim, slope_loss(c, head, 1e38, 0));
    expect_elements(c, body, 0, 0);
    hst_optim_backward(c, optim, slope_loss(c, body, 1, 2), 1);
    hst_optim_backward_step(c, optim, slope_loss(c, head, 1, 0));
    expect_elements(c, body, -1, -2);
}

static void the_explicit_calls_take_two_losses(void **state) {
    hst_ctx *c = *state;
    hst_tensor *first = LEAF(c, 0, 0), *second = LEAF(c, 0, 0);
    hst_optim *first_optim = sgd_of(c, first), *second_optim = sgd_of(c, second);
    hst_tensor *first_loss = slope_loss(c, first, 1, 2);
    hst_tensor *second_loss = slope_loss(c, hst_add(c, first, second), 4, 8);
    hst_scaler *scaler = hst_scaler_new(c);

    hst_backward(c, hst_scaler_scale(c, scaler, first_loss));
    hst_backward(c, hst_scaler_scale(c, scaler, second_loss));
    hst_scaler_step(c, scaler, first_optim);
    hst_scaler_step(c, scaler, second_optim);
    hst_scaler_update(c, scaler);
    hst_optim_zero_grad(c, first_optim);
    hst_optim_zero_grad(c, second_optim);

    expect_elements(c, first, -5, -10);
    expect_elements(c, second, -4, -8);
}

/* Trains a new model at O2 until `steps` are done, and saves it. */
static hst_list *train_until(hst_ctx *c, const char *path, int64_t steps) {
    hst_seed(c, 1);
    hst_module *model = make_mlp(c, 4, 8, 2);
    hst_optim *adamw = hst_optim_adamw(c, hst_module_parameters(c, model), 1e-2);
    hst_scaler *scaler = hst_scaler_new(c);
    hst_scaler_set_scale(c, scaler, 0x1p22); /* so that some steps are skipped */
    hst_optim *optim = hst_optim_scaled(c, adamw, scaler);
    hst_amp_decorate(c, model, HST_F16, &optim, 1, NULL, 0);

    hst_checkpoint *run = hst_checkpoint_new(c);
    hst_checkpoint_add(c, run, "model", model);
    hst_checkpoint_add(c, run, "optim", optim);
    hst_checkpoint_add(c, run, "random", hst_default_generator(c));
    if (access(path, F_OK) == 0) {
        hst_checkpoint_load(c, run, hst_checkpoint_open(c, path));
    }
    int64_t step = hst_optim_applied_steps(c, optim) + hst_optim_skipped_steps(c, optim);

    for (; step < steps; step++) {
        struct batch batch = next_batch(c);
        hst_optim_backward_step(c, optim,
                                loss_in_region(c, HST_F16, model, batch.inputs, batch.labels));
    }
    hst_checkpoint_save(c, run, path);
    assert_in_range(hst_optim_skipped_steps(c, optim), 1, 9);
    return hst_module_parameters(c, model);
}

static void a_resumed_run_has_the_same_bits(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_list *unbroken = train_until(c, "unbroken", 20);
    assert_false(all_same_bits(c, train_until(c, "broken", 10), unbroken));
    assert_true(all_same_bits(c, train_until(c, "broken", 20), unbroken));
    /* With nothing left to do, only a load can give these. */
    assert_true(all_same_bits(c, train_until(c, "broken", 0), unbroken));
    expect_ok(c);
    hst_ctx_free(c);
}

static void an_infinite_derivative_takes_the_scale_to_its_minimum(void **state) {
    hst_ctx *c = *state;
    hst_tensor *weight = LEAF(c, 0);
    hst_scaler *scaler = hst_scaler_new(c);
    hst_optim *optim = hst_optim_scaled(c, sgd_of(c, weight), scaler);

    for (int step = 0; step < 100 && hst_ok(c); step++) {
        hst_optim_backward_step(c, optim, hst_sqrt(c, weight));
        if (hst_scaler_is_stuck(c, scaler)) {
            hst_error_set(c, HST_ERR_STATE, "the scaler is stuck: no scale gives finite gradients");
        }
    }
    expect_error(c, HST_ERR_STATE, "stuck");
    expect_near(hst_scaler_get_scale(c, scaler), 0x1p-14, 0);
    expect_elements(c, weight, 0);
}

static void a_denied_module_no_longer_overflows(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 4, 8, 2);
    hst_tensor_write(c, hst_module_parameter(c, model, "fc2.bias"), VALUES(1e5, 1e5), HST_F64);
    struct batch batch = next_batch(c);
    hst_tensor *loss = loss_in_region(c, HST_F16, model, batch.inputs, batch.labels);
    assert_false(isfinite(hst_item(c, loss)));

    hst_policy *policy = hst_policy_deny(c, hst_policy_new(c, HST_O1), "*", "fc2");
    hst_scope forward = hst_autocast_policy_begin(c, HST_F16, policy);

    loss = hst_cross_entropy(c, hst_forward(c, model, batch.inputs), batch.labels);
    assert_true(isfinite(hst_item(c, loss)));
    hst_scope_end(c, forward);
}

static char *read_without_spaces(const char *path) {
    char *text = file_read(path).data, *to = text;
    for (const char *from = text; *from; from++) {
        if (!isspace((unsigned char)*from)) {
            *to++ = *from;
        }
    }
    *to = '\0';
    return text;
}

static void each_block_of_the_page_is_in_this_file(void **state) {
    (void)state;
    char *page = read_without_spaces(SOURCE_PATH "/docs/mixed-precision.md");
    char *source = read_without_spaces(SOURCE_PATH "/tests/tools/test_recipes.c");
    int blocks = 0;
    for (char *block = page; (block = strstr(block, "```c")); blocks++) {
        block += strlen("```c");
        char *end = strstr(block, "```");
        assert_non_null(end);
        *end = '\0';
        if (!strstr(source, block)) {
            fail_msg("no test runs this block: %s", block);
        }
        block = end + strlen("```");
    }
    assert_true(blocks > 0);
    free(page);
    free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(the_first_loop_learns),
        CONTEXT_TEST(o2_keeps_the_unrounded_weights_as_masters),
        CONTEXT_TEST(compact_mode_has_bf16_moments),
        CONTEXT_TEST(clipping_limits_the_unscaled_gradients),
        CONTEXT_TEST(unscaled_gradients_can_be_changed),
        CONTEXT_TEST(uneven_parts_add_up_to_the_whole_batch),
        CONTEXT_TEST(a_penalty_on_a_linear_critic_shrinks_its_weights),
        CONTEXT_TEST(wrappers_keep_to_their_parameters_and_skip_alone),
        CONTEXT_TEST(joined_optimizers_skip_together),
        CONTEXT_TEST(the_explicit_calls_take_two_losses),
        scratch_test(a_resumed_run_has_the_same_bits),
        CONTEXT_TEST(an_infinite_derivative_takes_the_scale_to_its_minimum),
        CONTEXT_TEST(a_denied_module_no_longer_overflows),
        cmocka_unit_test(each_block_of_the_page_is_in_this_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
