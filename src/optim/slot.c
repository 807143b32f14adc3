#include "optim/slot.h"

#include "autograd/leaf.h"
#include "generated/op_functions.h"
#include "optim/keys.h"
#include "optim/optim.h"
#include "optim/settings.h"

#include <halfstep/autograd.h>

static hst_dtype wide_type(const struct slot *slot) {
    return slot->parameter->array.dtype == HST_F64 ? HST_F64 : HST_F32;
}

static hst_dtype state_type(const struct optimizer *optimizer, const struct slot *slot) {
    bool is_compact = optimizer->regime.is_compact && slot->parameter->array.dtype == HST_BF16;
    return is_compact && !slot_is_table(optimizer, slot) ? HST_BF16 : wide_type(slot);
}

struct array slot_state_layout(const struct optimizer *optimizer, const struct slot *slot) {
    const struct array *parameter = &slot->parameter->array;
    struct array layout = *parameter;
    array_set_strides_like(&layout, parameter);
    if (optimizer->rule == RULE_ROWWISE_ADAGRAD) {
        layout =
            (struct array){.rank = 1, .sizes = {array_fold(parameter, 0).length}, .strides = {1}};
    }
    layout.dtype = state_type(optimizer, slot);
    return layout;
}

/* Its elements are not set. */
static hst_tensor *new_state(hst_ctx *c, const struct optimizer *optimizer,
                             const struct slot *slot) {
    struct array layout = slot_state_layout(optimizer, slot);
    return optimizer->rule == RULE_ROWWISE_ADAGRAD
               ? op_empty(c, array_sizes(&layout), layout.dtype, tensor_device(slot->parameter))
               : op_empty_like(c, slot->parameter, layout.dtype, HST_DEVICE_NONE);
}

hst_tensor *slot_fitted(hst_ctx *c, const struct optimizer *optimizer, const struct slot *slot,
                        hst_tensor *source, bool copies) {
    struct array layout = slot_state_layout(optimizer, slot);
    if (!copies && gradient_is_exclusive(source) && source->array.dtype == layout.dtype &&
        tensor_device(source) == tensor_device(slot->parameter) &&
        array_same_layout(&source->array, &layout)) {
        return scope_share(c, source);
    }
    hst_tensor *copy = new_state(c, optimizer, slot);
    return op_copy_(c, copy, source) == HST_OK ? copy : NULL;
}

static void replace(hst_ctx *c, hst_tensor **held, hst_tensor *tensor) {
    if (context_ok(c)) {
        hst_tensor *old = *held;
        *held = object_retain(tensor);
        object_release(old);
    }
}

static void restart_count(hst_ctx *c, struct optimizer *optimizer, const struct slot *slot) {
    op_fill_(c, op_select(c, optimizer->steps, 0, slot - optimizer->slots), hst_int(0));
}

static void follow_parameter(hst_ctx *c, struct optimizer *optimizer, struct slot *slot) {
    struct array layout = slot_state_layout(optimizer, slot);
    if (slot->master) {
        bool serves =
            slot_needs_master(optimizer, slot) && array_same_sizes(&slot->master->array, &layout);
        replace(c, &slot->master,
                serves ? slot_fitted(c, optimizer, slot, slot->master, false) : NULL);
    }
    bool is_resized = slot->moments[0] && !array_same_sizes(&slot->moments[0]->array, &layout);
    if (is_resized) {
        restart_count(c, optimizer, slot);
    }
    for (int i = 0; i < MAX_MOMENTS && slot->moments[i]; i++) {
        replace(c, &slot->moments[i],
                is_resized ? NULL : slot_fitted(c, optimizer, slot, slot->moments[i], false));
    }
    if (context_ok(c)) {
        slot->placement = slot->parameter->placement;
    }
}

static void make_missing(hst_ctx *c, struct optimizer *optimizer, struct slot *slot) {
    if (!slot->master && slot_needs_master(optimizer, slot)) {
        replace(c, &slot->master, slot_fitted(c, optimizer, slot, slot->parameter, true));
    }
    double settings[SETTING_COUNT];
    settings_of(optimizer, slot, settings);
    int depth = moments_needed(optimizer->rule, settings);
    /* SGD may be given momentum in mid-run, and its buffer then starts as in a first step. */
    if (optimizer->rule == RULE_SGD && depth > 0 && !slot->moments[0]) {
        restart_count(c, optimizer, slot);
    }
    for (int i = 0; i < depth; i++) {
        if (!slot->moments[i]) {
            hst_tensor *moment = new_state(c, optimizer, slot);
            op_fill_(c, moment, hst_int(0));
            replace(c, &slot->moments[i], moment);
        }
    }
}

void slot_check_compact(hst_ctx *c, const char *origin, const struct slot *slot) {
    if (slot->parameter->array.dtype == HST_F16) {
        context_fail(c, HST_ERR_TYPE, origin, "compact mode is for bf16, but \"%s\" is f16",
                     slot->name);
    }
}

static bool check_parameter(hst_ctx *c, const char *origin, const struct optimizer *optimizer,
                            const struct slot *slot) {
    if (optimizer->regime.is_compact) {
        slot_check_compact(c, origin, slot);
    }
    if (array_repeats_elements(&slot->parameter->array)) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "\"%s\" cannot be written, since several of its elements share one place in "
                     "memory",
                     slot->name);
    }
    return context_ok(c);
}

bool slot_fit(hst_ctx *c, const char *origin, struct optimizer *optimizer, struct slot *slot) {
    hst_scope scope = hst_scope_begin(c);
    if (!slot->is_fitted || slot->placement != slot->parameter->placement) {
        follow_parameter(c, optimizer, slot);
    }
    if (slot->is_started && check_parameter(c, origin, optimizer, slot)) {
        make_missing(c, optimizer, slot);
    }
    slot->is_fitted = context_ok(c);
    hst_scope_end(c, scope);
    return context_ok(c);
}

static hst_tensor *where_master_holds(hst_ctx *c, const struct slot *slot) {
    return op_eq(c, op_to(c, slot->master, slot->parameter->array.dtype), slot->parameter);
}

bool slot_master_is_current(hst_ctx *c, const struct optimizer *optimizer,
                            const struct slot *slot) {
    if (!slot->master || !slot_needs_master(optimizer, slot)) {
        return false;
    }
    hst_scope scope = hst_scope_begin(c);
    bool is_current = hst_item(c, op_all(c, where_master_holds(c, slot), NO_INTS, false)) == 1;
    hst_scope_end(c, scope);
    return is_current;
}

hst_tensor *slot_full_value(hst_ctx *c, const struct optimizer *optimizer,
                            const struct slot *slot) {
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_tensor *value = op_to_copy(c, slot->parameter, wide_type(slot), true);
    if (slot->master && slot_needs_master(optimizer, slot)) {
        value = op_contiguous(c, op_where(c, where_master_holds(c, slot), slot->master, value));
    }
    return hst_scope_return(c, scope, value);
}

/* NULL after an error. */
static struct slot *find_slot(hst_ctx *c, const char *origin, hst_optim *optim,
                              const hst_tensor *parameter, struct optimizer **owner) {
    if (!optim_accepts(c, origin, optim) || !tensor_accepts(c, origin, "parameter", parameter)) {
        return NULL;
    }
    for (int64_t i = 0; i < optim->members.count; i++) {
        *owner = optim->members.at[i];
        int64_t position = optimizer_find(*owner, parameter);
        if (position >= 0) {
            return &(*owner)->slots[position];
        }
    }
    context_fail(c, HST_ERR_NOT_FOUND, origin, "this %s is not a parameter of the optimizer",
                 describe_array(&parameter->array).text);
    return NULL;
}

hst_tensor *hst_optim_master(hst_ctx *c, hst_optim *optim, hst_tensor *parameter) {
    struct optimizer *optimizer = NULL;
    struct slot *slot = find_slot(c, __func__, optim, parameter, &optimizer);
    if (!slot) {
        return NULL;
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    slot_fit(c, __func__, optimizer, slot);
    return hst_scope_return(c, scope, slot_full_value(c, optimizer, slot));
}

hst_list *hst_optim_moments(hst_ctx *c, hst_optim *optim, hst_tensor *parameter) {
    struct optimizer *optimizer = NULL;
    struct slot *slot = find_slot(c, __func__, optim, parameter, &optimizer);
    if (!slot) {
        return NULL;
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    slot_fit(c, __func__, optimizer, slot);
    int64_t steps = 0;
    hst_tensor_read(c, op_select(c, optimizer->steps, 0, slot - optimizer->slots), &steps, 1,
                    HST_I64);
    hst_list *list = hst_list_new(c);
    if (steps > 0 && slot->moments[0]) {
        hst_list_append(c, list, "step", &(hst_value){HST_KIND_INT, .as.integer = steps});
        for (int i = 0; i < MAX_MOMENTS && slot->moments[i]; i++) {
            hst_list_append_tensor(c, list, moment_names[optimizer->rule][i],
                                   op_detach(c, slot->moments[i]));
        }
    }
    return hst_scope_return(c, scope, list);
}

/* An alias keeps the elements once hst_set_data() has let them go, and costs no copy. */
static void take_masters(hst_ctx *c, const char *origin, struct optimizer *optimizer) {
    hst_scope scope = scope_begin_bookkeeping(c, false);
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        struct slot *slot = &optimizer->slots[i];
        if (slot_fit(c, origin, optimizer, slot) && !slot_needs_master(optimizer, slot) &&
            !slot_is_table(optimizer, slot)) {
            replace(c, &slot->master, op_detach(c, slot->parameter));
        }
    }
    hst_scope_end(c, scope);
}

hst_status hst_optim_take_masters(hst_ctx *c, hst_optim *optim) {
    struct optimizers members = optim_members(c, __func__, optim);
    for (int64_t i = 0; i < members.count; i++) {
        if (!members.at[i]->regime.is_compact) {
            take_masters(c, __func__, members.at[i]);
        }
    }
    return hst_error(c);
}

static void refuse_f16(hst_ctx *c, const char *origin, const struct optimizer *optimizer) {
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        slot_check_compact(c, origin, &optimizer->slots[i]);
    }
}

static void make_compact(hst_ctx *c, struct optimizer *optimizer, uint64_t seed) {
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        replace(c, &optimizer->slots[i].master, NULL);
        optimizer->slots[i].is_fitted = false;
    }
    optimizer->regime.is_compact = true;
    optimizer->regime.seed = seed;
    optimizer->follows_rank_0 = false;
}

/* Each member gets noise of its own. Row-wise Adagrad has nothing to give up. */
hst_status hst_optim_set_compact(hst_ctx *c, hst_optim *optim, uint64_t seed) {
    struct optimizers members = optim_members(c, __func__, optim);
    for (int64_t i = 0; i < members.count; i++) {
        if (members.at[i]->rule != RULE_ROWWISE_ADAGRAD) {
            refuse_f16(c, __func__, members.at[i]);
        }
    }
    for (int64_t i = 0; i < members.count && context_ok(c); i++) {
        if (members.at[i]->rule != RULE_ROWWISE_ADAGRAD) {
            make_compact(c, members.at[i], seed + (uint64_t)i);
        }
    }
    return hst_error(c);
}
