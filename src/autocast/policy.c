/* Making policies, and what a rule must be. */
#include "autocast/policy.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

static void destroy_policy(void *object) {
    hst_policy *policy = object;
    for (int64_t i = 0; i < policy->rule_count; i++) {
        free(policy->rules[i].op);
        free(policy->rules[i].modules);
    }
    free(policy->rules);
    free(policy->ops);
    text_free(&policy->json);
}

struct object_class policy_class = {
    .name = "policy", .size = sizeof(hst_policy), .destroy = destroy_policy};

hst_policy *policy_draft(hst_ctx *c, const char *origin, hst_level level) {
    if (level != HST_O1 && level != HST_O2) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the level must be HST_O1 or HST_O2, but is %d",
                     (int)level);
    }
    hst_policy *draft = object_new(c, &policy_class, origin);
    if (draft) {
        draft->level = level;
    }
    return draft;
}

hst_policy *policy_finish(hst_ctx *c, const char *origin, hst_policy *draft) {
    if (draft && context_ok(c)) {
        policy_print(c, origin, draft);
        policy_index(c, origin, draft);
    }
    return scope_adopt(c, draft);
}

/* Why autocast never touches a form of an op, or NULL if it can. */
static const char *why_exempt(const struct op *op) {
    if (op->form != FORM_FUNCTIONAL) {
        return "it writes in place";
    }
    if (strstr(op->signature, "-> Tensor(")) {
        return "its result can be a view of its input";
    }
    bool is_factory = op->tensor_inputs == 0;
    for (int index = 0; index < op->input_count; index++) {
        is_factory = is_factory || op->arguments[index].type == ARGUMENT_DEVICE;
    }
    return is_factory ? "it is a factory" : NULL;
}

static void fail_for_unknown_op(hst_ctx *c, const char *origin, const char *name) {
    struct suggestion nearest = {.typed = name};
    const struct op *op;
    for (int64_t i = 0; (op = op_of_handle(hst_op_at(i))); i++) {
        if (op->name[0] != '_' && !why_exempt(op)) {
            suggestion_consider(&nearest, op->name);
        }
    }
    context_fail(c, HST_ERR_ARGUMENT, origin, "there is no op \"%.100s\"%s", name, nearest.text);
}

static bool accepts_op(hst_ctx *c, const char *origin, const char *name) {
    if (strcmp(name, EVERY_CAST_OP) == 0) {
        return true;
    }
    const char *reason = NULL;
    const struct op *op;
    for (int64_t i = 0; name[0] != '_' && (op = op_of_handle(hst_op_at(i))); i++) {
        if (strcmp(op->name, name) != 0) {
            continue;
        }
        if (!why_exempt(op)) {
            return true;
        }
        reason = reason && op->form == FORM_OUT ? reason : why_exempt(op);
    }
    if (reason) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "no rule can cast %s, since %s", name, reason);
    } else {
        fail_for_unknown_op(c, origin, name);
    }
    return false;
}

bool policy_accepts_pattern(hst_ctx *c, const char *origin, const char *modules) {
    if (!modules[0] || modules[0] == '.' || modules[strlen(modules) - 1] == '.' ||
        strstr(modules, "..")) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "the pattern \"%.200s\" has an empty name in it, so it matches no module",
                     modules);
    }
    return context_ok(c);
}

static int compare_rule(const struct rule *rule, const char *op, const char *modules) {
    int order = strcmp(rule->modules, modules);
    return order ? order : strcmp(rule->op, op);
}

static void insert_rule(hst_ctx *c, const char *origin, hst_policy *draft, const char *op,
                        const char *modules, enum op_policy forced) {
    /* From the end, since copies and saved files come in order. */
    int64_t at = draft->rule_count;
    while (at > 0 && compare_rule(&draft->rules[at - 1], op, modules) > 0) {
        at--;
    }
    if (at > 0 && compare_rule(&draft->rules[at - 1], op, modules) == 0) {
        if (draft->rules[at - 1].forced != forced) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "\"%s\" is both allowed and denied%s%s", op,
                         modules[0] ? " in " : "", modules);
        }
        return;
    }
    context_reserve(c, origin, &draft->rules, &draft->rule_capacity, draft->rule_count + 1,
                    sizeof *draft->rules);
    struct rule rule = {context_copy_text(c, origin, op), context_copy_text(c, origin, modules),
                        forced};
    if (!context_ok(c)) {
        free(rule.op);
        free(rule.modules);
        return;
    }
    memmove(&draft->rules[at + 1], &draft->rules[at], (draft->rule_count++ - at) * sizeof rule);
    draft->rules[at] = rule;
}

void policy_add(hst_ctx *c, const char *origin, hst_policy *draft, const char *op,
                const char *modules, enum op_policy forced) {
    if (context_accepts_pointer(c, origin, "op", op) && accepts_op(c, origin, op) &&
        (!modules || policy_accepts_pattern(c, origin, modules))) {
        insert_rule(c, origin, draft, op, modules ? modules : "", forced);
    }
}

static hst_policy *draft_from(hst_ctx *c, const char *origin, const hst_policy *policy,
                              hst_level level) {
    hst_policy *draft = policy_draft(c, origin, level);
    for (int64_t i = 0; draft && i < policy->rule_count && context_ok(c); i++) {
        const struct rule *rule = &policy->rules[i];
        insert_rule(c, origin, draft, rule->op, rule->modules, rule->forced);
    }
    return draft;
}

hst_policy *hst_policy_new(hst_ctx *c, hst_level level) {
    return policy_finish(c, __func__, policy_draft(c, __func__, level));
}

hst_policy *hst_policy_at_level(hst_ctx *c, hst_policy *policy, hst_level level) {
    if (!policy_accepts(c, __func__, policy)) {
        return NULL;
    }
    return policy_finish(c, __func__, draft_from(c, __func__, policy, level));
}

static hst_policy *with_rule(hst_ctx *c, const char *origin, const hst_policy *policy,
                             const char *op, const char *modules, enum op_policy forced) {
    if (!policy_accepts(c, origin, policy)) {
        return NULL;
    }
    hst_policy *draft = draft_from(c, origin, policy, policy->level);
    if (draft) {
        policy_add(c, origin, draft, op, modules, forced);
    }
    return policy_finish(c, origin, draft);
}

hst_policy *hst_policy_allow(hst_ctx *c, hst_policy *policy, const char *op, const char *modules) {
    return with_rule(c, __func__, policy, op, modules, POLICY_LOW);
}

hst_policy *hst_policy_deny(hst_ctx *c, hst_policy *policy, const char *op, const char *modules) {
    return with_rule(c, __func__, policy, op, modules, POLICY_F32);
}

hst_level hst_policy_level(hst_ctx *c, hst_policy *policy) {
    return object_check(c, __func__, "policy", policy, &policy_class) ? policy->level
                                                                      : HST_LEVEL_NONE;
}

const char *hst_policy_json(hst_ctx *c, hst_policy *policy) {
    return policy_accepts(c, __func__, policy) ? policy->json.bytes : NULL;
}
