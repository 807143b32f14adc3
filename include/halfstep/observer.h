/* Observers: callbacks that see each op as it runs. With none in force they cost a call one branch.
 */
#ifndef HALFSTEP_OBSERVER_H
#define HALFSTEP_OBSERVER_H

#include <halfstep/context.h>
#include <halfstep/dispatch.h>

typedef enum hst_phase {
    HST_PHASE_FORWARD = 0,   /* any call outside backward, an optimizer's too */
    HST_PHASE_BACKWARD = 1,  /* derivatives, hooks, and the sums of gradients */
    HST_PHASE_RECOMPUTE = 2, /* a block of hst_recompute() that backward runs again */
} hst_phase;

/* "forward", "backward" or "recompute"; "none" for what is no phase. The text is static. */
HST_API const char *hst_phase_name(hst_phase phase);

/* One call of an op. It and all that it points to are borrowed until the callback returns. A later
 * release may add fields at the end. */
typedef struct hst_call {
    uint64_t size; /* of this struct, as the library knows it */
    const hst_op *op;
    /* All of the signature's, with their defaults, before autocast has converted any. */
    const hst_value *arguments;
    int64_t argument_count;
    int64_t depth; /* how many observed calls this one lies within: composites, and ops that cast */
    /* The path of the running module; in backward, of the one that called `forward_op`. This text
     * lasts as long as the process. */
    const char *module;
    /* In backward, the op or user's function whose derivative is running; otherwise, and while a
     * leaf gathers its gradient, NULL. */
    const char *forward_op;
    int64_t phase; /* an hst_phase */

    /* The rest is known after the call. Before it they are HST_DTYPE_NONE, no results and HST_OK.
     */

    /* The hst_dtype that the operands count as. For f16 and bf16 the arithmetic is still f32. */
    int64_t compute;
    /* What the op made, as hst_op_call() gives it. For a form that makes nothing, the arguments
     * that it wrote. None if it failed. */
    const hst_value *results;
    int64_t result_count;
    const char *message; /* of the error, or "" */
    int64_t status;      /* an hst_status */
} hst_call;

/* It runs in a fresh scope with autocast, recording and all observers off, and must not write the
 * call's tensors. `note` starts as 0 and is this observer's for this call, to carry a start time or
 * an index from before to after.
 *
 * An error that it leaves fails the call: before, the op does not run; after, it has, and what it
 * wrote stays written. After a failed op the context is free of the error while the callback runs,
 * and then gets it back, in place of any that the callback left. */
typedef void (*hst_observer_callback)(hst_ctx *c, const hst_call *call, int64_t *note, void *user);

/* Opens a scope in which `before` and `after`, either of which may be NULL, run round every call
 * whose arguments are of the right kinds. Each `before` gets its `after`, also when the call fails.
 * Observers nest, at most 200 deep; the innermost is the first before a call and the last after it.
 *
 * An observer is a mode. hst_modes_capture() keeps it alive and carries it to other contexts, whose
 * threads then run its callbacks at the same time. A graph does not: backward is seen by the
 * observers in force where it runs. */
HST_API hst_scope hst_observer_begin(hst_ctx *c, hst_observer_callback before,
                                     hst_observer_callback after, void *user,
                                     hst_destructor destroy);

/* Puts the innermost observer, trace or profile out of force until the innermost scope ends. This
 * serves bindings, whose blocks are not scopes. Fails with HST_ERR_STATE if there is none. */
HST_API hst_status hst_observer_leave(hst_ctx *c);

#endif
