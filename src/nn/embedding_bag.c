/* The layer that pools bags of embeddings. */
#include "nn/layer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char kind[] = "embedding_bag";

DEFINE_OPTIONS(hst_nn_embedding_bag_options, .mode = "mean", .padding_idx = -1, .dtype = HST_F32)

static hst_tensor *optional_input(hst_ctx *c, hst_list *inputs, int64_t index) {
    bool is_given = index < inputs->count && inputs->entries[index].value.kind != HST_KIND_NONE;
    return is_given ? hst_list_tensor(c, inputs, index) : NULL;
}

static void forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs, void *user) {
    const hst_nn_embedding_bag_options *o = user;
    if (inputs->count < 1 || inputs->count > 3) {
        context_fail(c, HST_ERR_TYPE, kind,
                     "it takes ids, and perhaps %s and weights, but was given %" PRId64 " values",
                     o->by_lengths ? "lengths" : "offsets", inputs->count);
        return;
    }
    hst_tensor *ids = hst_list_tensor(c, inputs, 0);
    hst_tensor *bounds = optional_input(c, inputs, 1);
    hst_tensor *weights = optional_input(c, inputs, 2);
    hst_tensor *bags = op_embedding_bag(
        c, ids, module_own_tensor(self, "weight"), o->by_lengths ? NULL : bounds,
        o->by_lengths ? bounds : NULL, o->mode, o->sparse, weights, o->include_last_offset,
        o->padding_idx >= 0 ? hst_int(o->padding_idx) : NO_SCALAR, HST_DTYPE_NONE);
    hst_list_append_tensor(c, outputs, NULL, bags);
}

/* The caller's text need not outlive the layer. */
static const char *lasting_mode(hst_ctx *c, const char *mode) {
    static const char *const modes[] = {"sum", "mean", "max"};
    for (int i = 0; mode && i < COUNT_OF(modes); i++) {
        if (strcmp(mode, modes[i]) == 0) {
            return modes[i];
        }
    }
    context_fail(c, HST_ERR_ARGUMENT, kind,
                 "mode must be \"sum\", \"mean\" or \"max\", but is \"%s\"", mode ? mode : "");
    return "";
}

hst_module *hst_nn_embedding_bag_with(hst_ctx *c, int64_t count, int64_t features,
                                      const hst_nn_embedding_bag_options *options) {
    READ_OPTIONS(c, kind, hst_nn_embedding_bag_options, chosen, options);
    chosen.mode = lasting_mode(c, chosen.mode);
    if (chosen.sparse && strcmp(chosen.mode, "max") == 0) {
        context_fail(c, HST_ERR_ARGUMENT, kind, "the mode \"max\" has no sparse gradient");
    }
    if (chosen.by_lengths && chosen.include_last_offset) {
        context_fail(c, HST_ERR_ARGUMENT, kind, "include_last_offset does not go with by_lengths");
    }
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *weight = layer_table(c, kind, count, features, chosen.padding_idx, chosen.dtype);
    hst_nn_embedding_bag_options *kept = context_allocate(c, kind, 1, sizeof *kept);
    if (kept) {
        *kept = chosen;
    }
    hst_module *module = hst_module_new(c, kind, forward, kept, free);
    hst_module_add_parameter(c, module, "weight", weight);
    return hst_scope_return(c, scope, module);
}

hst_module *hst_nn_embedding_bag(hst_ctx *c, int64_t count, int64_t features) {
    return hst_nn_embedding_bag_with(c, count, features, NULL);
}
