/* A run's figures as JSON Lines, written as they come. Each line has its "step". */
#ifndef FINETUNE_METRICS_H
#define FINETUNE_METRICS_H

#include "io/json.h"

#include <limits.h>
#include <stdio.h>

#define METRICS_NAME "metrics.jsonl"

/* All zeros is closed, and drops what it is given. */
struct metrics {
    FILE *file;
    char path[PATH_MAX];
};

/* Opens the folder's file, and cuts off the lines after those of step `last_step`, which a run that
 * was killed leaves. -1 cuts off all. `recall` is shown each line that stays. */
void metrics_open(hst_ctx *c, struct metrics *metrics, const char *folder, int64_t last_step,
                  void (*recall)(const json_t *line, void *user), void *user);

/* Takes the caller's reference to `line`. A failed write gets a warning and ends the writing, but
 * not the run. */
void metrics_add(hst_ctx *c, struct metrics *metrics, json_t *line);

void metrics_close(struct metrics *metrics);

#endif
