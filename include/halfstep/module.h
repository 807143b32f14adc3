/* Modules: a forward function with named parameters, buffers and children. The stock ones are in
 * nn.h.
 *
 * Forward in eval mode, with recording off, only reads a tree, so several contexts can run one at
 * once. */
#ifndef HALFSTEP_MODULE_H
#define HALFSTEP_MODULE_H

#include <halfstep/value.h>

/* A module's forward. It runs in a fresh scope, borrows `self` and `inputs`, appends its results to
 * `outputs`, and fails by leaving an error on the context. */
typedef void (*hst_forward_callback)(hst_ctx *c, hst_module *self, hst_list *inputs,
                                     hst_list *outputs, void *user);

/* A module of the user's own, in training mode. `kind` names it in messages. Its clones share
 * `user`, so forward should reach tensors and children through `self`. */
HST_API hst_module *hst_module_new(hst_ctx *c, const char *kind, hst_forward_callback forward,
                                   void *user, hst_destructor destroy);

/* Such as "linear". The module owns the text. */
HST_API const char *hst_module_kind(hst_ctx *c, hst_module *module);

/* Adds a child. Names are not empty, have no dot, and are unique within a module; NULL gives the
 * child its position as its name. A module can be a child in several places, but not of itself. */
HST_API hst_status hst_module_add(hst_ctx *c, hst_module *module, const char *name,
                                  hst_module *child);

/* Adds a floating tensor as a parameter, and makes it require a gradient. */
HST_API hst_status hst_module_add_parameter(hst_ctx *c, hst_module *module, const char *name,
                                            hst_tensor *tensor);

/* Adds a tensor that is not trained, such as a running mean. Only a persistent one is part of
 * hst_module_state(). */
HST_API hst_status hst_module_add_buffer(hst_ctx *c, hst_module *module, const char *name,
                                         hst_tensor *tensor, bool persistent);

/* Replaces the parameter at `path` with a floating tensor of the same sizes, which is trained only
 * if it requires a gradient. Giving another parameter ties the two. An optimizer that was made
 * earlier keeps the old tensor. */
HST_API hst_status hst_module_set_parameter(hst_ctx *c, hst_module *module, const char *path,
                                            hst_tensor *tensor);

/* A descendant, a parameter or a buffer by its dotted path, such as "fc1" or "fc1.weight". They
 * fail with HST_ERR_NOT_FOUND. */
HST_API hst_module *hst_module_child(hst_ctx *c, hst_module *module, const char *path);
HST_API hst_tensor *hst_module_parameter(hst_ctx *c, hst_module *module, const char *path);
HST_API hst_tensor *hst_module_buffer(hst_ctx *c, hst_module *module, const char *path);

/* The number of children, which is a query, and their names in the order in which they were added.
 * The module owns the text. */
HST_API int64_t hst_module_child_count(hst_ctx *c, hst_module *module);
HST_API const char *hst_module_child_name(hst_ctx *c, hst_module *module, int64_t index);

/* Every parameter, frozen or not, or every buffer, under its dotted path: a module's own, then its
 * children's. One that is shared appears once, under its first path. */
HST_API hst_list *hst_module_parameters(hst_ctx *c, hst_module *module);
HST_API hst_list *hst_module_buffers(hst_ctx *c, hst_module *module);

/* Freezes or thaws every parameter. hst_set_requires_grad() does so for one. */
HST_API hst_status hst_module_set_requires_grad(hst_ctx *c, hst_module *module, bool requires_grad);

/* Puts the module and its descendants in training mode or in eval mode, where dropout is off and
 * running statistics are used rather than updated. */
HST_API hst_status hst_module_set_training(hst_ctx *c, hst_module *module, bool training);

/* Whether the module is in training mode. A query. */
HST_API bool hst_module_is_training(hst_ctx *c, hst_module *module);

/* The parameters and persistent buffers, with the keys and the order of PyTorch's state_dict(), so
 * a tied parameter is there under each of its paths. The tensors are detached, not copied. */
HST_API hst_list *hst_module_state(hst_ctx *c, hst_module *module);

/* Copies named tensors into the module's own, from any device and type. A tied parameter needs only
 * one of its keys. Nothing changes unless everything fits, and the message names the keys that do
 * not: HST_ERR_NOT_FOUND for missing or extra ones, else HST_ERR_SHAPE for other sizes, else
 * HST_ERR_TYPE for a value that is no tensor or would lose its fraction. */
HST_API hst_status hst_module_load_state(hst_ctx *c, hst_module *module, hst_list *state);

typedef struct hst_module_load_options {
    uint64_t size;
    int64_t strict; /* true; if false, missing and extra keys give a warning instead */
} hst_module_load_options;

HST_API void hst_module_load_options_init(hst_module_load_options *options, size_t size);
HST_API hst_status hst_module_load_state_with(hst_ctx *c, hst_module *module, hst_list *state,
                                              const hst_module_load_options *options);

/* A tree with copies of every parameter and buffer. It keeps modes, what is frozen and what is
 * shared, but no gradients. */
HST_API hst_module *hst_module_clone(hst_ctx *c, hst_module *module);

/* Moves every parameter and buffer to `device`, with the gradients of the trained ones. Each keeps
 * its handle, so ties hold, and an optimizer that was made earlier follows at its next step. The
 * stock modules start on the CPU. Nothing moves unless everything does. */
HST_API hst_status hst_module_to_device(hst_ctx *c, hst_module *module, hst_device device);

/* Lays out every parameter and buffer of four dimensions as hst_to_channels_last() does, with the
 * gradients of the trained ones, so that the module's convolutions give channels-last results. Each
 * keeps its handle, and nothing changes unless everything does. */
HST_API hst_status hst_module_to_channels_last(hst_ctx *c, hst_module *module);

/* Loads the state of `source` into `module`. */
HST_API hst_status hst_module_copy_state(hst_ctx *c, hst_module *module, hst_module *source);

/* Runs the module on a list of values. An error's message says in which module it arose. */
HST_API hst_list *hst_module_call(hst_ctx *c, hst_module *module, hst_list *inputs);

/* The same for one tensor in and one out. */
HST_API hst_tensor *hst_forward(hst_ctx *c, hst_module *module, hst_tensor *input);

#endif
