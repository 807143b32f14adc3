/* Modules that pass values on and compute nothing. */
#include "nn/layer.h"

static void identity_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                             void *user) {
    (void)self;
    (void)user;
    for (int64_t i = 0; inputs && i < inputs->count; i++) {
        hst_list_append(c, outputs, inputs->entries[i].name, &inputs->entries[i].value);
    }
}

hst_module *hst_nn_identity(hst_ctx *c) {
    return hst_module_new(c, "identity", identity_forward, NULL, NULL);
}

static void sequential_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                               void *user) {
    hst_list *values = inputs;
    for (int64_t i = 0; values && i < self->child_count; i++) {
        hst_list *next = hst_module_call(c, self->children[i].module, values);
        /* Dropping each stage early is what keeps evaluation to two activations at a time. */
        if (values != inputs) {
            hst_drop(c, values);
        }
        values = next;
    }
    identity_forward(c, self, values, outputs, user);
}

hst_module *hst_nn_sequential(hst_ctx *c) {
    return hst_module_new(c, "sequential", sequential_forward, NULL, NULL);
}

hst_module *hst_nn_flatten(hst_ctx *c) {
    return layer_of_op(c, "flatten", "flatten.using_ints", 1, SETTINGS({"start_dim", box_int(1)}));
}

hst_module *hst_nn_unflatten(hst_ctx *c, int64_t dim, const int64_t *sizes, int64_t count) {
    return layer_of_op(
        c, "unflatten", "unflatten.int", 1,
        SETTINGS({"dim", box_int(dim)}, {"sizes", box_ints((struct ints){sizes, count})}));
}
