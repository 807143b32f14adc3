/* Kernels that go over each row more than once. A row belongs to a team: a part of a warp, or a
 * whole block. If the team has a thread for each strip, the row stays in registers. */
#ifndef CUDA_TEAMS_CUH
#define CUDA_TEAMS_CUH

#include "folds.cuh"
#include "strips.cuh"

constexpr int MOST_IN_A_TEAM = 512;

struct teams {
    int size, in_block;
    int64_t count;

    int64_t blocks() const {
        return pieces_in(count, in_block);
    }

    int threads() const {
        return size * in_block;
    }

    /* The last block may have teams from `count` on. They must still join in each fold. */
    DEVICE int64_t number() const {
        return (int64_t)blockIdx.x * in_block + threadIdx.x / size;
    }

    DEVICE int member() const {
        return threadIdx.x % size;
    }

    /* Every member gets the result. `combine` must give the same bits in either order. */
    template <class T, class Combine> DEVICE T fold(T value, Combine combine) const {
        if (size > WARP) {
            return block_fold(value, combine);
        }
#pragma unroll 1
        for (int bit = 1; bit < size; bit *= 2) {
            value = combine(value, from_partner(value, bit));
        }
        return value;
    }
};

/* `count` teams, with `members` threads each or the nearest number that will do. */
inline teams teams_of(int64_t count, int64_t members) {
    if (members > WARP) {
        return {(int)lesser<int64_t>(pieces_in(members, WARP) * WARP, MOST_IN_A_TEAM), 1, count};
    }
    int size = power_of_two_for(members, WARP);
    return {size, greater(power_of_two_for(count * size, BLOCK), WARP) / size, count};
}

template <class T> struct two_sums {
    T first, second;

    DEVICE two_sums operator+(two_sums other) const {
        return {first + other.first, second + other.second};
    }
};

/* exp(x) for x <= 0. The product's rounding costs about what that of x itself did, and saves half
 * the instructions. */
DEVICE float decay(float x) {
    return exp2f(x * (float)M_LOG2E);
}

DEVICE double decay(double x) {
    return exp(x);
}

/* The largest of some scores, and the sum of exp(score - largest), in one pass. */
template <class T> struct exponential_sum {
    T largest = -INFINITY, sum = 0;

    /* What the scores are taken from. It is finite, so that only a NaN makes the sum NaN. */
    DEVICE T raise_to(T bound) {
        T center = isinf(bound) ? 0 : bound;
        sum *= decay(largest - center);
        largest = bound;
        return center;
    }

    DEVICE void take(const strip<T> &scores) {
        T bound = largest;
        for (T score : scores.at) {
            bound = fmax(bound, score);
        }
        T center = raise_to(bound);
        T added = 0;
        for (T score : scores.at) {
            added += decay(score - center);
        }
        sum += added;
    }

    /* Gives each member those of the whole row, with the NaNs that the formula would make. */
    DEVICE void pool(const teams &team) {
        raise_to(team.fold(largest, [](T a, T b) { return fmax(a, b); }));
        sum = team.fold(sum, adding());
        largest = isnan(sum) ? sum : largest;
        sum = isinf(largest) ? (T)NAN : sum;
    }
};

#endif
