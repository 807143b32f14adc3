/* The inside of a policy. It is made as a draft, given rules and finished, and then never changes.
 *
 * Rules know ops by name, not by their place in the table, so a policy holds for ops of any origin.
 */
#ifndef AUTOCAST_POLICY_H
#define AUTOCAST_POLICY_H

#include "base/text.h"
#include "core/context.h"
#include "dispatch/op.h"

#include <halfstep/autocast.h>

/* The name in a rule for every op whose own policy is low or f32. */
#define EVERY_CAST_OP "*"

struct rule {
    char *op;
    char *modules;         /* a pattern, or "" for everywhere */
    enum op_policy forced; /* POLICY_LOW or POLICY_F32 */
};

struct hst_policy {
    struct object object;
    hst_level level;
    struct rule *rules; /* sorted by pattern, then by op */
    int64_t rule_count;
    int64_t rule_capacity;

    /* These come with policy_finish(). */
    struct text json;
    struct named_op *ops; /* those that the rules name, sorted */
    int64_t op_count;
};

extern struct object_class policy_class;

static inline bool policy_accepts(hst_ctx *c, const char *origin, const hst_policy *policy) {
    return context_accepts(c, origin, "policy", policy, &policy_class);
}

/* The caller owns the draft until it hands it to policy_finish(), which it must do after an error
 * too. The innermost scope then owns it. */
hst_policy *policy_draft(hst_ctx *c, const char *origin, hst_level level);
hst_policy *policy_finish(hst_ctx *c, const char *origin, hst_policy *draft);

/* Checks a rule and adds it. `modules` may be NULL. */
void policy_add(hst_ctx *c, const char *origin, hst_policy *draft, const char *op,
                const char *modules, enum op_policy forced);

/* Fails unless `modules` is a pattern that some path can match. */
bool policy_accepts_pattern(hst_ctx *c, const char *origin, const char *modules);

/* policy_json.c */

/* Writes the draft's `json`. */
void policy_print(hst_ctx *c, const char *origin, hst_policy *draft);

/* `source` names the text in messages. */
hst_policy *policy_parse(hst_ctx *c, const char *origin, const char *source, const char *text,
                         size_t length);

/* policy_lookup.c */

/* Makes the draft's `ops`. */
void policy_index(hst_ctx *c, const char *origin, hst_policy *draft);

/* What the rules make of the op `name`, whose policy is `own`, under the context's module path:
 * POLICY_LOW, POLICY_F32, or POLICY_FOLLOW if none applies. */
enum op_policy policy_lookup(hst_ctx *c, const hst_policy *policy, const char *name,
                             enum op_policy own);

static inline bool is_cast_by_table(enum op_policy own) {
    return own == POLICY_LOW || own == POLICY_F32;
}

#endif
