#include "models/gpt2.h"

#include <halfstep/halfstep.h>

#include <string.h>

enum {
    FEED_FORWARD_RATIO = 4
};

static const double WEIGHT_DEVIATION = 0.02;

static hst_tensor *run_child(hst_ctx *c, hst_module *self, const char *name, hst_tensor *input) {
    return hst_forward(c, hst_module_child(c, self, name), input);
}

static hst_tensor *add_branch(hst_ctx *c, hst_module *self, const char *norm, const char *branch,
                              hst_tensor *x) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *change = run_child(c, self, branch, run_child(c, self, norm, x));
    return hst_scope_return(c, scope, hst_add(c, x, change));
}

static void block_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                          void *user) {
    (void)user;
    hst_tensor *x = add_branch(c, self, "ln_1", "attn", hst_list_tensor(c, inputs, 0));
    hst_list_append_tensor(c, outputs, NULL, add_branch(c, self, "ln_2", "mlp", x));
}

static hst_module *block(hst_ctx *c, struct gpt2_shape shape) {
    hst_nn_attention_options options;
    hst_nn_attention_options_init(&options, sizeof options);
    options.causal = true;

    hst_scope scope = hst_scope_begin(c);
    hst_module *mlp = hst_nn_sequential(c);
    hst_module_add(c, mlp, "c_fc", hst_nn_linear(c, shape.width, FEED_FORWARD_RATIO * shape.width));
    hst_module_add(c, mlp, "act", hst_nn_gelu_tanh(c));
    hst_module_add(c, mlp, "c_proj",
                   hst_nn_linear(c, FEED_FORWARD_RATIO * shape.width, shape.width));

    hst_module *self = hst_module_new(c, "gpt2_block", block_forward, NULL, NULL);
    hst_module_add(c, self, "ln_1", hst_nn_layer_norm(c, shape.width));
    hst_module_add(c, self, "attn",
                   hst_nn_self_attention_with(c, shape.width, shape.heads, &options));
    hst_module_add(c, self, "ln_2", hst_nn_layer_norm(c, shape.width));
    hst_module_add(c, self, "mlp", mlp);
    return hst_scope_return(c, scope, self);
}

static void model_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                          void *user) {
    (void)user;
    hst_tensor *tokens = hst_list_tensor(c, inputs, 0);
    hst_tensor *positions = hst_narrow(c, hst_module_parameter(c, self, "wpe.weight"), 0, 0,
                                       hst_tensor_size(c, tokens, -1));
    hst_tensor *x = hst_add(c, run_child(c, self, "wte", tokens), positions);
    x = run_child(c, self, "ln_f", run_child(c, self, "h", x));

    hst_tensor *head = hst_module_parameter(c, self, "wte.weight");
    hst_tensor *result = hst_list_count(c, inputs) > 1
                             ? hst_linear_cross_entropy(c, x, head, hst_list_tensor(c, inputs, 1))
                             : hst_linear(c, x, head, NULL);
    hst_list_append_tensor(c, outputs, NULL, result);
}

/* Matrices are drawn again and biases cleared; the norms' gains stay at 1. */
static void initialize(hst_ctx *c, hst_module *model) {
    hst_scope scope = hst_no_grad_begin(c);
    hst_list *parameters = hst_module_parameters(c, model);
    for (int64_t i = 0; hst_ok(c) && i < hst_list_count(c, parameters); i++) {
        hst_tensor *parameter = hst_list_tensor(c, parameters, i);
        if (hst_tensor_rank(c, parameter) == 2) {
            hst_normal_(c, parameter, 0, WEIGHT_DEVIATION);
        } else if (strstr(hst_list_name(c, parameters, i), "bias")) {
            hst_zero_(c, parameter);
        }
    }
    hst_scope_end(c, scope);
}

hst_module *gpt2_build(hst_ctx *c, struct gpt2_shape shape) {
    hst_scope scope = hst_scope_begin(c);
    hst_module *blocks = hst_nn_sequential(c);
    for (int64_t i = 0; hst_ok(c) && i < shape.layers; i++) {
        hst_module_add(c, blocks, NULL, block(c, shape));
    }
    hst_module *model = hst_module_new(c, "gpt2", model_forward, NULL, NULL);
    hst_module_add(c, model, "wte", hst_nn_embedding(c, shape.vocabulary, shape.width));
    hst_module_add(c, model, "wpe", hst_nn_embedding(c, shape.positions, shape.width));
    hst_module_add(c, model, "h", blocks);
    hst_module_add(c, model, "ln_f", hst_nn_layer_norm(c, shape.width));
    initialize(c, model);
    return hst_scope_return(c, scope, model);
}

/* A weight takes part in three products. So does a visible pair of tokens, once with its key and
 * once with its value. */
double gpt2_training_flops(struct gpt2_shape shape) {
    double width = (double)shape.width;
    double length = (double)shape.positions;
    double block = (4 + 2 * FEED_FORWARD_RATIO) * width * width + width * (length + 1);
    return 2 * 3 * length * ((double)shape.layers * block + width * (double)shape.vocabulary);
}
