#include "profiling.h"

#include "folder.h"

#include "core/context.h"

#include <inttypes.h>
#include <stdio.h>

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
    folder_try_file(c, profiling.path);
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
    if (hst_profile_write_trace(c, profile, profiling->path) == HST_OK) {
        fprintf(stderr, "wrote the trace to %s", profiling->path);
        int64_t dropped = hst_profile_dropped(c, profile);
        if (dropped > 0) {
            fprintf(stderr, ", without the last %" PRId64 " calls", dropped);
        }
        fputs("\n", stderr);
    }
}
