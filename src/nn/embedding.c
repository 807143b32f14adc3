/* The embedding layer. */
#include "nn/layer.h"

#include <inttypes.h>

DEFINE_OPTIONS(hst_nn_embedding_options, .padding_idx = -1)

hst_module *hst_nn_embedding_with(hst_ctx *c, int64_t count, int64_t features,
                                  const hst_nn_embedding_options *options) {
    static const char kind[] = "embedding";
    READ_OPTIONS(c, kind, hst_nn_embedding_options, chosen, options);
    layer_check_least(c, kind, "count", count, 0);
    layer_check_least(c, kind, "features", features, 0);
    if (chosen.padding_idx < -1 || chosen.padding_idx >= count) {
        context_fail(c, HST_ERR_INDEX, kind,
                     "padding_idx %" PRId64 " is out of range for %" PRId64 " rows",
                     chosen.padding_idx, count);
    }
    bool pads = chosen.padding_idx >= 0;
    hst_scope scope = hst_scope_begin(c);
    hst_module *module =
        layer_of_op(c, kind, "embedding", 1,
                    SETTINGS({"padding_idx", pads ? box_int(chosen.padding_idx) : box_none()},
                             {"sparse", box_bool(chosen.sparse != 0)}));
    hst_tensor *weight = op_empty(c, INTS(count, features), HST_F32, HST_CPU);
    op_normal_(c, weight, 0, 1, NULL);
    if (pads) {
        op_fill_(c, op_narrow(c, weight, 0, chosen.padding_idx, 1), hst_int(0));
    }
    hst_module_add_parameter(c, module, "weight", weight);
    return hst_scope_return(c, scope, module);
}

hst_module *hst_nn_embedding(hst_ctx *c, int64_t count, int64_t features) {
    return hst_nn_embedding_with(c, count, features, NULL);
}
