/* Pooling. */
#include "dispatch/pooling.h"

#include "ops/formulas.h"
#include "ops/spatial.h"

/* The arguments of a public op, as the inner ones take them. */
struct pooling {
    struct spatial_call call;
    struct pair size;
    int64_t window[WINDOW_COUNT];
    int64_t window_count;
};

static struct ints window_of(const struct pooling *p) {
    return (struct ints){p->window, p->window_count};
}

static void set_window(struct pooling *p, int dim, int64_t taps, int64_t stride, int64_t padding,
                       int64_t dilation) {
    p->window[WINDOW_TAPS + dim] = taps;
    p->window[WINDOW_STRIDE + dim] = stride;
    p->window[WINDOW_PADDING + dim] = padding;
    p->window[WINDOW_DILATION + dim] = dilation;
    p->window_count = WINDOW_COUNT;
}

/* With ceil_mode the last window may hang over the padding, but must start before that. */
static int64_t count_windows(struct pool_axis axis, bool ceil_mode) {
    int64_t room = axis.length + 2 * axis.padding - (axis.taps - 1) * axis.dilation - 1 +
                   (ceil_mode ? axis.stride - 1 : 0);
    int64_t count = room < 0 ? 0 : room / axis.stride + 1;
    return count - (ceil_mode && (count - 1) * axis.stride >= axis.length + axis.padding);
}

static struct pooling sliding(hst_ctx *c, const char *name, int dims, hst_tensor *input,
                              struct ints kernel_size, struct ints stride, struct ints padding,
                              struct ints dilation, bool ceil_mode) {
    struct pooling p = {.window_count = 0};
    spatial_begin(&p.call, c, name, dims, input);
    struct pair taps = spatial_pair(&p.call, "kernel_size", kernel_size, 1, 1);
    struct pair step = stride.count > 0 ? spatial_pair(&p.call, "stride", stride, 1, 1) : taps;
    struct pair pad = spatial_pair(&p.call, "padding", padding, 0, 0);
    struct pair gap = spatial_pair(&p.call, "dilation", dilation, 1, 1);
    for (int dim = 0; dim < 2 && context_ok(c); dim++) {
        set_window(&p, dim, taps.at[dim], step.at[dim], pad.at[dim], gap.at[dim]);
        int64_t length = p.call.images->array.sizes[2 + dim];
        p.size.at[dim] = count_windows(pool_axis_of(window_of(&p), dim, length, 0), ceil_mode);
        if (pad.at[dim] > taps.at[dim] / 2) {
            context_fail(c, HST_ERR_ARGUMENT, name,
                         "padding, %s, must be at most half of kernel_size, %s",
                         describe_ints(padding).text, describe_ints(kernel_size).text);
        } else if (p.size.at[dim] < 1) {
            context_fail(c, HST_ERR_SHAPE, name, "no window of kernel_size %s fits input, %s",
                         describe_ints(kernel_size).text, describe_array(&input->array).text);
        }
    }
    return p;
}

/* Windows that divide the input evenly are sliding ones, which have faster kernels. */
static struct pooling adaptive(hst_ctx *c, const char *name, int dims, hst_tensor *input,
                               struct ints output_size) {
    struct pooling p = {.window_count = 0};
    spatial_begin(&p.call, c, name, dims, input);
    p.size = spatial_pair(&p.call, "output_size", output_size, 0, 1);
    if (!context_ok(c) || p.size.at[0] == 0 || p.size.at[1] == 0) {
        return p;
    }
    const int64_t *plane = plane_sizes(&p.call.images->array).at;
    for (int dim = 0; dim < 2 && plane[0] % p.size.at[0] == 0 && plane[1] % p.size.at[1] == 0;
         dim++) {
        set_window(&p, dim, plane[dim] / p.size.at[dim], plane[dim] / p.size.at[dim], 0, 1);
    }
    return p;
}

static struct results pool_largest(struct pooling p, bool with_indices) {
    hst_ctx *c = p.call.c;
    struct results found = op_max_pool(c, p.call.images, PAIR_INTS(p.size), window_of(&p));
    hst_tensor *indices = NULL;
    if (with_indices && context_ok(c)) {
        indices =
            op_max_pool_indices(c, found.at[1], plane_sizes(&p.call.images->array), window_of(&p));
    }
    return (struct results){{spatial_end(&p.call, found.at[0]), spatial_end(&p.call, indices)}};
}

static hst_tensor *pool_mean(struct pooling p, bool count_include_pad, int64_t divisor) {
    return spatial_end(&p.call, op_avg_pool(p.call.c, p.call.images, PAIR_INTS(p.size),
                                            window_of(&p), count_include_pad, divisor));
}

hst_tensor *max_pool1d_composite(hst_ctx *c, hst_tensor *input, struct ints kernel_size,
                                 struct ints stride, struct ints padding, struct ints dilation,
                                 bool ceil_mode) {
    struct pooling p =
        sliding(c, "max_pool1d", 1, input, kernel_size, stride, padding, dilation, ceil_mode);
    return pool_largest(p, false).at[0];
}

hst_tensor *max_pool2d_composite(hst_ctx *c, hst_tensor *input, struct ints kernel_size,
                                 struct ints stride, struct ints padding, struct ints dilation,
                                 bool ceil_mode) {
    struct pooling p =
        sliding(c, "max_pool2d", 2, input, kernel_size, stride, padding, dilation, ceil_mode);
    return pool_largest(p, false).at[0];
}

struct results max_pool1d_with_indices_composite(hst_ctx *c, hst_tensor *input,
                                                 struct ints kernel_size, struct ints stride,
                                                 struct ints padding, struct ints dilation,
                                                 bool ceil_mode) {
    struct pooling p =
        sliding(c, "max_pool1d", 1, input, kernel_size, stride, padding, dilation, ceil_mode);
    return pool_largest(p, true);
}

struct results max_pool2d_with_indices_composite(hst_ctx *c, hst_tensor *input,
                                                 struct ints kernel_size, struct ints stride,
                                                 struct ints padding, struct ints dilation,
                                                 bool ceil_mode) {
    struct pooling p =
        sliding(c, "max_pool2d", 2, input, kernel_size, stride, padding, dilation, ceil_mode);
    return pool_largest(p, true);
}

hst_tensor *adaptive_max_pool1d_composite(hst_ctx *c, hst_tensor *input, struct ints output_size) {
    return pool_largest(adaptive(c, "adaptive_max_pool1d", 1, input, output_size), false).at[0];
}

hst_tensor *adaptive_max_pool2d_composite(hst_ctx *c, hst_tensor *input, struct ints output_size) {
    return pool_largest(adaptive(c, "adaptive_max_pool2d", 2, input, output_size), false).at[0];
}

struct results adaptive_max_pool1d_with_indices_composite(hst_ctx *c, hst_tensor *input,
                                                          struct ints output_size) {
    return pool_largest(adaptive(c, "adaptive_max_pool1d", 1, input, output_size), true);
}

struct results adaptive_max_pool2d_with_indices_composite(hst_ctx *c, hst_tensor *input,
                                                          struct ints output_size) {
    return pool_largest(adaptive(c, "adaptive_max_pool2d", 2, input, output_size), true);
}

hst_tensor *avg_pool1d_composite(hst_ctx *c, hst_tensor *input, struct ints kernel_size,
                                 struct ints stride, struct ints padding, bool ceil_mode,
                                 bool count_include_pad) {
    struct pooling p =
        sliding(c, "avg_pool1d", 1, input, kernel_size, stride, padding, INTS(1), ceil_mode);
    return pool_mean(p, count_include_pad, 0);
}

hst_tensor *avg_pool2d_composite(hst_ctx *c, hst_tensor *input, struct ints kernel_size,
                                 struct ints stride, struct ints padding, bool ceil_mode,
                                 bool count_include_pad, hst_scalar divisor_override) {
    bool overrides = divisor_override.kind != HST_KIND_NONE;
    if (overrides && divisor_override.integer == 0) {
        context_fail(c, HST_ERR_ARGUMENT, "avg_pool2d", "divisor_override must not be 0");
    }
    struct pooling p =
        sliding(c, "avg_pool2d", 2, input, kernel_size, stride, padding, INTS(1, 1), ceil_mode);
    return pool_mean(p, count_include_pad, overrides ? divisor_override.integer : 0);
}

hst_tensor *adaptive_avg_pool1d_composite(hst_ctx *c, hst_tensor *input, struct ints output_size) {
    return pool_mean(adaptive(c, "adaptive_avg_pool1d", 1, input, output_size), false, 0);
}

hst_tensor *adaptive_avg_pool2d_composite(hst_ctx *c, hst_tensor *input, struct ints output_size) {
    return pool_mean(adaptive(c, "adaptive_avg_pool2d", 2, input, output_size), false, 0);
}

/* Inner ops */

/* Checks that `window` can take planes of the sizes `large` to planes of the sizes `small`. */
static bool expect_windows(struct shaping *s, struct ints window, struct ints large,
                           struct ints small) {
    const char *origin = op_title(s->op);
    if (!expect_spatial_numbers(s->error, origin, "the size of an image", large, 2, 1) ||
        !expect_spatial_numbers(s->error, origin, "the pooled size", small, 2, 0) ||
        !expect_spatial_numbers(s->error, origin, "window", window,
                                window.count > 0 ? WINDOW_COUNT : 0, 0)) {
        return false;
    }
    for (int dim = 0; dim < 2 && window.count > 0; dim++) {
        struct pool_axis axis = pool_axis_of(window, dim, large.at[dim], small.at[dim]);
        if (axis.taps < 1 || axis.stride < 1 || axis.dilation < 1 || axis.padding > axis.taps / 2 ||
            axis.positions > count_windows(axis, true)) {
            return shape_fail(s, HST_ERR_ARGUMENT, "window %s does not take planes of %s to %s",
                              describe_ints(window).text, describe_ints(large).text,
                              describe_ints(small).text);
        }
    }
    return true;
}

/* The type of max pooling's choices, or HST_DTYPE_NONE after an error. */
static hst_dtype choices_dtype(struct shaping *s, struct ints window, struct ints large,
                               struct ints small) {
    if (!expect_windows(s, window, large, small)) {
        return HST_DTYPE_NONE;
    }
    int64_t taps = pool_axis_of(window, 0, large.at[0], small.at[0]).taps *
                   pool_axis_of(window, 1, large.at[1], small.at[1]).taps;
    if (taps > INT32_MAX) {
        shape_fail(s, HST_ERR_ARGUMENT, "a window of %" PRId64 " elements is too large", taps);
        return HST_DTYPE_NONE;
    }
    return taps <= MAX_BYTE_TAPS ? HST_U8 : HST_I32;
}

static bool expect_choices(struct shaping *s, const struct array *choices, struct ints window,
                           struct ints large) {
    if (!shape_expect_rank(s, "choices", choices, 4)) {
        return false;
    }
    hst_dtype dtype = choices_dtype(s, window, large, plane_sizes(choices));
    return shape_ok(s) && shape_expect_dtype(s, "choices", choices, dtype);
}

static void shape_planes(struct shaping *s, hst_dtype dtype, const struct array *like,
                         struct ints size) {
    shape_images(s, dtype, INTS(like->sizes[0], like->sizes[1], size.at[0], size.at[1]),
                 array_prefers_channels_last(like));
}

void max_pool_shape(struct shaping *s, const struct array *input, struct ints size,
                    struct ints window) {
    if (input->dtype == HST_BOOL) {
        shape_fail(s, HST_ERR_TYPE, "input must hold numbers, but is %s",
                   describe_array(input).text);
    }
    if (!shape_expect_rank(s, "input", input, 4)) {
        return;
    }
    hst_dtype dtype = choices_dtype(s, window, plane_sizes(input), size);
    if (shape_ok(s)) {
        shape_planes(s, input->dtype, input, size);
        shape_planes(s, dtype, input, size);
    }
}

void max_pool_backward_shape(struct shaping *s, const struct array *gradient,
                             const struct array *choices, struct ints size, struct ints window) {
    if (expect_choices(s, choices, window, size) && shape_expect_float(s, "gradient", gradient) &&
        shape_expect_sizes(s, "gradient", gradient, array_sizes(choices))) {
        shape_planes(s, gradient->dtype, choices, size);
    }
}

void max_pool_gather_shape(struct shaping *s, const struct array *input,
                           const struct array *choices, struct ints window) {
    if (shape_expect_rank(s, "input", input, 4) &&
        expect_choices(s, choices, window, plane_sizes(input)) &&
        shape_expect_sizes(
            s, "choices", choices,
            INTS(input->sizes[0], input->sizes[1], choices->sizes[2], choices->sizes[3]))) {
        shape_planes(s, input->dtype, choices, plane_sizes(choices));
    }
}

void max_pool_indices_shape(struct shaping *s, const struct array *choices, struct ints size,
                            struct ints window) {
    if (expect_choices(s, choices, window, size)) {
        shape_planes(s, HST_I64, choices, plane_sizes(choices));
    }
}

void avg_pool_shape(struct shaping *s, const struct array *input, struct ints size,
                    struct ints window, bool count_include_pad, int64_t divisor) {
    (void)count_include_pad;
    (void)divisor;
    if (shape_expect_rank(s, "input", input, 4) && shape_expect_float(s, "input", input) &&
        expect_windows(s, window, plane_sizes(input), size)) {
        shape_planes(s, input->dtype, input, size);
    }
}

void avg_pool_backward_shape(struct shaping *s, const struct array *gradient, struct ints size,
                             struct ints window, bool count_include_pad, int64_t divisor,
                             bool channels_last) {
    (void)count_include_pad;
    (void)divisor;
    if (shape_expect_rank(s, "gradient", gradient, 4) &&
        shape_expect_float(s, "gradient", gradient) &&
        expect_windows(s, window, size, plane_sizes(gradient))) {
        shape_images(s, gradient->dtype,
                     INTS(gradient->sizes[0], gradient->sizes[1], size.at[0], size.at[1]),
                     channels_last);
    }
}
