/* The inside of a module. The stock modules are made with the same public calls as a user's own. */
#ifndef NN_MODULE_H
#define NN_MODULE_H

#include "core/list.h"

#include <halfstep/nn.h>

struct child {
    char *name;
    hst_module *module;
};

struct hst_module {
    struct object object;
    char *kind;
    hst_forward_callback forward;
    void *user;
    hst_destructor destroy;

    hst_list *parameters; /* its own, by name */
    struct child *children;
    int64_t child_count;
    int64_t child_capacity;
};

extern struct object_class module_class;

static inline bool module_accepts(hst_ctx *c, const char *origin, const hst_module *module) {
    return context_accepts(c, origin, "module", module, &module_class);
}

/* Called for a module and then for each descendant, with its dotted path; false ends the walk. */
typedef bool (*module_visitor)(hst_ctx *c, hst_module *module, const char *path, void *job);

/* False if a visitor ended the walk, or it failed. */
bool module_walk(hst_ctx *c, hst_module *module, module_visitor visit, void *job);

/* For the stock modules: their one input, and one of their own parameters or NULL. Both borrowed.
 */
hst_tensor *module_only_input(hst_ctx *c, const hst_module *module, const hst_list *inputs);
hst_tensor *module_own_parameter(const hst_module *module, const char *name);

#endif
