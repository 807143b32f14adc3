#include "doctor/census.h"

#include "core/list.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

#include <stdlib.h>

static const char origin[] = "census";

static void destroy_census(void *object) {
    hst_census *census = object;
    for (int64_t i = 0; i < census->site_count; i++) {
        free(census->sites[i].op);
        object_release(census->sites[i].values.low);
        object_release(census->sites[i].values.wide);
        object_release(census->sites[i].gradients.low);
        object_release(census->sites[i].gradients.wide);
    }
    free(census->sites);
    keyed_free(&census->site_of_name);
    object_release(census->parameters);
    free(census->tallies);
    free(census->before_update);
}

struct object_class census_class = {
    .name = "census", .size = sizeof(hst_census), .destroy = destroy_census};

hst_census *hst_census_new(hst_ctx *c, hst_list *parameters) {
    if (!context_accepts(c, __func__, "parameters", parameters, &list_class)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *trained = hst_list_new(c);
    for (int64_t i = 0; i < parameters->count; i++) {
        hst_tensor *tensor = hst_list_tensor(c, parameters, i);
        if (tensor && hst_requires_grad(c, tensor) && !list_holds(trained, tensor)) {
            hst_list_append_tensor(c, trained, parameters->entries[i].name, tensor);
        }
    }
    hst_census *census = scope_adopt(c, object_new(c, &census_class, __func__));
    if (census) {
        census->parameters = object_retain(trained);
        census->tallies = context_allocate(c, __func__, trained->count, sizeof *census->tallies);
        census->curve.span = 1;
    }
    return hst_scope_return(c, scope, census);
}

/* Sites */

/* A user's function has its name only while its node lives, so names go by a hash: FNV-1a. */
static struct key site_key(const char *module, const char *op) {
    uint64_t hash = 0xCBF29CE484222325u;
    for (; *op; op++) {
        hash = (hash ^ (unsigned char)*op) * 0x100000001B3u;
    }
    return (struct key){(uintptr_t)module, hash};
}

int64_t census_find(const hst_census *census, const char *module, const char *op) {
    return keyed_get(&census->site_of_name, site_key(module, op));
}

/* A site of that very name, though the name may so far have led to the site of an outer op. */
static int64_t own_site(hst_ctx *c, hst_census *census, const char *module, const char *op) {
    int64_t index = census_find(census, module, op);
    if (index >= 0 && strcmp(census->sites[index].op, op) == 0) {
        return index;
    }
    char *name = context_reserve(c, origin, &census->sites, &census->site_capacity,
                                 census->site_count + 1, sizeof *census->sites)
                     ? context_copy_text(c, origin, op)
                     : NULL;
    if (!name) {
        return -1;
    }
    census->sites[census->site_count] = (struct site){.module = module, .op = name};
    keyed_set(c, &census->site_of_name, site_key(module, op), census->site_count);
    return census->site_count++;
}

/* Counting */

static double size_from_end(const hst_value *value, int dim) {
    const struct array *array = unbox_array(value);
    return (double)array->sizes[array->rank + dim];
}

static double count_of(const hst_value *value) {
    return (double)array_count(unbox_array(value));
}

static double product_flops(const hst_call *call) {
    int entry = op_of_handle(call->op)->entry;
    const hst_value *in = call->arguments;
    if (entry == descriptor_mm.entry || entry == descriptor_bmm.entry ||
        entry == descriptor_stacked_product.entry || entry == descriptor_linear.entry) {
        return 2 * count_of(call->results) * size_from_end(&in[0], -1);
    }
    if (entry == descriptor_addmm.entry || entry == descriptor_baddbmm.entry) {
        return 2 * count_of(call->results) * size_from_end(&in[1], -1);
    }
    if (entry == descriptor_convolution.entry || entry == descriptor_convolution_transposed.entry) {
        const hst_value *side = entry == descriptor_convolution.entry ? call->results : &in[0];
        return 2 * count_of(side) * count_of(&in[1]) / fmax(size_from_end(&in[1], -4), 1);
    }
    if (strcmp(op_of_handle(call->op)->name, "_scaled_dot_product_attention") == 0) {
        return 2 * (count_of(&in[0]) + count_of(call->results)) * size_from_end(&in[1], -2);
    }
    return 0;
}

struct histogram flow_read(hst_ctx *c, const struct flow *flow) {
    struct histogram all = histogram_read(c, flow->low);
    struct histogram wide = histogram_read(c, flow->wide);
    for (int bin = 0; bin < BIN_COUNT; bin++) {
        all.at[bin] += wide.at[bin];
    }
    all.at[EXPONENTS_LARGEST] = max_i64(all.at[EXPONENTS_LARGEST], wide.at[EXPONENTS_LARGEST]);
    return all;
}

static void count_flow(hst_ctx *c, hst_census *census, struct flow *flow, const hst_call *call) {
    struct tensor_walk results = call_results(call);
    for (hst_tensor *tensor; context_ok(c) && (tensor = next_floats(&results));) {
        flow->turn = flow_is_empty(flow) ? census->turns++ : flow->turn;
        count_exponents(c, dtype_is_low(tensor->array.dtype) ? &flow->low : &flow->wide, tensor);
    }
}

/* An inner op's node bears its name, which must lead backward to the op that the user called. */
static void count_forward(hst_ctx *c, hst_census *census, const hst_call *call) {
    struct site *site = &census->sites[census->running];
    double flops = product_flops(call);
    site->flops += flops;
    site->low_flops += dtype_is_low((hst_dtype)call->compute) ? flops : 0;
    if (call->depth > 0 && census_find(census, call->module, call_title(call)) < 0) {
        keyed_set(c, &census->site_of_name, site_key(call->module, call_title(call)),
                  census->running);
    } else if (call_makes_values(call) && dtype_is_valid(call->compute)) {
        site->calls[call->compute]++;
        site->is_product = op_of_handle(call->op)->policy == POLICY_LOW;
        count_flow(c, census, &site->values, call);
    }
}

static void before_call(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    (void)note;
    hst_census *census = user;
    if (call->depth == 0) {
        bool counts = call->phase == HST_PHASE_FORWARD && call_makes_values(call);
        census->running = counts ? own_site(c, census, call->module, call_title(call)) : -1;
    }
    updates_before(c, census, call);
}

static void after_call(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    (void)note;
    hst_census *census = user;
    updates_after(c, census, call);
    if (call->status != HST_OK) {
        return;
    }
    if (call->phase == HST_PHASE_FORWARD && census->running >= 0) {
        count_forward(c, census, call);
    } else if (call->phase == HST_PHASE_BACKWARD && call->forward_op && call_makes_values(call)) {
        int64_t index = census_find(census, call->module, call->forward_op);
        index = index >= 0 ? index : own_site(c, census, call->module, call->forward_op);
        if (index >= 0) {
            count_flow(c, census, &census->sites[index].gradients, call);
        }
    }
}

hst_scope hst_census_begin(hst_ctx *c, hst_census *census) {
    if (!context_accepts(c, __func__, "census", census, &census_class)) {
        return 0;
    }
    /* Within itself it still counts each call once. */
    if (observers_include(c, census)) {
        return hst_observer_begin(c, NULL, NULL, NULL, NULL);
    }
    census->running = -1;
    return hst_observer_begin(c, before_call, after_call, object_retain(census), object_release);
}

/* The curves */

static struct point join_points(struct point a, struct point b) {
    return (struct point){a.loss_sum + b.loss_sum, a.finite + b.finite, a.skipped + b.skipped,
                          fmin(a.least_scale, b.least_scale)};
}

hst_status hst_census_add_step(hst_ctx *c, hst_census *census, double loss, double scale,
                               bool is_skipped) {
    if (!context_accepts(c, __func__, "census", census, &census_class)) {
        return hst_error(c);
    }
    if (!(scale > 0 && isfinite(scale))) {
        return context_fail(c, HST_ERR_ARGUMENT, __func__, "scale must be positive, not %g", scale);
    }
    struct curve *curve = &census->curve;
    if (curve->steps == CURVE_POINTS * curve->span) {
        for (int64_t i = 0; i < CURVE_POINTS / 2; i++) {
            curve->points[i] = join_points(curve->points[2 * i], curve->points[2 * i + 1]);
        }
        curve->span *= 2;
    }
    struct point step = {isfinite(loss) ? loss : 0, isfinite(loss) != 0, is_skipped, scale};
    struct point *point = &curve->points[curve->steps / curve->span];
    *point = curve->steps % curve->span == 0 ? step : join_points(*point, step);
    curve->steps++;
    return HST_OK;
}
