/* Upsampling. */
#include "ops/formulas.h"
#include "ops/spatial.h"

#include <math.h>
#include <string.h>

/* Checks a resizing of the last `dims` of `input_size`, and gives the sizes of its result. */
static bool find_resized(struct shaping *s, int dims, struct ints input_size,
                         struct ints output_size, struct array *resized) {
    if (input_size.count != dims + 2) {
        shape_fail(s, HST_ERR_SHAPE, "the input must be %s, but has the sizes %s",
                   dims == 1 ? "[N, C, L]" : "[N, C, H, W]", describe_ints(input_size).text);
        return false;
    }
    const char *origin = op_title(s->op);
    if (!expect_spatial_numbers(s->error, origin, "the size to resize",
                                (struct ints){input_size.at + 2, dims}, dims, 1) ||
        !expect_spatial_numbers(s->error, origin, "output_size", output_size, dims, 1)) {
        return false;
    }
    *resized = (struct array){
        .rank = dims + 2,
        .sizes = {input_size.at[0], input_size.at[1], output_size.at[0], output_size.at[dims - 1]}};
    return true;
}

static void shape_forward(struct shaping *s, int dims, const struct array *self,
                          struct ints output_size, bool takes_bytes) {
    struct array resized;
    if (((takes_bytes && self->dtype == HST_U8) || shape_expect_float(s, "self", self)) &&
        find_resized(s, dims, array_sizes(self), output_size, &resized)) {
        shape_images(s, shape_dtype(s, self), array_sizes(&resized),
                     array_prefers_channels_last(self));
    }
}

static void shape_backward(struct shaping *s, int dims, const struct array *grad_output,
                           struct ints output_size, struct ints input_size) {
    struct array resized;
    if (shape_expect_float(s, "grad_output", grad_output) &&
        find_resized(s, dims, input_size, output_size, &resized) &&
        shape_expect_sizes(s, "grad_output", grad_output, array_sizes(&resized))) {
        shape_images(s, grad_output->dtype, input_size, array_prefers_channels_last(grad_output));
    }
}

/* As in PyTorch, a scale that is not above 0 counts as none. */
static bool expect_scale(struct shaping *s, hst_scalar scale) {
    if (scale.kind != HST_KIND_NONE && !isfinite(scalar_to_f64(scale))) {
        shape_fail(s, HST_ERR_ARGUMENT, "a scale must be finite, but is %g", scalar_to_f64(scale));
    }
    return shape_ok(s);
}

void upsample_nearest1d_shape(struct shaping *s, const struct array *self, struct ints output_size,
                              hst_scalar scales) {
    if (expect_scale(s, scales)) {
        shape_forward(s, 1, self, output_size, true);
    }
}

void upsample_nearest1d_backward_shape(struct shaping *s, const struct array *grad_output,
                                       struct ints output_size, struct ints input_size,
                                       hst_scalar scales) {
    if (expect_scale(s, scales)) {
        shape_backward(s, 1, grad_output, output_size, input_size);
    }
}

void upsample_nearest2d_shape(struct shaping *s, const struct array *self, struct ints output_size,
                              hst_scalar scales_h, hst_scalar scales_w) {
    if (expect_scale(s, scales_h) && expect_scale(s, scales_w)) {
        shape_forward(s, 2, self, output_size, true);
    }
}

void upsample_nearest2d_backward_shape(struct shaping *s, const struct array *grad_output,
                                       struct ints output_size, struct ints input_size,
                                       hst_scalar scales_h, hst_scalar scales_w) {
    if (expect_scale(s, scales_h) && expect_scale(s, scales_w)) {
        shape_backward(s, 2, grad_output, output_size, input_size);
    }
}

void upsample_bilinear2d_shape(struct shaping *s, const struct array *self, struct ints output_size,
                               bool align_corners, hst_scalar scales_h, hst_scalar scales_w) {
    (void)align_corners;
    if (expect_scale(s, scales_h) && expect_scale(s, scales_w)) {
        shape_forward(s, 2, self, output_size, false);
    }
}

void upsample_bilinear2d_backward_shape(struct shaping *s, const struct array *grad_output,
                                        struct ints output_size, struct ints input_size,
                                        bool align_corners, hst_scalar scales_h,
                                        hst_scalar scales_w) {
    (void)align_corners;
    upsample_nearest2d_backward_shape(s, grad_output, output_size, input_size, scales_h, scales_w);
}

/* interpolate */

struct target {
    struct pair size;
    hst_scalar scales[2];
};

static bool is_true(hst_scalar option) {
    return option.kind != HST_KIND_NONE && option.integer != 0;
}

/* One size or factor stands for all dimensions. */
static struct target find_target(const struct spatial_call *call, struct ints size,
                                 struct floats scale_factor, bool recomputes) {
    struct target target = {{{1, 1}}, {NO_SCALAR, NO_SCALAR}};
    if ((size.count < 0) == (scale_factor.count < 0)) {
        context_fail(call->c, HST_ERR_ARGUMENT, call->name,
                     "exactly one of size and scale_factor must be given");
    } else if (size.count >= 0 && recomputes) {
        context_fail(call->c, HST_ERR_ARGUMENT, call->name,
                     "recompute_scale_factor needs a scale_factor, not a size");
    } else if (size.count == 1 && call->dims == 2) {
        target.size = spatial_pair(call, "size", INTS(size.at[0], size.at[0]), 1, 1);
    } else if (size.count >= 0) {
        target.size = spatial_pair(call, "size", size, 1, 1);
    } else if (scale_factor.count != 1 && scale_factor.count != call->dims) {
        context_fail(call->c, HST_ERR_ARGUMENT, call->name,
                     "scale_factor holds %" PRId64 " numbers, but input has %d to resize",
                     scale_factor.count, call->dims);
    } else {
        for (int dim = 2 - call->dims; dim < 2; dim++) {
            double factor = scale_factor.at[scale_factor.count == 1 ? 0 : dim];
            double length = (double)call->images->array.sizes[2 + dim];
            target.size.at[dim] = scalar_to_i64(hst_float(length * factor));
            target.scales[dim] = recomputes ? NO_SCALAR : hst_float(factor);
        }
        expect_spatial_numbers(&call->c->error, call->name, "the size that scale_factor gives",
                               (struct ints){target.size.at + 2 - call->dims, call->dims},
                               call->dims, 1);
    }
    return target;
}

hst_tensor *interpolate_composite(hst_ctx *c, hst_tensor *input, struct ints size,
                                  struct floats scale_factor, const char *mode,
                                  hst_scalar align_corners, hst_scalar recompute_scale_factor) {
    int dims = input->array.rank - 2;
    const char *linear = dims == 1 ? "linear" : "bilinear";
    bool is_linear = strcmp(mode, linear) == 0, is_area = strcmp(mode, "area") == 0;
    if (dims != 1 && dims != 2) {
        context_fail(c, HST_ERR_SHAPE, "interpolate",
                     "input must be [N, C, L] or [N, C, H, W], but is %s",
                     describe_array(&input->array).text);
    } else if (!is_linear && !is_area && strcmp(mode, "nearest") != 0) {
        context_fail(c, HST_ERR_ARGUMENT, "interpolate",
                     "mode must be \"nearest\", \"%s\" or \"area\" for input %s, but is \"%s\"",
                     linear, describe_array(&input->array).text, mode);
    } else if (!is_linear && align_corners.kind != HST_KIND_NONE) {
        context_fail(c, HST_ERR_ARGUMENT, "interpolate",
                     "align_corners has no meaning in the mode \"%s\"", mode);
    }
    struct spatial_call call;
    if (!context_ok(c) || !spatial_begin(&call, c, "interpolate", dims, input)) {
        return NULL;
    }
    struct target target = find_target(&call, size, scale_factor, is_true(recompute_scale_factor));
    struct ints sizes = PAIR_INTS(target.size);
    hst_tensor *images = call.images;
    if (is_linear) {
        images = op_upsample_bilinear2d(c, images, sizes, is_true(align_corners), target.scales[0],
                                        target.scales[1]);
    } else if (is_area) {
        /* Pooling follows its input, so the cast that autocast left to this op is made here. */
        images = c->modes.pin.active ? op_to(c, images, c->modes.pin.compute) : images;
        images = op_adaptive_avg_pool2d(c, images, sizes);
    } else {
        images = op_upsample_nearest2d(c, images, sizes, target.scales[0], target.scales[1]);
    }
    return spatial_end(&call, images);
}

hst_tensor *interpolate_evenly_composite(hst_ctx *c, hst_tensor *input, struct ints size,
                                         hst_scalar scale_factor, const char *mode,
                                         hst_scalar align_corners,
                                         hst_scalar recompute_scale_factor) {
    double factor = scalar_to_f64(scale_factor);
    struct floats factors = {&factor, scale_factor.kind == HST_KIND_NONE ? -1 : 1};
    return interpolate_composite(c, input, size, factors, mode, align_corners,
                                 recompute_scale_factor);
}
