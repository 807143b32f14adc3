/* Convolution and its two gradients. Where cuDNN does not serve, each is a tiled product of an
 * image, read through its windows, and of a factor that has one column for each channel of the
 * result:
 *
 *                rows              summed over       image     factor
 *     output     output's pixels   taps              input     weight
 *     input      input's pixels    taps              output    weight
 *     weight     taps              output's pixels   input     output
 */
#include "../dnn/routes.h"
#include "tiles.cuh"
#include "walk.cuh"

#include <numeric>

namespace {

enum {
    OTHER, /* the image of a pixel, or the channel of a tap */
    Y,
    X,
    DIGITS,
};

/* What a row or a step of the sum adds to the image's coordinates and offset, and to the offset in
 * the result or in the factor. */
struct place {
    int64_t y, x, in_image, in_array;
};

/* The pixels or the taps, counted through. */
struct sweep {
    bool is_other_fastest;
    int64_t sizes[DIGITS];
    int64_t moves[DIGITS];   /* the image's stride for OTHER, and else its coordinate's step */
    int64_t strides[DIGITS]; /* in the array */

    ANYWHERE int64_t count() const {
        return sizes[OTHER] * sizes[Y] * sizes[X];
    }

    DEVICE place operator()(int64_t index) const {
        int64_t other = is_other_fastest ? take_digit(index, sizes[OTHER]) : 0;
        int64_t x = take_digit(index, sizes[X]);
        int64_t y = take_digit(index, sizes[Y]);
        other += index;
        return {y * moves[Y], x * moves[X], other * moves[OTHER],
                other * strides[OTHER] + y * strides[Y] + x * strides[X]};
    }
};

/* The factor or the result. */
struct columned {
    elements data;
    int64_t start, group_stride, column_stride;

    DEVICE int64_t offset(int64_t group, int64_t column) const {
        return start + group * group_stride + column * column_stride;
    }
};

struct correlation {
    sweep rows, steps;
    int64_t groups, columns; /* in each group */
    elements image;
    int64_t image_group_stride, origin[2], plane[2], plane_strides[2];
    bool image_runs_along_steps;
    columned factor, result;
    elements bias;
    int compute;

    template <class T> DEVICE T image_at(int64_t group, place row, place step) const {
        int64_t y = origin[0] + row.y + step.y;
        int64_t x = origin[1] + row.x + step.x;
        if (y < 0 || y >= plane[0] || x < 0 || x >= plane[1]) {
            return 0;
        }
        return operand<T>(image, group * image_group_stride + row.in_image + step.in_image +
                                     y * plane_strides[0] + x * plane_strides[1]);
    }

    template <class T> DEVICE T operand(elements from, int64_t i) const {
        T x = from.load_real<T>(i);
        return from.dtype == compute ? x : rounded_to(compute, x);
    }

    template <class T> DEVICE void finish(int64_t group, place row, int64_t column, T sum) const {
        sum += bias.data ? operand<T>(bias, group * columns + column) : 0;
        result.data.store_real(result.offset(group, column) + row.in_array, sum);
    }
};

/* Neighbouring threads read along whichever of the two directions lies closer in memory. */
template <class T, class Read>
DEVICE void fill_panel(panel<T> &to, int steps, int places, bool runs_along_steps, Read read) {
    int fast = (int)threadIdx.x % SIDE<T>;
    int slow_count = runs_along_steps ? places : steps;
    if (fast < (runs_along_steps ? steps : places)) {
        for (int slow = (int)threadIdx.x / SIDE<T>; slow < slow_count; slow += BLOCK / SIDE<T>) {
            int step = runs_along_steps ? fast : slow;
            int along = runs_along_steps ? slow : fast;
            to.at(step, along) = read(step, along);
        }
    }
}

/* With `partials`, [part, group, row, column], a block sums only `length` steps. */
template <class T>
__global__ void __launch_bounds__(BLOCK, 2)
    correlate_tiles(correlation const __grid_constant__ c, int64_t length, T *partials) {
    __shared__ factors<T> shared;
    __shared__ place row_places[SIDE<T>], step_places[SIDE<T>];
    int64_t part = blockIdx.x;
    int64_t first_column = take_digit(part, pieces_in(c.columns, SIDE<T>)) * SIDE<T>;
    int64_t first_row = take_digit(part, pieces_in(c.rows.count(), SIDE<T>)) * SIDE<T>;
    int64_t group = take_digit(part, c.groups);
    int rows = tile_extent<T>(first_row, c.rows.count());
    int columns = tile_extent<T>(first_column, c.columns);
    int thread = (int)threadIdx.x;
    if (thread < rows) {
        row_places[thread] = c.rows(first_row + thread);
    }

    square<T> sums = {};
    int64_t first = part * length;
    int64_t end = lesser(first + length, c.steps.count());
    do {
        int steps = tile_extent<T>(first, end);
        if (thread < steps) {
            step_places[thread] = c.steps(first + thread);
        }
        __syncthreads(); /* the places are written */
        fill_panel(shared.rows, steps, rows, c.image_runs_along_steps, [&](int step, int row) {
            return c.image_at<T>(group, row_places[row], step_places[step]);
        });
        fill_panel(shared.columns, steps, columns, c.factor.column_stride != 1,
                   [&](int step, int column) {
                       int64_t offset = c.factor.offset(group, first_column + column);
                       return c.operand<T>(c.factor.data, offset + step_places[step].in_array);
                   });
        add_product(sums, shared, rows, columns, steps);
        first += SIDE<T>;
    } while (first < end);

    int64_t rows_before = (part * c.groups + group) * c.rows.count() + first_row;
    for_own_elements(sums, rows, columns, [&](int row, int column, T sum) {
        if (partials) {
            partials[(rows_before + row) * c.columns + first_column + column] = sum;
        } else {
            c.finish(group, row_places[row], first_column + column, sum);
        }
    });
}

template <class T> void correlate(cuda_call *k, const correlation &c) {
    int64_t tiles = c.groups * pieces_in(c.rows.count(), SIDE<T>) * pieces_in(c.columns, SIDE<T>);
    int64_t length = part_length<T>(k, tiles, c.steps.count());
    int64_t parts = greater<int64_t>(pieces_in(c.steps.count(), length), 1);
    int64_t count = parts > 1 ? c.groups * c.rows.count() * c.columns : 0;
    T *partials = (T *)cuda_scratch(k, parts * count, sizeof(T));
    launch(k, correlate_tiles<T>, parts * tiles, BLOCK, c, length, partials);
    for_each(k, count, [=] __device__(int64_t i) {
        T sum = 0;
        for (int64_t part = 0; part < parts; part++) {
            sum += partials[part * count + i];
        }
        int64_t column = take_digit(i, c.columns);
        int64_t row = take_digit(i, c.rows.count());
        c.finish(i, c.rows(row), column, sum);
    });
}

sweep pixels_of(const hst_array &array, const hst_array &image, const int64_t *stride) {
    return {false,
            {array.sizes[0], array.sizes[2], array.sizes[3]},
            {image.strides[0], stride[0], stride[1]},
            {array.strides[0], array.strides[2], array.strides[3]}};
}

/* The channels of one group lie along dimension `dim` of the weight. */
sweep taps_of(const convolution &v, int dim, const hst_array &image) {
    const hst_array &weight = v.arrays[CONVOLUTION_WEIGHT];
    return {true,
            {image.sizes[1] / v.groups, weight.sizes[2], weight.sizes[3]},
            {image.strides[1], v.dilation[0], v.dilation[1]},
            {weight.strides[dim], weight.strides[2], weight.strides[3]}};
}

columned columns_of(const convolution &v, convolution_part part, int dim) {
    const hst_array &array = v.arrays[part];
    int grouped = part == CONVOLUTION_WEIGHT ? 0 : 1;
    return {elements_of(&array), 0, array.sizes[grouped] / v.groups * array.strides[grouped],
            array.strides[dim]};
}

correlation describe(const convolution &v, int compute) {
    const hst_array &input = v.arrays[CONVOLUTION_INPUT];
    const hst_array &output = v.arrays[CONVOLUTION_OUTPUT];
    bool is_transposed = v.unknown == CONVOLUTION_INPUT;
    const hst_array &image = is_transposed ? output : input;
    const hst_array &placed = is_transposed ? input : output;
    correlation c = {
        pixels_of(placed, image, v.stride),
        taps_of(v, is_transposed ? 0 : 1, image),
        v.groups,
        placed.sizes[1] / v.groups,
        elements_of(&image),
        image.sizes[1] / v.groups * image.strides[1],
        {-v.padding[0], -v.padding[1]},
        {image.sizes[2], image.sizes[3]},
        {image.strides[2], image.strides[3]},
        (image.strides[1] < image.strides[3]) != (v.unknown == CONVOLUTION_WEIGHT),
        columns_of(v, CONVOLUTION_WEIGHT, is_transposed ? 1 : 0),
        columns_of(v, is_transposed ? CONVOLUTION_INPUT : CONVOLUTION_OUTPUT, 1),
        elements_of(v.bias.rank ? &v.bias : nullptr),
        compute,
    };
    if (v.unknown == CONVOLUTION_WEIGHT) {
        std::swap(c.rows, c.steps);
        std::swap(c.factor, c.result);
    }
    return c;
}

/* Of the input's rows or columns, those that are `phase` past a multiple of the stride meet the
 * same taps. Their gradient is a correlation of stride 1 that runs backward over those taps alone.
 */
void narrow_to_phase(correlation *c, const convolution &v, int dim, int64_t phase) {
    int digit = Y + dim;
    int64_t stride = v.stride[dim];
    c->result.start += phase * c->rows.strides[digit];
    c->rows.sizes[digit] = pieces_in(c->rows.sizes[digit] - phase, stride);
    c->rows.strides[digit] *= stride;
    c->rows.moves[digit] = 1;

    int64_t taps = c->steps.sizes[digit];
    int64_t distance = phase + v.padding[dim];
    int64_t first = 0;
    while (first < taps && (distance - first * v.dilation[dim]) % stride != 0) {
        first++;
    }
    int64_t period = stride / std::gcd(stride, v.dilation[dim]);
    c->origin[dim] = (distance - first * v.dilation[dim]) / stride;
    c->factor.start += first * c->steps.strides[digit];
    c->steps.sizes[digit] = pieces_in(taps - first, period);
    c->steps.strides[digit] *= period;
    c->steps.moves[digit] = -period * v.dilation[dim] / stride;
}

void convolve_plainly(cuda_call *k, const convolution &v) {
    const correlation whole = describe(v, k->compute);
    if (v.unknown != CONVOLUTION_INPUT) {
        IN_REAL_TYPE(k->compute, correlate, k, whole);
        return;
    }
    for (int64_t y = 0; y < lesser(v.stride[0], whole.rows.sizes[Y]); y++) {
        for (int64_t x = 0; x < lesser(v.stride[1], whole.rows.sizes[X]); x++) {
            correlation phase = whole;
            narrow_to_phase(&phase, v, 0, y);
            narrow_to_phase(&phase, v, 1, x);
            IN_REAL_TYPE(k->compute, correlate, k, phase);
        }
    }
}

/* The first two arguments are `first` and `second`, and the last four are the same for all ops. */
template <convolution_part first, convolution_part second, convolution_part unknown>
void convolve(cuda_call *k) {
    int stride = (int)k->call->argument_count - 4;
    convolution v = {};
    v.arrays[first] = *array_at(k, 0);
    v.arrays[second] = *array_at(k, 1);
    v.arrays[unknown] = *result_at(k, 0);
    v.unknown = unknown;
    if (unknown != CONVOLUTION_WEIGHT && is_given(k, 2)) {
        v.bias = *array_at(k, 2);
    }
    for (int dim = 0; dim < 2; dim++) {
        v.stride[dim] = integers_at(k, stride)[dim];
        v.padding[dim] = integers_at(k, stride + 1)[dim];
        v.dilation[dim] = integers_at(k, stride + 2)[dim];
    }
    v.groups = integer_at(k, stride + 3);
    if (element_count(result_at(k, 0)) > 0 && !dnn_convolve(k, &v)) {
        cuda_count(COUNTER_PLAIN_CONVOLUTIONS);
        convolve_plainly(k, v);
    }
}

} // namespace

void cuda_add_bias(cuda_call *k, const hst_array *result, const hst_array *sums,
                   const hst_array *bias) {
    hst_array channels = {nullptr, bias->dtype, result->rank, {}, {0, bias->strides[0]}};
    walk<3> walk = walk_over({result, sums, &channels});
    elements to = elements_of(result);
    elements from = elements_of(sums);
    elements added = elements_of(bias);
    int compute = k->compute;
    for_each(k, walk.count, [=] __device__(int64_t i) {
        offsets<3> offset = walk(i);
        to.store_f32(offset.at[0], from.load_f32(offset.at[1]) +
                                       rounded_to(compute, added.load_f32(offset.at[2])));
    });
}

const cuda_kernel convolution_kernels[] = {
    {"_convolution", convolve<CONVOLUTION_INPUT, CONVOLUTION_WEIGHT, CONVOLUTION_OUTPUT>, nullptr,
     0b11, true, false, true},
    {"_convolution_transposed", convolve<CONVOLUTION_OUTPUT, CONVOLUTION_WEIGHT, CONVOLUTION_INPUT>,
     nullptr, 0b11, true, false, true},
    {"_convolution_weight_gradient",
     convolve<CONVOLUTION_OUTPUT, CONVOLUTION_INPUT, CONVOLUTION_WEIGHT>, nullptr, 0b11, true},
    {},
};
