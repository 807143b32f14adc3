/* Batch norm and group norm. Both set the channels' factors between the passes of channels.h. */
#include "cpu/kernels/channels.h"
#include "cpu/kernels/moments.h"
#include "cpu/spatial/formats.h"
#include "dispatch/conventions.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static double statistic(const struct array *statistics, int64_t row, int which) {
    return element_load_f64(statistics->dtype, statistics->data,
                            row * NORM_STATISTIC_COUNT + which);
}

/* Returns the inverse of the standard deviation. */
static double keep_statistics(const struct array *statistics, int64_t row, double mean,
                              double variance, double eps) {
    double scale = 1 / sqrt(variance + eps);
    int64_t at = row * NORM_STATISTIC_COUNT;
    element_store_f64(statistics->dtype, statistics->data, at + NORM_MEAN, mean);
    element_store_f64(statistics->dtype, statistics->data, at + NORM_INVERSE_STD, scale);
    return scale;
}

static bool channels_begin(struct kernel_call *k, struct channels *channels, struct fold fold) {
    channels->fold = fold;
    channels->at = kernel_scratch(k, fold.length, sizeof *channels->at);
    if (channels->at) {
        memset(channels->at, 0, fold.length * sizeof *channels->at);
    }
    return channels->at != NULL;
}

/* With h = gradient * weight, the input's gradient is
 * scale * (h - mean(h) - (x - mean) * scale^2 * mean(h * (x - mean))). */
static void set_backward_factors(struct channel *channel, double weight, double scale,
                                 double mean_gradient, double mean_correlation) {
    channel->gradient_factor = weight * scale;
    channel->offset = -scale * mean_gradient;
    channel->input_factor = -scale * scale * scale * mean_correlation;
}

/* Batch norm takes its input in any dense order. */

static struct fold fold_round_channels(const struct array *dense) {
    int64_t count = array_count(dense);
    int64_t inner = dense->sizes[1] == 1 ? count : dense->strides[1];
    return (struct fold){count / (dense->sizes[1] * inner), dense->sizes[1], inner};
}

void cpu_batch_norm_forward(struct kernel_call *k, const struct array *input,
                            const struct array *running_mean, const struct array *running_var,
                            const struct array *weight, const struct array *bias, bool training,
                            double eps, const struct array *output, const struct array *statistics,
                            const struct array *variances) {
    if (array_count(input) == 0) {
        cpu_fill(k, statistics, hst_int(0));
        cpu_fill(k, variances, hst_int(0));
        return;
    }
    struct array dense;
    struct channels channels = {.input = &dense};
    if (!lay_out_like(k, input, output, &dense) ||
        !channels_begin(k, &channels, fold_round_channels(output)) ||
        (training && !channels_measure(k, &channels))) {
        return;
    }
    double count = (double)(channels.fold.outer * channels.fold.inner);
    for (int64_t i = 0; i < channels.fold.length; i++) {
        struct channel *channel = &channels.at[i];
        double variance = training ? channel->squares / count : element_or(running_var, i, 1);
        channel->mean = training ? channel->mean : element_or(running_mean, i, 0);
        channel->input_factor =
            element_or(weight, i, 1) * keep_statistics(statistics, i, channel->mean, variance, eps);
        channel->offset = element_or(bias, i, 0);
        element_store_f64(variances->dtype, variances->data, i,
                          training ? channel->squares / (count - 1) : variance);
    }
    channels_transform(k, &channels, output);
}

void cpu_batch_norm_backward(struct kernel_call *k, const struct array *gradient,
                             const struct array *input, const struct array *weight,
                             const struct array *statistics, bool training, bool wants_input,
                             const struct array *input_gradient,
                             const struct array *weight_gradient,
                             const struct array *bias_gradient) {
    if (array_count(input) == 0) {
        cpu_fill(k, weight_gradient, hst_int(0));
        cpu_fill(k, bias_gradient, hst_int(0));
        return;
    }
    struct array layout = *input;
    array_set_strides_like(&layout, input);
    struct array dense_input, dense_gradient;
    struct channels channels = {.input = &dense_input, .gradient = &dense_gradient};
    if (!lay_out_like(k, input, &layout, &dense_input) ||
        !lay_out_like(k, gradient, &layout, &dense_gradient) ||
        !channels_begin(k, &channels, fold_round_channels(&layout))) {
        return;
    }
    for (int64_t i = 0; i < channels.fold.length; i++) {
        channels.at[i].mean = statistic(statistics, i, NORM_MEAN);
    }
    if (!channels_correlate(k, &channels)) {
        return;
    }
    double count = (double)(channels.fold.outer * channels.fold.inner);
    for (int64_t i = 0; i < channels.fold.length; i++) {
        struct channel *channel = &channels.at[i];
        double scale = statistic(statistics, i, NORM_INVERSE_STD);
        double factor = element_or(weight, i, 1);
        element_store_f64(weight_gradient->dtype, weight_gradient->data, i,
                          channel->correlation * scale);
        element_store_f64(bias_gradient->dtype, bias_gradient->data, i, channel->gradient_sum);
        if (training) {
            set_backward_factors(channel, factor, scale, factor * channel->gradient_sum / count,
                                 factor * channel->correlation / count);
        } else {
            *channel = (struct channel){.input_factor = factor * scale};
        }
    }
    /* With fixed statistics the gradient is only scaled, and the input plays no part. */
    if (!training) {
        channels.input = channels.gradient;
        channels.gradient = NULL;
    }
    if (wants_input) {
        channels_transform(k, &channels, input_gradient);
    }
}

static double blended(const struct array *running, int64_t index, double value, double momentum) {
    double old = element_load_f64(running->dtype, running->data, index);
    return (1 - momentum) * old + momentum * value;
}

/* One bad channel bars the whole batch, as does a value too large for the running type. */
void cpu_batch_norm_update(struct kernel_call *k, const struct array *running_mean,
                           const struct array *running_var, const struct array *statistics,
                           const struct array *variances, double momentum,
                           const struct array *num_batches_tracked) {
    (void)k;
    int64_t count = array_count(variances);
    for (int64_t i = 0; i < count; i++) {
        if (!isfinite(dtype_round(running_mean->dtype, statistic(statistics, i, NORM_MEAN))) ||
            !isfinite(dtype_round(running_var->dtype, element_or(variances, i, 0)))) {
            return;
        }
    }
    for (int64_t i = 0; i < count; i++) {
        element_store_f64(running_mean->dtype, running_mean->data, i,
                          blended(running_mean, i, statistic(statistics, i, NORM_MEAN), momentum));
        element_store_f64(running_var->dtype, running_var->data, i,
                          blended(running_var, i, element_or(variances, i, 0), momentum));
    }
    if (num_batches_tracked) {
        ++*(uint64_t *)num_batches_tracked->data;
    }
}

/* Group norm takes each plane of each example as a channel, and pools those of a group. */

static struct fold fold_round_planes(const struct array *input) {
    int64_t planes = input->sizes[0] * input->sizes[1];
    return (struct fold){1, planes, array_count(input) / planes};
}

void cpu_group_norm_forward(struct kernel_call *k, const struct array *input, int64_t num_groups,
                            const struct array *weight, const struct array *bias, double eps,
                            const struct array *output, const struct array *statistics) {
    if (array_count(input) == 0) {
        cpu_fill(k, statistics, hst_int(0));
        return;
    }
    struct channels channels = {.input = input};
    if (!channels_begin(k, &channels, fold_round_planes(input)) ||
        !channels_measure(k, &channels)) {
        return;
    }
    int64_t size = input->sizes[1] / num_groups;
    for (int64_t group = 0; group < statistics->sizes[0]; group++) {
        struct channel *planes = &channels.at[group * size];
        double sum = 0;
        for (int64_t i = 0; i < size; i++) {
            sum += planes[i].mean;
        }
        double mean = sum / (double)size;
        double variances = 0;
        for (int64_t i = 0; i < size; i++) {
            double shift = planes[i].mean - mean;
            variances += planes[i].squares / (double)channels.fold.inner + shift * shift;
        }
        double scale = keep_statistics(statistics, group, mean, variances / (double)size, eps);
        int64_t first = group % num_groups * size;
        for (int64_t i = 0; i < size; i++) {
            planes[i].mean = mean;
            planes[i].input_factor = element_or(weight, first + i, 1) * scale;
            planes[i].offset = element_or(bias, first + i, 0);
        }
    }
    channels_transform(k, &channels, output);
}

static void sum_over_examples(const struct channels *channels, const struct array *statistics,
                              int64_t group_size, const struct array *weight_gradient,
                              const struct array *bias_gradient) {
    int64_t count = array_count(weight_gradient);
    for (int64_t i = 0; i < count; i++) {
        double weight_sum = 0;
        double bias_sum = 0;
        for (int64_t plane = i; plane < channels->fold.length; plane += count) {
            weight_sum += channels->at[plane].correlation *
                          statistic(statistics, plane / group_size, NORM_INVERSE_STD);
            bias_sum += channels->at[plane].gradient_sum;
        }
        element_store_f64(weight_gradient->dtype, weight_gradient->data, i, weight_sum);
        element_store_f64(bias_gradient->dtype, bias_gradient->data, i, bias_sum);
    }
}

void cpu_group_norm_backward(struct kernel_call *k, const struct array *gradient,
                             const struct array *input, int64_t num_groups,
                             const struct array *weight, const struct array *statistics,
                             bool wants_input, const struct array *input_gradient,
                             const struct array *weight_gradient,
                             const struct array *bias_gradient) {
    if (array_count(input) == 0) {
        cpu_fill(k, weight_gradient, hst_int(0));
        cpu_fill(k, bias_gradient, hst_int(0));
        return;
    }
    struct channels channels = {.input = input, .gradient = gradient};
    if (!channels_begin(k, &channels, fold_round_planes(input))) {
        return;
    }
    int64_t size = input->sizes[1] / num_groups;
    for (int64_t plane = 0; plane < channels.fold.length; plane++) {
        channels.at[plane].mean = statistic(statistics, plane / size, NORM_MEAN);
    }
    if (!channels_correlate(k, &channels)) {
        return;
    }
    sum_over_examples(&channels, statistics, size, weight_gradient, bias_gradient);
    if (!wants_input) {
        return;
    }
    double count = (double)(size * channels.fold.inner);
    for (int64_t group = 0; group < statistics->sizes[0]; group++) {
        struct channel *planes = &channels.at[group * size];
        int64_t first = group % num_groups * size;
        double gradient_sum = 0;
        double correlation = 0;
        for (int64_t i = 0; i < size; i++) {
            double factor = element_or(weight, first + i, 1);
            gradient_sum += factor * planes[i].gradient_sum;
            correlation += factor * planes[i].correlation;
        }
        double scale = statistic(statistics, group, NORM_INVERSE_STD);
        for (int64_t i = 0; i < size; i++) {
            set_backward_factors(&planes[i], element_or(weight, first + i, 1), scale,
                                 gradient_sum / count, correlation / count);
        }
    }
    channels_transform(k, &channels, input_gradient);
}
