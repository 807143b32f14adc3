/* What this machine's processor can do, and how much of it the process may use. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

#include <stdbool.h>
#include <stddef.h>

/* The instruction sets that kernels are compiled for; the later ones are preferred. A set with BF16
 * runs the kernels of the one before it, but for the matrix products in bf16. */
enum isa {
    ISA_PORTABLE,
    ISA_AVX2,   /* with FMA and F16C */
    ISA_AVX512, /* F, BW, DQ and VL */
    ISA_AVX512_BF16,
    ISA_NEON,
    ISA_NEON_BF16,
    ISA_COUNT,
};

/* As HALFSTEP_ISA spells it, such as "avx2" or "neon-bf16". */
const char *isa_name(enum isa isa);

/* Whether the processor has the set and the operating system saves its registers. */
bool isa_supported(enum isa isa);

/* Whether the processor's bf16 dot product, if it has one, is known to beat two multiply-adds. */
bool cpu_has_fast_dot_pairs(void);

/* The processors in the affinity mask, capped by the control group's quota and by
 * POOL_MAX_THREADS. At least 1. It reads several files, so keep the answer. */
int cpu_default_threads(void);

/* The processor's name, or "unknown", cut to fit. */
void cpu_model_name(char *buffer, size_t size);

#endif
