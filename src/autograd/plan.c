#include "autograd/plan.h"

#include "autograd/leaf.h"

#include <stdlib.h>

static const char origin[] = "backward";

/* The slot that holds `node`, or the empty one where it would go. */
static int64_t *slot_of(const struct plan *plan, const struct node *node) {
    uint64_t at = (uintptr_t)node * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    for (;; at++) {
        int64_t *slot = &plan->slots[at & (plan->slot_count - 1)];
        if (*slot == 0 || plan->tasks[*slot - 1].node == node) {
            return slot;
        }
    }
}

struct task *plan_find(const struct plan *plan, const struct node *node) {
    int64_t slot = plan->slots ? *slot_of(plan, node) : 0;
    return slot ? &plan->tasks[slot - 1] : NULL;
}

static bool make_room(hst_ctx *c, struct plan *plan) {
    if (!context_reserve(c, origin, &plan->tasks, &plan->task_capacity,
                         max_i64(plan->task_count + 1, 32), sizeof *plan->tasks)) {
        return false;
    }
    if (2 * plan->task_count < plan->slot_count) {
        return true;
    }
    int64_t count = max_i64(4 * plan->slot_count, 64);
    int64_t *slots = context_allocate(c, origin, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(plan->slots);
    plan->slots = slots;
    plan->slot_count = count;
    for (int64_t i = 0; i < plan->task_count; i++) {
        *slot_of(plan, plan->tasks[i].node) = i + 1;
    }
    return true;
}

/* The index of the node's task, which is added if need be; -1 on failure. A task holds its node, so
 * that nothing a callback does can free it during the pass. */
static int64_t intern(hst_ctx *c, struct plan *plan, struct node *node) {
    if (!make_room(c, plan)) {
        return -1;
    }
    int64_t *slot = slot_of(plan, node);
    if (*slot == 0) {
        plan->tasks[plan->task_count] = (struct task){
            .node = node_retain(node), .first_gradient = plan->gradient_count, .next_edge = -1};
        *slot = ++plan->task_count;
        plan->gradient_count += node->result_count;
        plan->widest = max_i64(plan->widest, node->edge_count);
    }
    return *slot - 1;
}

/* A depth-first search whose stack is the tasks' `parent` links. */
static bool search(hst_ctx *c, struct plan *plan, struct node *root, bool all_leaves) {
    int64_t at = -1;
    struct node *next = root;
    do {
        int64_t child = next ? intern(c, plan, next) : at;
        if (child < 0) {
            return false;
        }
        struct task *task = &plan->tasks[child];
        task->waiting += next != NULL;
        if (task->next_edge < 0) {
            task->next_edge = 0;
            task->parent = at;
            task->is_target = task->is_target || (all_leaves && node_is_leaf(next));
            at = child;
        } else if (next && at >= 0) {
            plan->tasks[at].runs = plan->tasks[at].runs || task_wants_gradient(task);
        }
        while (at >= 0 && plan->tasks[at].next_edge == plan->tasks[at].node->edge_count) {
            const struct task *done = &plan->tasks[at];
            at = done->parent;
            if (at >= 0) {
                plan->tasks[at].runs = plan->tasks[at].runs || task_wants_gradient(done);
            }
        }
        next = at >= 0 ? plan->tasks[at].node->edges[plan->tasks[at].next_edge++].node : NULL;
    } while (at >= 0);
    return true;
}

bool plan_build(hst_ctx *c, struct plan *plan, const struct edge *roots, int64_t root_count,
                const struct edge *targets, int64_t target_count) {
    for (int64_t i = 0; i < target_count; i++) {
        int64_t task = intern(c, plan, targets[i].node);
        if (task < 0) {
            return false;
        }
        plan->tasks[task].is_target = true;
    }
    for (int64_t i = 0; i < root_count; i++) {
        if (!search(c, plan, roots[i].node, target_count < 0)) {
            return false;
        }
    }
    for (int64_t i = 0; i < plan->task_count; i++) {
        if (plan->tasks[i].runs && plan->tasks[i].node->is_spent) {
            context_fail(c, HST_ERR_GRADIENT, plan->tasks[i].node->name,
                         "an earlier backward freed what this op saved; keep the graph there "
                         "(keep_graph), or run forward again");
        }
    }
    plan->gradients = context_allocate(c, origin, plan->gradient_count, sizeof(void *));
    plan->ready = context_allocate(c, origin, plan->task_count, sizeof *plan->ready);
    return context_ok(c);
}

static uint64_t sequence_at(const struct plan *plan, int64_t place) {
    return plan->tasks[plan->ready[place]].node->sequence;
}

void plan_arrive(struct plan *plan, struct task *task) {
    if (--task->waiting > 0) {
        return;
    }
    int64_t place = plan->ready_count++;
    for (; place > 0 && sequence_at(plan, (place - 1) / 2) < task->node->sequence;
         place = (place - 1) / 2) {
        plan->ready[place] = plan->ready[(place - 1) / 2];
    }
    plan->ready[place] = task - plan->tasks;
}

struct task *plan_next(struct plan *plan) {
    if (plan->ready_count == 0) {
        return NULL;
    }
    struct task *top = &plan->tasks[plan->ready[0]];
    int64_t last = --plan->ready_count;
    int64_t place = 0;
    for (int64_t child = 1; child < last; child = 2 * place + 1) {
        child += child + 1 < last && sequence_at(plan, child + 1) > sequence_at(plan, child);
        if (sequence_at(plan, child) <= sequence_at(plan, last)) {
            break;
        }
        plan->ready[place] = plan->ready[child];
        place = child;
    }
    plan->ready[place] = plan->ready[last];
    return top;
}

void plan_free(struct plan *plan) {
    for (int64_t i = 0; plan->gradients && i < plan->gradient_count; i++) {
        object_release(plan->gradients[i]);
    }
    for (int64_t i = 0; i < plan->task_count; i++) {
        node_release(plan->tasks[i].node);
    }
    free(plan->tasks);
    free(plan->slots);
    free(plan->gradients);
    free(plan->ready);
}
