#include "cpu/backend.h"

#include "base/cpu.h"
#include "dispatch/backend.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const struct kernel cpu_kernels_portable[];
extern const struct kernel cpu_kernels_avx2[];
extern const struct kernel cpu_kernels_avx512[];
extern const struct kernel cpu_kernels_neon[];

static const struct backend backends[ISA_COUNT] = {
#ifdef HAS_PORTABLE_KERNELS
    [ISA_PORTABLE] = {.kernels = cpu_kernels_portable},
#endif
#ifdef HAS_AVX2_KERNELS
    [ISA_AVX2] = {.kernels = cpu_kernels_avx2},
#endif
#ifdef HAS_AVX512_KERNELS
    [ISA_AVX512] = {.kernels = cpu_kernels_avx512},
    [ISA_AVX512_BF16] = {.kernels = cpu_kernels_avx512},
#endif
#ifdef HAS_NEON_KERNELS
    [ISA_NEON] = {.kernels = cpu_kernels_neon},
    [ISA_NEON_BF16] = {.kernels = cpu_kernels_neon},
#endif
};

static enum isa chosen_isa;
static struct error choice_error;

static bool has_dot_pairs(enum isa isa) {
    return isa == ISA_AVX512_BF16 || isa == ISA_NEON_BF16;
}

bool cpu_isa_available(enum isa isa) {
    return backends[isa].kernels && isa_supported(isa);
}

static void refuse(const char *name) {
    char available[128] = "";
    bool is_known = !name[0];
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        is_known = is_known || strcmp(name, isa_name(isa)) == 0;
        if (cpu_isa_available(isa)) {
            size_t length = strlen(available);
            snprintf(available + length, sizeof available - length, "%s%s", length ? ", " : "",
                     isa_name(isa));
        }
    }
    hst_status status = is_known ? HST_ERR_UNSUPPORTED : HST_ERR_ARGUMENT;
    if (available[0]) {
        error_set(&choice_error, status, NULL,
                  "HALFSTEP_ISA is \"%s\", but this machine and this build offer only %s", name,
                  available);
    } else {
        error_set(&choice_error, status, NULL,
                  "this machine has none of the instruction sets that this build was made for");
    }
}

static void choose(void) {
    const char *name = getenv("HALFSTEP_ISA");
    name = name ? name : "";
    for (int isa = ISA_COUNT - 1; isa >= 0; isa--) {
        bool is_wanted = name[0] ? strcmp(name, isa_name(isa)) == 0
                                 : !has_dot_pairs(isa) || cpu_has_fast_dot_pairs();
        if (is_wanted && cpu_isa_available(isa)) {
            chosen_isa = isa;
            atomic_store_explicit(&cpu_backend, &backends[isa], memory_order_release);
            return;
        }
    }
    refuse(name);
}

bool cpu_uses_dot_pairs(void) {
    return has_dot_pairs(chosen_isa);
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
