#include "optim/placement.h"

#include "autograd/leaf.h"
#include "base/text.h"
#include "dispatch/backend.h"
#include "generated/op_functions.h"

hst_tensor *placed_on(hst_ctx *c, hst_tensor *tensor, hst_device device) {
    return !tensor || tensor_device(tensor) == device ? tensor : op_to_device(c, tensor, device);
}

void place_held(hst_ctx *c, const char *origin, hst_tensor **const *held, int count,
                hst_device device) {
    bool are_there = true;
    for (int i = 0; i < count; i++) {
        are_there = are_there && tensor_device(*held[i]) == device;
    }
    if (are_there) {
        return;
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_tensor **placed = scope_allocate(c, origin, count, sizeof(void *));
    for (int i = 0; placed && i < count; i++) {
        placed[i] = placed_on(c, *held[i], device);
    }
    for (int i = 0; placed && context_ok(c) && i < count; i++) {
        hst_tensor *old = *held[i];
        *held[i] = object_retain(placed[i]);
        object_release(old);
    }
    hst_scope_end(c, scope);
}

static const struct {
    const struct op *op;
    enum kernel_user user;
} needs[] = {
    {&descriptor_fill_, FOR_OPTIMIZER},
    {&descriptor_copy_, FOR_OPTIMIZER},
    {&descriptor_measure_gradients_, FOR_OPTIMIZER},
    {&descriptor_fused_update_, FOR_OPTIMIZER},
    {&descriptor_count_step_, FOR_OPTIMIZER},
    {&descriptor_follow_schedule_, FOR_OPTIMIZER},
    {&descriptor_add, FOR_SCALER},
    {&descriptor_mul, FOR_SCALER},
    {&descriptor_masked_fill, FOR_SCALER},
    {&descriptor_find_non_finite, FOR_SCALER},
    {&descriptor_unscale_, FOR_SCALER},
    {&descriptor_note_verdict_, FOR_SCALER},
    {&descriptor_update_scale_, FOR_SCALER},
    {&descriptor_measure_rows_, FOR_TABLES},
    {&descriptor_update_rows_, FOR_TABLES},
};

bool require_kernels(hst_ctx *c, const char *origin, hst_device device, enum kernel_user user) {
    struct text lacking = {0};
    bool has_all = device == HST_CPU || backend_of(device)->fallback.run;
    for (int i = 0; !has_all && i < COUNT_OF(needs); i++) {
        bool is_needed = needs[i].user == user || needs[i].user == FOR_OPTIMIZER;
        if (is_needed && !backend_own_kernel(needs[i].op, device)) {
            text_append(&lacking, "%s%s", lacking.length ? ", " : "", needs[i].op->full_name);
        }
    }
    if (lacking.length > 0 || lacking.failed) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin,
                     "%s on %s needs the backend's fallback, or kernels for %s",
                     user == FOR_SCALER ? "a step with the scaler" : "a step",
                     hst_device_name(device), lacking.failed ? "more ops" : lacking.bytes);
    }
    text_free(&lacking);
    return context_ok(c);
}

hst_device optimizer_device(const struct optimizer *optimizer) {
    for (int64_t i = 0; i < optimizer->slot_count; i++) {
        const hst_tensor *parameter = optimizer->slots[i].parameter;
        if (parameter->is_leaf || (leaf_of(parameter) && leaf_of(parameter)->gradient)) {
            return tensor_device(parameter);
        }
    }
    return tensor_device(optimizer->slots[0].parameter);
}

void optimizer_place(hst_ctx *c, const char *origin, struct optimizer *optimizer) {
    hst_device device = optimizer_device(optimizer);
    hst_tensor **const held[] = {&optimizer->found, &optimizer->norm, &optimizer->counters,
                                 &optimizer->steps, &optimizer->rate_factor};
    if (require_kernels(c, origin, device, FOR_OPTIMIZER)) {
        place_held(c, origin, held, COUNT_OF(held), device);
    }
}
