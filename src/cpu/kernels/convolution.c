/* Convolution and its two gradients, put as correlations. f64 takes plain loops. */
#include "cpu/spatial/correlation.h"
#include "cpu/spatial/formats.h"
#include "generated/cpu_kernels.h"

/* An operand in whichever of the two orders it is nearer to. */
static bool make_dense(struct kernel_call *k, const struct array *array, struct array *dense) {
    return lay_out_as(k, array, array_prefers_channels_last(array), dense);
}

/* A dense array may have any stride where its size is 1; this one has none that misleads. */
static struct array with_plain_strides(const struct array *dense) {
    struct array plain = *dense;
    array_set_format(&plain, is_interleaved(dense));
    return plain;
}

static struct array in_groups(struct array weight, int64_t groups) {
    const int64_t *sizes = weight.sizes, *strides = weight.strides;
    return (struct array){.data = weight.data,
                          .dtype = weight.dtype,
                          .rank = 5,
                          .sizes = {groups, sizes[0] / groups, sizes[1], sizes[2], sizes[3]},
                          .strides = {sizes[0] / groups * strides[0], strides[0], strides[1],
                                      strides[2], strides[3]}};
}

/* The three dense arrays of a convolution, whichever of them is being computed. */
static struct correlation describe(const struct array *input, const struct array *weight,
                                   const struct array *output, struct ints stride,
                                   struct ints padding, struct ints dilation, int64_t groups) {
    const int64_t *sizes = weight->sizes;
    return (struct correlation){
        .source = with_plain_strides(input),
        .weights = in_groups(with_plain_strides(weight), groups),
        .placed = with_plain_strides(output),
        .y = {output->sizes[2], sizes[2], -padding.at[0], stride.at[0], dilation.at[0]},
        .x = {output->sizes[3], sizes[3], -padding.at[1], stride.at[1], dilation.at[1]},
    };
}

enum unknown {
    UNKNOWN_OUTPUT,
    UNKNOWN_INPUT,
    UNKNOWN_WEIGHT,
};

/* Adds every product that joins one plane of the input, one of the output and one kernel. */
static void add_products_f64(const struct correlation *whole, enum unknown unknown, double *input,
                             double *kernel, double *output) {
    struct sweep y = whole->y, x = whole->x;
    int64_t height = whole->source.sizes[2], width = whole->source.sizes[3];
    /* In either order, the pixels of a plane are evenly spaced. */
    int64_t input_step = whole->source.strides[3], output_step = whole->placed.strides[3];
    for (int64_t tap = 0; tap < y.taps * x.taps; tap++) {
        double *weight = &kernel[tap * whole->weights.strides[4]];
        int64_t top = y.origin + tap / x.taps * y.dilation;
        int64_t left = x.origin + tap % x.taps * x.dilation;
        for (int64_t i = 0; i < y.positions; i++) {
            for (int64_t j = 0; j < x.positions; j++) {
                int64_t row = top + i * y.stride, column = left + j * x.stride;
                bool is_inside = row >= 0 && row < height && column >= 0 && column < width;
                double padding = 0;
                double *in = is_inside ? &input[(row * width + column) * input_step] : &padding;
                double *out = &output[(i * x.positions + j) * output_step];
                if (unknown == UNKNOWN_OUTPUT) {
                    *out += *in * *weight;
                } else if (unknown == UNKNOWN_INPUT) {
                    *in += *out * *weight;
                } else {
                    *weight += *in * *out;
                }
            }
        }
    }
}

static void convolve_f64(const struct correlation *whole, enum unknown unknown) {
    const struct array *input = &whole->source, *output = &whole->placed;
    const struct array *weights = &whole->weights;
    int64_t outputs = weights->sizes[1], channels = weights->sizes[2];
    for (int64_t plane = 0; plane < output->sizes[0] * output->sizes[1]; plane++) {
        int64_t image = plane / output->sizes[1], channel = plane % output->sizes[1];
        for (int64_t i = 0; i < channels; i++) {
            int64_t from = channel / outputs * channels + i;
            add_products_f64(
                whole, unknown,
                array_at(input, image * input->strides[0] + from * input->strides[1]),
                array_at(weights, channel * weights->strides[1] + i * weights->strides[2]),
                array_at(output, image * output->strides[0] + channel * output->strides[1]));
        }
    }
}

static void fill_with_bias_f64(const struct array *result, const struct array *bias) {
    int64_t inner = with_plain_strides(result).strides[1];
    for (int64_t i = 0; i < array_count(result); i++) {
        ((double *)result->data)[i] =
            bias ? ((const double *)bias->data)[i / inner % result->sizes[1]] : 0;
    }
}

void cpu_convolution(struct kernel_call *k, const struct array *input, const struct array *weight,
                     const struct array *bias, struct ints size, struct ints stride,
                     struct ints padding, struct ints dilation, int64_t groups,
                     const struct array *result) {
    (void)size;
    struct array images, kernels;
    if (!make_dense(k, input, &images) || !make_dense(k, weight, &kernels)) {
        return;
    }
    struct correlation whole =
        describe(&images, &kernels, result, stride, padding, dilation, groups);
    if (k->compute == HST_F64) {
        fill_with_bias_f64(result, bias);
        convolve_f64(&whole, UNKNOWN_OUTPUT);
    } else if (array_count(result) > 0) {
        correlate(k, &whole, bias, &(struct workspace){0});
    }
}

static int64_t greatest_common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The elements phase, phase + stride ... of the input all meet the same taps, so their gradient is
 * a correlation of stride 1 that runs backward over those taps alone. Narrows dimension `dim` of
 * `part` to that phase, and gives its sweep. */
static struct sweep take_phase(struct correlation *part, int dim, struct sweep forward,
                               int64_t phase) {
    struct array *placed = &part->placed, *weights = &part->weights;
    placed->data = array_at(placed, phase * placed->strides[dim]);
    placed->sizes[dim] = divide_up(placed->sizes[dim] - phase, forward.stride);
    placed->strides[dim] *= placed->sizes[dim] > 1 ? forward.stride : 1;

    int64_t distance = phase - forward.origin, first = 0;
    for (; first < forward.taps && distance % forward.stride != 0; first++) {
        distance -= forward.dilation;
    }
    int64_t divisor = greatest_common_divisor(forward.stride, forward.dilation);
    int64_t period = forward.stride / divisor;
    int64_t taps = divide_up(forward.taps - first, period);
    if (taps > 0) {
        weights->data = array_at(weights, first * weights->strides[dim + 1]);
    }
    weights->sizes[dim + 1] = taps;
    weights->strides[dim + 1] *= taps > 1 ? period : 1;
    return (struct sweep){placed->sizes[dim], taps, distance / forward.stride, 1,
                          -forward.dilation / divisor};
}

/* From planes of one element, as in a generator's first layer, each element of the result meets one
 * tap and the others only padding. So each tap becomes a channel of a kernel of size 1, which takes
 * a result and weights in the same order. Returns the bias of those channels, which is `spread` or
 * NULL. */
static const struct array *spread_taps(struct kernel_call *k, struct correlation *whole,
                                       const struct array *bias, struct array *spread) {
    struct array *result = &whole->source, *weights = &whole->weights;
    int64_t taps = whole->y.taps * whole->x.taps;
    int64_t channels = result->sizes[1], inner = result->strides[1];
    result->sizes[1] *= taps;
    weights->sizes[2] *= taps;
    result->sizes[2] = result->sizes[3] = weights->sizes[3] = weights->sizes[4] = 1;
    array_set_contiguous_strides(result);
    array_set_contiguous_strides(weights);
    whole->y = whole->x = (struct sweep){1, 1, 0, 1, 1};

    float *values = bias ? kernel_scratch(k, result->sizes[1], sizeof(float)) : NULL;
    for (int64_t i = 0; values && i < result->sizes[1]; i++) {
        values[i] = (float)element_load_f64(bias->dtype, bias->data, i / inner % channels);
    }
    *spread = (struct array){
        .data = values, .dtype = HST_F32, .rank = 1, .sizes = {result->sizes[1]}, .strides = {1}};
    return values ? spread : NULL;
}

/* Whether the sweep has one position, whose taps cover `size` elements exactly. */
static bool covers_at_once(struct sweep sweep, int64_t size) {
    return sweep.positions == 1 && sweep.origin == 0 && sweep.dilation == 1 && sweep.taps == size;
}

void cpu_convolution_transposed(struct kernel_call *k, const struct array *input,
                                const struct array *weight, const struct array *bias,
                                struct ints size, struct ints stride, struct ints padding,
                                struct ints dilation, int64_t groups, const struct array *result) {
    struct array images, kernels;
    if (!make_dense(k, input, &images) || !make_dense(k, weight, &kernels)) {
        return;
    }
    struct correlation whole =
        describe(result, &kernels, &images, stride, padding, dilation, groups);
    if (k->compute == HST_F64) {
        fill_with_bias_f64(result, bias);
        convolve_f64(&whole, UNKNOWN_INPUT);
        return;
    }
    struct array spread;
    bool lie_alike = is_interleaved(result) ? is_interleaved(&kernels) && groups == 1
                                            : !is_interleaved(&kernels);
    if (lie_alike && covers_at_once(whole.y, size.at[0]) && covers_at_once(whole.x, size.at[1])) {
        bias = spread_taps(k, &whole, bias, &spread);
    }
    struct correlation reversed = {
        .source = whole.placed, .weights = whole.weights, .placed = whole.source};
    for (int dim = 1; dim <= 2; dim++) {
        reversed.weights.sizes[dim] = whole.weights.sizes[3 - dim];
        reversed.weights.strides[dim] = whole.weights.strides[3 - dim];
    }
    int64_t rows = array_count(result) > 0 ? min_i64(whole.y.stride, whole.source.sizes[2]) : 0;
    int64_t columns = min_i64(whole.x.stride, whole.source.sizes[3]);
    struct workspace workspace = {0};
    for (int64_t phase = 0; phase < rows * columns && k->error->status == HST_OK; phase++) {
        struct correlation part = reversed;
        part.y = take_phase(&part, 2, whole.y, phase / columns);
        part.x = take_phase(&part, 3, whole.x, phase % columns);
        correlate(k, &part, bias, &workspace);
    }
}

void cpu_convolution_weight_gradient(struct kernel_call *k, const struct array *gradient,
                                     const struct array *input, struct ints size,
                                     struct ints stride, struct ints padding, struct ints dilation,
                                     int64_t groups, const struct array *result) {
    (void)size;
    struct array images, outputs;
    if (!make_dense(k, input, &images) || !make_dense(k, gradient, &outputs)) {
        return;
    }
    struct correlation whole =
        describe(&images, result, &outputs, stride, padding, dilation, groups);
    if (array_count(result) == 0 || array_count(gradient) == 0) {
        cpu_fill(k, result, hst_int(0));
    } else if (k->compute == HST_F64) {
        fill_with_bias_f64(result, NULL);
        convolve_f64(&whole, UNKNOWN_WEIGHT);
    } else {
        correlate_for_weights(k, &whole);
    }
}
