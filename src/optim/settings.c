/* The settings of a group of parameters, by name. */
#include "optim/optimizer.h"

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
};

bool optim_check_range(hst_ctx *c, const char *origin, const char *name, double value, double low,
                       double high) {
    if (!(value >= low && value < high)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s must be at least %g and below %g, but is %g",
                     name, low, high, value);
    }
    return context_ok(c);
}

bool settings_check(hst_ctx *c, const char *origin, enum update_rule rule,
                    const double settings[SETTING_COUNT]) {
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        if (mask_has(known[setting].rules, (int)rule)) {
            optim_check_range(c, origin, known[setting].name, settings[setting], 0,
                              known[setting].limit);
        }
    }
    return context_ok(c);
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
        if (mask_has(known[setting].rules, (int)optim->optimizer->rule) &&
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
    if (setting >= 0 && optim_check_range(c, __func__, name, value, 0, known[setting].limit)) {
        optim->optimizer->settings[group][setting] = value;
    }
    return hst_error(c);
}

double hst_optim_get(hst_ctx *c, hst_optim *optim, int64_t group, const char *name) {
    int setting = find_setting(c, __func__, optim, group, name);
    return setting < 0 ? NAN : optim->optimizer->settings[group][setting];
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
