/* Batch norm and group norm, with the formulas of src/cpu/kernels/channel_norms.c. A pass over the
 * elements takes any dense layout as it is. What happens between two passes takes a few numbers
 * for each channel, and is done in f64. Group norm takes each plane of each example as a channel.
 */
#include "dispatch/conventions.h"
#include "lines.cuh"
#include "norms.cuh"
#include "teams.cuh"

namespace {

constexpr unsigned BATCH_DIMS = ~(1u << 1);
constexpr unsigned PLANE_DIMS = ~3u;

/* The array itself if it lies as `model` does, and otherwise a copy that does. */
hst_array laid_out_like(cuda_call *k, const hst_array *array, const hst_array *model) {
    hst_array like = *model;
    like.dtype = array->dtype;
    like.data = array->data;
    for (int64_t dim = 0; dim < array->rank; dim++) {
        if (array->sizes[dim] > 1 && array->strides[dim] != model->strides[dim]) {
            like.data = cuda_scratch(k, element_count(array), element_bytes(array->dtype));
            cuda_copy(k, &like, array);
            break;
        }
    }
    return like;
}

DEVICE double real_or(elements array, int64_t i, double absent) {
    return !array.data              ? absent
           : array.dtype == HST_F64 ? array.load_real<double>(i)
                                    : array.load_f32(i);
}

/* The passes */

template <class T> struct moments {
    T count, mean;
    T squares; /* the sum of (x - mean)^2 */

    DEVICE moments operator+(const moments &other) const {
        T both = count + other.count;
        T weight = both > 0 ? other.count / both : 0;
        T shift = other.mean - mean;
        return {both, fma(shift, weight, mean),
                squares + other.squares + shift * weight * count * shift};
    }
};

/* A thread sums about the first elements that it reads, so a large mean costs no precision. */
template <class T>
const moments<T> *measure(cuda_call *k, const hst_array *dense, unsigned folded) {
    line_layout layout = strips_of<T>(dense, folded);
    elements input = elements_of(dense);
    auto *found = (moments<T> *)cuda_scratch(k, layout.results, sizeof(moments<T>));
    fold_lines<STRIP<T>>(
        k, layout, moments<T>{},
        [=] __device__(const bundle &own) {
            strip<T> counts = {}, centers = {}, sums = {}, squares = {};
            in_batches<BATCH<T>>(
                own.steps, [&](int64_t step) { return fetch<T>(input, own[step]); },
                [&](const fetched<T> &read) {
                    strip<T> x = unpack(input, read);
                    centers = counts.at[0] == 0 ? padded(x, read.from.count, x.at[0]) : centers;
                    for (int j = 0; j < STRIP<T>; j++) {
                        if (j < read.from.count) {
                            T deviation = x.at[j] - centers.at[j];
                            counts.at[j] += 1;
                            sums.at[j] += deviation;
                            squares.at[j] = fma(deviation, deviation, squares.at[j]);
                        }
                    }
                });
            strip<moments<T>, STRIP<T>> totals;
#pragma unroll
            for (int j = 0; j < STRIP<T>; j++) {
                T drift = sums.at[j] / greater<T>(counts.at[j], 1);
                totals.at[j] = {counts.at[j], centers.at[j] + drift,
                                greater<T>(squares.at[j] - drift * sums.at[j], 0)};
            }
            return totals;
        },
        adding(), [=] __device__(int64_t i, const moments<T> &total) { found[i] = total; });
    return found;
}

/* How the channels of a pass share the statistics and the parameters. */
template <class T> struct channels {
    line_layout layout;
    int64_t group_size, parameters;
    double count; /* of the elements that one row of the statistics is about */
    T *statistics;
    elements weight;
};

template <class T>
channels<T> channels_of(const hst_array *dense, unsigned folded, const hst_array *statistics,
                        const hst_array *weight) {
    line_layout layout = strips_of<T>(dense, folded);
    int64_t rows = statistics->sizes[0];
    return {layout,
            layout.results / rows,
            dense->sizes[1],
            (double)element_count(dense) / (double)rows,
            (T *)statistics->data,
            elements_of(weight)};
}

/* For each channel, the sums of the gradient and of gradient * (x - mean). */
template <class T>
const two_sums<T> *correlate(cuda_call *k, const channels<T> &all, elements input,
                             elements gradient) {
    auto *found = (two_sums<T> *)cuda_scratch(k, all.layout.results, sizeof(two_sums<T>));
    const T *statistics = all.statistics;
    int64_t group_size = all.group_size;
    fold_lines<STRIP<T>>(
        k, all.layout, two_sums<T>{},
        [=] __device__(const bundle &own) {
            strip<T> means;
#pragma unroll
            for (int j = 0; j < STRIP<T>; j++) {
                means.at[j] =
                    statistics[own.result(j) / group_size * NORM_STATISTIC_COUNT + NORM_MEAN];
            }
            strip<two_sums<T>, STRIP<T>> totals = {};
            in_batches<1>(
                own.steps,
                [&](int64_t step) {
                    place at = own[step];
                    return fetched_pair<T>{fetch<T>(input, at), fetch<T>(gradient, at)};
                },
                [&](const fetched_pair<T> &read) {
                    strip<T> x = unpack(input, read.first);
                    strip<T> g = unpack(gradient, read.second);
                    for (int j = 0; j < STRIP<T>; j++) {
                        two_sums<T> &sums = totals.at[j];
                        sums = {sums.first + g.at[j],
                                fma(g.at[j], x.at[j] - means.at[j], sums.second)};
                    }
                });
            return totals;
        },
        adding(), [=] __device__(int64_t i, const two_sums<T> &total) { found[i] = total; });
    return found;
}

/* A result is (x - mean) * of_input + gradient * of_gradient + offset. */
template <class T> struct alignas(ACCESS_BYTES) factors { T mean, of_input, of_gradient, offset; };

/* `gradient` may be absent. */
template <class T>
void transform(cuda_call *k, const line_layout &layout, const factors<T> *table, elements input,
               elements gradient, elements result) {
    sweep_lines(k, layout, [=] __device__(const bundle &own) {
        strip<factors<T>, STRIP<T>> of_lane;
        for (int j = 0; j < STRIP<T>; j++) {
            of_lane.at[j] = table[own.result(j)];
        }
        in_batches<BATCH<T>>(
            own.steps,
            [&](int64_t step) {
                place at = own[step];
                return fetched_pair<T>{fetch<T>(input, at),
                                       gradient.data ? fetch<T>(gradient, at) : fetched<T>{}};
            },
            [&](const fetched_pair<T> &read) {
                strip<T> x = unpack(input, read.first);
                strip<T> g = unpack(gradient, read.second);
                for (int j = 0; j < STRIP<T>; j++) {
                    const factors<T> &f = of_lane.at[j];
                    x.at[j] =
                        fma(x.at[j] - f.mean, f.of_input, fma(g.at[j], f.of_gradient, f.offset));
                }
                store_strip(result, read.first.from, x);
            });
    });
}

/* Forward */

struct forward_arguments {
    elements bias;
    double eps;
    elements running_mean, running_var, variances; /* batch norm's */
};

/* With nothing `measured`, the running statistics serve. */
template <class T>
void apply(cuda_call *k, const channels<T> &all, const moments<T> *measured, const hst_array *input,
           forward_arguments given) {
    auto *table = (factors<T> *)cuda_scratch(k, all.layout.results, sizeof(factors<T>));
    for_each(k, all.layout.results, [=] __device__(int64_t i) {
        int64_t row = i / all.group_size;
        int64_t parameter = i % all.parameters;
        double mean = measured ? measured[row].mean : real_or(given.running_mean, i, 0);
        double variance =
            measured ? measured[row].squares / all.count : real_or(given.running_var, i, 1);
        double scale = 1 / sqrt(variance + given.eps);
        table[i] = {(T)mean, (T)(real_or(all.weight, parameter, 1) * scale), 0,
                    (T)real_or(given.bias, parameter, 0)};
        if (i == row * all.group_size) {
            all.statistics[row * NORM_STATISTIC_COUNT + NORM_MEAN] = (T)mean;
            all.statistics[row * NORM_STATISTIC_COUNT + NORM_INVERSE_STD] = (T)scale;
        }
        if (given.variances.data) {
            ((T *)given.variances.data)[i] =
                (T)(measured ? measured[row].squares / (all.count - 1) : variance);
        }
    });
    transform(k, all.layout, table, elements_of(input), elements_of(nullptr),
              elements_of(result_at(k, 0)));
}

template <class T> void normalize_batch(cuda_call *k) {
    hst_array input = laid_out_like(k, array_at(k, 0), result_at(k, 0));
    apply(k, channels_of<T>(&input, BATCH_DIMS, result_at(k, 1), array_at(k, 3)),
          integer_at(k, 5) ? measure<T>(k, &input, BATCH_DIMS) : nullptr, &input,
          {elements_of(array_at(k, 4)), real_at(k, 6), elements_of(array_at(k, 1)),
           elements_of(array_at(k, 2)), elements_of(result_at(k, 2))});
}

template <class T> void normalize_groups(cuda_call *k) {
    const hst_array *input = array_at(k, 0);
    int64_t rows = result_at(k, 1)->sizes[0];
    hst_array groups = as_matrix(input->data, input->dtype, rows, element_count(input) / rows);
    apply(k, channels_of<T>(input, PLANE_DIMS, result_at(k, 1), array_at(k, 2)),
          measure<T>(k, &groups, 1u << 1), input, {elements_of(array_at(k, 3)), real_at(k, 4)});
}

/* Backward */

/* `pooled` has the means of h and of h * (x - mean), where h is gradient * weight. */
template <class T>
DEVICE factors<T> gradient_factors(const T *statistics, double weight, two_sums<double> pooled) {
    double scale = statistics[NORM_INVERSE_STD];
    return {statistics[NORM_MEAN], (T)(-scale * scale * scale * pooled.second), (T)(weight * scale),
            (T)(-scale * pooled.first)};
}

template <class T> void find_batch_gradients(cuda_call *k) {
    bool is_training = integer_at(k, 4);
    bool wants_input = integer_at(k, 5);
    hst_array model = *(wants_input ? result_at(k, 0) : array_at(k, 1));
    if (!walk_over({&model}).is_one_run(0)) {
        for (int64_t dim = model.rank - 1, stride = 1; dim >= 0; stride *= model.sizes[dim--]) {
            model.strides[dim] = stride;
        }
    }
    hst_array gradient = laid_out_like(k, array_at(k, 0), &model);
    hst_array input = laid_out_like(k, array_at(k, 1), &model);
    channels<T> all = channels_of<T>(&input, BATCH_DIMS, array_at(k, 3), array_at(k, 2));
    const two_sums<T> *sums = correlate(k, all, elements_of(&input), elements_of(&gradient));

    auto *table = (factors<T> *)cuda_scratch(k, all.parameters, sizeof(factors<T>));
    T *weight_gradient = (T *)result_at(k, 1)->data;
    T *bias_gradient = (T *)result_at(k, 2)->data;
    for_each(k, all.parameters, [=] __device__(int64_t i) {
        const T *statistics = all.statistics + i * NORM_STATISTIC_COUNT;
        double weight = real_or(all.weight, i, 1);
        double each = weight / all.count;
        weight_gradient[i] = sums[i].second * statistics[NORM_INVERSE_STD];
        bias_gradient[i] = sums[i].first;
        table[i] = is_training ? gradient_factors(statistics, weight,
                                                  {each * sums[i].first, each * sums[i].second})
                               : factors<T>{0, (T)(weight * statistics[NORM_INVERSE_STD]), 0, 0};
    });
    /* With fixed statistics the gradient is only scaled, and the input plays no part. */
    if (wants_input) {
        transform(k, all.layout, table, elements_of(is_training ? &input : &gradient),
                  elements_of(is_training ? &gradient : nullptr), elements_of(result_at(k, 0)));
    }
}

template <class T> void find_group_gradients(cuda_call *k) {
    elements gradient = elements_of(array_at(k, 0));
    elements input = elements_of(array_at(k, 1));
    channels<T> all = channels_of<T>(array_at(k, 1), PLANE_DIMS, array_at(k, 4), array_at(k, 3));
    const two_sums<T> *sums = correlate(k, all, input, gradient);

    /* Each plane's part of the weight's gradient, of the bias's, and of its group's two means. */
    int64_t planes = all.layout.results;
    int64_t groups = planes / all.group_size;
    double *parts = (double *)cuda_scratch(k, 4 * planes + 2 * groups, sizeof(double));
    if (!parts) {
        return;
    }
    double *pooled = parts + 4 * planes;
    for_each(k, planes, [=] __device__(int64_t i) {
        const T *statistics = all.statistics + i / all.group_size * NORM_STATISTIC_COUNT;
        double each = real_or(all.weight, i % all.parameters, 1) / all.count;
        parts[i] = (double)sums[i].second * statistics[NORM_INVERSE_STD];
        parts[planes + i] = sums[i].first;
        parts[2 * planes + i] = each * sums[i].first;
        parts[3 * planes + i] = each * sums[i].second;
    });
    for (int i = 0; i < 2; i++) {
        hst_array examples =
            as_matrix(parts + i * planes, HST_F64, planes / all.parameters, all.parameters);
        cuda_sum(k, &examples, 1u << 0, result_at(k, 1 + i));
    }
    if (!integer_at(k, 5)) {
        return;
    }
    hst_array members = as_matrix(parts + 2 * planes, HST_F64, 2 * groups, all.group_size);
    hst_array means = as_matrix(pooled, HST_F64, 2 * groups, 1);
    cuda_sum(k, &members, 1u << 1, &means);
    auto *table = (factors<T> *)cuda_scratch(k, planes, sizeof(factors<T>));
    for_each(k, planes, [=] __device__(int64_t i) {
        int64_t group = i / all.group_size;
        table[i] = gradient_factors(all.statistics + group * NORM_STATISTIC_COUNT,
                                    real_or(all.weight, i % all.parameters, 1),
                                    {pooled[group], pooled[groups + group]});
    });
    transform(k, all.layout, table, input, gradient, elements_of(result_at(k, 0)));
}

/* Running statistics */

struct blend_job {
    elements running_mean, running_var, statistics, variances;
    int64_t channels;
    double momentum;
    uint64_t *batches; /* or NULL */
};

DEVICE bool stays_finite(int dtype, double x) {
    return isfinite(dtype == HST_F32 ? (double)(float)x : rounded_to(dtype, x));
}

/* One block, since one bad channel bars the whole batch. */
__global__ void blend(blend_job const __grid_constant__ job, const int *halt) {
    auto mean = [&](int64_t i) {
        return job.statistics.load<double>(i * NORM_STATISTIC_COUNT + NORM_MEAN);
    };
    auto take_in = [&](elements running, int64_t i, double value) {
        running.store(i, (1 - job.momentum) * real_or(running, i, 0) + job.momentum * value);
    };
    int is_barred = is_halted(halt);
#pragma unroll 1
    for (int64_t i = threadIdx.x; i < job.channels; i += blockDim.x) {
        is_barred |= !stays_finite(job.running_mean.dtype, mean(i)) ||
                     !stays_finite(job.running_var.dtype, job.variances.load<double>(i));
    }
    if (block_fold(is_barred, adding())) {
        return;
    }
#pragma unroll 1
    for (int64_t i = threadIdx.x; i < job.channels; i += blockDim.x) {
        take_in(job.running_mean, i, mean(i));
        take_in(job.running_var, i, job.variances.load<double>(i));
    }
    if (job.batches && threadIdx.x == 0) {
        ++*job.batches;
    }
}

void batch_norm_update_(cuda_call *k) {
    blend_job job = {elements_of(array_at(k, 0)),
                     elements_of(array_at(k, 1)),
                     elements_of(array_at(k, 2)),
                     elements_of(array_at(k, 3)),
                     element_count(array_at(k, 3)),
                     real_at(k, 4),
                     (uint64_t *)elements_of(array_at(k, 5)).data};
    launch(k, blend, 1, greater(power_of_two_for(job.channels, BLOCK), WARP), job, k->halt);
}

constexpr norm_kernel BATCH_NORM = {0, normalize_batch<float>, normalize_batch<double>};
constexpr norm_kernel GROUP_NORM = {0, normalize_groups<float>, normalize_groups<double>};
constexpr norm_kernel BATCH_GRADIENTS = {1, find_batch_gradients<float>,
                                         find_batch_gradients<double>};
constexpr norm_kernel GROUP_GRADIENTS = {1, find_group_gradients<float>,
                                         find_group_gradients<double>};

} // namespace

const cuda_kernel channel_norms_kernels[] = {
    {"_batch_norm", run_norm, &BATCH_NORM, 1 << 0},
    {"_batch_norm_backward", run_norm, &BATCH_GRADIENTS, 1 << 0 | 1 << 1},
    {"_batch_norm_update_", batch_norm_update_},
    {"_group_norm", run_norm, &GROUP_NORM, 0, true},
    {"_group_norm_backward", run_norm, &GROUP_GRADIENTS},
    {},
};
