/* Average pooling and upsampling. Each is a linear map that treats rows and columns apart, and its
 * gradient is the transpose. One launch lists the terms of each axis, and a second sums them. */
#include "formulas/pooling.h"
#include "formulas/upsampling.h"
#include "pixels.cuh"

namespace {

/* The inputs that one output sums. */
struct terms {
    int64_t first, last;
    double first_weight, later_weight;
};

/* The outputs that may have one input among their terms. */
struct readers {
    int64_t first, last;
};

struct axis_map {
    bool is_pooled;
    int64_t inputs, outputs;
    int64_t step; /* between the terms of an output */
    sampled_axis samples;
    pool_axis windows;
    bool counts_padding;
    int64_t divisor; /* 0 for each window's own length */

    DEVICE terms terms_of(int64_t output) const {
        if (!is_pooled) {
            sample_place place = sample_place_at(samples, output);
            return {place.below, place.below + (place.fraction > 0), 1 - place.fraction,
                    place.fraction};
        }
        pool_span span = pool_span_at(windows, output);
        double weight =
            1 / (double)(divisor != 0 ? divisor : pool_span_length(windows, span, counts_padding));
        return {span.start + span.first * step, span.start + (span.end - 1) * step, weight, weight};
    }

    /* With no gaps between the terms, neither end of them ever moves back from one output to the
     * next. This counts the outputs whose first or last term is below `input`. */
    DEVICE int64_t outputs_below(int64_t input, bool by_last) const {
        int64_t low = 0;
        for (int64_t high = outputs; low < high;) {
            int64_t middle = (low + high) / 2;
            terms own = terms_of(middle);
            bool is_below = (by_last ? own.last : own.first) < input;
            (is_below ? low : high) = middle + is_below;
        }
        return low;
    }

    DEVICE readers readers_of(int64_t input) const {
        return step > 1 ? readers{0, outputs - 1}
                        : readers{outputs_below(input, true), outputs_below(input + 1, false) - 1};
    }
};

struct axis_table {
    terms *of_outputs;
    readers *of_inputs; /* for the transpose alone */
    int64_t step;

    /* What one element of the result reads: from `first` to `last`, by stride(). */
    DEVICE readers sources(int64_t own) const {
        return of_inputs ? of_inputs[own] : readers{of_outputs[own].first, of_outputs[own].last};
    }

    DEVICE int64_t stride() const {
        return of_inputs ? 1 : step;
    }

    /* 0 if the two are not joined. */
    template <class T> DEVICE T weight(int64_t own, int64_t source) const {
        const terms &joined = of_outputs[of_inputs ? source : own];
        int64_t distance = (of_inputs ? own : source) - joined.first;
        if (step > 1 &&
            (distance < 0 || distance > joined.last - joined.first || distance % step)) {
            return 0;
        }
        return (T)(distance == 0 ? joined.first_weight : joined.later_weight);
    }
};

struct plane_map {
    axis_map axes[2];
    axis_table tables[2];
};

void list_terms(cuda_call *k, plane_map *map, bool is_transposed) {
    int64_t longest = 0;
    for (int dim = 0; dim < 2; dim++) {
        const axis_map &axis = map->axes[dim];
        map->tables[dim] = {
            (terms *)cuda_scratch(k, axis.outputs, sizeof(terms)),
            (readers *)cuda_scratch(k, is_transposed ? axis.inputs : 0, sizeof(readers)),
            axis.step};
        longest = greater(longest, greater(axis.outputs, is_transposed ? axis.inputs : 0));
    }
    const plane_map whole = *map;
    for_each(k, 2 * longest, [=] __device__(int64_t i) {
        const axis_map &axis = whole.axes[i / longest];
        const axis_table &table = whole.tables[i / longest];
        i %= longest;
        if (i < axis.outputs) {
            table.of_outputs[i] = axis.terms_of(i);
        }
        if (table.of_inputs && i < axis.inputs) {
            table.of_inputs[i] = axis.readers_of(i);
        }
    });
}

/* A sum starts at -0, so that a lone term of weight 1 is copied exactly. */
template <class T, int N>
void sum_terms(cuda_call *k, pixels all, axis_table y, axis_table x, planes from, elements to) {
    for_each(k, all.threads(), [=] __device__(int64_t thread) {
        pixel own = all(thread);
        readers rows = y.sources(own.y);
        readers columns = x.sources(own.x);
        element_run<T, N> sums;
#pragma unroll
        for (T &sum : sums.at) {
            sum = rows.first <= rows.last && columns.first <= columns.last ? -(T)0 : (T)0;
        }
        for (int64_t i = rows.first + own.row_lane * y.stride(); i <= rows.last;
             i += all.row_lanes * y.stride()) {
            T row_weight = y.weight<T>(own.y, i);
            for (int64_t j = columns.first + own.column_lane * x.stride(); j <= columns.last;
                 j += all.column_lanes * x.stride()) {
                T weight = row_weight * x.weight<T>(own.x, j);
                auto values = load_run<T, N>(from.data, from.offset(own.planes[0], i, j));
#pragma unroll
                for (int c = 0; c < N; c++) {
                    sums.at[c] = weight == 0 ? sums.at[c] : fma(weight, values.at[c], sums.at[c]);
                }
            }
        }
        if (N == 1 && all.has_teams()) {
            sums.at[0] = warp_fold(sums.at[0], adding());
        }
        if (own.is_leader()) {
            store_run(to, own.in_result, sums);
        }
    });
}

/* A signal is an image of one row. */
hst_array as_images(hst_array array) {
    if (array.rank == 3) {
        array.rank = 4;
        array.sizes[3] = std::exchange(array.sizes[2], 1);
        array.strides[3] = std::exchange(array.strides[2], 0);
    }
    return array;
}

/* From the first argument to the result. */
void resample(cuda_call *k, plane_map map, bool is_transposed) {
    hst_array source = as_images(*array_at(k, 0));
    hst_array result = as_images(*result_at(k, 0));
    if (element_count(&result) == 0) {
        return;
    }
    list_terms(k, &map, is_transposed);
    int64_t reads[2];
    for (int dim = 0; dim < 2; dim++) {
        const axis_map &axis = map.axes[dim];
        int64_t each = axis.is_pooled ? axis.windows.taps : 1;
        reads[dim] = is_transposed ? pieces_in(each * axis.outputs, axis.inputs) : each;
    }
    bool has_packs = fits_f32(source.dtype) && has_channel_packs(source) &&
                     has_channel_packs(result) && reads[0] * reads[1] < LARGE_WINDOW;
    pixels all = pixels_of(result, source, source, has_packs ? PACK : 1, reads[0], reads[1]);
    (source.dtype == HST_F64 ? sum_terms<double, 1>
     : has_packs             ? sum_terms<float, PACK>
                 : sum_terms<float, 1>)(k, all, map.tables[0], map.tables[1], planes_of(source),
                                        elements_of(&result));
}

plane_map between(const cuda_call *k, bool is_backward) {
    hst_array input = as_images(is_backward ? *result_at(k, 0) : *array_at(k, 0));
    hst_array output = as_images(is_backward ? *array_at(k, 0) : *result_at(k, 0));
    return {
        {{false, input.sizes[2], output.sizes[2], 1}, {false, input.sizes[3], output.sizes[3], 1}}};
}

/* The divisor that is given goes with the rows. */
template <bool is_backward> void average(cuda_call *k) {
    plane_map map = between(k, is_backward);
    int64_t divisor = integer_at(k, 4);
    for (int dim = 0; dim < 2; dim++) {
        axis_map &axis = map.axes[dim];
        axis.is_pooled = true;
        axis.windows =
            pool_axis_in(integers_at(k, 2), count_at(k, 2), dim, axis.inputs, axis.outputs);
        axis.step = axis.windows.dilation;
        axis.counts_padding = integer_at(k, 3);
        axis.divisor = dim == 0 ? divisor : divisor != 0;
    }
    resample(k, map, is_backward);
}

/* The last arguments are a scale for each dimension, after align_corners if there is that. */
template <bool is_backward, bool is_linear> void upsample(cuda_call *k) {
    plane_map map = between(k, is_backward);
    int end = (int)k->call->argument_count;
    sampling method = !is_linear               ? SAMPLING_NEAREST
                      : integer_at(k, end - 3) ? SAMPLING_LINEAR_ALIGNED
                                               : SAMPLING_LINEAR;
    for (int dim = 0; dim < 2; dim++) {
        axis_map &axis = map.axes[dim];
        bool has_scale = (dim == 1 || array_at(k, 0)->rank == 4) && is_given(k, end - 2 + dim);
        axis.samples = {method, axis.inputs, axis.outputs,
                        has_scale ? real_at(k, end - 2 + dim) : 0};
    }
    resample(k, map, is_backward);
}

} // namespace

const cuda_kernel resampling_kernels[] = {
    {"_avg_pool", average<false>, nullptr, 0b1},
    {"_avg_pool_backward", average<true>, nullptr, 0b1},
    {"upsample_nearest1d", upsample<false, false>, nullptr, 0b1, true},
    {"upsample_nearest1d_backward", upsample<true, false>, nullptr, 0b1},
    {"upsample_nearest2d", upsample<false, false>, nullptr, 0b1, true},
    {"upsample_nearest2d_backward", upsample<true, false>, nullptr, 0b1},
    {"upsample_bilinear2d", upsample<false, true>, nullptr, 0b1, true},
    {"upsample_bilinear2d_backward", upsample<true, true>, nullptr, 0b1},
    {},
};
