/* What all optimizers share: parameters with their state, the finite check, the schedule and the
 * counts. They differ only in the rule that the fused op follows. */
#ifndef OPTIM_OPTIMIZER_H
#define OPTIM_OPTIMIZER_H

#include "dispatch/boxed.h"
#include "dispatch/optimizers.h"

#include <halfstep/optim.h>

/* The settings that one parameter has apart from its group. */
struct own_settings {
    uint32_t chosen; /* a bit for each setting */
    double values[SETTING_COUNT];
};

/* A parameter and its state, which is made when it first has a gradient and is laid out as it is.
 */
struct slot {
    hst_tensor *parameter;
    /* A 16-bit parameter's value in f32, wherever it still rounds to the parameter. For a wider one
     * it is NULL, or the alias that hst_optim_take_masters() left. */
    hst_tensor *master;
    hst_tensor *moments[MAX_MOMENTS]; /* the first few */
    uint64_t placement;               /* of the parameter when the state was fitted to it */
    bool is_fitted;                   /* unless the placement has changed since */
    bool is_started;                  /* it has come to a step with a gradient */
    bool is_sparse; /* its last gradient was, under a rule that also has a dense form */
    int64_t group;
    char *name;
    struct own_settings own;
};

/* The parameters that have a gradient, as the lists that the fused op takes. */
struct step_lists {
    struct tensors parameters, gradients, masters, moments;
    /* The same two, or copies of those that the ops cannot walk as flat arrays. */
    struct tensors flat_parameters, flat_gradients;
    struct tensors copies; /* in 16 bits; see core/weight_copy.h */
    struct ints positions, rows;
    struct floats settings;
    hst_tensor *scale; /* that the gradients carry, on their device; NULL for none */
    /* Those that go row by row are here, and in none of the lists above. */
    struct table_step *tables;
    int64_t table_count;
};

struct schedule {
    enum decay decay;
    int64_t warmup_steps;
    int64_t span; /* the total of steps, or the period of DECAY_STEP */
    double gamma;
    double final_factor;
};

/* What holds for all of an optimizer's parameters. */
struct regime {
    struct schedule schedule;
    double max_norm, max_value;
    bool skips_non_finite; /* in a step with no scaler */
    bool is_compact;
    bool rounds_to_nearest; /* a 16-bit table, which is otherwise rounded stochastically */
    uint64_t seed;          /* of the stochastic rounding */
};

struct optimizer {
    struct object object;
    enum update_rule rule;
    struct regime regime;
    double defaults[SETTING_COUNT];    /* what a new group starts from */
    double (*settings)[SETTING_COUNT]; /* one row per group */
    int64_t group_count;
    int64_t group_capacity;
    struct slot *slots;
    int64_t slot_count;
    int64_t slot_capacity;
    int64_t *buckets; /* a hash table from a parameter to 1 + the position of its slot */
    int64_t bucket_count;
    uint64_t clearings;  /* of the gradients; what a scaler knows of them lapses at the next */
    bool follows_rank_0; /* it has taken that rank's masters and seed */

    /* A step first brings these to its device; see optim/placement.h. */
    hst_tensor *found;       /* f32: not 0 if the step at hand must be skipped */
    hst_tensor *norm;        /* f64: of the unscaled gradients of that step */
    hst_tensor *counters;    /* i64: applied and skipped steps */
    hst_tensor *steps;       /* i64: for each slot, the steps that its moments have taken */
    hst_tensor *rate_factor; /* f64: the schedule's factor for the next step */
};

/* A plain handle on a new optimizer, owned by the innermost scope. */
hst_optim *optim_new(hst_ctx *c, const char *origin, enum update_rule rule, hst_list *parameters,
                     const double settings[SETTING_COUNT]);

/* A new optimizer with the parameters, groups and defaults of `model` but no state, owned by the
 * innermost scope. */
struct optimizer *optimizer_blank_like(hst_ctx *c, const char *origin,
                                       const struct optimizer *model);

/* The position of a parameter's slot, or -1. */
int64_t optimizer_find(const struct optimizer *optimizer, const hst_tensor *parameter);

/* Fails, naming `name`, unless `value` is finite and in [low, high). */
bool optim_check_range(hst_ctx *c, const char *origin, const char *name, double value, double low,
                       double high);

/* The stages of a step, from which the scaler builds its own. Each needs a no-grad scope. */

/* Makes any missing state, and lists what the step will touch, in room that the scope owns. Fails
 * if a failed backward left a gradient partial, or if the gradients are on several devices. */
bool optimizer_gather(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                      hst_tensor *scale, struct step_lists *lists);

/* Sets `norm`, and raises `found` if a gradient, once unscaled, is not finite. It never lowers
 * `found`. */
void optimizer_check(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists);

/* The same with no scaler: `found` starts afresh. */
void optimizer_check_unscaled(hst_ctx *c, struct optimizer *optimizer,
                              const struct step_lists *lists);

/* Gives optimizers that have been checked one verdict and one norm. */
void optimizer_share_verdict(hst_ctx *c, struct optimizer *const *optimizers, int64_t count);

/* Applies the step or, if `found` is set, skips it, and counts it. `warns` is of a skip. */
void optimizer_apply(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists,
                     bool warns);

void optimizer_clear_gradients(struct optimizer *optimizer);

#endif
