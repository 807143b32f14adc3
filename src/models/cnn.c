/* A small convolutional network: two stages, each of two 3x3 convolutions with batch norm and ReLU
 * and then a 2x2 max pool, under a perceptron with one hidden layer. */
#include "models/architecture.h"

#include <halfstep/halfstep.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    KERNEL = 3,
    POOL = 2,
    CONVOLUTIONS = 4,
    CONVOLUTIONS_PER_STAGE = 2,
    HIDDEN = 128,
};

/* The channels of a plane that has been through so many convolutions. */
static int64_t channels_after(struct model_shape shape, int convolutions) {
    static const int64_t channels[CONVOLUTIONS] = {32, 32, 64, 64};
    return convolutions ? channels[convolutions - 1] : shape.channels;
}

/* The pixels in a plane that has been through so many convolutions and the pools after them. */
static int64_t pixels_after(struct model_shape shape, int convolutions) {
    for (int stage = 0; stage < convolutions / CONVOLUTIONS_PER_STAGE; stage++) {
        shape.height /= POOL;
        shape.width /= POOL;
    }
    return shape.height * shape.width;
}

static int64_t features(struct model_shape shape) {
    return channels_after(shape, CONVOLUTIONS) * pixels_after(shape, CONVOLUTIONS);
}

static void add_channel(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                        void *user) {
    (void)self;
    (void)user;
    hst_list_append_tensor(c, outputs, NULL, hst_unsqueeze(c, hst_list_tensor(c, inputs, 0), 1));
}

static void add_numbered(hst_ctx *c, hst_module *model, const char *kind, int number,
                         hst_module *layer) {
    char name[24];
    snprintf(name, sizeof name, "%s%d", kind, number);
    hst_module_add(c, model, name, layer);
}

static hst_module *build(hst_ctx *c, struct model_shape shape) {
    hst_nn_conv_options options;
    hst_nn_conv_options_init(&options, sizeof options);
    options.padding = KERNEL / 2;
    options.bias = false; /* batch norm would take it away again */

    hst_scope scope = hst_scope_begin(c);
    hst_module *model = hst_nn_sequential(c);
    if (shape.channels == 1) {
        hst_module_add(c, model, "grey", hst_module_new(c, "add_channel", add_channel, NULL, NULL));
    }
    for (int i = 1; i <= CONVOLUTIONS; i++) {
        add_numbered(c, model, "conv", i,
                     hst_nn_conv2d_with(c, channels_after(shape, i - 1), channels_after(shape, i),
                                        KERNEL, &options));
        add_numbered(c, model, "norm", i, hst_nn_batch_norm(c, channels_after(shape, i)));
        add_numbered(c, model, "relu", i, hst_nn_relu(c));
        if (i % CONVOLUTIONS_PER_STAGE == 0) {
            add_numbered(c, model, "pool", i / CONVOLUTIONS_PER_STAGE, hst_nn_max_pool2d(c, POOL));
        }
    }
    hst_module_add(c, model, "flatten", hst_nn_flatten(c));
    hst_module_add(c, model, "fc1", hst_nn_linear(c, features(shape), HIDDEN));
    add_numbered(c, model, "relu", CONVOLUTIONS + 1, hst_nn_relu(c));
    hst_module_add(c, model, "fc2", hst_nn_linear(c, HIDDEN, shape.classes));
    hst_module_to_channels_last(c, model);
    return hst_scope_return(c, scope, model);
}

/* A weight takes part in three products, but in two in conv1, whose input needs no gradient. */
static double flops(struct model_shape shape) {
    int64_t multiplications = 3 * (features(shape) + shape.classes) * HIDDEN;
    for (int i = 0; i < CONVOLUTIONS; i++) {
        int64_t weights = channels_after(shape, i) * channels_after(shape, i + 1) * KERNEL * KERNEL;
        multiplications += (i == 0 ? 2 : 3) * weights * pixels_after(shape, i);
    }
    return 2.0 * (double)multiplications;
}

/* A convolution keeps its result and that of its ReLU. The pools and backward add a third. */
static struct footprint footprint(struct model_shape shape) {
    struct footprint total = {.parameters = (double)(features(shape) + shape.classes) * HIDDEN};
    for (int i = 0; i < CONVOLUTIONS; i++) {
        total.activations += 3 * (double)(channels_after(shape, i + 1) * pixels_after(shape, i));
    }
    return total;
}

const struct architecture cnn_architecture = {
    "cnn", build, flops, 128, footprint, .head = "fc2", .least_side = (int64_t)POOL * POOL};
