/* The one factor that unscales a gradient and clips it by norm. */
#ifndef CPU_KERNELS_UNSCALING_H
#define CPU_KERNELS_UNSCALING_H

#include "core/array.h"
#include "dispatch/recipes.h"

static inline double gradient_factor(const struct array *scale, double norm, double max_norm) {
    return step_factor(scale ? scale->data : NULL, norm, max_norm);
}

#endif
