/* One launch for many tensors. Their table is the kernel's argument, so nothing is uploaded.
 *
 * Each block takes one chunk of one tensor, and finds it by bisection. The table therefore has no
 * entry for a block, and a tensor of any size fits in one launch. */
#ifndef CUDA_MULTI_TENSOR_CUH
#define CUDA_MULTI_TENSOR_CUH

#include "elements.cuh"

constexpr int64_t CHUNK = 4 * BLOCK * PACK;

struct chunk {
    int64_t begin, end; /* among its tensor's elements */
    int64_t number;     /* among the chunks of all tensors, in order */
};

/* An Entry is plain data with an int64_t `count` of elements. */
template <class Entry, int BYTES> struct tensor_table {
    static constexpr int CAPACITY = BYTES / (int)(sizeof(Entry) + sizeof(int));
    int count;
    int ends[CAPACITY]; /* of each tensor's blocks */
    Entry entries[CAPACITY];
};

template <class Table, class Body>
__global__ void __launch_bounds__(BLOCK)
    each_chunk(Table const __grid_constant__ table, Body const __grid_constant__ body,
               int64_t first_chunk, const int *halt) {
    if (is_halted(halt)) {
        return;
    }
    int block = (int)blockIdx.x;
    int low = 0;
    for (int high = table.count - 1; low < high;) {
        int middle = (low + high) / 2;
        (table.ends[middle] > block ? high : low) = middle + (table.ends[middle] <= block);
    }
    int64_t begin = (block - (low ? table.ends[low - 1] : 0)) * CHUNK;
    int64_t end = lesser(begin + CHUNK, table.entries[low].count);
    body(table.entries[low], chunk{begin, end, first_chunk + block});
}

/* Has every thread of a block run `body(entry, chunk)`, for each chunk of each `entry_at(i)` with
 * i below `count`, unless the call is halted. Returns the number of chunks. */
template <int ARGUMENT_BYTES = MOST_ARGUMENT_BYTES, class EntryAt, class Body>
int64_t multi_tensor_apply(cuda_call *k, int64_t count, EntryAt entry_at, const Body &body) {
    constexpr int ROOM = ARGUMENT_BYTES - (int)sizeof(Body) - 64;
    using Table = tensor_table<decltype(entry_at(0)), ROOM>;
    Table table = {};
    int64_t chunks = 0;
    for (int64_t i = 0; i < count;) {
        int64_t blocks = 0;
        for (table.count = 0; i < count && table.count < Table::CAPACITY; i++) {
            table.entries[table.count] = entry_at(i);
            int64_t own = pieces_in(table.entries[table.count].count, CHUNK);
            blocks += own;
            table.ends[table.count] = (int)blocks;
            table.count += own > 0;
        }
        launch(k, each_chunk<Table, Body>, blocks, BLOCK, table, body, chunks, k->halt);
        chunks += blocks;
    }
    return chunks;
}

/* The same for the ops of every step, at the price of a second kernel. The whole table travels with
 * each launch, which a small model would feel. */
template <class EntryAt, class Body>
int64_t multi_tensor_apply_lightly(cuda_call *k, int64_t count, EntryAt entry_at,
                                   const Body &body) {
    constexpr int LIGHT_BYTES = 2048;
    return count * (int64_t)sizeof entry_at(0) <= LIGHT_BYTES / 2
               ? multi_tensor_apply<LIGHT_BYTES>(k, count, entry_at, body)
               : multi_tensor_apply(k, count, entry_at, body);
}

/* This thread's packs of a chunk: `body(first, count)`, where only the last has a count under PACK.
 */
template <class Body> DEVICE void for_each_pack(chunk own, Body body) {
    for (int64_t i = own.begin + threadIdx.x * PACK; i < own.end; i += BLOCK * PACK) {
        body(i, lesser<int64_t>(own.end - i, PACK));
    }
}

#endif
