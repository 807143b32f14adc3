/* The inside of a module. The stock modules are made with the same public calls as a user's own. */
#ifndef NN_MODULE_H
#define NN_MODULE_H

#include "core/list.h"

#include <halfstep/module.h>

enum {
    MAX_TREE_DEPTH = 200
};

/* What a module does. It never changes, so clones share it, and `destroy` runs once. */
struct behaviour {
    struct object object;
    char *kind;
    hst_forward_callback forward;
    void *user;
    hst_destructor destroy;
};

struct child {
    char *name;
    hst_module *module;
};

/* Bits, so that a search can ask for several. */
enum role {
    ROLE_PARAMETER = 1,
    ROLE_PERSISTENT_BUFFER = 2,
    ROLE_TRANSIENT_BUFFER = 4,
    ROLE_BUFFER = ROLE_PERSISTENT_BUFFER | ROLE_TRANSIENT_BUFFER,
    ROLE_STATE = ROLE_PARAMETER | ROLE_PERSISTENT_BUFFER,
    ROLE_ANY = ROLE_PARAMETER | ROLE_BUFFER,
};

struct member {
    char *name;
    hst_tensor *tensor;
    enum role role;
};

struct hst_module {
    struct object object;
    struct behaviour *behaviour;
    bool is_training;
    hst_dtype autocast; /* of the region that each call runs in; HST_DTYPE_NONE for the caller's */
    hst_policy *policy; /* of that region; NULL inherits */

    struct member *members; /* its own parameters, then its own buffers */
    int64_t member_count;
    int64_t member_capacity;
    struct child *children;
    int64_t child_count;
    int64_t child_capacity;
};

extern struct object_class module_class;

static inline bool module_accepts(hst_ctx *c, const char *origin, const hst_module *module) {
    return context_accepts(c, origin, "module", module, &module_class);
}

static inline const char *module_kind(const hst_module *module) {
    return module->behaviour->kind;
}

/* A module in training mode that holds nothing yet, owned by the innermost scope. */
hst_module *module_new(hst_ctx *c, const char *origin, struct behaviour *behaviour);

/* These two check nothing. The module takes a reference of its own. */
void module_append_child(hst_ctx *c, const char *origin, hst_module *module, const char *name,
                         hst_module *child);
void module_append_member(hst_ctx *c, const char *origin, hst_module *module, const char *name,
                          hst_tensor *tensor, enum role role);

/* A child by the first `length` bytes of `name`, and a member by its name; NULL if there is none.
 */
hst_module *module_find_child(const hst_module *module, const char *name, size_t length);
struct member *module_find_member(const hst_module *module, const char *name, enum role roles);

/* Called for a module and then for each descendant, with its dotted path; false ends the walk. */
typedef bool (*module_visitor)(hst_ctx *c, hst_module *module, const char *path, void *job);

/* False if a visitor ended the walk, or it failed. With no visitor it only checks the depth. */
bool module_walk(hst_ctx *c, hst_module *module, module_visitor visit, void *job);

/* The tree's tensors that have one of `roles`, under their dotted paths. One that is shared appears
 * under each of its paths, or only under the first. */
enum sharing {
    EVERY_PATH,
    FIRST_PATH,
};

hst_list *module_tensors(hst_ctx *c, const char *origin, hst_module *module, enum role roles,
                         enum sharing sharing);

/* A parameter or buffer of the module itself, borrowed; NULL if there is none. */
static inline hst_tensor *module_own_tensor(const hst_module *module, const char *name) {
    const struct member *member = module_find_member(module, name, ROLE_ANY);
    return member ? member->tensor : NULL;
}

#endif
