/* Layer, RMS, group and batch norm. */
#include "nn/layer.h"

DEFINE_OPTIONS(hst_nn_norm_options, .eps = -1, .affine = true, .bias = true, .momentum = 0.1,
               .track_running_stats = true)

static hst_nn_norm_options read_options(hst_ctx *c, const char *kind, const char *width_name,
                                        int64_t width, const hst_nn_norm_options *options) {
    READ_OPTIONS(c, kind, hst_nn_norm_options, chosen, options);
    layer_check_least(c, kind, width_name, width, 0);
    if (!(chosen.eps >= 0 || chosen.eps == -1)) {
        context_fail(c, HST_ERR_ARGUMENT, kind, "eps must not be negative, but is %g", chosen.eps);
    }
    return chosen;
}

static struct layer_setting eps_setting(const hst_nn_norm_options *options) {
    return (struct layer_setting){"eps", options->eps == -1 ? box_none() : box_float(options->eps)};
}

static void add_affine(hst_ctx *c, hst_module *module, int64_t width,
                       const hst_nn_norm_options *options) {
    if (options->affine) {
        hst_module_add_parameter(c, module, "weight", layer_constant(c, INTS(width), 1));
    }
    if (options->affine && options->bias) {
        hst_module_add_parameter(c, module, "bias", layer_constant(c, INTS(width), 0));
    }
}

static hst_module *last_dimension_norm(hst_ctx *c, const char *kind, int64_t features,
                                       bool can_have_bias, const hst_nn_norm_options *options) {
    hst_nn_norm_options chosen = read_options(c, kind, "features", features, options);
    chosen.bias = chosen.bias && can_have_bias;
    hst_scope scope = hst_scope_begin(c);
    hst_module *module = layer_of_op(
        c, kind, kind, 1, SETTINGS({"normalized_shape", box_int(features)}, eps_setting(&chosen)));
    add_affine(c, module, features, &chosen);
    return hst_scope_return(c, scope, module);
}

hst_module *hst_nn_layer_norm_with(hst_ctx *c, int64_t features,
                                   const hst_nn_norm_options *options) {
    return last_dimension_norm(c, "layer_norm", features, true, options);
}

hst_module *hst_nn_rms_norm_with(hst_ctx *c, int64_t features, const hst_nn_norm_options *options) {
    return last_dimension_norm(c, "rms_norm", features, false, options);
}

hst_module *hst_nn_group_norm_with(hst_ctx *c, int64_t groups, int64_t channels,
                                   const hst_nn_norm_options *options) {
    static const char kind[] = "group_norm";
    hst_nn_norm_options chosen = read_options(c, kind, "channels", channels, options);
    layer_check_divides(c, kind, "groups", groups, "channels", channels);
    hst_scope scope = hst_scope_begin(c);
    hst_module *module = layer_of_op(
        c, kind, kind, 1, SETTINGS({"num_groups", box_int(groups)}, eps_setting(&chosen)));
    add_affine(c, module, channels, &chosen);
    return hst_scope_return(c, scope, module);
}

static hst_module *tracking_batch_norm(hst_ctx *c, const char *kind, int64_t channels,
                                       const hst_nn_norm_options *options) {
    layer_check_fraction(c, kind, "momentum", options->momentum);
    hst_module *module =
        layer_of_op(c, kind, kind, 1,
                    SETTINGS({"running_mean", box_tensor(layer_constant(c, INTS(channels), 0))},
                             {"running_var", box_tensor(layer_constant(c, INTS(channels), 1))},
                             {"momentum", box_float(options->momentum)}, eps_setting(options)));
    hst_module_add_buffer(c, module, "num_batches_tracked",
                          op_zeros(c, EMPTY_INTS, HST_I64, HST_CPU), true);
    return module;
}

hst_module *hst_nn_batch_norm_with(hst_ctx *c, int64_t channels,
                                   const hst_nn_norm_options *options) {
    static const char kind[] = "batch_norm";
    hst_nn_norm_options chosen = read_options(c, kind, "channels", channels, options);
    hst_scope scope = hst_scope_begin(c);
    hst_module *module =
        chosen.track_running_stats
            ? tracking_batch_norm(c, kind, channels, &chosen)
            : layer_of_op(c, kind, kind, 1,
                          SETTINGS({"training", box_bool(true)}, eps_setting(&chosen)));
    add_affine(c, module, channels, &chosen);
    return hst_scope_return(c, scope, module);
}

hst_module *hst_nn_layer_norm(hst_ctx *c, int64_t features) {
    return hst_nn_layer_norm_with(c, features, NULL);
}

hst_module *hst_nn_rms_norm(hst_ctx *c, int64_t features) {
    return hst_nn_rms_norm_with(c, features, NULL);
}

hst_module *hst_nn_group_norm(hst_ctx *c, int64_t groups, int64_t channels) {
    return hst_nn_group_norm_with(c, groups, channels, NULL);
}

hst_module *hst_nn_batch_norm(hst_ctx *c, int64_t channels) {
    return hst_nn_batch_norm_with(c, channels, NULL);
}
