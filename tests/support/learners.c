#include "support/learners.h"

#include "support/runs.h"

enum {
    CLASSES = 3,
    WIDTH = 8,
    LENGTH = 6,
    VOCABULARY = 11,
};

static void add_to_input(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                         void *user) {
    (void)user;
    hst_tensor *x = hst_list_tensor(c, inputs, 0);
    hst_tensor *normalized = hst_forward(c, hst_module_child(c, self, "norm"), x);
    hst_tensor *change = hst_forward(c, hst_module_child(c, self, "branch"), normalized);
    hst_list_append_tensor(c, outputs, NULL, hst_add(c, x, change));
}

static hst_module *make_residual(hst_ctx *c, hst_module *branch) {
    hst_module *block = hst_module_new(c, "residual", add_to_input, NULL, NULL);
    hst_module_add(c, block, "norm", hst_nn_layer_norm(c, WIDTH));
    hst_module_add(c, block, "branch", branch);
    return block;
}

static hst_module *make_transformer(hst_ctx *c) {
    hst_nn_attention_options options;
    hst_nn_attention_options_init(&options, sizeof options);
    options.causal = true;
    options.dropout = 0.1;
    options.rotary_base = 100;
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, NULL, hst_nn_embedding(c, VOCABULARY, WIDTH));
    hst_module_add(c, model, NULL,
                   make_residual(c, hst_nn_self_attention_with(c, WIDTH, 2, &options)));
    hst_module_add(c, model, NULL, make_residual(c, make_mlp(c, WIDTH, WIDTH, WIDTH)));
    hst_module_add(c, model, NULL, hst_nn_flatten(c));
    hst_module_add(c, model, "head", hst_nn_linear(c, (int64_t)LENGTH * WIDTH, CLASSES));
    return model;
}

static hst_module *make_convolutional(hst_ctx *c) {
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, NULL, hst_nn_conv2d(c, 1, 2, 3));
    hst_module_add(c, model, NULL, hst_nn_batch_norm(c, 2));
    hst_module_add(c, model, NULL, hst_nn_gelu(c));
    hst_module_add(c, model, NULL, hst_nn_max_pool2d(c, 2));
    hst_module_add(c, model, NULL, hst_nn_conv2d(c, 2, WIDTH, 3));
    hst_module_add(c, model, NULL, hst_nn_flatten(c));
    hst_module_add(c, model, NULL, hst_nn_dropout(c, 0.25));
    hst_module_add(c, model, "head", hst_nn_linear(c, WIDTH, CLASSES));
    return model;
}

struct learner make_learner(hst_ctx *c, enum learner_kind kind, int64_t batch) {
    hst_seed(c, kind);
    struct learner learner = {.labels = hst_randint(c, CLASSES, &batch, 1)};
    if (kind == LEARNER_MLP) {
        learner.model = make_mlp(c, WIDTH, 32, CLASSES);
        learner.inputs = random_tensor(c, HST_F32, SIZES(batch, WIDTH));
    } else if (kind == LEARNER_CONVOLUTIONAL) {
        learner.model = make_convolutional(c);
        learner.inputs = random_tensor(c, HST_F32, SIZES(batch, 1, 8, 8));
    } else {
        learner.model = make_transformer(c);
        learner.inputs = hst_randint(c, VOCABULARY, SIZES(batch, LENGTH));
    }
    hst_optim *adamw = hst_optim_adamw(c, hst_module_parameters(c, learner.model), 0.01);
    hst_optim_set_clip_norm(c, adamw, 0.5);
    learner.scaler = scaler_at(c, 64, 1);
    learner.optim = hst_optim_scaled(c, adamw, learner.scaler);
    learner.set = set_of(c, "model", learner.model);
    hst_checkpoint_add(c, learner.set, "optim", learner.optim);
    hst_checkpoint_add(c, learner.set, "scaler", learner.scaler);
    return learner;
}

void learner_step(hst_ctx *c, const struct learner *learner, uint64_t seed) {
    hst_scope scope = hst_scope_begin(c);
    hst_seed(c, seed);
    hst_tensor *loss = loss_in_region(c, HST_F16, learner->model, learner->inputs, learner->labels);
    hst_optim_backward_step(c, learner->optim, loss);
    hst_scope_end(c, scope);
}
