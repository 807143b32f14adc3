/* What a backend's kernel is given, and what it declares about itself. */
#ifndef DISPATCH_KERNEL_H
#define DISPATCH_KERNEL_H

#include "base/error.h"
#include "dispatch/boxed.h"

struct scratch;

struct kernel_call {
    const struct op *op;
    hst_ctx *context; /* for calling back a supplied generator; see draws.h */
    /* The type that the shape function or autocast chose for the arithmetic. A converting kernel
     * of a low op rounds its operands to it; 16-bit maths itself is always done in f32. */
    hst_dtype compute;
    int threads;
    const struct array *results[OP_MAX_RETURNS];
    struct error *error;
    /* Static text that a kernel may set to warn of something in the data, with no read by the host.
     */
    const char *warning;
    struct scratch *scratch;
};

typedef void (*kernel_function)(struct kernel_call *k, const hst_value *arguments);

/* For `strided`: every argument, and the results too. */
#define STRIDED_ALL UINT32_MAX

struct kernel {
    kernel_function run;
    /* It reads f32, f16 and bf16 operands in any mix, so autocast need not cast them. */
    bool converts;
    /* Bit i: it takes argument i with any strides. The others reach it contiguous. */
    uint32_t strided;
};

/* Runs the kernel, then frees its scratch. */
void kernel_run(const struct kernel *kernel, struct kernel_call *k, const hst_value *arguments);

/* Reports a fault in the data. A kernel checks before it writes anything. */
void kernel_fail(struct kernel_call *k, hst_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Room for `count` items, aligned to 64 bytes, which lasts until the kernel returns. On failure it
 * sets the error and returns NULL. Only the calling thread may ask, not the pool's tasks. */
void *kernel_scratch(struct kernel_call *k, int64_t count, size_t item_size);

#endif
