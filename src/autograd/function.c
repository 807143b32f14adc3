/* A user's own function: a node whose backward is a callback. */
#include "autograd/function.h"

#include "autocast/autocast.h"
#include "autograd/engine.h"
#include "autograd/record.h"
#include "autograd/saved.h"
#include "core/options.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <string.h>

/* An input or an output. */
struct port {
    hst_device device;
    bool has_gradient; /* of an output */
};

/* It has an edge for each input and a result for each output, tensors or not. */
struct function_node {
    struct node node;
    hst_function_callback backward;
    struct user_data user;
    struct saved_list saved;
    struct modes modes; /* of the call */
    struct port *inputs;
    struct port outputs[]; /* followed by the inputs, and then the node's name */
};

static void release_saved(struct node *node) {
    struct function_node *self = (struct function_node *)node;
    node->is_spent = true;
    saved_list_release(&self->saved);
    modes_release(&self->modes);
    user_data_release(&self->user);
}

static hst_list *incoming_gradients(hst_ctx *c, const struct function_node *self,
                                    const struct node_run *run) {
    hst_list *gradients = hst_list_new(c);
    for (int i = 0; i < self->node.result_count; i++) {
        const struct array *shape = &self->node.results[i];
        hst_tensor *gradient = run->result_gradients[i];
        if (!gradient && dtype_is_float(shape->dtype)) {
            gradient = op_zeros(c, array_sizes(shape), shape->dtype, self->outputs[i].device);
        }
        hst_value value = box_tensor(gradient);
        hst_list_append(c, gradients, NULL, &value);
    }
    return gradients;
}

static void hand_over(hst_ctx *c, const struct function_node *self, const hst_list *given,
                      const struct node_run *run) {
    const struct node *node = &self->node;
    if (given->count != node->edge_count) {
        context_fail(c, HST_ERR_GRADIENT, node->name,
                     "backward gave %" PRId64 " gradients for %" PRId64 " inputs", given->count,
                     node->edge_count);
    }
    for (int64_t i = 0; i < given->count && context_ok(c); i++) {
        int64_t kind = given->entries[i].value.kind;
        if (kind != HST_KIND_TENSOR && kind != HST_KIND_NONE) {
            context_fail(c, HST_ERR_TYPE, node->name, "backward gave %s as gradient %" PRId64,
                         kind_phrase(kind), i);
        } else if (run->wanted[i]) {
            run->input_gradients[i] = object_retain(gradient_on_device(
                c, node->name, list_tensor_at(given, i), self->inputs[i].device));
        }
    }
}

static void run_backward(hst_ctx *c, struct node *node, const struct node_run *run) {
    struct function_node *self = (struct function_node *)node;
    if (node->is_spent) {
        context_fail(c, HST_ERR_GRADIENT, node->name,
                     "a backward inside this one has freed what it saved");
        return;
    }
    hst_list *gradients = incoming_gradients(c, self, run);
    hst_list *saved = saved_list_open(c, &self->saved, node, "a saved tensor");
    hst_list *given = hst_list_new(c);
    hst_scope scope = scope_begin_callback(c);
    if (scope) {
        c->modes.autocast = self->modes.autocast;
        modes_set_policy(c, self->modes.policy);
        self->backward(c, gradients, saved, given, self->user.pointer);
    }
    scope_end_callback(c, scope);
    if (context_ok(c)) {
        hand_over(c, self, given, run);
    }
}

static const struct node_class function_class = {run_backward, release_saved};

/* The sum of the versions of the inputs that require a gradient, plus their number: 0 if there are
 * none, and larger after a write to any. */
static uint64_t flowing_versions(const hst_list *inputs) {
    uint64_t sum = 0;
    for (int64_t i = 0; i < inputs->count; i++) {
        hst_tensor *tensor = list_tensor_at(inputs, i);
        sum += tensor && tensor_requires_grad(tensor) ? 1 + storage_version(tensor->storage) : 0;
    }
    return sum;
}

static int64_t index_of_tensor(const hst_list *list, const hst_tensor *tensor) {
    for (int64_t i = 0; tensor && i < list->count; i++) {
        if (list_tensor_at(list, i) == tensor) {
            return i;
        }
    }
    return -1;
}

/* A saved input or output gets its place in the graph back, for second derivatives. */
static void link_saved(struct function_node *self, const hst_list *saved, const hst_list *inputs,
                       const hst_list *outputs) {
    for (int64_t i = 0; i < saved->count; i++) {
        int64_t input = index_of_tensor(inputs, list_tensor_at(saved, i));
        int64_t output = index_of_tensor(outputs, list_tensor_at(saved, i));
        if (input >= 0) {
            self->saved.entries[i].edge = self->node.edges[input];
        } else if (output >= 0 && self->outputs[output].has_gradient) {
            self->saved.entries[i].edge = (struct edge){&self->node, (int)output};
        }
    }
}

/* Each floating output becomes a tensor of its own, since forward may have returned an input. */
static void link_outputs(hst_ctx *c, struct function_node *self, const hst_list *inputs,
                         hst_list *outputs) {
    for (int i = 0; i < outputs->count && context_ok(c); i++) {
        hst_tensor *given = list_tensor_at(outputs, i);
        if (!self->outputs[i].has_gradient) {
            continue;
        }
        hst_tensor *linked = tensor_alias(c, "hst_function_call", given->storage, &given->array);
        for (int64_t input = 0; linked && input < inputs->count; input++) {
            const hst_tensor *tensor = list_tensor_at(inputs, input);
            linked->is_unrecorded_view |= tensor && tensor->storage == given->storage;
        }
        if (linked) {
            tensor_set_edge(linked, (struct edge){&self->node, i});
            outputs->entries[i].value.as.tensor = linked;
            object_release(given);
        }
    }
}

static struct function_node *make_node(hst_ctx *c, const char *name, const hst_list *inputs,
                                       const hst_list *outputs, const bool *is_constant) {
    size_t name_size = strlen(name) + 1;
    size_t size =
        sizeof(struct function_node) + (outputs->count + inputs->count) * sizeof(struct port);
    struct function_node *self =
        node_new(c, &function_class, name, size + name_size, inputs->count, (int)outputs->count);
    if (!self) {
        return NULL;
    }
    self->inputs = self->outputs + outputs->count;
    self->node.name = memcpy(self->inputs + inputs->count, name, name_size);
    self->modes = modes_retain(c);
    for (int64_t i = 0; i < inputs->count; i++) {
        hst_tensor *tensor = list_tensor_at(inputs, i);
        self->node.edges[i] = tensor ? edge_retain(tensor_edge(c, tensor)) : (struct edge){NULL, 0};
        self->inputs[i].device = tensor ? tensor_device(tensor) : HST_CPU;
    }
    for (int64_t i = 0; i < outputs->count; i++) {
        const hst_tensor *tensor = list_tensor_at(outputs, i);
        self->node.results[i] = tensor ? tensor->array : (struct array){.dtype = HST_DTYPE_NONE};
        self->outputs[i].device = tensor ? tensor_device(tensor) : HST_CPU;
        self->outputs[i].has_gradient =
            dtype_is_float(self->node.results[i].dtype) && !(is_constant && is_constant[i]);
    }
    return self;
}

void function_record(hst_ctx *c, const char *name, hst_function_callback backward,
                     const hst_list *inputs, const hst_list *operands, const hst_list *saved,
                     hst_list *outputs, const bool *is_constant, struct user_data *user) {
    list_holds_tensors_singly(c, name, outputs);
    struct function_node *self = make_node(c, name, inputs, outputs, is_constant);
    if (!self) {
        return;
    }
    self->backward = backward;
    self->user = *user;
    user->destroy = NULL;
    if (saved_list_keep(c, name, &self->saved, saved)) {
        link_saved(self, saved, operands, outputs);
        link_outputs(c, self, inputs, outputs);
    }
    node_release(&self->node);
}

static const hst_function_options defaults = {.autocast = "follow"};

void hst_function_options_init(hst_function_options *options, size_t size) {
    options_init(options, size, &defaults, sizeof defaults);
}

hst_list *hst_function_call_with(hst_ctx *c, const char *name, hst_function_callback forward,
                                 hst_function_callback backward, hst_list *inputs, void *user,
                                 hst_destructor destroy, const hst_function_options *given) {
    static const char origin[] = "hst_function_call";
    struct user_data data = {user, destroy};
    hst_function_options options = defaults;
    options_read(c, origin, &options, sizeof options, given);
    if (!forward || !backward) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s is NULL", forward ? "backward" : "forward");
    }
    if (!context_accepts_pointer(c, origin, "name", name) || !forward ||
        !context_accepts_pointer(c, origin, "autocast", options.autocast) ||
        !context_accepts(c, origin, "inputs", inputs, &list_class) ||
        !list_holds_tensors_singly(c, name, inputs)) {
        user_data_release(&data);
        return NULL;
    }
    uint64_t versions = c->modes.grad_enabled ? flowing_versions(inputs) : 0;
    hst_scope scope = hst_scope_begin(c);
    hst_list *saved = hst_list_new(c);
    hst_list *outputs = hst_list_new(c);
    hst_list *operands = NULL;
    if (scope) {
        c->modes.grad_enabled = false;
        operands = autocast_function_inputs(c, name, options.autocast, inputs);
    }
    hst_scope inner = scope_begin_callback(c);
    if (inner) {
        forward(c, operands, saved, outputs, user);
    }
    scope_end_callback(c, inner);

    if (versions > 0 && flowing_versions(inputs) != versions) {
        context_fail(c, HST_ERR_GRADIENT, name,
                     "forward wrote to an input that requires a gradient; clone it first");
    }
    if (versions > 0 && operands && context_ok(c)) {
        function_record(c, name, backward, inputs, operands, saved, outputs, NULL, &data);
    }
    user_data_release(&data);
    return hst_scope_return(c, scope, outputs);
}

hst_list *hst_function_call(hst_ctx *c, const char *name, hst_function_callback forward,
                            hst_function_callback backward, hst_list *inputs, void *user,
                            hst_destructor destroy) {
    return hst_function_call_with(c, name, forward, backward, inputs, user, destroy, NULL);
}
