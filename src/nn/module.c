/* Making a module, and giving it children, parameters and buffers. */
#include "nn/module.h"

#include "autograd/node.h"
#include "core/tensor.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void destroy_behaviour(void *object) {
    struct behaviour *behaviour = object;
    free(behaviour->kind);
    if (behaviour->destroy) {
        behaviour->destroy(behaviour->user);
    }
}

static struct object_class behaviour_class = {
    .name = "module", .size = sizeof(struct behaviour), .destroy = destroy_behaviour};

static void destroy_module(void *object) {
    hst_module *module = object;
    for (int64_t i = 0; i < module->child_count; i++) {
        free(module->children[i].name);
        object_release(module->children[i].module);
    }
    free(module->children);
    for (int64_t i = 0; i < module->member_count; i++) {
        free(module->members[i].name);
        object_release(module->members[i].tensor);
    }
    free(module->members);
    object_release(module->behaviour);
    object_release(module->policy);
}

struct object_class module_class = {
    .name = "module", .size = sizeof(hst_module), .destroy = destroy_module};

hst_module *module_new(hst_ctx *c, const char *origin, struct behaviour *behaviour) {
    hst_module *module = object_new(c, &module_class, origin);
    if (module) {
        module->behaviour = object_retain(behaviour);
        module->is_training = true;
        module->autocast = HST_DTYPE_NONE;
    }
    return scope_adopt(c, module);
}

hst_module *hst_module_new(hst_ctx *c, const char *kind, hst_forward_callback forward, void *user,
                           hst_destructor destroy) {
    if (context_accepts_pointer(c, __func__, "kind", kind) && !forward) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "forward is NULL");
    }
    struct behaviour *behaviour = object_new(c, &behaviour_class, __func__);
    if (!behaviour || !kind) {
        if (destroy) {
            destroy(user);
        }
        return NULL;
    }
    behaviour->forward = forward;
    behaviour->user = user;
    behaviour->destroy = destroy;
    behaviour->kind = context_copy_text(c, __func__, kind);
    hst_module *module = module_new(c, __func__, behaviour);
    object_release(behaviour);
    return module;
}

const char *hst_module_kind(hst_ctx *c, hst_module *module) {
    return module_accepts(c, __func__, module) ? module_kind(module) : NULL;
}

hst_module *module_find_child(const hst_module *module, const char *name, size_t length) {
    for (int64_t i = 0; i < module->child_count; i++) {
        const struct child *child = &module->children[i];
        if (strncmp(child->name, name, length) == 0 && child->name[length] == '\0') {
            return child->module;
        }
    }
    return NULL;
}

struct member *module_find_member(const hst_module *module, const char *name, enum role roles) {
    for (int64_t i = 0; i < module->member_count; i++) {
        if ((module->members[i].role & roles) && strcmp(module->members[i].name, name) == 0) {
            return &module->members[i];
        }
    }
    return NULL;
}

void module_append_child(hst_ctx *c, const char *origin, hst_module *module, const char *name,
                         hst_module *child) {
    context_reserve(c, origin, &module->children, &module->child_capacity, module->child_count + 1,
                    sizeof *module->children);
    char *copy = context_copy_text(c, origin, name);
    if (copy) {
        module->children[module->child_count++] = (struct child){copy, object_retain(child)};
    }
}

void module_append_member(hst_ctx *c, const char *origin, hst_module *module, const char *name,
                          hst_tensor *tensor, enum role role) {
    context_reserve(c, origin, &module->members, &module->member_capacity, module->member_count + 1,
                    sizeof *module->members);
    char *copy = context_copy_text(c, origin, name);
    if (!copy) {
        return;
    }
    int64_t at = module->member_count++;
    for (; role == ROLE_PARAMETER && at > 0 && module->members[at - 1].role != role; at--) {
        module->members[at] = module->members[at - 1];
    }
    module->members[at] = (struct member){copy, object_retain(tensor), role};
}

static bool check_new_name(hst_ctx *c, const char *origin, const hst_module *module,
                           const char *name) {
    if (!context_accepts_pointer(c, origin, "name", name)) {
        return false;
    }
    if (!name[0] || strchr(name, '.')) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the name \"%s\" is empty or has a dot", name);
    } else if (module_find_child(module, name, strlen(name)) || module_own_tensor(module, name)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "this %s already has a \"%s\"",
                     module_kind(module), name);
    }
    return context_ok(c);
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
                            "adding \"%s\" would make this %s contain itself", name,
                            module_kind(module));
    }
    module_append_child(c, __func__, module, name, child);
    return hst_error(c);
}

/* A recorded result would keep its graph alive for as long as the module lives. */
static bool check_unrecorded(hst_ctx *c, const char *origin, const char *name, hst_tensor *tensor) {
    if (!tensor->is_leaf && hst_requires_grad(c, tensor)) {
        context_fail(c, HST_ERR_GRADIENT, origin,
                     "\"%s\" is the recorded result of %s, not a leaf; detach it first", name,
                     tensor->object.origin);
    }
    return context_ok(c);
}

static bool check_new_member(hst_ctx *c, const char *origin, const hst_module *module,
                             const char *name, hst_tensor *tensor) {
    return module_accepts(c, origin, module) && tensor_accepts(c, origin, "tensor", tensor) &&
           check_new_name(c, origin, module, name) && check_unrecorded(c, origin, name, tensor);
}

hst_status hst_module_add_parameter(hst_ctx *c, hst_module *module, const char *name,
                                    hst_tensor *tensor) {
    if (!check_new_member(c, __func__, module, name, tensor)) {
        return hst_error(c);
    }
    bool was_leaf = tensor->is_leaf;
    if (hst_set_requires_grad(c, tensor, true) == HST_OK) {
        module_append_member(c, __func__, module, name, tensor, ROLE_PARAMETER);
    }
    if (!context_ok(c) && !was_leaf) {
        tensor_set_edge(tensor, (struct edge){NULL, 0});
    }
    return hst_error(c);
}

hst_status hst_module_add_buffer(hst_ctx *c, hst_module *module, const char *name,
                                 hst_tensor *tensor, bool persistent) {
    if (check_new_member(c, __func__, module, name, tensor)) {
        module_append_member(c, __func__, module, name, tensor,
                             persistent ? ROLE_PERSISTENT_BUFFER : ROLE_TRANSIENT_BUFFER);
    }
    return hst_error(c);
}

/* Follows all of `path` but its last name, at which it leaves `path`. NULL if it leads nowhere. */
static hst_module *find_owner(hst_module *module, const char **path) {
    for (const char *dot; module && (dot = strchr(*path, '.')); *path = dot + 1) {
        module = module_find_child(module, *path, (size_t)(dot - *path));
    }
    return module;
}

hst_module *hst_module_child(hst_ctx *c, hst_module *module, const char *path) {
    if (!module_accepts(c, __func__, module) ||
        !context_accepts_pointer(c, __func__, "path", path)) {
        return NULL;
    }
    const char *name = path;
    hst_module *owner = find_owner(module, &name);
    hst_module *child = owner ? module_find_child(owner, name, strlen(name)) : NULL;
    if (!child) {
        context_fail(c, HST_ERR_NOT_FOUND, __func__, "this %s has no child \"%s\"",
                     module_kind(module), path);
    }
    return scope_share(c, child);
}

static struct member *member_at(hst_ctx *c, const char *origin, hst_module *module,
                                const char *path, enum role roles) {
    if (!module_accepts(c, origin, module) || !context_accepts_pointer(c, origin, "path", path)) {
        return NULL;
    }
    const char *name = path;
    hst_module *owner = find_owner(module, &name);
    struct member *member = owner ? module_find_member(owner, name, roles) : NULL;
    if (!member) {
        context_fail(c, HST_ERR_NOT_FOUND, origin, "this %s has no %s \"%s\"", module_kind(module),
                     roles == ROLE_PARAMETER ? "parameter" : "buffer", path);
    }
    return member;
}

hst_tensor *hst_module_parameter(hst_ctx *c, hst_module *module, const char *path) {
    const struct member *member = member_at(c, __func__, module, path, ROLE_PARAMETER);
    return member ? scope_share(c, member->tensor) : NULL;
}

hst_tensor *hst_module_buffer(hst_ctx *c, hst_module *module, const char *path) {
    const struct member *member = member_at(c, __func__, module, path, ROLE_BUFFER);
    return member ? scope_share(c, member->tensor) : NULL;
}

hst_status hst_module_set_parameter(hst_ctx *c, hst_module *module, const char *path,
                                    hst_tensor *tensor) {
    struct member *member = member_at(c, __func__, module, path, ROLE_PARAMETER);
    if (!member || !tensor_accepts(c, __func__, "tensor", tensor) ||
        !check_unrecorded(c, __func__, path, tensor)) {
        return hst_error(c);
    }
    hst_tensor *old = member->tensor;
    bool is_float = dtype_is_float(tensor->array.dtype);
    if (!is_float || !array_same_sizes(&tensor->array, &old->array)) {
        return context_fail(c, is_float ? HST_ERR_SHAPE : HST_ERR_TYPE, __func__,
                            "\"%s\" is %s, which %s cannot replace", path,
                            describe_array(&old->array).text, describe_array(&tensor->array).text);
    }
    tensor->storage->holds_parameter = true;
    member->tensor = object_retain(tensor);
    object_release(old);
    return HST_OK;
}

int64_t hst_module_child_count(hst_ctx *c, hst_module *module) {
    return object_check(c, __func__, "module", module, &module_class) ? module->child_count : -1;
}

const char *hst_module_child_name(hst_ctx *c, hst_module *module, int64_t index) {
    if (!module_accepts(c, __func__, module)) {
        return NULL;
    }
    if (index < 0 || index >= module->child_count) {
        context_fail(c, HST_ERR_INDEX, __func__,
                     "index %" PRId64 " is out of range for a %s with %" PRId64 " children", index,
                     module_kind(module), module->child_count);
        return NULL;
    }
    return module->children[index].name;
}
