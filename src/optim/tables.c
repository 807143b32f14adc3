#include "optim/tables.h"

#include "generated/op_functions.h"
#include "ops/sparse_tensor.h"
#include "optim/keys.h"
#include "optim/placement.h"
#include "optim/settings.h"
#include "optim/slot.h"

/* The setting that would move rows with no gradient; NULL if there is none. */
static const char *dense_setting(enum update_rule rule, const double settings[SETTING_COUNT]) {
    if (rule == RULE_SGD && settings[SETTING_MOMENTUM] != 0) {
        return setting_name(rule, SETTING_MOMENTUM);
    }
    bool decays = rule != RULE_ROWWISE_ADAGRAD && settings[SETTING_WEIGHT_DECAY] != 0;
    return decays ? setting_name(rule, SETTING_WEIGHT_DECAY) : NULL;
}

static bool check_table(hst_ctx *c, const char *origin, const struct optimizer *optimizer,
                        const struct slot *slot, const double settings[SETTING_COUNT]) {
    enum update_rule rule = optimizer->rule;
    const char *setting = dense_setting(rule, settings);
    if (rule == RULE_ADAM || rule == RULE_ADAMW) {
        context_fail(
            c, HST_ERR_UNSUPPORTED, origin,
            "the gradient of \"%s\" is sparse, but %s moves every row in every step; give "
            "the table to row-wise Adagrad, Adagrad or SGD and join the two optimizers, or "
            "make its gradient dense with sparse=false",
            slot->name, rule_names[rule]);
    } else if (setting) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin,
                     "the gradient of \"%s\" is sparse, but %s's %s moves every row in every step; "
                     "set it to 0 for this parameter, or use row-wise Adagrad",
                     slot->name, rule_names[rule], setting);
    } else if (!array_is_contiguous(&slot->parameter->array)) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "\"%s\" is updated row by row, so it must be contiguous", slot->name);
    }
    return context_ok(c) && require_kernels(c, origin, tensor_device(slot->parameter), FOR_TABLES);
}

/* A dense first step adds Adagrad's initial value to every sum itself. A sparse one reaches only
 * some rows, so it must find the value there. */
static void start_sums(hst_ctx *c, const struct optimizer *optimizer, const struct slot *slot) {
    double settings[SETTING_COUNT];
    settings_of(optimizer, slot, settings);
    double initial = settings[SETTING_INITIAL_ACCUMULATOR];
    if (optimizer->rule == RULE_ADAGRAD && initial != 0 && slot->moments[0]) {
        hst_tensor *steps = op_select(c, optimizer->steps, 0, slot - optimizer->slots);
        op_masked_fill_(c, slot->moments[0], op_eq_scalar(c, steps, hst_int(0)),
                        hst_float(slot->is_sparse ? initial : 0));
    }
}

void slot_set_sparse(hst_ctx *c, const char *origin, struct optimizer *optimizer, struct slot *slot,
                     bool is_sparse) {
    bool was_sparse = slot->is_sparse;
    slot->is_sparse = is_sparse;
    slot->is_started = true;
    slot->is_fitted = false;
    if (slot_fit(c, origin, optimizer, slot)) {
        start_sums(c, optimizer, slot);
    }
    if (!context_ok(c)) {
        slot->is_sparse = was_sparse;
        slot->is_fitted = false;
    }
}

/* A strided gradient has one entry for each row. */
static struct sparse every_row(hst_ctx *c, hst_tensor *gradient, struct ints sizes) {
    hst_tensor *rows = op_arange(c, hst_int(sizes.at[0]), HST_I64, tensor_device(gradient));
    hst_tensor *values = op_contiguous(c, op_reshape(c, gradient, sizes));
    return (struct sparse){rows, rows, NULL, values, SPARSE_COALESCED};
}

void table_gather(hst_ctx *c, const char *origin, struct optimizer *optimizer, struct slot *slot,
                  hst_tensor *gradient, struct table_step *step) {
    *step = (struct table_step){.slot = slot, .gradient = gradient};
    settings_of(optimizer, slot, step->settings);
    if (!check_table(c, origin, optimizer, slot, step->settings)) {
        return;
    }
    bool is_sparse = optimizer->rule != RULE_ROWWISE_ADAGRAD;
    if (slot->is_sparse != is_sparse ||
        !slot_is_ready(slot, moments_needed(optimizer->rule, step->settings))) {
        slot_set_sparse(c, origin, optimizer, slot, is_sparse);
    }
    struct fold fold = array_fold(&slot->parameter->array, 0);
    struct ints sizes = INTS(fold.length, fold.inner);
    step->table = op_reshape(c, slot->parameter, sizes);
    step->entries =
        tensor_is_sparse(gradient) ? sparse_sorted(c, gradient) : every_row(c, gradient, sizes);
}

void tables_check(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists) {
    for (int64_t i = 0; i < lists->table_count; i++) {
        const struct sparse *entries = &lists->tables[i].entries;
        op_measure_rows_(c, entries->values, entries->rows, entries->sources, entries->factors,
                         lists->tables[i].table->array.sizes[0], lists->scale, optimizer->found,
                         optimizer->norm);
    }
}

void tables_apply(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists) {
    const struct regime *regime = &optimizer->regime;
    for (int64_t i = 0; i < lists->table_count; i++) {
        const struct table_step *step = &lists->tables[i];
        const struct sparse *entries = &step->entries;
        hst_tensor *moment = optimizer->rule == RULE_SGD ? NULL : step->slot->moments[0];
        op_update_rows_(c, step->table, moment, entries->values, entries->rows, entries->sources,
                        entries->factors, optimizer->steps, step->slot - optimizer->slots,
                        (struct floats){step->settings, SETTING_COUNT}, optimizer->rate_factor,
                        lists->scale, optimizer->found, optimizer->norm, regime->max_norm,
                        regime->max_value, optimizer->counters, (int64_t)regime->seed,
                        !regime->rounds_to_nearest);
    }
}
