/* Perceptrons with two hidden layers of equal width. */
#include "models/architecture.h"

#include <halfstep/context.h>
#include <halfstep/nn.h>

enum {
    WIDE = 1024,
    TINY = 64,
};

static int64_t inputs(struct model_shape shape) {
    return shape.channels * shape.height * shape.width;
}

static hst_module *build(hst_ctx *c, struct model_shape shape, int64_t hidden) {
    hst_scope scope = hst_scope_begin(c);
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, "flatten", hst_nn_flatten(c));
    hst_module_add(c, model, "fc1", hst_nn_linear(c, inputs(shape), hidden));
    hst_module_add(c, model, "relu1", hst_nn_relu(c));
    hst_module_add(c, model, "fc2", hst_nn_linear(c, hidden, hidden));
    hst_module_add(c, model, "relu2", hst_nn_relu(c));
    hst_module_add(c, model, "fc3", hst_nn_linear(c, hidden, shape.classes));
    return hst_scope_return(c, scope, model);
}

/* A weight takes part in three products, but in two in fc1, whose input needs no gradient. */
static double flops(struct model_shape shape, int64_t hidden) {
    int64_t first = inputs(shape) * hidden;
    int64_t others = hidden * hidden + hidden * shape.classes;
    return 2.0 * (double)(2 * first + 3 * others);
}

static struct footprint footprint(struct model_shape shape, int64_t hidden) {
    double widths = (double)(inputs(shape) + hidden + shape.classes);
    return (struct footprint){widths * (double)hidden, 3 * widths};
}

static hst_module *build_wide(hst_ctx *c, struct model_shape shape) {
    return build(c, shape, WIDE);
}

static double flops_wide(struct model_shape shape) {
    return flops(shape, WIDE);
}

static struct footprint footprint_wide(struct model_shape shape) {
    return footprint(shape, WIDE);
}

static hst_module *build_tiny(hst_ctx *c, struct model_shape shape) {
    return build(c, shape, TINY);
}

static double flops_tiny(struct model_shape shape) {
    return flops(shape, TINY);
}

static struct footprint footprint_tiny(struct model_shape shape) {
    return footprint(shape, TINY);
}

const struct architecture mlp_architecture = {"mlp", build_wide,     flops_wide,
                                              256,   footprint_wide, .head = "fc3"};
const struct architecture mlp_tiny_architecture = {"mlp-tiny", build_tiny,     flops_tiny,
                                                   256,        footprint_tiny, .head = "fc3"};
