/* What the scalar formulas of pointwise ops stand on. Each is written once, as NAME_real(), and as
 * NAME_i64() if it has a meaning for integers.
 *
 * In C, `real` is double. C++ includes this header first, and then the formulas in the body of a
 * `template <class real> struct`, where <math.h>'s overloads follow the type. So that the float
 * instance does no arithmetic in double, a constant is an int or is cast to `real`, and all the
 * arguments of a function of <math.h> are `real`. */
#ifndef FORMULAS_REAL_H
#define FORMULAS_REAL_H

#include "formulas/constants.h"
#include "formulas/wrapping.h"

#include <math.h>
#include <stdbool.h>

#ifndef __cplusplus
typedef double real;
#endif

#endif
