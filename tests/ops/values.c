/* Checks of what an op computes. */
#include "generated/op_table.h"
#include "ops/checks.h"
#include "ops/references.h"
#include "ops/target.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>

static void expect_sizes(const struct trial *trial, const hst_tensor *got,
                         const struct array *expected) {
    if (!array_same_sizes(&got->array, expected)) {
        trial_fail(trial, "a result is %s, but should have the sizes %s",
                   describe_array(&got->array).text, describe_ints(array_sizes(expected)).text);
    }
}

static double allowed_error(const struct trial *trial, hst_dtype dtype, double expected) {
    const struct settings *settings = &trial->sample->settings;
    hst_dtype tested = trial->variant.dtype;
    double arithmetic = rounding_unit(dtype == HST_F64 && tested == HST_F64 ? HST_F64 : HST_F32);
    double intermediate = dtype_is_low(tested) ? rounding_unit(tested) : 0;
    /* In f64 the reference errs as much as the op. */
    double error = settings->error * (arithmetic == rounding_unit(HST_F64) ? 4 : 1);
    /* A draw is held to one that has been rounded too. */
    return (settings->random ? 2 : 1) * rounding_unit(dtype) * fabs(expected) +
           (error * arithmetic + settings->roundings * intermediate) * fmax(1, fabs(expected));
}

static void expect_close(const struct trial *trial, int index, hst_tensor *result,
                         struct plain expected) {
    hst_dtype dtype = result->array.dtype;
    struct plain got = plain_of(trial->c, result);
    expect_sizes(trial, result, &expected.shape);
    for (int64_t i = 0; i < got.count; i++) {
        double rounded = dtype_round(dtype, expected.at[i]);
        bool is_exact = got.at[i] == rounded || (isnan(got.at[i]) && isnan(rounded));
        bool is_near =
            dtype_is_float(dtype) && isfinite(rounded) &&
            fabs(got.at[i] - expected.at[i]) <= allowed_error(trial, dtype, expected.at[i]);
        if (!is_exact && !is_near) {
            trial_fail(trial, "element %" PRId64 " of result %d is %.17g, not %.17g", i, index,
                       got.at[i], expected.at[i]);
        }
    }
}

/* Draws are counter-based, so they should be the CPU's in the same type. */
static bool draws_on_a_device(const struct trial *trial) {
    return trial->sample->settings.random && trial->variant.device != HST_CPU;
}

static int expected_results(struct trial *trial, struct plain *expected) {
    int count = reference_run(trial, expected);
    if (count > 0) {
        return count;
    }
    struct variant variant = variant_of_reference(trial->variant);
    if (draws_on_a_device(trial)) {
        variant.layout = trial->variant.layout;
        variant.widened = false;
    }
    struct trial wide;
    trial_make(&wide, trial->c, trial->sample, variant);
    struct outputs outputs = trial_run(&wide, trial->sample->op);
    for (int i = 0; i < outputs.count; i++) {
        expected[i] = plain_of(trial->c, outputs.at[i]);
    }
    return outputs.count;
}

void check_values(hst_ctx *c, const struct sample *sample, struct variant variant) {
    struct trial trial;
    trial_make(&trial, c, sample, variant);
    struct plain expected[MAX_TENSORS];
    int count = expected_results(&trial, expected);
    struct outputs outputs = trial_run(&trial, sample->op);
    if (outputs.count != count) {
        trial_fail(&trial, "there are %d results, not %d", outputs.count, count);
    }
    for (int i = 0; i < count; i++) {
        if ((sample->settings.random && !draws_on_a_device(&trial)) || sample->settings.unset) {
            expect_sizes(&trial, outputs.at[i], &expected[i].shape);
        } else {
            expect_close(&trial, i, outputs.at[i], expected[i]);
        }
    }
}

static bool may_be_reordered(const struct trial *trial, hst_dtype dtype, double got,
                             double expected) {
    if (!target.sums_in_any_order || trial->sample->op->policy != POLICY_LOW ||
        !dtype_is_float(dtype) || !isfinite(expected)) {
        return false;
    }
    /* Under autocast the op runs in its result's type, whatever that of the inputs. */
    struct trial as_run = *trial;
    as_run.variant.dtype = dtype_is_low(dtype) ? dtype : trial->variant.dtype;
    return fabs(got - expected) <= 2 * allowed_error(&as_run, dtype, expected);
}

void expect_same(const struct trial *trial, const char *what, struct outputs got,
                 struct outputs expected) {
    for (int index = 0; index < expected.count; index++) {
        expect_sizes(trial, got.at[index], &expected.at[index]->array);
        if (got.at[index]->array.dtype != expected.at[index]->array.dtype) {
            trial_fail(trial, "%s gives %s, not %s", what,
                       describe_array(&got.at[index]->array).text,
                       describe_array(&expected.at[index]->array).text);
        }
        struct plain a = plain_of(trial->c, got.at[index]);
        struct plain b = plain_of(trial->c, expected.at[index]);
        for (int64_t i = 0; i < a.count; i++) {
            if (a.at[i] != b.at[i] && !(isnan(a.at[i]) && isnan(b.at[i])) &&
                !may_be_reordered(trial, got.at[index]->array.dtype, a.at[i], b.at[i])) {
                trial_fail(trial, "%s gives %.17g for element %" PRId64 " of result %d, not %.17g",
                           what, a.at[i], i, index, b.at[i]);
            }
        }
    }
}

/* Gives an out form tensors full of NaN, or of a number that no sample makes. */
static void add_poisoned_outs(struct trial *trial, const struct op *form, struct outputs like) {
    for (int i = 0; i < like.count; i++) {
        const struct array *array = &like.at[i]->array;
        struct plain poison = plain_new(trial->c, array_sizes(array));
        for (int64_t j = 0; j < poison.count; j++) {
            poison.at[j] = dtype_is_float(array->dtype) ? NAN : 113;
        }
        trial->arguments[form->input_count + i] =
            box_tensor(trial_tensor(trial, poison, array->dtype, trial->variant.layout));
    }
}

static bool result_fits_self(const struct trial *trial, struct outputs outputs) {
    const struct array *self = &trial->inputs[0]->array;
    return outputs.at[0]->array.dtype == self->dtype &&
           array_same_sizes(&outputs.at[0]->array, self);
}

void check_threads_and_forms(hst_ctx *c, const struct sample *sample, struct variant variant) {
    struct trial trial;
    trial_make(&trial, c, sample, variant);
    hst_set_threads(c, 1);
    struct outputs expected = trial_run(&trial, sample->op);
    hst_set_threads(c, 3);
    for (int i = 0; i < OP_COUNT && !sample->settings.unset; i++) {
        const struct op *form = op_table[i];
        if (form->entry != sample->op->entry) {
            continue;
        }
        trial_make(&trial, c, sample, variant);
        if (form->form == FORM_OUT) {
            add_poisoned_outs(&trial, form, expected);
        }
        if (form->form != FORM_IN_PLACE || result_fits_self(&trial, expected)) {
            expect_same(&trial, form == sample->op ? "three threads" : form->full_name,
                        trial_run(&trial, form), expected);
        }
    }
}

void check_autocast(hst_ctx *c, const struct sample *sample, struct variant variant) {
    const struct op *op = sample->op;
    if (op->form != FORM_FUNCTIONAL || !dtype_fits_f32(variant.dtype) ||
        op->policy == POLICY_FOLLOW || op->policy == POLICY_PROMOTE) {
        return;
    }
    for (hst_dtype region = op->policy == POLICY_REFUSE_F16 ? HST_BF16 : HST_F16;
         region <= HST_BF16; region++) {
        struct trial trial;
        trial_make(&trial, c, sample, variant);
        hst_scope scope = hst_autocast_begin(c, region);
        struct outputs got = trial_run(&trial, op);

        hst_autocast_begin(c, HST_F32);
        trial_make(&trial, c, sample, variant);
        for (int i = 0; i < trial.input_count; i++) {
            if (dtype_fits_f32(trial.inputs[i]->array.dtype) &&
                !op->arguments[trial.owners[i]].written) {
                struct plain values = plain_of(c, trial.inputs[i]);
                trial_replace_input(&trial, i,
                                    trial_tensor(&trial, values,
                                                 op->policy == POLICY_LOW ? region : HST_F32,
                                                 variant.layout));
            }
        }
        expect_same(&trial, "autocast", got, trial_run(&trial, op));
        hst_scope_end(c, scope);
    }
}
