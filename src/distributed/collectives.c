#include "distributed/collectives.h"

#include "generated/op_functions.h"

#include <inttypes.h>

enum {
    BROADCAST_BYTES = 16 << 20 /* small tensors travel together, up to this */
};

uint64_t fingerprint_add_tensor(uint64_t fingerprint, const hst_tensor *tensor) {
    const struct array *array = &tensor->array;
    fingerprint = fingerprint_add(fingerprint, &array->dtype, sizeof array->dtype);
    return fingerprint_add(fingerprint, array->sizes, array->rank * sizeof *array->sizes);
}

struct bytes {
    char *at;
    int64_t count;
};

static struct bytes shard_of(const hst_group *group, const struct stage *stage, int64_t rank) {
    const struct array *host = &stage->host->array;
    struct share share = share_of(host->sizes[0], rank, group->size);
    return (struct bytes){array_at(host, share.first), share.count * dtype_size(host->dtype)};
}

static bool start_sharing_shards(hst_ctx *c, hst_group *group, const struct stage *stage) {
    struct bytes own = shard_of(group, stage, group->rank);
    for (int64_t rank = 0; rank < group->size; rank++) {
        struct bytes theirs = shard_of(group, stage, rank);
        group->parcels[rank] = (hst_parcel){own.at, own.count, theirs.at, theirs.count};
    }
    return group_start(c, group);
}

/* Sums */

void reduction_start(hst_ctx *c, hst_group *group, struct reduction *reduction) {
    if (context_ok(c)) {
        const struct array *flat = &reduction->stage.flat->array;
        int64_t length = share_of(flat->sizes[0], group->rank, group->size).count;
        reduction->shards =
            object_retain(tensor_empty(c, NULL, flat->dtype, INTS(group->size, length)));
    }
    reduction->phase = REDUCTION_DOWNLOADS;
    stage_download(c, &reduction->stage);
}

static bool start_scatter(hst_ctx *c, hst_group *group, const struct reduction *reduction) {
    int64_t own_bytes = shard_of(group, &reduction->stage, group->rank).count;
    char *shards = reduction->shards->array.data;
    for (int64_t rank = 0; rank < group->size; rank++) {
        struct bytes theirs = shard_of(group, &reduction->stage, rank);
        group->parcels[rank] =
            (hst_parcel){theirs.at, theirs.count, shards + rank * own_bytes, own_bytes};
    }
    return group_start(c, group);
}

static void add_shards(hst_ctx *c, const hst_group *group, const struct reduction *reduction) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *host = reduction->stage.host;
    hst_dtype dtype = host->array.dtype;
    struct share share = share_of(host->array.sizes[0], group->rank, group->size);
    hst_tensor *own = op_narrow(c, host, 0, share.first, share.count);
    hst_tensor *sum =
        op_zeros(c, INTS(share.count), dtype_is_low(dtype) ? HST_F32 : dtype, HST_CPU);
    for (int64_t rank = 0; rank < group->size; rank++) {
        hst_tensor *part = rank == group->rank ? own : op_select(c, reduction->shards, 0, rank);
        op_add_(c, sum, part,
                reduction->factors ? hst_float(reduction->factors[rank]) : hst_int(1));
    }
    op_copy_(c, own, sum);
    hst_scope_end(c, scope);
}

bool reduction_advance(hst_ctx *c, hst_group *group, struct reduction *reduction, bool waits) {
    if (reduction->phase == REDUCTION_DOWNLOADS && stage_await(c, &reduction->stage, waits) &&
        start_scatter(c, group, reduction)) {
        reduction->phase = REDUCTION_SCATTERS;
    }
    if (reduction->phase == REDUCTION_SCATTERS && group_await(c, group, waits)) {
        add_shards(c, group, reduction);
        start_sharing_shards(c, group, &reduction->stage);
        reduction->phase = REDUCTION_GATHERS;
    }
    if (reduction->phase == REDUCTION_GATHERS && group_await(c, group, waits)) {
        stage_upload(c, &reduction->stage);
        return context_ok(c);
    }
    return false;
}

void reduction_free(struct reduction *reduction) {
    stage_free(&reduction->stage);
    object_release(reduction->shards);
    *reduction = (struct reduction){0};
}

hst_status hst_group_sum_(hst_ctx *c, hst_group *group, hst_tensor *tensor) {
    if (!group_accepts(c, __func__, group) || !tensor_accepts(c, __func__, "tensor", tensor)) {
        return hst_error(c);
    }
    if (tensor->array.dtype == HST_BOOL) {
        return context_fail(c, HST_ERR_TYPE, __func__, "a tensor of bool has no sum");
    }
    struct greeting own = {PURPOSE_SUM, .fingerprint = fingerprint_add_tensor(0, tensor)};
    if (!group_is_shared(group) || !group_greet(c, group, &own)) {
        return hst_error(c);
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    struct reduction reduction = {
        .stage =
            stage_new(c, tensor->array.dtype, array_count(&tensor->array), tensor_device(tensor))};
    hst_tensor *staged = stage_view(c, &reduction.stage, 0, tensor);
    op_copy_(c, staged, tensor);
    reduction_start(c, group, &reduction);
    reduction_advance(c, group, &reduction, true);
    group_break_on_error(c, group);
    op_copy_(c, tensor, staged);
    reduction_free(&reduction);
    hst_scope_end(c, scope);
    return hst_error(c);
}

/* Broadcasts */

/* The root hands each rank a shard, and all share those, so it sends its bytes twice in all and not
 * once for each rank. */
static void spread(hst_ctx *c, hst_group *group, struct stage *stage, int64_t root) {
    if (group->rank == root) {
        stage_download(c, stage);
    }
    if (!stage_await(c, stage, true)) {
        return;
    }
    struct bytes own = shard_of(group, stage, group->rank);
    for (int64_t rank = 0; rank < group->size; rank++) {
        struct bytes theirs = shard_of(group, stage, rank);
        group->parcels[rank] = (hst_parcel){theirs.at, group->rank == root ? theirs.count : 0,
                                            own.at, rank == root ? own.count : 0};
    }
    if (group_start(c, group) && group_await(c, group, true) &&
        start_sharing_shards(c, group, stage) && group_await(c, group, true) &&
        group->rank != root) {
        stage_upload(c, stage);
    }
}

/* Those of `run` that have the type of its first, `count` elements in all. */
static void broadcast_run(hst_ctx *c, hst_group *group, struct tensors run, int64_t count,
                          int64_t root) {
    hst_scope scope = hst_scope_begin(c);
    hst_dtype dtype = run.at[0]->array.dtype;
    struct stage stage = stage_new(c, dtype, count, tensor_device(run.at[0]));
    if (group->rank != root) {
        spread(c, group, &stage, root);
    }
    for (int64_t i = 0, first = 0; i < run.count; i++) {
        hst_tensor *tensor = run.at[i];
        if (tensor->array.dtype != dtype) {
            continue;
        }
        hst_tensor *staged = stage_view(c, &stage, first, tensor);
        uint64_t version = storage_version(tensor->storage);
        op_copy_(c, group->rank == root ? staged : tensor, group->rank == root ? tensor : staged);
        tensor->storage->version = version;
        first += array_count(&tensor->array);
    }
    if (group->rank == root) {
        spread(c, group, &stage, root);
    }
    stage_free(&stage);
    hst_scope_end(c, scope);
}

static void broadcast_type(hst_ctx *c, hst_group *group, struct tensors tensors, hst_dtype dtype,
                           int64_t root) {
    for (int64_t first = 0, count = 0, i = 0; i < tensors.count && context_ok(c); i++) {
        first = count == 0 ? i : first;
        count += tensors.at[i]->array.dtype == dtype ? array_count(&tensors.at[i]->array) : 0;
        if (count * dtype_size(dtype) >= BROADCAST_BYTES || (count > 0 && i + 1 == tensors.count)) {
            broadcast_run(c, group, (struct tensors){tensors.at + first, i + 1 - first}, count,
                          root);
            count = 0;
        }
    }
}

void group_broadcast(hst_ctx *c, hst_group *group, struct tensors tensors, int64_t root) {
    struct greeting own = {PURPOSE_BROADCAST, .fingerprint = (uint64_t)root};
    for (int64_t i = 0; i < tensors.count; i++) {
        own.fingerprint = fingerprint_add_tensor(own.fingerprint, tensors.at[i]);
    }
    if (group_is_shared(group) && group_start_greeting(c, group, &own) &&
        group_await(c, group, true)) {
        for (int dtype = 0; dtype < DTYPE_COUNT; dtype++) {
            broadcast_type(c, group, tensors, (hst_dtype)dtype, root);
        }
        group_break_on_error(c, group);
    }
}

hst_status hst_group_broadcast_(hst_ctx *c, hst_group *group, hst_tensor *tensor, int64_t root) {
    if (!group_accepts(c, __func__, group) || !tensor_accepts(c, __func__, "tensor", tensor)) {
        return hst_error(c);
    }
    if (root < 0 || root >= group->size) {
        return context_fail(c, HST_ERR_INDEX, __func__,
                            "the root is %" PRId64 ", but there are %" PRId64 " ranks", root,
                            group->size);
    }
    if (group_is_idle(c, group)) {
        hst_scope scope = scope_begin_bookkeeping(c, false);
        group_broadcast(c, group, TENSORS(tensor), root);
        if (group->rank != root) {
            tensor_mark_written(tensor);
        }
        hst_scope_end(c, scope);
    }
    return hst_error(c);
}

/* The rest */

hst_tensor *group_concatenate(hst_ctx *c, hst_group *group, hst_tensor *own, hst_dtype dtype) {
    if (!context_ok(c)) {
        return NULL;
    }
    struct array whole = own->array;
    int64_t width = array_fold(&whole, 0).inner;
    int64_t own_first = 0;
    whole.sizes[0] = 0;
    for (int64_t rank = 0; rank < group->size; rank++) {
        own_first = rank == group->rank ? whole.sizes[0] * width : own_first;
        whole.sizes[0] += (int64_t)group->greetings[rank].numbers[0];
    }
    struct stage stage = stage_new(c, dtype, array_count(&whole), tensor_device(own));
    op_copy_(c, stage_view(c, &stage, own_first, own), own);
    stage_download(c, &stage);
    if (stage_await(c, &stage, true)) {
        const struct array *host = &stage.host->array;
        int64_t size = dtype_size(dtype);
        for (int64_t rank = 0, first = 0; rank < group->size; rank++) {
            int64_t count = (int64_t)group->greetings[rank].numbers[0] * width;
            group->parcels[rank] =
                (hst_parcel){array_at(host, own_first), array_count(&own->array) * size,
                             array_at(host, first), count * size};
            first += count;
        }
    }
    if (group_start(c, group) && group_await(c, group, true)) {
        stage_upload(c, &stage);
    }
    group_break_on_error(c, group);
    hst_tensor *result = op_view(c, stage.flat, array_sizes(&whole));
    stage_free(&stage);
    return result;
}

hst_tensor *hst_group_shard(hst_ctx *c, hst_group *group, hst_tensor *tensor) {
    if (!group_accepts(c, __func__, group) || !tensor_accepts(c, __func__, "tensor", tensor)) {
        return NULL;
    }
    if (tensor->array.rank == 0) {
        context_fail(c, HST_ERR_SHAPE, __func__, "a tensor with no dimensions has no rows");
        return NULL;
    }
    struct share share = share_of(tensor->array.sizes[0], group->rank, group->size);
    return op_narrow(c, tensor, 0, share.first, share.count);
}
