/* The formula of fake quantization. Ties go away from zero. An infinity is not clipped, since that
 * would hide an overflow from the scaler. */
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 fake_quantize_f32(vf32 x, vf32 scale, vf32 levels) {
    vf32 share = vf32_select(scale == 0, scale, vf32_min(vf32_max(x, -scale), scale) / scale);
    return vf32_select(vf32_abs(x) < INFINITY, vf32_round_away(share * levels) / levels * scale, x);
}
static inline double fake_quantize_f64(double x, double scale, double levels) {
    double share = scale == 0 ? 0 : fmin(fmax(x, -scale), scale) / scale;
    return isfinite(x) ? round(share * levels) / levels * scale : x;
}
POINTWISE_FLOAT(fake_quantize, 3);
