/* The public view of the op table. */
#include "core/context.h"
#include "dispatch/op.h"
#include "generated/op_table.h"

#include <halfstep/dispatch.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t hst_op_count(void) {
    return OP_COUNT;
}

const hst_op *hst_op_at(int64_t index) {
    return index >= 0 && index < OP_COUNT ? (const hst_op *)op_table[index] : NULL;
}

static int compare_with_name(const void *name, const void *entry) {
    return strcmp(name, (*(const struct op *const *)entry)->full_name);
}

const hst_op *hst_op_find(hst_ctx *c, const char *name) {
    if (!context_accepts_pointer(c, __func__, "name", name)) {
        return NULL;
    }
    const struct op *const *found =
        bsearch(name, op_table, OP_COUNT, sizeof(void *), compare_with_name);
    if (found) {
        return (const hst_op *)*found;
    }
    char overloads[256] = "";
    for (int i = 0; i < OP_COUNT; i++) {
        if (strcmp(op_table[i]->name, name) == 0) {
            size_t used = strlen(overloads);
            snprintf(overloads + used, sizeof overloads - used, "%s%s", used ? ", " : "",
                     op_table[i]->full_name);
        }
    }
    if (overloads[0]) {
        context_fail(c, HST_ERR_NOT_FOUND, __func__, "\"%s\" needs an overload: %s", name,
                     overloads);
    }
    context_fail(c, HST_ERR_NOT_FOUND, __func__, "there is no op \"%s\"", name);
    return NULL;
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

const char *hst_op_policy(const hst_op *op) {
    return op ? op_policy_names[op_of_handle(op)->policy] : NULL;
}
