/* Loading an optimizer's state: it is read into a second optimizer, and the two then swap. */
#include "core/list.h"
#include "core/misfits.h"
#include "optim/keys.h"
#include "optim/settings.h"
#include "optim/slot.h"
#include "optim/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct given {
    const char *key;
    const hst_value *value;
    bool is_used;
};

struct reader {
    hst_ctx *c;
    const char *origin;
    struct given *given; /* sorted by key */
    int64_t count;
    struct keys keys;
    struct misfits misfits;
    bool copies;
};

static int by_key(const void *a, const void *b) {
    return strcmp(((const struct given *)a)->key, ((const struct given *)b)->key);
}

static bool index_entries(struct reader *r, const hst_list *state) {
    if (!(r->given = scope_allocate(r->c, r->origin, state->count, sizeof *r->given))) {
        return false;
    }
    for (r->count = 0; r->count < state->count; r->count++) {
        const struct list_entry *entry = &state->entries[r->count];
        r->given[r->count] = (struct given){entry->name ? entry->name : "", &entry->value, false};
    }
    qsort(r->given, r->count, sizeof *r->given, by_key);
    return true;
}

/* NULL unless the field is there and of that kind. An int serves as a float. */
static const hst_value *take(struct reader *r, const char *field, hst_kind kind, bool is_required) {
    struct given wanted = {.key = keys_field(&r->keys, field)};
    struct given *given = bsearch(&wanted, r->given, r->count, sizeof wanted, by_key);
    if (!given) {
        if (is_required) {
            misfits_note(&r->misfits, MISFIT_MISSING, wanted.key, NULL, NULL);
        }
        return NULL;
    }
    given->is_used = true;
    if (given->value->kind != kind &&
        !(kind == HST_KIND_FLOAT && given->value->kind == HST_KIND_INT)) {
        misfits_note(&r->misfits, MISFIT_TYPE, wanted.key, kind_phrase(given->value->kind),
                     kind_phrase(kind));
        return NULL;
    }
    return given->value;
}

static double number_in(const hst_value *value) {
    return value ? scalar_to_f64(unbox_scalar(value)) : 0;
}

static double take_float(struct reader *r, const char *field) {
    return number_in(take(r, field, HST_KIND_FLOAT, true));
}

static int64_t take_integer(struct reader *r, const char *field, hst_kind kind) {
    const hst_value *value = take(r, field, kind, true);
    return value ? value->as.integer : 0;
}

/* The limit leaves room to count on. */
static int64_t take_count(struct reader *r, const char *field) {
    int64_t count = take_integer(r, field, HST_KIND_INT);
    optim_check_range(r->c, r->origin, r->keys.text, (double)count, 0, 0x1p62);
    return count;
}

static void read_rule(struct reader *r, enum update_rule rule) {
    const hst_value *name = take(r, "rule", HST_KIND_TEXT, true);
    if (name && strcmp(name->as.text, rule_names[rule]) != 0) {
        context_fail(r->c, HST_ERR_TYPE, r->origin,
                     "the state is that of \"%s\", but this optimizer is \"%s\"", name->as.text,
                     rule_names[rule]);
    }
}

static enum decay take_decay(struct reader *r) {
    const hst_value *name = take(r, "schedule.kind", HST_KIND_TEXT, true);
    for (int decay = 0; name && decay < DECAY_COUNT; decay++) {
        if (strcmp(name->as.text, decay_names[decay]) == 0) {
            return (enum decay)decay;
        }
    }
    if (name) {
        context_fail(r->c, HST_ERR_ARGUMENT, r->origin, "schedule.kind is \"%s\", which is unknown",
                     name->as.text);
    }
    return DECAY_NONE;
}

static void read_summary(struct reader *r, struct optimizer *optimizer) {
    int64_t counters[STEP_COUNTER_COUNT];
    counters[STEPS_APPLIED] = take_count(r, "applied_steps");
    counters[STEPS_SKIPPED] = take_count(r, "skipped_steps");
    counters[LAST_STEP_WAS_APPLIED] = take_integer(r, "was_applied", HST_KIND_BOOL) != 0;
    hst_tensor_write(r->c, optimizer->counters, counters, STEP_COUNTER_COUNT, HST_I64);

    struct regime *regime = &optimizer->regime;
    regime->max_norm = take_float(r, "max_norm");
    regime->max_value = take_float(r, "max_value");
    limit_check(r->c, r->origin, "max_norm", regime->max_norm);
    limit_check(r->c, r->origin, "max_value", regime->max_value);
    regime->skips_non_finite = take_integer(r, "skip_non_finite", HST_KIND_BOOL) != 0;
    regime->is_compact = take_integer(r, "compact", HST_KIND_BOOL) != 0;
    regime->rounds_to_nearest = optimizer->rule == RULE_ROWWISE_ADAGRAD &&
                                !take_integer(r, "stochastic_rounding", HST_KIND_BOOL);
    regime->seed = (uint64_t)take_integer(r, "seed", HST_KIND_INT);
    regime->schedule.decay = take_decay(r);
    regime->schedule.warmup_steps = take_integer(r, "schedule.warmup_steps", HST_KIND_INT);
    regime->schedule.span = take_integer(r, "schedule.steps", HST_KIND_INT);
    regime->schedule.gamma = take_float(r, "schedule.gamma");
    regime->schedule.final_factor = take_float(r, "schedule.final_factor");
}

/* Returns a bit for each setting that was there. */
static uint32_t read_settings(struct reader *r, enum update_rule rule, double *values,
                              bool are_required) {
    uint32_t chosen = 0;
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        const char *name = setting_name(rule, setting);
        const hst_value *value = name ? take(r, name, HST_KIND_FLOAT, are_required) : NULL;
        if (value && setting_check(r->c, r->origin, setting, r->keys.text, number_in(value))) {
            values[setting] = number_in(value);
            chosen |= 1u << setting;
        }
    }
    return chosen;
}

/* A reference that the caller owns, or NULL. */
static hst_tensor *take_tensor(struct reader *r, const struct optimizer *optimizer,
                               const struct slot *slot, const char *field, bool is_required) {
    const hst_value *value = take(r, field, HST_KIND_TENSOR, is_required);
    if (!value) {
        return NULL;
    }
    const struct array *given = &value->as.tensor->array;
    struct array layout = slot_state_layout(optimizer, slot);
    layout.dtype = slot->parameter->array.dtype;
    const struct array *wanted = &layout;
    if (!array_same_sizes(given, wanted) || !dtype_is_float(given->dtype)) {
        misfits_note(&r->misfits, array_same_sizes(given, wanted) ? MISFIT_TYPE : MISFIT_SIZES,
                     r->keys.text, describe_array(given).text, describe_array(wanted).text);
        return NULL;
    }
    return object_retain(slot_fitted(r->c, optimizer, slot, value->as.tensor, r->copies));
}

/* Returns the slot's count of steps. */
static int64_t read_slot(struct reader *r, const struct optimizer *optimizer, struct slot *slot) {
    const hst_value *group = take(r, "group", HST_KIND_INT, true);
    if (group && group->as.integer != slot->group) {
        context_fail(r->c, HST_ERR_ARGUMENT, r->origin,
                     "\"%s\" is in group %" PRId64 ", but was saved in group %" PRId64, slot->name,
                     slot->group, group->as.integer);
    }
    if (optimizer->regime.is_compact) {
        slot_check_compact(r->c, r->origin, slot);
    }
    int64_t steps = take_count(r, "step");
    slot->is_started = steps > 0;
    const hst_value *sparse = take(r, "sparse", HST_KIND_BOOL, false);
    slot->is_sparse = sparse && sparse->as.integer != 0;
    slot->own.chosen = read_settings(r, optimizer->rule, slot->own.values, false);

    double settings[SETTING_COUNT];
    settings_of(optimizer, slot, settings);
    const char *const *names = moment_names[optimizer->rule];
    for (int i = 0; i < MAX_MOMENTS && names[i] && slot->is_started; i++) {
        slot->moments[i] = take_tensor(r, optimizer, slot, names[i],
                                       i < moments_needed(optimizer->rule, settings));
    }
    /* With no master, as in a state from an f32 run, the parameter gives one. */
    if (slot_needs_master(optimizer, slot)) {
        slot->master = take_tensor(r, optimizer, slot, "master", false);
    } else if (!dtype_is_low(slot->parameter->array.dtype) &&
               take(r, "master", HST_KIND_TENSOR, false)) {
        context_fail(r->c, HST_ERR_TYPE, r->origin,
                     "\"%s\" was saved for a 16-bit parameter, but this one is %s; decorate the "
                     "model before loading",
                     r->keys.text, hst_dtype_name(slot->parameter->array.dtype));
    }
    return steps;
}

struct optimizer *optimizer_prepare_load(hst_ctx *c, const char *origin,
                                         const struct optimizer *optimizer, const hst_list *state,
                                         bool copies) {
    hst_scope scope = hst_scope_begin(c);
    struct optimizer *prepared = optimizer_blank_like(c, origin, optimizer);
    int64_t *steps = scope_allocate(c, origin, optimizer->slot_count, sizeof *steps);
    struct reader r = {.c = c, .origin = origin, .copies = copies};
    if (prepared && steps && index_entries(&r, state) && keys_init(c, origin, &r.keys, prepared)) {
        read_rule(&r, prepared->rule);
        read_summary(&r, prepared);
        for (int64_t group = 0; group < prepared->group_count; group++) {
            keys_enter_group(&r.keys, group);
            read_settings(&r, prepared->rule, prepared->settings[group], true);
        }
        for (int64_t i = 0; i < prepared->slot_count; i++) {
            keys_enter_slot(&r.keys, i);
            steps[i] = read_slot(&r, prepared, &prepared->slots[i]);
        }
        for (int64_t i = 0; i < r.count; i++) {
            if (!r.given[i].is_used) {
                misfits_note(&r.misfits, MISFIT_EXTRA, r.given[i].key, NULL, NULL);
            }
        }
        misfits_report(c, origin, &r.misfits, "optimizer", true);
        hst_tensor_write(c, prepared->steps, steps, prepared->slot_count, HST_I64);
        optimizer_set_schedule(c, origin, prepared, prepared->regime.schedule);
    }
    return hst_scope_return(c, scope, prepared);
}

static void swap_tensors(hst_tensor **a, hst_tensor **b) {
    hst_tensor *first = *a;
    *a = *b;
    *b = first;
}

void optimizer_commit_load(struct optimizer *optimizer, struct optimizer *prepared) {
    optimizer->regime = prepared->regime;
    memcpy(optimizer->settings, prepared->settings,
           optimizer->group_count * sizeof *optimizer->settings);
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        struct slot old = optimizer->slots[i];
        optimizer->slots[i] = prepared->slots[i];
        prepared->slots[i] = old;
    }
    swap_tensors(&optimizer->counters, &prepared->counters);
    swap_tensors(&optimizer->steps, &prepared->steps);
    swap_tensors(&optimizer->rate_factor, &prepared->rate_factor);
}
