/* Finding the rule for a call. Matching patterns takes microseconds, so each op that the rules name
 * remembers its verdicts by module path. */
#include "autocast/policy.h"
#include "core/module_path.h"

#include <stdlib.h>
#include <string.h>

enum {
    MEMO_BITS = 10,
    /* The low bits of a memo, which a path's address leaves free. */
    VERDICT_MASK = 3,
    CAST_BY_TABLE_BIT = 4,
};

_Static_assert(POLICY_LOW <= (int)VERDICT_MASK && POLICY_F32 <= (int)VERDICT_MASK &&
                   CAST_BY_TABLE_BIT < (int)MODULE_PATH_ALIGNMENT,
               "a path, a flag and a verdict share a word");

/* A memo is one word that holds question and answer, so threads share them with no lock. */
struct named_op {
    const char *name;
    _Atomic uintptr_t memos[1 << MEMO_BITS];
};

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void policy_index(hst_ctx *c, const char *origin, hst_policy *draft) {
    const char **names = context_allocate(c, origin, draft->rule_count, sizeof *names);
    if (!names) {
        return;
    }
    for (int64_t i = 0; i < draft->rule_count; i++) {
        names[i] = draft->rules[i].op;
    }
    qsort(names, draft->rule_count, sizeof *names, compare_names);
    int64_t count = 0;
    for (int64_t i = 0; i < draft->rule_count; i++) {
        if (count == 0 || strcmp(names[count - 1], names[i]) != 0) {
            names[count++] = names[i];
        }
    }
    draft->ops = count > 0 ? context_allocate(c, origin, count, sizeof *draft->ops) : NULL;
    for (int64_t i = 0; draft->ops && i < count; i++) {
        draft->ops[draft->op_count++].name = names[i];
    }
    free(names);
}

static struct named_op *find_op(const hst_policy *policy, const char *name) {
    return bsearch(&name, policy->ops, policy->op_count, sizeof *policy->ops, compare_names);
}

/* A plain character counts two, a "?" or a bracketed set one, and a "*" nothing. */
static int64_t literalness(const char *pattern) {
    int64_t total = 0;
    for (const char *at = pattern; *at; at++) {
        const char *set_end = at[0] == '[' && at[1] ? strchr(at + 2, ']') : NULL;
        total += *at == '*' ? 0 : *at == '?' || set_end ? 1 : 2;
        at = set_end ? set_end : at;
    }
    return total;
}

/* In order of weight. */
struct standing {
    int64_t depth, literalness, is_named, is_denied;
};

static bool outranks(struct standing a, struct standing b) {
    return a.depth != b.depth               ? a.depth > b.depth
           : a.literalness != b.literalness ? a.literalness > b.literalness
           : a.is_named != b.is_named       ? a.is_named
                                            : a.is_denied > b.is_denied;
}

static enum op_policy weigh_rules(hst_ctx *c, const hst_policy *policy, const char *name,
                                  enum op_policy own) {
    enum op_policy verdict = POLICY_FOLLOW;
    struct standing best = {0};
    for (int64_t i = 0; i < policy->rule_count; i++) {
        const struct rule *rule = &policy->rules[i];
        bool is_named = strcmp(rule->op, EVERY_CAST_OP) != 0;
        if (is_named ? strcmp(rule->op, name) != 0 : !is_cast_by_table(own)) {
            continue;
        }
        struct standing standing = {module_path_match(c, name, rule->modules, c->modes.path),
                                    literalness(rule->modules), is_named,
                                    rule->forced == POLICY_F32};
        if (standing.depth >= 0 && (verdict == POLICY_FOLLOW || outranks(standing, best))) {
            best = standing;
            verdict = rule->forced;
        }
    }
    return verdict;
}

enum op_policy policy_lookup(hst_ctx *c, const hst_policy *policy, const char *name,
                             enum op_policy own) {
    if (policy->op_count == 0) {
        return POLICY_FOLLOW;
    }
    struct named_op *op = find_op(policy, name);
    if (!op && !(is_cast_by_table(own) && (op = find_op(policy, EVERY_CAST_OP)))) {
        return POLICY_FOLLOW;
    }
    uintptr_t question = (uintptr_t)c->modes.path | (is_cast_by_table(own) ? CAST_BY_TABLE_BIT : 0);
    _Atomic uintptr_t *slot = &op->memos[question * 0x9E3779B97F4A7C15u >> (64 - MEMO_BITS)];
    uintptr_t memo = atomic_load_explicit(slot, memory_order_relaxed);
    if ((memo & ~(uintptr_t)VERDICT_MASK) == question) {
        return (enum op_policy)(memo & VERDICT_MASK);
    }
    enum op_policy verdict = weigh_rules(c, policy, name, own);
    if (context_ok(c)) {
        atomic_store_explicit(slot, question | verdict, memory_order_relaxed);
    }
    return verdict;
}
