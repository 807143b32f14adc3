/* Loading in two steps, so that several things can be loaded together or not at all. */
#ifndef NN_STATE_H
#define NN_STATE_H

#include <halfstep/module.h>

/* Copies into tensors that have been checked, and not yet made. */
struct copies;

/* These two do every check and allocation, and change nothing. They need a no-grad scope, which
 * owns the result. What they are given must last until the commit. */
struct copies *module_prepare_load(hst_ctx *c, const char *origin, hst_module *module,
                                   const hst_list *state, bool strict);
struct copies *tensor_prepare_load(hst_ctx *c, const char *origin, const char *name,
                                   hst_tensor *tensor, const hst_value *source);

/* Cannot fail. */
void copies_commit(const struct copies *copies);

#endif
