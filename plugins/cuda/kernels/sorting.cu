/* The scan, the radix sort, and sort and topk on top of them. */
#include "sorting.cuh"

#include "folds.cuh"
#include "moving.cuh"

namespace {

constexpr int ROUNDS = 8; /* items that a thread takes */
constexpr int TILE = ROUNDS * BLOCK;
constexpr int WARPS = BLOCK / WARP;

/* The scan */

__global__ void total_tiles(const int64_t *numbers, int64_t count, int64_t *totals,
                            const int *skip) {
    if (is_halted(skip)) {
        return;
    }
    int64_t total = 0;
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        int64_t i = (int64_t)blockIdx.x * TILE + round * BLOCK + threadIdx.x;
        total += i < count ? numbers[i] : 0;
    }
    total = block_fold(total, adding());
    if (threadIdx.x == 0) {
        totals[blockIdx.x] = total;
    }
}

/* The sum of the values of the block's earlier threads. */
DEVICE int64_t sum_before(int64_t value) {
    __shared__ int64_t of_warps[WARPS];
    unsigned lane = threadIdx.x % WARP;
    int64_t sum = value;
#pragma unroll
    for (unsigned distance = 1; distance < WARP; distance *= 2) {
        int64_t earlier = __shfl_up_sync(ALL_LANES, sum, distance);
        sum += lane >= distance ? earlier : 0;
    }
    if (lane == WARP - 1) {
        of_warps[threadIdx.x / WARP] = sum;
    }
    __syncthreads();
    for (unsigned warp = 0; warp < threadIdx.x / WARP; warp++) {
        sum += of_warps[warp];
    }
    return sum - value;
}

__global__ void scan_tiles(int64_t *numbers, int64_t count, const int64_t *starts,
                           const int *skip) {
    if (is_halted(skip)) {
        return;
    }
    int64_t first = (int64_t)blockIdx.x * TILE + threadIdx.x * ROUNDS;
    int64_t before[ROUNDS];
    int64_t total = 0;
#pragma unroll
    for (int i = 0; i < ROUNDS; i++) {
        before[i] = total;
        total += first + i < count ? numbers[first + i] : 0;
    }
    int64_t start = sum_before(total) + (starts ? starts[blockIdx.x] : 0);
#pragma unroll
    for (int i = 0; i < ROUNDS; i++) {
        if (first + i < count) {
            numbers[first + i] = start + before[i];
        }
    }
}

/* It does nothing if `skip` points to a word that is set. */
void scan(cuda_call *k, int64_t *numbers, int64_t count, const int *skip) {
    int64_t tiles = pieces_in(count, TILE);
    int64_t *starts = nullptr;
    if (tiles > 1) {
        starts = scratch_of<int64_t>(k, tiles);
        launch(k, total_tiles, tiles, BLOCK, numbers, count, starts, skip);
        scan(k, starts, tiles, skip);
    }
    int threads = (int)lesser<int64_t>(pieces_in(count, ROUNDS * WARP), WARPS) * WARP;
    launch(k, scan_tiles, tiles, threads, numbers, count, starts, skip);
}

/* The sort */

constexpr int DIGIT_BITS = 8;
constexpr int DIGITS = 1 << DIGIT_BITS;
constexpr int SHORT_LINE = 128;
static_assert(DIGITS == BLOCK, "each thread looks after one digit");

/* One digit's pass, from the lowest up. A block takes a tile of one line. */
struct radix_pass {
    const uint64_t *unsorted, *keys;
    const int64_t *order; /* NULL in the first pass */
    uint64_t *next_keys;
    int64_t *next_order;
    /* [line, digit, tile]: how many keys there are, and after the scan where the first goes. */
    int64_t *places;
    int *ascends; /* set at first, and cleared by the first count unless nothing needs to move */
    int64_t length;
    unsigned tiles;
    int shift;
    bool is_last;

    DEVICE int digit_of(uint64_t key) const {
        return (int)(key >> shift) & (DIGITS - 1);
    }

    DEVICE int64_t line_start() const {
        return blockIdx.x / tiles * length;
    }

    /* The thread's key of a round, within the line. A warp's keys of all rounds are adjacent. */
    DEVICE int64_t position(int round) const {
        return (int64_t)(blockIdx.x % tiles) * TILE + (threadIdx.x / WARP * ROUNDS + round) * WARP +
               threadIdx.x % WARP;
    }

    DEVICE int64_t &place_of(int digit) const {
        return places[((int64_t)(blockIdx.x / tiles) * DIGITS + digit) * tiles +
                      blockIdx.x % tiles];
    }
};

__global__ void count_digits(radix_pass const __grid_constant__ pass) {
    __shared__ int counts[DIGITS];
    if (pass.order && *pass.ascends) {
        return;
    }
    counts[threadIdx.x] = 0;
    __syncthreads();
    const uint64_t *line = pass.keys + pass.line_start();
    bool descends = false;
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        int64_t i = pass.position(round);
        if (i < pass.length) {
            atomicAdd(&counts[pass.digit_of(line[i])], 1);
            descends |= !pass.order && i > 0 && line[i] < line[i - 1];
        }
    }
    if (descends) {
        *pass.ascends = 0;
    }
    __syncthreads();
    pass.place_of(threadIdx.x) = counts[threadIdx.x];
}

/* How many earlier keys of the warp have the same digit. `counts` has those of earlier rounds. */
DEVICE int rank_in_warp(bool has_key, int digit, int *counts) {
    unsigned peers = __ballot_sync(ALL_LANES, has_key);
    if (peers == 0) {
        return 0;
    }
    int earlier = counts[digit];
#pragma unroll
    for (int bit = 1; bit < DIGITS; bit *= 2) {
        unsigned with_bit = __ballot_sync(ALL_LANES, digit & bit);
        peers &= digit & bit ? with_bit : ~with_bit;
    }
    int lower = __popc(peers & ((1u << threadIdx.x % WARP) - 1));
    __syncwarp(); /* all have read the count */
    if (has_key && lower == 0) {
        counts[digit] = earlier + __popc(peers);
    }
    __syncwarp();
    return earlier + lower;
}

DEVICE void keep_order(const radix_pass &pass) {
    for (int round = 0; round < ROUNDS && pass.position(round) < pass.length; round++) {
        int64_t i = pass.line_start() + pass.position(round);
        pass.next_keys[i] = pass.unsorted[i];
        pass.next_order[i] = pass.position(round);
    }
}

__global__ void move_by_digit(radix_pass const __grid_constant__ pass) {
    __shared__ int counts[WARPS][DIGITS];
    __shared__ int64_t places[DIGITS];
    if (*pass.ascends) {
        if (pass.is_last) {
            keep_order(pass);
        }
        return;
    }
    const int64_t start = pass.line_start();
    uint64_t keys[ROUNDS];
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        int64_t i = pass.position(round);
        keys[round] = i < pass.length ? pass.keys[start + i] : 0;
    }
    places[threadIdx.x] = pass.place_of(threadIdx.x);
    for (int warp = 0; warp < WARPS; warp++) {
        counts[warp][threadIdx.x] = 0;
    }
    __syncthreads();

    int *own_counts = counts[threadIdx.x / WARP];
    int ranks[ROUNDS];
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        bool has_key = pass.position(round) < pass.length;
        ranks[round] = rank_in_warp(has_key, pass.digit_of(keys[round]), own_counts);
    }
    __syncthreads();

    /* Each warp's count becomes that of the warps before it. */
    for (int warp = 0, earlier = 0; warp < WARPS; warp++) {
        int count = counts[warp][threadIdx.x];
        counts[warp][threadIdx.x] = earlier;
        earlier += count;
    }
    __syncthreads();

#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        int64_t i = pass.position(round);
        if (i < pass.length) {
            int digit = pass.digit_of(keys[round]);
            int64_t place = places[digit] + own_counts[digit] + ranks[round];
            pass.next_keys[place] = keys[round];
            pass.next_order[place] = pass.order ? pass.order[start + i] : i;
        }
    }
}

sorted_keys sort_by_radix(cuda_call *k, uint64_t *keys, int64_t lines, int64_t length,
                          uint64_t largest) {
    int64_t tiles = pieces_in(length, TILE);
    uint64_t *key_buffers[] = {scratch_of<uint64_t>(k, lines * length), keys};
    int64_t *order_buffers[] = {scratch_of<int64_t>(k, lines * length),
                                scratch_of<int64_t>(k, largest < DIGITS ? 0 : lines * length)};
    radix_pass pass = {};
    pass.unsorted = pass.keys = keys;
    pass.places = scratch_of<int64_t>(k, lines * DIGITS * tiles);
    pass.ascends = scratch_of<int>(k, 1);
    pass.length = length;
    pass.tiles = (unsigned)tiles;
    set_bytes(k, pass.ascends, 1, sizeof(int));
    for (int turn = 0; !pass.is_last; turn++) {
        pass.shift = turn * DIGIT_BITS;
        pass.is_last = largest >> pass.shift < DIGITS;
        pass.next_keys = key_buffers[turn % 2];
        pass.next_order = order_buffers[turn % 2];
        launch(k, count_digits, lines * tiles, BLOCK, pass);
        scan(k, pass.places, lines * DIGITS * tiles, pass.ascends);
        launch(k, move_by_digit, lines * tiles, BLOCK, pass);
        pass.keys = pass.next_keys;
        pass.order = pass.next_order;
    }
    return {pass.keys, pass.order};
}

/* In one launch, each key counts those that go before it. */
sorted_keys sort_by_counting(cuda_call *k, const uint64_t *keys, int64_t lines, int length) {
    uint64_t *sorted = scratch_of<uint64_t>(k, lines * length);
    int64_t *order = scratch_of<int64_t>(k, lines * length);
    prepare_each(k, lines * length, [=] __device__(int64_t i) {
        int own = (int)(i % length);
        const uint64_t *line = keys + (i - own);
        uint64_t key = line[own];
        int rank = 0;
        for (int other = 0; other < length; other++) {
            rank += other < own ? line[other] <= key : line[other] < key;
        }
        sorted[i - own + rank] = key;
        order[i - own + rank] = own;
    });
    return {sorted, order};
}

/* sort and topk */

/* Turns an element's bits into a key of as many bits that rises with its value. As on the CPU, both
 * zeros have one key, and all NaNs have one above infinity's. */
struct key_maker {
    uint64_t middle;   /* the sign's bit, or 0 for a type with none */
    uint64_t infinity; /* 0 for integers */

    DEVICE uint64_t operator()(uint64_t bits) const {
        uint64_t magnitude = bits & (middle - 1);
        return infinity == 0          ? bits ^ middle
               : magnitude > infinity ? middle + infinity + 1
               : bits & middle        ? middle - magnitude
                                      : middle + magnitude;
    }
};

key_maker key_maker_for(int64_t dtype) {
    bool has_sign = dtype != HST_U8 && dtype != HST_BOOL;
    return {(uint64_t)has_sign << (8 * element_bytes(dtype) - 1), dtype == HST_F64
                                                                      ? UINT64_C(0x7FF0000000000000)
                                                                  : dtype == HST_F32  ? 0x7F800000
                                                                  : dtype == HST_BF16 ? 0x7F80
                                                                  : dtype == HST_F16  ? 0x7C00
                                                                                      : 0};
}

DEVICE uint64_t bits_at(const void *data, int bytes, int64_t i) {
    return bytes == 8   ? ((const uint64_t *)data)[i]
           : bytes == 4 ? ((const uint32_t *)data)[i]
           : bytes == 2 ? ((const uint16_t *)data)[i]
                        : ((const uint8_t *)data)[i];
}

/* `self` is [outer, length, inner], and the results keep the first `wanted` of each line. */
void sort_best(cuda_call *k, int64_t dim, bool descending) {
    const hst_array *self = array_at(k, 0);
    const hst_array *values = result_at(k, 0);
    if (element_count(values) == 0) {
        return;
    }
    dim += dim < 0 ? self->rank : 0;
    int64_t length = self->rank > 0 ? self->sizes[dim] : 1;
    int64_t wanted = self->rank > 0 ? values->sizes[dim] : 1;
    int64_t lines = element_count(self) / length;
    int64_t inner = 1;
    for (int64_t later = self->rank - 1; later > greater<int64_t>(dim, 0); later--) {
        inner *= self->sizes[later];
    }

    const char *from = (const char *)self->data;
    int bytes = (int)element_bytes(self->dtype);
    uint64_t largest = UINT64_MAX >> (64 - 8 * bytes);
    key_maker key_of = key_maker_for(self->dtype);
    uint64_t *keys = scratch_of<uint64_t>(k, lines * length);
    prepare_each(k, lines * length, [=] __device__(int64_t i) {
        int64_t line = i / length;
        int64_t at = (line / inner * length + i % length) * inner + line % inner;
        keys[i] = key_of(bits_at(from, bytes, at)) ^ (descending ? largest : 0);
    });

    const int64_t *order = cuda_sort(k, keys, lines, length, largest).order;
    char *to = (char *)values->data;
    int64_t *indices = (int64_t *)result_at(k, 1)->data;
    for_each(k, lines * wanted, [=] __device__(int64_t i) {
        int64_t outer = i / inner / wanted;
        int64_t column = i % inner;
        int64_t index = order[(outer * inner + column) * length + i / inner % wanted];
        indices[i] = index;
        move_bytes(to + i * bytes, from + ((outer * length + index) * inner + column) * bytes,
                   bytes);
    });
}

void sort(cuda_call *k) {
    sort_best(k, integer_at(k, 1), integer_at(k, 2));
}

void topk(cuda_call *k) {
    sort_best(k, integer_at(k, 2), integer_at(k, 3));
}

} // namespace

void cuda_scan(cuda_call *k, int64_t *numbers, int64_t count) {
    scan(k, numbers, count, nullptr);
}

sorted_keys cuda_sort(cuda_call *k, uint64_t *keys, int64_t lines, int64_t length,
                      uint64_t largest) {
    return length <= SHORT_LINE ? sort_by_counting(k, keys, lines, (int)length)
                                : sort_by_radix(k, keys, lines, length, largest);
}

const cuda_kernel sorting_kernels[] = {
    {"sort", sort},
    {"topk", topk},
    {},
};
