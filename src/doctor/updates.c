/* What a census learns from an optimizer's calls: which parameters have a gradient, and how often
 * an update is too small to change the element that it is for. */
#include "core/list.h"
#include "doctor/census.h"
#include "generated/op_functions.h"

#include <halfstep/halfstep.h>

#include <stdlib.h>

enum {
    SAMPLING_PERIOD = 17, /* calls; a prime, so that each of a few optimizers gets its turn */
    /* The arguments of _fused_update_ */
    PARAMETERS = 1,
    GRADIENTS = 2,
    MASTERS = 3,
};

static struct parameter_tally *tally_of(hst_census *census, const hst_tensor *parameter,
                                        int64_t guess) {
    int64_t count = census->parameters->count;
    for (int64_t i = 0; i < count; i++) {
        int64_t index = (guess + i) % count;
        if (list_tensor_at(census->parameters, index)->array.data == parameter->array.data) {
            return &census->tallies[index];
        }
    }
    return NULL;
}

static const hst_value *argument_named(const hst_call *call, const char *name) {
    int index = 0;
    while (strcmp(op_of_handle(call->op)->arguments[index].name, name) != 0) {
        index++;
    }
    return &call->arguments[index];
}

/* The tensor that keeps the sum of the updates. */
static hst_tensor *keeper_of(const hst_call *call, int64_t index) {
    return unbox_tensors(
               &call->arguments[call->arguments[MASTERS].count > 0 ? MASTERS : PARAMETERS])
        .at[index];
}

void updates_before(hst_ctx *c, hst_census *census, const hst_call *call) {
    const struct op *op = op_of_handle(call->op);
    bool is_fused = op == &descriptor_fused_update_;
    if (!is_fused && op != &descriptor_update_rows_) {
        return;
    }
    struct tensors parameters = unbox_tensors(&call->arguments[is_fused ? PARAMETERS : 0]);
    for (int64_t i = 0; i < parameters.count; i++) {
        struct parameter_tally *tally = tally_of(census, parameters.at[i], i);
        if (tally) {
            tally->has_gradient = true;
        }
    }
    if (census->optimizer_calls++ % SAMPLING_PERIOD == 0 && is_fused) {
        census->before_update =
            context_allocate(c, "census", parameters.count, sizeof(struct sample));
        for (int64_t i = 0; census->before_update && i < parameters.count; i++) {
            sample_take(c, keeper_of(call, i), &census->before_update[i]);
        }
    }
}

static void compare_samples(hst_ctx *c, hst_census *census, const hst_call *call) {
    struct tensors parameters = unbox_tensors(&call->arguments[PARAMETERS]);
    for (int64_t i = 0; i < parameters.count && context_ok(c); i++) {
        struct sample after;
        struct sample gradient;
        sample_take(c, keeper_of(call, i), &after);
        sample_take(c, unbox_tensors(&call->arguments[GRADIENTS]).at[i], &gradient);
        struct parameter_tally *tally = tally_of(census, parameters.at[i], i);
        for (int64_t j = 0; tally && j < min_i64(after.count, gradient.count); j++) {
            tally->updates += gradient.at[j] != 0;
            tally->lost_updates +=
                gradient.at[j] != 0 && after.at[j] == census->before_update[i].at[j];
        }
    }
}

void updates_after(hst_ctx *c, hst_census *census, const hst_call *call) {
    if (!census->before_update || op_of_handle(call->op) != &descriptor_fused_update_) {
        return;
    }
    if (call->status == HST_OK && hst_item(c, unbox_tensor(argument_named(call, "found"))) == 0) {
        compare_samples(c, census, call);
    } else {
        census->optimizer_calls--; /* a skipped step tells nothing, so the next is sampled */
    }
    free(census->before_update);
    census->before_update = NULL;
}
