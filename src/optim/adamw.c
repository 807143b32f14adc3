/* AdamW (Loshchilov and Hutter, 2019). */
#include "core/options.h"
#include "generated/op_functions.h"
#include "optim/optimizer.h"

#include <math.h>

enum {
    BETA1,
    BETA2,
    EPS,
    WEIGHT_DECAY
};

static const hst_optim_adamw_options defaults = {
    .beta1 = 0.9, .beta2 = 0.999, .eps = 1e-8, .weight_decay = 0.01};

static void apply(hst_ctx *c, const struct optimizer *optimizer, const struct step_lists *lists,
                  hst_tensor *scale) {
    const double *settings = optimizer->settings;
    op_fused_adamw_(c, lists->parameters, lists->gradients, lists->masters, lists->moments[0],
                    lists->moments[1], lists->steps, optimizer->rate_factor, scale,
                    optimizer->found, optimizer->lr, settings[BETA1], settings[BETA2],
                    settings[EPS], settings[WEIGHT_DECAY]);
}

static const struct update_rule rule = {.moment_count = 2, .apply = apply};

void hst_optim_adamw_options_init(hst_optim_adamw_options *options, size_t size) {
    options_init(options, size, &defaults, sizeof defaults);
}

hst_optim *hst_optim_adamw_with(hst_ctx *c, hst_list *parameters, double lr,
                                const hst_optim_adamw_options *options) {
    static const char origin[] = "hst_optim_adamw";
    hst_optim_adamw_options chosen = defaults;
    options_read(c, origin, &chosen, sizeof chosen, options);
    optim_check_range(c, origin, "beta1", chosen.beta1, 0, 1);
    optim_check_range(c, origin, "beta2", chosen.beta2, 0, 1);
    optim_check_range(c, origin, "eps", chosen.eps, 0, INFINITY);
    optim_check_range(c, origin, "weight_decay", chosen.weight_decay, 0, INFINITY);
    const double settings[MAX_SETTINGS] = {[BETA1] = chosen.beta1,
                                           [BETA2] = chosen.beta2,
                                           [EPS] = chosen.eps,
                                           [WEIGHT_DECAY] = chosen.weight_decay};
    return optim_new(c, origin, &rule, parameters, lr, settings);
}

hst_optim *hst_optim_adamw(hst_ctx *c, hst_list *parameters, double lr) {
    return hst_optim_adamw_with(c, parameters, lr, NULL);
}
