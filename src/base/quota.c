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

/* The tightest quota of a group and its ancestors, in processors. Walking up also finds the quota
 * in a container, which sees its own group as the root. Overwrites `group`. */
static int64_t group_quota(const char *mounts, char *group, bool version2) {
    char mount[PATH_MAX];
    snprintf(mount, sizeof mount, "%s%s", mounts, version2 ? "" : "/cpu");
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

int64_t quota_processors(const char *membership, const char *mounts) {
    int64_t processors = INT64_MAX;
    FILE *file = fopen(membership, "re");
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
            processors = min_i64(processors, group_quota(mounts, group, version2));
    }
    fclose(file);
    return processors;
}
