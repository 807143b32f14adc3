/* What all optimizers share: parameters with their state, the finite check, the schedule and the
 * counts. They differ only in the rule that the fused op follows. */
#ifndef OPTIM_OPTIMIZER_H
#define OPTIM_OPTIMIZER_H

#include "dispatch/boxed.h"
#include "dispatch/conventions.h"

#include <halfstep/optim.h>

enum {
    MAX_MOMENTS = 2,
};

/* A parameter and its state, which is made when it first has a gradient. */
struct slot {
    char *name;
    int64_t group;
    hst_tensor *parameter;
    hst_tensor *master; /* f32 for a 16-bit parameter, and otherwise the parameter itself */
    hst_tensor *moments[MAX_MOMENTS];
    hst_tensor *step;
    uint64_t version;   /* of the parameter when the master last matched it */
    uint64_t placement; /* of the parameter when its state was made */
};

/* The parameters that have a gradient, as the parallel lists that a fused op takes. */
struct step_lists {
    struct tensors parameters, gradients, masters, moments[MAX_MOMENTS], steps;
    struct ints groups;
};

struct optimizer {
    struct object object;
    enum update_rule rule;
    double defaults[SETTING_COUNT];    /* what a new group starts from */
    double (*settings)[SETTING_COUNT]; /* one row per group */
    int64_t group_count;
    int64_t group_capacity;
    struct slot *slots;
    int64_t slot_count;
    int64_t slot_capacity;
    uint64_t clearings; /* of the gradients; what a scaler knows of them lapses at the next */

    int64_t warmup_steps, total_steps;
    double final_factor;

    hst_tensor *found;       /* f32: not 0 if the step at hand must be skipped */
    hst_tensor *counters;    /* i64: applied and skipped steps */
    hst_tensor *rate_factor; /* f64: the schedule's factor for the next step */
};

/* What a wrapper, such as the scaler's, does in place of the plain calls. */
struct optim_wrapping {
    void (*backward)(hst_ctx *c, hst_optim *optim, hst_tensor *loss, double weight);
    void (*step)(hst_ctx *c, hst_optim *optim);
};

/* The handle: an optimizer, seen plainly or through a wrapper. */
struct hst_optim {
    struct object object;
    struct optimizer *optimizer;
    const struct optim_wrapping *wrapping; /* or NULL */
    void *wrapper;                         /* a handle of the wrapping's own */
};

extern struct object_class optim_class;

static inline bool optim_accepts(hst_ctx *c, const char *origin, const hst_optim *optim) {
    return context_accepts(c, origin, "optim", optim, &optim_class);
}

/* A plain handle on a new optimizer, owned by the innermost scope. */
hst_optim *optim_new(hst_ctx *c, const char *origin, enum update_rule rule, hst_list *parameters,
                     const double settings[SETTING_COUNT]);

/* Adds a group with the default settings, or else nothing. */
bool optimizer_add_group(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                         const hst_list *parameters);

/* Fails, naming the setting, unless all that the rule reads are in range. */
bool settings_check(hst_ctx *c, const char *origin, enum update_rule rule,
                    const double settings[SETTING_COUNT]);

/* Fails, naming `name`, unless `value` is finite and in [low, high). */
bool optim_check_range(hst_ctx *c, const char *origin, const char *name, double value, double low,
                       double high);

/* The stages of a step, from which the scaler builds its own. Each needs a no-grad scope. */

/* Makes any missing state, and lists what the step will touch, in room that the scope owns. Fails
 * if a failed backward left a gradient partial. */
bool optimizer_gather(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                      struct step_lists *lists);

/* Applies the step or, if `found` is set, skips it, and counts it. */
void optimizer_apply(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists,
                     hst_tensor *scale);

/* The whole of a step with no scaler. */
void optimizer_step(hst_ctx *c, struct optimizer *optimizer);

/* Runs backward from weight * loss into the optimizer's parameters alone. */
void optimizer_backward(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                        hst_tensor *loss, double weight);

void optimizer_clear_gradients(struct optimizer *optimizer);

#endif
