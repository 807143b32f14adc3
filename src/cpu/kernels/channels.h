/* The passes over memory that batch norm and group norm are made of. Each sees dense arrays of one
 * layout as [outer, channels, inner]: NCHW is [N, C, H * W], and channels-last is [N * H * W, C,
 * 1]. What happens between the passes takes a few numbers for each channel, and is done in f64. */
#ifndef CPU_KERNELS_CHANNELS_H
#define CPU_KERNELS_CHANNELS_H

#include "cpu/simd/simd.h"
#include "dispatch/kernel.h"

#define channels_measure ISA_NAME(channels_measure)
#define channels_correlate ISA_NAME(channels_correlate)
#define channels_transform ISA_NAME(channels_transform)

struct channel {
    double mean;
    double squares; /* the sum of (x - mean)^2 */

    double gradient_sum;
    double correlation; /* the sum of gradient * (x - mean) */

    double input_factor, gradient_factor, offset;
};

struct channels {
    struct fold fold; /* none of its sizes is 0 */
    struct channel *at;
    const struct array *input;
    const struct array *gradient; /* NULL in forward */
};

/* The first two are false if memory ran out. */

/* Sets `mean` and `squares`. */
bool channels_measure(struct kernel_call *k, const struct channels *channels);

/* Sets `gradient_sum` and `correlation`, given `mean`. */
bool channels_correlate(struct kernel_call *k, const struct channels *channels);

/* Writes (x - mean) * input_factor + gradient * gradient_factor + offset. */
void channels_transform(struct kernel_call *k, const struct channels *channels,
                        const struct array *result);

#endif
