/* The search for few rules that make a batch finite and its gradient close to f32's. */
#ifndef DOCTOR_REPAIR_H
#define DOCTOR_REPAIR_H

#include "doctor/trial.h"

struct repair {
    hst_policy *policy; /* owned by the innermost scope */
    double scale;
    struct outcome outcome; /* under those two */
    double low_share;       /* of the FLOPs of the products in forward; NaN if there are none */
};

/* `first` is a trial with a census, and `outcome` is its. If nothing that it tries is good, the
 * repair is that trial. */
struct repair repair_search(hst_ctx *c, struct patient *patient, struct trial first,
                            struct outcome outcome);

/* The greatest power of two, up to a scaler's first, that leaves the gradients in range. */
double repair_roomy_scale(hst_ctx *c, const struct patient *patient);

#endif
