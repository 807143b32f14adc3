/* Nearest and bilinear upsampling, and their gradients. */
#include "formulas/upsampling.h"
#include "cpu/spatial/resampling.h"
#include "generated/cpu_kernels.h"

static bool map_samples(struct kernel_call *k, struct axis_map *map, enum sampling method,
                        int64_t inputs, int64_t outputs, hst_scalar scale) {
    if (!axis_map_make(k, map, outputs, method == SAMPLING_NEAREST ? outputs : 2 * outputs)) {
        return false;
    }
    struct sampled_axis axis = {method, inputs, outputs,
                                scale.kind == HST_KIND_NONE ? 0 : scalar_to_f64(scale)};
    for (int64_t i = 0; i < outputs; i++) {
        struct sample_place place = sample_place_at(axis, i);
        axis_map_add_output(map);
        axis_map_add_term(map, place.below, 1 - place.fraction);
        if (place.fraction > 0) {
            axis_map_add_term(map, place.below + 1, place.fraction);
        }
    }
    return true;
}

/* Writes `output`, or going backward `input`. */
static void resize(struct kernel_call *k, enum sampling method, const struct array *input,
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
    resize(k, SAMPLING_NEAREST, self, result, NO_SCALAR, scales, false);
}

void cpu_upsample_nearest1d_backward(struct kernel_call *k, const struct array *grad_output,
                                     struct ints output_size, struct ints input_size,
                                     hst_scalar scales, const struct array *result) {
    (void)output_size;
    (void)input_size;
    resize(k, SAMPLING_NEAREST, result, grad_output, NO_SCALAR, scales, true);
}

void cpu_upsample_nearest2d(struct kernel_call *k, const struct array *self,
                            struct ints output_size, hst_scalar scales_h, hst_scalar scales_w,
                            const struct array *result) {
    (void)output_size;
    resize(k, SAMPLING_NEAREST, self, result, scales_h, scales_w, false);
}

void cpu_upsample_nearest2d_backward(struct kernel_call *k, const struct array *grad_output,
                                     struct ints output_size, struct ints input_size,
                                     hst_scalar scales_h, hst_scalar scales_w,
                                     const struct array *result) {
    (void)output_size;
    (void)input_size;
    resize(k, SAMPLING_NEAREST, result, grad_output, scales_h, scales_w, true);
}

void cpu_upsample_bilinear2d(struct kernel_call *k, const struct array *self,
                             struct ints output_size, bool align_corners, hst_scalar scales_h,
                             hst_scalar scales_w, const struct array *result) {
    (void)output_size;
    resize(k, align_corners ? SAMPLING_LINEAR_ALIGNED : SAMPLING_LINEAR, self, result, scales_h,
           scales_w, false);
}

void cpu_upsample_bilinear2d_backward(struct kernel_call *k, const struct array *grad_output,
                                      struct ints output_size, struct ints input_size,
                                      bool align_corners, hst_scalar scales_h, hst_scalar scales_w,
                                      const struct array *result) {
    (void)output_size;
    (void)input_size;
    resize(k, align_corners ? SAMPLING_LINEAR_ALIGNED : SAMPLING_LINEAR, result, grad_output,
           scales_h, scales_w, true);
}
