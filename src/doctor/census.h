/* The inside of a census. */
#ifndef DOCTOR_CENSUS_H
#define DOCTOR_CENSUS_H

#include "doctor/keyed.h"
#include "doctor/measure.h"

#include <halfstep/doctor.h>

/* What a site's calls made in one direction. */
struct flow {
    hst_tensor *low, *wide; /* exponents of 16-bit tensors and of others; retained, or NULL */
    int64_t turn;           /* in the order in which the census first met its flows */
};

static inline bool flow_is_empty(const struct flow *flow) {
    return !flow->low && !flow->wide;
}

/* Of both kinds together. */
struct histogram flow_read(hst_ctx *c, const struct flow *flow);

/* One op in one module, with the ops that it calls and their derivatives. */
struct site {
    const char *module;
    char *op;
    bool is_product;            /* the table runs it in 16 bits */
    int64_t calls[DTYPE_COUNT]; /* in forward, by the type that they computed in */
    double flops, low_flops;    /* of its products in forward */
    struct flow values, gradients;
};

struct parameter_tally {
    bool has_gradient;
    int64_t updates, lost_updates; /* of sampled elements that had a gradient */
};

enum {
    CURVE_POINTS = 512
};

/* Each point stands for `span` steps, the last perhaps for fewer. */
struct curve {
    int64_t steps, span;
    struct point {
        double loss_sum; /* of the finite ones */
        int64_t finite, skipped;
        double least_scale;
    } points[CURVE_POINTS];
};

struct hst_census {
    struct object object;
    struct site *sites;
    int64_t site_count, site_capacity;
    struct keyed site_of_name; /* by module and op, inner ops too */
    int64_t running;           /* the site of the outermost call, or -1 */
    int64_t turns;

    hst_list *parameters;
    struct parameter_tally *tallies;
    int64_t optimizer_calls;
    struct sample *before_update; /* for each parameter of the call that is being sampled */

    struct curve curve;
};

extern struct object_class census_class;

/* -1 if it has not met that op there. */
int64_t census_find(const hst_census *census, const char *module, const char *op);

/* updates.c: the observer's part for the calls of optimizers. */
void updates_before(hst_ctx *c, hst_census *census, const hst_call *call);
void updates_after(hst_ctx *c, hst_census *census, const hst_call *call);

#endif
