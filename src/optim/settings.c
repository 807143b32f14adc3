#include "optim/settings.h"

#include "base/c_locale.h"
#include "optim/optim.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    SGD = 1 << RULE_SGD,
    ADAMS = 1 << RULE_ADAM | 1 << RULE_ADAMW,
    ADAGRAD = 1 << RULE_ADAGRAD,
    ADAGRADS = ADAGRAD | 1 << RULE_ROWWISE_ADAGRAD,
};

/* Each is at least 0 and below its limit. */
static const struct {
    const char *name;
    double limit;
    uint32_t rules;
} known[SETTING_COUNT] = {
    [SETTING_LR] = {"lr", INFINITY, SGD | ADAMS | ADAGRADS},
    [SETTING_WEIGHT_DECAY] = {"weight_decay", INFINITY, SGD | ADAMS | ADAGRADS},
    [SETTING_EPS] = {"eps", INFINITY, ADAMS | ADAGRADS},
    [SETTING_BETA1] = {"beta1", 1, ADAMS},
    [SETTING_BETA2] = {"beta2", 1, ADAMS},
    [SETTING_MOMENTUM] = {"momentum", INFINITY, SGD},
    [SETTING_DAMPENING] = {"dampening", INFINITY, SGD},
    [SETTING_NESTEROV] = {"nesterov", INFINITY, SGD},
    [SETTING_LR_DECAY] = {"lr_decay", INFINITY, ADAGRAD},
    [SETTING_INITIAL_ACCUMULATOR] = {"initial_accumulator_value", INFINITY, ADAGRAD},
    [SETTING_MAXIMIZE] = {"maximize", INFINITY, SGD | ADAMS | ADAGRADS},
    [SETTING_AMSGRAD] = {"amsgrad", INFINITY, ADAMS},
};

const char *setting_name(enum update_rule rule, int setting) {
    return mask_has(known[setting].rules, (int)rule) ? known[setting].name : NULL;
}

bool optim_check_range(hst_ctx *c, const char *origin, const char *name, double value, double low,
                       double high) {
    if (!(value >= low && value < high)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s must be at least %g and below %g, but is %g",
                     name, low, high, value);
    }
    return context_ok(c);
}

bool setting_check(hst_ctx *c, const char *origin, int setting, const char *name, double value) {
    return optim_check_range(c, origin, name, value, 0, known[setting].limit);
}

bool settings_check(hst_ctx *c, const char *origin, enum update_rule rule,
                    const double settings[SETTING_COUNT]) {
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        if (setting_name(rule, setting)) {
            setting_check(c, origin, setting, known[setting].name, settings[setting]);
        }
    }
    return context_ok(c);
}

void settings_of(const struct optimizer *optimizer, const struct slot *slot,
                 double settings[SETTING_COUNT]) {
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        settings[setting] = mask_has(slot->own.chosen, setting)
                                ? slot->own.values[setting]
                                : optimizer->settings[slot->group][setting];
    }
}

static int setting_index(const struct optimizer *optimizer, const char *name) {
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        if (setting_name(optimizer->rule, setting) && strcmp(name, known[setting].name) == 0) {
            return setting;
        }
    }
    return -1;
}

static void refuse_setting(hst_ctx *c, const char *origin, const char *name) {
    context_fail(c, HST_ERR_NOT_FOUND, origin, "this optimizer has no setting \"%s\"", name);
}

/* Where a group keeps a setting, whose index goes to `setting`; else NULL. The groups are numbered
 * on through the members. */
static double *find_setting(hst_ctx *c, const char *origin, const hst_optim *optim, int64_t group,
                            const char *name, int *setting) {
    if (!optim_accepts(c, origin, optim) || !context_accepts_pointer(c, origin, "name", name)) {
        return NULL;
    }
    int64_t first = 0;
    for (int64_t i = 0; i < optim->members.count; i++) {
        struct optimizer *member = optim->members.at[i];
        if (group >= first && group < first + member->group_count) {
            *setting = setting_index(member, name);
            if (*setting < 0) {
                refuse_setting(c, origin, name);
                return NULL;
            }
            return &member->settings[group - first][*setting];
        }
        first += member->group_count;
    }
    context_fail(c, HST_ERR_INDEX, origin, "there is no group %" PRId64 " among %" PRId64, group,
                 first);
    return NULL;
}

hst_status hst_optim_set(hst_ctx *c, hst_optim *optim, int64_t group, const char *name,
                         double value) {
    int setting;
    double *place = find_setting(c, __func__, optim, group, name, &setting);
    if (place && setting_check(c, __func__, setting, name, value)) {
        *place = value;
    }
    return hst_error(c);
}

double hst_optim_get(hst_ctx *c, hst_optim *optim, int64_t group, const char *name) {
    int setting;
    const double *place = find_setting(c, __func__, optim, group, name, &setting);
    return place ? *place : NAN;
}

static bool set_where_matching(struct optimizer *optimizer, const char *pattern, int setting,
                               double value) {
    bool has_matched = false;
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        struct slot *slot = &optimizer->slots[i];
        if (c_matches(pattern, slot->name)) {
            slot->own.chosen |= 1u << setting;
            slot->own.values[setting] = value;
            has_matched = true;
        }
    }
    return has_matched;
}

hst_status hst_optim_set_matching(hst_ctx *c, hst_optim *optim, const char *pattern,
                                  const char *name, double value) {
    if (!optim_accepts(c, __func__, optim) || !context_accepts_pointer(c, __func__, "name", name) ||
        !context_accepts_pointer(c, __func__, "pattern", pattern)) {
        return hst_error(c);
    }
    const struct optimizer *first = NULL; /* of the members that have the setting */
    bool has_matched = false;
    for (int64_t i = 0; i < optim->members.count; i++) {
        struct optimizer *member = optim->members.at[i];
        int setting = setting_index(member, name);
        if (setting >= 0 && setting_check(c, __func__, setting, name, value)) {
            first = first ? first : member;
            has_matched = set_where_matching(member, pattern, setting, value) || has_matched;
        }
    }
    if (!first) {
        refuse_setting(c, __func__, name);
    } else if (!has_matched) {
        context_fail(c, HST_ERR_NOT_FOUND, __func__,
                     "\"%s\" matches no parameter; the first is called \"%s\"", pattern,
                     first->slots[0].name);
    }
    return hst_error(c);
}

hst_status hst_optim_set_lr(hst_ctx *c, hst_optim *optim, double lr) {
    struct optimizers members = optim_members(c, __func__, optim);
    for (int64_t i = 0; i < members.count && setting_check(c, __func__, SETTING_LR, "lr", lr);
         i++) {
        for (int64_t group = 0; group < members.at[i]->group_count; group++) {
            members.at[i]->settings[group][SETTING_LR] = lr;
        }
    }
    return hst_error(c);
}

bool limit_check(hst_ctx *c, const char *origin, const char *name, double limit) {
    if (!(limit >= 0)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s must be at least 0, but is %g", name, limit);
    }
    return context_ok(c);
}

hst_status hst_optim_set_clip_norm(hst_ctx *c, hst_optim *optim, double max_norm) {
    struct optimizers members = optim_members(c, __func__, optim);
    for (int64_t i = 0; i < members.count && limit_check(c, __func__, "max_norm", max_norm); i++) {
        members.at[i]->regime.max_norm = max_norm;
    }
    return hst_error(c);
}

hst_status hst_optim_set_clip_value(hst_ctx *c, hst_optim *optim, double max_value) {
    struct optimizers members = optim_members(c, __func__, optim);
    for (int64_t i = 0; i < members.count && limit_check(c, __func__, "max_value", max_value);
         i++) {
        members.at[i]->regime.max_value = max_value;
    }
    return hst_error(c);
}

hst_status hst_optim_set_skip_non_finite(hst_ctx *c, hst_optim *optim, bool skips) {
    struct optimizers members = optim_members(c, __func__, optim);
    for (int64_t i = 0; i < members.count; i++) {
        members.at[i]->regime.skips_non_finite = skips;
    }
    return hst_error(c);
}
