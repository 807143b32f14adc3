#include "trainer.h"

#include "autocast/policy.h"
#include "base/compiler.h"
#include "base/pool.h"
#include "core/dtype.h"
#include "core/module_path.h"
#include "nn/module.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_TRACED_CALLS = 1 << 20
};

enum {
    PRECISION_F32,
    PRECISION_F16,
    PRECISION_BF16,
};

enum {
    LEVEL_O1,
    LEVEL_O2,
};

static const hst_dtype precisions[] = {
    [PRECISION_F32] = HST_F32, [PRECISION_F16] = HST_F16, [PRECISION_BF16] = HST_BF16};

static const char *precision_name(int index) {
    return index < COUNT_OF(precisions) ? hst_dtype_name(precisions[index]) : NULL;
}

static const char *level_name(int index) {
    return index == LEVEL_O1 ? "O1" : index == LEVEL_O2 ? "O2" : NULL;
}

/* clang-format off */
struct flag trainer_precision_flag(struct trainer_settings *settings) {
    return (struct flag){"--precision", "TYPE", "the type of products", "f16",
                         .choice = &settings->precision, .choices = precision_name};
}

struct flag trainer_level_flag(struct trainer_settings *settings) {
    return (struct flag){"--level", "LEVEL", "f32 weights (the default), or 16-bit ones with f32 masters",
                         .choice = &settings->level, .choices = level_name};
}

struct flag trainer_compact_flag(struct trainer_settings *settings) {
    return (struct flag){"--compact", NULL, "bf16 weights and moments with no masters, rounded stochastically",
                         .on = &settings->compact};
}

struct flag trainer_device_flag(struct trainer_settings *settings) {
    return (struct flag){"--device", "NAME", "where to train, as 'halfstep info' lists it", "cpu",
                         .bearing = FLAG_IS_FREE, .text = &settings->device_name};
}

struct flag trainer_threads_flag(struct trainer_settings *settings) {
    return (struct flag){"--threads", "N", "threads to use (default: one for each processor)",
                         .bearing = FLAG_IS_FREE,
                         .integer = &settings->threads, .least = 1, .most = POOL_MAX_THREADS};
}

struct flag trainer_json_flag(struct trainer_settings *settings) {
    return (struct flag){"--json", NULL, "print the result as one JSON object",
                         .bearing = FLAG_IS_FREE, .on = &settings->json};
}
/* clang-format on */

void trainer_check_flags(struct trainer_settings *settings, const struct syntax *syntax) {
    if (settings->compact) {
        if (flags_given(syntax, "--precision") && settings->precision != PRECISION_BF16) {
            usage_error(syntax->command, "--compact trains in bf16, not in --precision %s",
                        precision_name(settings->precision));
        }
        if (settings->level == LEVEL_O1) {
            usage_error(syntax->command,
                        "--compact keeps bf16 weights, but --level O1 keeps f32 ones");
        }
        settings->precision = PRECISION_BF16;
        settings->level = LEVEL_O2;
    }
    if (settings->precision == PRECISION_F32 && settings->level == LEVEL_O2) {
        usage_error(syntax->command,
                    "--level O2 keeps 16-bit weights, so it needs --precision f16 or bf16");
    }
    if (settings->precision == PRECISION_F32 && flags_given(syntax, "--policy")) {
        usage_error(syntax->command,
                    "--policy steers autocast, so it needs --precision f16 or bf16");
    }
}

void trainer_open_device(hst_ctx *c, struct trainer_settings *settings) {
    if (settings->plugin) {
        hst_plugin_load(c, settings->plugin);
    }
    settings->device = hst_device_parse(c, settings->device_name);
}

static bool misses_pattern(hst_ctx *c, hst_module *module, const char *path, void *pattern) {
    (void)module;
    return module_path_match(c, "--policy", pattern, path) < 0;
}

/* No error, as one policy may serve several models. */
static void warn_of_idle_rules(hst_ctx *c, const hst_policy *policy, hst_module *model) {
    const char *last_pattern = "";
    for (int64_t i = 0; hst_ok(c) && i < policy->rule_count; i++) {
        char *pattern = policy->rules[i].modules;
        if (strcmp(pattern, last_pattern) != 0 && module_walk(c, model, misses_pattern, pattern)) {
            context_warn(c, NULL, "the policy's pattern \"%s\" matches no module of this model",
                         pattern);
        }
        last_pattern = pattern;
    }
}

struct trainer trainer_new(hst_ctx *c, struct trainer_settings *settings, hst_policy *policy,
                           hst_module *model) {
    hst_set_threads(c, settings->threads);
    policy = policy ? policy : hst_policy_new(c, HST_O1);
    warn_of_idle_rules(c, policy, model);
    if (settings->level < 0) {
        settings->level = hst_policy_level(c, policy) == HST_O2 ? LEVEL_O2 : LEVEL_O1;
    }
    bool at_o2 = settings->level == LEVEL_O2;
    hst_module_to_device(c, model, settings->device);
    struct trainer trainer = {
        .device = settings->device,
        .precision = precisions[settings->precision],
        .level = level_name(settings->level),
        .policy = hst_policy_at_level(c, policy, at_o2 ? HST_O2 : HST_O1),
        .model = model,
        .optim = hst_optim_adamw(c, hst_module_parameters(c, model), settings->lr),
        .traces_next_step = settings->trace,
    };
    snprintf(trainer.mode, sizeof trainer.mode, "%s%s%s", settings->compact ? "compact " : "",
             hst_dtype_name(trainer.precision), at_o2 && !settings->compact ? " at O2" : "");

    if (settings->compact) {
        hst_optim_compact(c, trainer.optim, (uint64_t)settings->seed);
    }
    if (at_o2) {
        hst_amp_decorate(c, model, trainer.precision, &trainer.optim, 1, NULL, 0);
    }
    if (settings->clip_norm > 0) {
        hst_optim_clip_norm(c, trainer.optim, settings->clip_norm);
    }
    /* bf16 has the range of f32, so only f16 needs its gradients scaled. */
    if (trainer.precision == HST_F16) {
        trainer.scaler = hst_scaler_new(c);
        trainer.optim = hst_optim_scaled(c, trainer.optim, trainer.scaler);
    }
    return trainer;
}

const char *trainer_kernels(hst_ctx *c, const struct trainer *trainer) {
    return trainer->device == HST_CPU ? hst_cpu_isa(c) : hst_device_backend(trainer->device);
}

int64_t trainer_check_fallback(hst_ctx *c, const struct trainer *trainer) {
    int64_t calls = hst_cpu_fallback_calls(trainer->device, NULL);
    if (calls > 0) {
        context_warn(c, NULL, "%s lacks some kernels, so %" PRId64 " of its calls ran on the CPU",
                     hst_device_name(trainer->device), calls);
    }
    return calls;
}

hst_scope trainer_region_begin(hst_ctx *c, const struct trainer *trainer) {
    return hst_autocast_policy_begin(c, trainer->precision, trainer->policy);
}

double trainer_step(hst_ctx *c, struct trainer *trainer, trainer_loss loss, const void *batch) {
    hst_scope step = trainer->profile ? hst_profile_begin(c, trainer->profile) : hst_scope_begin(c);
    if (trainer->profile) {
        hst_span_begin(c, "step");
    }
    hst_trace *trace = trainer->traces_next_step ? hst_trace_new(c, MOST_TRACED_CALLS) : NULL;
    trainer->traces_next_step = false;

    hst_scope passes = trace ? hst_trace_begin(c, trace) : hst_scope_begin(c);
    hst_scope forward = trainer_region_begin(c, trainer);
    hst_tensor *mean = hst_scope_return(c, forward, loss(c, trainer->model, batch));
    hst_optim_backward(c, trainer->optim, mean, 1);
    mean = hst_scope_return(c, passes, mean);

    /* After an error too, as the table then shows the op that failed. */
    const char *table = trace ? hst_trace_table(c, trace, 0) : NULL;
    if (table) {
        fputs(table, stderr);
    }

    hst_optim_step(c, trainer->optim);
    hst_optim_zero_grad(c, trainer->optim);
    double value = hst_item(c, mean);
    hst_scope_end(c, step);
    return value;
}

hst_list *trainer_weights(hst_ctx *c, const struct trainer *trainer) {
    hst_list *state = hst_module_state(c, trainer->model);
    hst_list *weights = hst_list_new(c);
    for (int64_t i = 0; hst_ok(c) && i < hst_list_count(c, state); i++) {
        const char *name = hst_list_name(c, state, i);
        hst_tensor *tensor = hst_list_tensor(c, state, i);
        if (dtype_is_low(hst_tensor_dtype(c, tensor))) {
            hst_tensor *parameter = hst_module_parameter(c, trainer->model, name);
            tensor = hst_optim_master(c, trainer->optim, parameter);
        }
        hst_list_append_tensor(c, weights, name, tensor);
    }
    return weights;
}
