/* Folders, and the files in them. */
#ifndef IO_FOLDER_H
#define IO_FOLDER_H

#include <halfstep/types.h>

#include <limits.h>

/* Makes `folder` and its parents, where they are missing. Returns how many names at the end of the
 * path are new. */
int folder_make(hst_ctx *c, const char *folder);

/* Removes that many again, from the last, for as long as they are empty. */
void folder_unmake(const char *folder, int made);

/* Locks `folder` against other runs. Returns the descriptor that
 * holds the lock until it is closed or the process ends, however that happens; -1 on failure. */
int folder_lock(hst_ctx *c, const char *folder);

/* Fills `path` with that of the folder's file `name`. */
void folder_file(hst_ctx *c, const char *folder, const char *name, char path[PATH_MAX]);

/* The same, and says whether anything is there. A link that leads nowhere counts, so that reading
 * it fails rather than being passed over. */
bool folder_has(hst_ctx *c, const char *folder, const char *name, char path[PATH_MAX]);

/* Proves that `path` can be written, so that no run is lost to a bad --out. A file that is there
 * already is left alone. */
void folder_try_file(hst_ctx *c, const char *path);

#endif
