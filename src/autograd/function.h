/* A node whose backward is a user's callback. */
#ifndef AUTOGRAD_FUNCTION_H
#define AUTOGRAD_FUNCTION_H

#include "core/context.h"

#include <halfstep/autograd.h>

/* Makes a node from `inputs` to `outputs`, whose floating tensors it replaces with recorded ones.
 * `operands` are the inputs as forward saw them, after autocast's casts. `is_constant` marks the
 * outputs to leave alone, or is NULL. If the node was made, it has taken the destructor of `user`.
 */
void function_record(hst_ctx *c, const char *name, hst_function_callback backward,
                     const hst_list *inputs, const hst_list *operands, const hst_list *saved,
                     hst_list *outputs, const bool *is_constant, struct user_data *user);

#endif
