#include "autograd/record.h"

#include "autograd/op_node.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

hst_scope hst_grad_mode_begin(hst_ctx *c, bool enabled) {
    hst_scope scope = scope_begin(c, SCOPE_GRAD_MODE);
    if (scope) {
        c->modes.grad_enabled = enabled;
    }
    return scope;
}

hst_scope hst_no_grad_begin(hst_ctx *c) {
    return hst_grad_mode_begin(c, false);
}

bool hst_grad_enabled(hst_ctx *c) {
    return c && c->modes.grad_enabled;
}

/* A view is a window on its base, whatever chain of ops made it. So a write through it is recorded
 * as _window_write on the base, and a view of a written base as _window_read. Neither op runs: only
 * their nodes are made. */

static hst_value box_window_offset(const hst_tensor *view) {
    int64_t bytes = (char *)view->array.data - (char *)view->base->array.data;
    return box_int(bytes / dtype_size(view->array.dtype));
}

static struct node *window_node(hst_ctx *c, const struct op *op, hst_value *arguments) {
    struct call call = {op, arguments, tensor_device(arguments[0].as.tensor),
                        .precision = PRECISION_NONE};
    return op_node_new(c, &call);
}

struct edge tensor_edge(hst_ctx *c, hst_tensor *tensor) {
    if (!tensor_is_stale_view(tensor)) {
        return tensor->edge;
    }
    struct edge edge = {NULL, 0};
    if (tensor->base->edge.node) {
        hst_value arguments[] = {
            box_tensor(tensor->base), box_ints(array_strides(&tensor->base->array)),
            box_ints(array_sizes(&tensor->array)), box_ints(array_strides(&tensor->array)),
            box_window_offset(tensor)};
        struct node *node = window_node(c, &descriptor_window_read, arguments);
        if (!node) {
            return edge;
        }
        edge = op_node_set_result(c, node, 0, tensor);
    }
    tensor_set_edge(tensor, edge);
    node_release(edge.node);
    tensor->base_history = tensor->base->history;
    return edge;
}

static struct node *base_write_node(hst_ctx *c, hst_tensor *view) {
    hst_value arguments[] = {box_tensor(view->base), box_tensor(view),
                             box_ints(array_strides(&view->base->array)),
                             box_ints(array_strides(&view->array)), box_window_offset(view)};
    return window_node(c, &descriptor_window_write, arguments);
}

/* The first argument through which a gradient would flow, or which has one and is written; or -1.
 */
static int find_flowing_argument(hst_ctx *c, const struct call *call) {
    const struct op *op = call->op;
    int first = -1;
    for (int index = op->argument_count - 1; index >= 0; index--) {
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        bool counts = op->arguments[index].written || !mask_has(op->constant_inputs, index);
        for (int64_t i = 0; counts && i < tensors.count; i++) {
            first = tensor_edge(c, tensors.at[i]).node ? index : first;
        }
    }
    return first;
}

static bool may_record(hst_ctx *c, const struct call *call, int flowing) {
    const struct op *op = call->op;
    if (op->form == FORM_OUT || op->form == FORM_MUTATING) {
        context_fail(c, HST_ERR_GRADIENT, op_title(op),
                     "%s requires a gradient, but %s cannot be recorded; use a no-grad scope%s",
                     op->arguments[flowing].name, op->full_name,
                     op->form == FORM_OUT ? " or the functional form" : "");
    } else if (op->form == FORM_IN_PLACE) {
        const hst_tensor *self = call->arguments[0].as.tensor;
        const hst_tensor *root = self->base ? self->base : self;
        if (root->is_leaf) {
            context_fail(
                c, HST_ERR_GRADIENT, op_title(op),
                "self is %sa leaf that requires a gradient, so it can be written only in a "
                "no-grad scope",
                self->base ? "a view of " : "");
        } else if (tensor_is_left_behind(self)) {
            context_fail(c, HST_ERR_GRADIENT, op_title(op),
                         "self is a view of a tensor that has since been given other elements, so "
                         "a write through it cannot be recorded; clone it first");
        } else if (root->is_unrecorded_view) {
            context_fail(
                c, HST_ERR_GRADIENT, op_title(op),
                "self is a view that was taken in a no-grad scope or by a user's function, "
                "so a write through it cannot be recorded; clone it first");
        }
    }
    return context_ok(c);
}

void recording_begin(hst_ctx *c, struct recording *recording, struct call *call) {
    *recording = (struct recording){
        .enabled = c->modes.grad_enabled,
        .self = call->op->argument_count > 0 ? unbox_tensor(&call->arguments[0]) : NULL,
    };
    if (!recording->enabled) {
        return;
    }
    c->modes.grad_enabled = false;
    int flowing = find_flowing_argument(c, call);
    if (flowing < 0 || !may_record(c, call, flowing)) {
        return;
    }
    recording->node = op_node_new(c, call);
    if (call->op->form == FORM_IN_PLACE && recording->self && recording->self->base) {
        recording->base_node = base_write_node(c, recording->self);
    }
}

static void link_view(const struct recording *recording, hst_tensor *view) {
    hst_tensor *self = recording->self;
    view->is_unrecorded_view = !recording->enabled;
    if (recording->enabled) {
        view->base = object_retain(self->base ? self->base : self);
        view->base_history = view->base->history;
        view->base_placement = self->base ? self->base_placement : self->placement;
    }
}

static void link_written(hst_ctx *c, const struct recording *recording) {
    hst_tensor *self = recording->self;
    struct edge edge = op_node_set_result(c, recording->node, 0, self);
    if (!recording->base_node) {
        tensor_set_edge(self, edge);
        return;
    }
    struct edge *source = &recording->base_node->edges[1];
    node_release(source->node);
    *source = edge_retain(edge);
    tensor_set_edge(self->base, op_node_set_result(c, recording->base_node, 0, self->base));
}

void recording_end(hst_ctx *c, struct recording *recording, const struct op *op,
                   hst_tensor *const *results) {
    if (context_ok(c) && op->form == FORM_FUNCTIONAL && !op->returns_list) {
        for (int i = 0; i < op->result_count; i++) {
            results[i]->is_unrecorded_view = false;
            if (recording->node) {
                tensor_set_edge(results[i], op_node_set_result(c, recording->node, i, results[i]));
            }
        }
        /* A view op with no derivative is detach, whose result has no tie to its input. */
        if (op->is_view && op->derivative_count > 0) {
            link_view(recording, results[0]);
        }
    } else if (context_ok(c) && recording->node && op->form == FORM_IN_PLACE) {
        link_written(c, recording);
    }
    node_release(recording->node);
    node_release(recording->base_node);
}
