#include "ops/call.h"

#include "autocast/autocast.h"
#include "autograd/recompute.h"
#include "autograd/record.h"
#include "core/generator.h"
#include "core/weight_copy.h"
#include "cpu/backend.h"
#include "dispatch/backend.h"
#include "dispatch/copy.h"
#include "dispatch/structured.h"
#include "generated/op_functions.h"
#include "ops/defined.h"
#include "ops/fallback.h"
#include "ops/observer.h"
#include "ops/sparse_call.h"

#include <string.h>

/* Each stage below runs in the call's own scope, and leaves references that the caller owns in
 * `handles`: tensors, or one list. */

static void run_function(hst_ctx *c, const struct call *call, op_function function,
                         void **handles) {
    hst_value results[OP_MAX_RETURNS] = {{0}};
    if (context_ok(c)) {
        function(c, call->arguments, results);
    }
    for (int i = 0; i < OP_MAX_RETURNS; i++) {
        handles[i] = object_retain(call->op->returns_list ? (void *)unbox_list(&results[i])
                                                          : (void *)unbox_tensor(&results[i]));
    }
}

static hst_tensor *take_weight_copy(hst_ctx *c, const struct call *call, int index,
                                    hst_tensor *tensor) {
    (void)index;
    return weight_copy_to_read(c, op_title(call->op), tensor, call->precision.compute);
}

/* Either the op's inner calls take its types, or its inputs are cast to them here. */
static void apply_precision(hst_ctx *c, struct call *call, const struct kernel *kernel) {
    if (!autocast_is_pending(call)) {
        return;
    }
    autocast_switch_off(c);
    if (!(kernel ? kernel->converts : call->op->converts)) {
        autocast_cast_inputs(c, call);
        return;
    }
    if (kernel && kernel->outside.takes_weight_copies && call->op->policy == POLICY_LOW &&
        dtype_is_low(call->precision.compute)) {
        call_rewrite_tensors(c, call, call->op->tensor_inputs, take_weight_copy);
    }
    if (!kernel || kernel->outside.boxed) {
        autocast_pin(c, call->op->policy, call->precision);
    }
}

static void run_composite(hst_ctx *c, struct call *call, void **handles) {
    if (call->op->form != FORM_FUNCTIONAL) {
        autocast_switch_off(c);
    }
    apply_precision(c, call, NULL);
    /* The rules that name an op govern it inside its foreach ops too. */
    c->modes.is_in_composite = c->modes.is_in_composite || !call->op->element;
    run_function(c, call, call->op->composite, handles);
    autocast_round_result(c, call, &handles[0]);
}

/* `kernel` is NULL for a generic op that the backend leaves to the library. */
static void run_recorded(hst_ctx *c, struct call *call, const struct kernel *kernel,
                         void **handles) {
    const struct op *op = call->op;
    autocast_switch_off(c);
    if (UNLIKELY(c->recomputation)) {
        recomputation_watch_call(c, call);
    }

    struct recording recording;
    recording_begin(c, &recording, call);
    apply_precision(c, call, kernel);
    hst_tensor *results[OP_MAX_RETURNS] = {NULL};
    if (!kernel) {
        run_function(c, call, op->generic, handles);
    } else if (!op->shape) {
        structured_run_unshaped(c, call, kernel, handles);
    } else if (context_ok(c)) {
        structured_run(c, call, kernel, results);
    }
    for (int i = 0; i < OP_MAX_RETURNS; i++) {
        results[i] = handles[i] = op->shape ? results[i] : handles[i];
    }
    recording_end(c, &recording, op, results);
    if (op->is_low_at_o2) {
        c->modes.grad_enabled = recording.enabled;
        autocast_round_result(c, call, &handles[0]);
    }
}

/* A backend's kernel for an op that is written in others, if this call can take it. A composite
 * gets its gradient, and under the policy "follow" its types, only from the ops that it calls. */
static const struct kernel *kernel_in_place_of_function(hst_ctx *c, const struct call *call,
                                                        const struct kernel *kernel) {
    const struct op *op = call->op;
    if (!kernel && !op->element) {
        kernel = backend_own_kernel(op, call->device);
    }
    for (int index = 0; kernel && index < op->argument_count; index++) {
        const hst_value *value = &call->arguments[index];
        struct tensors tensors = unbox_tensors(value);
        bool must_expand = value->kind == HST_KIND_DEVICE && unbox_device(value) != call->device;
        for (int64_t i = 0; op->composite && i < tensors.count; i++) {
            must_expand = must_expand || (autocast_is_active(c) && op->policy == POLICY_FOLLOW) ||
                          (c->modes.grad_enabled && tensor_requires_grad(tensors.at[i]));
        }
        kernel = must_expand ? NULL : kernel;
    }
    return kernel;
}

static bool has_supplied_generator(const struct call *call) {
    for (int index = 0; index < call->op->argument_count; index++) {
        const hst_value *value = &call->arguments[index];
        if (value->kind == HST_KIND_GENERATOR && generator_is_supplied(value->as.generator)) {
            return true;
        }
    }
    return false;
}

/* `override` may be NULL. */
static const struct kernel *choose_kernel(hst_ctx *c, const struct call *call,
                                          const struct kernel *override) {
    bool is_on_cpu = call->device == HST_CPU && !call->is_mixed;
    /* A backend's kernel knows only Philox, and a supplied generator's words are on the host. A
     * boxed override works on tensors, so it can use any generator. */
    if (!is_on_cpu && !(override && override->outside.boxed) && has_supplied_generator(call)) {
        return call->op->shape ? &cpu_fallback_kernel : NULL;
    }
    if (!call->op->shape) {
        return is_on_cpu ? NULL : kernel_in_place_of_function(c, call, override);
    }
    if (override && !(call->op == &descriptor_copy_ && call->is_mixed)) {
        return override;
    }
    const struct kernel *kernel = is_on_cpu ? backend_cpu_kernel(call->op) : NULL;
    if (kernel || !cpu_backend_start(c)) {
        return kernel;
    }
    return !is_on_cpu && call->op == &descriptor_copy_
               ? copy_find_kernel(c, call->arguments[0].as.tensor, call->arguments[1].as.tensor)
               : backend_find_kernel(c, call->op, call->device);
}

/* copy_ reads its source where it is, unless a gradient has to find its way back there. */
static hst_tensor *move_to_device(hst_ctx *c, const struct call *call, int index,
                                  hst_tensor *tensor) {
    (void)index;
    bool stays =
        call->op == &descriptor_copy_ && !(c->modes.grad_enabled && tensor_requires_grad(tensor));
    return stays || tensor_device(tensor) == call->device ? tensor
                                                          : op_to_device(c, tensor, call->device);
}

static bool choose_precision(hst_ctx *c, struct call *call) {
    return context_ok(c) &&
           (!autocast_is_active(c) || (autocast_choose(c, call) && autocast_obey_rule(c, call)));
}

static void run_built_in(hst_ctx *c, struct call *call, const struct kernel *override,
                         void **handles) {
    const struct kernel *kernel = context_ok(c) ? choose_kernel(c, call, override) : NULL;
    if (!choose_precision(c, call)) {
        return;
    }
    if (call->op->composite && !kernel) {
        run_composite(c, call, handles);
    } else {
        run_recorded(c, call, kernel, handles);
    }
}

static void run_registered(hst_ctx *c, struct call *call, void **handles) {
    struct services services = services_find(c, call->op, call->device);
    if (!op_is_defined(call->op)) {
        services_enter_kernel(c, &services);
        run_built_in(c, call, services.registered_kernel ? services.kernel : NULL, handles);
        services_leave_kernel(c, &services);
    } else if (choose_precision(c, call)) {
        defined_run(c, call, &services, handles);
    }
    services_end(&services);
}

/* The core copies tensors to suit a kernel, which the user never asked for. */
static void explain_missing_copy(hst_ctx *c, const struct op *op) {
    static const char lead[] = "copy_: ";
    bool has_kernel = op->shape || op->element || op_is_defined(op);
    if (has_kernel && op != &descriptor_copy_ &&
        strncmp(c->error.message, lead, strlen(lead)) == 0) {
        struct error cause = c->error;
        error_clear(&c->error);
        context_fail(c, cause.status, op_title(op), "it needs a copy, but %s",
                     cause.message + strlen(lead));
    }
}

static void run_layers(hst_ctx *c, struct call *call, void **handles) {
    hst_scope scope = hst_scope_begin(c);
    if (UNLIKELY(call->is_mixed)) {
        call_rewrite_tensors(c, call, call->op->tensor_inputs, move_to_device);
    }
    if (!UNLIKELY(op_may_have_registrations(call->op))) {
        run_built_in(c, call, NULL, handles);
    } else if (context_ok(c) && cpu_backend_start(c)) {
        run_registered(c, call, handles);
    }
    if (UNLIKELY(c->error.status == HST_ERR_UNSUPPORTED)) {
        explain_missing_copy(c, call->op);
    }
    hst_scope_end(c, scope);
}

/* A composite may end by reshaping a tensor of its own. Once that is gone, the result is a view of
 * nothing, and a write to it can be recorded. */
static void forget_inner_view(hst_tensor *result) {
    if (result && result->is_unrecorded_view && result->storage->references == 1) {
        result->is_unrecorded_view = false;
    }
}

hst_status op_call(hst_ctx *c, const struct op *op, hst_value *arguments, hst_value *results) {
    struct call call;
    call.op = op;
    call.arguments = arguments;
    call.precision = PRECISION_NONE;
    call.common_type = HST_DTYPE_NONE;
    void *handles[OP_MAX_RETURNS] = {NULL};
    int count = op->form == FORM_FUNCTIONAL ? op->result_count : 0;

    if (context_ok(c) && call_check_arguments(c, &call)) {
        if (UNLIKELY(call.has_sparse)) {
            handles[0] = sparse_call(c, &call);
        } else if (UNLIKELY(c->modes.observer)) {
            observers_run(c, &call, run_layers, handles);
        } else {
            run_layers(c, &call, handles);
        }
    }

    /* Results reach the caller's scope all together or not at all. */
    scope_reserve(c, op_title(op), count);
    for (int i = 0; i < count; i++) {
        void *handle = scope_adopt(c, handles[i]);
        results[i] = op->returns_list ? box_list(handle) : box_tensor(handle);
        forget_inner_view(unbox_tensor(&results[i]));
    }
    return hst_error(c);
}
