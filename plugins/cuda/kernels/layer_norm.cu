/* Layer norm and RMS norm, with the formulas of src/cpu/kernels/layer_norm.c. */
#include "dispatch/conventions.h"
#include "lines.cuh"
#include "norms.cuh"
#include "teams.cuh"

namespace {

template <class T> struct rows_job {
    teams team;
    int64_t rows, width;
    bool centers;
    elements input, weight;
    elements result; /* the output, or the input's gradient, which may be unwanted */
    T *statistics;

    elements bias; /* forward */
    T eps;

    elements gradient; /* backward */
    strip<T> *sums;    /* [teams, 2, strips], for the weight and the bias */

    /* Whether a member has at most one strip of a row, which it can keep from pass to pass. */
    DEVICE bool is_held() const {
        return width <= team.size * STRIP<T>;
    }

    /* Calls `visit(in_input, in_parameters)` with the places of each of the member's strips. */
    template <class Visit> DEVICE void for_each(int64_t row, Visit visit) const {
        int64_t end = row < rows ? width : 0;
#pragma unroll 1
        for (int64_t i = team.member() * STRIP<T>; i < end; i += team.size * STRIP<T>) {
            visit(place_at<T>(row * width + i, end - i), place_at<T>(i, end - i));
        }
    }
};

template <class T>
__global__ void __launch_bounds__(MOST_IN_A_TEAM)
    normalize_rows(rows_job<T> const __grid_constant__ job) {
    int64_t row = job.team.number();
    strip<T> x = {};
    T mean = 0;
    if (job.centers) {
        job.for_each(row, [&](place at, place) {
            x = load_strip<T>(job.input, at);
            for (T each : x.at) {
                mean += each;
            }
        });
        mean = job.team.fold(mean, adding()) / (T)job.width;
    }

    two_sums<T> sums = {0, 0};
    job.for_each(row, [&](place at, place) {
        x = job.centers && job.is_held() ? x : load_strip<T>(job.input, at);
        for (T each : padded(x, at.count, mean).at) {
            sums = {sums.first + (each - mean), fma(each - mean, each - mean, sums.second)};
        }
    });
    sums = job.team.fold(sums, adding());
    /* What rounding took from the first mean, so that equal elements come out as exactly 0. */
    T drift = job.centers ? sums.first / (T)job.width : 0;
    T variance = sums.second / (T)job.width - drift * drift;
    T scale = 1 / sqrt((variance < 0 ? 0 : variance) + job.eps);
    mean += drift;
    if (job.team.member() == 0 && row < job.rows) {
        job.statistics[row * NORM_STATISTIC_COUNT + NORM_MEAN] = mean;
        job.statistics[row * NORM_STATISTIC_COUNT + NORM_INVERSE_STD] = scale;
    }

    job.for_each(row, [&](place at, place column) {
        strip<T> y = job.is_held() ? x : load_strip<T>(job.input, at);
        strip<T> weight = load_strip_or<T>(job.weight, column, 1);
        strip<T> bias = load_strip_or<T>(job.bias, column, 0);
        for (int j = 0; j < STRIP<T>; j++) {
            y.at[j] = fma((y.at[j] - mean) * scale, weight.at[j], bias.at[j]);
        }
        store_strip(job.result, at, y);
    });
}

template <class T, bool CENTERS> void normalize(cuda_call *k) {
    const hst_array *input = array_at(k, 0);
    rows_job<T> job = {};
    job.rows = result_at(k, 1)->sizes[0];
    job.width = element_count(input) / job.rows;
    job.team = teams_of(job.rows, pieces_in(job.width, STRIP<T>));
    job.centers = CENTERS;
    job.input = elements_of(input);
    job.weight = elements_of(array_at(k, 2));
    job.bias = elements_of(CENTERS ? array_at(k, 3) : nullptr);
    job.eps = (T)real_at(k, CENTERS ? 4 : 3);
    job.result = elements_of(result_at(k, 0));
    job.statistics = (T *)result_at(k, 1)->data;
    launch(k, normalize_rows<T>, job.team.blocks(), job.team.threads(), job);
}

/* A team takes many rows, and sums the parameters' gradients over them as it goes: in registers if
 * rows are held, and otherwise in its own part of `sums`. */
template <class T>
__global__ void __launch_bounds__(MOST_IN_A_TEAM)
    row_gradients(rows_job<T> const __grid_constant__ job) {
    int64_t strips = pieces_in(job.width, STRIP<T>);
    int64_t team = job.team.number();
    strip<T> *own_sums = job.sums + team * 2 * strips;
    strip<T> weight_sum = {}, bias_sum = {}, normal = {}, g = {}, h = {};

#pragma unroll 1
    for (int64_t first = 0; first < job.rows; first += job.team.count) {
        int64_t row = team < job.team.count ? first + team : job.rows;
        const T *statistics = job.statistics + lesser(row, job.rows - 1) * NORM_STATISTIC_COUNT;
        T mean = statistics[NORM_MEAN];
        T scale = statistics[NORM_INVERSE_STD];
        auto load = [&](place at, place column) {
            fetched_pair<T> read = {fetch<T>(job.input, at), fetch<T>(job.gradient, at)};
            h = load_strip_or<T>(job.weight, column, 1);
            normal = unpack(job.input, read.first);
            g = unpack(job.gradient, read.second);
            for (int j = 0; j < STRIP<T>; j++) {
                normal.at[j] = (normal.at[j] - mean) * scale;
                h.at[j] *= g.at[j];
            }
            normal = padded<T>(normal, at.count, 0);
        };

        two_sums<T> sums = {0, 0};
        job.for_each(row, [&](place at, place column) {
            load(at, column);
            strip<T> *kept = own_sums + column.offset / STRIP<T>;
            if (!job.is_held()) {
                weight_sum = first > 0 ? kept[0] : strip<T>{};
                bias_sum = first > 0 ? kept[strips] : strip<T>{};
            }
            for (int j = 0; j < STRIP<T>; j++) {
                sums = {sums.first + h.at[j], fma(h.at[j], normal.at[j], sums.second)};
                weight_sum.at[j] = fma(g.at[j], normal.at[j], weight_sum.at[j]);
                bias_sum.at[j] += g.at[j];
            }
            if (!job.is_held() || row + job.team.count >= job.rows) {
                kept[0] = weight_sum;
                kept[strips] = bias_sum;
            }
        });
        if (!job.result.data) {
            continue;
        }
        sums = job.team.fold(sums, adding());
        T offset = job.centers ? sums.first / (T)job.width : 0;
        T slope = sums.second / (T)job.width;
        job.for_each(row, [&](place at, place column) {
            if (!job.is_held()) {
                load(at, column);
            }
            for (int j = 0; j < STRIP<T>; j++) {
                h.at[j] = (h.at[j] - offset - normal.at[j] * slope) * scale;
            }
            store_strip(job.result, at, h);
        });
    }
}

template <class T> void sum_over_teams(cuda_call *k, const rows_job<T> &job) {
    int64_t width = job.width;
    int64_t stride = pieces_in(width, STRIP<T>) * STRIP<T>;
    hst_array sums = as_matrix(job.sums, result_at(k, 1)->dtype, job.team.count, 2 * stride);
    const strip<T> *strips = job.sums;
    T *weight_gradient = (T *)result_at(k, 1)->data;
    T *bias_gradient = (T *)result_at(k, 2)->data;
    fold_lines<STRIP<T>>(
        k, strips_of<T>(&sums, 1u << 0), T(0),
        [=] __device__(const bundle &own) {
            strip<T> totals = {};
            in_batches<2 * BATCH<T>>(
                own.steps,
                [&](int64_t team) { return strips[(own.start + team * 2 * stride) / STRIP<T>]; },
                [&](const strip<T> &x) {
                    for (int j = 0; j < STRIP<T>; j++) {
                        totals.at[j] += x.at[j];
                    }
                });
            return totals;
        },
        adding(),
        [=] __device__(int64_t i, T total) {
            int64_t column = i < stride ? i : i - stride;
            if (column < width) {
                (i < stride ? weight_gradient : bias_gradient)[column] = total;
            }
        });
}

template <class T> void find_row_gradients(cuda_call *k) {
    /* What a processor's registers hold of this kernel. More teams would only add to `sums`. */
    constexpr int RESIDENT_THREADS = 768;
    rows_job<T> job = {};
    job.rows = array_at(k, 4)->sizes[0];
    job.width = element_count(result_at(k, 1));
    int64_t strips = pieces_in(job.width, STRIP<T>);
    int64_t resident = RESIDENT_THREADS / teams_of(job.rows, strips).size * k->gpu->processors;
    job.team = teams_of(lesser(job.rows, resident), strips);
    job.centers = integer_at(k, 5);
    job.gradient = elements_of(array_at(k, 0));
    job.input = elements_of(array_at(k, 1));
    job.weight = elements_of(array_at(k, 3));
    job.statistics = (T *)array_at(k, 4)->data;
    job.result = elements_of(integer_at(k, 6) ? result_at(k, 0) : nullptr);
    job.sums = (strip<T> *)cuda_scratch(k, job.team.count * 2 * strips, sizeof *job.sums);
    launch(k, row_gradients<T>, job.team.blocks(), job.team.threads(), job);
    sum_over_teams(k, job);
}

constexpr norm_kernel LAYER_NORM = {0, normalize<float, true>, normalize<double, true>};
constexpr norm_kernel RMS_NORM = {0, normalize<float, false>, normalize<double, false>};
constexpr norm_kernel GRADIENTS = {1, find_row_gradients<float>, find_row_gradients<double>};

} // namespace

const cuda_kernel layer_norm_kernels[] = {
    {"_layer_norm", run_norm, &LAYER_NORM, 0, true},
    {"_rms_norm", run_norm, &RMS_NORM, 0, true},
    {"_layer_norm_backward", run_norm, &GRADIENTS},
    {},
};
