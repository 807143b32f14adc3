/* What --profile does, for every command that trains. */
#ifndef CLI_PROFILING_H
#define CLI_PROFILING_H

#include "flags.h"

#include <halfstep/profiler.h>

#include <limits.h>

struct profiling_settings {
    bool on;
    const char *out; /* NULL if not given */
};

/* clang-format off */
#define PROFILING_FLAGS(settings) \
    {"--profile", NULL, "list time and bytes for each op, and write a Chrome trace", \
     .bearing = FLAG_IS_FREE, .on = &(settings)->on}, \
    {"--profile-out", "FILE", "where that trace goes", .otherwise = "profile.json, in any --out", \
     .bearing = FLAG_IS_FREE, .text = &(settings)->out}
/* clang-format on */

static inline void profiling_check_flags(const struct syntax *syntax) {
    flags_require(syntax, "--profile-out", "--profile");
}

struct profiling {
    hst_profile *profile; /* NULL without --profile; the innermost scope owns it */
    char path[PATH_MAX];
};

/* Fails at once if the trace could not be written, or would replace anything but a trace. `folder`
 * is the run's, or NULL. */
struct profiling profiling_open(hst_ctx *c, const struct profiling_settings *settings,
                                const char *folder);

/* Prints the table on standard error, and writes the trace. Does nothing after an error. */
void profiling_report(hst_ctx *c, const struct profiling *profiling);

#endif
