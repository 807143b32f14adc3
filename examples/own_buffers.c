/* A trainer with its own arrays and its own forward and backward, which fits a line in f16. It
 * takes only the casts, the scaler and AdamW from Halfstep, and they work on its arrays in place.
 */
#include <halfstep/halfstep.h>

#include <math.h>
#include <stdio.h>

enum {
    FEATURES = 32,
    SAMPLES = 256,
    STEPS = 400,
};

static float inputs[SAMPLES][FEATURES], targets[SAMPLES], truth[FEATURES];

/* The model is kept in f16, and its arithmetic is done in f32. */
static uint16_t weights[FEATURES], gradients[FEATURES];
static float wide_weights[FEATURES], wide_gradients[FEATURES], errors[SAMPLES], loss;

static void make_data(void) {
    for (int j = 0; j < FEATURES; j++) {
        truth[j] = 4 * cosf((float)j);
        for (int i = 0; i < SAMPLES; i++) {
            inputs[i][j] = sinf((float)((i + 1) * (j + 1)));
            targets[i] += inputs[i][j] * truth[j];
        }
    }
}

static void forward(void) {
    loss = 0;
    for (int i = 0; i < SAMPLES; i++) {
        errors[i] = -targets[i];
        for (int j = 0; j < FEATURES; j++) {
            errors[i] += inputs[i][j] * wide_weights[j];
        }
        loss += errors[i] * errors[i] / SAMPLES;
    }
}

/* The gradient of scale * loss. */
static void backward(float scale) {
    for (int j = 0; j < FEATURES; j++) {
        wide_gradients[j] = 0;
        for (int i = 0; i < SAMPLES; i++) {
            wide_gradients[j] += scale * 2 * errors[i] / SAMPLES * inputs[i][j];
        }
    }
}

static hst_tensor *wrap(hst_ctx *c, void *array, hst_dtype dtype, int64_t count) {
    return hst_tensor_wrap(c, array, dtype, &count, NULL, 1, NULL, NULL);
}

int main(void) {
    make_data();
    hst_ctx *c = hst_ctx_new();
    hst_tensor *w = wrap(c, weights, HST_F16, FEATURES);
    hst_tensor *g = wrap(c, gradients, HST_F16, FEATURES);
    hst_set_grad(c, w, g); /* once: nothing clears it, and each backward overwrites it */

    hst_list *parameters = hst_list_new(c);
    hst_list_append_tensor(c, parameters, "weights", w);
    hst_optim *adamw = hst_optim_adamw(c, parameters, 0.1); /* keeps f32 masters and moments */
    hst_optim_set(c, adamw, 0, "weight_decay", 1e-3);
    hst_optim_cosine_schedule(c, adamw, STEPS);
    hst_scaler *scaler = hst_scaler_new(c);

    for (int step = 0; step < STEPS && hst_ok(c); step++) {
        hst_scope iteration = hst_scope_begin(c);
        hst_tensor_read(c, w, wide_weights, FEATURES, HST_F32);
        forward();
        hst_scaler_scale(c, scaler, wrap(c, &loss, HST_F32, 1)); /* a NaN here is no overflow */
        backward((float)hst_scaler_get_scale(c, scaler));
        hst_tensor_write(c, g, wide_gradients, FEATURES, HST_F32); /* too large becomes infinite */

        hst_scaler_step(c, scaler, adamw); /* checks, unscales, and writes `weights`; or skips */
        hst_scaler_update(c, scaler);
        hst_scope_end(c, iteration);
    }

    bool has_learned = hst_ok(c);
    for (int j = 0; j < FEATURES; j++) {
        has_learned = has_learned && fabsf(wide_weights[j] - truth[j]) < 0.02f;
    }
    if (hst_ok(c)) {
        printf("loss %.5f; %d steps overflowed, and the scale is %g\n", (double)loss,
               (int)hst_optim_skipped_steps(c, adamw), hst_scaler_get_scale(c, scaler));
    } else {
        fprintf(stderr, "%s\n", hst_error_message(c));
    }
    hst_ctx_free(c);
    return !has_learned;
}
