/* The process's pool of worker threads. Workers start on first need and never end, so a shared
 * library that holds this code must be linked with -z nodelete. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include <stdint.h>

enum {
    POOL_MAX_THREADS = 256
};

/* `worker` is below the run's thread count, and no two tasks of a run have the same one at the
 * same time, so it can index scratch memory. A task may call pool_run(), but must not fork. */
typedef void (*pool_task)(void *job, int64_t chunk, int worker);

/* Calls `task` once for each chunk in [0, chunks) on up to `threads` threads, the caller among
 * them, and returns when all calls have. A thread takes neighbouring chunks in order for as long as
 * it can, and runs them in the caller's floating-point mode.
 *
 * It cannot fail: when the pool is in use or no thread will start, the caller does all the work.
 * So a chunk must never wait for another. */
void pool_run(int threads, int64_t chunks, pool_task task, void *job);

#endif
