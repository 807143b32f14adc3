/* The plan of one backward pass: the part of the graph that it reaches, in a valid order. It is
 * kept apart from the nodes, so that passes can nest and can share them. */
#ifndef AUTOGRAD_PLAN_H
#define AUTOGRAD_PLAN_H

#include "autograd/node.h"

struct task {
    struct node *node;
    int64_t waiting;            /* edges into it from nodes that have yet to run */
    int64_t first_gradient;     /* its results' places in the plan's `gradients` */
    int64_t next_edge;          /* how far the search has got */
    int64_t parent;             /* the task that the search came from */
    bool is_target;             /* the caller asked for a gradient that arrives here */
    bool runs;                  /* some target lies beyond it */
    bool is_done;               /* it has had its turn */
    bool has_gradient;          /* one has arrived, and `streams` is set */
    struct stream_set *streams; /* that it runs on; borrowed from a node or from the caller */
};

/* All zeros is an empty plan. */
struct plan {
    struct task *tasks;
    int64_t task_count;
    int64_t task_capacity;

    int64_t *slots; /* a hash table from node to task; each holds an index plus one */
    int64_t slot_count;

    hst_tensor **gradients; /* the sums so far; references that the plan owns */
    int64_t gradient_count;

    int64_t *ready; /* a heap of tasks, the latest node on top */
    int64_t ready_count;
    int64_t widest; /* the most edges of any node */
};

/* Finds all that can be reached from `roots`. The targets are the nodes of `targets`, or with a
 * count of -1 every leaf. */
bool plan_build(hst_ctx *c, struct plan *plan, const struct edge *roots, int64_t root_count,
                const struct edge *targets, int64_t target_count);

/* The task of a node, or NULL if it is not in the plan. */
struct task *plan_find(const struct plan *plan, const struct node *node);

static inline bool task_wants_gradient(const struct task *task) {
    return task->is_target || task->runs;
}

/* Tells a task that one of the nodes that it waits for has run. */
void plan_arrive(struct plan *plan, struct task *task);

/* The next task that waits for nothing, or NULL when none is left. */
struct task *plan_next(struct plan *plan);

void plan_free(struct plan *plan);

#endif
