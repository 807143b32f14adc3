/* The stock modules. */
#include "core/options.h"
#include "generated/op_functions.h"
#include "nn/module.h"

#include <halfstep/nn.h>

#include <inttypes.h>
#include <math.h>

static const hst_nn_linear_options linear_defaults = {.bias = true};

void hst_nn_linear_options_init(hst_nn_linear_options *options, size_t size) {
    options_init(options, size, &linear_defaults, sizeof linear_defaults);
}

static void linear_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                           void *user) {
    (void)user;
    hst_tensor *output =
        op_linear(c, module_only_input(c, self, inputs), module_own_tensor(self, "weight"),
                  module_own_tensor(self, "bias"));
    hst_list_append_tensor(c, outputs, NULL, output);
}

static void add_uniform_parameter(hst_ctx *c, hst_module *module, const char *name,
                                  struct ints sizes, int64_t fan_in) {
    double bound = fan_in > 0 ? 1 / sqrt((double)fan_in) : 0;
    hst_tensor *parameter = op_empty(c, sizes, HST_F32, HST_CPU);
    op_uniform_(c, parameter, -bound, bound, NULL);
    hst_module_add_parameter(c, module, name, parameter);
}

hst_module *hst_nn_linear_with(hst_ctx *c, int64_t in_features, int64_t out_features,
                               const hst_nn_linear_options *options) {
    static const char origin[] = "hst_nn_linear";
    hst_nn_linear_options chosen = linear_defaults;
    options_read(c, origin, &chosen, sizeof chosen, options);
    if (in_features < 0 || out_features < 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "the features, %" PRId64 " in and %" PRId64 " out, must not be negative",
                     in_features, out_features);
    }
    hst_scope scope = hst_scope_begin(c);
    hst_module *module = hst_module_new(c, "linear", linear_forward, NULL, NULL);
    add_uniform_parameter(c, module, "weight", INTS(out_features, in_features), in_features);
    if (chosen.bias) {
        add_uniform_parameter(c, module, "bias", INTS(out_features), in_features);
    }
    return hst_scope_return(c, scope, module);
}

hst_module *hst_nn_linear(hst_ctx *c, int64_t in_features, int64_t out_features) {
    return hst_nn_linear_with(c, in_features, out_features, NULL);
}

static void relu_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                         void *user) {
    (void)user;
    hst_list_append_tensor(c, outputs, NULL, op_relu(c, module_only_input(c, self, inputs)));
}

hst_module *hst_nn_relu(hst_ctx *c) {
    return hst_module_new(c, "relu", relu_forward, NULL, NULL);
}

static void flatten_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                            void *user) {
    (void)user;
    hst_list_append_tensor(c, outputs, NULL,
                           op_flatten(c, module_only_input(c, self, inputs), 1, -1));
}

hst_module *hst_nn_flatten(hst_ctx *c) {
    return hst_module_new(c, "flatten", flatten_forward, NULL, NULL);
}

static void sequential_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                               void *user) {
    (void)user;
    hst_list *values = inputs;
    for (int64_t i = 0; values && i < self->child_count; i++) {
        hst_list *next = hst_module_call(c, self->children[i].module, values);
        /* Dropping each stage early is what keeps evaluation to two activations at a time. */
        if (values != inputs) {
            hst_drop(c, values);
        }
        values = next;
    }
    for (int64_t i = 0; values && i < values->count; i++) {
        hst_list_append(c, outputs, values->entries[i].name, &values->entries[i].value);
    }
}

hst_module *hst_nn_sequential(hst_ctx *c) {
    return hst_module_new(c, "sequential", sequential_forward, NULL, NULL);
}
