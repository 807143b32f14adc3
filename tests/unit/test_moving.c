/* Modules, their state and their optimizers, between devices. */
#include "device/async_device.h"
#include "support/runs.h"

static hst_module *tied_pair(hst_ctx *c) {
    hst_module *model = make_mlp(c, 3, 3, 3);
    hst_module_add(c, model, "norm", hst_nn_batch_norm(c, 3));
    hst_module_set_parameter(c, model, "fc2.weight", hst_module_parameter(c, model, "fc1.weight"));
    return model;
}

static bool is_all_on(hst_ctx *c, hst_module *model, hst_device device) {
    hst_list *state = hst_module_state(c, model);
    bool holds = hst_list_count(c, state) > 0;
    for (int64_t i = 0; i < hst_list_count(c, state); i++) {
        holds = holds && hst_tensor_device(c, hst_list_tensor(c, state, i)) == device;
    }
    return holds;
}

static void a_module_keeps_its_handles_ties_and_gradients(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 1);
    hst_module *model = tied_pair(c);
    hst_tensor *weight = hst_module_parameter(c, model, "fc1.weight");
    hst_tensor *frozen = hst_module_parameter(c, model, "fc1.bias");
    hst_set_requires_grad(c, frozen, false);
    hst_backward(c, hst_sum(c, weight));
    hst_list *before = snapshot(c, model);

    hst_module_to_device(c, model, device);
    assert_true(is_all_on(c, model, device));
    assert_true(all_same_bits(c, hst_module_parameters(c, model), before));
    assert_ptr_equal(hst_module_parameter(c, model, "fc2.weight"), weight);
    assert_false(hst_requires_grad(c, frozen));
    hst_backward(c, hst_sum(c, weight));
    assert_int_equal(hst_tensor_device(c, hst_grad(c, weight)), device);
    expect_elements(c, hst_grad(c, weight), 2, 2, 2, 2, 2, 2, 2, 2, 2);
    assert_true(is_all_on(c, hst_module_clone(c, model), device));
}

static void double_gradient(hst_ctx *c, hst_tensor *gradient, hst_list *replacement, void *user) {
    (void)user;
    hst_list_append_tensor(c, replacement, NULL, hst_add(c, gradient, gradient));
}

static void a_frozen_parameter_keeps_its_gradient_and_hooks(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_linear(c, 1, 1);
    hst_tensor *bias = hst_module_parameter(c, model, "bias");
    hst_hook_add(c, bias, double_gradient, NULL, NULL);
    hst_backward(c, hst_sum(c, bias));
    hst_set_requires_grad(c, bias, false);

    hst_module_to_device(c, model, async_device(c, 1));
    assert_false(hst_requires_grad(c, bias));
    assert_int_equal(hst_tensor_device(c, hst_grad(c, bias)), async_device(c, 1));
    hst_set_requires_grad(c, bias, true);
    hst_backward(c, hst_sum(c, bias));
    expect_elements(c, hst_grad(c, bias), 4);
}

static void a_graph_from_before_the_move_leaves_the_gradient_alone(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_linear(c, 1, 1);
    hst_tensor *bias = hst_module_parameter(c, model, "bias");
    hst_tensor *loss = hst_sum(c, bias);
    hst_module_to_device(c, model, async_device(c, 0));
    hst_backward(c, loss);
    assert_null(hst_grad(c, bias));

    hst_set_grad(c, bias, VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_ARGUMENT, "the tensor is on async:0, but the gradient is on cpu");
    hst_set_data(c, hst_neg(c, bias), VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_ARGUMENT, "cannot leave async:0");
}

static void nothing_moves_or_loads_unless_everything_fits(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_module *model = make_mlp(c, 4, 512, 512);
    hst_list *before = snapshot(c, model);
    hst_module_to_device(c, model, 12345);
    assert_non_null(strstr(hst_error_message(c), "device"));
    hst_error_clear(c);

    hst_memory_set_limit(device, 1 << 19);
    hst_module_to_device(c, model, device);
    hst_memory_set_limit(device, 0);
    expect_error(c, HST_ERR_NO_MEMORY, "");
    assert_true(is_all_on(c, model, HST_CPU));

    hst_module_to_device(c, model, device);
    hst_memory_set_limit(device, 3 << 19);
    hst_module_copy_state(c, model, make_mlp(c, 4, 512, 512));
    hst_memory_set_limit(device, 0);
    expect_error(c, HST_ERR_NO_MEMORY, "");
    assert_true(all_same_bits(c, hst_module_parameters(c, model), before));
}

static void state_loads_from_any_device_type_and_layout(void **state) {
    hst_ctx *c = *state;
    const hst_device devices[] = {HST_CPU, async_device(c, 0), async_device(c, 1),
                                  async_bare_device(c, 0)};
    hst_tensor *values = hst_reshape(c, VECTOR(c, HST_F64, 1, 2, 3, 4), SIZES(2, 2));
    for (int pair = 0; pair < 32; pair++) {
        hst_tensor *room = hst_to_device(c, hst_zeros(c, SIZES(2, 4), HST_F16), devices[pair % 4]);
        hst_tensor *own = pair < 16 ? hst_narrow(c, room, 1, 1, 2)
                                    : hst_contiguous(c, hst_narrow(c, room, 1, 1, 2));
        hst_module *model = hst_nn_identity(c);
        hst_module_add_buffer(c, model, "own", own, true);
        hst_list *given = hst_list_new(c);
        hst_list_append_tensor(
            c, given, "own",
            hst_transpose(c, hst_to_device(c, values, devices[pair / 4 % 4]), 0, 1));
        hst_module_load_state(c, model, given);
        expect_elements(c, own, 1, 3, 2, 4);
        expect_elements(c, hst_select(c, room, 1, 3), 0, 0);
    }
}

/* A save holds one piece of a few megabytes on the host at a time. */
static void a_large_strided_tensor_is_saved_from_a_device(void **state) {
    hst_ctx *c = *state;
    hst_tensor *large = random_tensor(c, HST_F32, SIZES(3, 500001));
    for (int is_on_device = 0; is_on_device < 2; is_on_device++) {
        hst_tensor *placed = hst_to_device(c, large, is_on_device ? async_device(c, 0) : HST_CPU);
        hst_list *tensors = hst_list_new(c);
        hst_list_append_tensor(c, tensors, "whole", placed);
        hst_list_append_tensor(c, tensors, "turned", hst_transpose(c, placed, 0, 1));
        hst_safetensors_write(c, is_on_device ? "device" : "cpu", tensors);
    }
    expect_ok(c);
    assert_true(same_files("device", "cpu"));
}

static hst_tensor *leaf_on(hst_ctx *c, double value, hst_device device) {
    return as_leaf(c, hst_to_device(c, VECTOR(c, HST_F32, value), device));
}

static void one_optimizer_trains_on_one_device(void **state) {
    hst_ctx *c = *state;
    hst_tensor *first = leaf_on(c, 1, HST_CPU);
    hst_tensor *second = leaf_on(c, 2, async_device(c, 0));
    hst_list *both = list_of(c, first);
    hst_list_append_tensor(c, both, "second", second);
    hst_optim *optim = hst_optim_sgd(c, both, 0.5);
    hst_backward(c, hst_sum(c, first));
    hst_backward(c, hst_sum(c, second));
    hst_optim_step(c, optim);
    expect_error(c, HST_ERR_ARGUMENT,
                 "\"second\" is on async:0, but an earlier parameter is on cpu");

    hst_set_grad(c, first, NULL);
    hst_set_requires_grad(c, first, false);
    hst_optim_step(c, optim);
    hst_optim_add_group(c, optim, list_of(c, leaf_on(c, 3, async_device(c, 0))));
    hst_optim_step(c, optim);
    expect_elements(c, first, 1);
    expect_elements(c, second, 1);
}

/* The loss is 3 * near + factor * far, so the gradients have the norm 5 if the factor is 4. */
static void joined_optimizers_on_several_devices_clip_and_skip_together(void **state) {
    hst_ctx *c = *state;
    for (int way = 0; way < 4; way++) {
        bool is_wrapped = way & 1, unscales = way & 2;
        hst_tensor *near = leaf_on(c, 1, HST_CPU);
        hst_tensor *far = leaf_on(c, 1, async_device(c, 0));
        hst_optim *members[] = {hst_optim_sgd(c, list_of(c, near), 1),
                                hst_optim_sgd(c, list_of(c, far), 1)};
        hst_optim *optim = hst_optim_join(c, members, 2);
        hst_scaler *scaler = scaler_at(c, 8, 100);
        hst_optim_set_clip_norm(c, optim, 2.5);
        optim = is_wrapped ? hst_optim_scaled(c, optim, scaler) : optim;
        for (int step = 0; step < 2; step++) {
            hst_device last = async_device(c, 1);
            hst_tensor *term = hst_mul_scalar(c, far, hst_float(step == 0 ? 1e38 : 4));
            hst_tensor *loss = hst_add(c, hst_to_device(c, term, last),
                                       hst_to_device(c, hst_mul_scalar(c, near, hst_int(3)), last));
            is_wrapped ? hst_optim_backward(c, optim, loss, 1)
                       : hst_backward(c, hst_scaler_scale(c, scaler, loss));
            if (unscales) {
                hst_scaler_unscale(c, scaler, optim);
            }
            is_wrapped ? hst_optim_step(c, optim) : hst_scaler_step(c, scaler, optim);
            if (!is_wrapped) {
                hst_scaler_update(c, scaler);
            }
            hst_optim_zero_grad(c, optim);
        }
        expect_ok(c);
        assert_int_equal(hst_optim_skipped_steps(c, members[0]), 1);
        expect_near(hst_scaler_get_scale(c, scaler), 4, 0);
        expect_near(hst_item(c, near), -0.5, 1e-6);
        expect_near(hst_item(c, far), -1, 1e-6);
    }
}

static void a_backend_with_no_fallback_is_told_which_kernels_a_step_needs(void **state) {
    hst_ctx *c = *state;
    hst_plugin_load(c, RELU_DEVICES_PATH);
    hst_device device = hst_device_parse(c, "sound");
    hst_tensor *weight = leaf_on(c, 1, device);
    hst_set_grad(c, weight, hst_to_device(c, VECTOR(c, HST_F32, 1), device));
    hst_optim *optim = hst_optim_adamw(c, list_of(c, weight), 1);
    hst_optim_step(c, optim);
    expect_error(
        c, HST_ERR_UNSUPPORTED,
        "a step on sound:0 needs the backend's fallback, or kernels for fill_.Scalar, copy_, "
        "_measure_gradients_, _fused_update_, _count_step_, _follow_schedule_");
    hst_scaler_step(c, hst_scaler_new(c), optim);
    expect_error(c, HST_ERR_UNSUPPORTED, "_unscale_, _note_verdict_, _update_scale_");
    expect_elements(c, weight, 1);
}

static int64_t fallback_calls_of(hst_ctx *c, hst_device device, const char *const *ops, int count) {
    int64_t calls = 0;
    for (int i = 0; i < count; i++) {
        calls += hst_cpu_fallback_calls(device, hst_op_find(c, ops[i]));
    }
    return calls;
}

static void the_kernels_that_are_named_are_enough(void **state) {
    hst_ctx *c = *state;
    static const char *const named[] = {"fill_.Scalar",     "copy_",        "_measure_gradients_",
                                        "_fused_update_",   "_count_step_", "_follow_schedule_",
                                        "add.Tensor",       "mul.Tensor",   "masked_fill.Scalar",
                                        "_find_non_finite", "_unscale_",    "_note_verdict_",
                                        "_update_scale_"};
    hst_device device = async_bare_device(c, 0);
    int64_t others = hst_cpu_fallback_calls(device, NULL) - fallback_calls_of(c, device, named, 13);
    for (int way = 0; way < 4; way++) {
        hst_tensor *weight = as_leaf(c, hst_to_device(c, VECTOR(c, HST_F16, 1), device));
        hst_optim *optim = hst_optim_adamw(c, list_of(c, weight), 0.5);
        hst_scaler *scaler = scaler_at(c, 8, 100);
        if (way & 1) {
            optim = hst_optim_scaled(c, optim, scaler);
            hst_optim_backward(c, optim, weight, 1);
        } else {
            hst_backward(c, hst_scaler_scale(c, scaler, weight));
        }
        if (way & 2) {
            hst_scaler_unscale(c, scaler, optim);
        }
        way & 1 ? hst_optim_step(c, optim) : hst_scaler_step(c, scaler, optim);
        expect_near(hst_item(c, weight), 0.495, 1e-3);
    }
    assert_int_equal(hst_cpu_fallback_calls(device, NULL) - fallback_calls_of(c, device, named, 13),
                     others);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_module_keeps_its_handles_ties_and_gradients),
        CONTEXT_TEST(a_frozen_parameter_keeps_its_gradient_and_hooks),
        CONTEXT_TEST(a_graph_from_before_the_move_leaves_the_gradient_alone),
        CONTEXT_TEST(nothing_moves_or_loads_unless_everything_fits),
        CONTEXT_TEST(state_loads_from_any_device_type_and_layout),
        FILE_TEST(a_large_strided_tensor_is_saved_from_a_device),
        CONTEXT_TEST(one_optimizer_trains_on_one_device),
        CONTEXT_TEST(joined_optimizers_on_several_devices_clip_and_skip_together),
        CONTEXT_TEST(a_backend_with_no_fallback_is_told_which_kernels_a_step_needs),
        CONTEXT_TEST(the_kernels_that_are_named_are_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
