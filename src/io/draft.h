/* A file that is written beside its destination and takes its place only when whole, so that a
 * crash or a full disk never costs the earlier version. */
#ifndef IO_DRAFT_H
#define IO_DRAFT_H

#include "core/context.h"

#include <limits.h>

struct draft {
    const char *destination;
    int descriptor;
    char target[PATH_MAX]; /* the destination, past any symbolic links */
    char path[PATH_MAX];
};

/* Removes the drafts that killed writers left. The new file gets the permissions of the one that it
 * replaces. If this succeeds, end the draft with draft_commit() or draft_discard(). */
bool draft_open(hst_ctx *c, struct draft *draft, const char *destination);

/* Does nothing after an error. */
void draft_write(hst_ctx *c, struct draft *draft, const void *bytes, int64_t count);

/* Syncs the draft and renames it. After an error it discards it. */
hst_status draft_commit(hst_ctx *c, struct draft *draft);

void draft_discard(struct draft *draft);

/* All of that, for a file that is in memory. Does nothing after an error. */
hst_status draft_save(hst_ctx *c, const char *destination, const void *bytes, size_t count);

#endif
