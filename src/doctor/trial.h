/* One watched pass over the patient's batch, forward and backward, which leaves no mark. */
#ifndef DOCTOR_TRIAL_H
#define DOCTOR_TRIAL_H

#include "doctor/census.h"
#include "doctor/drift.h"
#include "doctor/trail.h"

#define LEAST_COSINE 0.99
#define F16_OVERFLOW 65520.0 /* the least magnitude that rounds to infinity */

struct patient {
    hst_list *parameters; /* each requires a gradient */
    hst_dtype dtype;
    hst_loss_callback forward;
    void *user;

    /* From the pass in f32. The diagnosis's scope owns the handles. */
    hst_list *gradients; /* NULL if they were not reached; an entry may be none */
    hst_census *census;
    struct trail trail;
    struct drift drift;

    int64_t passes;
};

struct trial {
    hst_policy *policy;
    double scale;
    hst_census *census; /* or NULL */
    bool measures_drift;
    double *gradient_errors; /* NULL, or room for the relative error of each parameter's */
};

struct outcome {
    double loss;
    bool has_culprit; /* something was not finite, and it mattered */
    bool is_absorbed; /* though the loss and the gradients are finite */
    struct source culprit;
    double cosine; /* of all the gradients with f32's; NaN if there is none */
    int64_t lost;  /* the first parameter whose gradient all but vanished, or -1 */
};

static inline bool outcome_is_good(const struct outcome *outcome) {
    return !outcome->has_culprit && outcome->cosine >= LEAST_COSINE && outcome->lost < 0;
}

/* Runs in f32, and fills in the patient. */
struct outcome trial_in_f32(hst_ctx *c, struct patient *patient);

struct outcome trial_take(hst_ctx *c, struct patient *patient, struct trial trial);

/* The greatest magnitude that the culprit's call gives if it alone runs in f32, from one more pass.
 * NaN if it cannot. */
double trial_magnitude(hst_ctx *c, struct patient *patient, struct trial trial,
                       const struct source *culprit);

#endif
