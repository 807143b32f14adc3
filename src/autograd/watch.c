#include "autograd/watch.h"

#include "autograd/leaf.h"

#include <stdlib.h>

static void add_in_order(hst_ctx *c, struct watches *watches, struct watch *watch) {
    for (int64_t i = 0; i < watches->count; i++) {
        if (watches->at[i] == watch) {
            return;
        }
    }
    if (context_reserve(c, "backward", &watches->at, &watches->capacity, watches->count + 1,
                        sizeof(void *))) {
        int64_t place = watches->count++;
        for (; place > 0 && watches->at[place - 1]->serial < watch->serial; place--) {
            watches->at[place] = watches->at[place - 1];
        }
        watches->at[place] = object_retain(watch);
    }
}

void watches_begin(hst_ctx *c, struct watches *watches, const struct plan *plan) {
    for (int64_t i = 0; i < plan->task_count && context_ok(c); i++) {
        const struct task *task = &plan->tasks[i];
        if (task->is_target && node_gathers(task->node) && ((struct leaf *)task->node)->watch) {
            add_in_order(c, watches, ((struct leaf *)task->node)->watch);
        }
    }
    int64_t kept = 0;
    for (int64_t i = 0; i < watches->count; i++) {
        struct watch *watch = watches->at[i];
        if (context_ok(c) && watch->class->begin(c, watch, plan)) {
            watches->at[kept++] = watch;
        } else {
            object_release(watch);
        }
    }
    watches->count = kept;
}

void watches_finish(hst_ctx *c, struct watches *watches) {
    for (int64_t i = 0; i < watches->count; i++) {
        watches->at[i]->class->finish(c, watches->at[i]);
        object_release(watches->at[i]);
    }
    free(watches->at);
    *watches = (struct watches){0};
}
