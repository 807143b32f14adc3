#include "autograd/op_node.h"

#include "autocast/autocast.h"
#include "autograd/formula.h"
#include "core/list.h"
#include "generated/op_functions.h"

#include <string.h>

struct op_node {
    struct node node;
    const struct op *op;
    struct precision precision;
    hst_device device;
    uint32_t uses_results;
    /* One per input of the op. A Tensor or Tensor[] keeps only its place: `as.integer` is the index
     * of its first edge and `count` their number. */
    hst_value *values;
    /* One per edge, then one per result; NULL if no formula needs any. */
    struct saved_tensor *saved;
};

struct backward_call {
    struct op_node *node;
    const struct node_run *run;
};

static const struct node_class op_node_class;

/* Recording */

struct uses {
    uint32_t arguments, shapes, results;
};

/* What the formulas need, counting only those for the inputs in `flowing`. */
static struct uses find_uses(const struct op *op, uint32_t flowing) {
    struct uses uses = {0};
    for (int i = 0; i < op->derivative_count; i++) {
        const struct derivative *derivative = &op->derivatives[i];
        uses.shapes |= derivative->uses_shapes;
        if (derivative->inputs & flowing) {
            uses.arguments |= derivative->uses_arguments;
            uses.results |= derivative->uses_results;
        }
    }
    return uses;
}

/* A tensor that was left out keeps its place, so that a formula finds it absent. */
static int64_t edge_count_of(const hst_value *tensors) {
    return tensors->kind == HST_KIND_TENSORS ? tensors->count : 1;
}

/* The bytes that a value points to, which the node must copy. */
static int64_t payload_bytes(const hst_value *value) {
    if (value->kind == HST_KIND_TEXT) {
        return (int64_t)strlen(value->as.text) + 1;
    }
    if (value->kind == HST_KIND_SCALARS) {
        return value->count * (int64_t)sizeof(hst_scalar);
    }
    bool is_numbers = value->kind == HST_KIND_INTS || value->kind == HST_KIND_FLOATS;
    return is_numbers ? value->count * (int64_t)sizeof(int64_t) : 0;
}

struct inputs {
    uint32_t flowing; /* those that a gradient flows to */
    int64_t edge_count, payload_bytes;
};

static struct inputs survey_inputs(const struct call *call) {
    struct inputs inputs = {0};
    for (int index = 0; index < call->op->input_count; index++) {
        const hst_value *value = &call->arguments[index];
        if (!mask_has(call->op->tensor_inputs, index)) {
            inputs.payload_bytes += round_up(payload_bytes(value), sizeof(int64_t));
            continue;
        }
        inputs.edge_count += edge_count_of(value);
        struct tensors tensors = unbox_tensors(value);
        for (int64_t i = 0; i < tensors.count; i++) {
            inputs.flowing |= (uint32_t)(tensors.at[i]->edge.node != NULL) << index;
        }
    }
    return inputs;
}

static struct op_node *allocate(hst_ctx *c, const struct call *call, struct inputs inputs,
                                bool saves) {
    const struct op *op = call->op;
    int64_t edge_count = inputs.edge_count;
    size_t saved_at =
        sizeof(struct op_node) + op->input_count * sizeof(hst_value) + inputs.payload_bytes;
    size_t size =
        saved_at + (saves ? (edge_count + op->result_count) * sizeof(struct saved_tensor) : 0);
    struct op_node *node =
        node_new(c, &op_node_class, op_title(op), size, edge_count, op->result_count);
    if (node) {
        node->op = op;
        node->precision = call->precision;
        node->device = call->device;
        node->values = (hst_value *)(node + 1);
        node->saved = saves ? (struct saved_tensor *)((char *)node + saved_at) : NULL;
    }
    return node;
}

static void keep_values_and_edges(struct op_node *node, const struct call *call) {
    const struct op *op = call->op;
    char *payload = (char *)(node->values + op->input_count);
    int64_t first_edge = 0;
    for (int index = 0; index < op->input_count; index++) {
        const hst_value *given = &call->arguments[index];
        hst_value *kept = &node->values[index];
        if (mask_has(op->tensor_inputs, index)) {
            struct tensors tensors = unbox_tensors(given);
            for (int64_t i = 0; i < tensors.count && !mask_has(op->constant_inputs, index); i++) {
                node->node.edges[first_edge + i] = edge_retain(tensors.at[i]->edge);
            }
            *kept = (hst_value){given->kind, edge_count_of(given), {first_edge}};
            first_edge += kept->count;
        } else if (given->kind != HST_KIND_GENERATOR && given->kind != HST_KIND_STREAM) {
            *kept = *given;
            int64_t bytes = payload_bytes(given);
            if (bytes > 0) {
                kept->as.text = memcpy(payload, given->as.text, bytes);
                payload += round_up(bytes, sizeof(int64_t));
            }
        }
    }
}

static hst_tensor *narrow_activation(hst_ctx *c, const struct call *call, int index,
                                     hst_tensor *tensor) {
    (void)index;
    bool is_activation = tensor->array.dtype == HST_F32 && !tensor->storage->holds_parameter;
    return is_activation && !array_repeats_elements(&tensor->array)
               ? op_to(c, tensor, call->precision.compute)
               : tensor;
}

/* An in-place op is about to overwrite `self`, so it saves a copy of whatever lies there. */
static hst_tensor *spare_from_write(hst_ctx *c, const struct call *call, hst_tensor *tensor) {
    bool is_written =
        call->op->form == FORM_IN_PLACE && tensor->storage == call->arguments[0].as.tensor->storage;
    return is_written ? op_clone(c, tensor) : tensor;
}

static void save_inputs(hst_ctx *c, struct op_node *node, const struct call *call,
                        uint32_t needed) {
    for (int index = 0; index < call->op->input_count; index++) {
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        for (int64_t i = 0; i < tensors.count; i++) {
            struct saved_tensor *saved = &node->saved[node->values[index].as.integer + i];
            saved->array = tensors.at[i]->array;
            hst_tensor *kept =
                mask_has(needed, index) ? spare_from_write(c, call, tensors.at[i]) : NULL;
            if (kept) {
                saved_tensor_keep(c, saved, kept);
            }
        }
    }
}

struct node *op_node_new(hst_ctx *c, struct call *call) {
    struct inputs inputs = survey_inputs(call);
    struct uses uses = find_uses(call->op, inputs.flowing);
    struct op_node *node = allocate(c, call, inputs, uses.arguments || uses.shapes || uses.results);
    if (!node) {
        return NULL;
    }
    node->uses_results = uses.results;
    keep_values_and_edges(node, call);
    if (dtype_is_low(call->precision.compute) && call->op->policy == POLICY_LOW) {
        call_rewrite_tensors(c, call, uses.arguments, narrow_activation);
    }
    if (node->saved && context_ok(c)) {
        save_inputs(c, node, call, uses.arguments);
    }
    if (!context_ok(c)) {
        node_release(&node->node);
        return NULL;
    }
    return &node->node;
}

struct edge op_node_set_result(hst_ctx *c, struct node *node, int index, const hst_tensor *result) {
    struct op_node *self = (struct op_node *)node;
    node->results[index] = result->array;
    if (mask_has(self->uses_results, index)) {
        saved_tensor_keep(c, &self->saved[node->edge_count + index], result);
    }
    bool is_constant =
        mask_has(self->op->constant_results, index) || !dtype_is_float(result->array.dtype);
    return (struct edge){is_constant ? NULL : node, index};
}

static void release_saved(struct node *node) {
    struct op_node *self = (struct op_node *)node;
    for (int64_t i = 0; self->saved && i < node->edge_count + node->result_count; i++) {
        node->is_spent = saved_tensor_release(&self->saved[i]) || node->is_spent;
    }
}

/* Backward */

static int64_t first_edge_of(const struct backward_call *call, int index) {
    return call->node->values[index].as.integer;
}

/* The gradient of a low op's input comes out of its products in that input's own type. */
static void pin_for_formula(hst_ctx *c, struct backward_call *call, uint32_t inputs) {
    struct precision precision = {call->node->precision.compute, call->node->precision.compute,
                                  POLICY_LOW};
    if (call->node->op->policy != POLICY_LOW || precision.compute == HST_DTYPE_NONE) {
        return;
    }
    int first = __builtin_ctz(inputs);
    if (inputs == 1u << first && call->node->values[first].kind == HST_KIND_TENSOR) {
        precision.result = edge_shape(call->node->node.edges[first_edge_of(call, first)])->dtype;
    }
    autocast_pin(c, POLICY_LOW, precision);
}

static void run_backward(hst_ctx *c, struct node *node, const struct node_run *run) {
    struct backward_call call = {(struct op_node *)node, run};
    const struct op *op = call.node->op;
    uint32_t wanted = 0;
    for (int index = 0; index < op->input_count; index++) {
        wanted |= (uint32_t)(mask_has(op->tensor_inputs, index) && backward_wants(&call, index))
                  << index;
    }
    for (int i = 0; i < op->derivative_count && context_ok(c); i++) {
        const struct derivative *derivative = &op->derivatives[i];
        if (derivative->inputs & wanted) {
            hst_scope scope = hst_scope_begin(c);
            pin_for_formula(c, &call, derivative->inputs);
            derivative->run(c, &call);
            hst_scope_end(c, scope);
            wanted &= ~derivative->inputs;
        }
    }
    if (wanted) {
        context_fail(c, HST_ERR_GRADIENT, node->name, "there is no derivative with respect to %s%s",
                     op->arguments[__builtin_ctz(wanted)].name,
                     strstr(op->name, "backward") ? "; the op has no second derivative" : "");
    }
}

static const struct node_class op_node_class = {run_backward, release_saved};

hst_tensor *backward_gradient_if_any(struct backward_call *call, int index) {
    return call->run->result_gradients[index];
}

hst_tensor *backward_gradient(hst_ctx *c, struct backward_call *call, int index) {
    const struct array *shape = &call->node->node.results[index];
    hst_tensor *gradient = backward_gradient_if_any(call, index);
    return gradient ? gradient : op_zeros(c, array_sizes(shape), shape->dtype, call->node->device);
}

const hst_value *backward_value(struct backward_call *call, int index) {
    return &call->node->values[index];
}

static hst_tensor *open_input(hst_ctx *c, struct backward_call *call, int index, int64_t edge,
                              bool as_stored) {
    struct op_node *node = call->node;
    hst_tensor *tensor = saved_tensor_open(c, &node->saved[edge], node->node.edges[edge],
                                           &node->node, node->op->arguments[index].name);
    bool was_widened = node->precision.compute != HST_DTYPE_NONE && node->op->policy != POLICY_LOW;
    if (tensor && was_widened && !as_stored && dtype_fits_f32(tensor->array.dtype)) {
        return op_to(c, tensor, node->precision.compute);
    }
    return tensor;
}

hst_tensor *backward_tensor(hst_ctx *c, struct backward_call *call, int index, bool as_stored) {
    if (call->node->values[index].kind == HST_KIND_NONE) {
        return NULL;
    }
    return open_input(c, call, index, first_edge_of(call, index), as_stored);
}

struct tensors backward_tensors(hst_ctx *c, struct backward_call *call, int index) {
    int64_t count = call->node->values[index].count;
    hst_tensor **tensors = scope_allocate(c, call->node->node.name, count, sizeof(void *));
    for (int64_t i = 0; tensors && i < count; i++) {
        tensors[i] = open_input(c, call, index, first_edge_of(call, index) + i, false);
    }
    return (struct tensors){tensors, context_ok(c) ? count : 0};
}

hst_tensor *backward_result(hst_ctx *c, struct backward_call *call, int index) {
    struct node *node = &call->node->node;
    const struct saved_tensor *saved = &call->node->saved[node->edge_count + index];
    bool is_constant =
        mask_has(call->node->op->constant_results, index) || !dtype_is_float(saved->array.dtype);
    return saved_tensor_open(c, saved, (struct edge){is_constant ? NULL : node, index}, node,
                             "its result");
}

const struct array *backward_shape(struct backward_call *call, int index) {
    bool is_absent = call->node->values[index].kind == HST_KIND_NONE;
    return is_absent ? NULL : &call->node->saved[first_edge_of(call, index)].array;
}

struct shapes backward_shapes(struct backward_call *call, int index) {
    return (struct shapes){&call->node->saved[first_edge_of(call, index)],
                           call->node->values[index].count};
}

bool backward_wants(struct backward_call *call, int index) {
    for (int64_t i = 0; i < call->node->values[index].count; i++) {
        if (call->run->wanted[first_edge_of(call, index) + i]) {
            return true;
        }
    }
    return false;
}

static void set_gradient(hst_ctx *c, struct backward_call *call, int index, int64_t edge,
                         hst_tensor *gradient) {
    if (!call->run->wanted[edge] || !context_ok(c)) {
        return;
    }
    if (!gradient) {
        context_fail(c, HST_ERR_GRADIENT, call->node->node.name,
                     "its derivative gave no gradient for %s",
                     call->node->op->arguments[index].name);
    }
    call->run->input_gradients[edge] = object_retain(gradient);
}

void backward_set(hst_ctx *c, struct backward_call *call, int index, hst_tensor *gradient) {
    set_gradient(c, call, index, first_edge_of(call, index), gradient);
}

void backward_set_list(hst_ctx *c, struct backward_call *call, int index, hst_list *gradients) {
    for (int64_t i = 0; i < call->node->values[index].count; i++) {
        hst_tensor *gradient =
            gradients && i < gradients->count ? list_tensor_at(gradients, i) : NULL;
        set_gradient(c, call, index, first_edge_of(call, index) + i, gradient);
    }
}
