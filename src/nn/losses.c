/* Layers that compare two inputs. */
#include "nn/layer.h"

#include <string.h>

hst_module *hst_nn_cosine_similarity(hst_ctx *c, int64_t dim, double eps) {
    static const char kind[] = "cosine_similarity";
    return layer_of_op(c, kind, kind, 2, SETTINGS({"dim", box_int(dim)}, {"eps", box_float(eps)}));
}

DEFINE_OPTIONS(hst_nn_loss_options, .reduction = "mean", .ignore_index = -100, .delta = 1,
               .beta = 1)

static hst_value float_unless(double value, double usual) {
    return value == usual ? box_none() : box_float(value);
}

hst_module *hst_nn_loss_with(hst_ctx *c, const char *name, const hst_nn_loss_options *options) {
    static const char origin[] = "hst_nn_loss";
    const hst_nn_loss_options *usual = &hst_nn_loss_options_defaults;
    READ_OPTIONS(c, origin, hst_nn_loss_options, o, options);
    context_accepts_pointer(c, origin, "name", name);
    const struct op *op = op_of_handle(hst_op_find(c, name));
    if (op && (op->form != FORM_FUNCTIONAL || op->argument_count < 2 ||
               strcmp(op->arguments[1].name, "target") != 0)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s is not a loss", op->signature);
    }
    return layer_of_op(
        c, name, name, 2,
        SETTINGS({"reduction", box_text(o.reduction)}, {"weight", box_tensor(o.weight)},
                 {"pos_weight", box_tensor(o.pos_weight)},
                 {"ignore_index",
                  o.ignore_index == usual->ignore_index ? box_none() : box_int(o.ignore_index)},
                 {"label_smoothing", float_unless(o.label_smoothing, usual->label_smoothing)},
                 {"delta", float_unless(o.delta, usual->delta)},
                 {"beta", float_unless(o.beta, usual->beta)},
                 {"log_target", o.log_target ? box_bool(true) : box_none()}));
}

hst_module *hst_nn_loss(hst_ctx *c, const char *name) {
    return hst_nn_loss_with(c, name, NULL);
}
