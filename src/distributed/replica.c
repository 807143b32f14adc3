/* Making a replica, and its settings. */
#include "distributed/replica.h"

#include "autograd/leaf.h"
#include "base/text.h"
#include "core/options.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char origin[] = "hst_replica_new";

static void destroy_replica(void *object) {
    hst_replica *replica = object;
    for (int64_t i = 0; replica->parameters && i < replica->parameters->count; i++) {
        struct leaf *leaf = leaf_of(list_tensor_at(replica->parameters, i));
        if (leaf && leaf->watch == &replica->watch) {
            leaf->watch = NULL;
        }
    }
    object_release(replica->parameters);
    object_release(replica->buffers);
    free(replica->travellers);
    free(replica->buckets);
    free(replica->factors);
    object_release(replica->group);
}

static struct object_class replica_class = {
    .name = "replica", .size = sizeof(hst_replica), .destroy = destroy_replica};

static bool replica_accepts(hst_ctx *c, const char *caller, const hst_replica *replica) {
    return context_accepts(c, caller, "replica", replica, &replica_class);
}

void replica_broadcast(hst_ctx *c, const hst_replica *replica, const hst_list *list) {
    hst_tensor **tensors = scope_allocate(c, origin, list->count, sizeof(void *));
    if (tensors) {
        for (int64_t i = 0; i < list->count; i++) {
            tensors[i] = list_tensor_at(list, i);
        }
        group_broadcast(c, replica->group, (struct tensors){tensors, list->count}, 0);
    }
}

/* A retained copy of `given`, which may be NULL, with a line in `description` for each tensor. */
static hst_list *take_list(hst_ctx *c, const char *argument, const hst_list *given,
                           struct text *description) {
    hst_list *list = hst_list_new(c);
    for (int64_t i = 0; given && i < given->count && context_ok(c); i++) {
        hst_tensor *tensor = list_tensor_at(given, i);
        const char *name = given->entries[i].name ? given->entries[i].name : "";
        if (!tensor) {
            context_fail(c, HST_ERR_TYPE, origin, "%s[%" PRId64 "] is no tensor", argument, i);
        } else if (list_holds(list, tensor) || (leaf_of(tensor) && leaf_of(tensor)->watch)) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "%s[%" PRId64 "] is %s", argument, i,
                         list_holds(list, tensor) ? "listed twice" : "in another replica");
        } else if (tensor_accepts(c, origin, argument, tensor)) {
            hst_list_append_tensor(c, list, name, tensor);
            text_append_printable(description, name);
            text_append(description, "%s%s%s\n", name[0] ? " " : "",
                        describe_array(&tensor->array).text, tensor->is_leaf ? "" : ", untrained");
        }
    }
    return object_retain(list);
}

/* The gradients are the same on every rank, but each does its own update. */
static void warn_of_other_kernels(hst_ctx *c, hst_group *group) {
    struct greeting own = {.purpose = PURPOSE_COMPARE};
    const char *isa = hst_cpu_isa(c);
    strncpy((char *)own.marks, isa ? isa : "", GREETING_MARKS - 1);
    bool has_greeted = group_greet(c, group, &own);
    for (int64_t rank = 1; has_greeted && rank < group->size; rank++) {
        const uint8_t *first = group->greetings[0].marks;
        if (memcmp(first, group->greetings[rank].marks, GREETING_MARKS) != 0) {
            context_warn(c, NULL,
                         "rank 0 runs on %.32s and rank %" PRId64
                         " on %.32s, which may round differently; set HALFSTEP_ISA to keep their "
                         "weights the same",
                         first, rank, group->greetings[rank].marks);
            return;
        }
    }
}

static void fill(hst_ctx *c, hst_replica *replica, const hst_list *parameters,
                 const hst_list *buffers) {
    hst_group *group = replica->group;
    struct text description = {0};
    replica->parameters = take_list(c, "parameters", parameters, &description);
    replica->buffers = take_list(c, "options.buffers", buffers, &description);
    text_append(&description, "buckets of %" PRId64 " bytes in %s\n", replica->bucket_bytes,
                hst_dtype_name(replica->dtype));
    if (description.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory: cannot describe the model");
    }
    replica->travellers = context_allocate(c, origin, parameters->count, sizeof(struct traveller));
    replica->buckets = context_allocate(c, origin, parameters->count, sizeof(struct bucket));
    replica->factors = context_allocate(c, origin, group->size, sizeof(double));
    group_require_same(c, group, HST_ERR_SHAPE, "models", description.bytes);
    text_free(&description);
    if (!context_ok(c) || !group_is_shared(group)) {
        return;
    }
    warn_of_other_kernels(c, group);
    replica_broadcast(c, replica, replica->parameters);
    replica_broadcast(c, replica, replica->buffers);
    for (int64_t i = 0; i < parameters->count && context_ok(c); i++) {
        hst_tensor *parameter = list_tensor_at(parameters, i);
        tensor_mark_written(parameter);
        /* One that is frozen now may be all that a later backward reaches. */
        if (leaf_of(parameter) ||
            (dtype_is_float(parameter->array.dtype) && leaf_give_holder(c, parameter))) {
            leaf_of(parameter)->watch = &replica->watch;
        }
    }
}

static const hst_replica_options default_options = {.dtype = HST_F32, .bucket_bytes = 4 << 20};

void hst_replica_options_init(hst_replica_options *options, size_t size) {
    options_init(options, size, &default_options, sizeof default_options);
}

static bool check_options(hst_ctx *c, const hst_replica_options *options) {
    if (!dtype_is_valid(options->dtype) || !dtype_fits_f32((hst_dtype)options->dtype)) {
        context_fail(c, HST_ERR_TYPE, origin, "gradients travel in f32, f16 or bf16, not in %s",
                     hst_dtype_name((hst_dtype)options->dtype));
    } else if (options->bucket_bytes < 1) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "bucket_bytes must be positive, but is %" PRId64,
                     options->bucket_bytes);
    }
    return options->buffers
               ? context_accepts(c, origin, "options.buffers", options->buffers, &list_class)
               : context_ok(c);
}

hst_replica *hst_replica_new_with(hst_ctx *c, hst_group *group, hst_list *parameters,
                                  const hst_replica_options *options) {
    hst_replica_options chosen = default_options;
    if (!group_accepts(c, origin, group) ||
        !context_accepts(c, origin, "parameters", parameters, &list_class) ||
        !options_read(c, origin, &chosen, sizeof chosen, options) || !check_options(c, &chosen)) {
        return NULL;
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_replica *replica = scope_adopt(c, object_new(c, &replica_class, origin));
    if (replica) {
        replica->watch.class = &replica_watch_class;
        replica->watch.serial = ++group->last_serial;
        replica->group = object_retain(group);
        replica->dtype = (hst_dtype)chosen.dtype;
        replica->bucket_bytes = chosen.bucket_bytes;
        replica->count = 1;
        fill(c, replica, parameters, chosen.buffers);
    }
    return hst_scope_return(c, scope, replica);
}

hst_replica *hst_replica_new(hst_ctx *c, hst_group *group, hst_list *parameters) {
    return hst_replica_new_with(c, group, parameters, NULL);
}

hst_status hst_replica_set_count(hst_ctx *c, hst_replica *replica, double count) {
    if (replica_accepts(c, __func__, replica) && !(count >= 0 && isfinite(count))) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "the count must be 0 or more, but is %g",
                     count);
    }
    if (context_ok(c) && group_is_idle(c, replica->group)) {
        replica->count = count;
    }
    return hst_error(c);
}

hst_status hst_replica_set_deferred(hst_ctx *c, hst_replica *replica, bool deferred) {
    if (replica_accepts(c, __func__, replica)) {
        replica->is_deferred = deferred;
    }
    return hst_error(c);
}

hst_status hst_replica_exchange(hst_ctx *c, hst_replica *replica) {
    if (replica_accepts(c, __func__, replica) && group_is_shared(replica->group)) {
        replica_exchange(c, replica);
    }
    return hst_error(c);
}
