/* The embedding layer. */
#include "nn/layer.h"

DEFINE_OPTIONS(hst_nn_embedding_options, .padding_idx = -1)

hst_module *hst_nn_embedding_with(hst_ctx *c, int64_t count, int64_t features,
                                  const hst_nn_embedding_options *options) {
    static const char kind[] = "embedding";
    READ_OPTIONS(c, kind, hst_nn_embedding_options, chosen, options);
    bool pads = chosen.padding_idx >= 0;
    hst_scope scope = hst_scope_begin(c);
    hst_module *module =
        layer_of_op(c, kind, "embedding", 1,
                    SETTINGS({"padding_idx", pads ? box_int(chosen.padding_idx) : box_none()},
                             {"sparse", box_bool(chosen.sparse != 0)}));
    hst_module_add_parameter(c, module, "weight",
                             layer_table(c, kind, count, features, chosen.padding_idx, HST_F32));
    return hst_scope_return(c, scope, module);
}

hst_module *hst_nn_embedding(hst_ctx *c, int64_t count, int64_t features) {
    return hst_nn_embedding_with(c, count, features, NULL);
}
