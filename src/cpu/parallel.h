/* Cuts a range of items into chunks for the thread pool. Chunks depend on the problem alone, never
 * on the thread count, which is what keeps results bit-identical at any count. */
#ifndef CPU_PARALLEL_H
#define CPU_PARALLEL_H

#include <stdint.h>

/* About how many elements make a chunk worth handing to another thread. */
enum {
    CHUNK_ELEMENTS = 1 << 14
};

/* A thread with fewer elements than this loses more in moving them to its cache than it gains, and
 * several times more if the cores share no cache. Only tests change it. */
extern double parallel_least_share;

/* How many of `threads` are worth using for that much work: one at least. */
int parallel_useful_threads(int threads, double elements);

/* `worker` is below the thread count, and can index scratch memory. */
typedef void (*range_task)(void *job, int64_t begin, int64_t end, int worker);

/* Covers [0, count) with calls of `task`. `item_elements` says how much work one item is. */
void parallel_for(int threads, int64_t count, int64_t item_elements, range_task task, void *job);

/* Scratch memory for tasks over `count` items needs this many slots, and a task finds its own here.
 * A few large items then take no more memory on many threads than they can use. */
static inline int64_t scratch_slots(int threads, int64_t count) {
    return count < threads ? count : threads;
}

static inline int64_t scratch_slot(int threads, int64_t count, int64_t begin, int worker) {
    return count < threads ? begin : worker;
}

#endif
