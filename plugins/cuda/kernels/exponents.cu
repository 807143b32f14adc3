/* The histogram of a tensor's exponents. Its sums are of integers, so their order does not matter.
 */
#include "dispatch/exponents.h"

#include "elements.cuh"

namespace {

constexpr int64_t BLOCK_ELEMENTS = 64 * BLOCK;

__global__ void count_in_blocks(unsigned long long *counts, elements self, int64_t count) {
    __shared__ unsigned own[EXPONENTS_SIZE];
    for (int bin = threadIdx.x; bin < EXPONENTS_SIZE; bin += BLOCK) {
        own[bin] = 0;
    }
    __syncthreads();
    int64_t begin = blockIdx.x * BLOCK_ELEMENTS;
    unsigned largest = 0;
    for (int64_t i = begin + threadIdx.x; i < lesser(begin + BLOCK_ELEMENTS, count); i += BLOCK) {
        float x =
            self.dtype == HST_F64 ? exponent_stand_in(self.load_real<double>(i)) : self.load_f32(i);
        atomicAdd(&own[exponent_bin(x)], 1u);
        largest = greater<unsigned>(largest, finite_magnitude_bits(x));
    }
    atomicMax(&own[EXPONENTS_LARGEST], largest);
    __syncthreads();
    for (int bin = threadIdx.x; bin < EXPONENTS_SIZE; bin += BLOCK) {
        if (bin == EXPONENTS_LARGEST) {
            atomicMax(&counts[bin], (unsigned long long)own[bin]);
        } else if (own[bin] > 0) {
            atomicAdd(&counts[bin], (unsigned long long)own[bin]);
        }
    }
}

void count_exponents_(cuda_call *k) {
    int64_t count = element_count(array_at(k, 1));
    launch(k, count_in_blocks, pieces_in(count, BLOCK_ELEMENTS), BLOCK,
           (unsigned long long *)array_at(k, 0)->data, elements_of(array_at(k, 1)), count);
}

} // namespace

const cuda_kernel exponents_kernels[] = {
    {"_count_exponents_", count_exponents_},
    {},
};
