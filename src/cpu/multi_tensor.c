#include "cpu/multi_tensor.h"

#include "cpu/parallel.h"

/* Each tensor starts on a multiple of this, so that a chunk's edge never splits a vector. */
enum {
    PIECE_ALIGNMENT = 64
};

struct list_job {
    struct arrays tensors;
    const int64_t *starts; /* one per tensor, then the total */
    piece_task task;
    void *job;
};

static void run_range(void *job, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct list_job *list = job;
    int64_t index = 0;
    for (int64_t beyond = list->tensors.count; beyond - index > 1;) {
        int64_t middle = (index + beyond) / 2;
        *(list->starts[middle] <= begin ? &index : &beyond) = middle;
    }
    for (; list->starts[index] < end; index++) {
        int64_t first = max_i64(begin - list->starts[index], 0);
        int64_t last =
            min_i64(end - list->starts[index], array_count(arrays_at(list->tensors, index)));
        if (first < last) {
            list->task(list->job, index, first, last);
        }
    }
}

bool multi_tensor_apply(struct kernel_call *k, struct arrays tensors, piece_task task, void *job) {
    int64_t *starts = kernel_scratch(k, tensors.count + 1, sizeof *starts);
    if (!starts) {
        return false;
    }
    starts[0] = 0;
    for (int64_t i = 0; i < tensors.count; i++) {
        starts[i + 1] = starts[i] + round_up(array_count(arrays_at(tensors, i)), PIECE_ALIGNMENT);
    }
    struct list_job list = {tensors, starts, task, job};
    parallel_for(k->threads, starts[tensors.count], 1, run_range, &list);
    return true;
}
