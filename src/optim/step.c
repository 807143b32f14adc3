/* The stages of a step, and what can be asked about it afterwards. */
#include "autograd/leaf.h"
#include "autograd/watch.h"
#include "core/weight_copy.h"
#include "generated/op_functions.h"
#include "optim/optim.h"
#include "optim/placement.h"
#include "optim/settings.h"
#include "optim/slot.h"
#include "optim/tables.h"

#include <halfstep/device.h>

#include <math.h>
#include <string.h>

/* The lists of a step while they are filled, each with room for every slot. */
struct gathering {
    hst_tensor **parameters, **gradients, **masters, **moments;
    int64_t *positions, *rows;
    double (*settings)[SETTING_COUNT];
    int64_t count, row_count;
    int depth; /* the most moments that any parameter needs */
    bool has_masters;
    struct table_step *tables; /* NULL until the first */
    int64_t table_count;
};

static bool begin_gathering(hst_ctx *c, const char *origin, const struct optimizer *optimizer,
                            struct gathering *g) {
    int64_t room = optimizer->slot_count;
    hst_tensor **tensors = scope_allocate(c, origin, (3 + MAX_MOMENTS) * room, sizeof(void *));
    int64_t *numbers = scope_allocate(c, origin, 2 * room, sizeof *numbers);
    void *settings =
        scope_allocate(c, origin, optimizer->group_count + room, sizeof *optimizer->settings);
    if (!tensors || !numbers || !settings) {
        return false;
    }
    memcpy(settings, optimizer->settings, optimizer->group_count * sizeof *optimizer->settings);
    *g = (struct gathering){.parameters = tensors,
                            .gradients = tensors + room,
                            .masters = tensors + 2 * room,
                            .moments = tensors + 3 * room,
                            .positions = numbers,
                            .rows = numbers + room,
                            .settings = settings,
                            .row_count = optimizer->group_count};
    return true;
}

/* A step walks its tensors' descriptions several times, and since the last step they have left the
 * cache. Asking for all of them now lets the misses overlap. */
static void prefetch_description(const hst_tensor *tensor) {
    if (tensor) {
        __builtin_prefetch(tensor);
        __builtin_prefetch(tensor->array.sizes);
        __builtin_prefetch(tensor->array.strides);
        __builtin_prefetch(&tensor->storage);
    }
}

static void gather_slot(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                        struct slot *slot, hst_tensor *gradient, struct gathering *g) {
    int64_t row = slot->group;
    if (slot->own.chosen) {
        row = g->row_count++;
        settings_of(optimizer, slot, g->settings[row]);
    }
    int depth = moments_needed(optimizer->rule, g->settings[row]);
    if (slot->is_sparse) {
        slot_set_sparse(c, origin, optimizer, slot, false);
    } else if (!slot_is_ready(slot, depth)) {
        slot->is_started = true;
        slot_fit(c, origin, optimizer, slot);
    }
    prefetch_description(gradient);
    prefetch_description(slot->master);
    for (int k = 0; k < depth; k++) {
        prefetch_description(slot->moments[k]);
    }
    bool has_master = slot_needs_master(optimizer, slot);
    g->parameters[g->count] = slot->parameter;
    g->gradients[g->count] = gradient;
    g->masters[g->count] = has_master ? slot->master : slot->parameter;
    g->positions[g->count] = slot - optimizer->slots;
    g->rows[g->count++] = row;
    g->depth = depth > g->depth ? depth : g->depth;
    g->has_masters = g->has_masters || has_master;
}

static void gather_table(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                         struct slot *slot, hst_tensor *gradient, struct gathering *g) {
    if (!g->tables) {
        g->tables = scope_allocate(c, origin, optimizer->slot_count, sizeof *g->tables);
    }
    if (g->tables) {
        table_gather(c, origin, optimizer, slot, gradient, &g->tables[g->table_count++]);
    }
}

static void check_compact(hst_ctx *c, const char *origin, const struct optimizer *optimizer) {
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        if (dtype_is_low(optimizer->slots[i].parameter->array.dtype)) {
            return;
        }
    }
    context_fail(c, HST_ERR_TYPE, origin,
                 "the optimizer is in compact mode, but has no bf16 parameter; convert them first");
}

/* The ops walk a parameter and its gradient as flat arrays, so the rare one with gaps, or with
 * another order than its parameter's, is replaced by a copy. `models` may be `tensors`. */
static struct tensors laid_out_like(hst_ctx *c, struct tensors tensors, struct tensors models) {
    hst_tensor **copies = NULL;
    for (int64_t i = 0; i < tensors.count && context_ok(c); i++) {
        const struct array *array = &tensors.at[i]->array;
        if (tensors.at == models.at ? array_is_dense(array)
                                    : array_same_layout(array, &models.at[i]->array)) {
            continue;
        }
        if (!copies && (copies = scope_allocate(c, "step", tensors.count, sizeof(void *)))) {
            memcpy(copies, tensors.at, tensors.count * sizeof(void *));
        }
        if (copies) {
            copies[i] = op_empty_like(c, models.at[i], array->dtype, HST_DEVICE_NONE);
            op_copy_(c, copies[i], tensors.at[i]);
        }
    }
    return copies ? (struct tensors){copies, tensors.count} : tensors;
}

/* The list is empty if no parameter has a copy. Otherwise one that has none stands in for it. */
static struct tensors gather_copies(hst_ctx *c, const char *origin,
                                    const struct step_lists *lists) {
    hst_tensor **copies = NULL;
    int64_t count = lists->parameters.count;
    for (int64_t i = 0; i < count && context_ok(c); i++) {
        hst_tensor *copy = weight_copy_to_write(c, origin, lists->parameters.at[i]);
        if (copy == lists->parameters.at[i]) {
            continue;
        }
        if (!copies && (copies = scope_allocate(c, origin, count, sizeof(void *)))) {
            memcpy(copies, lists->flat_parameters.at, count * sizeof(void *));
        }
        if (copies) {
            copies[i] = copy;
        }
    }
    return (struct tensors){copies, copies ? count : 0};
}

/* A 16-bit parameter's update depends on its master or on the seed of its rounding too. A replica
 * knows of neither, and ranks that differed in them would drift apart. */
static void follow_rank_0(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                          struct watch *watch) {
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_tensor **tensors = scope_allocate(c, origin, optimizer->slot_count + 1, sizeof(void *));
    hst_tensor *seed = hst_tensor_from(c, &optimizer->regime.seed, 1, HST_I64, NULL, 0);
    if (tensors && seed) {
        int64_t count = 0;
        tensors[count++] = seed;
        for (int64_t i = 0; i < optimizer->slot_count; i++) {
            const struct slot *slot = &optimizer->slots[i];
            const struct leaf *leaf = leaf_of(slot->parameter);
            if (leaf && leaf->watch && slot->master && slot_needs_master(optimizer, slot)) {
                tensors[count++] = slot->master;
            }
        }
        watch->class->share(c, watch, (struct tensors){tensors, count});
        optimizer->follows_rank_0 =
            hst_tensor_read(c, seed, &optimizer->regime.seed, 1, HST_I64) == HST_OK;
    }
    hst_scope_end(c, scope);
}

bool optimizer_gather(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                      hst_tensor *scale, struct step_lists *lists) {
    optimizer_place(c, origin, optimizer);
    hst_device device = tensor_device(optimizer->found);
    if (optimizer->regime.is_compact) {
        check_compact(c, origin, optimizer);
    }
    struct gathering g;
    if (!begin_gathering(c, origin, optimizer, &g)) {
        return false;
    }
    struct watch *watch = NULL;
    for (int64_t i = 0; i < optimizer->slot_count && context_ok(c); i++) {
        struct slot *slot = &optimizer->slots[i];
        const struct leaf *leaf = leaf_of(slot->parameter);
        if (leaf && leaf->watch && dtype_is_low(slot->parameter->array.dtype)) {
            watch = leaf->watch;
        }
        if (leaf && leaf->is_spoiled) {
            context_fail(c, HST_ERR_STATE, origin,
                         "a backward failed, so the gradient of \"%s\" may be partial; clear the "
                         "gradients first",
                         slot->name);
        } else if (leaf && leaf->gradient && tensor_device(slot->parameter) != device) {
            context_fail(
                c, HST_ERR_ARGUMENT, origin,
                "\"%s\" is on %s, but an earlier parameter is on %s; make an optimizer for "
                "each device, and join them",
                slot->name, hst_device_name(tensor_device(slot->parameter)),
                hst_device_name(device));
        } else if (leaf && leaf->gradient &&
                   !array_same_sizes(&leaf->gradient->array, &slot->parameter->array)) {
            context_fail(c, HST_ERR_SHAPE, origin, "\"%s\" is %s, but its gradient has become %s",
                         slot->name, describe_array(&slot->parameter->array).text,
                         describe_array(&leaf->gradient->array).text);
        } else if (leaf && leaf->gradient && goes_by_rows(optimizer, leaf->gradient)) {
            gather_table(c, origin, optimizer, slot, leaf->gradient, &g);
        } else if (leaf && leaf->gradient) {
            gather_slot(c, origin, optimizer, slot, leaf->gradient, &g);
        }
    }
    if (watch && !optimizer->follows_rank_0) {
        follow_rank_0(c, origin, optimizer, watch);
    }
    for (int64_t i = 0; i < g.count; i++) {
        const struct slot *slot = &optimizer->slots[g.positions[i]];
        for (int k = 0; k < g.depth; k++) {
            g.moments[k * g.count + i] = slot->moments[k] ? slot->moments[k] : slot->parameter;
        }
    }
    *lists = (struct step_lists){.parameters = {g.parameters, g.count},
                                 .gradients = {g.gradients, g.count},
                                 .masters = {g.masters, g.has_masters ? g.count : 0},
                                 .moments = {g.moments, g.depth * g.count},
                                 .positions = {g.positions, g.count},
                                 .rows = {g.rows, g.count},
                                 .settings = {g.settings[0], g.row_count * SETTING_COUNT},
                                 .scale = placed_on(c, scale, device),
                                 .tables = g.tables,
                                 .table_count = g.table_count};
    lists->flat_parameters = laid_out_like(c, lists->parameters, lists->parameters);
    lists->flat_gradients = laid_out_like(c, lists->gradients, lists->flat_parameters);
    if (device != HST_CPU) {
        lists->copies = gather_copies(c, origin, lists);
    }
    return context_ok(c);
}

void optimizer_check(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists) {
    op_measure_gradients_(c, lists->flat_gradients, lists->scale, optimizer->found,
                          optimizer->norm);
    tables_check(c, optimizer, lists);
}

void optimizer_share_verdict(hst_ctx *c, struct optimizer *const *optimizers, int64_t count) {
    hst_tensor **norms = count > 1 ? scope_allocate(c, "step", count, sizeof(void *)) : NULL;
    if (!norms) {
        return;
    }
    hst_tensor *found = optimizers[0]->found;
    hst_device device = tensor_device(found);
    for (int64_t i = 0; i < count; i++) {
        found = op_maximum(c, found, placed_on(c, optimizers[i]->found, device));
        norms[i] = placed_on(c, optimizers[i]->norm, device);
    }
    hst_tensor *norm = op_clone(c, norms[0]);
    op_measure_gradients_(c, (struct tensors){norms, count}, NULL, op_clone(c, found), norm);
    for (int64_t i = 0; i < count; i++) {
        op_copy_(c, optimizers[i]->found, found);
        op_copy_(c, optimizers[i]->norm, norm);
    }
}

/* A step that is skipped, or halted by a fault, writes neither weights nor copies. So a copy is
 * right after every step if it is right before it. */
static void update(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists) {
    const struct regime *regime = &optimizer->regime;
    struct tensors parameters = lists->flat_parameters;
    struct tensors copies = lists->copies;
    for (int64_t i = 0; i < copies.count; i++) {
        if (copies.at[i] != parameters.at[i] &&
            !weight_copy_is_current(parameters.at[i], copies.at[i]->array.dtype)) {
            weight_copy_void(parameters.at[i]);
            op_copy_(c, copies.at[i], parameters.at[i]);
        }
    }
    op_fused_update_(c, optimizer->rule, parameters, lists->flat_gradients, lists->masters,
                     lists->moments, optimizer->steps, lists->positions, lists->rows,
                     lists->settings, optimizer->rate_factor, lists->scale, optimizer->found,
                     optimizer->norm, regime->max_norm, regime->max_value, optimizer->counters,
                     (int64_t)regime->seed, copies);
    for (int64_t i = 0; i < copies.count && context_ok(c); i++) {
        if (copies.at[i] != parameters.at[i]) {
            weight_copy_stamp(parameters.at[i], copies.at[i]->array.dtype);
        }
    }
}

void optimizer_apply(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists,
                     bool warns) {
    const struct regime *regime = &optimizer->regime;
    struct tensors parameters = lists->flat_parameters;
    if (optimizer->rule != RULE_ROWWISE_ADAGRAD) {
        update(c, optimizer, lists);
    }
    for (int64_t i = 0; parameters.at != lists->parameters.at && i < parameters.count; i++) {
        if (parameters.at[i] != lists->parameters.at[i]) {
            op_copy_(c, lists->parameters.at[i], parameters.at[i]);
        }
    }
    tables_apply(c, optimizer, lists);
    op_count_step_(c, optimizer->counters, optimizer->found, warns);
    optimizer_follow_schedule(c, optimizer, regime->schedule);
}

void optimizer_check_unscaled(hst_ctx *c, struct optimizer *optimizer,
                              const struct step_lists *lists) {
    op_fill_(c, optimizer->found, hst_int(0));
    optimizer_check(c, optimizer, lists);
    if (!optimizer->regime.skips_non_finite) {
        op_fill_(c, optimizer->found, hst_int(0));
    }
}

static int64_t read_counter(hst_ctx *c, const char *origin, hst_optim *optim, int counter) {
    int64_t counters[STEP_COUNTER_COUNT];
    bool is_read = optim_accepts(c, origin, optim) &&
                   hst_tensor_read(c, optim->members.at[0]->counters, counters, STEP_COUNTER_COUNT,
                                   HST_I64) == HST_OK;
    return is_read ? counters[counter] : -1;
}

int64_t hst_optim_applied_steps(hst_ctx *c, hst_optim *optim) {
    return read_counter(c, __func__, optim, STEPS_APPLIED);
}

int64_t hst_optim_skipped_steps(hst_ctx *c, hst_optim *optim) {
    return read_counter(c, __func__, optim, STEPS_SKIPPED);
}

bool hst_optim_was_applied(hst_ctx *c, hst_optim *optim) {
    return read_counter(c, __func__, optim, LAST_STEP_WAS_APPLIED) == 1;
}

double hst_optim_grad_norm(hst_ctx *c, hst_optim *optim) {
    return optim_accepts(c, __func__, optim) ? hst_item(c, optim->members.at[0]->norm) : NAN;
}
