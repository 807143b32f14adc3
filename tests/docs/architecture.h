/* The example of a new op is a part of the library itself. */
#define ISA_IS_PORTABLE
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "formulas/activations.h"

#include <halfstep/types.h>

hst_tensor *hst_softsign(hst_ctx *c, hst_tensor *self);
