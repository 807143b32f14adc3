/* copy_ and fill_. */
#include "cpu/kernels/convert.h"
#include "cpu/kernels/transpose.h"
#include "cpu/walk.h"
#include "generated/cpu_kernels.h"

static void copy_row(void *job, const struct row *row) {
    const struct array *const *arrays = job;
    convert_run(arrays[0]->dtype, row->data[0], row->strides[0], arrays[1]->dtype, row->data[1],
                row->strides[1], row->count);
}

void cpu_copy(struct kernel_call *k, const struct array *self, const struct array *src) {
    const struct array *arrays[] = {self, src};
    if (!copy_transposing(k->threads, self, src)) {
        walk_rows(k->threads, arrays, 2, copy_row, arrays);
    }
}

void cpu_fill(struct kernel_call *k, const struct array *self, hst_scalar value) {
    union element element;
    element_store(self->dtype, &element, 0, value);
    cpu_copy(k, self, &(struct array){.data = &element, .dtype = self->dtype});
}
