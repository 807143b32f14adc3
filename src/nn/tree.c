/* What is done to a whole tree: listing its tensors, switching its modes, and cloning it. */
#include "autograd/leaf.h"
#include "base/text.h"
#include "core/tensor.h"
#include "generated/op_functions.h"
#include "nn/module.h"

#include <halfstep/autograd.h>

#include <stdlib.h>

static bool walk_from(hst_ctx *c, hst_module *module, struct text *path, int depth,
                      module_visitor visit, void *job) {
    if (path->failed) {
        context_fail(c, HST_ERR_NO_MEMORY, module_kind(module),
                     "out of memory: cannot allocate a module's path");
    } else if (depth == MAX_TREE_DEPTH) {
        context_fail(c, HST_ERR_STATE, module_kind(module), "modules nest more than %d deep",
                     MAX_TREE_DEPTH);
    }
    bool goes_on = context_ok(c) && (!visit || visit(c, module, depth ? path->bytes : "", job));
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

struct gathering {
    hst_list *tensors;
    enum role roles;
    enum sharing sharing;
};

static bool gather(hst_ctx *c, hst_module *module, const char *path, void *job) {
    const struct gathering *gathering = job;
    for (int64_t i = 0; i < module->member_count && context_ok(c); i++) {
        const struct member *member = &module->members[i];
        if (!(member->role & gathering->roles) ||
            (gathering->sharing == FIRST_PATH && list_holds(gathering->tensors, member->tensor))) {
            continue;
        }
        struct text name = {0};
        text_append(&name, "%s%s%s", path, path[0] ? "." : "", member->name);
        if (name.failed) {
            context_fail(c, HST_ERR_NO_MEMORY, module_kind(module),
                         "out of memory: cannot allocate a tensor's name");
        }
        hst_list_append_tensor(c, gathering->tensors, name.bytes, member->tensor);
        text_free(&name);
    }
    return context_ok(c);
}

hst_list *module_tensors(hst_ctx *c, const char *origin, hst_module *module, enum role roles,
                         enum sharing sharing) {
    if (!module_accepts(c, origin, module)) {
        return NULL;
    }
    struct gathering gathering = {object_new(c, &list_class, origin), roles, sharing};
    module_walk(c, module, gather, &gathering);
    return scope_adopt(c, gathering.tensors);
}

hst_list *hst_module_parameters(hst_ctx *c, hst_module *module) {
    return module_tensors(c, __func__, module, ROLE_PARAMETER, FIRST_PATH);
}

hst_list *hst_module_buffers(hst_ctx *c, hst_module *module) {
    return module_tensors(c, __func__, module, ROLE_BUFFER, FIRST_PATH);
}

hst_status hst_module_set_requires_grad(hst_ctx *c, hst_module *module, bool requires_grad) {
    hst_scope scope = hst_scope_begin(c);
    hst_list *parameters = module_tensors(c, __func__, module, ROLE_PARAMETER, FIRST_PATH);
    int64_t count = parameters ? parameters->count : 0;
    bool *was_leaf = context_allocate(c, __func__, count, sizeof *was_leaf);
    int64_t reached = 0;
    for (; reached < count && context_ok(c); reached++) {
        was_leaf[reached] = list_tensor_at(parameters, reached)->is_leaf;
        hst_set_requires_grad(c, list_tensor_at(parameters, reached), requires_grad);
    }
    /* Thawing allocates, so it can fail halfway. */
    for (int64_t i = 0; i < reached && !context_ok(c); i++) {
        if (!was_leaf[i] && list_tensor_at(parameters, i)->is_leaf) {
            leaf_freeze(list_tensor_at(parameters, i));
        }
    }
    free(was_leaf);
    hst_scope_end(c, scope);
    return hst_error(c);
}

/* Bounds the depth of the recursions below. */
static bool accepts_tree(hst_ctx *c, const char *origin, hst_module *module) {
    return module_accepts(c, origin, module) && module_walk(c, module, NULL, NULL);
}

static void set_training(hst_module *module, bool training) {
    module->is_training = training;
    for (int64_t i = 0; i < module->child_count; i++) {
        set_training(module->children[i].module, training);
    }
}

hst_status hst_module_set_training(hst_ctx *c, hst_module *module, bool training) {
    if (accepts_tree(c, __func__, module)) {
        set_training(module, training);
    }
    return hst_error(c);
}

bool hst_module_is_training(hst_ctx *c, hst_module *module) {
    return object_check(c, __func__, "module", module, &module_class) && module->is_training;
}

static const char clone_origin[] = "hst_module_clone";

/* The modules and tensors cloned so far, so that what is shared is cloned once. */
struct clones {
    struct {
        const void *original;
        void *clone;
    } * pairs;
    int64_t count;
    int64_t capacity;
};

static void *find_clone(const struct clones *clones, const void *original) {
    for (int64_t i = 0; i < clones->count; i++) {
        if (clones->pairs[i].original == original) {
            return clones->pairs[i].clone;
        }
    }
    return NULL;
}

static void *remember_clone(hst_ctx *c, struct clones *clones, const void *original, void *clone) {
    if (!context_ok(c) || !context_reserve(c, clone_origin, &clones->pairs, &clones->capacity,
                                           clones->count + 1, sizeof *clones->pairs)) {
        return NULL;
    }
    clones->pairs[clones->count].original = original;
    clones->pairs[clones->count++].clone = clone;
    return clone;
}

static hst_tensor *clone_tensor(hst_ctx *c, struct clones *clones, hst_tensor *tensor) {
    hst_tensor *clone = find_clone(clones, tensor);
    if (clone || !(clone = op_clone(c, tensor))) {
        return clone;
    }
    clone->storage->holds_parameter = tensor->storage->holds_parameter;
    hst_set_requires_grad(c, clone, tensor->is_leaf);
    return remember_clone(c, clones, tensor, clone);
}

static hst_module *clone_module(hst_ctx *c, struct clones *clones, const hst_module *module) {
    hst_module *clone = find_clone(clones, module);
    if (clone || !(clone = module_new(c, clone_origin, module->behaviour))) {
        return clone;
    }
    clone->is_training = module->is_training;
    clone->autocast = module->autocast;
    clone->policy = object_retain(module->policy);
    for (int64_t i = 0; i < module->member_count && context_ok(c); i++) {
        const struct member *member = &module->members[i];
        module_append_member(c, clone_origin, clone, member->name,
                             clone_tensor(c, clones, member->tensor), member->role);
    }
    for (int64_t i = 0; i < module->child_count && context_ok(c); i++) {
        const struct child *child = &module->children[i];
        module_append_child(c, clone_origin, clone, child->name,
                            clone_module(c, clones, child->module));
    }
    return remember_clone(c, clones, module, clone);
}

hst_module *hst_module_clone(hst_ctx *c, hst_module *module) {
    if (!accepts_tree(c, __func__, module)) {
        return NULL;
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    struct clones clones = {0};
    hst_module *clone = clone_module(c, &clones, module);
    free(clones.pairs);
    return hst_scope_return(c, scope, clone);
}
