#include "cpu/parallel.h"

#include "base/compiler.h"
#include "base/pool.h"

double parallel_least_share = 2 * CHUNK_ELEMENTS;

int parallel_useful_threads(int threads, double elements) {
    double shares = elements / parallel_least_share;
    int useful = shares < threads ? (int)shares : threads;
    return (int)max_i64(min_i64(useful, POOL_MAX_THREADS), 1);
}

struct range_job {
    range_task task;
    void *job;
    int64_t count;
    int64_t chunk_items;
};

static void run_chunk(void *job, int64_t chunk, int worker) {
    const struct range_job *range = job;
    int64_t begin = chunk * range->chunk_items;
    range->task(range->job, begin, min_i64(begin + range->chunk_items, range->count), worker);
}

void parallel_for(int threads, int64_t count, int64_t item_elements, range_task task, void *job) {
    int64_t chunk_items = max_i64(CHUNK_ELEMENTS / max_i64(item_elements, 1), 1);
    if (count > chunk_items) {
        struct range_job range = {task, job, count, chunk_items};
        double elements = (double)count * (double)max_i64(item_elements, 1);
        pool_run(parallel_useful_threads(threads, elements), divide_up(count, chunk_items),
                 run_chunk, &range);
    } else if (count > 0) {
        task(job, 0, count, 0);
    }
}
