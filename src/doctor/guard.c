#include "doctor/guard.h"

#include "core/generator.h"
#include "generated/op_functions.h"
#include "ops/observed.h"
#include "ops/observer.h"

#include <stdlib.h>

static const char origin[] = "hst_diagnose";

/* A tensor and a copy of it, or a generator and its state. Both are retained. */
struct undo_step {
    void *target, *earlier;
    uint64_t version;
};

static void add_step(hst_ctx *c, struct guard *guard, struct undo_step step) {
    if (context_reserve(c, origin, &guard->steps, &guard->capacity, guard->count + 1,
                        sizeof step) &&
        context_ok(c)) {
        object_retain(step.target);
        object_retain(step.earlier);
        guard->steps[guard->count++] = step;
    }
}

void guard_generator(hst_ctx *c, struct guard *guard, hst_generator *generator) {
    if (context_ok(c) && keyed_get(&guard->seen, key_of(generator)) < 0) {
        keyed_set(c, &guard->seen, key_of(generator), 0);
        add_step(c, guard, (struct undo_step){generator, generator_state(c, origin, generator), 0});
    }
}

/* A composite's writes are those of its inner calls. */
void guard_before(hst_ctx *c, struct guard *guard, const hst_call *call) {
    const struct op *op = op_of_handle(call->op);
    for (int index = 0; index < op->argument_count; index++) {
        if (call->arguments[index].kind == HST_KIND_GENERATOR) {
            guard_generator(c, guard, call->arguments[index].as.generator);
        }
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        bool writes = op->arguments[index].written && (!op->composite || op->element);
        for (int64_t i = 0; writes && i < tensors.count; i++) {
            hst_tensor *tensor = tensors.at[i];
            if (keyed_get(&guard->fresh, key_of(tensor->storage)) < 0) {
                add_step(c, guard,
                         (struct undo_step){op_detach(c, tensor), op_clone(c, tensor),
                                            storage_version(tensor->storage)});
            }
        }
    }
}

void guard_after(hst_ctx *c, struct guard *guard, const hst_call *call) {
    const struct op *op = op_of_handle(call->op);
    if (op->form != FORM_FUNCTIONAL || op->is_view || op->composite || op_is_defined(op)) {
        return;
    }
    struct tensor_walk results = call_results(call);
    for (const hst_tensor *tensor; (tensor = tensor_walk_next(&results));) {
        keyed_set(c, &guard->fresh, key_of(tensor->storage), 0);
    }
}

/* With its values back a tensor gets its version back, so graphs that saved it are still good. */
void guard_undo(hst_ctx *c, struct guard *guard) {
    struct error first = c->error;
    while (guard->count > 0) {
        struct undo_step step = guard->steps[--guard->count];
        error_clear(&c->error);
        hst_scope scope = scope_begin_bookkeeping(c, false);
        modes_set_observer(c, NULL);
        if (object_is(step.target, &generator_class)) {
            generator_load_state(c, origin, step.target, step.earlier);
        } else if (op_copy_(c, step.target, step.earlier) == HST_OK) {
            ((hst_tensor *)step.target)->storage->version = step.version;
        }
        hst_scope_end(c, scope);
        object_release(step.target);
        object_release(step.earlier);
        first = first.status == HST_OK ? c->error : first;
    }
    c->error = first;
    keyed_free(&guard->fresh);
    keyed_free(&guard->seen);
    free(guard->steps);
    *guard = (struct guard){0};
}
