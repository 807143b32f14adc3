#include "cpu/kernels/routes.h"

#include "cpu/kernels/convert.h"
#include "cpu/kernels/elements.h"
#include "cpu/parallel.h"
#include "cpu/walk.h"
#include "generated/cpu_kernels.h"

/* The arrays of a walk. */
enum {
    ORIGINS,
    POSITIONS,
    SELECTION,
    ROUTE_ARRAYS
};

/* Threads take at least this many adjacent lines, so that they seldom share a cache line. */
enum {
    MIN_ADJACENT_LINES = 128
};

struct route_job {
    hst_dtype dtype; /* of the selection */
    int64_t step;
    bool adds;
    int64_t length; /* of a line of a write, and the strides along it */
    int64_t position_stride, selection_stride;
};

bool contiguous_scratch(struct kernel_call *k, struct array *array) {
    array_set_contiguous_strides(array);
    array->data = kernel_scratch(k, array_count(array), dtype_size(array->dtype));
    return array->data != NULL;
}

/* The arrays are the selection, the positions and the origins. */
static void read_row(void *argument, const struct row *row) {
    const struct route_job *job = argument;
    int64_t size = dtype_size(job->dtype);
    void *to = row->data[0];
    const int64_t *positions = row->data[1];
    const char *from = row->data[2];
    int64_t to_stride = row->strides[0];
    int64_t position_stride = row->strides[1];
    int64_t from_stride = row->strides[2];
    if (position_stride == 0) {
        convert_run(job->dtype, to, to_stride, job->dtype, from + *positions * job->step * size,
                    from_stride, row->count);
        return;
    }
    for (int64_t i = 0, count = row->count, step = job->step; i < count; i++) {
        copy_element(size, to, i * to_stride, from,
                     i * from_stride + positions[i * position_stride] * step);
    }
}

void route_read(struct kernel_call *k, const struct route *route, const struct array *selection) {
    struct route_job job = {.dtype = selection->dtype, .step = route->step};
    const struct array *arrays[] = {selection, &route->positions, &route->origins};
    walk_rows(k->threads, arrays, COUNT_OF(arrays), read_row, &job);
}

/* Writes `count` elements of the selection, which lie `strides` apart in the three arrays. */
static void write_run(const struct route_job *job, void *to, const int64_t *positions,
                      const void *from, const int64_t strides[ROUTE_ARRAYS], int64_t count) {
    hst_dtype dtype = job->dtype;
    int64_t size = dtype_size(dtype);
    bool is_solid = strides[POSITIONS] == 0 && strides[ORIGINS] == 1;
    if (is_solid && !job->adds) {
        convert_run(dtype, (char *)to + *positions * job->step * size, 1, dtype, from,
                    strides[SELECTION], count);
    } else if (is_solid && dtype_fits_f32(dtype) && strides[SELECTION] == 1) {
        float *sums = (float *)to + *positions * job->step;
        for (int64_t i = 0; i < count; i += LANES) {
            vf32 sum = vf32_load_part(HST_F32, sums, i, count - i) +
                       vf32_load_part(dtype, from, i, count - i);
            vf32_store_part(HST_F32, sums, i, count - i, sum);
        }
    } else {
        for (int64_t i = 0; i < count; i++) {
            int64_t place = i * strides[ORIGINS] + positions[i * strides[POSITIONS]] * job->step;
            if (job->adds) {
                add_element(dtype, to, place, from, i * strides[SELECTION]);
            } else {
                copy_element(size, to, place, from, i * strides[SELECTION]);
            }
        }
    }
}

/* Each element of the row is the start of a line. Lines that lie side by side advance together. */
static void write_lines(void *argument, const struct row *row) {
    const struct route_job *job = argument;
    int64_t size = dtype_size(job->dtype);
    int64_t target_size = job->adds && dtype_is_low(job->dtype) ? (int64_t)sizeof(float) : size;
    const int64_t along[ROUTE_ARRAYS] = {0, job->position_stride, job->selection_stride};
    bool together = row->count > 1 && row->strides[ORIGINS] == 1;
    const int64_t *outer = together ? along : row->strides;
    for (int64_t i = 0; i < (together ? job->length : row->count); i++) {
        write_run(job, (char *)row->data[ORIGINS] + i * outer[ORIGINS] * target_size,
                  (const int64_t *)row->data[POSITIONS] + i * outer[POSITIONS],
                  (const char *)row->data[SELECTION] + i * outer[SELECTION] * size,
                  together ? row->strides : along, together ? row->count : job->length);
    }
}

bool route_target(struct kernel_call *k, const struct array *result, bool adds,
                  struct array *target) {
    *target = *result;
    if (!adds || !dtype_is_low(result->dtype)) {
        return true;
    }
    target->dtype = HST_F32;
    return contiguous_scratch(k, target);
}

/* Threads divide the lines, so the order of the writes to one element never depends on them. */
void route_write(struct kernel_call *k, const struct route *route,
                 const struct route_update *update) {
    if (update->target->data != update->self->data) {
        cpu_copy(k, update->target, update->self);
    }
    int dim = update->dim;
    struct route_job job = {
        .dtype = update->selection->dtype,
        .step = route->step,
        .adds = update->adds,
        .length = route->origins.sizes[dim],
        .position_stride = route->positions.strides[dim],
        .selection_stride = update->selection->strides[dim],
    };
    struct array starts[ROUTE_ARRAYS] = {route->origins, route->positions, *update->selection};
    const struct array *arrays[ROUTE_ARRAYS];
    for (int i = 0; i < ROUTE_ARRAYS; i++) {
        starts[i].sizes[dim] = min_i64(job.length, 1);
        arrays[i] = &starts[i];
    }
    int64_t work = array_fold(&route->origins, dim).inner > 1
                       ? min_i64(job.length, CHUNK_ELEMENTS / MIN_ADJACENT_LINES)
                       : job.length;
    walk_heavy_rows(k->threads, arrays, ROUTE_ARRAYS, work, write_lines, &job);
    if (update->target->data != update->result->data) {
        cpu_copy(k, update->result, update->target);
    }
}
