/* The tree of modules and their parameters. */
#include "nn/module.h"

#include "autograd/node.h"
#include "base/text.h"
#include "core/tensor.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TREE_DEPTH = 200
};

static void destroy_module(void *object) {
    hst_module *module = object;
    for (int64_t i = 0; i < module->child_count; i++) {
        free(module->children[i].name);
        object_release(module->children[i].module);
    }
    free(module->children);
    object_release(module->parameters);
    free(module->kind);
    if (module->destroy) {
        module->destroy(module->user);
    }
}

struct object_class module_class = {
    .name = "module", .size = sizeof(hst_module), .destroy = destroy_module};

hst_module *hst_module_new(hst_ctx *c, const char *kind, hst_forward_callback forward, void *user,
                           hst_destructor destroy) {
    if (context_accepts_pointer(c, __func__, "kind", kind) && !forward) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "forward is NULL");
    }
    hst_module *module = object_new(c, &module_class, __func__);
    if (!module || !kind) {
        if (destroy) {
            destroy(user);
        }
        return NULL;
    }
    module->forward = forward;
    module->user = user;
    module->destroy = destroy;
    module->kind = context_copy_text(c, __func__, kind);
    module->parameters = object_new(c, &list_class, __func__);
    return scope_adopt(c, module);
}

static hst_module *find_child(const hst_module *module, const char *name, size_t length) {
    for (int64_t i = 0; i < module->child_count; i++) {
        const struct child *child = &module->children[i];
        if (strncmp(child->name, name, length) == 0 && child->name[length] == '\0') {
            return child->module;
        }
    }
    return NULL;
}

hst_tensor *module_own_parameter(const hst_module *module, const char *name) {
    int64_t index = list_find(module->parameters, name);
    return index < 0 ? NULL : list_tensor_at(module->parameters, index);
}

static bool check_new_name(hst_ctx *c, const char *origin, const hst_module *module,
                           const char *name) {
    if (!context_accepts_pointer(c, origin, "name", name)) {
        return false;
    }
    if (!name[0] || strchr(name, '.')) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the name \"%s\" is empty or has a dot", name);
    } else if (find_child(module, name, strlen(name)) || module_own_parameter(module, name)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "this %s already has a \"%s\"", module->kind,
                     name);
    }
    return context_ok(c);
}

static bool walk_from(hst_ctx *c, hst_module *module, struct text *path, int depth,
                      module_visitor visit, void *job) {
    if (path->failed) {
        context_fail(c, HST_ERR_NO_MEMORY, module->kind,
                     "out of memory: cannot allocate a module's path");
    } else if (depth == MAX_TREE_DEPTH) {
        context_fail(c, HST_ERR_STATE, module->kind, "modules nest more than %d deep",
                     MAX_TREE_DEPTH);
    }
    bool goes_on = context_ok(c) && visit(c, module, depth ? path->bytes : "", job);
    size_t length = path->length;
    for (int64_t i = 0; goes_on && i < module->child_count; i++) {
        path->length = length;
        text_append(path, "%s%s", depth ? "." : "", module->children[i].name);
        goes_on = walk_from(c, module->children[i].module, path, depth + 1, visit, job);
    }
    return goes_on;
}

bool module_walk(hst_ctx *c, hst_module *module, module_visitor visit, void *job) {
    struct text path = {0};
    bool completed = walk_from(c, module, &path, 0, visit, job);
    text_free(&path);
    return completed;
}

static bool is_not(hst_ctx *c, hst_module *module, const char *path, void *other) {
    (void)c;
    (void)path;
    return module != other;
}

hst_status hst_module_add(hst_ctx *c, hst_module *module, const char *name, hst_module *child) {
    if (!module_accepts(c, __func__, module) ||
        !context_accepts(c, __func__, "child", child, &module_class)) {
        return hst_error(c);
    }
    char position[24];
    snprintf(position, sizeof position, "%" PRId64, module->child_count);
    name = name ? name : position;
    if (!check_new_name(c, __func__, module, name)) {
        return hst_error(c);
    }
    if (!module_walk(c, child, is_not, module)) {
        return context_fail(c, HST_ERR_ARGUMENT, __func__,
                            "adding \"%s\" would make this %s contain itself", name, module->kind);
    }
    context_reserve(c, __func__, &module->children, &module->child_capacity,
                    module->child_count + 1, sizeof *module->children);
    char *copy = context_copy_text(c, __func__, name);
    if (copy) {
        module->children[module->child_count++] = (struct child){copy, object_retain(child)};
    }
    return hst_error(c);
}

hst_status hst_module_add_parameter(hst_ctx *c, hst_module *module, const char *name,
                                    hst_tensor *tensor) {
    if (!module_accepts(c, __func__, module) || !tensor_accepts(c, __func__, "tensor", tensor) ||
        !check_new_name(c, __func__, module, name)) {
        return hst_error(c);
    }
    bool was_leaf = tensor->is_leaf;
    if (!was_leaf && hst_requires_grad(c, tensor)) {
        return context_fail(c, HST_ERR_GRADIENT, __func__,
                            "\"%s\" is the recorded result of %s, not a leaf; detach it first",
                            name, tensor->object.origin);
    }
    if (hst_set_requires_grad(c, tensor, true) == HST_OK &&
        hst_list_append_tensor(c, module->parameters, name, tensor) != HST_OK && !was_leaf) {
        tensor_set_edge(tensor, (struct edge){NULL, 0});
    }
    return hst_error(c);
}

/* Follows all of `path` but its last name, at which it leaves `path`. NULL if it leads nowhere. */
static hst_module *find_owner(hst_module *module, const char **path) {
    for (const char *dot; module && (dot = strchr(*path, '.')); *path = dot + 1) {
        module = find_child(module, *path, (size_t)(dot - *path));
    }
    return module;
}

static void *find_by_path(hst_ctx *c, const char *origin, hst_module *module, const char *path,
                          bool is_parameter) {
    if (!module_accepts(c, origin, module) || !context_accepts_pointer(c, origin, "path", path)) {
        return NULL;
    }
    const char *name = path;
    hst_module *owner = find_owner(module, &name);
    void *found = NULL;
    if (owner) {
        found = is_parameter ? (void *)module_own_parameter(owner, name)
                             : (void *)find_child(owner, name, strlen(name));
    }
    if (!found) {
        context_fail(c, HST_ERR_NOT_FOUND, origin, "this %s has no %s \"%s\"", module->kind,
                     is_parameter ? "parameter" : "child", path);
    }
    return scope_share(c, found);
}

hst_module *hst_module_child(hst_ctx *c, hst_module *module, const char *path) {
    return find_by_path(c, __func__, module, path, false);
}

hst_tensor *hst_module_parameter(hst_ctx *c, hst_module *module, const char *path) {
    return find_by_path(c, __func__, module, path, true);
}

static bool list_holds(const hst_list *list, const hst_tensor *tensor) {
    for (int64_t i = 0; i < list->count; i++) {
        if (list_tensor_at(list, i) == tensor) {
            return true;
        }
    }
    return false;
}

static bool gather_parameters(hst_ctx *c, hst_module *module, const char *path, void *gathered) {
    for (int64_t i = 0; i < module->parameters->count && context_ok(c); i++) {
        hst_tensor *tensor = list_tensor_at(module->parameters, i);
        if (list_holds(gathered, tensor)) {
            continue;
        }
        struct text name = {0};
        text_append(&name, "%s%s%s", path, path[0] ? "." : "", module->parameters->entries[i].name);
        if (name.failed) {
            context_fail(c, HST_ERR_NO_MEMORY, module->kind,
                         "out of memory: cannot allocate a parameter's name");
        }
        hst_list_append_tensor(c, gathered, name.bytes, tensor);
        text_free(&name);
    }
    return context_ok(c);
}

hst_list *hst_module_parameters(hst_ctx *c, hst_module *module) {
    if (!module_accepts(c, __func__, module)) {
        return NULL;
    }
    hst_list *gathered = object_new(c, &list_class, __func__);
    module_walk(c, module, gather_parameters, gathered);
    return scope_adopt(c, gathered);
}
