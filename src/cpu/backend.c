#include "cpu/backend.h"

#include "base/cpu.h"
#include "dispatch/backend.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

extern const struct kernel cpu_kernels_portable[];
extern const struct kernel cpu_kernels_avx2[];
extern const struct kernel cpu_kernels_avx512[];

static const struct backend backends[ISA_COUNT] = {
#ifdef HAS_PORTABLE_KERNELS
    [ISA_PORTABLE] = {.kernels = cpu_kernels_portable},
#endif
#ifdef HAS_AVX2_KERNELS
    [ISA_AVX2] = {.kernels = cpu_kernels_avx2},
#endif
#ifdef HAS_AVX512_KERNELS
    [ISA_AVX512] = {.kernels = cpu_kernels_avx512},
#endif
};

static enum isa chosen_isa;
static struct error choice_error;

static void choose(void) {
    const char *name = getenv("HALFSTEP_ISA");
    bool is_named = name && name[0];
    for (int isa = ISA_COUNT - 1; isa >= 0; isa--) {
        if (is_named && strcmp(name, isa_name(isa)) != 0) {
            continue;
        }
        if (backends[isa].kernels && isa_supported(isa)) {
            chosen_isa = isa;
            atomic_store_explicit(&cpu_backend, &backends[isa], memory_order_release);
            return;
        }
        error_set(&choice_error, HST_ERR_UNSUPPORTED, NULL,
                  "this machine or this build lacks the instruction set %s", isa_name(isa));
    }
    error_set(&choice_error, HST_ERR_ARGUMENT, NULL,
              "HALFSTEP_ISA is \"%s\", but must be portable, avx2 or avx512", is_named ? name : "");
}

bool cpu_backend_start(hst_ctx *c) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (backend_of(HST_CPU)) {
        return true;
    }
    pthread_once(&once, choose);
    if (!backend_of(HST_CPU)) {
        hst_error_set(c, choice_error.status, choice_error.message);
        return false;
    }
    return true;
}

const char *hst_cpu_isa(hst_ctx *c) {
    return cpu_backend_start(c) ? isa_name(chosen_isa) : NULL;
}
