/* Whole training loops under a scaler, each against a control that has none.
 *
 * Two 8x8 linear layers, SGD at rate 1, mean squared error and four batches, from scale 128 with
 * interval 1. One gradient gets an infinity in the third iteration, which the control leaves out.
 */
#include "support/scaling.h"

enum {
    WIDTH = 8,
    BATCHES = 4,
    BAD_BATCH = 2,
};

#define MAX_NORM 0.2

enum variant {
    VARIANT_PLAIN,
    VARIANT_CLIP_SCALED,
    VARIANT_UNSCALE_THEN_CLIP,
    VARIANT_CLIP_IN_STEP,
    VARIANT_ACCUMULATION, /* over two batches, with no infinity */
    VARIANT_PENALTY,
    VARIANT_TWO_MODELS, /* with two losses and two optimizers, of which the second skips */
    VARIANT_RELOAD,
    VARIANT_STRIDED,
};

enum way {
    WAY_CONTROL,
    WAY_EXPLICIT,
    WAY_WRAPPING,
};

struct run {
    enum variant variant;
    enum way way;
    hst_dtype dtype;
    int count; /* of models, losses and optimizers */
    hst_module *models[2];
    hst_optim *plain[2];
    hst_optim *optims[2];
    hst_tensor *parameters[4]; /* of the last model */
    hst_scaler *scaler;        /* disabled in the control */
};

static hst_tensor *placed(hst_ctx *c, hst_tensor *tensor) {
    return hst_to_device(c, tensor, test_device(c));
}

static void use_scaler(hst_ctx *c, struct run *run, hst_scaler *scaler) {
    run->scaler = scaler;
    for (int i = 0; i < run->count; i++) {
        run->optims[i] =
            run->way == WAY_WRAPPING ? hst_optim_scaled(c, run->plain[i], scaler) : run->plain[i];
    }
}

static void set_up(hst_ctx *c, struct run *run) {
    hst_seed(c, 1);
    run->count = run->variant == VARIANT_TWO_MODELS ? 2 : 1;
    for (int i = 0; i < run->count; i++) {
        run->models[i] = hst_nn_sequential(c);
        hst_module_add(c, run->models[i], NULL, hst_nn_linear(c, WIDTH, WIDTH));
        hst_module_add(c, run->models[i], NULL, hst_nn_linear(c, WIDTH, WIDTH));
        hst_module_to_device(c, run->models[i], test_device(c));
        hst_list *parameters = hst_module_parameters(c, run->models[i]);
        run->plain[i] = hst_optim_sgd(c, parameters, 1);
        for (int k = 0; k < 4; k++) {
            run->parameters[k] = hst_list_tensor(c, parameters, k);
        }
    }
    if (run->variant == VARIANT_CLIP_IN_STEP && run->way != WAY_CONTROL) {
        hst_optim_set_clip_norm(c, run->plain[0], MAX_NORM);
    }
    hst_scaler_options options = options_with(128, 1);
    options.enabled = run->way != WAY_CONTROL;
    use_scaler(c, run, hst_scaler_new_with(c, &options));
}

/* Adds the norm of the loss's own gradients, which are made scaled and then divided. */
static hst_tensor *with_penalty(hst_ctx *c, struct run *run, hst_tensor *loss) {
    hst_backward_options inner = {
        .size = sizeof inner, .create_graph = true, .inputs = run->parameters, .inputs_count = 4};
    hst_list *gradients = hst_gradients(c, hst_scaler_scale(c, run->scaler, loss), &inner);
    hst_tensor *scale = hst_scaler_scale(c, run->scaler, placed(c, VECTOR(c, HST_F32, 1)));
    hst_tensor *squares = placed(c, VECTOR(c, HST_F32, 0));
    for (int k = 0; k < 4; k++) {
        hst_tensor *gradient = hst_div(c, hst_list_tensor(c, gradients, k), scale);
        squares = hst_add(c, squares, hst_sum(c, hst_square(c, gradient)));
    }
    return hst_add(c, loss, hst_sqrt(c, squares));
}

/* Each of two losses mixes both models' outputs, so each optimizer has gradients from both. */
static void run_backward(hst_ctx *c, struct run *run, hst_tensor *x, hst_tensor *y) {
    for (int i = 0; i < run->count; i++) {
        hst_scope region = hst_autocast_begin(c, run->dtype);
        hst_tensor *output = hst_forward(c, run->models[i], x);
        if (run->count == 2) {
            hst_tensor *other = hst_forward(c, run->models[1 - i], x);
            output = hst_add(c, output, hst_mul_scalar(c, other, hst_float(0.25)));
        }
        hst_tensor *loss = hst_scope_return(c, region, hst_mse_loss(c, output, y));
        loss = run->variant == VARIANT_PENALTY ? with_penalty(c, run, loss) : loss;
        double weight = run->variant == VARIANT_ACCUMULATION ? 0.5 : 1;
        if (run->way == WAY_WRAPPING) {
            hst_optim_backward(c, run->optims[i], loss, weight);
        } else {
            loss = hst_scaler_scale(c, run->scaler, hst_mul_scalar(c, loss, hst_float(weight)));
            hst_backward(c, loss);
        }
    }
}

static void clip(hst_ctx *c, struct run *run, double max_norm) {
    hst_tensor *gradients[4];
    for (int k = 0; k < 4; k++) {
        gradients[k] = hst_grad(c, run->parameters[k]);
    }
    hst_clip_tensors_with_norm_(c, gradients, 4, max_norm, hst_get_total_norm(c, gradients, 4, 2));
}

/* One gradient is transposed and one has gaps, which hold NaN. */
static void make_strided(hst_ctx *c, struct run *run) {
    hst_tensor *gapped = placed(c, hst_empty(c, SIZES(WIDTH, WIDTH, 2), HST_F32));
    hst_fill_(c, gapped, hst_float((double)NAN));
    hst_tensor *places[] = {
        hst_transpose(c, placed(c, hst_empty(c, SIZES(WIDTH, WIDTH), HST_F32)), 0, 1),
        hst_select(c, gapped, 2, 0)};
    for (int64_t i = 0; i < 2; i++) {
        hst_copy_(c, places[i], hst_grad(c, run->parameters[2 * i]));
        hst_set_grad(c, run->parameters[2 * i], places[i]);
    }
}

static void treat_gradients(hst_ctx *c, struct run *run, int batch) {
    if (run->variant == VARIANT_STRIDED && run->way != WAY_CONTROL) {
        make_strided(c, run);
    }
    if (batch == BAD_BATCH && run->variant != VARIANT_ACCUMULATION && run->way != WAY_CONTROL) {
        hst_tensor *row = hst_select(c, hst_grad(c, run->parameters[2]), 0, 5);
        hst_fill_(c, hst_select(c, row, 0, 3), hst_float((double)INFINITY));
    }
    bool unscales = run->variant == VARIANT_UNSCALE_THEN_CLIP ||
                    (run->variant == VARIANT_STRIDED && batch % 2 == (run->way == WAY_EXPLICIT));
    if (unscales) {
        hst_scaler_unscale(c, run->scaler, run->optims[0]);
    }
    if (run->variant == VARIANT_CLIP_SCALED) {
        clip(c, run, MAX_NORM * hst_scaler_get_scale(c, run->scaler));
    } else if (run->variant == VARIANT_UNSCALE_THEN_CLIP ||
               (run->variant == VARIANT_CLIP_IN_STEP && run->way == WAY_CONTROL)) {
        clip(c, run, MAX_NORM);
    }
}

static void run_steps(hst_ctx *c, struct run *run, int batch) {
    for (int i = 0; i < run->count; i++) {
        bool is_left_out = run->way == WAY_CONTROL && batch == BAD_BATCH && i == run->count - 1;
        if (run->way == WAY_EXPLICIT) {
            hst_scaler_step(c, run->scaler, run->optims[i]);
        } else if (!is_left_out) {
            hst_optim_step(c, run->optims[i]);
        }
        hst_optim_zero_grad(c, run->optims[i]);
    }
    if (run->way == WAY_EXPLICIT) {
        hst_scaler_update(c, run->scaler);
    }
}

static void train(hst_ctx *c, struct run *run) {
    set_up(c, run);
    for (int batch = 0; batch < BATCHES; batch++) {
        hst_tensor *x = placed(c, random_tensor(c, HST_F32, SIZES(WIDTH, WIDTH)));
        hst_tensor *y = placed(c, random_tensor(c, HST_F32, SIZES(WIDTH, WIDTH)));
        int64_t reads = hst_host_reads(c);
        run_backward(c, run, x, y);
        treat_gradients(c, run, batch);
        if (run->variant != VARIANT_ACCUMULATION || batch % 2 == 1) {
            run_steps(c, run, batch);
        }
        expect_ok(c);
        /* Only the clipping of scaled gradients asks for a number. */
        assert_int_equal(hst_host_reads(c) - reads, run->variant == VARIANT_CLIP_SCALED);
        if (run->variant == VARIANT_RELOAD && run->way != WAY_CONTROL) {
            hst_scaler *loaded = hst_scaler_new(c);
            hst_scaler_load_state(c, loaded, hst_scaler_state(c, run->scaler));
            use_scaler(c, run, loaded);
        }
    }
}

/* A power of two scales exactly, so `bound` is 0 unless the variant says why not. */
static void expect_as_control(hst_ctx *c, enum variant variant, hst_dtype dtype, double bound) {
    struct run control = {.variant = variant, .way = WAY_CONTROL, .dtype = dtype};
    train(c, &control);
    /* A wrapper's backward writes only its own gradients, so the mixed losses are not for it. */
    enum way last = variant == VARIANT_TWO_MODELS ? WAY_EXPLICIT : WAY_WRAPPING;
    for (enum way way = WAY_EXPLICIT; way <= last; way++) {
        struct run run = {.variant = variant, .way = way, .dtype = dtype};
        train(c, &run);
        expect_near(hst_scaler_get_scale(c, run.scaler), 512, 0);
        for (int i = 0; i < run.count; i++) {
            hst_list *ours = snapshot(c, run.models[i]);
            hst_list *wanted = snapshot(c, control.models[i]);
            for (int k = 0; k < 4; k++) {
                hst_tensor *gap =
                    hst_sub(c, hst_list_tensor(c, ours, k), hst_list_tensor(c, wanted, k));
                expect_near(hst_item(c, hst_max(c, hst_abs(c, gap))), 0, bound);
            }
            assert_int_equal(hst_optim_skipped_steps(c, run.optims[i]),
                             variant != VARIANT_ACCUMULATION && i == run.count - 1);
        }
    }
}

static void in_f32(void **state) {
    expect_as_control(*state, VARIANT_PLAIN, HST_F32, 0);
}

/* Some of the control's f16 gradients are subnormal, which can tip a later rounding of a weight. */
static void under_autocast(void **state) {
    expect_as_control(*state, VARIANT_PLAIN, HST_BF16, 0);
    expect_as_control(*state, VARIANT_PLAIN, HST_F16, 0x1p-13);
}

/* The 1e-6 that clipping adds to the norm is not scaled. */
static void clipping_scaled_gradients(void **state) {
    expect_as_control(*state, VARIANT_CLIP_SCALED, HST_F32, 1e-6);
}

static void unscaling_and_then_clipping(void **state) {
    expect_as_control(*state, VARIANT_UNSCALE_THEN_CLIP, HST_F32, 0);
}

/* The step's norm is f64, and the control's is f32. */
static void clipping_as_an_option_of_the_optimizer(void **state) {
    expect_as_control(*state, VARIANT_CLIP_IN_STEP, HST_F32, 0x1p-23);
}

static void accumulating_over_two_batches(void **state) {
    expect_as_control(*state, VARIANT_ACCUMULATION, HST_F32, 0);
}

static void with_a_gradient_penalty(void **state) {
    expect_as_control(*state, VARIANT_PENALTY, HST_F32, 0);
    expect_as_control(*state, VARIANT_PENALTY, HST_BF16, 0);
}

static void with_two_models_of_which_one_skips(void **state) {
    expect_as_control(*state, VARIANT_TWO_MODELS, HST_F32, 0);
}

static void saving_and_loading_the_scaler_after_each_step(void **state) {
    expect_as_control(*state, VARIANT_RELOAD, HST_F32, 0);
}

static void with_strided_gradients(void **state) {
    expect_as_control(*state, VARIANT_STRIDED, HST_F32, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(in_f32),
        CONTEXT_TEST(under_autocast),
        CONTEXT_TEST(clipping_scaled_gradients),
        CONTEXT_TEST(unscaling_and_then_clipping),
        CONTEXT_TEST(clipping_as_an_option_of_the_optimizer),
        CONTEXT_TEST(accumulating_over_two_batches),
        CONTEXT_TEST(with_a_gradient_penalty),
        CONTEXT_TEST(with_two_models_of_which_one_skips),
        CONTEXT_TEST(saving_and_loading_the_scaler_after_each_step),
        CONTEXT_TEST(with_strided_gradients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
