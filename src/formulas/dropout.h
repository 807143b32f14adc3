/* Dropout multiplies by 0 where it could select 0, so that an overflow still reaches the scaler. */
#ifndef FORMULAS_DROPOUT_H
#define FORMULAS_DROPOUT_H

#include "formulas/real.h"

FORMULA real dropout_backward_real(real x, real is_kept, real scale) {
    return x * (is_kept * scale);
}

#endif
