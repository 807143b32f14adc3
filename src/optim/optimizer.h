/* What all optimizers share: parameters with their state, the finite check, the schedule and the
 * counts. An update rule adds one fused op. */
#ifndef OPTIM_OPTIMIZER_H
#define OPTIM_OPTIMIZER_H

#include "dispatch/boxed.h"

#include <halfstep/optim.h>

enum {
    MAX_MOMENTS = 2,
    MAX_SETTINGS = 4,
};

/* A parameter and its state, which is made when it first has a gradient. */
struct slot {
    char *name;
    hst_tensor *parameter;
    hst_tensor *master; /* f32 for a 16-bit parameter, and otherwise the parameter itself */
    hst_tensor *moments[MAX_MOMENTS];
    hst_tensor *step;
    uint64_t version; /* of the parameter when the master last matched it */
};

/* The parameters that have a gradient, as the parallel lists that a fused op takes. */
struct step_lists {
    struct tensors parameters, gradients, masters, moments[MAX_MOMENTS], steps;
};

struct optimizer;

struct update_rule {
    int moment_count;
    /* Unscales by `scale`, which may be NULL, and updates, unless the optimizer's `found` is set.
     */
    void (*apply)(hst_ctx *c, const struct optimizer *optimizer, const struct step_lists *lists,
                  hst_tensor *scale);
};

struct optimizer {
    struct object object;
    const struct update_rule *rule;
    double lr;
    double settings[MAX_SETTINGS]; /* the rule's own */
    struct slot *slots;
    int64_t slot_count;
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
hst_optim *optim_new(hst_ctx *c, const char *origin, const struct update_rule *rule,
                     hst_list *parameters, double lr, const double settings[MAX_SETTINGS]);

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
