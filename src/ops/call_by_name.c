/* The public calls of an op with boxed arguments, by position and by name. */
#include "base/suggest.h"
#include "core/list.h"
#include "dispatch/boxed.h"
#include "ops/call.h"

#include <inttypes.h>

static bool accepts_count(hst_ctx *c, const struct op *op, const void *given, int64_t count) {
    if (count < 0 || count > op->argument_count) {
        context_fail(c, HST_ERR_ARGUMENT, op_title(op), "%" PRId64 " arguments do not fit %s",
                     count, op->signature);
        return false;
    }
    return count == 0 || context_accepts_pointer(c, op_title(op), "arguments", given);
}

/* Bit i of `given` says that argument i is set already. */
static bool fill_defaults(hst_ctx *c, const struct op *op, uint32_t given, hst_value *arguments) {
    for (int index = 0; index < op->argument_count; index++) {
        if (mask_has(given, index)) {
            continue;
        }
        if (!op->arguments[index].has_default) {
            context_fail(c, HST_ERR_ARGUMENT, op_title(op), "%s is missing from a call of %s",
                         op->arguments[index].name, op->signature);
            return false;
        }
        arguments[index] = op->arguments[index].default_value;
    }
    return true;
}

bool op_fill_arguments(hst_ctx *c, const struct op *op, const hst_value *given, int64_t count,
                       hst_value *arguments) {
    if (!accepts_count(c, op, given, count)) {
        return false;
    }
    for (int64_t index = 0; index < count; index++) {
        arguments[index] = given[index];
    }
    return fill_defaults(c, op, (1u << count) - 1, arguments);
}

static int made_count(const struct op *op) {
    return op->form == FORM_FUNCTIONAL ? op->result_count : 0;
}

hst_status hst_op_call(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                       int64_t argument_count, hst_value *results, int64_t result_count) {
    const struct op *descriptor = op_of_handle(op);
    hst_value all[OP_MAX_ARGUMENTS];
    bool ready = context_accepts_pointer(c, __func__, "op", op) &&
                 op_fill_arguments(c, descriptor, arguments, argument_count, all);
    for (int64_t i = 0; results && i < result_count; i++) {
        results[i] = box_none();
    }
    if (!ready) {
        return hst_error(c);
    }
    int count = made_count(descriptor);
    if (result_count != count || (count > 0 && !results)) {
        return context_fail(c, HST_ERR_ARGUMENT, op_title(descriptor),
                            "it needs room for %d results, but was given %" PRId64, count,
                            results ? result_count : 0);
    }
    return op_call(c, descriptor, all, results);
}

static int index_of_name(hst_ctx *c, const struct op *op, const char *name) {
    for (int index = 0; index < op->argument_count; index++) {
        if (strcmp(op->arguments[index].name, name) == 0) {
            return index;
        }
    }
    struct suggestion nearest = {.typed = name};
    for (int index = 0; index < op->argument_count; index++) {
        suggestion_consider(&nearest, op->arguments[index].name);
    }
    context_fail(c, HST_ERR_ARGUMENT, op_title(op), "there is no argument \"%.100s\" in %s%s", name,
                 op->signature, nearest.text);
    return -1;
}

static bool place_by_name(hst_ctx *c, const struct op *op, const hst_named_value *given,
                          int64_t count, hst_value *arguments) {
    if (!accepts_count(c, op, given, count)) {
        return false;
    }
    uint32_t placed = 0;
    for (int i = 0; i < count; i++) {
        if (!given[i].name && i > 0 && given[i - 1].name) {
            context_fail(c, HST_ERR_ARGUMENT, op_title(op),
                         "an argument with no name follows \"%s\"", given[i - 1].name);
            return false;
        }
        int index = given[i].name ? index_of_name(c, op, given[i].name) : i;
        if (index < 0) {
            return false;
        }
        if (mask_has(placed, index)) {
            context_fail(c, HST_ERR_ARGUMENT, op_title(op), "%s is given twice", given[i].name);
            return false;
        }
        placed |= 1u << index;
        arguments[index] = given[i].value;
    }
    return fill_defaults(c, op, placed, arguments);
}

hst_list *hst_op_call_named(hst_ctx *c, const char *name, const hst_named_value *arguments,
                            int64_t count) {
    const struct op *op = op_of_handle(hst_op_find(c, name));
    hst_value all[OP_MAX_ARGUMENTS];
    if (!op || !place_by_name(c, op, arguments, count, all)) {
        return NULL;
    }
    /* The list and its room come first, so that nothing can fail once the op has written. */
    hst_scope scope = hst_scope_begin(c);
    hst_list *list = hst_list_new(c);
    hst_value results[OP_MAX_RETURNS];
    if (list &&
        context_reserve(c, op_title(op), &list->entries, &list->capacity, made_count(op),
                        sizeof *list->entries) &&
        op_call(c, op, all, results) == HST_OK) {
        list = op->returns_list ? results[0].as.list : list;
        for (int i = 0; !op->returns_list && i < made_count(op); i++) {
            hst_list_append(c, list, NULL, &results[i]);
        }
    }
    return hst_scope_return(c, scope, list);
}
