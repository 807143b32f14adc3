/* Running a module's forward. */
#include "autocast/autocast.h"
#include "core/module_path.h"
#include "core/tensor.h"
#include "nn/module.h"

#include <halfstep/autocast.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The children that lead down a tree, each by its position. */
struct route {
    int64_t steps[MAX_TREE_DEPTH];
    int length;
    bool tree_goes_on; /* below the level that was searched */
};

/* Looks for `module` exactly `route->length` levels below the module where `level` is 0. */
static bool find_route(struct route *route, int level, const hst_module *parent,
                       const hst_module *module) {
    bool is_last = level + 1 == route->length;
    for (int64_t i = 0; i < parent->child_count; i++) {
        const hst_module *child = parent->children[i].module;
        route->steps[level] = i;
        if (is_last ? child == module : find_route(route, level + 1, child, module)) {
            return true;
        }
        route->tree_goes_on |= is_last && child->child_count > 0;
    }
    return false;
}

/* A module does not know its name, which is its parent's business. It is mostly a child of its
 * caller, but may lie in a container that is never called itself, so the nearest level is searched
 * first. One that its caller does not hold goes by its kind. */
static void append_name(hst_ctx *c, const hst_module *caller, const hst_module *module) {
    struct route route;
    route.tree_goes_on = true;
    for (route.length = 1; route.tree_goes_on && route.length <= MAX_TREE_DEPTH; route.length++) {
        route.tree_goes_on = false;
        if (find_route(&route, 0, caller, module)) {
            for (int level = 0; level < route.length; level++) {
                const struct child *child = &caller->children[route.steps[level]];
                module_path_append(c, module_kind(module), child->name);
                caller = child->module;
            }
            return;
        }
    }
    module_path_append(c, module_kind(module), module_kind(module));
}

static void name_module_in_error(struct error *error, const hst_module *module, const char *path) {
    if (error->status != HST_OK && !error->names_module) {
        size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used, " (in the %s module%s%s)",
                 module_kind(module), path[0] ? " at " : "", path);
        error->names_module = true;
    }
}

static void run_forward(hst_ctx *c, hst_module *module, hst_list *inputs, hst_list *outputs) {
    hst_module *caller = c->module;
    if (caller && caller != module) {
        append_name(c, caller, module);
    }
    if (module->autocast != HST_DTYPE_NONE) {
        autocast_enter(c, module->autocast, module->policy);
    }
    const char *path = c->modes.path;
    if (context_ok(c)) {
        c->module = module;
        module->behaviour->forward(c, module, inputs, outputs, module->behaviour->user);
        c->module = caller;
    }
    name_module_in_error(&c->error, module, path);
}

hst_list *hst_module_call(hst_ctx *c, hst_module *module, hst_list *inputs) {
    if (!module_accepts(c, __func__, module) ||
        !context_accepts(c, __func__, "inputs", inputs, &list_class)) {
        return NULL;
    }
    hst_list *outputs = object_new(c, &list_class, __func__);
    hst_scope scope = scope_begin_callback(c);
    if (scope) {
        run_forward(c, module, inputs, outputs);
    }
    scope_end_callback(c, scope);
    return scope_adopt(c, outputs);
}

hst_status hst_module_set_autocast(hst_ctx *c, hst_module *module, hst_dtype dtype,
                                   hst_policy *policy) {
    bool unwraps = dtype == HST_DTYPE_NONE && !policy;
    if (module_accepts(c, __func__, module) &&
        (unwraps || autocast_accepts_region(c, __func__, dtype, policy))) {
        hst_policy *old = module->policy;
        module->autocast = dtype;
        module->policy = object_retain(policy);
        object_release(old);
    }
    return hst_error(c);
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
