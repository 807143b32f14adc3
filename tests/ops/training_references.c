/* The references of the scaler's and the optimizers' ops. */
#include "ops/given.h"

#include "dispatch/conventions.h"
#include "dispatch/optimizers.h"

#include <math.h>
#include <string.h>

static void unscale(struct given *g) {
    struct tensors tensors = unbox_tensors(&g->arguments[0]);
    double scale = is_given(g, 1) ? number(g, 1) : 1;
    for (int64_t index = 0; index < tensors.count; index++) {
        struct plain x = g->count > 1 ? g->results[index] : element(g, 0, index);
        for (int64_t i = 0; i < x.count; i++) {
            x.at[i] /= scale;
            if (!isfinite(
                    dtype_round(dtype_promote(tensors.at[index]->array.dtype, HST_F32), x.at[i]))) {
                g->results[g->count - 1].at[0] = 1;
            }
        }
    }
}

static void note_verdict(struct given *g) {
    double *skipped = &g->results[0].at[4];
    double *overflowed = skipped + 1;
    if (number(g, 1) != 0) {
        *skipped = 1;
        *overflowed = number(g, 2) != 0 || number(g, 3) > number(g, 4) ? *overflowed : 1;
    }
}

static void update_scale(struct given *g) {
    double *scale = g->results[0].at;
    double *clean = &g->results[1].at[0];
    double *overflows = clean + 1;
    double *skips = clean + 2;
    double *stuck = clean + 3;
    double skipped = clean[4];
    double overflowed = clean[5];
    clean[4] = clean[5] = 0;
    if (skipped == 0) {
        *skips = *stuck = 0;
        if (++*clean == number(g, 4)) {
            *scale *= number(g, 2);
            *clean = *overflows = 0;
        }
        return;
    }
    *clean = 0;
    *stuck = ++*skips >= 50;
    if (overflowed != 0) {
        *stuck = *stuck != 0 || *scale == number(g, 6);
        *scale = ++*overflows >= number(g, 5) ? fmax(*scale * number(g, 3), number(g, 6)) : *scale;
    }
}

static void measure_gradients(struct given *g) {
    double scale = is_given(g, 1) ? number(g, 1) : 1;
    double sum = 0;
    for (int64_t index = 0; index < g->arguments[0].count; index++) {
        struct plain gradient = element(g, 0, index);
        for (int64_t i = 0; i < gradient.count; i++) {
            sum += pow(gradient.at[i] / scale, 2);
        }
    }
    g->results[0].at[0] = isfinite(sum) ? g->results[0].at[0] : 1;
    g->results[1].at[0] = sqrt(sum);
}

static void count_step(struct given *g) {
    g->results[0].at[number(g, 1) != 0 ? STEPS_SKIPPED : STEPS_APPLIED]++;
    g->results[0].at[LAST_STEP_WAS_APPLIED] = number(g, 1) == 0;
}

static void follow_schedule(struct given *g) {
    double step = number(g, 1);
    double warmup = number(g, 3);
    double span = number(g, 4);
    double final = number(g, 6);
    double progress = fmin(1, (step - warmup) / (span - warmup));
    const double factors[DECAY_COUNT] = {
        [DECAY_NONE] = 1,
        [DECAY_COSINE] = 1 - (1 - final) * pow(sin(M_PI / 2 * progress), 2),
        [DECAY_LINEAR] = 1 - (1 - final) * progress,
        [DECAY_STEP] = fmax(final, pow(number(g, 5), floor((step - warmup) / span))),
    };
    g->results[0].at[0] = step < warmup ? (step + 1) / warmup : factors[(int)number(g, 2)];
}

/* The direction in which one weight moves, as PyTorch's manual gives it for each rule. */
static double update_direction(int64_t rule, const double *s, double step, double x, double w,
                               double *m, double *v, double *peak) {
    x = s[SETTING_MAXIMIZE] != 0 ? -x : x;
    x += rule == RULE_ADAMW ? 0 : s[SETTING_WEIGHT_DECAY] * w;
    if (rule == RULE_SGD && s[SETTING_MOMENTUM] == 0) {
        return x;
    }
    if (rule == RULE_SGD) {
        *m = s[SETTING_MOMENTUM] * *m + (step == 1 ? x : (1 - s[SETTING_DAMPENING]) * x);
        return s[SETTING_NESTEROV] != 0 ? x + s[SETTING_MOMENTUM] * *m : *m;
    }
    if (rule == RULE_ADAGRAD) {
        *m += x * x + (step == 1 ? s[SETTING_INITIAL_ACCUMULATOR] : 0);
        return x / (sqrt(*m) + s[SETTING_EPS]) / (1 + (step - 1) * s[SETTING_LR_DECAY]);
    }
    *m += (1 - s[SETTING_BETA1]) * (x - *m);
    *v += (1 - s[SETTING_BETA2]) * (x * x - *v);
    double mean = *m / (1 - pow(s[SETTING_BETA1], step));
    if (s[SETTING_AMSGRAD] != 0) {
        *peak = fmax(*peak, *v);
    }
    double root = sqrt((s[SETTING_AMSGRAD] != 0 ? *peak : *v) / (1 - pow(s[SETTING_BETA2], step)));
    return mean / (root + s[SETTING_EPS]) + (rule == RULE_ADAMW ? s[SETTING_WEIGHT_DECAY] * w : 0);
}

/* The samples give every parameter three moments, and a master or a copy. */
static void fused_update(struct given *g) {
    const hst_value *a = g->arguments;
    int64_t count = a[1].count;
    double factor =
        fmin(1, number(g, 13) / (number(g, 12) + 1e-6)) / (is_given(g, 10) ? number(g, 10) : 1);
    double limit = number(g, 14);
    for (int64_t index = 0; index < count && number(g, 11) == 0; index++) {
        const double *settings = a[8].as.reals + a[7].as.integers[index] * SETTING_COUNT;
        double lr = settings[SETTING_LR] * number(g, 9);
        struct plain gradient = element(g, 2, index);
        hst_dtype dtype = unbox_tensors(&a[1]).at[index]->array.dtype;
        double *parameter = g->results[index].at;
        double *master = g->results[a[3].count + index].at;
        const struct plain *rest = g->results + count + a[3].count;
        double *m = rest[index].at;
        double *v = rest[count + index].at;
        double *peak = rest[2 * count + index].at;
        double *copy = a[17].count ? rest[3 * count + 1 + index].at : parameter;
        double step = ++rest[3 * count].at[a[6].as.integers[index]];
        for (int64_t i = 0; i < gradient.count; i++) {
            double w = dtype_round(dtype, master[i]) == parameter[i] ? master[i] : parameter[i];
            double x = fmax(-limit, fmin(limit, gradient.at[i] * factor));
            parameter[i] = master[i] = w - lr * update_direction(a[0].as.integer, settings, step, x,
                                                                 w, &m[i], &v[i], &peak[i]);
            copy[i] = parameter[i];
        }
    }
}

/* Fills `sums` with one row of the entries whose four tensors start at the argument `first`, and
 * tells whether any of them names it. */
static bool sum_row(struct given *g, int first, const struct plain entries[4], int64_t row,
                    double *sums) {
    int64_t width = entries[0].shape.sizes[1];
    bool is_named = false;
    memset(sums, 0, width * sizeof *sums);
    for (int64_t k = 0; k < entries[1].count; k++) {
        const double *values = entries[0].at + (int64_t)entries[2].at[k] * width;
        double factor = is_given(g, first + 3) ? entries[3].at[k] : 1;
        for (int64_t j = 0; entries[1].at[k] == (double)row && j < width; j++) {
            sums[j] += factor * values[j];
            is_named = true;
        }
    }
    return is_named;
}

/* Returns room for one row. */
static double *read_entries(struct given *g, int first, struct plain entries[4]) {
    for (int i = 0; i < 4 && is_given(g, first + i); i++) {
        entries[i] = element(g, first + i, 0);
    }
    return element(g, first, 0).at;
}

static void measure_rows(struct given *g) {
    struct plain entries[4] = {0};
    double *sums = read_entries(g, 0, entries);
    double scale = is_given(g, 5) ? number(g, 5) : 1;
    double squares = 0;
    for (int64_t row = 0; row < g->arguments[4].as.integer; row++) {
        sum_row(g, 0, entries, row, sums);
        for (int64_t j = 0; j < entries[0].shape.sizes[1]; j++) {
            squares += pow(sums[j] / scale, 2);
        }
    }
    g->results[0].at[0] = isfinite(squares) ? g->results[0].at[0] : 1;
    g->results[1].at[0] = sqrt(pow(g->results[1].at[0], 2) + squares);
}

static void update_rows(struct given *g) {
    if (is_given(g, 11) && number(g, 11) != 0) {
        return;
    }
    struct plain entries[4] = {0};
    double *x = read_entries(g, 2, entries);
    const double *s = g->arguments[8].as.reals;
    struct plain table = g->results[0];
    const struct plain *moment = is_given(g, 1) ? &g->results[1] : NULL;
    double taken = is_given(g, 6) ? g->results[g->count - 1].at[g->arguments[7].as.integer]++ : 0;
    double lr =
        s[SETTING_LR] * (is_given(g, 9) ? number(g, 9) : 1) / (1 + taken * s[SETTING_LR_DECAY]);
    double factor = fmin(1, number(g, 13) / (number(g, 12) + 1e-6)) /
                    (is_given(g, 10) ? number(g, 10) : 1) * (s[SETTING_MAXIMIZE] != 0 ? -1 : 1);
    int64_t width = table.shape.sizes[1];
    bool is_rowwise = moment && moment->shape.rank == 1;
    for (int64_t row = 0; row < table.shape.sizes[0]; row++) {
        if (!sum_row(g, 2, entries, row, x)) {
            continue;
        }
        double squares = 0;
        for (int64_t j = 0, i = row * width; j < width; j++, i++) {
            x[j] = fmax(-number(g, 14), fmin(number(g, 14), x[j] * factor));
            x[j] += s[SETTING_WEIGHT_DECAY] * table.at[i];
            squares += x[j] * x[j];
            if (moment && !is_rowwise) {
                moment->at[i] += x[j] * x[j];
            }
        }
        if (is_rowwise) {
            moment->at[row] += squares / (double)width;
        }
        for (int64_t j = 0, i = row * width; j < width; j++, i++) {
            double divisor = moment ? sqrt(moment->at[is_rowwise ? row : i]) + s[SETTING_EPS] : 1;
            table.at[i] -= lr * x[j] / divisor;
        }
    }
}

const struct reference training_references[] = {
    {"_find_non_finite", unscale},
    {"_unscale_", unscale},
    {"_note_verdict_", note_verdict},
    {"_update_scale_", update_scale},
    {"_measure_gradients_", measure_gradients},
    {"_count_step_", count_step},
    {"_follow_schedule_", follow_schedule},
    {"_fused_update_", fused_update},
    {"_measure_rows_", measure_rows},
    {"_update_rows_", update_rows},
    {NULL, NULL},
};
