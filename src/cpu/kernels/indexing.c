/* index_select and index_add. */
#include "cpu/indices.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

enum {
    ADD_TILE_COLUMNS = 256
};

/* `whole` is [outer, length, inner], and `slices` is [outer, count, inner]. */
struct index_job {
    const struct array *whole;
    const struct array *slices;
    struct fold fold;
    const int64_t *indices;
    int64_t count;
};

static bool prepare(struct kernel_call *k, struct index_job *job, const struct array *whole,
                    int64_t dim, const struct array *index, const struct array *slices) {
    *job = (struct index_job){whole, slices, array_fold(whole, dim), NULL, array_count(index)};
    job->indices = checked_indices(k, "index", index, job->fold.length, NULL);
    return job->indices != NULL;
}

static void select_slices(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct index_job *job = argument;
    struct fold fold = job->fold;
    for (int64_t slice = begin; slice < end; slice++) {
        int64_t row = slice / job->count * fold.length + job->indices[slice % job->count];
        memcpy(array_at(job->slices, slice * fold.inner), array_at(job->whole, row * fold.inner),
               fold.inner * dtype_size(job->whole->dtype));
    }
}

void cpu_index_select(struct kernel_call *k, const struct array *self, int64_t dim,
                      const struct array *index, const struct array *result) {
    struct index_job job;
    if (prepare(k, &job, self, dim, index, result)) {
        parallel_for(k->threads, job.fold.outer * job.count, job.fold.inner, select_slices, &job);
    }
}

static void add_run(hst_dtype dtype, void *to, const void *from, int64_t count) {
    if (dtype_fits_f32(dtype)) {
        for (int64_t i = 0; i < count; i += LANES) {
            vf32 sum =
                vf32_load_part(dtype, to, i, count - i) + vf32_load_part(dtype, from, i, count - i);
            vf32_store_part(dtype, to, i, count - i, sum);
        }
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        hst_scalar a = element_load(dtype, to, i);
        hst_scalar b = element_load(dtype, from, i);
        element_store(dtype, to, i,
                      dtype == HST_F64 ? hst_float(a.real + b.real)
                                       : hst_int(wrapping_add(a.integer, b.integer)));
    }
}

/* Threads divide the columns, never the indices, so repeated ones add up in their given order. */
static void add_tiles(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct index_job *job = argument;
    struct fold fold = job->fold;
    int64_t tiles = divide_up(fold.inner, ADD_TILE_COLUMNS);
    for (int64_t item = begin; item < end; item++) {
        int64_t outer = item / tiles;
        int64_t column = item % tiles * ADD_TILE_COLUMNS;
        for (int64_t i = 0; i < job->count; i++) {
            add_run(
                job->whole->dtype,
                array_at(job->whole, (outer * fold.length + job->indices[i]) * fold.inner + column),
                array_at(job->slices, (outer * job->count + i) * fold.inner + column),
                min_i64(ADD_TILE_COLUMNS, fold.inner - column));
        }
    }
}

void cpu_index_add(struct kernel_call *k, const struct array *self, int64_t dim,
                   const struct array *index, const struct array *source,
                   const struct array *result) {
    struct index_job job;
    if (!prepare(k, &job, result, dim, index, source)) {
        return;
    }
    if (result->data != self->data) {
        cpu_copy(k, result, self);
    }
    parallel_for(k->threads, job.fold.outer * divide_up(job.fold.inner, ADD_TILE_COLUMNS),
                 job.count * min_i64(job.fold.inner, ADD_TILE_COLUMNS), add_tiles, &job);
}
