/* The public calls on an optimizer, plain or wrapped. */
#include "core/list.h"
#include "core/options.h"
#include "dispatch/conventions.h"
#include "generated/op_functions.h"
#include "optim/optimizer.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <math.h>

static void destroy_optim(void *object) {
    hst_optim *optim = object;
    object_release(optim->optimizer);
    object_release(optim->wrapper);
}

struct object_class optim_class = {
    .name = "optimizer", .size = sizeof(hst_optim), .destroy = destroy_optim};

int64_t hst_optim_add_group(hst_ctx *c, hst_optim *optim, hst_list *parameters) {
    bool added = optim_accepts(c, __func__, optim) &&
                 context_accepts(c, __func__, "parameters", parameters, &list_class) &&
                 optimizer_add_group(c, __func__, optim->optimizer, parameters);
    return added ? optim->optimizer->group_count - 1 : -1;
}

double hst_optim_lr(hst_ctx *c, hst_optim *optim) {
    if (!optim_accepts(c, __func__, optim)) {
        return NAN;
    }
    return optim->optimizer->settings[0][SETTING_LR] * hst_item(c, optim->optimizer->rate_factor);
}

static const hst_schedule_options schedule_defaults = {0};

void hst_schedule_options_init(hst_schedule_options *options, size_t size) {
    options_init(options, size, &schedule_defaults, sizeof schedule_defaults);
}

hst_status hst_optim_cosine_schedule_with(hst_ctx *c, hst_optim *optim, int64_t total_steps,
                                          const hst_schedule_options *options) {
    static const char origin[] = "hst_optim_cosine_schedule";
    hst_schedule_options chosen = schedule_defaults;
    if (!optim_accepts(c, origin, optim) ||
        !options_read(c, origin, &chosen, sizeof chosen, options) ||
        !optim_check_range(c, origin, "final_factor", chosen.final_factor, 0, INFINITY)) {
        return hst_error(c);
    }
    if (total_steps < 1 || chosen.warmup_steps < 0 || chosen.warmup_steps > total_steps) {
        return context_fail(
            c, HST_ERR_ARGUMENT, origin,
            "total_steps must be positive and warmup_steps within it, but they are %" PRId64
            " and %" PRId64,
            total_steps, chosen.warmup_steps);
    }
    struct optimizer *optimizer = optim->optimizer;
    if (op_advance_schedule_(c, optimizer->counters, optimizer->rate_factor, NULL,
                             chosen.warmup_steps, total_steps, chosen.final_factor) == HST_OK) {
        optimizer->warmup_steps = chosen.warmup_steps;
        optimizer->total_steps = total_steps;
        optimizer->final_factor = chosen.final_factor;
    }
    return hst_error(c);
}

hst_status hst_optim_cosine_schedule(hst_ctx *c, hst_optim *optim, int64_t total_steps) {
    return hst_optim_cosine_schedule_with(c, optim, total_steps, NULL);
}

hst_status hst_optim_backward(hst_ctx *c, hst_optim *optim, hst_tensor *loss, double weight) {
    if (!optim_accepts(c, __func__, optim) || !tensor_accepts(c, __func__, "loss", loss)) {
        return hst_error(c);
    }
    if (array_count(&loss->array) != 1) {
        return context_fail(c, HST_ERR_SHAPE, __func__, "the loss must have one element, but is %s",
                            describe_array(&loss->array).text);
    }
    if (!isfinite(weight)) {
        return context_fail(c, HST_ERR_ARGUMENT, __func__, "the weight is %g", weight);
    }
    if (optim->wrapping) {
        optim->wrapping->backward(c, optim, loss, weight);
    } else {
        optimizer_backward(c, __func__, optim->optimizer, loss, weight);
    }
    return hst_error(c);
}

hst_status hst_optim_step(hst_ctx *c, hst_optim *optim) {
    if (optim_accepts(c, __func__, optim)) {
        hst_scope scope = hst_no_grad_begin(c);
        if (optim->wrapping) {
            optim->wrapping->step(c, optim);
        } else {
            optimizer_step(c, optim->optimizer);
        }
        hst_scope_end(c, scope);
    }
    return hst_error(c);
}

hst_status hst_optim_zero_grad(hst_ctx *c, hst_optim *optim) {
    if (optim_accepts(c, __func__, optim)) {
        optimizer_clear_gradients(optim->optimizer);
    }
    return hst_error(c);
}

hst_status hst_optim_backward_step(hst_ctx *c, hst_optim *optim, hst_tensor *loss) {
    hst_optim_backward(c, optim, loss, 1);
    hst_optim_step(c, optim);
    return hst_optim_zero_grad(c, optim);
}

static int64_t read_counter(hst_ctx *c, const char *origin, hst_optim *optim, int counter) {
    int64_t counters[STEP_COUNTER_COUNT];
    bool is_read =
        optim_accepts(c, origin, optim) && hst_tensor_read(c, optim->optimizer->counters, counters,
                                                           STEP_COUNTER_COUNT, HST_I64) == HST_OK;
    return is_read ? counters[counter] : -1;
}

int64_t hst_optim_applied_steps(hst_ctx *c, hst_optim *optim) {
    return read_counter(c, __func__, optim, STEPS_APPLIED);
}

int64_t hst_optim_skipped_steps(hst_ctx *c, hst_optim *optim) {
    return read_counter(c, __func__, optim, STEPS_SKIPPED);
}
