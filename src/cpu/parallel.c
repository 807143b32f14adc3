#include "cpu/parallel.h"

#include "base/compiler.h"
#include "base/pool.h"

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
        pool_run(threads, divide_up(count, chunk_items), run_chunk, &range);
    } else if (count > 0) {
        task(job, 0, count, 0);
    }
}
