/* Autocast: regions in which each op runs in the precision that suits it.
 *
 * Products take 16-bit operands, add in f32 and return 16 bits. Sums and losses compute and return
 * f32. Other ops follow their inputs. ops.h gives each op's policy. Tensors of f64, integers and
 * bools are never cast, nor are the in-place and out forms, and an explicit dtype wins. Backward
 * uses the types that forward recorded, wherever it runs. */
#ifndef HALFSTEP_AUTOCAST_H
#define HALFSTEP_AUTOCAST_H

#include <halfstep/context.h>

/* Opens a scope that is an autocast region for HST_F16 or HST_BF16. HST_F32 switches autocast off
 * inside it. Regions nest. */
HST_API hst_scope hst_autocast_begin(hst_ctx *c, hst_dtype dtype);

/* The type of the innermost region, or HST_F32 when autocast is off. A query. */
HST_API hst_dtype hst_autocast_dtype(hst_ctx *c);

#endif
