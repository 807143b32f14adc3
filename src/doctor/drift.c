#include "doctor/drift.h"

#include <stdlib.h>

/* A cast or a reshape gives its input back in one pass and not in the other, so every call of the
 * user's is a step, and the passes keep in line. */
static hst_tensor *result_of(const hst_call *call) {
    struct tensor_walk results = call_results(call);
    bool counts = call->depth == 0 && call->phase == HST_PHASE_FORWARD &&
                  !op_of_handle(call->op)->is_view && !op_leaves_unset(op_of_handle(call->op));
    return counts ? next_floats(&results) : NULL;
}

void drift_record(hst_ctx *c, struct drift *drift, const hst_call *call) {
    hst_tensor *result = result_of(call);
    if (result && context_reserve(c, "hst_diagnose", &drift->steps, &drift->capacity,
                                  drift->count + 1, sizeof *drift->steps)) {
        struct drift_step *step = &drift->steps[drift->count++];
        *step = (struct drift_step){.op = call->op, .module = call->module, .feeder = -1};
        sample_take(c, result, &step->wanted);
    }
}

/* Places that a mask has put out of play in both are left out. */
static double relative_error(const struct sample *got, const struct sample *wanted) {
    double squares = 0;
    double error_squares = 0;
    for (int64_t i = 0; i < wanted->count; i++) {
        double x = wanted->at[i];
        if (isfinite(x) && !(x <= -65504 && got->at[i] <= -65504)) {
            squares += x * x;
            error_squares += isfinite(got->at[i]) ? (got->at[i] - x) * (got->at[i] - x) : INFINITY;
        }
    }
    return error_squares == 0 ? 0 : sqrt(error_squares / fmax(squares, DBL_MIN));
}

void drift_compare(hst_ctx *c, struct drift *drift, const hst_call *call) {
    hst_tensor *result = drift->has_parted ? NULL : result_of(call);
    if (!result) {
        return;
    }
    struct sample got;
    sample_take(c, result, &got);
    struct drift_step *step =
        drift->compared < drift->count ? &drift->steps[drift->compared] : NULL;
    if (!step || step->op != call->op || step->module != call->module ||
        step->wanted.count != got.count) {
        drift->has_parted = true;
        return;
    }
    double given = 0;
    struct tensor_walk inputs = call_inputs(call);
    for (const hst_tensor *input; (input = next_floats(&inputs));) {
        int64_t maker = keyed_get(&drift->step_of_storage, key_of(input->storage));
        if (maker >= 0 && drift->steps[maker].error >= given) {
            given = drift->steps[maker].error;
            step->feeder = maker;
        }
    }
    step->error = relative_error(&got, &step->wanted);
    step->added = step->error > given ? step->error - given : 0;
    keyed_set(c, &drift->step_of_storage, key_of(result->storage), drift->compared++);
}

void drift_free(struct drift *drift) {
    keyed_free(&drift->step_of_storage);
    free(drift->steps);
    *drift = (struct drift){0};
}
