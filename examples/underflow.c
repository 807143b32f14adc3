/* Why the scaler exists: the same model is trained twice in f16, and learns only with one.
 *
 * The loss is a mean over 32,768 errors of about 1e-4, so each output's gradient is about 6e-9.
 * In f16 anything below 3e-8 rounds to zero. Times 65,536, it is an ordinary number. */
#include <halfstep/halfstep.h>

#include <stdio.h>

enum {
    BATCH = 256,
    INPUTS = 16,
    OUTPUTS = 128,
    STEPS = 100,
};

static hst_tensor *loss_in_f16(hst_ctx *c, hst_module *model, hst_tensor *x, hst_tensor *y) {
    hst_scope forward = hst_autocast_begin(c, HST_F16);
    return hst_scope_return(c, forward, hst_mse_loss(c, hst_forward(c, model, x), y));
}

/* Returns the share of its first loss that is left. `scaler` may be NULL. */
static double train(hst_ctx *c, hst_tensor *x, hst_tensor *y, hst_scaler *scaler) {
    hst_module *model = hst_nn_linear(c, INPUTS, OUTPUTS);
    hst_scope no_grad = hst_no_grad_begin(c);
    hst_zero_(c, hst_module_parameter(c, model, "weight"));
    hst_zero_(c, hst_module_parameter(c, model, "bias"));
    hst_scope_end(c, no_grad);

    hst_optim *adam = hst_optim_adam(c, hst_module_parameters(c, model), 3e-6);
    hst_optim *optim = scaler ? hst_optim_scaled(c, adam, scaler) : adam;

    double first = hst_item(c, loss_in_f16(c, model, x, y));
    for (int step = 0; step < STEPS && hst_ok(c); step++) {
        hst_scope iteration = hst_scope_begin(c);
        hst_optim_backward_step(c, optim, loss_in_f16(c, model, x, y));
        hst_scope_end(c, iteration);
    }
    return hst_item(c, loss_in_f16(c, model, x, y)) / first;
}

int main(void) {
    hst_ctx *c = hst_ctx_new();
    hst_tensor *x = hst_randn(c, (int64_t[]){BATCH, INPUTS}, 2, HST_F32);
    hst_tensor *truth = hst_randn(c, (int64_t[]){INPUTS, OUTPUTS}, 2, HST_F32);
    hst_tensor *y = hst_mul_scalar(c, hst_matmul(c, x, truth), hst_float(2e-5));

    double without = train(c, x, y, NULL);
    double with = train(c, x, y, hst_scaler_new(c));

    if (hst_ok(c)) {
        printf("without a scaler: %7.3f%% of the loss is left\n", 100 * without);
        printf("with a scaler:    %7.3f%% of the loss is left\n", 100 * with);
    } else {
        fprintf(stderr, "%s\n", hst_error_message(c));
    }
    hst_ctx_free(c);
    return !(without > 0.9 && with < 0.001);
}
