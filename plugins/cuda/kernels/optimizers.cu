/* An optimizer's update, with the CPU's arithmetic and draws, and the counts of a step. */
#include "core/philox.h"
#include "dispatch/recipes.h"
#include "dispatch/tallies.h"
#include "multi_tensor.cuh"
#include "step_state.cuh"

#include <algorithm>

namespace {

/* The arguments of _fused_update_ */
enum {
    RULE,
    PARAMETERS,
    GRADIENTS,
    MASTERS,
    MOMENTS,
    STEPS,
    POSITIONS,
    ROWS,
    SETTINGS,
    RATE_FACTOR,
    SCALE,
    FOUND,
    NORM,
    MAX_NORM,
    MAX_VALUE,
    COUNTERS,
    SEED,
    COPIES,
};

/* A recipe's numbers as the f32 arithmetic takes them. */
struct narrow_recipe {
    int terms;
    float factor, limit, penalty, keep1, gain1, keep2, gain2, start, from_gradient, from_moment;
    float decay, step_size, inverse_root, eps;
};

/* What one parameter's step follows. It depends on counts that only the device knows. */
struct directive {
    narrow_recipe narrow;
    recipe wide;
    random_stream noise;
};

DEVICE narrow_recipe narrowed(const recipe &r) {
    int terms = terms_of(&r);
    return {terms,
            (float)(terms & TERM_SHRINK ? r.factor / SHRINK : r.factor),
            (float)r.limit,
            (float)r.penalty,
            (float)r.keep1,
            (float)r.gain1,
            (float)r.keep2,
            (float)r.gain2,
            (float)r.start,
            (float)r.from_gradient,
            (float)r.from_moment,
            (float)r.decay,
            (float)r.step_size,
            (float)r.inverse_root,
            (float)r.eps};
}

/* Some of a step's parameters, and the rows of settings that they follow. */
struct directive_form {
    static constexpr int MOST_PARAMETERS = 512;
    static constexpr int MOST_ROWS = 12;

    update_rule rule;
    const double *rate_factor, *norm;
    const float *scale, *found;
    const int64_t *counters;
    int64_t *steps;
    double max_norm, max_value;
    uint64_t seed;

    int count;
    double settings[MOST_ROWS][SETTING_COUNT];
    int32_t positions[MOST_PARAMETERS];
    uint8_t rows[MOST_PARAMETERS];
};

/* A thread for each parameter. It counts the step too, which nothing else then reads. */
__global__ void write_directives(directive_form const __grid_constant__ form, directive *directives,
                                 const int *halt) {
    int64_t i = thread_in_grid();
    if (i >= form.count || is_halted(halt) || *form.found != 0) {
        return;
    }
    const common shared = {form.rule, *form.rate_factor,
                           step_factor(form.scale, *form.norm, form.max_norm), form.max_value};
    uint64_t position = (uint64_t)form.positions[i];
    recipe r = recipe_for(shared, form.settings[form.rows[i]], (double)++form.steps[position]);
    uint64_t call = position << NOISE_POSITION_SHIFT ^ (uint64_t)form.counters[STEPS_APPLIED];
    directives[i] = {narrowed(r), r, {form.seed, call}};
}

const double *settings_of(const cuda_call *k, int64_t parameter) {
    return k->call->arguments[SETTINGS].as.reals + integers_at(k, ROWS)[parameter] * SETTING_COUNT;
}

/* Fills the form from parameter `first` on, until it runs out of room. Equal rows share a place. */
void fill_form(const cuda_call *k, directive_form *form, int64_t first) {
    int used = 0;
    int64_t count = lesser<int64_t>(count_at(k, PARAMETERS) - first, form->MOST_PARAMETERS);
    for (form->count = 0; form->count < count; form->count++) {
        const double *settings = settings_of(k, first + form->count);
        int row = 0;
        while (row < used && !std::equal(settings, settings + SETTING_COUNT, form->settings[row])) {
            row++;
        }
        if (row == form->MOST_ROWS) {
            return;
        }
        if (row == used) {
            memcpy(form->settings[used++], settings, sizeof *form->settings);
        }
        form->rows[form->count] = (uint8_t)row;
        form->positions[form->count] = (int32_t)integers_at(k, POSITIONS)[first + form->count];
    }
}

const directive *prepare_directives(cuda_call *k) {
    int64_t count = count_at(k, PARAMETERS);
    directive *directives = (directive *)cuda_scratch(k, count, sizeof *directives);
    directive_form form = {(update_rule)integer_at(k, RULE),
                           address_at<double>(k, RATE_FACTOR),
                           address_at<double>(k, NORM),
                           address_at<float>(k, SCALE),
                           address_at<float>(k, FOUND),
                           address_at<int64_t>(k, COUNTERS),
                           address_at<int64_t>(k, STEPS),
                           real_at(k, MAX_NORM),
                           real_at(k, MAX_VALUE),
                           (uint64_t)integer_at(k, SEED)};
    for (int64_t first = 0; first < count && directives; first += form.count) {
        fill_form(k, &form, first);
        launch(k, write_directives, pieces_in(form.count, WARP), WARP, form, directives + first,
               k->halt);
    }
    return directives;
}

/* One parameter. The moments have the type of `weight`, which is f64, f32, or in compact mode bf16.
 * `rounded` is the parameter if `weight` is its master, and otherwise its copy or NULL. */
struct slot {
    int64_t count;
    void *weight, *rounded, *gradient, *m, *v, *peak;
    int32_t index;
    uint8_t weight_type, rounded_type, gradient_type;
    bool has_master;
};

slot slot_at(const cuda_call *k, int64_t i) {
    int64_t count = count_at(k, PARAMETERS);
    const hst_array *parameter = array_at(k, PARAMETERS) + i;
    const hst_array *master = count_at(k, MASTERS) ? array_at(k, MASTERS) + i : parameter;
    const hst_array *gradient = array_at(k, GRADIENTS) + i;
    update_rule rule = (update_rule)integer_at(k, RULE);
    void *moments[MAX_MOMENTS] = {};
    int first = rule == RULE_ADAGRAD; /* which has no m */
    for (int j = moments_needed(rule, settings_of(k, i)) - 1; j >= 0; j--) {
        moments[first + j] = array_at(k, MOMENTS)[j * count + i].data;
    }
    bool has_master = master->data != parameter->data;
    const hst_array *rounded =
        has_master || !count_at(k, COPIES) ? parameter : array_at(k, COPIES) + i;
    return {element_count(parameter),
            master->data,
            rounded->data != master->data ? rounded->data : nullptr,
            gradient->data,
            moments[0],
            moments[1],
            moments[2],
            (int32_t)i,
            (uint8_t)master->dtype,
            (uint8_t)rounded->dtype,
            (uint8_t)gradient->dtype,
            has_master};
}

/* Unlike fmaxf(), it passes a NaN on. */
DEVICE float at_least(float x, float least) {
    return x > least || x != x ? x : least;
}

/* What goes into bf16 exactly: `x`, rounded away from zero with a probability equal to the share of
 * a unit that truncating would lose, given 16 uniform bits at the bottom of `noise`. */
DEVICE float rounded_at_random(float x, uint32_t noise) {
    return x != x ? x : bit_cast<float>((bit_cast<uint32_t>(x) + (noise & 0xFFFF)) & 0xFFFF0000);
}

DEVICE void update_element(const narrow_recipe &r, float g, float &w, float &m, float &v,
                           float &peak) {
    g = (r.terms & TERM_SHRINK ? g * SHRINK : g) * r.factor;
    if (r.terms & TERM_LIMIT) {
        g = fabsf(g) > r.limit ? copysignf(r.limit, g) : g;
    }
    if (r.terms & TERM_PENALTY) {
        g = fmaf(r.penalty, w, g);
    }
    float direction = g;
    if (r.terms & TERM_M) {
        m = fmaf(r.gain1, g, r.keep1 * m);
        m = fabsf(m) < NEGLIGIBLE_MOMENT ? 0 : m;
        direction = r.terms & TERM_V ? m : fmaf(r.from_moment, m, r.from_gradient * g);
    }
    if (r.terms & TERM_V) {
        float square = fmaf(r.gain2 * g, g, fmaf(r.keep2, v, r.start));
        v = square < FLT_MIN && direction == 0 ? 0 : square;
        if (r.terms & TERM_PEAK) {
            square = peak = at_least(v, peak);
        }
        direction /= fmaf(sqrtf(square), r.inverse_root, r.eps);
    }
    w = fmaf(-r.step_size, direction, r.decay * w);
}

DEVICE void update_pack(const slot &s, const directive &own, int64_t i, int64_t count) {
    const narrow_recipe r = own.narrow;
    const elements weights = {s.weight, s.weight_type};
    const elements rounded = {s.rounded, s.rounded_type};
    const elements ms = {s.m, s.weight_type};
    const elements vs = {s.v, s.weight_type};
    const elements peaks = {s.peak, s.weight_type};
    pack w = weights.load_pack(i, count);
    pack g = elements{s.gradient, s.gradient_type}.load_pack(i, count);
    pack m = s.m ? ms.load_pack(i, count) : pack{};
    pack v = s.v ? vs.load_pack(i, count) : pack{};
    pack peak = s.peak ? peaks.load_pack(i, count) : pack{};
    if (s.has_master) {
        /* A master that no longer rounds to its parameter was overruled by a write from outside. */
        pack parameter = rounded.load_pack(i, count);
#pragma unroll
        for (int j = 0; j < PACK; j++) {
            bool holds = rounded_to(s.rounded_type, w.at[j]) == parameter.at[j];
            w.at[j] = holds ? w.at[j] : parameter.at[j];
        }
    }
#pragma unroll
    for (int j = 0; j < PACK; j++) {
        update_element(r, g.at[j], w.at[j], m.at[j], v.at[j], peak.at[j]);
    }
    if (s.weight_type == HST_BF16) {
        const philox_block blocks[] = {random_block(own.noise, i / 4),
                                       random_block(own.noise, i / 4 + 1)};
#pragma unroll
        for (int j = 0; j < PACK; j++) {
            uint32_t noise = blocks[j / 4].words[j % 4];
            w.at[j] = rounded_at_random(w.at[j], noise);
            m.at[j] = rounded_at_random(m.at[j], noise >> 16);
            v.at[j] = rounded_at_random(v.at[j], noise ^ noise >> 16);
            peak.at[j] = rounded_at_random(peak.at[j], noise ^ noise >> 16);
        }
    }
    weights.store_pack(i, w, count);
    if (s.rounded) {
        rounded.store_pack(i, w, count);
    }
    if (s.m) {
        ms.store_pack(i, m, count);
    }
    if (s.v) {
        vs.store_pack(i, v, count);
    }
    if (s.peak) {
        peaks.store_pack(i, peak, count);
    }
}

DEVICE void update_f64(const slot &s, const recipe &r, chunk own) {
    double *master = (double *)s.weight;
    double *parameter = s.has_master ? (double *)s.rounded : master;
    for (int64_t i = own.begin + threadIdx.x; i < own.end; i += BLOCK) {
        parameter[i] = master[i] =
            follow_recipe_f64(&r, parameter[i], ((const double *)s.gradient)[i], (double *)s.m,
                              (double *)s.v, (double *)s.peak, i);
    }
}

void fused_update(cuda_call *k) {
    if (element_count(array_at(k, STEPS)) > INT32_MAX) {
        cuda_fail(k, HST_ERR_UNSUPPORTED, "there are more parameters than 32 bits can count");
    }
    const directive *directives = prepare_directives(k);
    const float *found = address_at<float>(k, FOUND);
    multi_tensor_apply_lightly(
        k, count_at(k, PARAMETERS), [=](int64_t i) { return slot_at(k, i); },
        [=] __device__(const slot &s, chunk own) {
            if (*found == 0 && s.weight_type == HST_F64) {
                update_f64(s, directives[s.index].wide, own);
            } else if (*found == 0) {
                for_each_pack(own, [&](int64_t i, int64_t count) {
                    update_pack(s, directives[s.index], i, count);
                });
            }
        });
}

/* The rest take one thread each. */

void count_one_step(cuda_call *k) {
    int64_t *counters = address_at<int64_t>(k, 0);
    const float *found = address_at<float>(k, 1);
    for_each(k, 1, [=] __device__(int64_t) { count_step(counters, *found == 0); });
}

void follow_schedule(cuda_call *k) {
    double *factor = address_at<double>(k, 0);
    const int64_t *counters = address_at<int64_t>(k, 1);
    int64_t decay = integer_at(k, 2);
    int64_t warmup_steps = integer_at(k, 3);
    int64_t span = integer_at(k, 4);
    double gamma = real_at(k, 5);
    double final_factor = real_at(k, 6);
    for_each(k, 1, [=] __device__(int64_t) {
        *factor = scheduled_factor(counters[STEPS_APPLIED], decay, warmup_steps, span, gamma,
                                   final_factor);
    });
}

void note_one_verdict(cuda_call *k) {
    int64_t *counters = address_at<int64_t>(k, 0);
    const float *found = address_at<float>(k, 1);
    const float *bad_loss = address_at<float>(k, 2);
    const float *carried_scale = address_at<float>(k, 3);
    const float *scale = address_at<float>(k, 4);
    for_each(k, 1, [=] __device__(int64_t) {
        note_verdict(counters, *found, *bad_loss, *carried_scale, *scale);
    });
}

void move_scale(cuda_call *k) {
    float *scale = address_at<float>(k, 0);
    int64_t *counters = address_at<int64_t>(k, 1);
    double growth_factor = real_at(k, 2);
    double backoff_factor = real_at(k, 3);
    int64_t growth_interval = integer_at(k, 4);
    int64_t hysteresis = integer_at(k, 5);
    double min_scale = real_at(k, 6);
    for_each(k, 1, [=] __device__(int64_t) {
        update_scale(scale, counters, growth_factor, backoff_factor, growth_interval, hysteresis,
                     min_scale);
    });
}

} // namespace

const cuda_kernel optimizer_kernels[] = {
    {"_fused_update_", fused_update, nullptr, HST_ALL_STRIDED},
    {"_count_step_", count_one_step},
    {"_follow_schedule_", follow_schedule},
    {"_note_verdict_", note_one_verdict},
    {"_update_scale_", move_scale},
    {},
};
