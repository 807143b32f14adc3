#include "training/budget.h"

#include "base/c_locale.h"
#include "base/quota.h"
#include "core/allocator.h"
#include "core/context.h"
#include "core/device.h"

#include <halfstep/memory.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static double read_kibibytes(const char *path, const char *key) {
    double bytes = NAN;
    FILE *file = fopen(path, "re");
    if (file) {
        char line[256];
        while (fgets(line, sizeof line, file)) {
            if (strncmp(line, key, strlen(key)) == 0) {
                bytes = 1024 * (double)strtoll(line + strlen(key), NULL, 10);
            }
        }
        fclose(file);
    }
    return bytes;
}

double process_bytes(const char *key) {
    return read_kibibytes("/proc/self/status", key);
}

static double left_by_limit(int resource, const char *key) {
    struct rlimit limit;
    bool is_limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return is_limited ? (double)limit.rlim_cur - process_bytes(key) : INFINITY;
}

static double sharers = 1;

void budget_share(int64_t processes) {
    sharers = (double)processes;
}

/* fmin() passes over a NaN, which stands for what the system does not say. */
static double left_by_system(void) {
    double group = (double)quota_bytes("/proc/self/cgroup", "/sys/fs/cgroup");
    double left = fmin(read_kibibytes("/proc/meminfo", "MemAvailable:") / sharers,
                       group / sharers - process_bytes("RssAnon:"));
    left = fmin(left, left_by_limit(RLIMIT_AS, "VmSize:"));
    left = fmin(left, left_by_limit(RLIMIT_DATA, "VmData:"));
    return left + (double)hst_memory_read(HST_CPU, HST_MEMORY_CACHED_BYTES);
}

static double left_on(hst_device device) {
    const hst_backend *table = device_table(device);
    int64_t bytes;
    hst_fault fault;
    return table && table->get &&
                   table->get(table->user, device_index(device), "free_bytes", &bytes, &fault) ==
                       HST_OK
               ? (double)(bytes + hst_memory_read(device, HST_MEMORY_CACHED_BYTES))
               : INFINITY;
}

double budget_available(hst_device device) {
    int64_t limit = memory_limit(device);
    double left =
        limit > 0 ? (double)(limit - hst_memory_read(device, HST_MEMORY_LIVE_BYTES)) : INFINITY;
    return fmax(fmin(left, device == HST_CPU ? left_by_system() : left_on(device)), 0);
}

struct size_words describe_bytes(double bytes) {
    static const char *const units[] = {"kB", "MB", "GB", "TB"};
    int unit = 0;
    bytes /= 1000;
    while (bytes >= 999.5 && unit + 1 < COUNT_OF(units)) {
        bytes /= 1000;
        unit++;
    }
    struct size_words words;
    c_snprintf(words.text, sizeof words.text, "%.*f %s", bytes < 99.95 ? 1 : 0, bytes, units[unit]);
    return words;
}

void budget_require(hst_ctx *c, hst_device device, double needed, const char *job,
                    const char *advice) {
    double available = context_ok(c) ? budget_available(device) : INFINITY;
    if (needed > available) {
        context_fail(c, HST_ERR_NO_MEMORY, NULL,
                     "%s needs about %s of memory, but %s are available%s", job,
                     describe_bytes(needed).text, describe_bytes(available).text, advice);
    }
}
