#include "optim/optimizer.h"

#include "autograd/leaf.h"
#include "autograd/record.h"
#include "core/list.h"
#include "dispatch/conventions.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void drop_slots_from(struct optimizer *optimizer, int64_t first) {
    while (optimizer->slot_count > first) {
        struct slot *slot = &optimizer->slots[--optimizer->slot_count];
        free(slot->name);
        object_release(slot->parameter);
        object_release(slot->master);
        object_release(slot->step);
        for (int moment = 0; moment < MAX_MOMENTS; moment++) {
            object_release(slot->moments[moment]);
        }
    }
}

static void destroy_optimizer(void *object) {
    struct optimizer *optimizer = object;
    drop_slots_from(optimizer, 0);
    free(optimizer->slots);
    free(optimizer->settings);
    object_release(optimizer->found);
    object_release(optimizer->counters);
    object_release(optimizer->rate_factor);
}

static struct object_class optimizer_class = {.name = "state of an optimizer",
                                              .size = sizeof(struct optimizer),
                                              .destroy = destroy_optimizer};

static void add_slot(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                     const hst_list *parameters, int64_t index) {
    char position[24];
    snprintf(position, sizeof position, "%" PRId64, optimizer->slot_count);
    const char *name = parameters->entries[index].name ? parameters->entries[index].name : position;
    hst_tensor *tensor = list_tensor_at(parameters, index);
    if (!tensor || !dtype_is_float(tensor->array.dtype)) {
        context_fail(c, HST_ERR_TYPE, origin, "the parameter \"%s\" is not a floating tensor",
                     name);
        return;
    }
    if (!tensor->is_leaf && tensor_requires_grad(tensor)) {
        context_fail(c, HST_ERR_GRADIENT, origin,
                     "the parameter \"%s\" is the recorded result of %s, not a leaf", name,
                     tensor->object.origin);
    }
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        if (optimizer->slots[i].parameter == tensor) {
            context_fail(c, HST_ERR_ARGUMENT, origin,
                         "\"%s\" and \"%s\" are one parameter, listed twice",
                         optimizer->slots[i].name, name);
        }
    }
    char *copy = context_copy_text(c, origin, name);
    if (copy) {
        optimizer->slots[optimizer->slot_count++] = (struct slot){
            .name = copy, .group = optimizer->group_count, .parameter = object_retain(tensor)};
    }
}

bool optimizer_add_group(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                         const hst_list *parameters) {
    int64_t first = optimizer->slot_count;
    context_reserve(c, origin, &optimizer->settings, &optimizer->group_capacity,
                    optimizer->group_count + 1, sizeof *optimizer->settings);
    context_reserve(c, origin, &optimizer->slots, &optimizer->slot_capacity,
                    first + parameters->count, sizeof *optimizer->slots);
    for (int64_t i = 0; i < parameters->count && context_ok(c); i++) {
        add_slot(c, origin, optimizer, parameters, i);
    }
    if (!context_ok(c)) {
        drop_slots_from(optimizer, first);
        return false;
    }
    memcpy(optimizer->settings[optimizer->group_count++], optimizer->defaults,
           sizeof optimizer->defaults);
    return true;
}

static void fill_optimizer(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                           const hst_list *parameters) {
    if (optimizer_add_group(c, origin, optimizer, parameters)) {
        hst_device device = tensor_device(optimizer->slots[0].parameter);
        optimizer->found = object_retain(op_zeros(c, EMPTY_INTS, HST_F32, device));
        optimizer->counters = object_retain(op_zeros(c, INTS(STEP_COUNTER_COUNT), HST_I64, device));
        optimizer->rate_factor = object_retain(op_full(c, EMPTY_INTS, hst_int(1), HST_F64, device));
    }
}

hst_optim *optim_new(hst_ctx *c, const char *origin, enum update_rule rule, hst_list *parameters,
                     const double settings[SETTING_COUNT]) {
    if (!context_accepts(c, origin, "parameters", parameters, &list_class) ||
        !settings_check(c, origin, rule, settings)) {
        return NULL;
    }
    if (parameters->count == 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the list of parameters is empty");
    }
    hst_scope scope = hst_scope_begin(c);
    hst_optim *optim = scope_adopt(c, object_new(c, &optim_class, origin));
    struct optimizer *optimizer = object_new(c, &optimizer_class, origin);
    if (optim && optimizer) {
        optim->optimizer = optimizer;
        optimizer->rule = rule;
        memcpy(optimizer->defaults, settings, sizeof optimizer->defaults);
        fill_optimizer(c, origin, optimizer, parameters);
    }
    return hst_scope_return(c, scope, optim);
}

static void prepare_state(hst_ctx *c, const struct optimizer *optimizer, struct slot *slot) {
    hst_tensor *parameter = slot->parameter;
    hst_dtype wide = parameter->array.dtype == HST_F64 ? HST_F64 : HST_F32;
    if (!slot->master) {
        slot->master = object_retain(op_to(c, parameter, wide));
    }
    int moment_count = moments_needed(optimizer->rule, optimizer->settings[slot->group]);
    for (int moment = 0; moment < moment_count; moment++) {
        if (!slot->moments[moment]) {
            slot->moments[moment] = object_retain(
                op_zeros(c, array_sizes(&parameter->array), wide, tensor_device(parameter)));
        }
    }
    if (!slot->step) {
        slot->step = object_retain(op_zeros(c, EMPTY_INTS, HST_I64, tensor_device(parameter)));
    }
}

/* After hst_set_data() the master is made afresh, and so are moments that no longer fit. */
static void follow_placement(struct slot *slot) {
    const struct array *array = &slot->parameter->array;
    if (slot->placement == slot->parameter->placement) {
        return;
    }
    slot->placement = slot->parameter->placement;
    object_release(slot->master);
    slot->master = NULL;
    for (int i = 0; i < MAX_MOMENTS; i++) {
        const struct array *moment = slot->moments[i] ? &slot->moments[i]->array : NULL;
        if (moment && (!array_same_sizes(moment, array) ||
                       (moment->dtype == HST_F64) != (array->dtype == HST_F64))) {
            object_release(slot->moments[i]);
            object_release(slot->step);
            slot->moments[i] = slot->step = NULL;
        }
    }
}

/* A master takes up what someone else has written to its weight. This holds for a weight with no
 * gradient too, since it may share a storage, and so a version, with one that the step writes. */
static void refresh_master(hst_ctx *c, struct slot *slot) {
    uint64_t version = storage_version(slot->parameter->storage);
    if (slot->master && slot->master != slot->parameter && slot->version != version) {
        op_copy_(c, slot->master, slot->parameter);
    }
    if (context_ok(c)) {
        slot->version = version;
    }
}

static hst_tensor *gradient_of(const struct slot *slot) {
    const struct leaf *leaf = leaf_of(slot->parameter);
    return leaf ? leaf->gradient : NULL;
}

bool optimizer_gather(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                      struct step_lists *lists) {
    struct tensors *each_list[] = {&lists->parameters, &lists->gradients,  &lists->masters,
                                   &lists->steps,      &lists->moments[0], &lists->moments[1]};
    int64_t capacity = optimizer->slot_count;
    hst_tensor **table = scope_allocate(c, origin, COUNT_OF(each_list) * capacity, sizeof(void *));
    int64_t *groups = scope_allocate(c, origin, capacity, sizeof *groups);
    int64_t count = 0;
    for (int64_t i = 0; table && groups && i < capacity && context_ok(c); i++) {
        struct slot *slot = &optimizer->slots[i];
        follow_placement(slot);
        refresh_master(c, slot);
        if (leaf_of(slot->parameter) && leaf_of(slot->parameter)->is_spoiled) {
            context_fail(c, HST_ERR_STATE, origin,
                         "a backward failed, so the gradient of \"%s\" may be partial; clear the "
                         "gradients first",
                         slot->name);
        } else if (gradient_of(slot)) {
            prepare_state(c, optimizer, slot);
            hst_tensor *entries[] = {slot->parameter, gradient_of(slot), slot->master,
                                     slot->step,      slot->moments[0],  slot->moments[1]};
            for (int list = 0; list < COUNT_OF(entries); list++) {
                table[list * capacity + count] = entries[list] ? entries[list] : slot->master;
            }
            groups[count++] = slot->group;
        }
    }
    for (int list = 0; table && list < COUNT_OF(each_list); list++) {
        *each_list[list] = (struct tensors){table + list * capacity, count};
    }
    lists->groups = (struct ints){groups, count};
    return table && context_ok(c);
}

void optimizer_apply(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists,
                     hst_tensor *scale) {
    struct floats settings = {optimizer->settings[0], optimizer->group_count * SETTING_COUNT};
    op_fused_update_(c, optimizer->rule, lists->parameters, lists->gradients, lists->masters,
                     lists->moments[0], lists->moments[1], lists->steps, optimizer->rate_factor,
                     scale, optimizer->found, lists->groups, settings);
    op_advance_schedule_(c, optimizer->counters, optimizer->rate_factor, optimizer->found,
                         optimizer->warmup_steps, optimizer->total_steps, optimizer->final_factor);
    for (int64_t i = 0; i < optimizer->slot_count && context_ok(c); i++) {
        struct slot *slot = &optimizer->slots[i];
        slot->version = storage_version(slot->parameter->storage);
    }
}

void optimizer_step(hst_ctx *c, struct optimizer *optimizer) {
    static const char origin[] = "hst_optim_step";
    struct step_lists lists;
    if (!optimizer_gather(c, origin, optimizer, &lists)) {
        return;
    }
    op_fill_(c, optimizer->found, hst_int(0));
    op_find_non_finite(c, lists.gradients, NULL, optimizer->found);
    /* Only a caller who listens for warnings pays for reading the flag. */
    bool warns = c->warn && hst_item(c, optimizer->found) != 0;
    optimizer_apply(c, optimizer, &lists, NULL);
    if (warns && context_ok(c)) {
        context_warn(c, origin, "a gradient is infinite or NaN, so the step was skipped");
    }
}

void optimizer_backward(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                        hst_tensor *loss, double weight) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor **leaves = scope_allocate(c, origin, optimizer->slot_count, sizeof(void *));
    hst_backward_options options = {.size = sizeof options, .inputs = leaves};
    for (int64_t i = 0; leaves && i < optimizer->slot_count; i++) {
        if (optimizer->slots[i].parameter->is_leaf) {
            leaves[options.inputs_count++] = optimizer->slots[i].parameter;
        }
    }
    if (context_ok(c)) {
        options.gradient = op_full(c, array_sizes(&loss->array), hst_float(weight),
                                   loss->array.dtype, tensor_device(loss));
    }
    hst_backward_with(c, loss, &options);
    hst_scope_end(c, scope);
}

void optimizer_clear_gradients(struct optimizer *optimizer) {
    optimizer->clearings++;
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        struct leaf *leaf = leaf_of(optimizer->slots[i].parameter);
        if (leaf) {
            leaf_set_gradient(leaf, NULL);
        }
    }
}
