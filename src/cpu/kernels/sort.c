/* sort and topk. Each element becomes an unsigned key that rises in the wanted order, and the keys
 * are sorted stably by radix. topk sorts only candidates: when their buffer is full it keeps the
 * best k, and from then on admits only what beats the last of those. */
#include "cpu/kernels/strips.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

#include <math.h>

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    INSERTION_SORT_LIMIT = 48,
    ELEMENT_COST = 8, /* in the unit of parallel_for() */
};

struct entry {
    uint64_t key;
    int64_t index;
};

struct sort_job {
    const struct array *self;
    const struct array *values;
    int64_t *indices;
    struct fold fold;
    int64_t wanted;
    bool descending;
    int64_t capacity;
    struct entry *buffers; /* two of `capacity` for each slot */
    int threads;
};

static void sort_by_insertion(struct entry *entries, int64_t count) {
    for (int64_t i = 1; i < count; i++) {
        struct entry moving = entries[i];
        int64_t place = i;
        for (; place > 0 && entries[place - 1].key > moving.key; place--) {
            entries[place] = entries[place - 1];
        }
        entries[place] = moving;
    }
}

static void sort_by_digit(struct entry *to, const struct entry *from, int64_t count, int shift) {
    int64_t places[DIGIT_VALUES + 1] = {0};
    for (int64_t i = 0; i < count; i++) {
        places[(from[i].key >> shift) % DIGIT_VALUES + 1]++;
    }
    for (int digit = 1; digit < DIGIT_VALUES; digit++) {
        places[digit] += places[digit - 1];
    }
    for (int64_t i = 0; i < count; i++) {
        to[places[(from[i].key >> shift) % DIGIT_VALUES]++] = from[i];
    }
}

struct candidates {
    struct entry *entries, *spare;
    int64_t count;
    bool has_bar;
    uint64_t bar; /* only a lower key is admitted */
};

/* Digits that all keys share are skipped, so a 16-bit type takes two or three passes. */
static void sort_candidates(struct candidates *list) {
    if (list->count <= INSERTION_SORT_LIMIT) {
        sort_by_insertion(list->entries, list->count);
        return;
    }
    uint64_t differing = 0;
    for (int64_t i = 1; i < list->count; i++) {
        differing |= list->entries[i].key ^ list->entries[0].key;
    }
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGIT_VALUES != 0) {
            struct entry *sorted = list->spare;
            sort_by_digit(sorted, list->entries, list->count, shift);
            list->spare = list->entries;
            list->entries = sorted;
        }
    }
}

ALWAYS_INLINE void offer(const struct sort_job *job, struct candidates *list, uint64_t key,
                         int64_t index) {
    if (list->has_bar && key >= list->bar) {
        return;
    }
    if (list->count == job->capacity) {
        sort_candidates(list);
        list->count = job->wanted;
        list->has_bar = true;
        list->bar = list->entries[job->wanted - 1].key;
    }
    list->entries[list->count++] = (struct entry){key, index};
}

/* A float's key is the middle of the range, plus or minus the bits of its magnitude. So both zeros
 * have one key. Every NaN gets that of one positive NaN, which lies above infinity. */

static vu32 keys_of(vf32 x, bool descending) {
    x = vf32_select(vf32_is_nan(x), vf32_splat(NAN), x);
    vu32 goes_down = (vu32)((x < 0) ^ -(int)descending);
    return 0x80000000u + (((vu32)vf32_abs(x) ^ goes_down) - goes_down);
}

static uint64_t key_of(hst_scalar x, bool descending) {
    uint64_t middle = UINT64_C(1) << 63;
    uint64_t key = middle + (uint64_t)x.integer;
    if (x.kind == HST_KIND_FLOAT) {
        double magnitude = isnan(x.real) ? NAN : fabs(x.real);
        uint64_t bits;
        memcpy(&bits, &magnitude, sizeof bits);
        key = x.real < 0 ? middle - bits : middle + bits;
    }
    return descending ? ~key : key;
}

static void offer_line(const struct sort_job *job, struct candidates *list, int64_t start) {
    hst_dtype dtype = job->self->dtype;
    int64_t length = job->fold.length;
    int64_t stride = job->fold.inner;
    if (!dtype_fits_f32(dtype)) {
        for (int64_t i = 0; i < length; i++) {
            hst_scalar x = element_load(dtype, job->self->data, start + i * stride);
            offer(job, list, key_of(x, job->descending), i);
        }
        return;
    }
    for (int64_t i = 0; i < length; i += LANES) {
        vf32 x = vf32_load_strided(dtype, job->self->data, start + i * stride, stride, length - i);
        vu32 keys = keys_of(x, job->descending);
        if (!list->has_bar || vi32_any(keys < (uint32_t)list->bar)) {
            for (int lane = 0; lane < min_i64(length - i, LANES); lane++) {
                offer(job, list, keys[lane], i + lane);
            }
        }
    }
}

static void sort_lines(void *argument, int64_t begin, int64_t end, int worker) {
    const struct sort_job *job = argument;
    struct fold fold = job->fold;
    int64_t slot = scratch_slot(job->threads, fold.outer * fold.inner, begin, worker);
    struct entry *buffer = job->buffers + slot * 2 * job->capacity;
    int64_t size = dtype_size(job->self->dtype);
    for (int64_t line = begin; line < end; line++) {
        struct candidates list = {.entries = buffer, .spare = buffer + job->capacity};
        int64_t from = line_start(fold, line);
        offer_line(job, &list, from);
        sort_candidates(&list);
        int64_t to = line_start((struct fold){fold.outer, job->wanted, fold.inner}, line);
        for (int64_t i = 0; i < job->wanted; i++, to += fold.inner) {
            int64_t index = job->indices[to] = list.entries[i].index;
            memcpy(array_at(job->values, to), array_at(job->self, from + index * fold.inner), size);
        }
    }
}

static void sort_best(struct kernel_call *k, const struct array *self, int64_t dim, bool descending,
                      const struct array *values, const struct array *indices) {
    if (array_count(values) == 0) {
        return;
    }
    struct sort_job job = {.self = self,
                           .values = values,
                           .indices = indices->data,
                           .fold = array_fold(self, dim),
                           .wanted = array_fold(values, dim).length,
                           .descending = descending,
                           .threads = k->threads};
    int64_t lines = job.fold.outer * job.fold.inner;
    job.capacity = min_i64(job.fold.length, 2 * job.wanted + 8);
    job.buffers =
        kernel_scratch(k, scratch_slots(k->threads, lines) * job.capacity, 2 * sizeof *job.buffers);
    if (job.buffers) {
        parallel_for(k->threads, lines, job.fold.length + ELEMENT_COST * job.capacity, sort_lines,
                     &job);
    }
}

void cpu_sort(struct kernel_call *k, const struct array *self, int64_t dim, bool descending,
              bool stable, const struct array *values, const struct array *indices) {
    (void)stable;
    sort_best(k, self, dim, descending, values, indices);
}

void cpu_topk(struct kernel_call *k, const struct array *self, int64_t k_, int64_t dim,
              bool largest, bool sorted, const struct array *values, const struct array *indices) {
    (void)k_;
    (void)sorted;
    sort_best(k, self, dim, largest, values, indices);
}
