/* Checks of derivatives. The op's results are folded into one number with random weights; for a
 * second derivative, so are that number's gradients. The folding is done on the CPU. A device's
 * derivatives are held to the CPU's, which are held to finite differences. */
#include "core/list.h"
#include "ops/checks.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>

enum {
    PROBES_PER_TENSOR = 6
};

#define STEP 1e-6
#define DIFFERENCE_TOLERANCE 1e-5
#define NARROW_GRADIENT_ROUNDINGS 8

/* The tensors with respect to which gradients are taken. The first weights count among them, or
 * the second derivative of a linear op would have nothing to show. */
struct problem {
    struct trial trial;
    hst_tensor *leaves[2 * MAX_TENSORS];
    int leaf_count;
    hst_tensor *weights[MAX_TENSORS];
    int input_leaf_count;
};

static hst_tensor *random_weights(hst_ctx *c, const hst_tensor *like, uint64_t seed) {
    struct plain weights = plain_new(c, array_sizes(&like->array));
    for (int64_t i = 0; i < weights.count; i++) {
        weights.at[i] = dtype_round(HST_BF16, 2 * next_unit(&seed) - 1);
    }
    return tensor_of_plain(c, weights, HST_F64, LAYOUT_ROW_MAJOR);
}

static hst_tensor *add_weighted(hst_ctx *c, hst_tensor *total, hst_tensor *term,
                                hst_tensor *weights) {
    hst_tensor *sum =
        hst_sum(c, hst_mul(c, hst_to(c, hst_to_device(c, term, HST_CPU), HST_F64), weights));
    return total ? hst_add(c, total, sum) : sum;
}

/* NULL if no result takes a gradient. */
static hst_tensor *first_objective(struct problem *problem) {
    struct trial *trial = &problem->trial;
    hst_ctx *c = trial->c;
    const struct op *op = trial->sample->op;
    hst_tensor *self = trial->input_count ? trial->inputs[0] : NULL;
    if (op->form == FORM_IN_PLACE) {
        trial_replace_input(trial, 0, hst_clone(c, self));
    }
    struct outputs outputs = trial_run(trial, op);
    if (op->form == FORM_IN_PLACE) {
        trial_replace_input(trial, 0, self);
    }

    hst_tensor *total = NULL;
    for (int i = 0; i < outputs.count; i++) {
        if (!hst_requires_grad(c, outputs.at[i])) {
            continue;
        }
        if (!problem->weights[i]) {
            problem->weights[i] = random_weights(c, outputs.at[i], 11 + i);
            problem->leaves[problem->leaf_count++] = problem->weights[i];
            hst_set_requires_grad(c, problem->weights[i], true);
        }
        total = add_weighted(c, total, outputs.at[i], problem->weights[i]);
    }
    return total;
}

static hst_list *gradients_of(struct problem *problem, hst_tensor *objective, bool create_graph) {
    hst_backward_options options;
    hst_backward_options_init(&options, sizeof options);
    options.inputs = problem->leaves;
    options.inputs_count = problem->leaf_count;
    options.create_graph = create_graph;
    return hst_gradients(problem->trial.c, objective, &options);
}

static hst_tensor *second_objective(struct problem *problem) {
    hst_ctx *c = problem->trial.c;
    hst_list *gradients = gradients_of(problem, first_objective(problem), true);
    hst_tensor *total = NULL;
    for (int i = 0; gradients && i < problem->input_leaf_count; i++) {
        hst_tensor *gradient = list_tensor_at(gradients, i);
        if (gradient) {
            total = add_weighted(c, total, gradient, random_weights(c, gradient, 101 + i));
        }
    }
    return total;
}

static void problem_make(struct problem *problem, hst_ctx *c, const struct sample *sample,
                         struct variant variant) {
    *problem = (struct problem){.leaf_count = 0};
    struct trial *trial = &problem->trial;
    trial_make(trial, c, sample, variant);
    for (int i = 0; i < trial->input_count; i++) {
        if (trial->is_tested[i]) {
            hst_set_requires_grad(c, trial->inputs[i], true);
            problem->leaves[problem->leaf_count++] = trial->inputs[i];
        }
    }
    problem->input_leaf_count = problem->leaf_count;
}

static struct plain plain_gradient(const struct problem *problem, const hst_list *gradients,
                                   int index) {
    hst_ctx *c = problem->trial.c;
    hst_tensor *gradient = list_tensor_at(gradients, index);
    const struct array *leaf = &problem->leaves[index]->array;
    if (gradient &&
        (gradient->array.dtype != leaf->dtype || !array_same_sizes(&gradient->array, leaf))) {
        trial_fail(&problem->trial, "the gradient of %s is %s", describe_array(leaf).text,
                   describe_array(&gradient->array).text);
    }
    if (gradient && tensor_device(gradient) != tensor_device(problem->leaves[index])) {
        trial_fail(&problem->trial, "gradient %d is on %s", index,
                   hst_device_name(tensor_device(gradient)));
    }
    return gradient ? plain_of(c, gradient) : plain_new(c, array_sizes(leaf));
}

typedef hst_tensor *(*objective_function)(struct problem *problem);

static double value_when_moved(struct problem *problem, objective_function objective,
                               hst_tensor *leaf, struct plain values, int64_t at, double distance) {
    hst_ctx *c = problem->trial.c;
    double original = values.at[at];
    hst_scope scope = hst_scope_begin(c);
    values.at[at] = original + distance;
    hst_tensor_write(c, leaf, values.at, values.count, HST_F64);
    double value = hst_item(c, objective(problem));
    values.at[at] = original;
    hst_tensor_write(c, leaf, values.at, values.count, HST_F64);
    hst_scope_end(c, scope);
    return value;
}

static void expect_finite_differences(struct problem *problem, objective_function objective,
                                      const hst_list *gradients, const char *what) {
    uint64_t state = 5;
    trial_expect_ok(&problem->trial);
    for (int index = 0; index < problem->leaf_count; index++) {
        struct plain gradient = plain_gradient(problem, gradients, index);
        struct plain values = plain_of(problem->trial.c, problem->leaves[index]);
        int64_t probes = values.count > LARGE_SAMPLE ? 1 : min_i64(values.count, PROBES_PER_TENSOR);
        for (int64_t probe = 0; probe < probes; probe++) {
            int64_t at = values.count <= PROBES_PER_TENSOR
                             ? probe
                             : (int64_t)(next_unit(&state) * (double)values.count);
            double above =
                value_when_moved(problem, objective, problem->leaves[index], values, at, STEP);
            double below =
                value_when_moved(problem, objective, problem->leaves[index], values, at, -STEP);
            double slope = (above - below) / (2 * STEP);
            if (!(fabs(gradient.at[at] - slope) <= DIFFERENCE_TOLERANCE * fmax(1, fabs(slope)))) {
                trial_fail(&problem->trial,
                           "the %s at element %" PRId64
                           " of leaf %d is %.12g, but differences give %.12g",
                           what, at, index, gradient.at[at], slope);
            }
        }
    }
}

/* NULL if there are none. */
static hst_list *second_gradients(struct problem *problem) {
    hst_tensor *objective = second_objective(problem);
    bool has_some = objective && hst_requires_grad(problem->trial.c, objective);
    return has_some ? gradients_of(problem, objective, false) : NULL;
}

static void check_second_derivative(struct problem *problem) {
    hst_ctx *c = problem->trial.c;
    hst_list *gradients = second_gradients(problem);
    if (!problem->trial.sample->settings.first_order) {
        trial_expect_ok(&problem->trial);
        if (gradients) {
            expect_finite_differences(problem, second_objective, gradients, "second derivative");
        }
    } else if (hst_error(c) == HST_ERR_GRADIENT) {
        hst_error_clear(c);
    } else {
        trial_fail(&problem->trial, "a second derivative should be refused");
    }
}

static void expect_close_gradients(const struct problem *problem, const hst_list *gradients,
                                   const struct problem *wide, const hst_list *wide_gradients,
                                   int count, double unit, const char *what) {
    for (int index = 0; index < count; index++) {
        struct plain got = plain_gradient(problem, gradients, index);
        struct plain expected = plain_gradient(wide, wide_gradients, index);
        for (int64_t i = 0; i < got.count; i++) {
            if (!(fabs(got.at[i] - expected.at[i]) <= unit * fmax(1, fabs(expected.at[i])))) {
                trial_fail(&problem->trial, "element %" PRId64 " of %s %d is %.9g, but in f64 %.9g",
                           i, what, index, got.at[i], expected.at[i]);
            }
        }
    }
}

static void expect_second_derivative_of_cpu(struct problem *problem) {
    const struct trial *trial = &problem->trial;
    struct problem wide;
    problem_make(&wide, trial->c, trial->sample, variant_of_reference(trial->variant));
    hst_list *wide_gradients = second_gradients(&wide);
    hst_list *gradients = second_gradients(problem);
    trial_expect_ok(trial);
    if (!gradients != !wide_gradients) {
        trial_fail(trial, "only one of the device and the CPU has a second derivative");
    }
    expect_close_gradients(problem, gradients, &wide, wide_gradients,
                           gradients ? wide.leaf_count : 0, DIFFERENCE_TOLERANCE,
                           "second derivative");
}

static void expect_f64_gradients(struct problem *problem, const hst_list *gradients) {
    const struct trial *trial = &problem->trial;
    struct variant variant = variant_of_reference(trial->variant);
    trial_expect_ok(trial);
    struct problem wide;
    problem_make(&wide, trial->c, trial->sample, variant);
    hst_list *wide_gradients = gradients_of(&wide, first_objective(&wide), false);
    trial_expect_ok(trial);

    const struct settings *settings = &trial->sample->settings;
    double unit = (NARROW_GRADIENT_ROUNDINGS + settings->roundings) * rounding_unit(variant.dtype) +
                  settings->error * rounding_unit(dtype_promote(variant.dtype, HST_F32));
    expect_close_gradients(problem, gradients, &wide, wide_gradients, problem->input_leaf_count,
                           unit, "gradient");
}

void check_gradients(hst_ctx *c, const struct sample *sample, struct variant variant) {
    const struct settings *settings = &sample->settings;
    if (settings->no_gradient || settings->unset || !dtype_is_float(variant.dtype) ||
        variant.specials || sample->op->form == FORM_MUTATING ||
        (settings->random && variant.dtype != HST_F64)) {
        return;
    }
    struct problem problem;
    problem_make(&problem, c, sample, variant);
    hst_tensor *objective = problem.leaf_count ? first_objective(&problem) : NULL;
    trial_expect_ok(&problem.trial);
    if (!objective) {
        return;
    }
    hst_list *gradients = gradients_of(&problem, objective, false);
    /* Differences take many runs, so other layouts are held to the row-major gradients instead. */
    bool is_plainest = variant.dtype == HST_F64 && variant.layout == LAYOUT_ROW_MAJOR;
    if (is_plainest && variant.device == HST_CPU) {
        expect_finite_differences(&problem, first_objective, gradients, "gradient");
        check_second_derivative(&problem);
    } else {
        expect_f64_gradients(&problem, gradients);
    }
    if (is_plainest && variant.device != HST_CPU && !settings->first_order) {
        expect_second_derivative_of_cpu(&problem);
    }
}
