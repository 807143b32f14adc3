#include "base/quota.h"

#include "base/compiler.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* One group's limit, or 0 if it has none. */
typedef int64_t (*limit_reader)(const char *mount, const char *group, bool version2);

static int64_t read_processors(const char *mount, const char *group, bool version2) {
    int64_t quota = read_setting(mount, group, version2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota <= 0)
        return 0;
    int64_t period = version2 ? read_setting(mount, group, "cpu.max", 1)
                              : read_setting(mount, group, "cpu.cfs_period_us", 0);
    return period > 0 ? divide_up(quota, period) : 0;
}

static int64_t read_bytes(const char *mount, const char *group, bool version2) {
    return read_setting(mount, group, version2 ? "memory.max" : "memory.limit_in_bytes", 0);
}

/* The tightest limit of a group and its ancestors. Walking up also finds the limit in a container,
 * which sees its own group as the root. Overwrites `group`. */
static int64_t group_limit(const char *mount, char *group, bool version2, limit_reader read) {
    int64_t tightest = INT64_MAX;
    for (;;) {
        int64_t limit = read(mount, group, version2);
        tightest = limit > 0 ? min_i64(tightest, limit) : tightest;
        char *last_slash = strrchr(group, '/');
        if (!last_slash)
            return tightest;
        *last_slash = '\0';
    }
}

static bool lists_controller(char *controllers, const char *wanted) {
    char *rest;
    for (char *name = strtok_r(controllers, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        if (strcmp(name, wanted) == 0)
            return true;
    return false;
}

static int64_t process_limit(const char *membership, const char *mounts, const char *controller,
                             limit_reader read) {
    int64_t tightest = INT64_MAX;
    FILE *file = fopen(membership, "re");
    if (!file)
        return tightest;

    char line[PATH_MAX]; /* id:controllers:group, with no controllers in version 2 */
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        bool version2 = *controllers == '\0';
        char mount[PATH_MAX];
        snprintf(mount, sizeof mount, "%s/%s", mounts, version2 ? "." : controller);
        if (version2 || lists_controller(controllers, controller))
            tightest = min_i64(tightest, group_limit(mount, group, version2, read));
    }
    fclose(file);
    return tightest;
}

int64_t quota_processors(const char *membership, const char *mounts) {
    return process_limit(membership, mounts, "cpu", read_processors);
}

int64_t quota_bytes(const char *membership, const char *mounts) {
    return process_limit(membership, mounts, "memory", read_bytes);
}
