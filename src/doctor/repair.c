/* First it follows the blame: it lowers the scale, or denies the op that overflowed, until all is
 * finite. If the gradient is then still too far from f32's, it bisects over the remaining products,
 * the most suspect first, for the few that must be denied too. */
#include "doctor/repair.h"

#include "autocast/policy.h"
#include "core/list.h"

#include <halfstep/halfstep.h>

#include <stdlib.h>

static const char origin[] = "hst_diagnose";
static const double FIRST_SCALE = 65536;

enum {
    MOST_PASSES = 18,   /* of a whole diagnosis, after which it takes the best that it has */
    EXACT_PASSES = 5,   /* after these, it guesses which products are given too great an operand */
    PATIENT_PASSES = 9, /* after these, each overflow costs a wider module its 16 bits */
};

/* One op in one module, or with EVERY_CAST_OP all that the module holds. */
struct denial {
    const char *module;
    size_t length; /* of the module's path, which may be a part of that text */
    const char *op;
};

struct search {
    struct patient *patient;
    hst_policy *given;
    double scale;
    const hst_census *sites; /* of the pass in f32, which saw the whole model */
    struct denial *denials;
    int64_t count, capacity;
};

/* Rules */

static bool is_within(const char *path, struct denial outer) {
    return strncmp(path, outer.module, outer.length) == 0 &&
           (outer.length == 0 || path[outer.length] == '\0' || path[outer.length] == '.');
}

static bool is_denied(const struct search *search, const char *module, const char *op) {
    for (int64_t i = 0; i < search->count; i++) {
        struct denial denial = search->denials[i];
        if (is_within(module, denial) &&
            (strcmp(denial.op, EVERY_CAST_OP) == 0 ||
             (module[denial.length] == '\0' && strcmp(denial.op, op) == 0))) {
            return true;
        }
    }
    return false;
}

/* A name is no pattern, so what fnmatch() would read as one is escaped. The user's own rule may say
 * the opposite, and some ops take no rule: then nothing is added. */
static hst_policy *with_rule(hst_ctx *c, hst_policy *policy, struct denial place, bool denies) {
    struct text pattern = {0};
    for (size_t i = 0; i < place.length; i++) {
        text_append(&pattern, "%s%c", strchr("*?[\\", place.module[i]) ? "\\" : "",
                    place.module[i]);
    }
    if (pattern.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory for a rule");
    }
    bool was_ok = context_ok(c);
    hst_policy *longer =
        (denies ? hst_policy_deny : hst_policy_allow)(c, policy, place.op, pattern.bytes);
    text_free(&pattern);
    if (was_ok && hst_error(c) == HST_ERR_ARGUMENT) {
        hst_error_clear(c);
        return policy;
    }
    return longer;
}

/* A rule reaches into the module's children, so those that have the same op get it back. */
static hst_policy *spare_children(hst_ctx *c, const struct search *search, hst_policy *policy,
                                  struct denial denial) {
    for (int64_t i = 0; i < search->sites->site_count; i++) {
        const struct site *site = &search->sites->sites[i];
        if (site->is_product && strcmp(site->op, denial.op) == 0 &&
            is_within(site->module, denial) && !is_denied(search, site->module, site->op)) {
            size_t length = denial.length + 1 + strcspn(site->module + denial.length + 1, ".");
            policy = with_rule(c, policy, (struct denial){site->module, length, site->op}, false);
        }
    }
    return policy;
}

/* The denials go in first, so that an allowance never takes the place of one. */
static hst_policy *policy_of(hst_ctx *c, const struct search *search) {
    hst_scope scope = hst_scope_begin(c);
    hst_policy *policy = scope_share(c, search->given);
    for (int64_t i = 0; i < search->count; i++) {
        policy = with_rule(c, policy, search->denials[i], true);
    }
    for (int64_t i = 0; i < search->count; i++) {
        policy = spare_children(c, search, policy, search->denials[i]);
    }
    return hst_scope_return(c, scope, policy);
}

static void deny(hst_ctx *c, struct search *search, struct denial denial) {
    if (context_reserve(c, origin, &search->denials, &search->capacity, search->count + 1,
                        sizeof denial)) {
        search->denials[search->count++] = denial;
    }
}

static struct denial denial_of(const struct site *site) {
    return (struct denial){site->module, strlen(site->module), site->op};
}

static struct repair try_rules(hst_ctx *c, struct search *search) {
    struct repair tried = {policy_of(c, search), .scale = search->scale};
    tried.outcome =
        trial_take(c, search->patient, (struct trial){tried.policy, .scale = tried.scale});
    return tried;
}

/* Overflows */

static double largest_in(hst_ctx *c, const struct flow *flow) {
    struct histogram found = flow_read(c, flow);
    return histogram_largest(&found);
}

double repair_roomy_scale(hst_ctx *c, const struct patient *patient) {
    double largest = 0;
    for (int64_t i = 0; i < patient->census->site_count; i++) {
        largest = fmax(largest, largest_in(c, &patient->census->sites[i].gradients));
    }
    double room = exp2(floor(log2(F16_OVERFLOW / 2 / largest)));
    return patient->dtype == HST_F16 ? fmax(fmin(room, FIRST_SCALE), 1) : 1;
}

/* The pass in f32 shows many overflows at once, which saves a pass for each: those of
 * products, and in forward those of the culprit's op, as a model's layers are mostly alike. */
static void deny_out_of_range(hst_ctx *c, struct search *search, const struct source *culprit) {
    hst_phase phase = culprit->phase;
    for (int64_t i = 0; search->patient->dtype == HST_F16 && i < search->sites->site_count; i++) {
        const struct site *site = &search->sites->sites[i];
        const struct flow *flow = phase == HST_PHASE_FORWARD ? &site->values : &site->gradients;
        bool is_alike = phase == HST_PHASE_FORWARD && strcmp(site->op, culprit->op) == 0;
        bool follows_one = phase == HST_PHASE_FORWARD && site->is_product && i > 0 &&
                           search->patient->passes >= EXACT_PASSES &&
                           largest_in(c, &site[-1].values) >= F16_OVERFLOW;
        if ((site->is_product || is_alike) && !is_denied(search, site->module, site->op) &&
            (follows_one || largest_in(c, flow) >= F16_OVERFLOW)) {
            deny(c, search, denial_of(site));
        }
    }
}

static size_t parent_length(const char *module, size_t length) {
    const char *dot = memrchr(module, '.', length);
    return dot ? (size_t)(dot - module) : 0;
}

/* The culprit itself; or if that was tried, all of the nearest module round it that is not denied
 * yet. False once the whole model is. */
static bool deny_culprit(hst_ctx *c, struct search *search, const struct source *culprit) {
    int64_t index = census_find(search->sites, culprit->module, culprit->op);
    const struct site *site = index < 0 ? NULL : &search->sites->sites[index];
    int64_t haste = search->patient->passes - PATIENT_PASSES;
    if (site && haste < 0 && !is_denied(search, site->module, site->op)) {
        deny(c, search, denial_of(site));
        return true;
    }
    struct denial whole = {culprit->module, strlen(culprit->module), EVERY_CAST_OP};
    for (int64_t i = 0; i < search->count; i++) {
        struct denial earlier = search->denials[i];
        if (strcmp(earlier.op, EVERY_CAST_OP) == 0 && is_within(whole.module, earlier) &&
            earlier.length <= whole.length) {
            if (earlier.length == 0) {
                return false;
            }
            whole.length = parent_length(whole.module, earlier.length);
        }
    }
    for (; haste > 0; haste -= 2) {
        whole.length = parent_length(whole.module, whole.length);
    }
    deny(c, search, whole);
    return true;
}

static struct repair make_finite(hst_ctx *c, struct search *search, struct repair at) {
    double roomy = repair_roomy_scale(c, search->patient);
    while (context_ok(c) && at.outcome.has_culprit) {
        const struct source *culprit = &at.outcome.culprit;
        if (culprit->phase == HST_PHASE_BACKWARD && search->scale > 1) {
            search->scale = search->scale > roomy ? roomy : fmax(search->scale / 16, 1);
        } else if (deny_culprit(c, search, culprit)) {
            deny_out_of_range(c, search, culprit);
        } else {
            break;
        }
        at = try_rules(c, search);
    }
    return at;
}

/* Rounding and underflow */

struct suspect {
    const struct site *site;
    double weight;
};

static int most_suspect_first(const void *left, const void *right) {
    const struct suspect *a = left;
    const struct suspect *b = right;
    return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight)
                                  : (a->site > b->site) - (a->site < b->site);
}

/* An op that magnifies an error, as a subtraction of near equals does, is seldom the one to deny:
 * that is the product which rounded its input. */
static void weigh_drift(const struct search *search, double *weights) {
    const struct drift *drift = &search->patient->drift;
    for (int64_t i = 0; i < drift->compared; i++) {
        double added = fmin(drift->steps[i].added, 1);
        for (int64_t at = i; at >= 0; at = drift->steps[at].feeder) {
            const struct drift_step *step = &drift->steps[at];
            int64_t index =
                census_find(search->sites, step->module, op_title(op_of_handle(step->op)));
            if (index >= 0 && search->sites->sites[index].is_product) {
                weights[index] += added;
                break;
            }
        }
    }
}

/* Returns how many there are. The innermost scope owns them. */
static int64_t list_suspects(hst_ctx *c, const struct search *search, struct suspect **suspects) {
    int64_t total = search->sites->site_count;
    double *weights = context_allocate(c, origin, total, sizeof *weights);
    *suspects = scope_allocate(c, origin, total, sizeof **suspects);
    int64_t count = 0;
    if (weights && *suspects) {
        weigh_drift(search, weights);
        for (int64_t i = 0; i < total; i++) {
            const struct site *site = &search->sites->sites[i];
            bool underflows = search->patient->dtype == HST_F16 &&
                              !flow_is_empty(&site->gradients) &&
                              largest_in(c, &site->gradients) * search->scale < 0x1p-20;
            if (site->is_product && !is_denied(search, site->module, site->op)) {
                (*suspects)[count++] = (struct suspect){site, weights[i] + underflows};
            }
        }
        qsort(*suspects, (size_t)count, sizeof **suspects, most_suspect_first);
    }
    free(weights);
    return count;
}

/* Tries the denials so far with the first `count` suspects, and keeps the result if it is good. */
static bool suffices(hst_ctx *c, struct search *search, const struct suspect *suspects,
                     int64_t count, struct repair *best) {
    int64_t kept = search->count;
    for (int64_t i = 0; i < count; i++) {
        deny(c, search, denial_of(suspects[i].site));
    }
    struct repair tried = try_rules(c, search);
    search->count = kept;
    *best = outcome_is_good(&tried.outcome) ? tried : *best;
    return outcome_is_good(&tried.outcome);
}

/* The shortest run of suspects that suffices ends in one that is needed. That one is denied for
 * good, and the search goes on among those before it. */
static struct repair make_exact(hst_ctx *c, struct search *search, struct repair best) {
    struct suspect *suspects;
    int64_t enough = list_suspects(c, search, &suspects);
    if (enough == 0 || !suffices(c, search, suspects, enough, &best)) {
        return best;
    }
    for (int64_t too_few = 0; enough > 0; too_few = -1) {
        while (enough - too_few > 1) {
            if (search->patient->passes >= MOST_PASSES || !context_ok(c)) {
                return best;
            }
            int64_t count =
                min_i64(too_few < 1 ? too_few + 1 : 4 * too_few, (too_few + enough) / 2);
            *(suffices(c, search, suspects, count, &best) ? &enough : &too_few) = count;
        }
        if (enough > 0) {
            deny(c, search, denial_of(suspects[--enough].site));
        }
    }
    return best;
}

/* By the rules alone, since a pass that overflows is cut short. */
static double low_share(hst_ctx *c, const struct search *search, hst_policy *policy) {
    double all = 0;
    double low = 0;
    hst_scope scope = hst_scope_begin(c);
    for (int64_t i = 0; context_ok(c) && i < search->sites->site_count; i++) {
        const struct site *site = &search->sites->sites[i];
        c->modes.path = site->module;
        all += site->flops;
        low += site->is_product && policy_lookup(c, policy, site->op, POLICY_LOW) != POLICY_F32
                   ? site->flops
                   : 0;
    }
    hst_scope_end(c, scope);
    return all > 0 ? low / all : NAN;
}

struct repair repair_search(hst_ctx *c, struct patient *patient, struct trial first,
                            struct outcome outcome) {
    struct search search = {patient, first.policy, first.scale, .sites = patient->census};
    struct repair start = {first.policy, first.scale, .outcome = outcome};
    struct repair at = patient->gradients ? make_finite(c, &search, start) : start;
    bool is_inexact =
        patient->gradients && !at.outcome.has_culprit && !outcome_is_good(&at.outcome);
    double roomy = repair_roomy_scale(c, patient);
    if (is_inexact && roomy > search.scale && search.scale == first.scale) {
        search.scale = roomy;
        struct repair raised = try_rules(c, &search);
        at = raised.outcome.has_culprit ? at : raised;
        search.scale = at.scale;
    }
    if (is_inexact && !outcome_is_good(&at.outcome)) {
        at = make_exact(c, &search, at);
    }
    at = at.outcome.has_culprit ? start : at;
    at.low_share = low_share(c, &search, at.policy);
    free(search.denials);
    return at;
}
