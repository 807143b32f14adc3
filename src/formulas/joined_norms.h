/* The 2-norm of a whole from those of its parts. */
#ifndef FORMULAS_JOINED_NORMS_H
#define FORMULAS_JOINED_NORMS_H

#include "base/compiler.h"

#include <math.h>

/* Unlike hypot(), it keeps a NaN that meets an infinity. */
FORMULA double join_norms(double a, double b) {
    return isnan(a) || isnan(b) ? (double)NAN : hypot(a, b);
}

#endif
