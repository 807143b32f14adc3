/* Reverse-mode gradients. An op is recorded when one of its inputs requires a gradient. */
#ifndef HALFSTEP_AUTOGRAD_H
#define HALFSTEP_AUTOGRAD_H

#include <halfstep/context.h>

/* Makes a floating tensor a leaf, in which backward gathers a gradient, or makes it constant again
 * and drops that gradient. A recorded result cannot be made constant: use hst_detach(). */
HST_API hst_status hst_set_requires_grad(hst_ctx *c, hst_tensor *tensor, bool requires_grad);

/* Whether gradients flow to the tensor. A query. */
HST_API bool hst_requires_grad(hst_ctx *c, hst_tensor *tensor);

/* Opens a scope in which ops are recorded or not. */
HST_API hst_scope hst_grad_mode_begin(hst_ctx *c, bool enabled);

/* The same as hst_grad_mode_begin(c, false). */
HST_API hst_scope hst_no_grad_begin(hst_ctx *c);

/* Whether ops are being recorded. A query. */
HST_API bool hst_grad_enabled(hst_ctx *c);

/* Adds the gradient of `root`, which has one element, to every leaf that it depends on, and frees
 * what the graph saved. If it fails on the way, optimizers refuse to step those leaves until their
 * gradients are cleared. */
HST_API hst_status hst_backward(hst_ctx *c, hst_tensor *root);

typedef struct hst_backward_options {
    uint64_t size;
    hst_tensor *gradient; /* of root, with its sizes; NULL means 1 */
    int64_t keep_graph;   /* leave the graph able to run again */
    int64_t create_graph; /* record backward itself, for second derivatives; keeps the graph too */
    hst_tensor *const *inputs; /* the only leaves to write; NULL means all */
    int64_t inputs_count;
} hst_backward_options;

HST_API void hst_backward_options_init(hst_backward_options *options, size_t size);
HST_API hst_status hst_backward_with(hst_ctx *c, hst_tensor *root,
                                     const hst_backward_options *options);

/* Returns the gradient of `root` with respect to each of `options->inputs`, which need not be
 * leaves, and writes no leaf. An input that the root does not depend on gets none. */
HST_API hst_list *hst_gradients(hst_ctx *c, hst_tensor *root, const hst_backward_options *options);

/* The gradient that a leaf has gathered, with the leaf's type. If there is none it returns NULL and
 * records no error. */
HST_API hst_tensor *hst_grad(hst_ctx *c, hst_tensor *leaf);

/* Replaces a leaf's gradient with a tensor of its sizes and type, or with NULL clears it. The
 * elements are shared, not copied. */
HST_API hst_status hst_set_grad(hst_ctx *c, hst_tensor *leaf, hst_tensor *gradient);

#endif
