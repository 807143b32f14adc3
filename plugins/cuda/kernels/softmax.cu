/* softmax and log_softmax, and the losses over classes, with the formulas of
 * src/cpu/kernels/cross_entropy.c. */
#include "dispatch/conventions.h"
#include "lines.cuh"
#include "teams.cuh"

#include <inttypes.h>

namespace {

struct softmax_job {
    teams team; /* one for each line */
    split_sizes sizes;
    elements source; /* forward's input, or for backward its output */
    elements gradient, result;
    bool is_log;
};

/* A member's strips of its team's line. If it has only one, a second pass need not read it. */
template <class T> struct own_strips {
    int64_t start, inner;
    share positions;
    bool is_held;

    DEVICE explicit own_strips(const softmax_job &job) {
        int64_t line = job.team.number();
        inner = STRIP<T> > 1 ? 1 : job.sizes.inner;
        start = line / inner * job.sizes.length * inner + line % inner;
        positions = {job.team.member() * STRIP<T>, line < job.team.count ? job.sizes.length : 0,
                     job.team.size * STRIP<T>};
        is_held = positions.end <= positions.stride;
    }

    template <class Visit> DEVICE void for_each(Visit visit) const {
        in_batches<1>(
            positions, [&](int64_t i) { return place_at<T>(start + i * inner, positions.end - i); },
            visit);
    }
};

template <class T>
__global__ void __launch_bounds__(MOST_IN_A_TEAM, 2)
    softmax_lines(softmax_job const __grid_constant__ job) {
    own_strips<T> own(job);
    strip<T> x = {};
    exponential_sum<T> found;
    own.for_each([&](place at) {
        x = padded<T>(load_strip<T>(job.source, at), at.count, -INFINITY);
        found.take(x);
    });
    found.pool(job.team);
    T normalizer = job.is_log ? log(found.sum) : 1 / found.sum;
    own.for_each([&](place at) {
        strip<T> y = own.is_held ? x : load_strip<T>(job.source, at);
        for (T &each : y.at) {
            T shifted = each - found.largest;
            each = job.is_log ? shifted - normalizer : decay(shifted) * normalizer;
        }
        store_strip(job.result, at, y);
    });
}

template <class T>
__global__ void __launch_bounds__(MOST_IN_A_TEAM)
    softmax_gradient_lines(softmax_job const __grid_constant__ job) {
    own_strips<T> own(job);
    strip<T> g = {}, y = {};
    auto load = [&](place at) {
        fetched_pair<T> read = {fetch<T>(job.gradient, at), fetch<T>(job.source, at)};
        g = unpack(job.gradient, read.first);
        y = unpack(job.source, read.second);
    };
    T sum = 0;
    own.for_each([&](place at) {
        load(at);
        for (int j = 0; j < STRIP<T>; j++) {
            sum += job.is_log ? g.at[j] : g.at[j] * y.at[j];
        }
    });
    sum = job.team.fold(sum, adding());
    own.for_each([&](place at) {
        if (!own.is_held) {
            load(at);
        }
        for (int j = 0; j < STRIP<T>; j++) {
            g.at[j] = job.is_log ? g.at[j] - decay(y.at[j]) * sum : y.at[j] * (g.at[j] - sum);
        }
        store_strip(job.result, at, g);
    });
}

/* `gradient` is NULL in forward. */
void run_softmax(cuda_call *k, const hst_array *source, const hst_array *gradient, int64_t dim,
                 bool is_log) {
    const hst_array *result = result_at(k, 0);
    if (element_count(result) == 0) {
        return;
    }
    split_sizes sizes = split_at(source, dim);
    int64_t lines = sizes.outer * sizes.inner;
    bool has_packs = sizes.inner == 1 && fits_f32(source->dtype) && fits_f32(result->dtype);
    /* Columns are read best by a thread each, so their teams grow only to fill the processors. */
    int64_t to_fill = pieces_in(k->gpu->processors * MOST_IN_A_TEAM, lines);
    int64_t members = has_packs          ? pieces_in(sizes.length, PACK)
                      : sizes.inner == 1 ? sizes.length
                                         : lesser(sizes.length, to_fill);
    softmax_job job = {teams_of(lines, members), sizes, elements_of(source), elements_of(gradient),
                       elements_of(result),      is_log};
    auto forward = has_packs ? softmax_lines<float> : softmax_lines<double>;
    auto backward = has_packs ? softmax_gradient_lines<float> : softmax_gradient_lines<double>;
    launch(k, gradient ? backward : forward, job.team.blocks(), job.team.threads(), job);
}

template <bool IS_LOG> void softmax(cuda_call *k) {
    run_softmax(k, array_at(k, 0), nullptr, integer_at(k, 1), IS_LOG);
}

void softmax_backward(cuda_call *k) {
    run_softmax(k, array_at(k, 1), array_at(k, 0), integer_at(k, 2), integer_at(k, 3));
}

/* Losses over classes */

/* An array of up to two dimensions, with any strides. */
struct matrix : elements {
    int64_t row_stride, column_stride;

    DEVICE int64_t offset(int64_t row, int64_t column = 0) const {
        return row * row_stride + column * column_stride;
    }

    DEVICE double at(int64_t row, int64_t column = 0) const {
        return dtype == HST_F64 ? load_real<double>(offset(row, column))
                                : load_f32(offset(row, column));
    }
};

matrix matrix_of(const hst_array *array) {
    int64_t rank = array ? array->rank : 0;
    return {elements_of(array), rank > 0 ? array->strides[0] : 0, rank > 1 ? array->strides[1] : 0};
}

struct class_problem {
    matrix input, targets, weights;
    int64_t rows, classes, ignore_index;
    fault_alarm bad_target;

    DEVICE int64_t target(int64_t row) const {
        return targets.load<int64_t>(targets.offset(row));
    }

    /* A row whose target is out of range is passed over, like one that is ignored. */
    DEVICE bool counts(int64_t target) const {
        return target != ignore_index && target >= 0 && target < classes;
    }

    DEVICE double weight(int64_t target) const {
        return weights.data ? weights.at(target) : 1;
    }
};

/* The input, the targets and the weights are the arguments from `first` on. */
class_problem problem_at(const cuda_call *k, int first, int64_t ignore_index) {
    const hst_array *input = array_at(k, first);
    return {matrix_of(input),
            matrix_of(array_at(k, first + 1)),
            matrix_of(array_at(k, first + 2)),
            input->sizes[0],
            input->sizes[1],
            ignore_index,
            alarm_for(k, HST_ERR_INDEX,
                      "element %" PRId64 " of target is %" PRId64
                      ", out of range for a size of %" PRId64)};
}

struct tally {
    double loss, weight;
    int64_t first_bad_row;

    DEVICE tally operator+(tally other) const {
        return {loss + other.loss, weight + other.weight,
                lesser(first_bad_row, other.first_bad_row)};
    }
};

/* Writes the loss and the divisor. With no `losses`, the input holds log-probabilities. */
void reduce_losses(cuda_call *k, class_problem p, const double *losses, int64_t reduction,
                   const hst_array *divisor) {
    elements loss = elements_of(result_at(k, 0));
    double *divided_by = (double *)divisor->data;
    tally nothing = {0, 0, p.rows};
    fold_lines<1>(
        k, lines_of(1, p.rows), nothing,
        [=] __device__(const bundle &own) {
            tally sum = nothing;
#pragma unroll 1
            for (int64_t row = own.steps.first; row < own.steps.end; row += own.steps.stride) {
                int64_t target = p.target(row);
                tally one = {0, 0, p.counts(target) || target == p.ignore_index ? p.rows : row};
                if (p.counts(target)) {
                    one.weight = p.weight(target);
                    one.loss = losses ? losses[row] : -one.weight * p.input.at(row, target);
                }
                if (reduction == REDUCTION_NONE) {
                    store_strip(loss, {row, 1}, strip_of(one.loss));
                }
                sum = sum + one;
            }
            return strip<tally>{{sum}};
        },
        adding(),
        [=] __device__(int64_t, const tally &sum) {
            if (sum.first_bad_row < p.rows) {
                p.bad_target.sound(sum.first_bad_row, p.target(sum.first_bad_row), p.classes);
            }
            *divided_by = reduction == REDUCTION_MEAN && sum.weight != 0 ? sum.weight : 1;
            if (reduction != REDUCTION_NONE) {
                store_strip(loss, {0, 1}, strip_of(sum.loss / *divided_by));
            }
        });
}

void nll_loss(cuda_call *k) {
    reduce_losses(k, problem_at(k, 0, integer_at(k, 3)), nullptr, integer_at(k, 4),
                  result_at(k, 1));
}

struct entropy_job : class_problem {
    teams team; /* one for each row */
    matrix statistics;
    double smoothing;
    /* The share that smoothing gives each class, in the working type, and their sum. Else NULL. */
    elements floors;
    const double *floor_sum;

    double *losses; /* forward */

    matrix gradient, result; /* backward */
    elements divisor;
};

/* The strips of a row begin at multiples of their size in memory, so that wherever the row begins,
 * only its first and last are read one element at a time. */
template <class T> struct row_strips {
    int64_t classes;
    int skew;

    DEVICE row_strips(const class_problem &p, int64_t row) : classes(p.classes) {
        uintptr_t first = (uintptr_t)p.input.data >> (p.input.dtype == HST_F32 ? 2 : 1);
        skew = (int)((first + (uintptr_t)p.input.offset(row)) % STRIP<T>);
    }

    DEVICE share of_member(const teams &team) const {
        return {team.member() * STRIP<T> - skew, classes, team.size * STRIP<T>};
    }

    /* Its offset is a class. */
    DEVICE place at(int64_t position) const {
        int64_t first = greater<int64_t>(position, 0);
        return {first, (int)(lesser(position + STRIP<T>, classes) - first)};
    }

    DEVICE place in(const matrix &array, int64_t row, place own) const {
        return {array.offset(row) + (STRIP<T> > 1 ? own.offset : array.offset(0, own.offset)),
                own.count};
    }
};

template <class T>
__global__ void __launch_bounds__(MOST_IN_A_TEAM)
    entropy_rows(entropy_job const __grid_constant__ job) {
    int64_t row = job.team.number();
    int64_t target = row < job.rows ? job.target(row) : job.ignore_index;
    bool counts = job.counts(target);
    row_strips<T> strips(job, row);
    share own = counts ? strips.of_member(job.team) : share{0, 0, 1};
    auto read = [&](int64_t i) {
        return fetch<T>(job.input, strips.in(job.input, row, strips.at(i)));
    };

    exponential_sum<T> found;
    in_batches<BATCH<T>>(own, read, [&](const fetched<T> &x) {
        found.take(padded<T>(unpack(job.input, x), x.from.count, -INFINITY));
    });
    found.pool(job.team);

    T distance = 0; /* the sum of floor * (largest - logit) */
    if (job.floors.data) {
        in_batches<1>(
            own,
            [&](int64_t i) {
                return fetched_pair<T>{read(i), fetch<T>(job.floors, strips.at(i))};
            },
            [&](const fetched_pair<T> &pair) {
                strip<T> x = unpack(job.input, pair.first);
                strip<T> floors = unpack(job.floors, pair.second);
                for (int j = 0; j < STRIP<T>; j++) {
                    distance += floors.at[j] * (found.largest - x.at[j]);
                }
            });
        distance = job.team.fold(distance, adding());
    }

    if (job.team.member() == 0 && row < job.rows) {
        double largest = counts ? found.largest : 0;
        double log_sum = counts ? log(found.sum) : 0;
        store_strip(job.statistics, {job.statistics.offset(row, 0), 1}, strip_of(largest));
        store_strip(job.statistics, {job.statistics.offset(row, 1), 1}, strip_of(log_sum));
        if (counts) {
            double surprise = largest - job.input.at(row, target) + log_sum;
            double smoothed = job.floors.data ? distance + *job.floor_sum * log_sum : 0;
            job.losses[row] = (1 - job.smoothing) * job.weight(target) * surprise + smoothed;
        }
    }
}

template <class T>
__global__ void __launch_bounds__(MOST_IN_A_TEAM)
    entropy_gradient_rows(entropy_job const __grid_constant__ job) {
    int64_t row = job.team.number();
    if (row >= job.rows) {
        return;
    }
    int64_t target = job.target(row);
    row_strips<T> strips(job, row);
    share own = strips.of_member(job.team);
    if (!job.counts(target)) {
        if (target != job.ignore_index) {
            job.bad_target.sound(row, target, job.classes);
        }
#pragma unroll 1
        for (int64_t i = own.first; i < own.end; i += own.stride) {
            store_strip(job.result, strips.in(job.result, row, strips.at(i)), strip_of(T(0)));
        }
        return;
    }
    T largest = (T)job.statistics.at(row, 0);
    T log_sum = (T)job.statistics.at(row, 1);
    T floor_sum = job.floors.data ? (T)*job.floor_sum : 0;
    T factor =
        (T)(job.gradient.load<double>(job.gradient.offset(row)) / job.divisor.load<double>(0));
    T total = factor * ((T)((1 - job.smoothing) * job.weight(target)) + floor_sum);

    /* p - 1 would cancel for a confident row. */
    T at_target = total * expm1((T)job.input.at(row, target) - largest - log_sum);
    if (job.floors.data) {
        at_target += factor * (floor_sum - job.floors.load_real<T>(target));
    }

    struct logits {
        place classes;
        fetched<T> values;
    };
    in_batches<BATCH<T>>(
        own,
        [&](int64_t i) {
            place at = strips.at(i);
            return logits{at, fetch<T>(job.input, strips.in(job.input, row, at))};
        },
        [&](const logits &read) {
            strip<T> slopes = unpack(job.input, read.values);
            for (T &each : slopes.at) {
                each = total * decay(each - largest - log_sum);
            }
            if (job.floors.data) {
                const T *floors = (const T *)job.floors.data + read.classes.offset;
                for (int j = 0; j < STRIP<T>; j++) {
                    slopes.at[j] -= j < read.classes.count ? factor * floors[j] : 0;
                }
            }
            int64_t lane = target - read.classes.offset;
            if (lane >= 0 && lane < STRIP<T>) {
                for (int j = 0; j < STRIP<T>; j++) {
                    slopes.at[j] = j == (int)lane ? at_target : slopes.at[j];
                }
            }
            store_strip(job.result, strips.in(job.result, row, read.classes), slopes);
        });
}

void find_floors(cuda_call *k, entropy_job *job, hst_dtype working) {
    class_problem p = *job;
    double each = job->smoothing / (double)p.classes;
    elements floors = {cuda_scratch(k, p.classes, element_bytes(working)), working};
    double *sum = (double *)cuda_scratch(k, 1, sizeof(double));
    fold_lines<1>(
        k, lines_of(1, p.classes), 0.0,
        [=] __device__(const bundle &own) {
            double total = 0;
#pragma unroll 1
            for (int64_t i = own.steps.first; i < own.steps.end; i += own.steps.stride) {
                double floor = each * p.weight(i);
                store_strip(floors, {i, 1}, strip_of(floor));
                total += floor;
            }
            return strip_of(total);
        },
        adding(), [=] __device__(int64_t, double total) { *sum = total; });
    job->floors = floors;
    job->floor_sum = sum;
}

template <class Kernel>
void run_entropy(cuda_call *k, entropy_job job, Kernel in_packs, Kernel one_by_one) {
    /* So that a thread's work outweighs what it spends on the row's own numbers. */
    constexpr int STRIPS_FOR_A_MEMBER = 4;
    bool has_packs = fits_f32(job.input.dtype) && job.input.column_stride == 1 &&
                     (!job.result.data || job.result.column_stride == 1);
    int64_t members = pieces_in(job.classes, STRIPS_FOR_A_MEMBER * (has_packs ? PACK : 1));
    job.team = teams_of(job.rows, lesser<int64_t>(members, BLOCK));
    if (job.smoothing != 0) {
        find_floors(k, &job, has_packs ? HST_F32 : HST_F64);
    }
    launch(k, has_packs ? in_packs : one_by_one, job.team.blocks(), job.team.threads(), job);
}

void cross_entropy(cuda_call *k) {
    entropy_job job = {problem_at(k, 0, integer_at(k, 3))};
    job.smoothing = real_at(k, 5);
    job.statistics = matrix_of(result_at(k, 1));
    job.losses = (double *)cuda_scratch(k, job.rows, sizeof(double));
    run_entropy(k, job, entropy_rows<float>, entropy_rows<double>);
    reduce_losses(k, job, job.losses, integer_at(k, 4), result_at(k, 2));
}

void cross_entropy_backward(cuda_call *k) {
    entropy_job job = {problem_at(k, 1, integer_at(k, 6))};
    job.smoothing = real_at(k, 7);
    job.gradient = matrix_of(array_at(k, 0));
    job.statistics = matrix_of(array_at(k, 4));
    job.divisor = elements_of(array_at(k, 5));
    job.result = matrix_of(result_at(k, 0));
    run_entropy(k, job, entropy_gradient_rows<float>, entropy_gradient_rows<double>);
}

constexpr int64_t FIRST_THREE = 0x7;

} // namespace

const cuda_kernel softmax_kernels[] = {
    {"softmax", softmax<false>, nullptr, 0, true},
    {"log_softmax", softmax<true>, nullptr, 0, true},
    {"_softmax_backward", softmax_backward},
    {"_cross_entropy", cross_entropy, nullptr, FIRST_THREE, true},
    {"_cross_entropy_backward", cross_entropy_backward, nullptr, HST_ALL_STRIDED},
    {"_nll_loss", nll_loss, nullptr, FIRST_THREE, true},
    {},
};
