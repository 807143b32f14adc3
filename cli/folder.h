/* The folder that --out names. */
#ifndef CLI_FOLDER_H
#define CLI_FOLDER_H

#include <halfstep/types.h>

#include <limits.h>

/* Makes `folder` and its parents, fills `path` with its file `name`, and proves that this can be
 * written, so that no run is lost to a bad --out. A file that is there already is left alone. */
void folder_prepare(hst_ctx *c, const char *folder, const char *name, char path[PATH_MAX]);

#endif
