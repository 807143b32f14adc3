#include "base/cpu.h"

#include "base/compiler.h"
#include "base/pool.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

const char *isa_name(enum isa isa) {
    static const char *const names[ISA_COUNT] = {"portable", "avx2", "avx512"};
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
    return ISA_AVX512;
}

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
static enum isa best_isa(void) {
    return ISA_PORTABLE;
}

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

bool isa_supported(enum isa isa) {
    return (unsigned)isa <= (unsigned)best_isa();
}

static int64_t allowed_processors(void) {
#ifdef __linux__
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0)
        return CPU_COUNT(&set);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

/* The number in the given field of one of a control group's files, or 0 if there is none. */
static int64_t read_setting(const char *mount, const char *group, const char *name, int field) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s%s/%s", mount, group, name) >= (int)sizeof path)
        return 0;
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    char line[64];
    char *cursor = fgets(line, sizeof line, file);
    fclose(file);

    int64_t value = 0;
    for (int i = 0; cursor && i <= field; i++)
        value = strtoll(cursor, &cursor, 10);
    return value;
}

/* The tightest quota of a group and its ancestors, in processors. Walking up also finds the quota
 * in a container, which sees its own group as the root. Overwrites `group`. */
static int64_t group_quota(char *group, bool version2) {
    const char *mount = version2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu";
    int64_t processors = INT64_MAX;
    for (;;) {
        int64_t quota = read_setting(mount, group, version2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
        if (quota > 0) {
            int64_t period = version2 ? read_setting(mount, group, "cpu.max", 1)
                                      : read_setting(mount, group, "cpu.cfs_period_us", 0);
            if (period > 0)
                processors = min_i64(processors, divide_up(quota, period));
        }
        char *last_slash = strrchr(group, '/');
        if (!last_slash)
            return processors;
        *last_slash = '\0';
    }
}

static bool lists_cpu_controller(char *controllers) {
    char *rest;
    for (char *name = strtok_r(controllers, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        if (strcmp(name, "cpu") == 0)
            return true;
    return false;
}

static int64_t process_quota(void) {
    int64_t processors = INT64_MAX;
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return processors;

    char line[PATH_MAX]; /* id:controllers:group, with no controllers in version 2 */
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        bool version2 = *controllers == '\0';
        if (version2 || lists_cpu_controller(controllers))
            processors = min_i64(processors, group_quota(group, version2));
    }
    fclose(file);
    return processors;
}

int cpu_default_threads(void) {
    int64_t threads = min_i64(allowed_processors(), process_quota());
    return (int)max_i64(1, min_i64(threads, POOL_MAX_THREADS));
}
