/* The passes over the rows of a list of entries: sums, maxima, dot products, the norm, and the
 * optimizers' step. */
#include "core/philox.h"
#include "dispatch/recipes.h"
#include "folds.cuh"
#include "formulas/joined_norms.h"
#include "run_folds.cuh"
#include "step_state.cuh"

#include <float.h>

namespace {

/* An entry whose row or source is out of range is left out. */
struct entry_checker {
    index_list rows, sources;

    DEVICE int64_t operator()(int64_t i) const {
        int64_t row = rows.checked(i);
        return sources.admits(sources.given(i)) ? row : -1;
    }
};

/* The arguments from `first` on are the values, the rows and the sources. */
entries read_entries(cuda_call *k, int first, const hst_array *factors, int64_t row_count) {
    const hst_array *values = array_at(k, first);
    const hst_array *sources = array_at(k, first + 2);
    entry_checker checker = {
        list_indices(k, array_at(k, first + 1), -1, row_count, OUT_OF_RANGE("rows")),
        list_indices(k, sources, -1, values->sizes[0], OUT_OF_RANGE("sources"))};
    cuda_check_indices(k, checker.sources);
    return {sort_into_runs(k, element_count(sources), row_count, checker),
            (const int64_t *)sources->data, elements_of(factors), elements_of(values),
            values->sizes[1]};
}

/* f64 if either is, and otherwise the first. */
int wider_of(int dtype, int other) {
    return other == HST_F64 ? other : dtype;
}

int sum_type(const entries &e) {
    return wider_of(e.values.dtype, e.factors.dtype);
}

/* Sums and maxima */

template <class T>
void add_runs(cuda_call *k, const entries &e, const hst_operand &alpha, elements table,
              bool is_blank) {
    const run_folder<summing<T>> sums = fold_pieces(k, e, summing<T>{number_of<T>(alpha)});
    for_each(k, e.sorted.count * sums.strips, [=] __device__(int64_t item) {
        int64_t i = item / sums.strips;
        if (sums.e.sorted.starts_at(i)) {
            int64_t strip_index = item % sums.strips;
            int64_t column = strip_index * STRIP<T>;
            place at = place_in_row<T>(sums.e.sorted.row(i), column, sums.e.width);
            strip<T> start = is_blank ? strip<T>{} : load_strip<T>(table, at);
            const strip<T> sum = sums.over(i, strip_index, start);
            if constexpr (IS_PACKED<T>) {
                store_strip(table, at, sum);
            } else {
                table.store(at.offset, sum.at[0]); /* in any type, with one rounding */
            }
        }
    });
}

void sum_rows(cuda_call *k) {
    const hst_array *result = result_at(k, 0);
    entries e = read_entries(k, 0, array_at(k, 3), result->sizes[0]);
    set_bytes(k, result->data, 0, element_count(result) * element_bytes(result->dtype));
    cuda_add_entries(k, e, ALPHA_OF_ONE, elements_of(result), true);
}

/* The first of the largest wins. So does a NaN, so that the scaler sees it. */
struct finding_largest {
    static constexpr int COLUMNS = 1;
    struct state {
        int64_t source = -1;
        double value = 0;
    };

    DEVICE void join(state &best, const state &later) const {
        bool is_larger = best.value == best.value && !(later.value <= best.value);
        best = later.source >= 0 && (best.source < 0 || is_larger) ? later : best;
    }

    DEVICE void take(const entries &e, state &best, int64_t begin, int64_t end,
                     int64_t column) const {
        for (int64_t i = begin; i < end; i++) {
            int64_t source = e.sources[e.sorted.order[i]];
            if (source >= 0) {
                join(best, {source, e.values.load<double>(source * e.width + column)});
            }
        }
    }
};

void argmax_rows(cuda_call *k) {
    const hst_array *result = result_at(k, 0);
    int64_t *winners = (int64_t *)result->data;
    const run_folder<finding_largest> largest =
        fold_pieces(k, read_entries(k, 0, nullptr, result->sizes[0]), finding_largest{});
    int64_t width = largest.e.width;
    set_bytes(k, winners, 0xFF, element_count(result) * (int64_t)sizeof *winners);
    for_each(k, largest.e.sorted.count * width, [=] __device__(int64_t item) {
        int64_t i = item / width;
        if (largest.e.sorted.starts_at(i)) {
            winners[largest.e.sorted.row(i) * width + item % width] =
                largest.over(i, item % width).source;
        }
    });
}

/* Where a result depends on a whole row, a team of a warp's lanes takes each entry. */

/* All the warp's lanes must call it. */
template <class T> DEVICE T team_sum(T value, int team) {
    for (int bit = 1; bit < team; bit *= 2) {
        value += from_partner(value, bit);
    }
    return value;
}

template <class T>
__global__ void dot_entries(elements table, elements values, int64_t width,
                            entry_checker const __grid_constant__ checker, int team,
                            elements result) {
    const int64_t i = thread_in_grid() / team;
    const int lane = threadIdx.x % team;
    const bool has_entry = i < checker.rows.places.count;
    const int64_t row = has_entry ? checker.rows.checked(i) : -1;
    const int64_t source = has_entry ? checker.sources.checked(i) : -1;
    T dot = 0;
    for (int64_t column = lane * STRIP<T>; row >= 0 && source >= 0 && column < width;
         column += team * STRIP<T>) {
        strip<T> a = load_strip<T>(table, place_in_row<T>(row, column, width));
        strip<T> b = load_strip<T>(values, place_in_row<T>(source, column, width));
#pragma unroll
        for (int j = 0; j < STRIP<T>; j++) {
            dot = multiply_add(a.at[j], b.at[j], dot);
        }
    }
    dot = team_sum(dot, team);
    if (has_entry && lane == 0) {
        result.store(i, dot);
    }
}

template <class T> void dot_rows_in(cuda_call *k) {
    const hst_array *table = array_at(k, 0);
    const hst_array *values = array_at(k, 1);
    entry_checker checker = {
        list_indices(k, array_at(k, 2), -1, table->sizes[0], OUT_OF_RANGE("rows")),
        list_indices(k, array_at(k, 3), -1, values->sizes[0], OUT_OF_RANGE("sources"))};
    int team = power_of_two_for(pieces_in(table->sizes[1], STRIP<T>), WARP);
    launch(k, dot_entries<T>, pieces_in(checker.rows.places.count * team, BLOCK), BLOCK,
           elements_of(table), elements_of(values), table->sizes[1], checker, team,
           elements_of(result_at(k, 0)));
}

void dot_rows(cuda_call *k) {
    IN_REAL_TYPE(wider_of((int)array_at(k, 0)->dtype, (int)array_at(k, 1)->dtype), dot_rows_in, k);
}

/* The norm */

struct measure {
    double norm;
    int64_t is_found;
};

struct joining_measures {
    DEVICE measure operator()(measure a, measure b) const {
        return {join_norms(a.norm, b.norm), a.is_found | b.is_found};
    }
};

/* The squares of f32 sums neither overflow nor vanish in f64. */
template <class T>
__global__ void measure_runs(run_folder<summing<T>> const __grid_constant__ sums,
                             const float *scale, measure *of_blocks) {
    const T inverse_scale = (T)inverse_of(scale);
    measure own = {};
    double squares = 0;
    for (int64_t item = thread_in_grid(); item < sums.e.sorted.count * sums.strips;
         item += threads_in_grid()) {
        if (sums.e.sorted.starts_at(item / sums.strips)) {
            const strip<T> sum = sums.over(item / sums.strips, item % sums.strips);
            int64_t left = sums.e.width - item % sums.strips * STRIP<T>;
#pragma unroll
            for (int j = 0; j < STRIP<T>; j++) {
                T x = j < left ? sum.at[j] : 0;
                own.is_found |= j < left && !isfinite(x * inverse_scale);
                if constexpr (IS_PACKED<T>) {
                    squares += (double)x * (double)x;
                } else {
                    own.norm = join_norms(own.norm, x);
                }
            }
        }
    }
    own.norm = IS_PACKED<T> ? sqrt(squares) : own.norm;
    own = block_fold(own, joining_measures());
    if (threadIdx.x == 0) {
        of_blocks[blockIdx.x] = own;
    }
}

__global__ void report_measure(const measure *of_blocks, int64_t count, const float *scale,
                               float *found, double *norm, const int *halt) {
    measure total = {};
    for (int64_t i = threadIdx.x; i < count; i += blockDim.x) {
        total = joining_measures()(total, of_blocks[i]);
    }
    total = block_fold(total, joining_measures());
    if (threadIdx.x == 0 && !is_halted(halt)) {
        *norm = join_norms(*norm, total.norm * inverse_of(scale));
        if (total.is_found) {
            *found = 1;
        }
    }
}

template <class T> void measure_entries(cuda_call *k, const entries &e) {
    const run_folder<summing<T>> sums = fold_pieces(k, e, summing<T>{1});
    int64_t blocks =
        lesser<int64_t>(pieces_in(e.sorted.count * sums.strips, BLOCK), 8 * k->gpu->processors);
    measure *of_blocks = scratch_of<measure>(k, blocks);
    const float *scale = address_at<float>(k, 5);
    launch(k, measure_runs<T>, blocks, BLOCK, sums, scale, of_blocks);
    launch(k, report_measure, 1, BLOCK, of_blocks, blocks, scale, address_at<float>(k, 6),
           address_at<double>(k, 7), k->halt);
}

void measure_rows(cuda_call *k) {
    entries e = read_entries(k, 0, array_at(k, 3), integer_at(k, 4));
    IN_REAL_TYPE(sum_type(e), measure_entries, k, e);
}

/* The step */

/* For the sum g of each row's entries, and its weights w:
 *
 *     x = clamp(factor * shrink * g, -limit, limit) + penalty * w
 *     h += mean(x * x) for the row, or x * x for each element
 *     w -= step_size * x / (sqrt(h) + eps)
 *
 * With no moment h, the step is not divided. */
struct row_rule {
    elements table, row_moments, element_moments;
    double limit, penalty, eps;
    bool is_stochastic;
};

/* The part that depends on the device's numbers, which one thread settles for all. */
struct step_plan {
    bool is_skipped;
    double factor, shrink, step_size;
    random_stream noise;
};

/* One of the two neighbours of x in a 16-bit type, chosen by 16 uniform bits as the CPU does, so
 * that the mean is x. A subnormal f16 is rounded in fixed point. */
DEVICE float round_stochastically(int dtype, float x, uint32_t noise) {
    if (x != x) {
        return x;
    }
    uint32_t bits = bit_cast<uint32_t>(x);
    if (dtype == HST_BF16) {
        return bit_cast<float>((bits + noise) & ~0xFFFFu);
    }
    if (fabsf(x) >= 0x1p-14f) {
        return bit_cast<float>((bits + (noise >> 3)) & ~0x1FFFu);
    }
    /* NOLINTNEXTLINE(bugprone-incorrect-roundings): it must round as the CPU does */
    uint32_t fixed = (uint32_t)(fabsf(x) * 0x1p40f + 0.5f);
    return copysignf((float)((fixed + noise) >> 16) * 0x1p-24f, x);
}

template <class T> struct row_update {
    run_folder<summing<T>> sums;
    row_rule rule;
    const step_plan *plan;
    int team;

    /* A strip's w and x, and its place in the table. */
    struct reading {
        place at;
        strip<T> w, x;
    };

    DEVICE reading read(int64_t i, int64_t strip_index) const {
        int64_t column = strip_index * STRIP<T>;
        reading r = {place_in_row<T>(sums.e.sorted.row(i), column, sums.e.width)};
        r.x = sums.over(i, strip_index);
        r.w = load_strip<T>(rule.table, r.at);
        const T limit = (T)rule.limit;
#pragma unroll
        for (int j = 0; j < STRIP<T>; j++) {
            T x = r.x.at[j] * (T)plan->shrink * (T)plan->factor;
            x = x > limit ? limit : x < -limit ? -limit : x;
            x = rule.penalty != 0 ? multiply_add((T)rule.penalty, r.w.at[j], x) : x;
            r.x.at[j] = j < r.at.count ? x : 0;
        }
        return r;
    }

    DEVICE void divide_by_own_moments(reading &r) const {
        strip<T> h = load_strip<T>(rule.element_moments, r.at);
#pragma unroll
        for (int j = 0; j < STRIP<T>; j++) {
            h.at[j] = multiply_add(r.x.at[j], r.x.at[j], h.at[j]);
            r.x.at[j] /= sqrt(h.at[j]) + (T)rule.eps;
        }
        store_strip(rule.element_moments, r.at, h);
    }

    /* A pack takes one block of the noise, half a word for each element. */
    DEVICE void write(reading r, T step, int64_t noise_index) const {
        if (rule.element_moments.data) {
            divide_by_own_moments(r);
        }
#pragma unroll
        for (int j = 0; j < STRIP<T>; j++) {
            r.w.at[j] = multiply_add(-step, r.x.at[j], r.w.at[j]);
        }
        if constexpr (IS_PACKED<T>) {
            if (rule.is_stochastic) {
                const philox_block noise = random_block(plan->noise, noise_index);
#pragma unroll
                for (int j = 0; j < PACK; j++) {
                    r.w.at[j] = round_stochastically(rule.table.dtype, r.w.at[j],
                                                     noise.words[j / 2] >> j % 2 * 16 & 0xFFFF);
                }
            }
        }
        store_strip(rule.table, r.at, r.w);
    }
};

/* The team of a run's first entry alone writes its row. If the step depends on the whole row, a
 * lane with several strips sums them twice. */
template <class T> __global__ void update_runs(row_update<T> const __grid_constant__ u) {
    if (u.plan->is_skipped) {
        return;
    }
    const runs &sorted = u.sums.e.sorted;
    const int64_t i = thread_in_grid() / u.team;
    const int lane = threadIdx.x % u.team;
    const int64_t strips = i < sorted.count && sorted.starts_at(i) ? u.sums.strips : 0;
    T *moments = (T *)u.rule.row_moments.data;
    T step = (T)u.plan->step_size;
    typename row_update<T>::reading r = {};
    if (moments) {
        T h = strips > 0 ? moments[sorted.row(i)] : 0;
        T squares = 0;
        for (int64_t strip_index = lane; strip_index < strips; strip_index += u.team) {
            r = u.read(i, strip_index);
#pragma unroll
            for (T x : r.x.at) {
                squares = multiply_add(x, x, squares);
            }
        }
        h += team_sum(squares, u.team) / (T)u.sums.e.width;
        __syncwarp(); /* all have read the moment */
        if (strips > 0 && lane == 0) {
            moments[sorted.row(i)] = h;
        }
        step /= sqrt(h) + (T)u.rule.eps;
    }
    for (int64_t strip_index = lane; strip_index < strips; strip_index += u.team) {
        if (!moments || strips > u.team) {
            r = u.read(i, strip_index);
        }
        u.write(r, step, sorted.row(i) * strips + strip_index);
    }
}

/* What a step_plan is made from. Any pointer may be NULL. */
struct step_inputs {
    double lr, lr_decay, sign, max_norm;
    const double *rate_factor, *norm;
    const float *scale, *found;
    const int64_t *counters;
    int64_t *taken;
    random_stream noise; /* before the count of applied steps joins it */
};

__global__ void plan_step(step_inputs const __grid_constant__ in, bool is_f64, const int *halt,
                          step_plan *plan) {
    double factor = in.sign * step_factor(in.scale, in.norm ? *in.norm : 0, in.max_norm);
    double shrink = !is_f64 && fabs(factor) < TINY_FACTOR ? SHRINK : 1;
    double lr = in.lr * (in.rate_factor ? *in.rate_factor : 1);
    uint64_t applied = in.counters ? (uint64_t)in.counters[STEPS_APPLIED] : 0;
    *plan = {is_halted(halt) || (in.found && *in.found != 0),
             factor / shrink,
             shrink,
             in.taken ? lr / (1 + (double)*in.taken * in.lr_decay) : lr,
             {in.noise.seed, in.noise.call ^ applied}};
    if (in.taken && !plan->is_skipped) {
        ++*in.taken;
    }
}

template <class T>
void update_entries(cuda_call *k, const entries &e, const row_rule &rule, const step_inputs &in) {
    step_plan *plan = scratch_of<step_plan>(k, 1);
    row_update<T> u = {fold_pieces(k, e, summing<T>{1}), rule, plan};
    u.team = power_of_two_for(u.sums.strips, WARP);
    launch(k, plan_step, 1, 1, in, std::is_same_v<T, double>, k->halt, plan);
    launch(k, update_runs<T>, pieces_in(e.sorted.count * u.team, BLOCK), BLOCK, u);
}

void add_rows_(cuda_call *k) {
    const hst_array *table = array_at(k, 0);
    row_rule rule = {elements_of(table), elements_of(nullptr), elements_of(nullptr), INFINITY};
    step_inputs in = {-real_at(k, 5), 0, 1, INFINITY};
    entries e = read_entries(k, 1, array_at(k, 4), table->sizes[0]);
    IN_REAL_TYPE(table->dtype, update_entries, k, e, rule, in);
}

/* The arguments of _update_rows_. */
enum {
    TABLE,
    MOMENT,
    VALUES,
    ROWS,
    SOURCES,
    FACTORS,
    STEPS,
    POSITION,
    SETTINGS,
    RATE_FACTOR,
    SCALE,
    FOUND,
    NORM,
    MAX_NORM,
    MAX_VALUE,
    COUNTERS,
    SEED,
    STOCHASTIC,
};

void update_rows_(cuda_call *k) {
    const hst_array *table = array_at(k, TABLE);
    const hst_array *moment = array_at(k, MOMENT);
    const double *settings = k->call->arguments[SETTINGS].as.reals;
    int64_t position = integer_at(k, POSITION);
    double limit = real_at(k, MAX_VALUE);
    row_rule rule = {elements_of(table),
                     elements_of(moment && moment->rank == 1 ? moment : nullptr),
                     elements_of(moment && moment->rank == 2 ? moment : nullptr),
                     table->dtype == HST_F64 || limit < FLT_MAX ? limit : INFINITY,
                     settings[SETTING_WEIGHT_DECAY],
                     settings[SETTING_EPS],
                     integer_at(k, STOCHASTIC) && is_low(table->dtype)};
    step_inputs in = {settings[SETTING_LR],
                      moment ? settings[SETTING_LR_DECAY] : 0,
                      settings[SETTING_MAXIMIZE] != 0 ? -1.0 : 1.0,
                      real_at(k, MAX_NORM),
                      address_at<double>(k, RATE_FACTOR),
                      address_at<double>(k, NORM),
                      address_at<float>(k, SCALE),
                      address_at<float>(k, FOUND),
                      address_at<int64_t>(k, COUNTERS),
                      is_given(k, STEPS) ? address_at<int64_t>(k, STEPS) + position : nullptr,
                      {(uint64_t)integer_at(k, SEED), (uint64_t)position << NOISE_POSITION_SHIFT}};
    entries e = read_entries(k, VALUES, array_at(k, FACTORS), table->sizes[0]);
    IN_REAL_TYPE(table->dtype, update_entries, k, e, rule, in);
}

} // namespace

void cuda_add_entries(cuda_call *k, const entries &e, const hst_operand &alpha, elements table,
                      bool is_blank) {
    int dtype = wider_of(table.dtype, sum_type(e));
    IN_WORKING_TYPE(dtype, add_runs, k, e, alpha, table, is_blank);
}

const cuda_kernel sparse_row_kernels[] = {
    {"_sum_rows", sum_rows, nullptr, 0, true},
    {"_dot_rows", dot_rows, nullptr, 0, true},
    {"_argmax_rows", argmax_rows, nullptr, 0, true},
    {"_add_rows_", add_rows_},
    {"_measure_rows_", measure_rows},
    {"_update_rows_", update_rows_},
    {},
};
