#include "ops/defined.h"

#include "autocast/autocast.h"
#include "autograd/recompute.h"
#include "core/list.h"
#include "dispatch/structured.h"
#include "ops/defined_derivative.h"

#include <inttypes.h>

/* Undeclared writes */

static bool shares_with_written(const struct op *op, const hst_value *arguments,
                                const hst_tensor *tensor) {
    for (int index = 0; index < op->argument_count; index++) {
        struct tensors tensors = unbox_tensors(&arguments[index]);
        for (int64_t i = 0; op->arguments[index].written && i < tensors.count; i++) {
            if (tensors.at[i]->storage == tensor->storage) {
                return true;
            }
        }
    }
    return false;
}

/* It grows with any write to argument `index` that the schema does not declare. */
static uint64_t version_sum(const struct op *op, const hst_value *arguments, int index) {
    struct tensors tensors = unbox_tensors(&arguments[index]);
    uint64_t sum = 0;
    for (int64_t i = 0; !op->arguments[index].written && i < tensors.count; i++) {
        bool may_change = shares_with_written(op, arguments, tensors.at[i]);
        sum += may_change ? 0 : storage_version(tensors.at[i]->storage);
    }
    return sum;
}

/* The arguments as a kernel or a composite is about to get them. */
struct operands {
    int count;
    hst_value at[OP_MAX_ARGUMENTS];
    uint64_t versions[OP_MAX_ARGUMENTS];
};

static void note_operands(const struct call *call, struct operands *operands) {
    operands->count = call->op->argument_count;
    for (int index = 0; index < operands->count; index++) {
        operands->at[index] = call->arguments[index];
        operands->versions[index] = version_sum(call->op, call->arguments, index);
    }
}

static void check_operands(hst_ctx *c, const struct op *op, const struct operands *operands) {
    for (int index = 0; index < operands->count && context_ok(c); index++) {
        if (operands->versions[index] != version_sum(op, operands->at, index)) {
            context_fail(c, HST_ERR_CALLBACK, op_title(op),
                         "it wrote %s, which its schema does not mark as written, as in Tensor(a!)",
                         op->arguments[index].name);
        }
    }
}

/* Results */

static int made_count(const struct op *op) {
    return op->form == FORM_FUNCTIONAL ? op->result_count : 0;
}

static void hand_over(const struct op *op, hst_list *results, void **handles) {
    for (int i = 0; i < made_count(op); i++) {
        handles[i] = object_retain(op->returns_list ? (void *)results : list_tensor_at(results, i));
    }
}

/* Moves the references in `made` to a list that the innermost scope owns. */
static hst_list *gather(hst_ctx *c, const struct op *op, void **made) {
    if (op->returns_list) {
        return scope_adopt(c, made[0]);
    }
    hst_list *results = hst_list_new(c);
    for (int i = 0; i < made_count(op); i++) {
        hst_list_append_tensor(c, results, NULL, made[i]);
        object_release(made[i]);
    }
    return results;
}

/* The two ways to run */

static void check_composite(hst_ctx *c, const struct op *op, hst_status status,
                            const hst_list *results) {
    if (status != HST_OK) {
        context_fail(c, status, op_title(op), "its composite failed: %s", hst_status_text(status));
    }
    if (!op->returns_list && results->count != made_count(op)) {
        context_fail(c, HST_ERR_CALLBACK, op_title(op),
                     "its composite made %" PRId64 " results, not %d", results->count,
                     made_count(op));
    }
    for (int64_t i = 0; i < results->count; i++) {
        if (!list_tensor_at(results, i)) {
            context_fail(c, HST_ERR_CALLBACK, op_title(op),
                         "its composite made a result that is no tensor");
        }
    }
}

static hst_list *run_composite(hst_ctx *c, struct call *call, const struct outside *composite) {
    const struct op *op = call->op;
    if (op->form != FORM_FUNCTIONAL || call->precision.compute != HST_DTYPE_NONE) {
        autocast_switch_off(c);
    }
    if (call->precision.compute != HST_DTYPE_NONE && !autocast_cast_inputs(c, call)) {
        return NULL;
    }
    c->modes.is_in_composite = true;
    struct operands operands;
    note_operands(call, &operands);
    hst_list *results = hst_list_new(c);
    hst_scope scope = scope_begin_callback(c);
    if (scope) {
        hst_status status = composite->boxed(c, (const hst_op *)op, call->arguments,
                                             op->argument_count, results, composite->user);
        check_composite(c, op, status, results);
    }
    scope_end_callback(c, scope);
    check_operands(c, op, &operands);
    return results;
}

/* The casts are below autograd, so the gradient of an f32 input is never rounded on its way. */
static bool apply_precision(hst_ctx *c, struct call *call, const struct kernel *kernel) {
    autocast_switch_off(c);
    return call->precision.compute == HST_DTYPE_NONE || kernel->converts ||
           autocast_cast_inputs(c, call);
}

static hst_list *run_kernel(hst_ctx *c, struct call *call, const struct kernel *kernel,
                            struct services *services, bool is_recorded) {
    const struct op *op = call->op;
    if (UNLIKELY(c->recomputation)) {
        recomputation_watch_call(c, call);
    }
    hst_value given[OP_MAX_ARGUMENTS];
    memcpy(given, call->arguments, op->argument_count * sizeof *given);
    c->modes.grad_enabled = false;
    if ((is_recorded && !defined_may_record(c, call)) || !apply_precision(c, call, kernel)) {
        return NULL;
    }
    if (call->precision.compute != HST_DTYPE_NONE && kernel->converts && kernel->outside.boxed) {
        autocast_pin(c, call->precision.policy, call->precision);
    }
    struct operands operands;
    note_operands(call, &operands);
    void *made[OP_MAX_RETURNS] = {NULL};
    services_enter_kernel(c, services);
    structured_run_unshaped(c, call, kernel, made);
    services_leave_kernel(c, services);
    autocast_switch_off(c);
    check_operands(c, op, &operands);

    hst_list *results = gather(c, op, made);
    if (is_recorded && context_ok(c) && results->count > 0) {
        defined_record(c, op, services->derivative, given, operands.at, results);
    }
    return results;
}

void defined_run(hst_ctx *c, struct call *call, struct services *services, void **handles) {
    const struct op *op = call->op;
    bool is_recorded = defined_is_recorded(c, call);
    const struct kernel *composite =
        services->composite ? &services->composite->service.kernel : NULL;
    /* With a derivative, a composite is one more kernel for every backend. */
    const struct kernel *kernel = services->kernel       ? services->kernel
                                  : services->derivative ? composite
                                                         : NULL;
    hst_list *results = NULL;
    if (composite && (!kernel || (is_recorded && !services->derivative))) {
        results = run_composite(c, call, &composite->outside);
    } else if (!kernel && !definition_of(op)->is_in_force) {
        definition_fail_as_gone(c, op);
    } else if (kernel || (kernel = backend_find_kernel(c, op, call->device))) {
        results = run_kernel(c, call, kernel, services, is_recorded);
    }
    if (results && context_ok(c)) {
        hand_over(op, results, handles);
    }
}
