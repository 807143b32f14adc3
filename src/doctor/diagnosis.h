/* All that a diagnosis found, before it is put into words. */
#ifndef DOCTOR_DIAGNOSIS_H
#define DOCTOR_DIAGNOSIS_H

#include "doctor/repair.h"

enum fault_kind {
    FAULT_NONE,
    FAULT_OVERFLOW,
    FAULT_UNDERFLOW,
    FAULT_ROUNDING,
};

enum cause {
    CAUSE_SCALE_TOO_HIGH,
    CAUSE_SCALE_TOO_LOW,
    CAUSE_NEEDS_F32,
    CAUSE_IN_F32_TOO,
    CAUSE_BAD_INPUT,
};

struct diagnosis {
    const struct patient *patient;
    struct trial first;
    struct outcome outcome; /* of that */
    double loss_in_f32;
    struct repair repair;

    enum fault_kind kind;
    enum cause cause;
    struct source culprit;
    double magnitude;
};

/* report.c. `diagnosis` may be NULL. The innermost scope owns the report. */
hst_report *report_new(hst_ctx *c, const struct diagnosis *diagnosis, hst_census *census);

#endif
