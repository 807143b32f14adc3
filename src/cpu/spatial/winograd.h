/* Correlations with 3x3 kernels at stride 1, by Winograd's minimal filtering. A square tile of
 * results is A' [(G g G') * (B' d B)] A, where g is the kernel, d the source under the tile and *
 * works point by point, so the sum over channels becomes one matrix product for each point. Tiles
 * of side 2 take 4 multiplications for each result, and tiles of side 4 take 2.25, instead of 9.
 *
 * The transforms subtract, so they would turn an infinity into a NaN and spread it over the tile.
 * Hence each function is false, and leaves the work to the direct sums, if a result is not finite,
 * as it is if the shape does not suit. It is true after an error. */
#ifndef CPU_SPATIAL_WINOGRAD_H
#define CPU_SPATIAL_WINOGRAD_H

#include "cpu/spatial/correlation.h"

#define winograd_correlate ISA_NAME(winograd_correlate)
#define winograd_correlate_for_weights ISA_NAME(winograd_correlate_for_weights)

bool winograd_correlate(struct kernel_call *k, const struct correlation *correlation,
                        const struct array *bias);

bool winograd_correlate_for_weights(struct kernel_call *k, const struct correlation *correlation);

#endif
