/* Fake quantization. Ties go away from zero. An infinity is not clipped, since that would hide an
 * overflow from the scaler. */
#ifndef FORMULAS_QUANTIZATION_H
#define FORMULAS_QUANTIZATION_H

#include "formulas/real.h"

FORMULA real fake_quantize_real(real x, real scale, real levels) {
    real share = scale == 0 ? 0 : fmin(fmax(x, -scale), scale) / scale;
    return isfinite(x) ? round(share * levels) / levels * scale : x;
}

#endif
