/* The one factor that unscales a gradient and clips it by norm. */
#ifndef CPU_KERNELS_UNSCALING_H
#define CPU_KERNELS_UNSCALING_H

#include "core/array.h"

#include <math.h>

/* The factor that clips a huge gradient is too small for one f32, and is applied as two. */
#define TINY_FACTOR 0x1p-100
#define SHRINK 0x1p-64f

/* As in PyTorch, a norm that is NaN spreads to every weight if the step is not skipped. */
static inline double gradient_factor(const struct array *scale, double norm, double max_norm) {
    double clip = isinf(max_norm) ? 1 : max_norm / (norm + 1e-6);
    return (clip >= 1 ? 1 : clip) / (scale ? *(const float *)scale->data : 1.0);
}

#endif
