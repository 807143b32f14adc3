/* Writing out an optimizer's state. */
#include "optim/state.h"

#include "autograd/leaf.h"
#include "core/list.h"
#include "generated/op_functions.h"
#include "optim/keys.h"
#include "optim/settings.h"
#include "optim/slot.h"

struct writer {
    hst_ctx *c;
    hst_list *state;
    struct keys keys;
    bool copies;
};

static void put(struct writer *w, const char *field, hst_value value) {
    hst_list_append(w->c, w->state, keys_field(&w->keys, field), &value);
}

static void put_summary(struct writer *w, const struct optimizer *optimizer) {
    const struct regime *regime = &optimizer->regime;
    int64_t counters[STEP_COUNTER_COUNT] = {0};
    hst_tensor_read(w->c, optimizer->counters, counters, STEP_COUNTER_COUNT, HST_I64);
    put(w, "rule", box_text(rule_names[optimizer->rule]));
    put(w, "applied_steps", box_int(counters[STEPS_APPLIED]));
    put(w, "skipped_steps", box_int(counters[STEPS_SKIPPED]));
    put(w, "was_applied", box_bool(counters[LAST_STEP_WAS_APPLIED]));
    put(w, "max_norm", box_float(regime->max_norm));
    put(w, "max_value", box_float(regime->max_value));
    put(w, "skip_non_finite", box_bool(regime->skips_non_finite));
    put(w, "compact", box_bool(regime->is_compact));
    if (optimizer->rule == RULE_ROWWISE_ADAGRAD) {
        put(w, "stochastic_rounding", box_bool(!regime->rounds_to_nearest));
    }
    put(w, "seed", box_int((int64_t)regime->seed));
    put(w, "schedule.kind", box_text(decay_names[regime->schedule.decay]));
    put(w, "schedule.warmup_steps", box_int(regime->schedule.warmup_steps));
    put(w, "schedule.steps", box_int(regime->schedule.span));
    put(w, "schedule.gamma", box_float(regime->schedule.gamma));
    put(w, "schedule.final_factor", box_float(regime->schedule.final_factor));
}

static void put_settings(struct writer *w, enum update_rule rule, const double *values,
                         uint32_t chosen) {
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        if (setting_name(rule, setting) && mask_has(chosen, setting)) {
            put(w, setting_name(rule, setting), box_float(values[setting]));
        }
    }
}

/* A first step that is skipped makes a master and moments all the same, so which keys there are
 * must not depend on that. */
static void put_slot(struct writer *w, const struct optimizer *optimizer, const struct slot *slot,
                     int64_t steps) {
    hst_ctx *c = w->c;
    hst_scope scope = hst_scope_begin(c);
    put(w, "group", box_int(slot->group));
    put(w, "step", box_int(steps));
    if (slot->is_sparse) {
        put(w, "sparse", box_bool(true));
    }
    put_settings(w, optimizer->rule, slot->own.values, slot->own.chosen);
    for (int i = 0; i < MAX_MOMENTS && slot->moments[i] && steps > 0; i++) {
        hst_tensor *moment = slot->moments[i];
        put(w, moment_names[optimizer->rule][i],
            box_tensor(w->copies ? op_to_copy(c, moment, moment->array.dtype, true)
                                 : op_detach(c, moment)));
    }
    if (slot_needs_master(optimizer, slot) && (slot->master || slot->parameter->is_leaf)) {
        put(w, "master",
            box_tensor(!w->copies && slot_master_is_current(c, optimizer, slot)
                           ? op_detach(c, slot->master)
                           : slot_full_value(c, optimizer, slot)));
    }
    hst_scope_end(c, scope);
}

hst_list *optimizer_state(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                          bool copies) {
    hst_scope scope = hst_scope_begin(c);
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        slot_fit(c, origin, optimizer, &optimizer->slots[i]);
    }
    struct writer w = {.c = c, .state = hst_list_new(c), .copies = copies};
    int64_t *steps = scope_allocate(c, origin, optimizer->slot_count, sizeof *steps);
    hst_tensor_read(c, optimizer->steps, steps, optimizer->slot_count, HST_I64);
    if (steps && keys_init(c, origin, &w.keys, optimizer)) {
        put_summary(&w, optimizer);
        for (int64_t group = 0; group < optimizer->group_count; group++) {
            keys_enter_group(&w.keys, group);
            put_settings(&w, optimizer->rule, optimizer->settings[group], UINT32_MAX);
        }
        for (int64_t i = 0; i < optimizer->slot_count; i++) {
            keys_enter_slot(&w.keys, i);
            put_slot(&w, optimizer, &optimizer->slots[i], steps[i]);
        }
    }
    return hst_scope_return(c, scope, w.state);
}
