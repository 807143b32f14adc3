#include "dispatch/registry.h"

#include "base/suggest.h"
#include "core/context.h"
#include "dispatch/definition.h"
#include "generated/op_table.h"

#include <halfstep/dispatch.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t hst_op_count(void) {
    return OP_COUNT + definition_count();
}

const hst_op *hst_op_at(int64_t index) {
    if (index < 0) {
        return NULL;
    }
    return (const hst_op *)(index < OP_COUNT ? op_table[index] : definition_at(index - OP_COUNT));
}

static int compare_with_name(const void *name, const void *entry) {
    return strcmp(name, (*(const struct op *const *)entry)->full_name);
}

static void fail_for_unknown_name(hst_ctx *c, const char *origin, const char *name) {
    char overloads[256] = "";
    struct suggestion nearest = {.typed = name};
    const struct op *op;
    for (int64_t i = 0; (op = op_of_handle(hst_op_at(i))); i++) {
        if (strcmp(op->name, name) == 0) {
            size_t used = strlen(overloads);
            snprintf(overloads + used, sizeof overloads - used, "%s%s", used ? ", " : "",
                     op->full_name);
        } else if (!op_name_is_inner(op->name)) {
            suggestion_consider(&nearest, op->full_name);
        }
    }
    if (overloads[0]) {
        context_fail(c, HST_ERR_NOT_FOUND, origin, "\"%s\" needs an overload: %s", name, overloads);
    }
    context_fail(c, HST_ERR_NOT_FOUND, origin, "there is no op \"%.200s\"%s", name, nearest.text);
}

const hst_op *hst_op_find(hst_ctx *c, const char *name) {
    if (!context_accepts_pointer(c, __func__, "name", name)) {
        return NULL;
    }
    const struct op *const *built_in =
        bsearch(name, op_table, OP_COUNT, sizeof(void *), compare_with_name);
    const struct op *found = built_in ? *built_in : definition_find(name);
    if (!found) {
        fail_for_unknown_name(c, __func__, name);
    }
    return (const hst_op *)found;
}

const char *hst_op_name(const hst_op *op) {
    return op ? op_of_handle(op)->full_name : NULL;
}

const char *hst_op_signature(const hst_op *op) {
    return op ? op_of_handle(op)->signature : NULL;
}

const char *hst_op_doc(const hst_op *op) {
    return op ? op_of_handle(op)->doc : NULL;
}

const char *const op_policy_names[] = {
    [POLICY_FOLLOW] = "follow",
    [POLICY_LOW] = "low",
    [POLICY_F32] = "f32",
    [POLICY_PROMOTE] = "promote",
    [POLICY_REFUSE_F16] = "refuse_f16",
};

enum op_policy op_policy_named(hst_ctx *c, const char *origin, const char *name) {
    if (!context_accepts_pointer(c, origin, "autocast", name)) {
        return POLICY_FOLLOW;
    }
    for (int policy = 0; policy < POLICY_COUNT; policy++) {
        if (strcmp(name, op_policy_names[policy]) == 0) {
            return policy;
        }
    }
    context_fail(c, HST_ERR_ARGUMENT, origin,
                 "autocast must be \"follow\", \"low\", \"f32\", \"promote\" or \"refuse_f16\", "
                 "but is \"%s\"",
                 name);
    return POLICY_FOLLOW;
}

const char *hst_op_autocast(const hst_op *op) {
    return op ? op_policy_names[op_of_handle(op)->policy] : NULL;
}
