#include "ops/defined_derivative.h"

#include "autograd/function.h"
#include "autograd/record.h"
#include "core/list.h"
#include "dispatch/registration.h"

#include <stdlib.h>

/* The first argument with a tensor that requires a gradient, or -1. */
static int find_flowing(const struct call *call, bool only_written) {
    for (int index = 0; index < call->op->argument_count; index++) {
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        bool counts = !only_written || call->op->arguments[index].written;
        for (int64_t i = 0; counts && i < tensors.count; i++) {
            if (tensor_requires_grad(tensors.at[i])) {
                return index;
            }
        }
    }
    return -1;
}

bool defined_is_recorded(const hst_ctx *c, const struct call *call) {
    return c->modes.grad_enabled && find_flowing(call, false) >= 0;
}

bool defined_may_record(hst_ctx *c, const struct call *call) {
    const struct op *op = call->op;
    bool writes = false;
    for (int index = 0; index < op->argument_count; index++) {
        writes = writes || op->arguments[index].written;
    }
    int flowing = writes ? find_flowing(call, op->form == FORM_FUNCTIONAL) : -1;
    if (flowing >= 0) {
        context_fail(c, HST_ERR_GRADIENT, op_title(op),
                     "%s requires a gradient, but what a kernel writes cannot be recorded; use a "
                     "no-grad scope, or make the op a composite",
                     op->arguments[flowing].name);
    }
    return context_ok(c);
}

/* The data of a node. It keeps the derivative, so the graph outlives its removal. */
struct recorded {
    hst_recorded_call call;
    const struct op *op;
    hst_registration *derivative;
    bool flags[]; /* the call's `wanted`, then its `is_constant` */
};

static void free_recorded(void *user) {
    struct recorded *recorded = user;
    user_data_release(&(struct user_data){recorded->call.state, recorded->call.destroy_state});
    registration_leave(recorded->derivative);
    free(recorded);
}

static void run_backward(hst_ctx *c, hst_list *result_gradients, hst_list *saved,
                         hst_list *gradients, void *user) {
    const struct recorded *recorded = user;
    if (!recorded->derivative) {
        context_fail(c, HST_ERR_GRADIENT, op_title(recorded->op),
                     "it had no derivative when it ran; register one, or make it a composite");
        return;
    }
    const struct service *service = &recorded->derivative->service;
    hst_recorded_call call = recorded->call;
    call.saved = saved;
    service->backward(c, &call, result_gradients, gradients, service->user.pointer);
}

/* A tensor that was left out keeps its place. */
static hst_list *list_inputs(hst_ctx *c, const struct op *op, const hst_value *arguments) {
    hst_list *inputs = hst_list_new(c);
    for (int index = 0; index < op->input_count; index++) {
        if (op->arguments[index].type == ARGUMENT_TENSOR) {
            hst_list_append(c, inputs, NULL, &arguments[index]);
        } else if (op->arguments[index].type == ARGUMENT_TENSORS) {
            for (int64_t i = 0; i < arguments[index].count; i++) {
                hst_list_append_tensor(c, inputs, NULL, arguments[index].as.tensors[i]);
            }
        }
    }
    return inputs;
}

static void save(hst_ctx *c, struct recorded *recorded, const hst_value *operands,
                 hst_list *results) {
    const struct service *service = recorded->derivative ? &recorded->derivative->service : NULL;
    int64_t count = results->count;
    hst_scope scope = service && service->save ? scope_begin_callback(c) : 0;
    if (scope) {
        hst_recorded_call call = recorded->call;
        service->save(c, &call, operands, recorded->op->argument_count, results,
                      service->user.pointer);
        recorded->call.state = call.state;
        recorded->call.destroy_state = call.destroy_state;
    }
    scope_end_callback(c, scope);
    if (results->count != count) {
        context_fail(c, HST_ERR_CALLBACK, op_title(recorded->op),
                     "its derivative appended to the results, and not to `saved`");
    }
}

void defined_record(hst_ctx *c, const struct op *op, hst_registration *derivative,
                    const hst_value *given, const hst_value *operands, hst_list *results) {
    hst_list *inputs = list_inputs(c, op, given);
    hst_list *cast_inputs = list_inputs(c, op, operands);
    hst_list *saved = hst_list_new(c);
    size_t size = saved ? sizeof(struct recorded) + inputs->count + results->count : 0;
    struct recorded *recorded = saved ? context_allocate(c, op_title(op), 1, size) : NULL;
    if (!recorded) {
        return;
    }
    recorded->op = op;
    recorded->derivative = registration_use(derivative);
    recorded->call = (hst_recorded_call){.size = sizeof recorded->call,
                                         .saved = saved,
                                         .wanted = recorded->flags,
                                         .input_count = inputs->count,
                                         .is_constant = recorded->flags + inputs->count};
    for (int64_t i = 0; i < inputs->count; i++) {
        const hst_tensor *input = list_tensor_at(inputs, i);
        recorded->flags[i] = input && tensor_requires_grad(input);
    }
    struct user_data data = {recorded, free_recorded};
    save(c, recorded, operands, results);
    if (context_ok(c)) {
        function_record(c, op_title(op), run_backward, inputs, cast_inputs, saved, results,
                        recorded->call.is_constant, &data);
    }
    user_data_release(&data);
}
