/* Running a module's forward. */
#include "core/tensor.h"
#include "nn/module.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The chain of modules that are running, from the innermost out. */
struct module_call {
    const hst_module *module;
    const struct module_call *caller;
};

static void append_to_message(struct error *error, const char *before, const char *text) {
    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "%s%s", before, text);
}

/* A module does not know its name, which is its parent's business; one that its caller does not
 * hold as a child goes by its kind. Returns whether anything was written. */
static bool append_path(struct error *error, const struct module_call *call) {
    if (!call->caller) {
        return false;
    }
    bool has_prefix = append_path(error, call->caller);
    const hst_module *parent = call->caller->module;
    const char *name = module_kind(call->module);
    for (int64_t i = parent->child_count - 1; i >= 0; i--) {
        name = parent->children[i].module == call->module ? parent->children[i].name : name;
    }
    append_to_message(error, has_prefix ? "." : " at ", name);
    return true;
}

static void name_module_in_error(struct error *error, const struct module_call *call) {
    if (error->status != HST_OK && !error->names_module) {
        append_to_message(error, " (in the ", module_kind(call->module));
        append_to_message(error, " module", "");
        append_path(error, call);
        append_to_message(error, ")", "");
        error->names_module = true;
    }
}

hst_list *hst_module_call(hst_ctx *c, hst_module *module, hst_list *inputs) {
    if (!module_accepts(c, __func__, module) ||
        !context_accepts(c, __func__, "inputs", inputs, &list_class)) {
        return NULL;
    }
    hst_list *outputs = object_new(c, &list_class, __func__);
    hst_scope scope = scope_begin_callback(c);
    if (scope) {
        struct module_call call = {module, c->module_call};
        c->module_call = &call;
        module->behaviour->forward(c, module, inputs, outputs, module->behaviour->user);
        c->module_call = call.caller;
        name_module_in_error(&c->error, &call);
    }
    scope_end_callback(c, scope);
    return scope_adopt(c, outputs);
}

static bool holds_one_tensor(const hst_list *list) {
    return list->count == 1 && list_tensor_at(list, 0);
}

hst_tensor *hst_forward(hst_ctx *c, hst_module *module, hst_tensor *input) {
    if (!module_accepts(c, __func__, module) || !tensor_accepts(c, __func__, "input", input)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *inputs = hst_list_new(c);
    hst_list_append_tensor(c, inputs, NULL, input);
    hst_list *outputs = hst_module_call(c, module, inputs);
    if (outputs && !holds_one_tensor(outputs)) {
        context_fail(c, HST_ERR_TYPE, __func__,
                     "the %s module returned %" PRId64
                     " values, not one tensor; use hst_module_call()",
                     module_kind(module), outputs->count);
    }
    return hst_scope_return(c, scope, outputs && context_ok(c) ? list_tensor_at(outputs, 0) : NULL);
}
