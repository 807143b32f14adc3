#include "dispatch/definition.h"

#include "base/lock.h"
#include "core/options.h"
#include "dispatch/describe.h"
#include "dispatch/registration.h"
#include "dispatch/registry.h"

#include <stdlib.h>

/* All guarded by LOCK_REGISTRY. */
static struct definition *newest_made;
static struct definition **in_force; /* in the order of their names */
static int64_t in_force_count;
static int64_t in_force_capacity;

/* Where `full_name` stands, or would stand, among those in force. */
static int64_t place_of(const char *full_name) {
    int64_t first = 0;
    for (int64_t end = in_force_count; first < end;) {
        int64_t middle = (first + end) / 2;
        if (strcmp(in_force[middle]->op.full_name, full_name) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static struct definition *named(const char *full_name) {
    int64_t place = place_of(full_name);
    bool is_there = place < in_force_count && strcmp(in_force[place]->op.full_name, full_name) == 0;
    return is_there ? in_force[place] : NULL;
}

int64_t definition_count(void) {
    lock_take(LOCK_REGISTRY);
    int64_t count = in_force_count;
    lock_give(LOCK_REGISTRY);
    return count;
}

const struct op *definition_at(int64_t index) {
    lock_take(LOCK_REGISTRY);
    const struct op *op = index < in_force_count ? &in_force[index]->op : NULL;
    lock_give(LOCK_REGISTRY);
    return op;
}

const struct op *definition_find(const char *full_name) {
    lock_take(LOCK_REGISTRY);
    const struct definition *found = named(full_name);
    lock_give(LOCK_REGISTRY);
    return found ? &found->op : NULL;
}

void definition_fail_as_gone(hst_ctx *c, const struct op *op) {
    context_fail(c, HST_ERR_NOT_FOUND, op_title(op), "the op is no longer defined as %s",
                 op->signature);
}

bool definition_accepts(hst_ctx *c, const char *origin, const hst_op *handle) {
    if (!context_accepts_pointer(c, origin, "op", handle)) {
        return false;
    }
    const struct op *op = op_of_handle(handle);
    if (!op_is_defined(op)) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "%s is built in, so only its kernels can be replaced", op->full_name);
    } else if (!definition_of(op)->is_in_force) {
        definition_fail_as_gone(c, op);
    }
    return context_ok(c);
}

/* An equal definition that was made before, or else `draft`, which is then kept. So defining the
 * same op again and again takes no more memory. */
static struct definition *intern(struct definition *draft) {
    for (struct definition *made = newest_made; made; made = made->older) {
        if (made->shape == draft->shape && strcmp(made->op.signature, draft->op.signature) == 0 &&
            strcmp(made->op.doc, draft->op.doc) == 0) {
            return made;
        }
    }
    draft->older = newest_made;
    return newest_made = draft;
}

/* Takes over `draft`. */
static struct definition *put_in_force(hst_ctx *c, const char *origin, struct definition *draft,
                                       enum op_policy policy) {
    lock_take(LOCK_REGISTRY);
    const struct definition *rival = named(draft->op.full_name);
    bool has_room = !rival && context_reserve(c, origin, &in_force, &in_force_capacity,
                                              in_force_count + 1, sizeof(void *));
    struct definition *definition = has_room ? intern(draft) : NULL;
    if (definition) {
        int64_t place = place_of(definition->op.full_name);
        memmove(&in_force[place + 1], &in_force[place],
                (in_force_count++ - place) * sizeof(void *));
        in_force[place] = definition;
        definition->op.policy = policy;
        definition->is_in_force = true;
    }
    lock_give(LOCK_REGISTRY);

    if (rival) {
        context_fail(c, HST_ERR_EXISTS, origin, "%s is defined already, as %s", rival->op.full_name,
                     rival->op.signature);
    }
    if (definition != draft) {
        definition_free(draft);
    }
    return definition;
}

static void undefine(struct definition *definition) {
    lock_take(LOCK_REGISTRY);
    if (definition->is_in_force) {
        int64_t place = place_of(definition->op.full_name);
        memmove(&in_force[place], &in_force[place + 1],
                (--in_force_count - place) * sizeof(void *));
        definition->is_in_force = false;
    }
    hst_registration *detached = registrations_detach(&definition->op);
    lock_give(LOCK_REGISTRY);
    registrations_drop(detached);
}

struct pending_definition {
    struct pending pending;
    struct definition *definition;
};

static void settle(struct pending *pending, bool keep) {
    if (!keep) {
        undefine(((struct pending_definition *)pending)->definition);
    }
    free(pending);
}

static const hst_op_define_options defaults = {.doc = "", .autocast = "follow"};

void hst_op_define_options_init(hst_op_define_options *options, size_t size) {
    options_init(options, size, &defaults, sizeof defaults);
}

const hst_op *hst_op_define_with(hst_ctx *c, const char *schema,
                                 const hst_op_define_options *given) {
    static const char origin[] = "hst_op_define";
    hst_op_define_options options = defaults;
    options_read(c, origin, &options, sizeof options, given);
    enum op_policy policy = op_policy_named(c, origin, options.autocast);
    if (!context_accepts_pointer(c, origin, "schema", schema) ||
        !context_accepts_pointer(c, origin, "doc", options.doc)) {
        return NULL;
    }
    struct pending_definition *item = context_allocate(c, origin, 1, sizeof *item);
    struct definition *definition = item ? definition_new(c, origin, schema, options.doc) : NULL;
    if (definition) {
        definition->shape = options.shape;
        definition = put_in_force(c, origin, definition, policy);
    }
    if (!definition) {
        free(item);
        return NULL;
    }
    *item = (struct pending_definition){{.settle = settle}, definition};
    pending_add(c, &item->pending);
    return (const hst_op *)&definition->op;
}

const hst_op *hst_op_define(hst_ctx *c, const char *schema) {
    return hst_op_define_with(c, schema, NULL);
}

hst_status hst_op_undefine(hst_ctx *c, const hst_op *op) {
    if (definition_accepts(c, __func__, op)) {
        undefine(definition_of(op_of_handle(op)));
    }
    return hst_error(c);
}

hst_status hst_op_set_autocast(hst_ctx *c, const hst_op *op, const char *policy) {
    enum op_policy chosen = op_policy_named(c, __func__, policy);
    if (definition_accepts(c, __func__, op)) {
        definition_of(op_of_handle(op))->op.policy = chosen;
    }
    return hst_error(c);
}
