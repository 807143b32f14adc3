/* Max pooling, which notes the tap that won each window, and the ops that follow those choices. */
#include "formulas/pooling.h"
#include "pixels.cuh"

namespace {

struct windows {
    pool_axis y, x;
};

windows windows_at(const cuda_call *k, int index, const int64_t *large, const hst_array &small) {
    const int64_t *window = integers_at(k, index);
    return {pool_axis_in(window, count_at(k, index), 0, large[0], small.sizes[2]),
            pool_axis_in(window, count_at(k, index), 1, large[1], small.sizes[3])};
}

/* The choices of a pack of channels move as one word. */
bool has_choice_packs(const hst_array &choices) {
    int64_t offsets = (int64_t)(uintptr_t)choices.data | choices.strides[0] | choices.strides[2] |
                      choices.strides[3];
    return choices.dtype == HST_U8 && has_channel_packs(choices) && offsets % PACK == 0;
}

template <int N> DEVICE element_run<int, N> load_choices(elements from, int64_t i) {
    element_run<int, N> choices;
    if constexpr (N == 1) {
        choices.at[0] = (int)from.load<int64_t>(i);
    } else {
        uint64_t bytes = *(const uint64_t *)((const uint8_t *)from.data + i);
#pragma unroll
        for (int j = 0; j < N; j++) {
            choices.at[j] = (uint8_t)(bytes >> 8 * j);
        }
    }
    return choices;
}

template <class T> struct candidate {
    T value;
    int tap;
};

/* As in a scan of the taps in order: the last NaN, or else the first of the largest. */
struct taking_winner {
    template <class T> DEVICE candidate<T> operator()(candidate<T> a, candidate<T> b) const {
        bool is_a_earlier = a.tap < b.tap;
        candidate<T> earlier = is_a_earlier ? a : b;
        candidate<T> later = is_a_earlier ? b : a;
        return beats(later.value, earlier) ? later : earlier;
    }

    template <class T> DEVICE static bool beats(T value, candidate<T> best) {
        return best.tap == NO_CHOICE || value > best.value || value != value;
    }
};

template <class T, int N> void find_largest(cuda_call *k, windows w) {
    const hst_array &input = *array_at(k, 0);
    pixels all = pixels_of(*result_at(k, 0), input, *result_at(k, 1), N, w.y.taps, w.x.taps);
    planes from = planes_of(input);
    elements to = elements_of(result_at(k, 0));
    elements choices = elements_of(result_at(k, 1));
    T nothing = convert<T>(-(double)INFINITY);
    for_each(k, all.threads(), [=] __device__(int64_t thread) {
        pixel own = all(thread);
        pool_span y = pool_span_at(w.y, own.y);
        pool_span x = pool_span_at(w.x, own.x);
        candidate<T> best[N];
#pragma unroll
        for (int c = 0; c < N; c++) {
            best[c] = {nothing, NO_CHOICE};
        }
        for (int64_t i = y.first + own.row_lane; i < y.end; i += all.row_lanes) {
            for (int64_t j = x.first + own.column_lane; j < x.end; j += all.column_lanes) {
                auto values =
                    load_run<T, N>(from.data, from.offset(own.planes[0], y.start + i * w.y.dilation,
                                                          x.start + j * w.x.dilation));
#pragma unroll
                for (int c = 0; c < N; c++) {
                    if (taking_winner::beats(values.at[c], best[c])) {
                        best[c] = {values.at[c], (int)(i * w.x.taps + j)};
                    }
                }
            }
        }
        if (N == 1 && all.has_teams()) {
            best[0] = warp_fold(best[0], taking_winner());
        }
        element_run<T, N> largest;
        uint64_t bytes = 0;
#pragma unroll
        for (int c = 0; c < N; c++) {
            largest.at[c] = best[c].value;
            bytes |= (uint64_t)(uint8_t)best[c].tap << 8 * c;
        }
        if (N > 1) {
            *(uint64_t *)((uint8_t *)choices.data + own.in_result) = bytes;
        } else if (own.is_leader()) {
            choices.store(own.in_result, (int64_t)best[0].tap);
        }
        if (own.is_leader()) {
            store_run(to, own.in_result, largest);
        }
    });
}

/* Both results have one layout. */
void max_pool(cuda_call *k) {
    const hst_array &input = *array_at(k, 0);
    windows w = windows_at(k, 2, input.sizes + 2, *result_at(k, 0));
    bool has_packs = has_channel_packs(input) && has_choice_packs(*result_at(k, 1)) &&
                     w.y.taps * w.x.taps < LARGE_WINDOW;
    (!is_float(input.dtype)   ? find_largest<int64_t, 1>
     : input.dtype == HST_F64 ? find_largest<double, 1>
     : has_packs              ? find_largest<float, PACK>
                              : find_largest<float, 1>)(k, w);
}

struct position_range {
    int64_t first, end;
};

/* The windows whose ends lie on either side of an element. */
DEVICE position_range windows_over(const pool_axis &axis, int64_t element) {
    if (axis.is_adaptive) {
        return {element * axis.positions / axis.length,
                pieces_in((element + 1) * axis.positions, axis.length)};
    }
    int64_t padded = element + axis.padding;
    return {pieces_in(greater<int64_t>(padded - (axis.taps - 1) * axis.dilation, 0), axis.stride),
            lesser(padded / axis.stride + 1, axis.positions)};
}

/* The tap of such a window that reads the element, or NO_CHOICE if it falls between two. */
DEVICE int tap_of(const pool_axis &axis, int64_t position, int64_t element) {
    int64_t distance = element - pool_span_at(axis, position).start;
    return axis.dilation == 1              ? (int)distance
           : distance % axis.dilation == 0 ? (int)(distance / axis.dilation)
                                           : NO_CHOICE;
}

/* Each element gathers from the windows that chose it, so no two threads add to one sum. */
template <class T, int N> void spread_gradient(cuda_call *k, windows w) {
    pixels all = pixels_of(*result_at(k, 0), *array_at(k, 0), *array_at(k, 1), N);
    planes gradient = planes_of(*array_at(k, 0));
    planes choices = planes_of(*array_at(k, 1));
    elements to = elements_of(result_at(k, 0));
    for_each(k, all.threads(), [=] __device__(int64_t thread) {
        pixel own = all(thread);
        position_range rows = windows_over(w.y, own.y);
        position_range columns = windows_over(w.x, own.x);
        element_run<T, N> sums = {};
        for (int64_t y = rows.first; y < rows.end; y++) {
            int i = tap_of(w.y, y, own.y);
            for (int64_t x = columns.first; x < columns.end && i != NO_CHOICE; x++) {
                int j = tap_of(w.x, x, own.x);
                int tap = i * (int)w.x.taps + j;
                auto chosen = load_choices<N>(choices.data, choices.offset(own.planes[1], y, x));
                auto values = load_run<T, N>(gradient.data, gradient.offset(own.planes[0], y, x));
#pragma unroll
                for (int c = 0; c < N; c++) {
                    sums.at[c] += j != NO_CHOICE && chosen.at[c] == tap ? values.at[c] : 0;
                }
            }
        }
        store_run(to, own.in_result, sums);
    });
}

void max_pool_backward(cuda_call *k) {
    const hst_array &gradient = *array_at(k, 0);
    const hst_array &result = *result_at(k, 0);
    bool has_packs = has_channel_packs(gradient) && has_channel_packs(result) &&
                     has_choice_packs(*array_at(k, 1));
    (gradient.dtype == HST_F64 ? spread_gradient<double, 1>
     : has_packs               ? spread_gradient<float, PACK>
                 : spread_gradient<float, 1>)(k, windows_at(k, 3, result.sizes + 2, gradient));
}

/* Gives the chosen elements of `input`, or if it has no data their indices in a plane. */
void follow(cuda_call *k, const hst_array &input, const hst_array &taps, windows w) {
    pixels all = pixels_of(*result_at(k, 0), input, taps, 1);
    planes from = planes_of(input);
    planes choices = planes_of(taps);
    elements to = elements_of(result_at(k, 0));
    for_each(k, all.threads(), [=] __device__(int64_t thread) {
        pixel own = all(thread);
        int tap = load_choices<1>(choices.data, choices.offset(own.planes[1], own.y, own.x)).at[0];
        int64_t y = pool_span_at(w.y, own.y).start + tap / w.x.taps * w.y.dilation;
        int64_t x = pool_span_at(w.x, own.x).start + tap % w.x.taps * w.x.dilation;
        bool is_inside = tap >= 0 && tap < w.y.taps * w.x.taps && y >= 0 && y < w.y.length &&
                         x >= 0 && x < w.x.length;
        int64_t at = is_inside ? from.offset(own.planes[0], y, x) : 0;
        if (!from.data.data) {
            to.store(own.in_result, is_inside ? y * w.x.length + x : -1);
        } else if (is_float(to.dtype)) {
            to.store(own.in_result, is_inside ? from.data.load<double>(at) : 0);
        } else {
            to.store(own.in_result, is_inside ? from.data.load<int64_t>(at) : 0);
        }
    });
}

void max_pool_gather(cuda_call *k) {
    const hst_array &input = *array_at(k, 0);
    follow(k, input, *array_at(k, 1), windows_at(k, 2, input.sizes + 2, *array_at(k, 1)));
}

void max_pool_indices(cuda_call *k) {
    follow(k, hst_array{}, *array_at(k, 0), windows_at(k, 2, integers_at(k, 1), *array_at(k, 0)));
}

} // namespace

const cuda_kernel max_pool_kernels[] = {
    {"_max_pool", max_pool, nullptr, 0b1},
    {"_max_pool_backward", max_pool_backward, nullptr, 0b11},
    {"_max_pool_gather", max_pool_gather, nullptr, 0b11},
    {"_max_pool_indices", max_pool_indices, nullptr, 0b1},
    {},
};
