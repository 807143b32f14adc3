/* How far a pass drifts from the same pass in f32, op by op, from samples of their results. */
#ifndef DOCTOR_DRIFT_H
#define DOCTOR_DRIFT_H

#include "doctor/keyed.h"
#include "doctor/measure.h"

struct drift_step {
    const hst_op *op;
    const char *module;
    struct sample wanted;
    /* Relative to the norm of the sample; infinite if the result is not finite where f32's is. */
    double error;
    double added;   /* over the greatest error among its inputs */
    int64_t feeder; /* the step that made that input, or -1 */
};

/* All zeros is ready for the pass in f32. */
struct drift {
    struct drift_step *steps;
    int64_t count, capacity;
    int64_t compared; /* steps; it stops where the passes part ways */
    bool has_parted;
    struct keyed step_of_storage;
};

/* An observer's `after`, for the pass in f32 and then for the other. */
void drift_record(hst_ctx *c, struct drift *drift, const hst_call *call);
void drift_compare(hst_ctx *c, struct drift *drift, const hst_call *call);

void drift_free(struct drift *drift);

#endif
