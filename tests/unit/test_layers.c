/* The stock layers: their tensors are PyTorch's, and each option reaches its op. */
#include "core/tensor.h"
#include "generated/op_functions.h"
#include "support/check.h"

#include <pthread.h>
#include <stdio.h>

#define OPTIONS(type, name) \
    type name;              \
    type##_init(&(name), sizeof(name))

#define expect_state(c, module, wanted) assert_string_equal(state_of(c, module).text, wanted)
#define expect_output(c, module, input, wanted) \
    assert_true(same_tensor(c, hst_forward(c, module, input), wanted))

static struct description state_of(hst_ctx *c, hst_module *module) {
    hst_list *state = hst_module_state(c, module);
    expect_ok(c);
    struct description all = {""};
    for (int64_t i = 0; i < hst_list_count(c, state); i++) {
        size_t used = strlen(all.text);
        snprintf(all.text + used, sizeof all.text - used, "%s%s %.40s", i ? "; " : "",
                 hst_list_name(c, state, i),
                 describe_array(&hst_list_tensor(c, state, i)->array).text);
    }
    return all;
}

static bool same_tensor(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    expect_ok(c);
    return array_same_sizes(&a->array, &b->array) && same_bits(c, a, b);
}

static hst_tensor *weight_of(hst_ctx *c, hst_module *module) {
    return hst_module_parameter(c, module, "weight");
}

static hst_tensor *bias_of(hst_ctx *c, hst_module *module) {
    return hst_module_parameter(c, module, "bias");
}

static double largest(hst_ctx *c, hst_tensor *tensor) {
    return hst_item(c, op_amax(c, op_abs(c, tensor), EMPTY_INTS, false));
}

/* So that a weight of ones or a bias of zeros cannot hide that it was left out. */
static hst_module *shuffled(hst_ctx *c, hst_module *module) {
    hst_list *parameters = hst_module_parameters(c, module);
    for (int64_t i = 0; i < hst_list_count(c, parameters); i++) {
        hst_uniform_(c, hst_detach(c, hst_list_tensor(c, parameters, i)), -1, 1);
    }
    return module;
}

static hst_tensor *call_with_two(hst_ctx *c, hst_module *module, hst_tensor *a, hst_tensor *b) {
    hst_list *inputs = list_of(c, a);
    hst_list_append_tensor(c, inputs, NULL, b);
    return hst_list_tensor(c, hst_module_call(c, module, inputs), 0);
}

static void convolutions_have_pytorchs_tensors_and_pass_on_their_options(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(2, 4, 9, 10));
    OPTIONS(hst_nn_conv_options, options);
    options.groups = 2;
    options.stride = 2;
    options.padding = 1;
    options.padding_width = 0;
    options.kernel_width = 2;
    options.dilation_width = 3;
    hst_module *layer = hst_nn_conv2d_with(c, 4, 600, 3, &options);
    expect_state(c, layer, "weight f32[600, 2, 3, 2]; bias f32[600]");
    expect_near(largest(c, weight_of(c, layer)) * sqrt(2 * 3 * 2), 0.99, 0.01);
    expect_near(largest(c, bias_of(c, layer)) * sqrt(2 * 3 * 2), 0.99, 0.01);
    expect_output(c, layer, x,
                  op_conv2d(c, x, weight_of(c, layer), bias_of(c, layer), INTS(2, 2), INTS(1, 0),
                            INTS(1, 3), 2));

    options.bias = false;
    layer = hst_nn_conv1d_with(c, 4, 6, 3, &options);
    expect_state(c, layer, "weight f32[6, 2, 2]");
    hst_tensor *line = hst_flatten(c, x, 2);
    expect_output(c, layer, line,
                  op_conv1d(c, line, weight_of(c, layer), NULL, INTS(2), INTS(0), INTS(3), 2));

    options.output_padding_width = 1;
    layer = hst_nn_conv_transpose2d_with(c, 4, 100, 3, &options);
    expect_state(c, layer, "weight f32[4, 50, 3, 2]");
    expect_near(largest(c, weight_of(c, layer)) * sqrt(50 * 3 * 2), 0.99, 0.01);
    expect_output(c, layer, x,
                  op_conv_transpose2d(c, x, weight_of(c, layer), NULL, INTS(2, 2), INTS(1, 0),
                                      INTS(0, 1), 2, INTS(1, 3)));
    hst_nn_conv2d_with(c, 4, 6, 3, &options);
    expect_error(c, HST_ERR_ARGUMENT, "conv2d: it takes no output_padding");
}

static void pools_step_by_their_kernel_unless_told_otherwise(void **state) {
    hst_ctx *c = *state;
    hst_tensor *values = VECTOR(c, HST_F32, 1, 3, 2, 8, 5, 7, 4, 6);
    hst_tensor *line = hst_view(c, values, SIZES(1, 1, 8));
    hst_tensor *image = hst_view(c, values, SIZES(1, 1, 2, 4));
    expect_elements(c, hst_forward(c, hst_nn_max_pool1d(c, 3), line), 3, 8);
    expect_elements(c, hst_forward(c, hst_nn_avg_pool1d(c, 4), line), 3.5, 5.5);
    expect_elements(c, hst_forward(c, hst_nn_max_pool2d(c, 2), image), 7, 8);
    expect_elements(c, hst_forward(c, hst_nn_avg_pool2d(c, 2), image), 4, 5);
    expect_elements(c, hst_forward(c, hst_nn_adaptive_avg_pool2d(c, 2, 1), image), 3.5, 5.5);
    expect_elements(c, hst_forward(c, hst_nn_adaptive_max_pool2d(c, 1, 2), image), 7, 8);

    OPTIONS(hst_nn_pool_options, options);
    options.kernel_width = 3;
    options.ceil_mode = true;
    expect_elements(c, hst_forward(c, hst_nn_max_pool2d_with(c, 1, &options), image), 3, 8, 7, 6);
    options.padding_width = 1;
    options.count_include_pad = false;
    expect_elements(c, hst_forward(c, hst_nn_avg_pool2d_with(c, 2, &options), image), 4, 5);
    hst_nn_pool_options_init(&options, sizeof options);
    options.stride = 3;
    options.dilation = 4;
    expect_elements(c, hst_forward(c, hst_nn_max_pool1d_with(c, 2, &options), line), 5, 8);
    hst_nn_avg_pool1d_with(c, 2, &options);
    expect_error(c, HST_ERR_ARGUMENT, "it takes no dilation");
}

static void upsampling_scales_every_dimension_after_the_channels(void **state) {
    hst_ctx *c = *state;
    hst_tensor *line = hst_view(c, VECTOR(c, HST_F32, 0, 3), SIZES(1, 1, 2));
    hst_tensor *image = hst_view(c, line, SIZES(1, 1, 1, 2));
    hst_module *nearest = hst_nn_upsample(c, 2);
    expect_elements(c, hst_forward(c, nearest, line), 0, 0, 3, 3);
    expect_elements(c, hst_forward(c, nearest, image), 0, 0, 3, 3, 0, 0, 3, 3);
    OPTIONS(hst_nn_upsample_options, options);
    options.mode = "bilinear";
    expect_elements(c, hst_forward(c, hst_nn_upsample_with(c, 1.5, &options), image), 0, 1.5, 3);
    options.align_corners = true;
    expect_elements(c, hst_forward(c, hst_nn_upsample_with(c, 2, &options), image), 0, 1, 2, 3, 0,
                    1, 2, 3);
}

static void activations_compute_their_formulas(void **state) {
    hst_ctx *c = *state;
    const double x = -2;
    OPTIONS(hst_nn_softplus_options, sharp);
    sharp.beta = 2;
    OPTIONS(hst_nn_softplus_options, linear);
    linear.threshold = -3;
    const struct {
        hst_module *layer;
        double wanted;
    } cases[] = {
        {hst_nn_identity(c), x},
        {hst_nn_relu(c), 0},
        {hst_nn_leaky_relu(c, 0.25), x / 4},
        {hst_nn_gelu(c), x / 2 * (1 + erf(x / sqrt(2)))},
        {hst_nn_gelu_tanh(c), x / 2 * (1 + tanh(sqrt(2 / acos(-1)) * (x + 0.044715 * x * x * x)))},
        {hst_nn_silu(c), x / (1 + exp(-x))},
        {hst_nn_sigmoid(c), 1 / (1 + exp(-x))},
        {hst_nn_tanh(c), tanh(x)},
        {hst_nn_softplus(c), log1p(exp(x))},
        {hst_nn_softplus_with(c, &sharp), log1p(exp(2 * x)) / 2},
        {hst_nn_softplus_with(c, &linear), x},
        {hst_nn_softmax(c, 0), 1 / 2.0},
        {hst_nn_log_softmax(c, -1), log(1 / 3.0)},
    };
    hst_tensor *input = hst_full(c, SIZES(2, 3), hst_float(x), HST_F64);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        hst_tensor *output = hst_flatten(c, hst_forward(c, cases[i].layer, input), 0);
        expect_near(hst_item(c, hst_narrow(c, output, 0, 0, 1)), cases[i].wanted, 1e-12);
    }
}

static void dropout_follows_the_mode(void **state) {
    hst_ctx *c = *state;
    hst_module *layer = hst_nn_dropout(c, 0.75);
    hst_tensor *x = hst_full(c, SIZES(1000), hst_int(1), HST_F32);
    expect_near(largest(c, hst_forward(c, layer, x)), 4, 0);
    hst_module_set_training(c, layer, false);
    expect_output(c, layer, x, x);
}

static void an_embedding_is_normal_but_for_its_padding_row(void **state) {
    hst_ctx *c = *state;
    OPTIONS(hst_nn_embedding_options, options);
    options.padding_idx = 1;
    hst_module *layer = hst_nn_embedding_with(c, 2, 10000, &options);
    expect_state(c, layer, "weight f32[2, 10000]");
    hst_tensor *row = hst_forward(c, layer, VECTOR(c, HST_I64, 0));
    expect_near(hst_item(c, hst_sum(c, hst_mul(c, row, row))) / 10000, 1, 0.06);
    assert_true(largest(c, row) > 3);
    hst_tensor *padding = hst_forward(c, layer, VECTOR(c, HST_I64, 1));
    hst_backward(c, hst_sum(c, padding));
    expect_near(largest(c, padding), 0, 0);
    expect_near(largest(c, hst_grad(c, weight_of(c, layer))), 0, 0);
}

static void norms_start_as_the_plain_norm_and_pass_on_their_options(void **state) {
    hst_ctx *c = *state;
    hst_module *layer = hst_nn_layer_norm(c, 2);
    expect_elements(c, weight_of(c, layer), 1, 1);
    expect_elements(c, bias_of(c, layer), 0, 0);
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(3, 6, 2));
    shuffled(c, layer);
    expect_output(c, layer, x,
                  op_layer_norm(c, x, INTS(2), weight_of(c, layer), bias_of(c, layer), 1e-5));

    layer = shuffled(c, hst_nn_rms_norm(c, 2));
    expect_state(c, layer, "weight f32[2]");
    expect_output(c, layer, x, op_rms_norm(c, x, INTS(2), weight_of(c, layer), NO_SCALAR));

    OPTIONS(hst_nn_norm_options, options);
    options.eps = 0.5;
    options.bias = false;
    layer = shuffled(c, hst_nn_group_norm_with(c, 3, 6, &options));
    expect_state(c, layer, "weight f32[6]");
    expect_output(c, layer, x, op_group_norm(c, x, 3, weight_of(c, layer), NULL, 0.5));

    options.affine = false;
    options.track_running_stats = false;
    layer = hst_nn_batch_norm_with(c, 6, &options);
    expect_state(c, layer, "");
    hst_module_set_training(c, layer, false);
    expect_output(c, layer, x, op_batch_norm(c, x, NULL, NULL, NULL, NULL, true, 0, 0.5, NULL));
}

static void batch_norm_gathers_statistics_in_training_and_uses_them_in_eval(void **state) {
    hst_ctx *c = *state;
    OPTIONS(hst_nn_norm_options, options);
    options.eps = 0;
    options.momentum = 0.5;
    hst_module *layer = hst_nn_batch_norm_with(c, 1, &options);
    expect_state(c, layer,
                 "weight f32[1]; bias f32[1]; running_mean f32[1]; running_var f32[1]; "
                 "num_batches_tracked i64[]");
    hst_forward(c, layer, hst_view(c, VECTOR(c, HST_F32, 1, 2, 6), SIZES(3, 1)));
    hst_module_set_training(c, layer, false);
    hst_tensor *x = hst_view(c, VECTOR(c, HST_F32, 7.5), SIZES(1, 1));
    expect_elements(c, hst_forward(c, layer, x), (7.5 - 1.5) / 2);
    expect_elements(c, hst_module_buffer(c, layer, "running_mean"), (0 + 3) / 2.0);
    expect_elements(c, hst_module_buffer(c, layer, "running_var"), (1 + 7) / 2.0);
    expect_elements(c, hst_module_buffer(c, layer, "num_batches_tracked"), 1);
}

static void fake_quantisation_learns_its_scale_only_in_training(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, -3, 0.75, 1.75);
    expect_elements(c, hst_forward(c, hst_nn_fake_quantize_abs_max(c, 3), x), -3, 1, 2);
    hst_module *layer = hst_nn_fake_quantize_moving_average(c, 3, 0.5);
    expect_state(c, layer, "scale f32[1]; accum f32[1]; state f32[1]");
    expect_elements(c, hst_forward(c, layer, x), -3, 1, 2);
    hst_forward(c, layer, VECTOR(c, HST_F32, 7.5));
    hst_module_set_training(c, layer, false);
    expect_elements(c, hst_forward(c, layer, VECTOR(c, HST_F32, 100)), (0.5 * 3 + 7.5) / 1.5);
}

/* Each head on its own, for an input [length, 8] and two heads. */
static hst_tensor *attend_head_by_head(hst_ctx *c, hst_module *layer, hst_tensor *x,
                                       double rotary_base) {
    hst_tensor *projected = hst_linear(c, x, hst_module_parameter(c, layer, "in_proj_weight"),
                                       hst_module_parameter(c, layer, "in_proj_bias"));
    hst_tensor *heads[2];
    for (int64_t head = 0; head < 2; head++) {
        hst_tensor *parts[3];
        for (int64_t i = 0; i < 3; i++) {
            parts[i] = hst_narrow(c, projected, 1, 8 * i + 4 * head, 4);
            if (i < 2 && rotary_base != 0) {
                parts[i] = op_rotary_embedding(c, parts[i], NULL, 0, rotary_base, false);
            }
        }
        hst_tensor *scores = hst_mm(c, parts[0], hst_transpose(c, parts[1], 0, 1));
        hst_tensor *shares = hst_softmax(c, hst_mul_scalar(c, scores, hst_float(0.5)), 1);
        heads[head] = hst_mm(c, shares, parts[2]);
    }
    return hst_forward(c, hst_module_child(c, layer, "out_proj"),
                       op_cat(c, (struct tensors){heads, 2}, 1));
}

static double distance(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    return largest(c, hst_sub(c, a, b));
}

static void self_attention_has_pytorchs_tensors_and_mixes_each_head(void **state) {
    hst_ctx *c = *state;
    hst_module *layer = hst_nn_self_attention(c, 64, 4);
    expect_state(c, layer,
                 "in_proj_weight f32[192, 64]; in_proj_bias f32[192]; "
                 "out_proj.weight f32[64, 64]; out_proj.bias f32[64]");
    expect_near(largest(c, hst_module_parameter(c, layer, "in_proj_weight")),
                0.995 * sqrt(6.0 / (192 + 64)), 0.001);
    expect_near(largest(c, hst_module_parameter(c, layer, "out_proj.bias")), 0, 0);

    OPTIONS(hst_nn_attention_options, options);
    options.dropout = 0.5;
    hst_tensor *batch = random_tensor(c, HST_F32, SIZES(3, 5, 8));
    for (int base = 0; base <= 100; base += 100) {
        options.rotary_base = base;
        layer = shuffled(c, hst_nn_self_attention_with(c, 8, 2, &options));
        hst_tensor *wanted = attend_head_by_head(c, layer, hst_select(c, batch, 0, 2), base);
        assert_true(distance(c, hst_select(c, hst_forward(c, layer, batch), 0, 2), wanted) > 0.01);
        hst_module_set_training(c, layer, false);
        expect_near(distance(c, hst_select(c, hst_forward(c, layer, batch), 0, 2), wanted), 0,
                    1e-5);
    }
}

static void causal_attention_is_attention_under_a_triangular_mask(void **state) {
    hst_ctx *c = *state;
    OPTIONS(hst_nn_attention_options, options);
    options.causal = true;
    hst_module *causal = hst_nn_self_attention_with(c, 8, 2, &options);
    hst_module *plain = hst_nn_self_attention(c, 8, 2);
    hst_module_copy_state(c, plain, causal);
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(5, 8));
    hst_tensor *mask = op_tril(c, hst_full(c, SIZES(5, 5), hst_bool(true), HST_BOOL), 0);
    hst_tensor *output = hst_forward(c, causal, x);
    expect_near(distance(c, output, call_with_two(c, plain, x, mask)), 0, 1e-6);
    assert_true(distance(c, output, hst_forward(c, plain, x)) > 0.01);

    OPTIONS(hst_nn_rotary_options, rotary);
    rotary.base = 50;
    rotary.interleaved = true;
    expect_output(c, hst_nn_rotary_embedding_with(c, &rotary), x,
                  op_rotary_embedding(c, x, NULL, 0, 50, true));
}

static void losses_compare_an_input_with_a_target(void **state) {
    hst_ctx *c = *state;
    const double x = 0.25;
    const double y = 0.75;
    const struct {
        const char *name;
        double wanted;
    } cases[] = {
        {"mse_loss", 0.25},
        {"l1_loss", 0.5},
        {"smooth_l1_loss", 0.125},
        {"huber_loss", 0.125},
        {"binary_cross_entropy", -y * log(x) - (1 - y) * log(1 - x)},
        {"binary_cross_entropy_with_logits", log1p(exp(x)) - x * y},
        {"kl_div", y * (log(y) - x)},
    };
    hst_tensor *input = VECTOR(c, HST_F64, x, x);
    hst_tensor *target = VECTOR(c, HST_F64, y, y);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        hst_tensor *loss = call_with_two(c, hst_nn_loss(c, cases[i].name), input, target);
        expect_near(hst_item(c, loss), cases[i].wanted, 1e-12);
    }
    hst_tensor *cosine = call_with_two(c, hst_nn_cosine_similarity(c, 0, 1e-8),
                                       VECTOR(c, HST_F64, 3, 4), VECTOR(c, HST_F64, 2, 0));
    expect_near(hst_item(c, cosine), 0.6, 1e-12);
}

static void a_loss_takes_the_options_of_its_op_and_no_others(void **state) {
    hst_ctx *c = *state;
    OPTIONS(hst_nn_loss_options, options);
    options.reduction = "none";
    options.ignore_index = 0;
    options.weight = VECTOR(c, HST_F32, 10, 100);
    hst_module *layer = hst_nn_loss_with(c, "nll_loss", &options);
    expect_state(c, layer, "weight f32[2]");
    hst_tensor *input = hst_view(c, VECTOR(c, HST_F32, -1, -2, -3, -4), SIZES(2, 2));
    expect_elements(c, call_with_two(c, layer, input, VECTOR(c, HST_I64, 0, 1)), 0, 400);
    hst_forward(c, layer, input);
    expect_error(c, HST_ERR_TYPE, "it takes 2 inputs, but was given 1");

    options.label_smoothing = 0.1;
    assert_non_null(hst_nn_loss_with(c, "cross_entropy", &options));
    hst_nn_loss_with(c, "nll_loss", &options);
    expect_error(c, HST_ERR_ARGUMENT, "nll_loss: it takes no label_smoothing");
    hst_nn_loss(c, "relu");
    expect_error(c, HST_ERR_ARGUMENT, "is not a loss");
}

static void bad_sizes_and_settings_are_refused_when_a_layer_is_made(void **state) {
    hst_ctx *c = *state;
    assert_null(hst_nn_linear(c, 3, -1));
    expect_error(c, HST_ERR_ARGUMENT, "out_features must be at least 0, but is -1");
    assert_null(hst_nn_conv2d(c, 3, 4, 0));
    expect_error(c, HST_ERR_ARGUMENT, "kernel_size must be at least 1");
    assert_null(hst_nn_conv2d(c, INT64_MAX, INT64_MAX, 3));
    expect_error(c, HST_ERR_SHAPE, "");
    assert_null(hst_nn_group_norm(c, 0, 4));
    expect_error(c, HST_ERR_ARGUMENT, "groups must be at least 1");
    assert_null(hst_nn_self_attention(c, 10, 4));
    expect_error(c, HST_ERR_ARGUMENT, "heads, 4, must divide features, 10");
    assert_null(hst_nn_self_attention(c, INT64_MAX, 1));
    expect_error(c, HST_ERR_SHAPE, "");
    assert_null(hst_nn_dropout(c, NAN));
    expect_error(c, HST_ERR_ARGUMENT, "p must be from 0 to 1");
    assert_null(hst_nn_upsample(c, 0));
    expect_error(c, HST_ERR_ARGUMENT, "must be positive");
    assert_null(hst_nn_loss(c, NULL));
    expect_error(c, HST_ERR_ARGUMENT, "name is NULL");
}

struct evaluation {
    hst_module *model;
    hst_tensor *input;
    hst_tensor *output; /* retained */
};

static void *evaluate(void *job) {
    struct evaluation *evaluation = job;
    hst_ctx *c = hst_ctx_new();
    hst_no_grad_begin(c);
    evaluation->output = hst_retain(hst_forward(c, evaluation->model, evaluation->input));
    hst_ctx_free(c);
    return NULL;
}

static uint64_t writes_to(hst_ctx *c, hst_module *model) {
    hst_list *state = hst_module_state(c, model);
    uint64_t writes = 0;
    for (int64_t i = 0; i < hst_list_count(c, state); i++) {
        writes += storage_version(hst_list_tensor(c, state, i)->storage);
    }
    return writes;
}

static void threads_share_a_model_in_eval_mode_and_write_nothing(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, NULL, hst_nn_conv1d(c, 2, 4, 3));
    hst_module_add(c, model, NULL, hst_nn_batch_norm(c, 4));
    hst_module_add(c, model, NULL, hst_nn_dropout(c, 0.5));
    hst_module_add(c, model, NULL, hst_nn_self_attention(c, 8, 2));
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(3, 2, 10));
    hst_forward(c, model, x);
    hst_module_set_training(c, model, false);
    uint64_t writes = writes_to(c, model);

    struct evaluation jobs[] = {{model, x, NULL}, {model, x, NULL}};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, evaluate, &jobs[0]), 0);
    evaluate(&jobs[1]);
    pthread_join(thread, NULL);
    assert_int_equal(writes_to(c, model), writes);
    for (int i = 0; i < COUNT_OF(jobs); i++) {
        expect_output(c, model, x, jobs[i].output);
        hst_release(jobs[i].output);
    }
}

static void unflatten_splits_a_dimension_into_sizes_of_its_own(void **state) {
    hst_ctx *c = *state;
    int64_t sizes[] = {2, -1};
    hst_module *layer = hst_nn_unflatten(c, 1, sizes, 2);
    sizes[0] = 5;
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(4, 6));
    expect_output(c, layer, x, hst_view(c, x, SIZES(4, 2, 3)));
    assert_null(hst_nn_unflatten(c, 1, NULL, 2));
    expect_error(c, HST_ERR_ARGUMENT, "sizes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(convolutions_have_pytorchs_tensors_and_pass_on_their_options),
        CONTEXT_TEST(pools_step_by_their_kernel_unless_told_otherwise),
        CONTEXT_TEST(upsampling_scales_every_dimension_after_the_channels),
        CONTEXT_TEST(activations_compute_their_formulas),
        CONTEXT_TEST(dropout_follows_the_mode),
        CONTEXT_TEST(an_embedding_is_normal_but_for_its_padding_row),
        CONTEXT_TEST(norms_start_as_the_plain_norm_and_pass_on_their_options),
        CONTEXT_TEST(batch_norm_gathers_statistics_in_training_and_uses_them_in_eval),
        CONTEXT_TEST(fake_quantisation_learns_its_scale_only_in_training),
        CONTEXT_TEST(self_attention_has_pytorchs_tensors_and_mixes_each_head),
        CONTEXT_TEST(causal_attention_is_attention_under_a_triangular_mask),
        CONTEXT_TEST(losses_compare_an_input_with_a_target),
        CONTEXT_TEST(a_loss_takes_the_options_of_its_op_and_no_others),
        CONTEXT_TEST(bad_sizes_and_settings_are_refused_when_a_layer_is_made),
        CONTEXT_TEST(threads_share_a_model_in_eval_mode_and_write_nothing),
        CONTEXT_TEST(unflatten_splits_a_dimension_into_sizes_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
