/* The exchange of a replica's gradients, while backward runs and after. */
#include "autograd/leaf.h"
#include "autograd/streams.h"
#include "distributed/replica.h"
#include "generated/op_functions.h"

#include <halfstep/sparse.h>

#include <inttypes.h>

static hst_tensor *own_gradient(const hst_replica *replica, const struct traveller *traveller) {
    return replica->count > 0 ? leaf_of(traveller->parameter)->gradient : NULL;
}

/* Buckets */

/* A leaf that the pass does not reach, such as an unused parameter, is whole from the start. */
static bool is_whole(hst_ctx *c, const hst_replica *replica, const struct traveller *traveller) {
    struct leaf *leaf = leaf_of(traveller->parameter);
    const struct task *task = replica->plan ? plan_find(replica->plan, &leaf->node) : NULL;
    if (task && task->has_gradient && task->is_done && leaf->gradient) {
        gradient_hand_over(c, leaf->gradient, task->streams, c->modes.streams);
    }
    return !task || task->is_done || (task->waiting == 0 && !task->has_gradient);
}

static void greet_if_whole(hst_ctx *c, hst_replica *replica, const struct bucket *bucket) {
    while (replica->whole_count < bucket->count &&
           is_whole(c, replica, &bucket->travellers[replica->whole_count])) {
        replica->whole_count++;
    }
    if (replica->whole_count < bucket->count) {
        return;
    }
    struct greeting own = {PURPOSE_GRADIENTS, bucket_fingerprint(replica, bucket),
                           .numbers = {replica->count}};
    for (int64_t i = 0; i < bucket->count; i++) {
        const hst_tensor *gradient = own_gradient(replica, &bucket->travellers[i]);
        if (gradient) {
            own.marks[i] = tensor_is_sparse(gradient) ? HOLDS_SPARSE : HOLDS_DENSE;
        }
    }
    if (group_start_greeting(c, replica->group, &own)) {
        replica->phase = EXCHANGE_GREETS;
    }
}

/* Returns the count of elements that travel as dense ones. */
static int64_t read_greetings(hst_replica *replica, const struct bucket *bucket) {
    const hst_group *group = replica->group;
    double total = 0;
    for (int64_t rank = 0; rank < group->size; rank++) {
        total += group->greetings[rank].numbers[0];
    }
    for (int64_t rank = 0; rank < group->size; rank++) {
        replica->factors[rank] = replica->sums ? 1 : group->greetings[rank].numbers[0] / total;
    }
    int64_t count = 0;
    for (int64_t i = 0; i < bucket->count; i++) {
        struct traveller *traveller = &bucket->travellers[i];
        for (int64_t rank = 0; rank < group->size; rank++) {
            traveller->holding =
                (enum holding)max_i64(traveller->holding, group->greetings[rank].marks[i]);
        }
        count += traveller->holding == HOLDS_DENSE ? array_count(&traveller->parameter->array) : 0;
    }
    return count;
}

static void pack(hst_ctx *c, hst_replica *replica, const struct bucket *bucket, int64_t count) {
    struct reduction *reduction = &replica->reduction;
    reduction->factors = replica->factors;
    reduction->stage =
        stage_new(c, bucket->dtype, count, tensor_device(bucket->travellers[0].parameter));
    for (int64_t i = 0, first = 0; i < bucket->count; i++) {
        const struct traveller *traveller = &bucket->travellers[i];
        if (traveller->holding == HOLDS_DENSE) {
            hst_tensor *gradient = own_gradient(replica, traveller);
            hst_tensor *staged = stage_view(c, &reduction->stage, first, traveller->parameter);
            if (gradient) {
                op_copy_(c, staged, hst_to_dense(c, gradient));
            } else {
                op_fill_(c, staged, hst_int(0));
            }
            first += array_count(&traveller->parameter->array);
        }
    }
    reduction_start(c, replica->group, reduction);
}

static void unpack(hst_ctx *c, hst_replica *replica, const struct bucket *bucket) {
    for (int64_t i = 0, first = 0; i < bucket->count && context_ok(c); i++) {
        hst_tensor *parameter = bucket->travellers[i].parameter;
        struct leaf *leaf = leaf_of(parameter);
        if (bucket->travellers[i].holding == HOLDS_DENSE) {
            hst_tensor *gradient = leaf->gradient;
            if (!gradient || tensor_is_sparse(gradient) || gradient->edge.node) {
                gradient = op_empty_like(c, parameter, parameter->array.dtype, HST_DEVICE_NONE);
                leaf_set_gradient(leaf, gradient);
            }
            op_copy_(c, gradient, stage_view(c, &replica->reduction.stage, first, parameter));
            first += array_count(&parameter->array);
        } else if (bucket->travellers[i].holding == HOLDS_NONE) {
            leaf_set_gradient(leaf, NULL);
        }
    }
}

/* Takes the current bucket as far as it will go, and says whether it is done. */
static bool advance_bucket(hst_ctx *c, hst_replica *replica, bool waits) {
    const struct bucket *bucket = &replica->buckets[replica->current];
    if (replica->phase == EXCHANGE_WAITS_FOR_GRADIENTS) {
        greet_if_whole(c, replica, bucket);
    }
    if (replica->phase == EXCHANGE_WAITS_FOR_GRADIENTS) {
        return false;
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    if (replica->phase == EXCHANGE_GREETS && group_await(c, replica->group, waits)) {
        pack(c, replica, bucket, read_greetings(replica, bucket));
        replica->phase = EXCHANGE_REDUCES;
    }
    bool is_done = replica->phase == EXCHANGE_REDUCES &&
                   reduction_advance(c, replica->group, &replica->reduction, waits);
    group_break_on_error(c, replica->group);
    if (is_done) {
        unpack(c, replica, bucket);
        reduction_free(&replica->reduction);
        replica->phase = EXCHANGE_WAITS_FOR_GRADIENTS;
        replica->whole_count = 0;
        replica->current++;
    }
    hst_scope_end(c, scope);
    return is_done;
}

static void advance_buckets(hst_ctx *c, hst_replica *replica, bool waits) {
    while (context_ok(c) && replica->current < replica->bucket_count &&
           advance_bucket(c, replica, waits)) {
    }
}

/* Sparse gradients. Every rank gets all ranks' entries, in rank order. */

static void exchange_sparse(hst_ctx *c, hst_replica *replica, const struct traveller *traveller,
                            hst_dtype travelling) {
    hst_group *group = replica->group;
    const struct array *table = &traveller->parameter->array;
    hst_device device = tensor_device(traveller->parameter);
    hst_dtype dtype = sparse_type_for(table->dtype);
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *gradient = own_gradient(replica, traveller);
    gradient = gradient ? hst_sparse_coalesce(c, gradient) : NULL;
    hst_tensor *rows =
        gradient ? hst_sparse_rows(c, gradient) : op_empty(c, INTS(0), HST_I64, device);
    hst_tensor *values = gradient ? hst_sparse_values(c, gradient)
                                  : op_empty(c, INTS(0, table->sizes[1]), dtype, device);
    struct greeting own = {PURPOSE_GRADIENTS, (uint64_t)traveller->position,
                           .numbers = {(double)hst_tensor_count(c, rows)}};
    if (group_start_greeting(c, group, &own) && group_await(c, group, true)) {
        rows = group_concatenate(c, group, rows, HST_I64);
        values = op_to(c, group_concatenate(c, group, values, travelling), dtype);
        for (int64_t rank = 0, first = 0; rank < group->size; rank++) {
            int64_t count = (int64_t)group->greetings[rank].numbers[0];
            op_mul_scalar_(c, op_narrow(c, values, 0, first, count),
                           hst_float(replica->factors[rank]));
            first += count;
        }
        gradient = hst_sparse_new(c, rows, values, table->sizes[0]);
    }
    if (context_ok(c)) {
        leaf_set_gradient(leaf_of(traveller->parameter), gradient);
    }
    hst_scope_end(c, scope);
}

static void exchange_the_rest(hst_ctx *c, hst_replica *replica) {
    hst_scope scope = scope_begin_bookkeeping(c, false);
    for (int64_t i = 0; i < replica->bucket_count; i++) {
        const struct bucket *bucket = &replica->buckets[i];
        for (int64_t k = 0; k < bucket->count && context_ok(c); k++) {
            if (bucket->travellers[k].holding == HOLDS_SPARSE) {
                exchange_sparse(c, replica, &bucket->travellers[k],
                                bucket->dtype == HST_F64 ? HST_F64 : replica->dtype);
            }
        }
    }
    if (replica->buffers->count > 0) {
        replica_broadcast(c, replica, replica->buffers);
    }
    hst_scope_end(c, scope);
}

/* The watch */

static void begin_exchange(hst_replica *replica, const struct plan *plan) {
    replica_fill_buckets(replica);
    replica->group->plan = plan;
    replica->group->exchanges++;
    replica->plan = plan;
    replica->current = 0;
    replica->whole_count = 0;
    replica->phase = EXCHANGE_WAITS_FOR_GRADIENTS;
}

/* A pass within another cannot exchange, as the group may be in the midst of the outer one's. */
static bool begin(hst_ctx *c, struct watch *watch, const struct plan *plan) {
    hst_replica *replica = (hst_replica *)watch;
    hst_group *group = replica->group;
    if (replica->is_deferred || (group->plan != plan && !group_is_idle(c, group))) {
        return false;
    }
    begin_exchange(replica, plan);
    return true;
}

static void advance(hst_ctx *c, struct watch *watch) {
    advance_buckets(c, (hst_replica *)watch, false);
}

/* The others are in the bucket's rounds, and can hear of the error only at their next greeting. */
static void complete_bucket_after_error(hst_ctx *c, hst_replica *replica) {
    struct error error = c->error;
    error_clear(&c->error);
    advance_bucket(c, replica, true);
    c->error = error;
}

static void finish(hst_ctx *c, struct watch *watch) {
    hst_replica *replica = (hst_replica *)watch;
    hst_group *group = replica->group;
    if (!context_ok(c) && group->standing == GROUP_OPEN &&
        replica->phase != EXCHANGE_WAITS_FOR_GRADIENTS) {
        complete_bucket_after_error(c, replica);
    }
    replica->plan = NULL;
    advance_buckets(c, replica, true);
    exchange_the_rest(c, replica);
    if (!context_ok(c)) {
        group_agree(c, group);
        for (int64_t i = 0; i < replica->parameters->count; i++) {
            struct leaf *leaf = leaf_of(list_tensor_at(replica->parameters, i));
            if (leaf) {
                leaf->is_spoiled = true;
            }
        }
    }
    reduction_free(&replica->reduction);
    group->exchanges--;
    group->plan = group->exchanges > 0 ? group->plan : NULL;
}

void replica_exchange(hst_ctx *c, hst_replica *replica) {
    if (group_is_idle(c, replica->group)) {
        begin_exchange(replica, NULL);
        finish(c, &replica->watch);
    }
}

/* The gradients are the same everywhere, but only its own rank has seen a loss. */
static void agree(hst_ctx *c, struct watch *watch, struct verdict *verdict) {
    const hst_replica *replica = (hst_replica *)watch;
    hst_group *group = replica->group;
    bool counts = replica->count > 0;
    struct greeting own = {PURPOSE_VERDICT, .numbers = {verdict->scale},
                           .marks = {counts && verdict->must_skip, counts && verdict->has_bad_loss,
                                     verdict->is_scale_used}};
    if (!group_greet(c, group, &own)) {
        return;
    }
    *verdict = (struct verdict){.scale = group->greetings[0].numbers[0]};
    for (int64_t rank = 0; rank < group->size; rank++) {
        const struct greeting *theirs = &group->greetings[rank];
        verdict->must_skip |= theirs->marks[0];
        verdict->has_bad_loss |= theirs->marks[1];
        verdict->is_scale_used |= theirs->marks[2];
        if (theirs->numbers[0] != verdict->scale) {
            context_fail(c, HST_ERR_STATE, NULL,
                         "the ranks' scalers differ: rank 0 has the scale %g, and rank %" PRId64
                         " has %g",
                         verdict->scale, rank, theirs->numbers[0]);
        }
    }
}

static void share(hst_ctx *c, struct watch *watch, struct tensors tensors) {
    hst_group *group = ((hst_replica *)watch)->group;
    if (group_is_idle(c, group)) {
        group_broadcast(c, group, tensors, 0);
    }
}

const struct watch_class replica_watch_class = {begin, advance, finish, agree, share};
