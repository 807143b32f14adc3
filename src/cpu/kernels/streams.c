#include "generated/cpu_kernels.h"

/* The CPU's work is done when its call returns, so nothing can still be using freed memory. */
void cpu_record_stream(struct kernel_call *k, const struct array *self, hst_stream *stream) {
    (void)k;
    (void)self;
    (void)stream;
}
