/* Defining ops at run time, and overriding the kernels of built-in ones. docs/custom-ops.md walks
 * through it.
 *
 * All that is registered here belongs to the process, and other threads may run ops meanwhile. A
 * callback may be run by several threads at once. */
#ifndef HALFSTEP_LIBRARY_H
#define HALFSTEP_LIBRARY_H

#include <halfstep/backend.h>

/* Defines an op from a schema with a namespace: "mylib::softclip(Tensor x, float limit=1) ->
 * Tensor". It has at most 24 arguments, and returns up to four tensors, one Tensor[], or what it
 * writes. It can be found and called at once, though it fails until it has a kernel or a composite.
 *
 * Fails with HST_ERR_EXISTS if the name is taken, and with HST_ERR_ARGUMENT for a mistake in the
 * schema, whose column it gives. The namespaces "halfstep", "hst" and "aten" are reserved, and so
 * is any that starts with an underscore. */
HST_API const hst_op *hst_op_define(hst_ctx *c, const char *schema);

typedef struct hst_op_define_options {
    uint64_t size;
    const char *doc;      /* "" */
    const char *autocast; /* "follow"; see hst_op_set_autocast() */
    /* Runs before each plain kernel of the op, on every backend. It checks the arguments, whose
     * elements it must not touch, and makes the results with `new_result`. Its `user` is NULL.
     * Without it, each kernel does that itself. */
    hst_kernel_function shape;
} hst_op_define_options;

HST_API void hst_op_define_options_init(hst_op_define_options *options, size_t size);
HST_API const hst_op *hst_op_define_with(hst_ctx *c, const char *schema,
                                         const hst_op_define_options *options);

/* Frees the name of a defined op, and removes all that was registered for it. Calls that have
 * begun finish, and graphs keep their derivatives. `op` stays readable; calling it fails with
 * HST_ERR_NOT_FOUND, until the same definition is made again. */
HST_API hst_status hst_op_undefine(hst_ctx *c, const hst_op *op);

/* Sets the policy of a defined op: "follow", "low", "f32", "promote" or "refuse_f16". A region
 * casts the inputs accordingly, but for those that the op writes. */
HST_API hst_status hst_op_set_autocast(hst_ctx *c, const hst_op *op, const char *policy);

/* A kernel, a composite or a derivative that is in force. It hides older ones of its kind, until it
 * is removed. The handle serves only for that: letting go of it changes nothing. */
typedef struct hst_registration hst_registration;

/* Takes a registration out of force, if it still is in force. Calls that have begun finish. The
 * destructor of its data runs when the last of them has left, or the last graph that needs it has
 * gone, on that thread. It is clean-up, so it works after an error too. */
HST_API hst_status hst_registration_remove(hst_ctx *c, hst_registration *registration);

/* Makes `kernel`, which is copied, serve the op that its signature names on the backend called
 * `backend`, such as "cpu". With NULL, a boxed kernel serves every backend that has none of its
 * own. `destroy` is for the kernel's `user`.
 *
 * For a built-in op this overrides the backend's kernel, in the functional, in-place, out and
 * foreach forms. While a boxed kernel runs, a call of its op on its context goes to the kernel
 * underneath it.
 *
 * Fails with HST_ERR_NOT_FOUND for an unknown op or backend, and with HST_ERR_UNSUPPORTED for a
 * foreach op, or for a built-in op that the CPU runs as other ops and so has no kernel for. */
HST_API hst_registration *hst_kernel_register(hst_ctx *c, const char *backend,
                                              const hst_kernel *kernel, hst_destructor destroy);

/* Makes a defined op a composite: `function` runs above autograd, so the gradient comes from the
 * ops that it calls. A kernel takes its place if there is one for the backend, and either the op
 * has a derivative or no gradient flows. */
HST_API hst_registration *hst_composite_register(hst_ctx *c, const hst_op *op,
                                                 hst_boxed_function function, void *user,
                                                 hst_destructor destroy);

/* What one recorded call of a defined op leaves for backward. Later versions add fields at the end.
 */
typedef struct hst_recorded_call {
    uint64_t size;
    /* Tensors, one by one, and any other values. Backward fails if one was written since. */
    hst_list *saved;
    /* For each input, whether it requires a gradient. The inputs are the Tensor arguments, those
     * left out too, and the items of the Tensor[] ones, in the schema's order. */
    const bool *wanted;
    int64_t input_count;
    /* For what a list cannot hold. Both start as NULL; the destructor runs with the graph's end. */
    void *state;
    hst_destructor destroy_state;
    /* For each result, false at first. One for which `save` sets it has no gradient. */
    bool *is_constant;
} hst_recorded_call;

/* Runs after the kernel, unrecorded, if a gradient flows. It appends to `call->saved`. `arguments`
 * are as the kernel had them, after autocast's casts. */
typedef void (*hst_save_callback)(hst_ctx *c, hst_recorded_call *call, const hst_value *arguments,
                                  int64_t argument_count, hst_list *results, void *user);

/* Gets a gradient for each result: zeros if none arrived or it is constant, and none if it is not
 * floating. It appends to `gradients` one tensor, in any floating type, or none, for each input. If
 * it is written in ops, and saved only arguments and results, second derivatives work. */
typedef void (*hst_backward_callback)(hst_ctx *c, const hst_recorded_call *call,
                                      hst_list *result_gradients, hst_list *gradients, void *user);

/* Gives a defined op that makes tensors its derivative; `save` may be NULL. Without one, and unless
 * the op is a composite, backward through it fails with HST_ERR_GRADIENT. */
HST_API hst_registration *hst_derivative_register(hst_ctx *c, const hst_op *op,
                                                  hst_save_callback save,
                                                  hst_backward_callback backward, void *user,
                                                  hst_destructor destroy);

#endif
