/* The histogram of a tensor's exponents. */
#include "dispatch/exponents.h"
#include "core/half.h"
#include "cpu/parallel.h"
#include "cpu/simd/simd.h"
#include "generated/cpu_kernels.h"

#include <string.h>

enum {
    PIECE = 1 << 15,
    /* Neighbours often share an exponent, and one counter would make each wait for the last. */
    BANKS = 4,
};

struct count_job {
    const struct array *self;
    _Atomic int64_t *counts;
};

static void raise_largest(_Atomic int64_t *largest, int64_t bits) {
    for (int64_t seen = *largest;
         seen < bits && !atomic_compare_exchange_weak(largest, &seen, bits);) {
    }
}

/* exponent_bin(), for a vector. */
ALWAYS_INLINE vi32 bins_of(vf32 x, vi32 *largest) {
    vi32 bits = (vi32)x & INT32_MAX;
    vi32 is_special = bits >= F32_BITS_INFINITY;
    vi32 special = BIN_NAN + ((bits == F32_BITS_INFINITY) & (1 - ((vi32)x < 0)));
    vi32 is_larger = ~is_special & (bits > *largest);
    *largest = (is_larger & bits) | (~is_larger & *largest);
    return (is_special & special) | (~is_special & (bits >> 23 | ((bits == 0) & BIN_ZERO)));
}

static void count_piece(const struct count_job *job, int64_t begin, int64_t end) {
    const struct array *self = job->self;
    uint16_t banks[BANKS][BIN_COUNT] = {{0}};
    vi32 largest = {0};
    int64_t i = begin;
    for (; self->dtype != HST_F64 && i + LANES <= end; i += LANES) {
        int32_t bins[LANES];
        vi32 found = bins_of(vf32_load_as(self->dtype, self->data, i), &largest);
        memcpy(bins, &found, sizeof bins);
        __asm__("" : "+m"(bins)); /* loads are quicker than taking the vector apart */
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) {
            banks[lane % BANKS][bins[lane]]++;
        }
    }
    int64_t most = 0;
    for (; i < end; i++) {
        float x = exponent_stand_in(element_load_f64(self->dtype, self->data, i));
        banks[0][exponent_bin(x)]++;
        most = max_i64(most, finite_magnitude_bits(x));
    }
    for (int lane = 0; lane < LANES; lane++) {
        most = max_i64(most, largest[lane]);
    }
    raise_largest(&job->counts[EXPONENTS_LARGEST], most);
    for (int bin = 0; bin < BIN_COUNT; bin++) {
        int64_t count = banks[0][bin] + banks[1][bin] + banks[2][bin] + banks[3][bin];
        if (count > 0) {
            atomic_fetch_add_explicit(&job->counts[bin], count, memory_order_relaxed);
        }
    }
}

static void count_pieces(void *argument, int64_t first, int64_t last, int worker) {
    (void)worker;
    const struct count_job *job = argument;
    for (int64_t piece = first; piece < last; piece++) {
        count_piece(job, piece * PIECE, min_i64((piece + 1) * PIECE, array_count(job->self)));
    }
}

void cpu_count_exponents(struct kernel_call *k, const struct array *counts,
                         const struct array *self) {
    parallel_for(k->threads, divide_up(array_count(self), PIECE), PIECE, count_pieces,
                 &(struct count_job){self, counts->data});
}
