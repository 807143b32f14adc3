/* The names of ops, built-in and defined, and of their policies. */
#ifndef DISPATCH_REGISTRY_H
#define DISPATCH_REGISTRY_H

#include "dispatch/op.h"

/* The policy that a user spelled `name`; POLICY_FOLLOW after an error. */
enum op_policy op_policy_named(hst_ctx *c, const char *origin, const char *name);

#endif
