#include "optim/settings.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    SGD = 1 << RULE_SGD,
    ADAMS = 1 << RULE_ADAM | 1 << RULE_ADAMW,
    ADAGRAD = 1 << RULE_ADAGRAD,
};

/* Each is at least 0 and below its limit. */
static const struct {
    const char *name;
    double limit;
    uint32_t rules;
} known[SETTING_COUNT] = {
    [SETTING_LR] = {"lr", INFINITY, SGD | ADAMS | ADAGRAD},
    [SETTING_WEIGHT_DECAY] = {"weight_decay", INFINITY, SGD | ADAMS | ADAGRAD},
    [SETTING_EPS] = {"eps", INFINITY, ADAMS | ADAGRAD},
    [SETTING_BETA1] = {"beta1", 1, ADAMS},
    [SETTING_BETA2] = {"beta2", 1, ADAMS},
    [SETTING_MOMENTUM] = {"momentum", INFINITY, SGD},
    [SETTING_DAMPENING] = {"dampening", INFINITY, SGD},
    [SETTING_NESTEROV] = {"nesterov", INFINITY, SGD},
    [SETTING_LR_DECAY] = {"lr_decay", INFINITY, ADAGRAD},
    [SETTING_INITIAL_ACCUMULATOR] = {"initial_accumulator_value", INFINITY, ADAGRAD},
    [SETTING_MAXIMIZE] = {"maximize", INFINITY, SGD | ADAMS | ADAGRAD},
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

/* The index of a setting that the optimizer has, in a group that it has; else -1. */
static int find_setting(hst_ctx *c, const char *origin, const hst_optim *optim, int64_t group,
                        const char *name) {
    if (!optim_accepts(c, origin, optim) || !context_accepts_pointer(c, origin, "name", name)) {
        return -1;
    }
    if (group < 0 || group >= optim->optimizer->group_count) {
        context_fail(c, HST_ERR_INDEX, origin, "there is no group %" PRId64 " among %" PRId64,
                     group, optim->optimizer->group_count);
        return -1;
    }
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        if (setting_name(optim->optimizer->rule, setting) &&
            strcmp(name, known[setting].name) == 0) {
            return setting;
        }
    }
    context_fail(c, HST_ERR_NOT_FOUND, origin, "this optimizer has no setting \"%s\"", name);
    return -1;
}

hst_status hst_optim_set(hst_ctx *c, hst_optim *optim, int64_t group, const char *name,
                         double value) {
    int setting = find_setting(c, __func__, optim, group, name);
    if (setting >= 0 && setting_check(c, __func__, setting, name, value)) {
        optim->optimizer->settings[group][setting] = value;
    }
    return hst_error(c);
}

double hst_optim_get(hst_ctx *c, hst_optim *optim, int64_t group, const char *name) {
    int setting = find_setting(c, __func__, optim, group, name);
    return setting < 0 ? NAN : optim->optimizer->settings[group][setting];
}

hst_status hst_optim_set_matching(hst_ctx *c, hst_optim *optim, const char *pattern,
                                  const char *name, double value) {
    int setting = find_setting(c, __func__, optim, 0, name);
    if (setting < 0 || !context_accepts_pointer(c, __func__, "pattern", pattern) ||
        !setting_check(c, __func__, setting, name, value)) {
        return hst_error(c);
    }
    struct optimizer *optimizer = optim->optimizer;
    bool has_matched = false;
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        struct slot *slot = &optimizer->slots[i];
        if (fnmatch(pattern, slot->name, 0) == 0) {
            slot->own.chosen |= 1u << setting;
            slot->own.values[setting] = value;
            has_matched = true;
        }
    }
    if (!has_matched) {
        context_fail(c, HST_ERR_NOT_FOUND, __func__,
                     "\"%s\" matches no parameter; the first is called \"%s\"", pattern,
                     optimizer->slots[0].name);
    }
    return hst_error(c);
}

hst_status hst_optim_set_lr(hst_ctx *c, hst_optim *optim, double lr) {
    if (optim_accepts(c, __func__, optim) &&
        optim_check_range(c, __func__, "lr", lr, 0, INFINITY)) {
        for (int64_t group = 0; group < optim->optimizer->group_count; group++) {
            optim->optimizer->settings[group][SETTING_LR] = lr;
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

hst_status hst_optim_clip_norm(hst_ctx *c, hst_optim *optim, double max_norm) {
    if (optim_accepts(c, __func__, optim) && limit_check(c, __func__, "max_norm", max_norm)) {
        optim->optimizer->regime.max_norm = max_norm;
    }
    return hst_error(c);
}

hst_status hst_optim_clip_value(hst_ctx *c, hst_optim *optim, double max_value) {
    if (optim_accepts(c, __func__, optim) && limit_check(c, __func__, "max_value", max_value)) {
        optim->optimizer->regime.max_value = max_value;
    }
    return hst_error(c);
}

hst_status hst_optim_skip_non_finite(hst_ctx *c, hst_optim *optim, bool skips) {
    if (optim_accepts(c, __func__, optim)) {
        optim->optimizer->regime.skips_non_finite = skips;
    }
    return hst_error(c);
}
