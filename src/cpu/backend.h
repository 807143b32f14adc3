/* The CPU backend: one table of kernels per instruction set, of which one is chosen at first use.
 */
#ifndef CPU_BACKEND_H
#define CPU_BACKEND_H

#include "base/cpu.h"

#include <halfstep/types.h>

/* Registers the backend, unless that is done. Fails if HALFSTEP_ISA names a set that is unknown or
 * that this machine lacks. */
bool cpu_backend_start(hst_ctx *c);

/* Whether both this machine and this build have the set. */
bool cpu_isa_available(enum isa isa);

/* Whether the chosen set multiplies bf16 matrices with the processor's dot product. */
bool cpu_uses_dot_pairs(void);

#endif
