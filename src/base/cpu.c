#include "base/cpu.h"

#include "base/compiler.h"
#include "base/pool.h"
#include "base/quota.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#elif defined(__aarch64__)
#include <sys/auxv.h>
#endif

const char *isa_name(enum isa isa) {
    static const char *const names[ISA_COUNT] = {"portable",    "avx2", "avx512",
                                                 "avx512-bf16", "neon", "neon-bf16"};
    return (unsigned)isa < ISA_COUNT ? names[isa] : "unknown";
}

#ifdef __x86_64__
static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

static enum isa best_isa(void) {
    enum {
        SAVES_YMM = 0x06,
        SAVES_ZMM = 0xE6
    };
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C))
        return ISA_PORTABLE;

    unsigned saved;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    if (!has_all(saved, SAVES_YMM) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
        !has_all(ebx, bit_AVX2))
        return ISA_PORTABLE;
    if (!has_all(saved, SAVES_ZMM) ||
        !has_all(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL))
        return ISA_AVX2;
    bool has_bf16 =
        eax >= 1 && __get_cpuid_count(7, 1, &eax, &ebx, &ecx, &edx) && has_all(eax, bit_AVX512BF16);
    return has_bf16 ? ISA_AVX512_BF16 : ISA_AVX512;
}

bool isa_supported(enum isa isa) {
    return (unsigned)isa <= (unsigned)best_isa();
}

/* Zen issues VDPBF16PS as often as a multiply-add. Intel's cores issue it half as often at best. */
bool cpu_has_fast_dot_pairs(void) {
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid(0, &eax, &ebx, &ecx, &edx) && ebx == signature_AMD_ebx;
}
#elif defined(__aarch64__)
bool isa_supported(enum isa isa) {
    if (isa == ISA_NEON_BF16)
        return (getauxval(AT_HWCAP2) & HWCAP2_BF16) != 0;
    return isa == ISA_PORTABLE || (isa == ISA_NEON && (getauxval(AT_HWCAP) & HWCAP_ASIMD) != 0);
}

/* Only the cores that Arm designs have published rates for BFDOT. */
bool cpu_has_fast_dot_pairs(void) {
    enum {
        IMPLEMENTER_ARM = 0x41
    };
    if (!(getauxval(AT_HWCAP) & HWCAP_CPUID)) /* Linux would not answer the read below */
        return false;
    uint64_t identity;
    __asm__ volatile("mrs %0, midr_el1" : "=r"(identity));
    return (identity >> 24 & 0xFF) == IMPLEMENTER_ARM;
}
#else
bool isa_supported(enum isa isa) {
    return isa == ISA_PORTABLE;
}

bool cpu_has_fast_dot_pairs(void) {
    return false;
}
#endif

#ifdef __x86_64__
void cpu_model_name(char *buffer, size_t size) {
    unsigned words[13] = {0}; /* 48 characters and a terminator */
    for (unsigned part = 0; part < 3; part++) {
        unsigned *word = &words[4 * part];
        __get_cpuid(0x80000002 + part, &word[0], &word[1], &word[2], &word[3]);
    }
    const char *name = (const char *)words;
    name += strspn(name, " ");
    int length = (int)strlen(name);
    while (length > 0 && name[length - 1] == ' ')
        length--;
    if (length > 0)
        snprintf(buffer, size, "%.*s", length, name);
    else
        snprintf(buffer, size, "unknown");
}
#else
void cpu_model_name(char *buffer, size_t size) {
    char line[256];
    char name[128] = "unknown";
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (file) {
        while (fgets(line, sizeof line, file) && sscanf(line, "model name : %127[^\n]", name) != 1)
            continue;
        fclose(file);
    }
    snprintf(buffer, size, "%s", name);
}
#endif

static int64_t allowed_processors(void) {
#ifdef __linux__
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0)
        return CPU_COUNT(&set);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int cpu_default_threads(void) {
    int64_t threads =
        min_i64(allowed_processors(), quota_processors("/proc/self/cgroup", "/sys/fs/cgroup"));
    return (int)max_i64(1, min_i64(threads, POOL_MAX_THREADS));
}
