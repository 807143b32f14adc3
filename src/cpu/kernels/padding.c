/* Constant padding, flip, tril and triu. */
#include "cpu/parallel.h"
#include "cpu/simd/simd.h"
#include "generated/cpu_kernels.h"

/* Below this length it is cheaper to fill rows whole than to visit each for its few end elements.
 */
enum {
    SHORT_ROW = 256
};

static struct array part_of(const struct array *array, int64_t dim, int64_t start, int64_t length) {
    struct array part = *array;
    part.sizes[dim] = length;
    if (array_count(&part) > 0) {
        part.data = array_at(array, start * array->strides[dim]);
    }
    return part;
}

/* Borders are peeled off from the outermost dimension inwards, which leaves the place of self. */
void cpu_pad_constant(struct kernel_call *k, const struct array *self, struct ints pad,
                      hst_scalar value, const struct array *result) {
    struct array kept = *self;
    struct array inside = *result;
    for (int64_t pair = pad.count / 2 - 1; pair >= 0; pair--) {
        int64_t dim = self->rank - 1 - pair;
        int64_t before = max_i64(pad.at[2 * pair], 0);
        int64_t after = max_i64(pad.at[2 * pair + 1], 0);
        int64_t length = inside.sizes[dim] - before - after;
        struct array head = part_of(&inside, dim, 0, before);
        struct array tail = part_of(&inside, dim, before + length, after);
        if (pair == 0 && before + after > 0 && length < SHORT_ROW) {
            cpu_fill(k, &inside, value);
        } else {
            cpu_fill(k, &head, value);
            cpu_fill(k, &tail, value);
        }
        inside = part_of(&inside, dim, before, length);
        kept = part_of(&kept, dim, -min_i64(pad.at[2 * pair], 0), length);
    }
    cpu_copy(k, &inside, &kept);
}

/* No tensor has negative strides, but the source of a copy may. */
void cpu_flip(struct kernel_call *k, const struct array *self, struct ints dims,
              const struct array *result) {
    struct array mirrored = *self;
    for (int64_t i = 0; i < dims.count && array_count(self) > 1; i++) {
        int64_t dim = dims.at[i] < 0 ? dims.at[i] + self->rank : dims.at[i];
        mirrored.data = array_at(&mirrored, (self->sizes[dim] - 1) * self->strides[dim]);
        mirrored.strides[dim] = -self->strides[dim];
    }
    cpu_copy(k, result, &mirrored);
}

struct triangle_job {
    const struct array *self, *result;
    int64_t rows, columns;
    int64_t diagonal;
    bool is_upper;
};

static void triangle_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct triangle_job *job = argument;
    int64_t size = dtype_size(job->self->dtype);
    int64_t bytes = job->columns * size;
    for (int64_t row = begin; row < end; row++) {
        int64_t edge = row % job->rows + job->diagonal + !job->is_upper;
        int64_t left = min_i64(max_i64(edge, 0), job->columns) * size;
        int64_t kept_start = job->is_upper ? left : 0;
        int64_t kept = job->is_upper ? bytes - left : left;
        char *to = (char *)job->result->data + row * bytes;
        const char *from = (const char *)job->self->data + row * bytes;
        if (to != from) {
            memcpy(to + kept_start, from + kept_start, kept);
        }
        memset(to + (job->is_upper ? 0 : left), 0, bytes - kept);
    }
}

static void triangle(struct kernel_call *k, const struct array *self, int64_t diagonal,
                     const struct array *result, bool is_upper) {
    int64_t rows = self->sizes[self->rank - 2];
    int64_t columns = self->sizes[self->rank - 1];
    struct triangle_job job = {
        self, result, rows, columns, min_i64(max_i64(diagonal, -rows), columns), is_upper};
    if (columns > 0) {
        parallel_for(k->threads, array_count(self) / columns, columns, triangle_rows, &job);
    }
}

void cpu_tril(struct kernel_call *k, const struct array *self, int64_t diagonal,
              const struct array *result) {
    triangle(k, self, diagonal, result, false);
}

void cpu_triu(struct kernel_call *k, const struct array *self, int64_t diagonal,
              const struct array *result) {
    triangle(k, self, diagonal, result, true);
}
