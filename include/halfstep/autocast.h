/* Autocast: regions in which each op runs in the precision that suits it.
 *
 * Products take 16-bit operands, add in f32 and return 16 bits. Sums and losses compute and return
 * f32. Other ops follow their inputs. ops.h says what is done to each op, and a policy can change
 * that. Tensors of f64, integers and bools are never cast, nor are the in-place and out forms, and
 * an explicit dtype wins. Backward uses the types that forward recorded, wherever it runs. */
#ifndef HALFSTEP_AUTOCAST_H
#define HALFSTEP_AUTOCAST_H

#include <halfstep/context.h>

/* Opens a scope that is an autocast region for HST_F16 or HST_BF16. HST_F32 switches autocast off
 * inside it. Regions nest, and this one inherits the policy in force. Fails with HST_ERR_TYPE for
 * another type. */
HST_API hst_scope hst_autocast_begin(hst_ctx *c, hst_dtype dtype);

/* The same with a policy of its own, which the region retains. NULL inherits. */
HST_API hst_scope hst_autocast_policy_begin(hst_ctx *c, hst_dtype dtype, hst_policy *policy);

/* The type of the innermost region, or HST_F32 when autocast is off. A query. */
HST_API hst_dtype hst_autocast_dtype(hst_ctx *c);

/* The policy in force. If no region has named one, it is at level O1 and has no rules. */
HST_API hst_policy *hst_autocast_policy(hst_ctx *c);

/* Makes each call of `module` run in a region of its own, as if within
 * hst_autocast_policy_begin(). Its names and its state stay as they are, and its clones are wrapped
 * too. HST_DTYPE_NONE, with no policy, undoes it. */
HST_API hst_status hst_module_set_autocast(hst_ctx *c, hst_module *module, hst_dtype dtype,
                                           hst_policy *policy);

/* Policies
 *
 * A policy is a level and a set of rules. It never changes, so contexts can share one, and the
 * calls that add to it return a new one. */

typedef enum hst_level {
    HST_LEVEL_NONE = -1, /* the answer of a failed query */
    HST_O1 = 1,          /* for f32 parameters: each op does as ops.h says */
    HST_O2 = 2,          /* for 16-bit ones: norm layers, softmax and upsampling return 16 bits */
} hst_level;

/* A policy with no rules, and one with the rules of another. They fail with HST_ERR_ARGUMENT for
 * anything but HST_O1 and HST_O2. */
HST_API hst_policy *hst_policy_new(hst_ctx *c, hst_level level);
HST_API hst_policy *hst_policy_at_level(hst_ctx *c, hst_policy *policy, hst_level level);

/* A query. */
HST_API hst_level hst_policy_level(hst_ctx *c, hst_policy *policy);

/* `policy` with one more rule: `op` runs as if its inputs were cast to the region's type (allow) or
 * to f32 (deny). `op` is a name such as "softmax", which covers all its overloads, or "*" for every
 * op that autocast runs in 16 bits or in f32.
 *
 * `modules` is NULL, or an fnmatch() pattern such as "blocks.*.mlp.down" that limits the rule to
 * the modules whose paths match, byte by byte in any locale, and to what is inside them. Of the
 * rules that apply to a call, the one that matches the deepest module wins, then the more literal
 * pattern, then a name over "*", then deny.
 *
 * They fail with HST_ERR_ARGUMENT for an unknown op, a view, a factory, a pattern that no path can
 * match, or an op that would be both allowed and denied under one pattern. */
HST_API hst_policy *hst_policy_allow(hst_ctx *c, hst_policy *policy, const char *op,
                                     const char *modules);
HST_API hst_policy *hst_policy_deny(hst_ctx *c, hst_policy *policy, const char *op,
                                    const char *modules);

/* The policy as JSON. The policy owns the text, which is the same for equal policies. */
HST_API const char *hst_policy_json(hst_ctx *c, hst_policy *policy);

/* Reads such JSON, in which only "version" is required:
 *
 *     {"version": 1, "level": "O2", "allow": ["softmax"], "deny": [],
 *      "rules": [{"modules": "blocks.*.mlp.down", "deny": ["linear"]}]}
 *
 * A message gives the line and the column. It fails with HST_ERR_CORRUPT for text that is not of
 * this form, HST_ERR_UNSUPPORTED for a later version, and as hst_policy_allow() does. */
HST_API hst_policy *hst_policy_parse(hst_ctx *c, const char *text);

/* The same from and to a file, with the errors that io.h describes. A save replaces `path` in one
 * step, so a failure leaves an earlier file as it was. */
HST_API hst_policy *hst_policy_load(hst_ctx *c, const char *path);
HST_API hst_status hst_policy_save(hst_ctx *c, hst_policy *policy, const char *path);

/* Prepares a model for level O2: rounds its parameters to `dtype`, HST_F16 or HST_BF16. Each stays
 * the same handle, so tied ones stay tied, and loses its gradient. The optimizers in `optims` first
 * take their f32 masters. It opens no region.
 *
 * It leaves buffers and f64 parameters alone, and those of norm layers, which are the modules whose
 * kind ends in "norm". `excluded` holds fnmatch() patterns for the paths of further modules or
 * parameters to leave. A tied parameter is left if any of its paths is. A pattern that matches
 * nothing is HST_ERR_NOT_FOUND, and a value that would become infinite HST_ERR_ARGUMENT. A failure
 * converts nothing. */
HST_API hst_status hst_amp_decorate(hst_ctx *c, hst_module *module, hst_dtype dtype,
                                    hst_optim *const *optims, int64_t optim_count,
                                    const char *const *excluded, int64_t excluded_count);

#endif
