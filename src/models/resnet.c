/* ResNet-18 and ResNet-34 (He, Zhang, Ren and Sun, 2015), with timm's names for their tensors. */
#include "models/architecture.h"

#include <halfstep/halfstep.h>

#include <stdio.h>

enum {
    STAGES = 4,
    FIRST_WIDTH = 64, /* each later stage has twice the channels, on planes of half the side */
    LAST_WIDTH = FIRST_WIDTH << (STAGES - 1),
    STEM_PLANES = 4, /* the first convolution's two, and room for the pool and for backward */
};

static hst_module *convolution(hst_ctx *c, int64_t inputs, int64_t outputs, int64_t kernel,
                               int64_t stride) {
    hst_nn_conv_options options;
    hst_nn_conv_options_init(&options, sizeof options);
    options.stride = stride;
    options.padding = kernel / 2;
    options.bias = false;
    return hst_nn_conv2d_with(c, inputs, outputs, kernel, &options);
}

static hst_tensor *through(hst_ctx *c, hst_module *block, const char *child, hst_tensor *input) {
    return hst_forward(c, hst_module_child(c, block, child), input);
}

static void block_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                          void *user) {
    (void)user;
    hst_tensor *input = hst_list_tensor(c, inputs, 0);
    hst_tensor *hidden = hst_relu(c, through(c, self, "bn1", through(c, self, "conv1", input)));
    hidden = through(c, self, "bn2", through(c, self, "conv2", hidden));
    hst_tensor *sum = hst_add(c, hidden, through(c, self, "downsample", input));
    hst_list_append_tensor(c, outputs, NULL, hst_relu(c, sum));
}

static hst_module *block_new(hst_ctx *c, int64_t inputs, int64_t width) {
    int64_t stride = width / inputs;
    hst_module *block = hst_module_new(c, "basic_block", block_forward, NULL, NULL);
    hst_module_add(c, block, "conv1", convolution(c, inputs, width, 3, stride));
    hst_module_add(c, block, "bn1", hst_nn_batch_norm(c, width));
    hst_module_add(c, block, "conv2", convolution(c, width, width, 3, 1));
    hst_module_add(c, block, "bn2", hst_nn_batch_norm(c, width));
    hst_module *shortcut = stride == 1 ? hst_nn_identity(c) : hst_nn_sequential(c);
    if (stride > 1) {
        hst_module_add(c, shortcut, NULL, convolution(c, inputs, width, 1, stride));
        hst_module_add(c, shortcut, NULL, hst_nn_batch_norm(c, width));
    }
    hst_module_add(c, block, "downsample", shortcut);
    return block;
}

static hst_module *build(hst_ctx *c, struct model_shape shape, const int depths[STAGES]) {
    hst_nn_pool_options pool;
    hst_nn_pool_options_init(&pool, sizeof pool);
    pool.stride = 2;
    pool.padding = 1;

    hst_scope scope = hst_scope_begin(c);
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, "conv1", convolution(c, shape.channels, FIRST_WIDTH, 7, 2));
    hst_module_add(c, model, "bn1", hst_nn_batch_norm(c, FIRST_WIDTH));
    hst_module_add(c, model, "act1", hst_nn_relu(c));
    hst_module_add(c, model, "maxpool", hst_nn_max_pool2d_with(c, 3, &pool));
    int64_t channels = FIRST_WIDTH;
    for (int stage = 0; stage < STAGES; stage++) {
        hst_module *blocks = hst_nn_sequential(c);
        for (int i = 0; i < depths[stage]; i++) {
            hst_module_add(c, blocks, NULL, block_new(c, channels, FIRST_WIDTH << stage));
            channels = FIRST_WIDTH << stage;
        }
        char name[24];
        snprintf(name, sizeof name, "layer%d", stage + 1);
        hst_module_add(c, model, name, blocks);
    }
    hst_module_add(c, model, "global_pool", hst_nn_adaptive_avg_pool2d(c, 1, 1));
    hst_module_add(c, model, "flatten", hst_nn_flatten(c));
    hst_module_add(c, model, "fc", hst_nn_linear(c, LAST_WIDTH, shape.classes));
    hst_module_to_channels_last(c, model);
    return hst_scope_return(c, scope, model);
}

/* Each convolution keeps its result and that of its ReLU. */
static struct footprint footprint(struct model_shape shape, const int depths[STAGES]) {
    double plane = (double)(shape.height * shape.width) / 4 * FIRST_WIDTH;
    struct footprint total = {(double)shape.classes * LAST_WIDTH, STEM_PLANES * plane};
    plane /= 4;
    for (int stage = 0; stage < STAGES; stage++) {
        double width = FIRST_WIDTH << stage;
        total.parameters += (2 * depths[stage] - 0.5) * 3 * 3 * width * width;
        total.activations += (4 * depths[stage] + 1) * plane;
        plane /= 2;
    }
    return total;
}

static const int depths_18[STAGES] = {2, 2, 2, 2};
static const int depths_34[STAGES] = {3, 4, 6, 3};

static hst_module *build_18(hst_ctx *c, struct model_shape shape) {
    return build(c, shape, depths_18);
}

static struct footprint footprint_18(struct model_shape shape) {
    return footprint(shape, depths_18);
}

static hst_module *build_34(hst_ctx *c, struct model_shape shape) {
    return build(c, shape, depths_34);
}

static struct footprint footprint_34(struct model_shape shape) {
    return footprint(shape, depths_34);
}

const struct architecture resnet18_architecture = {"resnet18",       build_18,
                                                   .batch_size = 32, .footprint = footprint_18,
                                                   .head = "fc",     .is_for_photos = true};

const struct architecture resnet34_architecture = {"resnet34",       build_34,
                                                   .batch_size = 32, .footprint = footprint_34,
                                                   .head = "fc",     .is_for_photos = true};
