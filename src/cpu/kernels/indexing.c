/* Ops that pick or add whole slices by index: index_select, index_add, embedding and one_hot. */
#include "cpu/indices.h"
#include "cpu/kernels/elements.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

enum {
    SUM_VECTORS = 4,        /* sums that stay in registers together */
    ADD_TILE_COLUMNS = 256, /* so that threads can share one index that repeats very often */
};

/* `whole` is [outer, length, inner], and `slices` is [outer, count, inner]. */
struct index_job {
    const struct array *whole;
    const struct array *slices;
    struct fold fold;
    const int64_t *indices;
    int64_t count;

    /* For sums. */
    struct index_groups groups;
    hst_scalar alpha;
    int64_t skipped; /* an index whose slices are left out, or -1 */
};

static bool prepare(struct kernel_call *k, struct index_job *job, const struct array *whole,
                    int64_t dim, const char *name, const struct array *index,
                    const struct array *slices) {
    *job = (struct index_job){.whole = whole,
                              .slices = slices,
                              .fold = array_fold(whole, dim),
                              .count = array_count(index),
                              .alpha = hst_int(1),
                              .skipped = -1};
    job->indices = checked_indices(k, name, index, job->fold.length, NULL);
    return job->indices != NULL;
}

static void select_slices(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct index_job *job = argument;
    struct fold fold = job->fold;
    int64_t size = dtype_size(job->whole->dtype);
    int64_t bytes = fold.inner * size;
    const int64_t *indices = job->indices;
    char *to = job->slices->data;
    for (int64_t slice = begin; slice < end;) {
        const char *from = array_at(job->whole, slice / job->count * fold.length * fold.inner);
        int64_t first = slice % job->count;
        int64_t last = min_i64(job->count, first + end - slice);
        for (int64_t i = first; i < last; i++, slice++) {
            if (fold.inner == 1) {
                copy_element(size, to, slice, from, indices[i]);
            } else {
                memcpy(to + slice * bytes, from + indices[i] * bytes, bytes);
            }
        }
    }
}

static void select_all(struct kernel_call *k, struct index_job *job) {
    if (array_count(job->slices) > 0) {
        parallel_for(k->threads, job->fold.outer * job->count, job->fold.inner, select_slices, job);
    }
}

void cpu_index_select(struct kernel_call *k, const struct array *self, int64_t dim,
                      const struct array *index, const struct array *result) {
    struct index_job job;
    if (prepare(k, &job, self, dim, "index", index, result)) {
        select_all(k, &job);
    }
}

void cpu_embedding(struct kernel_call *k, const struct array *input, const struct array *weight,
                   hst_scalar padding_idx, bool sparse, const struct array *result) {
    (void)padding_idx;
    (void)sparse;
    struct index_job job;
    if (prepare(k, &job, weight, 0, "input", input, result)) {
        select_all(k, &job);
    }
}

/* Adds to `columns` elements at `to` those of the rows of `from` that `members` lists. */
struct row_sum {
    void *to;
    const void *from;
    int64_t row_stride, columns;
    const int64_t *members;
    int64_t member_count;
};

ALWAYS_INLINE void sum_vectors(hst_dtype dtype, const struct row_sum *sum, float alpha,
                               int64_t column, int vectors, int64_t columns) {
    vf32 totals[SUM_VECTORS];
    UNROLLED
    for (int64_t v = 0; v < vectors; v++) {
        totals[v] = vf32_load_part(dtype, sum->to, column + v * LANES, columns);
    }
    for (int64_t i = 0; i < sum->member_count; i++) {
        int64_t start = sum->members[i] * sum->row_stride + column;
        UNROLLED
        for (int64_t v = 0; v < vectors; v++) {
            totals[v] += alpha * vf32_load_part(dtype, sum->from, start + v * LANES, columns);
        }
    }
    UNROLLED
    for (int64_t v = 0; v < vectors; v++) {
        vf32_store_part(dtype, sum->to, column + v * LANES, columns, totals[v]);
    }
}

static void sum_in_f32(hst_dtype dtype, const struct row_sum *sum, float alpha) {
    const int64_t wide = (int64_t)SUM_VECTORS * LANES;
    int64_t column = 0;
    for (; column + wide <= sum->columns; column += wide) {
        sum_vectors(dtype, sum, alpha, column, SUM_VECTORS, LANES);
    }
    for (; column < sum->columns; column += LANES) {
        sum_vectors(dtype, sum, alpha, column, 1, sum->columns - column);
    }
}

static void sum_plainly(hst_dtype dtype, const struct row_sum *sum, hst_scalar alpha) {
    for (int64_t column = 0; column < sum->columns; column++) {
        hst_scalar total = element_load(dtype, sum->to, column);
        for (int64_t i = 0; i < sum->member_count; i++) {
            hst_scalar term =
                element_load(dtype, sum->from, sum->members[i] * sum->row_stride + column);
            total.real += scalar_to_f64(alpha) * term.real;
            total.integer = wrapping_add(total.integer, wrapping_mul(alpha.integer, term.integer));
        }
        element_store(dtype, sum->to, column, total);
    }
}

/* An item is one tile of the columns of one distinct index, so a single thread makes each sum. */
static void add_groups(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct index_job *job = argument;
    struct fold fold = job->fold;
    struct index_groups groups = job->groups;
    hst_dtype dtype = job->whole->dtype;
    int64_t tiles = divide_up(fold.inner, ADD_TILE_COLUMNS);
    int64_t column = begin % tiles * ADD_TILE_COLUMNS;
    int64_t group = begin / tiles % groups.count;
    int64_t outer = begin / tiles / groups.count;
    for (int64_t item = begin; item < end; item++) {
        const int64_t *members = groups.members + groups.starts[group];
        int64_t index = job->indices[members[0]];
        struct row_sum sum = {
            .to = array_at(job->whole, (outer * fold.length + index) * fold.inner + column),
            .from = array_at(job->slices, outer * job->count * fold.inner + column),
            .row_stride = fold.inner,
            .columns = index == job->skipped ? 0 : min_i64(ADD_TILE_COLUMNS, fold.inner - column),
            .members = members,
            .member_count = groups.starts[group + 1] - groups.starts[group],
        };
        if (dtype_fits_f32(dtype)) {
            sum_in_f32(dtype, &sum, (float)scalar_to_f64(job->alpha));
        } else {
            sum_plainly(dtype, &sum, job->alpha);
        }
        column = column + ADD_TILE_COLUMNS < fold.inner ? column + ADD_TILE_COLUMNS : 0;
        if (column == 0 && ++group == groups.count) {
            group = 0;
            outer++;
        }
    }
}

/* Sets the whole to `start`, which broadcasts to it, and adds the slices. */
static void add_all(struct kernel_call *k, struct index_job *job, const struct array *start) {
    if (!group_indices(k, job->indices, job->count, job->fold.length, &job->groups)) {
        return;
    }
    if (start->data != job->whole->data) {
        cpu_copy(k, job->whole, start);
    }
    struct fold fold = job->fold;
    int64_t groups = job->groups.count;
    if (groups > 0) {
        int64_t tile_elements = round_up(min_i64(fold.inner, ADD_TILE_COLUMNS), LANES);
        parallel_for(k->threads, fold.outer * groups * divide_up(fold.inner, ADD_TILE_COLUMNS),
                     job->count / groups * tile_elements, add_groups, job);
    }
}

void cpu_index_add(struct kernel_call *k, const struct array *self, int64_t dim,
                   const struct array *index, const struct array *source, hst_scalar alpha,
                   const struct array *result) {
    struct index_job job;
    if (prepare(k, &job, result, dim, "index", index, source)) {
        job.alpha = alpha;
        add_all(k, &job, self);
    }
}

void cpu_embedding_backward(struct kernel_call *k, const struct array *gradient,
                            const struct array *input, int64_t num_embeddings,
                            hst_scalar padding_idx, const struct array *result) {
    struct index_job job;
    if (!prepare(k, &job, result, 0, "input", input, gradient)) {
        return;
    }
    if (padding_idx.kind != HST_KIND_NONE) {
        job.skipped = padding_idx.integer + (padding_idx.integer < 0 ? num_embeddings : 0);
    }
    union element zero = {0};
    add_all(k, &job, &(struct array){.data = &zero, .dtype = result->dtype});
}

void cpu_one_hot_of(struct kernel_call *k, const struct array *self, int64_t num_classes,
                    const struct array *result) {
    const int64_t *classes = checked_indices(k, "self", self, num_classes, NULL);
    if (!classes) {
        return;
    }
    cpu_fill(k, result, hst_int(0));
    for (int64_t i = 0, count = array_count(self); i < count; i++) {
        ((int64_t *)result->data)[i * num_classes + classes[i]] = 1;
    }
}
