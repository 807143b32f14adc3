/* Each op under a rule that allows or denies it, and at level O2, against explicit casts. */
#include "core/list.h"
#include "ops/checks.h"

#include <halfstep/halfstep.h>

#include <math.h>

/* How an op is run: in a region, or with none and casts before and after it. */
struct way {
    hst_dtype region;
    hst_policy *policy;
    hst_dtype inputs, result; /* HST_DTYPE_NONE for no cast */
};

struct run {
    struct trial trial;
    struct outputs results, gradients;
};

static bool is_cast(const struct trial *trial, int input) {
    return dtype_fits_f32(trial->inputs[input]->array.dtype) &&
           !trial->sample->op->arguments[trial->owners[input]].written;
}

/* The weights are exact in every type, and differ, or softmax would have no gradient. */
static void differentiate(hst_ctx *c, struct run *run, hst_tensor *const *leaves, int count) {
    hst_tensor *result = run->results.at[0];
    struct plain weights = plain_new(c, array_sizes(&result->array));
    for (int64_t i = 0; i < weights.count; i++) {
        weights.at[i] = (double)(i % 5 - 2) / 4;
    }
    hst_backward_options options = {
        .size = sizeof options,
        .gradient = trial_tensor(&run->trial, weights, result->array.dtype, LAYOUT_ROW_MAJOR),
        .inputs = leaves,
        .inputs_count = count};
    hst_list *gradients = hst_gradients(c, result, &options);
    trial_expect_ok(&run->trial);
    for (int i = 0; i < count; i++) {
        if (list_tensor_at(gradients, i)) {
            run->gradients.at[run->gradients.count++] = list_tensor_at(gradients, i);
        }
    }
}

static void run_in(hst_ctx *c, struct run *run, const struct sample *sample, struct variant variant,
                   struct way way) {
    struct trial *trial = &run->trial;
    trial_make(trial, c, sample, variant);
    hst_tensor *leaves[MAX_TENSORS];
    int count = 0;
    for (int i = 0; i < trial->input_count; i++) {
        if (is_cast(trial, i) && trial->is_tested[i] && !sample->settings.no_gradient) {
            hst_set_requires_grad(c, leaves[count++] = trial->inputs[i], true);
        }
        if (is_cast(trial, i) && way.inputs != HST_DTYPE_NONE) {
            trial_replace_input(trial, i, hst_to(c, trial->inputs[i], way.inputs));
        }
    }
    hst_autocast_policy_begin(c, way.region, way.policy);
    run->results = trial_run(trial, sample->op);
    hst_autocast_begin(c, HST_F32);
    if (way.result != HST_DTYPE_NONE) {
        run->results.at[0] = hst_to(c, run->results.at[0], way.result);
    }
    trial_expect_ok(trial);
    run->gradients.count = 0;
    if (run->results.count > 0 && hst_requires_grad(c, run->results.at[0])) {
        differentiate(c, run, leaves, count);
    }
}

static bool names_its_type(const struct trial *trial) {
    for (int index = 0; index < trial->sample->op->input_count; index++) {
        if (trial->sample->op->arguments[index].type == ARGUMENT_DTYPE &&
            trial->arguments[index].kind != HST_KIND_NONE) {
            return true;
        }
    }
    return false;
}

static bool takes_a_type(const struct op *op) {
    bool takes = false;
    for (int index = 0; index < op->input_count; index++) {
        takes = takes || op->arguments[index].type == ARGUMENT_DTYPE;
    }
    return takes;
}

static void check_rule(hst_ctx *c, const struct sample *sample, struct variant variant,
                       hst_dtype region, bool allows) {
    const struct op *op = sample->op;
    hst_policy *policy =
        (allows ? hst_policy_allow : hst_policy_deny)(c, hst_policy_new(c, HST_O1), op->name, NULL);
    if (!policy) {
        hst_error_clear(c);
        return;
    }
    struct run got, wanted;
    run_in(c, &got, sample, variant, (struct way){region, policy, HST_DTYPE_NONE, HST_DTYPE_NONE});
    /* An op that is told its result's type instead reads its inputs unrounded, as f32 holds them.
     */
    bool is_told = op->converts && op->policy == POLICY_FOLLOW && takes_a_type(op);
    hst_dtype ruled = allows ? region : HST_F32;
    run_in(
        c, &wanted, sample, variant,
        (struct way){HST_F32, NULL, is_told ? HST_F32 : ruled, is_told ? ruled : HST_DTYPE_NONE});
    expect_same(&got.trial, allows ? "allow" : "deny", got.results, wanted.results);
    /* Under its own policy an op spares its gradients the rounding of a cast. */
    if (op->policy != (allows ? POLICY_LOW : POLICY_F32)) {
        expect_same(&got.trial, "backward under a rule", got.gradients, wanted.gradients);
    }
}

/* Backward may round its input, or read the rounded result: a few roundings of the largest. */
static void expect_near_gradient(const struct trial *trial, hst_tensor *got, hst_tensor *wanted,
                                 hst_dtype region) {
    struct plain a = plain_of(trial->c, got);
    struct plain b = plain_of(trial->c, wanted);
    double largest = 1;
    for (int64_t i = 0; i < b.count; i++) {
        largest = fmax(largest, fabs(b.at[i]));
    }
    double bound = 2 * fmax(rounding_unit(region), rounding_unit(got->array.dtype)) * largest;
    for (int64_t i = 0; i < b.count; i++) {
        if (a.at[i] != b.at[i] && !(fabs(a.at[i] - b.at[i]) <= bound) && !isnan(b.at[i])) {
            trial_fail(trial, "at O2 a gradient is %.9g, not %.9g", a.at[i], b.at[i]);
        }
    }
}

static void check_o2(hst_ctx *c, const struct sample *sample, struct variant variant,
                     hst_dtype region) {
    struct run got, wanted;
    run_in(c, &got, sample, variant,
           (struct way){region, hst_policy_new(c, HST_O2), HST_DTYPE_NONE, HST_DTYPE_NONE});
    run_in(c, &wanted, sample, variant, (struct way){HST_F32, NULL, HST_F32, region});
    expect_same(&got.trial, "O2", got.results, wanted.results);
    for (int i = 0; i < wanted.gradients.count; i++) {
        expect_near_gradient(&got.trial, got.gradients.at[i], wanted.gradients.at[i], region);
    }
}

void check_policies(hst_ctx *c, const struct sample *sample, struct variant variant) {
    const struct op *op = sample->op;
    if (op->form != FORM_FUNCTIONAL || !dtype_fits_f32(variant.dtype) || variant.specials ||
        variant.layout != LAYOUT_ROW_MAJOR || sample->settings.unset) {
        return;
    }
    hst_scope scope = hst_scope_begin(c);
    struct trial trial;
    trial_make(&trial, c, sample, variant);
    bool is_governed = !names_its_type(&trial);
    for (int i = 0; i < trial.input_count; i++) {
        is_governed = is_governed && trial.inputs[i]->array.dtype != HST_F64;
    }
    for (hst_dtype region = HST_F16; is_governed && region <= HST_BF16; region++) {
        if (op->policy != POLICY_REFUSE_F16 || region != HST_F16) {
            check_rule(c, sample, variant, region, true);
        }
        check_rule(c, sample, variant, region, false);
        if (op->is_low_at_o2) {
            check_o2(c, sample, variant, region);
        }
    }
    hst_scope_end(c, scope);
}
