/* The precision doctor: it says which op overflowed, and finds rules that mend it. It is built on
 * observers, so it costs nothing while it is off. docs/doctor.md shows how to read its reports. */
#ifndef HALFSTEP_DOCTOR_H
#define HALFSTEP_DOCTOR_H

#include <halfstep/observer.h>

typedef struct hst_census hst_census;
typedef struct hst_report hst_report;

/* The census */

/* An empty census. It counts, for each module and op, the calls by type and the exponents of values
 * and gradients; and for `parameters`, named tensors that it retains, the updates that rounding
 * loses. Its memory does not grow with the steps. One thread uses it at a time. */
HST_API hst_census *hst_census_new(hst_ctx *c, hst_list *parameters);

/* Opens a scope in which `census` is an observer. Put whole steps in it. */
HST_API hst_scope hst_census_begin(hst_ctx *c, hst_census *census);

/* Adds a step to the curves. `scale` is 1 with no scaler. */
HST_API hst_status hst_census_add_step(hst_ctx *c, hst_census *census, double loss, double scale,
                                       bool is_skipped);

/* What it has counted so far, with no diagnosis. */
HST_API hst_report *hst_census_report(hst_ctx *c, hst_census *census);

/* Diagnosis */

/* Runs a forward pass, the same each time, and appends its loss to `loss`. It is called within an
 * autocast region, and must neither run backward nor name a policy of its own. */
typedef void (*hst_loss_callback)(hst_ctx *c, hst_list *loss, void *user);

/* Runs one batch in f32 and in `dtype`, HST_F16 or HST_BF16, compares the two, and searches for
 * rules if they differ. `parameters` are named tensors, of which it takes those that require a
 * gradient. It writes no gradient, and undoes every write and draw of the passes, also after an
 * error. A fault of the model is a finding, not an error. */
HST_API hst_report *hst_diagnose(hst_ctx *c, hst_list *parameters, hst_dtype dtype,
                                 hst_loss_callback forward, void *user);

typedef struct hst_diagnose_options {
    uint64_t size;
    hst_policy *policy; /* NULL: the one in force */
    double scale;       /* 0: blame at a loss scale of 1, and repair at any that a scaler finds */
    hst_census *census; /* NULL; one of a whole run, to be shown in place of this batch's */
} hst_diagnose_options;

HST_API void hst_diagnose_options_init(hst_diagnose_options *options, size_t size);
HST_API hst_report *hst_diagnose_with(hst_ctx *c, hst_list *parameters, hst_dtype dtype,
                                      hst_loss_callback forward, void *user,
                                      const hst_diagnose_options *options);

/* Reports. One never changes, and owns the text and the finding that it gives. */

/* Later versions add fields at the end. */
typedef struct hst_finding {
    uint64_t size;
    const char *kind; /* "overflow", for any value that is not finite; "underflow" or "rounding" */
    /* "scale_too_high", "scale_too_low", "needs_f32", "in_f32_too" or "bad_input" */
    const char *cause;
    const char *module;
    const char *op;    /* in backward, the one whose derivative it is */
    const char *phase; /* "forward" or "backward" */
    double magnitude;  /* the greatest that its result has in f32; NaN if that is not known */
} hst_finding;

/* NULL, with no error, if nothing is wrong. */
HST_API const hst_finding *hst_report_finding(hst_ctx *c, hst_report *report);

/* The diagnosed policy with the rules that mend the batch, or as it was if none are needed or
 * none can. Fails with HST_ERR_STATE for a census's report. */
HST_API hst_policy *hst_report_policy(hst_ctx *c, hst_report *report);

/* A few lines for people, and everything as JSON. */
HST_API const char *hst_report_summary(hst_ctx *c, hst_report *report);
HST_API const char *hst_report_json(hst_ctx *c, hst_report *report);

/* Writes one page that needs no other file and runs no script. It fails as io.h describes. */
HST_API hst_status hst_report_save_html(hst_ctx *c, hst_report *report, const char *path);

#endif
