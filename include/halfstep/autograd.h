/* Reverse-mode gradients. An op is recorded when one of its inputs requires a gradient. */
#ifndef HALFSTEP_AUTOGRAD_H
#define HALFSTEP_AUTOGRAD_H

#include <halfstep/context.h>
#include <halfstep/value.h>

/* Makes a floating tensor a leaf, in which backward gathers a gradient, or makes it constant again.
 * It then keeps the gradient that it has, which an optimizer still applies. A recorded result
 * cannot be made constant: use hst_detach(). */
HST_API hst_status hst_set_requires_grad(hst_ctx *c, hst_tensor *tensor, bool requires_grad);

/* Whether gradients flow to the tensor. A query. */
HST_API bool hst_requires_grad(hst_ctx *c, hst_tensor *tensor);

/* Whether the tensor has no recorded history: it is a leaf or a constant. A query. */
HST_API bool hst_is_leaf(hst_ctx *c, hst_tensor *tensor);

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
    hst_tensor *const *more_roots;     /* further roots, whose gradients add to the first's */
    hst_tensor *const *more_gradients; /* like `gradient`, one for each; NULL means all 1 */
    int64_t more_count;
} hst_backward_options;

HST_API void hst_backward_options_init(hst_backward_options *options, size_t size);
HST_API hst_status hst_backward_with(hst_ctx *c, hst_tensor *root,
                                     const hst_backward_options *options);

/* Returns the gradient of `root` with respect to each of `options->inputs`, which need not be
 * leaves, and writes no leaf. An input that the root does not depend on gets none. */
HST_API hst_list *hst_gradients(hst_ctx *c, hst_tensor *root, const hst_backward_options *options);

/* The gradient that a tensor has gathered, with the tensor's type. If there is none it returns NULL
 * and records no error. */
HST_API hst_tensor *hst_grad(hst_ctx *c, hst_tensor *tensor);

/* Makes a recorded result gather its gradient, as a leaf does: that of its latest value, after its
 * hooks. */
HST_API hst_status hst_retain_grad(hst_ctx *c, hst_tensor *tensor);

/* Replaces a floating tensor's gradient with one of its sizes, type and device, or with NULL clears
 * it. The elements are shared, not copied. The f32 gradient that hst_scaler_unscale() gave a 16-bit
 * tensor can also be replaced with an f32 one. */
HST_API hst_status hst_set_grad(hst_ctx *c, hst_tensor *tensor, hst_tensor *gradient);

/* Makes `tensor` see the elements of `data`, with no copy, so that every holder of the handle does:
 * modules and optimizers too. Nothing is recorded. Its earlier views keep the old elements. One
 * that gets other sizes, type or device loses its gradient; a recorded result must keep all three.
 */
HST_API hst_status hst_set_data(hst_ctx *c, hst_tensor *tensor, hst_tensor *data);

/* Sees the whole gradient of a tensor when backward has it. To replace it, append one tensor of its
 * sizes and type to `replacement`. It must not write `gradient`. */
typedef void (*hst_hook_callback)(hst_ctx *c, hst_tensor *gradient, hst_list *replacement,
                                  void *user);

/* Adds a hook to a tensor that requires a gradient. Hooks run in the order of adding, and last as
 * long as the tensor's place in the graph; the handle serves only to remove one sooner. */
HST_API hst_hook *hst_hook_add(hst_ctx *c, hst_tensor *tensor, hst_hook_callback callback,
                               void *user, hst_destructor destroy);
HST_API hst_status hst_hook_remove(hst_ctx *c, hst_hook *hook);

/* One direction of a user's own function. It appends its results to `outputs`.
 *
 * Forward runs unrecorded, and appends to `saved` what backward will need. Backward gets one
 * gradient for each output of forward (zeros if none arrived, and none for what is not a floating
 * tensor), reads `saved`, and appends one gradient, or none, for each input. It runs under the
 * autocast type, policy and module path that forward had. If it is written in ops, second
 * derivatives work. */
typedef void (*hst_function_callback)(hst_ctx *c, hst_list *inputs, hst_list *saved,
                                      hst_list *outputs, void *user);

/* Runs `forward` on `inputs` and returns its outputs, whose derivative is `backward`. `name` is for
 * messages. Forward must not write an input that requires a gradient. */
HST_API hst_list *hst_function_call(hst_ctx *c, const char *name, hst_function_callback forward,
                                    hst_function_callback backward, hst_list *inputs, void *user,
                                    hst_destructor destroy);

typedef struct hst_function_options {
    uint64_t size;
    /* "follow", which leaves the caller's region in force within the function. With "low", "f32",
     * "promote" or "refuse_f16", a region casts the inputs as it would those of such an op, and is
     * off in forward and backward. Backward may give a gradient in any floating type. */
    const char *autocast;
} hst_function_options;

HST_API void hst_function_options_init(hst_function_options *options, size_t size);
HST_API hst_list *hst_function_call_with(hst_ctx *c, const char *name,
                                         hst_function_callback forward,
                                         hst_function_callback backward, hst_list *inputs,
                                         void *user, hst_destructor destroy,
                                         const hst_function_options *options);

/* A part of a forward pass. It appends its results to `outputs`. */
typedef void (*hst_block_callback)(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *user);

/* Activation checkpointing: runs `block`, but keeps only `inputs` for backward, which runs it again
 * to get what its ops saved. That run has the modes of the first and the same random draws, so
 * the gradients have the same bits as without. The block must do the same both times. A draw from a
 * supplied generator that has no state fails with HST_ERR_UNSUPPORTED. */
HST_API hst_list *hst_recompute(hst_ctx *c, hst_block_callback block, hst_list *inputs, void *user,
                                hst_destructor destroy);

#endif
