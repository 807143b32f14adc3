/* An optimizer's parameters, in groups. */
#include "optim/optimizer.h"

#include "autograd/leaf.h"
#include "autograd/record.h"
#include "core/list.h"
#include "generated/op_functions.h"
#include "optim/optim.h"
#include "optim/settings.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The parameter's bucket, or the empty one where it belongs. */
static int64_t *bucket_of(const struct optimizer *optimizer, const hst_tensor *parameter) {
    for (uint64_t probe = (uintptr_t)parameter * UINT64_C(0x9E3779B97F4A7C15) >> 32;; probe++) {
        int64_t *bucket = &optimizer->buckets[probe % (uint64_t)optimizer->bucket_count];
        if (*bucket == 0 || optimizer->slots[*bucket - 1].parameter == parameter) {
            return bucket;
        }
    }
}

int64_t optimizer_find(const struct optimizer *optimizer, const hst_tensor *parameter) {
    return *bucket_of(optimizer, parameter) - 1;
}

static bool reserve(hst_ctx *c, const char *origin, struct optimizer *optimizer, int64_t groups,
                    int64_t slots) {
    context_reserve(c, origin, &optimizer->settings, &optimizer->group_capacity, groups,
                    sizeof *optimizer->settings);
    context_reserve(c, origin, &optimizer->slots, &optimizer->slot_capacity, slots,
                    sizeof *optimizer->slots);
    int64_t bucket_count = 2 * optimizer->slot_capacity + 1;
    int64_t *buckets = NULL;
    if (context_ok(c) && optimizer->bucket_count < bucket_count &&
        (buckets = context_allocate(c, origin, bucket_count, sizeof *buckets))) {
        free(optimizer->buckets);
        optimizer->buckets = buckets;
        optimizer->bucket_count = bucket_count;
        for (int64_t i = 0; i < optimizer->slot_count; i++) {
            *bucket_of(optimizer, optimizer->slots[i].parameter) = i + 1;
        }
    }
    return context_ok(c);
}

/* The newest go first, so that emptying a bucket breaks no other's chain of probes. */
static void drop_slots_from(struct optimizer *optimizer, int64_t first) {
    while (optimizer->slot_count > first) {
        struct slot *slot = &optimizer->slots[--optimizer->slot_count];
        *bucket_of(optimizer, slot->parameter) = 0;
        free(slot->name);
        object_release(slot->parameter);
        object_release(slot->master);
        for (int moment = 0; moment < MAX_MOMENTS; moment++) {
            object_release(slot->moments[moment]);
        }
    }
}

static void destroy_optimizer(void *object) {
    struct optimizer *optimizer = object;
    drop_slots_from(optimizer, 0);
    free(optimizer->slots);
    free(optimizer->buckets);
    free(optimizer->settings);
    object_release(optimizer->found);
    object_release(optimizer->norm);
    object_release(optimizer->counters);
    object_release(optimizer->steps);
    object_release(optimizer->rate_factor);
}

static struct object_class optimizer_class = {.name = "state of an optimizer",
                                              .size = sizeof(struct optimizer),
                                              .destroy = destroy_optimizer};

static void add_slot(hst_ctx *c, const char *origin, struct optimizer *optimizer, const char *name,
                     hst_tensor *parameter, int64_t group) {
    int64_t *bucket = bucket_of(optimizer, parameter);
    if (*bucket != 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "\"%s\" and \"%s\" are one parameter, listed twice",
                     optimizer->slots[*bucket - 1].name, name);
    }
    char *copy = context_copy_text(c, origin, name);
    if (copy) {
        optimizer->slots[optimizer->slot_count] =
            (struct slot){.name = copy, .group = group, .parameter = object_retain(parameter)};
        *bucket = ++optimizer->slot_count;
    }
}

static void add_parameter(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                          const hst_list *parameters, int64_t index) {
    char position[24];
    snprintf(position, sizeof position, "%" PRId64, optimizer->slot_count);
    const char *name = parameters->entries[index].name ? parameters->entries[index].name : position;
    hst_tensor *tensor = list_tensor_at(parameters, index);
    if (!tensor || !dtype_is_float(tensor->array.dtype)) {
        context_fail(c, HST_ERR_TYPE, origin, "the parameter \"%s\" is not a floating tensor",
                     name);
    } else if (tensor_is_sparse(tensor)) {
        tensor_refuse_sparse(c, origin, name, tensor);
    } else if (!tensor->is_leaf && tensor_requires_grad(tensor)) {
        context_fail(c, HST_ERR_GRADIENT, origin,
                     "the parameter \"%s\" is the recorded result of %s, not a leaf", name,
                     tensor->object.origin);
    } else {
        add_slot(c, origin, optimizer, name, tensor, optimizer->group_count);
    }
}

/* Adds a group with the default settings, or else nothing. */
static bool add_group(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                      const hst_list *parameters) {
    int64_t first = optimizer->slot_count;
    reserve(c, origin, optimizer, optimizer->group_count + 1, first + parameters->count);
    for (int64_t i = 0; i < parameters->count && context_ok(c); i++) {
        add_parameter(c, origin, optimizer, parameters, i);
    }
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *steps = NULL;
    if (context_ok(c)) {
        steps = op_zeros(c, INTS(optimizer->slot_count), HST_I64,
                         first > 0 ? tensor_device(optimizer->steps) : HST_CPU);
    }
    if (first > 0) {
        op_copy_(c, op_narrow(c, steps, 0, 0, first), optimizer->steps);
    }
    if (context_ok(c)) {
        object_release(optimizer->steps);
        optimizer->steps = object_retain(steps);
        memcpy(optimizer->settings[optimizer->group_count++], optimizer->defaults,
               sizeof optimizer->defaults);
    } else {
        drop_slots_from(optimizer, first);
    }
    hst_scope_end(c, scope);
    return context_ok(c);
}

int64_t hst_optim_add_group(hst_ctx *c, hst_optim *optim, hst_list *parameters) {
    if (!optim_accepts(c, __func__, optim) ||
        !context_accepts(c, __func__, "parameters", parameters, &list_class)) {
        return -1;
    }
    struct optimizers earlier = {optim->members.at, optim->members.count - 1};
    for (int64_t i = 0; i < parameters->count; i++) {
        optimizers_lack(c, __func__, earlier, list_tensor_at(parameters, i));
    }
    if (!context_ok(c) || !add_group(c, __func__, optim->members.at[earlier.count], parameters)) {
        return -1;
    }
    int64_t group_count = 0;
    for (int64_t i = 0; i < optim->members.count; i++) {
        group_count += optim->members.at[i]->group_count;
    }
    return group_count - 1;
}

static struct optimizer *optimizer_new(hst_ctx *c, const char *origin, enum update_rule rule,
                                       const double defaults[SETTING_COUNT]) {
    struct optimizer *optimizer = scope_adopt(c, object_new(c, &optimizer_class, origin));
    if (!optimizer) {
        return NULL;
    }
    optimizer->rule = rule;
    optimizer->regime =
        (struct regime){.max_norm = INFINITY, .max_value = INFINITY, .skips_non_finite = true};
    memcpy(optimizer->defaults, defaults, sizeof optimizer->defaults);
    optimizer->found = object_retain(op_zeros(c, EMPTY_INTS, HST_F32, HST_CPU));
    optimizer->norm = object_retain(op_full(c, EMPTY_INTS, hst_float(NAN), HST_F64, HST_CPU));
    optimizer->counters = object_retain(op_zeros(c, INTS(STEP_COUNTER_COUNT), HST_I64, HST_CPU));
    optimizer->rate_factor = object_retain(op_full(c, EMPTY_INTS, hst_int(1), HST_F64, HST_CPU));
    return context_ok(c) ? optimizer : NULL;
}

hst_optim *optim_new(hst_ctx *c, const char *origin, enum update_rule rule, hst_list *parameters,
                     const double settings[SETTING_COUNT]) {
    if (!context_accepts(c, origin, "parameters", parameters, &list_class) ||
        !settings_check(c, origin, rule, settings)) {
        return NULL;
    }
    if (parameters->count == 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the list of parameters is empty");
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    struct optimizer *optimizer = optimizer_new(c, origin, rule, settings);
    if (optimizer) {
        add_group(c, origin, optimizer, parameters);
    }
    return hst_scope_return(c, scope, optim_over(c, origin, (struct optimizers){&optimizer, 1}));
}

struct optimizer *optimizer_blank_like(hst_ctx *c, const char *origin,
                                       const struct optimizer *model) {
    struct optimizer *blank = optimizer_new(c, origin, model->rule, model->defaults);
    if (!blank || !reserve(c, origin, blank, model->group_count, model->slot_count)) {
        return NULL;
    }
    blank->group_count = model->group_count;
    memcpy(blank->settings, model->settings, model->group_count * sizeof *model->settings);
    for (const struct slot *slot = model->slots; slot < model->slots + model->slot_count; slot++) {
        add_slot(c, origin, blank, slot->name, slot->parameter, slot->group);
    }
    blank->steps = object_retain(op_zeros(c, INTS(model->slot_count), HST_I64, HST_CPU));
    return context_ok(c) ? blank : NULL;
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
