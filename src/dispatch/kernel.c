#include "dispatch/kernel.h"

/* Each piece of scratch starts with this header, padded to keep the rest aligned. */
struct scratch {
    struct allocation block;
    struct scratch *next;
};

void kernel_fail(struct kernel_call *k, hst_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(k->error, status, op_title(k->op), format, arguments);
    va_end(arguments);
}

void *kernel_scratch(struct kernel_call *k, int64_t count, size_t item_size) {
    int64_t bytes;
    if (__builtin_mul_overflow(count, item_size, &bytes) ||
        __builtin_add_overflow(bytes, BLOCK_ALIGNMENT, &bytes)) {
        bytes = INT64_MAX;
    }
    struct allocation block = block_allocate(k->error, op_title(k->op), bytes);
    struct scratch *scratch = block.data;
    if (!scratch) {
        return NULL;
    }
    *scratch = (struct scratch){block, k->scratch};
    k->scratch = scratch;
    return (char *)scratch + BLOCK_ALIGNMENT;
}

void kernel_run(const struct kernel *kernel, struct kernel_call *k, const hst_value *arguments) {
    k->kernel = kernel;
    kernel->run(k, arguments);
    while (k->scratch) {
        struct allocation block = k->scratch->block;
        k->scratch = k->scratch->next;
        block_free(block);
    }
}
