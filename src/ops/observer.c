#include "ops/observer.h"

#include "autocast/autocast.h"

#include <string.h>

enum {
    MAX_OBSERVERS = 200 /* running and freeing them both recurse */
};

/* It never changes once it is made, so contexts can share it. */
struct observer {
    struct object object;
    hst_observer_callback before, after;
    struct user_data user;
    struct observer *outer;
    int outer_count;
};

static void destroy_observer(void *object) {
    struct observer *observer = object;
    user_data_release(&observer->user);
    object_release(observer->outer);
}

static struct object_class observer_class = {
    .name = "observer", .size = sizeof(struct observer), .destroy = destroy_observer};

const char *hst_phase_name(hst_phase phase) {
    static const char *const names[] = {[HST_PHASE_FORWARD] = "forward",
                                        [HST_PHASE_BACKWARD] = "backward",
                                        [HST_PHASE_RECOMPUTE] = "recompute"};
    return (unsigned)phase < COUNT_OF(names) ? names[phase] : "none";
}

hst_scope hst_observer_begin(hst_ctx *c, hst_observer_callback before, hst_observer_callback after,
                             void *user, hst_destructor destroy) {
    struct user_data data = {user, destroy};
    struct observer *outer = c ? c->modes.observer : NULL;
    if (outer && outer->outer_count + 1 == MAX_OBSERVERS) {
        context_fail(c, HST_ERR_STATE, __func__, "observers nest more than %d deep", MAX_OBSERVERS);
    }
    struct observer *observer = object_new(c, &observer_class, __func__);
    if (!observer) {
        user_data_release(&data);
        return 0;
    }
    observer->before = before;
    observer->after = after;
    observer->user = data;
    observer->outer = object_retain(outer);
    observer->outer_count = outer ? outer->outer_count + 1 : 0;

    hst_scope scope = scope_begin(c, SCOPE_OBSERVER);
    if (scope) {
        modes_set_observer(c, observer);
    }
    object_release(observer);
    return scope;
}

hst_status hst_observer_leave(hst_ctx *c) {
    if (!context_ok(c)) {
        return hst_error(c);
    }
    if (!c->modes.observer) {
        return context_fail(c, HST_ERR_STATE, __func__, "no observer or trace is in force");
    }
    modes_set_observer(c, c->modes.observer->outer);
    return HST_OK;
}

bool observers_include(const hst_ctx *c, const void *user) {
    const struct observer *observer = c->modes.observer;
    while (observer && observer->user.pointer != user) {
        observer = observer->outer;
    }
    return observer != NULL;
}

void *observers_find(const hst_ctx *c, hst_observer_callback before, int depth) {
    for (const struct observer *each = c->modes.observer; each; each = each->outer) {
        if (each->before == before && depth-- == 0) {
            return each->user.pointer;
        }
    }
    return NULL;
}

/* One call as its observers see it. */
struct observation {
    hst_call seen;
    hst_value arguments[OP_MAX_ARGUMENTS]; /* the layers below overwrite the call's own */
    hst_value results[OP_MAX_ARGUMENTS];
    struct call *call;
    call_runner run;
    void **handles;
};

static void list_results(struct observation *o) {
    const struct op *op = o->call->op;
    int count = 0;
    if (op->form == FORM_FUNCTIONAL) {
        for (; count < op->result_count; count++) {
            void *handle = o->handles[count];
            o->results[count] = op->returns_list ? box_list(handle) : box_tensor(handle);
        }
    } else {
        for (int index = 0; index < op->argument_count; index++) {
            if (op->arguments[index].written) {
                o->results[count++] = o->arguments[index];
            }
        }
    }
    o->seen.result_count = count;
}

/* The promoted type of the tensors among `values`. Ops carry totals and settings in f64 whatever
 * they compute in, so an f64 tensor after the first floating one is left out. */
static hst_dtype promoted_type(const hst_value *values, int64_t count) {
    hst_dtype common = HST_DTYPE_NONE;
    for (int64_t index = 0; index < count; index++) {
        struct tensors tensors = unbox_tensors(&values[index]);
        for (int64_t i = 0; i < tensors.count; i++) {
            hst_dtype dtype = tensors.at[i]->array.dtype;
            if (dtype != HST_F64 || !dtype_is_float(common)) {
                common = dtype_promote(common, dtype);
            }
        }
    }
    return common;
}

/* The shape function's choice; else autocast's, unless a dtype argument overrules it; else the type
 * that holds the inputs and the results. */
static hst_dtype compute_type(const struct observation *o) {
    const struct call *call = o->call;
    if (call->common_type != HST_DTYPE_NONE) {
        return call->common_type;
    }
    hst_dtype chosen = call->precision.compute;
    for (int index = 0; index < call->op->input_count; index++) {
        chosen = o->arguments[index].kind == HST_KIND_DTYPE ? HST_DTYPE_NONE : chosen;
    }
    if (chosen != HST_DTYPE_NONE) {
        return chosen;
    }
    return dtype_promote(promoted_type(o->arguments, call->op->input_count),
                         promoted_type(o->results, o->seen.result_count));
}

static void run_op(hst_ctx *c, struct observation *o) {
    c->activity.depth++;
    o->run(c, o->call, o->handles);
    c->activity.depth--;
    if (context_ok(c)) {
        list_results(o);
    }
    o->seen.compute = compute_type(o);
}

/* Returns false if it could not open the scope. That is opened for a NULL callback too, so that
 * the room for it is taken before the op, and the callback after it cannot fail to start. */
static bool run_callback(hst_ctx *c, hst_observer_callback callback, const hst_call *seen,
                         int64_t *note, void *user) {
    hst_scope scope = scope_begin_callback(c);
    if (scope && callback) {
        /* The callback's ops are no part of the pass, or of a block, that it watches. */
        struct activity activity = c->activity;
        struct recomputation *recomputation = c->recomputation;
        c->activity = (struct activity){0};
        c->recomputation = NULL;
        c->modes.grad_enabled = false;
        autocast_switch_off(c);
        modes_set_observer(c, NULL);

        callback(c, seen, note, user);
        c->activity = activity;
        c->recomputation = recomputation;
    }
    scope_end_callback(c, scope);
    return scope != 0;
}

/* Not inlined, since the error is large and observe() recurses. */
__attribute__((noinline)) static void report_failure(hst_ctx *c, const struct observer *observer,
                                                     hst_call seen, int64_t *note) {
    struct error error = c->error;
    seen.status = error.status;
    seen.message = error.message;
    seen.result_count = 0;
    error_clear(&c->error);
    run_callback(c, observer->after, &seen, note, observer->user.pointer);
    c->error = error;
}

static void observe(hst_ctx *c, const struct observer *observer, struct observation *o) {
    int64_t note = 0;
    if (!run_callback(c, observer->before, &o->seen, &note, observer->user.pointer)) {
        return;
    }
    if (context_ok(c) && observer->outer) {
        observe(c, observer->outer, o);
    } else if (context_ok(c)) {
        run_op(c, o);
    }
    if (context_ok(c)) {
        run_callback(c, observer->after, &o->seen, &note, observer->user.pointer);
    } else {
        report_failure(c, observer, o->seen, &note);
    }
}

void observers_run(hst_ctx *c, struct call *call, call_runner run, void **handles) {
    struct observation o;
    o.seen = (hst_call){
        .size = sizeof o.seen,
        .op = (const hst_op *)call->op,
        .arguments = o.arguments,
        .argument_count = call->op->argument_count,
        .depth = c->activity.depth,
        .module = c->modes.path,
        .forward_op = c->activity.forward_op,
        .phase = c->activity.phase,
        .compute = HST_DTYPE_NONE,
        .results = o.results,
        .message = "",
    };
    memcpy(o.arguments, call->arguments, call->op->argument_count * sizeof *o.arguments);
    o.call = call;
    o.run = run;
    o.handles = handles;
    observe(c, c->modes.observer, &o);
}
