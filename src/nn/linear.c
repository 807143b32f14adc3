/* The linear layer. */
#include "nn/layer.h"

DEFINE_OPTIONS(hst_nn_linear_options, .bias = true)

hst_module *hst_nn_linear_with(hst_ctx *c, int64_t in_features, int64_t out_features,
                               const hst_nn_linear_options *options) {
    static const char kind[] = "linear";
    READ_OPTIONS(c, kind, hst_nn_linear_options, chosen, options);
    layer_check_least(c, kind, "in_features", in_features, 0);
    layer_check_least(c, kind, "out_features", out_features, 0);
    hst_scope scope = hst_scope_begin(c);
    hst_module *module = layer_of_op(c, kind, "linear", 1, NO_SETTINGS);
    layer_add_weights(c, module, INTS(out_features, in_features), chosen.bias ? out_features : -1);
    return hst_scope_return(c, scope, module);
}

hst_module *hst_nn_linear(hst_ctx *c, int64_t in_features, int64_t out_features) {
    return hst_nn_linear_with(c, in_features, out_features, NULL);
}
