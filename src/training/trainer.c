#include "training/trainer.h"

#include "autocast/policy.h"
#include "core/module_path.h"
#include "core/tensor.h"
#include "io/safetensors.h"
#include "nn/layer.h"
#include "optim/optim.h"
#include "training/examination.h"
#include "training/ranks.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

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

static hst_list *trained_parameters(hst_ctx *c, hst_module *model) {
    hst_scope scope = hst_scope_begin(c);
    hst_list *all = hst_module_parameters(c, model);
    hst_list *trained = hst_list_new(c);
    for (int64_t i = 0; trained && i < all->count; i++) {
        if (hst_requires_grad(c, list_tensor_at(all, i))) {
            hst_list_append_tensor(c, trained, all->entries[i].name, list_tensor_at(all, i));
        }
    }
    return hst_scope_return(c, scope, trained);
}

struct trainer trainer_new(hst_ctx *c, struct trainer_settings settings, hst_module *model) {
    hst_policy *policy = settings.policy ? settings.policy : hst_policy_new(c, HST_O1);
    warn_of_idle_rules(c, policy, model);
    bool at_o2 =
        (settings.level == HST_LEVEL_NONE ? hst_policy_level(c, policy) : settings.level) == HST_O2;
    hst_module_to_device(c, model, settings.device);
    struct trainer trainer = {
        .device = settings.device,
        .precision = settings.precision,
        .level = at_o2 ? "O2" : "O1",
        .policy = hst_policy_at_level(c, policy, at_o2 ? HST_O2 : HST_O1),
        .model = model,
        .trained = trained_parameters(c, model),
        .group = settings.group,
        .exchange = settings.exchange,
    };
    trainer_replicate(c, &trainer);
    trainer.optim = hst_optim_adamw(c, trainer.trained, settings.lr);
    snprintf(trainer.mode, sizeof trainer.mode, "%s%s%s", settings.compact ? "compact " : "",
             hst_dtype_name(trainer.precision), at_o2 && !settings.compact ? " at O2" : "");

    if (settings.compact) {
        hst_optim_set_compact(c, trainer.optim, settings.seed);
    }
    if (at_o2) {
        hst_amp_decorate(c, model, trainer.precision, &trainer.optim, 1, NULL, 0);
    }
    if (settings.clip_norm > 0) {
        hst_optim_set_clip_norm(c, trainer.optim, settings.clip_norm);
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

static hst_tensor *add_gradient(hst_ctx *c, const struct trainer *trainer, trainer_loss loss,
                                const void *batch, double share) {
    hst_scope passes = trainer->trace ? hst_trace_begin(c, trainer->trace) : hst_scope_begin(c);
    hst_scope forward = trainer_region_begin(c, trainer);
    hst_tensor *mean = hst_scope_return(c, forward, loss(c, trainer->model, batch));
    hst_optim_backward(c, trainer->optim, mean, share);
    return hst_scope_return(c, passes, mean);
}

hst_tensor *trainer_accumulate(hst_ctx *c, struct trainer *trainer, trainer_loss loss,
                               const struct micro_batch *parts, int64_t count) {
    if (trainer->only_examines) {
        trainer_examine(c, trainer, loss, parts, count);
        return NULL;
    }
    hst_scope step = trainer->profile ? hst_profile_begin(c, trainer->profile) : hst_scope_begin(c);
    if (trainer->profile) {
        hst_span_begin(c, "step");
    }
    if (trainer->census) {
        hst_census_begin(c, trainer->census);
    }
    double total = 0;
    for (int64_t i = 0; i < count; i++) {
        total += (double)parts[i].weight;
    }
    group_sum_numbers(c, trainer->group, &total, 1);
    hst_generator *shared = trainer_fork_generator(c, trainer);
    hst_tensor *whole = NULL;
    for (int64_t i = 0; i < count && hst_ok(c); i++) {
        if (trainer->replica) {
            hst_replica_set_deferred(c, trainer->replica, i + 1 < count);
        }
        double share = (double)parts[i].weight / total;
        hst_tensor *mean = hst_detach(c, add_gradient(c, trainer, loss, parts[i].batch, share));
        hst_tensor *part = share == 1 ? mean : hst_mul_scalar(c, mean, hst_float(share));
        whole = i == 0 ? part : hst_add(c, whole, part);
    }
    trainer_restore_generator(c, shared);
    if (count == 0) {
        hst_replica_exchange(c, trainer->replica);
    }
    hst_optim_step(c, trainer->optim);
    hst_optim_zero_grad(c, trainer->optim);
    return hst_scope_return(c, step, trainer_sum_loss(c, trainer, whole));
}

hst_tensor *trainer_skipped_steps(hst_ctx *c, const struct trainer *trainer) {
    hst_tensor *counters = hst_ok(c) ? trainer->optim->members.at[0]->counters : NULL;
    return hst_clone(c, hst_select(c, counters, 0, STEPS_SKIPPED));
}

hst_tensor *trainer_weight(hst_ctx *c, const struct trainer *trainer, const char *name) {
    hst_scope scope = hst_no_grad_begin(c);
    hst_list *state = module_tensors(c, __func__, trainer->model, ROLE_STATE, EVERY_PATH);
    hst_tensor *tensor = hst_list_find_tensor(c, state, name);
    if (tensor && dtype_is_low(tensor->array.dtype)) {
        tensor = list_holds(trainer->trained, tensor) ? hst_optim_master(c, trainer->optim, tensor)
                                                      : hst_to(c, tensor, HST_F32);
    }
    return hst_scope_return(c, scope, tensor);
}

static hst_tensor *weight_of_trainer(hst_ctx *c, const char *name, const void *trainer) {
    return trainer_weight(c, trainer, name);
}

void trainer_write_weights(hst_ctx *c, const struct trainer *trainer, const char *path) {
    hst_scope scope = hst_scope_begin(c);
    hst_list *state = hst_module_state(c, trainer->model);
    hst_list *shapes = hst_list_new(c);
    for (int64_t i = 0; shapes && i < state->count; i++) {
        const struct array *array = &list_tensor_at(state, i)->array;
        hst_dtype dtype = dtype_is_low(array->dtype) ? HST_F32 : array->dtype;
        hst_list_append_tensor(c, shapes, state->entries[i].name,
                               layer_stand_in(c, array_sizes(array), dtype));
    }
    safetensors_write_made(c, path, shapes, weight_of_trainer, trainer);
    hst_scope_end(c, scope);
}
