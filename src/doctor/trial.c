#include "doctor/trial.h"

#include "autocast/policy.h"
#include "core/list.h"
#include "doctor/guard.h"

#include <halfstep/halfstep.h>

#include <stdlib.h>

static const char origin[] = "hst_diagnose";
static const double LOST_SHARE = 0.1;   /* of its norm in f32, below which a gradient is lost */
static const double NOISE_SHARE = 1e-5; /* of a sibling's, below which f32's is rounding alone */

/* The observer's data. The user's code could keep the observer in captured modes, so it owns this.
 */
struct watcher {
    struct patient *patient; /* NULL once the pass is over */
    bool is_in_f32, measures_drift;
    struct guard guard;
    struct trail trail;
    int64_t widened_call; /* the one that is to run in f32 too, or -1 */
    double magnitude;
};

/* A copy that the call may write, in f32 if it was narrower. */
static hst_tensor *widened(hst_ctx *c, hst_tensor *tensor) {
    return dtype_is_low(tensor->array.dtype) ? hst_to(c, tensor, HST_F32) : hst_clone(c, tensor);
}

static hst_value widened_argument(hst_ctx *c, hst_value value) {
    struct tensors given = unbox_tensors(&value);
    hst_tensor **copies = scope_allocate(c, origin, given.count, sizeof(void *));
    for (int64_t i = 0; copies && i < given.count; i++) {
        copies[i] = widened(c, given.at[i]);
    }
    if (copies && value.kind == HST_KIND_TENSOR) {
        return box_tensor(copies[0]);
    }
    if (copies && value.kind == HST_KIND_TENSORS) {
        return box_tensors((struct tensors){copies, given.count});
    }
    bool is_low_type = value.kind == HST_KIND_DTYPE && dtype_is_low(unbox_dtype(&value));
    return is_low_type ? box_dtype(HST_F32) : value;
}

/* An op of the user's may have no kernel for f32, which is no error of the diagnosis. */
static double magnitude_in_f32(hst_ctx *c, const hst_call *call) {
    const struct op *op = op_of_handle(call->op);
    hst_value arguments[OP_MAX_ARGUMENTS] = {{0}};
    hst_value results[OP_MAX_RETURNS];
    int count = op->form == FORM_FUNCTIONAL ? op->result_count : 0;
    for (int i = 0; i < op->argument_count; i++) {
        arguments[i] = widened_argument(c, call->arguments[i]);
    }
    hst_op_call(c, call->op, arguments, op->argument_count, results, count);
    struct tensor_walk walk =
        count ? tensor_walk_of(results, count)
              : tensor_walk_of(&arguments[op->form == FORM_OUT ? op->input_count : 0], 1);
    double largest = 0;
    for (hst_tensor *result; context_ok(c) && (result = next_floats(&walk));) {
        struct histogram found = histogram_of(c, result);
        largest = fmax(largest, histogram_largest(&found));
    }
    largest = context_ok(c) ? largest : NAN;
    if (hst_error(c) != HST_ERR_NO_MEMORY) {
        hst_error_clear(c);
    }
    return largest;
}

static void before_call(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    (void)note;
    struct watcher *watcher = user;
    if (!watcher->patient) {
        return;
    }
    guard_before(c, &watcher->guard, call);
    if (watcher->widened_call < 0) {
        trail_before(c, &watcher->trail, call);
    } else if (call->depth == 0 && watcher->trail.calls++ == watcher->widened_call &&
               context_ok(c)) {
        watcher->magnitude = magnitude_in_f32(c, call);
    }
}

static void after_call(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    (void)note;
    struct watcher *watcher = user;
    if (!watcher->patient || call->status != HST_OK) {
        return;
    }
    guard_after(c, &watcher->guard, call);
    if (watcher->widened_call < 0) {
        trail_after(c, &watcher->trail, call);
    }
    if (watcher->measures_drift) {
        (watcher->is_in_f32 ? drift_record : drift_compare)(c, &watcher->patient->drift, call);
    }
}

static hst_tensor *run_forward(hst_ctx *c, const struct patient *patient, hst_policy *policy) {
    hst_scope region = hst_autocast_policy_begin(c, patient->dtype, policy);
    hst_list *given = hst_list_new(c);
    hst_scope scope = scope_begin_callback(c);
    if (scope) {
        patient->forward(c, given, patient->user);
    }
    scope_end_callback(c, scope);
    hst_tensor *loss = context_ok(c) && given->count == 1 ? list_tensor_at(given, 0) : NULL;
    if (!loss || array_count(&loss->array) != 1 || !hst_requires_grad(c, loss)) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "the callback must give one loss: a single number that requires a gradient");
    }
    return hst_scope_return(c, region, scope_share(c, loss));
}

/* A scaler multiplies in f32 too, so a scale that f16 cannot hold is no fault yet. */
static hst_list *run_backward(hst_ctx *c, const struct patient *patient, hst_tensor *loss,
                              double scale) {
    int64_t count = patient->parameters->count;
    hst_tensor **inputs = scope_allocate(c, origin, count, sizeof(void *));
    for (int64_t i = 0; inputs && i < count; i++) {
        inputs[i] = list_tensor_at(patient->parameters, i);
    }
    hst_tensor *wide =
        context_ok(c) && dtype_is_low(loss->array.dtype) ? hst_to(c, loss, HST_F32) : loss;
    hst_backward_options options = {
        .size = sizeof options, .inputs = inputs, .inputs_count = count};
    options.gradient = hst_full_like(c, wide, hst_float(scale));
    return hst_gradients(c, wide, &options);
}

/* Judging */

static void blame(struct outcome *outcome, const struct trail *trail, const hst_tensor *tensor,
                  hst_phase phase) {
    const struct source *source = trail_source(trail, tensor);
    source = source ? source : trail_first(trail, phase);
    if (source && (!outcome->has_culprit || source->call < outcome->culprit.call)) {
        outcome->culprit = *source;
    } else if (!outcome->has_culprit) {
        outcome->culprit = (struct source){SOURCE_INPUT,
                                           INT64_MAX,
                                           "",
                                           "unknown",
                                           phase,
                                           HST_DTYPE_NONE,
                                           .result = tensor->array.dtype};
    }
    outcome->has_culprit = true;
}

/* A forward overflow that a later op hides, as tanh does, is still a wrong value, unless the same
 * call gives it in f32. One to -inf is often meant, so it counts only if `blames_negative`. */
static void blame_absorbed(struct outcome *outcome, const struct trail *trail,
                           const struct trail *in_f32, bool blames_negative) {
    for (int64_t i = 0; i < trail->count && !outcome->has_culprit; i++) {
        const struct source *source = &trail->sources[i];
        bool is_meant = source->kind != SOURCE_MADE || source->serves_as_mask ||
                        (source->is_negative && !blames_negative) ||
                        source->phase != HST_PHASE_FORWARD;
        for (int64_t j = 0; j < in_f32->count && !is_meant; j++) {
            is_meant = in_f32->sources[j].call == source->call;
        }
        if (!is_meant) {
            outcome->has_culprit = outcome->is_absorbed = true;
            outcome->culprit = *source;
        }
    }
}

static hst_tensor *dense_gradient(hst_ctx *c, const hst_list *gradients, int64_t index) {
    hst_tensor *gradient = list_tensor_at(gradients, index);
    return gradient && tensor_is_sparse(gradient) ? hst_to_dense(c, gradient) : gradient;
}

/* Divided by its greatest magnitude, which it gives too, so that no square leaves f32's range. */
static hst_tensor *normalised(hst_ctx *c, hst_tensor *gradient, double *largest) {
    *largest = gradient && hst_tensor_count(c, gradient) > 0
                   ? hst_item(c, hst_max(c, hst_abs(c, gradient)))
                   : 0;
    return *largest > 0 && isfinite(*largest)
               ? hst_div_scalar(c, hst_flatten(c, hst_to(c, gradient, HST_F32), 0),
                                hst_float(*largest))
               : NULL;
}

struct inner_products {
    double ours, theirs, mixed;
};

static struct inner_products multiply(hst_ctx *c, hst_tensor *ours, double scale,
                                      hst_tensor *theirs) {
    double a, b;
    hst_tensor *x = normalised(c, ours, &a);
    hst_tensor *y = normalised(c, theirs, &b);
    a /= scale;
    return (struct inner_products){x ? a * a * hst_item(c, hst_dot(c, x, x)) : a,
                                   y ? b * b * hst_item(c, hst_dot(c, y, y)) : 0,
                                   x && y ? a * b * hst_item(c, hst_dot(c, x, y)) : 0};
}

static bool are_siblings(const char *name, const char *other) {
    const char *dot = name ? strrchr(name, '.') : NULL;
    size_t length = dot ? (size_t)(dot - name) + 1 : 0;
    return name && other && strncmp(name, other, length) == 0 && !strchr(other + length, '.');
}

/* A bias before a softmax or a batch norm has a true gradient of zero, so it has none to lose. What
 * f32 gives it is tiny beside the gradient of the same module's weight. */
static bool is_noise(hst_ctx *c, const struct patient *patient, int64_t index, double squares) {
    const hst_list *parameters = patient->parameters;
    bool found = false;
    for (int64_t i = 0; patient->gradients && i < parameters->count && !found; i++) {
        if (are_siblings(parameters->entries[index].name, parameters->entries[i].name)) {
            hst_scope scope = hst_no_grad_begin(c);
            double beside = multiply(c, NULL, 1, dense_gradient(c, patient->gradients, i)).theirs;
            found = squares < NOISE_SHARE * NOISE_SHARE * beside;
            hst_scope_end(c, scope);
        }
    }
    return found;
}

static void judge_gradients(hst_ctx *c, const struct patient *patient, struct trial trial,
                            const hst_list *gradients, const struct trail *trail,
                            struct outcome *outcome) {
    struct inner_products all = {0};
    for (int64_t i = 0; context_ok(c) && i < gradients->count; i++) {
        hst_scope scope = hst_no_grad_begin(c);
        struct inner_products own =
            multiply(c, dense_gradient(c, gradients, i), trial.scale,
                     patient->gradients ? dense_gradient(c, patient->gradients, i) : NULL);
        hst_scope_end(c, scope);
        if (context_ok(c) && !isfinite(own.ours)) {
            blame(outcome, trail, list_tensor_at(gradients, i), HST_PHASE_BACKWARD);
        }
        if (outcome->lost < 0 && own.ours < LOST_SHARE * LOST_SHARE * own.theirs &&
            !is_noise(c, patient, i, own.theirs)) {
            outcome->lost = i;
        }
        if (trial.gradient_errors) {
            trial.gradient_errors[i] =
                sqrt(fmax(own.ours + own.theirs - 2 * own.mixed, 0) / own.theirs);
        }
        all = (struct inner_products){all.ours + own.ours, all.theirs + own.theirs,
                                      all.mixed + own.mixed};
    }
    outcome->cosine = outcome->has_culprit || !patient->gradients ? NAN
                      : all.ours == 0 || all.theirs == 0
                          ? all.ours == all.theirs
                          : fmin(all.mixed / sqrt(all.ours) / sqrt(all.theirs), 1);
}

/* Running */

/* No op makes the values of a sparse gradient, so the guard takes them for older than the pass, and
 * would undo them. */
static hst_list *with_sparse_copied(hst_ctx *c, const hst_list *gradients) {
    hst_scope scope = hst_scope_begin(c);
    hst_list *kept = hst_list_new(c);
    if (kept) {
        modes_set_observer(c, NULL);
    }
    for (int64_t i = 0; context_ok(c) && i < gradients->count; i++) {
        hst_tensor *gradient = list_tensor_at(gradients, i);
        hst_value value =
            box_tensor(gradient && tensor_is_sparse(gradient) ? hst_clone(c, gradient) : gradient);
        hst_list_append(c, kept, NULL, &value);
    }
    return hst_scope_return(c, scope, kept);
}

/* `given` is the watcher as it starts, and gets back its trail and its magnitude. The gradients, if
 * backward was reached, belong to the innermost scope. */
static hst_list *watch_pass(hst_ctx *c, struct watcher *given, struct trial trial,
                            bool runs_backward, struct outcome *outcome) {
    struct patient *patient = given->patient;
    struct watcher *watcher = context_allocate(c, origin, 1, sizeof *watcher);
    *outcome = (struct outcome){.loss = NAN, .cosine = NAN, .lost = -1};
    if (!watcher) {
        return NULL;
    }
    *watcher = *given;
    hst_scope scope = hst_observer_begin(c, before_call, after_call, watcher, free);
    if (!scope) {
        return NULL;
    }
    patient->passes++;
    guard_generator(c, &watcher->guard, c->generator);
    if (trial.census) {
        hst_census_begin(c, trial.census);
    }
    hst_tensor *loss = run_forward(c, patient, trial.policy);
    outcome->loss = hst_item(c, loss);
    hst_list *gradients = NULL;
    if (context_ok(c) && !isfinite(outcome->loss)) {
        blame(outcome, &watcher->trail, loss, HST_PHASE_FORWARD);
    } else if (runs_backward) {
        gradients =
            object_retain(with_sparse_copied(c, run_backward(c, patient, loss, trial.scale)));
    }
    guard_undo(c, &watcher->guard);
    *given = *watcher;
    watcher->patient = NULL;
    hst_scope_end(c, scope);
    return scope_adopt(c, gradients);
}

/* Gives each handle the other's elements and place in the graph. */
static void exchange_contents(hst_tensor *a, hst_tensor *b) {
    size_t start = offsetof(hst_tensor, array);
    char kept[sizeof(hst_tensor)];
    memcpy(kept, (char *)a + start, sizeof kept - start);
    memcpy((char *)a + start, (char *)b + start, sizeof kept - start);
    memcpy((char *)b + start, kept, sizeof kept - start);
}

static void exchange_parameters(const hst_list *parameters, const hst_list *stand_ins) {
    for (int64_t i = 0; i < stand_ins->count; i++) {
        if (list_tensor_at(stand_ins, i)) {
            exchange_contents(list_tensor_at(parameters, i), list_tensor_at(stand_ins, i));
        }
    }
}

/* A region that denies every op serves code that opens regions of its own, and frozen 16-bit
 * weights. A 16-bit parameter would round its gradient, so an f32 leaf stands in for it. */
struct outcome trial_in_f32(hst_ctx *c, struct patient *patient) {
    hst_scope scope = hst_scope_begin(c);
    hst_list *stand_ins = hst_list_new(c);
    for (int64_t i = 0; context_ok(c) && i < patient->parameters->count; i++) {
        hst_tensor *parameter = list_tensor_at(patient->parameters, i);
        hst_value wide = box_tensor(dtype_is_low(parameter->array.dtype)
                                        ? hst_to(c, hst_detach(c, parameter), HST_F32)
                                        : NULL);
        if (wide.kind == HST_KIND_TENSOR) {
            hst_set_requires_grad(c, wide.as.tensor, true);
            wide.as.tensor->storage->holds_parameter = true;
        }
        hst_list_append(c, stand_ins, NULL, &wide);
    }
    hst_policy *policy = hst_policy_deny(c, hst_policy_new(c, HST_O1), EVERY_CAST_OP, NULL);
    struct trial trial = {policy, 1, .census = patient->census};
    struct watcher watcher = {patient, .is_in_f32 = true, .measures_drift = true,
                              .widened_call = -1};
    struct outcome outcome = {.lost = -1};
    hst_list *gradients = NULL;
    if (context_ok(c)) {
        exchange_parameters(patient->parameters, stand_ins);
        gradients = watch_pass(c, &watcher, trial, true, &outcome);
        exchange_parameters(patient->parameters, stand_ins);
    }
    patient->trail = watcher.trail;
    if (gradients) {
        judge_gradients(c, patient, trial, gradients, &patient->trail, &outcome);
    }
    patient->gradients = gradients ? hst_scope_escape(c, gradients) : NULL;
    hst_scope_end(c, scope);
    return outcome;
}

struct outcome trial_take(hst_ctx *c, struct patient *patient, struct trial trial) {
    hst_scope scope = hst_scope_begin(c);
    struct watcher watcher = {patient, .measures_drift = trial.measures_drift, .widened_call = -1};
    struct outcome outcome;
    hst_list *gradients = watch_pass(c, &watcher, trial, true, &outcome);
    if (gradients) {
        blame_absorbed(&outcome, &watcher.trail, &patient->trail, false);
    }
    if (gradients && !outcome.has_culprit) {
        judge_gradients(c, patient, trial, gradients, &watcher.trail, &outcome);
    }
    if (gradients && outcome.cosine < LEAST_COSINE) {
        blame_absorbed(&outcome, &watcher.trail, &patient->trail, true);
    }
    trail_free(&watcher.trail);
    hst_scope_end(c, scope);
    return outcome;
}

double trial_magnitude(hst_ctx *c, struct patient *patient, struct trial trial,
                       const struct source *culprit) {
    hst_scope scope = hst_scope_begin(c);
    struct watcher watcher = {patient, .widened_call = culprit->call, .magnitude = NAN};
    struct outcome outcome;
    watch_pass(c, &watcher, (struct trial){trial.policy, .scale = trial.scale},
               culprit->phase == HST_PHASE_BACKWARD, &outcome);
    hst_scope_end(c, scope);
    return watcher.magnitude;
}
