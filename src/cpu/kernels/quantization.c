/* The vector forms of formulas/quantization.h. */
#include "formulas/quantization.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 fake_quantize_f32(vf32 x, vf32 scale, vf32 levels) {
    vf32 share = vf32_select(scale == 0, scale, vf32_min(vf32_max(x, -scale), scale) / scale);
    return vf32_select(vf32_abs(x) < INFINITY, vf32_round_away(share * levels) / levels * scale, x);
}
POINTWISE_FLOAT(fake_quantize, 3);
