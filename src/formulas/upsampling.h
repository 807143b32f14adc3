/* Where upsampling takes its samples, along one axis. */
#ifndef FORMULAS_UPSAMPLING_H
#define FORMULAS_UPSAMPLING_H

#include "base/compiler.h"

#include <math.h>

enum sampling {
    SAMPLING_NEAREST,
    SAMPLING_LINEAR,
    SAMPLING_LINEAR_ALIGNED, /* the first and last samples fall on the first and last inputs */
};

struct sampled_axis {
    enum sampling method;
    int64_t inputs, outputs;
    double scale; /* one that is not above 0 counts as none */
};

/* So far from input `below` toward the next one, which exists if the fraction is above 0. */
struct sample_place {
    int64_t below;
    double fraction;
};

/* How far apart the samples lie, in inputs. Beyond 2^32 the samples no longer change. */
FORMULA double sample_spacing(struct sampled_axis axis) {
    return axis.scale > 0 && axis.inputs != axis.outputs
               ? fmin(1 / axis.scale, 0x1p32)
               : (double)axis.inputs / (double)axis.outputs;
}

/* The f32 product and the two exact cases are PyTorch's, so that the same elements are taken. */
FORMULA int64_t nearest_input(struct sampled_axis axis, int64_t output) {
    if (axis.outputs == axis.inputs || axis.outputs == 2 * axis.inputs) {
        return output / (axis.outputs / axis.inputs);
    }
    return min_i64((int64_t)((float)output * (float)sample_spacing(axis)), axis.inputs - 1);
}

FORMULA struct sample_place sample_place_at(struct sampled_axis axis, int64_t output) {
    if (axis.method == SAMPLING_NEAREST) {
        return (struct sample_place){nearest_input(axis, output), 0};
    }
    double place =
        axis.method == SAMPLING_LINEAR
            ? ((double)output + 0.5) * sample_spacing(axis) - 0.5
            : (double)(output * (axis.inputs - 1)) / (double)max_i64(axis.outputs - 1, 1);
    place = fmin(fmax(place, 0.0), (double)(axis.inputs - 1));
    int64_t below = (int64_t)place;
    return (struct sample_place){below, place - (double)below};
}

#endif
