#include "cpu/walk.h"

#include "base/compiler.h"
#include "cpu/parallel.h"

/* Dimension 0 is the innermost. */
struct walk {
    const struct array *const *arrays;
    int array_count;
    int rank;
    int64_t sizes[HST_MAX_RANK];
    int64_t strides[HST_MAX_RANK][WALK_MAX_ARRAYS];
    row_task task;
    void *job;
};

static int64_t broadcast_stride(const struct array *array, int rank, int dim) {
    int own = dim - (rank - array->rank);
    return own >= 0 && array->sizes[own] != 1 ? array->strides[own] : 0;
}

static void merge_dimensions(struct walk *walk) {
    const struct array *first = walk->arrays[0];
    int order[HST_MAX_RANK];
    array_stride_order(first, order);
    walk->rank = 0;
    for (int place = first->rank - 1; place >= 0; place--) {
        int dim = order[place];
        if (first->sizes[dim] == 1) {
            continue;
        }
        int inner = walk->rank - 1;
        bool continues_inner = inner >= 0;
        for (int i = 0; i < walk->array_count; i++) {
            int64_t stride = broadcast_stride(walk->arrays[i], first->rank, dim);
            walk->strides[walk->rank][i] = stride;
            continues_inner =
                continues_inner && stride == walk->strides[inner][i] * walk->sizes[inner];
        }
        if (continues_inner) {
            walk->sizes[inner] *= first->sizes[dim];
        } else {
            walk->sizes[walk->rank++] = first->sizes[dim];
        }
    }
    if (walk->rank == 0) {
        walk->rank = 1;
        walk->sizes[0] = 1;
        for (int i = 0; i < walk->array_count; i++) {
            walk->strides[0][i] = 1;
        }
    }
}

static void walk_range(void *job, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct walk *walk = job;
    int64_t position[HST_MAX_RANK] = {0};
    for (int64_t dim = 0, rest = begin; dim < walk->rank && rest > 0; dim++) {
        position[dim] = rest % walk->sizes[dim];
        rest /= walk->sizes[dim];
    }
    struct row row;
    for (; begin < end; begin += row.count) {
        row.count = min_i64(walk->sizes[0] - position[0], end - begin);
        for (int i = 0; i < walk->array_count; i++) {
            int64_t offset = 0;
            for (int dim = 0; dim < walk->rank; dim++) {
                offset += position[dim] * walk->strides[dim][i];
            }
            row.data[i] = array_at(walk->arrays[i], offset);
            row.strides[i] = walk->strides[0][i];
        }
        walk->task(walk->job, &row);

        position[0] = 0;
        for (int dim = 1; dim < walk->rank && ++position[dim] == walk->sizes[dim]; dim++) {
            position[dim] = 0;
        }
    }
}

void walk_heavy_rows(int threads, const struct array *const *arrays, int count, int64_t work,
                     row_task task, void *job) {
    struct walk walk;
    walk.arrays = arrays;
    walk.array_count = count;
    walk.task = task;
    walk.job = job;
    merge_dimensions(&walk);
    parallel_for(threads, array_count(arrays[0]), work, walk_range, &walk);
}

void walk_rows(int threads, const struct array *const *arrays, int count, row_task task,
               void *job) {
    walk_heavy_rows(threads, arrays, count, 1, task, job);
}
