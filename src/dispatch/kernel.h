/* What a backend's kernel is given, and what it declares about itself. */
#ifndef DISPATCH_KERNEL_H
#define DISPATCH_KERNEL_H

#include "base/error.h"
#include "dispatch/boxed.h"

#include <halfstep/backend.h>

struct scratch;

struct kernel_call {
    const struct op *op;
    hst_ctx *context; /* for calling back a supplied generator or an outside kernel */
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

    const struct kernel *kernel; /* the one that is running; kernel_run() sets it */
    /* The rest is for kernels from outside the library, and for copies between devices. */
    hst_device device;
    /* Where a kernel that makes its own results leaves them, for the caller to own; else NULL. */
    void **made;
};

typedef void (*kernel_function)(struct kernel_call *k, const hst_value *arguments);

/* For `strided`: every argument, and the results too. */
#define STRIDED_ALL UINT32_MAX

/* What an hst_kernel adds to a kernel; see outside.h. All zeros for the library's own. */
struct outside {
    const struct op *op; /* that its signature names; NULL for a fallback */
    hst_kernel_function plain;
    hst_boxed_function boxed;
    void *user;
    int dropped; /* how many of the op's last arguments its signature lacks */
    bool promotes;
    bool takes_weight_copies;
};

struct kernel {
    kernel_function run;
    /* It reads f32, f16 and bf16 operands in any mix, so autocast need not cast them. */
    bool converts;
    /* Bit i: it takes argument i with any strides. The others reach it contiguous. */
    uint32_t strided;
    struct outside outside;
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
