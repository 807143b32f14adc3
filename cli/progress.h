/* Progress on standard error: a bar on a terminal, and elsewhere a plain line now and then. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

struct progress {
    int64_t steps_before; /* those of a resumed run that were taken earlier */
    int64_t total_steps;
    bool on_terminal;
    double started;
    double last_shown;
};

struct progress_figures {
    int64_t steps;
    int64_t units; /* since progress_begin() */
    const char *unit;
    int64_t skipped_steps; /* -1 where nothing is trained */
    double loss;
    double scale; /* 0 with no scaler */
};

struct progress progress_begin(int64_t steps_before, int64_t total_steps);

/* Whether it is time to show the figures, which may be costly to read. The last step always is. */
bool progress_is_due(const struct progress *progress, int64_t steps);

void progress_show(struct progress *progress, struct progress_figures figures);

/* Leaves the cursor on a fresh line. */
void progress_end(void);

#endif
