#include "profiling.h"

#include "io/folder.h"

#include "core/context.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Whether `path` holds something other than a trace, which names its events near its start. */
static bool holds_other_data(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return false;
    }
    char start[64] = "";
    FILE *file = fopen(path, "rb");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return !strstr(start, "\"traceEvents\"");
}

/* A run's own files may not be there yet, so they are known by their names. */
static void check_path(hst_ctx *c, const char *path) {
    const char *extension = strrchr(path, '.');
    if (extension && strcmp(extension, ".safetensors") == 0) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "%s is a name for weights, not for a trace; give --profile-out another", path);
    } else if (holds_other_data(path)) {
        context_fail(c, HST_ERR_EXISTS, NULL,
                     "%s is no trace, so it is not replaced; give --profile-out another file",
                     path);
    }
    folder_try_file(c, path);
}

struct profiling profiling_open(hst_ctx *c, const struct profiling_settings *settings,
                                const char *folder) {
    struct profiling profiling = {0};
    if (!settings->on) {
        return profiling;
    }
    if (!settings->out) {
        folder_file(c, folder ? folder : ".", "profile.json", profiling.path);
    } else if (snprintf(profiling.path, PATH_MAX, "%s", settings->out) >= PATH_MAX) {
        context_fail(c, HST_ERR_ARGUMENT, NULL, "the path of --profile-out is too long");
    }
    check_path(c, profiling.path);
    profiling.profile = hst_profile_new(c);
    return profiling;
}

void profiling_report(hst_ctx *c, const struct profiling *profiling) {
    hst_profile *profile = profiling->profile;
    if (!profile || !hst_ok(c)) {
        return;
    }
    const char *table = hst_summary_table(c, hst_profile_summarize(c, profile, false), NULL, -1);
    if (table) {
        fputs(table, stderr);
    }
    if (hst_profile_save_trace(c, profile, profiling->path) == HST_OK) {
        fprintf(stderr, "wrote the trace to %s", profiling->path);
        int64_t dropped = hst_profile_dropped(c, profile);
        if (dropped > 0) {
            fprintf(stderr, ", without the last %" PRId64 " calls", dropped);
        }
        fputs("\n", stderr);
    }
}
