/* Running a device's call on the CPU. */
#ifndef OPS_FALLBACK_H
#define OPS_FALLBACK_H

#include "dispatch/kernel.h"

/* hst_cpu_fallback() as a kernel for any op. */
extern const struct kernel cpu_fallback_kernel;

#endif
