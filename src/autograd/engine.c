#include "autograd/engine.h"

#include "autocast/autocast.h"
#include "autograd/hook.h"
#include "autograd/leaf.h"
#include "autograd/plan.h"
#include "autograd/streams.h"
#include "autograd/watch.h"
#include "generated/op_functions.h"

#include <halfstep/device.h>
#include <halfstep/sparse.h>

#include <stdlib.h>

struct engine {
    const struct backward_pass *pass;
    struct plan plan;
    struct stream_set *caller_streams;
    const char *caller_path;
    bool *wanted;                 /* room for the widest node's run */
    hst_tensor **input_gradients; /* likewise; all NULL between runs */
};

hst_tensor *gradient_on_device(hst_ctx *c, const char *origin, hst_tensor *gradient,
                               hst_device device) {
    if (!context_ok(c) || !gradient || tensor_device(gradient) == device) {
        return gradient;
    }
    if (gradient->array.rank == 0) {
        return op_to_device(c, gradient, device);
    }
    context_fail(c, HST_ERR_ARGUMENT, origin, "a gradient on %s was given for a tensor on %s",
                 hst_device_name(tensor_device(gradient)), hst_device_name(device));
    return NULL;
}

/* Undoes broadcasting and conversion: sums `gradient` to the sizes of `shape`, in its type. */
static hst_tensor *conform(hst_ctx *c, const char *origin, hst_tensor *gradient,
                           const struct array *shape) {
    if (!gradient) {
        return NULL;
    }
    const struct array *given = &gradient->array;
    int added = given->rank - shape->rank;
    int64_t summed[HST_MAX_RANK];
    int64_t summed_count = 0;
    for (int dim = 0; dim < given->rank || added < 0; dim++) {
        if (added < 0 || (dim >= added && shape->sizes[dim - added] != 1 &&
                          shape->sizes[dim - added] != given->sizes[dim])) {
            context_fail(c, HST_ERR_SHAPE, origin, "backward gave a gradient of %s for %s",
                         describe_array(given).text, describe_array(shape).text);
            return NULL;
        }
        if (given->sizes[dim] != (dim < added ? 1 : shape->sizes[dim - added])) {
            summed[summed_count++] = dim;
        }
    }
    if (summed_count > 0) {
        gradient = op_sum(c, gradient, (struct ints){summed, summed_count}, true, shape->dtype);
    }
    if (added > 0) {
        gradient = op_reshape(c, gradient, array_sizes(shape));
    }
    return op_to(c, gradient, shape->dtype);
}

static hst_tensor *add_gradients(hst_ctx *c, const struct task *task, hst_tensor *sum,
                                 hst_tensor *gradient) {
    /* The many uses of a 16-bit weight add up in f32. */
    if (node_is_leaf(task->node) && dtype_is_low(sum->array.dtype)) {
        /* The last sum is rounded at once, so it needs no wider copy to wait in. */
        bool is_last = task->waiting == 1 && !task->node->hooks;
        sum = is_last ? sum : op_to(c, sum, HST_F32);
    }
    if (!sum || c->modes.grad_enabled || !gradient_is_exclusive(sum)) {
        return op_add(c, sum, gradient, hst_int(1));
    }
    op_add_(c, sum, gradient, hst_int(1));
    return sum;
}

/* Adds `gradient` to what has arrived along `edge`. */
static void send(hst_ctx *c, struct plan *plan, const char *origin, struct edge edge,
                 hst_tensor *gradient) {
    struct task *task = plan_find(plan, edge.node);
    hst_tensor **sum = &plan->gradients[task->first_gradient + edge.index];
    const struct array *shape = edge_shape(edge);
    hst_scope scope = hst_scope_begin(c);
    if (!scope) {
        return;
    }
    /* A leaf had no forward, so it stays where its first gradient was made. */
    if (!task->has_gradient) {
        task->has_gradient = true;
        task->streams = node_is_leaf(edge.node) ? c->modes.streams : edge.node->streams;
    }
    if (task->streams != c->modes.streams) {
        gradient_hand_over(c, gradient, c->modes.streams, task->streams);
        modes_set_streams(c, task->streams);
    }
    /* Only a leaf keeps a sparse gradient, since no derivative takes one. */
    if (tensor_is_sparse(gradient)) {
        gradient = node_is_leaf(edge.node) && array_same_sizes(&gradient->array, shape)
                       ? op_to(c, gradient, gradient_type(gradient, shape))
                       : conform(c, origin, hst_to_dense(c, gradient), shape);
    } else if (gradient->array.dtype != shape->dtype ||
               !array_same_sizes(&gradient->array, shape)) {
        gradient = conform(c, origin, gradient, shape);
    }
    if (*sum && gradient) {
        gradient = add_gradients(c, task, *sum, gradient);
    }
    if (context_ok(c)) {
        hst_tensor *old = *sum;
        *sum = object_retain(gradient);
        object_release(old);
    }
    hst_scope_end(c, scope);
}

static void run_node(hst_ctx *c, struct engine *engine, struct node *node,
                     hst_tensor *const *gradients) {
    for (int64_t i = 0; i < node->edge_count; i++) {
        const struct node *next = node->edges[i].node;
        engine->wanted[i] = next && task_wants_gradient(plan_find(&engine->plan, next));
    }
    hst_scope scope = hst_scope_begin(c);
    node->class->backward(c, node,
                          &(struct node_run){gradients, engine->wanted, engine->input_gradients});
    hst_scope_end(c, scope);
    if (!engine->pass->keep_graph && context_ok(c)) {
        node->class->release_saved(node);
    }
}

static void pass_on(hst_ctx *c, struct engine *engine, const struct node *node) {
    for (int64_t i = 0; i < node->edge_count; i++) {
        hst_tensor *gradient = engine->input_gradients[i];
        engine->input_gradients[i] = NULL;
        if (gradient && context_ok(c)) {
            send(c, &engine->plan, node->name, node->edges[i], gradient);
        }
        object_release(gradient);
        if (node->edges[i].node) {
            plan_arrive(&engine->plan, plan_find(&engine->plan, node->edges[i].node));
        }
    }
}

static void run_task(hst_ctx *c, struct engine *engine, const struct task *task) {
    struct node *node = task->node;
    hst_tensor **gradients = &engine->plan.gradients[task->first_gradient];
    c->modes.path = node->path;
    modes_set_streams(c, task->streams);
    c->activity.forward_op = node_is_leaf(node) ? NULL : node->name;
    bool any_arrived = false;
    for (int i = 0; i < node->result_count; i++) {
        any_arrived = any_arrived || gradients[i];
    }
    if (node->hooks && any_arrived) {
        hooks_run(c, node, gradients);
        any_arrived = context_ok(c);
    }
    bool is_captured = task->is_target && engine->pass->captured;
    if (any_arrived && task->runs) {
        run_node(c, engine, node, gradients);
    } else if (any_arrived && task->is_target && !is_captured && node_gathers(node)) {
        leaf_accumulate(c, (struct leaf *)node, gradients[0], engine->caller_streams);
    }
    /* Dropped first, so that a gradient which only passed through is exclusive again. */
    for (int i = 0; i < node->result_count && !is_captured; i++) {
        object_release(gradients[i]);
        gradients[i] = NULL;
    }
    pass_on(c, engine, node);
}

static void return_to_caller(hst_ctx *c, const struct engine *engine) {
    c->modes.path = engine->caller_path;
    modes_set_streams(c, engine->caller_streams);
    c->activity.forward_op = NULL;
}

static void capture(hst_ctx *c, const struct engine *engine) {
    const struct backward_pass *pass = engine->pass;
    for (int64_t i = 0; i < pass->target_count; i++) {
        struct edge target = pass->targets[i];
        const struct task *task = plan_find(&engine->plan, target.node);
        hst_tensor *gradient = engine->plan.gradients[task->first_gradient + target.index];
        if (gradient) {
            storage_record_use(c, gradient->storage, c->modes.streams);
            pass->captured[i] =
                object_retain(op_to(c, gradient, gradient_type(gradient, edge_shape(target))));
        }
    }
}

static void spoil_leaves(const struct plan *plan) {
    for (int64_t i = 0; i < plan->task_count; i++) {
        if (plan->tasks[i].is_target && node_gathers(plan->tasks[i].node)) {
            ((struct leaf *)plan->tasks[i].node)->is_spoiled = true;
        }
    }
}

void engine_run(hst_ctx *c, const struct backward_pass *pass) {
    hst_scope scope = hst_scope_begin(c);
    if (!scope) {
        return;
    }
    autocast_switch_off(c);
    c->modes.grad_enabled = pass->create_graph;

    struct engine engine = {
        .pass = pass, .caller_streams = c->modes.streams, .caller_path = c->modes.path};
    struct plan *plan = &engine.plan;
    plan_build(c, plan, pass->roots, pass->root_count, pass->targets, pass->target_count);
    engine.wanted = context_allocate(c, "backward", plan->widest, sizeof(bool));
    engine.input_gradients = context_allocate(c, "backward", plan->widest, sizeof(void *));
    struct side_lanes sides = {0};
    if (context_ok(c)) {
        side_lanes_fork(c, &sides, plan);
    }
    struct watches watches = {0};
    if (!pass->captured) {
        watches_begin(c, &watches, plan);
    }

    for (int64_t i = 0; i < pass->root_count && context_ok(c); i++) {
        send(c, plan, "backward", pass->roots[i], pass->root_gradients[i]);
        plan_arrive(plan, plan_find(plan, pass->roots[i].node));
    }
    for (struct task *task; context_ok(c) && (task = plan_next(plan));) {
        run_task(c, &engine, task);
        task->is_done = true;
        if (watches.count > 0) {
            return_to_caller(c, &engine);
            watches.at[0]->class->advance(c, watches.at[0]);
        }
    }
    return_to_caller(c, &engine);
    side_lanes_join(c, &sides);
    watches_finish(c, &watches);
    if (pass->captured && context_ok(c)) {
        capture(c, &engine);
    } else if (!pass->captured && !context_ok(c)) {
        spoil_leaves(plan);
    }

    free(engine.wanted);
    free(engine.input_gradients);
    plan_free(plan);
    hst_scope_end(c, scope);
}
