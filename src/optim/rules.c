/* The constructors of the optimizers. */
#include "core/options.h"
#include "optim/optim.h"

static const hst_optim_adamw_options adamw_defaults = {
    .beta1 = 0.9, .beta2 = 0.999, .eps = 1e-8, .weight_decay = 0.01};

void hst_optim_adamw_options_init(hst_optim_adamw_options *options, size_t size) {
    options_init(options, size, &adamw_defaults, sizeof adamw_defaults);
}

hst_optim *hst_optim_adamw_with(hst_ctx *c, hst_list *parameters, double lr,
                                const hst_optim_adamw_options *options) {
    static const char origin[] = "hst_optim_adamw";
    hst_optim_adamw_options chosen = adamw_defaults;
    options_read(c, origin, &chosen, sizeof chosen, options);
    const double settings[SETTING_COUNT] = {
        [SETTING_LR] = lr,
        [SETTING_BETA1] = chosen.beta1,
        [SETTING_BETA2] = chosen.beta2,
        [SETTING_EPS] = chosen.eps,
        [SETTING_WEIGHT_DECAY] = chosen.weight_decay,
        [SETTING_AMSGRAD] = chosen.amsgrad != 0,
        [SETTING_MAXIMIZE] = chosen.maximize != 0,
    };
    return optim_new(c, origin, RULE_ADAMW, parameters, settings);
}

hst_optim *hst_optim_adamw(hst_ctx *c, hst_list *parameters, double lr) {
    return hst_optim_adamw_with(c, parameters, lr, NULL);
}

static const hst_optim_adam_options adam_defaults = {.beta1 = 0.9, .beta2 = 0.999, .eps = 1e-8};

void hst_optim_adam_options_init(hst_optim_adam_options *options, size_t size) {
    options_init(options, size, &adam_defaults, sizeof adam_defaults);
}

hst_optim *hst_optim_adam_with(hst_ctx *c, hst_list *parameters, double lr,
                               const hst_optim_adam_options *options) {
    static const char origin[] = "hst_optim_adam";
    hst_optim_adam_options chosen = adam_defaults;
    options_read(c, origin, &chosen, sizeof chosen, options);
    const double settings[SETTING_COUNT] = {
        [SETTING_LR] = lr,
        [SETTING_BETA1] = chosen.beta1,
        [SETTING_BETA2] = chosen.beta2,
        [SETTING_EPS] = chosen.eps,
        [SETTING_WEIGHT_DECAY] = chosen.weight_decay,
        [SETTING_AMSGRAD] = chosen.amsgrad != 0,
        [SETTING_MAXIMIZE] = chosen.maximize != 0,
    };
    return optim_new(c, origin, RULE_ADAM, parameters, settings);
}

hst_optim *hst_optim_adam(hst_ctx *c, hst_list *parameters, double lr) {
    return hst_optim_adam_with(c, parameters, lr, NULL);
}

static const hst_optim_sgd_options sgd_defaults = {0};

void hst_optim_sgd_options_init(hst_optim_sgd_options *options, size_t size) {
    options_init(options, size, &sgd_defaults, sizeof sgd_defaults);
}

hst_optim *hst_optim_sgd_with(hst_ctx *c, hst_list *parameters, double lr,
                              const hst_optim_sgd_options *options) {
    static const char origin[] = "hst_optim_sgd";
    hst_optim_sgd_options chosen = sgd_defaults;
    options_read(c, origin, &chosen, sizeof chosen, options);
    if (chosen.nesterov && !(chosen.momentum > 0 && chosen.dampening == 0)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "nesterov needs momentum and no dampening");
    }
    const double settings[SETTING_COUNT] = {
        [SETTING_LR] = lr,
        [SETTING_MOMENTUM] = chosen.momentum,
        [SETTING_DAMPENING] = chosen.dampening,
        [SETTING_WEIGHT_DECAY] = chosen.weight_decay,
        [SETTING_NESTEROV] = chosen.nesterov != 0,
        [SETTING_MAXIMIZE] = chosen.maximize != 0,
    };
    return optim_new(c, origin, RULE_SGD, parameters, settings);
}

hst_optim *hst_optim_sgd(hst_ctx *c, hst_list *parameters, double lr) {
    return hst_optim_sgd_with(c, parameters, lr, NULL);
}

static const hst_optim_adagrad_options adagrad_defaults = {.eps = 1e-10};

void hst_optim_adagrad_options_init(hst_optim_adagrad_options *options, size_t size) {
    options_init(options, size, &adagrad_defaults, sizeof adagrad_defaults);
}

hst_optim *hst_optim_adagrad_with(hst_ctx *c, hst_list *parameters, double lr,
                                  const hst_optim_adagrad_options *options) {
    static const char origin[] = "hst_optim_adagrad";
    hst_optim_adagrad_options chosen = adagrad_defaults;
    options_read(c, origin, &chosen, sizeof chosen, options);
    const double settings[SETTING_COUNT] = {
        [SETTING_LR] = lr,
        [SETTING_LR_DECAY] = chosen.lr_decay,
        [SETTING_WEIGHT_DECAY] = chosen.weight_decay,
        [SETTING_INITIAL_ACCUMULATOR] = chosen.initial_accumulator_value,
        [SETTING_EPS] = chosen.eps,
        [SETTING_MAXIMIZE] = chosen.maximize != 0,
    };
    return optim_new(c, origin, RULE_ADAGRAD, parameters, settings);
}

hst_optim *hst_optim_adagrad(hst_ctx *c, hst_list *parameters, double lr) {
    return hst_optim_adagrad_with(c, parameters, lr, NULL);
}

static const hst_optim_rowwise_adagrad_options rowwise_defaults = {.eps = 1e-5,
                                                                   .stochastic_rounding = true};

void hst_optim_rowwise_adagrad_options_init(hst_optim_rowwise_adagrad_options *options,
                                            size_t size) {
    options_init(options, size, &rowwise_defaults, sizeof rowwise_defaults);
}

hst_optim *hst_optim_rowwise_adagrad_with(hst_ctx *c, hst_list *parameters, double lr,
                                          const hst_optim_rowwise_adagrad_options *options) {
    static const char origin[] = "hst_optim_rowwise_adagrad";
    hst_optim_rowwise_adagrad_options chosen = rowwise_defaults;
    options_read(c, origin, &chosen, sizeof chosen, options);
    const double settings[SETTING_COUNT] = {
        [SETTING_LR] = lr,
        [SETTING_WEIGHT_DECAY] = chosen.weight_decay,
        [SETTING_EPS] = chosen.eps,
        [SETTING_MAXIMIZE] = chosen.maximize != 0,
    };
    hst_optim *optim = optim_new(c, origin, RULE_ROWWISE_ADAGRAD, parameters, settings);
    if (optim) {
        optim->members.at[0]->regime.rounds_to_nearest = !chosen.stochastic_rounding;
        optim->members.at[0]->regime.seed = chosen.seed;
    }
    return optim;
}

hst_optim *hst_optim_rowwise_adagrad(hst_ctx *c, hst_list *parameters, double lr) {
    return hst_optim_rowwise_adagrad_with(c, parameters, lr, NULL);
}
