/* Modules: a forward function with named parameters and named children. */
#ifndef HALFSTEP_NN_H
#define HALFSTEP_NN_H

#include <halfstep/value.h>

/* y = x W^T + b, with parameters "weight" [out, in] and "bias" [out], drawn as PyTorch does from
 * the uniform distribution within 1 / sqrt(in). */
HST_API hst_module *hst_nn_linear(hst_ctx *c, int64_t in_features, int64_t out_features);

typedef struct hst_nn_linear_options {
    uint64_t size;
    int64_t bias; /* true */
} hst_nn_linear_options;

HST_API void hst_nn_linear_options_init(hst_nn_linear_options *options, size_t size);
HST_API hst_module *hst_nn_linear_with(hst_ctx *c, int64_t in_features, int64_t out_features,
                                       const hst_nn_linear_options *options);

HST_API hst_module *hst_nn_relu(hst_ctx *c);

/* Joins all dimensions but the first. */
HST_API hst_module *hst_nn_flatten(hst_ctx *c);

/* Feeds each child's outputs to the next, in the order of hst_module_add(). */
HST_API hst_module *hst_nn_sequential(hst_ctx *c);

/* A module's forward. It runs in a fresh scope, borrows `self` and `inputs`, appends its results to
 * `outputs`, and fails by leaving an error on the context. */
typedef void (*hst_forward_callback)(hst_ctx *c, hst_module *self, hst_list *inputs,
                                     hst_list *outputs, void *user);

/* A module of the user's own. `kind` names it in messages. */
HST_API hst_module *hst_module_new(hst_ctx *c, const char *kind, hst_forward_callback forward,
                                   void *user, hst_destructor destroy);

/* Adds a child. Names are not empty, have no dot, and are unique within a module; NULL gives the
 * child its position as its name. A module can be a child in several places, but not of itself. */
HST_API hst_status hst_module_add(hst_ctx *c, hst_module *module, const char *name,
                                  hst_module *child);

/* Adds a floating tensor as a parameter, and makes it require a gradient. */
HST_API hst_status hst_module_add_parameter(hst_ctx *c, hst_module *module, const char *name,
                                            hst_tensor *tensor);

/* A descendant or a parameter by its dotted path, such as "fc1" or "fc1.weight". They fail with
 * HST_ERR_NOT_FOUND. */
HST_API hst_module *hst_module_child(hst_ctx *c, hst_module *module, const char *path);
HST_API hst_tensor *hst_module_parameter(hst_ctx *c, hst_module *module, const char *path);

/* Every parameter under its dotted path: a module's own, then its children's. One that is shared
 * appears once, under its first path. */
HST_API hst_list *hst_module_parameters(hst_ctx *c, hst_module *module);

/* Runs the module on a list of values. An error's message says in which module it arose. */
HST_API hst_list *hst_module_call(hst_ctx *c, hst_module *module, hst_list *inputs);

/* The same for one tensor in and one out. */
HST_API hst_tensor *hst_forward(hst_ctx *c, hst_module *module, hst_tensor *input);

#endif
