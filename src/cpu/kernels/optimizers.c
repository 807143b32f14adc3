/* The second pass of an optimizer's step, which unscales, clips, updates and rounds. */
#include "cpu/kernels/lookahead.h"
#include "cpu/kernels/unscaling.h"
#include "cpu/multi_tensor.h"
#include "cpu/simd/philox.h"
#include "dispatch/recipes.h"
#include "generated/cpu_kernels.h"

#include <float.h>
#include <math.h>

/* Where one parameter's numbers lie. */
struct operands {
    const struct recipe *recipe;
    hst_dtype parameter_type, gradient_type, copy_type;
    void *parameter, *master, *copy, *m, *v, *peak;
    const void *gradient;
    struct random_stream noise;
};

static void update_f64(struct operands o, int64_t begin, int64_t end) {
    const struct recipe r = *o.recipe;
    const double *gradient = o.gradient;
    double *parameter = o.parameter;
    for (int64_t i = begin; i < end; i++) {
        parameter[i] = ((double *)o.master)[i] =
            follow_recipe_f64(&r, parameter[i], gradient[i], o.m, o.v, o.peak, i);
    }
}

/* How a parameter that is computed in f32 is kept. */
enum keeping {
    KEPT_IN_F32,
    KEPT_WITH_MASTER,
    KEPT_COMPACT,
};

/* In bf16 it rounds away from zero with a probability equal to the share of a unit that truncating
 * would lose, given 16 uniform bits at the bottom of `noise`. */
ALWAYS_INLINE void store_state(enum keeping keeping, void *base, int64_t i, int64_t left, vf32 x,
                               vu32 noise) {
    if (keeping != KEPT_COMPACT) {
        vf32_store_part(HST_F32, base, i, left, x);
        return;
    }
    vu16 rounded = vu32_narrow((((vu32)x + (noise & 0xFFFF)) | (vu32)vf32_is_nan(x)) >> 16);
    if (left >= LANES) {
        *(vu16_unaligned *)((uint16_t *)base + i) = rounded;
    } else if (left > 0) {
        vu16_store_first((uint16_t *)base + i, (int)left, rounded);
    }
}

/* A master that no longer rounds to its parameter was overruled by a write from outside. Looking is
 * all but free, since the store that follows must fetch the parameter anyway. */
ALWAYS_INLINE vf32 load_weight(const struct operands *o, enum keeping keeping, int64_t i,
                               int64_t left) {
    if (keeping != KEPT_WITH_MASTER) {
        return vf32_load_part(keeping == KEPT_COMPACT ? HST_BF16 : HST_F32, o->parameter, i, left);
    }
    vf32 master = vf32_load_part(HST_F32, o->master, i, left);
    vf32 parameter = vf32_load_part(o->parameter_type, o->parameter, i, left);
    return vf32_select(vf32_round_to(o->parameter_type, master) == parameter, master, parameter);
}

/* A recipe's numbers in every lane. A compiler will not move their conversion out of a loop. */
struct lanes {
    vf32 factor, limit, penalty, keep1, gain1, keep2, gain2, start, from_gradient, from_moment;
    vf32 decay, step_size, inverse_root, eps;
};

ALWAYS_INLINE struct lanes lanes_of(const struct recipe *r, int terms) {
    return (struct lanes){
        .factor = vf32_splat((float)(terms & TERM_SHRINK ? r->factor / SHRINK : r->factor)),
        .limit = vf32_splat((float)r->limit),
        .penalty = vf32_splat((float)r->penalty),
        .keep1 = vf32_splat((float)r->keep1),
        .gain1 = vf32_splat((float)r->gain1),
        .keep2 = vf32_splat((float)r->keep2),
        .gain2 = vf32_splat((float)r->gain2),
        .start = vf32_splat((float)r->start),
        .from_gradient = vf32_splat((float)r->from_gradient),
        .from_moment = vf32_splat((float)r->from_moment),
        .decay = vf32_splat((float)r->decay),
        .step_size = vf32_splat((float)r->step_size),
        .inverse_root = vf32_splat((float)r->inverse_root),
        .eps = vf32_splat((float)r->eps),
    };
}

/* One word of `noise` serves an element three times: its two halves and their exclusive or are each
 * uniform, and independent in pairs. */
ALWAYS_INLINE void update_vector(const struct operands *o, const struct lanes *r,
                                 enum keeping keeping, int terms, int64_t i, int64_t left,
                                 vu32 noise) {
    const hst_dtype moment_type = keeping == KEPT_COMPACT ? HST_BF16 : HST_F32;
    const vf32 zero = vf32_splat(0);
    vf32 w = load_weight(o, keeping, i, left);
    vf32 g = vf32_load_part(o->gradient_type, o->gradient, i, left);
    vf32 m = terms & TERM_M ? vf32_load_part(moment_type, o->m, i, left) : zero;
    vf32 v = terms & TERM_V ? vf32_load_part(moment_type, o->v, i, left) : zero;
    g = (terms & TERM_SHRINK ? g * SHRINK : g) * r->factor;
    if (terms & TERM_LIMIT) {
        g = vf32_min(vf32_max(g, -r->limit), r->limit);
    }
    if (terms & TERM_PENALTY) {
        g = vf32_fma(r->penalty, w, g);
    }
    vf32 direction = g;
    if (terms & TERM_M) {
        m = vf32_fma(r->gain1, g, r->keep1 * m);
        m = vf32_select(vf32_abs(m) < NEGLIGIBLE_MOMENT, zero, m);
        direction = terms & TERM_V ? m : vf32_fma(r->from_moment, m, r->from_gradient * g);
        store_state(keeping, o->m, i, left, m, noise >> 16);
    }
    if (terms & TERM_V) {
        v = vf32_fma(r->gain2 * g, g, vf32_fma(r->keep2, v, r->start));
        /* Only the stored value waits for this, and not the slow root. */
        vf32 kept = vf32_select((v < FLT_MIN) & (direction == 0), zero, v);
        store_state(keeping, o->v, i, left, kept, noise ^ noise >> 16);
        if (terms & TERM_PEAK) {
            v = vf32_max(kept, vf32_load_part(moment_type, o->peak, i, left));
            store_state(keeping, o->peak, i, left, v, noise ^ noise >> 16);
        }
        direction /= vf32_fma(vf32_sqrt(v), r->inverse_root, r->eps);
    }
    w = vf32_fma(-r->step_size, direction, r->decay * w);
    store_state(keeping, o->master, i, left, w, noise);
    if (keeping == KEPT_WITH_MASTER) {
        vf32_store_part(o->parameter_type, o->parameter, i, left, w);
    }
}

ALWAYS_INLINE void fetch_operands(const struct operands *o, enum keeping keeping, int terms,
                                  int64_t i) {
    int64_t state_bytes = i * (keeping == KEPT_COMPACT ? 2 : 4);
    fetch_ahead(o->gradient, i * (o->gradient_type == HST_F32 ? 4 : 2));
    fetch_ahead(o->master, state_bytes);
    if (keeping == KEPT_WITH_MASTER) {
        fetch_ahead(o->parameter, i * 2);
    }
    if (terms & TERM_M) {
        fetch_ahead(o->m, state_bytes);
    }
    if (terms & TERM_V) {
        fetch_ahead(o->v, state_bytes);
    }
}

ALWAYS_INLINE void update_draw(const struct operands *o, const struct lanes *r,
                               enum keeping keeping, int terms, int64_t i, int64_t left) {
    vu32 noise[2] = {0};
    if (keeping == KEPT_COMPACT) {
        random_words(o->noise, i, noise);
    }
    update_vector(o, r, keeping, terms, i, left, noise[0]);
    update_vector(o, r, keeping, terms, i + LANES, left - LANES, noise[1]);
}

struct update_job {
    const struct operands *operands;
    int64_t count;
};

ALWAYS_INLINE void update_f32(const struct update_job *job, enum keeping keeping, int64_t index,
                              int64_t begin, int64_t end) {
    const bool fetches = fetches_next_tensor(index, job->count, end);
    const struct operands o = job->operands[index];
    const struct operands next = job->operands[index + fetches];
    const int terms = terms_of(o.recipe);
    const struct lanes r = lanes_of(o.recipe, terms);
    int64_t i = begin;
    /* Adam's usual terms get a loop that tests for none. */
    for (; terms == (TERM_M | TERM_V) && end - i >= WORDS_PER_DRAW; i += WORDS_PER_DRAW) {
        if (fetches) {
            fetch_operands(&next, keeping, TERM_M | TERM_V, i);
        }
        update_draw(&o, &r, keeping, TERM_M | TERM_V, i, WORDS_PER_DRAW);
    }
    for (; end - i >= WORDS_PER_DRAW; i += WORDS_PER_DRAW) {
        if (fetches) {
            fetch_operands(&next, keeping, terms, i);
        }
        update_draw(&o, &r, keeping, terms, i, WORDS_PER_DRAW);
    }
    if (i < end) {
        update_draw(&o, &r, keeping, terms, i, end - i);
    }
}

static void update_piece(void *argument, int64_t index, int64_t begin, int64_t end) {
    const struct update_job *job = argument;
    const struct operands o = job->operands[index];
    if (o.parameter_type == HST_F64) {
        update_f64(o, begin, end);
    } else if (o.master != o.parameter) {
        update_f32(job, KEPT_WITH_MASTER, index, begin, end);
    } else if (o.parameter_type == HST_F32) {
        update_f32(job, KEPT_IN_F32, index, begin, end);
    } else {
        update_f32(job, KEPT_COMPACT, index, begin, end);
    }
    for (int64_t i = begin; o.copy_type != o.parameter_type && i < end; i += LANES) {
        vf32_store_part(o.copy_type, o.copy, i, end - i,
                        vf32_load_part(HST_F32, o.parameter, i, end - i));
    }
}

void cpu_fused_update(struct kernel_call *k, int64_t rule, struct arrays parameters,
                      struct arrays gradients, struct arrays masters, struct arrays moments,
                      const struct array *steps, struct ints positions, struct ints rows,
                      struct floats settings, const struct array *rate_factor,
                      const struct array *scale, const struct array *found,
                      const struct array *norm, double max_norm, double max_value,
                      const struct array *counters, int64_t seed, struct arrays copies) {
    int64_t count = parameters.count;
    struct recipe *recipes = kernel_scratch(k, count, sizeof *recipes);
    struct operands *operands = kernel_scratch(k, count, sizeof *operands);
    if (!recipes || !operands || *(const float *)found->data != 0) {
        return;
    }
    struct common common = {(enum update_rule)rule, *(const double *)rate_factor->data,
                            gradient_factor(scale, *(const double *)norm->data, max_norm),
                            max_value};
    uint64_t applied = *(const uint64_t *)array_at(counters, STEPS_APPLIED * counters->strides[0]);
    int64_t *taken = steps->data;
    const struct recipe *r = NULL;
    for (int64_t i = 0; i < count; i++) {
        /* Neighbours mostly share a recipe, whose powers cost as much as a small tensor's step. */
        int64_t step = taken[positions.at[i]];
        if (i == 0 || rows.at[i] != rows.at[i - 1] || step != taken[positions.at[i - 1]]) {
            recipes[i] =
                recipe_for(common, settings.at + rows.at[i] * SETTING_COUNT, (double)step + 1);
            r = &recipes[i];
        }
        const struct array *parameter = arrays_at(parameters, i);
        const struct array *copy = copies.count ? arrays_at(copies, i) : parameter;
        operands[i] = (struct operands){
            .recipe = r,
            .parameter_type = parameter->dtype,
            .gradient_type = arrays_at(gradients, i)->dtype,
            .copy_type = copy->dtype,
            .parameter = parameter->data,
            .copy = copy->data,
            .gradient = arrays_at(gradients, i)->data,
            .master = masters.count ? arrays_at(masters, i)->data : parameter->data,
            .m = r->has_m ? arrays_at(moments, i)->data : NULL,
            .v = r->has_v ? arrays_at(moments, r->has_m * count + i)->data : NULL,
            .peak = r->has_peak ? arrays_at(moments, 2 * count + i)->data : NULL,
            .noise = {(uint64_t)seed, (uint64_t)positions.at[i] << NOISE_POSITION_SHIFT ^ applied},
        };
    }
    if (multi_tensor_apply(k, parameters, update_piece, &(struct update_job){operands, count})) {
        for (int64_t i = 0; i < count; i++) {
            taken[positions.at[i]]++;
        }
    }
}
