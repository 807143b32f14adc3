/* Trains a convolutional GAN with a gradient penalty in f16, with two Adams under one scaler, and
 * writes a sheet of its samples. Usage: gan [DATA_FOLDER [PICTURE.pgm [STEPS]]] */
#include <halfstep/halfstep.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 32,
    NOISE = 32,    /* numbers that one sample is made from */
    HIDDEN = 128,  /* features of a whole image */
    CHANNELS = 16, /* at half the image's side; there are twice as many at a quarter */
    SHEET = 10,    /* samples along each side of the picture */
};

static const double penalty_weight = 0.5;

static void fail(hst_ctx *c, hst_status status, const char *subject, const char *cause) {
    char message[4400];
    snprintf(message, sizeof message, "%s: %s", subject, cause);
    hst_error_set(c, status, message);
}

/* u8[count, 1, side, side] */
static hst_tensor *read_images(hst_ctx *c, const char *folder) {
    char path[4096];
    snprintf(path, sizeof path, "%s/train-images-idx3-ubyte", folder);
    hst_tensor *images = hst_idx_read(c, path);
    if (hst_error(c) == HST_ERR_NOT_FOUND) {
        hst_error_clear(c);
        snprintf(path, sizeof path, "%s/train-images-idx3-ubyte.gz", folder);
        images = hst_idx_read(c, path);
    }
    if (hst_tensor_dtype(c, images) != HST_U8 || hst_tensor_rank(c, images) != 3 ||
        hst_tensor_count(c, images) == 0 || hst_tensor_size(c, images, 1) % 4 != 0 ||
        hst_tensor_size(c, images, 1) != hst_tensor_size(c, images, 2)) {
        fail(c, HST_ERR_SHAPE, path, "needs square images of bytes, with a side that 4 divides");
    }
    return hst_unsqueeze(c, images, 1);
}

/* With a kernel of 4, these halve the side, or double it in a transposed convolution. */
static hst_nn_conv_options by_two(void) {
    hst_nn_conv_options options;
    hst_nn_conv_options_init(&options, sizeof options);
    options.stride = 2;
    options.padding = 1;
    return options;
}

/* [batch, NOISE, 1, 1] to [batch, 1, side, side], from -1 to 1 */
static hst_module *new_generator(hst_ctx *c, int64_t side) {
    hst_nn_conv_options doubling = by_two();
    hst_module *net = hst_nn_sequential(c);
    hst_module_add(c, net, NULL, hst_nn_conv2d(c, NOISE, HIDDEN, 1));
    hst_module_add(c, net, NULL, hst_nn_batch_norm(c, HIDDEN));
    hst_module_add(c, net, NULL, hst_nn_relu(c));
    hst_module_add(c, net, NULL, hst_nn_conv_transpose2d(c, HIDDEN, 2 * CHANNELS, side / 4));
    hst_module_add(c, net, NULL, hst_nn_batch_norm(c, 2 * CHANNELS));
    hst_module_add(c, net, NULL, hst_nn_relu(c));
    hst_module_add(c, net, NULL,
                   hst_nn_conv_transpose2d_with(c, 2 * CHANNELS, CHANNELS, 4, &doubling));
    hst_module_add(c, net, NULL, hst_nn_batch_norm(c, CHANNELS));
    hst_module_add(c, net, NULL, hst_nn_relu(c));
    hst_module_add(c, net, NULL, hst_nn_conv_transpose2d_with(c, CHANNELS, 1, 4, &doubling));
    hst_module_add(c, net, NULL, hst_nn_tanh(c));
    return net;
}

/* [batch, 1, side, side] to [batch, 1], the logit of "this is real". It has no batch norm, so that
 * each score depends on one image, as the penalty assumes. */
static hst_module *new_critic(hst_ctx *c, int64_t side) {
    hst_nn_conv_options halving = by_two();
    hst_module *net = hst_nn_sequential(c);
    hst_module_add(c, net, NULL, hst_nn_conv2d_with(c, 1, CHANNELS, 4, &halving));
    hst_module_add(c, net, NULL, hst_nn_leaky_relu(c, 0.2));
    hst_module_add(c, net, NULL, hst_nn_conv2d_with(c, CHANNELS, 2 * CHANNELS, 4, &halving));
    hst_module_add(c, net, NULL, hst_nn_leaky_relu(c, 0.2));
    hst_module_add(c, net, NULL, hst_nn_flatten(c));
    hst_module_add(c, net, NULL, hst_nn_linear(c, (side / 4) * (side / 4) * 2 * CHANNELS, HIDDEN));
    hst_module_add(c, net, NULL, hst_nn_leaky_relu(c, 0.2));
    hst_module_add(c, net, NULL, hst_nn_linear(c, HIDDEN, 1));
    return net;
}

static hst_optim *new_adam(hst_ctx *c, hst_module *net, hst_scaler *scaler, int64_t steps) {
    hst_optim_adam_options options;
    hst_optim_adam_options_init(&options, sizeof options);
    options.beta1 = 0.5; /* a long memory lags behind an opponent that moves */
    options.beta2 = 0.99;
    hst_optim *adam = hst_optim_adam_with(c, hst_module_parameters(c, net), 2e-3, &options);
    hst_optim_cosine_schedule(c, adam, steps);
    return hst_optim_scaled(c, adam, scaler);
}

static hst_tensor *draw_real(hst_ctx *c, hst_tensor *images) {
    hst_tensor *picks = hst_randint(c, hst_tensor_size(c, images, 0), (int64_t[]){BATCH}, 1);
    hst_tensor *bytes = hst_index_select(c, images, 0, picks);
    return hst_sub_scalar(c, hst_div_scalar(c, bytes, hst_float(127.5)), hst_float(1));
}

static hst_tensor *draw_fake(hst_ctx *c, hst_module *generator, int64_t count) {
    return hst_forward(c, generator, hst_randn(c, (int64_t[]){count, NOISE, 1, 1}, 4, HST_F32));
}

/* Binary cross entropy against "real"; negate the scores for "fake". */
static hst_tensor *loss_as_real(hst_ctx *c, hst_tensor *scores) {
    return hst_mean(c, hst_softplus(c, hst_neg(c, scores)));
}

/* The R1 penalty: the squared length of each score's gradient by its real image. The scores are
 * summed, not averaged, so this backward starts from ones and needs no scale to survive f16. */
static hst_tensor *gradient_penalty(hst_ctx *c, hst_tensor *scores, hst_tensor *real) {
    hst_backward_options options;
    hst_backward_options_init(&options, sizeof options);
    options.inputs = &real;
    options.inputs_count = 1;
    options.create_graph = true; /* the step differentiates this gradient again */
    hst_tensor *slopes = hst_list_tensor(c, hst_gradients(c, hst_sum(c, scores), &options), 0);
    return hst_mul_scalar(c, hst_sum(c, hst_square(c, slopes)), hst_float(penalty_weight / BATCH));
}

static hst_tensor *critic_loss(hst_ctx *c, hst_module *critic, hst_tensor *real, hst_tensor *fake) {
    hst_set_requires_grad(c, real, true);
    hst_tensor *real_scores = hst_forward(c, critic, real);
    hst_tensor *fake_scores = hst_forward(c, critic, hst_detach(c, fake));
    hst_tensor *loss =
        hst_add(c, loss_as_real(c, real_scores), loss_as_real(c, hst_neg(c, fake_scores)));
    return hst_add(c, loss, gradient_penalty(c, real_scores, real));
}

/* Lays SHEET x SHEET samples side by side, as a binary PGM. */
static void write_sheet(hst_ctx *c, const char *path, hst_tensor *samples) {
    int64_t side = hst_tensor_size(c, samples, -1), width = SHEET * side;
    hst_tensor *tiles = hst_reshape(c, samples, (int64_t[]){SHEET, SHEET, side, side}, 4);
    hst_tensor *rows = hst_add_scalar(c, hst_transpose(c, tiles, 1, 2), hst_float(1));
    hst_tensor *levels = hst_round(c, hst_mul_scalar(c, rows, hst_float(127.5)));
    const void *pixels = hst_tensor_data(c, hst_contiguous(c, hst_to(c, levels, HST_U8)));
    if (!hst_ok(c)) {
        return;
    }
    FILE *file = fopen(path, "wb");
    bool is_written = file && fprintf(file, "P5\n%d %d\n255\n", (int)width, (int)width) > 0 &&
                      fwrite(pixels, (size_t)(width * width), 1, file) == 1;
    if ((file && fclose(file) != 0) || !is_written) {
        fail(c, HST_ERR_IO, path, strerror(errno));
    }
}

int main(int argc, char **argv) {
    const char *folder = argc > 1 ? argv[1] : "/usr/share/datasets/fashion-mnist";
    const char *picture = argc > 2 ? argv[2] : "samples.pgm";
    char *rest = NULL;
    long steps = strtol(argc > 3 ? argv[3] : "5000", &rest, 10);
    if (argc > 4 || steps < 1 || *rest) {
        fprintf(stderr, "usage: gan [DATA_FOLDER [PICTURE.pgm [STEPS, at least 1]]]\n");
        return 2;
    }

    hst_ctx *c = hst_ctx_new();
    hst_tensor *images = read_images(c, folder);
    hst_module *generator = new_generator(c, hst_tensor_size(c, images, -1));
    hst_module *critic = new_critic(c, hst_tensor_size(c, images, -1));
    hst_scaler *scaler = hst_scaler_new(c);
    hst_optim *generator_adam = new_adam(c, generator, scaler, steps);
    hst_optim *critic_adam = new_adam(c, critic, scaler, steps);

    for (long step = 0; step < steps && hst_ok(c); step++) {
        /* One region can span the steps: no cast weight is cached, so none goes stale. */
        hst_scope iteration = hst_autocast_begin(c, HST_F16);
        hst_tensor *fake = draw_fake(c, generator, BATCH);
        hst_tensor *telling = critic_loss(c, critic, draw_real(c, images), fake);
        hst_optim_backward_step(c, critic_adam, telling);

        /* This gradient passes through the critic, but only the generator's are computed. */
        hst_tensor *fooling = loss_as_real(c, hst_forward(c, critic, fake));
        hst_optim_backward_step(c, generator_adam, fooling);

        if (step % 200 == 0 && hst_ok(c)) {
            printf("step %4ld  critic %.3f  generator %.3f  scale %.0f\n", step,
                   hst_item(c, telling), hst_item(c, fooling), hst_scaler_get_scale(c, scaler));
        }
        hst_scope_end(c, iteration);
    }

    hst_no_grad_begin(c);
    hst_module_set_training(c, generator, false);
    write_sheet(c, picture, draw_fake(c, generator, SHEET * SHEET));

    bool ok = hst_ok(c);
    if (ok)
        printf("wrote %s; the critic skipped %d steps and the generator %d\n", picture,
               (int)hst_optim_skipped_steps(c, critic_adam),
               (int)hst_optim_skipped_steps(c, generator_adam));
    else
        fprintf(stderr, "%s\n", hst_error_message(c));
    hst_ctx_free(c);
    return !ok;
}
