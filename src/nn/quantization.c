/* Fake quantisation, for training a model that will run in few bits. */
#include "nn/layer.h"

hst_module *hst_nn_fake_quantize_abs_max(hst_ctx *c, int64_t bits) {
    static const char kind[] = "fake_quantize_abs_max";
    return layer_of_op(c, kind, kind, 1, SETTINGS({"bits", box_int(bits)}));
}

hst_module *hst_nn_fake_quantize_moving_average(hst_ctx *c, int64_t bits, double rate) {
    static const char kind[] = "fake_quantize_moving_average";
    layer_check_fraction(c, kind, "rate", rate);
    hst_scope scope = hst_scope_begin(c);
    hst_module *module = layer_of_op(c, kind, kind, 1,
                                     SETTINGS({"scale", box_tensor(layer_constant(c, INTS(1), 1))},
                                              {"accum", box_tensor(layer_constant(c, INTS(1), 0))},
                                              {"state", box_tensor(layer_constant(c, INTS(1), 0))},
                                              {"bits", box_int(bits)}, {"rate", box_float(rate)}));
    return hst_scope_return(c, scope, module);
}
