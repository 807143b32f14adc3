/* The parts of small synchronous backends. Their addresses are not the host's, so code that reads
 * one directly crashes. */
#ifndef SUPPORT_TOY_H
#define SUPPORT_TOY_H

#include "support/check.h"

#define TOY_ADD "add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor"
#define TOY_KERNEL(text, ...) \
    { .size = sizeof(hst_kernel), .signature = (text), __VA_ARGS__ }

/* A table with two devices, memory and copies, and no kernel. */
hst_backend toy_table(const char *name);

/* Device 1 of such a backend with these kernels, which is registered on first use. */
hst_device toy_device(hst_ctx *c, const char *name, const hst_kernel *kernels, int64_t count,
                      hst_boxed_function fallback);

/* The host's address for a device's. */
void *toy_reach(const void *data);

/* Runs the CPU's kernel for an op that takes no list of tensors. */
hst_status toy_run(hst_kernel_call *call);

/* What the next allocation or copy of any toy backend returns, and the copies made of each kind. */
extern _Thread_local struct toy_state {
    hst_status allocate_status;
    hst_status copy_status;
    int copies[HST_COPY_BETWEEN + 1];
} toy_state;

#endif
