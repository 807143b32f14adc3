/* The settings of groups and of single parameters, and the schedule. */
#ifndef OPTIM_SETTINGS_H
#define OPTIM_SETTINGS_H

#include "optim/optimizer.h"

/* NULL if the rule has no such setting. */
const char *setting_name(enum update_rule rule, int setting);

/* Fails, naming the setting as `name`, unless the value is in its range. */
bool setting_check(hst_ctx *c, const char *origin, int setting, const char *name, double value);

/* The same for all that the rule reads. */
bool settings_check(hst_ctx *c, const char *origin, enum update_rule rule,
                    const double settings[SETTING_COUNT]);

/* The settings of a slot's group, with its own laid over them. */
void settings_of(const struct optimizer *optimizer, const struct slot *slot,
                 double settings[SETTING_COUNT]);

/* Fails unless a limit for clipping is at least 0. */
bool limit_check(hst_ctx *c, const char *origin, const char *name, double limit);

/* Checks the schedule, and makes it the optimizer's. */
void optimizer_set_schedule(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                            struct schedule schedule);

/* Brings `rate_factor` into line with the count of applied steps. */
hst_status optimizer_follow_schedule(hst_ctx *c, struct optimizer *optimizer,
                                     struct schedule schedule);

#endif
