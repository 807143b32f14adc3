/* Nearest and bilinear upsampling, and their gradients. */
#include "cpu/spatial/resampling.h"
#include "generated/cpu_kernels.h"

#include <math.h>

enum method {
    METHOD_NEAREST,
    METHOD_LINEAR,
    METHOD_LINEAR_ALIGNED, /* the first and last samples fall on the first and last inputs */
};

/* How far apart the samples lie, in inputs. Beyond 2^32 the samples no longer change. */
static double spacing_of(int64_t inputs, int64_t outputs, hst_scalar scale) {
    bool is_given = scale.kind != HST_KIND_NONE && scalar_to_f64(scale) > 0;
    return is_given ? fmin(1 / scalar_to_f64(scale), 0x1p32) : (double)inputs / (double)outputs;
}

/* The f32 product and the two exact cases are PyTorch's, so that the same elements are taken. */
static int64_t nearest_input(int64_t output, int64_t inputs, int64_t outputs, double spacing) {
    if (outputs == inputs || outputs == 2 * inputs) {
        return output / (outputs / inputs);
    }
    return min_i64((int64_t)((float)output * (float)spacing), inputs - 1);
}

static void add_linear_terms(struct axis_map *map, double place, int64_t inputs) {
    place = fmin(fmax(place, 0), (double)(inputs - 1));
    int64_t below = (int64_t)place;
    double fraction = place - (double)below;
    axis_map_add_term(map, below, 1 - fraction);
    if (fraction > 0) {
        axis_map_add_term(map, below + 1, fraction);
    }
}

static bool map_samples(struct kernel_call *k, struct axis_map *map, enum method method,
                        int64_t inputs, int64_t outputs, hst_scalar scale) {
    if (!axis_map_make(k, map, outputs, method == METHOD_NEAREST ? outputs : 2 * outputs)) {
        return false;
    }
    double spacing = inputs == outputs ? 1 : spacing_of(inputs, outputs, scale);
    for (int64_t i = 0; i < outputs; i++) {
        axis_map_add_output(map);
        if (method == METHOD_NEAREST) {
            axis_map_add_term(map, nearest_input(i, inputs, outputs, spacing), 1);
        } else if (method == METHOD_LINEAR) {
            add_linear_terms(map, ((double)i + 0.5) * spacing - 0.5, inputs);
        } else {
            add_linear_terms(map, (double)(i * (inputs - 1)) / (double)max_i64(outputs - 1, 1),
                             inputs);
        }
    }
    return true;
}

/* Writes `output`, or going backward `input`. */
static void resize(struct kernel_call *k, enum method method, const struct array *input,
                   const struct array *output, hst_scalar scale_y, hst_scalar scale_x,
                   bool is_backward) {
    int last = input->rank - 1;
    struct axis_map maps[2];
    if (map_samples(k, &maps[0], method, plane_height(input), plane_height(output), scale_y) &&
        map_samples(k, &maps[1], method, input->sizes[last], output->sizes[last], scale_x)) {
        resample(k, is_backward ? output : input, maps, is_backward, is_backward ? input : output);
    }
}

void cpu_upsample_nearest1d(struct kernel_call *k, const struct array *self,
                            struct ints output_size, hst_scalar scales,
                            const struct array *result) {
    (void)output_size;
    resize(k, METHOD_NEAREST, self, result, NO_SCALAR, scales, false);
}

void cpu_upsample_nearest1d_backward(struct kernel_call *k, const struct array *grad_output,
                                     struct ints output_size, struct ints input_size,
                                     hst_scalar scales, const struct array *result) {
    (void)output_size;
    (void)input_size;
    resize(k, METHOD_NEAREST, result, grad_output, NO_SCALAR, scales, true);
}

void cpu_upsample_nearest2d(struct kernel_call *k, const struct array *self,
                            struct ints output_size, hst_scalar scales_h, hst_scalar scales_w,
                            const struct array *result) {
    (void)output_size;
    resize(k, METHOD_NEAREST, self, result, scales_h, scales_w, false);
}

void cpu_upsample_nearest2d_backward(struct kernel_call *k, const struct array *grad_output,
                                     struct ints output_size, struct ints input_size,
                                     hst_scalar scales_h, hst_scalar scales_w,
                                     const struct array *result) {
    (void)output_size;
    (void)input_size;
    resize(k, METHOD_NEAREST, result, grad_output, scales_h, scales_w, true);
}

void cpu_upsample_bilinear2d(struct kernel_call *k, const struct array *self,
                             struct ints output_size, bool align_corners, hst_scalar scales_h,
                             hst_scalar scales_w, const struct array *result) {
    (void)output_size;
    resize(k, align_corners ? METHOD_LINEAR_ALIGNED : METHOD_LINEAR, self, result, scales_h,
           scales_w, false);
}

void cpu_upsample_bilinear2d_backward(struct kernel_call *k, const struct array *grad_output,
                                      struct ints output_size, struct ints input_size,
                                      bool align_corners, hst_scalar scales_h, hst_scalar scales_w,
                                      const struct array *result) {
    (void)output_size;
    (void)input_size;
    resize(k, align_corners ? METHOD_LINEAR_ALIGNED : METHOD_LINEAR, result, grad_output, scales_h,
           scales_w, true);
}
