/* Policies as JSON. docs/policies.md gives the format. */
#include "autocast/policy.h"
#include "base/json_text.h"
#include "base/suggest.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1
};

static const char *const level_names[] = {[HST_O1] = "O1", [HST_O2] = "O2"};

static void fail_for_memory(hst_ctx *c, const char *origin) {
    context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory: cannot hold a policy's JSON");
}

/* Writing. Each rule has a line of its own, for people and for diffs. */

static void print_pattern(hst_ctx *c, const char *origin, struct text *out, const char *pattern) {
    json_error_t error = {0}; /* a failed allocation leaves the code as it was */
    json_t *string = json_pack_ex(&error, 0, "s", pattern);
    if (!string && json_error_code(&error) == json_error_invalid_utf8) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "a pattern for modules must be UTF-8");
    }
    json_text_append(out, string, 0);
    json_decref(string);
}

/* The rules that share a pattern. */
struct group {
    const struct rule *first, *end;
};

static struct group group_at(const hst_policy *policy, int64_t first, const char *modules) {
    int64_t end = first;
    while (end < policy->rule_count && strcmp(policy->rules[end].modules, modules) == 0) {
        end++;
    }
    return end > first ? (struct group){&policy->rules[first], &policy->rules[end]}
                       : (struct group){NULL, NULL};
}

/* An empty list is left out. Ops' names need no escapes. */
static void print_list(struct text *out, const char *opening, struct group group,
                       enum op_policy forced) {
    bool has_any = false;
    for (const struct rule *rule = group.first; rule != group.end; rule++) {
        if (rule->forced == forced) {
            text_append(out, "%s\"%s\"", has_any ? ", " : opening, rule->op);
            has_any = true;
        }
    }
    text_append(out, "%s", has_any ? "]" : "");
}

void policy_print(hst_ctx *c, const char *origin, hst_policy *draft) {
    struct text *out = &draft->json;
    text_append(out, "{\n  \"version\": %d,\n  \"level\": \"%s\"", FORMAT_VERSION,
                level_names[draft->level]);
    struct group group = group_at(draft, 0, "");
    print_list(out, ",\n  \"allow\": [", group, POLICY_LOW);
    print_list(out, ",\n  \"deny\": [", group, POLICY_F32);

    int64_t first_limited = group.first ? group.end - group.first : 0;
    for (int64_t i = first_limited; i < draft->rule_count; i = group.end - draft->rules) {
        group = group_at(draft, i, draft->rules[i].modules);
        text_append(out, "%s\n    {\"modules\": ", i == first_limited ? ",\n  \"rules\": [" : ",");
        print_pattern(c, origin, out, draft->rules[i].modules);
        print_list(out, ", \"allow\": [", group, POLICY_LOW);
        print_list(out, ", \"deny\": [", group, POLICY_F32);
        text_append(out, "}");
    }
    text_append(out, "%s\n}\n", first_limited < draft->rule_count ? "\n  ]" : "");
    if (out->failed) {
        fail_for_memory(c, origin);
    }
}

/* Saying where a fault lies. Jansson keeps no positions, but it keeps the order, so a place is
 * found again by counting the strings up to it. */

/* A member of an object, or if `key` is NULL an item of an array. All zeros is the beginning. */
struct place {
    const json_t *container;
    const char *key;
    size_t index;
};

/* Counts the strings in `json`, and stops with true after the key or string at `place`. */
static bool count_strings(json_t *json, struct place place, int64_t *count) {
    *count += json_is_string(json);
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        ++*count;
        if ((json == place.container && place.key && strcmp(key, place.key) == 0) ||
            count_strings(value, place, count)) {
            return true;
        }
    }
    for (size_t index = 0; index < json_array_size(json); index++) {
        value = json_array_get(json, index);
        if (json == place.container && index == place.index) {
            *count += json_is_string(value) || json_object_size(value) > 0;
            return true;
        }
        if (count_strings(value, place, count)) {
            return true;
        }
    }
    return false;
}

struct position {
    int line, column;
};

/* Where string number `count`, from 1, starts in well-formed JSON. A column is a character. */
static struct position find_string(const char *text, int64_t count) {
    struct position position = {1, 1};
    for (bool is_inside = false, is_escaped = false; count > 0; text++) {
        if (*text == '"' && !is_escaped && (is_inside = !is_inside) && --count == 0) {
            break;
        }
        is_escaped = !is_escaped && *text == '\\';
        position.line += *text == '\n';
        position.column = *text == '\n' ? 1 : position.column + ((*text & 0xC0) != 0x80);
    }
    return position;
}

static void put_position_in_error(hst_ctx *c, const char *source, struct position position) {
    struct error fault = c->error;
    error_clear(&c->error);
    context_fail(c, fault.status, NULL, "%s, line %d, column %d: %s", source, position.line,
                 position.column, fault.message);
}

/* Reading */

struct reading {
    hst_ctx *c;
    hst_policy *draft;
    struct place place; /* that was last looked at, and so is at fault after an error */
};

static bool expect(struct reading *r, bool holds, const char *message) {
    if (!holds) {
        context_fail(r->c, HST_ERR_CORRUPT, NULL, "%s", message);
    }
    return context_ok(r->c);
}

/* NULL if there is none, or after an error. */
static json_t *member(struct reading *r, json_t *object, const char *key) {
    json_t *value = context_ok(r->c) ? json_object_get(object, key) : NULL;
    if (value) {
        r->place = (struct place){object, key, 0};
    }
    return value;
}

static json_t *item(struct reading *r, json_t *array, size_t index) {
    json_t *value = context_ok(r->c) ? json_array_get(array, index) : NULL;
    if (value) {
        r->place = (struct place){array, NULL, index};
    }
    return value;
}

static void check_keys(struct reading *r, json_t *object, const char *const *known) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        struct suggestion nearest = {.typed = key};
        const char *const *candidate = known;
        for (; *candidate && strcmp(*candidate, key) != 0; candidate++) {
            suggestion_consider(&nearest, *candidate);
        }
        if (!*candidate && member(r, object, key)) {
            context_fail(r->c, HST_ERR_CORRUPT, NULL, "the key \"%.100s\" is unknown here%s", key,
                         nearest.text);
        }
    }
}

static void read_list(struct reading *r, json_t *object, const char *modules,
                      enum op_policy forced) {
    json_t *list = member(r, object, forced == POLICY_LOW ? "allow" : "deny");
    expect(r, !list || json_is_array(list), "this must be a list of ops, such as [\"linear\"]");
    json_t *op;
    for (size_t index = 0; (op = item(r, list, index)); index++) {
        if (expect(r, json_is_string(op), "an op's name must be a string")) {
            policy_add(r->c, NULL, r->draft, json_string_value(op), modules, forced);
        }
    }
}

static void read_rule(struct reading *r, json_t *rule) {
    check_keys(r, rule, (const char *const[]){"modules", "allow", "deny", NULL});
    const char *modules = json_string_value(member(r, rule, "modules"));
    if (expect(r, modules != NULL,
               "a rule needs one pattern, as in {\"modules\": \"head\", \"deny\": [\"linear\"]}") &&
        modules && policy_accepts_pattern(r->c, NULL, modules)) {
        read_list(r, rule, modules, POLICY_LOW);
        read_list(r, rule, modules, POLICY_F32);
    }
}

static void read_level(struct reading *r, json_t *root) {
    json_t *level = member(r, root, "level");
    const char *name = json_is_string(level) ? json_string_value(level) : "";
    r->draft->level = strcmp(name, level_names[HST_O2]) == 0 ? HST_O2 : HST_O1;
    expect(r, !level || strcmp(name, level_names[r->draft->level]) == 0,
           "the level must be \"O1\" or \"O2\"");
}

/* A later version may have other keys, so it is looked at before they are. */
static void read_policy(struct reading *r, json_t *root) {
    json_int_t version = json_integer_value(member(r, root, "version"));
    struct place version_place = r->place;
    if (version > FORMAT_VERSION) {
        context_fail(r->c, HST_ERR_UNSUPPORTED, NULL,
                     "the policy has version %" JSON_INTEGER_FORMAT
                     ", but this Halfstep reads only version %d",
                     version, FORMAT_VERSION);
    }
    check_keys(r, root, (const char *const[]){"version", "level", "allow", "deny", "rules", NULL});
    r->place = context_ok(r->c) ? version_place : r->place;
    expect(r, version == FORMAT_VERSION, "a policy must be an object that has \"version\": 1");
    read_level(r, root);
    read_list(r, root, NULL, POLICY_LOW);
    read_list(r, root, NULL, POLICY_F32);

    json_t *rules = member(r, root, "rules");
    expect(r, !rules || json_is_array(rules), "the rules must be a list");
    json_t *rule;
    for (size_t index = 0; (rule = item(r, rules, index)); index++) {
        read_rule(r, rule);
    }
}

static json_t *parse_json(hst_ctx *c, const char *origin, const char *source, const char *text,
                          size_t length) {
    json_error_t error;
    json_t *root = json_text_parse(text, length, JSON_REJECT_DUPLICATES, &error);
    if (errno == ENOMEM) {
        fail_for_memory(c, origin);
        return NULL;
    }
    if (!root) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "this is not valid JSON: %s",
                     memchr(text, '\0', length) ? "it must be UTF-8 text, not UTF-16 or binary"
                                                : error.text);
        put_position_in_error(c, source,
                              (struct position){error.line, (int)max_i64(error.column, 1)});
    }
    return root;
}

hst_policy *policy_parse(hst_ctx *c, const char *origin, const char *source, const char *text,
                         size_t length) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t skipped = length >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    struct reading r = {.c = c, .draft = policy_draft(c, origin, HST_O1)};
    json_t *root = r.draft ? parse_json(c, origin, source, text + skipped, length - skipped) : NULL;
    if (root) {
        read_policy(&r, root);
    }
    if (root && !context_ok(c)) {
        int64_t count = 0;
        count = count_strings(root, r.place, &count) ? count : 0;
        put_position_in_error(c, source, find_string(text + skipped, count));
    }
    json_decref(root);
    return policy_finish(c, origin, r.draft);
}

hst_policy *hst_policy_parse(hst_ctx *c, const char *text) {
    if (!context_accepts_pointer(c, __func__, "text", text)) {
        return NULL;
    }
    return policy_parse(c, __func__, "the policy", text, strlen(text));
}
