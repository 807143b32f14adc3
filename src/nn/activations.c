/* Activations and dropout. */
#include "nn/layer.h"

static hst_module *activation(hst_ctx *c, const char *kind, const struct layer_setting *settings) {
    return layer_of_op(c, kind, kind, 1, settings);
}

hst_module *hst_nn_relu(hst_ctx *c) {
    return activation(c, "relu", NO_SETTINGS);
}

hst_module *hst_nn_leaky_relu(hst_ctx *c, double negative_slope) {
    return activation(c, "leaky_relu", SETTINGS({"negative_slope", box_float(negative_slope)}));
}

hst_module *hst_nn_gelu(hst_ctx *c) {
    return activation(c, "gelu", NO_SETTINGS);
}

hst_module *hst_nn_gelu_tanh(hst_ctx *c) {
    return activation(c, "gelu", SETTINGS({"approximate", box_text("tanh")}));
}

hst_module *hst_nn_silu(hst_ctx *c) {
    return activation(c, "silu", NO_SETTINGS);
}

hst_module *hst_nn_sigmoid(hst_ctx *c) {
    return activation(c, "sigmoid", NO_SETTINGS);
}

hst_module *hst_nn_tanh(hst_ctx *c) {
    return activation(c, "tanh", NO_SETTINGS);
}

hst_module *hst_nn_softmax(hst_ctx *c, int64_t dim) {
    return activation(c, "softmax", SETTINGS({"dim", box_int(dim)}));
}

hst_module *hst_nn_log_softmax(hst_ctx *c, int64_t dim) {
    return activation(c, "log_softmax", SETTINGS({"dim", box_int(dim)}));
}

DEFINE_OPTIONS(hst_nn_softplus_options, .beta = 1, .threshold = 20)

hst_module *hst_nn_softplus_with(hst_ctx *c, const hst_nn_softplus_options *options) {
    READ_OPTIONS(c, "softplus", hst_nn_softplus_options, chosen, options);
    return activation(
        c, "softplus",
        SETTINGS({"beta", box_float(chosen.beta)}, {"threshold", box_float(chosen.threshold)}));
}

hst_module *hst_nn_softplus(hst_ctx *c) {
    return hst_nn_softplus_with(c, NULL);
}

hst_module *hst_nn_dropout(hst_ctx *c, double p) {
    layer_check_fraction(c, "dropout", "p", p);
    return activation(c, "dropout", SETTINGS({"p", box_float(p)}));
}
