/* A run as the user sees it: where it starts, its progress, signals, and how to go on. */
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "flags.h"

#include "training/run.h"

/* clang-format off */
#define TRACE_FLAG(traces) \
    {"--trace", NULL, "list the ops of the first forward and backward, with their types", \
     .bearing = FLAG_IS_FREE, .on = (traces)}
/* clang-format on */

struct watch {
    bool traces; /* the first step */

    /* Runs after each step, before any save; it may be NULL. */
    void (*after_step)(hst_ctx *c, void *user);
    void *user;

    const char *unit;     /* of the rate; NULL for samples */
    const int64_t *units; /* taken by this process so far */
};

/* Call it just before run_begin(). If the run has a folder, signals wait for a save from here on.
 */
void watch_signals(hst_ctx *c, const struct run *run);

/* Trains until the plan, --stop-after or a signal ends it, and pauses the run. */
void watch_fit(hst_ctx *c, struct run *run, struct watch watch);

/* Finishes the run, and says what was saved and how to resume if there are steps left. If it is
 * stuck, has diverged or has a census, the doctor has its say. */
void watch_finish(hst_ctx *c, struct run *run, const struct syntax *syntax, bool diverged);

#endif
